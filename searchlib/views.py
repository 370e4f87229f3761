"""Pictures and widgets: the public names of the package `searchviews`."""

from searchviews import *  # noqa: F403
from searchviews import __all__ as __all__
