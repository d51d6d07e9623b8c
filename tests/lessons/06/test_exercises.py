"""Answers that students give to the exercises of lesson 6."""

import numpy as np
from lessons.answers import separable

LESSON = "06_lifted_rings"
LIFT = "my_lift = lambda X: np.column_stack([{}])"
CIRCLE = "def circle_at(w, b, level):\n    c = {}\n    return c, {}"
CENTER, RADIUS = "-w[:2] / (2 * w[2])", "np.sqrt(c @ c - (b - level) / w[2])"
ELLIPSE = "def ellipse_lift(X):\n    u, v = X.T\n    return np.column_stack([{}])"
VALID = {
    "ellipse_lift": lambda Phi, _, X: separable(np.c_[np.ones(len(X)), Phi], np.repeat([-1, 1], len(X) // 2))
}
RIGHT = {
    "lift": ["my_lift = lambda X: [[*x, x @ x] for x in X]"],
    "circle": [CIRCLE.format(CENTER, RADIUS).replace("return c,", "return *c,")],
    "ellipse_lift": [
        ELLIPSE.format("u * u, v * v, (u + v) ** 2"),
        ELLIPSE.format("1e6 * u * v, -u * u, 1e-6 * v * v"),
        ELLIPSE.format("u**0, u * u, u * v, v * v") + ".tolist()",
    ],
}
NEAREST = "nearest_lift = lambda X, y, train: np.c_[X, [(({} - x) ** 2).sum(axis=1).min() for x in X]]"
WRONG = {
    "lift": {
        "uses its square": LIFT.format("X, np.linalg.norm(X, axis=1)"),
        "added before": LIFT.format("X, X.sum(axis=1) ** 2"),
        "column of its own": LIFT.format("X, X**2"),
        "axis=1": LIFT.format("X, (X**2).sum(axis=0)"),
        "Only two inputs": LIFT.format("X, X[:, 0] ** 2 + X[:, 1] ** 2"),
        "column of ones": LIFT.format("np.ones(len(X)), X, (X**2).sum(axis=1)"),
        "only the new feature": "my_lift = lambda X: (X**2).sum(axis=1)",
    },
    "circle": {
        "center has the wrong sign": CIRCLE.format("w[:2] / (2 * w[2])", RADIUS),
        "lacks the 2": CIRCLE.format("-w[:2] / w[2]", RADIUS),
        "Divide the whole": CIRCLE.format("-w[:2] / 2", RADIUS),
        "multiplied by w₃": CIRCLE.format("-w[:2] / 2 * w[2]", RADIUS),
        "radius squared": CIRCLE.format(CENTER, "c @ c - (b - level) / w[2]"),
        "adds ‖c‖²": CIRCLE.format(CENTER, "np.sqrt((level - b) / w[2])"),
        "not used": CIRCLE.format(CENTER, "np.sqrt(c @ c - b / w[2])"),
        "bias of b - level": CIRCLE.format(CENTER, "np.sqrt(c @ c - (b + level) / w[2])"),
    },
    "ellipse_lift": {
        "gives x₁² or x₂²": ELLIPSE.format("u, v, u * v"),
        "x₂² or the cross term": ELLIPSE.format("u, v, u * u + v * v"),
        "gives the cross term": ELLIPSE.format("u * u, v * v"),
        "You have 5": ELLIPSE.format("u, v, u * u, u * v, v * v"),
        "transpose would fit": ELLIPSE.format("u * u, u * v, v * v") + ".T",
    },
    "honest_lift": {
        "still his": NEAREST.format("X[y == 1]"),
        "only the positive": NEAREST.format("X[train]"),
    },
}
