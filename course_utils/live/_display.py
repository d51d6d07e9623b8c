"""Show a live widget, and after it a still for when its kernel is gone."""

from base64 import b64encode

import ipywidgets as widgets

from . import _kernel
from ._render.stills import Still

# A saved widget cannot come back to life, and JupyterLab puts "model not found" in its place. The style sheet
# hides that text; in any other front end it does nothing.
NOTE = """<p class="course-demo-note {name}"><em>Run this cell to start the demo.
It needs the cells above it: choose Run ▸ Run All Cells.</em></p>
<style>
.jp-OutputArea:has(.course-demo-note) .jp-OutputArea-output.lm-Panel:not(:has(*)) {{ display: none }}
</style>"""


def show_live(box: widgets.Box, still: Still | str) -> None:
    """The box gets a style sheet that hides its stand-ins, so they show exactly when it does not."""
    name = f"course-demo-note-{box.model_id}"
    hidden = [f".{name}"]
    if isinstance(still, Still):
        checksums = b64encode(still.png).decode()[-48:-4]  # a PNG ends with them, so they tell it from others
        hidden.append(f'img[src*="{checksums}"]')
    sheet = widgets.HTML(f"<style>{', '.join(hidden)} {{ display: none !important }}</style>")
    sheet.layout.display = "none"
    box.children = (*box.children, sheet)

    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    _kernel.display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    if _kernel.cell_id():  # only an editor names its cells, and only there is the widget saved
        _kernel.display({"text/html": NOTE.format(name=name)}, raw=True)
    _kernel.display(still)
