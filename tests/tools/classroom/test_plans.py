"""What a lecture plan may say."""

import itertools
import json
import os
import re
import subprocess
import sys

import pytest
import releases

from course_tools.classroom import lessons
from course_tools.classroom.deck import plans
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


def moves(slide):
    return tuple(move.name for move in slide.moves)


def outline(lecture):
    return [(slide.cells[-1].source, slide.section, moves(slide), slide.notes) for slide in lecture.slides]


def test_each_preset_is_a_slide_of_the_demo_that_has_it(tmp_path):
    lecture = read(tmp_path, PLAN)
    assert lecture.slides[1].cells[0].source == "<p>Which points matter?\nVote.</p>"
    shown = [(re.findall(r"(?m)^def (\w+)", s.code.source)[-1], moves(s)) for s in lecture.slides if s.code]
    assert shown == [
        ("clouds", ("many points",)),
        ("drag_points", ("Reset",)),
        ("drag_points", ("Reset", "support vectors only")),
        ("drag_points", ("Reset", "support vectors only", "Reset")),
    ]
    assert [(moves(s), s.cells[0].source) for s in lecture.slides[5:7]][1] == ((), "<p>And now?</p>")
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
        *(PLAN.replace("\n- ", f"\n{mark} ") for mark in ["2.", "1)", " -", "  -", "    -", "\t-"]),
        *(PLAN.replace("\n- Reset", f"\n{indent}- Reset") for indent in [" ", "  ", "      ", "\t"]),
        *(PLAN.replace("- **support", f"{indent}- **support") for indent in ["  ", "    "]),
        *(PLAN.replace("## ", f"{indent}## ") for indent in [" ", "    ", "\t"]),
        *(PLAN.replace("\n> ", f"\n{indent}> ") for indent in [" ", "  ", "    "]),
        PLAN.replace("> Vote.", "Vote."),
        PLAN.replace("  and nothing", "and nothing"),
        PLAN.replace("**support vectors only**", "**support vectors\n  only**"),
        PLAN.replace("# Mine", "Mine\n===").replace(
            "## Lesson 5: Support vectors", "5: Support vectors\n---"
        ),
        PLAN.replace("# Mine", " # Mine").replace("Support vectors\n", "Support vectors ##\n"),
    ],
    ids=itertools.count(),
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
        ("## 3\n```\nx = 1\n## 4", "starts with ``` and never ends"),
        ("## 3\n # Part two", "'# Part two' is not a section"),
        ("# Only a title", "names no section"),
    ],
)
def test_a_mistake_in_a_plan_is_named(tmp_path, text, message):
    with pytest.raises(CourseError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("above", ["> Break", "- Reset", "A note", "<div>A note", "- Reset\n  > Break"])
@pytest.mark.parametrize("indent", ["", "  "])
def test_a_section_starts_whatever_stands_on_the_line_above(tmp_path, above, indent):
    lecture = read(tmp_path, f"## 5: Support vectors\n{above}\n{indent}## 3: The L2 penalty")
    assert lecture.slides[-1].section == "The L2 penalty"


def test_code_formulas_and_a_rule_in_a_note_are_no_steps(tmp_path):
    note = "Minute 5.\n---\n```\n# a comment\n- not a preset\n```\n$$\na\n- b\n$$"
    lecture = read(tmp_path, f"## 3: The L2 penalty\n{note}")
    assert all(slide.lesson and not moves(slide) for slide in lecture.slides[1:])
    for words in ["Minute 5.", "a comment", "not a preset", "<mo>−</mo><mi>b</mi>"]:
        assert words in re.sub(r"</?span[^>]*>", "", lecture.slides[1].notes[0])


def test_a_plain_item_under_a_preset_that_no_demo_has_is_its_note(tmp_path):
    lecture = read(tmp_path, "## 5: Support vectors\n- **many points** Say:\n  - this\n  - and that")
    (pressed,) = [slide for slide in lecture.slides if moves(slide)]
    assert pressed.notes == ("<p>Say:</p>\n<ul>\n<li>this</li>\n<li>and that</li>\n</ul>",)


def test_a_question_keeps_its_paragraphs_its_list_and_its_links(tmp_path):
    question = "> Which?\n>\n> 1. $w_*$\n> 2. [this][a]\n\n[a]: https://example.org"
    html = read(tmp_path, f"## 3\n{question}").slides[1].cells[0].source
    assert html.startswith("<p>Which?</p>\n<ol>\n<li><math>")
    assert '<li><a href="https://example.org">this</a></li>' in html


OUTLINE = """
import json, pathlib, sys
from course_tools.lectern import plans
for name in sys.argv[1:]:
    slides = plans.read(pathlib.Path(name)).slides
    print(json.dumps([(s.cells[-1].source, s.section, s.presets, s.notes) for s in slides]))
"""


@pytest.mark.history
def test_the_plans_of_the_third_release_and_of_its_docs_read_as_they_did(tmp_path, monkeypatch):
    old = releases.unpack(releases.THIRD, tmp_path / "old")
    guide = (old / "docs/presenting.md").read_text("utf-8")
    (tmp_path / "guide.md").write_text(re.search(r"(?s)```markdown\n(.*?)```", guide)[1], "utf-8")
    (tmp_path / "mine.md").write_text(PLAN, "utf-8")
    files = [*(old / "lectures").glob("*.md"), tmp_path / "guide.md", tmp_path / "mine.md"]
    environment = os.environ | {"PYTHONPATH": str(old)}
    lines = subprocess.check_output([sys.executable, "-c", OUTLINE, *files], cwd=old, env=environment)

    find = lessons.find
    monkeypatch.setattr(lessons, "find", lambda word: old / "notebooks" / find(word).name)
    for file, line in zip(files, lines.splitlines(), strict=True):
        assert json.loads(json.dumps(outline(plans.read(file)))) == json.loads(line), file.name


def test_a_plan_in_another_encoding_is_refused(tmp_path):
    with pytest.raises(CourseError, match="not UTF-8"):
        read(tmp_path, PLAN, "utf-16")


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
