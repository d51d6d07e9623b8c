"""The table of commands, and the command line that runs one.

run.py reads the table before anything is installed, so this file needs only Python 3.9 and its library.
"""

from __future__ import annotations

import io
import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from .errors import CourseError

STUDENTS, INSTRUCTORS, AUTHORS = "students", "instructors", "authors"
HELP_FLAGS = ("-h", "--help")
CLASS_OPTION = "--class"  # it takes a value


@dataclass(frozen=True)
class Command:
    audience: str
    module: str  # it has add_options(parser) and run(options)
    summary: str
    extras: tuple[str, ...] = ()  # what it needs of the optional dependencies in pyproject.toml
    starts_server: bool = False  # if so, the options that are not among `own_flags` are the server's
    own_flags: tuple[str, ...] = ()


COMMANDS = {
    "lab": Command(
        STUDENTS,
        ".copies.lab",
        "Open the lessons in JupyterLab. Options after DIR go to Jupyter.",
        starts_server=True,
    ),
    "update": Command(STUDENTS, ".copies.update", "Bring a folder of lessons up to date, keeping your work."),
    "release": Command(
        INSTRUCTORS, ".copies.release", "Write a repository for students, or add to one.", extras=("author",)
    ),
    "links": Command(
        INSTRUCTORS, ".copies.links", "Print the Binder badge, and links for Binder and JupyterHub."
    ),
    "site": Command(INSTRUCTORS, ".book.site", "Build the web book.", extras=("book",)),
    "check": Command(INSTRUCTORS, ".lectern.check", "Run the lessons and move their demos, before a class."),
    "present": Command(
        INSTRUCTORS,
        ".lectern.present",
        "Show lessons, or a plan, as slides. Other options go to Voilà.",
        starts_server=True,
        own_flags=("--scroll", CLASS_OPTION),
    ),
    "figures": Command(
        INSTRUCTORS, ".lectern.figures", "Save a demo as a picture or a GIF, or every preset of a lesson."
    ),
    "export": Command(
        INSTRUCTORS, ".paper.export", "Write pages to print: by default, an answer key.", extras=("author",)
    ),
    "homework": Command(
        INSTRUCTORS,
        ".homework.homework",
        "Write assignments for nbgrader. Your work in DIR is kept.",
        extras=("author",),
    ),
    "collect": Command(
        INSTRUCTORS, ".homework.collect", "Sort submissions from Canvas or Moodle into a homework folder."
    ),
    "hand-back": Command(
        INSTRUCTORS,
        ".homework.handing_back.command",
        "Write marks and feedback to upload, and a report of the class's mistakes.",
        extras=("homework",),
    ),
    "exam": Command(INSTRUCTORS, ".exams.exam", "Write papers to print, with new numbers, and their keys."),
    "quiz": Command(INSTRUCTORS, ".exams.quiz", "Write a quiz for Moodle and for Canvas.", extras=("quiz",)),
    "refresh": Command(
        AUTHORS, ".classroom.refresh", "Build notebooks/ from the sources in lessons/.", extras=("author",)
    ),
}


def main(arguments: list[str], program: str = "python -m course_utils") -> None:
    """Run the command that the first argument names. A CourseError ends it with its message."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a letter of a file's name
        sys.stdout.reconfigure(errors="replace")
    if not arguments or arguments[0] in HELP_FLAGS:
        print(overview(COMMANDS, program))
        return
    name, *rest = arguments
    if name not in COMMANDS:
        sys.exit(f"There is no command called {name!r}.\n\n{overview(COMMANDS, program)}")
    try:
        _run(COMMANDS[name], f"{program} {name}", rest)
    except CourseError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"That could not be done: {error}")


def overview(commands: dict[str, Command], program: str) -> str:
    lines = [f"usage: {program} COMMAND ..."]
    for audience in (STUDENTS, INSTRUCTORS, AUTHORS):
        lines += ["", f"For {audience}:"]
        for name, command in commands.items():
            if command.audience == audience:
                lines.append(f"  {name:<11}{command.summary}")
    lines += ["", f"For a command's options: {program} COMMAND --help"]
    return "\n".join(lines)


def _run(command: Command, title: str, arguments: list[str]) -> None:
    module = _load(command)
    parser = ArgumentParser(title, description=command.summary, allow_abbrev=False)
    module.add_options(parser)
    if command.starts_server:
        arguments, for_server = _split_off_server_options(arguments, command.own_flags)
        parser.set_defaults(for_server=for_server)
    module.run(parser.parse_intermixed_args(arguments))


def _load(command: Command) -> ModuleType:
    try:
        return import_module(command.module, __package__)
    except ModuleNotFoundError as error:
        if not command.extras:
            raise
        extras = ",".join(command.extras)
        raise CourseError(
            f"This needs {error.name}. Install the course with its extra, [{extras}]."
        ) from None


def _split_off_server_options(
    arguments: list[str], own_flags: tuple[str, ...]
) -> tuple[list[str], list[str]]:
    """From the first foreign option on, everything is the server's: in `lab --port 9000`, 9000 is no DIR."""
    own: list[str] = []
    for_server: list[str] = []
    for word in arguments:
        is_value = own[-1:] == [CLASS_OPTION]
        if is_value or word.partition("=")[0] in own_flags or word in HELP_FLAGS:
            own.append(word)
        elif for_server or word.startswith("-"):
            for_server.append(word)
        else:
            own.append(word)
    return own, for_server
