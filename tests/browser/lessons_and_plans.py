"""Serve the slides of some lessons and then of every plan as one lecture, so that each lesson runs once.

python -m browser.lessons_and_plans LESSON... --OPTION...
"""

import sys

from course_tools.classroom import lessons
from course_tools.classroom.deck import plans, slides
from course_tools.lectern import server

if __name__ == "__main__":
    options = [word for word in sys.argv[1:] if word.startswith("-")]
    names = [word for word in sys.argv[1:] if word not in options]
    lecture = slides.of_lessons(lessons.find_each(names))
    for plan in map(plans.read, plans.shipped()):
        lecture.slides.extend(plan.slides)
        lecture.notebooks.update(plan.notebooks)
    server.serve_slides(lambda: lecture, options)
