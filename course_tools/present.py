"""Serve a lesson for the projector. templates/lectern decides what the page shows."""

from pathlib import Path

from voila.app import Voila

from .parts import read


def present(lesson: Path, options: list[str]) -> None:
    read(lesson)  # Voilà would start, and then answer a torn notebook with a bare error page
    # Without show_tracebacks, the template is told that a cell failed but not why.
    # If a dead kernel is restarted before Voilà notices, the page waits for ever for its cell.
    settings = ["--template=lectern", "--show_tracebacks=True", "--KernelManager.autorestart=False"]
    Voila.launch_instance([str(lesson), *settings, *options])
