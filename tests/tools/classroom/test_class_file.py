"""What a class file says, and what is then asked, projected and printed."""

import json
import re
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import course
import pytest
from bs4 import BeautifulSoup
from class_example import BIAS, BIAS_KIND, BIAS_STATEMENT, SKIPPED_KIND, TITLE, write_class

from course_practice import bank, topics
from course_practice.bank import lesson13_arguments
from course_tools.classroom import class_file, lessons
from course_tools.classroom.deck import page, slides
from course_tools.cli import main
from course_tools.errors import CourseError
from course_tools.exams.selection import select
from course_tools.lectern import check, server
from course_tools.notebooks import parts, reading, sections

THREE = "03_regularization"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_class(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def read(folder, text):
    (folder / "other.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return class_file.read(folder / "other.toml")


def asked(coverage, *words):
    return {kind.name: kind for kind in select(list(words), [], coverage).sources}


def statements(kind):
    return {part.prompt for variant in kind.variants(30, 0) for part in variant.parts}


def html(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize(
    "text, message",
    [
        ("lesons = [1]", "no key called 'lesons'. Nearest: 'lessons'"),
        ("lessons = 3", "Write `lessons` as in"),
        ("lessons = []", "Write `lessons` as in"),
        ("lessons = [true]", "Write `lessons` as in"),
        ("skip = [3]", "Write `skip` as in"),
        ("title = 4", "Write `title` as in"),
        ("title = “Mine”", "line 1.*straight quotation marks"),
        ('title = "Café"'.encode("cp1252"), "not UTF-8"),
        ('lessons = ["kernals"]', "no lesson called 'kernals'. Nearest: '08_kernels'"),
        ("lessons = [55]", "no lesson called '55'. Nearest"),
        ('lessons = ["notes/zebra.ipynb"]', "no file called 'zebra.ipynb'. Nearest: 'zebra_notes.ipynb'"),
        ('questions = ["zebras.py"]', "Nearest: 'zebra.py'"),
        ('questions = ["class.toml"]', "not a .py file"),
        (f"questions = ['{course.ROOT}/course_practice/bank/mixed.py']", "which students get"),
        ('skip = ["3: Should the bias be punished?"]', f"Nearest: '{BIAS}"),
        ('skip = ["3: Problem 3.99"]', r"Nearest: 'Problem 3\."),
        ('skip = ["3:"]', "has no section"),
        ('skip = ["05_max_margin/support_vector"]', "Nearest: '05_max_margin/support_vectors'"),
        ('lessons = [3]\nskip = ["Early stopping"]', f"Nearest: '{THREE}: Early stopping'"),
    ],
)
def test_a_fault_is_named_with_the_file_and_the_nearest_names(folder, text, message):
    with pytest.raises(CourseError, match=f"other.toml: .*{message}"):
        read(folder, text)


def test_a_file_in_utf16_with_windows_paths_and_loosely_typed_headings_works(folder):
    text = "lessons = ['notes\\zebra_notes.ipynb', '1']\nskip = ['Lesson 1 :  why “normal”']"
    coverage = read(folder, text.encode("utf-16"))
    assert coverage.notebooks == [folder / "notes/zebra_notes.ipynb", lessons.find("1")]
    assert coverage.topics().skipped_sections == {"01_basis_expansion": ['Why "normal"?']}


def test_an_empty_file_is_the_whole_course(folder):
    assert set(asked(read(folder, "")).values()) == set(bank.public())


def test_a_section_takes_its_subsections_and_a_part_its_sections():
    notebook = reading.read(lessons.find("3"))

    def within(name):
        return [section.name for section in sections.within(notebook, [name])]

    assert within(BIAS) == [BIAS]
    assert "Exercise: choose λ by validation" in within("Choosing the hyperparameters")
    second_part = within("Part 2: Losses, optimizers and real data")
    assert "Early stopping" in second_part
    assert not {BIAS, "Recap", "Problem 3.1", "Practice"} & set(second_part)


def test_a_skipped_exercise_or_problem_ends_with_its_answer():
    notebook = reading.read(lessons.find("3"))
    for _ in range(2):
        sections.mark(notebook, ["Exercise: one step of gradient descent", "Problem 3.2"])
    marked = [notebook.cells[place] for place in sorted(sections.marked_places(notebook))]
    kinds = [(parts.tags(cell) or ["task"])[0] for cell in marked]
    assert kinds == ["task", "exercise", "hints", "solution", "problem", "problem", "answer"]
    assert sum(cell.source.count(sections.MARK) for cell in notebook.cells) == 2


def test_with_no_lesson_named_the_class_s_kinds_are_asked_without_the_skipped(folder, capsys):
    kinds = asked(class_file.read(folder / "class.toml"))
    public = {kind.name for kind in bank.kinds([2, 3]) if kind.section != BIAS} - {SKIPPED_KIND}
    assert BIAS_KIND not in public
    assert set(kinds) == public | {f"{THREE}/zebra_ridge", "zebra_notes/zebra_stripes"}
    assert "zebra_slack is left out" in capsys.readouterr().out

    (whole,) = [kind for kind in bank.public() if kind.name == f"{THREE}/statements"]
    lost = statements(whole) - statements(kinds[whole.name])
    assert len(lost) == 2 and all(BIAS_STATEMENT in statement for statement in lost)


def test_her_questions_come_with_their_lessons_and_only_once(folder):
    coverage = class_file.read(folder / "class.toml")
    assert not [name for name in asked(coverage, "2") if "zebra" in name]
    assert [name for name in asked(coverage, "3") if "zebra" in name] == [f"{THREE}/zebra_ridge"]
    assert "zebra_notes/zebra_stripes" in asked(coverage, "3", "zebra.py")
    assert f"{THREE}/what_lowers_the_objective" not in asked(read(folder, "lessons = [3]"))  # it needs 2


@pytest.mark.parametrize("taught, count", [([BIAS, "Early stopping"], 2), ([BIAS], 1)])
def test_fewer_than_three_statements_are_asked_as_they_are(taught, count):
    (whole,) = [kind for kind in bank.public() if kind.name == f"{THREE}/statements"]
    rest = whole.without(whole.sections - set(taught))
    assert (rest.name, rest.minutes) == (whole.name, count)
    assert {len(variant.parts) for variant in rest.variants(9, 0)} == {count}
    assert whole.without(whole.sections) is None
    assert whole.without(["Recap"]) is whole


def test_a_kind_with_cases_from_several_sections_loses_only_those_that_are_skipped():
    whole = lesson13_arguments.explain_many_features
    rest = whole.without(["double descent"])
    before, after = ({variant.given["case"] for variant in kind.variants(9, 0)} for kind in [whole, rest])
    assert rest.name == whole.name
    assert after == before - {"past the peak"} != before
    assert whole.without(whole.sections) is None


def test_a_deleted_section_is_not_asked_even_with_no_class(tmp_path, monkeypatch, capsys):
    notebook = lessons.find("3").read_text(encoding="utf-8")
    (tmp_path / f"{THREE}.ipynb").write_text(notebook.replace(f"## {BIAS}", ""), encoding="utf-8")
    monkeypatch.setattr(topics, "NOTEBOOK_FOLDERS", [tmp_path])
    main(["quiz", str(tmp_path / "quiz"), "3", "--variants", "1"])
    assert f"no longer has the section {BIAS!r}" in capsys.readouterr().out
    kinds = {kind.name: kind for kind in topics.Topics().for_practice([3], [])}
    assert BIAS_KIND not in kinds and SKIPPED_KIND in kinds
    assert not any(BIAS_STATEMENT in statement for statement in statements(kinds[f"{THREE}/statements"]))
    quiz = (tmp_path / "quiz/moodle.xml").read_text(encoding="utf-8")
    titles = {kind.name: kind.title for kind in bank.public()}
    assert titles[SKIPPED_KIND] in quiz and titles[BIAS_KIND] not in quiz


def test_exam_and_quiz_read_the_class_and_have_its_title_as_text(folder, monkeypatch, capsys):
    main(["exam", "exam", "--minutes", "10", "--title", "Midterm"])
    assert f"Read the class from {folder / 'class.toml'}." in capsys.readouterr().out
    paper = html(folder / "exam/paper-1.html")
    assert f"{TITLE}: Midterm" in paper.h1.text and "zebras" in paper.text

    monkeypatch.chdir(folder / "notes")
    main(["quiz", "quiz", "zebra_notes", "--variants", "1", "--class", "../class.toml"])
    category = ElementTree.parse("quiz/moodle.xml").findtext(".//category/text")
    assert category.startswith(f"top/{TITLE.replace('/', '//')}: Quiz/")
    with zipfile.ZipFile("quiz/canvas.zip") as archive:
        (name,) = [name for name in archive.namelist() if name.endswith("assessment_meta.xml")]
        assert ElementTree.fromstring(archive.read(name)).findtext("{*}title") == f"{TITLE}: Quiz"


def test_an_exam_needs_lessons_or_a_class_with_questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="Name the lessons"):
        main(["exam", "exam"])
    with pytest.raises(SystemExit, match="no such class file"):
        main(["exam", "exam", "--class", "class.toml"])
    (tmp_path / "class.toml").write_text('lessons = ["glossary"]')
    with pytest.raises(SystemExit, match="no question that is part of this class"):
        main(["exam", "exam"])


def test_slides_of_a_lesson_lack_the_skipped_section_and_a_plan_keeps_what_it_names(folder, monkeypatch):
    served = []
    monkeypatch.setattr(server, "serve_slides", lambda read, options: served.append((read(), options)))
    (folder / "plan.md").write_text(f"# Mine\n\n## Lesson 3: {BIAS}\n")
    main(["present", "3", "--theme=dark", "--class", "class.toml", "--port", "1"])
    main(["present", "--class=class.toml", "plan.md"])
    (lesson, options), (plan, _) = served
    assert options == ["--theme=dark", "--port", "1"]
    whole = [slide.section for slide in slides.of_lessons([lessons.find("3")]).slides]
    assert BIAS in whole
    assert [slide.section for slide in lesson.slides] == [name for name in whole if name != BIAS]
    assert plan.slides[-1].section == BIAS
    for lecture in (lesson, plan):
        assert TITLE in BeautifulSoup(page.render(lecture), "html.parser").section.text


def test_a_copy_of_a_lesson_has_its_skips(folder):
    copy = Path(shutil.copy(lessons.find("3"), folder))
    lecture = slides.of_lessons([copy], class_file.read(folder / "class.toml"))
    assert BIAS not in [slide.section for slide in lecture.slides]


def test_a_handout_marks_what_a_worksheet_leaves_out(folder):
    main(["export", "sheets", "--worksheet"])
    assert sorted(path.stem for path in folder.glob("sheets/*")) == ["02_overfitting", THREE, "zebra_notes"]
    sheet = html(folder / "sheets/zebra_notes.html").body.text
    assert TITLE in sheet and "A stripe" in sheet and "Of hooves" in sheet
    assert "aside" not in sheet
    assert "We add 3 to every target" not in html(folder / f"sheets/{THREE}.html").text

    for flags in (["--handout"], []):
        main(["export", f"pages{len(flags)}", "notes/zebra_notes.ipynb", *flags])
        text = html(folder / f"pages{len(flags)}/zebra_notes.html").body.text
        assert "An aside" in text and text.count("Not part of this class") == 3
        assert re.search(r"Zebra's aside\s+Not part of this class\..*\s+Some words", text)


def test_check_takes_the_class_s_lessons_and_questions(folder, monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(check, "_run_lesson", lambda lesson, *_: ran.append(lesson.stem))
    main(["check"])
    assert sorted(ran) == ["02_overfitting", THREE, "zebra_notes"]
    assert "zebra_notes/zebra_stripes: 30 different" in capsys.readouterr().out


def test_the_example_in_the_docs_can_be_read(folder):
    example = re.search(r"```toml\n(.*?)```", (course.ROOT / "docs/class.md").read_text("utf-8"), re.S)[1]
    (folder / "notes/zebra_notes.ipynb").rename(folder / "notes/week3.ipynb")
    (folder / "zebra.py").rename(folder / "mine.py")
    published = json.loads(read(folder, example).public_topics([]).as_json())
    assert BIAS in published["skipped_sections"][THREE]


def test_no_kind_that_spans_a_lesson_hides_its_sections_from_a_class():
    assert [kind.name for kind in bank.public() if "Recap" in kind.sections] == []
