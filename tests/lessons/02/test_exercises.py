"""Answers that students give to the exercises of lesson 2."""

LESSON = "02_overfitting"
PICK = "def pick_degree(x, y, x_val, y_val):\n    e = [rmse({}) for M in range({})]\n    return {}"
VALIDATE = "y_val, fit_polynomial(x, y, M).predict(x_val)"
RIGHT = {
    "rmse": ["my_rmse = lambda y, y_hat: (sum((a - b) ** 2 for a, b in zip(y, y_hat)) / len(y)) ** 0.5"],
    "best_degree": [PICK.format(VALIDATE, 10, "e.index(min(e))")],
}
REPORT = """def reported_error(x, y, x_val, y_val, x_test, y_test):
    fits = [fit_polynomial(x, y, M) for M in range(10)]
    val, test = ([rmse(t, f.predict(u)) for f in fits] for u, t in [(x_val, y_val), (x_test, y_test)])
    return {}"""
WRONG = {
    "rmse": {
        "square root": "my_rmse = lambda y, y_hat: np.mean((y - y_hat) ** 2)",
        "average them": "my_rmse = lambda y, y_hat: np.sqrt(np.sum((y - y_hat) ** 2))",
        "inside the root": "my_rmse = lambda y, y_hat: np.sqrt(np.sum((y - y_hat) ** 2)) / len(y)",
        "absolute error": "my_rmse = lambda y, y_hat: np.mean(np.sqrt((y - y_hat) ** 2))",
        "canceled": "my_rmse = lambda y, y_hat: np.sqrt(np.mean(y - y_hat) ** 2)",
        "½": "my_rmse = lambda y, y_hat: np.sqrt(np.mean((y - y_hat) ** 2) / 2)",
        "N - 1": "my_rmse = lambda y, y_hat: np.sqrt(np.sum((y - y_hat) ** 2) / (len(y) - 1))",
        "np.std": "my_rmse = lambda y, y_hat: np.std(y - y_hat)",
        "not squared": "my_rmse = lambda y, y_hat: np.sqrt(np.mean(y - y_hat))",
        "needs parentheses": "my_rmse = lambda y, y_hat: np.mean((y - y_hat) ** 2) ** 1/2",
        "`rmse`": "my_rmse = rmse",
        "Subtract first": "my_rmse = lambda y, y_hat: np.sqrt(np.mean(y**2 - y_hat**2))",
    },
    "interpolating_degree": {
        "repeated x": "last_useful_degree = lambda x: len(x) - 1",
        "number of weights": "last_useful_degree = lambda x: len(set(x))",
    },
    "best_degree": {
        "training error": PICK.format("y, fit_polynomial(x, y, M).predict(x)", 10, "np.argmin(e)"),
        "smallest error": PICK.format(VALIDATE, 10, "min(e)"),
        "largest error": PICK.format(VALIDATE, 10, "np.argmax(e)"),
        "start at 0": PICK.format(VALIDATE, "1, 10", "np.argmin(e)"),
        "never tried": PICK.format(VALIDATE, 9, "np.argmin(e)"),
        "past 9": PICK.format(VALIDATE, 12, "np.argmin(e)"),
        "Degree 0 is never": PICK.format(VALIDATE, "1, 10", "np.argmin(e) + 1"),
        "before you return": PICK.format(VALIDATE, 1, "np.argmin(e)"),
        "swapped": PICK.format("y, fit_polynomial(x_val, y_val, M).predict(x)", 10, "np.argmin(e)"),
        "too high": PICK.format(VALIDATE, 10, "np.argmin(e) + 1"),
    },
    "honest_error": {
        "still her number": REPORT.format("min(test[M] for M in np.argsort(val)[:3])"),
        "all ten": REPORT.format("min(test)"),
        "validation error": REPORT.format("min(val)"),
    },
}
