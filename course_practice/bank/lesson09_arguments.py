"""Lesson 9's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson09
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

AVERAGE_OF_MODELS = Argument(
    "average of models",
    r"At one input, $M$ models predict $\hat y_i = \bar y + d_i$. Each deviation has $\mathbb{E}[d_i] = 0$ "
    r"and $\mathbb{E}[d_i^2] = v$. The models share some training data, so $\mathbb{E}[d_i d_j] = c$ for "
    r"$i \ne j$. We predict their average.",
    r"Derive the variance $V$ of the average, and its limit $V_\infty$ for very many models.",
    [
        line(
            r"$V = \mathbb{E}[(\sum_i d_i)^2] / M^2$",
            r"The average deviates from $\bar y$ by $\sum_i d_i / M$, and the whole of that is squared.",
            {
                r"$V = \mathbb{E}[(\sum_i d_i)^2] / M$": "The divisor is inside the square too.",
                r"$V = \mathbb{E}[\sum_i d_i^2] / M$": (
                    "That is the mean of the variances, and not the variance of the mean."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[(\sum_i d_i)^2] = M v + M (M - 1) c$",
            "Of the $M^2$ products $d_i d_j$, there are $M$ with $i = j$.",
            {
                r"$\mathbb{E}[(\sum_i d_i)^2] = M v + M^2 c$": (
                    "That counts the $M$ products with $i = j$ a second time."
                ),
                r"$\mathbb{E}[(\sum_i d_i)^2] = M v + \tfrac12 M^2 c$": (
                    "Each of the $M$ models has $M - 1$ partners, and both $d_i d_j$ and $d_j d_i$ appear."
                ),
            },
        ),
        line(
            "$V = c + (v - c) / M$",
            "Dividing by $M^2$ gives $v / M + (1 - 1 / M) c$.",
            {
                "$V = c + (v + c) / M$": "$(M - 1) / M$ is $1 - 1 / M$. With one model, $V$ must be $v$.",
                "$V = c + v / M$": "$(M - 1) / M$ is not quite 1. With one model, $V$ must be $v$.",
            },
        ),
        line(
            r"$V_\infty = c$",
            "Only the second term shrinks as $M$ grows.",
            {
                r"$V_\infty = 0$": (
                    "That needs $c = 0$. A deviation that all the models share does not cancel."
                ),
                r"$V_\infty = v - c$": "That is the part that averaging removes.",
            },
        ),
    ],
    r"The mean prediction is still $\bar y$, so averaging leaves the bias alone. It removes only the part "
    "of the variance that the models do not share.",
    section="The bias-variance decomposition",
)

OPTIMISM_OF_THE_TRAINING_ERROR = Argument(
    "optimism of the training error",
    r"Targets are $y_n = f + \varepsilon_n$, with a constant $f$ and independent noise of mean 0 and "
    r"variance $\sigma^2$. A model predicts the mean $m$ of its $N$ training targets. Write $d = m - f$.",
    "Derive the expected squared error on the training target $y_1$, and on a new target $y$.",
    [
        line(
            r"$\mathbb{E}[d^2] = \sigma^2 / N$",
            r"$d = \sum_n \varepsilon_n / N$. Its square has $N$ terms $\varepsilon_n^2 / N^2$, and the "
            "cross terms average to 0.",
            {
                r"$\mathbb{E}[d^2] = \sigma^2 / N^2$": (
                    "That is one point's share, and there are $N$ of them."
                ),
                r"$\mathbb{E}[d^2] = \sigma^2$": (
                    "That is the variance of one target. In a mean, the noise partly cancels."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[\varepsilon_1 d] = \sigma^2 / N$",
            r"$d$ contains $\varepsilon_1 / N$, and its other terms are independent of $\varepsilon_1$.",
            {
                r"$\mathbb{E}[\varepsilon_1 d] = 0$": (
                    "These are not independent, because $y_1$ helped to make the mean."
                ),
                r"$\mathbb{E}[\varepsilon_1 d] = \sigma^2 / N^2$": (
                    "Only $d$ has a factor $1 / N$, and here it is not squared."
                ),
            },
        ),
        line(
            r"$\mathbb{E}[(y_1 - m)^2] = \sigma^2 (1 - 1 / N)$",
            r"The residual is $\varepsilon_1 - d$, so we get $\sigma^2 - 2 \sigma^2 / N + \sigma^2 / N$.",
            {
                r"$\mathbb{E}[(y_1 - m)^2] = \sigma^2 (1 + 1 / N)$": (
                    r"That leaves out the cross term $-2 \varepsilon_1 d$, which does not average to 0."
                ),
                r"$\mathbb{E}[(y_1 - m)^2] = \sigma^2 (1 - 2 / N)$": r"That leaves out $\mathbb{E}[d^2]$.",
            },
        ),
        line(
            r"$\mathbb{E}[(y - m)^2] = \sigma^2 (1 + 1 / N)$",
            "New noise is independent of $d$, so this time the cross term is 0.",
            {
                r"$\mathbb{E}[(y - m)^2] = \sigma^2 (1 + 2 / N)$": (
                    r"$2 \sigma^2 / N$ is the gap from the *training* error, which is below $\sigma^2$."
                ),
                r"$\mathbb{E}[(y - m)^2] = \sigma^2 / N$": (
                    "That is the model's variance alone. The new target has noise of its own."
                ),
            },
        ),
    ],
    r"Even with one weight, the training error is too low by $2 \sigma^2 / N$ on average. The whole gap is "
    "the cross term, which holding a point out removes.",
    section="The bias-variance decomposition",
)

PESSIMISM_OF_THE_FOLDS = Argument(
    "pessimism of the folds",
    "A model predicts the mean of its training targets, which are a constant plus independent noise of "
    r"variance $\sigma^2$. Fitted to $n$ points, it has the expected squared error $\sigma^2 (1 + 1 / n)$ "
    "on a new one. We cross-validate it on $N$ points, with $K$ folds of equal size.",
    "Find the number $n$ of points in each fit, and the expected cross-validation MSE $V$. Derive the amount "
    "$G$ by which $V$ exceeds the expected squared error of a fit to all $N$ points.",
    [
        line(
            "$n = N (K - 1) / K$",
            "Each fit leaves out one fold, which has $N / K$ points.",
            {
                "$n = N / K$": "That is the fold that is held out. The fit gets all the others.",
                "$n = N - K$": "$K$ is the number of folds, and not the number of points in one.",
            },
        ),
        line(
            r"$V = \sigma^2 + \frac{K \sigma^2}{N (K - 1)}$",
            "Each held-out point is new to its fit, so each has the expected error for that $n$, and so does "
            "their mean.",
            {
                r"$V = \sigma^2 + \frac{(K - 1) \sigma^2}{N K}$": (
                    "Dividing by $n$ turns the whole fraction over. Fewer points must give a larger error."
                ),
                r"$V = \sigma^2 + \frac{\sigma^2}{N (K - 1)}$": (
                    "We average the errors of the $K$ fits, and not their predictions, so the variance is "
                    "not divided by $K$."
                ),
            },
            marks=2,
        ),
        line(
            r"$G = \frac{\sigma^2}{N (K - 1)}$",
            r"Subtract $\sigma^2 + \sigma^2 / N$, and use $K / (K - 1) - 1 = 1 / (K - 1)$.",
            {
                r"$G = \frac{K \sigma^2}{N (K - 1)}$": (
                    r"That subtracts only the noise. A fit to all the points has the variance $\sigma^2 / N$ "
                    "too."
                ),
                r"$G = -\frac{\sigma^2}{N (K - 1)}$": (
                    "Subtracting $K - 1$ from $K$ leaves $+1$. The fits to fewer points are the worse ones."
                ),
            },
        ),
    ],
    "So cross-validation is a little pessimistic. With 10 folds the excess is a ninth of what it is with 2.",
    section="Choosing K",
)

HOW_GOOD_IS_THE_WINNER = Argument(
    "how good is the winner",
    "We validate $M$ fixed classifiers on $N$ independent points. Classifier 1 has the lowest validation "
    r"error rate, $\hat p_1$. Classifier 2 has the lowest true error rate, $p_2$.",
    r"Suppose that every estimate is within $\epsilon$ of its true rate. Bound $p_1$ in terms of $p_2$. "
    r"Then find the $N$ at which Hoeffding's inequality and the union bound give $p_1 \le p_2 + t$, except "
    r"with probability $\delta$.",
    [
        line(
            r"$p_1 \le \hat p_1 + \epsilon$",
            r"The winner's estimate can be too low, but by no more than $\epsilon$.",
            {
                r"$p_1 \le \hat p_1 - \epsilon$": (
                    "That would make every winner's estimate too high, by the whole tolerance."
                ),
                r"$p_1 \le \hat p_1$": "The winner may have been lucky. Its estimate is usually too low.",
            },
        ),
        line(
            r"$p_1 \le \hat p_2 + \epsilon$",
            r"Classifier 1 won the validation, so $\hat p_1 \le \hat p_2$.",
            {
                r"$p_1 \le \hat p_2$": (
                    r"Winning gives $\hat p_1 \le \hat p_2$. That compares two estimates, so the $\epsilon$ "
                    "stays."
                ),
                r"$p_1 \le p_2$": (
                    "It won on the validation points, which does not make it the better classifier."
                ),
            },
        ),
        line(
            r"$p_1 \le p_2 + 2 \epsilon$",
            r"Classifier 2 may have been unlucky, but $\hat p_2 \le p_2 + \epsilon$.",
            {
                r"$p_1 \le p_2 + \epsilon$": "Two estimates can be off: one too low, and the other too high.",
                r"$p_1 \le p_2 + \epsilon / 2$": (
                    "The two errors of estimation do not average out. At worst they add."
                ),
            },
        ),
        line(
            r"$N = 2 \ln(2M / \delta) / t^2$",
            r"Put $\epsilon = t / 2$ into $2M e^{-2N \epsilon^2} = \delta$, and solve.",
            {
                r"$N = \ln(2M / \delta) / (2 t^2)$": r"That takes $\epsilon = t$. We need $2 \epsilon = t$.",
                r"$N = \ln(2M / \delta) / t^2$": (
                    "Halving the tolerance takes four times the points, and not twice."
                ),
            },
        ),
    ],
    "Validation may not find the best candidate. But with enough points, it very probably finds one that is "
    "nearly as good.",
    section="The best of many models",
)

ARGUMENTS = [
    AVERAGE_OF_MODELS,
    OPTIMISM_OF_THE_TRAINING_ERROR,
    PESSIMISM_OF_THE_FOLDS,
    HOW_GOOD_IS_THE_WINNER,
]


@spanning(ARGUMENTS)
@kind(lesson09.LESSON, "Recap", "derive", minutes=7)
def error_of_an_estimate(rng: Generator) -> Variant:
    """Derive the error of a prediction or an estimate"""
    return one_argument(rng, ARGUMENTS)


EXPLANATIONS = [
    Explanation(
        "selected first",
        "A report says: “We measured 5,000 genes in 40 patients, and kept the 20 genes that best match the "
        "diagnosis. Five-fold cross-validation of a classifier on those 20 gave 95% accuracy.”",
        "In about three sentences, say what is wrong with this report, and how you would find out the real "
        "accuracy.",
        "The genes were selected with all 40 diagnoses, so every held-out patient had already influenced "
        "the model, which is data leakage. Among 5,000 genes, some match 40 labels well by chance, so this "
        "procedure reports a high accuracy even for pure noise. I would repeat the selection inside each "
        "split, with its training patients alone, and cross-validate that whole procedure.",
        [
            "Says that the selection used the labels of the held-out patients.",
            "Says that with so many genes some match by chance, so that the accuracy is too high.",
            "Repeats the selection inside each split, or tests on patients who took no part in it.",
        ],
        section="Data leakage",
    ),
    Explanation(
        "best of many",
        "A report says: “We tried 500 classifiers on a validation set of 100 points. The best made 12% "
        "errors, so we expect 12% on new data. Hoeffding's inequality for one classifier says that this is "
        "unlikely to be far off.”",
        "In about three sentences, say what is wrong with this report, and how you would get a fair "
        "estimate.",
        "Each validation error is partly luck, and taking the lowest of 500 favors a lucky one, so 12% is "
        "probably too low. Hoeffding's inequality is for a classifier that was fixed beforehand, and for "
        "the best of 500 the union bound multiplies it by 500. I would evaluate the chosen classifier once, "
        "on a test set that played no part in the choice.",
        [
            "Says that the lowest of many noisy estimates is optimistic.",
            "Says that the bound needs a classifier fixed beforehand, or must be multiplied by the number "
            "of candidates.",
            "Evaluates the chosen classifier on a separate test set.",
        ],
        section="The best of many models",
    ),
    Explanation(
        "more data",
        "A line is fitted to 500 points. Its training and validation RMSE are both about 0.5, and have "
        "hardly changed since 100 points. The noise is known to have a standard deviation of 0.2. The team "
        "plans to collect 5,000 more points.",
        "In about three sentences, give your diagnosis, say whether the plan will help, and say what you "
        "would try.",
        "The two errors have met well above the noise, so the model has high bias and little variance. More "
        "data lowers only the variance, so it will leave the error near 0.5. I would give the model more "
        "features, such as higher powers or Gaussian basis functions, and compare the candidates by "
        "cross-validation.",
        [
            "Diagnoses high bias, or underfitting, because both errors are alike and far above the noise.",
            "Says that more data will not help, because it lowers the variance and not the bias.",
            "Proposes a more complex model, or better features.",
        ],
        section="Learning curves",
    ),
    Explanation(
        "choosing the folds",
        "A report says: “Our model's CV error was 0.41 with 2 folds and 0.33 with 10 folds. So we improved "
        "the model by using 10 folds, and we will use the one of the ten fits that had the lowest "
        "validation error.”",
        "In about three sentences, explain the difference between the two errors, and correct both "
        "conclusions.",
        "With 2 folds each fit gets only half of the points, and with 10 it gets nine tenths, so the first "
        "estimate is more pessimistic. The number of folds is a setting of the measurement, so nothing "
        "about the model has improved. The fit with the lowest error probably just had an easy fold, and "
        "the model to use is one that is refitted to all the points.",
        [
            "Says that with 2 folds each fit has fewer training points, and so a higher error.",
            "Says that the number of folds changes the estimate, and not the model.",
            "Says to refit to all the points, and not to pick one fold's fit.",
        ],
        section="Choosing K",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson09.LESSON, "Recap", "explain", minutes=4)
def find_the_flaw_in_a_report(rng: Generator) -> Variant:
    """Say what is wrong with a model's validation"""
    return one_explanation(rng, EXPLANATIONS)
