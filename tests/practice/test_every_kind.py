"""What holds for every kind of question."""

import re
from collections import Counter
from importlib import import_module
from itertools import combinations

import course
import numpy as np
import pytest
from lessons.test_style import AVOIDED
from practice.drawn import SOLVED_SEEDS, variants
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline

from course_practice import bank
from course_practice.kinds import WITH_FIGURE
from course_practice.markup import to_html
from course_practice.variants import Choice, Number
from course_tools.classroom.lessons import listed

every_kind = pytest.mark.parametrize("kind", bank.public(), ids=lambda kind: kind.name)


def is_true_or_false(kind):
    return kind.name.endswith("/statements")


def texts(variant):
    yield from (variant.text, variant.working)
    for part in variant.parts:
        yield part.prompt
        if isinstance(part, Number):
            yield from (message for _, message in part.slips)
        else:
            yield from (text for option in part.options for text in (option.text, option.why))


def test_the_bank_s_titles_are_the_lessons():
    assert bank.titles() == {name: listed()[name].title for name in bank.titles()}


@every_kind
def test_it_names_a_section_of_its_lesson(kind):
    source = (course.ROOT / f"lessons/{kind.lesson}.md").read_text(encoding="utf-8")
    sections = {section for variant in variants(kind) for section in variant.given.get("sections", [])}
    assert {kind.section, *sections} <= set(re.findall(r"^###? (.*)", source, re.M))
    assert set(kind.also) <= set(listed()) - {kind.lesson}


@every_kind
def test_it_has_a_test_against_an_independent_solution(kind):
    if is_true_or_false(kind):
        return  # there is nothing to compute
    if kind.also:
        tests = import_module("practice.test_mixed")
    else:
        tests = import_module(f"lessons.{course.short_name(kind.lesson)}.test_kinds")
    solved = [getattr(test, "solves", None) for name, test in vars(tests).items() if name.startswith("test_")]
    assert kind in solved


@every_kind
def test_a_seed_gives_the_same_variant_again(kind):
    assert [kind.draw(seed) for seed in range(5)] == variants(kind)[:5]


@every_kind
def test_variants_differ(kind):
    assert len({variant.content for variant in variants(kind)}) >= course.how_many(30, quick=15)


@every_kind
def test_slips_and_wrong_options_earn_nothing_and_are_explained(kind):
    for part in (part for variant in variants(kind) for part in variant.parts):
        if isinstance(part, Number):
            values = [part.answer, *(value for value, _ in part.slips)]
            assert all(abs(a - b) > 2 * part.tolerance for a, b in combinations(values, 2))
            assert abs(float(f"{part.answer:.4g}") - part.answer) <= part.tolerance or part.answer % 1 == 0
        else:
            assert len({option.text for option in part.options}) == len(part.options) > len(part.answer) > 0
            assert part.mode != "one" or len(part.answer) == 1
            assert all(option.why for option in part.options if not option.right)
    assert any(isinstance(part, Choice) or part.slips for v in variants(kind) for part in v.parts)


@every_kind
def test_its_text_is_typeset_and_in_the_course_s_words(kind):
    for text in {text for variant in variants(kind) for text in texts(variant)}:
        assert not re.search(r"np\.|array\(|\d\.\d{7}|\bnan\b|\+ -|- -|-0(?![.\d])|[\a\b\t\v\f\r]", text), (
            text
        )
        assert not AVOIDED.search(text), text
    for text in {text for variant in variants(kind)[: SOLVED_SEEDS // 10] for text in texts(variant)}:
        assert not re.search(r"[$\\]", re.sub(r"<math.*?</math>", "", to_html(text), flags=re.S)), text


@every_kind
def test_its_figure_is_drawn_with_room_to_pick_each_point(kind):
    if kind.form in WITH_FIGURE:
        assert all(variant.figure for variant in variants(kind))
    picks = [any(getattr(part, "mode", "") == "points" for part in v.parts) for v in variants(kind)]
    assert set(picks) == {kind.form == "mark"}
    for figure in (variant.figure for variant in variants(kind) if variant.figure):
        assert len(figure.alt) > 20 and not re.search(r"[$\\]|np\.", figure.alt), figure.alt
    rendered = variants(kind)[: course.how_many(2, quick=1)]
    for figure in (variant.figure for variant in rendered if variant.figure):
        picture = figure.render()
        places = np.reshape(list(picture.points.values()), (-1, 2)) * (picture.width, picture.height)
        assert all(np.hypot(*(p - q)) >= 24 for p, q in combinations(places, 2))


def test_every_taught_lesson_has_its_share_of_the_bank():
    kinds = [kind for kind in bank.public() if not is_true_or_false(kind)]
    own = Counter(kind.lesson for kind in kinds if not kind.also)
    assert all(own[name] >= (6 if name in course.CORE else 3) for name in course.TAUGHT)
    forms = Counter(kind.form for kind in kinds)
    assert (
        sum(bool(kind.also) for kind in kinds) >= 8
        and forms["mark"] >= 4
        and forms["mark"] + forms["read"] >= 15
    )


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
