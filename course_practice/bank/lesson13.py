"""13. Splines and kernel ridge"""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    equals,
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
from course_utils import plots

LESSON = "13_splines_and_kernel_ridge"


@kind(LESSON, "Least squares is a projection", "compute", minutes=4)
def hat_matrix_entries(rng: Generator) -> Variant:
    """Entries of a hat matrix"""
    N = one_of(rng, [4, 5])
    x = np.sort(integers(rng, -4, 4, N, distinct=True))
    require(x.sum() == 0)  # so that the two columns are perpendicular
    n, m = integers(rng, 0, N - 1, 2, distinct=True)
    delta = integers(rng, 2, 6)
    diagonal = 1 / N + x[n] ** 2 / (x @ x)
    cross = 1 / N + x[n] * x[m] / (x @ x)
    constant = "The constant column contributes too."

    text = f"A line is fitted by least squares at the inputs {listing(x)}, which add up to 0."
    parts = [
        number(
            f"What is the diagonal entry of the hat matrix for $x = {x[n]}$?",
            diagonal,
            slips=[(diagonal - 1 / N, constant)],
            marks=2,
        ),
        number(
            f"The target there is raised by {delta}. "
            f"By how much does the prediction at $x = {x[m]}$ rise? Give a fall as negative.",
            delta * cross,
            slips=[(delta * (cross - 1 / N), constant)],
        ),
    ]
    working = (
        rf"The two columns are perpendicular, so $H_{{nm}} = \tfrac{{1}}{{{N}}} + x_n x_m / {x @ x}$. "
        f"The diagonal entry is ${tex(diagonal)}$. "
        f"The other entry is ${tex(cross)}$, and {delta} times that is ${tex(delta * cross)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, n=n, m=m, delta=delta))


@kind(LESSON, "Splines", "read", minutes=3)
def read_a_spline(rng: Generator) -> Variant:
    """Read the weights of a linear spline"""
    knots = np.sort(integers(rng, 1, 6, 2, distinct=True))
    x = np.array([0, *knots, 7])
    slopes = integers(rng, -2, 2, 3, distinct=True)
    rises = slopes * np.diff(x)
    y = np.cumsum([integers(rng, 0, 6), *rises])
    require(y.min() >= 0 and y.max() <= 7)
    corners = [vector(point) for point in zip(x, y)]

    parts = [number("What is $w_1$?", slopes[0])]
    for j in (1, 2):
        slips = []
        if slopes[j - 1] != 0:
            slips.append((slopes[j], "That is the slope after the knot. The weight is the change of slope."))
        parts.append(number(f"What is $w_{j + 1}$?", slopes[j] - slopes[j - 1], slips=slips))

    text = (
        rf"The figure shows $\hat y = w_0 + w_1 x + w_2 (x - {x[1]})_+ + w_3 (x - {x[2]})_+$, "
        r"where $(u)_+ = \max(0, u)$."
    )
    working = (
        f"The slopes are {listing(slopes)}. The first is $w_1$, and each knot adds its weight to the slope. "
        f"So $w_2 = {slopes[1] - slopes[0]}$ and $w_3 = {slopes[2] - slopes[1]}$."
    )
    figure = Figure(
        f"A broken line through {', '.join(corners)}.",
        [plane(0, 7, xlabel="$x$", ylabel=r"$\hat y$")],
        lambda ax: plots.curve(ax, x, y, label=None),
    )
    return Variant(text, parts, working, figure, given=dict(x=x, y=y))


@kind(LESSON, "Natural splines", "compute", minutes=4)
def make_a_spline_natural(rng: Generator) -> Variant:
    """Make a cubic spline natural"""
    c, d = np.sort(integers(rng, 1, 6, 2, distinct=True))
    scale = integers(rng, -3, 3, zero=False)
    first = scale * (d - c)
    a = -scale * d
    b = scale * c
    require(abs(first) > 1)  # so that the text need not write a weight of 1

    text = (
        rf"The cubic spline $f(x) = {first}\,(x)_+^3 + a\,(x - {c})_+^3 + b\,(x - {d})_+^3$ "
        rf"is a natural spline with the knots 0, {c} and {d}. Here $(u)_+ = \max(0, u)$."
    )
    one_condition = "That removes the $x^3$ term if the other weight is 0, but the $x^2$ term must go too."
    parts = [
        number("What is $a$?", a, slips=[(-first, one_condition)], marks=2),
        number("What is $b$?", b),
    ]
    working = (
        "After the last knot $f$ is a line, so "
        rf"$f''(x) / 6 = {first}\,x + a\,(x - {c}) + b\,(x - {d})$ is 0 for every $x$. "
        rf"So $a + b = {-first}$ and ${c} \cdot a + {d} \cdot b = 0$, which gives $a = {a}$ and $b = {b}$."
    )
    return Variant(text, parts, working, given=dict(knots=np.array([0, c, d]), first=first))


@kind(LESSON, "Smoothing splines", "compute", minutes=4)
def smooth_three_points(rng: Generator) -> Variant:
    """A smoothing spline through three points"""
    target = integers(rng, 2, 12)
    lam = one_of(rng, [1, 2, 3, 4, 6])
    gap = one_of(rng, [1, 2, 3])
    stiffness = 6 / gap**3  # the roughness when the middle is 1 above the ends
    height = target / (1 + 1.5 * lam * stiffness)

    text = (
        rf"A smoothing spline is fitted to the targets $0, {target}, 0$ at the inputs ${-gap}, 0, {gap}$, "
        rf"with $\lambda = {lam}$. By symmetry its values there are $e$, $e + d$ and $e$. "
        rf"The natural spline with those values has the roughness $6 d^2 / {gap}^3$. "
        r"The fit minimizes half the sum of squared residuals, plus $\tfrac{\lambda}{2}$ times the roughness."
    )
    no_penalty = "That passes through the points, as if there were no penalty."
    parts = [
        number("What is $d$?", height, slips=[(target, no_penalty)], marks=2),
        number(
            r"What does $e$ approach as $\lambda$ grows without limit?",
            target / 3,
            slips=[(0, "A straight line has no roughness, so the fit becomes the least-squares line.")],
        ),
    ]
    working = steps(
        rf"The objective is $e^2 + \tfrac12 ({target} - e - d)^2 + {3 * lam}\,d^2 / {gap**3}$. "
        rf"Its derivative in $e$ is 0 when $e = ({target} - d) / 3$. Its derivative in $d$ is then 0 when "
        rf"$\tfrac23 ({target} - d) = {6 * lam}\,d / {gap**3}$, so $d {equals(height)}$.",
        rf"A huge $\lambda$ forces $d$ to 0, which leaves $e {equals(target / 3)}$, the mean target.",
    )
    return Variant(text, parts, working, given=dict(target=target, lam=lam, gap=gap))


@kind(LESSON, "Degrees of freedom", "compute", minutes=4)
def degrees_of_freedom_of_ridge(rng: Generator) -> Variant:
    """The degrees of freedom of a penalized line"""
    N = one_of(rng, [3, 4, 5])
    x = np.sort(integers(rng, -4, 4, N, distinct=True))
    require(x.sum() == 0)  # so that the two columns are perpendicular
    lam = integers(rng, 1, 12)
    squares = x @ x
    df = 1 + squares / (squares + lam)
    both_penalized = N / (N + lam) + squares / (squares + lam)

    text = (
        rf"The line $w_0 + w_1 x$ is fitted at the inputs {listing(x)}, which add up to 0. "
        rf"It minimizes $\tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac{{\lambda}}{{2}} w_1^2$ "
        rf"with $\lambda = {lam}$, so only the slope is penalized."
    )
    slips = [
        (2, "That is the number of weights. The penalty lowers the trace of the hat matrix."),
        (both_penalized, "The constant has no penalty, so it counts in full."),
    ]
    parts = [number("How many degrees of freedom has the fit?", df, slips=slips, marks=3)]
    working = (
        rf"The columns are perpendicular, with the squared lengths {N} and {squares}. "
        rf"The penalty adds $\lambda$ to the second, "
        rf"so $H_{{nn}} = \tfrac{{1}}{{{N}}} + x_n^2 / {squares + lam}$. "
        rf"These add up to $1 + {squares} / {squares + lam} {equals(df)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, lam=lam))


@kind(LESSON, "Kernel ridge regression", "compute", minutes=5)
def kernel_ridge_on_two_points(rng: Generator) -> Variant:
    """Kernel ridge regression on two points"""
    inputs = integers(rng, -2, 3, 3, distinct=True)
    x = inputs[:2]
    new = inputs[2]
    lam = integers(rng, 1, 3)
    alpha = integers(rng, -3, 3, 2, zero=False)
    K = 1 + np.outer(x, x)
    k = 1 + x * new
    A = K + lam * np.eye(2)
    y = A @ alpha  # the targets for which these coefficients are the solution

    text = rf"Kernel ridge regression has the kernel $k(x, x') = 1 + x x'$ and $\lambda = {lam}$."
    text += table({"$x$": x, "$y$": y})
    parts = [
        number(
            r"What is $\alpha_1$, the coefficient of the first point?",
            alpha[0],
            slips=[(np.linalg.solve(K, y)[0], r"Add $\lambda$ to the diagonal.")],
            marks=2,
        ),
        number(
            f"What is the prediction at $x = {new}$?",
            k @ alpha,
            slips=[(k @ y, r"The kernel values multiply $\alpha$, and not $y$.")],
        ),
    ]
    working = steps(
        r"$(K + \lambda I)\,\alpha = y$ is "
        rf"$${matrix(A)} \alpha = {matrix(y[:, None])} ,$$ so $\alpha = {vector(alpha)}$.",
        rf"$\sum_n \alpha_n k(x_n, x) = {products(alpha, k)} = {k @ alpha}$.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, lam=lam, new=new))


@kind(LESSON, "Double descent", "compute", minutes=3)
def shortest_weights(rng: Generator) -> Variant:
    """The shortest weights that interpolate"""
    phi = integers(rng, -3, 3, 3, zero=False)
    alpha = one_of(rng, [-2, -1, 0.5, 2, 3])
    y = alpha * (phi @ phi)
    w = alpha * phi

    text = (
        rf"There is one training point, with $\phi = {vector(phi)}$ and the target ${tex(y)}$. "
        "Take the shortest $w$ that fits it exactly."
    )
    parts = [
        number(
            "What is $w_1$, the weight of the first feature?",
            w[0],
            slips=[(y / phi[0], "That fits, but sharing the work among the features is shorter.")],
            marks=2,
        ),
        number(
            r"What is $\Vert w \Vert^2$?",
            w @ w,
            slips=[(norm(w), "That is the length, and not its square.")],
        ),
    ]
    working = (
        rf"The shortest $w$ is a multiple $\alpha\,\phi$. It fits if ${phi @ phi}\,\alpha = {tex(y)}$, "
        rf"so $w = {vector(w)}$ and $\Vert w \Vert^2 = {tex(w @ w)}$."
    )
    return Variant(text, parts, working, given=dict(phi=phi, y=y))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Least squares is a projection",
        "In a least-squares fit, making one target an outlier leaves that point's leverage unchanged.",
        "In a least-squares fit, making one target an outlier increases that point's leverage.",
        r"The leverages are the diagonal of the hat matrix, which is built from $\Phi$ alone.",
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
        "Natural splines",
        "A natural cubic spline with six knots has six weights.",
        "A natural cubic spline with six knots has eight weights.",
        "A cubic spline has ten, and each of the two outer pieces loses its square and its cube.",
    ),
    (
        "Smoothing splines",
        r"As $\lambda$ grows, a smoothing spline's degrees of freedom fall toward 2.",
        r"As $\lambda$ grows, a smoothing spline's degrees of freedom fall toward 0.",
        "A straight line has no roughness, so its two weights are never penalized.",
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
