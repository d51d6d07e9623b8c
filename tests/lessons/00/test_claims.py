"""The claims of lesson 0."""

import course

from course_tools.classroom.lessons import listed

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
