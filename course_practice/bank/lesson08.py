"""8. Kernels"""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import (
    Variant,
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
    true_or_false,
    vector,
)
from course_utils import fit_kernel_svm, plots, rbf_kernel

from ._shared import SQUARE, three_panels, which

LESSON = "08_kernels"
KERNELS = {
    "{a} + x x'": "It is a sum of two kernels.",
    "({a} + x x')^2": "It is a product of kernels.",
    "{a} x^2 x'^2": r"It has one feature, a multiple of $x^2$.",
    "{a}^{{x + x'}}": "It is $f(x)\\,f(x')$, so it has the one feature $f$.",
    "e^{{{a} x x'}}": "It is the exponential of a kernel.",
    "e^{{-{a} (x - x')^2}}": "It is an RBF kernel.",
}
NOT_KERNELS = {
    "x x' - {a}": "At $x = x' = 0$ it is negative, but a squared length cannot be.",
    "{a} (x - x')^2": r"On two different points, $u = (1, -1)$ gives $u^\top K u < 0$.",
    "x + {a} x'": "It is not symmetric.",
    "{a} (x + x')": "At $x = x' = -1$ it is negative, but a squared length cannot be.",
    "e^{{{a} (x - x')^2}}": r"On two different points, $u = (1, -1)$ gives $u^\top K u < 0$.",
}


@kind(LESSON, "The polynomial kernel", "compute", minutes=3)
def kernel_values(rng: Generator) -> Variant:
    """A kernel's value, and a distance in its feature space"""
    p, q = integers(rng, -2, 2, (2, 2))
    pp = (1 + p @ p) ** 2
    pq = (1 + p @ q) ** 2
    qq = (1 + q @ q) ** 2
    require(not np.array_equal(p, q))
    require(p.any() and q.any())  # neither is the origin

    text = (
        r"The kernel $k(x, x') = (1 + x^\top x')^2$ has the feature map $\phi$. "
        f"Let $p = {vector(p)}$ and $q = {vector(q)}$."
    )
    parts = [
        number(
            r"What is $\phi(p)^\top \phi(q)$?",
            pq,
            slips=[(1 + (p @ q) ** 2, "Add the 1 before you square.")],
        ),
        number(
            r"What is $\Vert \phi(p) - \phi(q) \Vert^2$?",
            pp - 2 * pq + qq,
            slips=[
                (pp - pq + qq, "The mixed term appears twice."),
                ((p - q) @ (p - q), "That is the squared distance in the input space."),
            ],
            marks=2,
        ),
    ]
    working = steps(
        f"It is $k(p, q) = (1 + {tex(p @ q, brackets=True)})^2 = {pq}$.",
        "Multiply out the square: "
        rf"$k(p, p) - 2\,k(p, q) + k(q, q) = {pp} - {2 * pq} + {qq} = {pp - 2 * pq + qq}$.",
    )
    return Variant(text, parts, working, given=dict(p=p, q=q))


@kind(LESSON, "The KKT conditions", "compute", minutes=5)
def weights_from_multipliers(rng: Generator) -> Variant:
    """From the multipliers to the weights and the bias"""
    across = np.array(one_of(rng, [(1, 0), (0, 1), (1, 1), (1, -1)])) * one_of(rng, [-1, 1])
    along = np.array([-across[1], across[0]])
    p = integers(rng, -2, 2, 2)
    side = one_of(rng, [-1, 1])  # the class of p
    depth = integers(rng, 1, 2)
    left, right = one_of(rng, [(1, 1), (1, 3), (3, 1)])

    # The support vector p faces the segment between two others, and the last point lies beyond them.
    foot = p + depth * across
    X = np.array([p, foot - left * along, foot + right * along, foot + 2 * across])
    y = side * np.array([1, -1, -1, -1])
    # The ends of the segment share p's multiplier, and the nearer end gets more of it.
    shares = np.array([1, right / (left + right), left / (left + right), 0])
    alpha = shares * 2 / (depth**2 * (across @ across))
    w = (alpha * y) @ X
    b = side - w @ p
    i = 0 if w[0] != 0 else 1  # ask for a weight that is not 0

    text = r"A hard-margin SVM with $\phi(x) = x$ has these optimal Lagrange multipliers."
    text += table({"$x$": X, "$y$": y, r"$\alpha$": [alpha[0], "?", *alpha[2:]]})
    parts = [
        number(
            "What is the multiplier that is not given?",
            alpha[1],
            slips=[(alpha[0] + alpha[2], r"The condition is $\sum_n \alpha_n y_n = 0$. Mind the labels.")],
        ),
        number(
            f"What is $w_{i + 1}$?",
            w[i],
            slips=[(-w[i], r"Check the sign: $w = \sum_n \alpha_n y_n x_n$.")],
        ),
        number(
            "What is $b$?",
            b,
            slips=[(y[3] - w @ X[3], r"Use a point with $\alpha > 0$. Only those must be on the margin.")],
        ),
    ]
    working = steps(
        rf"$\sum_n \alpha_n y_n = 0$, so it is ${tex(alpha[0])} - {tex(alpha[2])} = {tex(alpha[1])}$.",
        rf"$w = \sum_n \alpha_n y_n x_n = {vector(w)}$.",
        "The first point is on the margin, "
        rf"so $b = y - w^\top x = {side} - {tex(w @ p, brackets=True)} = {tex(b)}$.",
    )
    return Variant(text, parts, working, given=dict(X=X, y=y, i=i, alpha=alpha))


@kind(LESSON, "The RBF kernel", "read", minutes=2)
def match_boundaries_to_gammas(rng: Generator) -> Variant:
    """Match RBF boundaries to γ"""
    X = rng.uniform(-3.4, 3.4, (40, 2)).round(1)
    u, v = one_of(rng, [(X[:, 1], X[:, 0]), (X[:, 0], X[:, 1])])  # the wave runs up, or across
    z = v - one_of(rng, [-2, 2]) * np.sin(1.1 * u + rng.uniform(-0.5, 0.5))
    is_clear = np.abs(z) > 0.3
    X = X[is_clear]
    y = np.sign(z[is_clear]).astype(int)
    require(4 <= abs(y.sum()) <= 10)  # one class is larger, so that the narrowest bumps leave islands

    gammas = [0.003, 0.3, 10]
    fits = [fit_kernel_svm(X, y, partial(rbf_kernel, gamma=gamma), C=10) for gamma in gammas]
    mistakes = [np.sum(fit.predict(X) != y) for fit in fits]
    require(mistakes[0] >= 3)  # it plainly underfits
    require(mistakes[1] == 0)
    require(abs(fits[2].b) > 0.08)  # between the islands, one class wins

    def draw(ax: Axes, i: int) -> None:
        plots.regions(ax, fits[i].decision_function, label=None, linewidth=1.5)
        plots.classes(ax, X, y, markersize=5)

    descriptions = [
        "an almost straight boundary",
        "a smooth, winding boundary",
        "small islands around the points of one class",
    ]
    (small, middle, large), figure = three_panels(rng, descriptions, SQUARE, draw)

    text = (
        rf"Three SVMs with the RBF kernel and the same $C$ have $\gamma$ equal to {listing(gammas)}, "
        "in some order."
    )
    parts = [
        which(r"Which has $\gamma = 10$?", large, r"A large $\gamma$ makes narrow bumps."),
        which(
            "Which underfits?",
            small,
            "Look for the boundary that misclassifies the most training points.",
        ),
    ]
    working = (
        rf"Each bump reaches about $1 / \sqrt\gamma$. In {small} the bumps are wider than the picture, "
        rf"so it underfits. In {large} each covers one point, so it overfits. {middle} has $\gamma = 0.3$."
    )
    return Variant(text, parts, working, figure, given=dict(X=X, y=y, letters=[small, middle, large]))


def some_formulas(rng: Generator, reasons: dict[str, str], count: int) -> dict[str, str]:
    """This many of the formulas, each with a number in place of {a}, and their reasons."""
    options = {}
    for formula in rng.permutation(list(reasons))[:count]:
        filled_in = formula.format(a=integers(rng, 2, 5))
        options[f"${filled_in}$"] = reasons[formula]
    return options


@kind(LESSON, "Which functions are kernels?", "concept", minutes=4)
def which_are_kernels(rng: Generator) -> Variant:
    """Recognize a kernel"""
    right = some_formulas(rng, KERNELS, integers(rng, 1, 3))
    wrong = some_formulas(rng, NOT_KERNELS, 4 - len(right))
    verdicts = [f"- {formula} is a kernel. {why}" for formula, why in right.items()]
    verdicts += [f"- {formula} is not a kernel. {why}" for formula, why in wrong.items()]

    text = "Here are four functions of two real numbers, $x$ and $x'$."
    parts = [select(rng, "Select every one that is a kernel.", right, wrong)]
    working = "\n".join(verdicts)
    return Variant(text, parts, working)


@kind(LESSON, "Weak and strong duality", "objective", minutes=4)
def one_constraint(rng: Generator) -> Variant:
    """A Lagrangian with one variable"""
    # The problem is to minimize k/2 (w − m)² subject to w ≥ c.
    k = one_of(rng, [1, 2, 4])
    m = integers(rng, -3, 4, zero=False)
    c = integers(rng, -3, 5)
    require(c - m in (-2, 1, 2, 3, 4))  # usually the constraint is active
    w = max(m, c)
    alpha = k * (w - m)
    value = k * (w - m) ** 2 / 2

    square = f"({linear([1, -m], ['w', ''])})^2"
    objective = linear([k / 2], [square])
    if c > m:
        verdict = "violates"
        alpha_slips = [(-alpha, "A multiplier is never negative.")]
        value_slips = [(2 * value, "By strong duality it is the primal's optimal value.")]
    else:
        verdict = "satisfies"
        alpha_slips = [(k * (c - m), "A multiplier is never negative. This constraint is not active.")]
        value_slips = []

    text = (
        rf"Minimize ${objective}$ subject to $w \ge {c}$. "
        rf"The Lagrangian adds $\alpha\,({c} - w)$ to the objective."
    )
    parts = [
        number(r"What is the optimal multiplier $\alpha$?", alpha, slips=alpha_slips, marks=2),
        number("What is the largest value of the dual function?", value, slips=value_slips),
    ]
    working = (
        f"Without the constraint the minimum is at ${m}$, which {verdict} it. So the solution is $w = {w}$. "
        rf"Stationarity gives $\alpha = {linear([k, -k * m], ['w', ''])} = {alpha}$. "
        f"By strong duality, the dual's maximum is the objective there, ${tex(value)}$."
    )
    return Variant(text, parts, working, given=dict(k=k, m=m, c=c))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "The KKT conditions",
        r"In a soft-margin SVM, every misclassified point has $\alpha = C$.",
        r"In a soft-margin SVM, every point with $\alpha = C$ is misclassified.",
        r"Every point with slack has $\alpha = C$, and that includes correct points inside the margin.",
    ),
    (
        "The dual of the SVM",
        "The dual of the SVM has one variable for each training point.",
        "The dual of the SVM has one variable for each feature.",
        "Each multiplier belongs to one point's constraint.",
    ),
    (
        "Which functions are kernels?",
        "The product of two kernels is always a kernel.",
        "The difference of two kernels is always a kernel.",
        "A product has all the products of their features. A difference can be negative at $x = x'$.",
    ),
    (
        "The RBF kernel",
        r"A very large $\gamma$ makes an RBF SVM tend to overfit.",
        r"A very small $\gamma$ makes an RBF SVM tend to overfit.",
        r"A large $\gamma$ gives narrow bumps, each of which serves only its own point.",
    ),
    (
        "Weak and strong duality",
        "A value of the dual function is never above the primal's optimal value.",
        "A value of the dual function is never below the primal's optimal value.",
        "That is weak duality: the dual gives lower bounds.",
    ),
)
