"""A QTI zip for Canvas, by text2qti. A question there takes one number, so each part has its own group."""

import io
import re
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from course_practice import Kind, Variant, markup, tex
from course_practice.variants import Number


def canvas(drawn: dict[Kind, list[Variant]], title: str) -> bytes:
    with TemporaryDirectory() as folder:
        lines = [f"Quiz title: {' '.join(title.split())}"]
        for number, (kind, variants) in enumerate(drawn.items()):
            lines += _groups(kind, variants, Path(folder, f"figure{number}"))
        try:
            made = QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
        except Text2qtiError as error:
            raise ValueError(f"These questions cannot be written for Canvas. {error}") from None
    # Without its dates, the same seed gives the same bytes.
    with ZipFile(io.BytesIO(made)) as dated, ZipFile(output := io.BytesIO(), "w") as undated:
        for name in dated.namelist():
            content = re.sub(rb"(?s)<imsmd:lifeCycle>.*</imsmd:lifeCycle>", b"", dated.read(name))
            undated.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return output.getvalue()


def _groups(kind: Kind, variants: list[Variant], stem: Path) -> list[str]:
    shapes = {tuple(part.marks for part in variant.parts) for variant in variants}
    if len(shapes) > 1:
        raise ValueError(f"For Canvas, every variant of {kind.name} needs the same parts and marks.")
    figures = []
    for count, variant in enumerate(variants, 1):
        path = stem.with_name(f"{stem.name}-{count}.png")
        if variant.figure:
            path.write_bytes(variant.figure.render().png)
        alt = re.sub(r"[][$\\\n]", " ", variant.figure.alt) if variant.figure else ""
        figures.append(f"\n\n    ![{alt}](<{path.as_posix()}>)" if variant.figure else "")
    lines = []
    for index, marks in enumerate(shapes.pop()):
        questions = []
        for count, (variant, figure) in enumerate(zip(variants, figures), 1):
            questions += [f"Title: {kind.title} {count}{ascii_lowercase[index]}"]
            questions += [f"Points: {marks}"] * (len(variants) == 1)
            questions += _question(variant, index, figure, f"{stem.name}-{count}")
        group = ["GROUP", "pick: 1", f"points per question: {marks}", *questions, "END_GROUP"]
        lines += group if len(variants) > 1 else questions  # a group needs a choice
    return lines


def _question(variant: Variant, index: int, figure: str, name: str) -> list[str]:
    """One part, under the prompts before it, on which its wording may lean."""
    part, letter = variant.parts[index], ascii_lowercase[index]
    prompts = [
        f"({key}) {earlier.prompt}" for key, earlier in zip(ascii_lowercase, variant.parts[: index + 1])
    ]
    asked = "\n\n".join([*prompts, f"**Answer only part ({letter}).**"]) if index else part.prompt
    asked += "\n\nType a decimal, to three significant figures." if isinstance(part, Number) else ""
    # text2qti refuses two questions with the same text, and variants may differ only in their options.
    lines = [f'1.  {_html(variant.text)}{figure}\n\n    <div title="{name}">{_html(asked)}</div>']
    lines += [f"... {_html(variant.working)}"]
    if isinstance(part, Number):
        if slips := "\n\n".join(f"If you got ${tex(value)}$: {why}" for value, why in part.slips):
            lines.append(f"-   {_html(slips)}")
        return [*lines, f"=   {part.answer:.10f} +- {part.tolerance:.10f}"]
    for key, option in zip(ascii_lowercase, part.options):
        mark = f"{'*' * option.right}{key})" if part.mode == "one" else f"[{'*' if option.right else ' '}]"
        lines.append(f"{mark} {_html(option.text)}")
        lines += [f"... {_html(option.why)}"] if option.why else []
    return lines


def _html(text: str) -> str:
    """On one line, with the formulas left between dollar signs for text2qti to make Canvas's images of."""

    def formula(latex: str, display: bool) -> str:
        return f"\0{latex.strip()}\0" if not display else f"<br>\0\\displaystyle {latex.strip()}\0<br>"

    page = markup.to_html(text, formula=formula).replace("$", "&#36;")
    return f"<div>{' '.join(page.split())}</div>".replace("\0", "$")
