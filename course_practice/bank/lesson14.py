"""14. Digits"""

import numpy as np
from numpy.random import Generator

from .. import (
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
from ._shared import which

LESSON = "14_digits"


@kind(LESSON, "Precision and recall", "compute", minutes=3)
def precision_and_recall(rng: Generator) -> Variant:
    """Precision and recall from a confusion matrix"""
    counts = integers(rng, 0, 6, (3, 3)) + np.diag(integers(rng, 8, 30, 3))
    digits, k = np.sort(integers(rng, 0, 9, 3, distinct=True)), integers(rng, 0, 2)
    hits, predicted, true = counts[k, k], counts[:, k].sum(), counts[k].sum()
    require(predicted % 5 == 0 == true % 4)
    rows = {f"true {d}": row for d, row in zip(digits, counts)}
    return Variant(
        "Here is a confusion matrix." + table({"Predicted:": digits} | rows),
        [
            number(
                f"What is the precision for the class {digits[k]}?",
                hits / predicted,
                [(hits / true, "That is the recall. Divide by the column's sum.")],
            ),
            number(
                "What is its recall?",
                hits / true,
                [(hits / predicted, "That is the precision. Divide by the row's sum.")],
            ),
        ],
        steps(
            f"{predicted} points are predicted to be {digits[k]}, "
            f"and {hits} of them are: ${hits} / {predicted} {equals(hits / predicted)}$.",
            f"{true} points really are, and {hits} of them are found: "
            f"${hits} / {true} {equals(hits / true)}$.",
        ),
        given=dict(counts=counts, k=k),
    )


@kind(LESSON, "One-vs-rest", "compute", minutes=3)
def highest_score(rng: Generator) -> Variant:
    """Predict by one-vs-rest, and fool it"""
    W, b, x = integers(rng, -3, 3, (3, 2)), integers(rng, -4, 2, 3), integers(rng, 1, 3, 2)
    z = W @ x + b
    first, second, _ = np.argsort(-z)
    gain = W[second, 0] - W[first, 0]
    require(len(set(z)) == 3 and gain > 0 and W[second, 0] == W[:, 0].max())
    step, names = (z[first] - z[second]) / gain, "ABC"
    return Variant(
        f"Three one-vs-rest classifiers have these weights and biases. The input is $x = {vector(x)}$."
        + table({"Class": names, "$w$": W, "$b$": b}),
        [
            which(
                "Which class is predicted?",
                names[first],
                f"The scores are {listing(z)}, and the highest wins.",
            ),
            number(
                "By how much must $x_1$ rise, for another class to tie with it?",
                step,
                [(z[first] - z[second], "Divide the gap by the difference of the two weights.")]
                if gain > 1
                else [],
                marks=2,
            ),
        ],
        steps(
            f"The scores are {listing(z)}, so it is {names[first]}.",
            f"{names[second]} is {z[first] - z[second]} behind, and gains {gain} for each unit of $x_1$. "
            f"It ties after ${tex(step)}$.",
        ),
        given=dict(W=W, b=b, x=x),
    )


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
    return Variant(
        f"On the same test digits, classifier A makes {both + only_a} errors and B makes {both + only_b}. "
        f"On {both} digits both are wrong.",
        [
            number(
                "On how many digits is exactly one of them wrong?",
                tosses,
                [(tosses + both, "Leave out the digits on which both are wrong.")],
            ),
            number(
                "If each of those were a fair coin toss, "
                "what is the chance of a split at least this uneven, in favor of either classifier?",
                chance,
                chance_slips,
                marks=2,
            ),
        ],
        steps(
            f"Only A is wrong on {only_a}, and only B on {only_b}. That makes {tosses}.",
            f"Of the $2^{tosses}$ equally likely outcomes, "
            f"B is the wrong one at most this often in {in_favor_of_b}, and A in as many. "
            f"The chance is ${2 * in_favor_of_b} / {outcomes} {equals(chance)}$.",
        ),
        given=dict(both=both, a=both + only_a, b=both + only_b),
    )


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
