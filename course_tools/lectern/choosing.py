"""Tell the Voilà template which cells to show. The template's conf.json has Voilà run this first."""

from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode

from ..classroom.deck import slides
from ..errors import CourseError
from ..notebooks import sections


class ChooseCells(Preprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """`resources["shown"]` has the place of each cell to show, with the heading to put above it."""
        pictured = nb.metadata.get("lectern", {}).get("pictured")
        resources["is_frame"] = pictured is not None
        resources["shown"] = {}
        if pictured is not None:  # a frame of the slides, which have chosen already
            resources["shown"] = {place: "" for place, cell in enumerate(nb.cells) if cell.id in pictured}
            return nb, resources
        try:
            resources["shown"] = _choose_for_scrolling(nb)
        except CourseError as fault:
            resources["fault"] = str(fault)
        return nb, resources


def _choose_for_scrolling(notebook: NotebookNode) -> dict[int, str]:
    headings = {}
    section = ""
    for chosen in slides.choose(notebook, "This notebook", sections.marked_places(notebook)):
        notebook.cells[chosen.place] = chosen.cell
        needs_heading = chosen.section != section and not slides.last_heading(chosen.cell)
        headings[chosen.place] = f"## {chosen.section}" if needs_heading else ""
        section = chosen.section or slides.last_heading(chosen.cell)
    return headings
