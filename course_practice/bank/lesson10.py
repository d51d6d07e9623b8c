"""10. Your own data"""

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
    products,
    require,
    steps,
    true_or_false,
)
from course_practice.variants import Part

from ._shared import yes_or_no

LESSON = "10_your_own_data"


@kind(LESSON, "Split first, then scale", "compute", minutes=3)
def scale_a_new_row(rng: Generator) -> Variant:
    """Min–max scaling without leakage"""
    low = integers(rng, 1, 30)
    width = one_of(rng, [8, 10, 20, 40])
    high = low + width
    between = low + integers(rng, 1, width - 1, 2, distinct=True)
    train = rng.permutation([low, high, *between])
    inside = low + integers(rng, 1, width - 1)
    beyond = high + integers(rng, 1, 6)
    held = np.array([inside, beyond])
    u = 2 * (held - low) / width - 1

    parts = []
    for x, scaled in zip(held, u):
        leaky = 2 * (x - low) / (beyond - low) - 1
        slips = [
            (leaky, "The range must come from the training rows alone."),
            ((scaled + 1) / 2, "That is for the range from 0 to 1."),
        ]
        parts.append(number(f"What does {x} become?", scaled, slips=slips))

    text = (
        f"A column has the training values {listing(train)}, and the held-out values {listing(held)}. "
        "It is scaled to the range from $-1$ to $1$ by min–max scaling."
    )
    working = (
        f"The training values run from {low} to {high}, so $u = (2x - {low + high}) / {width}$. "
        f"That gives {listing(u)}. A held-out value may fall outside the range."
    )
    return Variant(text, parts, working, given=dict(train=train, held=held))


@kind(LESSON, "Comparing with a baseline", "compute", minutes=4)
def beat_the_baseline(rng: Generator) -> Variant:
    """Does a classifier beat the baseline?"""
    H = one_of(rng, [100, 400, 900, 2500])
    p = one_of(rng, [0.1, 0.2, 0.36])  # error rates for which p (1 − p) has a neat root
    error = np.sqrt(p * (1 - p) / H)
    rare = round(H * (p + error * one_of(rng, [0.5, 1, 3, 4])))  # never close to two standard errors
    require(rare < H / 2)
    gap = (rare / H - p) / error
    verdict = "Yes" if gap > 2 else "No"
    reason = f"The gap is about {gap:.1f} standard errors."

    text = (
        f"Most training rows are negative. Of {H} held-out rows, {rare} are positive. "
        f"A classifier misclassifies {round(p * H)} of the {H}."
    )
    parts: list[Part] = [
        number(
            "What is the baseline's error rate, as a fraction of 1?",
            rare / H,
            slips=[
                (1 - rare / H, "That is its accuracy."),
                (0.5, "The baseline predicts the majority class."),
            ],
            tolerance=0.002,
        ),
        number(
            "What is the standard error of the classifier's error rate?",
            error,
            slips=[(error**2, "That is the variance.")],
            tolerance=0.0006,
        ),
        yes_or_no(
            "Is it better than the baseline by more than two of those standard errors?",
            is_yes=gap > 2,
            why=reason,
        ),
    ]
    working = steps(
        f"It always predicts negative, so its error rate is ${rare} / {H} {equals(rare / H)}$.",
        rf"$\sqrt{{{products(p, 1 - p)} / {H}}} {equals(error)}$.",
        f"{verdict}. {reason}",
    )
    return Variant(text, parts, working, given=dict(H=H, rare=rare, wrong=round(p * H)))


@kind(LESSON, "Categorical inputs and one-hot encoding", "compute", minutes=2)
def one_hot_columns(rng: Generator) -> Variant:
    """The design matrix of a table with categories"""
    D = integers(rng, 2, 6)
    first = integers(rng, 3, 7)
    second = integers(rng, 2, 12)
    columns = 1 + D + first + second

    text = (
        f"A table has {D} numeric inputs, and two categorical ones with {first} and {second} categories. "
        "The design matrix has a constant, the numeric inputs, "
        "and a one-hot encoding of each categorical one."
    )
    parts = [
        number(
            "How many columns does it have?",
            columns,
            slips=[
                (columns - 1, "Count the constant too."),
                (1 + D + first * second, "Each input is encoded by itself."),
            ],
        ),
        number(
            "At most how many of them can be linearly independent?",
            columns - 2,
            slips=[
                (columns, "One input's indicators add up to the constant."),
                (columns - 1, "That happens for both categorical inputs."),
            ],
        ),
    ]
    working = steps(
        f"$1 + {D} + {first} + {second} = {columns}$.",
        "The indicators of each categorical input add up to the constant. "
        f"So one of each is redundant, which leaves {columns - 2}.",
    )
    return Variant(text, parts, working, given=dict(D=D, first=first, second=second))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Split first, then scale",
        "Min–max scaling to $[-1, 1]$ always sends the midpoint of the training range to 0.",
        "Min–max scaling to $[-1, 1]$ always sends the mean of the training values to 0.",
        "It uses only the least and the greatest value. It is standardization that sends the mean to 0.",
    ),
    (
        "Split first, then scale",
        "With an L² penalty, the unit of an input can change the predictions.",
        "With no penalty, the unit of an input can change the least-squares predictions.",
        "The weight can make up for any unit, unless its size is penalized.",
    ),
    (
        "Categorical inputs and one-hot encoding",
        "With a bias and an indicator for every category, the ridge weights are unique.",
        "With a bias and an indicator for every category, the least-squares weights are unique.",
        "The indicators add up to the column of ones, so many weights give the same predictions. "
        "A penalty chooses one of them.",
    ),
    (
        "The standard error of an error rate",
        "Four times as many held-out rows halve the standard error of an error rate.",
        "Twice as many held-out rows halve the standard error of an error rate.",
        r"It is proportional to $1 / \sqrt H$.",
    ),
    (
        "Comparing with a baseline",
        "With two classes, the baseline's accuracy on the held-out rows can be below 50%.",
        "With two classes, the baseline's accuracy on the training rows can be below 50%.",
        "It predicts the majority class of the training rows, which may be rare in the held-out rows.",
    ),
)
