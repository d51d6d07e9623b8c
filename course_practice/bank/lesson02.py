"""2. Overfitting"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    integers,
    kind,
    linear,
    listing,
    number,
    one_of,
    products,
    require,
    steps,
    table,
    tex,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import Panel

from ._shared import INPUTS, three_fits, wave, which

LESSON = "02_overfitting"


@kind(LESSON, "Training error and test error", "compute", minutes=4)
def errors_by_hand(rng: Generator) -> Variant:
    """Training and test error by hand"""
    w = integers(rng, -2, 3, 2, zero=False)
    x = integers(rng, -3, 5, 6, distinct=True)
    # The RMSE of each of these pairs of residuals is a whole number.
    pair = one_of(rng, [(2, 2), (3, 3), (4, 4), (1, 7), (2, 14), (7, 17)])
    r_train = integers(rng, -2, 2, 4)
    r_test = rng.permutation(pair) * rng.choice([-1, 1], 2)
    y = w[0] + w[1] * x + np.concatenate([r_train, r_test])
    points = np.column_stack([x, y])
    train = points[:4]
    test = points[4:]

    mse = np.mean(r_train**2)
    rmse = round(np.sqrt(np.mean(r_test**2)))

    text = (
        rf"A model predicts $\hat y = {linear(w, ['', 'x'])}$. "
        f"Its training points $(x, y)$ are {listing(train)}, and its test points are {listing(test)}."
    )
    parts = [
        number(
            "What is its training MSE?",
            mse,
            slips=[
                (r_train @ r_train, "Divide by the number of points."),
                (mse / 2, r"The MSE has no factor $\tfrac12$."),
            ],
        ),
        number(
            "What is its test RMSE?",
            rmse,
            slips=[
                (rmse**2, "That is the MSE. Take its root."),
                (norm(r_test), "Average the squares before the root."),
            ],
        ),
    ]
    working = steps(
        f"The residuals are ${vector(r_train)}$, and the mean of their squares is ${tex(mse)}$.",
        rf"The residuals are ${vector(r_test)}$, so the RMSE is $\sqrt{{{r_test @ r_test} / 2}} = {rmse}$.",
    )
    return Variant(text, parts, working, given=dict(w=w, train=train, test=test))


@kind(LESSON, "Model complexity, underfitting and overfitting", "read", minutes=2)
def match_fits_to_degrees(rng: Generator) -> Variant:
    """Match fits to their degrees"""
    n = integers(rng, 10, 13)
    x, y, truth = wave(rng, n)
    degrees = [integers(rng, 0, 1), integers(rng, 3, 4), n - 1]
    curves = [np.polynomial.Chebyshev.fit(x, y, M)(INPUTS) for M in degrees]
    under, good, over = [np.std(curve - truth) for curve in curves]
    require(2.5 * good < min(under, over))  # the good fit is plain to the eye
    require(over < 0.8)  # the wiggles stay in the picture
    (low, middle, high), figure = three_fits(rng, x, y, curves)

    text = f"Polynomials of degrees {listing(degrees)} are fitted to the same {n} noisy points."
    parts = [
        which(
            f"Which has degree {degrees[1]}?",
            middle,
            "The middle degree can follow the wave, but not the noise.",
        ),
        which("Which has the lowest training error?", high, "The training error is measured at the points."),
        which(
            "Which would still be poor with ten times as many points?",
            low,
            "More data does not cure underfitting.",
        ),
    ]
    working = (
        f"{low} has degree {degrees[0]}, and underfits: more data would not help it. "
        f"{middle} has degree {degrees[1]}. "
        f"{high} has a weight for each point, so it interpolates them, and overfits."
    )
    return Variant(text, parts, working, figure, given=dict(x=x.tolist(), y=y.tolist(), degrees=degrees))


@kind(LESSON, "Choosing the degree with a validation set", "read", minutes=3)
def read_error_curves(rng: Generator) -> Variant:
    """Diagnose two error curves"""
    best = integers(rng, 2, 6)
    degrees = np.arange(1, 8)
    # Build the training error from the highest degree down. It is steep only below the best degree.
    train = np.zeros(7, dtype=int)
    height = 0
    for M in reversed(degrees):
        height += integers(rng, 1, 3) if best > M else integers(rng, 0, 1)
        train[M - 1] = height
    # The validation error is 1 higher, and pulls away above the best degree.
    widening = integers(rng, 2, 3, 7)
    widening[:best] = 0
    validation = train + 1 + np.cumsum(widening)
    require(validation.max() <= 12)
    gap = validation[-1] - train[-1]

    lower, upper = rng.permutation(["A", "B"]).tolist()
    curves = {lower: train, upper: validation}

    def draw(ax: Axes) -> None:
        ax.plot(degrees, curves["A"], "o-", color="black", label="A")
        ax.plot(degrees, curves["B"], "s--", color="black", label="B")

    text = (
        "The figure shows the training MSE and the validation MSE of polynomials fitted to one training set."
    )
    parts: list[Part] = [
        which(
            "Which curve is the training error?",
            lower,
            "The training error never rises with the degree.",
            letters="AB",
        ),
        number(
            "Which degree should be selected?",
            best,
            slips=[(7, "The training error cannot choose a model.")],
        ),
        number("At degree 7, by how much does the validation MSE exceed the training MSE?", gap),
    ]
    working = (
        f"The training error never rises, so it is {lower}. "
        f"The validation error is lowest at degree {best}. "
        f"Degree 7 overfits, with a gap of ${validation[-1]} - {train[-1]} = {gap}$."
    )
    figure = Figure(
        " ".join(f"At degrees 1 to 7, curve {letter} is at {vector(curves[letter])}." for letter in "AB"),
        [Panel.paper((1, 7), (0, 12)).but(xlabel="degree", ylabel="MSE", aspect="auto")],
        draw,
    )
    return Variant(text, parts, working, figure, given=dict(curves=curves))


@kind(LESSON, "Why the training error cannot choose a model", "compute", minutes=3)
def repeated_inputs(rng: Generator) -> Variant:
    """How low can the training error go?"""
    count = integers(rng, 2, 6)
    distinct = np.sort(integers(rng, -3, 6, count, distinct=True))
    k = integers(rng, 0, count - 1)  # this input appears twice, with targets that differ by `gap`
    gap = integers(rng, 1, 6)
    targets = integers(rng, -4, 6, count)
    x = np.insert(distinct, k, distinct[k])
    y = np.insert(targets, k, targets[k] + gap)

    text = "Polynomials are fitted to these points by least squares." + table({"$x$": x, "$y$": y})
    parts = [
        number(
            "What is the lowest sum of squared residuals that any degree can reach?",
            gap**2 / 2,
            slips=[
                (0, "Two points share an input, and a curve has one height there."),
                (gap**2, "The curve can pass halfway between the two."),
            ],
        ),
        number(
            "Which degree is sure to reach it, whatever the targets are? Give the lowest.",
            count - 1,
            slips=[(count, "Count the distinct inputs. Degree $M$ has $M + 1$ weights.")],
        ),
    ]
    working = steps(
        f"At $x = {x[k]}$ the best height is the mean of the two targets. "
        f"That leaves two residuals of size ${tex(gap / 2)}$, "
        f"whose squares add up to ${tex(gap**2 / 2)}$. The other residuals can be 0.",
        f"There are {count} heights to choose, which takes degree {count - 1}.",
    )
    return Variant(text, parts, working, given=dict(x=x, y=y))


@kind(LESSON, "Irreducible error", "compute", minutes=3)
def expected_error(rng: Generator) -> Variant:
    """The expected error on new targets"""
    f = integers(rng, -3, 6, 4)
    y_hat = f + integers(rng, -2, 2, 4)
    sigma = one_of(rng, [0.5, 1.5, 2, 3])
    reducible = np.mean((f - y_hat) ** 2)
    not_squared = r"The noise adds its variance $\sigma^2$, and not $\sigma$."

    text = (
        f"A new target is the true value $f$ plus noise with mean 0 and standard deviation ${tex(sigma)}$. "
        "Four inputs are equally likely." + table({"$f$": f, r"the model's $\hat y$": y_hat})
    )
    parts = [
        number(
            "What is the model's expected squared error on a new point?",
            reducible + sigma**2,
            slips=[(reducible, "The noise adds to it."), (reducible + sigma, not_squared)],
        ),
        number(
            "What is the lowest that any model could have?",
            sigma**2,
            slips=[(0, "No model can predict new noise."), (sigma, not_squared)],
        ),
    ]
    working = steps(
        rf"The mean of $(f - \hat y)^2$ is ${tex(reducible)}$. "
        rf"Add $\sigma^2 = {tex(sigma**2)}$, to get ${tex(reducible + sigma**2)}$.",
        rf"Even $\hat y = f$ leaves the irreducible error ${tex(sigma**2)}$.",
    )
    return Variant(text, parts, working, given=dict(f=f, y_hat=y_hat, sigma=sigma))


@kind(LESSON, "From validation to the final error", "concept", minutes=2)
def choose_and_report(rng: Generator) -> Variant:
    """Which number chooses, and which is reported?"""
    degrees = np.sort(integers(rng, 1, 9, 4, distinct=True))
    train = sorted(integers(rng, 5, 30, 4, distinct=True), reverse=True)
    validation, test = integers(rng, 31, 50, (2, 4), distinct=True)
    best = validation.argmin()
    lucky = test.argmin()
    highest = 3  # where the training error is lowest
    require(len({best, lucky, highest}) == 3)  # each set would choose another degree
    peeked = "That lets the test set choose, which makes its error optimistic."

    text = "Four polynomials have these mean squared errors."
    text += table({"Degree": degrees, "Training": train, "Validation": validation, "Test": test})
    parts = [
        number(
            "Which degree should be selected?",
            degrees[best],
            slips=[(degrees[lucky], peeked), (degrees[highest], "The training error cannot choose a model.")],
        ),
        number(
            "Which number should be reported as its generalization error?",
            test[best],
            slips=[
                (test[lucky], peeked),
                (validation[best], "That set chose the model, so its error is optimistic."),
            ],
        ),
    ]
    working = (
        f"The validation error is lowest at degree {degrees[best]}. "
        f"Only then do we look at that model's test error, which is {test[best]}. "
        "The other test errors should never have been computed."
    )
    return Variant(text, parts, working)


@kind(LESSON, "Two symptoms of overfitting", "compute", minutes=3)
def nudge_one_target(rng: Generator) -> Variant:
    """How far does one target move an interpolating curve?"""
    x = np.arange(3) + integers(rng, -2, 2)
    n = integers(rng, 0, 2)  # the point whose target is raised
    at = x[-1] + integers(rng, 1, 4)
    delta = one_of(rng, [0.1, 0.2, 0.5])
    others = np.delete(x, n)
    top = at - others
    bottom = x[n] - others
    factor = np.prod(top / bottom)

    text = (
        f"A quadratic interpolates three points, with the inputs {listing(x)}. "
        f"The target at $x = {x[n]}$ is raised by ${delta}$, and the quadratic is fitted again."
    )
    parts = [
        number(
            f"By how much does the prediction at $x = {at}$ change? Give a fall as a negative number.",
            delta * factor,
            slips=[
                (factor, f"That is for a rise of 1. Multiply by ${delta}$."),
                (-delta * factor, "Check the signs in the denominator."),
            ],
            marks=2,
        )
    ]
    working = (
        rf"The curve changes by ${delta}\,\ell(x)$, "
        rf"where the quadratic $\ell$ is 1 at ${x[n]}$ and 0 at the other inputs: "
        rf"$$\ell({at}) = \frac{{{products(top[0], top[1])}}}{{{products(bottom[0], bottom[1])}}} "
        f"= {tex(factor)} .$$ So the prediction changes by ${tex(delta * factor)}$."
    )
    return Variant(text, parts, working, given=dict(x=x, n=n, at=at, delta=delta))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "Why the training error cannot choose a model",
        "Raising a polynomial's degree can never raise its least-squares training error.",
        "Raising a polynomial's degree can never raise its test error.",
        "The old fit is still a candidate, so the training error cannot rise. "
        "Nothing protects the test error.",
    ),
    (
        "Model complexity, underfitting and overfitting",
        "More training data can cure overfitting.",
        "More training data can cure underfitting.",
        "Extra points stop a complex model from fitting the noise. "
        "They cannot make a simple model more complex.",
    ),
    (
        "Training error and test error",
        "A model's test error can be lower than its training error.",
        "A model's expected test MSE can be lower than the variance of the noise.",
        "Two finite sets can differ either way by chance. "
        "But the expected MSE on new data is at least the irreducible error.",
    ),
    (
        "Choosing the degree with a validation set",
        "The validation error of the selected model tends to be too low.",
        "The validation error of the selected model tends to be too high.",
        "It was selected partly for its luck on those points.",
    ),
    (
        "Two symptoms of overfitting",
        r"Fitted to 100 noisy points of $\sin 2\pi x$ between 0 and 1, "
        "degree 11 usually predicts well, with some weights above 1,000.",
        r"Fitted to 100 noisy points of $\sin 2\pi x$ between 0 and 1, "
        "degree 11 usually predicts well, with all its weights below 1,000.",
        "High powers are nearly alike there, so even a good fit needs large weights. "
        "Only new data can show overfitting.",
    ),
    (
        "Choosing the degree with a validation set",
        "The degree of a polynomial model is a hyperparameter.",
        "The bias of a polynomial model is a hyperparameter.",
        "The degree is fixed before fitting. The bias is a weight, which the fit learns.",
    ),
)
