"""Lesson 1's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson01
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

LEAST_SQUARES = (
    r"Least squares with the design matrix $\Phi$ and the targets $y$ gives the weights $w$, and the "
    r"predictions $\hat y = \Phi w$. The columns of $\Phi$ are linearly independent. "
)

WEIGHTED_POINTS = Argument(
    "weighted points",
    r"Some measurements are more reliable than others, so point $n$ is given an importance $a_n > 0$: "
    r"$$E(w) = \tfrac12 \sum_n a_n (\hat y_n - y_n)^2 .$$ Here $\hat y = \Phi w$, and the columns of $\Phi$ "
    r"are linearly independent. Let $A$ be the diagonal matrix of the $a_n$.",
    r"Derive a closed form for the weights that minimize $E$, in terms of $\Phi$, $A$ and $y$.",
    [
        line(
            r"$\partial E / \partial w_j = \sum_n a_n \Phi_{nj} (\hat y_n - y_n)$",
            r"By the chain rule, since $w_j$ multiplies $\Phi_{nj}$ in $\hat y_n$.",
            {
                r"$\partial E / \partial w_j = \sum_n a_n w_j (\hat y_n - y_n)$": (
                    r"The derivative of $w_j \Phi_{nj}$ is the number that $w_j$ multiplies, and not $w_j$."
                ),
                r"$\partial E / \partial w_j = \sum_n a_n^2 \Phi_{nj} (\hat y_n - y_n)$": (
                    r"$a_n$ is outside the square, so it appears only once."
                ),
            },
        ),
        line(
            r"$\nabla E = \Phi^\top A (\Phi w - y)$",
            r"$A$ scales each point's term, and $\Phi^\top$ then sums over the points.",
            {
                r"$\nabla E = A \Phi^\top (\Phi w - y)$": (
                    r"$A$ has a row for each point, so it must act before $\Phi^\top$ sums over them."
                ),
                r"$\nabla E = A \Phi (\Phi w - y)$": (
                    r"The sum runs down a column of $\Phi$, and that takes the transpose."
                ),
            },
        ),
        line(
            r"At the minimum, $\Phi^\top A \Phi w = \Phi^\top A y$",
            "Set the gradient to zero, and multiply out the bracket.",
            {
                r"At the minimum, $\Phi^\top \Phi w = \Phi^\top y$": (
                    r"$A$ cannot be canceled from the middle of a product. This is plain least squares."
                ),
                r"At the minimum, $\Phi^\top A \Phi w = \Phi^\top y$": (
                    r"$A$ multiplies both terms in the bracket."
                ),
            },
        ),
        line(
            r"$w = (\Phi^\top A \Phi)^{-1} \Phi^\top A y$",
            "Multiply on the left by the inverse.",
            {
                r"$w = \Phi^\top A y \, (\Phi^\top A \Phi)^{-1}$": (
                    "The matrix stands to the left of $w$, so its inverse must go on the left too."
                ),
                r"$w = \Phi^{-1} A^{-1} (\Phi^\top)^{-1} \Phi^\top A y$": (
                    r"$\Phi$ is not square in general, so it has no inverse. Only the whole product has one."
                ),
            },
        ),
    ],
    r"An importance of 2 acts like a second copy of the point. With $A = I$ this is the usual closed form.",
)

TWO_DATA_SETS = Argument(
    "two data sets",
    r"Two hospitals fit the same model by least squares. One has the data $\Phi_1, y_1$ and finds the "
    r"weights $u$. The other has $\Phi_2, y_2$ and finds $v$. They may not share their data, but they may "
    r"share $u$, $v$ and the invertible matrices $G = \Phi_1^\top \Phi_1$ and $H = \Phi_2^\top \Phi_2$.",
    r"Derive the weights $w$ that minimize the cost $E$ of all the points together, from what is shared.",
    [
        line(
            r"$\nabla E = (G + H) w - \Phi_1^\top y_1 - \Phi_2^\top y_2$",
            "The cost is a sum over the points, so the two hospitals' gradients add.",
            {
                r"$\nabla E = (G + H) w + \Phi_1^\top y_1 + \Phi_2^\top y_2$": (
                    r"Each gradient is $\Phi^\top (\Phi w - y)$, in which the targets are subtracted."
                ),
                r"$\nabla E = \Phi_1^\top y_1 + \Phi_2^\top y_2 - (G + H) w$": (
                    r"That points downhill. The gradient has the predictions minus the targets."
                ),
            },
        ),
        line(
            r"$\Phi_1^\top y_1 = G u$ and $\Phi_2^\top y_2 = H v$",
            "These are each hospital's own normal equations.",
            {
                r"$y_1 = \Phi_1 u$ and $y_2 = \Phi_2 v$": (
                    "That needs every residual to be zero, and a least-squares fit seldom achieves it."
                ),
                r"$\Phi_1^\top y_1 = G^{-1} u$ and $\Phi_2^\top y_2 = H^{-1} v$": (
                    r"The inverse belongs on the other side: $u = G^{-1} \Phi_1^\top y_1$."
                ),
            },
            marks=2,
        ),
        line(
            r"At the minimum, $w = (G + H)^{-1} (G u + H v)$",
            "Substitute, set the gradient to zero, and solve.",
            {
                r"At the minimum, $w = (G^{-1} + H^{-1}) (G u + H v)$": (
                    "The inverse of a sum is not the sum of the inverses, even for numbers."
                ),
                r"At the minimum, $w = \tfrac12 (G^{-1} G u + H^{-1} H v)$": (
                    "That is the plain average of $u$ and $v$, although one hospital may have far more data."
                ),
            },
        ),
    ],
    "The joint fit is an average of the two fits, in which the hospital with more data tends to count more.",
)

RELATIVE_NOISE = Argument(
    "relative noise",
    r"The model $\hat y = w x$ is fitted to $N$ points with $x_n > 0$. Their noise grows in proportion to "
    r"$x$, so each residual is divided by its input: "
    r"$$E(w) = \tfrac12 \sum_n \Big( \frac{y_n - w x_n}{x_n} \Big)^2 .$$",
    "Derive the weight that minimizes $E$.",
    [
        line(
            r"$E = \tfrac12 \sum_n (y_n / x_n - w)^2$",
            r"Divide both terms of each residual by $x_n$.",
            {
                r"$E = \tfrac12 \sum_n (y_n^2 / x_n - w^2)$": (
                    r"The denominator is squared too, and the square of a difference has a middle term."
                ),
                r"$E = \tfrac12 \sum_n (y_n^2 / x_n^2 - w^2)$": (
                    "The square of a difference is not the difference of the squares."
                ),
            },
        ),
        line(
            r"$dE / dw = N w - \sum_n y_n / x_n$",
            r"Each of the $N$ points contributes $w - y_n / x_n$.",
            {
                r"$dE / dw = w - \sum_n y_n / x_n$": "$w$ is inside the sum, so it is added $N$ times.",
                r"$dE / dw = \sum_n y_n / x_n - w$": (
                    "The inside of the square has the derivative $-1$, and $w$ is added $N$ times."
                ),
            },
            marks=2,
        ),
        line(
            r"At the minimum, $w = \dfrac1N \sum_n \dfrac{y_n}{x_n}$",
            "Set the derivative to zero, and divide by $N$.",
            {
                r"At the minimum, $w = \dfrac{\sum_n y_n}{\sum_n x_n}$": (
                    "A mean of ratios is not the ratio of the sums."
                ),
                r"At the minimum, $w = \dfrac{\sum_n x_n y_n}{\sum_n x_n^2}$": (
                    "That minimizes the usual cost, in which the residuals are not divided."
                ),
            },
        ),
    ],
    "Each point suggests a slope of its own, and this fit is their mean.",
)

THROUGH_A_POINT = Argument(
    "through a point",
    r"A sensor is known to read exactly $q$ at the input $p$. So the line $\hat y = w_0 + w_1 x$ must pass "
    r"through $(p, q)$. Among such lines we minimize $E = \tfrac12 \sum_n (\hat y_n - y_n)^2$. "
    r"Write $u_n = x_n - p$, and assume that these are not all zero.",
    r"Derive the best slope $w_1$.",
    [
        line(
            r"$\hat y_n = q + w_1 u_n$",
            r"Passing through $(p, q)$ means $w_0 = q - w_1 p$, so only one weight is left to choose.",
            {
                r"$\hat y_n = q + w_1 x_n$": r"That line passes through $(0, q)$.",
                r"$\hat y_n = p + w_1 u_n$": r"At $x = p$ that line predicts $p$, and it must predict $q$.",
            },
        ),
        line(
            r"$dE / dw_1 = \sum_n u_n (q + w_1 u_n - y_n)$",
            r"Each point's error is multiplied by the number that $w_1$ multiplies.",
            {
                r"$dE / dw_1 = \sum_n x_n (q + w_1 u_n - y_n)$": (
                    r"That holds $w_0$ still, but $w_0$ must move with $w_1$ to keep the line on $(p, q)$."
                ),
                r"$dE / dw_1 = \sum_n x_n (w_0 + w_1 x_n - y_n)$": (
                    r"That is the derivative for a free line. Here $w_0$ depends on $w_1$."
                ),
            },
            marks=2,
        ),
        line(
            r"At the minimum, $w_1 = \dfrac{\sum_n u_n (y_n - q)}{\sum_n u_n^2}$",
            r"Set the derivative to zero, and collect the terms in $w_1$.",
            {
                r"At the minimum, $w_1 = \dfrac{\sum_n (y_n - q)}{\sum_n u_n}$": (
                    r"$u_n$ differs from term to term, so it cannot be canceled from the sums."
                ),
                r"At the minimum, $w_1 = \dfrac{\sum_n u_n (y_n - q)}{(\sum_n u_n)^2}$": (
                    "A sum of squares is not the square of the sum."
                ),
            },
        ),
    ],
    r"This is the best line through the origin, once the origin has been moved to $(p, q)$.",
)


@kind(lesson01.LESSON, "The normal equations", "derive", minutes=6)
def derive_a_changed_fit(rng: Generator) -> Variant:
    """Derive the weights for a changed least-squares problem"""
    return one_argument(rng, [WEIGHTED_POINTS, TWO_DATA_SETS, RELATIVE_NOISE, THROUGH_A_POINT])


LOGARITHMIC_LOSS = Argument(
    "logarithmic loss",
    r"To limit the effect of a few targets that are far off, a linear model $\hat y = w^\top \phi(x)$ is "
    r"given the loss $L = \tfrac12 \ln(1 + r^2)$, where $r = y - \hat y$ is the residual. The cost $E$ is "
    "the sum of the losses.",
    r"Derive the gradient $\nabla E$.",
    [
        line(
            r"$dL / dr = \dfrac{r}{1 + r^2}$",
            r"The logarithm gives $1 / (1 + r^2)$, its inside gives $2r$, and the half cancels the 2.",
            {
                r"$dL / dr = \dfrac{1}{2 (1 + r^2)}$": r"The chain rule also needs the inside's derivative.",
                r"$dL / dr = \dfrac{1}{1 + r^2}$": r"The derivative of $1 + r^2$ is $2r$, and not 2.",
            },
        ),
        line(
            r"$\partial r / \partial w_j = -\phi_j(x)$",
            r"$w_j$ multiplies $\phi_j(x)$ in the prediction, which is subtracted.",
            {
                r"$\partial r / \partial w_j = \phi_j(x)$": "Raising the prediction lowers the residual.",
                r"$\partial r / \partial w_j = y - \phi_j(x)$": (
                    "The target does not depend on the weights, so its derivative is 0."
                ),
            },
        ),
        line(
            r"$\nabla E = -\sum_n \dfrac{r_n}{1 + r_n^2} \, \phi(x_n)$",
            r"Multiply the two derivatives, stack them for every $j$, and add over the points.",
            {
                r"$\nabla E = -\dfrac{\sum_n r_n \phi(x_n)}{1 + \sum_n r_n^2}$": (
                    "Each point has a logarithm of its own, and so a denominator of its own."
                ),
                r"$\nabla E = -\dfrac{\sum_n r_n \phi(x_n)}{\sum_n (1 + r_n^2)}$": (
                    "Fractions are not added by adding their numerators and their denominators."
                ),
            },
            marks=2,
        ),
    ],
    "For a small residual the fraction is nearly $r$, as in least squares. For a huge one it is nearly 0, "
    "so such a point is almost ignored.",
)

POSITIVE_PREDICTIONS = Argument(
    "positive predictions",
    r"To keep its predictions positive, a model uses $\hat y = e^z$, where $z = w^\top \phi(x)$. Its loss is "
    r"$L = \tfrac12 (y - \hat y)^2$, and the cost $E$ is the sum of the losses.",
    r"Derive the gradient $\nabla E$.",
    [
        line(
            r"$dL / d\hat y = \hat y - y$",
            r"The square gives $y - \hat y$, and its inside gives $-1$.",
            {
                r"$dL / d\hat y = y - \hat y$": r"The inside, $y - \hat y$, has the derivative $-1$.",
                r"$dL / d\hat y = 2 (y - \hat y)$": (
                    r"The half cancels the 2, and the inside has the derivative $-1$."
                ),
            },
        ),
        line(
            r"$\partial \hat y / \partial w_j = e^z \phi_j(x)$",
            r"The exponential is its own derivative, and $w_j$ multiplies $\phi_j(x)$ in $z$.",
            {
                r"$\partial \hat y / \partial w_j = z e^{z - 1} w_j$": (
                    r"The power rule is for a constant exponent, and $z$ has the derivative $\phi_j(x)$."
                ),
                r"$\partial \hat y / \partial w_j = z e^{z - 1} \phi_j(x)$": (
                    "That rule is for a constant exponent. Here the exponent is what varies."
                ),
            },
            marks=2,
        ),
        line(
            r"$\nabla E = \sum_n (\hat y_n - y_n) \, \hat y_n \, \phi(x_n)$",
            r"Multiply the two derivatives, write $\hat y$ for $e^z$, and add over the points.",
            {
                r"$\nabla E = \sum_n (\hat y_n - y_n) \, \phi(x_n)$": (
                    r"That is the gradient for a linear model. The factor $e^z$ has been lost."
                ),
                r"$\nabla E = \sum_n (\hat y_n - y_n) \, z_n \, \phi(x_n)$": (
                    r"The factor is $e^z$, which is the prediction, and not $z$."
                ),
            },
        ),
    ],
    r"The weights are inside the exponential, so $\nabla E = 0$ is not a system of linear equations.",
)

LEARNED_CENTER = Argument(
    "learned center",
    r"A model has one Gaussian bump, whose center $c$ is learned along with its weight: $\hat y = w e^u$, "
    r"where $u = -(x - c)^2 / (2 s^2)$. The cost is $E = \tfrac12 \sum_n (\hat y_n - y_n)^2$.",
    r"Derive $\partial E / \partial c$.",
    [
        line(
            r"$\partial u / \partial c = (x - c) / s^2$",
            r"The square gives $2 (x - c)$, and its inside gives $-1$, which cancels the minus sign.",
            {
                r"$\partial u / \partial c = (c - x) / s^2$": (
                    "That is the derivative with respect to $x$. For $c$, the inside gives another $-1$."
                ),
                r"$\partial u / \partial c = (c - x) / (2 s^2)$": (
                    "The square brings down a 2, and its inside gives a $-1$."
                ),
            },
        ),
        line(
            r"$\partial \hat y / \partial c = \hat y \, (x - c) / s^2$",
            r"By the chain rule. The derivative of $w e^u$ with respect to $u$ is $w e^u = \hat y$.",
            {
                r"$\partial \hat y / \partial c = w \, (x - c) / s^2$": (
                    "The exponential does not vanish: it is its own derivative."
                ),
                r"$\partial \hat y / \partial c = e^u (x - c) / s^2$": (
                    "$w$ is a constant factor here, so it stays."
                ),
            },
            marks=2,
        ),
        line(
            r"$\partial E / \partial c = \sum_n (\hat y_n - y_n) \hat y_n (x_n - c) / s^2$",
            "Each point contributes its error, times the derivative of its prediction.",
            {
                r"$\partial E / \partial c = \sum_n (y_n - \hat y_n) \hat y_n (x_n - c) / s^2$": (
                    r"The loss has the derivative $\hat y - y$: it rises if a high prediction rises further."
                ),
                r"$\partial E / \partial c = \sum_n (y_n - \hat y_n)^2 \hat y_n (x_n - c) / s^2$": (
                    "The outer square must be differentiated too."
                ),
            },
        ),
    ],
    r"Each $\hat y_n$ depends on $c$ nonlinearly, so there are no normal equations for $c$. That is why "
    "basis expansion fixes the centers before it fits.",
)

LOSS_FOR_COUNTS = Argument(
    "loss for counts",
    r"For targets that are counts, a usual loss is $L = \hat y - y \ln \hat y$. The model is "
    r"$\hat y = w^\top \phi(x)$, every prediction is positive, and the cost $E$ is the sum of the losses.",
    r"Derive $\nabla E$. Then use $w^\top \nabla E$ to find how the predictions and the targets are related "
    "where the gradient is zero.",
    [
        line(
            r"$dL / d\hat y = 1 - y / \hat y$",
            r"The target is a constant, and $\ln \hat y$ has the derivative $1 / \hat y$.",
            {
                r"$dL / d\hat y = 1 - \ln \hat y$": r"It is $\hat y$ that varies, and $y$ that is constant.",
                r"$dL / d\hat y = 1 - 1 / \hat y$": "A constant factor stays in the derivative.",
            },
        ),
        line(
            r"$\nabla E = \sum_n (1 - y_n / \hat y_n) \, \phi(x_n)$",
            r"By the chain rule, since the gradient of $w^\top \phi(x_n)$ is $\phi(x_n)$.",
            {
                r"$\nabla E = \sum_n (1 - y_n / \hat y_n) \, w$": (
                    r"The gradient of $w^\top \phi$ is what $w$ multiplies, and not $w$."
                ),
                r"$\nabla E = \sum_n (1 - y_n / \hat y_n) \, w^\top \phi(x_n)$": (
                    "That is one number. A gradient has an entry for each weight."
                ),
            },
        ),
        line(
            r"$w^\top \nabla E = \sum_n (\hat y_n - y_n)$",
            r"Each $w^\top \phi(x_n)$ is $\hat y_n$, which multiplies the bracket.",
            {
                r"$w^\top \nabla E = \sum_n (1 - y_n / \hat y_n)$": (
                    r"$w^\top \phi(x_n)$ is the prediction, and not 1."
                ),
                r"$w^\top \nabla E = \sum_n (\hat y_n - y_n / \hat y_n)$": (
                    r"$\hat y_n$ multiplies the fraction as well, and cancels its denominator."
                ),
            },
        ),
        line(
            r"Where $\nabla E$ is zero, $\sum_n \hat y_n = \sum_n y_n$",
            r"If the gradient is zero, so is its dot product with $w$.",
            {
                r"Where $\nabla E$ is zero, every $\hat y_n = y_n$": (
                    "A sum can be zero although its terms are not."
                ),
                r"Where $\nabla E$ is zero, $\sum_n \hat y_n^2 = \sum_n y_n^2$": (
                    "Numbers with equal sums need not have equal sums of squares."
                ),
            },
        ),
    ],
    "So the fit predicts the right total count, even if it has no constant feature.",
)


@kind(lesson01.LESSON, "The gradient", "derive", minutes=5)
def derive_a_gradient(rng: Generator) -> Variant:
    """Derive the gradient for another loss or model"""
    return one_argument(rng, [LOGARITHMIC_LOSS, POSITIVE_PREDICTIONS, LEARNED_CENTER, LOSS_FOR_COUNTS])


MIXED_FEATURES = Argument(
    "mixed features",
    LEAST_SQUARES + r"We replace the features by mixtures of them, so that the design matrix becomes "
    r"$\Psi = \Phi T$, where $T$ is square and invertible. Fitting again gives the weights $v$.",
    r"Derive $v$ in terms of $w$, and find the new predictions $\Psi v$.",
    [
        line(
            r"$T^\top \Phi^\top \Phi T v = T^\top \Phi^\top y$",
            r"These are the normal equations for $\Psi$, whose transpose is $T^\top \Phi^\top$.",
            {
                r"$\Phi^\top T^\top \Phi T v = \Phi^\top T^\top y$": (
                    "Transposing a product reverses its order."
                ),
                r"$T \Phi^\top \Phi T v = T^\top \Phi^\top y$": (
                    r"On the left too, the first factor is $\Psi^\top$, in which $T$ is transposed."
                ),
            },
        ),
        line(
            r"$\Phi^\top \Phi T v = \Phi^\top y$",
            r"$T^\top$ is invertible, and stands first on both sides, so it can be canceled.",
            {
                r"$\Phi T v = y$": r"$\Phi^\top$ has no inverse in general, so it cannot be canceled too.",
                r"$\Phi^\top \Phi v = T^{-1} \Phi^\top y$": (
                    r"The inner $T$ cannot be moved past $\Phi^\top \Phi$: the order of matrices matters."
                ),
            },
        ),
        line(
            r"$v = T^{-1} w$",
            r"$T v$ solves the old normal equations, whose only solution is $w$.",
            {
                r"$v = T w$": "It is $T v$ that equals $w$, so $T$ must be undone.",
                r"$v = T^\top w$": "The transpose of a matrix is not in general its inverse.",
            },
        ),
        line(
            r"$\Psi v = \Phi w$",
            r"In $\Phi T \, T^{-1} w$, the two middle factors cancel.",
            {
                r"$\Psi v = \Phi T w$": "That uses the old weights with the new features.",
                r"$\Psi v = \Phi T^{-1} w$": "That uses the new weights with the old features.",
            },
        ),
    ],
    "The weights change and the predictions do not, because the column space is the same. So to least "
    "squares, a change of units makes no difference.",
)

SHIFTED_TARGETS = Argument(
    "shifted targets",
    LEAST_SQUARES + r"We add to the targets a curve that the model can represent, so that they become "
    r"$y + \Phi u$ for some vector $u$. Fitting again gives the weights $v$ and the residuals $r$.",
    r"Derive $v$ and $r$ in terms of the first fit.",
    [
        line(
            r"$\Phi^\top \Phi v = \Phi^\top y + \Phi^\top \Phi u$",
            "These are the normal equations for the new targets.",
            {
                r"$\Phi^\top \Phi v = \Phi^\top y + \Phi u$": r"$\Phi^\top$ multiplies the added curve too.",
                r"$\Phi^\top \Phi v = y + \Phi u$": r"The right side is $\Phi^\top$ times the targets.",
            },
            marks=2,
        ),
        line(
            r"$v = w + u$",
            r"Multiply by $(\Phi^\top \Phi)^{-1}$. The first term on the right becomes $w$.",
            {
                r"$v = w + \Phi^\top \Phi u$": "The inverse multiplies both terms on the right.",
                r"$v = w + (\Phi^\top \Phi)^{-1} u$": r"The inverse cancels the $\Phi^\top \Phi$ before $u$.",
            },
        ),
        line(
            r"$r = y - \hat y$",
            r"In $(y + \Phi u) - \Phi (w + u)$, the two terms $\Phi u$ cancel.",
            {
                r"$r = y - \hat y + \Phi u$": r"The predictions have risen by $\Phi u$ as well.",
                r"$r = y - \hat y + 2 \Phi u$": r"The minus sign applies to both terms of $\Phi (w + u)$.",
            },
        ),
    ],
    "The residuals are the same as before. For example, if the model has a bias, adding 100 to every target "
    "only adds 100 to that bias.",
)

LOWEST_COST = Argument(
    "lowest cost",
    LEAST_SQUARES + r"The residuals are $r = y - \hat y$, and the cost is $E = \tfrac12 \Vert r \Vert^2$.",
    r"Derive this lowest cost in terms of $\Vert y \Vert$ and $\Vert \hat y \Vert$ alone.",
    [
        line(
            r"$\Phi^\top r = 0$",
            "The normal equations say that the residual is perpendicular to every column.",
            {
                r"$\Phi^\top \hat y = 0$": "The predictions lie in the column space, and not across it.",
                r"$\Phi^\top \hat y = y$": r"The normal equations have $\Phi^\top$ on both sides.",
            },
        ),
        line(
            r"$\hat y^\top r = 0$",
            r"$\hat y^\top r = w^\top \Phi^\top r$, and the last two factors give zero.",
            {
                r"$y^\top r = 0$": "$y$ is not a weighted sum of the columns, unless the fit is perfect.",
                r"$\hat y^\top y = 0$": (
                    "It is the residual that is perpendicular to the columns, and not $y$."
                ),
            },
        ),
        line(
            r"$\Vert y \Vert^2 = \Vert \hat y \Vert^2 + \Vert r \Vert^2$",
            r"Expand $\Vert \hat y + r \Vert^2$. The middle term, $2 \hat y^\top r$, is zero.",
            {
                r"$\Vert y \Vert = \Vert \hat y \Vert + \Vert r \Vert$": (
                    "Lengths add only along one direction. At a right angle, their squares add."
                ),
                r"$\Vert r \Vert^2 = \Vert \hat y \Vert^2 + \Vert y \Vert^2$": (
                    r"The right angle is between $\hat y$ and $r$, so the long side is $y$."
                ),
            },
        ),
        line(
            r"$E = \tfrac12 (\Vert y \Vert^2 - \Vert \hat y \Vert^2)$",
            r"Solve for $\Vert r \Vert^2$, and halve it.",
            {
                r"$E = \tfrac12 (\Vert y \Vert - \Vert \hat y \Vert)^2$": (
                    "A difference of squares is not the square of the difference."
                ),
                r"$E = \tfrac12 (\Vert \hat y \Vert^2 - \Vert y \Vert^2)$": (
                    "That is never positive, because $y$ is the long side of the triangle."
                ),
            },
        ),
    ],
    "This is Pythagoras's theorem. It shows that the vector of predictions is never longer than the vector "
    "of targets.",
)

PERPENDICULAR_FEATURE = Argument(
    "perpendicular feature",
    LEAST_SQUARES + r"We add a feature whose column $u \ne 0$ is perpendicular to every column of $\Phi$. "
    r"Fitting again gives the predictions $\Phi v + t u$, where the number $t$ is the new feature's weight.",
    "Derive $v$ and $t$, in terms of $w$, $u$ and $y$.",
    [
        line(
            r"$\Phi^\top (y - \Phi v - t u) = 0$",
            "The new residual is perpendicular to the old columns.",
            {
                r"$\Phi^\top (\Phi v + t u) = 0$": (
                    "It is the residual that is perpendicular, not the prediction."
                ),
                r"$\Phi^\top (\Phi v + t u) = y$": r"$\Phi^\top$ multiplies the targets too.",
            },
        ),
        line(
            r"$v = w$",
            r"$\Phi^\top u$ is zero, so the old normal equations remain.",
            {
                r"$v = w - t u$": r"$\Phi^\top$ multiplies $u$ too, and gives zero.",
                r"$v = (1 - t) \, w$": (
                    "The new feature takes nothing from the others, because it shares no direction with them."
                ),
            },
        ),
        line(
            r"$u^\top y - t \, u^\top u = 0$",
            r"The new residual is perpendicular to $u$ too, and $u^\top \Phi$ is zero.",
            {
                r"$u^\top y - t = 0$": r"$u^\top u$ is 1 only if the column has the length 1.",
                r"$u^\top \hat y - t \, u^\top u = 0$": (
                    r"The term in $\Phi$ is the one that vanishes. The targets stay."
                ),
            },
        ),
        line(
            r"$t = u^\top y / \Vert u \Vert^2$",
            r"Divide by $u^\top u$.",
            {
                r"$t = u^\top y / \Vert u \Vert$": r"$u^\top u$ is the square of the length.",
                r"$t = \Vert y \Vert / \Vert u \Vert$": "A vector cannot be canceled from two dot products.",
            },
        ),
    ],
    "A perpendicular feature can be fitted by itself. Any other new feature usually changes the old weights.",
)


@kind(lesson01.LESSON, 'Why "normal"?', "derive", minutes=6)
def derive_from_the_normal_equations(rng: Generator) -> Variant:
    """Derive a consequence of the normal equations"""
    return one_argument(rng, [MIXED_FEATURES, SHIFTED_TARGETS, LOWEST_COST, PERPENDICULAR_FEATURE])


EXPLANATIONS = [
    Explanation(
        "linear or not",
        r"Two models for a tide are $\hat y = w_1 \sin x + w_2 \cos x$ and $\hat y = w_1 \sin(w_2 x)$. "
        "Both draw waves.",
        "In about three sentences, explain why the normal equations can fit only one of them.",
        r"The first is linear in its weights: it is $w^\top \phi(x)$ with the fixed features $\sin x$ and "
        r"$\cos x$. So its cost is quadratic in $w$, and setting the gradient to zero gives linear "
        r"equations. In the second, $w_2$ is inside the sine, so no design matrix can be written down "
        "before the weights are known.",
        [
            r"Says that the first model is a weighted sum of fixed features, $\sin x$ and $\cos x$.",
            "Says that a zero gradient then gives equations that are linear in the weights.",
            r"Says that the second has $w_2$ inside a basis function, so it is not linear in its weights.",
        ],
        section="Linear in the weights",
    ),
    Explanation(
        "two thermometers",
        "A linear model has a bias, the temperature in degrees Celsius, and the same temperature in degrees "
        "Fahrenheit. Two programs fit it to the same data by least squares. They report very different "
        "weights, but the same cost.",
        "In about three sentences, explain how both can be right, and how their predictions compare.",
        "Fahrenheit is 1.8 times Celsius plus 32, so that column is a weighted sum of the other two. The "
        "columns are linearly dependent, and so infinitely many weight vectors have the lowest cost. They "
        "all give the same predictions, because only one point of the column space is closest to the "
        "targets.",
        [
            "Says that the Fahrenheit column is a weighted sum of the Celsius column and the constant.",
            "Says that with linearly dependent columns, many weight vectors minimize the cost.",
            "Says that the two programs make the same predictions.",
        ],
        section="Is there only one solution?",
    ),
    Explanation(
        "rain and fertilizer",
        r"Fertilizer ($x_1$) raises a crop's yield when there is much rain ($x_2$), and lowers it when there "
        r"is little. A model has the features $1$, $x_1$, $x_2$, $x_1^2$ and $x_2^2$, and fits badly. A "
        r"colleague wants to add $x_1^3$ and $x_2^3$.",
        "In about three sentences, explain why that cannot capture the effect, and what would.",
        "The effect of fertilizer depends on the rain, so the two inputs have an interaction. With powers "
        "of single inputs, the prediction is a function of $x_1$ plus a function of $x_2$, so more "
        "fertilizer changes it by the same amount whatever the rain. The model needs a cross term such as "
        "$x_1 x_2$, with which the slope along $x_1$ depends on $x_2$ and can change its sign.",
        [
            "Says that the effect of one input depends on the other: they have an interaction.",
            r"Says that with powers of single inputs, the effect of $x_1$ is the same for every $x_2$.",
            r"Proposes a cross term, such as $x_1 x_2$.",
        ],
        section="Interactions",
    ),
    Explanation(
        "every monomial",
        "A data set has 500 points and 50 inputs. A report fits all the polynomial features of degree 2 by "
        "least squares. Its cost is zero, and it concludes that it has found the true weights.",
        "In about three sentences, explain why that does not follow. Count the weights first.",
        r"There are $\binom{52}{2} = 1326$ weights, and each point gives only one equation. With more "
        "weights than points the columns are linearly dependent, so infinitely many weight vectors have the "
        "same cost. Such a model can usually pass through any 500 targets, even random ones, so a cost of "
        "zero is no evidence that the weights are right.",
        [
            "Counts about 1,300 weights, which is more than the number of points.",
            "Says that the data then cannot determine the weights: many fit equally well.",
            "Says that a cost of zero was to be expected, whatever the targets were.",
        ],
        section="The number of features",
    ),
    Explanation(
        "local and global",
        "A signal is flat, except for one narrow peak. It is measured at many evenly spaced inputs, and may "
        "be fitted with ten powers of $x$, or with a constant and nine Gaussian bumps about as wide as the "
        "peak, one of them centered on it.",
        "In about three sentences, say which you expect to fit better, and why.",
        "The bumps should fit better. A bump is local, so its weight can raise the curve at the peak and "
        "leave the flat parts alone. A power is global, so the weights that make the peak also change the "
        "curve everywhere else, and it oscillates where it should be flat.",
        [
            "Chooses the bumps.",
            "Says that a bump's weight changes the curve only near its center.",
            "Says that a power changes the whole curve, so fitting the peak disturbs the flat parts.",
        ],
        section="Other basis functions",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson01.LESSON, "Recap", "explain", minutes=4)
def explain_the_features(rng: Generator) -> Variant:
    """Explain what a choice of features can and cannot do"""
    return one_explanation(rng, EXPLANATIONS)
