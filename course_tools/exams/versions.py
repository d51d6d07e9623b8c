"""Choose the variants for the versions of an exam, so that a number copied from a neighbor earns nothing."""

from itertools import combinations
from statistics import mode

from course_practice import Kind, Variant
from course_practice.variants import Number

MOST_CANDIDATES = 300


def draw_versions(kind: Kind, count: int, seed: int) -> list[Variant]:
    """`count` variants that share as few numeric answers as can be found. Fewer, if the kind has no more."""
    # A kind may be slow to draw, so look among a few variants before many.
    for size in (count, 3 * count, 10 * count, MOST_CANDIDATES):
        candidates = kind.variants(size, seed)
        chosen = least_alike(worth_the_same(candidates), count)
        has_no_more = len(candidates) < size
        is_good = len(chosen) == count and not any_share_an_answer(chosen)
        if has_no_more or is_good:
            break
    return chosen


def worth_the_same(candidates: list[Variant]) -> list[Variant]:
    """Those with the commonest total of marks, so that every version is out of the same."""
    commonest = mode(candidate.marks for candidate in candidates)
    return [candidate for candidate in candidates if candidate.marks == commonest]


def least_alike(candidates: list[Variant], count: int) -> list[Variant]:
    """Take candidates one at a time: always the first of those that share least with the ones taken."""
    left = list(candidates)
    chosen: list[Variant] = []
    while left and len(chosen) < count:
        overlaps = []
        for candidate in left:
            overlaps.append(sum(shared_answers(candidate, variant) for variant in chosen))
        best = overlaps.index(min(overlaps))
        chosen.append(left.pop(best))
    return chosen


def any_share_an_answer(variants: list[Variant]) -> bool:
    return any(shared_answers(first, second) > 0 for first, second in combinations(variants, 2))


def shared_answers(first: Variant, second: Variant) -> int:
    """The number of parts in which one number would be marked right in both variants.

    Choices are left to chance. If they had to differ, a neighbor's "Yes" would give away one's own "No".
    """
    count = 0
    for one, other in zip(first.parts, second.parts):
        if not isinstance(one, Number) or not isinstance(other, Number):
            continue
        if abs(one.answer - other.answer) <= one.tolerance + other.tolerance:
            count += 1
    return count
