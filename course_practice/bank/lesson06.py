"""6. Lifted rings"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    choice,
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
    require,
    select,
    table,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import plots

from ._shared import CLASS_NAMES, grid, in_words, right_and_wrong

LESSON = "06_lifted_rings"
LIFT = r"$\phi(x) = (x_1,\ x_2,\ x_1^2 + x_2^2)$"
GRID = grid(-4, 4)
# Each feature map, with the shapes that it can separate.
MAPS = {
    "$(x_1^2, x_2^2)$": {"centered circle", "band"},
    "$(x_1^2 + x_2^2, x_1 x_2)$": {"centered circle", "quadrants"},
    "$(x_1, x_2, x_1 x_2)$": {"line", "quadrants", "shifted quadrants"},
    "$(x_1, x_2, x_1^2 + x_2^2)$": {"line", "centered circle", "circle"},
    "$(x_1^2, x_1 x_2, x_2^2)$": {"centered circle", "band", "quadrants"},
    "$(x_1, x_2, x_1^2, x_2^2)$": {"line", "centered circle", "circle", "band"},
}


@kind(LESSON, "A nonlinear decision boundary", "compute", minutes=4)
def circle_from_weights(rng: Generator) -> Variant:
    """The circle that a plane cuts"""
    c = integers(rng, -3, 3, 2, zero=False)
    r = integers(rng, 2, 5)
    w3 = one_of(rng, [-2, -1, 1, 2, 3])
    # The score is w3 (‖x − c‖² − r²), multiplied out.
    w = np.append(-2 * w3 * c, w3)
    b = w3 * (c @ c - r**2)
    inside = "Class −1" if w3 > 0 else "Class +1"
    outside = "Class +1" if w3 > 0 else "Class −1"

    text = (
        f"A linear classifier on {LIFT} has $w = {vector(w)}$ and $b = {b}$. "
        "Its decision boundary is a circle."
    )
    parts: list[Part] = [
        number(
            "What is the $x_1$ of its center?",
            c[0],
            slips=[
                (-c[0], "Check the sign: $(x - c)^2 = x^2 - 2cx + c^2$."),
                (2 * c[0], "Divide by $2 w_3$."),
            ],
        ),
        number("What is its radius?", r, slips=[(r**2, "That is the square of the radius.")], marks=2),
        choice(
            None,
            "Which class is predicted inside it?",
            inside,
            {outside: "Far away, the score has the sign of $w_3$."},
        ),
    ]
    working = (
        f"The center is $-(w_1, w_2) / (2 w_3) = {vector(c)}$, "
        rf"and $r^2 = \Vert c \Vert^2 - b / w_3 = {c @ c} + {tex(-b / w3, brackets=True)} = {r**2}$. "
        f"So $r = {r}$. The score at the center is ${-w3 * r**2}$, which is {inside.lower()}."
    )
    return Variant(text, parts, working, given=dict(w=w, b=b))


@kind(LESSON, "The margin is measured in feature space", "compute", minutes=4)
def between_two_rings(rng: Generator) -> Variant:
    """The SVM between two rings"""
    inner, outer = np.sort(integers(rng, 1, 11, 2, distinct=True))
    low = inner**2
    high = outer**2
    margin = (high - low) / 2
    middle = (high + low) / 2
    require(outer - inner > 1)

    text = (
        f"Class $-1$ is the whole circle of radius {inner} around the origin, "
        f"and class $+1$ is the circle of radius {outer}. "
        f"A hard-margin SVM is fitted to the features {LIFT}."
    )
    parts = [
        number(
            "What is its margin, in the feature space?",
            margin,
            slips=[
                ((outer - inner) / 2, "That is a distance in the input space. Use the heights."),
                (2 * margin, "The margin is half the gap."),
            ],
        ),
        number(
            "What is the radius of its decision boundary?",
            middle**0.5,
            slips=[
                ((inner + outer) / 2, "The plane is halfway in height, and not in radius."),
                (middle, "That is its height. Take the root."),
            ],
        ),
    ]
    working = (
        f"The rings rise to the heights {low} and {high}. "
        f"The best plane is horizontal and halfway, at ${tex(middle)}$. So the margin is ${tex(margin)}$, "
        rf"and the radius is $\sqrt{{{tex(middle)}}} {equals(middle**0.5)}$."
    )
    return Variant(text, parts, working, given=dict(inner=inner, outer=outer))


@kind(LESSON, "Polynomial feature maps", "read", minutes=3)
def which_features_separate(rng: Generator) -> Variant:
    """Choose feature maps that separate a picture"""
    c = rng.choice([-2, 2], 2)
    crossing = c // 2
    either_input = GRID[:, integers(rng, 0, 1)]
    # Each shape's score at the points of the grid, and where that puts the two classes.
    shapes = {
        "line": (GRID @ c / 2 + 0.5, "on the two sides of a diagonal line"),
        "centered circle": (norm(GRID, axis=1) - 2.6, "inside and outside a circle around the origin"),
        "circle": (norm(GRID - c, axis=1) - 1.8, f"inside and outside a circle around {vector(c)}"),
        "quadrants": (np.prod(GRID, axis=1), "in alternate quadrants"),
        "shifted quadrants": (
            np.prod(GRID - crossing, axis=1),
            f"in alternate quadrants around {vector(crossing)}",
        ),
        "band": (np.abs(either_input) - 1.5, "inside and outside a band along one axis"),
    }
    shape = one_of(rng, list(shapes))
    z, seen = shapes[shape]
    X = GRID[z != 0]
    y = one_of(rng, [-1, 1]) * np.sign(z[z != 0]).astype(int)

    right = {}
    wrong = {}
    for features in rng.permutation(list(MAPS))[:4].tolist():
        if shape in MAPS[features]:
            right[features] = "Its boundaries include this one."
        else:
            wrong[features] = "No weighted sum of these features has this boundary."

    text = "A linear classifier, with a bias, is fitted to some features of these points."
    parts = [select(rng, "Select every feature map with which it can separate the classes.", right, wrong)]
    working = (
        f"The classes lie {seen}. Write that boundary as an equation, and see which terms it needs. "
        f"They are there in {listing(right)}."
    )
    figure = Figure(
        f"The two classes lie {seen}.", [plane(-4, 4)], lambda ax: plots.classes(ax, X, y, CLASS_NAMES)
    )
    return Variant(text, parts, working, figure, given=dict(X=X, y=y))


@kind(LESSON, "The SVM in feature space", "mark", minutes=3)
def support_vectors_by_height(rng: Generator) -> Variant:
    """Pick the support vectors after a lift"""
    X = np.unique(rng.permutation(GRID)[:8], axis=0)
    heights = np.sum(X**2, axis=1)
    y = np.where(heights > np.median(heights), 1, -1)
    require(y.sum() == 0)  # four points in each class
    low = heights[y < 0].max()
    high = heights[y > 0].min()
    require(high - low >= 4)

    points = labeled(X)
    reasons = {letter: f"Its feature is {height}." for letter, height in zip(points, heights)}
    right, wrong = right_and_wrong(reasons, (heights == low) | (heights == high))

    text = r"A hard-margin SVM is fitted to these points, with the single feature $\phi(x) = x_1^2 + x_2^2$."
    parts: list[Part] = [
        pick("Pick all of its support vectors.", right, wrong),
        number(
            "What is its margin, in the feature space?",
            (high - low) / 2,
            slips=[
                (high - low, "The margin is half the gap."),
                ((high**0.5 - low**0.5) / 2, "The feature is the squared distance."),
            ],
        ),
    ]
    working = (
        table({"Point": points, "$y$": y, r"$\phi$": heights})
        + f"The gap between the classes runs from {low} to {high}. So the support vectors are "
        f"{listing(right)}, and the margin is ${tex((high - low) / 2)}$."
    )
    figure = Figure(in_words(X, y), [plane(-4, 4)], lambda ax: plots.classes(ax, X, y, CLASS_NAMES), points)
    return Variant(text, parts, working, figure, given=dict(X=X, y=y))


@kind(LESSON, "Polynomial feature maps", "read", minutes=4)
def weights_of_an_ellipse(rng: Generator) -> Variant:
    """The weights that draw an ellipse"""
    a, b = one_of(rng, [(2, 1), (3, 1), (4, 1), (3, 2), (4, 2), (1, 2), (1, 3), (2, 4)])  # the half-axes
    c = integers(rng, -3, 3, 2, zero=False)  # the center
    require(np.all(np.abs(c) + (a, b) <= 5))
    ratio = a**2 / b**2
    bias = c[0] ** 2 + ratio * c[1] ** 2 - a**2

    def draw(ax: Axes) -> None:
        turn = np.linspace(0, 2 * np.pi, 100)
        plots.curve(ax, c[0] + a * np.cos(turn), c[1] + b * np.sin(turn), label=None)

    across = f"({linear([1, -c[0]], ['x_1', ''])})^2"
    up = f"({linear([1, -c[1]], ['x_2', ''])})^2"
    score = linear([1, ratio, -2 * c[0], -2 * ratio * c[1], bias], ["x_1^2", "x_2^2", "x_1", "x_2", ""])

    text = "The ellipse in the figure is the decision boundary of $z = x_1^2 + A x_2^2 + B x_1 + C x_2 + b$."
    parts = [
        number(
            "What is $A$?",
            ratio,
            slips=[
                (1 / ratio, "The shorter axis needs the larger weight."),
                (a / b, "The half-axes are squared."),
            ],
        ),
        number(
            "What is $B$?",
            -2 * c[0],
            slips=[(2 * c[0], "Check the sign: $(x - c)^2 = x^2 - 2cx + c^2$.")],
        ),
        number("What is $b$?", bias, slips=[(-(a**2), "Expanding the squares adds constants too.")]),
    ]
    working = (
        f"The center is ${vector(c)}$, and the half-axes are {a} and {b}. "
        rf"So the ellipse is ${across} + {tex(ratio)}\,{up} = {a**2}$. Expanding gives $z = {score}$."
    )
    figure = Figure(
        f"An ellipse from {c[0] - a} to {c[0] + a} across, and from {c[1] - b} to {c[1] + b} up.",
        [plane(-5, 5)],
        draw,
    )
    return Variant(text, parts, working, figure, given=dict(a=a, b=b, c=c))


@kind(LESSON, "The SVM in feature space", "compute", minutes=5)
def lift_one_input(rng: Generator) -> Variant:
    """An SVM on one lifted input"""
    near, far = np.sort(integers(rng, 1, 7, 2, distinct=True))  # the support vectors' distances from 0
    inner = one_of(rng, [-1, 1]) * near
    left, right = rng.permutation([far, far + integers(rng, 1, 2)])
    x = np.sort([-left, 0, inner, right])
    y = np.where(np.abs(x) > near, 1, -1)
    gap = far**2 - near**2
    require(gap <= 40)
    w = 2 / gap
    b = -(far**2 + near**2) / gap

    text = (
        f"Class $-1$ has the points {listing(x[y < 0])}, and class $+1$ has {listing(x[y > 0])}. "
        "A hard-margin SVM has the score $z = w x^2 + b$, in canonical form."
    )
    parts = [
        number(
            "What is $w$?",
            w,
            slips=[
                (1 / gap, "Across the gap the score changes by 2."),
                (2 / (far - near), "The SVM sees $x^2$, and not $x$."),
            ],
        ),
        number("What is $b$?", b, slips=[(-b, "Check the sign: $x = 0$ is in class $-1$.")]),
        number(
            "At which positive $x$ is the decision boundary?",
            (-b / w) ** 0.5,
            slips=[(-b / w, "That is $x^2$.")],
        ),
    ]
    working = (
        f"The closest lifted points are at {near**2} and {far**2}, "
        f"so ${linear([near**2, 1], ['w', 'b'])} = -1$ and ${far**2} w + b = 1$. "
        f"This gives $w = {tex(w)}$ and $b = {tex(b)}$. "
        rf"The score is 0 at $x = \sqrt{{{tex(-b / w)}}} {equals((-b / w) ** 0.5)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, y=y))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Input space and feature space",
        "Adding the feature $x_1^2 + x_2^2$ to $(x_1, x_2)$ can make a data set linearly separable.",
        "Adding the feature $2 x_1 + 3 x_2$ to $(x_1, x_2)$ can make a data set linearly separable.",
        "Only a nonlinear feature allows new boundaries. Otherwise the score is still linear in $x$.",
    ),
    (
        "The margin is measured in feature space",
        "An SVM on lifted points maximizes the margin in the feature space.",
        "An SVM on lifted points maximizes the margin in the input space.",
        "The solver sees only the features.",
    ),
    (
        "A nonlinear decision boundary",
        "With the features $(x_1, x_2, x_1^2 + x_2^2)$, the boundary can be a circle around any center.",
        "With the features $(x_1, x_2, x_1^2 + x_2^2)$, the boundary can be an ellipse of any shape.",
        "Tilting the plane moves the center. But $x_1^2$ and $x_2^2$ share one weight.",
    ),
    (
        "Polynomial feature maps",
        "A tilted ellipse needs the feature $x_1 x_2$.",
        "An ellipse with an off-center position needs the feature $x_1 x_2$.",
        "The cross term gives the tilt. The terms $x_1$ and $x_2$ move the center.",
    ),
    (
        "Real data: separable, but overfitted",
        "A hard-margin SVM on 20 features and 200 points usually has at most 21 support vectors, "
        "even if it overfits.",
        "A hard-margin SVM on 20 features and 200 points usually has most points as support vectors, "
        "if it overfits.",
        "Each support vector gives an equation in 21 unknowns. More hold at once only by coincidence.",
    ),
    (
        "Rings are not linearly separable",
        "Lifting cannot separate two points with the same input and different labels.",
        "Lifting cannot separate two classes whose convex hulls overlap in the input space.",
        "Equal inputs get equal features. But the rings have overlapping hulls, and a lift separates them.",
    ),
)
