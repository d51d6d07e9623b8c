"""The check before a class: run lessons in a real kernel and move every control of their demos."""

import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jupyter_core.paths import jupyter_path

from course_practice import Kind, bank, payload
from course_utils.live.testing import tour_all

from ..classroom import class_file
from ..classroom.deck import plans, rehearsal
from ..classroom.deck.slides import Slide
from ..classroom.lessons import listed
from ..errors import CourseError
from ..notebooks import reading, remote

REINSTALL = "Reinstall the course: in a checkout, delete .venv and use run.py again; otherwise use pip."
PAGE_PARTS = {
    "the sliders' browser extension": "labextensions/@jupyter-widgets/jupyterlab-manager",
    "the pictures' browser extension": "labextensions/anywidget",
    "the presenter's template": "voila/templates/lectern",
}
SECONDS_FOR_A_CELL = 300
VARIANTS = 30


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lessons",
        nargs="*",
        metavar="LESSON",
        help="or a plan, a .py file of questions, or the name of a kind of question; all by default",
    )
    class_file.add_option(parser)


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    if not options.lessons:
        plan_files = [] if coverage.named_lessons else plans.shipped()  # they would run other lessons
        check(plan_files, coverage.notebooks, [str(file) for file in coverage.question_files])
        return
    question_files = [word for word in options.lessons if word.endswith(".py")]
    kind_names = [word for word in options.lessons if bank.is_kind_name(word)]
    names = [word for word in options.lessons if word not in question_files + kind_names]
    plan_files, lessons = plans.find_plans_and_lessons(names, coverage)
    if kind_names:
        _try_named_kinds(kind_names, [*question_files, *map(str, coverage.question_files)])
    check(plan_files, lessons, question_files)


def check(plan_files: list[Path], lessons: list[Path], question_files: list[str]) -> None:
    problems = _missing_page_parts()

    lectures = {}
    for plan in plan_files:
        try:
            lectures[plan] = plans.read(plan)
        except CourseError as fault:
            problems.append(str(fault))

    to_run = list(lessons)
    for lecture in lectures.values():
        to_run += [lesson for lesson in lecture.notebooks if lesson not in to_run]
    slides = [slide for lecture in lectures.values() for slide in lecture.slides]
    found, failures = _run_lessons(to_run, slides)
    problems += failures

    for plan, lecture in lectures.items():
        for line in rehearsal.faults(lecture, found) + plans.missing_files(lecture):
            problems.append(f"{plan.name}: {line}")

    for file in question_files:
        try:
            _try_kinds(bank.private(file))
        except (ValueError, CourseError) as fault:
            problems.append(str(fault))

    if problems:
        raise CourseError("\n" + "\n\n".join(problems) + "\n\nnot ready")
    print("ready")


def _missing_page_parts() -> list[str]:
    problems = []
    for part, path in PAGE_PARTS.items():
        if not any(Path(folder).is_dir() for folder in jupyter_path(path)):
            problems.append(f"Jupyter cannot find {part}. {REINSTALL}")
    return problems


def _run_lessons(
    lessons: list[Path], slides: list[Slide]
) -> tuple[dict[Path, rehearsal.Rehearsal], list[str]]:
    """The rehearsal of each lesson that works, and what is wrong with each of the others."""
    found = {}
    failures = []
    if lessons:
        print(f"Running {len(lessons)} lesson(s) and moving their demos.", flush=True)
    pool = ThreadPoolExecutor(2)
    try:
        runs = {lesson: pool.submit(_run_lesson, lesson, slides) for lesson in lessons}
        for number, lesson in enumerate(lessons, 1):
            try:
                found[lesson] = runs[lesson].result()
            except (OSError, CourseError) as fault:
                failures.append(f"{lesson.name}: {fault}\n{_remedy(lesson, fault)}")
            verdict = "ok" if lesson in found else "FAILED"
            print(f"[{number}/{len(lessons)}] {lesson.stem}: {verdict}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl+C, no further lesson starts
    return found, failures


def _run_lesson(lesson: Path, slides: list[Slide]) -> rehearsal.Rehearsal:
    notebook = reading.read(lesson)
    tour = remote.cell_that_calls(tour_all)
    tour.source = "# Move every control\n" + tour.source  # a failure is reported by its cell's first line
    notebook.cells.append(tour)
    return rehearsal.run(notebook, lesson, slides, timeout=SECONDS_FOR_A_CELL)


def _remedy(lesson: Path, fault: Exception) -> str:
    if "No module named 'course_" in str(fault):
        return f"The kernel is another Python. Mend it with: {sys.executable} -m ipykernel install --user"
    if lesson.stem in listed():
        return f"If you edited this lesson, undo that or take a fresh copy. If not: {REINSTALL}"
    if "No module named" in str(fault):
        return f"Install the package that has it, for the Python that runs the course: {sys.executable}"
    return "Mend the notebook in JupyterLab, save it, and check again."


def _try_named_kinds(names: list[str], question_files: list[str]) -> None:
    try:
        known = bank.public() + [kind for file in question_files for kind in bank.private(file)]
        _try_kinds([bank.find_kind(name, known) for name in names])
    except ValueError as fault:
        raise CourseError(f"\n{fault}\n\nnot ready") from None


def _try_kinds(kinds: list[Kind]) -> None:
    """Make variants of each, and typeset them."""
    for kind in kinds:
        variants = kind.variants(VARIANTS, seed=0)
        for variant in variants:
            payload.question(variant)
        print(f"{kind.name}: {len(variants)} different variant(s) of the {VARIANTS} asked for", flush=True)
