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
    one_of,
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


@kind(LESSON, "The softmax function", "compute", minutes=3)
def softmax_probabilities(rng: Generator) -> Variant:
    """Probabilities from three scores"""
    exponentials = integers(rng, 2, 9, 3, distinct=True)
    k = integers(rng, 0, 2)
    name = "ABC"[k]
    z = np.log(exponentials)
    total = exponentials.sum()
    p = exponentials[k] / total
    squares = exponentials**2
    p_doubled = squares[k] / squares.sum()

    scores = ", ".join(rf"$z_{letter} = \ln {value}$" for letter, value in zip("ABC", exponentials))
    text = f"Softmax regression gives a point these three scores: {scores}."
    parts = [
        number(
            f"What is the probability of class {name}?",
            p,
            slips=[(z[k] / z.sum(), "Take the exponential of each score before you divide by the total.")],
        ),
        number(
            "All the weights are doubled, and so are the scores. What is that probability now?",
            p_doubled,
            slips=[(p, "Adding a number to every score changes nothing, but doubling widens the gaps.")],
            marks=2,
        ),
    ]
    working = steps(
        f"The exponentials are {listing(exponentials)}, "
        f"so $p_{name} = {exponentials[k]} / {total} {equals(p)}$.",
        f"Doubling a score squares its exponential. That gives {listing(squares)}, "
        f"so $p_{name} = {squares[k]} / {squares.sum()} {equals(p_doubled)}$.",
    )
    return Variant(text, parts, working, given=dict(z=z, k=k))


@kind(LESSON, "The gradient of softmax regression", "compute", minutes=4)
def softmax_step(rng: Generator) -> Variant:
    """One gradient step of softmax regression"""
    tenths = integers(rng, 1, 6, 2)
    require(tenths.sum() < 10)
    p = rng.permutation([*tenths, 10 - tenths.sum()]) / 10
    true, rival, _ = rng.permutation(3).tolist()
    true_name, rival_name = "ABC"[true], "ABC"[rival]
    feature = integers(rng, 2, 5)
    weight = integers(rng, -2, 2)
    eta = one_of(rng, [0.1, 0.2, 0.5])
    true_slope = (p[true] - 1) * feature
    rival_slope = p[rival] * feature
    new_weight = weight - eta * rival_slope

    text = (
        f"A point's true class is {true_name}, and its first feature is $\\phi_1 = {feature}$. "
        "Softmax regression gives it these probabilities." + table({"Class": "ABC", "$p$": p})
    )
    parts = [
        number(
            "What is the derivative of its cross-entropy "
            f"with respect to class {true_name}'s weight for that feature?",
            true_slope,
            slips=[
                (-true_slope, "It is the probability minus the target, and not the reverse."),
                (p[true] - 1, "That is the derivative with respect to the score. Multiply by the feature."),
            ],
        ),
        number(
            f"Class {rival_name}'s weight for that feature is ${weight}$. "
            rf"What is it after one step of gradient descent on this point, with $\eta = {tex(eta)}$?",
            new_weight,
            slips=[
                (weight + eta * rival_slope, "Step against the gradient."),
                (weight, "Every class's score is in the softmax's total, so every class has a gradient."),
            ],
            tolerance=0.002,
            marks=2,
        ),
    ]
    working = steps(
        f"The true class has the target 1, so the derivative is "
        rf"$({tex(p[true])} - 1) \times {feature} = {tex(true_slope)}$.",
        f"Class {rival_name} has the target 0, so its derivative is "
        rf"${tex(p[rival])} \times {feature} = {tex(rival_slope)}$. "
        rf"The weight becomes ${weight} - {tex(eta)} \times {tex(rival_slope)} = {tex(new_weight)}$.",
    )
    given = dict(p=p, true=true, rival=rival, feature=feature, weight=weight, eta=eta)
    return Variant(text, parts, working, given=given)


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
        "If all ten one-vs-rest scores are negative, the prediction is the class whose score is nearest 0.",
        "If all ten one-vs-rest scores are positive, the prediction is the class whose score is nearest 0.",
        "The highest score wins, whatever its sign.",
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
        "Precision and recall",
        "Raising the bias of the classifier for 8 can lower the precision for the class 8.",
        "Raising the bias of the classifier for 8 can lower the recall for the class 8.",
        "More digits are called 8. Every 8 that was found is still found, but there may be new false alarms.",
    ),
    (
        "The test, and its uncertainty",
        "On one test set, 10 errors against 4 is stronger evidence if the 4 are among the 10.",
        "On one test set, 10 errors against 4 is weaker evidence if the 4 are among the 10.",
        "The digits that only one gets wrong then split 6 to 0, which fair coins do less often than 10 to 4.",
    ),
    (
        "The softmax function",
        "Adding 2 to every score leaves the softmax's probabilities as they were.",
        "Multiplying every score by 2 leaves the softmax's probabilities as they were.",
        "The probabilities depend on the differences between the scores, which only the multiplying changes.",
    ),
)
