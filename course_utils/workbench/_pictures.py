"""The demo for one problem and one model. Its axes are fixed by the data, so its sliders stay fast."""

import warnings
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from .. import plots
from .._numerics.validation import Array
from ..features import count_monomials
from ..live import Demo, Panel, log_slider, slider
from ._axes import axis, shown
from ._preview import spell
from ._problems import Problem, Result
from ._script import BASES, MODELS

MAX_DRAWN = 270  # training rows; markers take much of a frame's time
HELD_OUT = plots.TEST | {"label": "held out"}
Z_LIMIT, MAX_FEATURES = 6, 70
SLIDERS = [("gamma", "γ", 1e-2, 1, 1e2), ("lam", "λ", 1e-6, 0.01, 1e3), ("C", "C", 1e-2, 10, 1e3)]


def make_demo(problem: Problem, model: str, sample: int) -> Demo:
    def your_fit(ax: Axes, bars: Axes, **values: Any) -> str:
        """A model fitted to a table, beside its training error, its held-out error and a baseline's."""
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                result = problem.run(model, **values)
                (_classification if problem.classes else _regression)(ax, problem, result)
        except (ValueError, RuntimeWarning) as error:
            return f"No fit with these settings. {error}"
        heights = np.minimum(result.errors, bars.get_ylim()[1])
        strokes = [[(place, 0), (place, height)] for place, height in enumerate(heights)]
        colors = [plots.BLUE, HELD_OUT["color"], "0.6"]
        bars.add_collection(LineCollection(strokes, colors=colors, linewidths=34), autolim=False)
        plots.off_axes(bars, [0, 1, 2], result.errors)
        return _readout(problem, result)

    return Demo(your_fit, _panels(problem), _controls(problem, model, sample))


def _controls(problem: Problem, model: str, sample: int) -> dict[str, Any]:
    def starting(at: float, control: Any) -> Any:
        control.value = at
        return control

    code, controls, D = MODELS[model], dict[str, Any](), len(problem.numeric)
    if "kernel" not in model and D:  # indicator variables are not expanded
        highest = max(M for M in range(1, 13) if count_monomials(D, M) <= MAX_FEATURES)
        controls = {"basis": list(BASES), "degree": slider(1, highest)}
    if "{degree}" in code:  # a kernel builds no features, so their number is no limit
        controls["degree"] = slider(1, 6)
    for name, label, low, start, high in SLIDERS:
        if f"{{{name}}}" in code:
            controls[name] = starting(start, log_slider(low, high, label=label))
    return controls | {"sample": starting(sample, slider(0, 30))}


def _is_plane(problem: Problem) -> bool:
    return len(problem.numeric) == len(problem.inputs) == 2


def _panels(problem: Problem) -> list[Panel]:
    X, y = problem.X[problem.usable], problem.y[problem.usable]
    main = Panel(width=2.3, **axis("x", problem.inputs[0], X[:, 0], "first input"))
    if problem.classes and _is_plane(problem):
        main = main.but(**axis("y", problem.inputs[1], X[:, 1], "second input"))
    elif problem.classes:
        ticks = dict(yticks=[-Z_LIMIT, 0, Z_LIMIT], yticklabels=[f"≤ −{Z_LIMIT}", "0", f"≥ {Z_LIMIT}"])
        main = main.but(ylim=(-1.1 * Z_LIMIT, 1.1 * Z_LIMIT), ylabel="score $z$", **ticks)
    elif X.shape[1] == 1:
        main = main.but(**axis("y", problem.target, y, "target"))
    else:
        both = axis("x", problem.target, y, "target") | axis("y", problem.target, y, "target")
        main = Panel(width=2.3, **both).but(ylabel="prediction")
    rarer = min(np.mean(y > 0), np.mean(y < 0))
    top = min(1.5 * rarer + 0.05, 1) if problem.classes else 1.5 * y.std() or 1
    bars = Panel(xlim=(-0.6, 2.6), xticks=[0, 1, 2], xticklabels=["training", "held out", "baseline"])
    return [main, bars.but(ylim=(0, top), ylabel="error rate" if problem.classes else "RMSE")]


def _drawn(result: Result) -> list[tuple[NDArray[np.intp], Array]]:
    """The training rows and the held-out rows that are drawn, each with their scores."""
    z_train, z_held = result.z
    n, m = MAX_DRAWN, MAX_DRAWN // 3
    return [(result.train[:n], z_train[:n]), (result.held[:m], z_held[:m])]


def _across(problem: Problem, rows: NDArray[np.intp]) -> Array:
    """The first input. The rows of one category are spread out sideways, so that they can be told apart."""
    return problem.X[rows, 0] + (0 if problem.numeric else 0.5 * (rows * 0.618 % 1 - 0.5))


def _regression(ax: Axes, problem: Problem, result: Result) -> None:
    y, (low, high) = problem.y, ax.get_ylim()
    for (rows, y_hat), look in zip(_drawn(result), [plots.TRAIN, HELD_OUT]):
        if len(problem.inputs) == 1:
            plots.dots(ax, _across(problem, rows), y[rows], look, markersize=5)
        else:
            plots.dots(ax, y[rows], y_hat, look, markersize=5)
            plots.off_axes(ax, y[rows], y_hat, look["color"])
    if len(problem.inputs) > 1:
        plots.curve(ax, [low, high], [low, high], plots.GUIDE, label="prediction = target")
    elif problem.numeric:
        grid = np.linspace(*ax.get_xlim(), 300)
        plots.curve(ax, grid, result.score(grid[:, None]).clip(2 * low - high, 2 * high - low), zorder=4)
    else:
        labels = np.array(problem.inputs[0].labels, dtype=object)[:, None]
        codes = np.arange(len(labels))[:, None]
        plots.curve(ax, (codes + [-0.4, 0.4, np.nan]).ravel(), result.score(labels).repeat(3), zorder=4)


def _classification(ax: Axes, problem: Problem, result: Result) -> None:
    assert problem.classes
    y, (negatives, positive) = problem.y, problem.classes
    names = [shown(spell(negatives[0]), "blue", 24) if len(negatives) == 1 else "all the rest"]
    names += [shown(spell(positive), "orange", 24)]
    if _is_plane(problem):
        plots.regions(ax, result.score, cells=48)
    else:
        plots.boundary(ax, [0, 1], 0)

    def place(rows: NDArray[np.intp], z: Array) -> Array:
        if _is_plane(problem):
            return problem.X[rows]
        return np.column_stack([_across(problem, rows), z.clip(-Z_LIMIT, Z_LIMIT)])

    (train, z_train), (held, z_held) = _drawn(result)
    plots.classes(ax, place(train, z_train), y[train], names)
    plots.classes(ax, place(held, z_held), y[held], faint=True)
    ax.plot([], [], "o", color="0.3", markerfacecolor="none", markersize=5, label="hollow: held out")
    wrong = place(held, z_held)[(z_held >= 0) != (y[held] > 0)]
    plots.crosses(ax, wrong, label="held out, misclassified", markersize=10, markeredgewidth=1.3)


def _readout(problem: Problem, result: Result) -> str:
    training, held, baseline = (format(error, problem.error_format) for error in result.errors)
    verdict = " The model does not beat it." if result.errors[1] >= result.errors[2] else ""
    if problem.classes:
        first = f"Error rate on {problem.target.name}: training {training}, held out {held}."
        second = f"Baseline {baseline}, from the majority class."
        if np.ptp(problem.y[result.held]) == 0:
            lacking = "blue" if problem.y[result.held[0]] > 0 else "orange"
            verdict = f" No held-out row is of the {lacking} class, so try another sample."
    else:
        first = f"RMSE of {problem.target.title}: training {training}, held out {held}."
        second = f"Baseline {baseline}, from the training mean."
    n_train, n_held, n = len(result.train), len(result.held), problem.usable.sum()
    third = f"{n_train:,} rows fitted and {n_held:,} held out"
    third += f": a subsample of {n:,}, for speed." if n_train + n_held < n else "."
    drawn = sum(len(rows) for rows, _ in _drawn(result))
    third += f" Only {drawn} are drawn." if drawn < n_train + n_held else ""
    return "\n".join([first, second + verdict, third])
