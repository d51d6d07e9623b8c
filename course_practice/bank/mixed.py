"""Questions that need two lessons. Each is filed under the later one."""

from math import comb

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from course_utils import Panel, plots

from .. import (
    Figure,
    Variant,
    choice,
    equals,
    integers,
    kind,
    linear,
    listing,
    number,
    one_of,
    require,
    select,
    steps,
    table,
    tex,
    vector,
)
from ._shared import NAMES

ONE, TWO, THREE = "01_basis_expansion", "02_overfitting", "03_regularization"
FOUR, FIVE, SIX, SEVEN = "04_and_gate", "05_max_margin", "06_lifted_rings", "07_soft_margin"
# A change to ridge regression, and how it moves the minimized objective.
CHANGES = {
    "Add a feature": (-1, "The old weights, with a 0 for the new feature, are still possible."),
    r"Lower $\lambda$": (-1, "The old weights already have a lower objective."),
    "Delete a training point": (-1, "The sum loses a term that is not negative."),
    "Stop penalizing the bias": (-1, "The objective loses a term that is not negative."),
    "Remove a feature": (1, "There are fewer candidates."),
    r"Raise $\lambda$": (1, "Every candidate's objective rises or stays."),
    "Add a training point": (1, "The sum gains a term that is not negative."),
    "Require the weights to be positive": (1, "There are fewer candidates."),
}


# Each gate's labels for (off, off), (off, on), (on, off) and (on, on), and when its label is +1.
GATES = {
    "AND": ([-1, -1, -1, 1], "both inputs are on"),
    "OR": ([-1, 1, 1, 1], "at least one input is on"),
    "NAND": ([1, 1, 1, -1], "at least one input is off"),
    "NOR": ([1, -1, -1, -1], "both inputs are off"),
}
# Each classifier's score is a polynomial in x or in x², of this degree. No one of them can fit everything.
METHODS = {
    "A threshold on $x$": ("x", 1),
    "A linear classifier on $(x, x^2)$": ("x", 2),
    "A hard-margin SVM on $(x, x^2, x^3)$": ("x", 3),
    "A hard-margin SVM on the one feature $x^2$": ("x^2", 1),
    "A hard-margin SVM on $(x^2, x^4)$": ("x^2", 2),
    "A linear classifier on $(x^2, x^4, x^6)$": ("x^2", 3),
}


@kind(THREE, "The effect of the regularization strength", "concept", minutes=3, also=[TWO])
def what_lowers_the_objective(rng: Generator) -> Variant:
    """What can raise the objective, and what can lower it?"""
    sign, offered = one_of(rng, [-1, 1]), rng.permutation(list(CHANGES))[:4].tolist()
    right, wrong = ({k: CHANGES[k][1] for k in offered if CHANGES[k][0] == s} for s in (sign, -sign))
    return Variant(
        "Ridge regression minimizes "
        r"$J = \tfrac12 \sum_n (y_n - \hat y_n)^2 + \tfrac\lambda2 \Vert w \Vert^2$. "
        "We make one change, and fit again.",
        [
            select(
                rng,
                f"Select every change that can never {'lower' if sign > 0 else 'raise'} the minimum of $J$.",
                right,
                wrong,
            )
        ],
        "\n".join(
            f"- {k}: the minimum can only {'rise' if CHANGES[k][0] > 0 else 'fall'} or stay. {CHANGES[k][1]}"
            for k in offered
        ),
        given=dict(sign=sign),
    )


@kind(THREE, "Choosing the hyperparameters", "compute", minutes=5, also=[TWO])
def choose_by_validation(rng: Generator) -> Variant:
    """Choose λ with one validation point"""
    x = integers(rng, 1, 3, 2, distinct=True)
    y = integers(rng, 2, 12, 2)
    new = integers(rng, 2, 4)
    target = integers(rng, 1, 12)
    top = x @ y
    bottom = x @ x
    require(top % bottom == 0)

    strengths = bottom * np.sort(rng.choice([0, 1, 3, 4], 3, replace=False))  # these divide w by 1, 2, 4 or 5
    w = top / (bottom + strengths)
    errors = (target - w * new) ** 2
    lowest, second_lowest, _ = np.sort(errors)
    require(second_lowest - lowest > 0.5)
    best = strengths[errors.argmin()]

    strength_slips = []
    if best != strengths[0]:
        strength_slips.append((strengths[0], "The training error would choose that."))
    error_slips = []
    if lowest > 0.05:  # or else half of it is too close to tell apart
        error_slips.append((lowest / 2, r"The MSE has no factor $\tfrac12$."))
    return Variant(
        r"The model $\hat y = w x$ is fitted by ridge regression to "
        f"the points $(x, y)$ = {listing(np.column_stack([x, y]))}. "
        f"The validation set is the one point ${vector([new, target])}$. "
        rf"The candidates for $\lambda$ are {listing(strengths)}.",
        [
            number(r"Which $\lambda$ is selected?", best, strength_slips, marks=2),
            number("What is its validation MSE?", lowest, error_slips),
        ],
        rf"$w = {top} / ({bottom} + \lambda)$."
        + table({r"$\lambda$": strengths, "$w$": w, r"$\hat y$": w * new, "Squared error": errors})
        + rf"The lowest is at $\lambda = {best}$.",
        given=dict(x=x, y=y, new=new, target=target, strengths=strengths),
    )


@kind(FIVE, "The hard-margin SVM as a quadratic program", "compute", minutes=5, also=[FOUR])
def gate_with_other_levels(rng: Generator) -> Variant:
    """The SVM for a gate whose inputs have other units"""
    name = one_of(rng, list(GATES))
    labels, condition = GATES[name]
    a, c = rng.choice([1, 2, 4, 5, 8, 10], 2, replace=False)
    w = 2 / np.array([a, c])
    b = -3 if name in ("AND", "NAND") else -1
    bound = r"\ge 2"
    if name in ("NAND", "NOR"):  # the same hyperplane, with the classes exchanged
        w = -w
        b = -b
        bound = r"\le -2"

    constraints = []
    for (x1, x2), label in zip([(0, 0), (0, c), (a, 0), (a, c)], labels):
        score = linear([x1, x2, 1], ["w_1", "w_2", "b"])
        constraints.append(rf"${score} \ge 1$" if label == 1 else rf"${score} \le -1$")
    return Variant(
        f"The input $x_1$ is 0 when off and {a} when on. The input $x_2$ is 0 or {c}. "
        f"The label is $+1$ if {condition}, and otherwise $-1$. "
        "A hard-margin SVM is fitted to the four cases.",
        [
            number(
                "What is $w_1$, in canonical form?",
                w[0],
                [(w[0] / 2, "From one margin boundary to the other, the score changes by 2.")],
            ),
            number(
                "What is $b$?", b, [(b / 2, "Check the scale: the closest points have the scores $\\pm 1$.")]
            ),
            number(
                "What is the margin?",
                1 / norm(w),
                [(2 / norm(w), "The margin is half the width of the strip.")],
            ),
        ],
        f"The constraints are {listing(constraints)}. "
        "Take two cases of opposite classes that differ in one input, and subtract: "
        f"${linear([a], ['w_1'])} {bound}$ and ${linear([c], ['w_2'])} {bound}$. "
        f"So the shortest weights are ${vector(w)}$. "
        rf"With them the constraints say $b \ge {b}$ and $b \le {b}$. "
        rf"The margin is $1 / \Vert w \Vert {equals(1 / norm(w))}$.",
        given=dict(name=name, a=a, c=c),
    )


def changes_of_class(y: np.ndarray, positions: np.ndarray) -> int:
    """How often the class changes, when the points are taken in order of these positions."""
    in_order = y[np.argsort(positions)]
    return int(np.count_nonzero(np.diff(in_order)))


def points_on_a_line(rng: Generator, in_x: int, in_square: int) -> tuple[np.ndarray, np.ndarray]:
    """x and y of seven points whose class changes this often in order of x, and this often by x²."""
    while True:
        x = np.sort(np.arange(1, 8) * rng.choice([-1, 1], 7))  # no two have the same square
        y = rng.choice([-1, 1], 7)
        if changes_of_class(y, x) == in_x and changes_of_class(y, x**2) == in_square:
            return x, y


@kind(SIX, "Polynomial feature maps", "read", minutes=3, also=[FOUR, FIVE])
def which_methods_fit(rng: Generator) -> Variant:
    """Which classifiers can fit these points?"""
    # With these odds, every method fits some variants and fails on others.
    in_x, in_square = one_of(rng, [(1, 4), (1, 5), (3, 4), (2, 1), (2, 1), (4, 2), (4, 2), (4, 3)])
    x, y = points_on_a_line(rng, in_x, in_square)
    changes = {"x": in_x, "x^2": in_square}

    right = {}
    wrong = {}
    for method in rng.permutation(list(METHODS))[:4].tolist():
        variable, degree = METHODS[method]
        reason = (
            f"Its score has degree {degree} in ${variable}$. "
            f"In order of ${variable}$, the number of changes of class is {changes[variable]}."
        )
        if changes[variable] <= degree:
            right[method] = reason
        else:
            wrong[method] = reason
    return Variant(
        "These points have one input. Every classifier below has a bias.",
        [select(rng, "Select every one that can classify them all correctly.", right, wrong)],
        "A polynomial of degree $M$ can change sign at any $M$ places, and no more, "
        "whichever method finds the weights. Counting the changes of class from left to right shows that "
        f"a polynomial in $x$ needs degree {in_x}. A polynomial in $x^2$ sees only the distance from 0. "
        f"Counting in order of that distance shows that it needs degree {in_square} in $x^2$.",
        Figure(
            f"The inputs {vector(x)} have the labels {vector(y)}.",
            [Panel(xlim=(-7.6, 7.6), xticks=range(-7, 8), ylim=(-1, 1), yticks=[], xlabel="$x$")],
            lambda ax: plots.classes(ax, x, y, NAMES, markersize=11),
            size=(4.8, 1.8),
        ),
        given=dict(x=x, y=y),
    )


@kind(SEVEN, "Hinge loss and L2 regularization", "objective", minutes=3, also=[THREE])
def convert_the_penalty(rng: Generator) -> Variant:
    """Convert between λ and C"""
    N, lam, factor = (
        one_of(rng, [20, 50, 100, 200]),
        one_of(rng, [0.001, 0.005, 0.01, 0.05, 0.1]),
        one_of(rng, [2, 4, 5]),
    )
    C = 1 / (2 * N * lam)
    return Variant(
        f"A library fits an SVM to {N} points by minimizing "
        rf"the *mean* hinge loss plus ${lam}\,\Vert w \Vert^2$.",
        [
            number(
                r"Which $C$ in $\tfrac12 \Vert w \Vert^2 + C \sum_n \xi_n$ gives the same classifier?",
                C,
                [
                    (2 * C, r"The library's penalty has no factor $\tfrac12$."),
                    (C * N, "Its loss is a mean, and ours is a sum."),
                ],
                marks=2,
            ),
            number(
                f"Every point is now repeated, so that there are {factor} copies of it. "
                "Which $C$ keeps that classifier?",
                C / factor,
                [
                    (C * factor, "The total slack has grown, so $C$ must fall."),
                    (C, "The sum of the slacks has grown."),
                ],
            ),
        ],
        steps(
            rf"Divide its objective by ${tex(2 * lam)}$, to make the penalty $\tfrac12 \Vert w \Vert^2$. "
            rf"Then $C = 1 / ({tex(2 * lam)} \cdot {N}) = {tex(C)}$.",
            f"The sum is {factor} times as large, so $C = {tex(C / factor)}$.",
        ),
        given=dict(N=N, lam=lam, factor=factor),
    )


@kind("08_kernels", "Computational cost: primal or dual?", "compute", minutes=3, also=[ONE])
def primal_or_dual(rng: Generator) -> Variant:
    """Features or a kernel: which matrix is smaller?"""
    D, M, N = one_of(rng, [3, 4, 6, 8, 10, 20, 30]), integers(rng, 2, 3), one_of(rng, [20, 50, 200, 1000])
    count = comb(D + M, M)
    require(not 0.5 < count / N < 2)
    smaller, larger = (
        ("The Gram matrix", "The design matrix") if count > N else ("The design matrix", "The Gram matrix")
    )
    return Variant(
        rf"An SVM is fitted to {N} points with {D} inputs, using the kernel $(1 + x^\top x')^{M}$.",
        [
            number(
                "How many features does this kernel stand for, with the constant?",
                count,
                [(1 + D * M, "The cross terms count too."), (count - 1, "Count the constant too.")],
            ),
            choice(
                None,
                "Which holds fewer numbers?",
                smaller,
                {larger: "Compare the number of features with the number of points."},
            ),
        ],
        rf"There are $\binom{{{D + M}}}{{{M}}} = {count}$ monomials. "
        rf"The design matrix is ${N} \times {count}$, and the Gram matrix is ${N} \times {N}$.",
        given=dict(D=D, M=M, N=N),
    )


@kind("09_model_selection", "K-fold cross-validation", "compute", minutes=5, also=[FIVE])
def leave_one_out_of_an_svm(rng: Generator) -> Variant:
    """Leave-one-out for a hard-margin SVM"""
    N = integers(rng, 5, 8)
    x = np.sort(integers(rng, 0, 20, N, distinct=True))
    negative = x[: N // 2]
    positive = x[N // 2 :]
    left = negative[-1]  # the two support vectors
    right = positive[0]
    without_left = (negative[-2] + right) / 2  # the boundary when each is left out
    without_right = (left + positive[1]) / 2
    require(left != without_left and right != without_right)

    misclassified = []
    if left > without_left:
        misclassified.append(left)
    if right < without_right:
        misclassified.append(right)
    require(len(misclassified) > 0)
    error_rate = len(misclassified) / N
    return Variant(
        f"There is one input. Class $-1$ has the points {listing(negative)}, "
        f"and class $+1$ has {listing(positive)}. A hard-margin SVM is evaluated by leave-one-out.",
        [
            number(
                f"Where is the decision boundary when {left} is left out?",
                without_left,
                [((left + right) / 2, "That is the boundary with every point.")],
            ),
            number(
                "What is the leave-one-out error rate, as a fraction of 1?",
                error_rate,
                [
                    (0, "A support vector can be misclassified once it is gone."),
                    (
                        len(misclassified) / 2,
                        "Every point is left out once, so divide by the number of points.",
                    ),
                ],
                marks=2,
            ),
        ],
        f"Only the support vectors {listing([left, right])} can change the fit. "
        f"Without each in turn, the boundary is at {listing([without_left, without_right])}. "
        f"That misclassifies {listing(misclassified)}, "
        f"so the error rate is ${len(misclassified)} / {N} {equals(error_rate)}$.",
        given=dict(negative=negative, positive=positive),
    )


@kind("12_perceptron", "Mistakes and the margin", "compute", minutes=5, also=[FIVE])
def perceptron_against_the_svm(rng: Generator) -> Variant:
    """The perceptron's margin, and the SVM's"""
    p = rng.permutation(one_of(rng, [(3, 4), (6, 8), (5, 12)])) * rng.choice([-1, 1], 2)
    q = integers(rng, -6, 6, 2, zero=False)
    reached = -(p @ q) / norm(p)
    require(0 < reached < norm(p))
    best = norm(p - q) / 2
    return Variant(
        f"The perceptron, with no bias, starts from $w = 0$. It visits ${vector(p)}$ with $y = +1$, "
        f"then ${vector(q)}$ with $y = -1$, and repeats until it converges.",
        [
            number(
                "What is the geometric margin of its final line?",
                reached,
                [
                    (norm(p), "That is the first point's distance. The margin is the closer point's."),
                    (-(p @ q), r"Divide by $\Vert w \Vert$."),
                ],
                marks=2,
            ),
            number(
                "What is the margin of the hard-margin SVM, which has a bias?",
                best,
                [(2 * best, "The margin is half the distance between the points.")],
            ),
        ],
        steps(
            f"The first example is a mistake, and gives $w = {vector(p)}$. "
            rf"The second then has $y\,z = {-(p @ q)}$, so it has converged. "
            f"The margin is ${-(p @ q)} / {tex(norm(p))} {equals(reached)}$.",
            "It is half the distance between the points, "
            rf"$\tfrac12 \sqrt{{{(p - q) @ (p - q)}}} {equals(best)}$.",
        ),
        given=dict(p=p, q=q),
    )
