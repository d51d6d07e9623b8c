"""The appendix's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import appendix
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

COUNTS = Argument(
    "counts",
    r"A target $y$ is a count: $0, 1, 2, \dots$ A model gives it the probability $\mu^y e^{-\mu} / y!$, "
    r"where $\mu = e^z$ and $z = w^\top \phi$.",
    r"Derive one point's negative log-likelihood $\ell$, without the term that has no $w$. Find its "
    "gradient, and its second derivative with respect to $z$.",
    [
        line(
            r"$\ell = e^z - y z$",
            r"The logarithm of the probability is $y \ln \mu - \mu - \ln y!$, and $\ln \mu = z$.",
            {
                r"$\ell = y z - e^z$": (
                    "That is the log-likelihood, which we maximize. The loss is its negative."
                ),
                r"$\ell = z - y z$": r"The logarithm of $e^{-\mu}$ is $-\mu$, and $\mu$ is $e^z$.",
            },
        ),
        line(
            r"$\partial \ell / \partial z = \mu - y$",
            r"$e^z$ is its own derivative, and it equals $\mu$.",
            {
                r"$\partial \ell / \partial z = \mu - y / \mu$": (
                    r"Since $\ln \mu = z$, the second term is just $-y z$, whose derivative is $-y$."
                ),
                r"$\partial \ell / \partial z = 1 - y / \mu$": (
                    r"That is the derivative with respect to $\mu$."
                ),
            },
        ),
        line(
            r"$\nabla_w \ell = (\mu - y) \phi$",
            r"The chain rule multiplies by the gradient of the score, which is $\phi$.",
            {
                r"$\nabla_w \ell = (\mu - y) w$": (
                    r"The gradient of $w^\top \phi$ with respect to $w$ is $\phi$."
                ),
                r"$\nabla_w \ell = (\mu - y) \mu \phi$": (
                    r"We already have the derivative with respect to $z$, so no factor $\mu$ is left to "
                    "include."
                ),
            },
        ),
        line(
            r"$\partial^2 \ell / \partial z^2 = \mu$",
            "Differentiate $e^z - y$. The result is positive, so the loss is convex.",
            {
                r"$\partial^2 \ell / \partial z^2 = \mu (1 - \mu)$": (
                    r"That is the sigmoid's rule. Here $\mu$ is a plain exponential."
                ),
                r"$\partial^2 \ell / \partial z^2 = 1$": (
                    r"We differentiate with respect to $z$, and not to $\mu$."
                ),
            },
        ),
    ],
    "This is *Poisson regression*. As in least squares and logistic regression, the gradient is the "
    "features times the prediction minus the target.",
    section="The gradient of the cross-entropy",
)

SQUARED_ERROR = Argument(
    "squared error",
    r"A student keeps $p = \sigma(z)$, but uses the squared error. For a point with the label 0, the loss "
    r"is $\ell = \tfrac12 p^2$.",
    r"Derive the first two derivatives of $\ell$ with respect to $z$, in terms of $p$. Find the $p^\ast$ "
    "above which the loss curves downward.",
    [
        line(
            r"$\partial \ell / \partial z = p^2 (1 - p)$",
            "The chain rule multiplies $p$ by the sigmoid's derivative, $p (1 - p)$.",
            {
                r"$\partial \ell / \partial z = p (1 - p)$": (
                    "That is the sigmoid's derivative alone. The square contributes another $p$."
                ),
                r"$\partial \ell / \partial z = p$": (
                    "That is the derivative with respect to $p$, which itself depends on $z$."
                ),
            },
        ),
        line(
            r"$\partial^2 \ell / \partial z^2 = (2p - 3p^2) p (1 - p)$",
            "Differentiate $p^2 - p^3$ with respect to $p$, and use the chain rule again.",
            {
                r"$\partial^2 \ell / \partial z^2 = 2p - 3p^2$": (
                    "That differentiates with respect to $p$. Multiply by the sigmoid's derivative again."
                ),
                r"$\partial^2 \ell / \partial z^2 = 2p (1 - p) p (1 - p)$": (
                    "Both factors of $p^2 (1 - p)$ change, so the product rule gives a second term."
                ),
            },
            marks=2,
        ),
        line(
            r"$p^\ast = 2 / 3$",
            "The second derivative is $p^2 (1 - p)(2 - 3p)$, and only its last factor can be negative.",
            {
                r"$p^\ast = 1 / 2$": (
                    "That is where the sigmoid itself starts to curve downward. Its square does so later."
                ),
                r"$p^\ast = 1 / 3$": "Solve $2 - 3p = 0$. At $p = 1 / 3$ the loss still curves upward.",
            },
        ),
    ],
    "So this loss is not convex. Its slope also fades to 0 as $p$ nears 1, where the model is most wrong, "
    "while the slope of the cross-entropy nears 1.",
    section="The Hessian",
)

WEIGHTED_CLASSES = Argument(
    "weighted classes",
    "At one input, a fraction $q$ of the points have the label 1, with $0 < q < 1$. We multiply the "
    "cross-entropy of each of those by $c > 0$, and leave that of the others alone. The model gives them "
    r"all the probability $p = \sigma(z)$.",
    r"Write the mean loss $\ell$ of these points, and derive the best probability $p^\ast$ and its score "
    r"$z^\ast$.",
    [
        line(
            r"$\ell = -c q \ln p - (1 - q) \ln(1 - p)$",
            r"The label 1 has the loss $-\ln p$, counted $c$ times, and the label 0 has $-\ln(1 - p)$.",
            {
                r"$\ell = -q \ln(c p) - (1 - q) \ln(1 - p)$": (
                    "$c$ multiplies the loss, and not the probability."
                ),
                r"$\ell = -c p \ln q - (1 - p) \ln(1 - q)$": (
                    "The model's probability goes inside the logarithm, and the fraction of points outside."
                ),
            },
        ),
        line(
            r"$\partial \ell / \partial z = (1 - q) p - c q (1 - p)$",
            "A point's cross-entropy has the derivative $p - y$, which is $p$ for the label 0 and $p - 1$ "
            "for the label 1.",
            {
                r"$\partial \ell / \partial z = (1 - q) p + c q (1 - p)$": (
                    "Raising the score *lowers* the loss of the label 1."
                ),
                r"$\partial \ell / \partial z = (1 - q) / (1 - p) - c q / p$": (
                    "That is the derivative with respect to $p$."
                ),
            },
        ),
        line(
            r"$p^\ast = c q / (c q + 1 - q)$",
            "Set the derivative to 0, and collect the terms in $p$.",
            {
                r"$p^\ast = c q / (1 - q)$": "Those are the odds, $p / (1 - p)$. They can be above 1.",
                r"$p^\ast = c q / (c + 1)$": (
                    "With $c = 1$, the answer must be $q$. Each class's count is multiplied by its own "
                    "weight."
                ),
            },
        ),
        line(
            r"$z^\ast = \ln(q / (1 - q)) + \ln c$",
            "The score is the logarithm of the odds, which are $c q / (1 - q)$.",
            {
                r"$z^\ast = c \ln(q / (1 - q))$": "$c$ multiplies the odds, so it *adds* to their logarithm.",
                r"$z^\ast = \ln(q / (1 - q)) + c$": "The logarithm applies to the factor $c$ as well.",
            },
        ),
    ],
    "Weighting a class adds the same number to the best score at every input, as a change of the bias "
    "would. The model's probabilities then no longer match the true fractions.",
    section="The gradient of the cross-entropy",
)

TWO_BELL_CURVES = Argument(
    "two bell curves",
    "Class 1 has a fraction $q$ of the points. Its inputs have the density $f(x)$, proportional to "
    "$e^{-(x - a)^2 / 2}$. Those of class 0 have $g(x)$, which is the same with $b$ for $a$. So at the "
    "input $x$, the odds of class 1 are $q f(x) / ((1 - q) g(x))$.",
    r"Simplify $r = \ln(f(x) / g(x))$. Show that the logit has the form $w_0 + w_1 x$, and find both "
    "weights.",
    [
        line(
            r"$r = \tfrac12 (x - b)^2 - \tfrac12 (x - a)^2$",
            "The constant factors cancel, and the logarithm of a ratio is the difference of the exponents.",
            {
                r"$r = \tfrac12 (x - a)^2 - \tfrac12 (x - b)^2$": (
                    "Both exponents are negative. Near $a$, class 1 must have the higher density."
                ),
                "$r = (x - a)^2 / (x - b)^2$": (
                    "The logarithm of a ratio is a difference of logarithms, and not their ratio."
                ),
            },
        ),
        line(
            r"$r = (a - b) x + \tfrac12 (b^2 - a^2)$",
            "Multiply out both squares. The terms in $x^2$ cancel.",
            {
                r"$r = (b - a) x + \tfrac12 (b^2 - a^2)$": "The middle term of $(x - b)^2$ is $-2 b x$.",
                r"$r = (a - b) x + \tfrac12 (b - a)^2$": (
                    "A difference of squares is not the square of the difference."
                ),
            },
        ),
        line(
            "$w_1 = a - b$",
            r"The logit is $r + \ln(q / (1 - q))$, and only $r$ contains $x$.",
            {
                "$w_1 = q (a - b)$": (
                    "The fractions multiply the odds, so they only add a constant to the logit."
                ),
                "$w_1 = (a + b) / 2$": "That is the input halfway between the centers, and not the slope.",
            },
        ),
        line(
            r"$w_0 = \tfrac12 (b^2 - a^2) + \ln(q / (1 - q))$",
            "These are the terms without $x$.",
            {
                r"$w_0 = \tfrac12 (b^2 - a^2) + \ln q$": (
                    "The odds are also divided by $1 - q$, the fraction in class 0."
                ),
                r"$w_0 = \tfrac12 (b^2 - a^2) + q / (1 - q)$": (
                    "The logit is the logarithm of the whole of the odds, with this factor."
                ),
            },
        ),
    ],
    "So for two Gaussian classes with the same spread, the assumption of logistic regression is exactly "
    "true. With different spreads, we would need the feature $x^2$ too.",
    section="Odds and the logit",
)

ARGUMENTS = [COUNTS, SQUARED_ERROR, WEIGHTED_CLASSES, TWO_BELL_CURVES]


@spanning(ARGUMENTS)
@kind(appendix.LESSON, "Recap", "derive", minutes=7)
def change_the_likelihood(rng: Generator) -> Variant:
    """Derive with a changed likelihood or loss"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "growing weights",
        "A student fits logistic regression with no penalty. The training error is 0 after 100 steps, but "
        "the weights are still growing after 100,000, and the probabilities are nearly all 0 or 1.",
        "In about three sentences, explain what is happening, and give a remedy.",
        "The training error is 0, so the data is linearly separable, and multiplying the weights by a "
        "number above 1 lowers every point's loss. The cost therefore approaches 0 without reaching it, so "
        "there is no minimum, and the probabilities depend only on when she stops. An L² penalty grows with "
        "the weights, and gives the objective exactly one minimum.",
        [
            "Says that the data is separable, so that scaling up the weights lowers every loss.",
            "Says that the cost has no minimum, or that the maximum-likelihood weights do not exist.",
            "Proposes a penalty on the weights.",
        ],
        section="Convexity and the number of minima",
    ),
    Explanation(
        "odds and probability",
        r"In a logistic regression for a disease, the weight of smoking (0 or 1) is $\ln 2$. A report says: "
        "“So smoking doubles every patient's probability of the disease.”",
        "In about three sentences, correct this. Give an example with numbers, and say when the report is "
        "nearly right.",
        r"The score is the logarithm of the odds, so adding $\ln 2$ doubles the *odds*, if the other inputs "
        "stay the same. A probability of $1/2$ has odds of 1, and doubling those gives a probability of "
        "$2/3$, and not 1. The report is nearly right only when the probability is small, because the odds "
        "$p / (1 - p)$ are then close to $p$.",
        [
            "Says that it is the odds that double, because the score is the logit.",
            "Gives a correct example in which the probability does not double.",
            "Says that the two nearly agree when the probability is small.",
        ],
        section="Odds and the logit",
    ),
    Explanation(
        "slow descent",
        "A logistic regression has a bias and one input, which lies between 1,000 and 1,010. Gradient "
        "descent either diverges or barely moves, whatever its learning rate. Newton's method finds the "
        "minimum in a few steps.",
        "In about three sentences, explain both results, and say how to help gradient descent.",
        "An input so far from 0 makes the cost a long, narrow valley, with a large curvature across it and "
        "a tiny one along it. The learning rate must be small enough for the large curvature, so steps "
        "along the valley make almost no progress, while Newton's method uses the Hessian to give each "
        "direction its own step length. Standardizing the input makes the contours rounder, so that one "
        "learning rate suits all directions.",
        [
            "Says that the curvatures are very unequal, so that a safe learning rate is too small along the "
            "valley.",
            "Says that Newton's method corrects for the curvature, by using the Hessian.",
            "Proposes to standardize the input, or to center it.",
        ],
        section="Newton's method",
    ),
    Explanation(
        "different weights",
        "Two programs fit logistic regression with no penalty to overlapping classes. The features include "
        "a length in centimeters and the same length in inches. They return different weights with the same "
        "cost, and a student says that one is stuck in a local minimum.",
        "In about three sentences, say why that cannot be, what has really happened, and how to get a "
        "single answer.",
        "The cross-entropy cost is convex, so every point with a zero gradient is a global minimum. One "
        "column is a multiple of another, so weight can move between them without changing any score, and "
        "there is a whole line of equally good minima. Dropping one of the two columns, or adding an L² "
        "penalty, leaves exactly one.",
        [
            "Says that the cost is convex, so that no local minimum is worse than another.",
            "Says that the columns are linearly dependent, so that different weights give the same scores.",
            "Proposes to drop one of the columns, or to add an L² penalty.",
        ],
        section="Convexity and the number of minima",
    ),
]


@spanning(EXPLANATIONS)
@kind(appendix.LESSON, "Recap", "explain", minutes=4)
def explain_logistic_regression(rng: Generator) -> Variant:
    """Explain how logistic regression is fitted"""
    return one_explanation(rng, EXPLANATIONS)
