"""13. Splines and kernel ridge"""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from course_utils import plots

from .. import (
    Figure,
    Variant,
    integers,
    kind,
    listing,
    matrix,
    number,
    one_of,
    plane,
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)

LESSON = "13_splines_and_kernel_ridge"


@kind(LESSON, "Least squares is a projection", "compute", minutes=4)
def hat_matrix_entries(rng: Generator) -> Variant:
    """Entries of a hat matrix"""
    x = np.sort(integers(rng, -4, 4, one_of(rng, [4, 5]), distinct=True))
    require(x.sum() == 0)
    (n, m), N, delta = integers(rng, 0, len(x) - 1, 2, distinct=True), len(x), integers(rng, 2, 6)
    own, cross = 1 / N + x[n] ** 2 / (x @ x), 1 / N + x[n] * x[m] / (x @ x)
    constant = "The constant column contributes too."
    return Variant(
        f"A line is fitted by least squares at the inputs {listing(x)}, which add up to 0.",
        [
            number(
                f"What is the diagonal entry of the hat matrix for $x = {x[n]}$?",
                own,
                [(own - 1 / N, constant)],
                marks=2,
            ),
            number(
                f"The target there is raised by {delta}. "
                f"By how much does the prediction at $x = {x[m]}$ rise? Give a fall as negative.",
                delta * cross,
                [(delta * (cross - 1 / N), constant)],
            ),
        ],
        rf"The two columns are perpendicular, so $H_{{nm}} = \tfrac{{1}}{{{N}}} + x_n x_m / {x @ x}$. "
        f"The diagonal entry is ${tex(own)}$. "
        f"The other entry is ${tex(cross)}$, and {delta} times that is ${tex(delta * cross)}$.",
        given=dict(x=x, n=n, m=m, delta=delta),
    )


@kind(LESSON, "Splines", "read", minutes=3)
def read_a_spline(rng: Generator) -> Variant:
    """Read the weights of a linear spline"""
    x = np.array([0, *np.sort(integers(rng, 1, 6, 2, distinct=True)), 7])
    slopes = integers(rng, -2, 2, 3, distinct=True)
    y = integers(rng, 0, 6) + np.append(0, np.cumsum(slopes * np.diff(x)))
    require(y.min() >= 0 and y.max() <= 7)
    change = "That is the slope after the knot. The weight is the change of slope."
    return Variant(
        rf"The figure shows $\hat y = w_0 + w_1 x + w_2 (x - {x[1]})_+ + w_3 (x - {x[2]})_+$, "
        r"where $(u)_+ = \max(0, u)$.",
        [number("What is $w_1$?", slopes[0])]
        + [
            number(
                f"What is $w_{j + 1}$?",
                slopes[j] - slopes[j - 1],
                [(slopes[j], change)] if slopes[j - 1] else [],
            )
            for j in (1, 2)
        ],
        f"The slopes are {listing(slopes)}. The first is $w_1$, and each knot adds its weight to the slope. "
        f"So $w_2 = {slopes[1] - slopes[0]}$ and $w_3 = {slopes[2] - slopes[1]}$.",
        Figure(
            f"A broken line through {', '.join(vector(p) for p in zip(x, y))}.",
            [plane(0, 7, xlabel="$x$", ylabel=r"$\hat y$")],
            lambda ax: plots.curve(ax, x, y, label=None),
        ),
        given=dict(x=x, y=y),
    )


@kind(LESSON, "Kernel ridge regression", "compute", minutes=5)
def kernel_ridge_on_two_points(rng: Generator) -> Variant:
    """Kernel ridge regression on two points"""
    x, new = np.split(integers(rng, -2, 3, 3, distinct=True), [2])
    lam, alpha = integers(rng, 1, 3), integers(rng, -3, 3, 2, zero=False)
    K, k = 1 + np.outer(x, x), 1 + x * new
    A = K + lam * np.eye(2)
    y = A @ alpha
    return Variant(
        rf"Kernel ridge regression has the kernel $k(x, x') = 1 + x x'$ and $\lambda = {lam}$."
        + table({"$x$": x, "$y$": y}),
        [
            number(
                r"What is $\alpha_1$, the coefficient of the first point?",
                alpha[0],
                [(np.linalg.solve(K, y)[0], r"Add $\lambda$ to the diagonal.")],
                marks=2,
            ),
            number(
                f"What is the prediction at $x = {new[0]}$?",
                k @ alpha,
                [(k @ y, r"The kernel values multiply $\alpha$, and not $y$.")],
            ),
        ],
        steps(
            r"$(K + \lambda I)\,\alpha = y$ is "
            rf"$${matrix(A)} \alpha = {matrix(y[:, None])} ,$$ so $\alpha = {vector(alpha)}$.",
            rf"$\sum_n \alpha_n k(x_n, x) = {products(alpha, k)} = {k @ alpha}$.",
        ),
        given=dict(x=x, y=y, lam=lam, new=new),
    )


@kind(LESSON, "Double descent", "compute", minutes=3)
def shortest_weights(rng: Generator) -> Variant:
    """The shortest weights that interpolate"""
    phi, alpha = integers(rng, -3, 3, 3, zero=False), one_of(rng, [-2, -1, 0.5, 2, 3])
    y, w = alpha * (phi @ phi), alpha * phi
    return Variant(
        rf"There is one training point, with $\phi = {vector(phi)}$ and the target ${tex(y)}$. "
        "Take the shortest $w$ that fits it exactly.",
        [
            number(
                "What is $w_1$, the weight of the first feature?",
                w[0],
                [(y / phi[0], "That fits, but sharing the work among the features is shorter.")],
                marks=2,
            ),
            number(
                r"What is $\Vert w \Vert^2$?", w @ w, [(norm(w), "That is the length, and not its square.")]
            ),
        ],
        rf"The shortest $w$ is a multiple $\alpha\,\phi$. It fits if ${phi @ phi}\,\alpha = {tex(y)}$, "
        rf"so $w = {vector(w)}$ and $\Vert w \Vert^2 = {tex(w @ w)}$.",
        given=dict(phi=phi, y=y),
    )


statements = true_or_false(
    LESSON,
    (
        "Least squares is a projection",
        "The hat matrix depends only on the inputs.",
        "The hat matrix depends only on the targets.",
        r"It is built from $\Phi$ alone.",
    ),
    (
        "Splines",
        "A cubic spline with five knots has nine weights.",
        "A cubic spline with five knots has twenty-four weights.",
        "It has the four of a cubic, and one for each knot. Smooth joins use up the rest.",
    ),
    (
        "B-splines",
        "With the same knots, B-splines and truncated powers give the same least-squares curve.",
        "With the same knots, B-splines and truncated powers give the same least-squares weights.",
        "They span the same functions, with different columns.",
    ),
    (
        "Kernel ridge regression",
        "Kernel ridge regression solves one equation for each training point.",
        "Kernel ridge regression solves one equation for each feature.",
        "By the representer theorem, $w$ is a weighted sum of the points' feature vectors.",
    ),
    (
        "Double descent",
        "Adding a feature can never lengthen the shortest weights that interpolate.",
        "Adding a feature can never raise the test error of the shortest weights that interpolate.",
        "The old weights, with a 0 added, still interpolate. "
        "Whether shorter weights predict better depends on the features.",
    ),
)
