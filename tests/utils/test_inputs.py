"""Every entry point of the mathematics reads an array of any type rightly, or says why it cannot."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils import datasets

x, y = np.array([0.0, 100, 120, 1]), np.array([0, 1, 1, 0])
CALLS = {
    "polynomial_features": lambda v: cu.polynomial_features(v, 3),
    "sinusoid_features": lambda v: cu.sinusoid_features(v, 3, period=7),
    "gaussian_features": lambda v: cu.gaussian_features(v, 3),
    "step_features": lambda v: cu.step_features(v, 3),
    "exponential_features": lambda v: cu.exponential_features(v, 3),
    "fit_least_squares Phi": lambda v: cu.fit_least_squares(v, y).w,
    "fit_least_squares y": lambda v: cu.fit_least_squares(x, v).w,
    "fit_least_squares predict": lambda v: cu.fit_least_squares(x, y).predict(v),
    "fit_polynomial x": lambda v: cu.fit_polynomial(v, y, 2).w,
    "fit_polynomial y": lambda v: cu.fit_polynomial(x, v, 2).w,
    "fit_polynomial predict": lambda v: cu.fit_polynomial(x, y, 2).predict(v),
    "rmse y": lambda v: cu.rmse(v, np.uint8([5, 0, 0, 5])),
    "rmse y_hat": lambda v: cu.rmse(np.uint8([5, 0, 0, 5]), v),
    "sigmoid": cu.sigmoid,
    "fit_logistic": lambda v: cu.fit_logistic(v, y, lam=1).w,
    "fit_logistic probability": lambda v: cu.fit_logistic(x, y, lam=1).probability(v),
    "fit_svm": lambda v: cu.fit_svm(v, y, C=1).w,
    "fit_svm scores": lambda v: cu.fit_svm(x, y).decision_function(v),
    "margin X": lambda v: cu.margin(v, y, np.uint8([3]), np.uint8(200)),
    "margin w": lambda v: cu.margin(np.eye(4), y, v, 0),
    "linear_kernel": lambda v: cu.linear_kernel(v, v),
    "polynomial_kernel": lambda v: cu.polynomial_kernel(x, v),
    "rbf_kernel": lambda v: cu.rbf_kernel(v, x, 0.001),
    "fit_kernel_svm": lambda v: cu.fit_kernel_svm(v, y, cu.rbf_kernel, C=1).alpha,
    "fit_kernel_svm scores": lambda v: cu.fit_kernel_svm(x, y, cu.rbf_kernel).decision_function(v),
    "sine": lambda v: datasets.sine(v),
    "noise": lambda v: datasets.noisy_sine(4, noise=v)[1],
}
CLASSIFIERS = [cu.fit_logistic, cu.fit_svm, lambda X, y: cu.fit_kernel_svm(X, y, cu.rbf_kernel)]
days = np.datetime64("2020-01-01") + np.array([0, 1, 1, 0])
masked = np.ma.masked_equal([0, 1, -999, 0], -999)
TIMES = [
    days,
    days.astype("datetime64[ns]"),
    days - days[0],
    np.array([*days[:3], "NaT"], "datetime64[D]"),
    [*days.astype("datetime64[ns]")[:3], 1.5],
    [date(2020, 1, day) for day in (1, 2, 2, 1)],
    pd.Series(days),
    pd.Series(days).dt.tz_localize("UTC"),
    pd.Series(days - days[0]),
]


@pytest.mark.parametrize("name", CALLS)
def test_the_type_of_an_array_does_not_change_the_result(name):
    same = [x.astype(kind) for kind in ("uint8", "int8", "uint64", "float16", "float32", object)]
    same += [
        pd.Series(x, index=[3, 2, 1, 0]).astype(kind) for kind in ("uint8", "Int8", "Float64", "category")
    ]
    for values in [*same, np.ma.array(x, mask=False), x.tolist()]:
        assert np.array_equal(CALLS[name](values), CALLS[name](x)), values
    assert np.array_equal(CALLS[name](x > 1), CALLS[name](1.0 * (x > 1)))


@pytest.mark.parametrize("name", CALLS)
def test_dates_durations_and_masked_values_are_refused(name):
    for values in TIMES:
        with pytest.raises(ValueError, match="dates or durations.*Choose a start and a unit"):
            CALLS[name](values)
    for values in (masked, list(masked), list(masked[:, None])):
        with pytest.raises(ValueError, match="masked value in row 2"):
            CALLS[name](values)


def test_the_conversion_that_the_error_suggests_gives_one_answer_in_any_unit_of_time():
    def count(dates):
        return (dates - np.datetime64("2020-01-01")) / np.timedelta64(1, "D")

    fit = cu.fit_polynomial(count(days), y, 1)
    assert fit.predict(count(pd.Series(days.astype("datetime64[ns]")))) == pytest.approx(y)
    with pytest.raises(ValueError, match="NaN or infinite value in row 3"):
        fit.predict(count(TIMES[3]))


def test_a_data_frame_is_read_by_rows_and_its_gaps_are_found():
    frame = pd.DataFrame({"a": pd.array([1, 200], "UInt8"), "b": [True, False]})
    assert cu.polynomial_features(frame, 2).tolist() == [[1, 1, 1, 1, 1, 1], [1, 200, 0, 40000, 0, 0]]
    with pytest.raises(ValueError, match="dates"):
        cu.polynomial_features(frame.assign(c=days[:2]), 1)
    frame.loc[1, "a"] = pd.NA
    with pytest.raises(ValueError, match="NaN or infinite value in row 1"):
        cu.polynomial_features(frame, 1)


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_labels_of_any_type_come_back_and_bad_ones_are_named(fit):
    X, words = 2.0 * y - 1, np.array(["no", "yes"])[y]
    columns = [pd.Series(words, dtype=kind) for kind in (object, "string", "category")]
    for labels in (np.uint8(255 * y), 2**53 + y, pd.Series(y, dtype="boolean"), *columns):
        assert fit(X, labels).predict(X).tolist() == labels.tolist()
    bad = [(values, "dates") for values in TIMES] + [(masked, "masked"), (["a", 1, 1, "a"], "mixes text")]
    bad += [(["a", "b", gap, "a"], "no label in row 2") for gap in (None, np.nan, pd.NA)]
    for labels, cause in bad:
        with pytest.raises(ValueError, match=cause):
            fit(X, labels)


def test_settings_may_be_small_integers_but_not_durations():
    small = np.uint8
    assert len(cu.monomials(small(1), small(255))) == cu.count_monomials(small(1), small(255)) == 256
    for features in (cu.sinusoid_features, cu.gaussian_features, cu.step_features, cu.exponential_features):
        assert np.array_equal(features([0.3], small(255)), features([0.3], 255))
    assert np.array_equal(cu.fit_svm(x, y, small(200)).alpha, cu.fit_svm(x, y, 200).alpha)
    assert np.array_equal(datasets.blobs(small(255), small(3))[0], datasets.blobs(255, 3)[0])
    for call in (lambda t: cu.polynomial_features(x, t), lambda t: cu.fit_svm(x, y, t)):
        with pytest.raises(ValueError, match="must be a"):
            call(np.timedelta64(2, "ns"))


def test_the_sigmoid_has_its_values_for_unsigned_and_infinite_scores():
    assert cu.sigmoid(np.uint8([0, 1, 2])) == pytest.approx(1 / (1 + np.exp([0, -1, -2])))
    assert cu.sigmoid([-np.inf, np.inf]).tolist() == [0, 1]


@pytest.mark.parametrize("name", ["noisy_sine", "blobs", "rings", "ellipses", "xor", "moons"])
def test_a_data_set_too_large_for_memory_is_refused(name):
    with pytest.raises(ValueError, match="limit is 0.4 GB. Lower n"):
        getattr(datasets, name)(n=10**11)
