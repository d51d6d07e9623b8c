"""How lessons are cut into slides, and what a lecture plan may say."""

import re
import subprocess
import sys

import course
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.classroom import lessons
from course_tools.classroom.deck import plans, slides
from course_tools.cli import main
from course_tools.errors import CourseError

PLAN = """# Mine

## Lesson 5: Support vectors
> Which points matter?
> Vote.

Take your time.
- **many points**
> And now?
- Reset
- **support vectors only** Eleven are gone,
  and nothing moves.
- Reset
<!-- - hulls touch -->
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "plan.md").write_bytes(text.encode(encoding))
    return plans.read(tmp_path / "plan.md")


def outline(lecture):
    return [(slide.cells[-1].source, slide.section, slide.presets, slide.notes) for slide in lecture.slides]


def test_a_slide_is_one_step():
    def text(source, *tags):
        return new_markdown_cell(source, metadata={"tags": list(tags)})

    cells = [text("# Title\n\nWhy?\n\nProse."), text("## One\n```\n## not a heading\n```")]
    cells += [text("a", "definition"), text("b", "definition"), text("c", "formula"), text("d", "formula")]
    cells += [text("Prose.\n\n## Two"), text("e", "definition"), text("f", "question"), text("g", "lectern")]
    cells += [new_code_cell("hidden"), *(new_code_cell(c, metadata={"tags": ["demo"]}) for c in "hi")]
    found = slides.cut(new_notebook(cells=cells), course.ROOT / "mine.ipynb")
    assert [("".join(cell.source for cell in slide.cells), slide.section) for slide in found] == [
        ("# Title\n\nWhy?", ""),
        *[(sources, "One") for sources in ("a", "bc", "d")],
        *[(sources, "Two") for sources in ("e", "f", "gh", "i")],
    ]
    with pytest.raises(CourseError, match="tagged definition, formula, question, demo, lectern. mine.ipynb"):
        slides.cut(new_notebook(cells=cells[:2]), course.ROOT / "mine.ipynb")


def test_each_preset_is_a_slide_of_the_demo_that_has_it(tmp_path):
    lecture = read(tmp_path, PLAN)
    assert lecture.slides[1].cells[0].source == "<p>Which points matter?\nVote.</p>"
    shown = [(re.findall(r"(?m)^def (\w+)", s.code.source)[-1], s.presets) for s in lecture.slides if s.code]
    assert shown == [
        ("clouds", ("many points",)),
        ("drag_points", ("Reset",)),
        ("drag_points", ("Reset", "support vectors only")),
        ("drag_points", ("Reset", "support vectors only", "Reset")),
    ]
    assert [(s.presets, s.cells[0].source) for s in lecture.slides[4:6]][1] == ((), "<p>And now?</p>")
    assert lecture.slides[-2].notes == (
        "<p>Eleven are gone,\nand nothing moves.</p>",
        "<p>Take your time.</p>",
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAN.replace("\n", "\r\n"),
        PLAN.replace("Lesson 5: Support vectors", "05:  support Vectors  "),
        PLAN.replace("Lesson 5: Support", "lesson 5:Support"),
        PLAN.replace("\n- ", "\n* ").rstrip(),
    ],
    ids=["Windows", "case and spaces", "no space", "stars"],
)
def test_a_plan_as_people_type_it_is_the_same_lecture(tmp_path, text):
    assert outline(read(tmp_path, text)) == outline(read(tmp_path, PLAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("## 3: The L2 penalties", "under '3: The L2 penalties': .* Nearest: 'The L2 penalty', "),
        ("## 33: The L2 penalty", "'33' does not name one lesson"),
        ("## gone.ipynb: The L2 penalty", r"no such file: .*gone\.ipynb"),
        ("## 3: The L2 penalty\n- overfit", "no demo for 'overfit'"),
        ("## 3: The L2 penalty\n> Why $\\lamda$?", r"\$\\lamda\$ cannot be typeset"),
        ("## 3: Nothing\n## 4: Nor this", "(?s)'Nothing'.*'Nor this'"),
        ("## Break", "'break' is not a lesson. Write it as in: ## Lesson 3: "),
        ("## 3\n### Lesson 3: The L2 penalty", "'### Lesson 3: The L2 penalty' is not a section"),
        ("# Only a title", "names no section"),
    ],
)
def test_a_mistake_in_a_plan_is_named(tmp_path, text, message):
    with pytest.raises(CourseError, match=message):
        read(tmp_path, text)


def test_a_plan_in_another_encoding_is_refused(tmp_path):
    with pytest.raises(CourseError, match="not UTF-8"):
        read(tmp_path, PLAN, "utf-16")


@pytest.mark.parametrize("command", [["check"], ["export", "pages"]])
def test_a_missing_preset_fails_with_the_nearest_names(tmp_path, command):
    (tmp_path / "plan.md").write_text("## 2: Two symptoms of overfitting\n- raise a midle point\n- Reset\n")
    words = [sys.executable, "-m", "course_utils", *command, "plan.md"]
    result = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 1 and result.stderr.count("has no preset") == 1
    assert "'raise a midle point'. Nearest: 'raise a middle point', 'raise an end point'" in result.stderr
    assert not (tmp_path / "pages").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["present", "lecture-1", "2"], "Give one plan"),
        (["present", "2", "--scroll", "3"], "--scroll shows one lesson"),
        (["present", "lecture1"], "no plan called 'lecture1'. The course's are lecture-1, "),
        (["export", "pages", "lecture-1", "--handout"], "A plan has no --handout"),
    ],
)
def test_a_command_that_cannot_be_meant_is_refused(words, message):
    with pytest.raises(SystemExit, match=message):
        main(words)


def test_no_lessons_name_is_taken_for_a_plans():
    assert not any(plans.find(word) for name in lessons.listed() for word in (name, name.partition("_")[0]))


@pytest.mark.parametrize("plan", plans.shipped(), ids=lambda plan: plan.stem)
def test_a_shipped_plan_takes_50_minutes_and_the_guide_links_to_it(plan):
    minutes = [int(number) for number in re.findall(r"(?m)^Minute (\d+)\.", plan.read_text("utf-8"))]
    assert minutes[0] == 0 and minutes == sorted(set(minutes)) and 40 <= minutes[-1] <= 45
    guide = (course.ROOT / "docs/teaching.md").read_text("utf-8")
    assert f"[{plans.read(plan).title}](../lectures/{plan.name})" in guide
