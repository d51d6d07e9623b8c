"""What every check does, shown on small checks of its own."""

import itertools
import sys
import threading
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from course import execute

from course_utils import fit_least_squares
from course_utils.exercises import Check, _limits, lesson1, recorded, to_table


def vectors(rng):
    yield {"x": np.array([1.0, 3.0])}
    yield {"x": rng.normal(size=3)}


def twice(x):
    return 2 * x


doubling = Check(inputs=vectors, right=lambda x: 2 * x, mistakes={"You squared it.": lambda x: x**2})
impatient = replace(doubling, seconds=0.1)


def test_a_wrong_answer_gets_its_input_the_expected_value_and_the_likely_cause():
    message = doubling(lambda x: x**2).message
    assert all(part in message for part in ["x =", "[1. 3.]", "[2. 6.]", "[1. 9.]", "You squared it."])


def test_a_mistake_that_matches_only_some_trials_is_not_named():
    verdict = doubling(lambda x: 4 * x - 3)  # x² at 1 and at 3
    assert verdict.status == "wrong" and "[1. 9.]" in verdict.message and not verdict.cause


def test_a_mistake_must_also_predict_the_trials_that_passed():
    assert not doubling(lambda x: 2 * x if len(x) == 2 else x**2).cause


def test_a_mistake_must_also_predict_a_second_draw():
    visible = [inputs["x"].tolist() for inputs in doubling._draw_inputs(0)]
    assert not doubling(lambda x: x**2 if x.tolist() in visible else x).cause


def test_of_two_mistakes_with_the_same_results_both_are_named():
    mistakes = {"One.": lambda x: x**2, "Neither.": lambda x: x**3, "Another.": lambda x: x * x}
    verdict = replace(doubling, mistakes=mistakes)(lambda x: x**2)
    assert verdict.cause == "One.\nAnother."
    assert verdict.message.endswith("the same results.\n- One.\n- Another.")


def lengths(rng):
    return [{"x": rng.normal(size=n)} for n in (1, 2, 3, 4)]


def test_a_crash_on_an_edge_trial_does_not_hide_the_mistake_that_explains_the_others():
    check = replace(doubling, inputs=lengths)
    verdict = check(lambda x: x**2 + 0 * x[1])
    assert verdict.cause == "You squared it." and "You gave" in verdict.message
    assert (
        replace(check, mistakes={"Squared.": lambda x: x**2 + 0 * x[1]})(lambda x: x**2).cause == "Squared."
    )


def test_a_mistake_is_not_blamed_for_an_answer_that_mostly_crashes():
    verdict = replace(doubling, inputs=lengths)(lambda x: x**2 + 0 * x[3])
    assert not verdict.cause and "past the end" in verdict.message


extremes = Check(
    inputs=vectors,
    right=lambda x: (np.sort(x), x.max()),
    parts={"the order": "Sort it.", "the largest": "Take the last."},
    advice="Start again.",
)


@pytest.mark.parametrize(
    "answer, ending",
    [
        (lambda x: (np.sort(x), x.min()), "Right: the order. Not right yet: the largest.\nTake the last."),
        (lambda x: [*np.sort(x), 0], "Right: the order. Not right yet: the largest.\nTake the last."),
        (lambda x: (np.sort(x), x), "Right: the order. Not right yet: the largest.\nTake the last."),
        (lambda x: (np.sort(x), None), "Right: the order. Not right yet: the largest."),
        (lambda x: (-x, x.max()), "Right: the largest. Not right yet: the order.\nSort it."),
        (lambda x: (-x, 3), "3)\nStart again."),  # 3 is the largest on the first trial alone
    ],
)
def test_the_right_parts_are_named_and_get_no_advice(answer, ending):
    assert extremes(answer).message.endswith(ending)
    assert recorded(to_table(extremes))(answer).message.endswith(ending)


def test_parts_with_no_names_are_numbered_and_general_advice_is_withheld():
    message = replace(extremes, parts=())(lambda x: (np.sort(x), 0)).message
    assert "Right: part 1 of 2. Not right yet: part 2 of 2." in message and "Start again" not in message


def test_a_part_is_right_if_it_is_one_of_many_right_ones():
    check = replace(extremes, compare=lambda result, x: np.append(result[:-1], abs(result[-1])))
    assert "Right: the largest." in check(lambda x: (-x, -x.max())).message


@pytest.mark.parametrize("mistake", [lambda x: 0 * x, lambda x: np.nan * x, lambda x: None, lambda x: x[9]])
def test_zero_nan_none_or_a_crash_names_no_cause(mistake):
    verdict = replace(doubling, mistakes={"A guess.": mistake}, advice="Check this.")(mistake)
    assert verdict.status == "wrong" and not verdict.cause


def test_advice_on_the_method_is_withheld_where_the_fault_is_one_of_python():
    check = replace(doubling, advice="Check this.")
    for answer in [lambda x: 0 * x, lambda x: np.nan * x, lambda x: x.sum(), lambda x: {}["key"]]:
        assert check(answer).message.endswith("Check this.")
    for answer in [lambda x: x[9], lambda x: None, lambda x: iter(2 * x)]:
        assert "Check this." not in check(answer).message


def test_zero_on_just_the_trials_that_a_mistake_predicts_names_it():
    check = replace(doubling, mistakes={"Only pairs work.": lambda x: 2 * x * (len(x) == 2)})
    assert check(lambda x: x + x if len(x) == 2 else 0 * x).cause == "Only pairs work."


def test_a_mistake_may_abstain_on_some_trials_but_not_on_all():
    sometimes = replace(doubling, mistakes={"Squared.": lambda x: x**2 if len(x) == 3 else ...})
    assert sometimes(lambda x: x**2 if len(x) == 3 else x).cause == "Squared."
    assert not replace(doubling, mistakes={"Anything.": lambda x: ...})(lambda x: x).cause


@pytest.mark.parametrize(
    "answer",
    [
        lambda x: [2 * value for value in x],
        lambda x: tuple(2 * Fraction(value) for value in x),
        lambda x: np.multiply(x, 2, out=x),
        lambda x: 2 * x[:, None],
        lambda x: 2 * x[None],
        lambda x: 2 * x.astype(np.float32),
    ],
)
def test_a_list_a_column_or_a_changed_input_is_as_good_as_an_array(answer):
    assert doubling(answer).status == "correct"


@pytest.mark.parametrize(
    "answer, said",
    [
        (lambda x: np.outer(x, x), "an array of shape (2, 2). It should be an array of shape (2,)"),
        (lambda x: 2.0, "is a single number"),
        (lambda x: (2 * x, 1), "shape (2,), then a single number"),
        (lambda x: ["2", "6"], "type str"),
        (lambda x: (2 * value for value in x), "type generator"),
        (lambda x: {2.0, 6.0}, "type set"),
        (lambda x: twice, "add its parentheses"),
        (lambda x: map(twice, x), "list(...)"),
        (lambda x: {"x": 2 * x}, "with no names"),
        (lambda x: fit_least_squares(np.eye(2), 2 * x), "weights are in its .w."),
        (lambda x: list(range(10**7)), "far more than it should"),
        (lambda x: ([[0.0] * 10**4] * 10**4, 1), "far more than it should"),
        (lambda x: range(10**30), "far more than it should"),
        (lambda x: dict.fromkeys(range(10**6)), "5: None, ...}"),
        (lambda x: 2 * x + 0j, "complex"),
        (lambda x: [2, None], "Part of your answer is None"),
        (lambda x: [2, ...], "still the ..."),
        (lambda x: [2, np.inf], "NaN or infinity"),
        (lambda x: 10**5000, "too large"),
        (lambda x: None, "returned None"),
        (lambda: 2, "Keep the arguments"),
        (lambda x: sys.exit(), "SystemExit"),
        (np.ones(2), "function itself"),
    ],
)
def test_a_wrong_shape_or_type_is_named(answer, said):
    verdict = doubling(answer)
    assert verdict.status == "wrong" and said in verdict.message


def test_an_exception_is_explained_with_the_student_s_line():
    cell = {"np": np}
    execute("def answer(x):\n    ones = np.ones(3)\n    return x @ ones", cell)
    message = doubling(cell["answer"]).message
    assert "in line 3:  return x @ ones" in message and "as many columns" in message


CRASHES = {
    "x + ...": "from the starter",
    "[].append(1)[0]": "that you use is None",
    "x + np.ones(3)": "do not fit together",
    "np.dot(x, np.ones(3))": "as many columns",
    "x @ 2": "use *",
    "np.column_stack([x, [1]])": "that you join",
    "np.array([x, 1])": "that you join",
    "np.column_stack([])": "is empty",
    "max([])": "is empty",
    "max(x, 0)": "take single values",
    "range(4 / 2)": "whole numbers",
    "np.zeros(2, 3)": "one tuple",
    "np.max(0, x)": "is an axis",
    "math.sqrt(x)": "not math's",
    "x ^ 2": "**, not ^",
    "[a for a, b in [(1, 2, 3)]]": "not as many",
    "[n for n in len(x)]": "range(n)",
    "np.sum[x]": "takes parentheses",
    "x(0)": "not a function",
    "[1, 2] * 0.5": "np.array",
    "[1, 2].T": "np.array",
    "x[:, 0]": "fewer dimensions",
    "x.shape[1]": "fewer dimensions",
    "x.sum(axis=1)": "fewer dimensions",
    "x[2]": "past the end",
    "x[0.5]": "must be a whole number",
    "x.reshape(3)": "as many numbers",
    "np.arange(2).__iadd__(x)": "a = a + b",
    "np.linalg.inv(np.ones((2, 2)))": "no inverse",
    "np.linalg.inv(x)": "square matrix",
    "1 / (len(x) - 2)": "divisor is zero",
    "numpy.sum(x)": "name is unknown",
    "np.summ(x)": "after the dot",
    "answer(x)": "calls itself",
}


@pytest.mark.parametrize("expression, said", CRASHES.items())
def test_a_common_crash_is_put_in_plain_words(expression, said):
    cell = {"np": np}
    execute(f"import math\ndef answer(x):\n    return {expression}", cell)
    assert said in doubling(cell["answer"]).message.splitlines()[-1]


def test_a_crash_on_a_new_number_of_columns_says_so():
    check = Check(inputs=lambda rng: [{"X": np.ones((n, n))} for n in (2, 3)], right=lambda X: X.sum(axis=1))
    assert "columns of X was 2. Here it is 3." in check(lambda X: X @ [1, 1]).message


def test_a_long_message_is_cut_between_words():
    def fails(x):
        raise ValueError("wordy " * 99 + "incomprehensible")

    assert "wordy wordy ...\n" in doubling(fails).message


def test_the_student_s_text_stays_text():
    assert "&lt;b&gt;" in doubling(lambda x: "<b>")._repr_html_()


def test_only_the_failed_trial_s_printing_is_shown(capsys):
    assert "Printed   size 2" in doubling(lambda x: print("size", len(x))).message
    assert not capsys.readouterr().out


def test_a_forbidden_function_fails_under_any_name_but_may_be_used_elsewhere():
    check, alias = replace(doubling, forbidden=[twice]), twice
    for answer in [twice, lambda x: alias(x), lambda x: [alias(value) for value in x]]:
        assert "uses `twice`" in check(answer).message
    assert check(lambda x: x + x).status == doubling(twice).status == "correct"


def test_a_library_or_another_cell_s_function_can_be_forbidden_by_name():
    check, cell = replace(doubling, forbidden=["fractions", "double"]), {}
    assert "uses `fractions`" in check(lambda x: [2 * Fraction(value) for value in x]).message
    by_name = replace(doubling, forbidden=["fractions.Fraction.limit_denominator"])
    assert "uses `limit_denominator`" in by_name(lambda x: Fraction(1).limit_denominator() * x).message
    assert by_name(lambda x: [2 * Fraction(value) for value in x]).status == "correct"
    execute("def double(x):\n    return 2 * x", cell, "the lesson's cell")
    execute("def answer(x):\n    return double(x)", cell)
    assert "uses `double`" in check(cell["answer"]).message
    execute("def double(x):\n    return x + x\ndef answer(x):\n    return double(x)", cell)
    assert check(cell["answer"]).status == "correct"  # the student's own helper has that name


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: print(x)",
        "while True: time.sleep(0.01)",
        "while True:\n        try: np.sort(x)\n        except Exception: pass",
        "while True:\n        try: 1 / 0\n        except: pass",
        "while True:\n        try: time.sleep(0.01)\n        except: continue",
        "while True:\n        try:\n            while True: pass\n        except BaseException as e: repr(e)",
        "while True:\n        try:\n            while True:\n                try: time.sleep(0.01)\n"
        "                except: pass\n        except: pass",
        "try:\n        while True: pass\n    except: return 2 * x",
    ],
)
def test_an_answer_that_never_ends_is_stopped_and_leaves_nothing_behind(loop):
    def state():
        return sys.getprofile(), sys.gettrace(), sys.stdout, threading.active_count()

    cell, before = {"np": np}, state()
    execute(f"import time\ndef answer(x):\n    {loop}", cell)
    verdict = replace(impatient, forbidden=[twice])(cell["answer"])
    assert verdict.status == "wrong" and "had not finished after 0.1 s" in verdict.message
    assert state() == before
    assert doubling(twice).status == "correct"


def test_an_answer_that_fills_the_memory_is_stopped(monkeypatch):
    def hoard(x):
        return [np.ones(100_000) for _ in range(1000)]

    monkeypatch.setattr(_limits, "MAX_MEGABYTES", 30)
    assert "over 30 MB" in doubling(hoard).message


def test_a_slow_import_is_not_interrupted(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "slow_library", raising=False)
    source = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass\nTWO = 2"
    (tmp_path / "slow_library.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert impatient(lambda x: __import__("slow_library").TWO * x).status == "correct"


def test_the_kernel_s_interrupt_gets_through():
    def interrupted(x):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        doubling(interrupted)


def test_a_correct_exponential_answer_passes_and_is_told_where_the_check_stopped():
    tried = []

    def listing(D, M):
        tried.append((M + 1) ** D)
        assert tried[-1] < 2e7, "the check went too far"
        every = list(itertools.product(range(M + 1), repeat=D))
        return sum(sum(powers) <= M and D - powers.count(0) >= 2 for powers in every)

    verdict = lesson1.cross_terms(listing)
    assert verdict.status == "correct" and "larger inputs were not tried" in verdict.message
    assert f"D = {round(np.log2(tried[-1]) / 2)}, M = 3" in verdict.message


def test_a_quick_answer_is_tried_on_the_largest_input():
    check = replace(doubling, growing=[{"x": np.ones(n)} for n in (10, 20, 40)])
    assert check(twice).message == "Correct."
    assert check(lambda x: 2 * x[:39]).status == "wrong"


def test_marking_raises_the_diagnosis_and_its_inputs_follow_the_seed():
    with pytest.raises(AssertionError, match="You squared it"):
        doubling.grade(lambda x: x**2)
    with pytest.raises(AssertionError, match="Not attempted"):
        doubling.grade(lambda x: ...)

    def seen(seed):
        inputs = set()
        doubling.grade(lambda x: inputs.add(tuple(x)) or 2 * x, seed)
        return inputs

    assert seen(0) == seen(0) != seen(1)
    assert len(seen(0)) == 4  # the fixed one, the visible draw, and two others


@pytest.mark.parametrize(
    "arguments, said",
    [
        ({"right": None}, "`right` or `valid`"),
        ({"right": None, "valid": lambda result, x: ""}, "`shape`"),
        ({"valid": lambda result, x: False}, "or a sentence"),
        ({"inputs": [{"x": 1}]}, "must be a function"),
        ({"inputs": lambda rng: [(1, 2)]}, "must yield dicts"),
        ({"inputs": lambda rng: []}, "no trial"),
        ({"mistakes": {"A value.": np.ones(2)}}, "must be a function"),
        ({"parts": ["w", "b"], "right": lambda x: x}, "a tuple of as many"),
        ({"forbidden": [np.add]}, "written in Python"),
        ({"right": lambda x: "two"}, "`right` must return numbers"),
    ],
)
def test_a_check_that_is_written_wrongly_says_so(arguments, said):
    with pytest.raises((TypeError, ValueError), match=said):
        replace(doubling, **arguments)(twice)
