"""Lesson 11's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson11
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

ELASTIC_NET = Argument(
    "elastic net",
    "One weight has the least-squares value $a > 0$. We use both penalties at once, and minimize "
    r"$J(w) = \tfrac12 (w - a)^2 + \lambda \lvert w \rvert + \tfrac{\mu}{2} w^2$, with $\lambda, \mu > 0$.",
    r"Find the slope of $J$ on each side of 0, and derive the best weight $w^\ast$.",
    [
        line(
            r"For $w < 0$: $J' = (1 + \mu) w - a - \lambda$",
            r"Here $\lvert w \rvert = -w$. Every term is negative, so the minimum is not on this side.",
            {
                r"For $w < 0$: $J' = (1 + \mu) w - a + \lambda$": (
                    r"On this side $\lvert w \rvert = -w$, whose slope is $-1$."
                ),
                r"For $w < 0$: $J' = (1 + \mu) w + a + \lambda$": (
                    r"$w$ is already negative, so $w - a$ stays as it is. It is $\lvert w \rvert$ that "
                    "changes, to $-w$."
                ),
            },
        ),
        line(
            r"For $w > 0$: $J' = (1 + \mu) w - a + \lambda$",
            r"Here $\lvert w \rvert = w$. This slope is 0 at a positive $w$ only if $a > \lambda$.",
            {
                r"For $w > 0$: $J' = (1 + \mu + \lambda) w - a$": (
                    r"The L¹ penalty pulls with the constant force $\lambda$, whatever the size of $w$."
                ),
                r"For $w > 0$: $J' = w - a + \lambda + \mu$": (
                    r"The slope of $\tfrac{\mu}{2} w^2$ is $\mu w$, which fades as $w$ shrinks."
                ),
            },
        ),
        line(
            r"$w^\ast = \max(a - \lambda, 0) / (1 + \mu)$",
            r"If $a > \lambda$, solve $J'(w) = 0$. If not, $J$ falls until 0 and rises after it.",
            {
                r"$w^\ast = \max(a / (1 + \mu) - \lambda, 0)$": (
                    r"In $(1 + \mu) w = a - \lambda$, the whole right side is divided."
                ),
                r"$w^\ast = (a - \lambda) / (1 + \mu)$": (
                    r"For $a < \lambda$ this is negative, where that formula for the slope does not hold."
                ),
            },
            marks=2,
        ),
    ],
    "This penalty is called the *elastic net*. It subtracts as the lasso does, and then divides as ridge "
    r"regression does. Only $\lambda$ decides whether the weight is exactly 0.",
    section="Soft thresholding",
)

PRIOR_WITH_A_MEAN = Argument(
    "prior with a mean",
    r"The targets are $\Phi w$ plus independent noise $\mathcal N(0, \sigma^2)$. Last year's study found "
    r"the weights $u$, so we give each $w_j$ the independent prior $\mathcal N(u_j, \tau^2)$.",
    r"Find the penalty $R = -\ln p(w)$, without its constant. Write the MAP objective as "
    r"$J = \tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac{\lambda}{2} \Vert w - u \Vert^2$, and derive "
    r"$\lambda$ and the equations for the estimate $w^\ast$.",
    [
        line(
            r"$R = \Vert w - u \Vert^2 / (2 \tau^2)$",
            r"The densities multiply, so their exponents $(w_j - u_j)^2 / (2 \tau^2)$ add.",
            {
                r"$R = \Vert w - u \Vert^2 / (2 \tau)$": (
                    "A Gaussian's exponent is divided by the variance, and not by the standard deviation."
                ),
                r"$R = \Vert w - u \Vert / (2 \tau)$": (
                    "A Gaussian's exponent has the *squared* distance from the mean, over twice the variance."
                ),
            },
        ),
        line(
            r"$\lambda = \sigma^2 / \tau^2$",
            r"Add $R$ to $\Vert y - \Phi w \Vert^2 / (2 \sigma^2)$, and multiply by $\sigma^2$.",
            {
                r"$\lambda = \tau^2 / \sigma^2$": (
                    "A wider prior is a weaker belief, so it must give a weaker penalty."
                ),
                r"$\lambda = \tau / \sigma$": (
                    "Both exponents are divided by variances, and noisier data must give a *stronger* "
                    "penalty."
                ),
            },
        ),
        line(
            r"$\nabla J = \Phi^\top (\Phi w - y) + \lambda (w - u)$",
            "The penalty's gradient points away from $u$, so a step against it moves toward $u$.",
            {
                r"$\nabla J = \Phi^\top (y - \Phi w) + \lambda (w - u)$": (
                    r"The residual contains $-\Phi w$, so the chain rule brings a minus sign."
                ),
                r"$\nabla J = \Phi^\top (y - \Phi w) + \lambda w$": (
                    "The cost's gradient has the opposite sign, and the penalty's must be 0 at $w = u$."
                ),
            },
        ),
        line(
            r"$(\Phi^\top \Phi + \lambda I) w^\ast = \Phi^\top y + \lambda u$",
            "Set the gradient to 0, and move the terms without $w$ to the right.",
            {
                r"$(\Phi^\top \Phi + \lambda I) w^\ast = \Phi^\top y - \lambda u$": (
                    r"The term $-\lambda u$ changes its sign as it crosses. With no data, $w^\ast$ must be "
                    "$u$."
                ),
                r"$(\Phi^\top \Phi - \lambda I) w^\ast = \Phi^\top y - \lambda u$": (
                    "That subtracts the penalty's gradient, and so pushes the weights away from $u$."
                ),
            },
        ),
    ],
    "A penalty shrinks the weights toward the prior's mean. We usually choose 0 for that mean, but we do "
    "not have to.",
    section="Priors and MAP estimation",
)

UNEQUAL_NOISE = Argument(
    "unequal noise",
    "Each of $N$ instruments measures the same number $w$. Measurement $y_n$ is drawn independently from "
    r"$\mathcal N(w, \sigma_n^2)$, with a known $\sigma_n$. The prior is $\mathcal N(0, \tau^2)$.",
    r"Write the negative log posterior $J$, without its constant, and derive the MAP estimate $w^\ast$.",
    [
        line(
            r"$J = \sum_n \frac{(y_n - w)^2}{2 \sigma_n^2} + \frac{w^2}{2 \tau^2}$",
            r"The posterior is proportional to the likelihood times the prior, and $-\ln$ turns the product "
            "into a sum.",
            {
                r"$J = \sum_n \frac{(y_n - w)^2}{2 \sigma_n^2} - \frac{w^2}{2 \tau^2}$": (
                    r"The prior's exponent is negative too, so $-\ln$ makes it positive."
                ),
                r"$J = \sum_n (\frac{(y_n - w)^2}{2 \sigma_n^2} - \frac{w^2}{2 \tau^2})$": (
                    "The prior is counted once, however many measurements there are, and it adds to $J$."
                ),
            },
        ),
        line(
            r"$J'(w) = \sum_n \frac{w - y_n}{\sigma_n^2} + \frac{w}{\tau^2}$",
            "Each square brings down a 2, which cancels the 2 below it.",
            {
                r"$J'(w) = \sum_n \frac{y_n - w}{\sigma_n^2} + \frac{w}{\tau^2}$": (
                    "The derivative of $y_n - w$ is $-1$."
                ),
                r"$J'(w) = \sum_n \frac{y_n - w}{2 \sigma_n^2} + \frac{w}{2 \tau^2}$": (
                    "Each square brings down a 2, and the derivative of $y_n - w$ is $-1$."
                ),
            },
        ),
        line(
            r"$w^\ast = \dfrac{\sum_n y_n / \sigma_n^2}{\sum_n 1 / \sigma_n^2 + 1 / \tau^2}$",
            "Set the derivative to 0, and collect the terms in $w$.",
            {
                r"$w^\ast = \dfrac{\sum_n y_n \sigma_n^2}{\sum_n \sigma_n^2 + \tau^2}$": (
                    "That trusts the noisiest instrument most. The variances are divisors."
                ),
                r"$w^\ast = \dfrac{\sum_n y_n / \sigma_n^2}{N / \sum_n \sigma_n^2 + 1 / \tau^2}$": (
                    r"Each term has its own $\sigma_n$, so take the reciprocals first and then add."
                ),
            },
            marks=2,
        ),
    ],
    r"Each measurement counts in proportion to $1 / \sigma_n^2$. The prior acts as one more measurement, of "
    r"the value 0, with the variance $\tau^2$.",
    section="Priors and MAP estimation",
)

LAPLACE_NOISE = Argument(
    "laplace noise",
    r"The $N$ residuals $r_n = y_n - w^\top \phi(x_n)$ are independent *Laplace* noise, with the density "
    r"$\frac{1}{2s} e^{-\lvert r \rvert / s}$. Each weight has the independent prior "
    r"$\mathcal N(0, \tau^2)$.",
    "Derive the negative log-likelihood $A$, and the negative log posterior $J$ without its constant. Find "
    r"the $\lambda$ for which the MAP estimate minimizes the sum of the absolute residuals plus "
    r"$\tfrac{\lambda}{2} \Vert w \Vert^2$.",
    [
        line(
            r"$A = \sum_n \lvert r_n \rvert / s + N \ln(2s)$",
            r"Each of the $N$ densities contributes $\lvert r_n \rvert / s + \ln(2s)$.",
            {
                r"$A = \sum_n \lvert r_n \rvert / s - N \ln(2s)$": (
                    r"$2s$ is in the denominator, so $-\ln$ gives it a plus sign."
                ),
                r"$A = \lvert \sum_n r_n \rvert / s + \ln(2s)$": (
                    "Each point has a density of its own, so residuals of opposite signs cannot cancel."
                ),
            },
            marks=2,
        ),
        line(
            r"$J = \sum_n \lvert r_n \rvert / s + \Vert w \Vert^2 / (2 \tau^2)$",
            "The noise gives the loss, and the prior gives the penalty.",
            {
                r"$J = \sum_n r_n^2 / (2 s^2) + \sum_j \lvert w_j \rvert / \tau$": (
                    "That is the lasso, which has Gaussian noise and a Laplace prior. Here they are the "
                    "other way round."
                ),
                r"$J = \sum_n \lvert r_n \rvert / s + \sum_j \lvert w_j \rvert / \tau$": (
                    "The prior is still Gaussian, so its penalty is still a square."
                ),
            },
        ),
        line(
            r"$\lambda = s / \tau^2$",
            r"Multiply $J$ by $s$, which leaves the loss $\sum_n \lvert r_n \rvert$.",
            {
                r"$\lambda = s^2 / \tau^2$": "A Laplace exponent is divided by $s$, and not by its square.",
                r"$\lambda = s / (2 \tau^2)$": (
                    r"The $\tfrac12$ is already written in $\tfrac{\lambda}{2} \Vert w \Vert^2$."
                ),
            },
        ),
    ],
    "Laplace *noise* gives the absolute error, which an outlier affects less than the squared error. It "
    "does not give sparse weights, which come from a Laplace *prior*.",
    section="A Laplace prior gives the lasso",
)

ARGUMENTS = [ELASTIC_NET, PRIOR_WITH_A_MEAN, UNEQUAL_NOISE, LAPLACE_NOISE]


@spanning(ARGUMENTS)
@kind(lesson11.LESSON, "Recap", "derive", minutes=7)
def derive_a_penalized_estimate(rng: Generator) -> Variant:
    """Derive the estimate for a new penalty or prior"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "exact zeros",
        "The lasso often sets weights to exactly 0. Ridge regression almost never does.",
        "In about three sentences, explain the difference. Argue from the slopes of the penalties, or from "
        "the shapes of their feasible regions.",
        r"The lasso's penalty has a corner at 0, and pulls a weight toward 0 with the force $\lambda$, "
        "however small the weight is. So the weight stays at exactly 0 whenever the cost's slope there is "
        r"smaller in size than $\lambda$, which holds for a whole range of data. Ridge's pull is "
        r"$\lambda w$, which fades to nothing at 0, so any slope of the cost moves the weight away.",
        [
            "Says that the L¹ penalty's pull does not fade near 0, or that its region has corners on the "
            "axes.",
            r"Says that a whole range of data therefore gives 0: the cost's slope is below $\lambda$, or "
            "its contour meets a corner first.",
            "Says that ridge's pull fades to 0, or that its disk has no corners, so that an exact 0 is a "
            "coincidence.",
        ],
        section="Soft thresholding",
    ),
    Explanation(
        "dropped feature",
        "Two blood tests are strongly correlated. A report says: “The lasso kept the first and gave the "
        "second a weight of 0. So the second is unrelated to the disease.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "A zero weight says only that the second test adds too little, once the first is in the model, to "
        "be worth its penalty. When two features carry nearly the same information, the lasso often keeps "
        "one, and the noise decides which. I would refit on other random samples of the patients to see "
        "whether the choice changes, and also fit without the first test.",
        [
            "Says that a zero weight means little *extra* use, given the other features, and not no "
            "relation.",
            "Says that among correlated features, the lasso's choice is largely chance.",
            "Gives a check: refit on other samples, or try the second test without the first.",
        ],
        section="Real data: which measurements predict diabetes progression?",
    ),
    Explanation(
        "fading prior",
        "With Gaussian noise and a Gaussian prior, the MAP estimate is ridge regression with "
        r"$\lambda = \sigma^2 / \tau^2$. This formula does not contain the number of points.",
        r"In about three sentences, explain why $\lambda$ rises with $\sigma$, why it falls with $\tau$, "
        "and why the prior still matters less as we collect more points.",
        r"Noisier targets are weaker evidence, so with a larger $\sigma$ the estimate should stay closer to "
        r"the prior's mean. A larger $\tau$ says that large weights are plausible, so they are penalized "
        "less. The cost is a sum with a term for every point while the penalty is counted once, so with "
        "more points the cost outweighs it, and the estimate approaches least squares.",
        [
            "Says that noisier data deserve less trust, compared with the prior.",
            "Says that a wider prior finds large weights more plausible.",
            "Says that the cost, or the log-likelihood, grows with the number of points, while the penalty "
            "does not.",
        ],
        section="Priors and MAP estimation",
    ),
    Explanation(
        "zero is not certain",
        "With a Laplace prior, the MAP estimate of a weight is exactly 0. A student says: “So the posterior "
        "is certain that this weight is 0.”",
        "In about three sentences, say what is wrong, where the exact 0 comes from, and what would show the "
        "uncertainty.",
        "The MAP estimate is only the highest point of the posterior, which is a density that spreads over "
        "values on both sides of 0. The prior has a sharp peak at 0, and weak evidence cannot move the "
        "highest point off that peak. To show the uncertainty I would report the posterior's spread and its "
        "mean, which is usually not 0.",
        [
            "Says that the MAP estimate is only the posterior's peak, and that other values remain "
            "plausible.",
            "Says that the exact 0 comes from the prior's sharp peak, which is the corner of the L¹ penalty.",
            "Proposes to look at the whole posterior: its spread, an interval, or draws from it.",
        ],
        section="A Laplace prior gives the lasso",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson11.LESSON, "Recap", "explain", minutes=4)
def explain_penalties_and_priors(rng: Generator) -> Variant:
    """Explain sparsity and priors"""
    return one_explanation(rng, EXPLANATIONS)
