"""Checks for lesson 9, on model selection."""

from collections.abc import Callable, Iterator

import numpy as np

from .._numerics.validation import Array
from ..regression import fit_polynomial
from ._check import Check, Inputs
from ._draw import numbers

_Splits = list[tuple[np.ndarray, np.ndarray]]


def _random_splits(rng: np.random.Generator, n: int, K: int) -> _Splits:
    """For each of K folds, the rows that are kept and those that are held out."""
    fold = rng.permutation(n) % K
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(K)]


def _folds(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, degree, K in [(6, 1, 3), (11, 2, 4), (9, 3, 9), (7, 0, 2), (17, 5, 5)]:
        x = np.linspace(0, 1, n).round(2)
        y = (np.sin(6 * x) + 0.4 * rng.normal(size=n)).round(2)
        splits = _random_splits(rng, n, K)
        yield {"x": x, "y": y, "degree": degree, "splits": splits}


def _squares(x: Array, y: Array, degree: int, splits: _Splits) -> list[Array]:
    """The squared residuals of each fold."""
    squares = []
    for kept, held in splits:
        fit = fit_polynomial(x[kept], y[kept], degree)
        squares.append((y[held] - fit.predict(x[held])) ** 2)
    return squares


def _cv_rmse(x: Array, y: Array, degree: int, splits: _Splits) -> float:
    return np.sqrt(np.concatenate(_squares(x, y, degree, splits)).mean())


def _with_splits(change: Callable[[_Splits], _Splits]) -> Callable[..., float]:
    return lambda x, y, degree, splits: _cv_rmse(x, y, degree, change(splits))


cross_validation = Check(
    inputs=_folds,
    right=_cv_rmse,
    mistakes={
        "Your fit saw the held-out points, so this is the training error. Fit to x[kept] only.": (
            _with_splits(lambda splits: [(np.append(kept, held), held) for kept, held in splits])
        ),
        "You scored each fit on its own training points. Score it on x[held].": (
            _with_splits(lambda splits: [(kept, kept) for kept, _ in splits])
        ),
        "You averaged the folds' RMSEs. Pool the squared residuals, then take one root.": (
            lambda *given: np.mean([np.sqrt(fold.mean()) for fold in _squares(*given)])
        ),
        "The folds may differ in size. Average over the points, not the folds.": (
            lambda *given: np.sqrt(np.mean([fold.mean() for fold in _squares(*given)]))
        ),
        "This is the mean squared error; the square root is missing.": lambda *given: _cv_rmse(*given) ** 2,
        "This is the last fold alone. Keep the residuals of every fold.": _with_splits(lambda s: s[-1:]),
        "This is the first fold alone. Is your `return` inside the loop?": _with_splits(lambda s: s[:1]),
    },
    remark="Every point was scored once, by a fit that had never seen it.",
)


def _fits(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"Y_hat": np.array([[1.0, 3, 8], [0, 2, 1]]), "f": np.array([2.0, 4])}
    for n, samples in [(3, 2), (3, 3), (1, 4), (6, 10)]:
        yield {"Y_hat": numbers(rng, n, samples), "f": numbers(rng, n)}


def _bias2(Y_hat: Array, f: Array) -> float:
    return np.mean((Y_hat.mean(axis=1) - f) ** 2)


def _variance(Y_hat: Array) -> float:
    return Y_hat.var(axis=1).mean()


bias_and_variance = Check(
    inputs=_fits,
    right=lambda Y, f: (_bias2(Y, f), _variance(Y)),
    parts=("bias²", "the variance"),
    forbidden=["error_terms"],
    mistakes={
        "The two are swapped: bias² comes first.": lambda Y, f: (_variance(Y), _bias2(Y, f)),
        "You squared before averaging the fits, which adds the variance to the bias².": (
            lambda Y, f: (_bias2(Y, f) + _variance(Y), _variance(Y))
        ),
        "Square the bias at each input before you average, or it cancels.": (
            lambda Y, f: ((Y.mean() - f.mean()) ** 2, _variance(Y))
        ),
        "The bias is not squared.": lambda Y, f: (Y.mean() - f.mean(), _variance(Y)),
        "This is the mean of f minus the mean fit; square it at each input before you average.": (
            lambda Y, f: (f.mean() - Y.mean(), _variance(Y))
        ),
        "This is the size of the bias; square it.": lambda Y, f: (abs(Y.mean(1) - f).mean(), _variance(Y)),
        "Measure the variance from the mean fit, not from the truth.": (
            lambda Y, f: (_bias2(Y, f), _bias2(Y, f) + _variance(Y))
        ),
        "Your variance runs along each curve. Take it across the samples: axis=1.": (
            lambda Y, f: (_bias2(Y, f), _variance(Y.T))
        ),
        "Your variance mixes all the inputs together. Take one for each row.": (
            lambda Y, f: (_bias2(Y, f), Y.var())
        ),
        "That is a standard deviation; the variance is its square.": (
            lambda Y, f: (_bias2(Y, f), Y.std(axis=1).mean())
        ),
        "Divide by the number of samples, not by one fewer, or the parts will not add up.": (
            lambda Y, f: (_bias2(Y, f), Y.var(axis=1, ddof=1).mean())
        ),
    },
    remark="The two add up to the mean squared distance of the fits from the truth.",
)


def _unscaled(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, D, K, lam in [(6, 1, 2, 2.0), (9, 2, 3, 5.0), (12, 3, 4, 0.5)]:
        units = 10.0 ** np.arange(D)
        X = (rng.standard_t(2, (n, D)) * units).round(2)
        splits = _random_splits(rng, n, K)
        yield {"X": X, "y": (2 * X[:, 0] + rng.normal(size=n)).round(2), "lam": lam, "splits": splits}


def _standardize(X: Array, by: Array) -> Array:
    return (X - by.mean(axis=0)) / by.std(axis=0)


def _ridge_predictions(Z: Array, y: Array, lam: float, Z_new: Array) -> Array:
    """Centering leaves the bias unpenalized."""
    center = Z.mean(axis=0)
    A = Z - center
    w = np.linalg.solve(A.T @ A + lam * np.eye(Z.shape[1]), A.T @ y)
    return y.mean() + (Z_new - center) @ w


def _ridge_cv(
    X: Array, y: Array, lam: float, splits: _Splits, *, kept_by: str = "kept", held_by: str = "kept"
) -> float:
    """`kept_by` names the rows that set the scale of the training rows, and `held_by` that of the others."""
    squares = 0.0
    for kept, held in splits:
        rows = {"kept": X[kept], "held": X[held], "all": X}
        Z = _standardize(X[kept], by=rows[kept_by])
        Z_new = _standardize(X[held], by=rows[held_by])
        squares += np.sum((y[held] - _ridge_predictions(Z, y[kept], lam, Z_new)) ** 2)
    return np.sqrt(squares / len(y))


honest_scaling = Check(
    inputs=_unscaled,
    right=_ridge_cv,
    mistakes={
        "This is still her number. Which rows set the mean and the standard deviation?": (
            lambda *given: _ridge_cv(*given, kept_by="all", held_by="all")
        ),
        "The held-out rows are scaled by their own mean and standard deviation; use the training rows'.": (
            lambda *given: _ridge_cv(*given, held_by="held")
        ),
        "The held-out rows set the scale; the training rows should.": (
            lambda *given: _ridge_cv(*given, kept_by="held", held_by="held")
        ),
    },
    advice="Keep her model and her RMSE. Only the mean and the standard deviation should change.",
    remark="Nothing about a held-out point now reaches the fit that predicts it.",
)


def _guarantees(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"M": 10, "eps": 0.1, "delta": 0.05}
    yield {"M": 1, "eps": 0.05, "delta": 0.05}
    for eps, delta in [(0.02, 0.01), (0.2, 0.1), (0.03, 0.02)]:
        yield {"M": int(rng.integers(2, 5000)), "eps": eps, "delta": delta}


def _unrounded(M: float, eps: float, delta: float) -> float:
    """The N at which the bound for the best of M equals delta."""
    return np.log(2 * M / delta) / (2 * eps**2)


points_needed = Check(
    inputs=_guarantees,
    right=lambda M, eps, delta: np.ceil(_unrounded(M, eps, delta)),
    mistakes={
        "The number of points must be whole. Round it up.": _unrounded,
        "You rounded down, which leaves the bound just above delta. Round up.": (
            lambda *given: np.floor(_unrounded(*given))
        ),
        "The nearest whole number may be too small. Always round up.": (
            lambda *given: np.round(_unrounded(*given))
        ),
        "This is enough for one model. The union bound multiplies the probability by M.": (
            lambda M, eps, delta: np.ceil(_unrounded(1, eps, delta))
        ),
        "The factor 2 in front of the bound is missing. It belongs inside the logarithm.": (
            lambda M, eps, delta: np.ceil(_unrounded(M / 2, eps, delta))
        ),
        "The tolerance is squared in the exponent, so divide by eps**2.": (
            lambda M, eps, delta: np.ceil(eps * _unrounded(M, eps, delta))
        ),
        "Use the natural logarithm, np.log, and not the one to base 10.": (
            lambda *given: np.ceil(_unrounded(*given) / np.log(10))
        ),
    },
    remark="With one point fewer, the bound would be above delta.",
)
