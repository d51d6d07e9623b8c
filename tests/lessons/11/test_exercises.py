"""Answers that students give to the exercises of lesson 11."""


def weight(expression):
    return f"def my_lasso_weight(x, y, lam):\n    return {expression}"


def estimate(expression):
    return f"def my_map(Phi, y, sigma, tau):\n    return {expression}"


def strength(expression):
    return estimate(f"fit_least_squares(Phi, y, {expression}).w")


RIGHT = {
    "lasso_weight": [
        weight("soft_threshold(x @ y / (x @ x), lam / (x @ x))"),
        weight("(x @ y - np.clip(x @ y, -lam, lam)) / np.sum(x**2)"),
        """
def my_lasso_weight(x, y, lam):
    candidates = [0, (x @ y - lam) / (x @ x), (x @ y + lam) / (x @ x)]
    return min(candidates, key=lambda w: np.sum((y - w * x) ** 2) / 2 + lam * abs(w))
""",
    ],
    "map_weights": [
        estimate(
            "np.linalg.solve(Phi.T @ Phi / sigma**2 + np.eye(Phi.shape[1]) / tau**2, Phi.T @ y / sigma**2)"
        ),
        estimate("tau**2 * Phi.T @ np.linalg.solve(tau**2 * Phi @ Phi.T + sigma**2 * np.eye(len(y)), y)"),
        strength("(sigma / tau) ** 2"),
    ],
}

WRONG = {
    "lasso_weight": {
        "least-squares weight": weight("np.sum(x * y) / np.sum(x**2)"),
        "ridge weight": weight("np.sum(x * y) / (np.sum(x**2) + lam)"),
        "right only if": weight("soft_threshold(x @ y, lam)"),
        "after dividing": weight("soft_threshold(x @ y / (x @ x), lam)"),
        "stop at zero": weight("np.sign(x @ y) * (abs(x @ y) - lam) / (x @ x)"),
        "only for w > 0": weight("(np.dot(x, y) - lam) / np.dot(x, x)"),
        "all three cases": weight("max((x @ y - lam) / (x @ x), 0)"),
        "sign is lost": weight("max(abs(x @ y) - lam, 0) / (x @ x)"),
        "hard thresholding": weight("x @ y / (x @ x) if abs(x @ y) > lam else 0"),
        "halved": weight("soft_threshold(x @ y, lam / 2) / (x @ x)"),
        "multiplied by N": weight("soft_threshold(np.mean(x * y), lam) / np.mean(x**2)"),
    },
    "map_weights": {
        "maximum-likelihood": estimate("np.linalg.lstsq(Phi, y)[0]"),
        "ratio of variances": strength("sigma / tau"),
        "inverted": strength("(tau / sigma) ** 2"),
        "σ has not been used": strength("tau**-2"),
        "τ is not squared": strength("sigma**2 / tau"),
        "σ is not squared": strength("sigma / tau**2"),
        "halved": strength("0.5 * sigma**2 / tau**2"),
        "first weight": strength("sigma**2 / tau**2, penalize_bias=False"),
    },
}
