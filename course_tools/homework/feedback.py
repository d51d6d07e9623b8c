"""A step of `nbgrader generate_feedback`, which a folder's nbgrader_config.py names."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from .cells import Resources, errors, grade_id, marked_function

# With fixed inputs, the expected result is the whole answer.
_EXPECTED = re.compile(
    r"""
    ^[ ]{2}Expected[ ].*\n?
    (?: (?:[ ]{3,}.*)? \n )*   # the rest of a long value, which is indented further
    """,
    re.MULTILINE | re.VERBOSE,
)
# The students' copy of a private check holds its table of results in base64.
_TABLE_OF_RESULTS = re.compile(r'recorded\("""[\sA-Za-z0-9+/=]+"""\)')


class HideMarking(NbGraderPreprocessor):
    """Show a test's verdict, and not its code, its seed, its traceback or the result that it expected."""

    has_added_last_step = False

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        if resources.get("marking_hidden"):  # nbgrader reads its settings twice, and so lists this step twice
            return nb, resources
        resources["marking_hidden"] = True
        if not self.has_added_last_step:
            # Stored settings name only this step, which comes before nbgrader has looked up the scores.
            self.parent.register_preprocessor(_withhold_unread_scores, enabled=True)
            self.has_added_last_step = True
        code_cells = [cell for cell in nb.cells if cell.cell_type == "code"]
        has_tests = any(is_grade(cell) and not is_solution(cell) for cell in code_cells)
        is_a_lab = any(is_grade(cell) and is_solution(cell) for cell in code_cells)
        if has_tests or not is_a_lab:  # a lab with no test has nothing to hide, and its outputs are the work
            for cell in code_cells:
                _hide_marking(cell, keeps_figures=is_a_lab)
        return nb, resources


def _hide_marking(cell: NotebookNode, keeps_figures: bool) -> None:
    function = marked_function(cell)
    figures = []
    if function:
        cell.source = f"# The marking of `{function}`"
        lines = [_verdict(error) for error in errors(cell)] or ["Correct."]
    else:  # it may have printed the kernel's history, and the tests with it
        cell.source = _TABLE_OF_RESULTS.sub("recorded(...)", cell.source)
        lines = [f"Stopped by {error.ename}." for error in errors(cell)]
        figures = _figures(cell) if keeps_figures else []
    text = [new_output("stream", name="stdout", text="\n".join(lines))] if lines else []
    cell.outputs = figures + text


def _figures(cell: NotebookNode) -> list[NotebookNode]:
    """The cell's pictures, without the text that goes with them."""
    figures = []
    for output in cell.outputs:
        images = {kind: data for kind, data in output.get("data", {}).items() if kind.startswith("image/")}
        if images:
            figures.append(new_output("display_data", images))
    return figures


def _verdict(error: NotebookNode) -> str:
    if error.ename == "NameError":
        return f"The test could not run: {error.evalue}. Did your cell stop with an error?"
    return _EXPECTED.sub("", error.evalue) or error.ename


def _withhold_unread_scores(nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
    """nbgrader scores an answer that nobody has read as 0. Say that it is unread, and leave it out."""
    about = resources["nbgrader"]
    unread = _unread_points(about)
    if not unread:
        return nb, resources
    waiting = sum(unread.values())
    summary = f"Not marked yet: {waiting:g} of the {about['max_score']:g} points."
    cells = [_note(summary, "The score above leaves those answers out.")]
    about["max_score"] -= waiting
    for cell in nb.cells:
        cells.append(cell)
        if grade_id(cell) in unread:
            cell.metadata.nbgrader.update(grade=False, task=False)
            if cell.metadata.nbgrader.get("comment") == "No response.":  # nbgrader's; it may be elsewhere
                cell.metadata.nbgrader.comment = None
            cells.append(_note("Not marked yet.", "This answer will be read by hand."))
    nb.cells = cells
    return nb, resources


def _unread_points(about: Resources) -> dict[str, float]:
    with Gradebook(about["db_url"]) as gradebook:
        notebook = gradebook.find_submission_notebook(
            about["notebook"], about["assignment"], about["student"]
        )
        waiting = [grade for grade in notebook.grades if grade.needs_manual_grade]
        return {grade.name: grade.max_score for grade in waiting if grade.manual_score is None}


def _note(in_bold: str, rest: str) -> NotebookNode:
    return new_markdown_cell(f"**{in_bold}** {rest}")
