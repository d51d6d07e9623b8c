"""How a page runs one exercise cell without the rest of its notebook."""

import sys

import pytest

from course_tools.book.in_page import check


def run(*sources):
    return check([[f"c{number}", source] for number, source in enumerate(sources)])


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
    assert run(*earlier, cell) == {"status": "not attempted", "text": shown, "missing": ""}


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
