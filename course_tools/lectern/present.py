"""The command that projects a plan or some lessons."""

from argparse import ArgumentParser, Namespace

from ..classroom import class_file
from ..classroom.deck import plans, slides
from ..errors import CourseError
from ..notebooks import reading
from . import server


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="+", metavar="LESSON|PLAN", help="numbers or notebooks; or lecture-1, or a .md file"
    )
    parser.add_argument("--scroll", action="store_true", help="show one lesson as a page that scrolls")
    class_file.add_option(parser)


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    lectures, notebooks = plans.find_plans_and_lessons(options.lessons, coverage)
    if options.scroll:
        if lectures or len(notebooks) > 1:
            raise CourseError("--scroll shows one lesson. Leave it out to show several, or a plan.")
        reading.read(notebooks[0])  # or Voilà would answer a torn notebook with a bare error page
        server.serve_scrolling_page(notebooks[0], coverage, options.for_server)
    elif not lectures:
        server.serve_slides(lambda: slides.of_lessons(notebooks, coverage), options.for_server)
    elif len(lectures) == 1 and not notebooks:
        server.serve_slides(lambda: slides.for_class(plans.read(lectures[0]), coverage), options.for_server)
    else:
        raise CourseError(
            "Give one plan, or any number of lessons. To add a lesson to a plan, name its sections."
        )
