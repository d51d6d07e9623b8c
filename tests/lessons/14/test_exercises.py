"""Answers that students give to the exercises of lesson 14."""

LESSON = "14_digits"
RIDGE = "my_one_vs_rest = lambda P, y, lam: np.linalg.solve(P.T @ P + lam * np.eye(P.shape[1]), P.T @ {})"
RATES = "precision_and_recall = lambda c, k: (c[k, k] / {}.sum(), c[k, k] / {}.sum())"
GRADIENT = """
def my_softmax_gradient(Phi, y, c, W, lam):
    P, T = softmax(Phi @ W), np.eye(y.max() + 1)[y]
    return {}
"""
BY_DIFFERENCES = """
def my_softmax_gradient(Phi, y, c, W, lam):
    def J(W):
        return -c @ np.log(softmax(Phi @ W)[range(len(y)), y]) + lam / 2 * np.sum(W**2)

    nudges = 1e-5 * np.eye(W.size).reshape(-1, *W.shape)
    return np.reshape([(J(W + h) - J(W - h)) / 2e-5 for h in nudges], W.shape)
"""
RIGHT = {
    "one_vs_rest": [RIDGE.format("(2 * np.eye(max(y) + 1)[y] - 1)")],
    "softmax_gradient": [BY_DIFFERENCES, GRADIENT.format("Phi.T @ np.diag(c) @ (P - T) + lam * W")],
}
WRONG = {
    "softmax_gradient": {
        "counts once": GRADIENT.format("Phi.T @ (P - T) + lam * W"),
        "left out": GRADIENT.format("(Phi.T * c) @ (P - T)"),
        "uphill": GRADIENT.format("(Phi.T * c) @ (T - P) + lam * W"),
        "softmax first": GRADIENT.format("(Phi.T * c) @ (Phi @ W - T) + lam * W"),
    },
    "one_vs_rest": {"target 0": RIDGE.format("np.eye(max(y) + 1)[y]"), "class numbers": RIDGE.format("y")},
    "precision_and_recall": {"exchanged": RATES.format("c[k]", "c[:, k]"), "all the": RATES.format("c", "c")},
    "project": {
        "the goal is 4%": "read_digits = lambda X, y, new_X: SVC(C=10, gamma=0.2).fit(X, y).predict(new_X)",
        "It should be": "read_digits = lambda X, y, new_X: SVC().fit(X, y).predict(X)",
    },
}
