"""The claims of lesson 0."""

import course
import numpy as np

from course_tools.classroom.lessons import listed
from course_utils import fit_polynomial

LESSON = "00_start_here"


def test_the_map_has_the_arrows_that_the_list_of_lessons_implies(lesson):
    def number(name):
        return "A" if name.startswith("appendix") else int(name[:2])

    def before(n, arrows):
        return {m for need in arrows[n] for m in {need, *before(need, arrows)}}

    taught = {name: listed()[name] for name in course.TAUGHT}
    needs = {number(name): list(map(number, entry.needs)) for name, entry in taught.items()}
    drawn = {n: arrows for n, (_, _, arrows) in lesson.MAP.items()}
    assert {n: before(n, drawn) for n in drawn} == {n: before(n, needs) for n in needs}


def test_at_degree_7_raising_the_highest_point_widens_the_swing_near_each_end(lesson):
    assert course.numbers(course.readout(lesson.first_fit, "through every point")) == [7, 0]
    x, y = np.array(lesson.x), np.array(lesson.y)
    raised = y + (y == y.max())
    for end in [np.linspace(x[0], x[1]), np.linspace(x[-2], x[-1])]:
        before, after = (fit_polynomial(x, targets, 7).predict(end) for targets in [y, raised])
        assert np.ptp(after) > np.ptp(before) + 1
