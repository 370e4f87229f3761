"""Build the course's site: python tools/site.py [OUT]

It goes to site/ by default: a page for each lesson, which is run afresh, and JupyterLite in lite/.
"""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from repository import ADDRESS, ROOT
from website import lite, pages


def main(out: Path) -> None:
    with ProcessPoolExecutor(2) as pool:
        lessons = list(pool.map(pages.run, sorted(ROOT.glob("notebooks/*.ipynb"))))
    pages.build(lessons, out)
    shutil.rmtree(out / "lite", ignore_errors=True)
    lite.build(out / "lite")
    print(f"Its links to Binder and Colab are for {ADDRESS}")
    print(f'To see it: python -m http.server --bind 127.0.0.1 --directory "{out}"')


if __name__ == "__main__":
    if len(sys.argv) > 2 or any(word.startswith("-") for word in sys.argv[1:]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site")
