"""Lesson 13's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson13
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

UNPENALIZED_BIAS = Argument(
    "unpenalized bias",
    "We give kernel ridge regression a bias $b$ that is not penalized, and minimize "
    r"$J = \tfrac12 \Vert r \Vert^2 + \tfrac{\lambda}{2} \Vert w \Vert^2$, with $\lambda > 0$. The residuals "
    r"are $r = y - \Phi w - b u$, where $u$ is a vector of ones. The Gram matrix is $K$, and "
    r"$A = K + \lambda I$.",
    r"Set the derivatives of $J$ to 0, to find an $\alpha$ with $w = \Phi^\top \alpha$. Derive $\alpha$ in "
    "terms of $A$, $y$, $u$ and $b$, and then $b$ in terms of $A$, $y$ and $u$.",
    [
        line(
            r"$\alpha = r / \lambda$",
            r"The gradient with respect to $w$ is $\lambda w - \Phi^\top r$. Set it to 0, and take what "
            r"follows $\Phi^\top$.",
            {
                r"$\alpha = \lambda r$": r"From $\lambda w = \Phi^\top r$, we *divide* by $\lambda$.",
                r"$\alpha = -\lambda r$": (
                    r"The term $-\Phi^\top r$ changes its sign as it crosses, and is then divided by "
                    r"$\lambda$."
                ),
            },
        ),
        line(
            r"$\alpha = A^{-1} (y - b u)$",
            r"Replace $\Phi w$ by $K \alpha$, so that $\lambda \alpha = y - K \alpha - b u$, and solve.",
            {
                r"$\alpha = A^{-1} y - b u$": "The inverse multiplies the term of the bias too.",
                r"$\alpha = A^{-1} (y + b u)$": (
                    r"The bias stays on the side of $y$, so it keeps its minus sign."
                ),
            },
        ),
        line(
            r"$u^\top \alpha = 0$",
            r"$\partial J / \partial b = -u^\top r$ must be 0, and $r$ is $\lambda \alpha$.",
            {
                r"$u^\top \alpha = b$": "That would hold if the bias were penalized like the weights.",
                r"$u^\top \alpha = b / \lambda$": (
                    "The bias has no penalty, so it has no term of its own in the derivative."
                ),
            },
        ),
        line(
            r"$b = (u^\top A^{-1} y) / (u^\top A^{-1} u)$",
            r"Put the second line into the third. Both products are numbers, so we may divide.",
            {
                r"$b = (u^\top y) / (u^\top u)$": (
                    "That is the mean target. A matrix cannot be canceled from the middle of two products."
                ),
                r"$b = (u^\top A y) / (u^\top A u)$": (
                    "The two inverses do not undo each other when we divide, so both must stay."
                ),
            },
        ),
    ],
    r"The bias can be found from the kernel alone. The $\alpha_n$ must add up to 0, much as the SVM's bias "
    r"requires $\sum_n \alpha_n y_n = 0$.",
    section="Kernel ridge regression",
)

WEIGHTED_KERNEL_RIDGE = Argument(
    "weighted kernel ridge",
    "Point $n$ counts $c_n > 0$ times, so we minimize "
    r"$J = \tfrac12 \sum_n c_n (y_n - w^\top \phi(x_n))^2 + \tfrac{\lambda}{2} \Vert w \Vert^2$, with "
    r"$\lambda > 0$. Let $C$ be the diagonal matrix of the $c_n$, and $K$ the Gram matrix.",
    r"Set the gradient to 0 to find an $\alpha$ with $w = \Phi^\top \alpha$. Derive equations for $\alpha$ "
    "that use $K$, and no features.",
    [
        line(
            r"$\nabla J = \Phi^\top C (\Phi w - y) + \lambda w$",
            "Each residual is multiplied by its $c_n$, and then by its feature vector.",
            {
                r"$\nabla J = \Phi^\top (C \Phi w - y) + \lambda w$": (
                    "$c_n$ multiplies the whole residual, with its target."
                ),
                r"$\nabla J = \Phi^\top (C \Phi w - y) + \lambda C w$": (
                    "$c_n$ multiplies point $n$'s whole residual, and has no part in the penalty."
                ),
            },
        ),
        line(
            r"$\alpha = C (y - \Phi w) / \lambda$",
            r"A zero gradient gives $\lambda w = \Phi^\top C (y - \Phi w)$. Divide by $\lambda$, and take "
            r"what follows $\Phi^\top$.",
            {
                r"$\alpha = C (\Phi w - y) / \lambda$": (
                    "The residual changes its sign as it crosses the equation."
                ),
                r"$\alpha = \lambda C (\Phi w - y)$": (
                    r"Move the residual across, which changes its sign, and then *divide* by $\lambda$."
                ),
            },
        ),
        line(
            r"$(C K + \lambda I) \alpha = C y$",
            r"Replace $\Phi w$ by $K \alpha$, so that $\lambda \alpha = C y - C K \alpha$.",
            {
                r"$(K C + \lambda I) \alpha = C y$": (
                    r"The order matters. $C$ multiplies the predictions $K \alpha$, so it stands on their "
                    "left."
                ),
                r"$(K + \lambda C) \alpha = y$": (
                    r"Removing $C$ from the other terms leaves $\lambda C^{-1}$, and not $\lambda C$."
                ),
            },
            marks=2,
        ),
    ],
    r"Equivalently, $(K + \lambda C^{-1}) \alpha = y$. Each point has its own regularization strength "
    r"$\lambda / c_n$, so the fit tends to pass closer to the points that count more.",
    section="Kernel ridge regression",
)

DEGREES_OF_FREEDOM = Argument(
    "degrees of freedom",
    r"The columns of $\Phi$ are perpendicular, and column $j$ has the squared length $d_j$. We fit ridge "
    r"regression with the strength $\lambda$. Write $A = \Phi^\top \Phi + \lambda I$. You may use that the "
    "products $B C$ and $C B$ have the same trace.",
    r"Write down the hat matrix $H$, and derive the degrees of freedom in terms of the $d_j$ and $\lambda$.",
    [
        line(
            r"$H = \Phi A^{-1} \Phi^\top$",
            r"The weights are $A^{-1} \Phi^\top y$, and the predictions are $\Phi$ times them.",
            {
                r"$H = A^{-1} \Phi^\top$": (
                    "That turns the targets into the weights. $H$ must turn them into predictions."
                ),
                r"$H = A^{-1} \Phi^\top \Phi$": (
                    "That has a row for each feature. $H$ needs one for each point."
                ),
            },
        ),
        line(
            r"$\operatorname{tr} H = \operatorname{tr}(A^{-1} \Phi^\top \Phi)$",
            "Moving the first factor to the end does not change a trace.",
            {
                r"$\operatorname{tr} H = \operatorname{tr}(A^{-1}) \operatorname{tr}(\Phi^\top \Phi)$": (
                    "The trace of a product is not the product of the traces."
                ),
                r"$\operatorname{tr} H = \operatorname{tr}(\Phi^\top \Phi) / \operatorname{tr}(A)$": (
                    "A trace cannot be taken factor by factor, and the inverse of a matrix is not 1 over its "
                    "trace."
                ),
            },
        ),
        line(
            r"$(A^{-1})_{jj} = 1 / (d_j + \lambda)$",
            r"Perpendicular columns make $\Phi^\top \Phi$ diagonal, with the entries $d_j$. So $A$ is "
            "diagonal too.",
            {
                r"$(A^{-1})_{jj} = 1 / d_j + 1 / \lambda$": (
                    "The reciprocal of a sum is not the sum of the reciprocals."
                ),
                r"$(A^{-1})_{jj} = 1 / (d_j^2 + \lambda)$": "$d_j$ is already the *squared* length.",
            },
        ),
        line(
            r"$\operatorname{tr} H = \sum_j d_j / (d_j + \lambda)$",
            "Multiply the two diagonal matrices entry by entry, and add up.",
            {
                r"$\operatorname{tr} H = \sum_j \lambda / (d_j + \lambda)$": (
                    r"That is what the penalty takes away. With $\lambda = 0$, each column must count as 1."
                ),
                r"$\operatorname{tr} H = \sum_j 1 / (d_j + \lambda)$": (
                    r"That is the trace of $A^{-1}$ alone. Multiply by $\Phi^\top \Phi$ first."
                ),
            },
        ),
    ],
    r"Each column counts as a fraction of a weight: nearly 1 if $d_j$ is far above $\lambda$, and nearly 0 "
    "if it is far below.",
    section="Degrees of freedom",
)

ONE_POINT_LEFT_OUT = Argument(
    "one point left out",
    r"A ridge fit with $\lambda > 0$ has the predictions $\hat y = H y$. Fitted without point $n$, it "
    "predicts $v$ there. If we put the point back with $v$ as its target, it has no residual, so that fit "
    "is still the best.",
    "Use this to write $v$ with row $n$ of $H$. Derive the held-out residual $y_n - v$ from the training "
    r"residual $r_n = y_n - \hat y_n$.",
    [
        line(
            r"$v = \hat y_n - H_{nn} y_n + H_{nn} v$",
            "$H$ depends only on the inputs. So use the same row, with $v$ in place of the target $y_n$.",
            {
                r"$v = \hat y_n - H_{nn} y_n$": (
                    "That replaces the target by 0, which would pull the fit toward 0."
                ),
                r"$v = \hat y_n - H_{nn} y_n - H_{nn} v$": (
                    "The old target's term is taken away, but the new target's term is added."
                ),
            },
            marks=2,
        ),
        line(
            "$y_n - v = r_n + H_{nn} (y_n - v)$",
            "Subtract both sides from $y_n$.",
            {
                "$y_n - v = r_n - H_{nn} (y_n - v)$": "Subtracting $-H_{nn} y_n$ gives a plus sign.",
                "$y_n - v = r_n - H_{nn} (y_n + v)$": (
                    "The two terms with $H_{nn}$ have opposite signs, and subtracting reverses both."
                ),
            },
        ),
        line(
            "$y_n - v = r_n / (1 - H_{nn})$",
            "Collect the terms in $y_n - v$, and divide.",
            {
                "$y_n - v = r_n (1 - H_{nn})$": (
                    "The factor belongs to the left side, so we divide by it. Holding a point out makes its "
                    "residual larger."
                ),
                "$y_n - v = r_n (1 + H_{nn})$": (
                    "$1 / (1 - H_{nn})$ is close to $1 + H_{nn}$ only when the leverage is small."
                ),
            },
        ),
    ],
    "This proves the rule that the lesson showed with numbers. A point with a leverage near 1 can have a "
    "tiny training residual, and a large held-out one.",
    section="How many degrees of freedom?",
)

ARGUMENTS = [UNPENALIZED_BIAS, WEIGHTED_KERNEL_RIDGE, DEGREES_OF_FREEDOM, ONE_POINT_LEFT_OUT]


@spanning(ARGUMENTS)
@kind(lesson13.LESSON, "Recap", "derive", minutes=8)
def derive_with_hat_or_gram_matrix(rng: Generator) -> Variant:
    """Derive with a Gram matrix or a hat matrix"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "counting weights",
        "A reviewer writes: “This smoothing spline has 202 weights for 200 points, so it must overfit, "
        r"whatever its $\lambda$.”",
        "In about three sentences, say what is wrong, how you would measure its complexity, and how you "
        "would check for overfitting.",
        "The roughness penalty ties the weights together, so they are not free to follow the noise, and a "
        r"huge $\lambda$ leaves only a straight line. A better measure is the degrees of freedom, the trace "
        r"of the hat matrix, which falls from about 200 to 2 as $\lambda$ grows. To check for overfitting, "
        r"I would compare the leave-one-out error at this $\lambda$ with that at larger ones.",
        [
            "Says that the penalty restricts the weights, so that their number does not measure complexity.",
            "Proposes the degrees of freedom, which are the trace of the hat matrix.",
            "Checks with a held-out error, such as leave-one-out.",
        ],
        section="Degrees of freedom",
    ),
    Explanation(
        "far from the data",
        "Three models fit the same rising series well: a cubic spline, a natural spline, and kernel ridge "
        "regression with the RBF kernel. The targets were not centered.",
        "In about three sentences, say what each predicts far beyond the last point, and why.",
        "The cubic spline continues its last piece, a cubic that rests on the last few points, so it can "
        "swing up or down like $x^3$. The natural spline is required to be straight beyond its last knot, "
        "so it continues as a line. Kernel ridge regression is a sum of bumps on the training points, which "
        "all die away, so its prediction falls to 0.",
        [
            "Says that the cubic spline continues as a cubic, and so can swing far.",
            "Says that the natural spline continues as a line, because it is straight beyond its last knot.",
            "Says that kernel ridge regression falls to 0, because every kernel value does.",
        ],
        section="Kernel ridge regression",
    ),
    Explanation(
        "representer",
        "A model has a million features and 20 training points. Its loss depends only on the training "
        r"scores, and it has the penalty $\tfrac{\lambda}{2} \Vert w \Vert^2$ with $\lambda > 0$.",
        "In about three sentences, explain why 20 numbers are enough to describe its best weights. Argue "
        "by splitting $w$ into two parts.",
        "Split $w$ into a part in the span of the 20 feature vectors, and a part that is perpendicular to "
        "all of them. The second part changes no training score, and so no loss, but by Pythagoras it adds "
        r"to the penalty. So the best $w$ has no such part, and is $\sum_n \alpha_n \phi(x_n)$, with one "
        "number for each point.",
        [
            "Splits $w$ into a part in the span of the training feature vectors and a perpendicular part.",
            "Says that the perpendicular part leaves the loss alone, and only raises the penalty.",
            "Concludes that the best $w$ is a weighted sum of the 20 feature vectors.",
        ],
        section="The representer theorem",
    ),
    Explanation(
        "past the peak",
        "A report says: “With 30 points and no penalty, our test error was huge with 30 features, and far "
        "lower with 600, where we took the shortest weights that interpolate. So more features are always "
        "better, and regularization is not needed.”",
        "In about three sentences, explain the two test errors, and say what is wrong with the conclusion.",
        "With as many features as points, just one curve interpolates, and we must take it although it "
        "usually swings far between the points. With 600 features many curves interpolate, and choosing "
        "the shortest weights is itself a kind of regularization. That helps only if short weights mean a "
        "sensible curve, which depends on the features, and a smaller or penalized model may still do "
        "better.",
        [
            "Says that with 30 features only one fit interpolates, and that it is very sensitive to the "
            "noise.",
            "Says that with 600 there is a choice, and that taking the shortest weights acts as a penalty.",
            "Says that the second descent depends on the features, or that a smaller or penalized model may "
            "be better still.",
        ],
        section="Double descent",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson13.LESSON, "Recap", "explain", minutes=4)
def explain_many_features(rng: Generator) -> Variant:
    """Explain how a fit with many features behaves"""
    return one_explanation(rng, EXPLANATIONS)
