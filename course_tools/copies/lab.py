"""`lab`: bring a student's copies up to date, and open them in JupyterLab."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from jupyterlab.labapp import LabApp

from ..classroom import lessons
from .update import update

DEFAULT_FOLDER = lessons.ROOT / "my-work" if lessons.IN_CHECKOUT else Path("lines-lifts-and-margins")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where to keep your copies",
    )


def run(options: Namespace) -> None:
    folder = options.folder.expanduser().resolve()
    if folder != lessons.FOLDER:  # an author works in the built notebooks themselves
        update(folder)
    settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{lessons.first()}"]
    LabApp.launch_instance([*settings, *options.for_server])
