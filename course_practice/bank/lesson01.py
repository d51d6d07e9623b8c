"""1. Basis expansion"""

from collections.abc import Callable
from math import comb

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_utils import Panel

from .. import (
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
from ._shared import in_words

LESSON = "01_basis_expansion"
HALF = r"The cost has a factor $\tfrac12$."
BASES: dict[str, Callable[[int], float]] = {
    "x": lambda x: x,
    "x^2": lambda x: x**2,
    "x^3": lambda x: x**3,
    r"\lvert x \rvert": abs,
    r"\max(0, x)": lambda x: max(0, x),
}
IN_WEIGHTS = [
    "w_0 + w_1 x + w_2 x^2",
    r"w_0 + w_1 \sin 2x",
    r"w_1 e^{-x} + w_2 e^{-3x}",
    r"w_0 + w_1 \ln x",
    r"w_1 x_1 + w_2 x_1 x_2",
    r"w_0 + w_1 / x",
    r"w_0 + w_1 (x - 2)^2",
]
NOT_IN_WEIGHTS = [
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
    names = [list(BASES)[i] for i in sorted(integers(rng, 0, 4, 2, distinct=True))]
    x, w = one_of(rng, [-3, -2, 2, 3]), integers(rng, -3, 3, 3, zero=False)
    phi = np.array([1, *(BASES[name](x) for name in names)])
    y_hat, residual = w @ phi, integers(rng, 2, 7) * one_of(rng, [-1, 1])
    return Variant(
        rf"A linear model has $\phi(x) = (1,\ {names[0]},\ {names[1]})$ and $w = {vector(w)}$.",
        [
            number(
                f"What does it predict at $x = {x}$?",
                y_hat,
                [(y_hat - w[0], "The constant feature has a weight too.")],
            ),
            number(
                f"The target there is ${y_hat + residual}$. "
                "What does this point add to the least-squares cost $E$?",
                residual**2 / 2,
                [(residual**2, HALF), (abs(residual) / 2, "Square the residual.")],
            ),
        ],
        steps(
            rf"$\phi({x}) = {vector(phi)}$, so $\hat y = {products(w, phi)} = {y_hat}$.",
            rf"The residual is ${residual}$, and half its square is ${tex(residual**2 / 2)}$.",
        ),
        given=dict(names=names, x=x, w=w, y=y_hat + residual),
    )


@kind(LESSON, "The normal equations", "compute", minutes=6)
def normal_equations(rng: Generator) -> Variant:
    """Fit a line by the normal equations"""
    x, w = np.sort(integers(rng, -2, 3, 3, distinct=True)), integers(rng, -3, 3, 2, zero=False)
    Phi = np.column_stack([np.ones(3), x])
    y = Phi @ w + one_of(rng, [-1, 1]) * np.cross(*Phi.T)  # a residual that is perpendicular to both columns
    require(x.sum() != 0)
    A, v = Phi.T @ Phi, Phi.T @ y
    both = "That leaves out the other weight. The two equations must be solved together."
    return Variant(
        r"Fit $\hat y = w_0 + w_1 x$ to these points by least squares." + table({"$x$": x, "$y$": y}),
        [
            number(
                r"What is the bottom right entry of $\Phi^\top \Phi$?",
                A[1, 1],
                [(x.sum() ** 2, "Square each input, and then add.")],
            ),
            number("What is $w_1$?", w[1], [(v[1] / A[1, 1], both)], marks=2),
            number("What is $w_0$?", w[0], [(y.mean(), both)]),
        ],
        r"$\Phi$ has the rows $(1, x_n)$. The normal equations $\Phi^\top \Phi\, w = \Phi^\top y$ are "
        f"$${matrix(A)} w = {matrix(v[:, None])} .$$ Solving them gives $w_0 = {w[0]}$ and $w_1 = {w[1]}$.",
        given=dict(x=x, y=y),
    )


@kind(LESSON, "The gradient", "compute", minutes=4)
def gradient_of_the_cost(rng: Generator) -> Variant:
    """The least-squares cost and its gradient"""
    x, w = np.sort(integers(rng, -2, 3, 3, distinct=True)), integers(rng, -2, 3, 2, zero=False)
    y_hat, error = w[0] + w[1] * x, integers(rng, -3, 3, 3)
    slope = error @ x
    require(slope)
    down, up = ("Decrease it", "Increase it") if slope > 0 else ("Increase it", "Decrease it")
    return Variant(
        rf"The model $\hat y = w_0 + w_1 x$ has $w = {vector(w)}$. The training set is"
        + table({"$x$": x, "$y$": y_hat - error}),
        [
            number("What is the least-squares cost $E$?", error @ error / 2, [(error @ error, HALF)]),
            number(
                r"What is $\partial E / \partial w_1$?",
                slope,
                [
                    (-slope, r"Check the sign: the gradient uses $\hat y - y$."),
                    (error.sum(), "That is the derivative for $w_0$. Multiply each term by $x$."),
                ],
            ),
            choice(
                None,
                "How should $w_1$ change, to lower the cost?",
                down,
                {up: "Move against the derivative."},
            ),
        ],
        steps(
            rf"$\hat y = {vector(y_hat)}$, "
            rf"so $\hat y - y = {vector(error)}$ and $E = {tex(error @ error / 2)}$.",
            rf"$\sum_n (\hat y_n - y_n)\, x_n = {products(error, x)} = {slope}$.",
            f"{down}, against the sign of the derivative.",
        ),
        given=dict(x=x, y=y_hat - error, w=w),
    )


@kind(LESSON, "The number of features", "compute", minutes=3)
def count_features(rng: Generator) -> Variant:
    """Count polynomial features"""
    D, M = integers(rng, 3, 16), integers(rng, 2, 4)
    count, pure = comb(D + M, M), 1 + D * M
    return Variant(
        f"A model uses every monomial of {D} inputs, up to degree {M}, including the constant.",
        [
            number(
                "How many weights does it have?",
                count,
                [
                    (pure, "That counts only the powers of single inputs."),
                    (count - 1, "Count the constant too."),
                    (D**M, "The order of the factors does not matter, and lower degrees count too."),
                ],
            ),
            number(
                "How many of its features are cross terms, with two or more different inputs?",
                count - pure,
                [(count - pure + 1, "The constant is not a cross term.")],
            ),
        ],
        steps(
            rf"$\binom{{{D} + {M}}}{{{M}}} = {count}$.",
            rf"Take away the constant and the ${D} \cdot {M}$ powers of single inputs, "
            f"which leaves {count - pure}.",
        ),
        given=dict(D=D, M=M),
    )


@kind(LESSON, "Linear in the weights", "concept", minutes=2)
def linear_in_the_weights(rng: Generator) -> Variant:
    """Recognize a linear model"""
    count = integers(rng, 1, 4)
    right = {
        rf"$\hat y = {f}$": "Each weight only multiplies a fixed function of the inputs."
        for f in rng.permutation(IN_WEIGHTS)[:count]
    }
    wrong = {
        rf"$\hat y = {f}$": "A weight is inside a nonlinear function."
        for f in rng.permutation(NOT_IN_WEIGHTS)[count - 5 :]
    }
    return Variant(
        "The normal equations can fit any model that is linear in its weights.",
        [select(rng, "Select every such model.", right, wrong)],
        r"A linear model has the form $w^\top \phi(x)$, with no weight inside $\phi$. "
        f"That holds for {listing(right)}.",
    )


@kind(LESSON, "Other basis functions", "read", minutes=3)
def read_the_weights(rng: Generator) -> Variant:
    """Read a model's weights from its graph"""
    c, w0 = integers(rng, -1, 2), integers(rng, -3, 3, zero=False)
    w1, w2 = one_of(rng, [-1, -0.5, 0.5, 1]), integers(rng, -3, 3, zero=False)
    x = np.array([-4, c, c, 4])
    y = w0 + w1 * x + w2 * np.array([0, 0, 1, 1])
    require(c != 0 and y[1] % 1 == 0 and np.abs(y).max() <= 5)

    def draw(ax: Axes) -> None:
        ax.plot(x.reshape(2, 2).T, y.reshape(2, 2).T, color="black")
        ax.plot(c, y[1], "o", color="black", markerfacecolor="white")
        ax.plot(c, y[2], "o", color="black")

    ends = [vector(p) for p in zip(x, y)]
    return Variant(
        r"The figure shows $\hat y = w_0 + w_1 x + w_2\, s(x)$, "
        rf"where the step $s(x)$ is 1 if $x \ge {c}$, and 0 otherwise.",
        [
            number(
                "What is $w_1$?",
                w1,
                [(1 / w1, "A slope is the rise divided by the run.")] if abs(w1) < 1 else [],
            ),
            number("What is $w_2$?", w2, [(-w2, "Read the jump from left to right.")]),
            number(
                "What is $w_0$?",
                w0,
                [(w0 + w2, "That is the intercept of the right piece, where the step is on.")],
            ),
        ],
        f"Both pieces have the slope $w_1 = {tex(w1)}$. At $x = {c}$ the graph jumps by $w_2 = {w2}$. "
        f"The left piece, extended if need be, has the value $w_0 = {w0}$ at $x = 0$.",
        Figure(
            "A line from {} to {}, and another from {} to {}.".format(*ends),
            [Panel.paper((-4, 4), (-5, 5)).but(xlabel="$x$", ylabel=r"$\hat y$")],
            draw,
        ),
        given=dict(x=x, y=y),
    )


@kind(LESSON, "Interactions", "mark", minutes=4)
def predicted_positive(rng: Generator) -> Variant:
    """Pick the points that a nonlinear score classifies as 1"""
    X = np.unique(integers(rng, -3, 3, (6, 2)), axis=0)
    w = np.array(
        [integers(rng, -4, 4), *rng.permutation([one_of(rng, [-2, -1, 1, 2]), 0]), one_of(rng, [-1, 1])]
    )
    third, i, j = one_of(rng, [("x_1 x_2", 0, 1), ("x_1^2", 0, 0), ("x_2^2", 1, 1)])
    z = w[0] + X @ w[1:3] + w[3] * X[:, i] * X[:, j]
    points = labeled(X)
    reasons = {k: f"Its score is ${score}$." for k, score in zip(points, z)}
    right = {k: reasons[k] for k, score in zip(points, z) if score >= 0}
    require(len(X) == 6 and 2 <= len(right) <= 4)
    return Variant(
        f"A classifier has the score $z = {linear(w, ['', 'x_1', 'x_2', third])}$, "
        r"and predicts 1 when $z \ge 0$.",
        [
            pick(
                "Pick every point for which it predicts 1.",
                right,
                {k: reasons[k] for k in points if k not in right},
            )
        ],
        "Compute each score."
        + table({"Point": points, "$x$": X, "$z$": z})
        + f"So it predicts 1 at {listing(right)}.",
        Figure(in_words(X), [plane(-3, 3)], lambda ax: ax.plot(*X.T, "ks"), points),
        given=dict(X=X, w=w, third=third),
    )


@kind(LESSON, "The normal equations", "objective", minutes=4)
def weighted_points(rng: Generator) -> Variant:
    """Least squares when some points count more"""
    x, y, a = integers(rng, -2, 3, 3, zero=False), integers(rng, -4, 6, 3), integers(rng, 1, 3, 3)
    top, bottom = a @ (x * y), a @ x**2
    require(bottom in (8, 10, 16, 20, 25, 40) and top)
    return Variant(
        r"The model $\hat y = w x$ is fitted by minimizing $\tfrac12 \sum_n a_n (y_n - w x_n)^2$."
        + table({"$x$": x, "$y$": y, "$a$": a}),
        [
            number(
                "What is the derivative of this cost at $w = 0$?",
                -top,
                [(top, "Check the sign: the inner derivative is $-x_n$.")],
            ),
            number(
                "What is the best $w$?",
                top / bottom,
                [
                    (x @ y / (x @ x), "That is the fit with every $a_n = 1$."),
                    (a**2 @ (x * y) / (a**2 @ x**2), "Each $a_n$ is outside the square."),
                ],
                marks=2,
            ),
        ],
        rf"The derivative is $\sum_n a_n x_n (w x_n - y_n) = {linear([bottom, -top], ['w', ''])}$. "
        f"It is ${-top}$ at $w = 0$, and is zero at $w = {tex(top / bottom)}$.",
        given=dict(x=x, y=y, a=a),
    )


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
