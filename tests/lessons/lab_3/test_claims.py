"""The claims of lab 3 and of its worked analysis, which is run with several seeds."""

import numpy as np
import pytest
from scipy.signal import find_peaks

from course_utils.exercises.labs import lab3 as lab
from lessons import labs

year, spots = lab.sunspots()
PEAKS, _ = find_peaks(spots, distance=6, height=30)


@pytest.fixture(scope="module")
def analyses():
    return labs.analyses("lab_3_sunspots")


def test_the_cycles_are_as_described():
    assert year.tolist() == list(range(1700, 1950)) and lab._TABLE["year"][-1] == 2008
    assert len(PEAKS) == 23 and year[PEAKS[[0, -1]]].tolist() == [1705, 1947]
    assert np.diff(PEAKS).min() < 9 and np.diff(PEAKS).max() > 15 and np.diff(PEAKS).mean() == 11
    assert 3 < spots[PEAKS].max() / spots[PEAKS].min() < 3.5


def test_one_wave_removes_little_and_is_out_of_step_in_the_late_1700s(analyses):
    a = analyses[0]
    wave, then = a.fitted_wave(a.period), (year >= 1775) & (year < 1800)
    assert 0.8 < a.cycle_rmse / spots.std() < 0.85
    assert (
        np.corrcoef(wave[then], spots[then])[0, 1]
        < 0
        < np.corrcoef(wave[then], spots[np.roll(then, -4)])[0, 1]
    )


def test_a_random_split_flatters_because_its_years_have_neighbors(analyses):
    assert np.corrcoef(spots[1:], spots[:-1])[0, 1] > 0.8
    for a in analyses:
        assert a.random_rmse < a.late_rmse / 2 and a.random_rmse < lab.held_back_rmse(a.final_forecast)
        training = year[~a.is_chosen]
        assert np.mean([np.abs(training - each).min() == 1 for each in a.random_years]) >= 0.9


def test_the_late_forecast_goes_flat_and_is_about_as_good_as_the_mean(analyses):
    a = analyses[0]
    assert np.ptp(a.late_model(year[year >= 1910])) < 0.1
    assert 0.95 < a.late_rmse / labs.root_mean_square(spots[200:] - spots[:200].mean()) < 1


def test_the_second_lag_is_the_largest_gain(analyses):
    a = analyses[0]
    assert 0.95 < a.lag_errors[0] / a.baseline_rmse < 1 and np.argmin(np.diff(a.lag_errors)) == 0
    assert 7 <= a.K <= 11


def test_the_held_back_errors_are_larger_and_so_are_the_cycles(analyses):
    a, series = analyses[0], lab._ALL_SPOTS
    residuals = np.array([series[n] - a.final_forecast(series[:n]) for n in range(a.K, len(series))])
    error = labs.root_mean_square(residuals[-59:])
    repeat = labs.root_mean_square(np.diff(series)[-59:])
    assert f"RMSE was {error:.0f}," in " ".join(a.page.text.split())
    assert a.forecast_rmse < error < 0.7 * repeat and repeat > a.baseline_rmse
    assert np.corrcoef(np.abs(residuals), series[a.K :])[0, 1] > 0.3
    assert series[250:].std() / series[200:250].std() >= error / a.forecast_rmse
