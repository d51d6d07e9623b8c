"""What run.py starts in .venv, so that help and errors name run.py as the program."""

import sys

from .cli import main

if __name__ == "__main__":
    main(sys.argv[1:], program="python run.py")
