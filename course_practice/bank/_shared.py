"""What the questions of several lessons have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from course_practice import Figure, choice, labeled, one_of, vector
from course_practice.variants import Choice
from course_utils import Panel, plots

CLASS_NAMES = ["class −1", "class +1"]
SQUARE = Panel(xlim=(-3.8, 3.8), ylim=(-3.8, 3.8), xticks=[], yticks=[], aspect="equal")
INPUTS = np.linspace(0, 1, 150)  # where the curves of a fit are drawn


def in_words(X: np.ndarray, y: np.ndarray | None = None) -> str:
    """Lettered points, for alt text."""
    places = [f"{letter} at {vector(x)}" for letter, x in labeled(X).items()]
    if y is not None:
        places = [f"{place} in class {label:+}" for place, label in zip(places, y)]
    return "; ".join(places) + "."


def which(prompt: str, right: str, why: str, letters: str = "ABC") -> Choice:
    """A choice among the panels or curves of a figure."""
    wrong = {letter: why for letter in letters if letter != right}
    return choice(None, prompt, right, wrong)


def yes_or_no(prompt: str, is_yes: bool, why: str) -> Choice:
    """`why` is said to a student who gives the other answer."""
    if is_yes:
        return choice(None, prompt, "Yes", {"No": why})
    return choice(None, prompt, "No", {"Yes": why})


def sign_slip(answer: float, message: str) -> list[tuple[float, str]]:
    """The slips of a part whose sign is easy to get wrong. An answer of 0 has none."""
    if answer == 0:
        return []
    return [(-answer, message)]


def right_and_wrong(
    reasons: Mapping[str, str], is_right: Iterable[bool]
) -> tuple[dict[str, str], dict[str, str]]:
    """Divide options, each with its reason, into the two mappings that `select` and `pick` take."""
    right = {}
    wrong = {}
    for option, holds in zip(reasons, is_right, strict=True):
        if holds:
            right[option] = reasons[option]
        else:
            wrong[option] = reasons[option]
    return right, wrong


def wave(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """x and y of a noisy wave, and its true values at INPUTS."""
    x = np.linspace(0, 1, n)
    phase = rng.choice([0, np.pi]) + rng.uniform(-0.3, 0.3)
    y = np.sin(2 * np.pi * x + phase) + rng.normal(0, 0.25, n)
    truth = np.sin(2 * np.pi * INPUTS + phase)
    return x, y, truth


def three_panels(
    rng: Generator, descriptions: Sequence[str], panel: Panel, draw: Callable[[Axes, int], object]
) -> tuple[list[str], Figure]:
    """Three pictures in a random order, and the letter of each. `draw(ax, i)` draws picture i."""
    order = rng.permutation(3).tolist()  # the picture that each panel shows
    letters = ["ABC"[order.index(i)] for i in range(3)]

    def draw_all(*axes: Axes) -> None:
        for ax, i in zip(axes, order):
            draw(ax, i)

    alt = " ".join(f"{letter}: {descriptions[i]}." for letter, i in zip("ABC", order))
    panels = [panel.but(title=letter) for letter in "ABC"]
    return letters, Figure(alt, panels, draw_all)


def three_fits(
    rng: Generator, x: np.ndarray, y: np.ndarray, curves: Sequence[np.ndarray]
) -> tuple[list[str], Figure]:
    """An underfitted, a good and an overfitted curve, each given at INPUTS."""

    def draw(ax: Axes, i: int) -> None:
        plots.dots(ax, x, y, label=None, markersize=5)
        plots.curve(ax, INPUTS, curves[i], label=None, linewidth=2)

    descriptions = [
        "nearly straight, and far from many points",
        "a smooth wave near the points",
        "wiggles through them",
    ]
    panel = Panel(xlim=(-0.05, 1.05), ylim=(-2.2, 2.2), xticks=[], yticks=[], xlabel="$x$")
    return three_panels(rng, descriptions, panel, draw)


def whole_length(rng: Generator) -> np.ndarray:
    """A vector of two whole numbers, whose length is a whole number too."""
    sides = one_of(rng, [(3, 4), (6, 8), (5, 12)])
    return rng.permutation(sides) * rng.choice([-1, 1], 2)


def grid(low: int, high: int) -> np.ndarray:
    """Every point whose two coordinates are whole numbers from low to high, one to a row."""
    return np.array(list(product(range(low, high + 1), repeat=2)))


def all_different(X: np.ndarray) -> bool:
    """Whether no two of these points are the same."""
    return len(np.unique(X, axis=0)) == len(X)


def clouds(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Two classes that overlap a little, along a random direction."""
    y = np.resize([-1, 1], n)
    angle = rng.uniform(0, 2 * np.pi)
    centers = np.outer(y, [np.cos(angle), np.sin(angle)]) * 1.3
    noise = rng.normal(size=(n, 2)).clip(-2.2, 2.2)  # so that every point is inside SQUARE
    return centers + noise, y
