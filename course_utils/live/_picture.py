"""The two widgets of a demo's picture: one holds the latest frame, and one shows it."""

from typing import Any

import anywidget
import ipywidgets as widgets
from traitlets import Bool, Dict, Float, Int, List, Unicode

from ._bundling import ASSETS, bundle


class Picture(widgets.Widget):
    """The latest frame, and the channel of the page's requests.

    It is a plain widget because anywidget drops all messages to a widget whose module took over 2 s to load.
    """

    # One trait for each layer, because ipywidgets sends only the traits that changed.
    back = Unicode().tag(sync=True)
    panel0 = Unicode().tag(sync=True)
    panel1 = Unicode().tag(sync=True)
    panel2 = Unicode().tag(sync=True)
    panel3 = Unicode().tag(sync=True)
    legend = Unicode().tag(sync=True)

    readout = Unicode().tag(sync=True)
    error = Unicode().tag(sync=True)
    warning = Unicode().tag(sync=True)  # what Python warned of during this frame
    changed: List = List().tag(sync=True)  # the variables that cells have changed since the demo was made
    surfaces: Dict = Dict().tag(sync=True)  # control name → where it is grabbed
    values: Dict = Dict().tag(sync=True)  # control name → its position in this frame
    seconds = Float().tag(sync=True)  # how long this frame took to draw
    serial = Int().tag(sync=True)  # counts the messages, so that the page notices a lost one
    answer: Dict = Dict().tag(sync=True)  # to the latest request
    draws_ahead = Bool().tag(sync=True)  # whether the page may ask for frames that nobody chose

    send_all = False  # the next message holds every trait, and not only those that changed

    def send_state(self, key: Any = None) -> None:
        key, self.send_all = None if self.send_all else key, False
        super().send_state(key)


class Screen(anywidget.AnyWidget):
    """Runs picture.js. Nothing in it changes after it is made."""

    _esm = bundle(ASSETS / "picture.js")
    _css = (ASSETS / "demo.css").read_text(encoding="utf-8")

    name = Unicode().tag(sync=True)
    size: List = List().tag(sync=True)  # inches
    crops: List = List().tag(sync=True)
    alt = Unicode().tag(sync=True)
    picture = Unicode().tag(sync=True)  # a model id
    controls: Dict = Dict().tag(sync=True)  # name → model id
    buttons: Dict = Dict().tag(sync=True)  # model id → the positions that it sets
