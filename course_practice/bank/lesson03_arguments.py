"""Lesson 3's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson03
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

COST = r"The cost is $E(w) = \tfrac12 \Vert y - \Phi w \Vert^2$. "
RIDGE = (
    r"Ridge regression minimizes "
    r"$J(w) = \tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac\lambda2 \Vert w \Vert^2$, "
    r"with $\lambda > 0$. "
)

DIFFERENCES_OF_WEIGHTS = Argument(
    "differences of weights",
    COST + "The features are a row of $K$ bumps, and we want neighboring bumps to have similar weights. So "
    r"we minimize $J = E + \lambda R$, where $$R(w) = \tfrac12 \sum_{j=2}^{K} (w_j - w_{j-1})^2 .$$ "
    "Let $B$ be the matrix, with $K - 1$ rows, for which $B w$ lists these differences.",
    r"Derive the linear equations that the best weights satisfy, in terms of $\Phi$, $B$, $y$ and $\lambda$.",
    [
        line(
            r"$R = \tfrac12 \Vert B w \Vert^2$",
            "The sum of the squares of a vector's entries is its squared length.",
            {
                r"$R = \tfrac12 w^\top B w$": "The differences are squared, so $B$ must appear twice.",
                r"$R = \tfrac12 \Vert B \Vert^2 \Vert w \Vert^2$": (
                    "The length of a product is not the product of the lengths. Equal weights must give 0."
                ),
            },
        ),
        line(
            r"$\nabla R = B^\top B w$",
            r"$R$ is a least-squares cost, with the design matrix $B$ and targets of zero.",
            {
                r"$\nabla R = 2 B B^\top w$": r"The half cancels the 2, and the transpose comes first.",
                r"$\nabla R = B B^\top w$": r"As in $\Phi^\top \Phi w$, the transpose comes first.",
            },
        ),
        line(
            r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda B^\top B w$",
            "The gradients of the two terms add.",
            {
                r"$\nabla J = \Phi^\top (y - \Phi w) + \lambda B^\top B w$": (
                    "The cost's gradient has the predictions minus the targets."
                ),
                r"$\nabla J = \Phi^\top (y - \Phi w) + 2 \lambda B^\top B w$": (
                    "The cost's gradient has the wrong sign, and the half in $R$ has canceled the 2."
                ),
            },
        ),
        line(
            r"At the minimum, $(\Phi^\top \Phi + \lambda B^\top B) \, w = \Phi^\top y$",
            "Set the gradient to zero, and collect the terms in $w$.",
            {
                r"At the minimum, $(\Phi^\top \Phi - \lambda B^\top B) \, w = \Phi^\top y$": (
                    "Both terms in $w$ stay on the left, so neither changes its sign."
                ),
                r"At the minimum, $(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y$": (
                    r"$B^\top B$ is not the identity: it sends a vector of equal weights to zero."
                ),
            },
        ),
    ],
    r"A large $\lambda$ pulls the weights toward each other, and not toward zero.",
)

TOWARD_OLD_WEIGHTS = Argument(
    "toward old weights",
    COST + r"Last year's model had the weights $u$, and this year we have little data. So we minimize "
    r"$J = E + \lambda R$, where $R(w) = \tfrac12 \Vert w - u \Vert^2$ and $\lambda > 0$.",
    "Derive a closed form for the best weights.",
    [
        line(
            r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda (w - u)$",
            r"The derivative of $\tfrac12 (w_j - u_j)^2$ is $w_j - u_j$.",
            {
                r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda w$": (
                    r"$u$ is constant, but it does not drop out: the square has the middle term $-w^\top u$."
                ),
                r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda \Vert w - u \Vert$": (
                    "A length is one number. The gradient has an entry for each weight."
                ),
            },
            marks=2,
        ),
        line(
            r"At the minimum, $(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y + \lambda u$",
            "Set the gradient to zero, and move the terms without $w$ to the right.",
            {
                r"At the minimum, $(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y - \lambda u$": (
                    r"$-\lambda u$ changes its sign as it crosses to the right."
                ),
                r"At the minimum, $(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y - u$": (
                    r"$\lambda$ multiplies $u$ too, and the term changes its sign as it crosses."
                ),
            },
        ),
        line(
            r"$w = (\Phi^\top \Phi + \lambda I)^{-1} (\Phi^\top y + \lambda u)$",
            r"This is ridge regression's matrix, which is invertible for $\lambda > 0$.",
            {
                r"$w = (\Phi^\top \Phi + \lambda I)^{-1} \Phi^\top y + \lambda u$": (
                    "The inverse multiplies the whole right side."
                ),
                r"$w = (\Phi^\top \Phi)^{-1} \Phi^\top y + (\lambda I)^{-1} \lambda u$": (
                    "The inverse of a sum cannot be shared out among the terms."
                ),
            },
        ),
    ],
    r"As $\lambda$ grows, $w$ approaches $u$. Ridge regression is the case $u = 0$.",
)

SMALL_PREDICTIONS = Argument(
    "small predictions",
    COST + "A colleague penalizes large predictions in place of large weights. She minimizes "
    r"$J = E + \tfrac\lambda2 \Vert \Phi w \Vert^2$, with $\lambda > 0$. The columns of $\Phi$ are "
    "linearly independent, and plain least squares gives the weights $u$.",
    r"Derive her weights in terms of $u$ and $\lambda$.",
    [
        line(
            r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda \Phi^\top \Phi w$",
            "The penalty is a least-squares cost whose targets are zero.",
            {
                r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda \Phi w$": (
                    r"The chain rule brings a factor $\Phi^\top$, as it does for the cost."
                ),
                r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda w$": (
                    r"That is the gradient for a penalty on $\Vert w \Vert^2$."
                ),
            },
            marks=2,
        ),
        line(
            r"At the minimum, $(1 + \lambda) \, \Phi^\top \Phi w = \Phi^\top y$",
            r"Both terms in $w$ are multiples of $\Phi^\top \Phi w$.",
            {
                r"At the minimum, $(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y$": (
                    r"Here $\lambda$ multiplies $\Phi^\top \Phi$, and not the identity."
                ),
                r"At the minimum, $(1 + \lambda) \, \Phi w = y$": (
                    r"$\Phi^\top$ has no inverse in general, so it cannot be canceled."
                ),
            },
        ),
        line(
            r"$w = u / (1 + \lambda)$",
            r"$(1 + \lambda) \, w$ solves the normal equations, whose only solution is $u$.",
            {
                r"$w = (1 + \lambda) \, u$": r"It is $(1 + \lambda) \, w$ that equals $u$.",
                r"$w = (1 - \lambda) \, u$": r"That is only an approximation, for a small $\lambda$.",
            },
        ),
    ],
    "Her curve is the least-squares curve, scaled down. Its oscillations shrink no faster than the rest of "
    "it, so this is a poor regularizer.",
)

ONE_NUMBER_PER_POINT = Argument(
    "one number per point",
    RIDGE + r"With far more features than points, it saves work to write $w = \Phi^\top \alpha$, where "
    r"$\alpha$ has one entry for each point. Let $K = \Phi \Phi^\top$, and assume that it is invertible.",
    r"Write $J$ in terms of $\alpha$ and $K$, and derive the best $\alpha$.",
    [
        line(
            r"$\Vert w \Vert^2 = \alpha^\top K \alpha$",
            r"$w^\top w = \alpha^\top \Phi \, \Phi^\top \alpha$.",
            {
                r"$\Vert w \Vert^2 = \alpha^\top \alpha$": (
                    r"The $\Phi \Phi^\top$ in the middle does not cancel."
                ),
                r"$\Vert w \Vert^2 = \alpha^\top K^2 \alpha$": (
                    r"Each $w$ brings one $\Phi$, and the two together make a single $K$."
                ),
            },
        ),
        line(
            r"$J = \tfrac12 \Vert y - K \alpha \Vert^2 + \tfrac\lambda2 \alpha^\top K \alpha$",
            r"The predictions are $\Phi w = \Phi \Phi^\top \alpha$.",
            {
                r"$J = \tfrac12 \Vert y - \Phi \alpha \Vert^2 + \tfrac\lambda2 \alpha^\top K \alpha$": (
                    r"$w$ becomes $\Phi^\top \alpha$, and not $\alpha$."
                ),
                r"$J = \tfrac12 \Vert y - \Phi^\top \alpha \Vert^2 + \tfrac\lambda2 \alpha^\top K \alpha$": (
                    r"$\Phi^\top \alpha$ is the weights. The predictions are $\Phi$ times that."
                ),
            },
        ),
        line(
            r"$\nabla_\alpha J = K (K \alpha - y) + \lambda K \alpha$",
            "$K$ is the design matrix here, and equals its transpose. In the penalty, "
            r"$\alpha^\top K \alpha$ has the gradient $2 K \alpha$.",
            {
                r"$\nabla_\alpha J = K (y - K \alpha) + \tfrac\lambda2 K \alpha$": (
                    r"The predictions come first in the bracket, and the penalty's half cancels."
                ),
                r"$\nabla_\alpha J = K (K \alpha - y) + \tfrac\lambda2 K \alpha$": (
                    r"$\alpha$ appears twice in the penalty, which cancels the half."
                ),
            },
        ),
        line(
            r"At the minimum, $\alpha = (K + \lambda I)^{-1} y$",
            "Set the gradient to zero, cancel the $K$ on the left, and solve.",
            {
                r"At the minimum, $\alpha = (K + \lambda I)^{-1} K y$": (
                    "$K$ cancels from the term in $y$ too."
                ),
                r"At the minimum, $\alpha = (K^2 + \lambda I)^{-1} K y$": (
                    r"Before canceling, $\lambda$ multiplies $K$, and not the identity."
                ),
            },
        ),
    ],
    r"Then $\Phi^\top \alpha$ is exactly the ridge weights, from one equation for each point in place of one "
    "for each feature. Lesson 8 builds on this.",
)


@kind(lesson03.LESSON, "Ridge regression in closed form", "derive", minutes=6)
def derive_a_penalized_fit(rng: Generator) -> Variant:
    """Derive the solution of a changed ridge objective"""
    return one_argument(
        rng, [DIFFERENCES_OF_WEIGHTS, TOWARD_OLD_WEIGHTS, SMALL_PREDICTIONS, ONE_NUMBER_PER_POINT]
    )


MIXED_FEATURES = Argument(
    "mixed features",
    RIDGE + r"We change the features, so that the design matrix becomes $\Phi T$, where $T$ is square and "
    r"invertible. With the same $\lambda$, ridge regression now gives the weights $v$. Let $u = T v$, so "
    r"that the new predictions are $\Phi u$.",
    r"Derive linear equations for $u$ whose right side is $\Phi^\top y$, as in ridge regression on $\Phi$.",
    [
        line(
            r"$T^\top \Phi^\top \Phi T v + \lambda v = T^\top \Phi^\top y$",
            r"These are the ridge equations, with $\Phi T$ for $\Phi$.",
            {
                r"$T^\top (\Phi^\top \Phi + \lambda I) \, T v = T^\top \Phi^\top y$": (
                    "The penalty is on the new weights $v$ themselves, so its term has no $T$."
                ),
                r"$T^\top (\Phi^\top \Phi + \lambda I) \, T v = \Phi^\top y$": (
                    r"The penalty's term has no $T$, and the right side needs $(\Phi T)^\top$."
                ),
            },
            marks=2,
        ),
        line(
            r"$T^\top \Phi^\top \Phi u + \lambda T^{-1} u = T^\top \Phi^\top y$",
            r"Substitute $v = T^{-1} u$.",
            {
                r"$T^\top \Phi^\top \Phi u + \lambda T u = T^\top \Phi^\top y$": (
                    "$u$ is $T v$, so getting $v$ back takes the inverse."
                ),
                r"$T^\top \Phi^\top \Phi u + \lambda T^\top u = T^\top \Phi^\top y$": (
                    "The transpose of a matrix is not in general its inverse."
                ),
            },
        ),
        line(
            r"$\Phi^\top \Phi u + \lambda (T T^\top)^{-1} u = \Phi^\top y$",
            r"Multiply on the left by $(T^\top)^{-1}$. Inverting a product reverses its order.",
            {
                r"$\Phi^\top \Phi u + \lambda T^{-1} u = \Phi^\top y$": (
                    r"The penalty's term has no $T^\top$ to cancel, so it gains the inverse of one."
                ),
                r"$\Phi^\top \Phi u + \lambda u = \Phi^\top y$": (
                    r"$(T^\top)^{-1}$ and $T^{-1}$ do not cancel each other."
                ),
            },
        ),
    ],
    r"These are the old equations only if $T T^\top = I$, as for a rotation. So a change of features that "
    "leaves the least-squares fit alone usually changes the ridge fit.",
)

COPIED_DATA = Argument(
    "copied data",
    RIDGE + r"By mistake, the training set is loaded $K$ times over, which makes the design matrix $\Psi$ "
    r"and the targets $t$. The fit to them has the weights $w$.",
    r"Derive the strength $\mu$ that would give the same $w$ on the original data.",
    [
        line(
            r"$\Psi^\top \Psi = K \Phi^\top \Phi$ and $\Psi^\top t = K \Phi^\top y$",
            "Each entry is a sum over the points, in which every term now appears $K$ times.",
            {
                r"$\Psi^\top \Psi = K^2 \Phi^\top \Phi$ and $\Psi^\top t = K \Phi^\top y$": (
                    "The rows are repeated, and not multiplied by $K$."
                ),
                r"$\Psi^\top \Psi = K^2 \Phi^\top \Phi$ and $\Psi^\top t = K^2 \Phi^\top y$": (
                    "Each row meets only itself in these sums, and not its copies."
                ),
            },
            marks=2,
        ),
        line(
            r"$(K \Phi^\top \Phi + \lambda I) \, w = K \Phi^\top y$",
            "Put these into the ridge equations.",
            {
                r"$K (\Phi^\top \Phi + \lambda I) \, w = K \Phi^\top y$": (
                    "The penalty is added once, however many points there are."
                ),
                r"$(\Phi^\top \Phi + \lambda I) \, w = K \Phi^\top y$": (
                    "The inputs were copied as well as the targets."
                ),
            },
        ),
        line(
            r"$\mu = \lambda / K$",
            "Divide by $K$, and compare with the ridge equations of the original data.",
            {
                r"$\mu = K \lambda$": "The copies strengthen the cost, so the penalty counts for less.",
                r"$\mu = \lambda$": "Dividing the equation by $K$ divides the penalty's term too.",
            },
        ),
    ],
    r"The cost grows with the number of points, and the penalty does not. So a fixed $\lambda$ regularizes "
    "less as data is added.",
)

MADE_UP_POINTS = Argument(
    "made up points",
    RIDGE + r"Your software can do only plain least squares. So you add one made-up point for each feature, "
    r"with the target 0. The new rows of the design matrix form $c I$, for a number $c > 0$. Call the new "
    r"points' residuals $r$, and the cost of all the points $C$.",
    "Derive the $c$ for which $C$ equals $J$, whatever the weights are.",
    [
        line(
            r"$r = -c \, w$",
            r"The targets are 0, and the predictions are $c I w$.",
            {
                r"$r = y - c \, w$": "The made-up points have targets of their own, which are 0.",
                r"$r = y - (\Phi + c I) \, w$": r"The new rows go below $\Phi$. They are not added to it.",
            },
        ),
        line(
            r"$C = \tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac12 c^2 \Vert w \Vert^2$",
            "The cost is a sum over the points, real and made up.",
            {
                r"$C = \tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac12 c \Vert w \Vert^2$": (
                    "$c$ is part of the residual, so it is squared too."
                ),
                r"$C = \tfrac12 \Vert y - \Phi w \Vert^2 - \tfrac12 c \Vert w \Vert^2$": (
                    "The whole residual is squared, with its $c$ and its minus sign."
                ),
            },
            marks=2,
        ),
        line(
            r"The two are equal when $c = \sqrt\lambda$",
            r"The factors of $\Vert w \Vert^2$ must agree.",
            {
                r"The two are equal when $c = \lambda^2$": r"It is $c^2$ that must equal $\lambda$.",
                r"The two are equal when $c = \sqrt{\lambda / 2}$": "Both terms have a half, so it cancels.",
            },
        ),
    ],
    "So the penalty acts like extra data, which says that each feature by itself predicts nothing.",
)

NOISY_FEATURES = Argument(
    "noisy features",
    r"A model is trained with no penalty, but each time it sees one of its $N$ points, a new vector "
    r"$\varepsilon$ of noise is added to the features $\phi$. Its entries are independent, with mean 0 and "
    r"variance $\sigma^2$. The loss is $L = \tfrac12 (y - w^\top (\phi + \varepsilon))^2$. Write "
    r"$r = y - w^\top \phi$, and $\mathbb{E}[\ldots]$ for the average over the noise.",
    r"Derive the $\lambda$ for which the average cost is ridge regression's objective, "
    r"$\tfrac12 \sum_n r_n^2 + \tfrac\lambda2 \Vert w \Vert^2$.",
    [
        line(
            r"$L = \tfrac12 r^2 - r \, w^\top \varepsilon + \tfrac12 (w^\top \varepsilon)^2$",
            r"The noisy residual is $r - w^\top \varepsilon$. Expand its square.",
            {
                r"$L = \tfrac12 r^2 + \tfrac12 (w^\top \varepsilon)^2$": (
                    "The middle term averages to 0, but we have not taken the average yet."
                ),
                r"$L = \tfrac12 r^2 - \tfrac12 (w^\top \varepsilon)^2$": (
                    "The square of a difference is not the difference of the squares."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[(w^\top \varepsilon)^2] = \sigma^2 \sum_j w_j^2$",
            r"Multiply out. Each $\varepsilon_j^2$ averages to $\sigma^2$, and the other products to 0.",
            {
                r"$\mathbb{E}[(w^\top \varepsilon)^2] = \sigma^2 (\sum_j w_j)^2$": (
                    "That would hold if every feature had the very same noise. They are independent."
                ),
                r"$\mathbb{E}[(w^\top \varepsilon)^2] = \sigma^2 \sum_j w_j$": "The weights are squared too.",
            },
        ),
        line(
            r"$\mathbb{E}[L] = \tfrac12 r^2 + \tfrac12 \sigma^2 \Vert w \Vert^2$",
            "The middle term of $L$ averages to 0, because the noise does.",
            {
                r"$\mathbb{E}[L] = \tfrac12 r^2 + \tfrac12 \sigma^2 \Vert w \Vert$": (
                    "The sum of the squared weights is the squared length."
                ),
                r"$\mathbb{E}[L] = \tfrac12 (r - \sigma \Vert w \Vert)^2$": (
                    r"That keeps a middle term, but the noise averages to 0, and not to $\sigma$."
                ),
            },
        ),
        line(
            r"$\lambda = N \sigma^2$",
            r"Add over the points. Each brings its own $\tfrac12 \sigma^2 \Vert w \Vert^2$.",
            {
                r"$\lambda = \sigma^2$": "That is one point's share, and there are $N$ points.",
                r"$\lambda = \sigma^2 / N$": "The cost is the sum of the losses, so the shares add up.",
            },
        ),
    ],
    "Training on noisy features regularizes, because large weights would magnify the noise.",
)


@kind(lesson03.LESSON, "The L2 penalty", "derive", minutes=6)
def derive_ridge_on_changed_data(rng: Generator) -> Variant:
    """Derive what a change of the data does to the penalty"""
    return one_argument(rng, [MIXED_FEATURES, COPIED_DATA, MADE_UP_POINTS, NOISY_FEATURES])


ONE_WEIGHT = r"The model $\hat y = w x$ has the cost $E = \tfrac12 \sum_n (y_n - w x_n)^2$. "

LARGEST_LEARNING_RATE = Argument(
    "largest learning rate",
    ONE_WEIGHT + r"The objective $J = E + \tfrac\lambda2 w^2$, with $\lambda > 0$, has its minimum at $u$. "
    r"One step of gradient descent, with the learning rate $\eta > 0$, takes $w \ne u$ to "
    r"$w'$. Write $S = \sum_n x_n^2$.",
    r"Derive the learning rates for which the step brings the weight closer to $u$.",
    [
        line(
            r"$dJ / dw = (S + \lambda) \, w - \sum_n x_n y_n$",
            r"Each point contributes $x_n (w x_n - y_n)$, and the penalty $\lambda w$.",
            {
                r"$dJ / dw = S w + \lambda - \sum_n x_n y_n$": (
                    r"The derivative of $\tfrac\lambda2 w^2$ is $\lambda w$."
                ),
                r"$dJ / dw = S w + \lambda w + \sum_n x_n y_n$": (
                    "The targets are subtracted from the predictions."
                ),
            },
        ),
        line(
            r"$dJ / dw = (S + \lambda) (w - u)$",
            r"The derivative is zero at $u$, so the sum equals $(S + \lambda) \, u$.",
            {
                r"$dJ / dw = (S + \lambda) \, w - u$": "That would not be zero at the minimum.",
                r"$dJ / dw = (S + \lambda) \, w - S u$": (
                    "That takes $u$ for the least-squares weight, but $u$ minimizes $J$."
                ),
            },
        ),
        line(
            r"$w' - u = (1 - \eta (S + \lambda)) (w - u)$",
            r"Subtract $u$ from both sides of the update, $w' = w - \eta \, dJ / dw$.",
            {
                r"$w' - u = (1 + \eta (S + \lambda)) (w - u)$": "The step goes against the derivative.",
                r"$w' - u = -\eta (S + \lambda) (w - u)$": "That is the step alone. It starts from $w$.",
            },
        ),
        line(
            r"$|w' - u| < |w - u| \iff \eta < \dfrac{2}{S + \lambda}$",
            "The factor is below 1 for every step, and it must also stay above $-1$.",
            {
                r"$|w' - u| < |w - u| \iff \eta < \dfrac{1}{S + \lambda}$": (
                    "A somewhat longer step passes the minimum, but still lands closer to it."
                ),
                r"$|w' - u| < |w - u| \iff \eta < \dfrac{S + \lambda}{2}$": (
                    "The fraction is upside down. A steeper bowl needs shorter steps."
                ),
            },
        ),
    ],
    r"Inputs ten times larger make $S$ a hundred times larger, so a change of unit can make gradient descent "
    "diverge.",
    section="Gradient descent and weight decay",
)

STOPPING_EARLY = Argument(
    "stopping early",
    ONE_WEIGHT
    + r"The inputs are scaled so that $\sum_n x_n^2 = 1$, and the least-squares weight is $u \ne 0$. "
    r"Gradient descent on $E$ starts at 0, with a learning rate $0 < \eta < 1$. After $k$ steps the weight "
    r"is $w_k$.",
    r"Derive $w_k$, and the $\lambda$ for which the minimum of $E + \tfrac\lambda2 w^2$ is at $w_k$.",
    [
        line(
            r"$w_{k+1} - u = (1 - \eta) (w_k - u)$",
            r"With this scale, $dE / dw = w - u$. Take one step, and subtract $u$.",
            {
                r"$w_{k+1} - u = (1 + \eta) \, w_k - \eta u$": (
                    r"The step goes against the derivative, and $u$ is subtracted on the right too."
                ),
                r"$w_{k+1} - u = (1 + \eta) (w_k - u)$": "The step goes against the derivative.",
            },
        ),
        line(
            r"$w_k = u - (1 - \eta)^k u$",
            r"The difference from $u$ starts at $-u$, and each step multiplies it by $1 - \eta$.",
            {
                r"$w_k = u - (1 - k \eta) \, u$": "The steps get shorter, so their factors multiply.",
                r"$w_k = u - (1 - \eta^k) \, u$": "The power applies to the whole bracket.",
            },
        ),
        line(
            r"With the penalty, the minimum is at $w = u / (1 + \lambda)$",
            r"Set the derivative $w - u + \lambda w$ to zero.",
            {
                r"With the penalty, the minimum is at $w = u - \lambda$": (
                    r"The penalty's derivative is $\lambda w$, and not $\lambda$."
                ),
                r"With the penalty, the minimum is at $w = u - \lambda u$": (
                    "The penalty's derivative is taken at the new minimum, and not at $u$."
                ),
            },
        ),
        line(
            r"The two agree when $\lambda = \dfrac{(1 - \eta)^k}{1 - (1 - \eta)^k}$",
            r"Set $1 / (1 + \lambda)$ equal to $1 - (1 - \eta)^k$, and solve.",
            {
                r"The two agree when $\lambda = \dfrac{1}{1 - (1 - \eta)^k}$": r"That is $1 + \lambda$.",
                r"The two agree when $\lambda = \dfrac{1 - (1 - \eta)^k}{(1 - \eta)^k}$": (
                    "That grows with $k$, but more steps must mean less regularization."
                ),
            },
        ),
    ],
    r"While $\eta k$ is small, this is close to $1 / (\eta k)$, the lesson's rule for early stopping.",
    section="Early stopping",
)

FIXED_DECAY = Argument(
    "fixed decay",
    COST + r"A library repeats the update $w \leftarrow (1 - \delta) \, w - \eta \nabla E$, where the decay "
    r"$\delta > 0$ is set separately from the learning rate $\eta$. Suppose that the weights have stopped "
    "changing.",
    r"Derive the $\lambda$ for which they minimize $E + \tfrac\lambda2 \Vert w \Vert^2$.",
    [
        line(
            r"$\delta w + \eta \nabla E = 0$",
            "The update must give $w$ back. Subtract $w$ from both sides.",
            {
                r"$\nabla E = 0$": "The decay would still shrink the weights. The two effects must balance.",
                r"$(1 - \delta) \, w - \eta \nabla E = 0$": (
                    "It is the change that is zero, and not the new $w$."
                ),
            },
            marks=2,
        ),
        line(
            r"$(\eta \, \Phi^\top \Phi + \delta I) \, w = \eta \, \Phi^\top y$",
            r"Substitute $\nabla E = \Phi^\top (\Phi w - y)$, and collect the terms in $w$.",
            {
                r"$(\eta \, \Phi^\top \Phi + \delta I) \, w = \Phi^\top y$": (
                    r"$\eta$ multiplies both terms of the gradient."
                ),
                r"$(\Phi^\top \Phi + \delta I) \, w = \Phi^\top y$": (
                    r"$\eta$ cannot be canceled from only two of the three terms."
                ),
            },
        ),
        line(
            r"$\lambda = \delta / \eta$",
            r"Divide by $\eta$, and compare with the ridge equations.",
            {
                r"$\lambda = \delta \eta$": r"We divide the equation by $\eta$, so $\delta$ is divided too.",
                r"$\lambda = \eta / \delta$": "More decay must mean a stronger penalty.",
            },
        ),
    ],
    "In this library, halving the learning rate doubles the regularization. In the lesson's update, the "
    r"decay is $\eta \lambda$, and so $\eta$ does not move the minimum.",
    section="Gradient descent and weight decay",
)

BEST_STEP = Argument(
    "best step",
    RIDGE + r"At the current weights $w$, the gradient of $J$ is $g \ne 0$. For any change $v$, expanding "
    r"the squares gives $$J(w + v) = J(w) + v^\top g + \tfrac12 Q(v),$$ where "
    r"$Q(v) = \Vert \Phi v \Vert^2 + \lambda \Vert v \Vert^2$. Let $F(\eta)$ be the change in $J$ "
    r"after one step of gradient descent with the learning rate $\eta$.",
    r"Derive the learning rate that lowers $J$ the most in this step.",
    [
        line(
            r"$F = -\eta \Vert g \Vert^2 + \tfrac12 \eta^2 Q(g)$",
            r"The step is $v = -\eta g$, and $Q$ squares the factor $-\eta$.",
            {
                r"$F = -\eta \Vert g \Vert^2 - \tfrac12 \eta \, Q(g)$": (
                    "$Q$ is made of squares, so a factor comes out of it squared."
                ),
                r"$F = -\eta \Vert g \Vert^2 - \tfrac12 \eta^2 Q(g)$": "The minus sign is squared too.",
            },
            marks=2,
        ),
        line(
            r"$dF / d\eta = \eta \, Q(g) - \Vert g \Vert^2$",
            r"$g$ is the gradient before the step, so it does not depend on $\eta$.",
            {
                r"$dF / d\eta = \eta \, Q(g) - 2 \Vert g \Vert$": r"It is $\eta$ that varies, and not $g$.",
                r"$dF / d\eta = \tfrac12 \eta \, Q(g) - \Vert g \Vert^2$": (
                    r"$\eta^2$ brings down a 2, which cancels the half."
                ),
            },
        ),
        line(
            r"The best is $\eta = \Vert g \Vert^2 / Q(g)$",
            "Set the derivative to zero. It is a minimum because $Q(g)$ is positive.",
            {
                r"The best is $\eta = 2 \Vert g \Vert^2 / Q(g)$": (
                    "That sets $F$ itself to zero: the step goes so far that it gains nothing."
                ),
                r"The best is $\eta = Q(g) / \Vert g \Vert^2$": (
                    "The fraction is upside down. A steeper bowl needs shorter steps."
                ),
            },
        ),
    ],
    "A step more than twice this long raises the objective.",
    section="Gradient descent and weight decay",
)


DESCENTS = [LARGEST_LEARNING_RATE, STOPPING_EARLY, FIXED_DECAY, BEST_STEP]


@spanning(DESCENTS)
@kind(lesson03.LESSON, "Gradient descent and weight decay", "derive", minutes=6)
def derive_where_descent_goes(rng: Generator) -> Variant:
    """Derive where gradient descent goes"""
    return one_argument(rng, DESCENTS)


EXPLANATIONS = [
    Explanation(
        "penalty in validation",
        r"To choose $\lambda$, a classmate fits ridge regression for each value. He then compares the fits "
        r"by the whole objective, $E + \tfrac\lambda2 \Vert w \Vert^2$, with $E$ computed on the validation "
        "set.",
        "In about three sentences, explain what is wrong with this, and what he should compare.",
        "The penalty is a means of finding good weights, and what we want in the end is good predictions. "
        r"His score adds a term that depends on $\lambda$ and is zero at $\lambda = 0$, so a regularized fit "
        "can lose although it predicts better. He should compare the validation errors alone.",
        [
            "Says that the penalty belongs to training, and that a model is judged by its predictions.",
            r"Says that the added term differs with $\lambda$, so a fit that predicts worse can win.",
            "Says to compare the validation error, with no penalty.",
        ],
        section="Choosing the hyperparameters",
    ),
    Explanation(
        "income in two units",
        "Ridge regression predicts spending from age, in years, and income, in dollars. A colleague changes "
        r"income to millions of dollars and keeps $\lambda$. Now the predictions hardly depend on income.",
        "In about three sentences, explain why, and how to make the unit irrelevant.",
        "The incomes are a million times smaller, so the same effect needs a weight a million times larger. "
        r"Its penalty would be $10^{12}$ times larger, which outweighs what it gains in the cost, so the fit "
        "almost does without it. Standardizing each input, with the training set's mean and standard "
        "deviation, gives the same fit in any unit.",
        [
            "Says that the same effect of income now needs a far larger weight.",
            "Says that the penalty depends on the weight's size, and so now suppresses that effect.",
            "Proposes standardizing the inputs.",
        ],
        section="Real data: penguins, and the scale of a feature",
    ),
    Explanation(
        "more weights than points",
        r"A model has 100 weights and 20 training points. With $\lambda = 0$ the equations "
        r"$(\Phi^\top \Phi + \lambda I) \, w = \Phi^\top y$ have many solutions, but with any $\lambda > 0$ "
        "they have just one.",
        "In about three sentences, explain both facts.",
        r"A hundred columns of 20 entries are linearly dependent, so some $v \ne 0$ has $\Phi v = 0$. Adding "
        "it to the weights changes no training prediction, so the cost alone cannot choose among such "
        r"weights. The penalty can, because they differ in length: "
        r"$v^\top (\Phi^\top \Phi + \lambda I) \, v$ "
        r"is at least $\lambda \Vert v \Vert^2$, so the matrix sends no $v \ne 0$ to zero, "
        r"and is invertible.",
        [
            "Says that with more weights than points, the columns are linearly dependent.",
            "Says that different weights then give the same training predictions, and the same cost.",
            r"Says that the penalty breaks the tie, or that adding $\lambda I$ makes the matrix invertible.",
        ],
        section="Ridge regression in closed form",
    ),
    Explanation(
        "outlier and penalty",
        "One of 30 targets was typed as 950 in place of 9.5, and it drags a ridge fit far from the other "
        r"points. Such mistakes will happen again. A colleague suggests a much larger $\lambda$.",
        "In about three sentences, explain why that is a poor remedy, and which part of the "
        "method to change.",
        "Under the squared error, each point pulls on the curve in proportion to its residual, so this one "
        r"outweighs the rest. A larger $\lambda$ does not single it out: it shrinks the whole fit, and so "
        "underfits the good points. Change the loss function to the absolute loss, under which a distant "
        "point pulls no harder than a near one.",
        [
            "Says that under the squared error, a point's pull grows with its residual.",
            r"Says that a larger $\lambda$ shrinks the fit to the good points too.",
            "Proposes a robust loss function, such as the absolute loss, whose pull is limited.",
        ],
        section="Changing the loss function",
    ),
    Explanation(
        "training error rose",
        r"A report says: “Raising $\lambda$ from 0 to 0.01 raised the training RMSE from 0.05 to 0.21. So "
        "regularization harms this model, and we left it out.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        r"With $\lambda = 0$ the fit minimizes the training error itself, so no penalty can "
        r"lower that error, "
        "on any data. The rise may only mean that the model has stopped fitting the noise, which would make "
        r"it better on new points. To find out, compare the validation errors for a wide range of $\lambda$.",
        [
            r"Says that the training error never falls as $\lambda$ rises, whatever the data.",
            "Says that the error on new data may have fallen, because less of the noise is fitted.",
            r"Proposes comparing values of $\lambda$ on a validation set.",
        ],
        section="The effect of the regularization strength",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson03.LESSON, "Recap", "explain", minutes=4)
def explain_the_penalty(rng: Generator) -> Variant:
    """Explain what a penalty does"""
    return one_explanation(rng, EXPLANATIONS)
