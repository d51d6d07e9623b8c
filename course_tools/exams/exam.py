"""Papers to print, each with its keys."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course_practice import Kind, Variant
from course_practice.exam_plan import assemble, total_minutes
from course_practice.kinds import FREE_FORMS, WITH_FIGURE

from ..arguments import whole_number
from ..classroom import class_file
from ..classroom.points import in_words
from ..errors import CourseError
from . import questions, sheet
from .options import add_shared_options, folder_and_selection, print_list
from .output import write_all
from .pages import pages
from .problems import Problem
from .questions import Source
from .selection import Selection
from .versions import any_share_an_answer, draw_versions


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, title="Exam")
    parser.add_argument(
        "--versions", type=whole_number(1, 30), default=1, help="papers with different numbers (1)"
    )
    parser.add_argument(
        "--minutes", type=whole_number(1, 600), default=50, help="the time to fill with questions (50)"
    )


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    if options.list:
        print_list(options, coverage)
        return
    try:
        folder, selection = folder_and_selection(options, coverage)
        chosen = choose(selection, options.free_forms, options.minutes, options.seed)
        exam(folder, chosen, options.versions, options.seed, coverage.titled(options.title))
    except ValueError as error:  # the bank's word that a kind is faulty
        raise CourseError(f"Nothing was written. {error}") from None
    _print_names(chosen, selection)


def choose(selection: Selection, free_forms: list[str], minutes: int, seed: int) -> list[Source]:
    """In the order of the paper, on which the answers that are written out come last."""
    askable = selection.askable(free_forms)
    chosen = assemble(askable, minutes, seed, selection.own, selection.named, free_forms)
    if not chosen:
        raise CourseError(f"No question fits into {minutes} minute(s). Give more --minutes.")

    forms = {source.form for source in chosen}
    for source in selection.own:
        if source in askable and source not in chosen:
            print(f"There was no time for {source.title!r}.")
    for form in sorted(set(free_forms) - forms):
        print(f"No question to {form} is among these, or there was no time for one.")
    if forms.isdisjoint([*WITH_FIGURE, Problem.form]):
        print("None of these questions starts from a figure.")
    if total_minutes(chosen) > minutes:
        print(f"The questions that you named take more than {minutes} minute(s). All of them are in.")
    return sorted(chosen, key=lambda source: source.form in [*FREE_FORMS, Problem.form])


def exam(folder: Path, chosen: list[Source], versions: int, seed: int, title: str) -> None:
    """Write the papers and their keys."""
    drawn = {kind: draw_versions(kind, versions, seed) for kind in chosen if isinstance(kind, Kind)}
    output: dict[str, bytes] = {}
    for version in range(1, versions + 1):
        output |= pages(questions.of_version(version, chosen, drawn), title, version, seed)
    write_all(folder, output, "key-*.html")

    _print_what_versions_share(chosen, drawn, versions)
    sheets = len(sheet.grids(questions.of_version(1, chosen, drawn)))
    if sheets > 1:
        print(f"There are too many answers for one page, so the answer sheet and its key have {sheets}.")
    print(
        f"Wrote {versions} paper(s) and their keys to {folder}: {len(chosen)} question(s), "
        f"about {total_minutes(chosen)} minutes. The seed is on the full keys."
    )


def _print_what_versions_share(chosen: list[Source], drawn: dict[Kind, list[Variant]], versions: int) -> None:
    for kind, variants in drawn.items():
        if len(variants) < versions:
            print(
                f"{kind.title!r} has only {len(variants)} variant(s) worth {in_words(variants[0].marks)}, "
                "so some versions share one."
            )
        elif any_share_an_answer(variants):
            print(f"{kind.title!r} has too few different answers for {versions} versions, so some share one.")
    if versions > 1 and any(isinstance(source, Problem) for source in chosen):
        print("A notebook's problem is the same in every version.")


def _print_names(chosen: list[Source], selection: Selection) -> None:
    print()
    for number, source in enumerate(chosen, 1):
        print(f"{number:3}. {source.name} ({source.minutes} min): {source.title}")
    files = [selection.files[source.name] for source in chosen if source.name in selection.files]
    words = [*dict.fromkeys(files), *(source.name for source in chosen)]
    print(
        "\nTo swap one and keep the rest, give a new folder and these names, with that one changed. "
        "With the same --versions, and the --seed from the key, the rest keep their numbers too.\n"
    )
    print(" ".join(f'"{word}"' if " " in word else word for word in words))
