"""The appendix's kinds against SciPy's sigmoid and numerical derivatives."""

import numpy as np
from practice.drawn import agrees
from practice.solvers import derivative
from scipy.special import expit, logit
from scipy.stats import bernoulli

from course_practice.bank import appendix


def cost(w, q, lam=0):
    return -bernoulli.logpmf(q.y, expit(w * q.x)).sum() + lam / 2 * w**2


@agrees(appendix.odds)
def test_odds(q):
    return np.exp(logit(q.p)), expit(logit(q.p) + q.rise * np.log(q.factor))


@agrees(appendix.gradient_step)
def test_gradient_step(q):
    slope = derivative(lambda w: cost(w, q), 0)
    return slope, -q.eta * slope


@agrees(appendix.newton_step)
def test_newton_step(q):
    def slope(at):
        return derivative(lambda w: cost(w, q, q.lam), at)

    return derivative(slope, 0), -slope(0) / derivative(slope, 0)
