"""Fits and frames do their linear algebra on one thread, and leave the user's setting as it was."""

from functools import partial

import numpy as np
import pytest
from scipy.linalg import lapack
from threadpoolctl import threadpool_info, threadpool_limits

from course_utils import Panel, demo, fit_kernel_svm, fit_least_squares, fit_logistic, fit_svm, rbf_kernel

X, y = np.random.default_rng(0).normal(size=(10, 80)), np.arange(10) % 2
FITS = {
    "least squares": lambda: fit_least_squares(X, y),
    "ridge": lambda: fit_least_squares(X, y, lam=1),
    "logistic": lambda: fit_logistic(X, y, lam=1),
    "SVM": lambda: fit_svm(X, y),
    "kernel SVM": lambda: fit_kernel_svm(X, y, rbf_kernel),
}


def threads():
    return max((pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"), default=0)


@pytest.fixture(autouse=True)
def two_threads():
    with threadpool_limits(2, user_api="blas"):
        if threads() != 2:
            pytest.skip("This BLAS has no pool of threads to set.")
        yield


@pytest.mark.parametrize("name", FITS)
def test_a_fit_factors_its_matrices_on_one_thread(name, monkeypatch):
    seen = set()

    def watched(factor, *args, **kwargs):
        seen.add(threads())
        return factor(*args, **kwargs)

    for module, function in [(np.linalg, "svd"), (np.linalg, "eigh"), (lapack, "dpotrf")]:
        monkeypatch.setattr(module, function, partial(watched, getattr(module, function)))
    FITS[name]()
    assert seen == {1}
    assert threads() == 2


def test_a_frame_stays_on_one_thread_after_a_fit_inside_it():
    @demo(Panel())
    def picture(ax):
        FITS["logistic"]()
        return threads()

    assert picture.readout == "1"
    assert threads() == 2


def test_a_refused_fit_gives_the_threads_back():
    with pytest.raises(ValueError, match="method"):
        fit_logistic(X, y, method="none")
    assert threads() == 2
