"""The claims of lab 1 and of its worked analysis, which is run with several seeds."""

import numpy as np
import pytest

from course_utils import count_monomials, fit_polynomial, rmse
from course_utils.exercises.labs import lab1 as lab
from lessons import labs

X, y, names = lab.cars()
CYLINDERS, DISPLACEMENT, HORSEPOWER, WEIGHT, ACCELERATION, YEAR = X.T


@pytest.fixture(scope="module")
def analyses():
    return labs.analyses("lab_1_cars")


def best(errors, degree):
    return min(error for (d, _), error in errors.items() if d == degree)


def test_the_data_is_as_described():
    assert X.shape == (300, 6) and len(lab._HELD_BACK) == 92 and not lab._GIVEN.count_shared(lab._HELD_BACK)
    assert (YEAR[0], YEAR[-1]) == (1970, 1982) and np.all(np.diff(YEAR) >= 0)
    assert [count_monomials(6, degree) for degree in (2, 3)] == [28, 84]


def test_weight_is_the_best_single_input_and_its_curve_flattens():
    assert names[np.argmin([rmse(y, fit_polynomial(x, y, 2).predict(x)) for x in X.T])] == "weight"
    light, _, heavy = -np.diff(fit_polynomial(WEIGHT, y, 2).predict([2000, 2500, 4000, 4500]))
    assert light > 2 * heavy > 0
    with_weight = np.corrcoef([WEIGHT, DISPLACEMENT, HORSEPOWER, YEAR])[0]
    assert min(with_weight[1:3]) > 0.85 and abs(with_weight[3]) < 0.4 and np.corrcoef(YEAR, y)[0, 1] > 0.5


def test_the_linear_model_s_residuals_make_a_u(analyses):
    for a in analyses:
        residuals = (a.y_val - a.y_hat)[np.argsort(a.y_hat)]
        assert residuals[:15].mean() > 0 > residuals[25:75].mean() and residuals[-15:].mean() > 0


def test_the_search_supports_a_curve_and_a_moderate_penalty(analyses):
    for a in analyses:
        smallest, largest = a.lams[0], a.lams[-1]
        assert a.degree > 1 and 0.1 <= a.lam <= 100 and a.validation_rmse < 0.92 * a.linear_rmse
        assert best(a.errors, 1) > 0.96 * a.errors[1, smallest]
        assert (
            a.errors[3, smallest] > 1.15 * best(a.errors, 3)
            and abs(best(a.errors, 3) - best(a.errors, 2)) < 0.5
        )
        assert all(a.errors[degree, largest] > 1.15 * best(a.errors, degree) for degree in a.degrees)


def test_degree_3_wins_on_some_splits_and_an_rmse_from_100_cars_is_uncertain_by_three_tenths(analyses):
    errors = []
    for seed in range(30):
        train, rest = np.split(np.random.default_rng(seed).permutation(300), [200])
        models = [analyses[0].fit_ridge(X[train], y[train], degree, 10) for degree in (2, 3)]
        errors.append([rmse(y[rest], model(X[rest])) for model in models])
    assert 3 < np.sum(np.argmin(errors, axis=1)) < 27 and 0.2 < np.std(errors, axis=0)[0] < 0.4


def test_with_20_cars_a_tiny_penalty_overfits_and_degree_1_often_wins(analyses):
    for a in analyses:
        for degree in (2, 3):
            assert rmse(a.y_few, a.fit_ridge(a.X_few, a.y_few, degree, a.lams[0])(a.X_few)) < 0.5
            assert a.few_errors[degree, a.lams[0]] > 1.2 * a.validation_rmse
        assert a.winners.count(1) >= 2 and np.mean(a.lowest) > 1.1 * a.validation_rmse


def test_the_held_back_error_is_about_as_expected_and_now_and_then_twice_as_large(analyses):
    for a in analyses:
        residuals = lab._HELD_BACK.y - a.final_model(lab._HELD_BACK.X)
        error = labs.root_mean_square(residuals)
        assert f"RMSE was {error:.1f} mpg" in " ".join(a.page.text.split())
        assert abs(error - a.validation_rmse) < 0.8 and 0.01 < np.mean(np.abs(residuals) > 2 * error) < 0.1
