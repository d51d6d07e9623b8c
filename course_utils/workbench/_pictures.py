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
from ._axes import axis, plot_label
from ._preview import format_label
from ._problems import Problem, Result
from ._script import BASES, MODELS

MAX_DRAWN = 270  # training rows; markers take much of a frame's time
HELD_OUT = plots.TEST | {"label": "held out"}
Z_LIMIT = 6  # a score beyond this is drawn at the edge
MAX_FEATURES = 70  # of a polynomial basis
# A setting's name → its slider's label, low end, start and high end.
LOG_SLIDERS = {"gamma": ("γ", 1e-2, 1, 1e2), "lam": ("λ", 1e-6, 0.01, 1e3), "C": ("C", 1e-2, 10, 1e3)}


def make_demo(problem: Problem, model: str, sample: int) -> Demo:
    def your_fit(ax: Axes, bars: Axes, **values: Any) -> str:
        """A model fitted to a table, beside its training error, its held-out error and a baseline's."""
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                result = problem.run(model, **values)
                draw = _draw_classification if problem.classes else _draw_regression
                draw(ax, problem, result)
        except (ValueError, RuntimeWarning) as error:
            return f"No fit with these settings. {error}"
        _draw_errors(bars, result.errors)
        return _readout(problem, result)

    panels = [_main_panel(problem), _errors_panel(problem)]
    return Demo(your_fit, panels, _controls(problem, model, sample))


def _controls(problem: Problem, model: str, sample: int) -> dict[str, Any]:
    code = MODELS[model]
    n_inputs = len(problem.numeric)  # indicator variables are not expanded
    controls: dict[str, Any] = {}
    if "{degree}" in code:  # a kernel builds no features, so their number is no limit
        controls["degree"] = slider(1, 6)
    elif "kernel" not in model and n_inputs > 0:
        highest = max(M for M in range(1, 13) if count_monomials(n_inputs, M) <= MAX_FEATURES)
        controls["basis"] = list(BASES)
        controls["degree"] = slider(1, highest)
    for name, (label, low, start, high) in LOG_SLIDERS.items():
        if "{" + name + "}" in code:
            controls[name] = log_slider(low, high, label=label)
            controls[name].value = start
    controls["sample"] = slider(0, 30)
    controls["sample"].value = sample
    return controls


def _is_plane(problem: Problem) -> bool:
    """Are the inputs two numbers, so that the decision regions can be drawn?"""
    return len(problem.numeric) == 2 and not problem.categorical


def _main_panel(problem: Problem) -> Panel:
    X, y = problem.X[problem.usable], problem.y[problem.usable]
    across = axis("x", problem.inputs[0], X[:, 0], "first input")
    if problem.classes and _is_plane(problem):
        up = axis("y", problem.inputs[1], X[:, 1], "second input")
    elif problem.classes:
        up = {
            "ylim": (-1.1 * Z_LIMIT, 1.1 * Z_LIMIT),
            "ylabel": "score $z$",
            "yticks": [-Z_LIMIT, 0, Z_LIMIT],
            "yticklabels": [f"≤ −{Z_LIMIT}", "0", f"≥ {Z_LIMIT}"],
        }
    elif len(problem.inputs) == 1:
        up = axis("y", problem.target, y, "target")
    else:  # no picture holds several inputs, so this one compares the predictions with the targets
        across = axis("x", problem.target, y, "target")
        up = axis("y", problem.target, y, "target") | {"ylabel": "prediction"}
    return Panel(width=2.3, **across, **up)


def _errors_panel(problem: Problem) -> Panel:
    """Its top is about one and a half times the baseline's error."""
    y = problem.y[problem.usable]
    bars = Panel(xlim=(-0.6, 2.6), xticks=[0, 1, 2], xticklabels=["training", "held out", "baseline"])
    if problem.classes:
        rarer_share = min(np.mean(y > 0), np.mean(y < 0))
        return bars.but(ylim=(0, min(1.5 * rarer_share + 0.05, 1)), ylabel="error rate")
    return bars.but(ylim=(0, 1.5 * y.std() or 1), ylabel="RMSE")


def _draw_errors(ax: Axes, errors: list[float]) -> None:
    _, top = ax.get_ylim()
    strokes = [[(place, 0), (place, min(error, top))] for place, error in enumerate(errors)]
    colors = [plots.BLUE, HELD_OUT["color"], "0.6"]
    ax.add_collection(LineCollection(strokes, colors=colors, linewidths=34), autolim=False)
    plots.off_axes(ax, [0, 1, 2], errors)


def _drawn(result: Result) -> list[tuple[NDArray[np.intp], Array]]:
    """The training rows and the held-out rows that are drawn, each with their scores."""
    z_train, z_held = result.z
    n_train, n_held = MAX_DRAWN, MAX_DRAWN // 3
    return [(result.train[:n_train], z_train[:n_train]), (result.held[:n_held], z_held[:n_held])]


def _across(problem: Problem, rows: NDArray[np.intp]) -> Array:
    """The first input. The rows of one category are spread out sideways, so that they can be told apart."""
    if problem.numeric:
        return problem.X[rows, 0]
    scatter = rows * 0.618 % 1 - 0.5  # multiples of the golden ratio fill a range evenly
    return problem.X[rows, 0] + 0.5 * scatter


def _draw_regression(ax: Axes, problem: Problem, result: Result) -> None:
    y = problem.y
    low, high = ax.get_ylim()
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
        height = high - low
        y_hat = result.score(grid[:, None]).clip(low - height, high + height)
        plots.curve(ax, grid, y_hat, zorder=4)
    else:  # a short level line for each category; a NaN lifts the pen
        labels = np.array(problem.inputs[0].labels, dtype=object)[:, None]
        codes = np.arange(len(labels))[:, None]
        plots.curve(ax, (codes + [-0.4, 0.4, np.nan]).ravel(), result.score(labels).repeat(3), zorder=4)


def _draw_classification(ax: Axes, problem: Problem, result: Result) -> None:
    assert problem.classes
    y = problem.y
    negatives, positive = problem.classes
    blue = "all the rest"
    if len(negatives) == 1:
        blue = plot_label(format_label(negatives[0]), "blue", room=24)
    orange = plot_label(format_label(positive), "orange", room=24)
    if _is_plane(problem):
        plots.regions(ax, result.score, cells=48)
    else:
        plots.boundary(ax, [0, 1], 0)

    def place(rows: NDArray[np.intp], z: Array) -> Array:
        if _is_plane(problem):
            return problem.X[rows]
        return np.column_stack([_across(problem, rows), z.clip(-Z_LIMIT, Z_LIMIT)])

    (train, z_train), (held, z_held) = _drawn(result)
    plots.classes(ax, place(train, z_train), y[train], [blue, orange])
    plots.classes(ax, place(held, z_held), y[held], faint=True)
    ax.plot([], [], "o", color="0.3", markerfacecolor="none", markersize=5, label="hollow: held out")
    wrong = place(held, z_held)[(z_held >= 0) != (y[held] > 0)]
    plots.crosses(ax, wrong, label="held out, misclassified", markersize=10, markeredgewidth=1.3)


def _readout(problem: Problem, result: Result) -> str:
    training, held, baseline = [format(error, problem.error_format) for error in result.errors]
    if problem.classes:
        errors = f"Error rate on {problem.target.name}: training {training}, held out {held}."
        comparison = f"Baseline {baseline}, from the majority class."
    else:
        errors = f"RMSE of {problem.target.title}: training {training}, held out {held}."
        comparison = f"Baseline {baseline}, from the training mean."

    _, held_error, baseline_error = result.errors
    y_held = problem.y[result.held]
    if problem.classes and np.ptp(y_held) == 0:
        lacking = "blue" if y_held[0] > 0 else "orange"
        comparison += f" No held-out row is of the {lacking} class, so try another sample."
    elif held_error >= baseline_error:
        comparison += " The model does not beat it."
    return "\n".join([errors, comparison, _row_counts(problem, result)])


def _row_counts(problem: Problem, result: Result) -> str:
    n_used = len(result.train) + len(result.held)
    n_usable = problem.usable.sum()
    n_drawn = sum(len(rows) for rows, _ in _drawn(result))
    text = f"{len(result.train):,} rows fitted and {len(result.held):,} held out"
    if n_used < n_usable:
        text += f": a subsample of {n_usable:,}, for speed"
    text += "."
    if n_drawn < n_used:
        text += f" Only {n_drawn} are drawn."
    return text
