"""Copies, links and lecturers' plans use a lesson's cell ids, headings, demos and checks, so these stay."""

import re

import course
import nbformat
import pytest
import releases

pytestmark = pytest.mark.history
NAMES = {
    "heading": r"^##+ (.+)",
    "demo": r"^@demo\((?s:.*?)^def (\w+)",
    "check": r"^check\.(\w+)\(",
}


@pytest.fixture(scope="module")
def third(tmp_path_factory):
    return releases.unpack(releases.THIRD, tmp_path_factory.mktemp("third"))


def names(cells):
    found = {("cell", cell.id) for cell in cells}
    for cell in cells:
        for what, pattern in NAMES.items():
            found |= {(what, name) for name in re.findall(pattern, cell.source, re.MULTILINE)}
    return found


def test_every_name_of_the_last_edition_is_still_there(third):
    lost = {}
    for path in sorted(third.glob("notebooks/*.ipynb")):
        lost[path.stem] = names(nbformat.read(path, 4).cells) - names(course.cells(path.stem))
    assert lost and not any(lost.values()), lost
