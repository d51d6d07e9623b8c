"""Papers to print, each with its key."""

from argparse import ArgumentParser, Namespace
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from course_practice import Figure, Kind, markup, tex
from course_practice.exam_plan import assemble
from course_practice.kinds import WITH_FIGURE

from ..arguments import whole_number
from ..classroom import printing
from ..errors import CourseError
from .options import add_shared_options, named_kinds
from .output import write_all

HERE = Path(__file__).parent


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, title="Exam")
    parser.add_argument(
        "--versions", type=whole_number(1, 30), default=1, help="papers with different numbers (1)"
    )
    parser.add_argument(
        "--minutes", type=whole_number(1, 600), default=50, help="how long it should take (50)"
    )


def run(options: Namespace) -> None:
    try:
        kinds, own = named_kinds(options.lessons)
        exam(options.folder, kinds, own, options.versions, options.minutes, options.seed, options.title)
    except ValueError as error:  # the bank's word that a kind is faulty
        raise CourseError(f"Nothing was written. {error}") from None


def exam(
    folder: Path, kinds: list[Kind], own: list[Kind], versions: int, minutes: int, seed: int, title: str
) -> None:
    chosen = assemble(kinds, minutes, seed, first=own)
    if not chosen:
        raise CourseError(f"No question fits into {minutes} minute(s). Give more --minutes.")
    drawn = [kind.variants(versions, seed) for kind in chosen]
    pages = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"markdown": markup.to_html, "tex": tex, "png": _png}
    style = markup.STYLE + printing.STYLE
    # The code pairs a paper with its key, and does not give the seed away.
    about = dict(
        title=title, minutes=minutes, style=style, code=sha256(str(seed).encode()).hexdigest()[:4].upper()
    )
    about["lessons"] = ", ".join(dict.fromkeys(kind.lesson for kind in kinds))
    output = {}
    for version in range(1, versions + 1):
        questions = [(kind, variants[(version - 1) % len(variants)]) for kind, variants in zip(chosen, drawn)]
        for name, secret in [("key", str(seed)), ("paper", None)]:
            page = pages.get_template("exam.html.j2").render(
                about, version=version, questions=questions, seed=secret
            )
            output[f"{name}-{version}.html"] = page.encode()
    write_all(folder, output, "key-*.html")

    for kind, variants in zip(chosen, drawn):
        if len(variants) < versions:
            print(f"{kind.title!r} has only {len(variants)} variant(s), so some versions share it.")
    for kind in (kind for kind in own if kind not in chosen):
        print(f"There was no time for {kind.title!r}.")
    if not any(kind.form in WITH_FIGURE for kind in chosen):
        print("None of these questions starts from a figure.")
    print(
        f"Wrote {versions} paper(s) and their keys to {folder}: {len(chosen)} questions, "
        f"about {sum(kind.minutes for kind in chosen)} minutes. The seed is on the keys."
    )


def _png(figure: Figure) -> dict[str, object]:
    picture = figure.render()
    return {"data": b64encode(picture.png).decode(), "width": round(0.8 * picture.width)}
