"""Where the builder finds the course's own files."""

from pathlib import Path

BOOK = Path(__file__).resolve().parent  # it has Sphinx's conf.py, the templates and the scripts
ROOT = BOOK.parents[1]
PACKAGES = [ROOT / "course_utils", ROOT / "course_practice", ROOT / "course_tools"]
