"""5. The maximum margin"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_utils import plots

from .. import (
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
    table,
    tex,
    true_or_false,
    vector,
)
from ._shared import NAMES, in_words, sign_slip

LESSON = "05_max_margin"
GRID = np.array([(x1, x2) for x1 in range(9) for x2 in range(9)])
WIDTH = "That is the whole width between the margin boundaries. The margin is half of it."


def whole_length(rng: Generator) -> np.ndarray:
    """Weights whose length is a whole number."""
    return rng.permutation(one_of(rng, [(3, 4), (6, 8), (5, 12)])) * rng.choice([-1, 1], 2)


def empty_strip(rng: Generator) -> tuple[np.ndarray, float]:
    """The w and b of a hyperplane whose margin boundaries, z = -1 and z = 1, pass through grid points."""
    normal = np.array(one_of(rng, [(1, 0), (0, 1), (1, 1), (1, -1)])) * one_of(rng, [-1, 1])
    is_diagonal = normal.all()
    # On one margin boundary `normal @ x` is `low`, and on the other it is `low + gap`.
    gap = integers(rng, 3, 6) if is_diagonal else integers(rng, 2, 5)
    low = normal @ integers(rng, 3, 5, 2) - gap // 2
    w = 2 * normal / gap
    b = -1 - 2 * low / gap
    return w, b


def on_the_margin(rng: Generator, w: np.ndarray, b: float, count: int) -> list[int]:
    """The rows of GRID for 2, 3 or 4 support vectors, placed so that no wider strip fits between them."""
    z = np.round(GRID @ w + b, 9)
    along = GRID @ np.sign([-w[1], w[0]])  # how far each point is along the strip
    side = one_of(rng, [-1, 1])
    one_edge = rng.permutation(np.flatnonzero(z == side))
    other_edge = rng.permutation(np.flatnonzero(z == -side))
    require(len(one_edge) >= 2)

    if count == 2:  # they face each other
        chosen = one_edge[:1]
        is_facing = along[other_edge] == along[chosen[0]]
    else:  # the others face the segment between two of them
        chosen = one_edge[:2]
        first, last = np.sort(along[chosen])
        is_facing = (along[other_edge] > first + 1) & (along[other_edge] < last - 1)
    rows = [*chosen, *other_edge[is_facing]]
    require(len(rows) >= count)
    return rows[:count]


def separable_points(
    rng: Generator, support: int, others: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """X, y and their SVM's w and b, with this many support vectors and this many other points."""
    w, b = empty_strip(rng)
    rows = on_the_margin(rng, w, b, support)

    z = GRID @ w + b
    is_clear = (np.abs(z) - 1) / norm(w) > 0.999  # a whole square away, so that the eye can tell
    for label, count in [(-1, others // 2), (1, others - others // 2)]:
        free = np.flatnonzero(is_clear & (label * z > 0))
        require(len(free) >= count)
        rows.extend(rng.permutation(free)[:count])

    rows = rng.permutation(rows).tolist()  # so that a point's letter gives no clue
    return GRID[rows], np.sign(z[rows]).astype(int), w, b


def dashes(w: np.ndarray, b: float) -> str:
    """The margin boundaries, for alt text."""
    ends = {s: GRID[np.isclose(GRID @ w + b, s)][[0, -1]] for s in (-1, 1)}
    lines = [f"class {s:+}'s dashed line through {vector(p)} and {vector(q)}" for s, (p, q) in ends.items()]
    return ", and ".join(lines)


@kind(LESSON, "Functional and geometric margins", "compute", minutes=3)
def margins_of_a_point(rng: Generator) -> Variant:
    """A point's functional and geometric margins"""
    w, b, x = whole_length(rng), integers(rng, -9, 9, zero=False), integers(rng, -3, 3, 2, zero=False)
    y, factor, z = one_of(rng, [-1, 1]), integers(rng, 2, 5), w @ x + b
    functional, geometric = y * z, y * z / norm(w)
    sign = "Check the sign: multiply the score by the label. A misclassified point has a negative margin."
    return Variant(
        f"A linear classifier has $w = {vector(w)}$ and $b = {b}$. "
        f"The point $x = {vector(x)}$ has the label $y = {y:+}$.",
        [
            number(
                "Find the point's functional margin.",
                functional,
                [(-functional, sign), (y * (w @ x), "The score includes the bias $b$.")],
            ),
            number(
                "Find its geometric margin.",
                geometric,
                [
                    (-geometric, sign),
                    (functional / (w @ w), r"Divide by $\Vert w \Vert$, and not by its square."),
                    (functional / norm([*w, b]), r"The bias is not part of $\Vert w \Vert$."),
                ],
            ),
            number(
                f"Both $w$ and $b$ are multiplied by {factor}. What is its geometric margin now?",
                geometric,
                [
                    (factor * geometric, r"The score grows, but $\Vert w \Vert$ grows by the same factor."),
                    (geometric / factor, r"$\Vert w \Vert$ grows, but the score grows by the same factor."),
                ],
            ),
        ],
        rf"(a) The score is $z = {w[0]} \cdot {tex(x[0], True)} + {tex(w[1], True)} \cdot {tex(x[1], True)} "
        rf"+ {tex(b, True)} = {z}$, so $y\,z = {functional}$."
        "\n\n"
        rf"(b) $\Vert w \Vert = \sqrt{{{w @ w}}} = {tex(norm(w))}$, "
        f"and ${functional} / {tex(norm(w))} {equals(geometric)}$.\n\n"
        f"(c) The hyperplane has not moved, so the geometric margin is still ${tex(geometric)}$.",
        given=dict(w=w, b=b, x=x, y=y, factor=factor),
    )


@kind(LESSON, "Canonical form", "compute", minutes=4)
def canonical_form(rng: Generator) -> Variant:
    """Put a hyperplane in canonical form"""
    w, b, X = whole_length(rng), integers(rng, -9, 9, zero=False), integers(rng, -2, 3, (4, 2))
    z = X @ w + b
    y, least = np.sign(z), np.abs(z).min()
    require(least in (2, 4, 5, 10) and y.sum() == 0 and len(set(z)) == 4)
    return Variant(
        f"Class $+1$ has the points {listing(X[y > 0])}, and class $-1$ has {listing(X[y < 0])}. "
        f"The hyperplane with $w = {vector(w)}$ and $b = {b}$ separates them. Put it in canonical form.",
        [
            number(
                "What is $w_1$ then?",
                w[0] / least,
                [
                    (w[0] / np.abs(z).max(), "Divide by the smallest functional margin, not the largest."),
                    (
                        w[0] / norm(w),
                        "That makes the length of $w$ 1. Make the smallest functional margin 1.",
                    ),
                ],
            ),
            number("What is $b$ then?", b / least, [(b, "Scale $b$ too, or the hyperplane moves.")]),
            number(
                "What is the hyperplane's margin: its distance from the closest point?",
                least / norm(w),
                [
                    (2 * least / norm(w), WIDTH),
                    (1 / norm(w), r"The margin is $1 / \Vert w \Vert$ only with the canonical weights."),
                ],
            ),
        ],
        "Compute each point's functional margin."
        + table({"$x$": X, "$y$": y, r"$y\,(w^\top x + b)$": y * z})
        + f"The smallest is {least}. Divide by it: $w = {vector(w / least)}$ and $b = {tex(b / least)}$. "
        rf"Now $\Vert w \Vert = {tex(norm(w) / least)}$, and the margin is "
        rf"$1 / \Vert w \Vert {equals(least / norm(w))}$.",
        given=dict(X=X, y=y, w=w, b=b),
    )


@kind(LESSON, "Convex hulls and linear separability", "compute", minutes=6)
def svm_by_hand(rng: Generator) -> Variant:
    """Solve a small SVM by hand"""
    X, y, w, b = separable_points(rng, support=3, others=2)
    active = np.isclose(y * (X @ w + b), 1)
    side = -y[active].sum()  # the class with one support vector
    p = X[active & (y == side)][0]
    q = p - 2 * side * w / (w @ w)
    i = int(np.flatnonzero(w)[0])
    sign = "Check the sign: class $+1$ must get the positive scores."
    return Variant(
        f"Class $+1$ has the points {listing(X[y > 0])}, and class $-1$ has {listing(X[y < 0])}. "
        "Sketch them, and find the hard-margin SVM, with $w$ and $b$ in canonical form.",
        [
            number(
                "What is its margin: the distance from the decision boundary to the closest point?",
                1 / norm(w),
                [
                    (2 / norm(w), WIDTH),
                    (
                        min(norm(a - c) for a in X[y > 0] for c in X[y < 0]) / 2,
                        "That is half the gap between two training points. The convex hulls come closer.",
                    ),
                ],
                marks=2,
            ),
            number(
                f"What is $w_{i + 1}$?",
                w[i],
                [
                    (-w[i], sign),
                    (w[i] / 2, "Across the whole strip the score changes by 2, from $-1$ to $1$."),
                ],
            ),
            number("What is $b$?", b, sign_slip(b, sign)),
        ],
        f"The closest pair in the convex hulls is $p = {vector(p)}$ and $q = {vector(q)}$, where the "
        f"perpendicular from $p$ meets the segment between {listing(X[active & (y != side)])}. "
        rf"The margin is $\tfrac12 \Vert p - q \Vert = \tfrac12 \sqrt{{{tex((p - q) @ (p - q))}}} "
        f"{equals(1 / norm(w))}$.\n\n"
        f"The weights are $w = k\\,(p - q) = k\\,{vector(p - q)}$. Canonical form needs the scores "
        f"${linear([(p - q) @ p, 1], 'kb')} = {side}$ at $p$ and "
        f"${linear([(p - q) @ q, 1], 'kb')} = {-side}$ "
        f"at $q$. So $k = {tex(side * (w @ w) / 2)}$, $w = {vector(w)}$ and $b = {tex(b)}$.",
        given=dict(X=X, y=y),
    )


@kind(LESSON, "Support vectors", "mark", minutes=3)
def support_vectors(rng: Generator) -> Variant:
    """Pick the support vectors"""
    count = one_of(rng, [2, 3, 3, 4, 4, 4, 4])  # the more there are, the more often they do not fit
    X, y, w, b = separable_points(rng, support=count, others=9 - count)
    points = labeled(X)
    functional = dict(zip(points, np.round(y * (X @ w + b), 9)))
    right = {k: "It lies on a margin boundary of the widest strip." for k in points if functional[k] == 1}
    wrong = {k: "It lies beyond the margin boundary of its class." for k in points if functional[k] > 1}
    return Variant(
        "A hard-margin SVM is trained on these points.",
        [pick("Pick all of its support vectors.", right, wrong)],
        f"The widest empty strip has the center line ${linear([*w, b])} = 0$, in canonical form. "
        f"Its edges pass through {listing(right)}, which are the support vectors."
        + table({"Point": points, r"$y\,z$": functional.values()}),
        Figure(in_words(X, y), [plane(0, 8)], lambda ax: plots.classes(ax, X, y, NAMES), points),
        given=dict(X=X, y=y),
    )


@kind(LESSON, "Support vectors", "mark", minutes=3)
def points_that_move_the_boundary(rng: Generator) -> Variant:
    """Pick the new points that would change an SVM"""
    X, y, w, b = separable_points(rng, support=3, others=2)
    label = one_of(rng, [-1, 1])
    room = label * (GRID @ w + b)
    clear = np.abs(room - 1) / norm(w) > 0.7
    free = GRID[(room > -0.6) & (room < 3.1) & clear & (norm(GRID[:, None] - X, axis=2).min(axis=1) > 1)]
    new = free[np.sort(rng.permutation(len(free))[:5])]
    points = labeled(new)
    functional = dict(zip(points, label * (new @ w + b)))
    require(len(new) == 5 and any(0 < f < 1 for f in functional.values()))
    violates = "Its functional margin is below 1. Being on the correct side would not be enough."
    right = {k: violates for k in points if functional[k] < 1}
    wrong = {k: "The old solution already satisfies its constraint." for k in points if functional[k] > 1}

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, b, margins=True, shade=False)
        plots.classes(ax, X, y, NAMES)
        ax.plot(*new.T, "s", color="black", markerfacecolor="white", label="new point")

    return Variant(
        "The figure shows a hard-margin SVM and its five training points. "
        f"We add just one of the lettered points, with the label ${label:+}$, and train again.",
        [pick("Pick every point that would change the solution.", right, wrong)],
        "The solution stays exactly when it satisfies the new constraint: "
        f"when the new point lies on or beyond the margin boundary of class ${label:+}$. "
        f"That fails for {listing(right)}.",
        Figure(
            f"An SVM with {dashes(w, b)}. The new points are {in_words(new, np.full(5, label))}",
            [plane(0, 8)],
            draw,
            points,
            size=(4.8, 5.2),
        ),
        given=dict(X=X, y=y, new=new, label=label),
    )


@kind(LESSON, "The hard-margin SVM as a quadratic program", "read", minutes=3)
def read_the_margin(rng: Generator) -> Variant:
    """Read the margin and the objective from a figure"""
    X, y, w, b = separable_points(rng, support=3, others=4)
    margin = 1 / norm(w)
    across = 2 * w / (w @ w)  # the step from one margin boundary to the other

    margin_slips = [(2 * margin, WIDTH)]
    is_diagonal = w.all()
    if is_diagonal:
        along_the_grid = 1 / np.abs(w).max()
        margin_slips.append((along_the_grid, "Measure at right angles to the boundary, not along the grid."))

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, b, margins=True, shade=False)
        plots.classes(ax, X, y, NAMES)

    return Variant(
        "The figure shows a hard-margin SVM, with its margin boundaries dashed.",
        [
            number("What is its margin?", margin, margin_slips),
            number(
                r"What is the value of its objective, $\tfrac12 \Vert w \Vert^2$?",
                w @ w / 2,
                [
                    (margin**2 / 2, r"$\Vert w \Vert$ is 1 divided by the margin."),
                    (w @ w, r"That is $\Vert w \Vert^2$. Halve it."),
                ],
            ),
        ],
        "At right angles to the decision boundary, "
        f"the step from one dashed line to the other is ${vector(across)}$. The margin is half its length: "
        rf"$\tfrac12 \sqrt{{{tex(across @ across)}}} {equals(margin)}$. The margin is $1 / \Vert w \Vert$, "
        rf"so $\Vert w \Vert^2 = {tex(w @ w)}$ and the objective is ${tex(w @ w / 2)}$.",
        Figure(f"An SVM with {dashes(w, b)}.", [plane(0, 8)], draw),
        given=dict(X=X, y=y),
    )


@kind(LESSON, "Convex hulls and linear separability", "compute", minutes=4)
def inside_the_hull(rng: Generator) -> Variant:
    """Decide separability with a convex combination"""
    corner, (width, height) = integers(rng, -2, 2, 2), rng.choice([4, 5, 8, 10], 2)
    corners = corner + np.array([(0, 0), (width, 0), (0, height)])
    step = integers(rng, 1, width - 1), integers(rng, 1, height - 1)
    p, a2, a3 = corner + step, step[0] / width, step[1] / height
    a1 = 1 - a2 - a3
    require(abs(a1) > 0.04)
    inside = "Every coefficient is positive, so $p$ is inside the convex hull of class $-1$."
    outside = "One coefficient is negative, so $p$ is outside the convex hull of class $-1$."
    verdict, other, reason = ("No", "Yes", inside) if a1 > 0 else ("Yes", "No", outside)
    return Variant(
        f"Class $-1$ has the points $x_1 = {vector(corners[0])}$, "
        f"$x_2 = {vector(corners[1])}$ and $x_3 = {vector(corners[2])}$. "
        f"Class $+1$ has only $p = {vector(p)}$. "
        "Write $p = a_1 x_1 + a_2 x_2 + a_3 x_3$, with $a_1 + a_2 + a_3 = 1$.",
        [
            number("What is $a_2$?", a2, [(1 - a2, "That is $a_1 + a_3$. Measure from $x_1$ toward $x_2$.")]),
            number("What is $a_1$?", a1, [(a2 + a3, "That is $a_2 + a_3$. Subtract it from 1.")]),
            choice(None, "Are the classes linearly separable?", verdict, {other: reason}),
        ],
        rf"Subtract $x_1$ from both sides: ${vector(step)} = a_2\,({width}, 0) + a_3\,(0, {height})$. "
        f"So $a_2 = {tex(a2)}$, $a_3 = {tex(a3)}$ and $a_1 = 1 - a_2 - a_3 = {tex(a1)}$. "
        f"{reason} The classes are separable exactly when their hulls share no point.",
        given=dict(corners=corners, p=p),
    )


@kind(LESSON, "The hard-margin SVM as a quadratic program", "objective", minutes=5)
def unequal_constraints(rng: Generator) -> Variant:
    """An SVM that asks more of one class"""
    k, low, gap = integers(rng, 2, 4), integers(rng, -4, 3), one_of(rng, [2, 4, 5, 6, 8, 10])
    high = low + gap
    x = np.array([low - integers(rng, 1, 3), low, high, high + integers(rng, 1, 3)])
    w = (k + 1) / gap
    b = -1 - w * low
    return Variant(
        f"With one input, class $-1$ has the points {listing(x[:2])}, and class $+1$ has {listing(x[2:])}. "
        r"We minimize $\tfrac12 w^2$ subject to $w x + b \le -1$ for class $-1$, "
        rf"but $w x + b \ge {k}$ for class $+1$.",
        [
            number(
                "Find $w$.",
                w,
                [
                    (2 / gap, f"That is the usual SVM. Here the score must rise from $-1$ to ${k}$."),
                    ((k - 1) / gap, f"From $-1$ to ${k}$, the score rises by ${k + 1}$."),
                ],
                marks=2,
            ),
            number(
                "At which $x$ is the decision boundary?",
                -b / w,
                [
                    (low + gap / 2, "The midpoint is right only if both classes need the same margin."),
                    (high - 1 / w, "Class $+1$ needs the larger margin, so the boundary is farther from it."),
                ],
            ),
        ],
        "The two closest points have active constraints: "
        f"${linear([low, 1], 'wb')} = -1$ and ${linear([high, 1], 'wb')} = {k}$. "
        f"Subtract: ${gap} w = {k + 1}$, so $w = {tex(w)}$ and $b = {tex(b)}$. "
        f"The score is zero at $x = -b / w {equals(-b / w)}$.",
        given=dict(x=x, k=k),
    )


statements = true_or_false(
    LESSON,
    (
        "Functional and geometric margins",
        "Doubling $w$ and $b$ doubles every point's functional margin.",
        "Doubling $w$ and $b$ doubles every point's geometric margin.",
        r"The scores double, and so does $\Vert w \Vert$. Their ratio is a distance, and stays the same.",
    ),
    (
        "Canonical form",
        r"Among hyperplanes in canonical form, a smaller $\Vert w \Vert$ means a larger margin.",
        r"Among hyperplanes in canonical form, a smaller $\Vert w \Vert$ means a smaller margin.",
        r"In canonical form the margin is $1 / \Vert w \Vert$.",
    ),
    (
        "Support vectors",
        "Deleting a training point can never decrease the margin of a hard-margin SVM.",
        "Deleting a training point can never increase the margin of a hard-margin SVM.",
        "The old solution stays feasible, so the margin cannot fall. Without a support vector it can grow.",
    ),
    (
        "Support vectors",
        "A hard-margin SVM always has a support vector in each class.",
        "A hard-margin SVM always has equally many support vectors in each class.",
        "If a class had none, sliding the hyperplane toward it would gain margin. But one can face two.",
    ),
    (
        "Convex hulls and linear separability",
        "The maximum margin can be less than half the least distance between points of opposite classes.",
        "The maximum margin can be more than half the least distance between points of opposite classes.",
        "It is half the distance between the convex hulls, which are at least as close as the points.",
    ),
    (
        "Real data: the margin depends on the units",
        "Changing the unit of one input can change how a hard-margin SVM classifies a new point.",
        "Changing the unit of one input can change whether a hard-margin SVM has a solution.",
        "The same hyperplanes separate the data in any unit, but the distances change, and so does the best.",
    ),
)
