"""The conventions that make the lessons one book. docs/developing.md describes them."""

import ast
import re
from statistics import median

import course
import nbformat
import pytest
from course import CORE, LESSONS, TAUGHT, cells, tags

from course_tools.notebooks import parts, pictures, reading, sources, stamps

# Metaphors that stood in for the field's terms, and British spellings.
AVOIDED = re.compile(
    r"\b(prices?|pays?|paid|dear|cheap\w*|miss(es)?|widest line|walls?|floors?|tame[ds]?|wild(ly)?|flexible"
    r"|fresh data|signed scores?|colour\w*|grey\w*|centre[ds]?|neighbour\w*|labell(ed|ing)s?|licence"
    r"|(minim|maxim|penal|standard|regular|general|optim|normal|recogn|memor)is(e[ds]?|ing|ation))\b",
    re.IGNORECASE,
)
every_lesson = pytest.mark.parametrize("name", LESSONS)
every_taught_lesson = pytest.mark.parametrize("name", TAUGHT)


def is_collapsed(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def code_cells(name):
    return [cell for cell in cells(name) if cell.cell_type == "code"]


def problems_that_tests_read(name):
    """The numbers, such as "5.1", that the lesson's tests pass to `states` or `answer`."""
    path = course.ROOT / f"tests/lessons/{course.short_name(name)}/test_problems.py"
    numbers = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("states", "answer"):
            numbers |= {argument.value for argument in node.args[:2] if isinstance(argument, ast.Constant)}
    return numbers


@every_lesson
def test_the_lesson_uses_the_field_s_words_and_american_spelling(name):
    texts = [cell.source for cell in cells(name)]
    texts += [str(output.get("text", "")) for cell in code_cells(name) for output in cell.outputs]
    assert [found[0] for text in texts for found in AVOIDED.finditer(text.replace("centre=", ""))] == []


@every_lesson
def test_drawing_is_collapsed_under_a_line_that_says_what_is_inside(name):
    for cell in code_cells(name):
        if re.search(r"^@(demo|figure)\(", cell.source, re.M):
            assert is_collapsed(cell) and cell.source.startswith("# Drawing code: ")
        assert cell.source.startswith("# ") or not is_collapsed(cell)
        assert not (is_collapsed(cell) and "exercise" in tags(cell))


@every_taught_lesson
def test_visible_cells_are_short(name):
    visible = [cell for cell in code_cells(name) if not is_collapsed(cell) and "setup" not in tags(cell)]
    lengths = [len(cell.source.splitlines()) for cell in visible]
    assert median(lengths) <= 5 and max(lengths) <= 16


@every_taught_lesson
def test_the_lesson_opens_on_its_question_and_a_picture_and_then_gives_its_objectives(name):
    place = [cell.id for cell in cells(name)].index("objectives")
    title, *code, objectives = cells(name)[: place + 1]
    assert re.match(r"# .+\n\n\*\*.+\?\*\*\n", title.source) and course.words([title]) <= 150
    assert all(cell.cell_type == "code" and is_collapsed(cell) for cell in code)
    assert code[0].id == "edition" and "image/png" in code[-1].outputs[-1].data
    assert "you will be able to\n\n- " in objectives.source and "](glossary.ipynb)" in objectives.source
    assert re.search(r"Allow about \d+ minutes", objectives.source)
    assert not any("If something goes wrong" in cell.source for cell in cells(name))


@every_taught_lesson
def test_the_short_path_is_marked_under_headings_of_the_core_lessons(name):
    text = "\n\n".join(cell.source for cell in cells(name) if cell.id != "objectives")
    marked = re.findall(r"^## (.+)\n\n★ \*Short path\*$", text, re.M)
    assert len(marked) == text.count("★ *") and bool(marked) == (name in CORE)
    assert not any(heading.endswith("(optional)") for heading in marked)


def test_the_short_path_takes_about_two_hours():
    stated = [cell.source for name in CORE for cell in cells(name) if cell.id == "objectives"]
    minutes = re.findall(r"The short path, marked ★, takes about (\d+) minutes", " ".join(stated))
    assert len(minutes) == len(CORE) and sum(map(int, minutes)) <= 140


def test_the_core_is_under_33000_words():
    assert sum(course.words(cells(name)) for name in CORE) < 33_000


@every_taught_lesson
def test_the_lesson_defines_its_terms(name):
    assert cells(name, "definition")
    for cell in cells(name):
        assert ("definition" in tags(cell)) == cell.source.startswith("> **Definition.**")


@pytest.mark.parametrize("name", [name for name in TAUGHT if not name.startswith("10")])
def test_paper_problems_are_numbered_and_each_is_followed_by_its_folded_answer(name):
    number = "A" if name.startswith("appendix") else int(name[:2])
    notebook = reading.read(course.NOTEBOOKS / f"{name}.ipynb")
    problems = parts.problems(notebook)
    assert len(problems) >= (4 if number in range(1, 7) else 3)
    recomputed = problems_that_tests_read(name)
    for count, found in enumerate(problems, 1):
        problem, answer = found.question, found.answer
        assert problem.source.startswith(f"**Problem {number}.{count}.**")
        assert tags(answer) == ["answer"] and answer.source.startswith("<details><summary>Worked answer")
        assert answer.source.endswith("</details>") and f"{number}.{count}" in recomputed
    figures = [cell for found in problems for cell in (found.figure, found.answer_figure) if cell]
    assert figures == [
        cell for cell in parts.tagged(notebook, "problem", "answer") if cell.cell_type == "code"
    ]
    for cell in figures:
        (output,) = cell.outputs
        assert pictures.of_output(output) and ("text/html" in output.data) == ("answer" in tags(cell))


@every_lesson
def test_the_notebook_is_what_refresh_makes_of_its_source(name):
    path, source = course.NOTEBOOKS / f"{name}.ipynb", sources.read(course.ROOT / f"lessons/{name}.md")
    notebook = nbformat.read(path, 4)
    assert [(c.id, c.source, c.metadata) for c in notebook.cells] == [
        (c.id, c.source, c.metadata) for c in source.cells
    ]
    assert stamps.is_untouched(notebook) and path.read_bytes() == stamps.serialize(notebook).encode()
