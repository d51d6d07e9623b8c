"""The data and checkpoints of lab 1, on cars' fuel economy."""

from typing import Any

import numpy as np

from ..._numerics.validation import Array
from ...datasets import _read
from ...regression import rmse
from ._checkpoints import Fault, checkpoint, require_value, rmse_mistakes
from ._models import about_second_looks, predictions, refuse_fit_to
from ._splits import Rows, find_rows, find_split

_INPUTS = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"]
_YEAR = _INPUTS.index("year")
_TABLE = _read("cars.csv")
_ALL = Rows(np.column_stack([_TABLE[name] for name in _INPUTS]).astype(float), _TABLE["mpg"])
_GIVEN = _ALL.take(_TABLE["held_back"] == 0)
_HELD_BACK = _ALL.take(_TABLE["held_back"] == 1)
_ON_TRAINING_CARS = "That is the error on the training cars. Measure it on the validation cars."


def cars() -> tuple[Array, Array, list[str]]:
    """The 300 cars that you may use: X (300, 6), their miles per gallon y (300,), and the inputs' names."""
    return _GIVEN.X.copy(), _GIVEN.y.copy(), list(_INPUTS)


@checkpoint
def check_split(X_train: Any, y_train: Any, X_val: Any, y_val: Any, baseline_rmse: Any) -> str:
    """Tests X_train, y_train, X_val, y_val and baseline_rmse."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    guess = np.full(len(validation), train.y.mean())
    right = rmse(validation.y, guess)
    mistakes = {
        "You predicted the mean of the validation cars, which a model may not see. Use the training "
        "cars' mean.": validation.y.std(),
        _ON_TRAINING_CARS: train.y.std(),
        **rmse_mistakes(validation.y, guess),
    }
    advice = "Predict the mean of y_train for every validation car, and take the RMSE against y_val."
    require_value("baseline_rmse", baseline_rmse, right, mistakes, advice)
    return (
        f"You train on {len(train)} cars and validate on {len(validation)}. Knowing nothing about a car, "
        f"you are off by about {right:.1f} mpg."
    )


@checkpoint
def check_linear(X_train: Any, y_train: Any, X_val: Any, y_val: Any, linear_rmse: Any) -> str:
    """Tests linear_rmse."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    right = _linear_rmse(train, validation)
    through_zero = np.linalg.lstsq(train.X, train.y)[0]
    mistakes = {
        _ON_TRAINING_CARS: _linear_rmse(train, train),
        "You fitted the validation cars. Fit the training cars, and keep those weights.": _linear_rmse(
            validation, validation
        ),
        "You fitted all the cars, so the validation cars were not new. Fit only the training "
        "cars.": _linear_rmse(_GIVEN, validation),
        "Your model has no bias. Add a column of ones.": rmse(validation.y, validation.X @ through_zero),
        "You standardized the validation cars with their own mean and standard deviation. Use the "
        "training cars'.": rmse(
            validation.y,
            _linear(Rows(train.standardize(train.X), train.y), validation.standardize(validation.X)),
        ),
        **rmse_mistakes(validation.y, _linear(train, validation.X)),
    }
    advice = "Fit a bias and all six inputs to the training cars, with no penalty, and test on X_val."
    require_value("linear_rmse", linear_rmse, right, mistakes, advice)
    return f"The linear model is off by about {right:.2f} mpg. Do its residuals look like pure noise?"


@checkpoint
def check_model(X_train: Any, y_train: Any, X_val: Any, y_val: Any, model: Any, validation_rmse: Any) -> str:
    """Tests model and validation_rmse."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    _require_usable("model", model)
    _refuse_fit_to("model", model, {"the validation cars": validation, "all 300 cars": _GIVEN})
    y_hat = predictions("model", model, validation.X)
    error, training_error = rmse(validation.y, y_hat), _rmse_of("model", model, train)
    mistakes = {_ON_TRAINING_CARS: training_error, **rmse_mistakes(validation.y, y_hat)}
    advice = (
        f"But `model` has a validation RMSE of {error:.4g}. Is it the model that you chose, or the last one "
        "that your loop tried?"
    )
    require_value("validation_rmse", validation_rmse, error, mistakes, advice)
    to_beat = _linear_rmse(train, validation)
    if error > 0.999 * to_beat:
        raise Fault(
            f"Your model's validation RMSE is {error:.2f}, and the linear model's is {to_beat:.2f}. "
            + _over_or_under(training_error, train)
        )
    luck = ""
    if error < training_error:
        luck = " It is the larger one, because your validation cars happen to be easier."
    return (
        f"Your model's validation RMSE is {error:.2f}, against {to_beat:.2f} for the linear model. Its "
        f"training RMSE is {training_error:.2f}.{luck}"
    )


@checkpoint
def check_few(
    X_train: Any, y_train: Any, X_val: Any, y_val: Any, X_few: Any, y_few: Any, few_model: Any
) -> str:
    """Tests X_few, y_few and few_model."""
    train, validation = find_split(_GIVEN, X_train, y_train, X_val, y_val)
    few = find_rows(_GIVEN, X_few, y_few, "few")
    if few.count_shared(validation):
        raise Fault("Some cars of `X_few` are validation cars. Take them all from the training set.")
    if not 15 <= len(few) <= 30:
        raise Fault(f"`X_few` should have about 20 cars, but it has {len(few)}.")
    if np.ptp(few.X[:, _YEAR]) <= 3:
        raise Fault("The cars of `X_few` are all of about the same year. Pick them at random.")
    others = {"all your training cars": train, "the validation cars": validation, "all 300 cars": _GIVEN}
    _refuse_fit_to("few_model", few_model, others)
    error, to_match = _rmse_of("few_model", few_model, validation), _linear_rmse(few, validation)
    comparison = (
        f"From {len(few)} cars, your model has a validation RMSE of {error:.2f}, and the linear model with "
        f"no penalty has {to_match:.2f}."
    )
    if error > 1.1 * to_match:
        diagnosis = _over_or_under(_rmse_of("few_model", few_model, few), few)
        raise Fault(f"{comparison} {diagnosis} Search again: the choice of step 4 need not suit so few cars.")
    return f"{comparison} Would other cars have led to the same choice?"


@checkpoint
def check_held_back(final_model: Any) -> str:
    """Scores final_model on the 92 cars that the lab held back."""
    _require_usable("final_model", final_model)
    y_hat = predictions("final_model", final_model, _HELD_BACK.X)
    error, to_beat = rmse(_HELD_BACK.y, y_hat), _linear_rmse(_GIVEN, _HELD_BACK)
    score = (
        f"On the {len(_HELD_BACK)} held-back cars, your model's RMSE is {error:.2f} mpg. The linear model's "
        f"is {to_beat:.2f}, and the baseline's is {_baseline_rmse(_HELD_BACK):.2f}."
    )
    looks = about_second_looks(__name__, y_hat)
    if error > 0.95 * to_beat:
        diagnosis = _over_or_under(_rmse_of("final_model", final_model, _GIVEN), _GIVEN)
        raise Fault(f"{score} A good model is at least 5% below the linear one. {diagnosis}{looks}")
    return score + looks


def held_back_rmse(model: Any) -> float:
    """The number that the last checkpoint reports, for the worked analysis to quote."""
    return _rmse_of("model", model, _HELD_BACK)


def _linear(train: Rows, X: Array) -> Array:
    """The predictions of least squares with a bias."""
    center = train.X.mean(axis=0)
    w = np.linalg.lstsq(train.X - center, train.y - train.y.mean())[0]
    return (X - center) @ w + train.y.mean()


def _linear_rmse(train: Rows, test: Rows) -> float:
    return rmse(test.y, _linear(train, test.X))


def _baseline_rmse(test: Rows) -> float:
    return rmse(test.y, np.full(len(test), _GIVEN.y.mean()))


def _rmse_of(name: str, model: Any, rows: Rows) -> float:
    return rmse(rows.y, predictions(name, model, rows.X))


def _require_usable(name: str, model: Any) -> None:
    """A model that is far off on most cars has a fault in its code, and not in its hyperparameters."""

    def is_far_off(y_hat: Array) -> bool:
        return bool(np.median(np.abs(_GIVEN.y - y_hat)) > _GIVEN.y.std())

    y_hat = predictions(name, model, _GIVEN.X)
    if not is_far_off(y_hat):
        return
    if np.corrcoef(y_hat, _GIVEN.y)[0, 1] > 0.8 and np.ptp(y_hat) < 100:
        raise Fault(
            f"`{name}` ranks the cars well, but it predicts {y_hat.mean():.3g} on average, where the mean is "
            f"{_GIVEN.y.mean():.1f} mpg. Keep the bias out of the penalty, and undo any change to y."
        )
    if not is_far_off(predictions(name, model, _GIVEN.standardize(_GIVEN.X))):
        raise Fault(
            f"`{name}` expects standardized inputs, but it is given cars in their own units. Standardize "
            "inside it, with the training cars' means and standard deviations."
        )
    raise Fault(
        f"`{name}` is far off even on cars that you have. It must treat new rows exactly as it treated the "
        "training rows. Has a later cell changed a variable that it reads?"
    )


def _refuse_fit_to(name: str, model: Any, forbidden: dict[str, Rows]) -> None:
    for in_words, rows in forbidden.items():
        refuse_fit_to(name, in_words, np.sum(rows.y - predictions(name, model, rows.X)))


def _over_or_under(training_error: float, train: Rows) -> str:
    if training_error < 0.95 * _linear_rmse(train, train):
        return (
            f"Its training RMSE is only {training_error:.2f}, so it overfits: raise λ, or lower the degree."
        )
    return f"Its training RMSE is {training_error:.2f}, so it underfits: lower λ, or add features that bend."
