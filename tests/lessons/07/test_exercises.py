"""Answers that students give to the exercises of lesson 7."""

LESSON = "07_soft_margin"
SLACKS = "my_slacks = lambda X, y, w, b: {}"
SOLVE = """def hinge_and_ridge(X, y, lam):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    hinge, R = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b))), cp.sum_squares(w) / 2
    cp.Problem(cp.Minimize({})){}
    return {}"""


def svm(objective="hinge + lam * R", solve=".solve(solver=cp.CLARABEL)", result="w.value, b.value"):
    return SOLVE.format(objective, solve, result)


RIGHT = {
    "slacks": [SLACKS.format("[max(0, 1 - t * (x @ w + b)) for x, t in zip(X, y)]")],
    "hinge_and_ridge": [
        svm(solve=".solve()"),
        svm("R + hinge / lam", result="list(w.value), float(b.value)"),
    ],
}
WRONG = {
    "slacks": {
        "never negative": SLACKS.format("1 - y * (X @ w + b)"),
        "not |…|": SLACKS.format("abs(1 - y * (X @ w + b))"),
        "to the decision boundary": SLACKS.format("np.maximum(0, -y * (X @ w + b))"),
        "by its label": SLACKS.format("np.maximum(0, 1 - (X @ w + b))"),
        "distances": SLACKS.format("np.maximum(0, 1 - y * (X @ w + b)) / np.linalg.norm(w)"),
        "bias": SLACKS.format("np.maximum(0, 1 - y * (X @ w))"),
        "the total": SLACKS.format("np.maximum(0, 1 - y * (X @ w + b)).sum()"),
        "entry by entry": SLACKS.format("np.max(1 - y * (X @ w + b), 0)"),
    },
    "hinge_and_ridge": {
        "where C belongs": svm("R + lam * hinge"),
        "`fit_svm`": "hinge_and_ridge = lambda X, y, lam: ((f := fit_svm(X, y, 1 / lam)).w, f.b)",
        "λ is not used": svm("hinge + R"),
        "its half": svm("hinge + lam * cp.sum_squares(w)"),
        "averaged": svm("hinge / len(X) + lam * R", solve=".solve()"),
        "cp.multiply": svm("cp.pos(1 - y @ (X @ w + b)) + lam * R"),
        "penalized b": svm("hinge + lam * (R + b**2 / 2)"),
        "as well as w": svm(result="w.value"),
        "cvxpy expression": svm(result="w, b"),
        ".solve()": svm(solve=""),
    },
}
