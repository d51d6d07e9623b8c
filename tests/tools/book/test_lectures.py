"""Which lectures a book gets, and what it records of their moves. test_site.py looks at their pages."""

import gzip
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.book import executing, lectures, moves
from course_tools.book.contents import Lesson
from course_tools.classroom import lessons, students
from course_tools.classroom.coverage import WHOLE_COURSE, Coverage
from course_tools.classroom.deck import plans
from course_tools.cli import main
from course_tools.errors import CourseError
from course_tools.notebooks import reading

DEMO = """from course_utils import Panel3D, PartialPreset, demo
shift = {shift}

@demo(Panel3D(azim=0), h=(0, 9), color=["red", "blue"], presets=dict(top=PartialPreset(h=9)))
def post(ax, h=5, color="red"):
    ax.plot([0, 0], [0, shift], [0, h], color=color)
    return f"{{color}} {{h}} at {{ax.azim:.0f}}"
"""


def as_lesson(path):
    return Lesson(path, students.for_students(reading.read(path), path).notebook, False, None)


def own_lesson(folder, shift="0"):
    demo = new_code_cell(DEMO.format(shift=shift), metadata={"tags": ["demo"]})
    nbformat.write(new_notebook(cells=[new_markdown_cell("## Post"), demo]), folder / "mine.ipynb")
    return as_lesson(folder / "mine.ipynb")


def write_plan(folder, text, name="week.md"):
    (folder / name).write_text(text)
    return folder / name


def record(lesson, steps):
    """Returns the lesson with its moves, and its demo's cell."""
    site = lesson.path.parent / "site"
    plan = write_plan(lesson.path.parent, f"## mine.ipynb: Post\n{steps}")
    chosen = lectures.choose([plan], [lesson], site, WHOLE_COURSE)
    lesson = lectures.with_moves(lesson, chosen)
    executed = executing.execute_all([lesson], site, budget=1, jobs=1)
    lectures.that_work(chosen, [plan], [lesson], executed, site)
    return lesson, executed["mine"].cells[-1]


def last_pictures(lesson, cell):
    """The readout of each picture of the plan's last step, and its values that the grid lacks."""
    site = lesson.path.parent / "site"
    made = lesson.moves[cell.id][-1]
    folder = site / "frames/mine/post" / moves.folder_within_demo(made)
    found = []
    for file, number in moves.description(lesson, cell, made, site)["pictures"]:
        tile = json.loads(gzip.decompress((folder / file).read_bytes()))
        found.append((tile["frames"][str(number)][0], tile["standings"][number]["texts"]))
    return found


def times_written(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("site/frames/**/*.*")}


def test_any_budget_has_every_picture_of_a_sweep_and_a_changed_plan_records_only_its_new_steps(
    tmp_path, capsys
):
    lesson = own_lesson(tmp_path)
    steps = "- azimuth=7 color=blue\n- **top**\n- h=6..4"
    between = {"color": "blue", "view": ""}
    assert last_pictures(*record(lesson, steps)) == [
        ("blue 6 at 7", between | {"h": "6"}),
        ("blue 5 at 7", between),
        ("blue 4 at 7", between | {"h": "4"}),
    ]
    before = times_written(tmp_path)
    capsys.readouterr()
    record(lesson, f"{steps} A new note.")
    assert times_written(tmp_path) == before and "new steps" not in capsys.readouterr().out

    shown = last_pictures(*record(lesson, f"{steps}\n- azimuth=7..8"))
    assert [readout for readout, _ in shown] == ["blue 4 at 7", "blue 4 at 8"]
    after = times_written(tmp_path)
    assert after.items() > before.items()
    assert len({file.parent for file in after.keys() - before.keys()}) == 1


def test_new_steps_and_the_grid_come_from_one_run_if_runs_differ_and_a_wrong_step_is_named(tmp_path, capsys):
    lesson = own_lesson(tmp_path, shift="__import__('random').random()")
    record(lesson, "- h=1")
    capsys.readouterr()
    with pytest.raises(CourseError, match=r"week.md: 'Post' has no preset .*tip.*top"):
        record(lesson, "- h=2\n- **tip**")
    assert "Recording 1 of 1" in capsys.readouterr().out


@pytest.fixture
def two_shipped(tmp_path, monkeypatch):
    """The course's plans are one of lesson 6, and one that needs lesson 5 too."""
    folder = tmp_path / "lectures"
    folder.mkdir()
    monkeypatch.setattr(plans, "FOLDER", folder)
    write_plan(folder, "## Lesson 6\nA note.", "six.md")
    write_plan(folder, "## Lesson 5\n## Lesson 6", "both.md")
    return folder


def names_of_lectures(folder, numbers, *named):
    some = [as_lesson(lessons.find(number)) for number in numbers]
    chosen = lectures.choose(list(named), some, folder / "site", WHOLE_COURSE)
    assert not any(slide.notes for lecture in chosen.values() for slide in lecture.slides)
    return [plan.relative_to(folder).as_posix() for plan in chosen]


def test_a_lecture_appears_only_with_all_its_lessons_and_a_copy_takes_its_place(tmp_path, two_shipped):
    assert names_of_lectures(tmp_path, "5") == []
    assert names_of_lectures(tmp_path, "6") == ["lectures/six.md"]
    copy = write_plan(tmp_path, "## Lesson 6", "Six.md")
    assert names_of_lectures(tmp_path, "56", copy) == ["Six.md", "lectures/both.md"]


def test_an_outdated_plan_stops_the_book_only_if_it_was_named(tmp_path, two_shipped, capsys):
    outdated = write_plan(two_shipped, "## Lesson 6: Deleted", "old.md")
    assert names_of_lectures(tmp_path, "6") == ["lectures/six.md"]
    assert "So the site leaves out old." in capsys.readouterr().err
    with pytest.raises(CourseError, match="Deleted"):
        names_of_lectures(tmp_path, "6", outdated)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("## Lesson 5", "week.md shows 05_max_margin.ipynb, which the site would not have"),
        ("## Slide: A\n![](lost.png)", "There is no such file: .*lost.png"),
        ("## Slide: A\n[My plan](week.md)", "links to week.md, whose notes are private"),
        ("## Slide: A\n[A page](page.html)", "class.toml is private"),
    ],
)
def test_a_plan_that_cannot_be_published_is_refused(tmp_path, two_shipped, text, complaint):
    (tmp_path / "page.html").write_text('<a href="class.toml">Our class</a>')
    (tmp_path / "class.toml").write_text('title = "Ours"')
    with pytest.raises(CourseError, match=complaint):
        lectures.choose(
            [write_plan(tmp_path, text)], [], tmp_path / "site", Coverage(tmp_path / "class.toml")
        )


def test_a_plan_inside_the_site_or_with_anothers_name_is_refused_before_anything_is_written(tmp_path):
    (tmp_path / "site").mkdir()
    inside = write_plan(tmp_path / "site", "## Slide: A")
    outside = write_plan(tmp_path, "## Slide: A")
    with pytest.raises(SystemExit, match="would be published with its notes"):
        main(["site", str(tmp_path / "site"), "glossary", str(inside)])
    with pytest.raises(SystemExit, match="two lectures called week"):
        main(["site", str(tmp_path / "new"), "glossary", str(inside), str(outside)])
    assert not (tmp_path / "new").exists()
