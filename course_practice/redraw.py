"""How a question turns down the random numbers that it was given."""


class Redraw(Exception):
    """These random numbers make a poor question."""


def require(condition: object, reason: str = "a call of require() failed") -> None:
    """Unless the condition holds, start this question again with other random numbers."""
    if not condition:
        raise Redraw(reason)
