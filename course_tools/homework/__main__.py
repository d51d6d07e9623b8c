"""`run.py nbgrader`: nbgrader itself, once the settings in this folder are up to date."""

from pathlib import Path

from nbgrader.apps.nbgraderapp import main

from .settings import migrate

if __name__ == "__main__":
    migrate(Path.cwd())
    main()
