"""The one exception that the command line prints without a traceback."""

from collections.abc import Collection
from difflib import get_close_matches


class CourseError(Exception):
    """A fault that the user can mend. Its message names the cause, and says what to do."""


def nearest(name: str, names: Collection[str]) -> str:
    """The end of a sentence about a name that was not found."""
    close = get_close_matches(name, dict.fromkeys(names), cutoff=0)
    if not close:
        return f"called {name!r}. There is none."
    return f"called {name!r}. Nearest: {', '.join(map(repr, close))}."
