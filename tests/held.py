"""Ask a demo for frames ahead, as a page does."""

from unittest.mock import patch


def frames_ahead(demo, changes):
    """The frames that a page is left holding, after it asks for each of these changes of position."""
    frames = []

    def receive(message):
        if "drop" in message:
            frames.clear()
        else:
            frames.append((frames[-1] if frames else {}) | message["changes"])

    wanted = [demo.picture.values | change for change in changes]
    with patch.object(demo.picture, "send", receive):
        demo._ahead.take_wish({"holder": str(wanted), "wanted": wanted})
        while demo._ahead.has_work():
            demo._ahead.work()
    return frames
