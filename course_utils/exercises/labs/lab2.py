"""The data and checkpoints of lab 2, on breast tumors."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer

from ..._numerics.validation import Array
from ...svm import SVMFit, fit_svm
from ._checkpoints import Fault, checkpoint, number, require_value
from ._models import about_second_looks, predictions
from ._splits import Rows, find_split

_SOURCE = load_breast_cancer()
_ALL = Rows(_SOURCE.data, np.where(_SOURCE.target == 0, 1.0, -1.0))  # scikit-learn's class 0 is malignant
_IS_HELD_BACK = np.isin(np.arange(len(_ALL)) % 10, [0, 3, 6])
_GIVEN = _ALL.take(~_IS_HELD_BACK)
_HELD_BACK = _ALL.take(_IS_HELD_BACK)
_FALSE_NEGATIVE_COST = 10  # that of a false positive is 1


def tumors() -> tuple[Array, Array, list[str]]:
    """The tumors that you may use: X (398, 30), y (398,), which is +1 if malignant, and the inputs' names."""
    return _GIVEN.X.copy(), _GIVEN.y.astype(int), _SOURCE.feature_names.tolist()


@checkpoint
def check_split(X_train: Any, y_train: Any, X_val: Any, y_val: Any, baseline_errors: Any) -> str:
    """Tests X_train, y_train, X_val, y_val and baseline_errors."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    right = _count_errors(validation, np.full(len(validation), -1.0))
    on_training = {"That counts the training tumors. Count the validation tumors.": np.sum(train.y > 0)}
    advice = "Most training tumors are benign. Count the validation tumors that are not."
    _require_count("baseline_errors", baseline_errors, right, validation, on_training, advice)
    return (
        f"You train on {len(train)} tumors and validate on {len(validation)}. Calling them all benign is "
        f"right {1 - right / len(validation):.0%} of the time, and finds no cancer at all."
    )


@checkpoint
def check_hard(X_train: Any, y_train: Any, X_val: Any, y_val: Any, hard_margin: Any, hard_errors: Any) -> str:
    """Tests hard_margin and hard_errors."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    hard = _svm(train)
    mistakes = {
        "That is the whole gap, 2/‖w‖. The margin is half of it.": 2 * hard.margin,
        "That is ‖w‖. The margin is 1/‖w‖.": 1 / hard.margin,
        "That is the margin in the inputs' own units. Standardize them first.": fit_svm(
            train.X, train.y
        ).margin,
        "That is a soft margin, with C = 1, which is scikit-learn's default. Give it C=1e6.": _svm(
            train, C=1
        ).margin,
        "You fitted all the tumors. Fit only the training tumors.": _svm(_GIVEN).margin,
        "You standardized with the means and standard deviations of all the tumors. Use only the training "
        "tumors'.": fit_svm(_GIVEN.standardize(train.X), train.y).margin,
    }
    advice = "Standardize the training tumors, fit a hard margin to all 30 inputs, and take 1/‖w‖."
    _require_margin(hard_margin, hard.margin, mistakes, advice)

    def errors_on(X: Array) -> int:
        return _count_errors(validation, hard.decision_function(X))

    right = errors_on(train.standardize(validation.X))
    miscounts = {
        "That is the count on the training tumors. Count the validation tumors.": 0,
        "You did not standardize the validation tumors.": errors_on(validation.X),
        "You standardized the validation tumors with their own mean and standard deviation. Use the training "
        "tumors'.": errors_on(validation.standardize(validation.X)),
    }
    advice = "Standardize X_val with the training tumors' numbers, and count the wrong predictions."
    _require_count("hard_errors", hard_errors, right, validation, miscounts, advice)
    return (
        f"The hard margin makes no training error, and {right} in {len(validation)} on new tumors. Its "
        f"margin is {hard.margin:.2f} standard deviations, and {len(hard.support)} tumors decide it."
    )


@checkpoint
def check_soft(X_train: Any, y_train: Any, X_val: Any, y_val: Any, score: Any, soft_errors: Any) -> str:
    """Tests score and soft_errors."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    z = _scores(score, validation)
    if np.any(np.abs(validation.y * z - 1) < 1e-7):
        raise Fault(
            "A validation tumor lies exactly on the margin, which shows that the SVM was fitted to it. Fit "
            "only the training tumors."
        )
    errors, training_errors = _count_errors(validation, z), _count_errors(train, _scores(score, train))
    on_training = {"That is the count on the training tumors. Count the validation tumors.": training_errors}
    advice = f"But `score` makes {errors}. Is it the model that you chose, or the last one that you tried?"
    _require_count("soft_errors", soft_errors, errors, validation, on_training, advice)
    hard_errors = _count_errors(validation, _svm(train).decision_function(train.standardize(validation.X)))
    comparison = (
        f"Validation errors: {errors} for your model, and {hard_errors} for the hard margin. Training "
        f"errors: {training_errors} and 0."
    )
    if errors > hard_errors + 2 and training_errors > 0.04 * len(train):
        raise Fault(f"{comparison} Your model underfits. Raise C, and see that the inputs are standardized.")
    return f"{comparison} A difference of one or two errors may be luck."


@checkpoint
def check_threshold(
    X_train: Any,
    y_train: Any,
    X_val: Any,
    y_val: Any,
    score: Any,
    threshold: Any,
    false_negatives: Any,
    false_positives: Any,
) -> str:
    """Tests threshold, false_negatives and false_positives."""
    _, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    z, threshold = _scores(score, validation), number("threshold", threshold)
    reported = number("false_negatives", false_negatives), number("false_positives", false_positives)
    right = _confusions(validation, z - threshold)
    if reported != right:
        diagnoses: dict[tuple[float, float], str] = {
            _confusions(validation, z): "Those are the counts at the threshold 0. Count at yours.",
            _confusions(validation, z + threshold): "Compare the score with the threshold: do not add it.",
            right[::-1]: "They are swapped. A false negative is a malignant tumor that is called benign.",
        }
        advice = "Call a validation tumor malignant if its score is at least the threshold, and count again."
        raise Fault(
            f"You report {reported[0]:g} false negatives and {reported[1]:g} false positives. "
            + diagnoses.get(reported, advice)
        )
    cost, least = _cost(validation, z - threshold), min(_cost(validation, z - each) for each in z)
    comparison = f"Your threshold costs {cost} on the validation tumors, and 0 costs {_cost(validation, z)}."
    if cost > least + _FALSE_NEGATIVE_COST:
        remedy = "Try a finer grid, and minimize the cost, not the number of errors."
        if threshold > 0:
            remedy = "A higher threshold calls fewer tumors malignant. Is that the way to go?"
        raise Fault(f"{comparison} The best costs {least}. {remedy}")
    return comparison


@checkpoint
def check_held_back(score: Any, threshold: Any, final_model: Any) -> str:
    """Scores final_model on the 171 tumors that the lab held back."""
    y_hat = _labels(final_model, _GIVEN)
    z = _scores(score, _GIVEN) - number("threshold", threshold)
    differences = np.sum((y_hat * z < 0) & (np.abs(z) > 1e-6))
    if differences:
        raise Fault(
            f"On {differences} of your tumors, `final_model` is not the rule of step 5. It should give +1 "
            "exactly where `score` is at least `threshold`. An SVM's own `predict` uses the threshold 0."
        )
    y_hat = _labels(final_model, _HELD_BACK)
    negatives, positives = _confusions(_HELD_BACK, y_hat)
    cost, benign = _cost(_HELD_BACK, y_hat), int(np.sum(_HELD_BACK.y < 0))
    result = (
        f"Of the {len(_HELD_BACK) - benign} malignant held-back tumors, your model calls {negatives} benign. "
        f"Of the {benign} benign ones, it calls {positives} malignant. That costs {cost}, and calling every "
        f"tumor malignant would cost {benign}."
    )
    looks = about_second_looks(__name__, y_hat)
    if cost >= benign:
        raise Fault(f"{result} So the clinic gains nothing. Does your threshold pass step 5?{looks}")
    return result + looks


def held_back_errors(model: Any) -> tuple[int, int]:
    """The two counts that the last checkpoint reports, for the worked analysis to quote."""
    return _confusions(_HELD_BACK, predictions("model", model, _HELD_BACK.X))


def _svm(train: Rows, C: float | None = None) -> SVMFit:
    return fit_svm(train.standardize(train.X), train.y, C)


def _require_margin(reported: Any, right: float, mistakes: dict[str, float], advice: str) -> None:
    """scikit-learn stops early, and pandas divides a variance by N - 1. Each moves a margin by about 0.2%."""
    if abs(number("hard_margin", reported) / right - 1) > 0.006:
        require_value("hard_margin", reported, right, mistakes, advice, tolerance=0.006)


def _require_count(
    name: str, value: Any, right: int, validation: Rows, mistakes: dict[str, Any], advice: str
) -> None:
    usual = {
        "That is the error rate. Give the number of errors.": right / len(validation),
        "That is the accuracy. Give the number of errors.": 1 - right / len(validation),
        "That counts the right predictions. Count the wrong ones.": len(validation) - right,
    }
    require_value(name, value, right, usual | mistakes, advice)


def _confusions(rows: Rows, z: Array) -> tuple[int, int]:
    """The false negatives and the false positives, if a tumor is called malignant when z ≥ 0."""
    return int(np.sum((rows.y > 0) & (z < 0))), int(np.sum((rows.y < 0) & (z >= 0)))


def _count_errors(rows: Rows, z: Array) -> int:
    return sum(_confusions(rows, z))


def _cost(rows: Rows, z: Array) -> int:
    negatives, positives = _confusions(rows, z)
    return _FALSE_NEGATIVE_COST * negatives + positives


def _labels(final_model: Any, rows: Rows) -> Array:
    """+1 and -1, though 1 and 0 or True and False will do."""
    _require_usable("final_model", final_model, "predict")
    y_hat = predictions("final_model", final_model, rows.X)
    if not np.isin(y_hat, [-1, 0, 1]).all():
        raise Fault(
            "`final_model` should return the labels +1 and -1. Compare each score with your threshold."
        )
    return np.where(y_hat > 0, 1.0, -1.0)


def _scores(score: Any, rows: Rows) -> Array:
    _require_usable("score", score, "decision_function")
    z = predictions("score", score, rows.X, "decision_function")
    if len(np.unique(z)) <= 2:
        raise Fault("`score` returns labels. Return the score wᵀx + b itself, as `decision_function` does.")
    return z


def _require_usable(name: str, model: Any, method: str) -> None:
    """Faults of the code, which show on the tumors that the student has."""

    def share_wrong(X: Array) -> float:
        return float(np.mean((predictions(name, model, X, method) > 0) != (_GIVEN.y > 0)))

    as_given = share_wrong(_GIVEN.X)
    if as_given > 0.75:
        raise Fault(f"`{name}` has the classes the wrong way around. Malignant is +1, with a positive score.")
    if as_given > 0.3 and share_wrong(_GIVEN.standardize(_GIVEN.X)) < 0.25:
        raise Fault(
            f"`{name}` expects standardized inputs, but it is given tumors in their own units. Standardize "
            "inside it, with the training tumors' means and standard deviations."
        )
