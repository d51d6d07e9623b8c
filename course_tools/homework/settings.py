"""The course's lines in a folder's nbgrader_config.py. The rest of that file is the instructor's."""

import re
import sys
from pathlib import Path

from .. import files
from ..classroom import lessons
from ..notebooks import migrations

FILE = "nbgrader_config.py"
_MARKING = """\
c.ClearSolutions.code_stub = {"python": ""}  # the starter is already in the cell
c.Execute.timeout = 60  # seconds for one cell
c.Execute.iopub_timeout = 30  # a busy machine must fail nobody
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "course_tools.homework.autograde.RestoreMetadata",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "course_tools.homework.autograde.ExecuteAndRecover",
    "nbgrader.preprocessors.IgnorePattern",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "course_tools.homework.autograde.SaveAndFlag",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
"""
_FEEDBACK = 'c.GenerateFeedback.preprocessors.insert(0, "course_tools.homework.feedback.HideMarking")\n'
_HOOKS = {
    "pre_convert_hook": 'c.Autograde.pre_convert_hook = "course_tools.homework.submissions.put_in_place"\n',
    "plugin_class": 'c.ExportApp.plugin_class = "course_tools.homework.gradebook.Export"\n',
}
_ALL = _MARKING + _FEEDBACK + "".join(_HOOKS.values())


def configure(folder: Path) -> None:
    path = folder / FILE
    if not path.exists():
        files.write(path, f"c = get_config()  # noqa: F821\n\n{_ALL}")
        print(f"Wrote {FILE}.")
        return
    if migrate(folder):
        return
    if b"course_tools.homework" in path.read_bytes():
        print(f"Kept your {FILE}.")
    else:
        print(f"Kept your {FILE}. Add these lines to it:\n\n{_ALL}")


def migrate(folder: Path) -> bool:
    """Bring the second edition's lines up to date, if the folder has them. Returns whether it did."""
    path = folder / FILE
    if not path.exists():
        return False
    text = path.read_bytes().decode("latin-1")  # so that text in any encoding is written back unchanged
    if not migrations.has_second_edition_settings(text):
        return False
    text = migrations.rename_marking_steps(text)
    line_ending = "\r\n" if "\r\n" in text else "\n"
    if not text.endswith("\n"):
        text += line_ending
    text += _lines_to_add(text).replace("\n", line_ending)
    files.write(path, text.encode("latin-1"))
    print(f"Updated the course's lines in {FILE}, and kept yours.")
    return True


def _lines_to_add(text: str) -> str:
    """The lines that the second edition lacked, but for a hook that the instructor has set."""
    added = _FEEDBACK
    for name, line in _HOOKS.items():
        setting = line.partition(" = ")[0]
        is_already_set = re.search(rf"^\s*{re.escape(setting)}\s*=", text, re.MULTILINE)
        if is_already_set:
            print(f"Kept your own {name}. The course's, which docs/homework.md describes, is:\n  {line}")
        else:
            added += line
    return added


def next_step(folder: Path, arguments: str) -> str:
    """What to type next. The nbgrader in a clone's .venv is not on the PATH, so run.py must start it."""
    program = "nbgrader"
    if Path(sys.prefix).resolve() == (lessons.ROOT / ".venv").resolve():
        program = f'python "{lessons.ROOT / "run.py"}" nbgrader'
    return f"Next, in {folder.resolve()}, run: {program} {arguments}"
