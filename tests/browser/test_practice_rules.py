"""The practice player's rules, called in a browser, and held to Python's where both have one."""

import pytest
from numpy.random import default_rng

from course_practice import Variant, bank, number, payload, precision
from course_practice.exam_plan import assemble
from course_utils.live import bundle


def call(page, module, script, argument):
    """Evaluate a script in which `m` is one of the player's modules, and `x` the argument."""
    return page.evaluate(
        f"""async ([source, x]) => {{
            const m = await import(URL.createObjectURL(new Blob([source], {{type: "text/javascript"}})));
            return {script};
        }}""",
        [bundle(payload.PLAYER / module), argument],
    )


def test_a_stored_exam_s_html_keeps_its_formulas_and_loses_its_code(page):
    stored = '<math><mi>x</mi></math><b onclick="f()">b</b><script>f()</script><a href="javascript:f()">a</a>'
    shown = call(page, "elements.js", "m.make('p', {}, m.fromHtml(x)).innerHTML", stored)
    assert shown == "<math><mi>x</mi></math><b>b</b><a>a</a>"


def test_the_player_accepts_exactly_the_range_that_the_other_views_do(page):
    parts = [number("", answer) for answer in (0, 1771, 2**30, 0.3536, -3e-5, 3e-11, 1.5e20)]
    parts += [number("", 20000.1, tolerance=0.1), number("", 0.1, tolerance=0.7)]
    parts += [number("", 3e-16, tolerance=1e-17)]
    cases = []
    for part in parts:
        (sent,) = payload.question(Variant("", [part], ""))["parts"]
        low, high = precision.accepted_range(part.answer, part.tolerance)
        beyond = (high - low) / 4
        cases += [(sent, f"{value:f}") for value in (low - beyond, low, high, high + beyond)]
    script = "x.map(([part, typed]) => m.markNumber(part, typed).state === 'right')"
    assert call(page, "marking.js", script, cases) == [False, True, True, False] * len(parts)


def test_missed_kinds_come_back_more_often(page):
    script = (
        "Array.from({length: 130}, (_, i) => m.chooseKind(x, {status: k => k}, null, () => (i + 0.5) / 130))"
    )
    asked = call(page, "choosing.js", script, ["missed", "mastered"])
    assert asked.count("missed") > 5 * asked.count("mastered") > 0


@pytest.mark.parametrize("minutes", [15, 45, 90])
def test_a_mock_exam_is_put_together_as_a_printed_one_is(page, minutes):
    kinds = bank.kinds(range(1, 7))
    shuffled = [kinds[i] for i in default_rng(minutes).permutation(len(kinds))]
    sent = payload.catalog(shuffled, whole_course=False)["kinds"]
    mock = call(page, "choosing.js", f"m.assemble(x, {minutes}).map(kind => kind.name)", sent)
    assert set(mock) == {kind.name for kind in assemble(kinds, minutes, seed=minutes)}
