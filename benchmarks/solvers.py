"""How the solvers' time and memory grow with the number of points, beside scikit-learn's time."""

import multiprocessing
import timeit
import tracemalloc
from collections.abc import Callable

import psutil
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from course_utils import datasets, fit_logistic, fit_polynomial, fit_svm, polynomial_features

Pair = tuple[Callable[[], object], Callable[[], object]]


def problems(n: int) -> dict[str, Pair]:
    x, target = datasets.noisy_sine(n)
    (apart, y), (mixed, _) = datasets.blobs(n, noise=0), datasets.blobs(n, noise=0.7)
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


def measure(name: str, n: int) -> str:
    """Memory is the larger of Python's traced peak and the process's growth, which includes Clarabel's."""
    problems(100)[name][0]()
    ours, theirs = problems(n)[name]
    before = psutil.Process().memory_info().rss
    tracemalloc.start()
    ours()
    peak = max(tracemalloc.get_traced_memory()[1], psutil.Process().memory_info().rss - before)
    tracemalloc.stop()
    times = [1000 * min(timeit.repeat(solve, number=1, repeat=3)) for solve in (ours, theirs)]
    return f"{times[0]:.1f} ms, {peak / 1e6:.1f} MB | {times[1]:.1f} ms"


def report() -> None:
    print("\n| Solver | 2,000 points | scikit-learn | 20,000 points | scikit-learn |\n|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name in problems(10):
            print(
                f"| {name} | {fresh.apply(measure, (name, 2000))} | {fresh.apply(measure, (name, 20_000))} |"
            )
