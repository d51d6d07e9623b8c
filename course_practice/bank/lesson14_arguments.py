"""Lesson 14's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson14
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

TEMPERATURE = Argument(
    "temperature",
    r"A model divides its scores $z_k = w_k^\top \phi$ by a fixed $\tau > 0$ before the softmax, so "
    r"$p_k = e^{z_k / \tau} / S$ with $S = \sum_j e^{z_j / \tau}$. A point of class $y$ has the loss "
    r"$\ell = -\ln p_y$. Its target $t_k$ is 1 for $k = y$, and otherwise 0.",
    r"Derive the gradient of $\ell$ with respect to $w_k$.",
    [
        line(
            r"$\ell = \ln S - z_y / \tau$",
            "The logarithm of a fraction is a difference, and it undoes the exponential.",
            {
                r"$\ell = z_y / \tau - \ln S$": r"That is $\ln p_y$. The loss is its negative.",
                r"$\ell = (\sum_j z_j - z_y) / \tau$": (
                    "The logarithm of a sum is not the sum of the logarithms."
                ),
            },
        ),
        line(
            r"$\partial \ln S / \partial z_k = p_k / \tau$",
            r"It is $1 / S$ times the derivative of $S$, which is $e^{z_k / \tau} / \tau$.",
            {
                r"$\partial \ln S / \partial z_k = p_k$": (
                    r"The exponent is $z_k / \tau$, so the chain rule brings a factor $1 / \tau$."
                ),
                r"$\partial \ln S / \partial z_k = \tau p_k$": (
                    r"The score is divided by $\tau$, so the chain rule divides by it too."
                ),
            },
            marks=2,
        ),
        line(
            r"$\nabla_{w_k} \ell = (p_k - t_k) \phi / \tau$",
            r"The term $-z_y / \tau$ contributes $-t_k / \tau$, and the gradient of $z_k$ is $\phi$.",
            {
                r"$\nabla_{w_k} \ell = (p_k / \tau - t_k) \phi$": (
                    r"The true class's score is divided by $\tau$ as well."
                ),
                r"$\nabla_{w_k} \ell = (p_k / \tau - 1) \phi$": (
                    r"The term $-z_y / \tau$ keeps its $\tau$, and it contains $z_k$ only if $k$ is the true "
                    "class."
                ),
            },
        ),
    ],
    r"A large $\tau$ makes the probabilities more even, but it never changes which class is the most "
    "probable.",
)

SMOOTHED_TARGETS = Argument(
    "smoothed targets",
    r"Some labels may be wrong, so we soften the targets to $q_k = (1 - \epsilon) t_k + \epsilon / K$, "
    r"where $0 < \epsilon < 1$. There are $K$ classes, and $t_k$ is 1 for the labeled class $y$ and "
    r"otherwise 0. The loss is $\ell = -\sum_k q_k \ln p_k$, where $p_k = e^{z_k} / S$ and "
    r"$S = \sum_j e^{z_j}$.",
    r"Write $\ell$ in terms of the scores, and derive $\partial \ell / \partial z_k$. Find the gap "
    r"$g = z_y - z_k$ to any other class, for the scores that minimize $\ell$.",
    [
        line(
            r"$\sum_k q_k = 1$",
            r"The $t_k$ add up to 1, and there are $K$ terms $\epsilon / K$.",
            {
                r"$\sum_k q_k = 1 - \epsilon + \epsilon / K$": (
                    r"That is $q_y$ alone. Every other class has $\epsilon / K$ too."
                ),
                r"$\sum_k q_k = 1 + \epsilon$": (
                    r"The $\epsilon$ that is shared out was first taken from the labeled class."
                ),
            },
        ),
        line(
            r"$\ell = \ln S - \sum_k q_k z_k$",
            r"Put in $\ln p_k = z_k - \ln S$. The factors of $\ln S$ add up to 1.",
            {
                r"$\ell = K \ln S - \sum_k q_k z_k$": (
                    r"Each of the $K$ terms $\ln S$ is multiplied by its $q_k$."
                ),
                r"$\ell = K \ln S - \sum_k z_k$": "That leaves out the targets, which multiply every term.",
            },
        ),
        line(
            r"$\partial \ell / \partial z_k = p_k - q_k$",
            r"$\ln S$ has the derivative $p_k$, and just one term of the sum contains $z_k$.",
            {
                r"$\partial \ell / \partial z_k = p_k - t_k$": (
                    "That is for the hard targets. Here $z_k$ is multiplied by $q_k$."
                ),
                r"$\partial \ell / \partial z_k = 1 / S - q_k$": (
                    "The chain rule multiplies $1 / S$ by the derivative of $S$, which is $e^{z_k}$."
                ),
            },
        ),
        line(
            r"$g = \ln(1 + K (1 - \epsilon) / \epsilon)$",
            r"At the minimum $p = q$, so $e^g = p_y / p_k = (1 - \epsilon + \epsilon / K) / (\epsilon / K)$.",
            {
                r"$g = \ln(K (1 - \epsilon) / \epsilon)$": (
                    r"The labeled class gets its own share $\epsilon / K$, as well as $1 - \epsilon$."
                ),
                r"$g = \ln((1 - \epsilon) / \epsilon)$": (
                    r"The $\epsilon$ is shared among all $K$ classes, with the labeled one."
                ),
            },
        ),
    ],
    "With hard targets, the loss falls for as long as the gap grows. With these, a finite gap is best, so "
    "the model is not pushed toward certainty.",
)

SQUARED_LOSS = Argument(
    "squared loss",
    r"Softmax regression has $p_k = e^{z_k} / \sum_j e^{z_j}$ and $z_k = w_k^\top \phi$. A student trains "
    r"it with the loss $\ell = \tfrac12 (1 - p_y)^2$, where $y$ is the true class. The target $t_k$ is 1 "
    "for $k = y$, and otherwise 0.",
    r"Starting from the derivative of $\ln p_y$, derive the gradient of $\ell$ with respect to $w_k$.",
    [
        line(
            r"$\partial \ln p_y / \partial z_k = t_k - p_k$",
            r"$\ln p_y = z_y - \ln \sum_j e^{z_j}$, and the two terms give $t_k$ and $-p_k$.",
            {
                r"$\partial \ln p_y / \partial z_k = p_k - t_k$": (
                    r"That is the derivative of the cross-entropy, which is *minus* $\ln p_y$."
                ),
                r"$\partial \ln p_y / \partial z_k = t_k - p_y$": (
                    "Differentiating the sum picks out the term of class $k$."
                ),
            },
        ),
        line(
            r"$\partial p_y / \partial z_k = p_y (t_k - p_k)$",
            r"The derivative of $\ln p_y$ is that of $p_y$ divided by $p_y$, so multiply by $p_y$.",
            {
                r"$\partial p_y / \partial z_k = p_y (1 - p_y)$": (
                    "That holds only for $k = y$. Raising another score *lowers* $p_y$."
                ),
                r"$\partial p_y / \partial z_k = t_k p_y (1 - p_y)$": (
                    "Every score is in the denominator, so the derivative is not 0 for the other classes."
                ),
            },
        ),
        line(
            r"$\nabla_{w_k} \ell = (1 - p_y) p_y (p_k - t_k) \phi$",
            r"The chain rule multiplies by $\partial \ell / \partial p_y = -(1 - p_y)$, and by the gradient "
            r"$\phi$ of $z_k$.",
            {
                r"$\nabla_{w_k} \ell = (1 - p_y) p_y (t_k - p_k) \phi$": (
                    "The loss falls as $p_y$ rises, so its derivative is $-(1 - p_y)$."
                ),
                r"$\nabla_{w_k} \ell = \tfrac12 (1 - p_y) p_y (t_k - p_k) \phi$": (
                    "The square brings down a 2, and $1 - p_y$ brings a minus sign."
                ),
            },
            marks=2,
        ),
    ],
    "This is the cross-entropy's gradient times $p_y (1 - p_y)$. That factor is nearly 0 when the model is "
    "confidently wrong, so this loss learns very little from its worst mistakes.",
)

ONE_OF_TWO_CLASSES = Argument(
    "one of two classes",
    "A smudged digit is known only to be in class $a$ or class $b$, so its loss is "
    r"$\ell = -\ln(p_a + p_b)$. Here $p_k = e^{z_k} / S$ and $S = \sum_j e^{z_j}$.",
    r"Write $\ell$ in terms of the scores. Derive its derivatives with respect to $z_c$, for any other "
    "class $c$, and to $z_a$.",
    [
        line(
            r"$\ell = \ln S - \ln(e^{z_a} + e^{z_b})$",
            "The two probabilities have the same denominator, so add their numerators.",
            {
                r"$\ell = 2 \ln S - z_a - z_b$": (
                    r"That is $-\ln p_a - \ln p_b$. The logarithm of a sum is not the sum of the logarithms."
                ),
                r"$\ell = \ln(2S) - \ln(e^{z_a} + e^{z_b})$": (
                    "Adding two fractions does not add their denominators."
                ),
            },
        ),
        line(
            r"$\partial \ell / \partial z_c = p_c$",
            r"Only $\ln S$ contains $z_c$.",
            {
                r"$\partial \ell / \partial z_c = 0$": (
                    "$z_c$ is in $S$, so raising it takes probability from $a$ and $b$."
                ),
                r"$\partial \ell / \partial z_c = -p_c$": (
                    "Raising the score of a wrong class must *raise* the loss."
                ),
            },
        ),
        line(
            r"$\partial \ell / \partial z_a = p_a - p_a / (p_a + p_b)$",
            "The second logarithm gives $e^{z_a} / (e^{z_a} + e^{z_b})$. Divide its top and bottom by $S$.",
            {
                r"$\partial \ell / \partial z_a = p_a - 1 / (p_a + p_b)$": (
                    "The chain rule also multiplies by the derivative of the sum inside the logarithm."
                ),
                r"$\partial \ell / \partial z_a = p_a - 1 / 2$": (
                    r"That is for the targets $\tfrac12$ and $\tfrac12$. This loss does not ask for an equal "
                    "split."
                ),
            },
            marks=2,
        ),
    ],
    "The form is still probability minus target. But the target of 1 is now shared between $a$ and $b$, in "
    "the proportion that the model itself believes.",
)


@kind(lesson14.LESSON, "The gradient of softmax regression", "derive", minutes=7)
def gradient_of_a_changed_loss(rng: Generator) -> Variant:
    """Derive the gradient of a changed softmax loss"""
    return one_argument(rng, [TEMPERATURE, SMOOTHED_TARGETS, SQUARED_LOSS, ONE_OF_TWO_CLASSES])


EXPLANATIONS = [
    Explanation(
        "two changes",
        "A report says: “One-vs-rest ridge regression on raw pixels made 45 test errors. A one-vs-one SVM "
        "on centered images made 12. This shows that the hinge loss is better than the squared error.”",
        "In about three sentences, say what is wrong with this report, and how you would find out.",
        "The two systems differ in three ways: the loss, the scheme for many classes, and the features. Any "
        "of these could explain the gap, since one-vs-one, for example, asks easier questions whatever the "
        "loss. I would change only the loss, keep the scheme and the features the same, and tune each model "
        "by cross-validation before comparing them.",
        [
            "Says that the scheme or the features changed along with the loss.",
            "Says that one of those other changes could be the cause of the gain.",
            "Proposes a comparison in which only the loss differs.",
        ],
        section="Why did ridge regression lose?",
    ),
    Explanation(
        "copies before the split",
        "A report says: “We added four slightly shifted copies of every image, shuffled them all, and held "
        "out a fifth for validation. The validation error fell from 3% to 0.2%.”",
        "In about three sentences, say what is wrong with this report, and how you would find out whether "
        "the copies help.",
        "The copies were made before the split, so nearly every validation image has a near twin in the "
        "training set, which is data leakage. The 0.2% then partly measures how well the model recognizes "
        "images that it has seen, and is too low for new handwriting. I would split the original images "
        "first, copy only the training ones, and compare the models with and without copies on the same "
        "validation set.",
        [
            "Says that copies of one image are in both the training set and the validation set.",
            "Says that the validation error is therefore too optimistic for new images.",
            "Proposes to split first, and to add copies only to the training set.",
        ],
        section="Project: a misaligned scanner",
    ),
    Explanation(
        "perfect recall",
        "A report says: “We raised the bias of the one-vs-rest classifier for 8, until its recall for 8 was "
        "100%. Our reading of 8s is now perfect.”",
        "In about three sentences, say what raising the bias does, what is wrong with the conclusion, and "
        "what else should be reported.",
        "Raising that bias makes more images be called 8, so the recall can only rise, and calling every "
        "image an 8 would make it 100% too. The newcomers include other digits, and the recall does not "
        "count those false alarms. The report should also give the precision, which is the fraction of the "
        "predicted 8s that really are 8s, and which has probably fallen.",
        [
            "Says that a higher bias makes more images be called 8, which by itself raises the recall.",
            "Says that the recall ignores the other digits that are wrongly called 8.",
            "Asks for the precision, or for the confusion matrix.",
        ],
        section="Precision and recall",
    ),
    Explanation(
        "paired errors",
        "On the same 1,000 test digits, classifier A makes 30 errors and B makes 20. There are 11 digits "
        "that only A gets wrong, and 1 that only B does. A report says: “Intervals of two standard errors "
        "around the two rates overlap, so there is no evidence that B is better.”",
        "In about three sentences, and with a rough calculation, say what is wrong with this report.",
        "Both classifiers were tested on the same digits, so their errors are not independent, and we "
        "should compare them digit by digit. Only the 12 digits on which they differ are evidence, and 11 "
        "of them favor B. If the two were equally good, those would be like 12 fair coins, which split at "
        "least this unevenly with probability $2 (1 + 12) / 2^{12}$, or about 0.006, so the evidence is "
        "strong.",
        [
            "Says that the same digits were used, so that the comparison should be paired.",
            "Looks only at the 12 digits on which they differ, 11 of which favor B.",
            "Finds that chance would do this less than once in 100 times, and concludes that B is better.",
        ],
        section="The test, and its uncertainty",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson14.LESSON, "Recap", "explain", minutes=4)
def judge_a_classifier(rng: Generator) -> Variant:
    """Say what is wrong with a report on a classifier"""
    return one_explanation(rng, EXPLANATIONS)
