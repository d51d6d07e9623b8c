"""Answers that students give to the exercises of lesson 13."""

LESSON = "13_splines_and_kernel_ridge"
SPLINE = "spline_features = lambda x, knots: np.column_stack([x**0, x, x**2, x**3] + [{} for c in knots])"
RIDGE = "my_kernel_ridge = lambda k, X, y, lam, new_X: k({}, X) @ np.linalg.solve(k(X, X) + {}, y)"
RIGHT = {"truncated_powers": [SPLINE.format("np.where(x > c, (x - c) ** 3, 0)")]}
WRONG = {
    "truncated_powers": {
        "not truncated": SPLINE.format("(x - c) ** 3"),
        "not cubed": SPLINE.format("np.maximum(0, x - c)"),
        "would jump": SPLINE.format("(x >= c) * x**3"),
    },
    "kernel_ridge": {
        "diagonal only": RIDGE.format("new_X", "lam"),
        "not used": RIDGE.format("X", "lam * np.eye(len(X))"),
    },
}
