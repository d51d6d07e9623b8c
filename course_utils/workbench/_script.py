"""The code for a fit. The workbench prints it and also runs it, so the two cannot differ.

Whatever comes from a student's file goes in by repr, which keeps it text. The variables have names that
lesson 10 does not use, so the code can be pasted there.
"""

import re
from typing import Any

from ..tables import Column

# Each model's code, whose fields are also its controls.
MODELS = {
    "ridge regression": "fit_least_squares(Phi, y[train_rows], lam={lam}, penalize_bias=False)",
    "logistic regression": "fit_logistic(Phi, y[train_rows], lam={lam}, penalize_bias=False)",
    "SVM": "fit_svm(Phi, y[train_rows], C={C})",
    "SVM, polynomial kernel": "fit_kernel_svm(Phi, y[train_rows], lambda A, B: polynomial_kernel(A, B, {degree}), C={C})",  # noqa: E501
    "SVM, RBF kernel": "fit_kernel_svm(Phi, y[train_rows], lambda A, B: rbf_kernel(A, B, {gamma}), C={C})",
}
REGRESSORS = ["ridge regression"]
CLASSIFIERS = [model for model in MODELS if model not in REGRESSORS]
BASES = {
    "polynomial": "polynomial_features(U, {degree})",
    "Gaussian": "np.ones(len(U)), *[gaussian_features((u + 1) / 2, {degree})[:, 1:] for u in U.T]",
    # The period is twice the range, so that its two ends may differ.
    "sinusoidal": "np.ones(len(U)), *[sinusoid_features((u + 1) / 2, {degree}, period=2)[:, 1:] for u in U.T]",  # noqa: E501
    "step": "np.ones(len(U)), *[step_features((u + 1) / 2, {degree})[:, 1:] for u in U.T]",
}
_COURSE_FUNCTION = re.compile(r"\b(?:fit_\w+|\w+_features|\w+_kernel|rmse)(?=\()")
# Few enough to fit while a slider moves. Every classifier gets the same rows, so that they can be compared.
MAX_ROWS = 3000
MAX_CLASSIFIED = 500
Classes = tuple[list[Any], Any] | None  # the negative labels and the positive one; None for regression


def select(numeric: list[Column], categorical: list[Column], target: Column, classes: Classes) -> str:
    """From `table` to the numbers X, the categories G, the target y, and the mask `usable`."""
    lines = []
    conditions = []  # for a row to be usable
    if numeric:
        lines.append(_stack("X", numeric))
        conditions.append("~np.isnan(X).any(axis=1)")
    if categorical:
        lines.append(_stack("G", categorical))
    for j, column in enumerate(categorical):
        missing_marks = sorted({str(value) for value in column.values[column.codes < 0]})
        if missing_marks:
            conditions.append(f"~np.isin(G[:, {j}], {missing_marks!r})")

    lines.append(f"y = table[{target.name!r}]")
    if classes is None:
        conditions.append("~np.isnan(y)")
        lines.append(f"usable = {' & '.join(conditions)}")
    else:
        negatives, positive = classes
        conditions.append(f"np.isin(y, {[*negatives, positive]!r})")
        lines.append(f"usable = {' & '.join(conditions)}")
        lines.append(f"y = np.where(y == {positive!r}, 1, -1)")
    return "\n".join(lines)


def split(sample: int) -> str:
    """The rows are split before any is dropped, so no choice of columns changes which are held out."""
    return (
        f"order = np.random.default_rng({sample}).permutation(len(y))\n"
        "train_rows, held_rows = [rows[usable[rows]] for rows in np.split(order, [len(y) - len(y) // 4])]"
    )


def subsample(most: int) -> str:
    return f"train_rows, held_rows = train_rows[:{most}], held_rows[:{MAX_ROWS}]  # a subsample, for speed"


def fit(arrays: list[str], model: str, settings: dict[str, Any]) -> str:
    """Scale, expand, fit and predict. `arrays` names the inputs that there are: X, G or both."""
    train = ", ".join(f"{array}[train_rows]" for array in arrays)
    held = ", ".join(f"{array}[held_rows]" for array in arrays)
    error = "rmse(y[held_rows], y_hat)" if model in REGRESSORS else "np.mean(y_hat != y[held_rows])"
    lines = [
        *_feature_map(arrays, model, settings.get("basis", "polynomial")),
        "",
        f"Phi = feature_map({train})",
        f"fit = {MODELS[model]}",
        f"y_hat = fit.predict(feature_map({held}))",
        f"error = {error}",
    ]
    short = {name: _shortened(value) for name, value in settings.items()}
    return "\n".join(lines).format(**short)


def imports(code: str) -> str:
    names = {"read_table", *_COURSE_FUNCTION.findall(code)}
    return f"import numpy as np\nfrom course_utils import {', '.join(sorted(names))}"


def _stack(array: str, columns: list[Column]) -> str:
    names = [column.name for column in columns]
    return f"{array} = np.column_stack([table[name] for name in {names!r}])"


def _feature_map(arrays: list[str], model: str, basis: str) -> list[str]:
    """The lines that learn the ranges and the categories from the training rows, and define feature_map."""
    has_kernel = "kernel" in model
    learning = []
    body = []
    features = []
    if "X" in arrays:
        learning.append("low, high = X[train_rows].min(axis=0), X[train_rows].max(axis=0)")
        body.append("    U = (2 * X - low - high) / np.where(high > low, high - low, 1)")
        features.append("U" if has_kernel else BASES[basis])
    elif not has_kernel:
        features.append("np.ones(len(G))")  # for the bias, which a basis would have brought
    if "G" in arrays:
        learning.append("categories = [np.unique(g) for g in G[train_rows].T]")
        body.append("    one_hot = [1.0 * (g == c) for g, seen in zip(G.T, categories) for c in seen]")
        features.append("*one_hot")

    matrix = ", ".join(features)
    if "*" in matrix:  # it is a list of columns, and not one matrix yet
        matrix = f"np.column_stack([{matrix}])"
    return [*learning, "", f"def feature_map({', '.join(arrays)}):", *body, f"    return {matrix}"]


def _shortened(value: Any) -> Any:
    """Three digits of a slider are enough, and keep the code short."""
    return float(f"{value:.3g}") if isinstance(value, float) else value
