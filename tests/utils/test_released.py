"""A notebook of an earlier release, worked by a student, still runs with today's package."""

import nbformat
import pytest
from course import NOTEBOOKS, execute, tags
from releases import SECOND, THIRD, solve, unpack

from course_utils.live import Demo
from course_utils.live.testing import ends

pytestmark = pytest.mark.history

SECOND_LESSONS = [f"{number:02}" for number in range(13)] + ["appendix"]
THIRD_LESSONS = [*SECOND_LESSONS, "13", "14", "practice"]
RELEASED = [(SECOND, start) for start in SECOND_LESSONS] + [(THIRD, start) for start in THIRD_LESSONS]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {release: unpack(release, tmp_path_factory.mktemp(release)) for release in (SECOND, THIRD)}


def worked_cells(path):
    return [cell for cell in solve(nbformat.read(path, 4)).cells if cell.cell_type == "code"]


def stored_text(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def shows_a_picture(cell):
    return any("image/png" in output.get("data", {}) for output in cell.outputs)


def code_and_text(cells):
    return [(cell.source, stored_text(cell)) for cell in cells]


def move(demo):
    """Each preset, and one end of each control. Today's lessons get the whole tour."""
    for name in demo.presets:
        demo.preset(name)
        assert not demo.error, (name, demo.error)
    for name, control in demo.controls.items():
        if ends(control):
            demo.reset(**{name: ends(control)[-1]})
            assert not demo.error, (name, demo.error)


@pytest.mark.parametrize("release, start", RELEASED)
def test_a_worked_copy_prints_what_it_did_its_answers_pass_and_its_demos_move(
    folders, release, start, capsys
):
    (path,) = folders[release].glob(f"notebooks/{start}*.ipynb")
    cells = worked_cells(path)
    if code_and_text(cells) == code_and_text(worked_cells(NOTEBOOKS / path.name)):
        return  # the tests of today's lesson run this very code, and expect the same text

    namespace = {"__name__": "lesson"}
    for number, cell in enumerate(cells):
        execute(cell.source, namespace, f"{release} {path.stem} cell {number}")
        printed = capsys.readouterr().out
        if "exercise" in tags(cell):
            verdict = eval(cell.source.splitlines()[-1], namespace)
            assert verdict.status == "correct", verdict
        elif "practice" not in tags(cell) and not shows_a_picture(cell):
            assert printed == stored_text(cell)
    for value in list(namespace.values()):
        if isinstance(value, Demo):
            move(value)
