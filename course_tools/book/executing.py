"""Run the lessons in kernels, which gives them fresh outputs and writes their demos' frames."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from copy import deepcopy
from multiprocessing.pool import ThreadPool
from pathlib import Path

from nbformat import NotebookNode
from tqdm import tqdm

from ..classroom import checks, students
from ..errors import CourseError
from ..notebooks import remote, running
from . import frames, moves, reuse, watching
from .contents import Lesson
from .folders import PACKAGES

_QUOTED_FILE_NAME = re.compile(r"""["']([^"'\n]+\.\w+)["']""")


def execute_all(lessons: list[Lesson], site: Path, budget: int, jobs: int) -> dict[str, NotebookNode]:
    """What `execute` returns for each lesson, by its name. One that cannot have changed is not run again."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # one core for each kernel
    with ThreadPool(jobs) as pool:
        reused = pool.map(lambda lesson: _reuse(lesson, site, budget), lessons, chunksize=1)
    executed = {}
    waiting = []
    for lesson, earlier in zip(lessons, reused):
        if earlier:
            executed[lesson.name] = earlier
        else:
            waiting.append(lesson)
    waiting.sort(key=_count_demos, reverse=True)  # so that no core is left with a long lesson at the end
    print(f"Recording {len(waiting)} of {len(lessons)} notebook(s); {len(executed)} unchanged.", flush=True)

    total = sum(map(_count_demos, waiting))
    with tqdm(total=total, unit="demo", smoothing=0, disable=total == 0) as bar, ThreadPool(jobs) as pool:

        def execute_one(lesson: Lesson) -> tuple[str, NotebookNode]:
            return lesson.name, execute(lesson, site, budget, bar.update)

        executed.update(pool.imap_unordered(execute_one, waiting))
    for lesson in lessons:
        _warn_of_errors(lesson, executed[lesson.name])
    return executed


def _reuse(lesson: Lesson, site: Path, budget: int) -> NotebookNode | None:
    """The last build's notebook, if that is still good once the plans' new moves have been added."""
    earlier = reuse.load(lesson, site, budget)
    if earlier and moves.lacks_any(lesson, earlier, site):
        print(f"Recording the new steps of a plan in {lesson.path.name}.", flush=True)
        if not moves.add_missing(lesson, earlier, site, budget):
            return None
    return earlier


def execute(lesson: Lesson, site: Path, budget: int, after_demo: Callable[[], object]) -> NotebookNode:
    """The students' view with fresh outputs. An output that shows a widget has `demo` in its metadata.

    The frames are published, so only that view is run: no output can come from a cell that is held back.
    """
    folder = site / lesson.frames_folder
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)

    def write_frames(cell: NotebookNode, call: running.Call) -> None:
        settings = cell.metadata.get("book", {})
        for output in cell.get("outputs", []):
            widget = output.get("data", {}).get(running.WIDGET)
            if widget:
                summary = call(frames.write_shown, widget["model_id"], str(folder), budget, settings)
                output.metadata["demo"] = summary
                if summary:
                    after_demo()
        moves.record(lesson, cell, site, budget, call)

    notebook = deepcopy(lesson.handed_out)
    cells = notebook.cells
    start_watching = remote.cell_that_calls(watching.start)
    ask_watcher = remote.cell_that_calls(watching.has_read_data, [str(path) for path in [*PACKAGES, folder]])
    notebook.cells = [start_watching, *cells, ask_watcher]
    try:
        running.run(notebook, lesson.path.parent, write_frames)
    except running.RunError as error:
        raise CourseError(f"{lesson.path.name}: {error}") from None
    notebook.cells = [cell for cell in cells if not checks.is_table(cell)]
    # The new outputs must pass the same test as the cells.
    notebook = students.for_students(notebook, lesson.path, solutions=lesson.has_solutions).notebook

    reads_data = remote.result_of(ask_watcher) or _names_a_file(lesson)
    if not reads_data:
        reuse.save(lesson, site, budget, notebook)  # last, so that half a run is never taken for a whole one
    return notebook


def _code_of(lesson: Lesson) -> str:
    return "\n".join(cell.source for cell in lesson.handed_out.cells if cell.cell_type == "code")


def _count_demos(lesson: Lesson) -> int:
    return _code_of(lesson).count("@demo(")


def _names_a_file(lesson: Lesson) -> bool:
    """A library that is written in C may read a file without Python's knowing."""
    names = _QUOTED_FILE_NAME.findall(_code_of(lesson))
    return any(os.path.isfile(lesson.path.parent / name) for name in names)


def _warn_of_errors(lesson: Lesson, notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            demo = output.get("metadata", {}).get("demo")
            if demo and demo["errors"]:
                warning = f"some frames of {demo['name']} show an error: {demo['errors'][0]}"
                print(f"{lesson.path.name}: {warning}", file=sys.stderr)
