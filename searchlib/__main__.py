"""`python -m searchlib` is the `searchlib` command."""

import sys

from searchlib.cli import main

if __name__ == "__main__":
    sys.exit(main())
