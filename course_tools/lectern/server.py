"""Voilà, set up for the projector. For slides, it runs each lesson in a frame, in a kernel of its own."""

import mimetypes
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from ..classroom import lessons
from ..classroom.coverage import Coverage
from ..classroom.deck import in_kernel, page
from ..classroom.deck.slides import Lecture
from ..errors import CourseError
from ..notebooks import remote
from . import served_files

SETTINGS = [
    "--template=lectern",
    "--show_tracebacks=True",  # or the template is told that a cell failed, but not why
    "--KernelManager.autorestart=False",  # or the page may wait for ever for the cell that ended a kernel
]
# Some programs on Windows register other types for these, and a browser then refuses the files.
FILE_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}


class Projector(Voila):
    """Voilà, with the files that its pages name."""

    files = served_files.ServedFiles()
    read_lecture: Callable[[], Lecture] | None = None  # None for the page that scrolls
    lecture: Lecture  # as it was when the slides were last loaded

    def init_handlers(self) -> list[Any]:
        *others, notebook_route = super().init_handlers()
        file_route = (f"{self.server_url}files/(.*)", served_files.Handler, {"files": self.files})
        if self.read_lecture is None:
            return [file_route, *others, notebook_route]
        _, handler, settings = notebook_route
        frame_route = (rf"{self.server_url}lesson/\d+", handler, settings)
        return [(self.server_url, SlidesHandler), frame_route, file_route, *others]

    def lesson_at(self, frame_address: str) -> Path:
        number = int(frame_address.rpartition("/")[2])
        live = list(self.lecture.live())
        if number >= len(live):
            raise web.HTTPError(404)
        return live[number]


class SlidesHandler(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        projector = Projector.instance()
        self.set_header("Cache-Control", "no-store")
        try:
            projector.lecture = projector.read_lecture()
        except (CourseError, OSError) as fault:
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(f"{fault}\n\nMend that, and reload this page.")
            return
        projector.files.by_name.clear()
        theme = projector.voila_configuration.theme
        self.finish(page.render(projector.lecture, theme=theme, address=projector.files.add))


class KernelsBesideLessons(AsyncMappingKernelManager):
    def cwd_for_path(self, path: str, **options: Any) -> str:
        """Each kernel starts in its lesson's folder. Voilà passes the frame's address as SCRIPT_NAME."""
        return str(Projector.instance().lesson_at(options["env"]["SCRIPT_NAME"]).parent)


def serve_slides(read_lecture: Callable[[], Lecture], options: list[str]) -> None:
    """`read_lecture` is called for each load of the page, so that a reload shows what was saved since."""
    lecture = read_lecture()
    projector = _projector(
        prelaunch_hook=_notebook_for_frame, multi_kernel_manager_class=KernelsBesideLessons
    )
    projector.read_lecture = read_lecture
    projector.lecture = lecture
    # Voilà wants a notebook to serve. The hook puts the lesson that a frame asks for in its place.
    _start(projector, lessons.all_lessons()[0], options)


def serve_scrolling_page(lesson: Path, coverage: Coverage, options: list[str]) -> None:
    def note_folder(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
        coverage.mark(notebook, lesson)
        notebook.metadata["lectern"] = _about(lesson)

    _start(_projector(prelaunch_hook=note_folder), lesson, options)


def _projector(**settings: Any) -> Projector:
    for_template = {"serve_files_of": _serve_files_of, "result_of": remote.result_of}
    settings["resources"] = for_template
    settings["file_allowlist"] = []  # or Voilà would serve every picture in the folder of its notebook
    return Projector.instance(config=Config(VoilaConfiguration=settings))


def _start(projector: Projector, notebook: Path, options: list[str]) -> None:
    for suffix, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    projector.initialize([str(notebook), *SETTINGS, *options])
    projector.start()


def _serve_files_of(cell: NotebookNode, folder: str) -> None:
    Projector.files.add_from_cell(cell, Path(folder))


def _about(lesson: Path) -> dict[str, Any]:
    """What the template needs to find the files beside a lesson."""
    return {"folder": str(lesson.parent), "folder_address": served_files.address(lesson.parent) + "/"}


def _cell_for_scripts(lecture: Lecture, lesson: Path, demo: NotebookNode) -> list[NotebookNode]:
    """A cell that works out the moves of each slide that shows this demo; none if no slide moves it."""
    moves = {}
    for number, slide in enumerate(lecture.slides):
        if slide.moves and slide.lesson == lesson and slide.cells[-1].id == demo.id:
            moves[number] = slide.moves
    if not moves:
        return []
    cell = remote.cell_that_calls(in_kernel.scripts, moves)
    cell.metadata["has_scripts"] = True
    return [cell]


def _notebook_for_frame(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> NotebookNode:
    """The code that a frame runs. `notebook` is the one that Voilà was started with."""
    projector = Projector.instance()
    lecture = projector.lecture
    lesson = projector.lesson_at(request.request.path)
    code = []
    for cell in lecture.live()[lesson]:
        if cell.cell_type == "code":
            code += [deepcopy(cell), *_cell_for_scripts(lecture, lesson, cell)]

    kernel = lecture.notebooks[lesson].metadata.get("kernelspec", {})
    if kernel.get("name") not in request.kernel_spec_manager.find_kernel_specs():
        kernel = notebook.metadata.kernelspec
    about = {**_about(lesson), "pictured": sorted(lecture.pictured(lesson)), "style": page.DEMO_STYLE}
    return new_notebook(cells=code, metadata={"kernelspec": kernel, "lectern": about})
