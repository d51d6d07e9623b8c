"""What holds for the check of every exercise."""

import pickle
from dataclasses import replace
from types import FunctionType

import course
import pytest
from course import how_many
from lessons.answers import EXERCISES, checker, function, known_answers, solution

every_exercise = pytest.mark.parametrize("name, check", EXERCISES)


def recipe(mistake):
    if not isinstance(mistake, FunctionType) or mistake.__closure__:
        return mistake
    return mistake.__code__.co_code, mistake.__code__.co_consts, mistake.__code__.co_names


@every_exercise
def test_the_solution_and_other_valid_answers_pass(name, check):
    function_name = course.exercises(name)[check].function
    assert function_name not in vars(course.run(name)), "the answer would replace a name of the lesson's"
    verdict = checker(name, check)(solution(name, check))
    assert verdict.status == "correct", verdict
    others = known_answers(name, "RIGHT").get(check, [])
    for source in others[: how_many(len(others), 1)]:
        checker(name, check).grade(function(name, check, source))


@every_exercise
def test_the_solution_earns_its_mark_for_many_seeds(name, check):
    for seed in range(how_many(10, 1)):
        checker(name, check).grade(solution(name, check), seed)


@every_exercise
def test_a_table_of_the_visible_results_earns_nothing(name, check):
    judge, solve, table = checker(name, check), solution(name, check), {}

    def key(given):
        return pickle.dumps([value for value in given if not callable(value)])

    def memorize(*given):
        return table.setdefault(key(given), solve(*given))

    assert judge(memorize).status == judge(lambda *given: table[key(given)]).status == "correct"
    if all(isinstance(value, str) for inputs in judge._draw_inputs(0) for value in inputs.values()):
        return  # the answer is a few fixed numbers, such as the weights of a gate
    with pytest.raises(AssertionError, match="KeyError"):
        judge.grade(lambda *given: table[key(given)], seed=5)


@every_exercise
def test_the_starter_is_not_attempted(name, check):
    assert course.verdict(name, check, course.exercises(name)[check].starter).status == "not attempted"


@every_exercise
def test_a_constant_or_a_crash_is_wrong_and_gets_no_cause(name, check):
    constants = ["0", "1", "3", "0.5", "True", "[]", "[0, 0, 0]", "([1, 1], 0)", "'yes'", "None", "np.nan"]
    constants += ["np.ones((4, 3))", "(None, None)", "{}"]
    for body in [*constants[: how_many(len(constants), 1)], "1 / 0"]:
        source = f"def {course.exercises(name)[check].function}(*_):\n    return {body}"
        verdict = checker(name, check)(function(name, check, source))
        assert verdict.status == "wrong" and not verdict.cause, body
    assert "1 / 0" in verdict.message


@every_exercise
def test_the_check_s_own_answer_does_not_pass(name, check):
    judge = checker(name, check)
    for borrowed in filter(None, [judge.right]):
        assert "Write the steps yourself" in judge(lambda *given, use=borrowed: use(*given)).message


@every_exercise
def test_each_declared_mistake_fails_and_is_told_from_the_others(name, check):
    judge = checker(name, check)
    # Mistakes may be built from the right answer or from the package's solvers, which a student may not use.
    lenient = replace(judge, forbidden=(), right=judge.right and (lambda *given: judge.right(*given)))
    mistakes = list(judge.mistakes.items())
    for diagnosis, mistake in mistakes[: how_many(len(mistakes), 2)]:
        named = lenient(mistake).cause.splitlines()
        assert diagnosis in named
        # Several are named only where one function was written for each. The inputs tell others apart.
        assert len({recipe(judge.mistakes[cause]) for cause in named}) == 1, named


@every_exercise
def test_wrong_answers_as_students_write_them_get_the_feedback_that_fits(name, check):
    wrong = known_answers(name, "WRONG")[check]
    assert len(wrong) >= 2
    for phrase, source in list(wrong.items())[: how_many(len(wrong), 2)]:
        verdict = checker(name, check)(function(name, check, source))
        assert verdict.status == "wrong" and phrase in (verdict.cause or verdict.message), verdict
