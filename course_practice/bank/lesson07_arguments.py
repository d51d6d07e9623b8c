"""Lesson 7's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson07
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

SQUARED_SLACK = Argument(
    "squared slack",
    r"An SVM minimizes $J = \tfrac12 \Vert w \Vert^2 + C \sum_n \xi_n^2$, with each slack *squared*. The "
    r"constraints are the usual $s_n \ge 1 - \xi_n$ and $\xi_n \ge 0$, where $s_n = y_n (w^\top x_n + b)$.",
    "Eliminate the slacks, and derive the gradient of $J$ with respect to $w$ and to $b$.",
    [
        line(
            r"$\xi_n = \max(0, 1 - s_n)$",
            "A larger slack has a larger square, so the solver still takes the smallest one that is allowed.",
            {
                r"$\xi_n = \max(0, s_n - 1)$": (
                    "That gives slack to the points beyond the margin, and none to those that violate it."
                ),
                r"$\xi_n = \max(0, 1 - s_n)^2$": (
                    "That is the point's loss. The square is in the objective, and the constraints have not "
                    "changed."
                ),
            },
        ),
        line(
            r"$\partial (\xi_n^2) / \partial s_n = -2 \xi_n$",
            r"Where $s_n < 1$, the chain rule gives $2 \xi_n$ times $-1$. Elsewhere both sides are 0.",
            {
                r"$\partial (\xi_n^2) / \partial s_n = 2 \xi_n$": (
                    "The slack falls as $s_n$ rises, so the chain rule brings a factor of $-1$."
                ),
                r"$\partial (\xi_n^2) / \partial s_n = 2 (s_n - 1)$": (
                    "That holds only for a margin violation. Beyond the margin the loss is flat."
                ),
            },
        ),
        line(
            r"$\nabla_w J = w - 2C \sum_n \xi_n y_n x_n$",
            r"Multiply by $\nabla_w s_n = y_n x_n$, and add the gradient of $\tfrac12 \Vert w \Vert^2$.",
            {
                r"$\nabla_w J = w - 2C \sum_n \xi_n x_n$": (
                    "The functional margin includes the label, so its gradient is $y_n x_n$."
                ),
                r"$\nabla_w J = w + 2C \sum_n \xi_n x_n$": (
                    "The gradient of $1 - s_n$ is $-y_n x_n$, with both a minus sign and the label."
                ),
            },
        ),
        line(
            r"$\partial J / \partial b = -2C \sum_n \xi_n y_n$",
            r"The bias is not penalized, and $\partial s_n / \partial b = y_n$.",
            {
                r"$\partial J / \partial b = b - 2C \sum_n \xi_n y_n$": (
                    r"The term $\tfrac12 \Vert w \Vert^2$ does not contain the bias."
                ),
                r"$\partial J / \partial b = b - 2C \sum_n \xi_n$": (
                    "The bias is not penalized, and it is multiplied by the label in $s_n$."
                ),
            },
        ),
    ],
    "Each point now pulls on $w$ in proportion to its slack. With the hinge loss, every margin violation "
    "has the same factor $C$, so squaring gives an outlier more influence.",
    section="Hinge loss and L2 regularization",
)

ANOTHER_MARGIN = Argument(
    "another margin",
    "A student asks for a functional margin of $m > 0$ in place of 1. She minimizes "
    r"$J = \tfrac12 \Vert w \Vert^2 + C \sum_n \xi_n$ subject to $y_n (w^\top x_n + b) \ge m - \xi_n$ and "
    r"$\xi_n \ge 0$.",
    r"Substitute $w = m u$ and $b = m c$, with new slacks $\eta_n$, to turn this into the usual soft-margin "
    "SVM. Find its slack penalty $C'$.",
    [
        line(
            r"$\eta_n = \xi_n / m$",
            r"Dividing a constraint by $m$ gives $y_n (u^\top x_n + c) \ge 1 - \xi_n / m$, which is the "
            "usual one.",
            {
                r"$\eta_n = m \xi_n$": "To turn the $m$ in a constraint into 1, we divide every term by $m$.",
                r"$\eta_n = \xi_n$": (
                    "A slack is a difference between scores, so it is rescaled when they are."
                ),
            },
        ),
        line(
            r"$J = \tfrac12 m^2 \Vert u \Vert^2 + C m \sum_n \eta_n$",
            "The weights are squared, and the slacks are not.",
            {
                r"$J = \tfrac12 m \Vert u \Vert^2 + C m \sum_n \eta_n$": (
                    "Multiplying a vector by $m$ multiplies its squared length by $m^2$."
                ),
                r"$J = \tfrac12 m \Vert u \Vert^2 + \frac{C}{m} \sum_n \eta_n$": (
                    r"Replace $\xi_n$ by $m \eta_n$, and square the $m$ of the weights."
                ),
            },
            marks=2,
        ),
        line(
            "$C' = C / m$",
            "Divide $J$ by $m^2$, which does not move its minimum. That leaves "
            r"$\tfrac12 \Vert u \Vert^2 + (C / m) \sum_n \eta_n$.",
            {
                "$C' = C m$": (
                    r"The usual objective has just $\tfrac12$ in front of $\Vert u \Vert^2$, so first divide "
                    "$J$ by $m^2$."
                ),
                "$C' = C m^2$": (
                    "That is the effect of multiplying the *inputs* by $m$. Here, divide $J$ by $m^2$."
                ),
            },
        ),
    ],
    "The weights $(u, c)$ have the same decision boundary as $(w, b)$. So the 1 in the constraints loses "
    "nothing: any other number only relabels the values of $C$.",
    section="Slack variables",
)

EXPECTED_HINGE_LOSS = Argument(
    "expected hinge loss",
    r"At one input, the label is $+1$ with probability $p$ and $-1$ otherwise, where $\tfrac12 < p < 1$. We "
    "may give this input any score $z$. Let $h(z)$ be its expected hinge loss.",
    r"Find $h(z)$ and its slope for $-1 < z < 1$. Then find the best score $z^\ast$ of all, and its "
    "expected loss.",
    [
        line(
            "$h(z) = p (1 - z) + (1 - p)(1 + z)$",
            "Between $-1$ and 1 either label violates the margin, with the loss $1 - y z$.",
            {
                "$h(z) = p (1 + z) + (1 - p)(1 - z)$": (
                    "The loss is $1 - y z$, so the label $+1$, which has the probability $p$, gives $1 - z$."
                ),
                "$h(z) = p (1 - z) - (1 - p)(1 - z)$": (
                    "The label multiplies the score, and not the whole loss. No loss is negative."
                ),
            },
        ),
        line(
            "$h'(z) = 1 - 2p$",
            r"The two terms have the slopes $-p$ and $1 - p$. Their sum is negative, because $p > \tfrac12$.",
            {
                "$h'(z) = 2p - 1$": (
                    "Raising $z$ helps the more probable label, so the expected loss must fall."
                ),
                "$h'(z) = -p$": "The label $-1$ counts too. Its loss rises with $z$.",
            },
        ),
        line(
            r"$z^\ast = 1$",
            "$h$ falls all the way to $z = 1$. Beyond that only $(1 - p)(1 + z)$ is left, which rises.",
            {
                r"$z^\ast = p$": "The slope is still negative there, so a higher score does better.",
                r"$z^\ast = 2p - 1$": (
                    "That is the mean label, which minimizes the *squared* error. Here the slope is still "
                    "negative."
                ),
            },
        ),
        line(
            r"$h(z^\ast) = 2 (1 - p)$",
            "At $z = 1$ the label $+1$ has no loss, and the label $-1$ has a loss of 2.",
            {
                r"$h(z^\ast) = 1 - p$": "That is the chance of an error. Each error has a hinge loss of 2.",
                r"$h(z^\ast) = 2 p (1 - p)$": (
                    "The loss of 2 occurs whenever the label is $-1$, which has the probability $1 - p$."
                ),
            },
        ),
    ],
    "The best score has the sign of the more probable class, so it agrees with the Bayes classifier. But it "
    r"is 1 for every $p > \tfrac12$, which is why an SVM's score is not a probability.",
    section="The Bayes classifier",
)

UNEQUAL_COSTS = Argument(
    "unequal costs",
    "At one input, the label is $+1$ with probability $p$. Wrongly predicting $+1$ has the loss $a > 0$, "
    "and wrongly predicting $-1$ has the loss $c > 0$. A correct prediction has no loss.",
    "Find the expected losses $A$ of predicting $+1$ and $B$ of predicting $-1$. Derive the threshold $t$ "
    "such that $+1$ is better when $p > t$.",
    [
        line(
            "$A = a (1 - p)$",
            "Predicting $+1$ is wrong when the label is $-1$.",
            {
                "$A = a p$": "With probability $p$ this prediction is correct, and has no loss.",
                "$A = c p$": "That describes the other mistake: predicting $-1$ when the label is $+1$.",
            },
        ),
        line(
            "$B = c p$",
            "Predicting $-1$ is wrong when the label is $+1$.",
            {
                "$B = c (1 - p)$": "With probability $1 - p$ this prediction is correct, and has no loss.",
                "$B = 1 - A$": (
                    "The two *chances* of an error add up to 1, but the two expected losses need not."
                ),
            },
        ),
        line(
            "$B - A = (a + c) p - a$",
            "Multiply out $c p - a (1 - p)$. Predicting $+1$ is better when this is positive.",
            {
                "$B - A = (c - a) p - a$": "Subtracting $a (1 - p)$ adds $a p$.",
                "$B - A = (c - a) p + a$": (
                    "That is $B + A$. The minus sign applies to both terms of $a - a p$."
                ),
            },
        ),
        line(
            "$t = a / (a + c)$",
            "The difference rises with $p$, and is 0 at this value.",
            {
                "$t = c / (a + c)$": (
                    "A larger $c$ makes it worse to overlook a positive, so it must lower the threshold."
                ),
                "$t = a / c$": "That is the threshold for the ratio $p / (1 - p)$, and not for $p$.",
            },
        ),
    ],
    r"With $a = c$ the threshold is $\tfrac12$, and we have the Bayes classifier. If overlooking a disease "
    "is much worse than a false alarm, we should act on a small probability.",
    section="The Bayes classifier",
)

ARGUMENTS = [SQUARED_SLACK, ANOTHER_MARGIN, EXPECTED_HINGE_LOSS, UNEQUAL_COSTS]


@spanning(ARGUMENTS)
@kind(lesson07.LESSON, "Recap", "derive", minutes=7)
def change_the_soft_margin(rng: Generator) -> Variant:
    """Derive the effect of a changed loss"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "distant points",
        "We fit an SVM and L²-regularized logistic regression to the same data. Then we delete a correctly "
        "classified point that lies beyond the SVM's margin, and fit both again.",
        "In about three sentences, say what happens to each model's weights, and why.",
        "The point's functional margin is above 1, so its hinge loss is 0, and stays 0 for all nearby "
        "weights. It therefore has no pull on the SVM, whose weights are still optimal without it. The "
        "cross-entropy is never flat, so every point pulls a little, and the weights of logistic regression "
        "change, if only slightly.",
        [
            "Says that the SVM's weights stay the same, and that those of logistic regression change.",
            "Says that the hinge loss is flat at 0 beyond the margin, so that the point has no pull.",
            "Says that the cross-entropy is never exactly 0, or never flat, so that every point counts.",
        ],
        section="Hinge loss and L2 regularization",
    ),
    Explanation(
        "wrong remedy",
        "A report says: “Our SVM had no training errors but many validation errors, so it overfitted. To "
        "regularize it more strongly, we raised $C$ from 10 to 1,000.”",
        "In about three sentences, say what is wrong, and how you would choose $C$.",
        r"$C$ multiplies the slack and not the penalty on the weights, so it acts as $1 / \lambda$, and "
        "raising it *weakens* the regularization. A smaller $C$ would accept more slack in return for "
        "shorter weights and a larger margin. I would try values of $C$ over several powers of ten, and "
        "keep the one with the lowest validation error.",
        [
            "Says that a larger $C$ is weaker regularization, because $C$ multiplies the slack or because "
            r"$\lambda = 1 / C$.",
            "Says that $C$ should be lowered, to get shorter weights or a larger margin.",
            "Chooses among several values of $C$ by their error on held-out data.",
        ],
        section="The effect of the slack penalty",
    ),
    Explanation(
        "separable but misclassified",
        "A training set is linearly separable, yet a soft-margin SVM misclassifies one of its points. A "
        "student concludes that the solver has a bug.",
        "In about three sentences, explain why the solver may be right, and how you would check.",
        r"The SVM minimizes $\tfrac12 \Vert w \Vert^2 + C \sum_n \xi_n$, and not the number of errors. If "
        "the classes are separated only by a narrow gap, then separating them takes a long $w$, which can "
        "add more to the objective than one point's slack does. To check, raise $C$: on separable data, a "
        "large enough $C$ gives the hard margin, with no errors.",
        [
            "Says that the objective trades the length of $w$ against the slack, and does not count errors.",
            "Says that a narrow gap needs a long $w$, which can be worse than some slack.",
            "Gives a check: a much larger $C$ must remove the error, or the separating weights must have a "
            "higher objective.",
        ],
        section="Slack variables",
    ),
    Explanation(
        "below the Bayes error",
        "In a simulation, the Bayes error is known to be 10%. A report says: “Our classifier makes 4% "
        "errors on its 50 training points, so it beats the Bayes classifier.”",
        "In about three sentences, say what is wrong, and how you would find the classifier's real error "
        "rate.",
        "The Bayes classifier predicts the most probable class at every input, so no classifier has a lower "
        "*generalization* error. A training error can be lower, because the classifier was fitted to those "
        "very points, and because 50 points may happen to be easy ones. I would simulate a large new test "
        "set, on which the error rate should be about 10% or more.",
        [
            "Says that the Bayes error is a limit on the generalization error, which no classifier can beat.",
            "Gives a reason why this error can be lower: the points were used in the fit, or they are few.",
            "Proposes to measure the error on many new points.",
        ],
        section="The Bayes classifier",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson07.LESSON, "Recap", "explain", minutes=4)
def explain_the_soft_margin(rng: Generator) -> Variant:
    """Explain what a soft margin does"""
    return one_explanation(rng, EXPLANATIONS)
