"""The same variants as a file for Moodle and as one for Canvas."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course_practice import Kind
from course_practice.exam_plan import total_minutes
from course_practice.kinds import FREE_FORMS

from ..arguments import whole_number
from ..classroom import class_file
from ..errors import CourseError
from .canvas import canvas
from .moodle import moodle
from .options import add_shared_options, folder_and_selection, print_list
from .output import write_all
from .questions import Source


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, title="Quiz")
    parser.add_argument(
        "--variants", type=whole_number(1, 200), default=20, help="of each kind of question (20)"
    )


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    if options.list:
        print_list(options, coverage)
        return
    try:
        folder, selection = folder_and_selection(options, coverage)
        kinds = [_require_kind(source) for source in selection.askable(options.free_forms)]
        quiz(folder, kinds, options.variants, options.seed, coverage.titled(options.title))
    except ValueError as error:  # the bank's word that a kind is faulty
        raise CourseError(f"Nothing was written. {error}") from None


def _require_kind(source: Source) -> Kind:
    if not isinstance(source, Kind):
        raise ValueError(f"{source.name} is a notebook's problem, which only `exam` and `homework` can set.")
    return source


def quiz(folder: Path, kinds: list[Kind], count: int, seed: int, title: str) -> None:
    drawn = {kind: kind.variants(count, seed) for kind in kinds}
    output = {"moodle.xml": moodle(drawn, title, seed), "canvas.zip": canvas(drawn, title)}
    write_all(folder, output, "moodle.xml")
    for kind, variants in drawn.items():
        if len(variants) < count:
            print(f"{kind.title!r} has only {len(variants)} variant(s).")
    essays = sum(kind.form in FREE_FORMS for kind in kinds)
    if essays:
        print(f"{essays} kind(s) are essay questions, which you mark by hand.")
    minutes = total_minutes(kinds)
    print(
        f"Wrote moodle.xml and canvas.zip to {folder}: {len(kinds)} kind(s) of question, about "
        f"{minutes} minute(s). The seed is at the top of moodle.xml."
    )
