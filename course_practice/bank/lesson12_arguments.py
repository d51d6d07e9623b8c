"""Lesson 12's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson12
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

UPDATE_INSIDE_A_MARGIN = Argument(
    "update inside a margin",
    r"A perceptron starts from $w = 0$, and replaces $w$ by $w' = w + y \phi$ whenever "
    r"$y w^\top \phi \le m$, for a fixed $m > 0$. Every example has $\Vert \phi \Vert \le R$, and a unit "
    r"vector $u$ gives every example $y u^\top \phi \ge \gamma > 0$.",
    r"Bound what one update does to $u^\top w$ and to $\Vert w \Vert^2$. Use $u^\top w \le \Vert w \Vert$ "
    "to derive a bound on the number $k$ of updates.",
    [
        line(
            r"$u^\top w' \ge u^\top w + \gamma$",
            r"The update adds $y u^\top \phi$. So after $k$ updates, $u^\top w \ge k \gamma$.",
            {
                r"$u^\top w' \ge u^\top w + R + m$": (
                    "$m$ decides *when* we update, and not what is added. And $R$ is only an upper limit on "
                    "the step."
                ),
                r"$u^\top w' \ge u^\top w + R$": (
                    "$R$ limits the step from above. Only its part along $u$ counts here."
                ),
            },
        ),
        line(
            r"$\Vert w' \Vert^2 \le \Vert w \Vert^2 + 2m + R^2$",
            r"The square has the middle term $2 y w^\top \phi$, which is at most $2m$ at an update.",
            {
                r"$\Vert w' \Vert^2 \le \Vert w \Vert^2 + m + R^2$": (
                    "The middle term of a square has a factor of 2."
                ),
                r"$\Vert w' \Vert^2 \le \Vert w \Vert^2 + R^2$": (
                    "Correct examples can now cause updates, so the middle term can be positive."
                ),
            },
        ),
        line(
            r"$k^2 \gamma^2 \le k (2m + R^2)$",
            r"After $k$ updates, $(k \gamma)^2 \le (u^\top w)^2 \le \Vert w \Vert^2 \le k (2m + R^2)$.",
            {
                r"$k \gamma \le 2m + k R^2$": (
                    "Every update can add $2m$ to the *squared* length, which we must compare with "
                    r"$(k \gamma)^2$."
                ),
                r"$k \gamma \le k (2m + R^2)$": (
                    r"That compares a length with a squared length. Square $k \gamma$ first."
                ),
            },
        ),
        line(
            r"$k \le (2m + R^2) / \gamma^2$",
            r"Divide both sides by $k \gamma^2$.",
            {
                r"$k \le \sqrt{2m + R^2} / \gamma$": (
                    "The right side has a factor of $k$ too. Once it is canceled, there is no root to take."
                ),
                r"$k \le \sqrt{(2m + R^2) / \gamma}$": (
                    r"Cancel one $k$ from each side, and divide by the whole of $\gamma^2$. No root is "
                    "needed."
                ),
            },
        ),
    ],
    "With $m = 0$ this is the usual mistake bound. A larger $m$ allows more updates, and in return every "
    "example ends with a functional margin above $m$.",
    section="Proof of the mistake bound (optional)",
)

ANY_STARTING_WEIGHTS = Argument(
    "any starting weights",
    "The perceptron starts from weights $u$ that need not be 0. Each mistake replaces $w$ by "
    r"$w' = w + y \phi$. Every example has $\Vert \phi \Vert \le R$, and some weights $v$ give every "
    r"example $y v^\top \phi \ge R^2$. Write $D = \Vert w - v \Vert^2$ and $D' = \Vert w' - v \Vert^2$.",
    "Find how a mistake changes $D$, and derive a bound on the number $k$ of mistakes.",
    [
        line(
            r"$D' = D + 2 y (w - v)^\top \phi + \Vert \phi \Vert^2$",
            r"Multiply out the squared length of $(w - v) + y \phi$, and use $y^2 = 1$.",
            {
                r"$D' = D + 2 y w^\top \phi + \Vert \phi \Vert^2$": (
                    "The step is added to $w - v$, so the middle term contains $v$ too."
                ),
                r"$D' = D + 2 y w^\top \phi + y \Vert \phi \Vert^2$": (
                    "The step is added to $w - v$, and in the last term the label is squared."
                ),
            },
        ),
        line(
            r"$y (w - v)^\top \phi \le -R^2$",
            r"A mistake has $y w^\top \phi \le 0$, and from that we subtract at least $R^2$.",
            {
                r"$y (w - v)^\top \phi \ge -R^2$": (
                    "Subtracting a number that is at least $R^2$ gives an *upper* bound."
                ),
                r"$y (w - v)^\top \phi \ge R^2$": "That is what $v$ alone satisfies. Here it is subtracted.",
            },
        ),
        line(
            r"$D' \le D - R^2$",
            "The middle term is at most $-2 R^2$, and the last is at most $R^2$.",
            {
                r"$D' \le D - 2 R^2$": r"The last term, $\Vert \phi \Vert^2$, can give $R^2$ back.",
                r"$D' \le D - 3 R^2$": r"The last term, $\Vert \phi \Vert^2$, is added and not subtracted.",
            },
        ),
        line(
            r"$k \le \Vert u - v \Vert^2 / R^2$",
            r"$D$ starts at $\Vert u - v \Vert^2$, loses at least $R^2$ at each mistake, and is never "
            "negative.",
            {
                r"$k \le (\Vert v \Vert - \Vert u \Vert) / R$": (
                    "It is the *squared distance* from $v$ that falls by a fixed amount, and not a "
                    "difference of lengths."
                ),
                r"$k \le (\Vert v \Vert^2 - \Vert u \Vert^2) / R^2$": (
                    "A squared distance is not a difference of squared lengths. Long starting weights can be "
                    "far from $v$."
                ),
            },
        ),
    ],
    "Every mistake brings $w$ closer to $v$, so the perceptron converges from any start. On separable data "
    "such a $v$ always exists: lengthen any separating weights.",
    section="The perceptron convergence theorem",
)

ONE_EXAMPLE_REPEATED = Argument(
    "one example repeated",
    r"An example $(\phi, y)$ is a mistake, with the functional margin $s = y w^\top \phi \le 0$. A "
    r"perceptron with the learning rate $\eta$ is shown this example again and again, until it is no longer "
    "a mistake.",
    "Derive the weights $w'$ and the functional margin $s'$ after $k$ updates, and the number $K$ of "
    r"updates that it makes. ($\lfloor t \rfloor$ is $t$ rounded down.)",
    [
        line(
            r"$w' = w + k \eta y \phi$",
            "Every update adds the same vector, however wrong the score is.",
            {
                r"$w' = w + k \eta \phi$": (
                    "For a negative example the score must fall, so the step includes the label."
                ),
                r"$w' = w - k \eta s \phi$": (
                    "The perceptron's step has the sign of the label, and does not depend on the size of the "
                    "mistake."
                ),
            },
        ),
        line(
            r"$s' = s + k \eta \Vert \phi \Vert^2$",
            r"Take the dot product with $y \phi$, and use $y^2 = 1$.",
            {
                r"$s' = s + k \eta y \Vert \phi \Vert^2$": (
                    "That has one factor of $y$ too few. The functional margin rises for either label."
                ),
                r"$s' = s + k \eta y \Vert \phi \Vert$": (
                    r"The label appears twice, and $\phi^\top \phi$ is the *squared* length."
                ),
            },
        ),
        line(
            r"$K = \lfloor -s / (\eta \Vert \phi \Vert^2) \rfloor + 1$",
            "We need the first whole $k$ with $s' > 0$. A tie is still a mistake, so $k$ must be strictly "
            "above the fraction.",
            {
                r"$K = \lfloor -s / (\eta \Vert \phi \Vert^2) \rfloor$": (
                    "After that many updates $s'$ is still at most 0, which is a mistake."
                ),
                r"$K = \lfloor -s \eta / \Vert \phi \Vert^2 \rfloor + 1$": (
                    r"A larger learning rate needs fewer updates, so $\eta$ is a divisor."
                ),
            },
            marks=2,
        ),
    ],
    "One update need not correct a mistake. And when the weights do not start from 0, the learning rate "
    "does matter.",
    section="The perceptron algorithm",
)

EXPONENTIAL_LOSS = Argument(
    "exponential loss",
    "In place of the perceptron loss, one example has the objective "
    r"$J = e^{-s} + \tfrac{\lambda}{2} \Vert w \Vert^2$, where $s = y w^\top \phi$.",
    r"Derive the weights $w'$ after one step of gradient descent on $J$, with the learning rate $\eta$.",
    [
        line(
            r"$\nabla_w s = y \phi$",
            "The functional margin is linear in $w$.",
            {
                r"$\nabla_w s = y w$": (
                    "We differentiate with respect to $w$, which leaves what multiplies it."
                ),
                r"$\nabla_w s = \phi$": (
                    "That is the gradient of the score. The functional margin includes the label."
                ),
            },
        ),
        line(
            r"$\nabla_w J = \lambda w - e^{-s} y \phi$",
            r"The derivative of $e^{-s}$ is $-e^{-s}$, and the chain rule multiplies it by $y \phi$.",
            {
                r"$\nabla_w J = \lambda w + e^{-s} y \phi$": (
                    "The exponent is $-s$, so the chain rule brings a minus sign."
                ),
                r"$\nabla_w J = \lambda w + s e^{-s} y \phi$": (
                    "An exponential is not a power of $s$. The factor that comes down is the exponent's "
                    "derivative, $-1$."
                ),
            },
            marks=2,
        ),
        line(
            r"$w' = (1 - \eta \lambda) w + \eta e^{-s} y \phi$",
            r"Subtract $\eta$ times the gradient, and collect the terms in $w$.",
            {
                r"$w' = (1 + \eta \lambda) w - \eta e^{-s} y \phi$": (
                    "That adds the gradient, and so climbs the objective."
                ),
                r"$w' = (1 - \lambda) w + \eta e^{-s} y \phi$": (
                    "The learning rate multiplies the whole gradient, with the penalty's part."
                ),
            },
        ),
    ],
    r"This is the perceptron's step $y \phi$, scaled by $e^{-s}$, after a little weight decay. Correct "
    "examples now cause small updates, and a badly misclassified one causes a huge update.",
    section="The perceptron as stochastic gradient descent",
)

ARGUMENTS = [UPDATE_INSIDE_A_MARGIN, ANY_STARTING_WEIGHTS, ONE_EXAMPLE_REPEATED, EXPONENTIAL_LOSS]


@spanning(ARGUMENTS)
@kind(lesson12.LESSON, "Recap", "derive", minutes=7)
def change_the_perceptron(rng: Generator) -> Variant:
    """Analyze a changed perceptron"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "not converged",
        "A report says: “The perceptron was still making mistakes after 100 passes. This proves that the "
        "data is not linearly separable.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        r"On separable data the perceptron must converge, but it may first make up to $(R / \gamma)^2$ "
        "mistakes. If the margin is small compared with the radius, that can take far more than 100 passes, "
        "so the run fits either explanation. To decide, I would give a solver the feasibility problem "
        r"$y_n w^\top \phi_n \ge 1$, which has a solution exactly when the data is separable.",
        [
            "Says that the theorem promises convergence in the end, and not within a given number of passes.",
            "Says that a small margin, compared with the radius, can make separable data very slow.",
            "Proposes a direct test: the feasibility problem, or a hard-margin SVM.",
        ],
        section="The perceptron convergence theorem",
    ),
    Explanation(
        "learning rate",
        "A student tunes the learning rate of a perceptron that starts from $w = 0$ and visits the examples "
        "in a fixed order. The rates 0.01, 1 and 100 all give the same validation error, and she suspects a "
        "bug.",
        "In about three sentences, explain her result, and say what would make the learning rate matter.",
        r"From $w = 0$, the weights are a sum of updates that are all multiplied by $\eta$, so changing "
        r"$\eta$ only rescales $w$. A positive factor changes the sign of no score, so every run makes the "
        "same mistakes and ends with the same decision boundary. The rate would matter if the starting "
        "weights were not 0, since they would not be rescaled with the updates.",
        [
            "Says that the learning rate only multiplies the whole weight vector.",
            "Says that mistakes and predictions depend only on the signs of the scores, which do not change.",
            r"Names a change that makes it matter, such as a start other than 0, or a test $y z \le 1$.",
        ],
        section="The perceptron as stochastic gradient descent",
    ),
    Explanation(
        "perceptron or SVM",
        "Two students run the perceptron on the same separable data, in different orders, and get different "
        "decision boundaries. They then each fit a hard-margin SVM, and get the same one.",
        "In about three sentences, explain both results, and say which boundary you would trust more on new "
        "points.",
        "The perceptron learns only from mistakes, so it stops at the first separating boundary that it "
        "reaches, and which one that is depends on the order. The SVM asks for the boundary with the "
        "largest margin, and there is only one, whatever the order. I would trust the SVM more, because a "
        "perceptron's boundary may pass so close to a training point that a little noise carries a similar "
        "point across it.",
        [
            "Says that the perceptron stops at any separating boundary, and that the order decides which.",
            "Says that the SVM's boundary is the unique one with the largest margin.",
            "Prefers the SVM, because a larger margin leaves more room for noise.",
        ],
        section="Mistakes and the margin",
    ),
    Explanation(
        "last weights",
        "Two classes overlap, so that no hyperplane separates them. A student stops the perceptron after "
        "50 passes, and finds 6% training errors. After 51 passes she finds 19%.",
        "In about three sentences, explain how more training can do this, whether it will settle, and what "
        "she should do.",
        "Each update helps the one example that caused it and takes no account of the others, so it can "
        "raise the training error. No weights classify every example correctly, so every pass has a "
        "mistake, and the updates never stop. She should keep the best weights seen so far, as the pocket "
        "algorithm does, or use a method that is made for overlap, such as a soft-margin SVM.",
        [
            "Says that an update for one example can make others wrong.",
            "Says that on data that is not separable, the updates never stop.",
            "Proposes the pocket algorithm, or a method such as a soft-margin SVM or logistic regression.",
        ],
        section="Real data: classes that overlap",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson12.LESSON, "Recap", "explain", minutes=4)
def explain_the_perceptron(rng: Generator) -> Variant:
    """Explain what the perceptron does and does not promise"""
    return one_explanation(rng, EXPLANATIONS)
