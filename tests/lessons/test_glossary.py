"""The glossary holds every term that a lesson defines, and links between notebooks lead somewhere."""

import re

import pytest
from course import LESSONS, TAUGHT, cells, tags

ENTRIES = [line for cell in cells("glossary") for line in cell.source.splitlines() if line.startswith("**")][
    1:
]


def bold(text):
    return [term.lower() for term in re.findall(r"\*\*(.+?)\*\*", text)]


def anchors(cell, level="#+"):
    """Jupyter's ids for the headings in a cell."""
    headings = re.findall(rf"^{level} (.*)", cell.source, re.M) if cell.cell_type == "markdown" else []
    return [heading.replace(" ", "-") for heading in headings]


def definitions(boxed=True):
    """Each defined term, with the link to its section. A lesser term is only bold, and has no box."""
    for name in TAUGHT:
        section = name
        for cell in cells(name):
            is_wanted = "definition" in tags(cell) if boxed else cell.cell_type == "markdown"
            for line in cell.source.splitlines():
                if line.startswith("## "):
                    section = f"{name}.ipynb#{line[3:].replace(' ', '-')}"
                yield from ((term, section) for term in bold(line) if is_wanted and term != "definition.")


def test_every_defined_term_is_in_the_glossary():
    assert {term for term, _ in definitions()} - {term for entry in ENTRIES for term in bold(entry)} == set()


def test_the_main_lessons_define_a_term_once():
    """A companion may repeat a definition, since it is read out of order."""
    terms = [term for term, section in definitions() if section < "11"]
    assert {term for term in terms if terms.count(term) > 1} == set()


def test_each_entry_links_to_the_section_that_defines_it():
    defined = set(definitions(boxed=False))
    for entry in ENTRIES:
        link = re.search(r"\]\((\S*)\)$", entry)[1]
        assert any((term, link) in defined for term in bold(entry)), entry


def test_the_glossary_has_no_code():
    assert {cell.cell_type for cell in cells("glossary")} == {"markdown"}


@pytest.mark.parametrize("name", LESSONS)
def test_links_lead_to_lessons_and_their_headings(name):
    text = "\n".join(cell.source for cell in cells(name) if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?((?:\(\w+\)|[^)])*)\)", text)
    assert links
    for file, anchor in links:
        target = file.removesuffix(".ipynb") or name
        assert target in LESSONS and file in ("", f"{target}.ipynb")
        assert anchor.isascii(), "JupyterLab does not scroll to an anchor that has to be escaped"
        assert not anchor or anchor in [found for cell in cells(target) for found in anchors(cell)]
