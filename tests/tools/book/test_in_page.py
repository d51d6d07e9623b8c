"""How a page runs one exercise cell without the rest of its notebook."""

import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.book.exercises import find_needs
from course_tools.book.in_page import check

SETUP = """from course_utils.exercises import Check
check_f = Check(right=lambda x: 2 * x, inputs=lambda rng: [{"x": 3}])"""


def run(*sources):
    return check([[f"c{number}", source] for number, source in enumerate(sources)], {})


@pytest.mark.parametrize(
    ("earlier", "cell", "shown"),
    [
        (["import absent, math\n1 / 0", "x = absent.y"], "math.floor(2.5)", "2"),
        (["x = 1", "y = x + 1\nx = 10"], "x, y", "(10, 2)"),
        (["def f(a): return a + later", "a = 1 / 0\nlater = 2"], "f(1)", "3"),
        (["x = [1]\nx[0] = 2\nfor i in (3, 4): x.append(i)\nx += [5]"], "x", "[2, 3, 4, 5]"),
        (["%precision 2\nfrom course_utils import *", "def broken(:"], "rmse([1], [3])", "2.0"),
        (["print('earlier')\nx = 1"], "x = x + 1\nprint(x)", "2"),
    ],
    ids=["only what is needed", "in order", "late names", "changes in place", "star and magic", "printing"],
)
def test_a_cell_sees_what_it_would_see_in_the_notebook(earlier, cell, shown):
    assert run(*earlier, cell) == {
        "status": "not attempted",
        "has_verdict": False,
        "text": shown,
        "missing": "",
    }


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def f(x)\n    pass", "SyntaxError"),
        ("x = 1\nx / 0", "In line 2"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_is_shown_with_its_line_and_no_file(cell, words):
    result = run(cell)
    assert result["status"] == "wrong" and words in result["text"] and "File" not in result["text"]


def test_a_library_that_the_page_lacks_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "tqdm", raising=False)
    assert run("import tqdm as bar", "bar")["missing"] == "tqdm"


@pytest.mark.parametrize(
    ("after", "shown"),
    [("print('later')", "later"), ("7 * 6", "42"), ("1 / 0", "ZeroDivisionError"), ("data", "has only")],
)
@pytest.mark.parametrize(
    ("factor", "status", "opening"), [(2, "correct", "Correct."), (5, "wrong", "Not yet")]
)
def test_no_line_after_the_check_hides_its_verdict(after, shown, factor, status, opening):
    earlier = "data = 1\ndata = int('has only letters')"
    result = run(SETUP, earlier, f"check_f(lambda x: {factor} * x)\n{after}")
    assert result["status"] == status and result["has_verdict"]
    assert opening in result["text"] and shown in result["text"]


def test_a_flood_of_printing_is_cut_short_and_the_verdict_is_not():
    text = run(SETUP, "print('x' * 10**6)\ncheck_f(lambda x: 2 * x)")["text"]
    assert len(text) < 20_000 and text.endswith("x\nCorrect.")


def test_a_variable_that_could_not_be_set_has_no_earlier_value():
    assert "NameError" in run("x = 1\nx = 1 / 0", "x")["text"]


def test_a_page_carries_what_the_text_names_and_numpy_cannot_work_out_but_nothing_private():
    data = """import numpy as np
from scipy.special import comb
row = comb(3, np.arange(4)).astype(int)
half, unnamed, plain = comb(1, 1) / 2, comb(4, 2), 0
plain = 7"""
    cells = [
        new_code_cell(data),
        new_markdown_cell("Try it on `row`, `half`, `plain`, `comb`, `secret` and `nothing`."),
        new_code_cell("answer = ...\nanswer", metadata={"tags": ["exercise"]}),
    ]
    whole = new_notebook(cells=[cells[0], new_code_cell("secret = comb(9, 2)"), *cells[1:]])
    (needs,) = find_needs(whole, new_notebook(cells=cells)).values()
    assert needs.library == "" and set(needs.values) == {"row", "half"}
    result = check([["a", "row = 1 / 0"], ["b", "print(row[1:], half)"]], needs.values)
    assert result["text"] == "[3 3 1] 0.5"
