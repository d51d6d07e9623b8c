"""A number that is right in one version of an exam is wrong in the others."""

from collections import Counter
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from course_practice import Variant, bank, integers, kind, number
from course_practice.variants import Number
from course_tools.cli import main
from course_tools.exams.versions import draw_versions

FIVE_ANSWERS = """
from course_practice import Variant, integers, kind, number

@kind("02_overfitting", "Recap", "compute", minutes=2)
def remainder(rng):
    n = integers(rng, 100, 999)
    return Variant(f"Divide {n} by 5.", [number("What is the remainder?", n % 5)], "Look at the last digit.")
"""


def answers_on_the_keys(tmp_path, versions):
    (tmp_path / "own.py").write_text(FIVE_ANSWERS, encoding="utf-8")
    main(
        ["exam", str(tmp_path / "out"), str(tmp_path / "own.py"), "--versions", str(versions), "--seed", "1"]
    )
    keys = [BeautifulSoup(path.read_bytes(), "html.parser") for path in tmp_path.glob("out/key-*.html")]
    return Counter(key.select_one(".part b").text for key in keys)


@pytest.mark.parametrize("kind", bank.public(), ids=lambda kind: kind.name)
def test_four_versions_are_worth_the_same_and_share_no_number(kind):
    versions = draw_versions(kind, 4, seed=0)
    assert len({variant.marks for variant in versions}) == 1
    assert len({variant.content for variant in versions}) == 4
    for parts in zip(*(variant.parts for variant in versions)):
        if isinstance(parts[0], Number):
            accepted = sorted((p.answer - p.tolerance, p.answer + p.tolerance) for p in parts)
            assert all(lower[1] < upper[0] for lower, upper in pairwise(accepted)), parts[0].prompt


def test_answers_that_differ_by_less_than_the_tolerance_count_as_shared():
    @kind("02_overfitting", "Recap", "compute", minutes=1)
    def roughly(rng):
        n = integers(rng, 0, 100)
        return Variant(f"Take {n}.", [number("What is it, roughly?", n, tolerance=10)], "That is all.")

    for seed in range(10):
        first, second = draw_versions(roughly, 2, seed)
        assert abs(first.parts[0].answer - second.parts[0].answer) > 20


def test_the_keys_use_every_answer_before_any_is_used_twice(tmp_path, capsys):
    assert answers_on_the_keys(tmp_path, 5) == dict.fromkeys("01234", 1)
    assert "share" not in capsys.readouterr().out


def test_with_more_versions_than_answers_they_are_spread_evenly_and_the_kind_is_named(tmp_path, capsys):
    assert answers_on_the_keys(tmp_path, 10) == dict.fromkeys("01234", 2)
    assert "'remainder' has too few different answers for 10 versions" in capsys.readouterr().out
