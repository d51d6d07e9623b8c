"""The data and checkpoints of lab 3, on sunspots."""

from functools import wraps
from typing import Any

import numpy as np

from ..._numerics.validation import Array
from ...datasets import _read
from ...regression import rmse
from .._running import Function
from ._checkpoints import Fault, checkpoint, number, numbers, require_value, rmse_mistakes
from ._models import about_second_looks, as_function, predictions, refuse_fit_to, result_of

_TABLE = _read("sunspots.csv")
_ALL_SPOTS = _TABLE["sunspot_number"]
_N = 250  # of the years, those that the student gets
_YEARS, _SPOTS = _TABLE["year"][:_N].astype(float), _ALL_SPOTS[:_N]
_HELD_BACK = np.arange(_N, len(_ALL_SPOTS))
_LONGEST_MEMORY = 60  # years, of a model whose faults can be named


def sunspots() -> tuple[Array, Array]:
    """The years from 1700 to 1949 (250,), and the mean sunspot number of each (250,)."""
    return _YEARS.astype(int), _SPOTS.copy()


@checkpoint
def check_cycle(period: Any, cycle_rmse: Any) -> str:
    """Tests period and cycle_rmse."""
    period = number("period", period)
    if not 5 <= period <= 20:
        raise Fault(
            f"`period` is {period:.4g}, but the peaks are between 5 and 20 years apart. Give it in years: "
            "the angle is 2π · year / period."
        )
    angle = 2 * np.pi * _YEARS / period
    ones, sine, cosine = np.ones(_N), np.sin(angle), np.cos(angle)
    y_hat = _fitted(ones, sine, cosine)
    right = rmse(_SPOTS, y_hat)
    mistakes = {
        "Your model has no bias, so it swings around 0. Add a column of ones.": rmse(
            _SPOTS, _fitted(sine, cosine)
        ),
        "You have the sine without the cosine, so the wave cannot shift sideways.": rmse(
            _SPOTS, _fitted(ones, sine)
        ),
        **rmse_mistakes(_SPOTS, y_hat),
    }
    advice = "Fit 1, sin(2π · year / period) and its cosine to all 250 years, and take the training RMSE."
    require_value("cycle_rmse", cycle_rmse, right, mistakes, advice)
    if not 10.95 <= period <= 11.25:
        raise Fault(
            f"With that period the RMSE is {right:.1f}, and another does better. The curve has several dips, "
            "and they are narrow: try steps of 0.05 years or less."
        )
    return (
        f"A wave of {period:.3g} years is off by {right:.1f}, and the mean alone by {_SPOTS.std():.1f}. "
        "Where does the wave go wrong?"
    )


@checkpoint
def check_random(random_years: Any, random_model: Any, random_rmse: Any) -> str:
    """Tests random_years, random_model and random_rmse."""
    places = _places("random_years", random_years)
    if np.mean(np.diff(np.sort(places)) == 1) > 0.75:
        raise Fault("Most of `random_years` follow one another. Pick them at random from all 250 years.")
    error, baseline = _validate("random", places, random_model, random_rmse)
    comparison = (
        f"On {len(places)} random years your model is off by {error:.1f}, and the mean by {baseline:.1f}."
    )
    if error > 0.75 * baseline:
        raise Fault(
            f"{comparison} Plot the fit. If it cannot follow single cycles, use more and narrower bumps, or "
            "a smaller λ. If it swings far out between the training years, use a larger λ."
        )
    return f"{comparison} Would you now promise that error for the year 1960?"


@checkpoint
def check_late(late_years: Any, late_model: Any, late_rmse: Any) -> str:
    """Tests late_years, late_model and late_rmse."""
    places = _late_places(late_years)
    error, baseline = _validate("late", places, late_model, late_rmse)
    comparison = (
        f"On the last {len(places)} years your model is off by {error:.1f}, and the mean by {baseline:.1f}."
    )
    if error < 0.55 * baseline:
        raise Fault(
            f"{comparison} That is too good for a forecast from the year alone. Some of these years were "
            "among those that you fitted. Is this still the model of step 3?"
        )
    return f"{comparison} The method is that of step 3. What has changed?"


@checkpoint
def check_forecast(late_years: Any, forecast: Any, forecast_rmse: Any) -> str:
    """Tests forecast and forecast_rmse."""
    places = _late_places(late_years)
    function = _usable("forecast", forecast)
    # Zeros stand for the years before 1700, so that a model with any memory can forecast every year.
    padded = np.concatenate([np.zeros(_N), _SPOTS])
    residuals = _SPOTS - _forecasts("forecast", function, padded, _N + np.arange(_N))
    sums_from_each_year = np.cumsum(residuals[::-1])[::-1]
    refuse_fit_to("forecast", "all the years, the late ones too", sums_from_each_year[:_LONGEST_MEMORY])

    y_hat = _forecasts("forecast", function, _SPOTS, places)
    error, to_beat = rmse(_SPOTS[places], y_hat), _persistence_rmse(places)
    advice = (
        f"But given the true past of each late year, `forecast` has an RMSE of {error:.4g}. Is it the model "
        "that you chose, and does it read its lags as your design matrix does?"
    )
    require_value("forecast_rmse", forecast_rmse, error, rmse_mistakes(_SPOTS[places], y_hat), advice)
    comparison = (
        f"One year ahead you are off by {error:.1f}, and repeating last year's number by {to_beat:.1f}."
    )
    if error > 0.9 * to_beat:
        raise Fault(f"{comparison} One lag cannot tell a rise from a fall, and very many overfit.")
    return comparison


@checkpoint
def check_held_back(final_forecast: Any) -> str:
    """Scores final_forecast on the years from 1950 to 2008, which the lab held back."""
    function = _usable("final_forecast", final_forecast)
    y_hat = _forecasts("final_forecast", function, _ALL_SPOTS, _HELD_BACK)
    y = _ALL_SPOTS[_HELD_BACK]
    error, to_beat = rmse(y, y_hat), _persistence_rmse(_HELD_BACK)
    result = (
        f"From 1950 to 2008 your forecasts are off by {error:.1f}, and repeating last year's number by "
        f"{to_beat:.1f}. The sunspot number averaged {y.mean():.0f} in those years, against "
        f"{_SPOTS.mean():.0f} in yours."
    )
    looks = about_second_looks(__name__, y_hat)
    if error > 0.85 * to_beat:
        raise Fault(f"{result} A good model is at least 15% below the repeat. Is this that of step 5?{looks}")
    return result + looks


def held_back_rmse(forecast: Function) -> float:
    """The number that the last checkpoint reports, for the worked analysis to quote."""
    return rmse(_ALL_SPOTS[_HELD_BACK], _forecasts("forecast", forecast, _ALL_SPOTS, _HELD_BACK))


def _fitted(*columns: Array) -> Array:
    Phi = np.column_stack(columns)
    return Phi @ np.linalg.lstsq(Phi, _SPOTS)[0]


def _places(name: str, years: Any) -> Any:
    """The row of each of the student's validation years."""
    years = numbers(name, years, (-1,))
    if not np.isin(years, _YEARS).all():
        raise Fault(
            f"`{name}` should hold years from 1700 to 1949, such as `year[rows]`, and not row numbers."
        )
    if len(np.unique(years)) < len(years):
        raise Fault(f"`{name}` has some years more than once. Draw them without replacement.")
    if not 25 <= len(years) <= 100:
        raise Fault(f"`{name}` should hold the validation years, about 50, but it has {len(years)}.")
    return np.searchsorted(_YEARS, years)


def _late_places(late_years: Any) -> Any:
    places = _places("late_years", late_years)
    if places.min() != _N - len(places):
        raise Fault(
            "`late_years` should run without a gap up to 1949, so that every training year is earlier."
        )
    return places


def _validate(split: str, places: Any, model: Any, reported: Any) -> tuple[float, float]:
    """The validation RMSE of a model of the year, and that of the training years' mean."""
    name = f"{split}_model"
    y_hat = predictions(name, model, _YEARS)
    residuals = _SPOTS - y_hat
    refuse_fit_to(name, "all 250 years", residuals.sum())
    refuse_fit_to(name, "the validation years", residuals[places].sum())
    training = np.setdiff1d(np.arange(_N), places)
    error = rmse(_SPOTS[places], y_hat[places])
    mistakes = {
        "That is the error on the training years. Measure it on the validation years.": rmse(
            _SPOTS[training], y_hat[training]
        ),
        **rmse_mistakes(_SPOTS[places], y_hat[places]),
    }
    advice = f"But `{name}` has an RMSE of {error:.4g} on `{split}_years`. It must take years, such as 1850."
    require_value(f"{split}_rmse", reported, error, mistakes, advice)
    return error, rmse(_SPOTS[places], np.full(len(places), _SPOTS[training].mean()))


def _forecasts(name: str, forecast: Function, series: Array, places: Any) -> Array:
    """Each year's forecast, from the years before it."""

    @wraps(forecast)  # so that an error is traced to the student's line
    def forecast_each(series: Array) -> list[Any]:
        return [forecast(series[:place].copy()) for place in places]

    return np.array([number(f"{name}(past)", each) for each in result_of(name, forecast_each, series)])


def _persistence_rmse(places: Any) -> float:
    return rmse(_ALL_SPOTS[places], _ALL_SPOTS[places - 1])


def _usable(name: str, forecast: Any) -> Function:
    """The function, unless its code has a fault that shows on the years that the student has."""
    function = as_function(name, forecast)
    places = np.arange(_N - 50, _N)
    y_hat = _forecasts(name, function, _SPOTS, places)
    if np.ptp(y_hat) == 0:
        raise Fault(f"`{name}` always says the same. It must read the end of `past`, and not `spots`.")
    if np.allclose(y_hat, _SPOTS[places - 1], atol=0.5):
        raise Fault(
            f"`{name}` only repeats the last year. If your training error was 0, each target was among its "
            "own lags. The row for `spots[n]` must end at `spots[n - 1]`."
        )
    error = rmse(_SPOTS[places], y_hat)
    if error > 0.8 * _persistence_rmse(places):
        for K in range(2, _LONGEST_MEMORY):
            if rmse(_SPOTS[places], _with_lags_reversed(name, function, places, K)) < 0.8 * error:
                raise Fault(
                    f"`{name}` does well if its last {K} years are reversed. So it reads its lags in the "
                    "opposite order to your design matrix."
                )
    return function


def _with_lags_reversed(name: str, forecast: Function, places: Any, K: int) -> Array:
    def reversing(past: Array) -> Any:
        return forecast(np.concatenate([past[:-K], past[-K:][::-1]]))

    return _forecasts(name, reversing, _SPOTS, places)
