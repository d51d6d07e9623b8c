"""`hand-back`: whose mark goes on which row of the LMS's sheet, and whose goes nowhere yet."""

import csv
import re

import nbformat
import openpyxl
import pytest
from nbgrader.api import Gradebook
from tools.homework.folders import Term, handed_back, moodle, table, work, worksheet

from course_tools.cli import main

LI, WEI, ADA = ("Li Wei", "li@x.org"), ("Li Wei", "wei@x.org"), ("Ada Lovelace", "ada@x.org")
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Week 3 (77),Quiz (78),Quiz (79),Final Score (2027)
,,,,,,Manual Posting,,,
    Points Possible,,,,,,"1,000.00",18.00,0.00,(read only)
"King, Ada",101,0042,ada@x.org,ML,shy,,3.00,,50
"=Müller, Zoë",102,0043,zm,ML,,4.50,3.00,,90.00
"Ill, Al",103,0044,al,ML,,EX,,,
"Away, Bo",104,0045,bo,ML,,7.00,,,
"""


@pytest.fixture
def term(tmp_path):
    """Its assignments are worth 9 points."""
    return Term(tmp_path)


def sheet(term, *students, **options):
    """It is out of 5."""
    return worksheet(term.folder / "sheet.csv", *students, **options)


def canvas_sheet(term, text=CANVAS):
    (term.folder / "sheet.csv").write_text(text, encoding="utf-8-sig")
    return term.folder / "sheet.csv"


def hand_back(term, *options, name="week3"):
    """The rows of marks.csv."""
    main(["hand-back", str(term.folder), name, *options])
    path = term.folder / f"hand-back/{name}/marks.csv"
    return table(path) if path.exists() else []


def grades(rows):
    return {int(row["Identifier"].removeprefix("Participant ")): float(row["Grade"]) for row in rows}


def answers(term, name="week3"):
    """The scores that the work in each file of feedback states."""
    return {file: re.findall(r"score = (\d)", text) for file, text in handed_back(term.folder, name).items()}


def page(who):
    return moodle(who, "feedback.html")


def change_grade(term, folder, flagged=False, **fields):
    with Gradebook(term.database) as book:
        grade = book.find_grade("test", "homework_week3", "week3", folder)
        grade.notebook.flagged = flagged
        for field, value in fields.items():
            setattr(grade, field, value)
        book.db.commit()


def named_under(reason, output):
    return re.search(rf"{reason}.*\n +(.*)", output)[1].split("; ")


def test_namesakes_get_their_own_marks_and_feedback_under_this_assignments_numbers(term, capsys):
    term.collect({moodle("Li Wei_1"): work(1)}, sheet=sheet(term, (1, *LI), (2, *WEI), (3, *ADA)))
    members = {moodle("Li Wei_5"): work(9, "week4"), moodle("Li Wei_6"): work(3, "week4")}
    term.collect(members, name="week4", sheet=sheet(term, (5, *WEI), (6, *LI), (7, *ADA)))
    term.mark()
    hand_back(term, name="week4")
    assert (term.folder / "hand-back/week4/marks.csv").read_bytes().decode() == (
        "\ufeffIdentifier,Full name,Email address,Grade,Last modified (grade)\r\n"
        "Participant 5,Li Wei,wei@x.org,5.00,-\r\n"
        "Participant 6,Li Wei,li@x.org,1.67,-\r\n"
    )
    assert answers(term, "week4") == {page("Li Wei_5"): ["9"], page("Li Wei_6"): ["3"]}
    assert named_under("Nothing was handed in", capsys.readouterr().out) == ["Ada Lovelace"]
    written = sorted(path.name for path in (term.folder / "hand-back/week4").iterdir())
    assert written == ["feedback.zip", "marks.csv", "report.html"]


def test_only_finished_marks_go_back_and_the_others_are_named(term, capsys):
    names = ["Done", "Unread", "Flagged", "Again", "Beside", "Over", "Photo"]
    members = {moodle(f"{name}_{n}"): work(9) for n, name in enumerate(names[:-1])}
    students = sheet(term, *[(n, name, f"{name}@x.org") for n, name in enumerate(names)])
    term.collect(members | {moodle("Photo_6", "page.jpg"): "a photo"}, sheet=students)
    term.mark()
    change_grade(term, "Done", extra_credit=2)
    change_grade(term, "Unread", needs_manual_grade=True)
    change_grade(term, "Flagged", flagged=True)
    term.collect({moodle("Again_3"): work(1), moodle("New_7"): work(1)}, day=2)
    (term.folder / "submitted/Beside/week3/mailed.ipynb").write_text(work(1))
    (term.folder / "submitted/Over/week3/homework_week3.ipynb").write_text(work(1))
    capsys.readouterr()

    assert grades(hand_back(term)) == {0: 5}  # Moodle would skip a mark over its maximum
    assert list(answers(term)) == [page("Done_0")]
    said = capsys.readouterr().out
    assert named_under("by hand", said) == ["Unread"] and named_under(r"Flagged\.", said) == ["Flagged"]
    assert named_under("Newer work", said) == ["Again", "Beside", "Over"]
    assert named_under("Not autograded", said) == ["New", "Photo"]
    assert "nbgrader autograde week3" in said
    assert "newer work is not marked yet" in term.export()["Over"]["to_review"]

    change_grade(term, "Done", needs_manual_grade=True)
    assert hand_back(term) == []  # and the last run's files are gone
    assert [path.name for path in (term.folder / "hand-back/week3").iterdir()] == ["report.html"]


def test_blind_marking_goes_back_blind(term):
    students = term.folder / "blind.csv"
    students.write_text("Identifier,Grade,Maximum grade\nParticipant 17,,90\nParticipant 18,,90\n")
    term.collect({moodle("Participant_18"): work(2)}, sheet=students)
    term.mark()
    assert hand_back(term) == [
        {"Identifier": "Participant 18", "Grade": "20.00", "Last modified (grade)": "-"}
    ]
    assert answers(term) == {page("Participant_18"): ["2"]}


def test_a_teams_mark_goes_to_its_members_and_not_to_the_participant_with_its_number(term, capsys):
    students = [(n, f"Student {n}", f"{n}@x.org") for n in range(1, 7)]
    teams = ["Team B", "Team A", "Team A", "Default group", "C+", "C-"]
    members = {moodle("Team A_1"): work(9), moodle("Default group"): work(0), moodle("C+_3"): work(9)}
    term.collect(members, sheet=sheet(term, *students, teams=teams))
    term.mark()
    assert grades(hand_back(term)) == {2: 5, 3: 5, 4: 0}
    assert answers(term) == {page("Team A_1"): ["9"]}
    said = capsys.readouterr().out
    assert named_under("generate_feedback", said) == ["Student 4"]
    assert named_under("several teams", said) == ["Student 5", "Student 6"]


def test_work_saved_by_hand_goes_back_and_a_sheet_from_excel_serves(term, capsys):
    with sheet(term, (1, *ADA), (2, "Zoë", "z@x.org"), (3, *LI)).open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    book = openpyxl.Workbook()
    for row in rows:
        row = [5 if cell == "5.00" else cell for cell in row]
        if "Li Wei" in row:
            row[6] = "No"
        if "Zoë" in row:
            row[8] = "Friday, 9 October 2026, 1:00 PM"
        book.active.append(row)
    book.save(term.folder / "sheet.xlsx")
    term.collect({moodle("Li Wei_3"): work(9)}, sheet=term.folder / "sheet.xlsx")
    for folder in "Zoë", "ada":
        (term.folder / f"submitted/{folder}/week3").mkdir(parents=True)
        (term.folder / f"submitted/{folder}/week3/mailed.ipynb").write_text(work(3))
    term.mark()
    [row] = hand_back(term)
    assert list(row.values()) == [
        "Participant 2",
        "Zoë",
        "z@x.org",
        "1.67",
        "Friday, 9 October 2026, 1:00 PM",
    ]
    assert answers(term) == {page("Li Wei_3"): ["9"], page("Participant_2"): ["3"]}
    said = capsys.readouterr().out
    assert named_under("is not named", said) == ["ada"] and named_under("be changed", said) == ["Li Wei"]


@pytest.mark.parametrize(
    "old, new, remedy",
    [
        ("Maximum grade", "Scale", "grade type to Point"),
        ("Maximum grade", "Other", '"Maximum grade", which is missing'),
        ("5.00", "0.00", "not plainly a number above 0"),
        ("5.00", '"1,000"', "not plainly a number above 0"),
        (None, None, "Download grading worksheet"),
    ],
)
def test_with_no_sheet_or_no_maximum_there_are_no_marks_but_a_remedy(term, old, new, remedy):
    students = sheet(term, (1, *ADA))
    term.collect({moodle("Ada Lovelace_1"): work(9, "week4")}, name="week4", sheet=students)
    if old:
        students.write_bytes(students.read_bytes().replace(old.encode(), new.encode()))
    term.collect({moodle("Ada Lovelace_1"): work(9)}, sheet=students if old else None)
    term.mark()
    change_grade(term, "Ada Lovelace", flagged=bool(old))  # to save making her page each time
    with pytest.raises(SystemExit, match=remedy):
        hand_back(term)
    written = sorted(path.name for path in (term.folder / "hand-back/week3").iterdir())
    assert written == (["report.html"] if old else ["feedback.zip", "report.html"])


def test_canvas_gets_one_column_and_notebooks_named_by_the_id_of_the_newest_one(term, capsys):
    members = {"kingada_101_9001_hw.ipynb": work(3), "mllerzo_LATE_102_9002_hw.ipynb": work(9)}
    members |= {"illal_103_9003_hw.ipynb": work(1), "newcy_105_9004_hw.ipynb": work(2)}
    term.collect(members, sheet=canvas_sheet(term))
    term.collect({"kingada_101_9010_hw-1.ipynb": work(3), "kingada_101_9011_page.jpg": "a photo"})
    term.mark()
    hand_back(term)
    assert (term.folder / "hand-back/week3/marks.csv").read_bytes().decode() == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77)\r\n"
        '"King, Ada",101,0042,ada@x.org,ML,333.33\r\n'
        '"\'=Müller, Zoë",102,0043,zm,ML,1000.00\r\n'
    )
    assert answers(term) == {
        "kingada_101_9010_feedback.ipynb": ["3"],
        "mllerzo_LATE_102_9002_feedback.ipynb": ["9"],
        "illal_103_9003_feedback.ipynb": ["1"],
        "newcy_105_9004_feedback.ipynb": ["2"],
    }
    notebook = nbformat.reads(handed_back(term.folder, "week3")["kingada_101_9010_feedback.ipynb"], 4)
    nbformat.validate(notebook)
    assert "Score: 3 / 9" in notebook.cells[0].source
    said = capsys.readouterr().out
    assert named_under("Excused", said) == ["Ill, Al"] and named_under("Not on the", said) == ["newcy_105"]
    assert named_under("Nothing was handed in", said) == ["awaybo_104"]


def test_a_canvas_column_is_never_guessed_and_one_sheet_serves_the_term(term):
    european = "LastName;FirstName;ID;Section;Week 3 (77);Quiz (78);Quiz (79);Final Score (2027)\n"
    european += "Points Possible;;;;5,00;18,00;0,00;(read only)\nKing;Ada;101;ML;;;;\n"
    term.collect({"kingada_101_9001_hw.ipynb": work(3)}, sheet=canvas_sheet(term, european))
    term.collect({"kingada_101_9002_hw.ipynb": work(4, "week4")}, name="week4")
    term.mark()
    refusals = {
        (): r'no column called "week4".*\n  Week 3 \(77\)\n  Quiz \(78\)\n  Quiz \(79\)\nIf',
        ("--column", "quiz"): r"2 columns.*\n  Quiz \(78\)\n  Quiz \(79\)\nIf",
        ("--column", "2027"): "no column",
    }
    for options, refusal in refusals.items():
        with pytest.raises(SystemExit, match=refusal):
            hand_back(term, *options, name="week4")
    assert not (term.folder / "hand-back").exists()
    expected = {"LastName": "King", "FirstName": "Ada", "ID": "101", "Section": "ML", "Quiz (78)": "8.00"}
    for column in "78", "Quiz (78)":
        assert hand_back(term, "--column", column, name="week4") == [expected]
    with pytest.raises(SystemExit, match="Points Possible"):
        hand_back(term, "--column", "79", name="week4")
    assert not (term.folder / "hand-back/week4/marks.csv").exists()


def test_anonymous_work_in_canvas_gets_its_feedback_and_its_mark_once_it_has_a_name(term, capsys):
    students = canvas_sheet(term, CANVAS.replace(",102,", ",12345,"))
    term.collect({"anon_12345_9001_hw.ipynb": work(9)}, sheet=students)
    term.mark()
    assert hand_back(term) == [] and list(answers(term)) == ["anon_12345_9001_feedback.ipynb"]
    assert "Nothing was handed in" not in capsys.readouterr().out
    term.collect({"kingada_101_9001_hw.ipynb": work(9)})
    assert [row["ID"] for row in hand_back(term)] == ["101"]
    assert list(answers(term)) == ["kingada_101_9001_feedback.ipynb"]


def test_what_cannot_be_handed_back_is_refused_with_the_next_step(term):
    with pytest.raises(SystemExit, match="It has: week3, week4"):
        hand_back(term, name="week5")
    term.collect({moodle("Ada Lovelace_1"): work(9)}, sheet=sheet(term, (1, *ADA)))
    with pytest.raises(SystemExit, match="autograde week3"):
        hand_back(term)
    term.mark()
    with pytest.raises(SystemExit, match="--column is for Canvas"):
        hand_back(term, "--column", "Grade")
