# For conda and for Binder, which reads only this file and needs an exact Python version.
name: searchlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.13
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - nbformat>=5.7
  - numpy>=1.26
  - pillow>=10
  - psutil>=5.9
  - pygments>=2.15
  - traitlets>=5.7.1
  # For the tests:
  - nbval>=0.11
  - networkx>=3.2
  - pytest>=8
  - pytest-xdist>=3.8
  - pip
  - pip:
      - -e .
