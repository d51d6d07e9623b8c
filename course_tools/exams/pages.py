"""The three files of one version of an exam: its paper, its full key, and the key to its answer sheet."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from jinja2.filters import do_mark_safe

from course_practice import Figure, markup, precision, tex
from course_practice.exam_plan import total_minutes
from course_practice.variants import Derivation, FreePart, Number, Written

from ..classroom import printing
from ..classroom.points import in_words
from . import sheet
from .problems import Problem
from .questions import Question
from .schemes import scheme

HERE = Path(__file__).parent
NOTATION = (
    r"Throughout, $y$ is the target or the label, $\hat y$ is the prediction, and $\phi(x)$ is the vector of "
    r"features of the input $x$. These vectors are the rows of the design matrix $\Phi$."
)
FIGURE_SCALE = 0.62  # a figure is smaller on paper than on a screen
NARROW_FIGURE = 330  # in CSS pixels, on paper. One that is no wider stands beside its text.
MOST_LINES_OF_ROOM = 24  # so that a question fits on a page


def pages(questions: list[Question], title: str, version: int, seed: int) -> dict[str, bytes]:
    """By the files' names. Only the full key is told the seed."""
    shared = {
        "title": title,
        "version": version,
        "code": _paper_code(questions, seed),
        "minutes": total_minutes([question.source for question in questions]),
        "total": sum(question.marks for question in questions),
        "questions": questions,
        "grids": sheet.grids(questions),
    }
    exam = _templates().get_template("exam.html.j2")
    sheet_key = _templates().get_template("sheet-key.html.j2")
    return {
        f"paper-{version}.html": exam.render(shared, is_key=False).encode(),
        f"key-{version}.html": exam.render(shared, is_key=True, seed=seed).encode(),
        f"sheet-key-{version}.html": sheet_key.render(shared, is_key=True).encode(),
    }


def _paper_code(questions: list[Question], seed: int) -> str:
    """Four characters that pair a paper with its keys, and do not give the seed away.

    The seed alone will not do, since it is used again when a question is swapped.
    """
    texts = [str(seed)]
    for question in questions:
        texts.append(question.source.name)
        if question.variant:
            texts += question.variant.texts
    return sha256("\n".join(texts).encode()).hexdigest()[:4].upper()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals |= {
        "style": markup.STYLE + printing.STYLE + (HERE / "exam.css").read_text(encoding="utf-8"),
        "notation": NOTATION,
        "usual_instruction": precision.USUAL_INSTRUCTION,
        "option_labels": sheet.option_labels,
        "names_itself": sheet.names_itself,
    }
    templates.filters |= {
        "markdown": lambda text: do_mark_safe(markup.to_html(text)),
        "phrase": lambda text: do_mark_safe(markup.to_html(text, inline=True)),
        "tex": tex,
        "png": _png,
        "points": in_words,
        "accepted": _accepted,
        "scheme": scheme,
        "lines_of_room": _lines_of_room,
    }
    templates.tests["free"] = lambda part: isinstance(part, FreePart)
    return templates


def _png(figure: Figure) -> dict[str, object]:
    picture = figure.render()
    width = round(FIGURE_SCALE * picture.width)
    return {"data": b64encode(picture.png).decode(), "width": width, "is_narrow": width <= NARROW_FIGURE}


def _accepted(part: Number) -> str:
    """What follows an answer on a key: a fraction's decimal, and the tolerance unless it is exact."""
    if precision.is_whole(part.answer) and part.tolerance <= precision.TWO_DECIMALS:
        return ""
    tolerance = f"± {part.tolerance:.3g}"
    if "\\" not in part.answer_latex:
        return tolerance
    decimal = precision.format_answer(part.answer, part.tolerance).replace("-", "−")
    return f"({decimal} {tolerance})"


def _lines_of_room(task: Derivation | Written | Problem) -> int:
    """A student needs more lines than the key has."""
    if isinstance(task, Derivation):
        lines = 2 + 2 * len(task.lines)
    elif isinstance(task, Written):
        lines = 1 + 2 * len(task.rubric)
    else:
        lines = 4 + task.minutes
    return min(lines, MOST_LINES_OF_ROOM)
