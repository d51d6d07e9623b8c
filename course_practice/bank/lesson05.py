"""5. The maximum margin"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator
from scipy.spatial.distance import cdist

from course_practice import (
    Figure,
    Variant,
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
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import plots

from ._shared import CLASS_NAMES, grid, in_words, sign_slip, whole_length, yes_or_no

LESSON = "05_max_margin"
GRID = grid(0, 8)
WIDTH = "That is the whole width between the margin boundaries. The margin is half of it."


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
    lines = []
    for label in (-1, 1):
        on_the_line = GRID[np.isclose(GRID @ w + b, label)]
        ends = f"{vector(on_the_line[0])} and {vector(on_the_line[-1])}"
        lines.append(f"class {label:+}'s dashed line through {ends}")
    return ", and ".join(lines)


@kind(LESSON, "Functional and geometric margins", "compute", minutes=3)
def margins_of_a_point(rng: Generator) -> Variant:
    """A point's functional and geometric margins"""
    w = whole_length(rng)
    b = integers(rng, -9, 9, zero=False)
    x = integers(rng, -3, 3, 2, zero=False)
    y = one_of(rng, [-1, 1])
    factor = integers(rng, 2, 5)
    z = w @ x + b
    functional = y * z
    geometric = y * z / norm(w)
    sign = "Check the sign: multiply the score by the label. A misclassified point has a negative margin."

    text = (
        f"A linear classifier has $w = {vector(w)}$ and $b = {b}$. "
        f"The point $x = {vector(x)}$ has the label $y = {y:+}$."
    )
    parts = [
        number(
            "Find the point's functional margin.",
            functional,
            slips=[(-functional, sign), (y * (w @ x), "The score includes the bias $b$.")],
        ),
        number(
            "Find its geometric margin.",
            geometric,
            slips=[
                (-geometric, sign),
                (functional / (w @ w), r"Divide by $\Vert w \Vert$, and not by its square."),
                (functional / norm([*w, b]), r"The bias is not part of $\Vert w \Vert$."),
            ],
        ),
        number(
            f"Both $w$ and $b$ are multiplied by {factor}. What is its geometric margin now?",
            geometric,
            slips=[
                (factor * geometric, r"The score grows, but $\Vert w \Vert$ grows by the same factor."),
                (geometric / factor, r"$\Vert w \Vert$ grows, but the score grows by the same factor."),
            ],
        ),
    ]
    working = steps(
        "The score is "
        rf"$z = {w[0]} \cdot {tex(x[0], brackets=True)} + {products(w[1], x[1])} + {tex(b, brackets=True)} "
        rf"= {z}$, so $y\,z = {functional}$.",
        rf"$\Vert w \Vert = \sqrt{{{w @ w}}} = {tex(norm(w))}$, "
        f"and ${functional} / {tex(norm(w))} {equals(geometric)}$.",
        f"The hyperplane has not moved, so the geometric margin is still ${tex(geometric)}$.",
    )
    return Variant(text, parts, working, given=dict(w=w, b=b, x=x, y=y, factor=factor))


@kind(LESSON, "Canonical form", "compute", minutes=4)
def canonical_form(rng: Generator) -> Variant:
    """Put a hyperplane in canonical form"""
    w = whole_length(rng)
    b = integers(rng, -9, 9, zero=False)
    X = integers(rng, -2, 3, (4, 2))
    z = X @ w + b
    y = np.sign(z)
    least = np.abs(z).min()
    require(least in (2, 4, 5, 10))  # easy to divide by
    require(y.sum() == 0)  # two points in each class
    require(len(set(z)) == 4)

    text = (
        f"Class $+1$ has the points {listing(X[y > 0])}, and class $-1$ has {listing(X[y < 0])}. "
        f"The hyperplane with $w = {vector(w)}$ and $b = {b}$ separates them. Put it in canonical form."
    )
    parts = [
        number(
            "What is $w_1$ then?",
            w[0] / least,
            slips=[
                (w[0] / np.abs(z).max(), "Divide by the smallest functional margin, not the largest."),
                (
                    w[0] / norm(w),
                    "That makes the length of $w$ 1. Make the smallest functional margin 1.",
                ),
            ],
        ),
        number("What is $b$ then?", b / least, slips=[(b, "Scale $b$ too, or the hyperplane moves.")]),
        number(
            "What is the hyperplane's margin: its distance from the closest point?",
            least / norm(w),
            slips=[
                (2 * least / norm(w), WIDTH),
                (1 / norm(w), r"The margin is $1 / \Vert w \Vert$ only with the canonical weights."),
            ],
        ),
    ]
    working = (
        "Compute each point's functional margin."
        + table({"$x$": X, "$y$": y, r"$y\,(w^\top x + b)$": y * z})
        + f"The smallest is {least}. Divide by it: $w = {vector(w / least)}$ and $b = {tex(b / least)}$. "
        rf"Now $\Vert w \Vert = {tex(norm(w) / least)}$, and the margin is "
        rf"$1 / \Vert w \Vert {equals(least / norm(w))}$."
    )
    return Variant(text, parts, working, given=dict(X=X, y=y, w=w, b=b))


@kind(LESSON, "Convex hulls and linear separability", "compute", minutes=6)
def svm_by_hand(rng: Generator) -> Variant:
    """Solve a small SVM by hand"""
    X, y, w, b = separable_points(rng, support=3, others=2)
    is_support = np.isclose(y * (X @ w + b), 1)
    side = -y[is_support].sum()  # the class with one support vector
    (p,) = X[is_support & (y == side)]
    segment = X[is_support & (y != side)]
    q = p - 2 * side * w / (w @ w)  # where the perpendicular from p meets the segment
    step = p - q
    least_distance = cdist(X[y > 0], X[y < 0]).min()
    i = 0 if w[0] != 0 else 1  # ask for a weight that is not 0
    sign = "Check the sign: class $+1$ must get the positive scores."

    text = (
        f"Class $+1$ has the points {listing(X[y > 0])}, and class $-1$ has {listing(X[y < 0])}. "
        "Sketch them, and find the hard-margin SVM, with $w$ and $b$ in canonical form."
    )
    parts = [
        number(
            "What is its margin: the distance from the decision boundary to the closest point?",
            1 / norm(w),
            slips=[
                (2 / norm(w), WIDTH),
                (
                    least_distance / 2,
                    "That is half the gap between two training points. The convex hulls come closer.",
                ),
            ],
            marks=2,
        ),
        number(
            f"What is $w_{i + 1}$?",
            w[i],
            slips=[
                (-w[i], sign),
                (w[i] / 2, "Across the whole strip the score changes by 2, from $-1$ to $1$."),
            ],
        ),
        number("What is $b$?", b, slips=sign_slip(b, sign)),
    ]
    working = (
        f"The closest pair in the convex hulls is $p = {vector(p)}$ and $q = {vector(q)}$, where the "
        f"perpendicular from $p$ meets the segment between {listing(segment)}. "
        rf"The margin is $\tfrac12 \Vert p - q \Vert = \tfrac12 \sqrt{{{tex(step @ step)}}} "
        f"{equals(1 / norm(w))}$.\n\n"
        rf"The weights are $w = k\,(p - q) = k\,{vector(step)}$. Canonical form needs the scores "
        f"${linear([step @ p, 1], ['k', 'b'])} = {side}$ at $p$ and "
        f"${linear([step @ q, 1], ['k', 'b'])} = {-side}$ "
        f"at $q$. So $k = {tex(side * (w @ w) / 2)}$, $w = {vector(w)}$ and $b = {tex(b)}$."
    )
    return Variant(text, parts, working, given=dict(X=X, y=y))


@kind(LESSON, "Support vectors", "mark", minutes=3)
def support_vectors(rng: Generator) -> Variant:
    """Pick the support vectors"""
    count = one_of(rng, [2, 3, 3, 4, 4, 4, 4])  # the more there are, the more often they do not fit
    X, y, w, b = separable_points(rng, support=count, others=9 - count)
    functional = np.round(y * (X @ w + b), 9)

    points = labeled(X)
    right = {}
    wrong = {}
    for letter, margin in zip(points, functional):
        if margin == 1:
            right[letter] = "It lies on a margin boundary of the widest strip."
        else:
            wrong[letter] = "It lies beyond the margin boundary of its class."

    text = "A hard-margin SVM is trained on these points."
    parts = [pick("Pick all of its support vectors.", right, wrong)]
    working = (
        f"The widest empty strip has the center line ${linear([*w, b])} = 0$, in canonical form. "
        f"Its edges pass through {listing(right)}, which are the support vectors."
        + table({"Point": points, r"$y\,z$": functional})
    )
    figure = Figure(in_words(X, y), [plane(0, 8)], lambda ax: plots.classes(ax, X, y, CLASS_NAMES), points)
    return Variant(text, parts, working, figure, given=dict(X=X, y=y))


@kind(LESSON, "Support vectors", "mark", minutes=3)
def points_that_move_the_boundary(rng: Generator) -> Variant:
    """Pick the new points that would change an SVM"""
    X, y, w, b = separable_points(rng, support=3, others=2)
    label = one_of(rng, [-1, 1])

    on_grid = label * (GRID @ w + b)  # the functional margin that a new point would have at each place
    is_near_the_strip = (on_grid > -0.6) & (on_grid < 3.1)
    is_clear_of_the_dashes = np.abs(on_grid - 1) / norm(w) > 0.7
    is_clear_of_the_points = cdist(GRID, X).min(axis=1) > 1
    free = GRID[is_near_the_strip & is_clear_of_the_dashes & is_clear_of_the_points]
    new = free[np.sort(rng.permutation(len(free))[:5])]
    functional = label * (new @ w + b)
    require(len(new) == 5)
    require(any(0 < margin < 1 for margin in functional))  # one is on the correct side, but in the strip

    points = labeled(new)
    right = {}
    wrong = {}
    for letter, margin in zip(points, functional):
        if margin < 1:
            right[letter] = "Its functional margin is below 1. Being on the correct side would not be enough."
        else:
            wrong[letter] = "The old solution already satisfies its constraint."

    def draw(ax: Axes) -> None:
        plots.boundary(ax, w, b, margins=True, shade=False)
        plots.classes(ax, X, y, CLASS_NAMES)
        ax.plot(*new.T, "s", color="black", markerfacecolor="white", label="new point")

    text = (
        "The figure shows a hard-margin SVM and its five training points. "
        f"We add just one of the lettered points, with the label ${label:+}$, and train again."
    )
    parts = [pick("Pick every point that would change the solution.", right, wrong)]
    working = (
        "The solution stays exactly when it satisfies the new constraint: "
        f"when the new point lies on or beyond the margin boundary of class ${label:+}$. "
        f"That fails for {listing(right)}."
    )
    figure = Figure(
        f"An SVM with {dashes(w, b)}. The new points are {in_words(new, np.full(5, label))}",
        [plane(0, 8)],
        draw,
        points,
        size=(4.8, 5.2),
    )
    return Variant(text, parts, working, figure, given=dict(X=X, y=y, new=new, label=label))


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
        plots.classes(ax, X, y, CLASS_NAMES)

    text = "The figure shows a hard-margin SVM, with its margin boundaries dashed."
    parts = [
        number("What is its margin?", margin, slips=margin_slips),
        number(
            r"What is the value of its objective, $\tfrac12 \Vert w \Vert^2$?",
            w @ w / 2,
            slips=[
                (margin**2 / 2, r"$\Vert w \Vert$ is 1 divided by the margin."),
                (w @ w, r"That is $\Vert w \Vert^2$. Halve it."),
            ],
        ),
    ]
    working = (
        "At right angles to the decision boundary, "
        f"the step from one dashed line to the other is ${vector(across)}$. The margin is half its length: "
        rf"$\tfrac12 \sqrt{{{tex(across @ across)}}} {equals(margin)}$. The margin is $1 / \Vert w \Vert$, "
        rf"so $\Vert w \Vert^2 = {tex(w @ w)}$ and the objective is ${tex(w @ w / 2)}$."
    )
    figure = Figure(f"An SVM with {dashes(w, b)}.", [plane(0, 8)], draw)
    return Variant(text, parts, working, figure, given=dict(X=X, y=y))


@kind(LESSON, "Convex hulls and linear separability", "compute", minutes=4)
def inside_the_hull(rng: Generator) -> Variant:
    """Decide separability with a convex combination"""
    corner = integers(rng, -2, 2, 2)
    width, height = rng.choice([4, 5, 8, 10], 2)
    corners = corner + np.array([(0, 0), (width, 0), (0, height)])
    step = (integers(rng, 1, width - 1), integers(rng, 1, height - 1))
    p = corner + step
    a2 = step[0] / width
    a3 = step[1] / height
    a1 = 1 - a2 - a3
    require(abs(a1) > 0.04)  # p is not on an edge of the hull

    if a1 > 0:
        reason = "Every coefficient is positive, so $p$ is inside the convex hull of class $-1$."
    else:
        reason = "One coefficient is negative, so $p$ is outside the convex hull of class $-1$."

    text = (
        f"Class $-1$ has the points $x_1 = {vector(corners[0])}$, "
        f"$x_2 = {vector(corners[1])}$ and $x_3 = {vector(corners[2])}$. "
        f"Class $+1$ has only $p = {vector(p)}$. "
        "Write $p = a_1 x_1 + a_2 x_2 + a_3 x_3$, with $a_1 + a_2 + a_3 = 1$."
    )
    parts: list[Part] = [
        number(
            "What is $a_2$?",
            a2,
            slips=[(1 - a2, "That is $a_1 + a_3$. Measure from $x_1$ toward $x_2$.")],
        ),
        number("What is $a_1$?", a1, slips=[(a2 + a3, "That is $a_2 + a_3$. Subtract it from 1.")]),
        yes_or_no("Are the classes linearly separable?", is_yes=a1 < 0, why=reason),
    ]
    working = (
        rf"Subtract $x_1$ from both sides: ${vector(step)} = a_2\,({width}, 0) + a_3\,(0, {height})$. "
        f"So $a_2 = {tex(a2)}$, $a_3 = {tex(a3)}$ and $a_1 = 1 - a_2 - a_3 = {tex(a1)}$. "
        f"{reason} The classes are separable exactly when their hulls share no point."
    )
    return Variant(text, parts, working, given=dict(corners=corners, p=p))


@kind(LESSON, "The hard-margin SVM as a quadratic program", "objective", minutes=5)
def unequal_constraints(rng: Generator) -> Variant:
    """An SVM that asks more of one class"""
    k = integers(rng, 2, 4)
    low = integers(rng, -4, 3)
    gap = one_of(rng, [2, 4, 5, 6, 8, 10])
    high = low + gap
    x = np.array([low - integers(rng, 1, 3), low, high, high + integers(rng, 1, 3)])
    w = (k + 1) / gap
    b = -1 - w * low

    text = (
        f"With one input, class $-1$ has the points {listing(x[:2])}, and class $+1$ has {listing(x[2:])}. "
        r"We minimize $\tfrac12 w^2$ subject to $w x + b \le -1$ for class $-1$, "
        rf"but $w x + b \ge {k}$ for class $+1$."
    )
    parts = [
        number(
            "Find $w$.",
            w,
            slips=[
                (2 / gap, f"That is the usual SVM. Here the score must rise from $-1$ to ${k}$."),
                ((k - 1) / gap, f"From $-1$ to ${k}$, the score rises by ${k + 1}$."),
            ],
            marks=2,
        ),
        number(
            "At which $x$ is the decision boundary?",
            -b / w,
            slips=[
                (low + gap / 2, "The midpoint is right only if both classes need the same margin."),
                (high - 1 / w, "Class $+1$ needs the larger margin, so the boundary is farther from it."),
            ],
        ),
    ]
    working = (
        "The two closest points have active constraints: "
        f"${linear([low, 1], ['w', 'b'])} = -1$ and ${linear([high, 1], ['w', 'b'])} = {k}$. "
        f"Subtract: ${gap} w = {k + 1}$, so $w = {tex(w)}$ and $b = {tex(b)}$. "
        f"The score is zero at $x = -b / w {equals(-b / w)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, k=k))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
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
