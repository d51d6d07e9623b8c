"""The lessons' checks, and the functions that students' cells define, for the tests that cover them all."""

from importlib import import_module
from math import comb

import course
import cvxpy as cp
import numpy as np
from scipy.optimize import linprog

import course_utils

EXERCISES = [(name, check) for name in course.LESSONS for check in course.exercises(name)]
_PACKAGE = ["fit_least_squares", "fit_polynomial", "fit_svm", "polynomial_features", "rmse", "sigmoid"]
# The tests' own answers may use these, whatever a lesson imports.
USUAL_NAMES = {"np": np, "cp": cp, "comb": comb} | {name: getattr(course_utils, name) for name in _PACKAGE}


def known_answers(name, kind):
    """WRONG, RIGHT or VALID from the lesson's own test module."""
    return getattr(import_module(f"lessons.{course.short_name(name)}.test_exercises"), kind, {})


def checker(name, check):
    return getattr(course.run(name).check, check)


def function(name, check, source, names=USUAL_NAMES):
    """The function that a student's cell defines, after the lesson has run."""
    namespace = vars(course.run(name)) | names
    course.execute(source, namespace)
    return namespace[course.exercises(name)[check].function]


def solution(name, check):
    return function(name, check, course.exercises(name)[check].solution, names={})


def separable(Phi, y):
    """Whether some weights give y·z ≥ 1 at every point, by linear programming."""
    A = -y[:, None] * Phi / np.maximum(np.abs(Phi).max(axis=0), 1e-300)
    return linprog(np.zeros(A.shape[1]), A, -np.ones(len(y)), bounds=(None, None)).success
