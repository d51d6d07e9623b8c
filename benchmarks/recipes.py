"""Notebooks to compare with: two usual ways to put a slider on one picture, and two bare demos."""

from pathlib import Path

from browser import jupyter

SLOW = 0.5  # seconds
SHARED = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatSlider, interact
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

grid = np.linspace(0, 1, 300)[:, None]
x = np.linspace(0, 1, 12)[:, None]
draw = np.random.default_rng(0).standard_normal(312)
slider = FloatSlider(0.25, min=0, max=0.5, step=0.01)

def curves(noise):
    y = np.sin(2 * np.pi * x[:, 0]) + noise * draw[:12]
    sets = [(x, y), (grid, np.sin(2 * np.pi * grid[:, 0]) + noise * draw[12:])]
    fits = [make_pipeline(PolynomialFeatures(M), LinearRegression()).fit(x, y) for M in range(12)]
    errors = [[np.sqrt(np.mean((fit.predict(u) - v) ** 2)) for fit in fits] for u, v in sets]
    return y, fits[9].predict(grid), *errors

def picture(noise):
    y, fitted, train, test = curves(noise)
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    left.plot(grid, np.sin(2 * np.pi * grid), "--", label="truth")
    lines = left.plot(x, y, "o", label="training") + left.plot(grid, fitted, label="fit")
    lines += right.plot(train, "o-", label="training") + right.plot(test, "s-", label="test")
    left.set(ylim=(-2, 2), xlabel="$x$", ylabel="$y$")
    right.set(yscale="log", ylim=(0.01, 5), xlabel="degree", ylabel="RMSE")
    left.legend()
    right.legend()
    figure.tight_layout()
    return figure, lines
"""

RECIPES = {
    "interact": """
@interact(noise=slider)
def show(noise):
    picture(noise)
    plt.show()
""",
    "ipympl": """
%matplotlib widget
figure, lines = picture(slider.value)

def update(change):
    for line, values in zip(lines, curves(change.new)):
        line.set_ydata(values)
    figure.canvas.draw_idle()

slider.observe(update, "value")
display(slider)
""",
    "nothing": """
from course_utils import Panel, demo, draw_ahead

draw_ahead()

@demo(Panel(), noise=slider)
def nothing(ax, noise):
    return noise
""",
    "slow": f"""
import time
from course_utils import Panel, demo

@demo(Panel(), noise=slider)
def slow(ax, noise):
    time.sleep({SLOW})
    return noise
""",
}


def write(folder: Path) -> None:
    for name, source in RECIPES.items():
        jupyter.write(folder, name, SHARED, source)
