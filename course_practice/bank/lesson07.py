"""7. The soft margin"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_utils import fit_svm, plots

from .. import (
    Figure,
    Variant,
    equals,
    integers,
    kind,
    labeled,
    linear,
    listing,
    number,
    one_of,
    pick,
    plane,
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from ..variants import Choice
from ._shared import NAMES, SQUARE, clouds, in_words, three, which

LESSON = "07_soft_margin"


@kind(LESSON, "Slack variables", "compute", minutes=4)
def slacks_and_objective(rng: Generator) -> Variant:
    """Slacks and the soft-margin objective"""
    w, b, X = integers(rng, -2, 2, 2, zero=False), integers(rng, -3, 3), integers(rng, -2, 3, (4, 2))
    y, C = rng.permutation([-1, -1, 1, 1]), integers(rng, 2, 5)
    s = y * (X @ w + b)
    xi = np.maximum(0, 1 - s)
    require(0 < xi.sum() <= 7 and s.max() > 1 and len(np.unique(X, axis=0)) == 4)
    objective = w @ w / 2 + C * xi.sum()
    return Variant(
        f"A linear classifier has $w = {vector(w)}$ and $b = {b}$." + table({"$x$": X, "$y$": y}),
        [
            number(
                "Give each point the smallest slack that it needs. What is their sum?",
                xi.sum(),
                [
                    (np.sum(1 - s), "A slack is never negative."),
                    (
                        np.maximum(0, -s).sum(),
                        "Slack is measured from the margin boundary, and not from the decision boundary.",
                    ),
                ],
                marks=2,
            ),
            number(
                f"What is the soft-margin objective, with $C = {C}$?",
                objective,
                [(objective + w @ w / 2, r"The first term is $\tfrac12 \Vert w \Vert^2$.")],
            ),
        ],
        table({"$y\\,z$": s, r"$\xi = \max(0, 1 - y\,z)$": xi}) + f"The slacks add up to {xi.sum()}, "
        f"so the objective is ${tex(w @ w / 2)} + {products(C, xi.sum())} = {tex(objective)}$.",
        given=dict(w=w, b=b, X=X, y=y, C=C),
    )


@kind(LESSON, "Margin violations and support vectors", "mark", minutes=3)
def points_with_slack(rng: Generator) -> Variant:
    """Pick the margin violations"""
    w = np.array(one_of(rng, [(1, 0), (0, 1), (1, 1), (1, -1)])) * one_of(rng, [-0.5, 0.5])
    X = np.unique(integers(rng, -4, 4, (8, 2)), axis=0)
    require(len(X) == 8)
    y = np.where(X @ w + rng.normal(0, 1.2, 8) > 0, 1, -1)
    points, s = labeled(X), y * (X @ w)
    require(abs(y.sum()) <= 2 and 0 not in s and 1 in s and 0.5 in s and 1 <= np.sum(s < 0) <= 2)
    places = [
        "It is misclassified.",
        "It is inside the margin.",
        "It is on its margin boundary.",
        "It is beyond the margin.",
    ]
    reasons = dict(zip(points, (places[i] for i in np.searchsorted([0, 0.9, 1.1], s))))

    def part(prompt: str, limit: float) -> Choice:
        right = {k: reasons[k] for k, value in zip(points, s) if value < limit}
        return pick(prompt, right, {k: reasons[k] for k in points if k not in right})

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, 0, margins=True)
        plots.classes(ax, X, y, NAMES)

    return Variant(
        "The figure shows a linear classifier with its margin boundaries. The orange side is predicted $+1$.",
        [
            one_of(
                rng,
                [
                    part(r"Pick every point that needs a slack $\xi > 0$.", 1),
                    part(r"Pick every point that needs a slack $\xi > 1$.", 0),
                ],
            )
        ],
        "A point needs slack if it is short of its own class's dashed line, "
        "and more than 1 if it is misclassified." + table({"Point": points, r"$\xi$": np.maximum(0, 1 - s)}),
        Figure(
            f"The score is {linear(w, ['x₁', 'x₂'])}. The points are {in_words(X, y)}",
            [plane(-4, 4)],
            draw,
            points,
            size=(4.8, 5.2),
        ),
        given=dict(X=X, y=y, w=w),
    )


@kind(LESSON, "The effect of the slack penalty", "read", minutes=2)
def match_margins_to_penalties(rng: Generator) -> Variant:
    """Match soft margins to their slack penalties"""
    X, y = clouds(rng, 20)
    strengths = [0.02, 0.2, 20]
    fits = [fit_svm(X, y, C) for C in strengths]
    require(fits[0].margin > 1.5 * fits[1].margin > 2.6 * fits[2].margin and fits[0].margin < 3)

    def draw(ax: Axes, i: int) -> None:
        plots.classes(ax, X, y, markersize=6)
        plots.boundary(ax, fits[i].w, fits[i].b, margins=True, shade=False)

    (small, middle, large), figure = three(
        rng, ["a wide margin", "a medium margin", "a narrow margin"], SQUARE, draw
    )
    return Variant(
        "Three soft-margin SVMs are fitted to the same points, "
        f"with $C$ equal to {listing(strengths)}, in some order.",
        [
            which("Which has $C = 0.2$?", middle, "The margin shrinks as $C$ grows."),
            which(
                "Which has the smallest total slack?",
                large,
                "A large $C$ penalizes slack most, and gives a narrow margin.",
            ),
            which(
                "Which has the most support vectors?",
                small,
                "Every point inside the margin is a support vector.",
            ),
        ],
        "A larger $C$ gives a narrower margin, "
        f"so the penalty is smallest in panel {small} and largest in panel {large}. "
        f"The total slack falls as the penalty rises. Panel {small} has the most points inside its margin.",
        figure,
        given=dict(X=X, y=y, letters=[small, middle, large]),
    )


@kind(LESSON, "Hinge loss and L2 regularization", "objective", minutes=6)
def squared_slack(rng: Generator) -> Variant:
    """Slack, and squared slack, on two points"""
    a, C = one_of(rng, [0.5, 1, 2, 3, 4]), one_of(rng, [0.02, 0.05, 0.1, 0.125, 0.2, 0.25, 0.5, 1, 2])
    free = 2 * C * a
    w, squared = min(free, 1 / a), 2 * free / (1 + 2 * free * a)
    other = (
        (free, "That would pass the hinge's corner, beyond which the slack is 0.")
        if free > w
        else (1 / a, "That is the hard margin. Here some slack lowers the objective.")
    )
    return Variant(
        f"There are two points: $x = {tex(-a)}$ in class $-1$, and $x = {tex(a)}$ in class $+1$. "
        f"By symmetry $b = 0$, so the score is $z = w x$. The slack penalty is $C = {tex(C)}$.",
        [
            number(r"Which $w$ minimizes $\tfrac12 w^2 + C \sum_n \xi_n$?", w, [other], marks=2),
            number(
                r"Which $w$ minimizes $\tfrac12 w^2 + C \sum_n \xi_n^2$?",
                squared,
                [(1 / a, "A very small slack adds almost nothing once it is squared.")],
                marks=2,
            ),
        ],
        rf"Both slacks are $1 - {linear([a], 'w')}$, as long as $w \le {tex(1 / a)}$."
        "\n\n"
        + steps(
            f"In that range the derivative is $w - {tex(free)}$, and beyond it the objective rises. "
            f"So the best $w$ is the smaller of ${tex(free)}$ and ${tex(1 / a)}$.",
            rf"The derivative is $w - {tex(2 * free)}\,(1 - {linear([a], 'w')})$, "
            f"which is zero at $w {equals(squared)}$.",
        ),
        given=dict(a=a, C=C),
    )


@kind(LESSON, "The Bayes classifier", "compute", minutes=3)
def bayes_error(rng: Generator) -> Variant:
    """The Bayes error of a small table"""
    chance, p = (
        rng.permutation(one_of(rng, [(0.2, 0.3, 0.5), (0.1, 0.4, 0.5), (0.2, 0.2, 0.6)])),
        rng.choice([1, 2, 3, 4, 6, 7, 8, 9], 3) / 10,
    )
    wrong = np.minimum(p, 1 - p)
    error, constant = chance @ wrong, chance @ (1 - p)
    return Variant(
        "An input takes three values, with these true probabilities."
        + table({"$x$": [1, 2, 3], "$P(x)$": chance, r"$P(y = +1 \mid x)$": p}),
        [
            number(
                "What is the error rate of always predicting $+1$?",
                constant,
                [(1 - constant, "That is its accuracy.")],
                tolerance=0.002,
            ),
            number(
                "What is the Bayes error?",
                error,
                [
                    (wrong.mean(), "Weight each input by its probability."),
                    (constant, "At each input, predict the more probable class."),
                ],
                tolerance=0.002,
                marks=2,
            ),
        ],
        steps(
            f"${products(chance, 1 - p)} = {tex(constant)}$.",
            "At each input the less probable class is misclassified: "
            f"${products(chance, wrong)} = {tex(error)}$.",
        ),
        given=dict(chance=chance, p=p),
    )


statements = true_or_false(
    LESSON,
    (
        "Slack variables",
        "The soft-margin problem has a solution for every training set.",
        "The hard-margin problem has a solution for every training set.",
        "Enough slack satisfies any constraint. A hard margin needs separable classes.",
    ),
    (
        "Margin violations and support vectors",
        "A correctly classified point can have a positive slack.",
        "A misclassified point can have a slack of zero.",
        "A point inside the margin needs slack. A misclassified one needs at least 1.",
    ),
    (
        "Hinge loss and L2 regularization",
        "A larger $C$ means weaker regularization.",
        "A larger $C$ means stronger regularization.",
        r"The equivalent strength is $\lambda = 1 / C$.",
    ),
    (
        "The effect of the slack penalty",
        "Raising $C$ can never increase the total slack.",
        "Raising $C$ can never increase the number of training errors.",
        "The objective penalizes the slack. It does not count errors, so their number can go either way.",
    ),
    (
        "The Bayes classifier",
        "A classifier's training error can be below the Bayes error.",
        "A classifier's generalization error can be below the Bayes error.",
        "On average over all new points, nothing beats the Bayes classifier. "
        "The error on a finite set can be lower: a test error by luck, "
        "and a training error also by fitting the noise.",
    ),
)
