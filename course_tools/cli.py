"""Open, present, check and share the course."""

import argparse
import io
import sys
from pathlib import Path

from . import lessons
from .exams import command as exams


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m course_utils", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    lab = command("lab", "Open the lessons in JupyterLab. Options after DIR go to Jupyter.")
    lab.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="where to keep your copies")
    update = command("update", "Bring a folder of lessons up to date, keeping your work.")
    update.add_argument("folder", type=Path, metavar="DIR")
    release = command("release", "Write a repository for students, or add to one.")
    release.add_argument("folder", type=Path, metavar="DIR")
    release.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number, or your own notebook and then its data files"
    )
    release.add_argument(
        "--solutions", nargs="+", default=[], metavar="LESSON", help="give their answers too"
    )
    present = command("present", "Show lessons, or a lecture plan, as slides. Other options go to Voilà.")
    present.add_argument(
        "lessons", nargs="+", metavar="LESSON|PLAN", help="numbers or notebooks; or lecture-1, or a .md file"
    )
    present.add_argument("--scroll", action="store_true", help="show one lesson as a page that scrolls")
    check = command("check", "Run the lessons and move their demos, before a class.")
    check.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="or a plan, or a .py file of questions; all by default"
    )
    links = command("links", "Print the Binder badge, and links for Binder and JupyterHub.")
    links.add_argument("address", nargs="?", help="the public repository; the git remote by default")
    links.add_argument("--branch", help="by default, the one in the address, or else the remote's, or main")
    links.add_argument("--hub", help="the address of your JupyterHub")
    export = command(
        "export", "Write pages to print. By default they are an answer key, with everything open."
    )
    export.add_argument("folder", type=lessons.destination, metavar="DIR")
    export.add_argument("lessons", nargs="*", metavar="LESSON", help="or a plan; every lesson by default")
    kind = export.add_mutually_exclusive_group()
    kind.add_argument("--handout", action="store_true", help="leave out solutions and worked answers")
    kind.add_argument("--worksheet", action="store_true", help="only questions, definitions and problems")
    homework = command("homework", "Write assignments for nbgrader. Your work in DIR is kept.")
    homework.add_argument("folder", type=lessons.destination, metavar="DIR", help="the course directory")
    homework.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number, or your own notebook's path; all by default"
    )
    collect = command("collect", "Sort a zip of submissions from Canvas or Moodle into a homework folder.")
    collect.add_argument("folder", type=Path, metavar="DIR", help="the course directory")
    collect.add_argument("assignment", metavar="ASSIGNMENT", help="its name under source/")
    collect.add_argument("archive", type=Path, metavar="ZIP")
    exams.add_options(command("exam", "Write papers to print, with new numbers, and their keys."), "exam")
    exams.add_options(command("quiz", "Write a quiz for Moodle and for Canvas."), "quiz")
    figures = command("figures", "Save a demo as a picture or a GIF, or every preset of a lesson.")
    figures.add_argument(
        "target", type=Path, metavar="FILE|DIR", help="a .pdf, .png, .svg or .gif; or a folder"
    )
    figures.add_argument("lesson", metavar="LESSON", help="a number, 'appendix', or a notebook's path")
    figures.add_argument(
        "words", nargs="*", metavar="DEMO NAME=VALUE", help="degree=9; for a GIF, degree=0..11"
    )
    figures.add_argument("--preset", help="the preset that a FILE starts from")
    figures.add_argument(
        "--format", choices=["pdf", "png", "svg"], help="of the files in DIR; png by default"
    )
    command("site", "Build the web book. `site --help` has its options.")
    refresh = command("refresh", "Build notebooks/ from the sources in lessons/.")
    refresh.add_argument("lessons", nargs="*", metavar="LESSON", help="all of them by default")
    refresh.add_argument("--adopt", action="store_true", help="take edits made in notebooks/ into the source")
    return top


def main(argv: list[str]) -> None:
    if argv[:1] == ["site"]:
        from .book.command import main as site

        return site(argv[1:])
    flags = [word for word in argv if word in ("--handout", "--worksheet", "--scroll")]
    argv = [word for word in argv if word not in flags]  # before Python 3.12, argparse loses what follows one
    # From the first option on, everything is the server's: in `lab --port 9000`, 9000 is no DIR.
    options = [i for i, word in enumerate(argv) if word.startswith("-") and word not in ("-h", "--help")]
    cut = options[0] if options and argv[0] in ("lab", "present") else len(argv)
    args, further = parser().parse_args(argv[:cut] + flags), argv[cut:]

    # Each command imports what it needs, so that --help is quick.
    if args.command == "lab":
        from jupyterlab.labapp import LabApp

        from .copies.update import update

        default = lessons.ROOT / "my-work" if lessons.IN_CHECKOUT else Path("lines-lifts-and-margins")
        folder = (args.folder or default).expanduser().resolve()
        if folder != lessons.FOLDER:  # where an author works
            update(folder)
        start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{lessons.first()}"]
        LabApp.launch_instance([*start, *further])
    elif args.command == "update":
        from .copies.update import update

        if not update(args.folder.expanduser().resolve()):
            print("Nothing has changed.")
    elif args.command == "release":
        from .copies.release import release

        release(args.folder.expanduser().resolve(), args.lessons, args.solutions)
    elif args.command == "present":
        from .lectern.server import present

        present(*_plans_and_lessons(args.lessons), args.scroll, further)
    elif args.command == "check":
        from .check import check
        from .lectern import plans

        questions = [word for word in args.lessons if word.endswith(".py")]
        names = [word for word in args.lessons if word not in questions]
        everything = plans.shipped(), lessons.all_lessons()
        check(*(_plans_and_lessons(names) if args.lessons else everything), questions)
    elif args.command == "homework":
        from .homework.folder import homework

        homework(args.folder, [lessons.find(lesson) for lesson in args.lessons])
    elif args.command == "collect":
        from .homework.collect import collect

        collect(args.folder, args.assignment, args.archive)
    elif args.command in ("exam", "quiz"):
        exams.run(args)
    elif args.command == "figures":
        from .figures import figures

        figures(args.target.expanduser(), lessons.find(args.lesson), args.words, args.preset, args.format)
    elif args.command == "refresh":
        from .refresh import refresh

        refresh(lessons.find_each(args.lessons), args.adopt)
    elif args.command == "links":
        from .links import links

        print(links(args.address, args.branch, args.hub))
    else:
        from .export import export

        view = "worksheet" if args.worksheet else "handout" if args.handout else "key"
        lectures, chosen = _plans_and_lessons(args.lessons) if args.lessons else ([], lessons.all_lessons())
        export(args.folder, lectures, chosen, view)


def _plans_and_lessons(words: list[str]) -> tuple[list[Path], list[Path]]:
    from .lectern import plans

    found = {word: plans.find(word) for word in words}
    named = [word for word, plan in found.items() if not plan]
    return list(dict.fromkeys(filter(None, found.values()))), lessons.find_each(named) if named else []


def start() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a letter; `links` prints Markdown
        sys.stdout.reconfigure(errors="xmlcharrefreplace" if sys.argv[1:2] == ["links"] else "replace")
    try:
        main(sys.argv[1:])
    except OSError as error:
        sys.exit(f"That could not be done: {error}")
