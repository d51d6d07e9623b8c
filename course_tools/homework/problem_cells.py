"""The two cells of a paper problem in an assignment: its question, and its answer."""

import re
from base64 import b64encode

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..classroom.checks import Unfit
from ..classroom.points import points_of
from ..notebooks import folds, parts, pictures
from .nbgrader_cells import labeled, text_cell

_UNFIT_FOR_ALT_TEXT = re.compile(r"[][<>\s]+")


def problem_cells(problem: parts.Problem, answered: parts.Problem, name: str) -> list[NotebookNode]:
    """`problem` is from the students' view, and `answered` is the same one in the whole notebook."""
    points = points_of(problem.question)
    question = text_cell(problem.question, points)
    for n, (data, alt) in enumerate(_drawn_by(problem.figure), 1):
        question.source += f"\n\n![{alt}](attachment:figure-{n}.png)"
        question.setdefault("attachments", {})[f"figure-{n}.png"] = {"image/png": data}

    # nbgrader replaces all of this cell's text in the students' copy.
    answer = new_markdown_cell(worked_answer(answered.answer))
    for data, alt in _drawn_by(answered.answer_figure):
        answer.source += f"\n\n![{alt}](data:image/png;base64,{data})"
    return [labeled(question, f"{name}_question"), labeled(answer, name, points, solution=True)]


def worked_answer(answer: NotebookNode | None) -> str:
    """Its pictures go into the text, since nbgrader would release them as attachments."""
    if answer is None:
        return "No worked answer was given."
    text = "\n\n".join(fold.body for fold in folds.find(answer)) or answer.source
    for name, formats in answer.get("attachments", {}).items():
        for kind, data in formats.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    return text


def _drawn_by(figure: NotebookNode | None) -> list[tuple[str, str]]:
    """What the cell drew, in base64, with its alt text. Its code could give the answer away."""
    if figure is None:
        return []
    drawn = pictures.of_cell(figure)
    if not drawn:
        raise Unfit(f"The cell that starts {parts.first_words(figure)!r} shows no figure. Run it, and save.")
    return [(b64encode(png).decode(), _UNFIT_FOR_ALT_TEXT.sub(" ", alt).strip()) for png, alt in drawn]
