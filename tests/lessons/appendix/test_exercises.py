"""Answers that students give to the exercises of the appendix."""

LESSON = "appendix_logistic_regression"
LOSS = "def cross_entropy(z, y):\n    p, losses = sigmoid(z), np.logaddexp(0, z) - y * z\n    return {}"
STEP = """def newton_step(w, Phi, y, lam):
    p = sigmoid(Phi @ w)
    g, H, I, solve = Phi.T @ (p - y), Phi.T @ np.diag(p * (1 - p)) @ Phi, np.eye(len(w)), np.linalg.solve
    return {}"""
RIGHT = {
    "cross_entropy": [
        LOSS.format("losses.sum()"),
        LOSS.format("sum(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z))))"),
    ],
    "newton_step": [STEP.format("list(np.linalg.inv(H + lam * I) @ (H @ w - g))")],
}
WRONG = {
    "cross_entropy": {
        "overflows": LOSS.format("-np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))"),
        "log-likelihood": LOSS.format("-losses.sum()"),
        "averaged": LOSS.format("losses.mean()"),
        "swapped": LOSS.format("-np.log(np.where(y, 1 - p, p)).sum()"),
        "a loss too": LOSS.format("-y @ np.log(p)"),
        "±1": LOSS.format("np.log(1 + np.exp(-y * z)).sum()"),
        "base 2": LOSS.format("-np.log2(np.where(y, p, 1 - p)).sum()"),
        "add them up": LOSS.format("losses"),
    },
    "newton_step": {
        "is not used": STEP.format("w - solve(H, g)"),
        "gradient lacks": STEP.format("w - solve(H + lam * I, g)"),
        "Hessian lacks": STEP.format("w - solve(H, g + lam * w)"),
        "every entry": STEP.format("w - solve(H + lam, g + lam * w)"),
        "S is missing": STEP.format("w - solve(Phi.T @ Phi + lam * I, g + lam * w)"),
        "wrong sign": STEP.format("w - solve(H + lam * I, lam * w - g)"),
        "uphill": STEP.format("w + solve(H + lam * I, g + lam * w)"),
        "the change": STEP.format("-solve(H + lam * I, g + lam * w)"),
        "multiplied": STEP.format("w - (H + lam * I) @ (g + lam * w)"),
    },
}
