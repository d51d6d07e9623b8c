"""The file in which a notebook keeps a mock exam."""

from course_practice import storage


def test_an_exam_has_the_latest_of_each_entry_and_a_torn_line_spoils_only_itself(tmp_path):
    storage.start_exam(tmp_path, {"id": "first"})
    storage.set_exam_entry(tmp_path, "a", "1")
    storage.set_exam_entry(tmp_path, "a", "1/√2")
    with (tmp_path / storage.EXAM_FILE).open("a") as file:
        file.write('\n{"a": "1/')
    storage.set_exam_entry(tmp_path, "b", [True, False])
    entries = {"a": "1/√2", "b": [True, False]}
    assert storage.read_exam(tmp_path) == {"paper": {"id": "first"}, "entries": entries}


def test_a_new_exam_starts_with_no_entries(tmp_path):
    assert storage.read_exam(tmp_path)["paper"] is None
    storage.start_exam(tmp_path, {"id": "first"})
    storage.set_exam_entry(tmp_path, "a", "1")
    storage.start_exam(tmp_path, {"id": "second"})
    assert storage.read_exam(tmp_path) == {"paper": {"id": "second"}, "entries": {}}
