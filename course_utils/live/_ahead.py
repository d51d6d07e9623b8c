"""Draw frames that the reader has not asked for yet, so that the page has them when the hand arrives."""

is_allowed = False


def draw_ahead() -> None:
    """Let this notebook's demos draw the pictures next to the one on screen, so that a move shows at once.

    Call it once, in the notebook's setup. A demo's function is then also called with values that nobody
    chose, so it should do nothing but draw: no files written, and no variables changed.

    Examples
    --------
    >>> draw_ahead() is None
    True
    """
    global is_allowed
    is_allowed = True
