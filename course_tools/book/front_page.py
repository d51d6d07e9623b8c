"""The book's first page: a demo, the contents, and the reader's own work."""

import json
from urllib.parse import quote

from course_practice import markup

from ..classroom.lessons import TITLE
from . import myst, pieces
from .contents import LECTURES_PAGE, STEPS_PAGE, Book, Lesson
from .lesson_page import DemoSummary

OPENING_LESSON = "02_overfitting"  # the page opens on its first demo, or else on the book's first


def make(book: Book, demos: dict[str, list[DemoSummary]]) -> str:
    """Sphinx's source. `demos` has those of each lesson, by its name."""
    page = markup.Page(neighbors=book.names)

    def typeset(markdown: str) -> str:
        return myst.from_html(page.markdown(markdown))

    sections = ["---\nhide-toc: true\n---", typeset(_opening(book))]
    with_demos = [lesson for lesson in book.lessons if demos[lesson.name]]
    if with_demos:
        preferred = [lesson for lesson in with_demos if lesson.name == OPENING_LESSON]
        lesson = (preferred or with_demos)[0]
        invitation = f"This demo is from {_link(book, lesson)}. Move a slider, or press one of its buttons."
        sections.append(myst.raw(pieces.render("demo", lesson, demos[lesson.name][0])))
        sections.append(typeset(invitation))
    sections.append(typeset(_contents(book)))
    if book.lectures:
        sections.append("## Lectures\n")
        sections.append(myst.raw(pieces.render("lectures", book)))
    sections.append("## Your work\n")
    sections.append(myst.raw(pieces.render("about_work")))
    sections.append(_sidebar(book))
    return "\n".join(sections)


def _is_introduction(book: Book, lesson: Lesson) -> bool:
    return lesson.title in (book.title, TITLE)


def _link(book: Book, lesson: Lesson) -> str:
    label = "Start here" if _is_introduction(book, lesson) else lesson.title
    return f"[{label}]({quote(lesson.path.name)})"


def _opening(book: Book) -> str:
    first = book.lessons[0]
    heading = f"# {markup.verbatim(book.title)}\n"
    if first.title == book.title and first.question:
        return f"{heading}\n**{first.question}**"
    return heading


def _contents(book: Book) -> str:
    lines = ["## Contents", "", "| Lesson | Its question | Exercises done |", "|---|---|---|"]
    for lesson in book.lessons:
        row = [_link(book, lesson), lesson.question, _progress(book, lesson)]
        escaped = [text.replace("|", r"\|") for text in row]
        lines.append("| " + " | ".join(escaped) + " |")
    return "\n".join(lines)


def _progress(book: Book, lesson: Lesson) -> str:
    """The place where contents.js counts those of the exercises that a page can check."""
    needs = book.needs.get(lesson.name, {})
    checkable = [cell_id for cell_id in needs if not needs[cell_id].library]
    return pieces.render("progress", lesson, json.dumps(checkable)) if checkable else ""


def _sidebar(book: Book) -> str:
    entries = []
    for lesson in book.lessons:
        entries.append(f"Start here <{lesson.name}>" if _is_introduction(book, lesson) else lesson.name)
    if book.lectures:
        entries.append(LECTURES_PAGE)
    if book.has_zip:
        entries.append(STEPS_PAGE)
    return "\n".join(["```{toctree}", ":hidden:", "", *entries, "```", ""])
