"""Each displayed line of the lessons' derivations is worked out as shown, on an example of its claim."""

import re

import course
import numpy as np
import pytest
from practice.latex import OUTCOMES, holds, value
from practice.solvers import hard_margin
from sklearn.linear_model import Ridge

from course_utils.datasets import rings

DERIVATIONS = {cell.id: cell.source for name in course.LESSONS for cell in course.cells(name, "derivation")}
EXAMPLES = {}  # by the cell's id, a function that gives each symbol's value
GATE = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


def lines(cell_id):
    return [line.rstrip(" .,") for line in re.findall(r"\$\$(.+?)\$\$", DERIVATIONS[cell_id])]


def example_of(*cell_ids):
    def register(function):
        EXAMPLES.update(dict.fromkeys(cell_ids, function))
        return function

    return register


def gradient(function, w):
    """By central differences, which are exact for a quadratic."""
    return np.array([(function(w + step) - function(w - step)) / 2 for step in np.eye(len(w))])


def regression(rng):
    Phi, y = rng.normal(size=(6, 3)), rng.normal(size=6)
    return Phi, y, lambda w: np.sum((y - Phi @ w) ** 2) / 2


def two_classes(rng):
    y = np.repeat([-1, 1], 4)
    return rng.uniform(-1, 1, (8, 2)) + 2 * y[:, None], y


@example_of("29560daf")
def any_weights(rng):
    Phi, y, E = regression(rng)
    w = rng.normal(size=3)
    y_hat = np.array([w @ row for row in Phi])
    return {"E": E, "w": w, "y": y, r"\hat y": y_hat, r"\Phi": Phi, "n": range(1, 7)}


@example_of("derive-one-weight")
def two_points(_rng):
    Phi, y = np.array([[1], [2]]), np.array([4, 3])
    return {"w": np.linalg.lstsq(Phi, y)[0], r"\Phi": Phi, "y": y}


@example_of("derive-normal")
def least_squares(rng):
    Phi, y, _ = regression(rng)
    return {"w": np.linalg.lstsq(Phi, y)[0], r"\Phi": Phi, "y": y}


@example_of("derive-never-rises")
def two_degrees(rng):
    x, y = rng.uniform(-1, 1, 8), rng.normal(size=8)
    p, higher = (np.poly1d(np.polyfit(x, y, degree)) for degree in (2, 3))
    q = np.poly1d([0, *p.coefficients])
    names = {"E_M": p, "E_{M+1}": higher}
    costs = {name: np.sum((y - curve(x)) ** 2) / 2 for name, curve in names.items()}
    return costs | {"p": p, "q": q, "x": rng.normal(), "M": 2}


@example_of("derive-zero-error")
def interpolation(rng):
    inputs, y = np.arange(4) + rng.uniform(0, 0.5, 4), rng.normal(size=4)
    ells = [np.poly1d(np.polyfit(inputs, spike, 3)) for spike in np.eye(4)]
    symbols = {r"\ell": ells, "p": np.poly1d(np.polyfit(inputs, y, 3)), "x": rng.normal(), "y": y}
    symbols |= {"x_": lambda index: inputs[int(index) - 1], "n": range(1, 5), "m": range(1, 5)}
    return symbols | {r"\ell_n(x_m)": ells[0](inputs[1:])}


@example_of("derive-irreducible")
def noisy_target(rng):
    f, y_hat = rng.normal(size=2)
    noises = np.array([-1, -1, 2]) * rng.uniform(0.5, 1)
    outcomes = [{r"\varepsilon": noise, "y": f + noise} for noise in noises]
    return {"f": f, r"\hat y": y_hat, r"\sigma": noises.std(), OUTCOMES: outcomes}


@example_of("derive-ridge")
def ridge_weights(rng):
    Phi, y, E = regression(rng)
    w = Ridge(alpha=0.7, fit_intercept=False).fit(Phi, y).coef_
    symbols = {"w": w, r"\Phi": Phi, "y": y, r"\lambda": 0.7, "I": np.eye(3), r"\nabla E": gradient(E, w)}
    penalty = r"\big( \tfrac{\lambda}{2} \Vert w \Vert^2 \big)"
    return symbols | {rf"\nabla {penalty}": gradient(lambda v: value(penalty, symbols | {"w": v}), w)}


@example_of("f0a84566")
def singular_matrix(rng):
    """The proof refutes its first line for λ > 0. Only a negative λ gives an example of it."""
    Phi, _, _ = regression(rng)
    eigenvalues, vectors = np.linalg.eigh(Phi.T @ Phi)
    return {r"\Phi": Phi, r"\lambda": -eigenvalues[0], "v": vectors[:, 0], "I": np.eye(3)}


@example_of("derive-decay")
def one_step(rng):
    _, _, E = regression(rng)
    w = rng.normal(size=3)
    after = w - 0.1 * gradient(lambda v: E(v) + 0.7 * v @ v / 2, w)
    return {"w": w, r"\text{next}": after, r"\eta": 0.1, r"\lambda": 0.7, r"\nabla E": gradient(E, w)}


@example_of("normal-vector")
def two_on_the_boundary(rng):
    w, p = rng.normal(size=(2, 2))
    return {"w": w, "b": -w @ p, "p": p, "q": p + [-w[1], w[0]]}


@example_of("b544245f")
def between_two_points(rng):
    w, p, q = rng.normal(size=(3, 2))
    b, t = rng.random(2)
    return {"w": w, "b": b, "p": p, "q": q, "t": t, "m": q + t * (p - q), "z": lambda x: w @ x + b}


@example_of("distance-derived")
def off_the_hyperplane(rng):
    w, foot = rng.normal(size=(2, 3))
    x, b = foot - 0.6 * w, -w @ foot
    return {"w": w, "b": b, "x": x, "z": w @ x + b, "d": -np.linalg.norm(x - foot)}


@example_of("derive-margin")
def separating_line(rng):
    X, y = two_classes(rng)
    distances = abs(X.sum(axis=1) - 0.5) / np.sqrt(2)  # from the line x₁ + x₂ = 0.5
    symbols = {"w": np.array([4, 4]), "b": -2, "x": X, "y": y, "n": range(1, 9)}
    return symbols | {r"\text{margin}": distances.min()}


@example_of("derive-and")
def and_gate(_rng):
    w, b = hard_margin(GATE, np.array([-1, -1, -1, 1]))
    return {"w": w, "b": b}


@example_of("derive-hulls", "derive-no-line")
def convex_combination(rng):
    X, a, w, b = rng.normal(size=(4, 2)), rng.dirichlet(np.ones(4)), rng.normal(size=2), rng.normal()
    symbols = {"x": X, "a": a, "w": w, "b": b, "p": np.average(X, axis=0, weights=a), "n": range(1, 5)}
    return symbols | {"z(p)": w @ symbols["p"] + b, "z": X @ w + b}


@example_of("7ab2c55d")
def on_the_circle(rng):
    w, x = rng.normal(size=3), rng.normal(size=2)
    centers = re.findall(r"\$c_\d = (.+?)\$", DERIVATIONS["7ab2c55d"])
    c = np.array([value(center, {"w": w}) for center in centers])
    return {"w": w, "x": x, "b": -w @ [*x, x @ x], "c": c}


@example_of("derive-radius")
def rings_without_noise(_rng):
    X, outer = rings(40, 0, 0, radii=(1, 3))
    lifted = np.column_stack([X, np.sum(X**2, axis=1)])
    w, b = hard_margin(lifted, 2 * outer - 1)
    margin = abs(lifted @ w + b).min() / np.linalg.norm(w)
    return {"w": w.round(4), "b": b.round(4), "r": np.sqrt(5), r"\text{margin}": margin.round(3)}


def as_claim(line):
    """In the notation that `holds` reads."""
    line = line.replace(r"w \leftarrow", r"\text{next} =")
    return re.sub(r"\\text\{expected \} (.+) =", r"\\mathbb E[\1] =", line)


@pytest.mark.parametrize("cell_id", EXAMPLES)
def test_every_line_is_true_of_an_example(cell_id):
    assert lines(cell_id)
    for seed in range(3):
        symbols = EXAMPLES[cell_id](np.random.default_rng(seed))
        assert [line for line in lines(cell_id) if not holds(as_claim(line), symbols)] == []


def test_every_derivation_is_tested():
    below = {"descent-example", "derive-simpler-rule", "7e50a1bc", "4a115b43", "derive-program"}
    assert set(DERIVATIONS) == set(EXAMPLES) | below


def test_three_steps_by_hand_go_halfway_to_the_minimum():
    for line, w in zip(lines("descent-example"), [2, 3, 3.5], strict=True):
        assert holds(as_claim(line), {r"\text{next}": w})


def test_each_simpler_rule_makes_the_same_predictions():
    with_threshold, *without = lines("derive-simpler-rule")
    for x in np.random.default_rng(0).uniform(0, 2, (20, 2)):
        symbols = {"w": np.array([1, 2]), "x": x}
        truths = [holds(with_threshold, symbols | {"b": 1, "r": 3.5})]
        truths += [holds(line, symbols | {"b": -2.5, "w_0": -2.5}) for line in without]
        assert truths == [x[0] + 2 * x[1] >= 2.5] * 4


def test_a_row_allows_the_weights_that_classify_it_correctly():
    for w in np.random.default_rng(0).uniform(0, 1.5, (20, 2)):
        truths = [holds(line, {"w": w, "w_0": -1.5}) for line in lines("7e50a1bc")]
        assert truths == [w @ [1, 1] - 1.5 >= 0] * 2


def test_the_center_has_both_averages_as_its_score_and_so_only_one_of_the_signs():
    for w0, w1, w2 in np.random.default_rng(0).normal(size=(20, 3)):
        symbols = {f"z({x1}, {x2})": w0 + w1 * x1 + w2 * x2 for x1, x2 in GATE}
        center = w0 + w1 / 2 + w2 / 2
        truths = [holds(line, symbols | {"z(m)": center}) for line in lines("4a115b43")]
        assert truths == [center >= 0, center < 0]


@pytest.mark.parametrize("step", range(3))
def test_each_step_toward_the_quadratic_program_keeps_the_best_hyperplane(step):
    sense, objective, constraint = re.fullmatch(
        r"\\(min|max)_\{w,\\,b\} (.+)\\text\{subject to\}(.+)", lines("derive-program")[step]
    ).groups()
    rng = np.random.default_rng(0)
    X, y = two_classes(rng)
    w_best, b_best = hard_margin(X, y)
    allowed = {}
    for change in [np.zeros(3), *rng.normal(0, 0.05, (20, 3))]:
        w, b = w_best + change[:2], b_best + change[2]
        for scale in np.array([1, 0.5, 2]) / np.min(y * (X @ w + b)):
            symbols = {"w": scale * w, "y": y, "z": scale * (X @ w + b), "n": range(1, 9)}
            if holds(constraint, symbols):
                allowed[value(objective, symbols)] = scale * w
    best = min(allowed) if sense == "min" else max(allowed)
    assert len(allowed) > 20 and allowed[best] == pytest.approx(w_best, abs=1e-5)
