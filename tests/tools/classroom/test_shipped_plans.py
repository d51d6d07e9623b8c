"""The course's own lectures, as a student meets them who has not read the lessons."""

import re

import course
import pytest

from course_tools.classroom.deck import plans

every_plan = pytest.mark.parametrize("plan", plans.shipped(), ids=lambda plan: plan.stem)
# Terms of the glossary that the slides also use in their everyday sense, or in that of school mathematics.
EVERYDAY = {"degree", "pass", "recall", "threshold", "trace"}
READERS_INSTRUCTION = re.compile(r"\b(drag|press|click|slider|button|demo|run the cell)\b", re.IGNORECASE)


def text_of(slide):
    """The Markdown that is projected, without the title of a lecture or a lesson, which names its topic."""
    cells = slide.cells[len(slide.instructions) :]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    if slide.has("title"):
        text = re.sub(r"^# .*|<h1.*</h1>", "", text)
    if slide.moves and slide.moves[-1].is_preset:
        text += f"\n{slide.moves[-1].name}"
    return re.sub(r"</?(strong|em)>", "*", text)


def glossary_terms():
    """Longest first, so that "margin" is not found in "functional margin"."""
    lines = [line for cell in course.cells("glossary")[1:] for line in cell.source.splitlines()]
    terms = {term.lower() for line in lines for term in re.findall(r"\*\*(.+?)\*\*", line)}
    return sorted(terms - EVERYDAY, key=len, reverse=True)


def stem(term):
    """The same for "feature" and "features", and for "overfit", "overfits" and "overfitting"."""
    return re.sub(r"(?<=fit)ting$|(?<!s)s$", "", term.lower())


def used_before_defined(slides):
    """A slide defines the terms that it sets in bold or italics."""
    stems = "|".join(re.escape(stem(term)) for term in glossary_terms())
    term = re.compile(rf"\b({stems})(?:s|ting)?\b", re.IGNORECASE)
    defined = set()
    early = []
    for place, slide in slides:
        text = text_of(slide)
        for stressed in re.findall(r"\*+([^*]+)\*+", text):
            if term.fullmatch(stressed):
                defined.add(stem(stressed))
        used = {stem(found) for found in term.findall(text)}
        early += [f"{place}: {word}" for word in sorted(used - defined)]
    return early


def numbered(plan):
    return [(f"{plan.stem}, slide {place}", slide) for place, slide in enumerate(plans.read(plan).slides, 1)]


@pytest.mark.parametrize("series", ["lecture", "tour"])
def test_no_slide_uses_a_term_before_its_series_has_defined_it(series):
    in_series = [plan for plan in plans.shipped() if plan.stem.startswith(series)]
    assert used_before_defined([slide for plan in in_series for slide in numbered(plan)]) == []


def test_a_lecture_out_of_its_series_does_use_terms_before_they_are_defined():
    early = used_before_defined(numbered(plans.find("lecture-6")))
    assert "lecture-6, slide 2: functional margin" in early


@every_plan
def test_the_lecture_opens_with_its_question_and_ends_with_what_was_learned(plan):
    _title, first, *_, last = map(text_of, plans.read(plan).slides)
    assert "Today's question" in first and "?*" in first
    assert "What we learned" in last


@every_plan
def test_no_slide_has_a_readers_instruction_and_nothing_is_left_to_the_board(plan):
    assert [place for place, slide in numbered(plan) if READERS_INSTRUCTION.search(text_of(slide))] == []
    assert "board" not in plan.read_text("utf-8")


@every_plan
def test_the_lecture_takes_50_minutes_and_the_guide_links_to_it(plan):
    minutes = [int(number) for number in re.findall(r"\bMinute (\d+)\.", plan.read_text("utf-8"))]
    assert minutes[0] == 0 and minutes == sorted(set(minutes)) and minutes[-1] == 48
    guide = (course.ROOT / "docs/teaching.md").read_text("utf-8")
    assert f"[{plans.read(plan).title}](../lectures/{plan.name})" in guide
