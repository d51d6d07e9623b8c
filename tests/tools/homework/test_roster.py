"""Who gets the marks: one row for each student, and no guess between namesakes."""

import csv
import re

import openpyxl
import pytest
from tools.homework.folders import Term, moodle, table, work, worksheet

from course_tools.classroom import roster
from course_tools.homework import receipts
from course_tools.homework.sheets import Entry, read_class_sheet

LI, WEI, ADA = ("Li Wei", "li@x.org"), ("Li Wei", "wei@x.org"), ("Ada Lovelace", "ada@x.org")
NONE = "not handed in"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,5.00,(read only)
"King, Ada",101,0042,ada@x.org,ML,,
"Müller, Zoë",102,0043,zm,ML,4.50,90.00
"Student, Test",999,,8f3e,ML,,
"""


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def sheet(term, *students, **options):
    return worksheet(term.folder / "sheet.csv", *students, **options)


def by_email(term):
    rows = term.marks("email", "week3", "week4", "to_review").values()
    assert [to_review for *_, to_review in rows if to_review] == []
    assert len({email for email, *_ in rows}) == len(rows)
    return {email: [week3, week4] for email, week3, week4, _ in rows}


def test_namesakes_keep_one_row_each_although_their_numbers_change(term):
    students = sheet(term, (1, *LI), (2, *WEI), (3, *ADA))
    term.collect({moodle("Li Wei_1"): work(1), moodle("Li Wei_2"): work(2)}, sheet=students)
    students = sheet(term, (5, *WEI), (6, *LI), (7, *ADA))
    term.collect({moodle("Li Wei_5"): work(4, "week4")}, name="week4", sheet=students)
    term.collect({moodle("Li Wei_6"): work(3, "week4")}, name="week4")  # the sheet is remembered
    expected = {"li@x.org": ["1.0", "3.0"], "wei@x.org": ["2.0", "4.0"], "ada@x.org": [NONE, NONE]}
    assert by_email(term) == expected
    totals = [float(row["score"]) for row in table(term.folder / "grades.csv") if row["email"] == "wei@x.org"]
    assert totals == [2, 4]


@pytest.mark.parametrize(
    "teams, senders", [((), ["Li Wei_1", "Ada Lovelace_2"]), (["Red", "Blue"], ["Red_2", "Blue_1"])]
)
def test_work_is_late_while_moodles_latest_sheet_says_so(term, capsys, teams, senders):
    members = {moodle(sender): work(score) for score, sender in enumerate(senders)}
    students = sheet(term, (1, *LI), (2, *ADA), teams=teams)
    on_time = students.read_bytes()
    students.write_bytes(on_time.replace(b"for grading", b"for grading - 1 day 2 hours late - Graded", 1))
    term.collect(members, sheet=students)
    assert "Late, and so listed in to_review: Li Wei." in capsys.readouterr().out
    term.collect(members, day=2)
    assert term.marks("to_review") == {"Li Wei": ["week3: late"], "Ada Lovelace": [""]}

    students.write_bytes(on_time)  # after an extension
    term.collect(members, day=3, sheet=students)
    assert term.marks("to_review") == {"Li Wei": [""], "Ada Lovelace": [""]}


def test_without_a_sheet_the_others_are_marked_and_namesakes_wait_for_it(term, capsys):
    members = {moodle("Li Wei_1"): work(1), moodle("Li Wei_2"): work(2), moodle("Ada Lovelace_3"): work(3)}
    term.collect(members)
    assert "--sheet" in capsys.readouterr().out
    assert term.mark() == ["Ada Lovelace"]
    waiting = term.export()["Li Wei_2"]
    assert waiting["week3"] == "not marked" and "--sheet" in waiting["to_review"]
    term.collect(members, sheet=sheet(term, (1, *LI), (2, *WEI), (3, *ADA)))
    expected = {"li@x.org": ["1.0", NONE], "wei@x.org": ["2.0", NONE], "ada@x.org": ["3.0", NONE]}
    assert by_email(term) == expected


def test_one_submission_with_a_name_that_two_students_have_waits_too(term):
    term.collect({moodle("Li Wei_1"): work(1)}, sheet=sheet(term, (1, *LI), (2, *WEI)))
    term.mark()
    term.collect({moodle("Li Wei_5"): work(4, "week4")}, name="week4")
    assert term.mark() == []
    assert {row["week4"] for row in term.export().values()} == {"not marked"}


def test_two_students_in_one_folder_are_parted_by_their_sheets_with_no_new_marking(term):
    third, fourth = {moodle("Li Wei_1"): work(1)}, {moodle("Li Wei_5"): work(4, "week4")}
    term.collect(third)
    term.collect(fourth, name="week4")
    assert term.marks("week3", "week4") == {"Li Wei": ["1.0", "4.0"]}  # nothing shows yet that they are two
    term.collect(fourth, name="week4", sheet=sheet(term, (5, *WEI), (6, *LI)))
    assert "--sheet" in term.export()["Li Wei_1"]["to_review"]
    term.collect(third, sheet=sheet(term, (1, *LI), (2, *WEI)))
    assert term.mark() == []
    assert by_email(term) == {"li@x.org": ["1.0", NONE], "wei@x.org": [NONE, "4.0"]}


def test_a_moodle_student_keeps_their_row_under_a_new_name_or_a_new_address(term):
    third = {moodle("Ada Lovelace_1"): work(1)}
    term.collect(third, sheet=sheet(term, (1, *ADA)))
    renamed = sheet(term, (5, "Ada King", "ADA@x.org"))
    term.collect({moodle("Ada King_5"): work(2, "week4")}, name="week4", sheet=renamed)
    assert term.marks("last_name", "total") == {"Ada Lovelace": ["Ada King", "3.0"]}
    term.collect(third, sheet=sheet(term, (1, "Ada King", "king@x.org")))
    assert by_email(term) == {"king@x.org": ["1.0", "2.0"]}


@pytest.mark.parametrize(
    "spelling",
    ["Zoë ONeil", "Zoe\u0308 ONeil", "Zoe\u0308 ONeil".encode().decode("cp437")],
    ids=["Moodle", "decomposed", "a Mac's zip"],
)
def test_the_spellings_of_a_name_are_one_student(term, spelling):
    term.collect({moodle("Zoë ONeil_1"): work(1)}, sheet=sheet(term, (1, "Zoë O'Neil", "zoe@x.org")))
    term.collect({moodle(f"{spelling}_5"): work(2, "week4")}, name="week4")
    assert by_email(term) == {"zoe@x.org": ["1.0", "2.0"]}


def test_a_renamed_canvas_student_keeps_their_row_and_the_sheet_lists_the_absent(term):
    term.collect({"lovelaceada_101_9_a.ipynb": work(1)})
    fourth = {"kingada_101_12_a.ipynb": work(2, "week4")}
    term.collect(fourth, name="week4")
    assert term.marks("total") == {"lovelaceada_101": ["3.0"]}
    (term.folder / "export.csv").write_text(CANVAS, encoding="utf-8")
    term.collect(fourth, name="week4", sheet=term.folder / "export.csv")
    assert term.marks("last_name", "first_name", "email", "week4") == {
        "lovelaceada_101": ["King", "Ada", "ada@x.org", "2.0"],
        "müllerzoë_102": ["Müller", "Zoë", "", NONE],
    }


def test_a_canvas_student_whom_the_third_edition_split_has_one_row(term):
    for who, name in ("lovelaceada_101", "week3"), ("kingada_101", "week4"):
        (term.folder / f"submitted/{who}/{name}").mkdir(parents=True)
        (term.folder / f"submitted/{who}/{name}/{who}_9_a.ipynb").write_text(work(2, name))
    assert list(term.marks("week3", "week4").values()) == [["2.0", "2.0"]]


@pytest.mark.parametrize(
    "hidden, shown",
    [
        ([moodle("Participant_17")], [moodle("Ada_17")]),
        ([moodle(f"Teilnehmerin_{n}") for n in (1, 2, 3)], [moodle(who) for who in ("A_1", "B_2", "C_3")]),
        (["anon_aB3xQ_45_1_a.ipynb", "anon_12345_46_a.ipynb"], ["ada_7_45_1_a.ipynb", "bo_8_46_a.ipynb"]),
    ],
    ids=["Moodle", "Moodle in German", "Canvas"],
)
def test_anonymous_work_is_marked_and_goes_to_its_student_when_the_names_are_revealed(term, hidden, shown):
    term.collect({name: work(score) for score, name in enumerate(hidden)})
    assert len(term.mark()) == len(hidden)
    assert all("anonymous" in row["to_review"] for row in term.export().values())
    term.collect({name: work(score) for score, name in enumerate(shown)}, day=2)
    assert term.mark() == []
    assert not re.search("Participant|Teilnehmerin|anon", " ".join(term.export()))
    rows = list(term.marks("week3", "to_review").values())
    assert rows == [[f"{score}.0", ""] for score in range(len(shown))]


def test_the_zip_of_another_assignment_is_refused(term):
    term.collect({moodle("Ada_1"): work(1), moodle("Bo_2"): work(2)})
    with pytest.raises(SystemExit, match="another assignment"):
        term.collect({moodle("Ada_5"): work(3, "week4"), moodle("Bo_6"): work(4, "week4")}, day=2)
    assert term.marks("week3", "to_review") == {"Ada": ["1.0", ""], "Bo": ["2.0", ""]}


def test_a_blind_worksheet_is_accepted(term):
    (term.folder / "blind.csv").write_text("Identifier,Status,Grade\nParticipant 17,Submitted,\n")
    term.collect({moodle("Participant_17"): work(1)}, sheet=term.folder / "blind.csv")
    assert term.marks("week3") == {"Participant_17": ["1.0"]}


def test_each_member_gets_the_team_s_mark_and_a_team_s_number_is_nobody_s(term):
    students = sheet(term, (1, *ADA), (2, *LI), (3, *WEI), teams=["Default group", "Team A", "Team A"])
    term.collect({moodle("Team A_1"): work(1), moodle("Default group"): work(2)}, sheet=students)
    expected = {"li@x.org": ["1.0", NONE], "wei@x.org": ["1.0", NONE], "ada@x.org": ["2.0", NONE]}
    assert by_email(term) == expected


def test_the_lms_s_names_and_the_sheet_are_kept(term):
    path = sheet(term, (4, *ADA))
    term.collect({moodle("Ada Lovelace_4"): work(1)}, sheet=path)
    [receipt] = receipts.load(term.folder, "week3")
    assert (receipt.prefix, receipt.sender.number) == ("Ada Lovelace_4_assignsubmission_file", "4")
    assert (term.folder / roster.load(term.folder).sheets["week3"]).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    "text, reason",
    [
        ("Identifier,Full name,Email address\nParticipant 9,Ada,a@x.org", "none of the zip's numbers"),
        ("Identifier,Full name,Email address\nP 1,Bo,b@x.org\nP 2,Ada,a@x.org", "Ada in the zip, and Bo"),
        ("Identifier,Full name,Email address\nP 1,Ada,a@x.org\nP 2,Bo,A@x.org", "2 of its rows"),
        ("Identifier,Full name,Email address\nP 1,Ada,a@x.org\nsomebody,Bo,b@x.org", "Row 3"),
        ("Identifier,Full name,Status\nParticipant 1,Ada,Submitted", 'no column "Email address"'),
        ("Student,ID\nAda,1.23E+17", "not a whole number"),
        ("Student,ID\nAda,1", "It is Canvas's"),
        ("name,mark\nAda,1", 'needs the column "Identifier"'),
        ("", "empty"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused_and_nothing_is_written(term, text, reason):
    (term.folder / "sheet.csv").write_text(text)
    with pytest.raises(SystemExit, match=reason):
        term.collect({moodle("Ada_1"): work(1)}, sheet=term.folder / "sheet.csv")
    assert not (term.folder / "submitted").exists() and not (term.folder / "roster.json").exists()


@pytest.mark.parametrize("saved_as", [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16"), "xlsx"], ids=str)
def test_a_sheet_is_read_as_excel_saves_it(tmp_path, saved_as):
    rows = list(csv.reader(CANVAS.splitlines()))
    if saved_as == "xlsx":
        path, book = tmp_path / "export.xlsx", openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        book.save(path)
    else:
        path = tmp_path / "export.csv"
        with path.open("w", encoding=saved_as[1], newline="") as file:
            csv.writer(file, delimiter=saved_as[0]).writerows(rows)
    expected = [Entry("101", "King, Ada", "ada@x.org"), Entry("102", "Müller, Zoë")]
    assert read_class_sheet(path).entries == expected
