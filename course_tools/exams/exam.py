"""Papers to print, each with its key."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from course_practice import Figure, Kind, markup, tex
from course_practice.kinds import WITH_FIGURE
from course_practice.papers import assemble

from .drawing import write_all

HERE = Path(__file__).parent


def exam(
    folder: Path, kinds: list[Kind], own: list[Kind], versions: int, minutes: int, seed: int, title: str
) -> None:
    chosen = assemble(kinds, minutes, seed, first=own)
    if not chosen:
        raise SystemExit(f"No question fits into {minutes} minute(s). Give more --minutes.")
    drawn = [kind.variants(versions, seed) for kind in chosen]
    pages = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"markdown": markup.to_html, "tex": tex, "png": _png}
    style = markup.STYLE + (HERE.parent / "paper.css").read_text(encoding="utf-8")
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
