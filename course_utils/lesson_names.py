"""The one rule by which a word names a lesson, in a command and in `practice`."""

from collections.abc import Collection


def matching(word: int | str, names: Collection[str]) -> list[str]:
    """The names that a lesson's number, its whole name, or the start of its name may stand for."""
    word = str(word)
    if word in names:
        return [word]
    start = f"{int(word):02}_" if word.isdecimal() else word
    return [name for name in names if name.startswith(start)]
