"""12. The perceptron"""

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm
from numpy.random import Generator

from course_practice import (
    Figure,
    Variant,
    equals,
    integers,
    kind,
    labeled,
    number,
    one_of,
    pick,
    plane,
    require,
    steps,
    table,
    true_or_false,
    vector,
)
from course_practice.variants import Part
from course_utils import plots

from ._shared import CLASS_NAMES, all_different, in_words

LESSON = "12_perceptron"
MISTAKE = r"An example is a mistake if $y\,w^\top x \le 0$. There is no bias."


@kind(LESSON, "The perceptron algorithm", "compute", minutes=5)
def one_pass(rng: Generator) -> Variant:
    """One pass of the perceptron"""
    X = integers(rng, -3, 3, (6, 2), zero=False)
    require(all_different(X))
    mistakes = integers(rng, 2, 5)
    is_mistake = [True, *(rng.permutation(5) < mistakes - 1)]  # the first always is, since w = 0

    # Make the pass, and give each example the label that makes it a mistake, or not.
    w = np.zeros(2)
    labels = []
    margins = []
    history = []
    for x, should_update in zip(X, is_mistake):
        predicted = np.sign(w @ x) if w @ x != 0 else one_of(rng, [-1, 1])
        label = -predicted if should_update else predicted
        margin = label * (w @ x)
        require(should_update or margin > 0)
        if should_update:
            w = w + label * x
        labels.append(label)
        margins.append(margin)
        history.append(w)
    y = np.array(labels, dtype=int)
    require(set(y) == {-1, 1})
    every = "Update only after a mistake."

    text = (
        "The perceptron starts from $w = (0, 0)$, and makes one pass through these examples, in order. "
        f"{MISTAKE}" + table({"$x$": X, "$y$": y})
    )
    parts = [
        number(
            "How many updates does it make?",
            mistakes,
            slips=[(mistakes - 1, "A score of 0 is a mistake too, so the first example always is.")],
        ),
        number("What is $w_1$ then?", w[0], slips=[(y @ X[:, 0], every)]),
        number("What is $w_2$?", w[1], slips=[(y @ X[:, 1], every)]),
    ]
    working = r"Each mistake adds $y\,x$."
    working += table({"$x$": X, r"$y\,z$ before": margins, "$w$ after": history})
    return Variant(text, parts, working, given=dict(X=X, y=y))


@kind(LESSON, "Updates in data space and weight space", "mark", minutes=3)
def the_next_mistake(rng: Generator) -> Variant:
    """Pick the perceptron's next mistake"""
    X = rng.permutation(np.unique(integers(rng, -4, 4, (6, 2), zero=False), axis=0))
    w = integers(rng, -3, 3, 2, zero=False)
    require(len(X) == 6)
    require(np.abs(X @ w).min() > 0.6 * norm(w))  # every point is plainly on one side of the line
    require(norm(X - w, axis=1).min() > 1)  # and clear of the arrow's tip
    require(norm(X - w / 2, axis=1).min() > 1.5)  # and of the label at its middle

    n = integers(rng, 0, 5)  # the first mistake, which is as likely to be any letter
    y = np.sign(X @ w).astype(int)
    y[n] = -y[n]
    y[n + 1 :] *= rng.choice([-1, 1], 5 - n)
    require(set(y) == {-1, 1})
    after = w + y[n] * X[n]

    points = labeled(X)
    first = list(points)[n]
    wrong = {}
    for letter, margin in zip(points, y * (X @ w)):
        if margin > 0:
            wrong[letter] = "It is on its correct side."
        elif letter != first:
            wrong[letter] = "An earlier point is a mistake already."

    def draw(ax: Axes) -> None:
        plots.line(ax, w, 0, color="black")
        plots.arrow(ax, (0, 0), w, "$w$")
        plots.classes(ax, X, y, CLASS_NAMES)

    text = (
        f"The perceptron has reached $w = {vector(w)}$, and now visits the points in alphabetical order. "
        f"{MISTAKE}"
    )
    parts: list[Part] = [
        pick(
            "Pick the point that causes the next update.",
            {first: "It is the first on the wrong side."},
            wrong,
        ),
        number(
            "What is $w_1$ after that update?",
            after[0],
            slips=[(w[0] - y[n] * X[n, 0], r"Check the sign: add $y\,x$.")],
        ),
    ]
    working = (
        "The arrow points to the side that is predicted $+1$. "
        f"The first point on the wrong side is {first}, at ${vector(X[n])}$ with $y = {y[n]:+}$. "
        rf"So $w$ becomes $w + y\,x = {vector(after)}$."
    )
    figure = Figure(in_words(X, y), [plane(-4, 4)], draw, points)
    return Variant(text, parts, working, figure, given=dict(X=X, y=y, w=w))


@kind(LESSON, "The perceptron convergence theorem", "compute", minutes=4)
def mistake_bound(rng: Generator) -> Variant:
    """The perceptron's mistake bound"""
    u = integers(rng, -3, 3, 2, zero=False)
    X = integers(rng, -3, 3, (4, 2))
    z = X @ u
    require(np.sum(z > 0) == 2 and np.sum(z < 0) == 2)
    require(len(set(z)) == 4)
    R_squared = np.sum(X**2, axis=1).max()
    least = np.abs(z).min()
    bound = R_squared * (u @ u) / least**2

    text = (
        f"These examples have no dummy feature. The weights $u = {vector(u)}$ classify them all correctly."
        + table({"$x$": X, "$y$": np.sign(z)})
    )
    parts = [
        number(
            r"What is the margin $\gamma$ of $u$?",
            least / norm(u),
            slips=[(least, r"Divide by $\Vert u \Vert$.")],
        ),
        number(
            "What bound does it give on the perceptron's mistakes? Do not round to a whole number.",
            bound,
            slips=[(bound**0.5, r"The bound is the square of $R / \gamma$.")],
            marks=2,
        ),
    ]
    working = steps(
        rf"The least $y\,u^\top x$ is {least}, "
        rf"so $\gamma = {least} / \sqrt{{{u @ u}}} {equals(least / norm(u))}$.",
        f"The longest example has $R^2 = {R_squared}$. "
        rf"So $(R / \gamma)^2 = {R_squared} \cdot {u @ u} / {least**2} {equals(bound)}$.",
    )
    return Variant(text, parts, working, given=dict(X=X, u=u))


# Each row is a section of the lesson, a true statement, its false twin, and the reason.
statements = true_or_false(
    LESSON,
    (
        "The perceptron algorithm",
        "An update always raises the functional margin of the example that caused it.",
        "An update always corrects the classification of the example that caused it.",
        r"It rises by $\Vert \phi \Vert^2$, which may not be enough to make it positive.",
    ),
    (
        "The order of the examples",
        "The perceptron's final weights can depend on the order of the examples.",
        "Whether the perceptron converges can depend on the order of the examples.",
        "It converges in every order if the data is separable, and in none if it is not.",
    ),
    (
        "Data that is not linearly separable",
        "On XOR, the perceptron's weights repeat in a cycle.",
        "On XOR, the perceptron's weights grow without limit.",
        "It never stops updating, but the updates from the two classes cancel.",
    ),
    (
        "The perceptron convergence theorem",
        "Doubling every feature vector leaves the mistake bound as it was.",
        "Doubling every feature vector makes the mistake bound four times as large.",
        r"The bound is $(R / \gamma)^2$, and both $R$ and $\gamma$ double.",
    ),
    (
        "The perceptron as stochastic gradient descent",
        "The perceptron loss is zero for every example strictly on its correct side.",
        "The perceptron loss is zero only for examples beyond a margin of 1.",
        r"It is $\max(0, -y\,z)$. It is the hinge loss that asks for a margin.",
    ),
)
