"""numbers.js: how a typed number is read, and how a slider's number is written."""

import math
from base64 import b64encode

import numpy as np
import pytest

from course_utils.live import ASSETS, bundle, format_number

MEANT = {
    "1/2": 0.5,
    "0,5": 0.5,
    "−3": -3,
    " .354 ": 0.354,
    "sqrt(2)/4": math.sqrt(2) / 4,
    "√3/2": math.sqrt(3) / 2,
    "√2√3": math.sqrt(6),
    "1/(2√2)": 1 / math.sqrt(8),
    "1/(2 sqrt(2))": 1 / math.sqrt(8),
    "2(1+√5)": 2 + 2 * math.sqrt(5),
    "(1/2)(3/4)": 0.375,
    "w = -1 1/2": -1.5,
    "w₁ = 1/3 ≈ 0.33": 0.33,
    "½": 0.5,
    "2½": 2.5,
    "½π": math.pi / 2,
    "2^½": math.sqrt(2),
    "2e-3": 0.002,
    "1.5E-3": 0.0015,
    "10^-4": 0.0001,
    "1.5 × 10⁻³": 0.0015,
    "3·10^2": 300,
    "1.5x10^3": 1500,
    "12%": 0.12,
    "-2^2": -4,
    "3^2/4": 2.25,
    "ln(1+e)": math.log1p(math.e),
    "ln 2": math.log(2),
    "1/(e-1)": 1 / (math.e - 1),
    "2*e^-1": 2 / math.e,
    "1/(2e)": 0.5 / math.e,
    "12 000": 12000,
    "1'000'000": 1e6,
    "0.000 125": 0.000125,
    "1,000.5": 1000.5,
}
UNREADABLE = ["", "1/0", "one", "1..2", "constructor", "(" * 5000, "1, 2", "x^0", "3 4"]
DOUBTFUL = [
    *["1.5 E-3", "1.5 e+3", "1.5e -3", "1.5E - 3", "1.5e^-3", "1.5*E-3", "E-3", "1.5x10-3", "10-4"],
    *["0.5 (1/2)", "0.5(1/2)", "0.3(3)", "sqrt(2) (1.414)", "50% (0.5)", "π (3.14)", "0.5 ½", "½ (0.5)"],
    *["2 000/3", "2 100/300", "1 3/2", "0.5 100", "1234 567", "1¹/₂", "3·5", "(1,2)"],
    *["1/2√2", "√2π", "ln 3/2", "ln 2^3", "2^1/2", "e^2π", "1/2%"],
    *["w = 1, b = 2", "x = 1 or x = 2", "x >= 3", "3~4", "3+-0.1"],
]


@pytest.fixture(scope="module")
def call(chromium):
    """Calls one of the module's functions on each of some arguments."""
    page = chromium.new_page()
    source = b64encode(bundle(ASSETS / "numbers.js").encode()).decode()
    module = page.evaluate_handle("url => import(url)", f"data:text/javascript;base64,{source}")

    def call(name, arguments):
        results = module.evaluate("(m, [name, all]) => all.map(one => m[name](one))", [name, list(arguments)])
        return dict(zip(arguments, results))

    yield call
    page.close()


def test_numbers_are_read_as_a_person_means_them(call):
    assert call("readings", MEANT) == {text: [pytest.approx(value)] for text, value in MEANT.items()}


def test_a_comma_before_three_digits_has_both_its_readings(call):
    assert call("readings", ["1,414"]) == {"1,414": [1.414, 1414]}


@pytest.mark.parametrize("texts", [UNREADABLE, DOUBTFUL], ids=["unreadable", "doubtful"])
def test_what_is_unreadable_or_could_mean_something_else_is_not_read(call, texts):
    assert {text: values for text, values in call("readings", texts).items() if values} == {}


def test_python_and_javascript_write_a_slider_s_number_alike(call):
    stops = [*10 ** np.arange(-17, 17, 0.25), *2.0 ** np.arange(-20, 30)]
    ties_and_edges = [0, 0.03125, 1125, 100.5, 9.995e-5, 9.99e-5, 999_499, 999_500]
    values = [sign * float(value) for value in stops + ties_and_edges for sign in (1, -1)]
    assert call("formatNumber", values) == {value: format_number(value) for value in values}
