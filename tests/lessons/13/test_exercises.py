"""Answers that students give to the exercises of lesson 13."""

LESSON = "13_splines_and_kernel_ridge"
SPLINE = "spline_features = lambda x, knots: np.column_stack([x**0, x, x**2, x**3] + [{} for c in knots])"
RIDGE = "my_kernel_ridge = lambda k, X, y, lam, new_X: k({}, X) @ np.linalg.solve(k(X, X) + {}, y)"
DF = "ridge_df = lambda P, lam: {}(P @ np.linalg.inv(P.T @ P + lam * np.eye(P.shape[1])) @ P.T)"
ROUGH = """def natural_roughness(knots, bends):
    second = np.pad(bends, 1, mode="{}")
    a, b = second[:-1], second[1:]
    return np.sum({} * (a * a + a * b + b * b) / 3)"""
INTEGRAL = """def natural_roughness(knots, bends):
    x = np.linspace(knots[:-1], knots[1:], 3)  # Simpson's rule is exact for a square
    squares = np.interp(x, knots, [0, *bends, 0]) ** 2
    return np.array([1, 4, 1]) @ squares @ np.diff(knots) / 6"""
RIGHT = {
    "roughness": [INTEGRAL, ROUGH.format("constant", "np.diff(knots)")],
    "truncated_powers": [SPLINE.format("np.where(x > c, (x - c) ** 3, 0)")],
    "degrees_of_freedom": [
        DF.format("np.trace"),
        "ridge_df = lambda Phi, lam: sum(s**2 / (s**2 + lam) for s in np.linalg.svd(Phi)[1])",
    ],
}
WRONG = {
    "roughness": {
        "its width": ROUGH.format("constant", "1"),
        "outer knots": ROUGH.format("edge", "np.diff(knots)"),
    },
    "truncated_powers": {
        "not truncated": SPLINE.format("(x - c) ** 3"),
        "not cubed": SPLINE.format("np.maximum(0, x - c)"),
        "would jump": SPLINE.format("(x >= c) * x**3"),
    },
    "degrees_of_freedom": {
        "number of features": "ridge_df = lambda Phi, lam: len(Phi.T)",
        "every entry": DF.format("np.sum"),
        "Add them up": DF.format("np.diag"),
        "hat matrix itself": DF.format(""),
    },
    "kernel_ridge": {
        "diagonal only": RIDGE.format("new_X", "lam"),
        "not used": RIDGE.format("X", "lam * np.eye(len(X))"),
    },
}
