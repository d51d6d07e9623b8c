"""The solvers, data sets and live demos of *Lines, Lifts and Margins*.

A name is imported on first use, so a script that only fits loads neither matplotlib nor the widgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING

EDITION = 4  # of the lessons. Each one checks that the package is as new as it is.

_EXPORTS = {
    "features": [
        "polynomial_features",
        "count_monomials",
        "monomials",
        "sinusoid_features",
        "gaussian_features",
        "step_features",
        "exponential_features",
    ],
    "regression": ["fit_least_squares", "fit_polynomial", "rmse"],
    "logistic": ["fit_logistic", "sigmoid"],
    "svm": ["fit_svm", "margin", "NotSeparableError"],
    "kernels": ["fit_kernel_svm", "linear_kernel", "polynomial_kernel", "rbf_kernel"],
    "perceptron": ["fit_perceptron"],
    "tables": ["read_table"],
    "live": [
        "demo",
        "figure",
        "Panel",
        "Panel3D",
        "Points",
        "PartialPreset",
        "slider",
        "log_slider",
        "draw_ahead",
    ],
}
_SUBMODULES = [*_EXPORTS, "datasets", "exercises", "plots", "workbench"]
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    # Editors and mypy read this branch, and Python runs the other. A test keeps the two in step.
    # "x as x" is how a typed package says that it offers x.
    # isort: off
    from . import datasets as datasets, exercises as exercises, features as features, kernels as kernels
    from . import live as live, logistic as logistic, plots as plots, regression as regression, svm as svm
    from . import perceptron as perceptron, tables as tables, workbench as workbench
    from .features import count_monomials as count_monomials, monomials as monomials
    from .features import exponential_features as exponential_features, step_features as step_features
    from .features import gaussian_features as gaussian_features, sinusoid_features as sinusoid_features
    from .features import polynomial_features as polynomial_features
    from .kernels import fit_kernel_svm as fit_kernel_svm, linear_kernel as linear_kernel
    from .kernels import polynomial_kernel as polynomial_kernel, rbf_kernel as rbf_kernel
    from .live import Panel as Panel, Panel3D as Panel3D, PartialPreset as PartialPreset, Points as Points
    from .live import demo as demo, figure as figure, log_slider as log_slider, slider as slider
    from .live import draw_ahead as draw_ahead
    from .logistic import fit_logistic as fit_logistic, sigmoid as sigmoid
    from .perceptron import fit_perceptron as fit_perceptron
    from .regression import fit_least_squares as fit_least_squares, fit_polynomial as fit_polynomial
    from .regression import rmse as rmse
    from .svm import NotSeparableError as NotSeparableError, fit_svm as fit_svm, margin as margin
    from .tables import read_table as read_table
    # isort: on
else:
    __all__ = list(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name in _MODULE_OF:
            return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return ["EDITION", *__all__, *_SUBMODULES]
