"""Lesson 2's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson02
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

NOISE = (
    r" Each noise term has mean 0 and variance $\sigma^2$. They are independent, so the product of two "
    r"different ones averages to 0. Write $\mathbb{E}[\ldots]$ for the average over all the noise."
)

MEAN_OF_THE_TARGETS = Argument(
    "mean of the targets",
    r"The true function is a constant $f$. We predict the mean $\hat y$ of $N$ training targets "
    r"$y_n = f + \varepsilon_n$. A new target is $y = f + \varepsilon'$." + NOISE,
    r"Derive the expected squared error on the new target, $\mathbb{E}[(y - \hat y)^2]$.",
    [
        line(
            r"$y - \hat y = \varepsilon' - \tfrac1N \sum_n \varepsilon_n$",
            r"The prediction is $f$ plus the mean of the training noise, and $f$ cancels.",
            {
                r"$y - \hat y = \varepsilon'$": (
                    "The training noise averages to 0 over many samples, but not within one."
                ),
                r"$y - \hat y = \varepsilon' - \sum_n \varepsilon_n$": (
                    "The mean divides the noise by $N$ too."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[(\sum_n \varepsilon_n)^2] = N \sigma^2$",
            "Multiply out. Only the $N$ squares are left, because the other products average to 0.",
            {
                r"$\mathbb{E}[(\sum_n \varepsilon_n)^2] = N^2 \sigma^2$": (
                    r"There are $N^2$ products, but only the $N$ squares average to $\sigma^2$."
                ),
                r"$\mathbb{E}[(\sum_n \varepsilon_n)^2] = 0$": (
                    "The sum averages to 0, but its square is never negative, and does not."
                ),
            },
            marks=2,
        ),
        line(
            r"$\mathbb{E}[(y - \hat y)^2] = \sigma^2 + \sigma^2 / N$",
            r"Square the first line. Its middle term averages to 0, and its last to $N \sigma^2 / N^2$.",
            {
                r"$\mathbb{E}[(y - \hat y)^2] = \sigma^2 - \sigma^2 / N$": (
                    "The minus sign is squared too. The variances of independent noise terms add."
                ),
                r"$\mathbb{E}[(y - \hat y)^2] = \sigma^2 - \sigma^2 / N^2$": (
                    r"The minus sign is squared too, and $1 / N^2$ multiplies $N \sigma^2$."
                ),
            },
        ),
    ],
    "The first term is the irreducible error. The second comes from fitting the noise, and more data "
    "reduces it.",
)

THROUGH_TWO_POINTS = Argument(
    "through two points",
    r"The true function $f$ is a line. A fitted line $\hat y$ interpolates two noisy targets: "
    r"$f(0) + \varepsilon_0$ at $x = 0$, and $f(1) + \varepsilon_1$ at $x = 1$. A new target at any input "
    r"$x$ is $y = f(x) + \varepsilon$." + NOISE,
    r"Derive the expected squared error $\mathbb{E}[(y - \hat y)^2]$ as a function of $x$.",
    [
        line(
            r"$\hat y - f(x) = (1 - x) \, \varepsilon_0 + x \, \varepsilon_1$",
            r"The difference of two lines is a line. It is $\varepsilon_0$ at 0, and $\varepsilon_1$ at 1.",
            {
                r"$\hat y - f(x) = x \, \varepsilon_0 + (1 - x) \, \varepsilon_1$": (
                    r"Try $x = 0$: the fit must then be off by $\varepsilon_0$."
                ),
                r"$\hat y - f(x) = \varepsilon_0 + x \, \varepsilon_1$": (
                    r"Try $x = 1$: the fit must then be off by $\varepsilon_1$ alone."
                ),
            },
            marks=2,
        ),
        line(
            r"$\mathbb{E}[(\hat y - f(x))^2] = ((1 - x)^2 + x^2) \, \sigma^2$",
            r"Square it. The term in $\varepsilon_0 \varepsilon_1$ averages to 0.",
            {
                r"$\mathbb{E}[(\hat y - f(x))^2] = ((1 - x) + x)^2 \, \sigma^2$": (
                    "That would hold if both targets had the very same noise. They are independent."
                ),
                r"$\mathbb{E}[(\hat y - f(x))^2] = ((1 - x) + x) \, \sigma^2$": (
                    "The factors in front of the noise terms are squared too."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[(y - \hat y)^2] = 2 (1 - x + x^2) \, \sigma^2$",
            r"The new noise had no part in the fit, so it adds $\sigma^2$. Then multiply out.",
            {
                r"$\mathbb{E}[(y - \hat y)^2] = (1 - 2x + 2x^2) \, \sigma^2$": (
                    "That is the distance from the true function. The new target has noise of its own."
                ),
                r"$\mathbb{E}[(y - \hat y)^2] = 2 (1 + x^2) \, \sigma^2$": (
                    r"$(1 - x)^2$ has the middle term $-2x$."
                ),
            },
        ),
    ],
    r"The error is lowest halfway between the two inputs. Outside them it grows like $x^2$, so extrapolation "
    "magnifies the noise even when the model has the right form.",
)

SHRUNK_PREDICTION = Argument(
    "shrunk prediction",
    r"At one input, the true value is $f$. We have one training target, $y_1 = f + \varepsilon_1$, and "
    r"predict $\hat y = c \, y_1$ for a fixed number $c$. A new target is $y = f + \varepsilon$." + NOISE,
    r"Derive the expected squared error $G = \mathbb{E}[(y - \hat y)^2]$, and the $c$ that minimizes it.",
    [
        line(
            r"$y - \hat y = (1 - c) f + \varepsilon - c \, \varepsilon_1$",
            "Substitute both targets, and collect the terms in $f$.",
            {
                r"$y - \hat y = (1 - c) f + \varepsilon - \varepsilon_1$": (
                    "$c$ multiplies the training noise too."
                ),
                r"$y - \hat y = (1 - c) (f + \varepsilon)$": (
                    "The new target has new noise, which is not that of the training target."
                ),
            },
        ),
        line(
            r"$G = (1 - c)^2 f^2 + \sigma^2 + c^2 \sigma^2$",
            "Square it. Every product of two different terms averages to 0.",
            {
                r"$G = (1 - c)^2 f^2 + \sigma^2 - c^2 \sigma^2$": r"The square of $-c$ is $+c^2$.",
                r"$G = (1 - c)^2 f^2 + \sigma^2 - c \, \sigma^2$": (
                    r"The factor $-c$ is squared along with its noise."
                ),
            },
        ),
        line(
            r"$dG / dc = 2 c \, \sigma^2 - 2 (1 - c) f^2$",
            r"The inside of $(1 - c)^2$ has the derivative $-1$.",
            {
                r"$dG / dc = 2 c \, \sigma^2 + 2 (1 - c) f^2$": r"$1 - c$ has the derivative $-1$.",
                r"$dG / dc = 2 c \, \sigma^2 - 2 (1 - c) f^2 + \sigma^2$": (
                    r"The lone $\sigma^2$ does not depend on $c$, so its derivative is 0."
                ),
            },
        ),
        line(
            r"At the minimum, $c = f^2 / (f^2 + \sigma^2)$",
            "Set the derivative to zero, and collect the terms in $c$.",
            {
                r"At the minimum, $c = f^2 / (f^2 - \sigma^2)$": (
                    "Both terms in $c$ are positive, so they add."
                ),
                r"At the minimum, $c = \sigma^2 / (f^2 + \sigma^2)$": (
                    "That is $1 - c$. With no noise, the training target should be trusted fully."
                ),
            },
        ),
    ],
    "The training error is zero at $c = 1$, but the best $c$ is smaller. We cannot compute "
    "it without knowing "
    "$f$, so in practice a validation set would choose it.",
)

FLIPPED_LABELS = Argument(
    "flipped labels",
    r"A classifier for two classes disagrees with the true class on a fraction $q$ of all points. Each test "
    r"label is flipped with probability $p < \tfrac12$, independently. Let $A$ be the probability that the "
    r"classifier is wrong and the label is not flipped, and $B$ that it is right and the label is flipped.",
    r"Derive the expected test error rate $R$, and the lowest value that any classifier can give it.",
    [
        line(
            r"$A = q (1 - p)$ and $B = (1 - q) \, p$",
            "The probabilities of independent events multiply.",
            {
                r"$A = q$ and $B = p$": "Each needs two things to happen, so each is a product.",
                r"$A = q \, p$ and $B = (1 - q) (1 - p)$": (
                    "In those two cases the prediction agrees with the test label."
                ),
            },
        ),
        line(
            r"$R = p + (1 - 2p) \, q$",
            "An error is counted in just these two cases, so add $A$ and $B$.",
            {
                r"$R = p + (1 - p) \, q$": (
                    "That counts a wrong prediction with a flipped label as an error, but the two agree."
                ),
                r"$R = p + q$": r"Both $A$ and $B$ contain the term $-pq$, and the two do not cancel.",
            },
            marks=2,
        ),
        line(
            r"$R \ge p$",
            r"$1 - 2p$ is positive, so $R$ is lowest when $q$ is 0.",
            {
                r"$R \ge 2p$": (
                    "A classifier that is always right is marked wrong only on the flipped labels."
                ),
                r"$R \ge 1 - 2p$": "That is the slope of $R$ against $q$, and not its lowest value.",
            },
        ),
    ],
    "So $p$ is the irreducible error of classification with label noise. A training error below it suggests "
    "that the classifier has fitted flipped labels.",
)


@kind(lesson02.LESSON, "Irreducible error", "derive", minutes=6)
def derive_an_expected_error(rng: Generator) -> Variant:
    """Derive an expected error on new data"""
    return one_argument(rng, [MEAN_OF_THE_TARGETS, THROUGH_TWO_POINTS, SHRUNK_PREDICTION, FLIPPED_LABELS])


RANDOM_FEATURE = Argument(
    "random feature",
    r"A fit has the residuals $r$, and the training cost $E(0) = \tfrac12 \Vert r \Vert^2$. We add a feature "
    r"whose column $u$ holds random numbers, and give it the weight $t$. The other weights stay as they are, "
    r"and the cost becomes $E(t)$.",
    "Derive the best $t$, and the amount by which it lowers the training cost.",
    [
        line(
            r"$E(t) = \tfrac12 \Vert r - t u \Vert^2$",
            "The predictions rise by $t u$, so the residuals fall by as much.",
            {
                r"$E(t) = \tfrac12 \Vert r + t u \Vert^2$": "A residual is the target minus the prediction.",
                r"$E(t) = \tfrac12 \Vert r \Vert^2 + \tfrac12 \Vert t u \Vert^2$": (
                    "The feature changes the residuals. It does not add a cost of its own."
                ),
            },
        ),
        line(
            r"$E(t) = E(0) - t \, u^\top r + \tfrac12 t^2 \Vert u \Vert^2$",
            "Expand the square.",
            {
                r"$E(t) = E(0) - 2 t \, u^\top r + \tfrac12 t^2 \Vert u \Vert^2$": (
                    "The half multiplies the middle term too."
                ),
                r"$E(t) = E(0) - 2 t \, u^\top r + t^2 \Vert u \Vert^2$": (
                    "The half multiplies all three terms."
                ),
            },
        ),
        line(
            r"At the minimum, $t = u^\top r / \Vert u \Vert^2$",
            r"Set the derivative $t \Vert u \Vert^2 - u^\top r$ to zero.",
            {
                r"At the minimum, $t = 2 u^\top r / \Vert u \Vert^2$": (
                    "There the cost is back at $E(0)$. The minimum is halfway."
                ),
                r"At the minimum, $t = -2 u^\top r / \Vert u \Vert^2$": (
                    r"The half cancels the 2, and $-u^\top r$ changes its sign as it crosses."
                ),
            },
        ),
        line(
            r"$E(0) - E(t) = \dfrac{(u^\top r)^2}{2 \Vert u \Vert^2}$",
            "Substitute that $t$. The last term takes back half of what the middle term gains.",
            {
                r"$E(0) - E(t) = \dfrac{(u^\top r)^2}{\Vert u \Vert^2}$": (
                    r"That is the middle term alone. The term in $t^2$ takes back half."
                ),
                r"$E(0) - E(t) = \dfrac{u^\top r}{2 \Vert u \Vert^2}$": (
                    r"$t$ contains $u^\top r$, and multiplies it again."
                ),
            },
        ),
    ],
    "So even a meaningless feature almost always lowers the training cost. Fitting all the weights again can "
    "only lower it further.",
)

OWN_TARGET = Argument(
    "own target",
    r"A constant model predicts the mean $\bar y$ of its $N$ training targets. To see how much a point helps "
    r"to predict itself, we leave out the target $y_k$, and call the mean of the others $m$.",
    r"Derive the honest squared error $(y_k - m)^2$ in terms of the training residual $y_k - \bar y$.",
    [
        line(
            r"$m = \dfrac{N \bar y - y_k}{N - 1}$",
            r"All the targets add up to $N \bar y$. Remove one, and $N - 1$ are left.",
            {
                r"$m = \dfrac{N \bar y - y_k}{N}$": "Only $N - 1$ targets are left to average.",
                r"$m = \dfrac{\bar y - y_k}{N - 1}$": (
                    "$y_k$ must be taken from the sum, and not from the mean."
                ),
            },
        ),
        line(
            r"$y_k - m = \dfrac{N y_k - N \bar y}{N - 1}$",
            r"Over the common denominator, $(N - 1) y_k$ and $y_k$ add up to $N y_k$.",
            {
                r"$y_k - m = \dfrac{(N - 2) y_k - N \bar y}{N - 1}$": (r"Subtracting $-y_k$ adds it."),
                r"$y_k - m = \dfrac{2 y_k - N \bar y}{N - 1}$": (
                    "The first $y_k$ must be multiplied by $N - 1$ to join the fraction."
                ),
            },
            marks=2,
        ),
        line(
            r"$(y_k - m)^2 = \dfrac{N^2}{(N - 1)^2} \, (y_k - \bar y)^2$",
            "Take out the factor $N$, and square.",
            {
                r"$(y_k - m)^2 = \dfrac{N}{N - 1} \, (y_k - \bar y)^2$": "The factor is squared too.",
                r"$(y_k - m)^2 = \dfrac{N^2}{N^2 - 1} \, (y_k - \bar y)^2$": r"$(N - 1)^2$ is not $N^2 - 1$.",
            },
        ),
    ],
    "The factor is above 1, so even a model with one weight has an optimistic training error. With two "
    "points the factor is 4, and with many it is nearly 1.",
)

COPIED_POINTS = Argument(
    "copied points",
    r"A model interpolates its training set. By mistake, $K$ of the $N$ test points are copies of training "
    r"points, with $K < N$. The reported test RMSE is $R$. Let $S$ be the sum of the squared residuals of "
    r"all the test points, and $H$ the honest RMSE, of those that are not copies.",
    "Derive $H$ in terms of $R$, $N$ and $K$.",
    [
        line(
            r"$S = N R^2$",
            "Undo the root, and then the mean.",
            {
                r"$S = N R$": "The RMSE is a square root, so it must be squared first.",
                r"$S = (N R)^2$": "The mean is taken inside the root, so $N$ is not squared.",
            },
        ),
        line(
            r"$S = (N - K) H^2$",
            "The copies have zero residuals, so the whole sum comes from the other points.",
            {
                r"$S = (N - K)^2 H^2$": r"The mean is taken inside the root, so the count is not squared.",
                r"$S = (N - K) H^2 + K R^2$": "The model passes through the copies, so they add nothing.",
            },
            marks=2,
        ),
        line(
            r"$H = R \sqrt{\dfrac{N}{N - K}}$",
            "Set the two expressions equal, and take the root.",
            {
                r"$H = R \sqrt{\dfrac{N - K}{N}}$": (
                    "That is below $R$, but the copies made the report too low, and not too high."
                ),
                r"$H = R \, \dfrac{N - K}{N}$": (
                    "The fraction is upside down, and the root applies to it too."
                ),
            },
        ),
    ],
    "If three quarters of the test points are copies, the honest RMSE is twice the reported one.",
)

LUCKIEST_CLASSIFIER = Argument(
    "luckiest classifier",
    r"Each of $K$ classifiers misclassifies each point with probability $p$, independently. We try them all "
    r"on $N$ validation points. Let $A$ be the probability that a given classifier makes no error there, "
    r"$B$ that every classifier makes some error, and $C$ that the best one has a validation error of zero.",
    "Derive $C$ in terms of $p$, $N$ and $K$.",
    [
        line(
            r"$A = (1 - p)^N$",
            "It must be right on each of $N$ independent points.",
            {
                r"$A = 1 - p^N$": "That is the probability of being right at least once.",
                r"$A = 1 - N p$": "Errors can occur together, so their probabilities cannot just be added.",
            },
        ),
        line(
            r"$B = (1 - A)^K$",
            "Each of $K$ independent classifiers must fail to be perfect.",
            {
                r"$B = 1 - A^K$": "That is the probability that at least one of them makes an error.",
                r"$B = (1 - A)^N$": "This product runs over the classifiers, and not over the points.",
            },
            marks=2,
        ),
        line(
            r"$C = 1 - (1 - (1 - p)^N)^K$",
            "The best one is perfect unless every one makes an error, so $C$ is $1 - B$.",
            {
                r"$C = K (1 - p)^N$": "Several may be perfect at once. This sum can even exceed 1.",
                r"$C = 1 - (1 - (1 - p)^{N K})$": (
                    "The power $K$ cannot move inside the bracket. This is the chance that all are perfect."
                ),
            },
        ),
    ],
    "As $K$ grows, $C$ approaches 1 for any $p < 1$, although the winner's error rate on new points is still "
    "$p$. That is why the final error is measured on a separate test set.",
)


@kind(lesson02.LESSON, "Checking someone else's estimate", "derive", minutes=5)
def derive_the_optimism(rng: Generator) -> Variant:
    """Derive how optimistic an error estimate is"""
    return one_argument(rng, [RANDOM_FEATURE, OWN_TARGET, COPIED_POINTS, LUCKIEST_CLASSIFIER])


EXPLANATIONS = [
    Explanation(
        "degree by training error",
        "A classmate fits polynomials of degrees 0 to 9 to ten noisy points with distinct inputs. She plans "
        "to keep the degree with the lowest training error.",
        "In about three sentences, say which degree she will get and why, and how she should choose instead.",
        "A polynomial of one degree is also a candidate for the next, with a last weight of zero, so the "
        "training error never rises with the degree. It is zero at degree 9, which passes through all ten "
        "points, noise included, whatever the true function is. She should compare the degrees on a "
        "validation set, which had no part in fitting the weights.",
        [
            "Says that the training error never rises, because each degree contains the ones below it.",
            "Says that she would end with degree 9, which fits the noise.",
            "Proposes comparing the degrees on separate data: a validation set.",
        ],
        section="Why the training error cannot choose a model",
    ),
    Explanation(
        "best of two hundred",
        "A report says: “We fitted 200 models to the training set, and evaluated each on our 40 test points. "
        "The best had an RMSE of 1.1, so that is the error to expect in use.”",
        "In about three sentences, say what is wrong with this report, and how you would get a fair "
        "estimate.",
        "The test set chose the model, so it was used as a validation set. The best of 200 on only 40 points "
        "is partly just the luckiest on them, so 1.1 is probably lower than its generalization error. To "
        "find out, evaluate that one model, once, on new points that had no part in fitting or choosing it.",
        [
            "Says that the test set was used to choose the model.",
            "Says that the winner was partly lucky, so the reported error is probably too low.",
            "Proposes evaluating the chosen model on data that has not been used at all.",
        ],
        section="From validation to the final error",
    ),
    Explanation(
        "who needs more data",
        "The noise in some targets has a standard deviation of 1. Model A has a training RMSE of 3.0 and a "
        "validation RMSE of 3.1. Model B has 0.2 and 3.1. We could collect a hundred times more training "
        "data.",
        "In about three sentences, diagnose each model, and say which would gain from the data.",
        "A underfits: even its training error is far above the noise, so it cannot represent the true "
        "function. B overfits: its training error is below the noise, and far below its validation error. "
        "More data helps B, whose weights could no longer follow the noise, but hardly helps A, which needs "
        "more features or better ones.",
        [
            "Says that A underfits, because both of its errors are far above the noise.",
            "Says that B overfits, because its training error is far below its validation error.",
            "Says that more data helps B, and does little for A.",
        ],
        section="Model complexity, underfitting and overfitting",
    ),
    Explanation(
        "below the noise",
        "Each target is a true value plus independent noise, whose standard deviation is known to be 2. A "
        "report claims an RMSE of 0.5 on 10,000 test points.",
        "In about three sentences, explain why you doubt it, whether luck could explain it, and what you "
        "would check.",
        "The noise in a new target had no part in the fit, so even the true function has an RMSE of about 2. "
        "A small test set could fall well below that by chance, but 10,000 points cannot. So the model has "
        "probably seen these targets: I would check whether the test points were also in the training set, "
        "and evaluate it on new ones.",
        [
            "Says that no model's RMSE on new data is expected to be below 2, the irreducible error.",
            "Says that the test set is too large for chance to explain the difference.",
            "Names a check, such as looking for training points in the test set, or testing on new data.",
        ],
        section="Irreducible error",
    ),
    Explanation(
        "outside the range",
        "A polynomial of degree 6 predicts children's heights from their ages. Its training and test sets "
        "are a random split of children aged 2 to 12, and both errors are low. A clinic wants to use it "
        "for 18-year-olds.",
        "In about three sentences, explain why the low test error does not justify this, what the "
        "polynomial may do at that age, and what the clinic needs.",
        "A test error estimates the error on new points from the same distribution, which here means ages 2 "
        "to 12. Age 18 is extrapolation: no training point constrains the curve there, and the highest "
        "power soon dominates, so the prediction may be absurd. The clinic needs data from that age, at "
        "least to test the model on.",
        [
            "Says that the test error speaks only for data like the test set: ages 2 to 12.",
            "Says that nothing constrains the polynomial outside the training range, so it may be far off.",
            "Says that data from older children is needed, to test or to fit.",
        ],
        section="Real data: twelve penguins",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson02.LESSON, "Recap", "explain", minutes=4)
def explain_an_error(rng: Generator) -> Variant:
    """Explain what an error does and does not show"""
    return one_explanation(rng, EXPLANATIONS)
