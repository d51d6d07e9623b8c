"""Answers to lesson 12's exercises, as students would write them."""

import course
import pytest

LESSON = "12_perceptron"
PASS, BOUND = (course.exercises(LESSON)[name].solution for name in ("one_pass", "mistake_bound"))

RIGHT = {
    "one_pass": [
        PASS.replace("w = w +", "w +=").replace("b = b +", "b +="),
        PASS.replace("label * (w @ x + b) <= 0", "np.sign(w @ x + b) != label"),
        """
def my_pass(X, y, w, b, eta):
    u = np.append(b, w)
    for n in range(len(y)):
        phi = np.append(1, X[n])
        if y[n] * u.dot(phi) <= 0:
            u += eta * y[n] * phi
    return list(u[1:]), u[0]
""",
    ],
    "mistake_bound": [
        """
def my_bound(X, y, w, b):
    return max(1 + x @ x for x in X) * (w @ w + b * b) / min(abs(X @ w + b)) ** 2
""",
        BOUND.replace("np.min(y * (Phi @ u)) / np.linalg.norm(u)", "margin(Phi, y, u, 0)"),
    ],
}

WRONG = {
    "one_pass": {
        "a tie, y·z = 0": PASS.replace("<= 0", "< 0"),
        "both classes": PASS.replace("label * (w @ x + b) <= 0", "(1 if w @ x + b >= 0 else -1) != label"),
        "leaves out the label": PASS.replace("label * (w @ x + b)", "w @ x + b"),
        "missing from your score": PASS.replace("w @ x + b", "w @ x"),
        "never changes": PASS.replace("b = b + eta * label", "pass"),
        "also multiply": PASS.replace("b + eta * label", "b + label"),
        "did not use the learning rate": PASS.replace("eta * ", ""),
        "You subtract": PASS.replace("+ eta", "- eta"),
        "after the loop": PASS.replace("    return", "        return"),
        "b before w": PASS.replace("return w, b", "return b, w"),
        "starting weights": """
def my_pass(X, y, w, b, eta):
    wrong = y * (X @ w + b) <= 0
    return w + eta * y[wrong] @ X[wrong], b + eta * y[wrong].sum()
""",
        "fit_perceptron": """
def my_pass(X, y, w, b, eta):
    u = fit_perceptron(polynomial_features(X, 1), y, max_passes=1).w
    return u[1:], u[0]
""",
    },
    "mistake_bound": {
        "leaves out the dummy": BOUND.replace("norm(Phi,", "norm(X,"),
        "as lesson 5 does": BOUND.replace("norm(u)", "norm(w)"),
        "in data space": BOUND.replace("norm(u)", "norm(w)").replace("norm(Phi,", "norm(X,"),
        "functional margin": BOUND.replace(" / np.linalg.norm(u)", ""),
        "largest y·z": BOUND.replace("np.min", "np.max"),
        "its square": BOUND.replace(" ** 2", ""),
    },
}


@pytest.mark.parametrize(
    "check, source",
    [
        ("one_pass", PASS.replace("<= 0", "<= 1")),
        ("one_pass", PASS.replace("<= 0", "<= 0.1")),
        ("one_pass", PASS.replace("zip(X, y)", "zip(X[::-1], y[::-1])")),
        ("one_pass", PASS.replace("zip(X, y)", "zip(X[:-1], y)")),
        ("mistake_bound", BOUND.replace("np.append(b, w)", "np.append(w, b)")),
        ("mistake_bound", BOUND.replace("axis=1", "axis=0")),
        ("mistake_bound", BOUND.replace("(R / gamma) ** 2", "round((R / gamma) ** 2)")),
    ],
)
def test_a_near_neighbor_that_is_not_a_known_mistake_fails_with_no_cause(check, source):
    verdict = course.verdict(LESSON, check, source)
    assert verdict.status == "wrong" and not verdict.cause
