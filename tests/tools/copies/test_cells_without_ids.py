"""An answer stays with its exercise in a notebook whose cells have no ids, or are numbered at each save."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tools.small import NAME, publish, sources

from course_tools.copies.clashes import NOTE
from course_tools.copies.update import update

TASKS = ["Write the mean of a list.", "Now find its median.", "Last, compute how far values spread."]
STARTERS = {
    "named": ["def f(x):\n    return ...", "def g(x):\n    return ...", "def h(x):\n    return ..."],
    "one name": ["def f(x):\n    return ..."] * 3,
    "blank": ["# Your code here"] * 3,
}


def lab(starters):
    cells = [new_markdown_cell("# Lab")]
    for task, starter in zip(TASKS, starters):
        cells += [new_markdown_cell(task), new_code_cell(starter, metadata={"tags": ["exercise"]})]
    return cells


def publish_numbered(root, cells, prefix):
    for number, cell in enumerate(cells):
        cell.id = f"{prefix}{number}"
    publish(root, new_notebook(cells=cells))
    update(root / "my-work")
    return root / f"my-work/{NAME}.ipynb"


def answer(copy, which, strips_ids):
    """Answer some exercises. Returns the text of each exercise's cell."""
    notebook = json.loads(copy.read_bytes())
    exercises = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for number in which:
        starter = "".join(exercises[number]["source"])
        text = f"answer_{number}"
        exercises[number]["source"] = starter.replace("...", text) if "..." in starter else text
    if strips_ids:
        for cell in notebook["cells"]:
            del cell["id"]
    copy.write_text(json.dumps(notebook))
    return ["".join(cell["source"]) for cell in exercises]


@pytest.mark.parametrize("kind", STARTERS)
@given(
    answered=st.sets(st.integers(0, 2), min_size=1),
    places=st.lists(st.integers(0, 7), min_size=1, max_size=3),
    reworded=st.sets(st.integers(0, 2)),
    prefix=st.sampled_from(["", "cell-"]),
    strips_ids=st.booleans(),
)
def test_inserted_and_reworded_sentences_move_no_answer(kind, answered, places, reworded, prefix, strips_ids):
    with tempfile.TemporaryDirectory() as folder:
        copy = publish_numbered(Path(folder), lab(STARTERS[kind]), prefix)
        answers = iter(answer(copy, answered, strips_ids))
        cells = lab(STARTERS[kind])
        for number in reworded:
            cells[1 + 2 * number].source += " Use NumPy."
        for number, place in enumerate(places):
            cells.insert(place, new_markdown_cell(f"Remark{number}."))
        publish_numbered(Path(folder), cells, prefix)
        assert sources(copy) == [next(answers) if cell.cell_type == "code" else cell.source for cell in cells]
        assert '"raw"' not in copy.read_text()


@pytest.mark.parametrize("kind", STARTERS)
def test_a_new_exercise_above_does_not_take_the_answer_of_one_whose_starter_changed(kind, tmp_path):
    copy = publish_numbered(tmp_path, lab(STARTERS[kind]), "")
    first, *_ = answer(copy, [0], strips_ids=False)
    cells = lab(STARTERS[kind])
    cells[2].source += "  # in one line"
    warm_up = new_code_cell(STARTERS[kind][0].replace("def f", "def e"), metadata={"tags": ["exercise"]})
    cells[1:1] = [new_markdown_cell("A warm-up."), warm_up]
    publish_numbered(tmp_path, cells, "")
    shown = sources(copy)
    assert shown[:5] == ["# Lab", "A warm-up.", warm_up.source, TASKS[0], first]
    assert shown[5].startswith(NOTE) and "# in one line" in shown[5]
    assert shown[6:] == [cell.source for cell in cells[5:]]
