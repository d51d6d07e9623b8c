"""4. The AND gate"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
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
from course_practice.variants import Part
from course_utils import plots

from ._shared import all_different, in_words, right_and_wrong, sign_slip, yes_or_no

LESSON = "04_and_gate"
ROWS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
RULE = r"It predicts 1 when $z \ge 0$, and 0 otherwise."

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "NOR": (1, 0, 0, 0)}


def positive_inputs(X: np.ndarray, z: np.ndarray) -> tuple[dict[str, str], dict[str, str]]:
    """The inputs as options: those whose score is at least 0, and the others."""
    reasons = {}
    for x, score in zip(X, z):
        reason = f"Its score is ${tex(score)}$."
        if score == 0:
            reason += " A tie is positive."
        reasons[f"${vector(x)}$"] = reason
    return right_and_wrong(reasons, z >= 0)


@kind(LESSON, "Linear classifiers", "compute", minutes=3)
def remove_the_threshold(rng: Generator) -> Variant:
    """Rewrite a classifier with a dummy feature"""
    w = integers(rng, -3, 3, 2, zero=False)
    b, r = integers(rng, -4, 5, 2, zero=False)  # the bias and the threshold
    X = integers(rng, -2, 3, (4, 2))
    z = X @ w + b - r
    require(0 in z)  # so that there is a tie to think about
    require(all_different(X))
    right, wrong = positive_inputs(X, z)

    text = (
        rf"A classifier predicts 1 if ${linear([*w, b])} \ge {r}$, and 0 otherwise. "
        "Rewrite it with a dummy feature and the threshold 0, keeping $w_1$ and $w_2$."
    )
    parts: list[Part] = [
        number(
            "What is $w_0$?",
            b - r,
            slips=[
                (b + r, "Subtract the threshold from both sides."),
                (b, "The threshold must become part of the bias."),
            ],
        ),
        select(None, "Select every point for which it predicts 1.", right, wrong),
    ]
    working = (
        f"Subtracting ${r}$ gives $z = {linear([b - r, *w], ['', 'x_1', 'x_2'])}$."
        + table({"$x$": X, "$z$": z})
        + "A score of 0 or more predicts 1."
    )
    return Variant(text, parts, working, given=dict(w=w, b=b, r=r, X=X))


@kind(LESSON, "AND is four inequalities", "compute", minutes=2)
def truth_table(rng: Generator) -> Variant:
    """From weights to a truth table"""
    w0 = integers(rng, -6, 6) / 2
    w1, w2 = integers(rng, -3, 3, 2, zero=False)
    w = np.array([w0, w1, w2])
    z = w0 + ROWS @ [w1, w2]
    y_hat = np.where(z >= 0, 1, 0)
    right, wrong = positive_inputs(ROWS, z)

    text = (
        "A linear classifier has the score $z = w_0 + w_1 x_1 + w_2 x_2$, "
        f"with $(w_0, w_1, w_2) = {vector(w)}$. Its inputs are 0 or 1. {RULE}"
    )
    parts = [select(None, "Select every input $(x_1, x_2)$ for which it predicts 1.", right, wrong)]
    working = "Compute $z = w_0 + w_1 x_1 + w_2 x_2$ in each row."
    working += table({"$x$": ROWS, "$z$": z, r"$\hat y$": y_hat})
    return Variant(text, parts, working, given=dict(w=w))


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

    text = (
        f"A linear classifier with $w_1 = {w[0]}$ and $w_2 = {w[1]}$ must compute {name}. {RULE}"
        + table({"$x$": ROWS, "$y$": y})
        + "The biases $w_0$ that work form an interval."
    )
    parts: list[Part] = [
        number("What is its lower end?", low, slips=sign_slip(low, sign)),
        number("What is its upper end?", high, slips=sign_slip(high, sign)),
        yes_or_no(
            f"With $w_0$ exactly at its {end} end, are all four rows correct?",
            is_yes=end == "lower",
            why="A tie predicts 1, so it is correct only where $y = 1$.",
        ),
    ]
    working = (
        rf"The rows require {listing(constraints)}. Together they say ${low} \le w_0 < {high}$: "
        "the lower end works, and at the upper end one row is wrong."
    )
    return Variant(text, parts, working, given=dict(w=w, y=y, end=end))


@kind(LESSON, "The decision boundary is a hyperplane", "read", minutes=3)
def read_the_hyperplane(rng: Generator) -> Variant:
    """Read a classifier's weights from its decision boundary"""
    w = integers(rng, -3, 3, 2, zero=False)
    p = integers(rng, -2, 2, 2)  # p and q are grid points on the boundary
    q = p + (-w[1], w[0])
    b = -w @ p
    corner = np.sign(w) * (3.2, 4.2)  # "predicts 1" is written here, and "predicts 0" opposite
    require(b != 0)
    require(np.gcd(w[0], w[1]) == 1)
    require(np.abs(q).max() <= 4)
    require(corner @ w - abs(b) > 1.5 * norm(w))  # both texts are well clear of the line
    side = "above" if w[1] > 0 else "below"
    sign = "Check the sign: the normal vector points to the side that predicts 1."

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, b, label=None)
        ax.plot([p[0], q[0]], [p[1], q[1]], "ko")
        ax.text(corner[0], corner[1], "predicts 1", ha="center", va="center")
        ax.text(-corner[0], -corner[1], "predicts 0", ha="center", va="center")

    text = (
        "The figure shows the decision boundary of $z = w_0 + w_1 x_1 + w_2 x_2$. "
        rf"Its weights are scaled so that $\lvert w_2 \rvert = {abs(w[1])}$."
    )
    parts = [
        number("What is $w_2$?", w[1], slips=[(-w[1], sign)]),
        number("What is $w_1$?", w[0], slips=[(-w[0], sign)]),
        number("What is $w_0$?", b, slips=[(-b, sign)]),
    ]
    working = (
        f"The line passes through ${vector(p)}$ and ${vector(q)}$, so it runs along ${vector(q - p)}$. "
        f"The normal vector is perpendicular to that, and points {side} the line: "
        f"$(w_1, w_2) = {vector(w)}$. The score at ${vector(p)}$ must be 0, so $w_0 = {b}$."
    )
    figure = Figure(
        f"A line through {vector(p)} and {vector(q)}. The side {side} it predicts 1.",
        [plane(-4, 4)],
        draw,
    )
    return Variant(text, parts, working, figure, given=dict(p=p, q=q, size=abs(w[1]), corner=corner))


@kind(LESSON, "Weight space and the feasible region", "mark", minutes=4)
def feasible_weights(rng: Generator) -> Variant:
    """Pick the feasible points of weight space"""
    positive, negative = integers(rng, -2, 2, (2, 2))
    W = np.unique(integers(rng, -3, 3, (6, 2)), axis=0)
    first = W @ positive  # the scores that each weight vector gives the two examples
    second = W @ negative

    points = labeled(W)
    reasons = {}
    for letter, one, other in zip(points, first, second):
        reasons[letter] = f"The two examples get the scores ${one}$ and ${other}$."
    right, wrong = right_and_wrong(reasons, (first >= 0) & (second < 0))
    require(len(W) == 6)
    require(2 <= len(right) <= 3)
    require(first.min() < 0)  # so that the first constraint matters too

    text = (
        "A classifier has the score $z = w_1 x_1 + w_2 x_2$, with no bias. "
        f"{RULE} The training set is ${vector(positive)}$ with $y = 1$, "
        f"and ${vector(negative)}$ with $y = 0$."
    )
    parts = [pick("Pick every point of weight space that is feasible.", right, wrong)]
    working = (
        rf"The constraints are ${linear(positive, ['w_1', 'w_2'])} \ge 0$ "
        f"and ${linear(negative, ['w_1', 'w_2'])} < 0$."
        + table({"Point": points, "First score": first, "Second score": second})
        + f"Both hold at {listing(right)}."
    )
    figure = Figure(
        in_words(W),
        [plane(-3, 3, xlabel="$w_1$", ylabel="$w_2$")],
        lambda ax: ax.plot(*W.T, "k*", markersize=12),
        points,
    )
    return Variant(text, parts, working, figure, given=dict(X=np.array([positive, negative])))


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

    text = f"A classifier gives seven examples these scores. {RULE}" + table({"$y$": y, "$z$": z})
    parts = [
        number(
            "What is the summed 0–1 loss?",
            mistakes,
            slips=[(7 - mistakes, "Count the misclassified examples.")],
        ),
        number(
            r"What is the summed hinge loss, $\sum \max(0, 1 - s)$, where $s = (2y - 1)\,z$?",
            hinge.sum(),
            slips=[
                (hinge[is_wrong].sum(), "A correct example with $s < 1$ has a hinge loss too."),
                (np.sum(1 - s), "A loss is never negative."),
            ],
            marks=2,
        ),
    ]
    working = (
        table({"$s$": s, "0–1 loss": is_wrong.astype(int), "Hinge loss": hinge})
        + f"The sums are {mistakes} and ${tex(hinge.sum())}$."
    )
    return Variant(text, parts, working, given=dict(y=y, z=z))


@kind(LESSON, "A feature map makes XOR separable", "compute", minutes=3)
def the_interaction_weight(rng: Generator) -> Variant:
    """The weight that makes XOR work"""
    w0 = integers(rng, -4, -1)
    w1, w2 = integers(rng, 0, 4, 2) - w0  # so that either input alone gives a score of at least 0
    limit = -(w0 + w1 + w2)

    text = (
        rf"A classifier has the score $z = {linear([w0, w1, w2], ['', 'x_1', 'x_2'])} + w_3\, x_1 x_2$. "
        f"{RULE} It should compute XOR, which is 1 exactly when its two inputs differ."
    )
    parts = [
        number(
            "It does so for every $w_3$ below a limit. What is the limit?",
            limit,
            slips=[
                (-limit, "Check the sign: the score at $(1, 1)$ must be negative."),
                (-w1 - w2, "The bias is part of that score too."),
            ],
        ),
    ]
    working = (
        f"The first three rows have the scores {listing([w0, w0 + w2, w0 + w1])}, "
        f"and are correct for any $w_3$. Row $(1, 1)$ needs ${-limit} + w_3 < 0$, so $w_3 < {limit}$."
    )
    return Variant(text, parts, working, given=dict(w=(w0, w1, w2)))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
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
        "Linear classifiers",
        "If all the weights and the bias are negated, a point on the boundary keeps its predicted class.",
        "If all the weights and the bias are negated, a point on the boundary changes its predicted class.",
        "Its score is 0 both times, and a tie is predicted positive.",
    ),
    (
        "A feature map makes XOR separable",
        "Adding the feature $(x_1 + x_2)^2$ makes XOR linearly separable.",
        "Adding the feature $x_1^2 + x_2^2$ makes XOR linearly separable.",
        "On inputs that are 0 or 1, $x_1^2 + x_2^2$ is just $x_1 + x_2$, which adds nothing. "
        "But $(x_1 + x_2)^2$ contains the interaction $x_1 x_2$.",
    ),
    (
        "Linear separability",
        "Exactly two of the sixteen gates with two inputs are not linearly separable.",
        "Exactly eight of the sixteen gates with two inputs are not linearly separable.",
        "Only XOR and XNOR put each class on a diagonal of the square.",
    ),
    (
        "Surrogate losses",
        "An example that is far enough on the correct side has a hinge loss of exactly zero.",
        "An example that is far enough on the correct side has a cross-entropy of exactly zero.",
        r"The hinge loss is zero once the functional margin $s$ reaches 1, but $\ln(1 + e^{-s})$ is positive "
        "for every $s$.",
    ),
)
