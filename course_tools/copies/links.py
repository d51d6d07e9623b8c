"""`links`: links that open the course on Binder, or pull it onto a JupyterHub."""

import io
import re
import sys
from argparse import ArgumentParser, Namespace
from urllib.parse import urlencode

from ..classroom import lessons
from ..classroom.addresses import Repository, locate, on_binder, split_address

_PAGE_OF_A_HUB = re.compile(r"/(hub|user)(/.*)?$")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", help="the public repository; the git remote by default")
    parser.add_argument("--branch", help="by default, the one in the address, or else the remote's, or main")
    parser.add_argument("--hub", help="the address of your JupyterHub")


def run(options: Namespace) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # In Markdown, &#224; can stand for a letter that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="xmlcharrefreplace")
    print(links(options.address, options.branch, options.hub))


def links(address: str | None, branch: str | None, hub: str | None) -> str:
    """Markdown, ready to paste."""
    repository = locate(address, branch)
    return "\n\n".join([_badge(repository), _table(repository), _hub_link(repository, hub)])


def _badge(repository: Repository) -> str:
    image = "![Open the course on Binder](https://mybinder.org/badge_logo.svg)"
    return f"[{image}]({on_binder(repository, 'lab/tree', lessons.first())})"


def _table(repository: Repository) -> str:
    rows = ["| Lesson | Work through it | Present it |", "|---|---|---|"]
    for lesson in lessons.all_lessons():
        work = on_binder(repository, "lab/tree", lesson.name)
        present = on_binder(repository, "voila/render", lesson.name)
        rows.append(f"| {lesson.stem} | [JupyterLab]({work}) | [Voilà]({present}) |")
    return "\n".join(rows)


def _hub_link(repository: Repository, hub: str | None) -> str:
    # Left to itself, nbgitpuller names the folder after the end of the address, with any ".git".
    folder = repository.address.rpartition("/")[2].removesuffix(".git")
    query = {
        "repo": repository.address,
        "branch": repository.branch,
        "targetPath": folder,
        "urlpath": f"lab/tree/{folder}/notebooks/{lessons.first()}",
    }
    link = f"/hub/user-redirect/git-pull?{urlencode(query)}"
    if hub:
        return f"For a JupyterHub with nbgitpuller:\n\n{_root_of_hub(hub)}{link}"
    return f"For a JupyterHub with nbgitpuller, put its address in front, or give --hub:\n\n{link}"


def _root_of_hub(address: str) -> str:
    """From the address of any of its pages."""
    complaint = "--hub needs the hub's web address, starting with https://."
    pieces = split_address(address.strip(), ("http", "https"), complaint)
    root = _PAGE_OF_A_HUB.sub("", pieces.path).rstrip("/")
    return pieces._replace(path=root).geturl()
