"""Checks for lesson 6, on lifting data until a plane separates it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from .._numerics.validation import Array
from ._check import Check, Inputs
from ._draw import numbers
from ._features import separates, spans


def _points(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"X": np.array([[3.0, 4], [1, -2]])}
    for n, D in [(2, 3), (3, 1), (1, 4), (3, 3), (8, 6)]:
        yield {"X": numbers(rng, n, D)}


def _lift(X: Array) -> Array:
    return np.column_stack([X, np.sum(X**2, axis=1)])


lift = Check(
    inputs=_points,
    right=_lift,
    mistakes={
        "This is the length ‖x‖; the lift uses its square.": lambda X: np.c_[X, np.linalg.norm(X, axis=1)],
        "You added before you squared; square each input first.": lambda X: np.c_[X, X.sum(axis=1) ** 2],
        "Each square has a column of its own; sum them into one.": lambda X: np.c_[X, X**2],
        "You summed down the columns; a point is a row, so use axis=1.": lambda X: np.c_[X, (X**2).sum(0)],
        "Only two inputs went into the new feature; X can have any number.": (
            lambda X: np.c_[X, X[:, 0] ** 2 + X[:, 1] ** 2]
        ),
        "This is only the new feature; keep the inputs in front of it.": lambda X: _lift(X)[:, -1],
        "Leave out the column of ones: the SVM has its own bias b.": lambda X: np.insert(_lift(X), 0, 1, 1),
        "Each point should be a row.": lambda X: _lift(X).T,
    },
    remark="One extra feature turns every sphere into a hyperplane, whatever the number of inputs.",
)


def _planes(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"w": np.array([-8.0, 16, 4]), "b": -16.0, "level": 0}
    for w3, level in [(0.5, 1), (-2.0, 1), (0.25, -1), (3.0, 0.5), (-1.5, -2)]:
        center = numbers(rng, 2, reach=2)
        radius = rng.integers(1, 13) / 2
        b = level + w3 * (center @ center - radius**2)
        yield {"w": np.append(-2 * w3 * center, w3), "b": float(b), "level": level}
    yield {"w": np.array([0, 0, 0.25]), "b": -1.25, "level": -1}


def _circle(w: Array, b: float, level: float, factor: float = 1) -> tuple[Array, float]:
    """`factor` is what a mistake multiplies the center by, before the radius is found from it."""
    center = -factor * w[:2] / (2 * w[2])
    return center, np.sqrt(center @ center + (level - b) / w[2])


def _with_radius(formula: Callable[..., float]) -> Callable[..., tuple[Array, float]]:
    return lambda w, b, level: (_circle(w, b, level)[0], formula(w, b, level))


circle = Check(
    inputs=_planes,
    right=_circle,
    parts=("the center", "the radius"),
    mistakes={
        "The center has the wrong sign: (x - c)² expands to x² - 2cx + c².": (
            lambda w, b, level: _circle(w, b, level, -1)
        ),
        "The center lacks the 2 of 2w₃.": lambda w, b, level: _circle(w, b, level, 2),
        "The center is not divided by w₃. Divide the whole equation by w₃ before you complete the square.": (
            lambda w, b, level: _circle(w, b, level, w[2])
        ),
        "The center is multiplied by w₃, as / 2 * w[2] would do; write / (2 * w[2]).": (
            lambda w, b, level: _circle(w, b, level, w[2] ** 2)
        ),
        "This is the radius squared; take its root.": _with_radius(lambda *given: _circle(*given)[1] ** 2),
        "Completing the square adds ‖c‖² to the right-hand side too.": (
            _with_radius(lambda w, b, level: np.sqrt((level - b) / w[2]))
        ),
        "This is the circle z = 0; `level` is not used.": lambda w, b, level: _circle(w, b, 0),
        "`level` has the wrong sign: z = level is the same as a bias of b - level.": (
            lambda w, b, level: _circle(w, b, -level)
        ),
        "Return the center first, and then the radius.": lambda *given: _circle(*given)[::-1],
    },
    remark="The center does not depend on the level, so the decision boundary and its margins share it.",
)


def _ellipses(rng: np.random.Generator) -> Iterator[Inputs]:
    """Circles, upright ellipses, then tilted ones. The first half of X is the inner class."""
    angle = np.linspace(0, 2 * np.pi, 48, endpoint=False) + rng.uniform(0.02, 0.1)
    ring = np.column_stack([np.cos(angle), np.sin(angle)])
    for stretch, tilt in [(1, 0), (3, 0), (3, rng.uniform(0.5, 1)), (2.5, -rng.uniform(0.2, 0.5))]:
        rotation = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
        inner = rng.uniform(0.8, 1.6) * ring * [stretch, 1] @ rotation
        yield {"X": np.vstack([inner, 1.02 * inner])}


def _separates_the_ellipses(Phi: Array, X: Array) -> str:
    varies = (Phi[0] != Phi).any(axis=0)
    Phi = Phi[:, varies]  # a constant column only repeats the bias
    if Phi.shape[1] > 3:
        return f"You have {Phi.shape[1]} features, and may have three. Around the origin, three are enough."
    basis = np.column_stack([np.ones(len(X)), Phi])
    is_outer = np.arange(len(X)) >= len(X) // 2
    with suppress(ValueError):  # features that the fit refuses separate nothing
        if separates(basis, is_outer):
            return ""
    terms = {"x₁²": X[:, :1] ** 2, "x₂²": X[:, 1:] ** 2, "the cross term x₁x₂": X[:, :1] * X[:, 1:]}
    missing = " or ".join(name for name, term in terms.items() if not spans(basis, term))
    sentence = "No plane in your features separates the first half of these points from the second."
    return f"{sentence} No combination of your features gives {missing}." if missing else sentence


ellipse_lift = Check(
    inputs=_ellipses,
    valid=_separates_the_ellipses,
    shape=lambda X: (len(X), -1),
    remark="The weights now choose the ellipse's width, height and tilt.",
)


def _partly_held_out(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"X": np.array([[0.0, 0], [3, 0], [1, 1]]), "y": np.array([1, 1, -1]), "train": np.array([0, 2])}
    for n in (6, 9, 12):
        X = numbers(rng, n, 2)
        y = np.resize([1, -1], n)
        # Points 0 and 1 give the training set both classes, and the positive point 2 is always held out.
        others = rng.permutation(range(3, n))[: n // 3]
        yield {"X": X, "y": y, "train": np.sort([0, 1, *others])}


def _nearest_lift(X: Array, landmarks: Array) -> Array:
    squared_distances = np.sum((X[:, None] - landmarks) ** 2, axis=2)  # a column for each landmark
    return np.column_stack([X, squared_distances.min(axis=1)])


honest_lift = Check(
    inputs=_partly_held_out,
    right=lambda X, y, train: _nearest_lift(X, X[train][y[train] == 1]),
    mistakes={
        "These are still his features. Which labels choose the landmarks?": (
            lambda X, y, train: _nearest_lift(X, X[y == 1])
        ),
        "The landmarks are right, but the held-out rows need features too.": (
            lambda X, y, train: _nearest_lift(X[train], X[train][y[train] == 1])
        ),
        "Every training point is a landmark; keep only the positive ones.": (
            lambda X, y, train: _nearest_lift(X, X[train])
        ),
    },
    advice="Keep his heights, but take the landmarks from the positive points of the training set.",
    remark="A held-out point's features no longer depend on its label.",
)
