"""7. The soft margin"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import (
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
from course_utils import fit_svm, plots

from ._shared import (
    CLASS_NAMES,
    SQUARE,
    all_different,
    clouds,
    in_words,
    right_and_wrong,
    three_panels,
    which,
)

LESSON = "07_soft_margin"


@kind(LESSON, "Slack variables", "compute", minutes=4)
def slacks_and_objective(rng: Generator) -> Variant:
    """Slacks and the soft-margin objective"""
    w = integers(rng, -2, 2, 2, zero=False)
    b = integers(rng, -3, 3)
    X = integers(rng, -2, 3, (4, 2))
    y = rng.permutation([-1, -1, 1, 1])
    C = integers(rng, 2, 5)
    s = y * (X @ w + b)
    xi = np.maximum(0, 1 - s)
    require(0 < xi.sum() <= 7)
    require(s.max() > 1)  # one point is beyond the margin
    require(all_different(X))
    objective = w @ w / 2 + C * xi.sum()

    text = f"A linear classifier has $w = {vector(w)}$ and $b = {b}$." + table({"$x$": X, "$y$": y})
    parts = [
        number(
            "Give each point the smallest slack that it needs. What is their sum?",
            xi.sum(),
            slips=[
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
            slips=[(objective + w @ w / 2, r"The first term is $\tfrac12 \Vert w \Vert^2$.")],
        ),
    ]
    working = (
        table({r"$y\,z$": s, r"$\xi = \max(0, 1 - y\,z)$": xi}) + f"The slacks add up to {xi.sum()}, "
        f"so the objective is ${tex(w @ w / 2)} + {products(C, xi.sum())} = {tex(objective)}$."
    )
    return Variant(text, parts, working, given=dict(w=w, b=b, X=X, y=y, C=C))


def where_it_lies(functional_margin: float) -> str:
    if functional_margin < 0:
        return "It is misclassified."
    if functional_margin < 1:
        return "It is inside the margin."
    if functional_margin == 1:
        return "It is on its margin boundary."
    return "It is beyond the margin."


def positive_side(w: np.ndarray) -> str:
    if w[1] != 0:
        return "above" if w[1] > 0 else "below"
    return "to the right of" if w[0] > 0 else "to the left of"


@kind(LESSON, "Margin violations and support vectors", "mark", minutes=3)
def points_with_slack(rng: Generator) -> Variant:
    """Pick the margin violations"""
    w = np.array(one_of(rng, [(1, 0), (0, 1), (1, 1), (1, -1)])) * one_of(rng, [-0.5, 0.5])
    X = np.unique(integers(rng, -4, 4, (8, 2)), axis=0)
    require(len(X) == 8)
    y = np.where(X @ w + rng.normal(0, 1.2, 8) > 0, 1, -1)
    s = y * (X @ w)
    xi = np.maximum(0, 1 - s)
    require(abs(y.sum()) <= 2)  # the classes are about the same size
    require(0 not in s)  # no point is on the decision boundary
    require(1 in s and 0.5 in s)  # one is on its margin boundary, and one is inside the margin
    require(np.sum(s < 0) in (1, 2))

    limit = one_of(rng, [0, 1])
    points = labeled(X)
    reasons = {letter: where_it_lies(margin) for letter, margin in zip(points, s)}
    right, wrong = right_and_wrong(reasons, xi > limit)

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, 0, margins=True)
        plots.classes(ax, X, y, CLASS_NAMES)

    text = (
        "The figure shows a linear classifier with its margin boundaries. "
        f"It predicts $+1$ {positive_side(w)} the solid line."
    )
    parts = [pick(rf"Pick every point that needs a slack $\xi > {limit}$.", right, wrong)]
    working = (
        "A point needs slack if it is short of its own class's dashed line, "
        "and more than 1 if it is misclassified." + table({"Point": points, r"$\xi$": xi})
    )
    figure = Figure(
        f"The score is {linear(w, ['x₁', 'x₂'])}. The points are {in_words(X, y)}",
        [plane(-4, 4)],
        draw,
        points,
        size=(4.8, 5.2),
    )
    return Variant(text, parts, working, figure, given=dict(X=X, y=y, w=w))


@kind(LESSON, "The effect of the slack penalty", "read", minutes=2)
def match_margins_to_penalties(rng: Generator) -> Variant:
    """Match soft margins to their slack penalties"""
    X, y = clouds(rng, 20)
    strengths = [0.02, 0.2, 20]
    fits = [fit_svm(X, y, C) for C in strengths]
    wide, medium, narrow = [fit.margin for fit in fits]
    require(wide > 1.5 * medium)  # the differences are plain to the eye
    require(1.5 * medium > 2.6 * narrow)
    require(wide < 3)  # its dashes are in the picture

    def draw(ax: Axes, i: int) -> None:
        plots.classes(ax, X, y, markersize=6)
        plots.boundary(ax, fits[i].w, fits[i].b, margins=True, shade=False)

    descriptions = ["a wide margin", "a medium margin", "a narrow margin"]
    (small, middle, large), figure = three_panels(rng, descriptions, SQUARE, draw)

    text = (
        "Three soft-margin SVMs are fitted to the same points, "
        f"with $C$ equal to {listing(strengths)}, in some order."
    )
    parts = [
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
    ]
    working = (
        "A larger $C$ gives a narrower margin, "
        f"so the penalty is smallest in panel {small} and largest in panel {large}. "
        f"The total slack falls as the penalty rises. Panel {small} has the most points inside its margin."
    )
    return Variant(text, parts, working, figure, given=dict(X=X, y=y, letters=[small, middle, large]))


@kind(LESSON, "Hinge loss and L2 regularization", "objective", minutes=6)
def squared_slack(rng: Generator) -> Variant:
    """Slack, and squared slack, on two points"""
    a = one_of(rng, [0.5, 1, 2, 3, 4])
    C = one_of(rng, [0.02, 0.05, 0.1, 0.125, 0.2, 0.25, 0.5, 1, 2])
    stationary = 2 * C * a  # where the derivative would be zero, if the hinge had no corner
    w = min(stationary, 1 / a)
    w_for_squares = 2 * stationary / (1 + 2 * stationary * a)
    if stationary > w:
        slip = (stationary, "That would pass the hinge's corner, beyond which the slack is 0.")
    else:
        slip = (1 / a, "That is the hard margin. Here some slack lowers the objective.")

    text = (
        f"There are two points: $x = {tex(-a)}$ in class $-1$, and $x = {tex(a)}$ in class $+1$. "
        f"By symmetry $b = 0$, so the score is $z = w x$. The slack penalty is $C = {tex(C)}$."
    )
    parts = [
        number(r"Which $w$ minimizes $\tfrac12 w^2 + C \sum_n \xi_n$?", w, slips=[slip], marks=2),
        number(
            r"Which $w$ minimizes $\tfrac12 w^2 + C \sum_n \xi_n^2$?",
            w_for_squares,
            slips=[(1 / a, "A very small slack adds almost nothing once it is squared.")],
            marks=2,
        ),
    ]
    working = (
        rf"Both slacks are $1 - {linear([a], ['w'])}$, as long as $w \le {tex(1 / a)}$."
        "\n\n"
        + steps(
            f"In that range the derivative is $w - {tex(stationary)}$, and beyond it the objective rises. "
            f"So the best $w$ is the smaller of ${tex(stationary)}$ and ${tex(1 / a)}$.",
            rf"The derivative is $w - {tex(2 * stationary)}\,(1 - {linear([a], ['w'])})$, "
            f"which is zero at $w {equals(w_for_squares)}$.",
        )
    )
    return Variant(text, parts, working, given=dict(a=a, C=C))


@kind(LESSON, "The Bayes classifier", "compute", minutes=3)
def bayes_error(rng: Generator) -> Variant:
    """The Bayes error of a small table"""
    chance = rng.permutation(one_of(rng, [(0.2, 0.3, 0.5), (0.1, 0.4, 0.5), (0.2, 0.2, 0.6)]))
    p = rng.choice([1, 2, 3, 4, 6, 7, 8, 9], 3) / 10
    wrong = np.minimum(p, 1 - p)  # the Bayes classifier's error rate at each input
    error = chance @ wrong
    constant = chance @ (1 - p)

    text = "An input takes three values, with these true probabilities."
    text += table({"$x$": [1, 2, 3], "$P(x)$": chance, r"$P(y = +1 \mid x)$": p})
    parts = [
        number(
            "What is the error rate of always predicting $+1$?",
            constant,
            slips=[(1 - constant, "That is its accuracy.")],
            tolerance=0.002,
        ),
        number(
            "What is the Bayes error?",
            error,
            slips=[
                (wrong.mean(), "Weight each input by its probability."),
                (constant, "At each input, predict the more probable class."),
            ],
            tolerance=0.002,
            marks=2,
        ),
    ]
    working = steps(
        f"${products(chance, 1 - p)} = {tex(constant)}$.",
        "At each input the less probable class is misclassified: "
        f"${products(chance, wrong)} = {tex(error)}$.",
    )
    return Variant(text, parts, working, given=dict(chance=chance, p=p))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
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
