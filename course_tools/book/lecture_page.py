"""A lecture's page in the book: the deck's slides, with static/slides.js to play their demos."""

from base64 import b64decode
from hashlib import sha256
from mimetypes import guess_extension
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from ..classroom.deck import named_files, page, plans, stills
from ..classroom.deck.slides import Slide, for_class
from . import moves, pieces
from .contents import Book, Lesson


def write(book: Book, plan: Path, executed: dict[str, NotebookNode]) -> None:
    lecture = for_class(book.lectures[plan], book.coverage)
    lessons = {lesson.path: lesson for lesson in book.lessons}
    outputs: page.Stills = {}
    steps = {}
    for number, slide in enumerate(lecture.slides):
        if not (slide.lesson and slide.code):
            continue
        lesson = lessons[slide.lesson]
        cell = next(cell for cell in executed[lesson.name].cells if cell.id == slide.code.id)
        outputs[lesson.path, cell.id, slide.moves] = _outputs(book, lesson, cell, slide)
        if moves.demo_of(cell):
            steps[number] = _step(book, lesson, cell, slide)

    own_files = plans.own_files(lecture)

    def address(file: Path) -> str | None:
        """As on a lesson's page, a file that only a notebook links to stays at home."""
        return named_files.embedded(file) if file in own_files else None

    sections = _with_files_apart(book, page.sections(lecture, outputs, address, steps))
    html = pieces.render("lecture_page", lecture, sections, page.bar(pieces.render("lecture_buttons")))
    book.save(f"lectures/{plan.stem}.html", html.encode())


def _demo_address(lesson: Lesson, cell: NotebookNode) -> str:
    demo = moves.demo_of(cell)
    assert demo
    return quote(f"../{lesson.frames_folder}/{demo['name']}/")


def _outputs(book: Book, lesson: Lesson, cell: NotebookNode, slide: Slide) -> list[NotebookNode]:
    """What the slide shows in the overview, in print, and until its demo is loaded."""
    if not slide.moves:
        return cell.outputs
    folder = _demo_address(lesson, cell) + moves.folder_within_demo(slide.moves)
    described = moves.description(lesson, cell, slide.moves, book.site)
    return stills.outputs(cell, [(f"{folder}/{still['file']}", still) for still in described["stills"]])


def _step(book: Book, lesson: Lesson, cell: NotebookNode, slide: Slide) -> dict[str, Any]:
    """As demos.js takes it. Each of its moves names a picture, which static/remote.js shows."""
    script = []
    for count, move in enumerate(slide.moves, 1):
        made = slide.moves[:count]
        pictures = moves.description(lesson, cell, made, book.site)["pictures"]
        if made != slide.moves:
            pictures = pictures[-1:]  # the slide's own move is the only one that it plays
        folder = moves.folder_within_demo(made)
        places = [{"file": f"{folder}/{file}", "number": number} for file, number in pictures]
        script.append({"name": move.name, "moves": places})
    return {"demo": _demo_address(lesson, cell), "script": script}


def _with_files_apart(book: Book, html: str) -> str:
    """What an address holds goes into a file, so that it is loaded only when its slide is near."""
    tree = BeautifulSoup(html, "html.parser")
    for attribute in named_files.ATTRIBUTES:
        for element in tree.select(f'[{attribute}^="data:"][{attribute}*=";base64,"]'):
            header, _, rest = str(element[attribute]).partition(",")
            encoded, mark, fragment = rest.partition("#")
            content = b64decode(encoded)
            suffix = guess_extension(header.removeprefix("data:").partition(";")[0]) or ""
            name = f"pictures/{sha256(content).hexdigest()[:12]}{suffix}"
            book.save(name, content)
            element[attribute] = f"../{name}{mark}{fragment}"
    for element in tree.select("img, iframe"):
        element["loading"] = "lazy"
    for element in tree.select("video, audio"):
        element["preload"] = "none"
    return str(tree)
