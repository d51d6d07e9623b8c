"""3. Regularization"""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from .. import (
    Variant,
    integers,
    kind,
    listing,
    number,
    one_of,
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from ._shared import INPUTS, three_fits, wave, which

LESSON = "03_regularization"
RIDGE = r"$\tfrac12 \sum_n (y_n - \hat y_n)^2$"


@kind(LESSON, "Ridge regression in closed form", "compute", minutes=4)
def ridge_with_one_weight(rng: Generator) -> Variant:
    """Ridge regression with one weight"""
    x = integers(rng, -3, 4, 3, zero=False, distinct=True)
    y = integers(rng, -5, 7, 3)
    top = x @ y
    bottom = x @ x
    lam = one_of(rng, [10, 20, 25, 40, 50]) - bottom  # so that the division is easy
    require(top != 0 and 1 <= lam <= 20)
    return Variant(
        rf"The model $\hat y = w x$ is fitted by minimizing {RIDGE} plus $\tfrac\lambda2 w^2$."
        + table({"$x$": x, "$y$": y}),
        [
            number(
                rf"What is $w$ when $\lambda = {lam}$?",
                top / (bottom + lam),
                [
                    (top / bottom, "That is least squares, with no penalty."),
                    (top / (bottom + lam / 2), r"The derivative of $\tfrac\lambda2 w^2$ is $\lambda w$."),
                ],
                marks=2,
            ),
            number(
                r"Which $\lambda$ makes $w$ a third of the least-squares weight?",
                2 * bottom,
                [(3 * bottom, r"That is the whole denominator, $\sum_n x_n^2 + \lambda$.")],
            ),
        ],
        steps(
            r"$w = \sum_n x_n y_n \,/\, (\sum_n x_n^2 + \lambda) "
            f"= {top} / ({bottom} + {lam}) = {tex(top / (bottom + lam))}$.",
            rf"The denominator must triple, to {3 * bottom}. So $\lambda = {2 * bottom}$.",
        ),
        given=dict(x=x, y=y, lam=lam),
    )


@kind(LESSON, "Gradient descent and weight decay", "compute", minutes=3)
def weight_decay(rng: Generator) -> Variant:
    """One step of gradient descent with weight decay"""
    w, gradient = integers(rng, -6, 6, 2, zero=False)
    eta, lam = one_of(rng, [0.1, 0.2]), integers(rng, 1, 4)
    factor = 1 - eta * lam
    after = factor * w - eta * gradient
    return Variant(
        r"We minimize $E + \tfrac\lambda2 \Vert w \Vert^2$ by gradient descent, "
        rf"with $\lambda = {lam}$ and $\eta = {eta}$. "
        rf"One weight is $w_j = {w}$, and $\partial E / \partial w_j = {gradient}$.",
        [
            number(
                "What is this weight after one step?",
                after,
                [
                    (w - eta * gradient, "The penalty has a gradient too."),
                    (2 * w - after, "Step against the gradient."),
                    (
                        w - eta * (gradient + lam * w / 2),
                        r"The derivative of $\tfrac\lambda2 w^2$ is $\lambda w$.",
                    ),
                ],
            ),
            number(
                "Another weight is 10, and has no effect on $E$. What is it after two steps?",
                10 * factor**2,
                [(10 - 20 * eta * lam, "The second step starts from a smaller weight.")],
            ),
        ],
        steps(
            r"$(1 - \eta \lambda)\, w_j - \eta\, \partial E / \partial w_j "
            f"= {products([factor, -eta], [w, gradient])} = {tex(after)}$.",
            f"Each step multiplies it by ${tex(factor)}$, which leaves ${tex(10 * factor**2)}$.",
        ),
        given=dict(w=w, gradient=gradient, eta=eta, lam=lam),
    )


@kind(LESSON, "The effect of the regularization strength", "read", minutes=2)
def match_fits_to_strengths(rng: Generator) -> Variant:
    """Match ridge fits to their strengths"""
    x, y, truth = wave(rng, 11)
    powers = [integers(rng, 1, 2), integers(rng, -3, -2), integers(rng, -12, -10)]
    Phi, at_inputs = (np.vander(2 * inputs - 1, 11) for inputs in (x, INPUTS))
    curves = [at_inputs @ np.linalg.solve(Phi.T @ Phi + 10.0**k * np.eye(11), Phi.T @ y) for k in powers]
    under, good, over = (np.std(curve - truth) for curve in curves)
    require(2.2 * good < min(under, over) and over < 0.8)
    (large, middle, small), figure = three_fits(rng, x, y, curves)
    return Variant(
        r"Ridge regression of degree 10 is fitted to the same points three times, with $\lambda$ equal to "
        + listing(f"$10^{{{k}}}$" for k in powers[::-1])
        + ", in some order.",
        [
            which(
                rf"Which has $\lambda = 10^{{{powers[0]}}}$?", large, "A strong penalty flattens the curve."
            ),
            which(r"Which has the largest $\Vert w \Vert$?", small, "Wiggles need large weights."),
            which(
                "Which would a validation set select?",
                middle,
                "A validation set favors the fit that follows the wave and not the noise.",
            ),
        ],
        r"As $\lambda$ rises, the training error rises and $\Vert w \Vert$ falls. "
        f"So the order is {small}, {middle}, {large}. {small} overfits, and {large} underfits.",
        figure,
        given=dict(x=x.tolist(), y=y.tolist(), truth=truth.round(2).tolist()),
    )


@kind(LESSON, "Should the bias be penalized?", "objective", minutes=5)
def with_and_without_the_bias(rng: Generator) -> Variant:
    """Ridge regression with and without a penalty on the bias"""
    x, y = np.array(one_of(rng, [(-1, 0, 1), (-2, 0, 2), (-2, 1, 1)])), integers(rng, 2, 15, 3)
    lam, mean = one_of(rng, [1, 2, 7]), y.sum() / 3
    slope = x @ y / (x @ x + lam)
    require(mean % 1 == 0 and slope and 4 * slope % 1 == 0)
    return Variant(
        rf"The line $\hat y = w_0 + w_1 x$ is fitted by minimizing {RIDGE} plus a penalty, "
        rf"with $\lambda = {lam}$." + table({"$x$": x, "$y$": y}),
        [
            number(
                r"With the penalty $\tfrac\lambda2 w_1^2$, what is $w_0$?",
                mean,
                [(y.sum() / (3 + lam), "This penalty leaves the bias free.")],
            ),
            number("And what is $w_1$?", slope, [(x @ y / (x @ x), "The slope is penalized.")]),
            number(
                r"With the penalty $\tfrac\lambda2 (w_0^2 + w_1^2)$, what is $w_0$?",
                y.sum() / (3 + lam),
                [(mean, "Now the bias is pulled toward 0.")],
            ),
        ],
        "The inputs add up to 0, so each weight has an equation of its own.\n\n"
        + steps(
            f"$3 w_0 = {y.sum()}$, so $w_0 = {tex(mean)}$, the mean target.",
            rf"$({x @ x} + {lam})\, w_1 = {x @ y}$, so $w_1 = {tex(slope)}$.",
            rf"$(3 + {lam})\, w_0 = {y.sum()}$, so $w_0 = {tex(y.sum() / (3 + lam))}$.",
        ),
        given=dict(x=x, y=y, lam=lam),
    )


@kind(LESSON, "The L2 penalty", "compute", minutes=3)
def compare_two_candidates(rng: Generator) -> Variant:
    """Which weights does the objective prefer?"""
    u, v = integers(rng, -5, 5, 2, zero=False), integers(rng, -2, 2, 2, zero=False)
    cost, even, lam = integers(rng, 1, 5), one_of(rng, [0.5, 1, 2, 3, 4, 5]), one_of(rng, [2, 4])
    saved = (u @ u - v @ v) / 2
    require(saved > 0 and even * saved % 1 == 0)
    other = cost + even * saved
    return Variant(
        r"Ridge regression minimizes $J = E + \tfrac\lambda2 \Vert w \Vert^2$. "
        f"The weights ${vector(u)}$ have the cost $E = {cost}$, "
        f"and the weights ${vector(v)}$ have $E = {tex(other)}$.",
        [
            number(
                rf"What is $J$ for the first weights, if $\lambda = {lam}$?",
                cost + lam * (u @ u) / 2,
                [
                    (cost + lam * (u @ u), r"The penalty has a factor $\tfrac12$."),
                    (cost + lam * norm(u) / 2, "The length is squared."),
                ],
            ),
            number(
                r"Above which $\lambda$ do the second weights have the lower $J$?",
                even,
                [(even / 2, r"The penalty has a factor $\tfrac12$.")],
            ),
        ],
        steps(
            rf"$J = {cost} + {products(lam, u @ u / 2)} = {tex(cost + lam * (u @ u) / 2)}$.",
            rf"The objectives ${cost} + {tex(u @ u / 2)} \lambda$ and "
            rf"${tex(other)} + {tex(v @ v / 2)} \lambda$ are equal at $\lambda = {tex(even)}$.",
        ),
        given=dict(u=u, v=v, costs=(cost, other), lam=lam),
    )


@kind(LESSON, "Real data: penguins, and the scale of a feature", "compute", minutes=3)
def change_of_unit(rng: Generator) -> Variant:
    """What a change of unit does to the penalty"""
    factor, lam, w = (
        one_of(rng, [2, 4, 5, 10]),
        one_of(rng, [0.5, 1, 2, 3]),
        one_of(rng, [-60, -20, 20, 40, 100]),
    )
    return Variant(
        rf"Ridge regression for $\hat y = w x$, with $\lambda = {tex(lam)}$, gives $w = {w}$. "
        f"A change of unit then multiplies every input by {factor}.",
        [
            number(
                "Which weight now gives the same predictions?",
                w / factor,
                [(w * factor, "Larger inputs need a smaller weight.")],
            ),
            number(
                r"Which $\lambda$ makes ridge regression find that weight?",
                lam * factor**2,
                [
                    (lam * factor, "The penalty is on the square of the weight."),
                    (
                        lam / factor**2,
                        r"The weight is smaller, so the same penalty needs a larger $\lambda$.",
                    ),
                    (lam, "The penalty depends on the unit."),
                ],
            ),
        ],
        steps(
            f"${w} / {factor} = {tex(w / factor)}$.",
            f"Every weight's square is divided by {factor**2}. "
            rf"To keep the objective the same, $\lambda = {tex(lam * factor**2)}$.",
        ),
        given=dict(factor=factor, lam=lam, w=w),
    )


@kind(LESSON, "Changing the loss function", "objective", minutes=3)
def two_losses(rng: Generator) -> Variant:
    """The best constant under two losses"""
    y = rng.permutation([*integers(rng, 1, 9, 4, distinct=True), integers(rng, 20, 60)])
    require(y.sum() % 5 == 0)
    mean, median = y.mean(), np.median(y)
    return Variant(
        rf"The constant model $\hat y = w$ is fitted to the targets {listing(y)}, with no penalty.",
        [
            number(
                r"Which $w$ minimizes $\tfrac12 \sum_n (y_n - w)^2$?",
                mean,
                [(median, "That is the answer for the absolute loss.")],
            ),
            number(
                r"Which $w$ minimizes $\sum_n \lvert y_n - w \rvert$?",
                median,
                [(mean, "Here each target pulls with the same strength, however far it is.")],
            ),
        ],
        steps(
            rf"The derivative $\sum_n (w - y_n)$ is zero at the mean, ${tex(mean)}$.",
            "Raising $w$ helps as long as more targets are above it than below. "
            f"So the best is the median, ${tex(median)}$, and the size of the outlier does not matter.",
        ),
        given=dict(y=y),
    )


statements = true_or_false(
    LESSON,
    (
        "The effect of the regularization strength",
        r"Raising $\lambda$ can never lower the training error of ridge regression.",
        r"Raising $\lambda$ can never lower the test error of ridge regression.",
        "The penalty pulls the weights away from the best fit to the training set. "
        "That often helps on new data.",
    ),
    (
        "The effect of the regularization strength",
        r"With every weight penalized, raising $\lambda$ can never make the ridge weights longer.",
        r"With every weight penalized, raising $\lambda$ can never make the ridge weights shorter.",
        r"A larger $\lambda$ gives the penalty more importance, so $\Vert w \Vert$ falls or stays.",
    ),
    (
        "Ridge regression in closed form",
        r"With $\lambda > 0$ on every weight, "
        "ridge regression has exactly one solution even if two features are identical.",
        r"With $\lambda = 0$ on every weight, "
        "ridge regression has exactly one solution even if two features are identical.",
        r"$\Phi^\top \Phi + \lambda I$ is invertible for every $\lambda > 0$. "
        "Without the penalty, only the sum of the two weights is determined.",
    ),
    (
        "Should the bias be penalized?",
        "If the bias is not penalized, adding 10 to every target adds 10 to every prediction.",
        "If the bias is penalized, adding 10 to every target adds 10 to every prediction.",
        "A free bias absorbs the shift. A penalized one is pulled toward 0.",
    ),
    (
        "Early stopping",
        "Stopping gradient descent sooner, from $w = 0$, acts like a stronger penalty.",
        "Stopping gradient descent sooner, from $w = 0$, acts like a weaker penalty.",
        "The weights start at zero, and have had less time to grow.",
    ),
    (
        "Gradient descent and weight decay",
        "A learning rate that is too large can make gradient descent diverge.",
        "A learning rate that is too small can make gradient descent diverge.",
        "A large step can pass the minimum by more each time. A small one is only slow.",
    ),
)
