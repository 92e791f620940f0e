"""The same as `foreword build`."""

import sys

from foreword_server.cli import main

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
