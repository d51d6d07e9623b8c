"""4. The AND gate"""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_utils import plots

from .. import (
    Figure,
    Variant,
    integers,
    kind,
    labeled,
    linear,
    listing,
    number,
    one_of,
    pick,
    plane,
    require,
    select,
    table,
    tex,
    true_or_false,
    vector,
)
from ._shared import in_words, sign_slip, yes_or_no

LESSON = "04_and_gate"
ROWS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
RULE = r"It predicts 1 when $z \ge 0$, and 0 otherwise."

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "NOR": (1, 0, 0, 0)}


def positives(names: Iterable[str], z: Iterable[float]) -> tuple[dict[str, str], dict[str, str]]:
    """The options whose score is at least 0, and the others."""
    reasons = [
        (name, s, f"Its score is ${tex(s)}$." + " A tie is positive." * bool(s == 0))
        for name, s in zip(names, z)
    ]
    return {k: why for k, s, why in reasons if s >= 0}, {k: why for k, s, why in reasons if s < 0}


@kind(LESSON, "Linear classifiers", "compute", minutes=3)
def remove_the_threshold(rng: Generator) -> Variant:
    """Rewrite a classifier with a dummy feature"""
    w, (b, r), X = (
        integers(rng, -3, 3, 2, zero=False),
        integers(rng, -4, 5, 2, zero=False),
        integers(rng, -2, 3, (4, 2)),
    )
    z = X @ w + b - r
    require(0 in z and len(np.unique(X, axis=0)) == 4)
    return Variant(
        rf"A classifier predicts 1 if ${linear([*w, b])} \ge {r}$, and 0 otherwise. "
        "Rewrite it with a dummy feature and the threshold 0, keeping $w_1$ and $w_2$.",
        [
            number(
                "What is $w_0$?",
                b - r,
                [
                    (b + r, "Subtract the threshold from both sides."),
                    (b, "The threshold must become part of the bias."),
                ],
            ),
            select(
                None,
                "Select every point for which it predicts 1.",
                *positives((f"${vector(x)}$" for x in X), z),
            ),
        ],
        f"Subtracting ${r}$ gives $z = {linear([b - r, *w], ['', 'x_1', 'x_2'])}$."
        + table({"$x$": X, "$z$": z})
        + "A score of 0 or more predicts 1.",
        given=dict(w=w, b=b, r=r, X=X),
    )


@kind(LESSON, "AND is four inequalities", "compute", minutes=2)
def truth_table(rng: Generator) -> Variant:
    """From weights to a truth table"""
    w = np.array([integers(rng, -6, 6) / 2, *integers(rng, -3, 3, 2, zero=False)])
    z = w[0] + ROWS @ w[1:]
    return Variant(
        "A linear classifier has the score $z = w_0 + w_1 x_1 + w_2 x_2$, "
        f"with $(w_0, w_1, w_2) = {vector(w)}$. Its inputs are 0 or 1. {RULE}",
        [
            select(
                None,
                "Select every input $(x_1, x_2)$ for which it predicts 1.",
                *positives((f"${vector(x)}$" for x in ROWS), z),
            )
        ],
        "Compute $z = w_0 + w_1 x_1 + w_2 x_2$ in each row."
        + table({"$x$": ROWS, "$z$": z, r"$\hat y$": 1 * (z >= 0)}),
        given=dict(w=w),
    )


@kind(LESSON, "AND is four inequalities", "compute", minutes=4)
def range_of_the_bias(rng: Generator) -> Variant:
    """All the biases that compute a gate"""
    name = one_of(rng, list(GATES))
    y = np.array(GATES[name])
    w = integers(rng, 1, 6, 2, distinct=True)
    if name in ("NAND", "NOR"):
        w = -w
    sums = ROWS @ w
    low = -sums[y == 1].min()
    high = -sums[y == 0].max()
    end = one_of(rng, ["lower", "upper"])

    constraints = []
    for total, label in zip(sums, y):
        relation = r"\ge" if label == 1 else "<"
        constraints.append(f"${linear([1, total], ['w_0', ''])} {relation} 0$")
    sign = "Check the sign, when you move a sum to the other side."
    return Variant(
        f"A linear classifier with $w_1 = {w[0]}$ and $w_2 = {w[1]}$ must compute {name}. {RULE}"
        + table({"$x$": ROWS, "$y$": y})
        + "The biases $w_0$ that work form an interval.",
        [
            number("What is its lower end?", low, sign_slip(low, sign)),
            number("What is its upper end?", high, sign_slip(high, sign)),
            yes_or_no(
                f"With $w_0$ exactly at its {end} end, are all four rows correct?",
                is_yes=end == "lower",
                why="A tie predicts 1, so it is correct only where $y = 1$.",
            ),
        ],
        rf"The rows require {listing(constraints)}. Together they say ${low} \le w_0 < {high}$: "
        "the lower end works, and at the upper end one row is wrong.",
        given=dict(w=w, y=y, end=end),
    )


@kind(LESSON, "The decision boundary is a hyperplane", "read", minutes=3)
def read_the_hyperplane(rng: Generator) -> Variant:
    """Read a classifier's weights from its decision boundary"""
    w, p = integers(rng, -3, 3, 2, zero=False), integers(rng, -2, 2, 2)
    q, b = p + (-w[1], w[0]), -w @ p
    require(b and np.gcd(*w) == 1 and np.abs(q).max() <= 4)
    side = "above" if w[1] > 0 else "below"

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, b, label=None)
        ax.plot(*np.transpose([p, q]), "ko")
        for sign, text in [(1, "predicts 1"), (-1, "predicts 0")]:
            across, up = sign * np.sign(w) * (3.2, 4.2)
            ax.text(across, up, text, ha="center", va="center")

    require(min(np.sign(w) * (3.2, 4.2) @ w + s * b for s in (-1, 1)) > 1.5 * norm(w))
    sign = "Check the sign: the normal vector points to the side that predicts 1."
    return Variant(
        "The figure shows the decision boundary of $z = w_0 + w_1 x_1 + w_2 x_2$. "
        rf"Its weights are scaled so that $\lvert w_2 \rvert = {abs(w[1])}$.",
        [number(f"What is $w_{j}$?", value, [(-value, sign)]) for j, value in [(2, w[1]), (1, w[0]), (0, b)]],
        f"The line passes through ${vector(p)}$ and ${vector(q)}$, so it runs along ${vector(q - p)}$. "
        f"The normal vector is perpendicular to that, and points {side} the line: "
        f"$(w_1, w_2) = {vector(w)}$. The score at ${vector(p)}$ must be 0, so $w_0 = {b}$.",
        Figure(
            f"A line through {vector(p)} and {vector(q)}. The side {side} it predicts 1.",
            [plane(-4, 4)],
            draw,
        ),
        given=dict(p=p, q=q, size=abs(w[1]), corner=np.sign(w) * (3.2, 4.2)),
    )


@kind(LESSON, "Weight space and the feasible region", "mark", minutes=4)
def feasible_weights(rng: Generator) -> Variant:
    """Pick the feasible points of weight space"""
    positive, negative = integers(rng, -2, 2, (2, 2))
    W = np.unique(integers(rng, -3, 3, (6, 2)), axis=0)
    points, first, second = labeled(W), W @ positive, W @ negative
    reasons = {
        k: f"The two examples get the scores ${a}$ and ${b}$." for k, a, b in zip(points, first, second)
    }
    right = {k: reasons[k] for k, a, b in zip(points, first, second) if a >= 0 > b}
    require(len(W) == 6 and 2 <= len(right) <= 3 and positive.any() and (first < 0).any())
    return Variant(
        "A classifier has the score $z = w_1 x_1 + w_2 x_2$, with no bias. "
        f"{RULE} The training set is ${vector(positive)}$ with $y = 1$, "
        f"and ${vector(negative)}$ with $y = 0$.",
        [
            pick(
                "Pick every point of weight space that is feasible.",
                right,
                {k: reasons[k] for k in points if k not in right},
            )
        ],
        rf"The constraints are ${linear(positive, ['w_1', 'w_2'])} \ge 0$ "
        f"and ${linear(negative, ['w_1', 'w_2'])} < 0$."
        + table({"Point": points, "First score": first, "Second score": second})
        + f"Both hold at {listing(right)}.",
        Figure(
            in_words(W),
            [plane(-3, 3, xlabel="$w_1$", ylabel="$w_2$")],
            lambda ax: ax.plot(*W.T, "k*", markersize=12),
            points,
        ),
        given=dict(X=np.array([positive, negative])),
    )


@kind(LESSON, "Surrogate losses", "compute", minutes=3)
def summed_losses(rng: Generator) -> Variant:
    """The 0–1 loss and the hinge loss"""
    z = integers(rng, -6, 6, 7) / 2
    predicted = np.where(z >= 0, 1, 0)
    mistakes = integers(rng, 1, 5)
    is_wrong = rng.permutation(7) < mistakes
    y = np.where(is_wrong, 1 - predicted, predicted)
    s = (2 * y - 1) * z
    hinge = np.maximum(0, 1 - s)
    return Variant(
        f"A classifier gives seven examples these scores. {RULE}" + table({"$y$": y, "$z$": z}),
        [
            number(
                "What is the summed 0–1 loss?",
                mistakes,
                [(7 - mistakes, "Count the misclassified examples.")],
            ),
            number(
                r"What is the summed hinge loss, $\sum \max(0, 1 - s)$, where $s = (2y - 1)\,z$?",
                hinge.sum(),
                [
                    (hinge[is_wrong].sum(), "A correct example with $s < 1$ has a hinge loss too."),
                    (np.sum(1 - s), "A loss is never negative."),
                ],
                marks=2,
            ),
        ],
        table({"$s$": s, "0–1 loss": is_wrong.astype(int), "Hinge loss": hinge})
        + f"The sums are {mistakes} and ${tex(hinge.sum())}$.",
        given=dict(y=y, z=z),
    )


@kind(LESSON, "A feature map makes XOR separable", "compute", minutes=3)
def the_interaction_weight(rng: Generator) -> Variant:
    """The weight that makes XOR work"""
    w0 = integers(rng, -4, -1)
    w1, w2 = integers(rng, 0, 4, 2) - w0
    limit = -(w0 + w1 + w2)
    return Variant(
        rf"A classifier has the score $z = {linear([w0, w1, w2], ['', 'x_1', 'x_2'])} + w_3\, x_1 x_2$. "
        f"{RULE} It should compute XOR, which is 1 exactly when its two inputs differ.",
        [
            number(
                "It does so for every $w_3$ below a limit. What is the limit?",
                limit,
                [
                    (-limit, "Check the sign: the score at $(1, 1)$ must be negative."),
                    (-w1 - w2, "The bias is part of that score too."),
                ],
            ),
        ],
        f"The first three rows have the scores {listing([w0, w0 + w2, w0 + w1])}, "
        f"and are correct for any $w_3$. Row $(1, 1)$ needs ${-limit} + w_3 < 0$, so $w_3 < {limit}$.",
        given=dict(w=(w0, w1, w2)),
    )


statements = true_or_false(
    LESSON,
    (
        "Weight space and the feasible region",
        "In weight space, each training example is a half-space.",
        "In weight space, each linear classifier is a half-space.",
        "An example allows the weights on one side of a hyperplane. A classifier is one point there.",
    ),
    (
        "The decision boundary is a hyperplane",
        "With the bias kept separate, $w$ is perpendicular to the decision boundary.",
        "With the bias kept separate, $w$ is parallel to the decision boundary.",
        r"Any two points on the boundary have $w^\top (p - q) = 0$.",
    ),
    (
        "The decision boundary is a hyperplane",
        "Raising the bias enlarges the region that is predicted positive.",
        "Raising the bias shrinks the region that is predicted positive.",
        "Every score rises by the same amount.",
    ),
    (
        "XOR is not linearly separable",
        "If two weight vectors both classify a training set correctly, so does their average.",
        "If two weight vectors both classify a training set correctly, so does their difference.",
        "Each score of the average is the average of two scores with the same sign. "
        "A difference can have either sign.",
    ),
    (
        "Linear separability",
        "Exactly two of the sixteen gates with two inputs are not linearly separable.",
        "Exactly eight of the sixteen gates with two inputs are not linearly separable.",
        "Only XOR and XNOR put each class on a diagonal of the square.",
    ),
    (
        "Surrogate losses",
        "A correctly classified example can have a positive hinge loss.",
        "A misclassified example can have a hinge loss of zero.",
        "The hinge loss is zero only when the functional margin is at least 1.",
    ),
)
