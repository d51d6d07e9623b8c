"""Appendix: logistic regression"""

import numpy as np
from numpy.random import Generator

from course_practice import (
    Variant,
    equals,
    integers,
    kind,
    number,
    one_of,
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
)

LESSON = "appendix_logistic_regression"


@kind(LESSON, "Odds and the logit", "compute", minutes=3)
def odds(rng: Generator) -> Variant:
    """From a probability to odds, and back"""
    p = one_of(rng, [0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    factor = integers(rng, 2, 4)
    rise = one_of(rng, [-2, -1, 1, 2])
    before = p / (1 - p)
    multiplier = factor**rise
    after = before * multiplier
    moves = "rises" if rise > 0 else "falls"

    text = (
        rf"In a logistic regression, the input $x$ has the weight $\ln {factor}$. "
        f"One point has the probability ${p}$ of class 1."
    )
    parts = [
        number(
            "What are its odds of class 1?",
            before,
            slips=[(1 / before, "Those are the odds of class 0.")],
        ),
        number(
            f"What is the probability, if $x$ {moves} by {abs(rise)}?",
            after / (1 + after),
            slips=[
                (after, "Those are the odds. Turn them into a probability."),
                (p * multiplier, "It is the odds that are multiplied."),
            ],
            marks=2,
        ),
    ]
    working = steps(
        f"${p} / {tex(1 - p)} {equals(before)}$.",
        f"The odds are multiplied by ${factor}^{{{rise}}}$, which gives ${tex(after)}$. "
        f"The probability is the odds divided by 1 plus the odds, ${tex(after / (1 + after))}$.",
    )
    return Variant(text, parts, working, given=dict(p=p, factor=factor, rise=rise))


@kind(LESSON, "The gradient of the cross-entropy", "compute", minutes=3)
def gradient_step(rng: Generator) -> Variant:
    """A step of gradient descent on the cross-entropy"""
    x = np.sort(integers(rng, -3, 4, 4, distinct=True))
    y = integers(rng, 0, 1, 4)
    eta = one_of(rng, [0.1, 0.2, 0.4])
    slope = (0.5 - y) @ x
    require(slope != 0)
    require(set(y) == {0, 1})
    sign = r"Check the sign: the gradient is $\Phi^\top (p - y)$, and the step goes against it."

    text = "Logistic regression with the score $z = w_0 + w_1 x$ starts from $w = (0, 0)$."
    text += table({"$x$": x, "$y$": y})
    parts = [
        number(
            r"What is $\partial E / \partial w_1$, for the summed cross-entropy?",
            slope,
            slips=[(-slope, sign), (-y @ x, r"A score of 0 gives $p = \tfrac12$.")],
            marks=2,
        ),
        number(
            rf"What is $w_1$ after one step with $\eta = {eta}$?",
            -eta * slope,
            slips=[(eta * slope, sign)],
        ),
    ]
    working = steps(
        rf"Every $p_n$ is $\tfrac12$, so $\sum_n (p_n - y_n)\, x_n = {products(0.5 - y, x)} = {tex(slope)}$.",
        f"$0 - {products(eta, slope)} = {tex(-eta * slope)}$.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, eta=eta))


@kind(LESSON, "Newton's method", "objective", minutes=4)
def newton_step(rng: Generator) -> Variant:
    """A Newton step with a penalty"""
    x = np.sort(integers(rng, -3, 4, 3, zero=False, distinct=True))
    y = integers(rng, 0, 1, 3)
    lam = one_of(rng, [0.5, 1, 2])
    slope = (0.5 - y) @ x
    curvature = x @ x / 4 + lam
    require(slope != 0)
    require(set(y) == {0, 1})

    text = (
        "Logistic regression with the score $z = w x$ minimizes the summed "
        rf"cross-entropy plus $\tfrac\lambda2 w^2$, with $\lambda = {tex(lam)}$."
        + table({"$x$": x, "$y$": y})
    )
    parts = [
        number(
            "What is the second derivative of this objective at $w = 0$?",
            curvature,
            slips=[
                (curvature - lam, "The penalty curves too."),
                (x @ x / 2 + lam, r"Each point contributes $p\,(1 - p)\,x^2$."),
            ],
        ),
        number(
            "What is $w$ after one Newton step from 0?",
            -slope / curvature,
            slips=[
                (slope / curvature, "Subtract the step."),
                (-slope, "Divide by the second derivative."),
            ],
            marks=2,
        ),
    ]
    working = steps(
        rf"Every $p_n$ is $\tfrac12$, so it is ${x @ x} / 4 + {tex(lam)} = {tex(curvature)}$.",
        rf"The first derivative is $\sum_n (\tfrac12 - y_n)\, x_n = {tex(slope)}$, "
        f"so $w = {tex(-slope)} / {tex(curvature)} {equals(-slope / curvature)}$.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y, lam=lam))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Odds and the logit",
        "In logistic regression, doubling the score squares the odds.",
        "In logistic regression, doubling the score doubles the odds.",
        "The score $z$ is the logarithm of the odds, so they go from $e^z$ to $e^{2z} = (e^z)^2$.",
    ),
    (
        "Convexity and the number of minima",
        "On linearly separable data, the cross-entropy alone has no minimum.",
        "On linearly separable data, the cross-entropy alone has many local minima.",
        "Scaling up separating weights always lowers it, toward 0.",
    ),
    (
        "Maximum likelihood",
        "Minimizing the cross-entropy maximizes the likelihood.",
        "Minimizing the cross-entropy maximizes the accuracy.",
        "It is the negative logarithm of the likelihood, and only a surrogate for the error rate.",
    ),
    (
        "Newton's method",
        "In a model with a bias, adding a constant to an input can slow down gradient descent.",
        "In a model with a bias, adding a constant to an input can slow down Newton's method.",
        "The shift can make the contours long and narrow, which slows gradient descent. "
        "The Hessian corrects for that, so Newton's steps give the same scores as before.",
    ),
    (
        "The gradient of the cross-entropy",
        "A correctly classified point still adds to the gradient of the cross-entropy.",
        "A correctly classified point adds nothing to the gradient of the cross-entropy.",
        "Its term has the factor $p - y$, and $p$ is never exactly 0 or 1.",
    ),
)
