"""8. Kernels"""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_utils import fit_kernel_svm, plots, rbf_kernel

from .. import (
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
from ._shared import SQUARE, three, which

LESSON = "08_kernels"
KERNELS = {
    "{a} + x x'": "It is a sum of two kernels.",
    "({a} + x x')^2": "It is a product of kernels.",
    "{a} x^2 x'^2": r"It has one feature, a multiple of $x^2$.",
    "{a}^{{x + x'}}": "It is $f(x)\\,f(x')$, so it has the one feature $f$.",
    "e^{{{a} x x'}}": "It is the exponential of a kernel.",
    "e^{{-{a} (x - x')^2}}": "It is an RBF kernel.",
}
OTHERS = {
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
    pp, pq, qq = (1 + p @ p) ** 2, (1 + p @ q) ** 2, (1 + q @ q) ** 2
    require((p != q).any() and p.any() and q.any())
    return Variant(
        r"The kernel $k(x, x') = (1 + x^\top x')^2$ has the feature map $\phi$. "
        f"Let $p = {vector(p)}$ and $q = {vector(q)}$.",
        [
            number(
                r"What is $\phi(p)^\top \phi(q)$?", pq, [(1 + (p @ q) ** 2, "Add the 1 before you square.")]
            ),
            number(
                r"What is $\Vert \phi(p) - \phi(q) \Vert^2$?",
                pp - 2 * pq + qq,
                [
                    (pp - pq + qq, "The mixed term appears twice."),
                    ((p - q) @ (p - q), "That is the squared distance in the input space."),
                ],
                marks=2,
            ),
        ],
        steps(
            f"It is $k(p, q) = (1 + {tex(p @ q, True)})^2 = {pq}$.",
            "Multiply out the square: "
            rf"$k(p, p) - 2\,k(p, q) + k(q, q) = {pp} - {2 * pq} + {qq} = {pp - 2 * pq + qq}$.",
        ),
        given=dict(p=p, q=q),
    )


@kind(LESSON, "The KKT conditions", "compute", minutes=5)
def weights_from_multipliers(rng: Generator) -> Variant:
    """From the multipliers to the weights and the bias"""
    u = np.array(one_of(rng, [(1, 0), (0, 1), (1, 1), (1, -1)])) * one_of(rng, [-1, 1])
    p, along, side = integers(rng, -2, 2, 2), np.array([-u[1], u[0]]), one_of(rng, [-1, 1])
    depth, (left, right) = integers(rng, 1, 2), one_of(rng, [(1, 1), (1, 3), (3, 1)])
    X = np.array([p, p + depth * u - left * along, p + depth * u + right * along, p + (depth + 2) * u])
    y, total = side * np.array([1, -1, -1, -1]), 2 / (depth**2 * (u @ u))
    alpha = total * np.array([1, right / (left + right), left / (left + right), 0])
    w = (alpha * y) @ X
    b, i = side - w @ p, int(np.flatnonzero(w)[0])
    return Variant(
        r"A hard-margin SVM with $\phi(x) = x$ has these optimal Lagrange multipliers."
        + table({"$x$": X, "$y$": y, r"$\alpha$": [alpha[0], "?", *alpha[2:]]}),
        [
            number(
                "What is the multiplier that is not given?",
                alpha[1],
                [(alpha[0] + alpha[2], r"The condition is $\sum_n \alpha_n y_n = 0$. Mind the labels.")],
            ),
            number(
                f"What is $w_{i + 1}$?", w[i], [(-w[i], r"Check the sign: $w = \sum_n \alpha_n y_n x_n$.")]
            ),
            number(
                "What is $b$?",
                b,
                [(y[3] - w @ X[3], r"Use a point with $\alpha > 0$. Only those must be on the margin.")],
            ),
        ],
        steps(
            rf"$\sum_n \alpha_n y_n = 0$, so it is ${tex(alpha[0])} - {tex(alpha[2])} = {tex(alpha[1])}$.",
            rf"$w = \sum_n \alpha_n y_n x_n = {vector(w)}$.",
            "The first point is on the margin, "
            rf"so $b = y - w^\top x = {side} - {tex(w @ p, True)} = {tex(b)}$.",
        ),
        given=dict(X=X, y=y, i=i, alpha=alpha),
    )


@kind(LESSON, "The RBF kernel", "read", minutes=2)
def match_boundaries_to_gammas(rng: Generator) -> Variant:
    """Match RBF boundaries to γ"""
    X = rng.uniform(-3.4, 3.4, (40, 2)).round(1)
    u, v = X.T[:: one_of(rng, [-1, 1])]
    z = v - one_of(rng, [-2, 2]) * np.sin(1.1 * u + rng.uniform(-0.5, 0.5))
    X, y = X[np.abs(z) > 0.3], np.sign(z[np.abs(z) > 0.3]).astype(int)
    require(4 <= abs(y.sum()) <= 10)  # so that the narrowest bumps leave islands
    gammas = [0.003, 0.3, 10]
    fits = [fit_kernel_svm(X, y, partial(rbf_kernel, gamma=gamma), C=10) for gamma in gammas]
    wrong = [np.sum(fit.predict(X) != y) for fit in fits]
    require(wrong[0] >= 3 and wrong[1] == 0 and abs(fits[2].b) > 0.08)

    def draw(ax: Axes, i: int) -> None:
        plots.regions(ax, fits[i].decision_function, label=None, linewidth=1.5)
        plots.classes(ax, X, y, markersize=5)

    said = [
        "an almost straight boundary",
        "a smooth, winding boundary",
        "small islands around the points of one class",
    ]
    (small, middle, large), figure = three(rng, said, SQUARE, draw)
    return Variant(
        rf"Three SVMs with the RBF kernel and the same $C$ have $\gamma$ equal to {listing(gammas)}, "
        "in some order.",
        [
            which(r"Which has $\gamma = 10$?", large, r"A large $\gamma$ makes narrow bumps."),
            which(
                "Which underfits?",
                small,
                "Look for the boundary that misclassifies the most training points.",
            ),
        ],
        rf"Each bump reaches about $1 / \sqrt\gamma$. In {small} the bumps are wider than the picture, "
        rf"so it underfits. In {large} each covers one point, so it overfits. {middle} has $\gamma = 0.3$.",
        figure,
        given=dict(X=X, y=y, letters=[small, middle, large]),
    )


@kind(LESSON, "Which functions are kernels?", "concept", minutes=4)
def which_are_kernels(rng: Generator) -> Variant:
    """Recognize a kernel"""

    def some(pool: dict[str, str], count: int) -> dict[str, str]:
        return {f"${f.format(a=integers(rng, 2, 5))}$": pool[f] for f in rng.permutation(list(pool))[:count]}

    right = some(KERNELS, integers(rng, 1, 3))
    wrong = some(OTHERS, 4 - len(right))
    return Variant(
        "Here are four functions of two real numbers, $x$ and $x'$.",
        [select(rng, "Select every one that is a kernel.", right, wrong)],
        "\n".join(
            f"- {f} is {'a' if f in right else 'not a'} kernel. {why}" for f, why in (right | wrong).items()
        ),
    )


@kind(LESSON, "Weak and strong duality", "objective", minutes=4)
def one_constraint(rng: Generator) -> Variant:
    """A Lagrangian with one variable"""
    k, m, c = one_of(rng, [1, 2, 4]), integers(rng, -3, 4, zero=False), integers(rng, -3, 5)
    require(c - m in (-2, 1, 2, 3, 4))
    w = max(m, c)
    alpha, value = k * (w - m), k * (w - m) ** 2 / 2
    objective = rf"{linear([k / 2], ['(' + linear([1, -m], ['w', '']) + ')^2'])}"
    slip = (
        (-alpha, "A multiplier is never negative.")
        if alpha
        else (k * (c - m), "A multiplier is never negative. This constraint is not active.")
    )
    return Variant(
        rf"Minimize ${objective}$ subject to $w \ge {c}$. "
        rf"The Lagrangian adds $\alpha\,({c} - w)$ to the objective.",
        [
            number(r"What is the optimal multiplier $\alpha$?", alpha, [slip], marks=2),
            number(
                "What is the largest value of the dual function?",
                value,
                [(2 * value, "By strong duality it is the primal's optimal value.")] if value else [],
            ),
        ],
        f"Without the constraint the minimum is at ${m}$, which {'violates' if alpha else 'satisfies'} it. "
        f"So the solution is $w = {w}$. "
        rf"Stationarity gives $\alpha = {linear([k, -k * m], ['w', ''])} = {alpha}$. "
        f"By strong duality, the dual's maximum is the objective there, ${tex(value)}$.",
        given=dict(k=k, m=m, c=c),
    )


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
