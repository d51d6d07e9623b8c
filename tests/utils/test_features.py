import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import PolynomialFeatures

import course_utils as cu
from course_utils import datasets


@given(st.integers(1, 4), st.integers(0, 5))
def test_polynomial_features_and_their_count_are_scikit_learn_s(n_inputs, degree):
    X = np.random.default_rng(0).normal(size=(6, n_inputs))
    expected = PolynomialFeatures(degree).fit_transform(X)
    assert cu.polynomial_features(X, degree) == pytest.approx(expected)
    assert cu.count_monomials(n_inputs, degree) == expected.shape[1]


def test_a_flat_list_is_one_feature_and_whole_numbers_do_not_overflow():
    assert cu.polynomial_features([2, 1000], 7)[:, -1].tolist() == [128, 1e21]


def test_the_other_bases_have_their_values():
    assert cu.sinusoid_features([0.25], 4)[0] == pytest.approx([1, 1, 0, 0, -1])
    assert cu.gaussian_features([0.25], 2)[0] == pytest.approx([1, 1, np.exp(-0.5)])
    assert cu.step_features([0.5], 3)[0].tolist() == [1, 1, 1, 0]
    assert cu.exponential_features([np.log(2)], 2)[0] == pytest.approx([1, 0.5, 0.25])


@pytest.mark.parametrize(
    "X, degree, cause",
    [
        (np.ones((1000, 100)), 5, "96,560,646 features need 772 GB"),
        (np.ones((2, 1000)), 1000, "too large"),
        ([1.0], 10**6, "too large"),
        ([1e200], 2, "overflow"),
        ([1, 2], -1, "degree"),
        ([1, 2], 1.5, "whole number"),
        ([1, np.nan], 2, "NaN or infinite value in row 1"),
        ([[1, 2], [3]], 2, "equal length"),
        (["tall"], 2, "real numbers"),
        ([1j], 2, "real numbers"),
        ([], 2, "empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, degree, cause):
    with pytest.raises(ValueError, match=cause):
        cu.polynomial_features(X, degree)


@pytest.mark.parametrize("name", ["noisy_sine", "blobs", "rings", "ellipses", "xor", "moons"])
def test_noise_scales_one_fixed_draw(name):
    def points(noise, sample=3):
        return np.column_stack(getattr(datasets, name)(noise=noise, sample=sample))

    assert points(0.2) == pytest.approx((points(0.0) + points(0.4)) / 2)
    assert not np.allclose(points(0.2), points(0.4)) and not np.allclose(points(0.2), points(0.2, sample=4))


def test_the_real_data_is_whole():
    species, counts = np.unique(datasets.penguins()["species"], return_counts=True)
    assert dict(zip(species, counts)) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    year, ppm = datasets.mauna_loa()
    assert (int(year[0]), int(year[-1])) == (1958, 2001) and 310 < ppm.min() < ppm.max() < 375
