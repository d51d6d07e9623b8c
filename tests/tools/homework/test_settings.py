"""The step that `homework` and `collect` suggest can be typed as it is."""

import sys

from course_tools.classroom.lessons import ROOT
from course_tools.homework.settings import next_step


def test_nbgrader_is_started_by_run_py_only_in_a_clone_s_own_environment(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(ROOT / ".venv"))
    assert next_step(tmp_path, "export").endswith(f'run: python "{ROOT / "run.py"}" nbgrader export')
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert next_step(tmp_path, "export").endswith("run: nbgrader export")
