"""14. Digits"""

import numpy as np
from numpy.random import Generator

from course_practice import (
    Variant,
    equals,
    integers,
    kind,
    listing,
    number,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part

from ._shared import which

LESSON = "14_digits"


@kind(LESSON, "Precision and recall", "compute", minutes=3)
def precision_and_recall(rng: Generator) -> Variant:
    """Precision and recall from a confusion matrix"""
    counts = integers(rng, 0, 6, (3, 3)) + np.diag(integers(rng, 8, 30, 3))
    digits = np.sort(integers(rng, 0, 9, 3, distinct=True))
    k = integers(rng, 0, 2)
    hits = counts[k, k]
    predicted = counts[:, k].sum()
    true = counts[k].sum()
    require(predicted % 5 == 0 and true % 4 == 0)  # easy to divide by

    rows = {"Predicted:": digits}
    for digit, row in zip(digits, counts):
        rows[f"true {digit}"] = row

    text = "Here is a confusion matrix." + table(rows)
    parts = [
        number(
            f"What is the precision for the class {digits[k]}?",
            hits / predicted,
            slips=[(hits / true, "That is the recall. Divide by the column's sum.")],
        ),
        number(
            "What is its recall?",
            hits / true,
            slips=[(hits / predicted, "That is the precision. Divide by the row's sum.")],
        ),
    ]
    working = steps(
        f"{predicted} points are predicted to be {digits[k]}, "
        f"and {hits} of them are: ${hits} / {predicted} {equals(hits / predicted)}$.",
        f"{true} points really are, and {hits} of them are found: ${hits} / {true} {equals(hits / true)}$.",
    )
    return Variant(text, parts, working, given=dict(counts=counts, k=k))


@kind(LESSON, "One-vs-rest", "compute", minutes=3)
def highest_score(rng: Generator) -> Variant:
    """Predict by one-vs-rest, and fool it"""
    names = "ABC"
    W = integers(rng, -3, 3, (3, 2))
    b = integers(rng, -4, 2, 3)
    x = integers(rng, 1, 3, 2)
    z = W @ x + b
    first, second, _ = np.argsort(-z)
    lead = z[first] - z[second]
    gain = W[second, 0] - W[first, 0]
    require(len(set(z)) == 3)
    require(gain > 0)
    require(W[second, 0] == W[:, 0].max())  # so that the third cannot catch up sooner
    step = lead / gain

    step_slips = []
    if gain > 1:
        step_slips.append((lead, "Divide the gap by the difference of the two weights."))

    text = (
        f"Three one-vs-rest classifiers have these weights and biases. The input is $x = {vector(x)}$."
        + table({"Class": names, "$w$": W, "$b$": b})
    )
    parts: list[Part] = [
        which(
            "Which class is predicted?",
            names[first],
            f"The scores are {listing(z)}, and the highest wins.",
        ),
        number(
            "By how much must $x_1$ rise, for another class to tie with it?",
            step,
            slips=step_slips,
            marks=2,
        ),
    ]
    working = steps(
        f"The scores are {listing(z)}, so it is {names[first]}.",
        f"{names[second]} is {lead} behind, and gains {gain} for each unit of $x_1$. "
        f"It ties after ${tex(step)}$.",
    )
    return Variant(text, parts, working, given=dict(W=W, b=b, x=x))


@kind(LESSON, "The test, and its uncertainty", "compute", minutes=3)
def paired_comparison(rng: Generator) -> Variant:
    """Compare two classifiers on the same test set"""
    both = integers(rng, 3, 12)
    only_a = integers(rng, 3, 7)
    only_b = integers(rng, 0, 1)
    tosses = only_a + only_b
    outcomes = 2**tosses
    # The test is two-sided, so each outcome in B's favor has a mirror image in A's.
    in_favor_of_b = 1 if only_b == 0 else 1 + tosses
    chance = 2 * in_favor_of_b / outcomes

    chance_slips = [(chance / 2, "That counts only the splits in B's favor. Count those in A's favor too.")]
    if only_b == 1:
        chance_slips.append((2 * tosses / outcomes, "Add the cases in which the same one is always wrong."))

    text = (
        f"On the same test digits, classifier A makes {both + only_a} errors and B makes {both + only_b}. "
        f"On {both} digits both are wrong."
    )
    parts = [
        number(
            "On how many digits is exactly one of them wrong?",
            tosses,
            slips=[(tosses + both, "Leave out the digits on which both are wrong.")],
        ),
        number(
            "If each of those were a fair coin toss, "
            "what is the chance of a split at least this uneven, in favor of either classifier?",
            chance,
            slips=chance_slips,
            marks=2,
        ),
    ]
    working = steps(
        f"Only A is wrong on {only_a}, and only B on {only_b}. That makes {tosses}.",
        f"Of the $2^{tosses}$ equally likely outcomes, "
        f"B is the wrong one at most this often in {in_favor_of_b}, and A in as many. "
        f"The chance is ${2 * in_favor_of_b} / {outcomes} {equals(chance)}$.",
    )
    return Variant(text, parts, working, given=dict(both=both, a=both + only_a, b=both + only_b))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Precision and recall",
        "A classifier that always predicts 8 has a perfect recall for the class 8.",
        "A classifier that always predicts 8 has a perfect precision for the class 8.",
        "It finds every 8, but most of what it calls 8 is not.",
    ),
    (
        "One-vs-rest",
        "For ten classes, one-vs-rest trains ten classifiers.",
        "For ten classes, one-vs-rest trains forty-five classifiers.",
        "It trains one for each class. One for each pair is one-vs-one.",
    ),
    (
        "Fooling the classifier",
        "If the pixels of every image are shuffled in the same way, "
        "a retrained linear classifier is just as accurate.",
        "If the pixels of every image are shuffled in the same way, "
        "a retrained linear classifier is much less accurate.",
        "It does not know which pixels are neighbors. Its weights are shuffled too.",
    ),
    (
        "The confusion matrix",
        "The diagonal of a confusion matrix adds up to the number of correct predictions.",
        "The diagonal of a confusion matrix adds up to the number of test points.",
        "The entries off the diagonal count the mistakes.",
    ),
    (
        "The test, and its uncertainty",
        "Only the test points on which two classifiers differ show which is better.",
        "Only the test points on which two classifiers agree show which is better.",
        "Points on which they agree add equally to both error counts.",
    ),
)
