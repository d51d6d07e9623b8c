"""Lab 3's checkpoints pass sound analyses by any route, and name the usual errors."""

from functools import cache

import numpy as np
import pytest
from lessons.labs import root_mean_square
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import Ridge

from course_utils import fit_least_squares, gaussian_features, sinusoid_features
from course_utils.exercises.labs import lab3 as lab
from lessons import labs

year, spots = lab.sunspots()


def numpy_fit(Phi, y, lam):
    """Each route gives a function of a design matrix. This one penalizes the bias too."""
    w = np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)
    return lambda rows: rows @ w


def course_fit(Phi, y, lam):
    return fit_least_squares(Phi, y, lam, penalize_bias=False).predict


def sklearn_fit(Phi, y, lam):
    return Ridge(alpha=lam).fit(Phi, y).predict


ROUTES = {  # the solver, the step between periods, the number of bumps, the first late year, and K
    "numpy": (numpy_fit, 1, 100, 1880, 2),
    "course_utils": (course_fit, 0.1, 125, 1900, 9),
    "sklearn": (sklearn_fit, 0.25, 150, 1915, 20),
}


@cache
def analysis(route, seed):
    fit, step, size, first_late, K = ROUTES[route]

    def wave_error(Phi):
        return root_mean_square(spots - fit(Phi, spots, 1e-9)(Phi))

    def of_the_year(rows, size=size):
        inner = fit(gaussian_features((year[rows] - 1700) / 250, size), spots[rows], 0.1)
        return lambda years: inner(gaussian_features((years - 1700) / 250, size))

    def error(model, years):
        return root_mean_square(spots[years - 1700] - model(years))

    def of_the_past(series, K=K):
        windows = sliding_window_view(series, K + 1)
        inner = fit(np.column_stack([np.ones(len(windows)), windows[:, :-1]]), windows[:, -1], 1e-6)
        return lambda past: inner(np.append(1, past[-K:])[None])

    def late_error(model):
        return root_mean_square([spots[n] - model(spots[:n]) for n in late_years - 1700])

    period = min(np.arange(9, 13, step), key=lambda P: wave_error(sinusoid_features(year, 2, P)))
    cycle_rmse = wave_error(sinusoid_features(year, 2, period))
    random_years = np.random.default_rng(seed).choice(year, 50, replace=False)
    is_training = ~np.isin(year, random_years)
    random_model = of_the_year(is_training)
    random_rmse = error(random_model, random_years)
    late_years = year[year >= first_late]
    late_model = of_the_year(year < first_late)
    late_rmse = error(late_model, late_years)
    forecast = of_the_past(spots[year < first_late])
    forecast_rmse = late_error(forecast)
    final_forecast = of_the_past(spots)
    return globals() | locals()


@pytest.mark.parametrize("seed", labs.SEEDS)
@pytest.mark.parametrize("route", ROUTES)
def test_a_sound_analysis_passes(route, seed):
    labs.assert_passes("lab_3_sunspots", analysis(route, seed))


WAVE = "Phi = sinusoid_features(year, 2, period)\n"
REPORT = "\nforecast_rmse = late_error(forecast)"
MISTAKES = {
    lab.check_cycle: {
        "Give it in years": "period /= 2 * np.pi",
        "no bias": WAVE
        + "cycle_rmse = root_mean_square(spots - numpy_fit(Phi[:, 1:], spots, 0)(Phi[:, 1:]))",
        "without the cosine": WAVE + "cycle_rmse = wave_error(Phi[:, :2])",
        "square root": "cycle_rmse **= 2",
        "several dips": "period = 10\n" + WAVE + "cycle_rmse = wave_error(Phi)",
    },
    lab.check_random: {
        "not row numbers": "random_years = random_years - 1700",
        "more than once": "random_years = np.random.default_rng(0).choice(year, 50)",
        "about 50": "random_years = year[is_training]",
        "follow one another": "random_years = year[200:]",
        "over all 250 years": "random_model = of_the_year(year > 0)",
        "over the validation years": "random_model = of_the_year(~is_training)",
        "on the training years": "random_rmse = error(random_model, year[is_training])",
        "the other rows": "inner = random_model\n"
        "random_model = lambda years: inner(1700 + 249 * (years - years.min()) / np.ptp(years))",
        "narrower bumps": "random_model = of_the_year(is_training, 10)\n"
        "random_rmse = error(random_model, random_years)",
    },
    lab.check_late: {
        "without a gap": "late_years = random_years",
        "too good": "late_model = random_model; late_rmse = error(late_model, late_years)",
        "over all 250 years": "late_model = of_the_year(year > 0)",
    },
    lab.check_forecast: {
        "the late ones too": "forecast = of_the_past(spots)" + REPORT,
        "its own lags": "rows = sliding_window_view(spots[:200], 9)\n"
        "w = np.linalg.lstsq(rows, rows[:, -1])[0]\n"
        "forecast = lambda past: past[-9:] @ w",
        "opposite order": "inner = forecast; forecast = lambda past: inner(past[::-1][:9])",
        "always says the same": "inner = forecast; forecast = lambda past: inner(spots)",
        "a rise from a fall": "forecast = of_the_past(spots[:200], 1)" + REPORT,
        "very many overfit": "forecast = of_the_past(spots[:200], 80)" + REPORT,
        "a single number": "forecast = lambda past: past[-9:] * 0.1",
    },
    lab.check_held_back: {
        "15% below": "final_forecast = lambda past: late_model(np.array([1700 + len(past)]))",
    },
}


@pytest.mark.parametrize(
    "check, phrase", [(check, phrase) for check in MISTAKES for phrase in MISTAKES[check]]
)
def test_the_usual_error_is_named(check, phrase):
    labs.assert_named(phrase, check, analysis("course_utils", 0), MISTAKES[check][phrase])
