"""How the solvers' time and memory grow with the points and the features, beside scikit-learn's time."""

import multiprocessing
import timeit
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import psutil
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.svm import SVC

from course_utils import (
    datasets,
    fit_kernel_svm,
    fit_least_squares,
    fit_logistic,
    fit_polynomial,
    fit_svm,
    polynomial_features,
    rbf_kernel,
)

Pair = tuple[Callable[[], object], Callable[[], object]]


def problems(n: int) -> dict[str, Pair]:
    x, target = datasets.noisy_sine(n)
    apart, y = datasets.blobs(n, noise=0)
    mixed, _ = datasets.blobs(n, noise=0.7)
    Phi = polynomial_features(mixed, 2)
    return {
        "`fit_polynomial`, degree 9": (
            lambda: fit_polynomial(x, target, 9),
            lambda: LinearRegression().fit(polynomial_features(x, 9), target),
        ),
        "`fit_logistic`, 6 features": (
            lambda: fit_logistic(Phi, y, lam=1),
            lambda: LogisticRegression(fit_intercept=False).fit(Phi, y),
        ),
        "`fit_svm`, hard margin": (
            lambda: fit_svm(apart, y),
            lambda: SVC(kernel="linear", C=1e8).fit(apart, y),
        ),
        "`fit_svm`, C = 1": (lambda: fit_svm(mixed, y, C=1), lambda: SVC(kernel="linear").fit(mixed, y)),
    }


def wide_problems(n: int, n_features: int) -> dict[str, Pair]:
    """More features than points. scikit-learn's intercept is the bias that is not penalized."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, n_features - 1))
    target = rng.normal(size=n)
    y = np.arange(n) % 2
    Phi = np.column_stack([np.ones(n), X])
    return {
        "Least squares": (lambda: fit_least_squares(Phi, target), lambda: LinearRegression().fit(X, target)),
        "Ridge": (
            lambda: fit_least_squares(Phi, target, 1),
            lambda: Ridge(fit_intercept=False).fit(Phi, target),
        ),
        "Ridge, free bias": (
            lambda: fit_least_squares(Phi, target, 1, False),
            lambda: Ridge().fit(X, target),
        ),
        "Logistic, λ = 0": (lambda: fit_logistic(Phi, y), lambda: LogisticRegression(C=np.inf).fit(X, y)),
        "Logistic, λ = 1": (
            lambda: fit_logistic(Phi, y, 1),
            lambda: LogisticRegression(fit_intercept=False).fit(Phi, y),
        ),
        "Logistic, free bias": (
            lambda: fit_logistic(Phi, y, 1, False),
            lambda: LogisticRegression().fit(X, y),
        ),
        "`fit_svm`, C = 1": (lambda: fit_svm(X, y, C=1), lambda: SVC(kernel="linear").fit(X, y)),
    }


def best_ms(solve: Callable[[], object], repeat: int = 5) -> float:
    return 1000 * min(timeit.repeat(solve, number=1, repeat=repeat))


def report_wide() -> None:
    shapes = [(60, 3000), (300, 1000)]
    print("\n| Solver |", *(f"{n} × {d:,} | scikit-learn |" for n, d in shapes))
    print("|---" * (1 + 2 * len(shapes)) + "|")
    cases = [wide_problems(*shape) for shape in shapes]
    for name in cases[0]:
        cells = [name]
        for case in cases:
            cells += [f"{best_ms(solve):.1f} ms" for solve in case[name]]
        print(f"| {' | '.join(cells)} |")


def report_kernel() -> None:
    """The most points that `fit_kernel_svm` takes. A refusal is timed like an answer."""
    X, y = datasets.moons(1000, noise=0.6)

    def solve(gamma: float, C: float | None) -> None:
        with suppress(ValueError):
            fit_kernel_svm(X, y, partial(rbf_kernel, gamma=gamma), C)

    print("\n| RBF kernel, 1,000 points | C = 1 | C = 10,000 | Hard margin |\n|---|---|---|---|")
    for gamma in (0.1, 1, 10, 100):
        times = (best_ms(partial(solve, gamma, C), repeat=1) for C in (1, 1e4, None))
        print(f"| γ = {gamma} |", *(f"{ms / 1000:.1f} s |" for ms in times))


def measure(name: str, n: int) -> str:
    """Memory is the larger of Python's traced peak and the process's growth, which includes Clarabel's."""
    warm_up, _ = problems(100)[name]
    warm_up()
    ours, theirs = problems(n)[name]
    before = psutil.Process().memory_info().rss
    tracemalloc.start()
    ours()
    peak = max(tracemalloc.get_traced_memory()[1], psutil.Process().memory_info().rss - before)
    tracemalloc.stop()
    return f"{best_ms(ours):.1f} ms, {peak / 1e6:.1f} MB | {best_ms(theirs):.1f} ms"


def report() -> None:
    print("\n| Solver | 2,000 points | scikit-learn | 20,000 points | scikit-learn |\n|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name in problems(10):
            small = fresh.apply(measure, (name, 2000))
            large = fresh.apply(measure, (name, 20_000))
            print(f"| {name} | {small} | {large} |")
    report_wide()
    report_kernel()


if __name__ == "__main__":
    report()
