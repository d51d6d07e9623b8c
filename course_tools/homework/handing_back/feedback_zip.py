"""feedback.zip: each student's feedback, made afresh, under the name by which the LMS takes it back."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbconvert.exporters import Exporter, HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from nbgrader.converters import GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme
from nbgrader.utils import is_grade, is_locked, is_task

from ... import files
from ..cells import Resources
from ..downloads import CANVAS
from ..feedback import HideMarking
from .work import ClassWork, Omission, Work

_NO_NAME = (
    "The LMS's zip had no notebook with a number to take it back by. "
    "Send the page that `generate_feedback` makes."
)


def feedback_zip(directory: CourseDirectory, everybody: ClassWork) -> tuple[bytes | None, list[Omission]]:
    """The zip, unless it would be empty, and those who are marked but cannot be in it."""
    feedback = _Feedback(directory)
    omitted = []
    with TemporaryDirectory() as temporary:
        members: dict[str, Path] = {}
        for work in everybody.finished:
            try:
                made = feedback.files_of(work)
                reason = _NO_NAME
            except Exception as error:  # whatever one student's notebook holds, the others get theirs
                made = {}
                reason = f"Their notebook could not be shown ({type(error).__name__}: {error})."
            if not made:
                omitted += [Omission(row.id, reason) for row in work.rows]
            for name, text in made.items():
                members[name] = Path(temporary, str(len(members)))
                members[name].write_bytes(text.encode(errors="replace"))
        return files.zipped(members) if members else None, omitted


class _Feedback:
    """The steps of `nbgrader generate_feedback`. The marking is hidden even if the settings do not say so."""

    def __init__(self, directory: CourseDirectory):
        self._converter = GenerateFeedback(coursedir=directory, config=directory.config)
        self._as_page = self._with_steps(HTMLExporter)
        self._as_notebook = self._with_steps(Exporter)

    def _with_steps(self, kind: type[Exporter]) -> Exporter:
        exporter = kind(parent=self._converter, config=self._converter.config)
        for step in [HideMarking, _hide_own_tests, *self._converter.preprocessors]:
            exporter.register_preprocessor(step)
        return exporter

    def files_of(self, work: Work) -> dict[str, str]:
        """The text of each by its name in the zip."""
        receipt = work.receipt
        if receipt and receipt.sender.lms == CANVAS:
            if not receipt.notebook_id:
                return {}
            # Canvas gives the file the name of the student's own, so a page would come as NAME.ipynb.
            return {f"{receipt.prefix}_{receipt.notebook_id}_feedback.ipynb": self._notebook(work)}
        folder = _moodle_folder(work)
        if not folder:
            return {}
        pages = {}
        for path in work.notebooks:
            name = "feedback" if len(work.notebooks) == 1 else f"feedback_{path.stem}"
            page, _ = self._as_page.from_filename(str(path), self._about(path))
            pages[f"{folder}/{name}.html"] = str(page)
        return pages

    def _notebook(self, work: Work) -> str:
        cells = []
        for path in work.notebooks:
            marked, resources = self._as_notebook.from_filename(str(path), self._about(path))
            cells += _with_scores(marked, resources["nbgrader"])
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
            cell.metadata = {}
        metadata = {key: value for key, value in marked.metadata.items() if key == "kernelspec"}
        return nbformat.writes(new_notebook(cells=cells, metadata=metadata))

    def _about(self, path: Path) -> Resources:
        return self._converter.init_single_notebook_resources(str(path))


def _moodle_folder(work: Work) -> str:
    """The folder that the work came in. For work that was saved by hand, the one that it would have."""
    if work.receipt:
        return work.receipt.prefix if work.receipt.sender.number else ""  # the default team has none
    for entry in work.entries:
        if "identifier" in entry.cells and not entry.team:
            return f"Participant_{entry.number}_assignsubmission_file"  # Moodle reads only the number
    return ""


def _hide_own_tests(notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
    """What the instructor added in nbgrader's own way, and nbgrader kept out of the release."""
    for step in ClearHiddenTests(enforce_metadata=False), ClearMarkScheme(enforce_metadata=False):
        for index, cell in enumerate(notebook.cells):
            if is_locked(cell):
                step.preprocess_cell(cell, resources, index)
    return notebook, resources


def _with_scores(marked: NotebookNode, about: Resources) -> list[NotebookNode]:
    """The cells, with the scores and comments that nbgrader's page would show around them."""
    heading = f"# Feedback\n\n**Score: {about['score']:g} / {about['max_score']:g}**"
    if about["late_penalty"]:
        heading += f", after a penalty of {about['late_penalty']:g} for being late"
    cells = [new_markdown_cell(heading)]
    for cell in marked.cells:
        cells.append(cell)
        label = cell.metadata.get("nbgrader", {})
        notes = []
        if is_grade(cell) or is_task(cell):
            notes.append(f"**Score: {label['score']:g} / {label['points']:g}**")
        if label.get("comment"):
            notes.append(f"**Comment:** {label['comment']}")
        if notes:
            cells.append(new_markdown_cell("\n\n".join(notes)))
    return cells
