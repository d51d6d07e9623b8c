"""Answers that students give to the exercises of lesson 9."""

LESSON = "09_model_selection"
CV = """def cv_rmse(x, y, degree, splits):
    e = [y[{1}] - fit_polynomial(x[{0}], y[{0}], degree).predict(x[{1}]) for kept, held in splits]
    each, pooled = np.array([np.mean(r**2) for r in e]), np.mean(np.hstack(e) ** 2)
    return {2}"""
PARTS = """def bias_and_variance(Y, f):
    off = Y.mean(1) - f
    bias2, variance, both = np.mean(off**2), Y.var(1).mean(), np.mean((Y.T - f) ** 2)
    return {}"""
NEEDED = "def points_needed(M, eps, delta):\n    return {}"
RIGHT = {
    "points_needed": [NEEDED.format("int((np.log(delta) - np.log(2 * M)) / (-2 * eps * eps)) + 1")],
    "cross_validation": [CV.format("kept", "held", "pooled**0.5")],
    "bias_and_variance": [PARTS.format("[both - variance, both - bias2]")],
}
SCALED = """def ridge_cv(X, y, lam, splits):
    y_hat = np.empty(len(y))
    for kept, held in splits:
        A, B = (np.c_[np.ones(len(r)), (X[r] - by.mean(0)) / by.std(0)] for r, by in [(kept, {}), (held, {})])
        y_hat[held] = fit_least_squares(A, y[kept], lam, penalize_bias=False).predict(B)
    return rmse(y, y_hat)"""
WRONG = {
    "points_needed": {
        "must be whole": NEEDED.format("np.log(2 * M / delta) / 2 / eps**2"),
        "rounded down": NEEDED.format("int(np.log(2 * M / delta) / 2 / eps**2)"),
        "nearest": NEEDED.format("round(np.log(2 * M / delta) / 2 / eps**2)"),
        "one model": NEEDED.format("np.ceil(np.log(2 / delta) / 2 / eps**2)"),
        "factor 2": NEEDED.format("np.ceil(np.log(M / delta) / 2 / eps**2)"),
        "squared": NEEDED.format("np.ceil(np.log(2 * M / delta) / 2 / eps)"),
        "natural": NEEDED.format("np.ceil(np.log10(2 * M / delta) / 2 / eps**2)"),
    },
    "cross_validation": {
        "saw the held-out": CV.format(":", "held", "pooled**0.5"),
        "its own training": CV.format("kept", "kept", "pooled**0.5"),
        "averaged the folds": CV.format("kept", "held", "np.sqrt(each).mean()"),
        "differ in size": CV.format("kept", "held", "each.mean() ** 0.5"),
        "root is missing": CV.format("kept", "held", "pooled"),
        "last fold": CV.format("kept", "held", "each[-1] ** 0.5"),
        "first fold": CV.format("kept", "held", "each[0] ** 0.5"),
    },
    "bias_and_variance": {
        "swapped": PARTS.format("variance, bias2"),
        "squared before": PARTS.format("both, variance"),
        "cancels": PARTS.format("off.mean() ** 2, variance"),
        "not squared": PARTS.format("off.mean(), variance"),
        "size of the bias": PARTS.format("abs(off).mean(), variance"),
        "not from the truth": PARTS.format("bias2, both"),
        "along each curve": PARTS.format("bias2, Y.var(0).mean()"),
        "mixes all": PARTS.format("bias2, Y.var()"),
        "standard deviation": PARTS.format("bias2, Y.std(1).mean()"),
        "one fewer": PARTS.format("bias2, Y.var(1, ddof=1).mean()"),
    },
    "honest_scaling": {
        "still her": SCALED.format("X", "X"),
        "their own": SCALED.format("X[kept]", "X[held]"),
    },
}
