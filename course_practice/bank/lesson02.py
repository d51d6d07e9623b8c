"""2. Overfitting"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_utils import Panel

from .. import (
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
from ._shared import INPUTS, three_fits, wave, which

LESSON = "02_overfitting"


@kind(LESSON, "Training error and test error", "compute", minutes=4)
def errors_by_hand(rng: Generator) -> Variant:
    """Training and test error by hand"""
    w, x = integers(rng, -2, 3, 2, zero=False), integers(rng, -3, 5, 6, distinct=True)
    rmse, pair = one_of(
        rng, [(2, (2, 2)), (3, (3, 3)), (4, (4, 4)), (5, (1, 7)), (10, (2, 14)), (13, (7, 17))]
    )
    r, r_test = integers(rng, -2, 2, 4), rng.permutation(pair) * rng.choice([-1, 1], 2)
    X = np.column_stack([x, w[0] + w[1] * x + [*r, *r_test]])
    mse = r @ r / 4
    return Variant(
        rf"A model predicts $\hat y = {linear(w, ['', 'x'])}$. "
        f"Its training points $(x, y)$ are {listing(X[:4])}, and its test points are {listing(X[4:])}.",
        [
            number(
                "What is its training MSE?",
                mse,
                [(r @ r, "Divide by the number of points."), (mse / 2, r"The MSE has no factor $\tfrac12$.")],
            ),
            number(
                "What is its test RMSE?",
                rmse,
                [
                    (rmse**2, "That is the MSE. Take its root."),
                    (norm(r_test), "Average the squares before the root."),
                ],
            ),
        ],
        steps(
            f"The residuals are ${vector(r)}$, and the mean of their squares is ${tex(mse)}$.",
            f"The residuals are ${vector(r_test)}$, "
            rf"so the RMSE is $\sqrt{{{r_test @ r_test} / 2}} = {rmse}$.",
        ),
        given=dict(w=w, train=X[:4], test=X[4:]),
    )


@kind(LESSON, "Model complexity, underfitting and overfitting", "read", minutes=2)
def match_fits_to_degrees(rng: Generator) -> Variant:
    """Match fits to their degrees"""
    n = integers(rng, 10, 13)
    x, y, truth = wave(rng, n)
    degrees = [integers(rng, 0, 1), integers(rng, 3, 4), n - 1]
    curves = [np.polynomial.Chebyshev.fit(x, y, M)(INPUTS) for M in degrees]
    under, good, over = (np.std(curve - truth) for curve in curves)
    require(2.5 * good < min(under, over) and over < 0.8)
    (low, middle, high), figure = three_fits(rng, x, y, curves)
    return Variant(
        f"Polynomials of degrees {listing(degrees)} are fitted to the same {n} noisy points.",
        [
            which(
                f"Which has degree {degrees[1]}?",
                middle,
                "The middle degree can follow the wave, but not the noise.",
            ),
            which(
                "Which has the lowest training error?", high, "The training error is measured at the points."
            ),
            which(
                "Which would still be poor with ten times as many points?",
                low,
                "More data does not cure underfitting.",
            ),
        ],
        f"{low} has degree {degrees[0]}, and underfits: more data would not help it. "
        f"{middle} has degree {degrees[1]}. "
        f"{high} has a weight for each point, so it interpolates them, and overfits.",
        figure,
        given=dict(x=x.tolist(), y=y.tolist(), degrees=degrees),
    )


@kind(LESSON, "Choosing the degree with a validation set", "read", minutes=3)
def read_error_curves(rng: Generator) -> Variant:
    """Diagnose two error curves"""
    best, degrees = integers(rng, 2, 6), np.arange(1, 8)
    train = np.cumsum([integers(rng, 1, 3) if best > M else integers(rng, 0, 1) for M in degrees[::-1]])[::-1]
    validation = train + 1 + np.cumsum([integers(rng, 2, 3) * (best < M) for M in degrees])
    require(validation.max() <= 12)
    lower, upper = rng.permutation(["A", "B"]).tolist()
    curves = dict(sorted({lower: train, upper: validation}.items()))
    gap = validation[-1] - train[-1]

    def draw(ax: Axes) -> None:
        for (name, errors), style in zip(curves.items(), ["o-", "s--"]):
            ax.plot(degrees, errors, style, color="black", label=name)

    return Variant(
        "The figure shows the training MSE and the validation MSE of polynomials fitted to one training set.",
        [
            which(
                "Which curve is the training error?",
                lower,
                "The training error never rises with the degree.",
                "AB",
            ),
            number(
                "Which degree should be selected?", best, [(7, "The training error cannot choose a model.")]
            ),
            number("At degree 7, by how much does the validation MSE exceed the training MSE?", gap),
        ],
        f"The training error never rises, so it is {lower}. "
        f"The validation error is lowest at degree {best}. "
        f"Degree 7 overfits, with a gap of ${validation[-1]} - {train[-1]} = {gap}$.",
        Figure(
            " ".join(f"At degrees 1 to 7, curve {k} is at {vector(v)}." for k, v in curves.items()),
            [Panel.paper((1, 7), (0, 12)).but(xlabel="degree", ylabel="MSE", aspect="auto")],
            draw,
        ),
        given=dict(curves=curves),
    )


@kind(LESSON, "Why the training error cannot choose a model", "compute", minutes=3)
def repeated_inputs(rng: Generator) -> Variant:
    """How low can the training error go?"""
    distinct = np.sort(integers(rng, -3, 6, integers(rng, 2, 6), distinct=True))
    k, gap = integers(rng, 0, len(distinct) - 1), integers(rng, 1, 6)
    y = integers(rng, -4, 6, len(distinct))
    x, y = np.insert(distinct, k, distinct[k]), np.insert(y, k, y[k] + gap)
    return Variant(
        "Polynomials are fitted to these points by least squares." + table({"$x$": x, "$y$": y}),
        [
            number(
                "What is the lowest sum of squared residuals that any degree can reach?",
                gap**2 / 2,
                [
                    (0, "Two points share an input, and a curve has one height there."),
                    (gap**2, "The curve can pass halfway between the two."),
                ],
            ),
            number(
                "Which degree is sure to reach it, whatever the targets are? Give the lowest.",
                len(distinct) - 1,
                [(len(distinct), "Count the distinct inputs. Degree $M$ has $M + 1$ weights.")],
            ),
        ],
        steps(
            f"At $x = {x[k]}$ the best height is the mean of the two targets. "
            f"That leaves two residuals of size ${tex(gap / 2)}$, "
            f"whose squares add up to ${tex(gap**2 / 2)}$. The other residuals can be 0.",
            f"There are {len(distinct)} heights to choose, which takes degree {len(distinct) - 1}.",
        ),
        given=dict(x=x, y=y),
    )


@kind(LESSON, "Irreducible error", "compute", minutes=3)
def expected_error(rng: Generator) -> Variant:
    """The expected error on new targets"""
    f, off, sigma = integers(rng, -3, 6, 4), integers(rng, -2, 2, 4), one_of(rng, [0.5, 1.5, 2, 3])
    own, variance = off @ off / 4, r"The noise adds its variance $\sigma^2$, and not $\sigma$."
    return Variant(
        f"A new target is the true value $f$ plus noise with mean 0 and standard deviation ${tex(sigma)}$. "
        "Four inputs are equally likely." + table({"$f$": f, r"the model's $\hat y$": f + off}),
        [
            number(
                "What is the model's expected squared error on a new point?",
                own + sigma**2,
                [(own, "The noise adds to it."), (own + sigma, variance)],
            ),
            number(
                "What is the lowest that any model could have?",
                sigma**2,
                [(0, "No model can predict new noise."), (sigma, variance)],
            ),
        ],
        steps(
            rf"The mean of $(f - \hat y)^2$ is ${tex(own)}$. "
            rf"Add $\sigma^2 = {tex(sigma**2)}$, to get ${tex(own + sigma**2)}$.",
            rf"Even $\hat y = f$ leaves the irreducible error ${tex(sigma**2)}$.",
        ),
        given=dict(f=f, y_hat=f + off, sigma=sigma),
    )


@kind(LESSON, "From validation to the final error", "concept", minutes=2)
def choose_and_report(rng: Generator) -> Variant:
    """Which number chooses, and which is reported?"""
    degrees, train = (
        np.sort(integers(rng, 1, 9, 4, distinct=True)),
        np.sort(integers(rng, 5, 30, 4, distinct=True))[::-1],
    )
    validation, test = integers(rng, 31, 50, (2, 4), distinct=True)
    best, lucky = validation.argmin(), test.argmin()
    require(len({best, lucky, 3}) == 3)
    peeked = "That lets the test set choose, which makes its error optimistic."
    return Variant(
        "Four polynomials have these mean squared errors."
        + table({"Degree": degrees, "Training": train, "Validation": validation, "Test": test}),
        [
            number(
                "Which degree should be selected?",
                degrees[best],
                [(degrees[lucky], peeked), (degrees[3], "The training error cannot choose a model.")],
            ),
            number(
                "Which number should be reported as its generalization error?",
                test[best],
                [
                    (test[lucky], peeked),
                    (validation[best], "That set chose the model, so its error is optimistic."),
                ],
            ),
        ],
        f"The validation error is lowest at degree {degrees[best]}. "
        f"Only then do we look at that model's test error, which is {test[best]}. "
        "The other test errors should never have been computed.",
    )


@kind(LESSON, "Two symptoms of overfitting", "compute", minutes=3)
def nudge_one_target(rng: Generator) -> Variant:
    """How far does one target move an interpolating curve?"""
    x, n = np.arange(3) + integers(rng, -2, 2), integers(rng, 0, 2)
    at, delta, others = x[-1] + integers(rng, 1, 4), one_of(rng, [0.1, 0.2, 0.5]), np.delete(x, n)
    factor = np.prod((at - others) / (x[n] - others))
    return Variant(
        f"A quadratic interpolates three points, with the inputs {listing(x)}. "
        f"The target at $x = {x[n]}$ is raised by ${delta}$, and the quadratic is fitted again.",
        [
            number(
                f"By how much does the prediction at $x = {at}$ change? Give a fall as a negative number.",
                delta * factor,
                [
                    (factor, f"That is for a rise of 1. Multiply by ${delta}$."),
                    (-delta * factor, "Check the signs in the denominator."),
                ],
                marks=2,
            )
        ],
        rf"The curve changes by ${delta}\,\ell(x)$, where the quadratic $\ell$ is 1 at ${x[n]}$ and 0 at "
        rf"the other inputs: $$\ell({at}) = \frac{{{products(*at - others)}}}{{{products(*x[n] - others)}}} "
        f"= {tex(factor)} .$$ So the prediction changes by ${tex(delta * factor)}$.",
        given=dict(x=x, n=n, at=at, delta=delta),
    )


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
        "Very large weights are a warning of overfitting.",
        "Very large weights are a proof of overfitting.",
        "Features that are nearly alike need large weights even for a good fit. "
        "Only new data can show overfitting.",
    ),
    (
        "Choosing the degree with a validation set",
        "The degree of a polynomial model is a hyperparameter.",
        "The bias of a polynomial model is a hyperparameter.",
        "The degree is fixed before fitting. The bias is a weight, which the fit learns.",
    ),
)
