"""Appendix: logistic regression"""

import numpy as np
from numpy.random import Generator

from .. import (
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
    p, factor, rise = (
        one_of(rng, [0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8]),
        integers(rng, 2, 4),
        one_of(rng, [-2, -1, 1, 2]),
    )
    before = p / (1 - p)
    after = before * float(factor) ** rise
    return Variant(
        rf"In a logistic regression, the input $x$ has the weight $\ln {factor}$. "
        f"One point has the probability ${p}$ of class 1.",
        [
            number("What are its odds of class 1?", before, [(1 / before, "Those are the odds of class 0.")]),
            number(
                f"What is the probability, if $x$ {'rises' if rise > 0 else 'falls'} by {abs(rise)}?",
                after / (1 + after),
                [
                    (after, "Those are the odds. Turn them into a probability."),
                    (p * float(factor) ** rise, "It is the odds that are multiplied."),
                ],
                marks=2,
            ),
        ],
        steps(
            f"${p} / {tex(1 - p)} {equals(before)}$.",
            f"The odds are multiplied by ${factor}^{{{rise}}}$, which gives ${tex(after)}$. "
            f"The probability is the odds divided by 1 plus the odds, ${tex(after / (1 + after))}$.",
        ),
        given=dict(p=p, factor=factor, rise=rise),
    )


@kind(LESSON, "The gradient of the cross-entropy", "compute", minutes=3)
def gradient_step(rng: Generator) -> Variant:
    """A step of gradient descent on the cross-entropy"""
    x, y, eta = (
        np.sort(integers(rng, -3, 4, 4, distinct=True)),
        integers(rng, 0, 1, 4),
        one_of(rng, [0.1, 0.2, 0.4]),
    )
    slope = (0.5 - y) @ x
    require(slope and np.ptp(y))
    sign = r"Check the sign: the gradient is $\Phi^\top (p - y)$, and the step goes against it."
    return Variant(
        "Logistic regression with the score $z = w_0 + w_1 x$ starts from $w = (0, 0)$."
        + table({"$x$": x, "$y$": y}),
        [
            number(
                r"What is $\partial E / \partial w_1$, for the summed cross-entropy?",
                slope,
                [(-slope, sign), (-y @ x, r"A score of 0 gives $p = \tfrac12$.")],
                marks=2,
            ),
            number(
                rf"What is $w_1$ after one step with $\eta = {eta}$?", -eta * slope, [(eta * slope, sign)]
            ),
        ],
        steps(
            r"Every $p_n$ is $\tfrac12$, "
            rf"so $\sum_n (p_n - y_n)\, x_n = {products(0.5 - y, x)} = {tex(slope)}$.",
            f"$0 - {products(eta, slope)} = {tex(-eta * slope)}$.",
        ),
        given=dict(x=x, y=y, eta=eta),
    )


@kind(LESSON, "Newton's method", "objective", minutes=4)
def newton_step(rng: Generator) -> Variant:
    """A Newton step with a penalty"""
    x, y, lam = (
        np.sort(integers(rng, -3, 4, 3, zero=False, distinct=True)),
        integers(rng, 0, 1, 3),
        one_of(rng, [0.5, 1, 2]),
    )
    slope, curvature = (0.5 - y) @ x, x @ x / 4 + lam
    require(slope and np.ptp(y))
    return Variant(
        "Logistic regression with the score $z = w x$ minimizes the summed "
        rf"cross-entropy plus $\tfrac\lambda2 w^2$, with $\lambda = {tex(lam)}$."
        + table({"$x$": x, "$y$": y}),
        [
            number(
                "What is the second derivative of this objective at $w = 0$?",
                curvature,
                [
                    (curvature - lam, "The penalty curves too."),
                    (x @ x / 2 + lam, r"Each point contributes $p\,(1 - p)\,x^2$."),
                ],
            ),
            number(
                "What is $w$ after one Newton step from 0?",
                -slope / curvature,
                [(slope / curvature, "Subtract the step."), (-slope, "Divide by the second derivative.")],
                marks=2,
            ),
        ],
        steps(
            rf"Every $p_n$ is $\tfrac12$, so it is ${x @ x} / 4 + {tex(lam)} = {tex(curvature)}$.",
            rf"The first derivative is $\sum_n (\tfrac12 - y_n)\, x_n = {tex(slope)}$, "
            f"so $w = {tex(-slope)} / {tex(curvature)} {equals(-slope / curvature)}$.",
        ),
        given=dict(x=x, y=y, lam=lam),
    )


statements = true_or_false(
    LESSON,
    (
        "Odds and the logit",
        "Adding 1 to the score multiplies the odds by $e$.",
        "Adding 1 to the score multiplies the probability by $e$.",
        "The score is the logarithm of the odds.",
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
        "A step of Newton's method needs the second derivatives of the cost.",
        "A step of gradient descent needs the second derivatives of the cost.",
        "Newton's method divides the gradient by the curvature. "
        "Gradient descent multiplies it by a learning rate.",
    ),
    (
        "The gradient of the cross-entropy",
        "A correctly classified point still adds to the gradient of the cross-entropy.",
        "A correctly classified point adds nothing to the gradient of the cross-entropy.",
        "Its term has the factor $p - y$, and $p$ is never exactly 0 or 1.",
    ),
)
