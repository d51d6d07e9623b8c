"""Questions that need two lessons. Each is filed under the later one."""

from math import comb

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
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
from course_practice.variants import Part
from course_utils import Panel, plots

from ._shared import CLASS_NAMES, whole_length

BASIS_EXPANSION = "01_basis_expansion"
OVERFITTING = "02_overfitting"
REGULARIZATION = "03_regularization"
AND_GATE = "04_and_gate"
MAX_MARGIN = "05_max_margin"
LIFTED_RINGS = "06_lifted_rings"
SOFT_MARGIN = "07_soft_margin"

# A change to ridge regression, and whether it can only lower (-1) or raise (1) the minimized objective.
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


@kind(REGULARIZATION, "The effect of the regularization strength", "concept", minutes=3, also=[OVERFITTING])
def what_lowers_the_objective(rng: Generator) -> Variant:
    """What can raise the objective, and what can lower it?"""
    sign = one_of(rng, [-1, 1])
    never = "lower" if sign > 0 else "raise"
    right = {}
    wrong = {}
    verdicts = []
    for change in rng.permutation(list(CHANGES))[:4].tolist():
        effect, why = CHANGES[change]
        if effect == sign:
            right[change] = why
        else:
            wrong[change] = why
        moves = "rise" if effect > 0 else "fall"
        verdicts.append(f"- {change}: the minimum can only {moves} or stay. {why}")

    text = (
        "Ridge regression minimizes "
        r"$J = \tfrac12 \sum_n (y_n - \hat y_n)^2 + \tfrac\lambda2 \Vert w \Vert^2$. "
        "We make one change, and fit again."
    )
    parts = [select(rng, f"Select every change that can never {never} the minimum of $J$.", right, wrong)]
    working = "\n".join(verdicts)
    return Variant(text, parts, working, given=dict(sign=sign))


@kind(REGULARIZATION, "Choosing the hyperparameters", "compute", minutes=5, also=[OVERFITTING])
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

    text = (
        r"The model $\hat y = w x$ is fitted by ridge regression to "
        f"the points $(x, y)$ = {listing(np.column_stack([x, y]))}. "
        f"The validation set is the one point ${vector([new, target])}$. "
        rf"The candidates for $\lambda$ are {listing(strengths)}."
    )
    parts = [
        number(r"Which $\lambda$ is selected?", best, slips=strength_slips, marks=2),
        number("What is its validation MSE?", lowest, slips=error_slips),
    ]
    working = (
        rf"$w = {top} / ({bottom} + \lambda)$."
        + table({r"$\lambda$": strengths, "$w$": w, r"$\hat y$": w * new, "Squared error": errors})
        + rf"The lowest is at $\lambda = {best}$."
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, new=new, target=target, strengths=strengths))


@kind(MAX_MARGIN, "The hard-margin SVM as a quadratic program", "compute", minutes=5, also=[AND_GATE])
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

    text = (
        f"The input $x_1$ is 0 when off and {a} when on. The input $x_2$ is 0 or {c}. "
        f"The label is $+1$ if {condition}, and otherwise $-1$. "
        "A hard-margin SVM is fitted to the four cases."
    )
    parts = [
        number(
            "What is $w_1$, in canonical form?",
            w[0],
            slips=[(w[0] / 2, "From one margin boundary to the other, the score changes by 2.")],
        ),
        number(
            "What is $b$?",
            b,
            slips=[(b / 2, r"Check the scale: the closest points have the scores $\pm 1$.")],
        ),
        number(
            "What is the margin?",
            1 / norm(w),
            slips=[(2 / norm(w), "The margin is half the width of the strip.")],
        ),
    ]
    working = (
        f"The constraints are {listing(constraints)}. "
        "Take two cases of opposite classes that differ in one input, and subtract: "
        f"${linear([a], ['w_1'])} {bound}$ and ${linear([c], ['w_2'])} {bound}$. "
        f"So the shortest weights are ${vector(w)}$. "
        rf"With them the constraints say $b \ge {b}$ and $b \le {b}$. "
        rf"The margin is $1 / \Vert w \Vert {equals(1 / norm(w))}$."
    )
    return Variant(text, parts, working, given=dict(name=name, a=a, c=c))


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


@kind(LIFTED_RINGS, "Polynomial feature maps", "read", minutes=3, also=[AND_GATE, MAX_MARGIN])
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

    text = "These points have one input. Every classifier below has a bias."
    parts = [select(rng, "Select every one that can classify them all correctly.", right, wrong)]
    working = (
        "A polynomial of degree $M$ can change sign at any $M$ places, and no more, "
        "whichever method finds the weights. Counting the changes of class from left to right shows that "
        f"a polynomial in $x$ needs degree {in_x}. A polynomial in $x^2$ sees only the distance from 0. "
        f"Counting in order of that distance shows that it needs degree {in_square} in $x^2$."
    )
    figure = Figure(
        f"The inputs {vector(x)} have the labels {vector(y)}.",
        [Panel(xlim=(-7.6, 7.6), xticks=range(-7, 8), ylim=(-1, 1), yticks=[], xlabel="$x$")],
        lambda ax: plots.classes(ax, x, y, CLASS_NAMES, markersize=11),
        size=(4.8, 1.8),
    )
    return Variant(text, parts, working, figure, given=dict(x=x, y=y))


@kind(SOFT_MARGIN, "Hinge loss and L2 regularization", "objective", minutes=3, also=[REGULARIZATION])
def convert_the_penalty(rng: Generator) -> Variant:
    """Convert between λ and C"""
    N = one_of(rng, [20, 50, 100, 200])
    lam = one_of(rng, [0.001, 0.005, 0.01, 0.05, 0.1])
    factor = one_of(rng, [2, 4, 5])
    C = 1 / (2 * N * lam)

    text = (
        f"A library fits an SVM to {N} points by minimizing "
        rf"the *mean* hinge loss plus ${lam}\,\Vert w \Vert^2$."
    )
    parts = [
        number(
            r"Which $C$ in $\tfrac12 \Vert w \Vert^2 + C \sum_n \xi_n$ gives the same classifier?",
            C,
            slips=[
                (2 * C, r"The library's penalty has no factor $\tfrac12$."),
                (C * N, "Its loss is a mean, and ours is a sum."),
            ],
            marks=2,
        ),
        number(
            f"Every point is now repeated, so that there are {factor} copies of it. "
            "Which $C$ keeps that classifier?",
            C / factor,
            slips=[
                (C * factor, "The total slack has grown, so $C$ must fall."),
                (C, "The sum of the slacks has grown."),
            ],
        ),
    ]
    working = steps(
        rf"Divide its objective by ${tex(2 * lam)}$, to make the penalty $\tfrac12 \Vert w \Vert^2$. "
        rf"Then $C = 1 / ({tex(2 * lam)} \cdot {N}) = {tex(C)}$.",
        f"The sum is {factor} times as large, so $C = {tex(C / factor)}$.",
    )
    return Variant(text, parts, working, given=dict(N=N, lam=lam, factor=factor))


@kind("08_kernels", "Computational cost: primal or dual?", "compute", minutes=3, also=[BASIS_EXPANSION])
def primal_or_dual(rng: Generator) -> Variant:
    """Features or a kernel: which matrix is smaller?"""
    D = one_of(rng, [3, 4, 6, 8, 10, 20, 30])
    M = integers(rng, 2, 3)
    N = one_of(rng, [20, 50, 200, 1000])
    count = comb(D + M, M)
    require(max(count, N) >= 2 * min(count, N))  # not a close call
    smaller = "The Gram matrix" if count > N else "The design matrix"
    larger = "The design matrix" if count > N else "The Gram matrix"

    text = rf"An SVM is fitted to {N} points with {D} inputs, using the kernel $(1 + x^\top x')^{M}$."
    parts: list[Part] = [
        number(
            "How many features does this kernel stand for, with the constant?",
            count,
            slips=[(1 + D * M, "The cross terms count too."), (count - 1, "Count the constant too.")],
        ),
        choice(
            None,
            "Which holds fewer numbers?",
            smaller,
            {larger: "Compare the number of features with the number of points."},
        ),
    ]
    working = (
        rf"There are $\binom{{{D + M}}}{{{M}}} = {count}$ monomials. "
        rf"The design matrix is ${N} \times {count}$, and the Gram matrix is ${N} \times {N}$."
    )
    return Variant(text, parts, working, given=dict(D=D, M=M, N=N))


@kind("09_model_selection", "K-fold cross-validation", "compute", minutes=5, also=[MAX_MARGIN])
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

    text = (
        f"There is one input. Class $-1$ has the points {listing(negative)}, "
        f"and class $+1$ has {listing(positive)}. A hard-margin SVM is evaluated by leave-one-out."
    )
    parts = [
        number(
            f"Where is the decision boundary when {left} is left out?",
            without_left,
            slips=[((left + right) / 2, "That is the boundary with every point.")],
        ),
        number(
            "What is the leave-one-out error rate, as a fraction of 1?",
            error_rate,
            slips=[
                (0, "A support vector can be misclassified once it is gone."),
                (
                    len(misclassified) / 2,
                    "Every point is left out once, so divide by the number of points.",
                ),
            ],
            marks=2,
        ),
    ]
    working = (
        f"Only the support vectors {listing([left, right])} can change the fit. "
        f"Without each in turn, the boundary is at {listing([without_left, without_right])}. "
        f"That misclassifies {listing(misclassified)}, "
        f"so the error rate is ${len(misclassified)} / {N} {equals(error_rate)}$."
    )
    return Variant(text, parts, working, given=dict(negative=negative, positive=positive))


@kind("12_perceptron", "Mistakes and the margin", "compute", minutes=5, also=[MAX_MARGIN])
def perceptron_against_the_svm(rng: Generator) -> Variant:
    """The perceptron's margin, and the SVM's"""
    p = whole_length(rng)
    q = integers(rng, -6, 6, 2, zero=False)
    reached = -(p @ q) / norm(p)  # the geometric margin of q, once w = p
    require(reached > 0)  # so there is no second update
    require(reached < norm(p))  # and q is the closer point
    best = norm(p - q) / 2

    text = (
        f"The perceptron, with no bias, starts from $w = 0$. It visits ${vector(p)}$ with $y = +1$, "
        f"then ${vector(q)}$ with $y = -1$, and repeats until it converges."
    )
    parts = [
        number(
            "What is the geometric margin of its final line?",
            reached,
            slips=[
                (norm(p), "That is the first point's distance. The margin is the closer point's."),
                (-(p @ q), r"Divide by $\Vert w \Vert$."),
            ],
            marks=2,
        ),
        number(
            "What is the margin of the hard-margin SVM, which has a bias?",
            best,
            slips=[(2 * best, "The margin is half the distance between the points.")],
        ),
    ]
    working = steps(
        f"The first example is a mistake, and gives $w = {vector(p)}$. "
        rf"The second then has $y\,z = {-(p @ q)}$, so it has converged. "
        f"The margin is ${-(p @ q)} / {tex(norm(p))} {equals(reached)}$.",
        "It is half the distance between the points, "
        rf"$\tfrac12 \sqrt{{{(p - q) @ (p - q)}}} {equals(best)}$.",
    )
    return Variant(text, parts, working, given=dict(p=p, q=q))
