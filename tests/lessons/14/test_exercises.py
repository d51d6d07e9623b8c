"""Answers that students give to the exercises of lesson 14."""

LESSON = "14_digits"
RIDGE = "my_one_vs_rest = lambda P, y, lam: np.linalg.solve(P.T @ P + lam * np.eye(P.shape[1]), P.T @ {})"
RATES = "precision_and_recall = lambda c, k: (c[k, k] / {}.sum(), c[k, k] / {}.sum())"
RIGHT = {"one_vs_rest": [RIDGE.format("(2 * np.eye(max(y) + 1)[y] - 1)")]}
WRONG = {
    "one_vs_rest": {"target 0": RIDGE.format("np.eye(max(y) + 1)[y]"), "class numbers": RIDGE.format("y")},
    "precision_and_recall": {"exchanged": RATES.format("c[k]", "c[:, k]"), "all the": RATES.format("c", "c")},
    "project": {
        "the goal is 4%": "read_digits = lambda X, y, new_X: SVC(C=10, gamma=0.2).fit(X, y).predict(new_X)",
        "It should be": "read_digits = lambda X, y, new_X: SVC().fit(X, y).predict(X)",
    },
}
