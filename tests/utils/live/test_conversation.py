"""How the kernel answers the requests of a page."""

import pytest

from course_utils import Panel, Points, demo
from course_utils.live import _conversation, _kernel

BOX = Panel(xlim=(0, 4), ylim=(0, 2))


@pytest.fixture
def remote(monkeypatch):
    """A demo, and a page that sends it requests which arrive at a chosen time."""
    drawn, sent = [], []
    running = demo(BOX, n=(0, 9), points=Points([[1, 1], [2, 1]], [0, 1]))(
        lambda ax, n, points: drawn.append((n, len(points[1])))
    )
    drawn.clear()
    for widget in (running.picture, running.controls["n"]):
        monkeypatch.setattr(widget, "_send", lambda message, buffers: sent.append(message["state"]))

    def ask(number, events, time=0, arrives=0, alone=False, whole=False, page="one"):
        monkeypatch.setattr(_conversation, "monotonic", lambda: 1000 + arrives)
        add = {"gesture": {"control": "points", "action": "add", "kind": 0}}
        move = {"control": "n"}
        events = [{"number": i, **(add if e == "add" else move | {"value": e})} for i, e in events.items()]
        request = dict(page=page, number=number, time=time, alone=alone, whole=whole, events=events)
        sent.clear()
        running.picture._handle_custom_msg(request, [])
        (message,) = sent
        return message

    return ask, drawn


def test_a_request_draws_once_and_a_repeated_event_happens_once(remote):
    ask, drawn = remote
    ask(1, {1: 4, 2: "add"}, alone=True)
    assert ask(2, {1: 4, 2: "add"})["answer"] == {"page": "one", "request": 2, "event": 2}
    ask(3, {2: "add", 3: 5})
    ask(1, {1: "add"}, alone=True, page="another")
    assert drawn == [(4, 3), (5, 3), (5, 4)]


def test_a_request_that_stood_in_a_queue_is_skipped_and_its_events_come_again(remote):
    ask, drawn = remote
    ask(1, {1: 1}, time=0, arrives=0.1, alone=True)
    ask(2, {1: 1, 2: 2}, time=0.05, arrives=0.16)
    assert ask(3, {1: 1, 2: 2, 3: 3}, time=0.1, arrives=2)["answer"]["event"] == 2
    ask(4, {3: 3, 4: 4}, time=2.1, arrives=9, alone=True)
    assert drawn == [(1, 2), (2, 2), (4, 2)]


def test_requests_that_waited_for_a_cell_are_skipped_after_the_first(remote, monkeypatch):
    ask, drawn = remote
    monkeypatch.setattr(_kernel, "cell_ended", 1005)
    ask(1, {1: 1}, time=0, arrives=5.01, alone=True)
    ask(2, {1: 1, 2: 2}, time=0.05, arrives=5.03)
    ask(3, {2: 2, 3: 3}, time=5.1, arrives=5.2, alone=True)
    assert drawn == [(1, 2), (3, 2)]


def test_only_a_page_that_lost_a_frame_is_sent_every_layer(remote):
    ask, _ = remote
    first, second, third = ask(1, {1: 1}), ask(2, {}, whole=True), ask(3, {})
    assert ["back" in message for message in (first, second, third)] == [False, True, False]
    assert first["serial"] + 2 == second["serial"] + 1 == third["serial"]
