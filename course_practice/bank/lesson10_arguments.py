"""Lesson 10's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson10
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

ORIGINAL_UNITS = Argument(
    "original units",
    "An input $x$ has the training range from $a$ to $b$. It is min–max scaled to $u$, which runs from $-1$ "
    r"to 1, and the fit is $\hat y = w_0 + w_1 u$. A colleague wants the same line as "
    r"$\hat y = c_0 + c_1 x$.",
    "Write $u$ in terms of $x$, and derive $c_1$ and $c_0$.",
    [
        line(
            "$u = (2x - a - b) / (b - a)$",
            "This is linear in $x$, and gives $-1$ at $x = a$ and 1 at $x = b$.",
            {
                "$u = (x - a) / (b - a)$": "That runs from 0 to 1. Double it, and subtract 1.",
                "$u = (2x - a - 1) / (b - a)$": (
                    "Double the whole fraction $(x - a) / (b - a)$, and subtract 1 from the whole of it."
                ),
            },
        ),
        line(
            "$c_1 = 2 w_1 / (b - a)$",
            "Substitute $u$ into the fit, and collect the terms in $x$.",
            {
                "$c_1 = w_1 (b - a) / 2$": "A wider range means that one unit of $x$ moves $u$ *less*.",
                "$c_1 = w_1 / (b - a)$": "$u$ rises by 2 across the range, and not by 1.",
            },
        ),
        line(
            "$c_0 = w_0 - w_1 (a + b) / (b - a)$",
            "These are the terms that are left. They are the prediction at $x = 0$.",
            {
                "$c_0 = w_0 - w_1 (a + b) / 2$": (
                    "The middle of the range must be multiplied by the new slope $c_1$, and not by $w_1$."
                ),
                "$c_0 = w_0 + w_1 (a + b) / 2$": (
                    "The numerator of $u$ subtracts $a + b$, and it is divided by $b - a$."
                ),
            },
            marks=2,
        ),
    ],
    "The scaled $w_0$ is the prediction in the middle of the range, and $w_1$ is half of the rise across "
    "it. Only $c_1$ is a change for each unit of $x$.",
    section="Split first, then scale",
)

RARE_CATEGORY = Argument(
    "rare category",
    "Ridge regression on a one-hot encoding alone, with no bias, minimizes "
    r"$J = \tfrac12 \Vert y - \Phi w \Vert^2 + \tfrac{\lambda}{2} \Vert w \Vert^2$. Of the $N$ rows, $N_k$ "
    "are in category $k$, and their mean target is $m_k$.",
    "Derive that category's weight $w_k$, and how far it falls short of $m_k$.",
    [
        line(
            r"$(\Phi^\top \Phi)_{kk} = N_k$",
            "Column $k$ has $N_k$ ones. No row is in two categories, so the entries off the diagonal are 0.",
            {
                r"$(\Phi^\top \Phi)_{kk} = N$": (
                    "That is for a column of ones. Here only the rows of category $k$ have a 1."
                ),
                r"$(\Phi^\top \Phi)_{kk} = N_k^2$": (
                    "Square each entry and then add, and not the other way round."
                ),
            },
        ),
        line(
            r"$(\Phi^\top y)_k = N_k m_k$",
            "Column $k$ picks out the targets of its category, and adds them up.",
            {
                r"$(\Phi^\top y)_k = m_k$": "A dot product is a sum, and not a mean.",
                r"$(\Phi^\top y)_k = N m_k$": "Rows of other categories have a 0 in this column.",
            },
        ),
        line(
            r"$w_k = N_k m_k / (N_k + \lambda)$",
            r"The matrix in $(\Phi^\top \Phi + \lambda I) w = \Phi^\top y$ is diagonal, so each weight has "
            "its own equation.",
            {
                r"$w_k = m_k / (1 + \lambda)$": (
                    "The penalty is added once, and not once for each row, so $N_k$ does not cancel."
                ),
                r"$w_k = (N_k m_k - \lambda) / N_k$": (
                    r"The penalty's derivative is $\lambda w_k$, so $\lambda$ joins the factor of $w_k$."
                ),
            },
        ),
        line(
            r"$m_k - w_k = \lambda m_k / (N_k + \lambda)$",
            "Over the common denominator, the terms $N_k m_k$ cancel.",
            {
                r"$m_k - w_k = \lambda m_k / N_k$": (
                    r"That is close only for a small $\lambda$. The denominator keeps its $\lambda$."
                ),
                r"$m_k - w_k = -\lambda m_k / N_k$": (
                    "The weight is shrunk toward 0, so the gap has the sign of $m_k$. The denominator also "
                    r"keeps its $\lambda$."
                ),
            },
        ),
    ],
    "A common category keeps nearly its own mean. A rare one, whose mean is mostly noise, is shrunk "
    "strongly toward 0.",
    section="Categorical inputs and one-hot encoding",
)

RELATIVE_ERROR = Argument(
    "relative error",
    "The $N$ training targets are positive, and we care about *relative* errors. So the baseline is the "
    r"constant $c$ that minimizes $E = \tfrac12 \sum_n r_n^2$, where $r_n = (y_n - c) / y_n$.",
    r"Differentiate $E$, and derive the best constant $c^\ast$.",
    [
        line(
            r"$\partial r_n / \partial c = -1 / y_n$",
            "$r_n = 1 - c / y_n$, and the target is a fixed number.",
            {
                r"$\partial r_n / \partial c = -1$": (
                    "The residual is divided by $y_n$, and so is its derivative."
                ),
                r"$\partial r_n / \partial c = c / y_n^2$": "That differentiates with respect to the target.",
            },
        ),
        line(
            r"$\partial E / \partial c = \sum_n (c - y_n) / y_n^2$",
            "By the chain rule, each term is $r_n$ times $-1 / y_n$.",
            {
                r"$\partial E / \partial c = \sum_n (c - y_n) / y_n$": (
                    "One factor of $1 / y_n$ is in $r_n$, and the chain rule brings another."
                ),
                r"$\partial E / \partial c = 2 \sum_n (y_n - c) / y_n$": (
                    r"The $\tfrac12$ cancels the 2, and the chain rule then multiplies by the derivative of "
                    "$r_n$."
                ),
            },
        ),
        line(
            r"$c^\ast = (\sum_n 1 / y_n) / (\sum_n 1 / y_n^2)$",
            r"The derivative is $c \sum_n 1 / y_n^2 - \sum_n 1 / y_n$. It rises with $c$, so its zero is "
            "the minimum.",
            {
                r"$c^\ast = (\sum_n 1 / y_n^2) / (\sum_n 1 / y_n)$": (
                    "That is upside down. If every target is 5, the answer must be 5."
                ),
                r"$c^\ast = (\sum_n y_n^2) / (\sum_n y_n)$": (
                    "A sum of reciprocals is not the reciprocal of the sum."
                ),
            },
            marks=2,
        ),
    ],
    "This is a mean of the targets with the weights $1 / y_n^2$, so the small ones count most. The right "
    "baseline depends on the loss.",
    section="Comparing with a baseline",
)

BALANCED_ERROR = Argument(
    "balanced error",
    "A classifier misclassifies a faulty part with probability $p$, and a sound one with probability $q$. "
    r"We hold out $F$ faulty and $S$ sound parts, all independent. We measure the two error rates $\hat p$ "
    r"and $\hat q$, and report $B = (\hat p + \hat q) / 2$.",
    r"Derive the variances $V_p$ of $\hat p$ and $V_B$ of $B$. (Write $V_q$ for that of $\hat q$.) Find the "
    "standard error $s$ of $B$ when sound parts are so many that $V_q$ is 0.",
    [
        line(
            "$V_p = p (1 - p) / F$",
            "The count of errors has the variance $F p (1 - p)$, and dividing it by $F$ divides that by "
            "$F^2$.",
            {
                "$V_p = p (1 - p) / (F + S)$": r"Only the faulty parts are used to measure $\hat p$.",
                "$V_p = p (1 - p) / F^2$": (
                    "The variances of $F$ parts add up first, which cancels one factor of $F$."
                ),
            },
        ),
        line(
            "$V_B = (V_p + V_q) / 4$",
            "The variances of independent rates add, and halving their sum divides its variance by 4.",
            {
                "$V_B = (V_p + V_q) / 2$": (
                    r"A variance is a mean *square*, so the factor $\tfrac12$ is squared."
                ),
                r"$V_B = (\sqrt{V_p} + \sqrt{V_q}) / 2$": (
                    "That averages the standard errors. It is the variances of independent rates that add."
                ),
            },
            marks=2,
        ),
        line(
            r"$s = \tfrac12 \sqrt{p (1 - p) / F}$",
            "The standard error is the square root of $V_p / 4$.",
            {
                r"$s = \tfrac14 \sqrt{p (1 - p) / F}$": "The 4 is under the root too.",
                r"$s = \tfrac14 p (1 - p) / F$": "That is the variance. Take its square root.",
            },
        ),
    ],
    "The rare class sets the uncertainty. However many sound parts we hold out, only more faulty ones can "
    "lower it further.",
    section="The standard error of an error rate",
)

ARGUMENTS = [ORIGINAL_UNITS, RARE_CATEGORY, RELATIVE_ERROR, BALANCED_ERROR]


@spanning(ARGUMENTS)
@kind(lesson10.LESSON, "Recap", "derive", minutes=6)
def derive_for_a_table(rng: Generator) -> Variant:
    """Derive a baseline, a weight or a standard error"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "rare fraud",
        "A report says: “Of 10,000 held-out payments, 2% were fraudulent. Our classifier has an accuracy of "
        "97.5% on them, so it is ready for use.”",
        "In about three sentences, say what is wrong with this conclusion, and what you would look at.",
        "A baseline that always answers “not fraudulent” has an accuracy of 98%, so the classifier makes "
        "more errors than a model that ignores its inputs. With such a class imbalance, the accuracy is "
        "mostly about the common class, and does not tell us whether any fraud is found. I would count how "
        "many of the 200 frauds it finds, and how many false alarms it raises.",
        [
            "Compares with the majority-class baseline, which has an accuracy of 98%.",
            "Says that when one class is rare, a high accuracy does not show that it is found.",
            "Proposes to count the errors in each class separately.",
        ],
        section="Comparing with a baseline",
    ),
    Explanation(
        "repeated visits",
        "A table has 20 visits by each of 50 patients. A report says: “We held out a random quarter of the "
        "rows. The held-out error is tiny, so the model will work on new patients.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "Visits by one patient are alike, and a random split puts nearly every held-out patient in the "
        "training rows too. So the model can do well by recognizing the patient, and the error says little "
        "about a person whom it has never seen. I would hold out whole patients, with all their visits, and "
        "measure the error on them.",
        [
            "Says that the same patients are in both sets, so that the rows are not independent.",
            "Says that the error is therefore too low for new patients, since the model can recognize the "
            "old ones.",
            "Proposes to hold out whole patients.",
        ],
        section="Before you trust a result",
    ),
    Explanation(
        "small difference",
        "A report says: “Model A misclassifies 20 of 100 held-out rows, and model B misclassifies 18. So B "
        "is the better model.”",
        "In about three sentences, and with a rough calculation, say whether this follows and what you "
        "would do.",
        r"An error rate near 0.2 on 100 rows has a standard error of $\sqrt{0.2 \times 0.8 / 100} = 0.04$. "
        "The difference is only 0.02, or two rows, so another random split could easily reverse it. I would "
        "compare the models on many more held-out rows, or by cross-validation with the same folds for both.",
        [
            "Finds a standard error of about 0.04, or 4 rows.",
            "Says that the difference is smaller than that, and so may be chance.",
            "Proposes more held-out rows, or cross-validation.",
        ],
        section="The standard error of an error rate",
    ),
    Explanation(
        "weights and units",
        "Ridge regression predicts a house's value from its area in square millimeters and its number of "
        "rooms, with no scaling. A report says: “The weight of area is a million times smaller than that of "
        "rooms, so area hardly matters.”",
        "In about three sentences, say what is wrong, what the units do to the penalty, and how you would "
        "find out whether area matters.",
        "A weight is the change in the prediction for one unit of its input, and a square millimeter is so "
        "small that even an important input gets a tiny weight. A tiny weight also has almost no penalty, "
        "so here ridge regression shrinks the weight of rooms and leaves area nearly free. I would scale "
        "both inputs with the training rows, and compare the held-out error with and without area.",
        [
            "Says that the size of a weight depends on its input's unit, so that these two cannot be "
            "compared.",
            "Says that the penalty is uneven: area, with its large numbers, is hardly penalized.",
            "Proposes to scale the inputs before comparing, or to compare held-out errors with and without "
            "area.",
        ],
        section="Split first, then scale",
    ),
    Explanation(
        "numbered categories",
        "A table codes four cities as 1, 2, 3 and 4, in alphabetical order. A report fits a line to that "
        "column, and says: “Its weight is nearly 0, so the city has no effect on the rent.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "With one weight, the prediction must change by the same amount from each city to the next, "
        "although their order is arbitrary. If cities 1 and 4 have high rents and cities 2 and 3 have low "
        "ones, the best line can be flat, however large the effect. I would use one-hot encoding, which "
        "gives each city its own weight, and compare the held-out error with the baseline's.",
        [
            "Says that the numbers impose an order and a spacing that the cities do not have.",
            "Says that large differences between cities can still give a flat line.",
            "Proposes one-hot encoding.",
        ],
        section="Categorical inputs and one-hot encoding",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson10.LESSON, "Recap", "explain", minutes=4)
def question_a_result(rng: Generator) -> Variant:
    """Say what is wrong with an analysis of a table"""
    return one_explanation(rng, EXPLANATIONS)
