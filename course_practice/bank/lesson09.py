"""9. Model selection"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    choice,
    integers,
    kind,
    listing,
    number,
    one_of,
    require,
    select,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from course_utils import Panel, plots

from ._shared import right_and_wrong

LESSON = "09_model_selection"


# Each remedy, and the problem that it is for. The model has no penalty to begin with, because beside a
# summed cost more data weakens a penalty, and would then help against bias too.
REMEDIES = {
    "Raise the degree": "High bias",
    "Add other basis functions": "High bias",
    "Collect more data": "High variance",
    "Lower the degree": "High variance",
    "Remove some of the features": "High variance",
    "Add an L² penalty": "High variance",
}


@kind(LESSON, "K-fold cross-validation", "compute", minutes=4)
def leave_one_out(rng: Generator) -> Variant:
    """Leave-one-out on four points"""
    y = 3 * integers(rng, -1, 4, 4) + integers(rng, 0, 2)  # so that any three have a whole mean
    require(len(set(y)) > 1)
    y_hat = (y.sum() - y) / 3
    error = np.mean((y - y_hat) ** 2)

    text = (
        "A constant model predicts the mean of its training targets. "
        f"The data set has the targets {listing(y)}."
    )
    parts = [
        number(
            "What is predicted for the first point, when it is left out?",
            y_hat[0],
            slips=[(y.mean(), "That mean includes the point itself.")],
        ),
        number(
            "What is the leave-one-out MSE?",
            error,
            slips=[
                (y.var(), "That is the training MSE."),
                (4 * error, "Divide by the number of points."),
            ],
            marks=2,
        ),
    ]
    working = (
        "Each prediction is the mean of the other three."
        + table({"$y$": y, "Prediction": y_hat, "Squared residual": (y - y_hat) ** 2})
        + f"The mean of the last row is ${tex(error)}$."
    )
    return Variant(text, parts, working, given=dict(y=y))


@kind(LESSON, "Grid search", "compute", minutes=2)
def count_the_fits(rng: Generator) -> Variant:
    """Count the fits of a grid search"""
    K = one_of(rng, [4, 5, 10])
    N = 100 * integers(rng, 1, 6)
    degrees = integers(rng, 2, 6)
    strengths = integers(rng, 3, 7)
    rest = N - N // 5  # the points outside the test set
    fits = degrees * strengths * K

    text = (
        f"From {N} points, a fifth are set aside as a test set. A grid search with {K}-fold "
        rf"cross-validation then tries {degrees} degrees and {strengths} values of $\lambda$."
    )
    parts = [
        number(
            "How many fits does the search make, not counting the final one?",
            fits,
            slips=[
                (fits / K, "Each candidate is fitted once for each fold."),
                ((degrees + strengths) * K, "A grid tries every combination."),
            ],
        ),
        number(
            "On how many points is each of them trained?",
            rest - rest / K,
            slips=[(N - N / K, "The test set takes no part."), (rest / K, "That is the held-out fold.")],
        ),
    ]
    working = steps(
        rf"${degrees} \cdot {strengths} \cdot {K} = {fits}$.",
        f"There are {rest} points outside the test set, and each fit holds out {rest // K} of them. "
        f"That leaves {rest - rest // K}.",
    )
    return Variant(text, parts, working, given=dict(K=K, N=N, degrees=degrees, strengths=strengths))


@kind(LESSON, "The bias-variance decomposition", "compute", minutes=4)
def bias_and_variance(rng: Generator) -> Variant:
    """Bias², variance and the expected error"""
    y_hat = integers(rng, 1, 9, 4)
    f = integers(rng, 2, 8)
    sigma = one_of(rng, [0.5, 2, 3])
    require(y_hat.sum() % 4 == 0)  # so that the mean is a whole number
    require(len(set(y_hat)) > 1)
    mean = y_hat.mean()
    variance = y_hat.var()
    bias2 = (mean - f) ** 2

    text = (
        f"At one input the true value is {f}, and the noise has the standard deviation ${tex(sigma)}$. "
        f"There are four equally likely training sets, and with them a model predicts {listing(y_hat)}."
    )
    parts = [
        number(
            "What is its squared bias?",
            bias2,
            slips=[(bias2 + variance, "Average the predictions first, and then square.")],
        ),
        number(
            "What is its variance?",
            variance,
            slips=[
                (bias2 + variance, "Measure from the mean prediction, and not from the true value."),
                (variance * 4 / 3, "These are all the cases, so divide by 4."),
            ],
        ),
        number(
            "What is its expected squared error on a new target?",
            bias2 + variance + sigma**2,
            slips=[
                (bias2 + variance, "Add the irreducible error."),
                (bias2 + variance + sigma, r"The irreducible error is $\sigma^2$."),
            ],
        ),
    ]
    working = steps(
        f"The mean prediction is ${tex(mean)}$, so it is $({tex(mean)} - {f})^2 = {tex(bias2)}$.",
        f"The deviations from that mean are ${vector(y_hat - mean)}$, "
        f"and their mean square is ${tex(variance)}$.",
        f"${tex(bias2)} + {tex(variance)} + {tex(sigma**2)} = {tex(bias2 + variance + sigma**2)}$.",
    )
    return Variant(text, parts, working, given=dict(y_hat=y_hat, f=f, sigma=sigma))


@kind(LESSON, "Learning curves", "read", minutes=2)
def read_a_learning_curve(rng: Generator) -> Variant:
    """Diagnose a learning curve"""
    noise = integers(rng, 1, 3)
    excess = integers(rng, 4, 6)  # roughly how far the validation error ends above the noise
    k = np.arange(1, 9)
    N = k * one_of(rng, [10, 25, 50, 100])
    problem, other_problem = rng.permutation(["High bias", "High variance"]).tolist()
    if problem == "High bias":
        train = noise + excess - 3 / k**2
        validation = noise + excess + 3 / k**2
        seen = "The curves meet well above the irreducible error."
    else:
        train = noise * (1 - 0.9**k)
        validation = noise + excess * 1.6 - 0.4 * (k - 1) * excess / 3
        seen = "The curves are still far apart, and the training error is low."

    offered = rng.permutation(list(REMEDIES))[:4].tolist()
    reasons = {remedy: f"It is a remedy for {REMEDIES[remedy].lower()}." for remedy in offered}
    right, wrong = right_and_wrong(reasons, [REMEDIES[remedy] == problem for remedy in offered])
    advice = [remedy[0].lower() + remedy[1:] for remedy in right]

    def draw(ax: Axes) -> None:
        plots.curve(ax, N, train, plots.TRAIN)
        plots.curve(ax, N, validation, plots.VALIDATION)
        ax.axhline(noise, **plots.GUIDE, label="irreducible error")

    text = (
        "The figure shows the learning curve of a polynomial model, "
        "fitted by least squares with no penalty. We now have the largest number of points shown."
    )
    parts = [
        choice(None, "What is the main problem?", problem, {other_problem: seen}),
        select(rng, "Select everything that is likely to help.", right, wrong),
    ]
    working = f"{seen} That is {problem.lower()}, so {', or '.join(advice)}."
    figure = Figure(
        f"With {N[-1]} points the training MSE is {train[-1]:.1f} and the "
        f"validation MSE {validation[-1]:.1f}. The irreducible error is {noise}.",
        [Panel(ylim=(0, 13), xlabel="training points", ylabel="MSE")],
        draw,
    )
    return Variant(
        text, parts, working, figure, given=dict(train=train[-1], validation=validation[-1], noise=noise)
    )


@kind(LESSON, "The best of many models", "compute", minutes=4)
def bound_the_gap(rng: Generator) -> Variant:
    """Hoeffding's bound, for one model and for the best of many"""
    N = one_of(rng, [100, 200, 250, 400, 500, 800, 1000])
    M = one_of(rng, [20, 50, 100, 200, 500])
    delta = one_of(rng, [0.01, 0.02, 0.05, 0.1])
    one = np.sqrt(np.log(2 / delta) / (2 * N))
    best = np.sqrt(np.log(2 * M / delta) / (2 * N))

    text = (
        f"Trained classifiers are validated on {N} independent points. We want a tolerance "
        r"$\epsilon$ such that a validation error rate is within $\epsilon$ of the true one, with "
        f"probability at least ${tex(1 - delta)}$. Use Hoeffding's inequality, and a calculator."
    )
    parts = [
        number(
            "What tolerance does it give for one classifier, chosen beforehand?",
            one,
            slips=[
                (one**2, "Take the square root."),
                (np.sqrt(np.log(1 / delta) / (2 * N)), "The gap can have either sign, so keep the factor 2."),
            ],
        ),
        number(
            f"With the union bound, what does it give for the best of {M} classifiers?",
            best,
            slips=[
                (M * one, "The union bound multiplies the probability by $M$, and not the tolerance."),
                (one, "That is for one classifier. The winner was chosen with these points."),
            ],
            marks=2,
        ),
    ]
    working = steps(
        rf"Set $2e^{{-2N\epsilon^2}} = {tex(delta)}$. Then "
        rf"$\epsilon = \sqrt{{\ln({round(2 / delta)}) / {2 * N}}} \approx {one:.3g}$.",
        rf"Set $2Me^{{-2N\epsilon^2}} = {tex(delta)}$. Then "
        rf"$\epsilon = \sqrt{{\ln({round(2 * M / delta)}) / {2 * N}}} \approx {best:.3g}$.",
    )
    return Variant(text, parts, working, given=dict(N=N, M=M, delta=delta))


@kind(LESSON, "The best of many models", "compute", minutes=3)
def rescale_a_bound(rng: Generator) -> Variant:
    """More candidates, or a smaller tolerance"""
    N = 100 * integers(rng, 2, 9)
    M = one_of(rng, [3, 4, 6, 8, 12])
    percent = integers(rng, 2, 6)
    factor = integers(rng, 3, 5)

    text = (
        f"With {N} validation points, Hoeffding's inequality says that a fixed classifier's validation "
        rf"error rate is off by more than a certain $\epsilon$ with probability at most {percent}%."
    )
    parts = [
        number(
            f"We select the best of {M} classifiers. What does the union bound make of that percentage?",
            M * percent,
            slips=[
                (percent, "The winner was not fixed beforehand. Any of the candidates could mislead."),
                (percent / M, "More candidates give more chances to be misled."),
            ],
        ),
        number(
            rf"How many points keep the bounds as they are, for the tolerance $\epsilon / {factor}$?",
            factor**2 * N,
            slips=[(factor * N, "The tolerance is squared in the exponent.")],
        ),
    ]
    working = steps(
        rf"Add one bound for each candidate: ${M} \cdot {percent} = {M * percent}$ percent.",
        rf"$N\epsilon^2$ must stay the same, so we need ${factor}^2 \cdot {N} = {factor**2 * N}$ points.",
    )
    return Variant(text, parts, working, given=dict(N=N, M=M, percent=percent, factor=factor))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Data leakage",
        "Selecting features on all the data before cross-validation makes its error too low.",
        "Squaring each input on all the data before cross-validation makes its error too low.",
        "Selection learns from the held-out targets. A fixed feature map learns nothing.",
    ),
    (
        "K-fold cross-validation",
        "Two folds tend to give a higher CV error than ten folds, for the same model.",
        "Two folds tend to give a lower CV error than ten folds, for the same model.",
        "With two folds each fit gets half of the points, and with ten it gets nine tenths.",
    ),
    (
        "The bias-variance trade-off",
        r"A larger $\lambda$ tends to lower a model's variance.",
        r"A larger $\lambda$ tends to lower a model's bias.",
        "The penalty keeps the fit from following each sample, and also from following the true function.",
    ),
    (
        "Learning curves",
        "With no penalty, if the training and validation errors have met, "
        "more data will change the validation error little.",
        "With no penalty, if the training and validation errors have met, "
        "the model has reached the irreducible error.",
        "Curves that have met show a low variance. The bias may still be high, and more data leaves it so.",
    ),
    (
        "Hoeffding's inequality",
        "Hoeffding's bound for a fixed classifier depends on the number of validation points.",
        "Hoeffding's bound for a fixed classifier depends on the number of its weights.",
        r"The bound is $2e^{-2N\epsilon^2}$. Once a classifier is fixed, its complexity plays no part.",
    ),
    (
        "The best of many models",
        "The bound for the best of $M$ classifiers assumes that the validation points are independent.",
        "The bound for the best of $M$ classifiers assumes that the classifiers' errors are independent.",
        "Hoeffding's inequality needs independent points, but the union bound holds for any events.",
    ),
    (
        "The bias-variance decomposition",
        "A model that overfits typically has a low bias.",
        "A model that overfits typically has a low variance.",
        "Its fits follow the noise in each sample, so they vary a lot, and their errors cancel on average.",
    ),
)
