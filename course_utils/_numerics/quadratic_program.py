"""Solve the SVM's quadratic program quickly, with cvxpy and Clarabel, and then to full accuracy."""

from collections.abc import Callable
from functools import partial
from math import ceil
from threading import Lock
from typing import Any

import numpy as np

from .active_set import Solution, solve_svm
from .threads import one_thread
from .validation import Array

Program = Callable[[Any, Array, Any], tuple[Any, Any, Any]]  # from X, y and C to cvxpy's problem, w and b
MAX_CACHED = 64  # problems
MAX_CACHED_ENTRIES = 5000  # in the points of one problem
FAR = 1e4  # how far out the padding lies

_cache: dict[tuple[int, int, int, bool], tuple[Any, Any, Any]] = {}
_lock = Lock()  # a cached problem holds one caller's data at a time, and cvxpy numbers its variables globally


@one_thread()
def solve_program(program: Program, X: Array, y: Array, C: float | None) -> Solution:
    """w, b, the multipliers and the support vectors. `program` is solved for centered and scaled points."""
    return solve_svm(X, y, C, partial(_estimate, program))


def _estimate(program: Program, X: Array, y: Array, C: float) -> tuple[Array, Array]:
    """Clarabel's multipliers and each point's y·z. They are good to about eight digits at best."""
    if X.shape[1] > len(X):  # N points span N dimensions at most, and a rotation changes neither result
        X = np.transpose(np.linalg.qr(X.T, mode="r"))
    padded_X, padded_y, rows = _pad(X, y)
    with _lock:
        if padded_X.size > MAX_CACHED_ENTRIES:
            rows = np.arange(len(X))
            problem, w, b = program(X, y, C if np.isfinite(C) else None)
        else:
            problem, w, b = _cached(program, padded_X, padded_y, C)
        if not _solve(problem):  # the refinement then starts from nothing
            return np.zeros(len(X)), np.full(len(X), np.inf)
        alpha = np.clip(problem.constraints[0].dual_value[rows], 0, C)
        return alpha, y * (X @ w.value[: X.shape[1]] + b.value)


def _pad(X: Array, y: Array) -> tuple[Array, Array, np.ndarray]:
    """The points sorted by class, with the sizes rounded up, and the row that each point went to.

    cvxpy takes longer to set a small problem up than to solve it, and with rounded sizes a moving slider
    finds its problem already set up. The added points lie far out along an axis of their own, each on its
    class's side, so a tiny weight on that axis satisfies them.
    """
    D = X.shape[1]
    n_negative, n_positive = int(np.sum(y < 0)), int(np.sum(y > 0))
    negative_rows, positive_rows = _round_up(n_negative, 16), _round_up(n_positive, 16)
    n_columns = _round_up(D, 8) if D > 3 else D

    rows = np.empty(len(X), dtype=int)
    rows[y < 0] = np.arange(n_negative)
    rows[y > 0] = negative_rows + np.arange(n_positive)
    padded_y = np.repeat([-1.0, 1.0], [negative_rows, positive_rows])
    padded_X = np.zeros((len(padded_y), n_columns + 1))
    padded_X[:, -1] = FAR * padded_y
    padded_X[rows, :D] = X
    padded_X[rows, -1] = 0
    return padded_X, padded_y, rows


def _round_up(count: int, multiple: int) -> int:
    return multiple * ceil(count / multiple)


def _cached(program: Program, X: Array, y: Array, C: float) -> tuple[Any, Any, Any]:
    """The program for this shape, with X and C as cvxpy parameters that are set to these values."""
    import cvxpy as cp

    soft = bool(np.isfinite(C))
    key = (len(X), X.shape[1], int(y.sum()), soft)
    if key in _cache:
        problem, w, b = _cache.pop(key)
    else:
        C_parameter = cp.Parameter(name="C", nonneg=True) if soft else None
        problem, w, b = program(cp.Parameter(X.shape, "X"), y, C_parameter)
    _cache[key] = problem, w, b  # a dict keeps its order, so the one used longest ago is now first
    if len(_cache) > MAX_CACHED:
        del _cache[next(iter(_cache))]
    problem.param_dict["X"].value = X
    if soft:
        problem.param_dict["C"].value = C
    return problem, w, b


def _solve(problem: Any) -> bool:
    """`problem.solve()`, and whether it gave an answer.

    Its steps are taken one by one, to leave out its warning that the answer may be inaccurate. The answer
    is only an estimate here, and a warnings filter would act on every thread.
    """
    data, chain, inverse = problem.get_problem_data("CLARABEL", solver_opts={})
    solution = chain.invert(chain.solve_via_data(problem, data, warm_start=False), inverse)
    if not solution.primal_vars:
        return False
    problem.unpack(solution)
    return True
