"""Papers to print, each with its key."""

from argparse import ArgumentParser, Namespace
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, Template

from course_practice import Figure, Kind, Variant, markup, precision, tex
from course_practice.exam_plan import assemble
from course_practice.kinds import WITH_FIGURE

from ..arguments import whole_number
from ..classroom import class_file, printing
from ..errors import CourseError
from .options import add_shared_options, named_kinds
from .output import write_all
from .versions import any_share_an_answer, draw_versions

HERE = Path(__file__).parent
FIGURE_SCALE = 0.8  # a figure is a little smaller on paper than on a screen


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, title="Exam")
    parser.add_argument(
        "--versions", type=whole_number(1, 30), default=1, help="papers with different numbers (1)"
    )
    parser.add_argument(
        "--minutes", type=whole_number(1, 600), default=50, help="how long it should take (50)"
    )


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    title = coverage.titled(options.title)
    try:
        kinds, own = named_kinds(options.lessons, coverage)
        exam(options.folder, kinds, own, options.versions, options.minutes, options.seed, title)
    except ValueError as error:  # the bank's word that a kind is faulty
        raise CourseError(f"Nothing was written. {error}") from None


def exam(
    folder: Path, kinds: list[Kind], own: list[Kind], versions: int, minutes: int, seed: int, title: str
) -> None:
    """Write the papers and their keys. `own` are those of the kinds that the instructor wrote."""
    chosen = assemble(kinds, minutes, seed, first=own)
    if not chosen:
        raise CourseError(f"No question fits into {minutes} minute(s). Give more --minutes.")
    drawn = {kind: draw_versions(kind, versions, seed) for kind in chosen}

    template = _template()
    lessons = dict.fromkeys(kind.lesson for kind in kinds)
    on_every_page = {
        "title": title,
        "minutes": minutes,
        "lessons": ", ".join(lessons),
        "style": markup.STYLE + printing.STYLE,
        "usual_instruction": precision.USUAL_INSTRUCTION,
        "code": _exam_code(seed),
    }
    output = {}
    for version in range(1, versions + 1):
        questions = _questions(drawn, version)
        key = template.render(on_every_page, version=version, questions=questions, seed=str(seed))
        paper = template.render(on_every_page, version=version, questions=questions, seed=None)
        output[f"key-{version}.html"] = key.encode()
        output[f"paper-{version}.html"] = paper.encode()
    write_all(folder, output, "key-*.html")

    _print_shortcomings(drawn, own, versions)
    print(
        f"Wrote {versions} paper(s) and their keys to {folder}: {len(chosen)} questions, "
        f"about {sum(kind.minutes for kind in chosen)} minutes. The seed is on the keys."
    )


def _questions(drawn: dict[Kind, list[Variant]], version: int) -> list[tuple[Kind, Variant]]:
    """The questions of version 1, 2, … A kind that runs out of variants starts again with its first."""
    questions = []
    for kind, variants in drawn.items():
        place = (version - 1) % len(variants)
        questions.append((kind, variants[place]))
    return questions


def _print_shortcomings(drawn: dict[Kind, list[Variant]], own: list[Kind], versions: int) -> None:
    for kind, variants in drawn.items():
        if len(variants) < versions:
            print(f"{kind.title!r} has only {len(variants)} variant(s), so some versions share it.")
        elif any_share_an_answer(variants):
            print(f"{kind.title!r} has too few different answers for {versions} versions, so some share one.")
    for kind in own:
        if kind not in drawn:
            print(f"There was no time for {kind.title!r}.")
    if not any(kind.form in WITH_FIGURE for kind in drawn):
        print("None of these questions starts from a figure.")


def _exam_code(seed: int) -> str:
    """Four characters that pair a paper with its key, and do not give the seed away."""
    return sha256(str(seed).encode()).hexdigest()[:4].upper()


def _template() -> Template:
    pages = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"markdown": markup.to_html, "tex": tex, "png": _png}
    return pages.get_template("exam.html.j2")


def _png(figure: Figure) -> dict[str, object]:
    picture = figure.render()
    return {"data": b64encode(picture.png).decode(), "width": round(FIGURE_SCALE * picture.width)}
