"""An instructor's notebook and its plan, which are given live, from a file and from the book."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

DERIVATION = "**Claim.**\n\nFirst reason:\n\n$$a = b$$\n\nSecond reason:\n\n$$b = c$$"
QUESTION = """**Question.** Which?

<details><summary>This</summary>

No, not this.
</details>
<details><summary>That</summary>

Yes, that.
</details>
"""
DEMO = """
from course_utils import Panel3D, demo, draw_ahead

draw_ahead()

@demo(Panel3D(xlim=(0, 1), ylim=(0, 1), zlim=(0, 9), azim=0), height=(0, 9), color=["red", "blue"])
def post(ax, height=5, color="red"):
    ax.plot([0, 0], [0, 0], [0, height], color=color)
    return f"{color} {height} at {ax.azim:.0f}"
"""
PLAN = """# Mine
## mine.ipynb: Deriving
## mine.ipynb: Asking
- skip: demo
## mine.ipynb: Asking
- height=0..3 color=blue
- azimuth=0..8
- answer
## Slide: News
- $x^2$ is due.
"""
LINES, ASKED, WITHHELD, WAITING, RISE, TURN, ANSWERED, NEWS = range(2, 10)  # the slides' numbers
RECORD = """readout => {
    top.seen = [];
    new MutationObserver(() => top.seen.push(readout.textContent)).observe(readout, { childList: true });
}"""


def write(folder):
    cells = [
        new_markdown_cell("## Deriving"),
        new_markdown_cell(DERIVATION, metadata={"tags": ["derivation"]}),
        new_markdown_cell("## Asking"),
        new_markdown_cell(QUESTION, metadata={"tags": ["question"]}),
        new_markdown_cell("Drag the post.", metadata={"tags": ["lectern"]}),
        new_code_cell(DEMO, metadata={"tags": ["demo"]}),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "mine.ipynb")
    (folder / "plan.md").write_text(PLAN)
