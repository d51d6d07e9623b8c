"""The command that saves a lesson's demos as files: one picture, a sweep, or every preset."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from tqdm import tqdm

from .. import files
from ..classroom import lessons
from ..classroom.deck import slides
from ..errors import CourseError
from ..notebooks import reading, remote, running
from . import saving

FORMATS = ["pdf", "png", "svg", "gif"]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target", type=Path, metavar="FILE|DIR", help="a .pdf, .png, .svg or .gif; or a folder"
    )
    parser.add_argument("lesson", metavar="LESSON", help="a number, 'appendix', or a notebook's path")
    parser.add_argument(
        "words", nargs="*", metavar="DEMO NAME=VALUE", help="degree=9; for a GIF, degree=0..11"
    )
    parser.add_argument("--preset", help="the preset that a FILE starts from")
    parser.add_argument("--format", choices=["pdf", "png", "svg"], help="of the files in DIR; png by default")


def run(options: Namespace) -> None:
    lesson = lessons.find(options.lesson)
    target = options.target.expanduser()
    name, *settings = options.words or [""]
    is_file = _format_of(target) in FORMATS
    _require_settings_after_name(name, settings, needs_name=is_file or bool(options.preset))
    if is_file:
        if options.format not in (None, _format_of(target)):
            raise CourseError(f"{target.name} cannot hold --format {options.format}.")
    else:
        is_other_file = _format_of(target).isalpha() and not target.is_dir()
        if settings or options.preset or is_other_file:
            raise CourseError(f"For one picture, give a file whose name ends in .{', .'.join(FORMATS)}.")

    # The kernel saves elsewhere, so that a failure leaves nothing half written.
    with TemporaryDirectory() as folder:
        if is_file:
            file = str(Path(folder, target.name))
            save = remote.cell_that_calls(saving.save_one, file, name, options.preset, settings)
        else:
            file_format = options.format or "png"
            save = remote.cell_that_calls(saving.save_presets, folder, name, lesson.stem, file_format)
        _run_and_save(lesson, name, save)
        for made in sorted(Path(folder).iterdir()):
            path = target if is_file else target / made.name
            files.write(path, made.read_bytes())
            print(f"Wrote {path}")


def _format_of(target: Path) -> str:
    return target.suffix.removeprefix(".").lower()


def _require_settings_after_name(name: str, settings: list[str], needs_name: bool) -> None:
    if "=" in name or (needs_name and not name):
        raise CourseError("Name a demo after the lesson, as in: figures fit.pdf 2 overfit degree=9")
    for word in settings:
        if "=" not in word:
            raise CourseError(
                f"{word!r} is not a setting. After one demo's name, write for example degree=9."
            )


def _run_and_save(lesson: Path, name: str, save: NotebookNode) -> None:
    """Run the lesson as far as the demo with this name, and then the cell `save`."""
    notebook = reading.read(lesson)
    notebook.cells = [*_up_to_demo(notebook.cells, name), save]
    with tqdm(notebook.cells, "Running", unit="cell", delay=2) as progress:
        try:
            running.run(notebook, lesson.parent, lambda cell, call: progress.update())
        except running.RunError as error:
            refusals = [output.evalue for output in save.outputs if output.output_type == "error"]
            reason = refusals[0] if refusals else error
            raise CourseError(f"{lesson.name}: {reason}") from None


def _up_to_demo(cells: list[NotebookNode], name: str) -> list[NotebookNode]:
    """All the cells, if none is seen to define it."""
    definition = re.compile(rf"^def {re.escape(name)}\(", re.MULTILINE)
    places = [i for i, cell in enumerate(cells) if slides.is_demo(cell) and definition.search(cell.source)]
    return cells[: places[-1] + 1] if places else cells
