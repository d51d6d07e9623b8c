"""Seeded toy data, and three small real sets (credited in data/README.md).

In a toy set, `sample` picks the random draw and `noise` scales it. So when a slider moves `noise`, every
point glides along its own path. Class labels are 0 and 1; `2 * y - 1` makes them -1 and +1.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._numerics.limits import check_data_size
from ._numerics.validation import Array, as_count, as_floats, as_numbers, as_vector


def sine(x: ArrayLike) -> Array:
    """sin 2πx: the true function behind `noisy_sine`.

    Parameters
    ----------
    x : inputs, in any shape.

    Returns
    -------
    The values, in the same shape.

    Examples
    --------
    >>> sine([0.25, 0.75])
    array([ 1., -1.])
    """
    return np.sin(2 * np.pi * as_floats(x, "x"))


def noisy_sine(n: int = 12, noise: float = 0.2, sample: int = 0) -> tuple[Array, Array]:
    """A regression set: evenly spaced x from 0 to 1, and y = sin 2πx plus Gaussian noise.

    Parameters
    ----------
    n : the number of points.
    noise : the standard deviation of the noise.
    sample : the seed. The same number always gives the same draw.

    Returns
    -------
    x, y : (n,) inputs and (n,) targets.

    Examples
    --------
    >>> x, y = noisy_sine(n=3, noise=0.1)
    >>> print(x, y.shape)
    [0.  0.5 1. ] (3,)
    """
    n = _as_size(n)
    x = np.linspace(0, 1, n)
    jitter = as_numbers(noise, "noise") * np.random.default_rng(sample).standard_normal(n)
    return x, sine(x) + jitter


def blobs(
    n: int = 30, gap: float = 1.0, noise: float = 0.2, sample: int = 0
) -> tuple[Array, NDArray[np.int64]]:
    """Two clouds on either side of the line x₁ + x₂ = 0, with class 1 on the positive side.

    Parameters
    ----------
    n : the number of points, of both classes together.
    gap : the width of the strip between the clouds that is empty when there is no noise.
    noise : the standard deviation of the Gaussian noise that is added to each coordinate.
    sample : the seed. The same number always gives the same draw.

    Returns
    -------
    X, y : (n, 2) points, and (n,) labels that alternate 0, 1, 0, 1, …

    Examples
    --------
    >>> X, y = blobs(n=4, noise=0)
    >>> print(y, X.sum(axis=1) > 0)
    [0 1 0 1] [False  True False  True]
    """
    y, u, jitter = _draw(n, noise, sample)
    side = 2 * y - 1
    across = side * (as_numbers(gap, "gap") / 2 + 1.2 * u[:, 0])
    along = 3 * (u[:, 1] - 0.5)
    return np.column_stack([across + along, across - along]) / np.sqrt(2) + jitter, y


def rings(
    n: int = 60,
    noise: float = 0.15,
    sample: int = 0,
    radii: Sequence[float] = (1, 3),
    centre: ArrayLike = (0, 0),
) -> tuple[Array, NDArray[np.int64]]:
    """Class 0 on a circle, and class 1 on another circle around it.

    Parameters
    ----------
    n : the number of points, of both classes together.
    noise : the standard deviation of the Gaussian noise that is added to each coordinate.
    sample : the seed. The same number always gives the same draw.
    radii : (2,) the radius of class 0, and that of class 1.
    centre : (2,) the center of both circles.

    Returns
    -------
    X, y : (n, 2) points, and (n,) labels that alternate 0, 1, 0, 1, …

    Examples
    --------
    >>> X, y = rings(n=4, noise=0)
    >>> print(y, np.linalg.norm(X, axis=1).round(6))
    [0 1 0 1] [1. 3. 1. 3.]
    """
    y, u, jitter = _draw(n, noise, sample)
    angle = 2 * np.pi * (np.arange(len(y)) + u[:, 0]) / len(y)  # spread out, so that no arc is left bare
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    radius = as_vector(radii, 2, "radii")[y]
    return radius[:, None] * circle + as_numbers(centre, "centre") + jitter, y


def ellipses(n: int = 60, noise: float = 0.15, sample: int = 0) -> tuple[Array, NDArray[np.int64]]:
    """Rings that are flattened and tilted, so that no circle separates them.

    Parameters
    ----------
    n : the number of points, of both classes together.
    noise : the standard deviation of the Gaussian noise that is added to each coordinate.
    sample : the seed. The same number always gives the same draw.

    Returns
    -------
    X, y : (n, 2) points, and (n,) labels that alternate 0, 1, 0, 1, …

    Examples
    --------
    >>> X, y = ellipses(n=4)
    >>> print(X.shape, y)
    (4, 2) [0 1 0 1]
    """
    X, y = rings(n, 0.0, sample, radii=(1.8, 3.4))
    flattened = X * [1, 0.42]
    rotation = np.array([[0.8, 0.6], [-0.6, 0.8]])
    _, _, jitter = _draw(n, noise, sample)
    return flattened @ rotation + jitter, y


def xor(n: int = 60, noise: float = 0.15, sample: int = 0) -> tuple[Array, NDArray[np.int64]]:
    """Four patches around the origin. Class 1 is where x₁ and x₂ differ in sign.

    Parameters
    ----------
    n : the number of points, of both classes together.
    noise : the standard deviation of the Gaussian noise that is added to each coordinate.
    sample : the seed. The same number always gives the same draw.

    Returns
    -------
    X, y : (n, 2) points, and (n,) labels that alternate 0, 1, 0, 1, …

    Examples
    --------
    >>> X, y = xor(n=4, noise=0)
    >>> print(y, np.sign(X[:, 0] * X[:, 1]))
    [0 1 0 1] [ 1. -1.  1. -1.]
    """
    y, u, jitter = _draw(n, noise, sample)
    first_sign = np.resize([1, 1, -1, -1], len(y))
    second_sign = np.where(y == 1, -first_sign, first_sign)
    return np.column_stack([first_sign, second_sign]) * (0.5 + 2.2 * u) + jitter, y


def moons(n: int = 60, noise: float = 0.15, sample: int = 0) -> tuple[Array, NDArray[np.int64]]:
    """Two interlocking half circles, which no line separates.

    Parameters
    ----------
    n : the number of points, of both classes together.
    noise : the standard deviation of the Gaussian noise that is added to each coordinate.
    sample : the seed. The same number always gives the same draw.

    Returns
    -------
    X, y : (n, 2) points, and (n,) labels that alternate 0, 1, 0, 1, …

    Examples
    --------
    >>> X, y = moons(n=4)
    >>> print(X.shape, y)
    (4, 2) [0 1 0 1]
    """
    y, u, jitter = _draw(n, noise, sample)
    angle = np.pi * (np.arange(len(y)) + u[:, 0]) / len(y)
    arc = np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5])
    side = 1 - 2 * y  # the moon of class 1 is that of class 0, turned about the origin
    return side[:, None] * arc + jitter, y


def penguins() -> NDArray:
    """Measurements of 342 penguins of three species, from the Palmer Archipelago.

    Returns
    -------
    A (342,) structured array. `birds["species"]` is a column, and `birds[mask]` picks rows. The columns are
    species ("Adelie", "Chinstrap" or "Gentoo"), bill_length_mm, bill_depth_mm, flipper_length_mm and
    body_mass_g.

    Examples
    --------
    >>> birds = penguins()
    >>> gentoo = birds[birds["species"] == "Gentoo"]
    >>> print(len(gentoo), gentoo["body_mass_g"].mean().round())
    123 5076.0
    """
    return _read("penguins.csv").copy()


def mauna_loa() -> tuple[Array, Array]:
    """Monthly mean CO₂ in the air at Mauna Loa, from 1958 to 2001.

    Returns
    -------
    year, ppm : (521,) the middle of each month, in years, and (521,) CO₂ in parts per million.

    Examples
    --------
    >>> year, ppm = mauna_loa()
    >>> print(year.shape, year[0].round(2), year[-1].round(2))
    (521,) 1958.21 2001.96
    """
    table = _read("co2.csv")
    return table["year"] + (table["month"] - 0.5) / 12, table["co2_ppm"].copy()


def nile() -> tuple[Array, Array]:
    """The yearly flow of the Nile at Aswan, from 1871 to 1970. It drops abruptly after 1898.

    Returns
    -------
    year, flow : (100,) years, and (100,) the water that passed in each, in km³.

    Examples
    --------
    >>> year, flow = nile()
    >>> print(year.shape, year[0], flow[0])
    (100,) 1871.0 112.0
    """
    table = _read("nile.csv")
    return table["year"].astype(float), table["volume_1e8_m3"] / 10


def _draw(n: int, noise: float, sample: int) -> tuple[NDArray[np.int64], Array, Array]:
    """Alternating labels, two uniform numbers a point, and its noise. A larger n only adds rows."""
    n = _as_size(n)
    uniform, gaussian = np.random.default_rng(sample).spawn(2)
    jitter = as_numbers(noise, "noise") * gaussian.standard_normal((n, 2))
    return np.arange(n) % 2, uniform.random((n, 2)), jitter


def _as_size(n: int) -> int:
    n = as_count(n, "n", least=1)
    check_data_size(n, n_columns=2)
    return n


@cache
def _read(name: str) -> NDArray:
    lines = files("course_utils").joinpath("data", name).read_text(encoding="utf-8").splitlines()
    return np.genfromtxt(lines, delimiter=",", names=True, dtype=None)
