"""Answers that students give to the exercises of lesson 8."""

import numpy as np

LESSON = "08_kernels"
CUBE = "cubic_features = lambda x: np.column_stack([{}])"
SCORES = "my_scores = lambda kernel, X, y, alpha, b, new_X: {}"
BOUNDS = """
def my_bounds(X, y, alpha, b, C):
    w = {w}
    xi = {xi}
    return {result}
"""


def bounds(
    w="X.T @ (alpha * y)",
    xi="np.maximum(1 - y * (X @ w + b), 0)",
    result="sum(alpha) - w @ w / 2, w @ w / 2 + C * sum(xi)",
):
    return BOUNDS.format(w=w, xi=xi, result=result)


VALID = {"cubic_features": lambda Phi, _, x: np.allclose(Phi @ Phi.T, (1 + x[:, None] * x) ** 3)}
RIGHT = {
    "duality_bounds": [
        bounds(),
        bounds(result="[sum(alpha) - (alpha * y) @ X @ X.T @ (alpha * y) / 2, w @ w / 2 + C * sum(xi)]"),
    ],
    "cubic_features": [
        CUBE.format("x**3, -(3**0.5) * x**2, 3**0.5 * x, x**0"),
        CUBE.format("x**0, 1.73205 * x, 1.732 * x**2, x**3"),
        CUBE.format("x**0, x, x, x, x**2, x**2, x**2, x**3"),
    ],
    "kernel_scores": [SCORES.format("list((alpha * y) @ kernel(X, new_X) + b)")],
}
WRONG = {
    "duality_bounds": {
        "swapped": bounds(result="w @ w / 2 + C * sum(xi), sum(alpha) - w @ w / 2"),
        "multiplied by C": bounds(result="sum(alpha) - w @ w / 2, w @ w / 2 + sum(xi)"),
        "½ is missing": bounds(result="sum(alpha) - w @ w, w @ w + C * sum(xi)"),
        "subtracts": bounds(result="sum(alpha) + w @ w / 2, w @ w / 2 + C * sum(xi)"),
        "never negative": bounds(xi="1 - y * (X @ w + b)"),
        "its bias": bounds(xi="np.maximum(1 - y * (X @ w), 0)"),
        "Check w first": bounds(w="alpha @ X"),
    },
    "cubic_features": {
        "plain monomials": CUBE.format("x**0, x, x**2, x**3"),
        "square root of 3": CUBE.format("x**0, 3 * x, 3 * x**2, x**3"),
        "multiplied, not added": CUBE.format("x**0, 1.5 * x, 1.5 * x**2, x**3"),
        "belongs to the square": CUBE.format("x**0, 2**0.5 * x, 2**0.5 * x**2, x**3"),
        "constant": CUBE.format("3**0.5 * x, 3**0.5 * x**2, x**3"),
        "degree 2": CUBE.format("x**0, 2**0.5 * x, x**2"),
        "transpose would fit": CUBE.format("x**0, 3**0.5 * x, 3**0.5 * x**2, x**3") + ".T",
    },
    "kernel_scores": {
        "its label": SCORES.format("kernel(new_X, X) @ alpha + b"),
        "its α": SCORES.format("kernel(new_X, X) @ y + b"),
        "its bias": SCORES.format("kernel(new_X, X) @ (alpha * y)"),
        "added once": SCORES.format("(kernel(new_X, X) * alpha * y + b).sum(axis=1)"),
        "call the kernel": SCORES.format("new_X @ X.T @ (alpha * y) + b"),
        "training points'": SCORES.format("kernel(X, X) @ (alpha * y) + b"),
        "the classes": SCORES.format("np.sign(kernel(new_X, X) @ (alpha * y) + b)"),
    },
}
