"""1. Basis expansion"""

from collections.abc import Callable
from math import comb

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    choice,
    integers,
    kind,
    labeled,
    linear,
    listing,
    matrix,
    number,
    one_of,
    pick,
    plane,
    products,
    require,
    select,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import Panel

from ._shared import in_words, right_and_wrong

LESSON = "01_basis_expansion"
HALF = r"The cost has a factor $\tfrac12$."
BASES: dict[str, Callable[[int], float]] = {
    "x": lambda x: x,
    "x^2": lambda x: x**2,
    "x^3": lambda x: x**3,
    r"\lvert x \rvert": abs,
    r"\max(0, x)": lambda x: max(0, x),
}
LINEAR_MODELS = [
    "w_0 + w_1 x + w_2 x^2",
    r"w_0 + w_1 \sin 2x",
    r"w_1 e^{-x} + w_2 e^{-3x}",
    r"w_0 + w_1 \ln x",
    r"w_1 x_1 + w_2 x_1 x_2",
    r"w_0 + w_1 / x",
    r"w_0 + w_1 (x - 2)^2",
]
NONLINEAR_MODELS = [
    r"w_0 + \sin(w_1 x)",
    r"w_1 e^{-w_2 x}",
    "w_0 + x^{w_1}",
    r"w_0 + 1 / (w_1 + x)",
    r"w_0 + \ln(w_1 + x)",
    r"w_1 \lvert x - w_2 \rvert",
]


@kind(LESSON, "Feature maps", "compute", minutes=3)
def prediction_from_features(rng: Generator) -> Variant:
    """A prediction from a feature map, and its cost"""
    chosen = sorted(integers(rng, 0, 4, 2, distinct=True))
    names = [list(BASES)[i] for i in chosen]
    x = one_of(rng, [-3, -2, 2, 3])
    w = integers(rng, -3, 3, 3, zero=False)
    phi = np.array([1, BASES[names[0]](x), BASES[names[1]](x)])
    y_hat = w @ phi
    residual = integers(rng, 2, 7) * one_of(rng, [-1, 1])

    text = rf"A linear model has $\phi(x) = (1,\ {names[0]},\ {names[1]})$ and $w = {vector(w)}$."
    parts = [
        number(
            f"What does it predict at $x = {x}$?",
            y_hat,
            slips=[(y_hat - w[0], "The constant feature has a weight too.")],
        ),
        number(
            f"The target there is ${y_hat + residual}$. "
            "What does this point add to the least-squares cost $E$?",
            residual**2 / 2,
            slips=[(residual**2, HALF), (abs(residual) / 2, "Square the residual.")],
        ),
    ]
    working = steps(
        rf"$\phi({x}) = {vector(phi)}$, so $\hat y = {products(w, phi)} = {y_hat}$.",
        rf"The residual is ${residual}$, and half its square is ${tex(residual**2 / 2)}$.",
    )
    return Variant(text, parts, working, given=dict(names=names, x=x, w=w, y=y_hat + residual))


@kind(LESSON, "The normal equations", "compute", minutes=6)
def normal_equations(rng: Generator) -> Variant:
    """Fit a line by the normal equations"""
    x = np.sort(integers(rng, -2, 3, 3, distinct=True))
    w = integers(rng, -3, 3, 2, zero=False)
    Phi = np.column_stack([np.ones(3), x])
    # Residuals that are perpendicular to both columns leave w as the least-squares solution.
    residuals = one_of(rng, [-1, 1]) * np.cross(Phi[:, 0], Phi[:, 1])
    y = Phi @ w + residuals
    require(x.sum() != 0)  # or else each equation would have only one weight

    A = Phi.T @ Phi
    v = Phi.T @ y
    both = "That leaves out the other weight. The two equations must be solved together."

    text = r"Fit $\hat y = w_0 + w_1 x$ to these points by least squares." + table({"$x$": x, "$y$": y})
    parts = [
        number(
            r"What is the bottom right entry of $\Phi^\top \Phi$?",
            A[1, 1],
            slips=[(x.sum() ** 2, "Square each input, and then add.")],
        ),
        number("What is $w_1$?", w[1], slips=[(v[1] / A[1, 1], both)], marks=2),
        number("What is $w_0$?", w[0], slips=[(y.mean(), both)]),
    ]
    working = (
        r"$\Phi$ has the rows $(1, x_n)$. The normal equations $\Phi^\top \Phi\, w = \Phi^\top y$ are "
        f"$${matrix(A)} w = {matrix(v[:, None])} .$$ Solving them gives $w_0 = {w[0]}$ and $w_1 = {w[1]}$."
    )
    return Variant(text, parts, working, given=dict(x=x, y=y))


@kind(LESSON, "The gradient", "compute", minutes=4)
def gradient_of_the_cost(rng: Generator) -> Variant:
    """The least-squares cost and its gradient"""
    x = np.sort(integers(rng, -2, 3, 3, distinct=True))
    w = integers(rng, -2, 3, 2, zero=False)
    y_hat = w[0] + w[1] * x
    error = integers(rng, -3, 3, 3)
    y = y_hat - error
    slope = error @ x
    require(slope != 0)
    downhill = "Decrease it" if slope > 0 else "Increase it"
    uphill = "Increase it" if slope > 0 else "Decrease it"

    text = rf"The model $\hat y = w_0 + w_1 x$ has $w = {vector(w)}$. The training set is"
    text += table({"$x$": x, "$y$": y})
    parts: list[Part] = [
        number("What is the least-squares cost $E$?", error @ error / 2, slips=[(error @ error, HALF)]),
        number(
            r"What is $\partial E / \partial w_1$?",
            slope,
            slips=[
                (-slope, r"Check the sign: the gradient uses $\hat y - y$."),
                (error.sum(), "That is the derivative for $w_0$. Multiply each term by $x$."),
            ],
        ),
        choice(
            None,
            "How should $w_1$ change, to lower the cost?",
            downhill,
            {uphill: "Move against the derivative."},
        ),
    ]
    working = steps(
        rf"$\hat y = {vector(y_hat)}$, so $\hat y - y = {vector(error)}$ and $E = {tex(error @ error / 2)}$.",
        rf"$\sum_n (\hat y_n - y_n)\, x_n = {products(error, x)} = {slope}$.",
        f"{downhill}, against the sign of the derivative.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, w=w))


@kind(LESSON, "The number of features", "compute", minutes=3)
def count_features(rng: Generator) -> Variant:
    """Count polynomial features"""
    D = integers(rng, 3, 16)
    M = integers(rng, 2, 4)
    count = comb(D + M, M)
    pure = 1 + D * M  # the constant, and the powers of single inputs

    text = f"A model uses every monomial of {D} inputs, up to degree {M}, including the constant."
    parts = [
        number(
            "How many weights does it have?",
            count,
            slips=[
                (pure, "That counts only the powers of single inputs."),
                (count - 1, "Count the constant too."),
                (D**M, "The order of the factors does not matter, and lower degrees count too."),
            ],
        ),
        number(
            "How many of its features are cross terms, with two or more different inputs?",
            count - pure,
            slips=[(count - pure + 1, "The constant is not a cross term.")],
        ),
    ]
    working = steps(
        rf"$\binom{{{D} + {M}}}{{{M}}} = {count}$.",
        rf"Take away the constant and the ${D} \cdot {M}$ powers of single inputs, "
        f"which leaves {count - pure}.",
    )
    return Variant(text, parts, working, given=dict(D=D, M=M))


@kind(LESSON, "Linear in the weights", "concept", minutes=2)
def linear_in_the_weights(rng: Generator) -> Variant:
    """Recognize a linear model"""
    right_count = integers(rng, 1, 4)
    wrong_count = 5 - right_count
    right = {}
    for formula in rng.permutation(LINEAR_MODELS)[:right_count]:
        right[rf"$\hat y = {formula}$"] = "Each weight only multiplies a fixed function of the inputs."
    wrong = {}
    for formula in rng.permutation(NONLINEAR_MODELS)[-wrong_count:]:
        wrong[rf"$\hat y = {formula}$"] = "A weight is inside a nonlinear function."

    text = "The normal equations can fit any model that is linear in its weights."
    parts = [select(rng, "Select every such model.", right, wrong)]
    working = (
        r"A linear model has the form $w^\top \phi(x)$, with no weight inside $\phi$. "
        f"That holds for {listing(right)}."
    )
    return Variant(text, parts, working)


@kind(LESSON, "Other basis functions", "read", minutes=3)
def read_the_weights(rng: Generator) -> Variant:
    """Read a model's weights from its graph"""
    c = integers(rng, -1, 2)  # where the step is
    w0 = integers(rng, -3, 3, zero=False)
    w1 = one_of(rng, [-1, -0.5, 0.5, 1])
    w2 = integers(rng, -3, 3, zero=False)
    x = np.array([-4, c, c, 4])  # the ends of the two pieces
    y = w0 + w1 * x + w2 * np.array([0, 0, 1, 1])
    require(c != 0)
    require(y[1] % 1 == 0)  # the ends are corners of the grid
    require(np.abs(y).max() <= 5)

    def draw(ax: Axes) -> None:
        ax.plot(x[:2], y[:2], color="black")
        ax.plot(x[2:], y[2:], color="black")
        ax.plot(c, y[1], "o", color="black", markerfacecolor="white")
        ax.plot(c, y[2], "o", color="black")

    ends = [vector(point) for point in zip(x, y)]
    slope_slips = []
    if abs(w1) != 1:
        slope_slips.append((1 / w1, "A slope is the rise divided by the run."))

    text = (
        r"The figure shows $\hat y = w_0 + w_1 x + w_2\, s(x)$, "
        rf"where the step $s(x)$ is 1 if $x \ge {c}$, and 0 otherwise."
    )
    parts = [
        number("What is $w_1$?", w1, slips=slope_slips),
        number("What is $w_2$?", w2, slips=[(-w2, "Read the jump from left to right.")]),
        number(
            "What is $w_0$?",
            w0,
            slips=[(w0 + w2, "That is the intercept of the right piece, where the step is on.")],
        ),
    ]
    working = (
        f"Both pieces have the slope $w_1 = {tex(w1)}$. At $x = {c}$ the graph jumps by $w_2 = {w2}$. "
        f"The left piece, extended if need be, has the value $w_0 = {w0}$ at $x = 0$."
    )
    figure = Figure(
        f"A line from {ends[0]} to {ends[1]}, and another from {ends[2]} to {ends[3]}.",
        [Panel.paper((-4, 4), (-5, 5)).but(xlabel="$x$", ylabel=r"$\hat y$")],
        draw,
    )
    return Variant(text, parts, working, figure, given=dict(x=x, y=y))


@kind(LESSON, "Interactions", "mark", minutes=4)
def predicted_positive(rng: Generator) -> Variant:
    """Pick the points that a nonlinear score classifies as 1"""
    X = np.unique(integers(rng, -3, 3, (6, 2)), axis=0)
    bias = integers(rng, -4, 4)
    w1, w2 = rng.permutation([one_of(rng, [-2, -1, 1, 2]), 0])  # one is 0, to keep the sums short
    w3 = one_of(rng, [-1, 1])
    w = np.array([bias, w1, w2, w3])
    x1, x2 = X.T
    third, values = one_of(rng, [("x_1 x_2", x1 * x2), ("x_1^2", x1**2), ("x_2^2", x2**2)])
    z = bias + w1 * x1 + w2 * x2 + w3 * values

    points = labeled(X)
    reasons = {letter: f"Its score is ${score}$." for letter, score in zip(points, z)}
    right, wrong = right_and_wrong(reasons, z >= 0)
    require(len(X) == 6)
    require(2 <= len(right) <= 4)

    text = (
        f"A classifier has the score $z = {linear(w, ['', 'x_1', 'x_2', third])}$, "
        r"and predicts 1 when $z \ge 0$."
    )
    parts = [pick("Pick every point for which it predicts 1.", right, wrong)]
    working = (
        "Compute each score."
        + table({"Point": points, "$x$": X, "$z$": z})
        + f"So it predicts 1 at {listing(right)}."
    )
    figure = Figure(in_words(X), [plane(-3, 3)], lambda ax: ax.plot(*X.T, "ks"), points)
    return Variant(text, parts, working, figure, given=dict(X=X, w=w, third=third))


@kind(LESSON, "The normal equations", "objective", minutes=4)
def weighted_points(rng: Generator) -> Variant:
    """Least squares when some points count more"""
    x = integers(rng, -2, 3, 3, zero=False)
    y = integers(rng, -4, 6, 3)
    a = integers(rng, 1, 3, 3)
    top = a @ (x * y)
    bottom = a @ x**2
    require(bottom in (8, 10, 16, 20, 25, 40))  # easy to divide by
    require(top != 0)

    text = r"The model $\hat y = w x$ is fitted by minimizing $\tfrac12 \sum_n a_n (y_n - w x_n)^2$."
    text += table({"$x$": x, "$y$": y, "$a$": a})
    parts = [
        number(
            "What is the derivative of this cost at $w = 0$?",
            -top,
            slips=[(top, "Check the sign: the inner derivative is $-x_n$.")],
        ),
        number(
            "What is the best $w$?",
            top / bottom,
            slips=[
                (x @ y / (x @ x), "That is the fit with every $a_n = 1$."),
                (a**2 @ (x * y) / (a**2 @ x**2), "Each $a_n$ is outside the square."),
            ],
            marks=2,
        ),
    ]
    working = (
        rf"The derivative is $\sum_n a_n x_n (w x_n - y_n) = {linear([bottom, -top], ['w', ''])}$. "
        f"It is ${-top}$ at $w = 0$, and is zero at $w = {tex(top / bottom)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, a=a))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Linear in the weights",
        "A linear model can have a graph that is curved in $x$.",
        "A linear model can have a graph that is curved in $w$.",
        "It is linear in its weights. Its features may be any functions of the input.",
    ),
    (
        "Feature maps",
        "The design matrix has one row for each training point.",
        "The design matrix has one row for each feature.",
        r"Row $n$ is $\phi(x_n)$, so each feature is a column.",
    ),
    (
        "The normal equations",
        "If two features are identical, the lowest cost is reached by many weight vectors.",
        "If two features are identical, the lowest cost is reached by no weight vector.",
        "Only the sum of their two weights matters, so any split of the best sum is a minimum.",
    ),
    (
        "The normal equations",
        r"The least-squares residual vector is always perpendicular to the predictions $\hat y$.",
        r"The least-squares residual vector is always perpendicular to the targets $y$.",
        r"It is perpendicular to every column of $\Phi$, and $\hat y$ is a weighted sum of those columns.",
    ),
    (
        "The gradient",
        "At the least-squares weights, every partial derivative of the cost is zero.",
        "At the least-squares weights, every residual of the training set is zero.",
        "The gradient is zero at a minimum. "
        "The residuals are zero only if the model can pass through every point.",
    ),
    (
        "Scores and decision boundaries",
        "Multiplying a classifier's weights and bias by 3 leaves its decision boundary in place.",
        "Adding 3 to a classifier's bias leaves its decision boundary in place.",
        "Scaling keeps the sign of every score. Adding a constant changes where the score is zero.",
    ),
    (
        "The number of features",
        "At degree 2, doubling a large number of inputs roughly multiplies the features by four.",
        "At degree 2, doubling a large number of inputs roughly multiplies the features by two.",
        "There are $(D + 1)(D + 2) / 2$ features, which grows like $D^2$.",
    ),
)
