"""11. The lasso and priors"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    equals,
    integers,
    kind,
    listing,
    number,
    require,
    steps,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import Panel

from ._shared import which

LESSON = "11_lasso_and_priors"


def soft_threshold(a: np.ndarray, lam: float | np.ndarray) -> np.ndarray:
    return np.sign(a) * np.maximum(np.abs(a) - lam, 0)


@kind(LESSON, "Soft thresholding", "compute", minutes=3)
def ridge_and_lasso(rng: Generator) -> Variant:
    """The lasso subtracts, and ridge regression divides"""
    lam = integers(rng, 2, 4)
    zeros = integers(rng, 1, 4)
    small = integers(rng, 1, lam, zeros)
    large = integers(rng, lam + 1, 9, 5 - zeros, distinct=True)
    sizes = [large[0], *rng.permutation([*small, *large[1:]])]  # the first weight does not become zero
    a = rng.choice([-1, 1], 5) * sizes
    w = soft_threshold(a, lam)

    text = (
        r"The columns of $\Phi$ are perpendicular and have length 1, so each weight can be found alone. "
        rf"The least-squares weights are ${vector(a)}$, and $\lambda = {tex(lam)}$."
    )
    parts = [
        number(
            r"What is the first weight with the penalty $\lambda \sum_j \lvert w_j \rvert$?",
            w[0],
            slips=[
                (a[0] + np.sign(a[0]) * lam, "Move it toward zero."),
                (a[0] / (1 + lam), "That is ridge regression."),
            ],
        ),
        number(
            "How many of the five weights are then zero?",
            zeros,
            slips=[(0, r"A weight no larger than $\lambda$ stops at zero.")],
        ),
        number(
            r"What is the first weight with the penalty $\tfrac\lambda2 \Vert w \Vert^2$?",
            a[0] / (1 + lam),
            slips=[(a[0] / lam, r"Divide by $1 + \lambda$.")],
        ),
    ]
    working = (
        f"Soft thresholding moves each weight ${tex(lam)}$ toward zero, and stops there: ${vector(w)}$. "
        f"Ridge regression divides each by ${tex(1 + lam)}$, so its first is ${tex(a[0] / (1 + lam))}$."
    )
    return Variant(text, parts, working, given=dict(a=a, lam=lam))


@kind(LESSON, "Priors and MAP estimation", "objective", minutes=4)
def map_estimate(rng: Generator) -> Variant:
    """A MAP estimate with a Gaussian prior"""
    y = integers(rng, 1, 9, integers(rng, 2, 4))
    sigma, tau = integers(rng, 1, 4, 2, distinct=True)
    lam = sigma**2 / tau**2
    N = len(y)
    require(lam in (0.25, 2.25, 4, 9, 16))  # a short decimal
    estimate = y.sum() / (N + lam)

    text = (
        f"The measurements {listing(y)} of a number $w$ have independent Gaussian noise with standard "
        f"deviation {sigma}. The prior on $w$ is Gaussian, with mean 0 and standard deviation {tau}."
    )
    parts = [
        number(
            r"The MAP estimate is ridge regression with which $\lambda$?",
            lam,
            slips=[
                (sigma / tau, "Use the variances."),
                (1 / lam, "More noise needs a stronger penalty."),
            ],
        ),
        number(
            "What is the MAP estimate?",
            estimate,
            slips=[
                (y.mean(), "That is maximum likelihood, with no prior."),
                (y.mean() / (1 + lam), "The prior counts once, and not once for each measurement."),
            ],
            marks=2,
        ),
    ]
    working = steps(
        rf"$\lambda = \sigma^2 / \tau^2 = {sigma**2} / {tau**2} = {tex(lam)}$.",
        r"Setting $\sum_n (w - y_n) + \lambda w$ to zero gives "
        f"$w = {y.sum()} / ({N} + {tex(lam)}) {equals(estimate)}$.",
    )
    return Variant(text, parts, working, given=dict(y=y, sigma=sigma, tau=tau))


@kind(LESSON, "Regularization paths of the lasso and ridge", "read", minutes=2)
def read_the_paths(rng: Generator) -> Variant:
    """Read two regularization paths"""
    a = integers(rng, 1, 7, 4, distinct=True) * rng.choice([-1, 1], 4)  # the least-squares weights
    at = integers(rng, 1, 5) + 0.5
    lasso, ridge = rng.permutation(["A", "B"]).tolist()
    lam = np.linspace(0, 8, 81)[:, None]  # a column, so that a path has a row for each λ
    paths = {lasso: soft_threshold(a, lam), ridge: a / (1 + lam)}
    sizes = np.sort(np.abs(a))
    used = np.sum(sizes > at)

    dropped = 4 - used
    count_slips = []
    if dropped != used:
        count_slips.append((dropped, "Those are the ones that it has dropped."))

    def draw(left: Axes, right: Axes) -> None:
        left.plot(lam, paths["A"], color="black", linewidth=1.6)
        right.plot(lam, paths["B"], color="black", linewidth=1.6)

    paper = Panel.paper((0, 8), (-7, 7))
    panel = paper.but(xlabel="λ", ylabel="weights", aspect="auto", yticks=range(-6, 7, 2))
    descriptions = {
        lasso: f"four straight lines that reach zero at {vector(sizes)}",
        ridge: "four curves that approach zero",
    }

    text = r"The panels show the four weights of ridge regression and of the lasso, against $\lambda$."
    parts: list[Part] = [
        which("Which is the lasso?", lasso, "Only the lasso's weights reach exactly zero.", letters="AB"),
        number(
            rf"How many features does the lasso use at $\lambda = {at}$?",
            used,
            slips=count_slips,
        ),
        number(
            r"What is the smallest $\lambda$ at which it uses only one?",
            sizes[2],
            slips=[(sizes[3], "There it uses none.")],
        ),
    ]
    working = (
        rf"In {lasso} the weights reach zero, at $\lambda$ equal to {listing(sizes)}, and stay there. "
        f"So that is the lasso. At ${at}$ it has {used} left, and from ${sizes[2]}$ on it has at most one."
    )
    figure = Figure(
        f"A: {descriptions['A']}. B: {descriptions['B']}.",
        [panel.but(title="A"), panel.but(title="B")],
        draw,
    )
    return Variant(text, parts, working, figure, given=dict(a=a, at=at, paths=paths))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Sparsity",
        "The lasso often sets some weights to exactly zero.",
        "Ridge regression often sets some weights to exactly zero.",
        "The L¹ penalty keeps its slope all the way to zero. The slope of the L² penalty vanishes there.",
    ),
    (
        "Ridge regression in weight space",
        r"As $\lambda$ rises in ridge regression, the size of one weight can grow.",
        r"As $\lambda$ rises in ridge regression, the training cost $E$ can fall.",
        "The whole weight vector gets shorter and fits less well, "
        "but one weight can grow to make up for the fall of another.",
    ),
    (
        "Priors and MAP estimation",
        r"Doubling the standard deviation of a Gaussian prior divides $\lambda$ by 4.",
        r"Doubling the standard deviation of a Gaussian prior divides $\lambda$ by 2.",
        r"$\lambda = \sigma^2 / \tau^2$ is a ratio of variances, not of standard deviations.",
    ),
    (
        "A Laplace prior gives the lasso",
        "With Gaussian noise and a Laplace prior, the MAP estimate is the lasso.",
        "With Laplace noise and a Gaussian prior, the MAP estimate is the lasso.",
        "The noise gives the loss, and the prior gives the penalty.",
    ),
    (
        "Gaussian noise gives least squares",
        "With Gaussian noise, the maximum-likelihood weights do not depend on its variance.",
        "With Gaussian noise and a Gaussian prior, the MAP weights do not depend on the noise's variance.",
        "The variance only scales the cost. "
        "That does not move its minimum, but it changes the balance with a prior.",
    ),
)
