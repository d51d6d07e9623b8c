"""The claims of lab 2 and of its worked analysis, which is run with several seeds."""

import numpy as np
import pytest

from course_utils import NotSeparableError, fit_svm
from course_utils.exercises.labs import lab2 as lab
from lessons import labs

X, y, names = lab.tumors()


@pytest.fixture(scope="module")
def analyses():
    return labs.analyses("lab_2_tumors")


def test_the_data_is_as_described():
    assert X.shape == (398, 30) and len(lab._HELD_BACK) == 171 and not lab._GIVEN.count_shared(lab._HELD_BACK)
    assert 58 <= np.sum(lab._HELD_BACK.y > 0) <= 62 and np.sum(lab._ALL.y > 0) == 212
    assert [name.startswith("worst") for name in names] == [False] * 20 + [True] * 10


def test_all_30_inputs_separate_the_classes_and_the_two_that_are_drawn_nearly_do():
    Z = lab._GIVEN.standardize(X)
    assert np.all(fit_svm(Z, y).predict(Z) == y)
    pair = Z[:, [20, 27]]
    with pytest.raises(NotSeparableError):
        fit_svm(pair, y)
    assert np.mean(fit_svm(pair, y, 1).predict(pair) == y) > 0.9 and np.all(pair[y == 1].mean(axis=0) > 0)


def test_in_their_own_units_the_areas_make_the_distances():
    variances = X.var(axis=0)
    areas = ["area" in name for name in names]
    assert variances.max() / variances.min() > 100_000**2 and variances[areas].sum() > 0.99 * variances.sum()


def test_the_hard_margin_is_thin_errs_on_new_tumors_and_is_the_right_end_of_the_plot(analyses):
    for a in analyses:
        assert a.hard_errors > 0 == a.training[-1] and a.soft.margin > 1.5 * a.hard_margin
        assert a.fits[-1].margin == pytest.approx(a.hard_margin, rel=1e-4)


def test_the_soft_margin_is_better_on_average_but_not_every_time(analyses):
    for a in analyses:
        assert a.soft_mean < a.hard_mean and any(soft >= hard for hard, soft in a.counts)


def test_the_threshold_goes_down_and_too_high_is_worse_than_too_low(analyses):
    for a in analyses:
        higher, lower = (np.dot([10, 1], a.errors_at(a.threshold + shift)) for shift in (1.5, -1.5))
        assert a.threshold < 0 and higher > lower


def test_the_held_back_cost_is_above_the_tuned_one_and_rests_on_few_tumors(analyses):
    for a in analyses:
        y_hat, truth = a.final_model(lab._HELD_BACK.X), lab._HELD_BACK.y
        assert a.found == (np.sum(y_hat < truth), np.sum(y_hat > truth))
        assert np.dot([10, 1], a.found) / 171 > a.costs.min() / 133
    assert pytest.approx(0.3, abs=0.01) == (1 - 1 / 50) ** 60
