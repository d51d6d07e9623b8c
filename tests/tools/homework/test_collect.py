"""`collect`: which files are kept, and which version is marked."""

import os
import shutil

import pytest
from tools.homework.folders import (
    Term,
    moodle,
    work,
    worksheet,
    zipped,
)

from course_tools.cli import main


@pytest.fixture
def collecting(tmp_path):
    """Collect a zip with these members, and return the text of each student's files."""
    (tmp_path / "source/week3").mkdir(parents=True)

    def collect(members, *options):
        main(["collect", str(tmp_path), "week3", zipped(tmp_path / "all.zip", members), *options])
        places = tmp_path.glob("submitted/*/week3")
        return {place.parent.name: sorted(path.read_text() for path in place.iterdir()) for place in places}

    return collect


def test_a_moodle_zip_is_sorted_by_student_and_namesakes_stay_apart(collecting, tmp_path, capsys):
    members = {
        "Zoë O'Neil, Jr_7_assignsubmission_file_/homework_week3 (1).ipynb": "a",
        "Zoë O'Neil, Jr_7_assignsubmission_file_/../../../page.jpg": "b",
        "Li Wei_8_assignsubmission_file/homework_week3.ipynb": "c",
        "Li Wei_9_assignsubmission_file_homework_week3.ipynb": "d",
        "Al [x]_10_assignsubmission_file_/homework_week3.ipynb": "e",
        "Bo_11_assignsubmission_onlinetext_/onlinetext.html": "f",
        "__MACOSX/Li Wei_8_assignsubmission_file/._homework_week3.ipynb": "g",
    }
    expected = {"Zoë O'Neil, Jr": ["a", "b"], "Al _x_": ["e"]}
    assert collecting(members) == expected
    assert "onlinetext.html" in capsys.readouterr().out
    sheet = worksheet(tmp_path / "sheet.csv", (8, "Li Wei", "li@x.org"), (9, "Li Wei", "wei@x.org"))
    expected |= {"Li Wei (li@x.org)": ["c"], "Li Wei (wei@x.org)": ["d"]}
    assert collecting(members, "--sheet", str(sheet)) == expected
    assert collecting({"Al [x]_12_assignsubmission_file_/a.ipynb": "h"}) == expected


def test_a_later_zip_keeps_the_earlier_files_and_has_only_new_work_marked_again(collecting, tmp_path):
    members = {f"{who}_assignsubmission_file_/a.ipynb": "first" for who in ("Al_1", "Bo_2")}
    collecting(members)
    for who in "Al", "Bo":
        (tmp_path / f"autograded/{who}/week3").mkdir(parents=True)
    members["Bo_2_assignsubmission_file_/a.ipynb"] = "second"
    assert collecting(members) == collecting(members) == {"Al": ["first"], "Bo": ["first", "second"]}
    assert [path.parent.name for path in tmp_path.glob("autograded/*/week3")] == ["Al"]


def test_what_is_not_a_zip_of_submissions_is_refused_with_the_reason(collecting, tmp_path):
    with pytest.raises(SystemExit, match="as Canvas or Moodle"):
        collecting({"al/homework_1_2_a.ipynb": "a", "bo/homework_1_2_a.ipynb": "b"})
    with pytest.raises(SystemExit, match="It has: week3"):
        main(["collect", str(tmp_path), "week4", str(tmp_path / "all.zip")])
    with pytest.raises(SystemExit, match="cannot be read as a zip"):
        main(["collect", str(tmp_path), "week3", __file__])
    assert not (tmp_path / "submitted").exists()


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


ADA = moodle("Ada_4")


def test_a_resubmission_with_a_name_in_its_title_is_marked(term):
    term.collect({ADA: work(1)})
    term.mark()
    term.collect({ADA: work(2, title=" (Ada Lovelace)")}, day=2)
    assert term.export()["Ada"]["to_review"] == "week3: newer work is not marked yet"
    assert term.marks("week3", "to_review") == {"Ada": ["2.0", ""]}


@pytest.mark.parametrize(
    "second",
    [{ADA: work(2)[:90]}, {ADA: work(None)}, {ADA: work(2, "week4")}, {moodle("Ada_4", "work.pdf"): "%PDF"}],
    ids=["truncated", "blank", "another assignment", "no notebook"],
)
def test_a_resubmission_that_cannot_be_marked_is_listed_and_the_old_mark_stands(term, second):
    term.collect({ADA: work(1)})
    term.mark()
    term.collect(second, day=2)
    [(mark, to_review)] = term.marks("week3", "to_review").values()
    assert mark == "1.0" and "the newest file is" in to_review


def test_going_back_to_an_earlier_version_marks_it_with_its_own_data(term):
    for day, score in enumerate([1, 2, 1], 1):
        term.collect({ADA: work(score), moodle("Ada_4", "data.csv"): f"{score}"}, day)
        assert term.marks("week3") == {"Ada": [f"{score}.0"]}
        assert (term.folder / "submitted/Ada/week3/data.csv").read_text() == f"{score}"


@pytest.mark.parametrize("days", [(1, 2, 3), (3, 1, 2), (2, 3, 1), (3, 1, 3, 2, 1)])
def test_the_last_download_is_marked_in_whatever_order_the_zips_are_collected(term, days):
    for day in days:
        term.collect({ADA: work(day)}, day)
        term.mark()
    assert term.marks("week3") == {"Ada": ["3.0"]}
    kept = {path.read_text() for path in term.folder.glob("submitted/Ada/week3/*")}
    assert kept == {work(1), work(2), work(3)}


def test_the_choice_outlasts_the_dates_of_the_files(term):
    term.collect({ADA: work(2)}, day=2)
    term.collect({ADA: work(1)}, day=1)
    for path in term.folder.glob("submitted/Ada/week3/*"):
        os.utime(path, (0, 2e9 if path.read_text() == work(1) else 1e9))
    assert term.marks("week3") == {"Ada": ["2.0"]}


def test_canvas_s_file_ids_order_the_versions_and_lateness_is_listed(term):
    term.collect({"ada_LATE_5_92_a-1.ipynb": work(2), "bo_6_90_a.ipynb": work(3)}, day=1)
    term.collect({"ada_5_91_a.ipynb": work(1), "bo_6_90_a.ipynb": work(3)}, day=2)
    assert term.marks("week3", "to_review") == {"ada_5": ["2.0", "week3: late"], "bo_6": ["3.0", ""]}


def test_a_version_saved_by_hand_is_listed_until_it_is_marked_and_outlasts_the_next_zip(term):
    term.collect({ADA: work(1)})
    term.mark()
    (term.folder / "submitted/Ada/week3/by email.ipynb").write_text(work(2))
    assert term.export()["Ada"]["to_review"] == "week3: newer work is not marked yet"
    term.collect({ADA: work(1)}, day=2)
    assert term.marks("week3", "to_review") == {"Ada": ["2.0", ""]}


def test_in_a_folder_without_receipts_an_old_zip_does_not_undo_a_later_one(term):
    for day in 1, 2:
        term.collect({ADA: work(day)}, day)
    term.mark()
    shutil.rmtree(term.folder / "collected")
    term.collect({ADA: work(1)}, day=1)
    assert term.mark() == [] and term.marks("week3") == {"Ada": ["2.0"]}


@pytest.mark.parametrize("file", ["roster.json", "collected/week3.json"])
def test_a_damaged_file_is_named_and_kept(term, file):
    term.collect({ADA: work(1)})
    (term.folder / file).write_text("[1")
    with pytest.raises(SystemExit, match="is damaged"):
        term.collect({ADA: work(2)}, day=2)
    assert (term.folder / file).read_text() == "[1"
