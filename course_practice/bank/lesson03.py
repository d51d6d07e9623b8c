"""3. Regularization"""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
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
COST = r"$\tfrac12 \sum_n (y_n - \hat y_n)^2$"


@kind(LESSON, "Ridge regression in closed form", "compute", minutes=4)
def ridge_with_one_weight(rng: Generator) -> Variant:
    """Ridge regression with one weight"""
    x = integers(rng, -3, 4, 3, zero=False, distinct=True)
    y = integers(rng, -5, 7, 3)
    top = x @ y
    bottom = x @ x
    lam = one_of(rng, [10, 20, 25, 40, 50]) - bottom  # so that the division is easy
    require(top != 0 and 1 <= lam <= 20)

    text = rf"The model $\hat y = w x$ is fitted by minimizing {COST} plus $\tfrac\lambda2 w^2$."
    text += table({"$x$": x, "$y$": y})
    parts = [
        number(
            rf"What is $w$ when $\lambda = {lam}$?",
            top / (bottom + lam),
            slips=[
                (top / bottom, "That is least squares, with no penalty."),
                (top / (bottom + lam / 2), r"The derivative of $\tfrac\lambda2 w^2$ is $\lambda w$."),
            ],
            marks=2,
        ),
        number(
            r"Which $\lambda$ makes $w$ a third of the least-squares weight?",
            2 * bottom,
            slips=[(3 * bottom, r"That is the whole denominator, $\sum_n x_n^2 + \lambda$.")],
        ),
    ]
    working = steps(
        r"$w = \sum_n x_n y_n \,/\, (\sum_n x_n^2 + \lambda) "
        f"= {top} / ({bottom} + {lam}) = {tex(top / (bottom + lam))}$.",
        rf"The denominator must triple, to {3 * bottom}. So $\lambda = {2 * bottom}$.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, lam=lam))


@kind(LESSON, "Gradient descent and weight decay", "compute", minutes=3)
def weight_decay(rng: Generator) -> Variant:
    """One step of gradient descent with weight decay"""
    w, gradient = integers(rng, -6, 6, 2, zero=False)
    eta = one_of(rng, [0.1, 0.2])
    lam = integers(rng, 1, 4)
    factor = 1 - eta * lam
    after = factor * w - eta * gradient

    text = (
        r"We minimize $E + \tfrac\lambda2 \Vert w \Vert^2$ by gradient descent, "
        rf"with $\lambda = {lam}$ and $\eta = {eta}$. "
        rf"One weight is $w_j = {w}$, and $\partial E / \partial w_j = {gradient}$."
    )
    parts = [
        number(
            "What is this weight after one step?",
            after,
            slips=[
                (w - eta * gradient, "The penalty has a gradient too."),
                (w + eta * (gradient + lam * w), "Step against the gradient."),
                (
                    w - eta * (gradient + lam * w / 2),
                    r"The derivative of $\tfrac\lambda2 w^2$ is $\lambda w$.",
                ),
            ],
        ),
        number(
            "Another weight is 10, and has no effect on $E$. What is it after two steps?",
            10 * factor**2,
            slips=[(10 - 20 * eta * lam, "The second step starts from a smaller weight.")],
        ),
    ]
    working = steps(
        r"$(1 - \eta \lambda)\, w_j - \eta\, \partial E / \partial w_j "
        f"= {products([factor, -eta], [w, gradient])} = {tex(after)}$.",
        f"Each step multiplies it by ${tex(factor)}$, which leaves ${tex(10 * factor**2)}$.",
    )
    return Variant(text, parts, working, given=dict(w=w, gradient=gradient, eta=eta, lam=lam))


@kind(LESSON, "The effect of the regularization strength", "read", minutes=2)
def match_fits_to_strengths(rng: Generator) -> Variant:
    """Match ridge fits to their strengths"""
    x, y, truth = wave(rng, 11)
    powers = [integers(rng, 1, 2), integers(rng, -3, -2), integers(rng, -12, -10)]  # λ is 10 to each of these
    Phi = np.vander(2 * x - 1, 11)
    curves = []
    for power in powers:
        w = np.linalg.solve(Phi.T @ Phi + 10.0**power * np.eye(11), Phi.T @ y)
        curves.append(np.vander(2 * INPUTS - 1, 11) @ w)
    under, good, over = [np.std(curve - truth) for curve in curves]
    require(2.2 * good < min(under, over))  # the good fit is plain to the eye
    require(over < 0.8)  # the wiggles stay in the picture
    (large, middle, small), figure = three_fits(rng, x, y, curves)
    strengths = [f"$10^{{{power}}}$" for power in sorted(powers)]

    text = (
        "Ridge regression of degree 10 is fitted to the same points three times, "
        rf"with $\lambda$ equal to {listing(strengths)}, in some order."
    )
    parts = [
        which(rf"Which has $\lambda = 10^{{{powers[0]}}}$?", large, "A strong penalty flattens the curve."),
        which(r"Which has the largest $\Vert w \Vert$?", small, "Wiggles need large weights."),
        which(
            "Which would a validation set select?",
            middle,
            "A validation set favors the fit that follows the wave and not the noise.",
        ),
    ]
    working = (
        r"As $\lambda$ rises, the training error rises and $\Vert w \Vert$ falls. "
        f"So the order is {small}, {middle}, {large}. {small} overfits, and {large} underfits."
    )
    given = dict(x=x.tolist(), y=y.tolist(), truth=truth.round(2).tolist())
    return Variant(text, parts, working, figure, given=given)


@kind(LESSON, "Should the bias be penalized?", "objective", minutes=5)
def with_and_without_the_bias(rng: Generator) -> Variant:
    """Ridge regression with and without a penalty on the bias"""
    x = np.array(one_of(rng, [(-1, 0, 1), (-2, 0, 2), (-2, 1, 1)]))
    y = integers(rng, 2, 15, 3)
    lam = one_of(rng, [1, 2, 7])
    mean = y.sum() / 3
    slope = x @ y / (x @ x + lam)
    require(mean % 1 == 0)
    require(slope != 0 and slope % 0.25 == 0)

    text = (
        rf"The line $\hat y = w_0 + w_1 x$ is fitted by minimizing {COST} plus a penalty, "
        rf"with $\lambda = {lam}$." + table({"$x$": x, "$y$": y})
    )
    parts = [
        number(
            r"With the penalty $\tfrac\lambda2 w_1^2$, what is $w_0$?",
            mean,
            slips=[(y.sum() / (3 + lam), "This penalty leaves the bias free.")],
        ),
        number("And what is $w_1$?", slope, slips=[(x @ y / (x @ x), "The slope is penalized.")]),
        number(
            r"With the penalty $\tfrac\lambda2 (w_0^2 + w_1^2)$, what is $w_0$?",
            y.sum() / (3 + lam),
            slips=[(mean, "Now the bias is pulled toward 0.")],
        ),
    ]
    working = "The inputs add up to 0, so each weight has an equation of its own.\n\n" + steps(
        f"$3 w_0 = {y.sum()}$, so $w_0 = {tex(mean)}$, the mean target.",
        rf"$({x @ x} + {lam})\, w_1 = {x @ y}$, so $w_1 = {tex(slope)}$.",
        rf"$(3 + {lam})\, w_0 = {y.sum()}$, so $w_0 = {tex(y.sum() / (3 + lam))}$.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, lam=lam))


@kind(LESSON, "The L2 penalty", "compute", minutes=3)
def compare_two_candidates(rng: Generator) -> Variant:
    """Which weights does the objective prefer?"""
    u = integers(rng, -5, 5, 2, zero=False)
    v = integers(rng, -2, 2, 2, zero=False)
    cost_u = integers(rng, 1, 5)
    break_even = one_of(rng, [0.5, 1, 2, 3, 4, 5])  # the λ at which the two objectives are equal
    lam = one_of(rng, [2, 4])
    cost_v = cost_u + break_even * (u @ u - v @ v) / 2
    require(cost_v > cost_u)
    require(cost_v % 1 == 0)

    text = (
        r"Ridge regression minimizes $J = E + \tfrac\lambda2 \Vert w \Vert^2$. "
        f"The weights ${vector(u)}$ have the cost $E = {cost_u}$, "
        f"and the weights ${vector(v)}$ have $E = {tex(cost_v)}$."
    )
    parts = [
        number(
            rf"What is $J$ for the first weights, if $\lambda = {lam}$?",
            cost_u + lam * (u @ u) / 2,
            slips=[
                (cost_u + lam * (u @ u), r"The penalty has a factor $\tfrac12$."),
                (cost_u + lam * norm(u) / 2, "The length is squared."),
            ],
        ),
        number(
            r"Above which $\lambda$ do the second weights have the lower $J$?",
            break_even,
            slips=[(break_even / 2, r"The penalty has a factor $\tfrac12$.")],
        ),
    ]
    working = steps(
        rf"$J = {cost_u} + {products(lam, u @ u / 2)} = {tex(cost_u + lam * (u @ u) / 2)}$.",
        rf"The objectives ${cost_u} + {tex(u @ u / 2)} \lambda$ and "
        rf"${tex(cost_v)} + {tex(v @ v / 2)} \lambda$ are equal at $\lambda = {tex(break_even)}$.",
    )
    return Variant(text, parts, working, given=dict(u=u, v=v, costs=(cost_u, cost_v), lam=lam))


@kind(LESSON, "Real data: penguins, and the scale of a feature", "compute", minutes=3)
def change_of_unit(rng: Generator) -> Variant:
    """What a change of unit does to the penalty"""
    factor = one_of(rng, [2, 4, 5, 10])
    lam = one_of(rng, [0.5, 1, 2, 3])
    w = one_of(rng, [-60, -20, 20, 40, 100])

    text = (
        rf"Ridge regression for $\hat y = w x$, with $\lambda = {tex(lam)}$, gives $w = {w}$. "
        f"A change of unit then multiplies every input by {factor}."
    )
    parts = [
        number(
            "Which weight now gives the same predictions?",
            w / factor,
            slips=[(w * factor, "Larger inputs need a smaller weight.")],
        ),
        number(
            r"Which $\lambda$ makes ridge regression find that weight?",
            lam * factor**2,
            slips=[
                (lam * factor, "The penalty is on the square of the weight."),
                (
                    lam / factor**2,
                    r"The weight is smaller, so the same penalty needs a larger $\lambda$.",
                ),
                (lam, "The penalty depends on the unit."),
            ],
        ),
    ]
    working = steps(
        f"${w} / {factor} = {tex(w / factor)}$.",
        f"Every weight's square is divided by {factor**2}. "
        rf"To keep the objective the same, $\lambda = {tex(lam * factor**2)}$.",
    )
    return Variant(text, parts, working, given=dict(factor=factor, lam=lam, w=w))


@kind(LESSON, "Changing the loss function", "objective", minutes=3)
def two_losses(rng: Generator) -> Variant:
    """The best constant under two losses"""
    ordinary = integers(rng, 1, 9, 4, distinct=True)
    outlier = integers(rng, 20, 60)
    y = rng.permutation([*ordinary, outlier])
    require(y.sum() % 5 == 0)  # so that the mean is a whole number
    mean = y.mean()
    median = np.median(y)

    text = rf"The constant model $\hat y = w$ is fitted to the targets {listing(y)}, with no penalty."
    parts = [
        number(
            r"Which $w$ minimizes $\tfrac12 \sum_n (y_n - w)^2$?",
            mean,
            slips=[(median, "That is the answer for the absolute loss.")],
        ),
        number(
            r"Which $w$ minimizes $\sum_n \lvert y_n - w \rvert$?",
            median,
            slips=[(mean, "Here each target pulls with the same strength, however far it is.")],
        ),
    ]
    working = steps(
        rf"The derivative $\sum_n (w - y_n)$ is zero at the mean, ${tex(mean)}$.",
        "Raising $w$ helps as long as more targets are above it than below. "
        f"So the best is the median, ${tex(median)}$, and the size of the outlier does not matter.",
    )
    return Variant(text, parts, working, given=dict(y=y))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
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
        r"With every weight penalized, raising $\lambda$ can move one of the ridge weights farther from 0.",
        r"With every weight penalized, raising $\lambda$ can move the ridge weight vector farther from 0.",
        r"The length $\Vert w \Vert$ never rises. But one weight can grow while the others shrink, "
        "as it does when its regularization path crosses zero.",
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
        r"Stopping gradient descent $k$ steps from $w = 0$ acts much like $\lambda = 1/(\eta k)$.",
        r"Stopping gradient descent $k$ steps from $w = 0$ acts much like $\lambda = \eta/k$.",
        "More steps and longer steps both let the weights grow further, so both act like a weaker penalty.",
    ),
    (
        "Gradient descent and weight decay",
        r"In each step of gradient descent, the L² penalty multiplies the weights by $1 - \eta\lambda$.",
        r"In each step of gradient descent, the L² penalty multiplies the weights by $1 - \lambda$.",
        r"The penalty adds $\lambda w$ to the gradient, and the step subtracts $\eta$ times the gradient.",
    ),
)
