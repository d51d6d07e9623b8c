"""Answers that students give to the exercises of lesson 3."""

LESSON = "03_regularization"
SOLVE = "def my_ridge(Phi, y, lam):\n    I = np.eye(Phi.shape[1])\n    return {}"
RIDGE = SOLVE.format("np.linalg.solve(Phi.T @ Phi + {}, Phi.T @ y)")
PICK = (
    "def pick_lam(x, y, x_val, y_val, lams):\n    fits = [fit_polynomial(x, y, 9, lam) for lam in lams]\n"
    "    e = [{} for f, lam in zip(fits, lams)]\n    return {}"
)
VALIDATE = "rmse(y_val, f.predict(x_val))"
STEP = "def decay_step(w, Phi, y, lam, eta):\n    g = Phi.T @ (Phi @ w - y)\n    return {}"
RIGHT = {
    "ridge_weights": [
        SOLVE.format("list(np.linalg.inv(Phi.T @ Phi + lam * I) @ Phi.T @ y)"),
        SOLVE.format("np.linalg.lstsq(np.r_[Phi, lam**0.5 * I], np.r_[y, 0 * I[0]])[0][:, None]"),
    ],
    "best_lam": [PICK.format(VALIDATE + " ** 2", "min(zip(e, lams))[1]")],
    "decay_step": [STEP.format("list((1 - eta * lam) * w - eta * g)")],
}
FORECAST = """def forecast(x, y, x_new, lam):
    Phi = polynomial_features(x, 3)
    return polynomial_features(x_new, 3) @ np.linalg.solve(Phi.T @ Phi + lam * np.diag({}), Phi.T @ y)"""
WRONG = {
    "ridge_weights": {
        "least-squares": RIDGE.format("0"),
        "doubled": RIDGE.format("2 * lam * I"),
        "halved": RIDGE.format("lam / 2 * I"),
        "squared": RIDGE.format("lam**2 * I"),
        "by N": RIDGE.format("len(y) * lam * I"),
        "every entry": RIDGE.format("lam"),
        "subtracted": RIDGE.format("-lam * I"),
        "each entry": SOLVE.format("(Phi.T @ Phi + lam * I) ** -1 @ Phi.T @ y"),
        "`fit_least_squares`": SOLVE.format("fit_least_squares(Phi, y, lam).w"),
        "unpenalized": RIDGE.format("lam * (I - np.diag(I[0]))"),
    },
    "best_lam": {
        "training error": PICK.format("rmse(y, f.predict(x))", "lams[np.argmin(e)]"),
        "unpenalized": PICK.format(VALIDATE, "lams[np.argmin(e)]").replace("9, lam", "9, lam, False"),
        "λ is passed": PICK.format(VALIDATE, "lams[np.argmin(e)]").replace("9, lam", "9"),
        "position": PICK.format(VALIDATE, "np.argmin(e)"),
        "smallest error": PICK.format(VALIDATE, "min(e)"),
        "largest error": PICK.format(VALIDATE, "lams[np.argmax(e)]"),
        "penalty": PICK.format(f"len(y_val) * {VALIDATE} ** 2 + lam * f.w @ f.w", "lams[np.argmin(e)]"),
    },
    "decay_step": {
        "no decay": STEP.format("w - eta * g"),
        "uphill": STEP.format("w + eta * (g + lam * w)"),
        "wrong sign": STEP.format("w - eta * (lam * w - g)"),
        "grow": STEP.format("(1 + eta * lam) * w - eta * g"),
        "learning rate": STEP.format("w - eta * g - lam * w"),
        "Parentheses": STEP.format("w - eta * g + lam * w"),
        "only the decay": STEP.format("(1 - eta * lam) * w"),
        "averaged": STEP.format("w - eta * (g / len(y) + lam * w)"),
        "the change": STEP.format("-eta * (g + lam * w)"),
        "old w": STEP.format("(v := (1 - eta * lam) * w) - eta * Phi.T @ (Phi @ v - y)"),
    },
    "unpenalized_bias": {
        "still his": FORECAST.format([1, 1, 1, 1]),
        "whole penalty": FORECAST.format([0, 0, 0, 0]),
        "x³": FORECAST.format([1, 1, 1, 0]),
    },
}
