"""Checks for lesson 3, on regularization."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._numerics.validation import Array
from ..regression import fit_least_squares
from ._check import Check, Inputs
from ._draw import numbers
from ._singular import solve_or_abstain


def _problems(rng: np.random.Generator) -> Iterator[Inputs]:
    """Tall, square, and with more weights than points. The first column is not always ones."""
    yield {"Phi": np.array([[1.0, 0], [1, 1], [1, 3]]), "y": np.array([1.0, 2, 6]), "lam": 5.0}
    for n, D, lam in [(5, 3, 0.25), (3, 3, 3.0), (4, 1, 0.5), (2, 3, 1.5), (12, 5, 20.0)]:
        yield {"Phi": numbers(rng, n, D, reach=3), "y": numbers(rng, n), "lam": lam}


def _ridge(Phi: Array, y: Array, lam: Any) -> Array:
    """`lam` is one number, or one for each weight."""
    return solve_or_abstain(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)


def _ridge_with_free_bias(Phi: Array, y: Array, lam: float) -> Array:
    strengths = np.full(Phi.shape[1], lam, dtype=float)
    strengths[0] = 0
    return _ridge(Phi, y, strengths)


ridge_weights = Check(
    inputs=_problems,
    right=_ridge,
    tolerance=1e-4,
    forbidden=[fit_least_squares],
    mistakes={
        "These are the least-squares weights: λ has no effect.": lambda Phi, y, lam: _ridge(Phi, y, 0),
        "λ is not used: these are the weights for λ = 1.": lambda Phi, y, lam: _ridge(Phi, y, 1),
        "λ is doubled. The ½ in the penalty cancels the 2 from its derivative.": (
            lambda Phi, y, lam: _ridge(Phi, y, 2 * lam)
        ),
        "λ is halved. The ½ in the penalty is gone once you differentiate.": (
            lambda Phi, y, lam: _ridge(Phi, y, lam / 2)
        ),
        "λ is squared. The diagonal gets λ itself.": lambda Phi, y, lam: _ridge(Phi, y, lam**2),
        "λ is multiplied by N. Our cost function is a sum, not a mean.": (
            lambda Phi, y, lam: _ridge(Phi, y, len(y) * lam)
        ),
        "You subtracted λI; it is added.": lambda Phi, y, lam: _ridge(Phi, y, -lam),
        "You added λ to every entry; multiply it by the identity, np.eye.": (
            lambda Phi, y, lam: solve_or_abstain(Phi.T @ Phi + lam, Phi.T @ y)
        ),
        "** -1 inverts each entry, not the matrix; use np.linalg.solve.": (
            lambda Phi, y, lam: (Phi.T @ Phi + lam * np.eye(Phi.shape[1])) ** -1 @ Phi.T @ y
        ),
        "You left the bias unpenalized; here every weight is penalized.": (_ridge_with_free_bias),
    },
    remark="It works even with more weights than points, where least squares has no unique solution.",
)


def _candidates(rng: np.random.Generator) -> Iterator[Inputs]:
    """The strengths are close together and in no order, so that a slightly different model picks another."""
    for number in range(12):
        x, x_val = np.sort(rng.uniform(-1.2, 1.2, (2, 10))).round(2)
        offset = number % 3  # so that it matters whether the bias is penalized
        y = np.sin(3 * x) + offset + 0.4 * rng.standard_t(3, 10)
        y_val = np.sin(3 * x_val) + offset + 0.4 * rng.standard_t(3, 10)
        lams = rng.choice([0.001, 0.01, 0.1]) * np.array([1, 2, 4, 8, 15, 30, 60, 120, 250, 500])
        yield {
            "x": x,
            "y": y.round(2),
            "x_val": x_val,
            "y_val": y_val.round(2),
            "lams": rng.permutation(lams),
        }


def _errors(
    x: Array,
    y: Array,
    x_val: Array,
    y_val: Array,
    lams: Array,
    *,
    penalize_bias: bool = True,
    power: int = 2,
    add_penalty: bool = False,
) -> Array:
    """The validation set's sum of squares for each λ. The options are ways to get it wrong."""
    Phi = np.vander(x, 10, increasing=True)
    Phi_val = np.vander(x_val, 10, increasing=True)
    penalized = np.eye(10)
    if not penalize_bias:
        penalized[0, 0] = 0
    errors = []
    for lam in lams:
        w = np.linalg.solve(Phi.T @ Phi + lam * penalized, Phi.T @ y)
        error = np.sum(np.abs(y_val - Phi_val @ w) ** power)
        if add_penalty:
            error += lam * (w @ w)
        errors.append(error)
    return np.array(errors)


def _choose(x: Array, y: Array, x_val: Array, y_val: Array, lams: Array, **options: Any) -> float:
    return lams[_errors(x, y, x_val, y_val, lams, **options).argmin()]


best_lam = Check(
    inputs=_candidates,
    right=_choose,
    tolerance=1e-9,
    mistakes={
        "You always choose the smallest λ, as the training error would. Check that you fit to the training "
        "set and score on the validation set.": lambda x, y, x_val, y_val, lams: lams.min(),
        "You always return the first entry of lams. Check that λ is passed to the fit, and that you return "
        "only after trying them all.": lambda x, y, x_val, y_val, lams: lams[0],
        "You always return the last entry of lams. Check that λ is passed to the fit, and that you keep "
        "the best one.": lambda x, y, x_val, y_val, lams: lams[-1],
        "This is a position in the list; return the λ at that position.": (
            lambda *given: _errors(*given).argmin()
        ),
        "This is the smallest error; return the λ that has it.": (
            lambda x, y, x_val, y_val, lams: np.sqrt(_errors(x, y, x_val, y_val, lams).min() / len(y_val))
        ),
        "This λ has the largest error; use argmin.": (
            lambda x, y, x_val, y_val, lams: lams[_errors(x, y, x_val, y_val, lams).argmax()]
        ),
        "The penalty is in your score. The validation error has the residuals alone.": (
            lambda *given: _choose(*given, add_penalty=True)
        ),
        "You left the bias unpenalized; here every weight is penalized.": (
            lambda *given: _choose(*given, penalize_bias=False)
        ),
        "You score by the mean absolute error; this lesson uses the RMSE.": (
            lambda *given: _choose(*given, power=1)
        ),
        "The two sets are swapped: fit to x and y, and score on x_val and y_val.": (
            lambda x, y, x_val, y_val, lams: _choose(x_val, y_val, x, y, lams)
        ),
    },
    advice="Check that each fit has degree 9, uses x, y and its own λ, and is scored by its RMSE on x_val "
    "and y_val.",
    remark="The weights come from the training set, and the regularization strength from the validation set.",
)


def _steps(rng: np.random.Generator) -> Iterator[Inputs]:
    for problem, eta in zip(_problems(rng), [0.1, 0.02, 0.05, 0.25, 0.2, 0.01]):
        yield {"w": numbers(rng, problem["Phi"].shape[1], reach=2), **problem, "eta": eta}


def _step(w: Array, Phi: Array, y: Array, lam: float, eta: float) -> Array:
    return w - eta * (Phi.T @ (Phi @ w - y) + lam * w)


decay_step = Check(
    inputs=_steps,
    right=_step,
    mistakes={
        "There is no decay: add the penalty's gradient, λw.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, 0, eta)
        ),
        "You stepped uphill; subtract the gradient.": lambda w, Phi, y, lam, eta: _step(w, Phi, y, lam, -eta),
        "The residuals' term has the wrong sign: the gradient has Φw - y.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, -lam, -eta)
        ),
        "Your penalty makes the weights grow; the factor is 1 - ηλ.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, -lam, eta)
        ),
        "The learning rate multiplies the penalty's gradient too.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, lam / eta, eta)
        ),
        "Parentheses are missing: -η multiplies λw too.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, -lam / eta, eta)
        ),
        "This is only the decay; the gradient of the cost function E is missing.": (
            lambda w, Phi, y, lam, eta: (1 - eta * lam) * w
        ),
        "You averaged over the points. Our cost function is a sum.": (
            lambda w, Phi, y, lam, eta: _step(w, Phi, y, lam * len(y), eta / len(y))
        ),
        "This is the change; return the new weights.": lambda w, *rest: _step(w, *rest) - w,
        "Take the gradient at the old w, before it decays.": (
            lambda w, Phi, y, lam, eta: _step((1 - eta * lam) * w, Phi, y, 0, eta)
        ),
    },
    remark="Repeated with a small enough learning rate η, this step converges to the ridge weights.",
)


def _temperatures(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, lam in [(5, 2.0), (8, 0.25), (3, 0.5), (12, 30.0)]:
        x = numbers(rng, n, step=0.1, reach=1.5)
        yield {"x": x, "y": 290 + numbers(rng, n), "x_new": numbers(rng, 3, step=0.1, reach=1.5), "lam": lam}


def _forecast(
    x: Array,
    y: Array,
    x_new: Array,
    lam: float,
    *,
    penalized: tuple[int, ...] = (0, 1, 1, 1),
    origin: float = 0,
) -> Any:
    """Ridge regression on a cubic. A weight is free where `penalized` is 0, and y counts from `origin`."""
    w = _ridge(np.vander(x, 4, increasing=True), y - origin, lam * np.array(penalized))
    if w is ...:
        return ...
    return np.vander(x_new, 4, increasing=True) @ w + origin


unpenalized_bias = Check(
    inputs=_temperatures,
    right=_forecast,
    tolerance=1e-6,
    forbidden=[fit_least_squares],
    mistakes={
        "This is still his forecast. Toward what temperature does the penalty pull it?": (
            lambda *given: _forecast(*given, penalized=(1, 1, 1, 1))
        ),
        "You removed the whole penalty. Only one weight should be free of it.": (
            lambda *given: _forecast(*given, penalized=(0, 0, 0, 0))
        ),
        "You freed the weight of x³. The column of ones comes first.": (
            lambda *given: _forecast(*given, penalized=(1, 1, 1, 0))
        ),
        "Subtracting the mean target helps a lot. But the bias is still penalized, now toward that mean, "
        "so the average prediction is still a little off.": (
            lambda x, y, x_new, lam: _forecast(x, y, x_new, lam, penalized=(1, 1, 1, 1), origin=y.mean())
        ),
        "In degrees Celsius the same flaw pulls the forecast toward freezing.": (
            lambda *given: _forecast(*given, penalized=(1, 1, 1, 1), origin=273.15)
        ),
    },
    advice="Keep his features and his λ. Adding 10 to every target should add 10 to every prediction.",
    remark="Now the forecast is the same in kelvins and in degrees Celsius, at every λ.",
)
