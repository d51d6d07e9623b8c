"""Lesson 10's kinds against scikit-learn's preprocessing."""

import numpy as np
from practice.drawn import agrees
from scipy.stats import sem
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from course_practice.bank import lesson10


@agrees(lesson10.scale_a_new_row)
def test_scale_a_new_row(q):
    return MinMaxScaler((-1, 1)).fit(q.train[:, None]).transform(q.held[:, None])[:, 0]


@agrees(lesson10.beat_the_baseline)
def test_beat_the_baseline(q):
    baseline, wrong = np.mean(np.arange(q.H) < q.rare), np.arange(q.H) < q.wrong
    gap = (baseline - wrong.mean()) / sem(wrong, ddof=0)
    assert abs(gap - 2) > 0.5
    return baseline, sem(wrong, ddof=0), "Yes" if gap > 2 else "No"


@agrees(lesson10.one_hot_columns)
def test_one_hot_columns(q):
    rng = np.random.default_rng(0)
    hot = OneHotEncoder(sparse_output=False).fit_transform(rng.integers([q.first, q.second], size=(200, 2)))
    Phi = np.c_[np.ones(200), rng.normal(size=(200, q.D)), hot]
    return Phi.shape[1], np.linalg.matrix_rank(Phi)
