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
_EACH = "np.ones(len(U)), *[{}_features((u + 1) / 2, {{degree}}{})[:, 1:] for u in U.T]"
BASES = {
    "polynomial": "polynomial_features(U, {degree})",
    "Gaussian": _EACH.format("gaussian", ""),
    "sinusoidal": _EACH.format("sinusoid", ", period=2"),  # twice the range, so that its two ends may differ
    "step": _EACH.format("step", ""),
}
# Few enough to fit while a slider moves. Every classifier gets the same rows, so that they can be compared.
MAX_ROWS, MAX_CLASSIFIED = 3000, 500
Classes = tuple[list[Any], Any] | None  # the negative labels and the positive one; None for regression


def select(numeric: list[Column], categorical: list[Column], target: Column, classes: Classes) -> str:
    """From `table` to the numbers X, the categories G, the target y, and the mask `usable`."""
    lines, usable = [], []
    if numeric:
        lines += [f"X = np.column_stack([table[name] for name in {[c.name for c in numeric]!r}])"]
        usable += ["~np.isnan(X).any(axis=1)"]
    if categorical:
        lines += [f"G = np.column_stack([table[name] for name in {[c.name for c in categorical]!r}])"]
    for j, column in enumerate(categorical):
        if gaps := sorted(map(str, set(column.values[column.codes < 0]))):
            usable += [f"~np.isin(G[:, {j}], {gaps!r})"]
    usable += [f"np.isin(y, {[*classes[0], classes[1]]!r})" if classes else "~np.isnan(y)"]
    lines += [f"y = table[{target.name!r}]", f"usable = {' & '.join(usable)}"]
    return "\n".join(lines + [f"y = np.where(y == {classes[1]!r}, 1, -1)"] if classes else lines)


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
    learned, body, parts = [], [], [] if "kernel" in model else ["np.ones(len(G))"]
    if "X" in arrays:
        learned += ["low, high = X[train_rows].min(axis=0), X[train_rows].max(axis=0)"]
        body += ["    U = (2 * X - low - high) / np.where(high > low, high - low, 1)"]
        parts = ["U" if "kernel" in model else BASES[settings.get("basis", "polynomial")]]
    if "G" in arrays:
        learned += ["categories = [np.unique(g) for g in G[train_rows].T]"]
        body += ["    one_hot = [1.0 * (g == c) for g, seen in zip(G.T, categories) for c in seen]"]
        parts += ["*one_hot"]
    features = ", ".join(parts)
    train, held = (", ".join(f"{array}[{rows}]" for array in arrays) for rows in ("train_rows", "held_rows"))
    lines = [*learned, "", f"def feature_map({', '.join(arrays)}):", *body]
    lines += [
        f"    return np.column_stack([{features}])" if "*" in features else f"    return {features}",
        "",
    ]
    lines += [f"Phi = feature_map({train})", f"fit = {MODELS[model]}"]
    lines += [f"y_hat = fit.predict(feature_map({held}))"]
    error = "rmse(y[held_rows], y_hat)" if model == "ridge regression" else "np.mean(y_hat != y[held_rows])"
    # Three digits of a slider are enough, and keep the code short.
    short = {name: float(f"{v:.3g}") if isinstance(v, float) else v for name, v in settings.items()}
    return "\n".join([*lines, f"error = {error}"]).format(**short)


def imports(code: str) -> str:
    names = set(re.findall(r"\b(?:fit_\w+|\w+_features|\w+_kernel|rmse)(?=\()", code))
    return f"import numpy as np\nfrom course_utils import {', '.join(sorted({*names, 'read_table'}))}"
