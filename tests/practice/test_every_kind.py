"""What holds for every kind of question."""

import re
from collections import Counter
from importlib import import_module
from itertools import combinations

import course
import numpy as np
import pytest
from lessons.test_style import AVOIDED
from practice.drawn import variants
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline

from course_practice import bank
from course_practice.kinds import WITH_FIGURE
from course_practice.markup import to_html
from course_practice.variants import Choice, Derivation, Number
from course_tools.classroom.lessons import listed

every_kind = pytest.mark.parametrize("kind", bank.public(), ids=lambda kind: kind.name)
FEWEST_CASES = {"derive": 4, "explain": 2}
UNTIDY = re.compile(
    r"""
    np\. | array\(      # NumPy's own way of printing
    | \d\.\d{7}         # a float that was not rounded
    | \bnan\b
    | \+\ - | -\ -      # two signs in a row
    | -0(?![.\d])       # a negative zero
    | [\a\b\t\v\f\r]    # a backslash that Python read itself
    """,
    re.VERBOSE,
)


def is_true_or_false(kind):
    return kind.name.endswith("/statements")


def all_parts(kind):
    return [part for variant in variants(kind) for part in variant.parts]


def all_texts(some_variants):
    found = set()
    for variant in some_variants:
        found |= {variant.text, variant.working}
        for part in variant.parts:
            found.update(part.texts)
    return found


def test_the_bank_s_titles_are_the_lessons():
    assert bank.titles() == {name: listed()[name].title for name in bank.titles()}


@every_kind
def test_it_names_a_section_of_its_lesson(kind):
    source = (course.ROOT / f"lessons/{kind.lesson}.md").read_text(encoding="utf-8")
    sections = {section for variant in variants(kind) for section in variant.given.get("sections", [])}
    assert {kind.section, *kind.sections, *sections} <= set(re.findall(r"^###? (.*)", source, re.M))
    assert {variant.section for variant in variants(kind)} <= (kind.case_sections or {""})
    assert set(kind.also) <= set(listed()) - {kind.lesson}


@every_kind
def test_it_has_a_test_against_an_independent_solution(kind):
    if is_true_or_false(kind) or kind.form == "explain":
        return  # there is nothing to compute
    if kind.also:
        files = (course.ROOT / "tests/practice").glob("test_mixed*.py")
    else:
        files = (course.ROOT / "tests/lessons" / course.short_name(kind.lesson)).glob("test_*.py")
    solved = []
    for file in files:
        tests = import_module(".".join(file.relative_to(course.ROOT / "tests").with_suffix("").parts))
        solved += [
            getattr(test, "solves", None) for name, test in vars(tests).items() if name.startswith("test_")
        ]
    assert kind in solved


@every_kind
def test_a_seed_gives_the_same_variant_again(kind):
    assert [kind.draw(seed) for seed in range(5)] == variants(kind)[:5]


@every_kind
def test_variants_differ(kind):
    fewest = FEWEST_CASES.get(kind.form, course.how_many(30, quick=15))
    assert len({variant.content for variant in variants(kind)}) >= fewest


@every_kind
def test_slips_and_wrong_options_earn_nothing_and_are_explained(kind):
    for part in all_parts(kind):
        if isinstance(part, Number):
            values = [part.answer, *(value for value, _ in part.slips)]
            assert all(abs(a - b) > 2 * part.tolerance for a, b in combinations(values, 2))
            assert abs(float(f"{part.answer:.4g}") - part.answer) <= part.tolerance or part.answer % 1 == 0
        elif isinstance(part, Derivation):
            assert all(len(line.options) >= 3 for line in part.lines)
        elif isinstance(part, Choice):
            assert len({option.text for option in part.options}) == len(part.options) > len(part.answer) > 0
            assert part.mode != "one" or len(part.answer) == 1
            assert all(option.why for option in part.options if not option.right)
    assert any(not isinstance(part, Number) or part.slips for part in all_parts(kind))


@every_kind
def test_its_text_is_typeset_and_in_the_course_s_words(kind):
    for text in all_texts(variants(kind)):
        assert not UNTIDY.search(text), text
        assert not AVOIDED.search(text), text
    for text in all_texts(variants(kind)[: course.how_many(20, quick=2)]):
        outside_formulas = re.sub(r"<math.*?</math>", "", to_html(text), flags=re.S)
        assert not re.search(r"[$\\]", outside_formulas), text


@every_kind
def test_its_figure_is_drawn_with_room_to_pick_each_point(kind):
    for variant in variants(kind):
        assert variant.figure or kind.form not in WITH_FIGURE
        has_points_to_pick = any(isinstance(part, Choice) and part.mode == "points" for part in variant.parts)
        assert has_points_to_pick == (kind.form == "mark")

    figures = [variant.figure for variant in variants(kind) if variant.figure]
    for figure in figures:
        assert len(figure.alt) > 20
        assert not re.search(r"[$\\]|np\.", figure.alt), figure.alt
    for figure in figures[: course.how_many(2, quick=1)]:
        picture = figure.render()
        places = np.reshape(list(picture.points.values()), (-1, 2)) * (picture.width, picture.height)
        assert all(np.hypot(*(p - q)) >= 24 for p, q in combinations(places, 2))


def test_every_taught_lesson_has_its_share_of_the_bank():
    kinds = [kind for kind in bank.public() if not is_true_or_false(kind)]
    own = Counter(kind.lesson for kind in kinds if not kind.also)
    assert all(own[name] >= (6 if name in course.CORE else 3) for name in course.TAUGHT)
    forms = Counter(kind.form for kind in kinds)
    assert sum(bool(kind.also) for kind in kinds) >= 8
    assert forms["mark"] >= 4
    assert forms["mark"] + forms["read"] >= 15


def test_the_wording_of_a_statement_gives_no_clue_to_its_truth():
    """A classifier that reads the words of the other lessons' statements does no better than chance."""
    rows = {
        (part.prompt, "True" in part.answer, kind.lesson)
        for kind in bank.public()
        if is_true_or_false(kind)
        for variant in variants(kind)
        for part in variant.parts
    }
    said, truths, lessons = zip(*sorted(rows))
    reader = make_pipeline(CountVectorizer(), LogisticRegression())
    assert sum(truths) == len(truths) / 2 >= 80
    assert cross_val_score(reader, said, truths, groups=lessons, cv=LeaveOneGroupOut()).mean() < 0.6
