"""Run a lecture's lessons, and press its presets, to learn what each slide shows."""

import sys
from base64 import b64encode
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_output
from tqdm import tqdm

from ...errors import CourseError
from ...notebooks import parts, pictures, running, typesetting
from . import plans
from .page import Stills
from .slides import Lecture


def presets_of(cell: NotebookNode, call: running.Call) -> list[str]:
    """The buttons of the demo that this cell has just made: Reset, and its presets."""
    return call(newest_presets) if "demo" in parts.tags(cell) else []


def draw(lecture: Lecture) -> Stills:
    stills: dict[tuple[Path | None, str, tuple[str, ...]], list[NotebookNode]] = {}
    presets: plans.Presets = {}
    for path, cells in tqdm(lecture.live().items(), lecture.title, unit="lesson", delay=2):

        def after(cell: NotebookNode, call: running.Call, path: Path = path) -> None:
            names = presets.setdefault(path, {})[cell.id] = presets_of(cell, call)
            for slide in lecture.slides:
                is_its = slide.lesson == path and slide.code and slide.code.id == cell.id
                if is_its and slide.presets and set(slide.presets) <= set(names):
                    data = call(newest_still, slide.presets)
                    stills[path, cell.id, slide.presets] = [new_output("display_data", data)]

        notebook = new_notebook(cells=cells)
        try:
            running.run(notebook, path.parent, after)
        except running.RunError as error:
            raise CourseError(f"{path.name}: {error}") from None
        shown = new_notebook(cells=[cell for cell in notebook.cells if cell.cell_type == "code"])
        typesetting.typeset(shown, path, neighbors=set())
        stills.update({(path, cell.id, ()): cell.outputs for cell in shown.cells})
    for slide in lecture.slides:
        outputs = stills[slide.lesson, slide.code.id, ()] if slide.code and slide.has("demo") else None
        if outputs is not None and not any(map(pictures.of_output, outputs)):
            print(f"The demo in {slide.section!r} has no still. Only @demo leaves one.", file=sys.stderr)
    if faults := plans.missing_presets(lecture, presets):
        raise CourseError("\n".join(faults))
    return stills


# The rest runs in the lesson's kernel.


def newest_presets() -> list[str]:
    from course_utils.live import running_demos

    return [name for demo in running_demos()[-1:] for name in ["Reset", *demo.presets]]


def newest_still(presets: list[str]) -> dict[str, str]:
    from course_utils.live import running_demos

    demo = running_demos()[-1]
    for name in presets:
        demo.reset() if name == "Reset" else demo.preset(name)
    still = demo.still()
    demo.reset()
    return {"image/png": b64encode(still.png).decode(), "text/plain": f"{still.alt} {still.readout}"}
