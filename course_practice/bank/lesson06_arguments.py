"""Lesson 6's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson06
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

CROSS_TERM = Argument(
    "cross term",
    r"A classifier on the features $(x_1, x_2, x_1 x_2)$ has the score "
    r"$z = w_1 x_1 + w_2 x_2 + w_3 x_1 x_2 + b$, with $w_3 \ne 0$. Its decision boundary is the hyperbola "
    r"$(x_1 - c_1)(x_2 - c_2) = k$.",
    r"Derive its center $(c_1, c_2)$ and the number $k$, in terms of the weights and the bias.",
    [
        line(
            r"On the boundary, $x_1 x_2 + \dfrac{w_1 x_1 + w_2 x_2}{w_3} = -\dfrac{b}{w_3}$",
            r"Set the score to zero, and divide by $w_3$.",
            {
                r"On the boundary, $x_1 x_2 + \dfrac{w_1 x_1 + w_2 x_2}{w_3} = -b$": (
                    "The bias is divided too."
                ),
                r"On the boundary, $x_1 x_2 + \dfrac{w_1 x_1 + w_2 x_2}{w_3} = \dfrac{1 - b}{w_3}$": (
                    "That is the margin boundary, where the score is 1."
                ),
            },
        ),
        line(
            r"$k = x_1 x_2 - c_2 x_1 - c_1 x_2 + c_1 c_2$",
            "Multiply out the hyperbola's equation, to compare the two.",
            {
                r"$k = x_1 x_2 - c_1 x_1 - c_2 x_2 + c_1 c_2$": (
                    "Each input is multiplied by the constant in the other bracket."
                ),
                r"$k = x_1 x_2 - c_1 x_1 - c_2 x_2 - c_1 c_2$": (
                    "Each input meets the other bracket's constant, and the two minus signs make a plus."
                ),
            },
        ),
        line(
            r"$c_1 = -w_2 / w_3$ and $c_2 = -w_1 / w_3$",
            r"Match the factors of $x_2$, and then those of $x_1$.",
            {
                r"$c_1 = -w_1 / w_3$ and $c_2 = -w_2 / w_3$": (
                    r"$c_1$ multiplies $x_2$, so it comes from $w_2$."
                ),
                r"$c_1 = -w_1 / (2 w_3)$ and $c_2 = -w_2 / (2 w_3)$": (
                    "That is the center of a circle. There is no square to complete here."
                ),
            },
        ),
        line(
            r"$k = w_1 w_2 / w_3^2 - b / w_3$",
            r"Add $c_1 c_2$ to both sides of the first line.",
            {
                r"$k = -w_1 w_2 / w_3^2 - b / w_3$": (
                    r"$c_1 c_2$ is added to both sides, and is a product of two minus signs."
                ),
                r"$k = w_1 w_2 / w_3 - b / w_3$": r"Both $c_1$ and $c_2$ have the denominator $w_3$.",
            },
        ),
    ],
    "When $k = 0$ the boundary is two crossing lines, as XOR needs. The weights $w_1$ and $w_2$ move the "
    "point at which they cross.",
)

ONE_BUMP = Argument(
    "one bump",
    r"A classifier of two inputs has the single feature $\phi(x) = \exp(-d^2 / (2 s^2))$, where "
    r"$d = \Vert x - c \Vert$ is the distance to a fixed point $c$, and $s > 0$. Its score is "
    r"$z = w \, \phi(x) + b$, with $w > -b > 0$.",
    "Derive its decision boundary in the input space.",
    [
        line(
            r"On the boundary, $\exp(-d^2 / (2 s^2)) = -b / w$",
            "Set the score to zero, and solve for the feature.",
            {
                r"On the boundary, $\exp(-d^2 / (2 s^2)) = b / w$": "$b$ changes its sign as it crosses.",
                r"On the boundary, $\exp(-d^2 / (2 s^2)) = -w / b$": "We divide by $w$, so it goes below.",
            },
        ),
        line(
            r"$d^2 / (2 s^2) = \ln(-w / b)$",
            "Take logarithms, and negate. Negating a logarithm turns its fraction over.",
            {
                r"$d^2 / (2 s^2) = \ln(-b / w)$": (
                    "The exponent's minus sign has been lost. This side is negative."
                ),
                r"$d^2 / (2 s^2) = \ln(b / w)$": (
                    "$b / w$ is negative, so it has no logarithm. The two minus signs do not cancel."
                ),
            },
            marks=2,
        ),
        line(
            r"It is the circle around $c$ with $d = s \sqrt{2 \ln(-w / b)}$",
            r"Multiply by $2 s^2$, and take the root.",
            {
                r"It is the circle around $c$ with $d = 2 s \sqrt{\ln(-w / b)}$": (
                    "The 2 is under the root too."
                ),
                r"It is the circle around $c$ with $d = 2 s^2 \ln(-w / b)$": (
                    "That is the square of the radius."
                ),
            },
        ),
    ],
    "The weights choose the radius, but they cannot move the center, because it is fixed inside the feature.",
)

NEARER_TO_ONE_POINT = Argument(
    "nearer to one point",
    r"Class $+1$ is every point of the plane that is at least $k$ times as far from the point $p \ne 0$ as "
    "from the origin, where $k > 1$. So we may use the score "
    r"$z = \Vert x - p \Vert^2 - k^2 \Vert x \Vert^2$.",
    r"Write $z$ as a linear model on the features $(x_1, x_2, \Vert x \Vert^2)$. Then derive the center $c$ "
    "and the radius $r$ of its decision boundary.",
    [
        line(
            r"$z = -2 p^\top x + (1 - k^2) \Vert x \Vert^2 + \Vert p \Vert^2$",
            r"Expand the first square. The weights are $-2p$ and $1 - k^2$, and the bias is "
            r"$\Vert p \Vert^2$.",
            {
                r"$z = -2 p^\top x + (1 - k^2) \Vert x \Vert^2 - \Vert p \Vert^2$": (
                    "The square of $-p$ is positive."
                ),
                r"$z = (1 - k^2) \Vert x \Vert^2 - \Vert p \Vert^2$": (
                    "The square of a difference is not the difference of the squares."
                ),
            },
        ),
        line(
            r"$c = p / (1 - k^2)$",
            r"The center of such a circle is $-(w_1, w_2) / (2 w_3)$.",
            {
                r"$c = p / (k^2 - 1)$": "The formula has a minus sign, and so have the weights $-2p$.",
                r"$c = 2 p / (1 - k^2)$": "Completing the square halves the weights.",
            },
        ),
        line(
            r"$r^2 = \dfrac{\Vert p \Vert^2}{(1 - k^2)^2} - \dfrac{\Vert p \Vert^2}{1 - k^2}$",
            r"Its squared radius is $\Vert c \Vert^2 - b / w_3$.",
            {
                r"$r^2 = \dfrac{\Vert p \Vert^2}{(1 - k^2)^2} + \dfrac{\Vert p \Vert^2}{1 - k^2}$": (
                    "The bias changes its sign as it crosses to the side of the radius."
                ),
                r"$r^2 = \dfrac{\Vert p \Vert^2}{(1 - k^2)^2} + \Vert p \Vert^2$": (
                    r"The bias changes its sign as it crosses, and is divided by $w_3$."
                ),
            },
        ),
        line(
            r"$r = k \Vert p \Vert / (k^2 - 1)$",
            r"Over the common denominator, the numerator is $k^2 \Vert p \Vert^2$. Take the positive root.",
            {
                r"$r = k \Vert p \Vert / (1 - k^2)$": "That is negative, since $k$ is above 1.",
                r"$r = k^2 \Vert p \Vert / (1 - k^2)$": (
                    r"The root applies to $k^2$ too, and a radius cannot be negative."
                ),
            },
        ),
    ],
    "The rule did not mention a circle, but its score is linear in these features, so its boundary had to be "
    "one. As $k$ approaches 1, the circle grows into a straight line.",
)

UPRIGHT_ELLIPSE = Argument(
    "upright ellipse",
    r"A classifier on the features $(x_1, x_1^2, x_2^2)$ has the score "
    r"$z = w_1 x_1 + w_2 x_1^2 + w_3 x_2^2 + b$, where $w_2$ and $w_3$ are positive, and $b$ is negative. "
    r"Its decision boundary is an ellipse with the center $(c, 0)$, which reaches up to $x_2 = h$.",
    "Derive $c$ and $h$.",
    [
        line(
            r"$z = w_2 (x_1^2 + w_1 x_1 / w_2) + w_3 x_2^2 + b$",
            r"Take $w_2$ out of the terms in $x_1$.",
            {
                r"$z = w_2 (x_1^2 + w_1 x_1) + w_3 x_2^2 + b$": r"Taking out $w_2$ divides both terms by it.",
                r"$z = w_2 (x_1^2 + w_1 x_1 + x_2^2) + b$": (
                    r"The two squares have weights of their own here, and $w_1$ must be divided by $w_2$."
                ),
            },
        ),
        line(
            r"$c = -w_1 / (2 w_2)$",
            r"The bracket must be $x_1^2 - 2 c x_1$, which is $(x_1 - c)^2 - c^2$.",
            {
                r"$c = -w_1 / w_2$": "The middle term of a square has a factor of 2.",
                r"$c = w_1 / w_2$": (
                    r"The middle term of $(x_1 - c)^2$ is $-2 c x_1$, with a 2 and a minus sign."
                ),
            },
        ),
        line(
            r"$z = w_2 (x_1 - c)^2 + w_3 x_2^2 + b - w_2 c^2$",
            r"Complete the square, and multiply out its $-c^2$.",
            {
                r"$z = w_2 (x_1 - c)^2 + w_3 x_2^2 + b - c^2$": (
                    r"$c^2$ was inside the bracket, so $w_2$ multiplies it."
                ),
                r"$z = w_2 (x_1 - c)^2 + w_3 x_2^2 + b + w_2 c^2$": (
                    r"The square brings in $c^2$, so we must take it away."
                ),
            },
        ),
        line(
            r"$h = \sqrt{(w_2 c^2 - b) / w_3}$",
            r"The top is above the center. Put $x_1 = c$ and $z = 0$, and solve for $x_2$.",
            {
                r"$h = \sqrt{-b / w_3}$": r"That is the height at $x_1 = 0$, and the top is at $x_1 = c$.",
                r"$h = \sqrt{c^2 - b / w_3}$": r"That is a circle's radius. It is right only if $w_2 = w_3$.",
            },
        ),
    ],
    "With a weight for each square, the width and the height can differ. A tilt would need the cross term.",
)


@kind(lesson06.LESSON, "A nonlinear decision boundary", "derive", minutes=6)
def derive_a_boundary(rng: Generator) -> Variant:
    """Derive a decision boundary in the input space"""
    return one_argument(rng, [CROSS_TERM, ONE_BUMP, NEARER_TO_ONE_POINT, UPRIGHT_ELLIPSE])


LOGARITHMIC_HEIGHT = Argument(
    "logarithmic height",
    r"Class $-1$ is a ring of radius $p$ around the origin, and class $+1$ a ring of radius $q > p$, with no "
    r"noise. A hard-margin SVM has the single feature $\ln \Vert x \Vert$, with the weight $w$ and "
    r"the bias $b$.",
    "Derive the radius $r$ of its decision boundary.",
    [
        line(
            r"$w \ln p + b = -1$ and $w \ln q + b = 1$",
            "Each ring becomes one point of the feature space, which must be a support vector.",
            {
                r"$w p + b = -1$ and $w q + b = 1$": "The SVM sees the feature, and not the radius.",
                r"$w \ln p + b = 1$ and $w \ln q + b = -1$": (
                    "The inner ring is class $-1$, so its score is $-1$."
                ),
            },
        ),
        line(
            r"$b = -\tfrac12 w \, (\ln p + \ln q)$",
            "Add the two equations.",
            {
                r"$b = -\tfrac12 w \ln(p + q)$": "A sum of logarithms is the logarithm of the product.",
                r"$b = -w \ln(p + q)$": (
                    "The sum has $2b$, and logarithms add up to the logarithm of the product."
                ),
            },
        ),
        line(
            r"$\ln r = \tfrac12 (\ln p + \ln q)$",
            r"On the decision boundary, $w \ln r + b$ is zero.",
            {
                r"$\ln r = \tfrac12 (\ln q - \ln p)$": (
                    "That is the margin: half the gap, and not its middle."
                ),
                r"$\ln r = -\tfrac12 (\ln p + \ln q)$": "The minus sign in $b$ cancels as $b$ crosses.",
            },
        ),
        line(
            r"$r = \sqrt{p q}$",
            "Adding logarithms multiplies, and halving a logarithm takes a square root.",
            {
                r"$r = (p + q) / 2$": "The boundary is halfway in the feature, and not in the radius.",
                r"$r = p q / 2$": "Halving a logarithm does not halve the number.",
            },
        ),
    ],
    r"This circle is nearer the inner ring, and that of the feature $\Vert x \Vert^2$ is nearer "
    r"the outer one. "
    "The feature map decides where the middle is.",
)

REPEATED_FEATURES = Argument(
    "repeated features",
    r"A hard-margin SVM on the features $\phi$ has the weights $w$ and the margin $\gamma$. We list every "
    r"feature twice, as $(\phi, \phi)$, and fit again. The new weights are $u$ for the first copy, and $v$ "
    r"for the second.",
    r"Derive $u$ and $v$, and the new margin $\gamma'$.",
    [
        line(
            r"$u^\top \phi + v^\top \phi = (u + v)^\top \phi$",
            "So the constraints depend only on the sum $u + v$.",
            {
                r"$u^\top \phi + v^\top \phi = 2 (u + v)^\top \phi$": (
                    "Each weight multiplies only its own copy."
                ),
                r"$u^\top \phi + v^\top \phi = \tfrac12 (u + v)^\top \phi$": (
                    "A score adds its terms, and does not average them."
                ),
            },
        ),
        line(
            r"$\Vert u \Vert^2 + \Vert v \Vert^2 = (\Vert u + v \Vert^2 + \Vert u - v \Vert^2) / 2$",
            "Expand the right side to check it. The middle terms cancel.",
            {
                r"$\Vert u \Vert^2 + \Vert v \Vert^2 = \Vert u + v \Vert^2$": (
                    r"That leaves out the middle term, $2 u^\top v$."
                ),
                r"$\Vert u \Vert^2 + \Vert v \Vert^2 = \Vert u + v \Vert^2 + \Vert u - v \Vert^2$": (
                    "The right side contains each square twice."
                ),
            },
        ),
        line(
            r"At the minimum, $u = v = w / 2$",
            "No constraint prevents $u - v = 0$, and the shortest feasible sum is $w$.",
            {
                r"At the minimum, $u = v = w$": (
                    "That doubles the weights' part of each score, and is longer than it need be."
                ),
                r"At the minimum, $u = w$ and $v = 0$": (
                    "That is feasible, but sharing the weight makes it shorter."
                ),
            },
        ),
        line(
            r"$\gamma' = \sqrt2 \, \gamma$",
            r"The new weights have the squared length $\tfrac12 \Vert w \Vert^2$, and the margin is "
            r"one over the length.",
            {
                r"$\gamma' = 2 \gamma$": "It is the squared length that has halved.",
                r"$\gamma' = \gamma / \sqrt2$": "Shorter weights mean a larger margin.",
            },
        ),
    ],
    "The margin has grown, and not one prediction has changed. So margins in different feature spaces do not "
    "say which classifier is better.",
)

A_FEATURE_FOR_EACH_POINT = Argument(
    "a feature for each point",
    r"A training set has $P$ points in class $+1$ and $Q$ in class $-1$, all different. We give each point a "
    r"feature of its own: feature $n$ is 1 at $x_n$, and 0 at every other input. In the hard-margin SVM on "
    r"these features, every point is a support vector. Its objective is $J = \tfrac12 \Vert w \Vert^2$.",
    "Derive the score $z$ that it gives to any new input, in terms of $P$ and $Q$.",
    [
        line(
            r"$w_n = y_n - b$",
            r"Point $n$ has the score $w_n + b$, and on a margin boundary that equals its label.",
            {
                r"$w_n = 1 - b$": "The label times the score is 1, so a negative point has the score $-1$.",
                r"$w_n = y_n (1 - b)$": (
                    "The label multiplies the whole score, $w_n + b$, and not the weight alone."
                ),
            },
        ),
        line(
            r"$J = \tfrac12 P (1 - b)^2 + \tfrac12 Q (1 + b)^2$",
            r"There are $P$ weights of $1 - b$, and $Q$ of $-1 - b$.",
            {
                r"$J = \tfrac12 P (1 - b)^2 - \tfrac12 Q (1 + b)^2$": (
                    "A negative weight has a positive square."
                ),
                r"$J = \tfrac12 (P (1 - b) - Q (1 + b))^2$": (
                    "That is the square of the sum, and not the sum of the squares."
                ),
            },
        ),
        line(
            r"$dJ / db = Q (1 + b) - P (1 - b)$",
            r"Only $b$ is left to choose. The inside of the first square has the derivative $-1$.",
            {
                r"$dJ / db = Q (1 + b) + P (1 - b)$": r"$1 - b$ has the derivative $-1$.",
                r"$dJ / db = 2 Q (1 + b) + 2 P (1 - b)$": (
                    r"The halves cancel the 2s, and $1 - b$ has the derivative $-1$."
                ),
            },
        ),
        line(
            r"$z = (P - Q) / (P + Q)$",
            "A new input has only zero features, so its score is the $b$ at which the derivative is zero.",
            {
                r"$z = (Q - P) / (P + Q)$": (
                    "More positive points must raise the bias, so that their many weights are small."
                ),
                r"$z = 0$": "The features are zero, but the bias is still added.",
            },
        ),
    ],
    "These features separate any labels, yet every new input gets the larger class. Separating the training "
    "set is not the same as generalizing.",
)

TWO_DIRECTIONS = Argument(
    "two directions",
    r"Two points $p$ and $q$ of opposite classes lie on the unit circle, and $p^\top q = c$, with $|c| < 1$. "
    r"A hard-margin SVM is fitted to them with $\phi(x) = (x_1^2, \; \sqrt2 \, x_1 x_2, \; x_2^2)$. "
    r"Let $d$ be "
    r"the distance between them in the feature space.",
    r"Derive its margin $\gamma$ in terms of $c$.",
    [
        line(
            r"$\phi(p)^\top \phi(q) = (p_1 q_1 + p_2 q_2)^2$",
            r"The three products are $p_1^2 q_1^2$, $2 p_1 p_2 q_1 q_2$ and $p_2^2 q_2^2$.",
            {
                r"$\phi(p)^\top \phi(q) = p_1^2 q_1^2 + p_2^2 q_2^2$": "The middle feature contributes too.",
                r"$\phi(p)^\top \phi(q) = p_1 q_1 + p_2 q_2$": "That is the dot product in the input space.",
            },
            marks=2,
        ),
        line(
            r"$d^2 = 2 - 2 c^2$",
            r"Expand $\Vert \phi(p) - \phi(q) \Vert^2$. By the first line, each lifted point has "
            r"the length 1.",
            {
                r"$d^2 = 2 - 2 c$": "That is the squared distance in the input space.",
                r"$d^2 = 2 - c^2$": "The middle term of the square has a factor of 2.",
            },
        ),
        line(
            r"$\gamma = \tfrac12 \sqrt{2 - 2 c^2}$",
            "The hyperplane cuts the segment between the two lifted points in half.",
            {
                r"$\gamma = \sqrt{2 - 2 c^2}$": "That is the whole gap, which is twice the margin.",
                r"$\gamma = \sqrt{1 - c^2}$": "That halves the squared distance, and not the distance.",
            },
        ),
    ],
    "The margin is largest at a right angle. It falls to 0 as the points become opposite, although they are "
    r"then farthest apart, because $\phi(-x) = \phi(x)$.",
)


@kind(lesson06.LESSON, "The margin is measured in feature space", "derive", minutes=6)
def derive_an_svm_in_feature_space(rng: Generator) -> Variant:
    """Derive an SVM in a feature space"""
    return one_argument(
        rng, [LOGARITHMIC_HEIGHT, REPEATED_FEATURES, A_FEATURE_FOR_EACH_POINT, TWO_DIRECTIONS]
    )


EXPLANATIONS = [
    Explanation(
        "no new information",
        r"A classmate objects: “The height $x_1^2 + x_2^2$ is computed from the inputs, so it adds no "
        "information. And the SVM is a linear classifier. So how can it draw a circle?”",
        "Answer in about three sentences.",
        "The information was there, but no weighted sum of $x_1$ and $x_2$ can measure the distance from "
        "the origin, and the height gives that distance an axis of its own. The SVM is linear in the "
        "features, so its decision boundary in the feature space is a plane. That plane cuts the "
        "paraboloid of lifted points in a curve, whose shadow in the input space is a circle.",
        [
            "Says that the feature makes usable what no weighted sum of the inputs could compute.",
            "Says that the decision boundary is a plane in the feature space.",
            "Says that the same boundary is curved in the input space, because a feature is "
            "nonlinear in $x$.",
        ],
        section="Input space and feature space",
    ),
    Explanation(
        "rings off center",
        r"Two rings of radius 1 and 3 share the center $(5, 0)$. An SVM on the single feature "
        r"$x_1^2 + x_2^2$ finds no solution, but one on $(x_1, \; x_2, \; x_1^2 + x_2^2)$ separates them.",
        "In about three sentences, explain both results.",
        "With the height alone, the decision boundary must be a circle around the origin. The outer ring has "
        "points both nearer to the origin and farther from it than the inner ring, so no such circle "
        r"separates them. The squared distance from $(5, 0)$ is $x_1^2 + x_2^2 - 10 x_1 + 25$, which is "
        "linear in the three features, so a tilted plane gives a circle with the right center.",
        [
            "Says that the height alone allows only circles around the origin.",
            "Says that the two rings overlap in their distances from the origin.",
            "Says that weights on $x_1$ and $x_2$ tilt the plane, and so move the circle's center.",
        ],
        section="A nonlinear decision boundary",
    ),
    Explanation(
        "separable at last",
        "A report says: “With our two inputs the classes overlapped, so we raised the degree until the "
        "hard-margin SVM found a solution, at degree 9. It makes no errors on our 60 points, so the true "
        "boundary has degree 9.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "Degree 9 has over 50 features, so it could probably separate these points with random labels, and "
        "zero training error is no evidence. A hard margin must get every point right, so where the "
        "classes overlap it bends around the noise, and overfits. To find out, count its errors on points "
        "that were held out, and compare with a low degree that accepts some training errors.",
        [
            "Says that enough features can separate almost any labels, so separating them proves little.",
            "Says that the boundary has probably bent around noisy points: it overfits.",
            "Proposes measuring the error on held-out points.",
        ],
        section="Real data: separable, but overfitted",
    ),
    Explanation(
        "larger features",
        "A colleague multiplies every feature by 100, and fits a hard-margin SVM again. Its margin is 100 "
        "times larger, so he expects it to generalize better.",
        "In about three sentences, explain why he is wrong, and how feature maps should be compared.",
        "The margin is a distance in the feature space, and he has stretched every distance there by 100. "
        "The weights become 100 times smaller, so every input keeps its score, and the decision boundary in "
        "the input space has not moved. Margins in different feature spaces are in different units, so "
        "compare feature maps by their errors on held-out data.",
        [
            "Says that the margin is measured in the feature space, whose scale he changed.",
            "Says that the predictions are the same as before.",
            "Says to compare feature maps by their errors on held-out data.",
        ],
        section="The margin is measured in feature space",
    ),
    Explanation(
        "centers from all labels",
        "A team lifts each point by its distances to the two class means, which it computes from all 40 "
        "points. Each point has 1,000 inputs. The team then splits the points, fits an SVM to one half, and "
        "reports almost no errors on the other.",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "The class means were computed with the labels of the held-out points, so those labels leaked into "
        "the features. Each point pulled its own class's mean toward itself, and with so many inputs and so "
        "few points, that alone can give its label away. Compute the means from the training half only, and "
        "measure the error again.",
        [
            "Says that the held-out labels were used to build the features: this is leakage.",
            "Says that a point is nearer to a mean that includes it, so the reported error is too low.",
            "Proposes computing the means from the training points only, and testing again.",
        ],
        section="Exercise: find the flaw in a feature map",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson06.LESSON, "Recap", "explain", minutes=4)
def explain_a_lift(rng: Generator) -> Variant:
    """Explain what a feature map does for an SVM"""
    return one_explanation(rng, EXPLANATIONS)
