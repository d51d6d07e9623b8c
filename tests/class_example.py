"""A lecturer's folder, with her class file, a notebook and private questions."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

TITLE = "ML <b>4</b> & *6*: $1 or $2, a/b [x](y) &lt; `c` #"
BIAS = "Should the bias be penalized?"
BIAS_KIND = "03_regularization/with_and_without_the_bias"
BIAS_STATEMENT = "adding 10 to every target"
SKIPPED_KIND = "03_regularization/two_losses"
SECRET = "zebra"  # it is in every private name and text
SKIP = [f"3: {BIAS}", SKIPPED_KIND, "zebra_notes: Zebra’s aside", "zebra_notes/zebra_spare"]
QUESTIONS = """
from course_practice import Variant, integers, kind, number

def count(rng):
    n = integers(rng, 1, 99)
    return Variant(f"Count {n} zebras.", [number("How many?", n)], "Count them.")

@kind("03_regularization", "In my own words", "compute", minutes=1)
def zebra_ridge(rng):
    return count(rng)

@kind("zebra_notes", "Stripes", "compute", minutes=1)
def zebra_stripes(rng):
    return count(rng)

@kind("zebra_notes", "A detail", "compute", minutes=1)
def zebra_detail(rng):
    return count(rng)

@kind("zebra_notes", "Stripes", "compute", minutes=1)
def zebra_spare(rng):
    return count(rng)

@kind("03_regularization", "The L2 penalty", "compute", minutes=1, also=["07_soft_margin"])
def zebra_slack(rng):
    return count(rng)
"""


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def write_notes(path, *more_code):
    cells = [
        text("# Zebra notes"),
        text("## Stripes\n\n```python\n## No heading\n```"),
        text("> **Definition.** A stripe.", "definition"),
        text("That was that.\n\n## Zebra's aside\nSome words."),
        text("> **Definition.** An aside.", "definition"),
        text("### A detail"),
        text("**Problem 1.** Of the aside.", "problem"),
        text("<details><summary>Answer</summary>Forty-two.</details>", "answer"),
        text("## Hooves"),
        text("**Problem 2.** Of hooves.", "problem"),
        *map(new_code_cell, more_code),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)


def write_class(folder, skip=SKIP, title=TITLE, lessons=(2, 3)):
    """As Notepad saves it."""
    write_notes(folder / "notes/zebra_notes.ipynb")
    (folder / "zebra.py").write_text(QUESTIONS, encoding="utf-8")
    lines = [
        "# Next year, leave out the zebras.",
        f"title = {title!r}",
        f"lessons = {[*lessons, 'notes/zebra_notes.ipynb']}",
        f"skip = {skip}",
        'questions = ["zebra.py"]',
    ]
    (folder / "class.toml").write_text("\n".join(lines), encoding="utf-8-sig", newline="\r\n")
    return folder / "class.toml"
