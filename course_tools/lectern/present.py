"""Serve a lecture. Voilà runs each of its lessons in a frame of the page, in a kernel of its own."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from ..classroom import lessons
from ..classroom.deck import page, plans
from ..classroom.deck.slides import Lecture, of_lessons
from ..errors import CourseError
from ..notebooks import reading

# Without show_tracebacks, the template is told that a cell failed but not why.
# If a dead kernel is restarted before Voilà notices, the page waits for ever for its cell.
SETTINGS = ["--template=lectern", "--show_tracebacks=True", "--KernelManager.autorestart=False"]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="+", metavar="LESSON|PLAN", help="numbers or notebooks; or lecture-1, or a .md file"
    )
    parser.add_argument("--scroll", action="store_true", help="show one lesson as a page that scrolls")


def run(options: Namespace) -> None:
    lectures, notebooks = plans.find_plans_and_lessons(options.lessons)
    present(lectures, notebooks, options.scroll, options.for_server)


def present(lectures: list[Path], notebooks: list[Path], scrolls: bool, options: list[str]) -> None:
    if scrolls:
        if lectures or len(notebooks) > 1:
            raise CourseError("--scroll shows one lesson. Leave it out to show several, or a plan.")
        reading.read(notebooks[0])  # or Voilà would answer a torn notebook with a bare error page
        Voila.launch_instance([str(notebooks[0]), *SETTINGS, *options])
    elif lectures and len(lectures + notebooks) > 1:
        raise CourseError(
            "Give one plan, or any number of lessons. To add a lesson to a plan, name its sections."
        )
    else:
        _serve(lambda: plans.read(lectures[0]) if lectures else of_lessons(notebooks), options)


def _serve(read: Callable[[], Lecture], options: list[str]) -> None:
    """`read` is called for each load of the page, so that a reload shows what was saved since."""
    lecture = read()

    class Deck(JupyterHandler):
        @web.authenticated
        def get(self) -> None:
            nonlocal lecture
            self.set_header("Cache-Control", "no-store")
            try:
                lecture = read()
            except (CourseError, OSError) as fault:
                self.set_header("Content-Type", "text/plain; charset=utf-8")
                self.finish(f"{fault}\n\nMend that, and reload this page.")
            else:
                self.finish(page.render(lecture, theme=Lectern.instance().voila_configuration.theme))

    def choose_lesson(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> NotebookNode:
        number, live = int(request.request.path.rpartition("/")[2]), list(lecture.live().items())
        if number >= len(live):
            raise web.HTTPError(404)
        path, cells = live[number]
        own = lecture.notebooks[path].metadata.get("kernelspec", {})
        kernel = own if own.get("name") in request.kernel_spec_manager.find_kernel_specs() else {}
        code = [new_code_cell(f"import os; os.chdir({str(path.parent)!r}); del os")]
        code += [cell for cell in cells if cell.cell_type == "code"]
        return new_notebook(
            cells=code, metadata={"kernelspec": notebook.metadata.kernelspec | kernel, "frame": True}
        )

    class Lectern(Voila):
        def init_handlers(self) -> list[Any]:
            *others, (_, handler, settings) = super().init_handlers()  # the last renders the notebook
            return [(self.server_url, Deck), (rf"{self.server_url}lesson/\d+", handler, settings), *others]

    # Voilà wants a notebook to serve. The hook puts the lesson that a frame asks for in its place.
    config = Config(VoilaConfiguration={"prelaunch_hook": choose_lesson})
    Lectern.launch_instance([str(lessons.all_lessons()[0]), *SETTINGS, *options], config=config)
