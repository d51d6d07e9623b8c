"""10. Your own data"""

import numpy as np
from numpy.random import Generator

from .. import (
    Variant,
    choice,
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

LESSON = "10_your_own_data"


@kind(LESSON, "Split first, then scale", "compute", minutes=3)
def scale_a_new_row(rng: Generator) -> Variant:
    """Min–max scaling without leakage"""
    low, width = integers(rng, 1, 30), one_of(rng, [8, 10, 20, 40])
    train = rng.permutation([low, low + width, *(low + integers(rng, 1, width - 1, 2, distinct=True))])
    held = low + np.array([integers(rng, 1, width - 1), width + integers(rng, 1, 6)])
    u, leaky = 2 * (held - low) / width - 1, 2 * (held - low) / (held[1] - low) - 1
    leak, unit = "The range must come from the training rows alone.", "That is for the range from 0 to 1."
    return Variant(
        f"A column has the training values {listing(train)}, and the held-out values {listing(held)}. "
        "It is scaled to the range from $-1$ to $1$ by min–max scaling.",
        [
            number(f"What does {x} become?", a, [(b, leak), ((a + 1) / 2, unit)])
            for x, a, b in zip(held, u, leaky)
        ],
        f"The training values run from {low} to {low + width}, so $u = (2x - {2 * low + width}) / {width}$. "
        f"That gives {listing(u)}. A held-out value may fall outside the range.",
        given=dict(train=train, held=held),
    )


@kind(LESSON, "Comparing with a baseline", "compute", minutes=4)
def beat_the_baseline(rng: Generator) -> Variant:
    """Does a classifier beat the baseline?"""
    H, p = one_of(rng, [100, 400, 900, 2500]), one_of(rng, [0.1, 0.2, 0.36])
    error = np.sqrt(p * (1 - p) / H)
    rare = round(H * (p + error * one_of(rng, [0.5, 1, 3, 4])))
    require(rare < H / 2)
    gap = (rare / H - p) / error
    verdict, other = ("Yes", "No") if gap > 2 else ("No", "Yes")
    return Variant(
        f"Most training rows are negative. Of {H} held-out rows, {rare} are positive. "
        f"A classifier misclassifies {round(p * H)} of the {H}.",
        [
            number(
                "What is the baseline's error rate, as a fraction of 1?",
                rare / H,
                [(1 - rare / H, "That is its accuracy."), (0.5, "The baseline predicts the majority class.")],
                tolerance=0.002,
            ),
            number(
                "What is the standard error of the classifier's error rate?",
                error,
                [(error**2, "That is the variance.")],
                tolerance=0.0006,
            ),
            choice(
                None,
                "Is it better than the baseline by more than two of those standard errors?",
                verdict,
                {other: f"The gap is about {gap:.1f} standard errors."},
            ),
        ],
        steps(
            f"It always predicts negative, so its error rate is ${rare} / {H} {equals(rare / H)}$.",
            rf"$\sqrt{{{products(p, 1 - p)} / {H}}} {equals(error)}$.",
            f"{verdict}. The gap is about {gap:.1f} standard errors.",
        ),
        given=dict(H=H, rare=rare, wrong=round(p * H)),
    )


@kind(LESSON, "Categorical inputs and one-hot encoding", "compute", minutes=2)
def one_hot_columns(rng: Generator) -> Variant:
    """The design matrix of a table with categories"""
    D, first, second = integers(rng, 2, 6), integers(rng, 3, 7), integers(rng, 2, 12)
    columns = 1 + D + first + second
    return Variant(
        f"A table has {D} numeric inputs, and two categorical ones with {first} and {second} categories. "
        "The design matrix has a constant, the numeric inputs, "
        "and a one-hot encoding of each categorical one.",
        [
            number(
                "How many columns does it have?",
                columns,
                [
                    (columns - 1, "Count the constant too."),
                    (1 + D + first * second, "Each input is encoded by itself."),
                ],
            ),
            number(
                "At most how many of them can be linearly independent?",
                columns - 2,
                [
                    (columns, "One input's indicators add up to the constant."),
                    (columns - 1, "That happens for both categorical inputs."),
                ],
            ),
        ],
        steps(
            f"$1 + {D} + {first} + {second} = {columns}$.",
            "The indicators of each categorical input add up to the constant. "
            f"So one of each is redundant, which leaves {columns - 2}.",
        ),
        given=dict(D=D, first=first, second=second),
    )


statements = true_or_false(
    LESSON,
    (
        "Split first, then scale",
        "After min–max scaling, a held-out value can lie outside the chosen range.",
        "After min–max scaling, a training value can lie outside the chosen range.",
        "The range is that of the training rows.",
    ),
    (
        "Split first, then scale",
        "With an L² penalty, the unit of an input can change the predictions.",
        "With no penalty, the unit of an input can change the least-squares predictions.",
        "The weight can make up for any unit, unless its size is penalized.",
    ),
    (
        "Categorical inputs and one-hot encoding",
        "Numbering three categories 0, 1, 2 makes a linear model put the second halfway between the others.",
        "One-hot encoding of three categories makes a linear "
        "model put the second halfway between the others.",
        "The numbers share one weight. Indicators each have their own.",
    ),
    (
        "The standard error of an error rate",
        "Four times as many held-out rows halve the standard error of an error rate.",
        "Twice as many held-out rows halve the standard error of an error rate.",
        r"It is proportional to $1 / \sqrt H$.",
    ),
    (
        "Comparing with a baseline",
        "If 98% of the rows are of one class, 95% accuracy is worse than the baseline.",
        "If 98% of the rows are of one class, 95% accuracy is better than the baseline.",
        "The baseline always predicts the most common class, and so has 98%.",
    ),
)
