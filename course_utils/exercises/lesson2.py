"""Checks for lesson 2, on overfitting."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.polynomial.chebyshev import chebfit, chebval, chebvander

from .. import regression
from .._numerics.validation import Array
from ._check import Check, Inputs
from ._draw import numbers


def _predictions(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"y": np.array([1.0, 2, 3]), "y_hat": np.array([3.0, 1, 8])}
    for n in (2, 4, 7, 1, 30):
        yield {"y": numbers(rng, n), "y_hat": numbers(rng, n, step=0.1)}
    yield {"y": np.array([2.0, -1]), "y_hat": np.array([2.0, -1])}


rmse = Check(
    inputs=_predictions,
    right=lambda y, y_hat: np.sqrt(np.mean((y - y_hat) ** 2)),
    forbidden=[regression.rmse],
    mistakes={
        "This is the mean squared error; take its square root.": lambda y, y_hat: np.mean((y - y_hat) ** 2),
        "This is half the mean squared error. For a root, ** 1/2 needs parentheses: ** (1/2).": (
            lambda y, y_hat: np.mean((y - y_hat) ** 2) / 2
        ),
        "You summed the squares; average them before the root.": lambda y, y_hat: np.linalg.norm(y - y_hat),
        "The division by N belongs inside the root.": lambda y, y_hat: np.linalg.norm(y - y_hat) / len(y),
        "This is the mean absolute error. Square, then average, and take the root last.": (
            lambda y, y_hat: np.mean(np.abs(y - y_hat))
        ),
        "Positive and negative residuals canceled; square each before you average.": (
            lambda y, y_hat: abs(np.mean(y - y_hat))
        ),
        "The residuals are not squared.": lambda y, y_hat: np.sqrt(np.mean(y - y_hat)),
        "The ½ belongs to the cost function E, and RMSE has none.": (
            lambda y, y_hat: np.sqrt(np.mean((y - y_hat) ** 2) / 2)
        ),
        "Divide by N, not by N - 1.": lambda y, y_hat: np.sqrt(np.sum((y - y_hat) ** 2) / (len(y) - 1)),
        "np.std subtracts the mean residual first, and RMSE does not.": lambda y, y_hat: np.std(y - y_hat),
        "Subtract first, and then square.": lambda y, y_hat: np.sqrt(np.mean(y**2 - y_hat**2)),
    },
    remark="It is in the units of y, and does not grow with the number of points.",
)


def _repeated_inputs(rng: np.random.Generator) -> Iterator[Inputs]:
    for x in ([0.0, 1, 3, 4], [0.0, 1, 1, 2, 2, 7], [3.0], [2.0, 9, 2], [5.0, 5, 5], [-0.5, 0.5, 0.25]):
        yield {"x": np.array(x)}
    for n in (5, 9, 16, 30):
        yield {"x": numbers(rng, n, step=0.25)}


interpolating_degree = Check(
    inputs=_repeated_inputs,
    right=lambda x: len(set(x)) - 1,
    mistakes={
        "A repeated x is no new condition on the curve; count the distinct ones.": lambda x: len(x) - 1,
        "This is the number of weights; degree M has M + 1 of them.": lambda x: len(set(x)),
        "This is the number of points. Count the distinct inputs; degree M has M + 1 weights.": len,
    },
    remark="Past that degree the training error cannot fall any further.",
)


def _training_and_validation(rng: np.random.Generator) -> Iterator[Inputs]:
    """Each degree from 0 to 11 is the best one once. Then come noisy sets, where the score used matters."""
    for degree in rng.permutation(12):
        x, y, x_val = _sine_and_validation_inputs(rng)
        y_val = chebval(x_val, chebfit(x, y, degree)) + 0.003 * rng.normal(size=len(x_val))
        yield {"x": x, "y": y, "x_val": x_val, "y_val": y_val.round(3)}
    for _ in range(8):
        x, y, x_val = _sine_and_validation_inputs(rng)
        y_val = np.sin(3 * x_val) + 0.5 * rng.standard_t(2, len(x_val))
        yield {"x": x, "y": y, "x_val": x_val, "y_val": y_val.round(3)}


def _sine_and_validation_inputs(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    n = rng.integers(14, 20)
    x = np.linspace(-1, 1, n).round(2)
    x_val = np.sort(rng.uniform(-1, 1, n + 2)).round(2)
    y = (np.sin(3 * x) + 0.5 * rng.normal(size=n)).round(2)
    return x, y, x_val


def _errors(
    x: Array,
    y: Array,
    x_val: Array,
    y_val: Array,
    *,
    degrees: Iterable[int] = range(10),
    power: int = 2,
) -> Array:
    """Each degree's validation RMSE, or with power=1 its mean absolute error."""
    Phi = chebvander(x, 11)  # Chebyshev polynomials give the same fits as powers, with less rounding
    Phi_val = chebvander(x_val, 11)
    predictions = []
    for M in degrees:
        w = np.linalg.lstsq(Phi[:, : M + 1], y)[0]
        predictions.append(Phi_val[:, : M + 1] @ w)
    return np.mean(np.abs(y_val - predictions) ** power, axis=1) ** (1 / power)


best_degree = Check(
    inputs=_training_and_validation,
    right=lambda x, y, x_val, y_val: np.argmin(_errors(x, y, x_val, y_val)),
    mistakes={
        "You always choose degree 9, as the training error would. Check that you fit to the training set "
        "and score on the validation set.": lambda *data: 9,
        "The two sets are swapped: fit to x and y, and score on x_val and y_val.": (
            lambda x, y, x_val, y_val: np.argmin(_errors(x_val, y_val, x, y))
        ),
        "This is the smallest error; return the degree that has it.": lambda *data: min(_errors(*data)),
        "This degree has the largest error; use argmin.": lambda *data: np.argmax(_errors(*data)),
        "Degree 9 is never tried: range(9) stops at 8.": (
            lambda *data: np.argmin(_errors(*data, degrees=range(9)))
        ),
        "You try degree 10 too; stop at 9.": lambda *data: np.argmin(_errors(*data, degrees=range(11))),
        "You try degrees past 9; stop there.": lambda *data: np.argmin(_errors(*data, degrees=range(12))),
        "Degree 0 is never tried.": lambda *data: np.argmin(_errors(*data, degrees=range(1, 10))) + 1,
        "You are one too high. Position 0 in the list is degree 0.": (
            lambda *data: np.argmin(_errors(*data)) + 1
        ),
        "Your degrees start at 1, so a position in your list is not a degree. They should start at 0.": (
            lambda *data: np.argmin(_errors(*data, degrees=range(1, 10)))
        ),
        "You score by the mean absolute error; this lesson uses the RMSE.": (
            lambda *data: np.argmin(_errors(*data, power=1))
        ),
    },
    advice="Check that every degree from 0 to 9 is fitted to x and y, and scored by its RMSE on x_val and "
    "y_val, before you return.",
    remark="The weights come from the training set, and the degree from the validation set.",
)


def _three_sets(rng: np.random.Generator) -> Iterator[Inputs]:
    for sets in _training_and_validation(rng):
        x_test = np.sort(rng.uniform(-1, 1, 8)).round(2)
        y_test = (np.sin(3 * x_test) + 0.5 * rng.normal(size=8)).round(2)
        yield sets | {"x_test": x_test, "y_test": y_test}


def _reported(
    x: Array, y: Array, x_val: Array, y_val: Array, x_test: Array, y_test: Array, *, finalists: int = 1
) -> float:
    """The lowest test error among the degrees that do best on the validation set."""
    best_degrees = np.argsort(_errors(x, y, x_val, y_val))[:finalists]
    test_errors = _errors(x, y, x_test, y_test)
    return test_errors[best_degrees].min()


honest_error = Check(
    inputs=_three_sets,
    right=_reported,
    mistakes={
        "This is still her number. Which set picks the winner among the finalists?": (
            lambda *sets: _reported(*sets, finalists=3)
        ),
        "Now the test set chooses among all ten degrees, which is even more optimistic.": (
            lambda x, y, x_val, y_val, *test: min(_errors(x, y, *test))
        ),
        "This is the winner's validation error, which is optimistic too: that set chose it.": (
            lambda x, y, x_val, y_val, *test: min(_errors(x, y, x_val, y_val))
        ),
        "This is the right degree; return its error on the test set.": (
            lambda x, y, x_val, y_val, *test: np.argmin(_errors(x, y, x_val, y_val))
        ),
        "The test set chooses and the validation set reports; exchange them.": (
            lambda x, y, x_val, y_val, x_test, y_test: _reported(x, y, x_test, y_test, x_val, y_val)
        ),
    },
    advice="Keep her ten fits. Choose one of them, and return a single RMSE that had no part in the choice.",
    remark="The validation set makes every choice, and the test set only measures the result.",
)
