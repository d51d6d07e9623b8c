"""IPython's own lines in a cell. The web book's pages run this file too, so it imports no library."""

import re

_MAGIC_LINE = re.compile(r"^[%!].*", re.MULTILINE)


def without_magics(code: str) -> str:
    """The code with lines such as `%matplotlib inline` left blank, so that plain Python can run it."""
    return _MAGIC_LINE.sub("", code)
