"""Answers that students give to the exercises of lesson 1."""

import numpy as np
import pytest
from lessons.answers import separable

from course_utils.exercises import lesson1

LESSON = "01_basis_expansion"
POWERS = "powers = lambda x, degree: {}"
ROAD = "def road_features(X):\n    x1, x2 = X.T\n    one, d = np.ones(len(X)), x1 - x2\n    return {}"
COUNT = "count_cross_terms = lambda D, M: {}"
VALID = {
    "road": lambda Phi, _, X: (
        separable(Phi.reshape(len(X), -1), np.sign(abs(X[:, 0] - X[:, 1]) - 1))
        and len(Phi) == len(X)
        and Phi.size <= 3 * len(X)
    )
}
RIGHT = {
    "polynomial_map": [
        POWERS.format("np.vander(x, degree + 1, increasing=True)"),
        POWERS.format("[[v**j for j in range(degree + 1)] for v in x]"),
    ],
    "road": [
        ROAD.format(answer)
        for answer in [
            "np.c_[abs(d), one]",
            "np.c_[one, d, d**2].tolist()",
            "np.c_[one, x1**2 + x2**2, x1 * x2]",
            "np.c_[1e-9 * one, -1e12 * d**2]",
            "np.c_[one, np.exp(-(d**2))]",
            "np.c_[one, np.exp(d**2)]",
            "np.c_[one, d**20]",
            "np.c_[one, abs(d) < 1, 0 * one]",
            "d**2 - 1",
            "abs(d) < 1",
        ]
    ],
    "cross_terms": [COUNT.format("sum(comb(D, k) * comb(M, k) for k in range(2, M + 1))")],
}
WRONG = {
    "polynomial_map": {
        "The bias column is missing": POWERS.format("x[:, None] ** np.arange(1, degree + 1)"),
        "highest power": POWERS.format("x[:, None] ** np.arange(degree)"),
        "`polynomial_features`": POWERS.format("polynomial_features(x, degree)"),
        "transposed": POWERS.format("[x**j for j in range(degree + 1)]"),
        "reverse order": POWERS.format("np.vander(x, degree + 1)"),
        "multiplied": POWERS.format("x[:, None] * np.arange(degree + 1)"),
        "end to end": POWERS.format("np.hstack([x**j for j in range(degree + 1)])"),
        "always a cubic": POWERS.format("x[:, None] ** np.arange(4)"),
    },
    "road": {
        "With a bias column": ROAD.format("d**2"),
        "one straight line": ROAD.format("np.c_[one, d]"),
        "no cross term": ROAD.format("np.c_[one, x1**2, x2**2]"),
        "other diagonal": ROAD.format("np.c_[one, (x1 + x2) ** 2]"),
        "6 columns": ROAD.format("polynomial_features(X, 2)"),
        "transpose would fit": ROAD.format("[one, d**2]"),
    },
    "cross_terms": {
        "every monomial": COUNT.format("comb(D + M, M)"),
        "constant 1": COUNT.format("comb(D + M, M) - D * M"),
        "only one": COUNT.format("comb(D + M, M) - D * (M + 1)"),
        "higher powers": COUNT.format("comb(D + M, M) - D - 1"),
        "These are the monomials": COUNT.format("1 + D * M"),
        "exactly": COUNT.format("comb(D + M - 1, M) - D"),
        "products of two": COUNT.format("D * (D - 1) / 2"),
    },
}


@pytest.mark.parametrize(
    "answer", ["np.c_[one, x1 * x2]", "0 * X", "X[:, :0]", "X[None]", "1e308 * np.sign(X)"]
)
def test_features_that_cannot_find_the_road_are_wrong(answer):
    cell = {"np": np}
    exec(ROAD.format(answer), cell)
    assert lesson1.road(cell["road_features"]).status == "wrong"
