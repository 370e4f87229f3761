"""`python -m searchlib` is the `searchlib` command."""

import sys

from searchcli import main

if __name__ == "__main__":
    sys.exit(main())
