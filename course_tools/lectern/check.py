"""The check before a class: run lessons in a real kernel and move every control of their demos."""

import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jupyter_core.paths import jupyter_path
from nbformat.v4 import new_code_cell

from course_practice import bank, payload

from ..classroom.deck import plans
from ..classroom.deck.stills import presets_of
from ..classroom.lessons import all_lessons
from ..errors import CourseError
from ..notebooks import reading, running

REINSTALL = "Reinstall the course: in a checkout, delete .venv and use run.py again; otherwise use pip."
PAGE_PARTS = {
    "the sliders' browser extension": "labextensions/@jupyter-widgets/jupyterlab-manager",
    "the pictures' browser extension": "labextensions/anywidget",
    "the presenter's template": "voila/templates/lectern",
}
TOUR = "# Move every control\nfrom course_utils.live.testing import tour_all\ntour_all()"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="or a plan, or a .py file of questions; all by default"
    )


def run(options: Namespace) -> None:
    if not options.lessons:
        check(plans.shipped(), all_lessons(), [])
        return
    questions = [word for word in options.lessons if word.endswith(".py")]
    names = [word for word in options.lessons if word not in questions]
    lectures, notebooks = plans.find_plans_and_lessons(names)
    check(lectures, notebooks, questions)


def check(lectures: list[Path], lessons: list[Path], questions: list[str]) -> None:
    problems = [
        f"Jupyter cannot find {part}. {REINSTALL}" for part, path in PAGE_PARTS.items() if _lacks(path)
    ]
    planned = {}
    for plan in lectures:
        try:
            planned[plan] = plans.read(plan)
        except CourseError as fault:
            problems.append(str(fault))
    lessons = list(dict.fromkeys([*lessons, *(path for each in planned.values() for path in each.notebooks)]))
    presets: plans.Presets = {}
    if lessons:
        print(f"Running {len(lessons)} lesson(s) and moving their demos.", flush=True)
    with ThreadPoolExecutor(2) as pool:
        for number, (lesson, (problem, found)) in enumerate(zip(lessons, pool.map(_run, lessons)), 1):
            print(f"[{number}/{len(lessons)}] {lesson.stem}: {'FAILED' if problem else 'ok'}", flush=True)
            problems += [f"{lesson.name}: {problem}"] if problem else []
            presets |= {} if problem else {lesson: found}
    for plan, lecture in planned.items():
        problems += [f"{plan.name}: {fault}" for fault in plans.missing_presets(lecture, presets)]
    problems += filter(None, map(_try_questions, questions))
    if problems:
        raise CourseError("\n" + "\n\n".join(problems) + "\n\nnot ready")
    print("ready")


def _try_questions(file: str) -> str:
    """What is wrong with an instructor's file of questions; empty if nothing is."""
    try:
        for kind in bank.private(file):
            variants = kind.variants(30, seed=0)
            for variant in variants:
                payload.question(variant)
            print(f"{kind.name}: {len(variants)} different variant(s) of the 30 asked for", flush=True)
    except ValueError as error:
        return str(error)
    return ""


def _lacks(path: str) -> bool:
    return not any(Path(folder).is_dir() for folder in jupyter_path(path))


def _run(lesson: Path) -> tuple[str, dict[str, list[str]]]:
    """What is wrong and how to mend it, or nothing; and the presets of each cell."""
    found: dict[str, list[str]] = {}
    remedy = "If you edited this lesson, undo that or take a fresh copy. If not: " + REINSTALL
    try:
        notebook = reading.read(lesson)
        notebook.cells.append(new_code_cell(TOUR))
        running.run(
            notebook, lesson.parent, lambda cell, call: found.update({cell.id: presets_of(cell, call)}), 300
        )
    except (OSError, CourseError, running.RunError) as error:
        if "No module named 'course_utils'" in str(error):
            remedy = (
                f"The kernel is another Python. Mend it with: {sys.executable} -m ipykernel install --user"
            )
        return f"{error}\n{remedy}", found
    return "", found
