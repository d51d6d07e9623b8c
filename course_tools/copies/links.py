"""`links`: links that open the course on Binder, or pull it onto a JupyterHub."""

import io
import re
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from urllib.parse import urlencode

from ..classroom.addresses import locate, on_binder, split_address
from ..classroom.lessons import all_lessons, first


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", help="the public repository; the git remote by default")
    parser.add_argument("--branch", help="by default, the one in the address, or else the remote's, or main")
    parser.add_argument("--hub", help="the address of your JupyterHub")


def run(options: Namespace) -> None:
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # in Markdown, &#224; stands for a letter that it cannot encode
        sys.stdout.reconfigure(errors="xmlcharrefreplace")
    print(links(options.address, options.branch, options.hub))


def links(address: str | None, branch: str | None, hub: str | None) -> str:
    """Markdown, ready to paste."""
    spec, repository, ref = locate(address, branch)
    binder = partial(on_binder, spec, ref)

    badge = "![Open the course on Binder](https://mybinder.org/badge_logo.svg)"
    lines = [f"[{badge}]({binder('lab/tree', first())})"]
    lines += ["", "| Lesson | Work through it | Present it |", "|---|---|---|"]
    for lesson in all_lessons():
        work, present = binder("lab/tree", lesson.name), binder("voila/render", lesson.name)
        lines.append(f"| {lesson.stem} | [JupyterLab]({work}) | [Voilà]({present}) |")

    # Left to itself, nbgitpuller names the folder after the end of the address, with any ".git".
    folder = repository.rpartition("/")[2].removesuffix(".git")
    start = f"lab/tree/{folder}/notebooks/{first()}"
    pull = urlencode({"repo": repository, "branch": ref, "targetPath": folder, "urlpath": start})
    advice = ":" if hub else ", put its address in front, or give --hub:"
    lines += ["", f"For a JupyterHub with nbgitpuller{advice}", ""]
    return "\n".join([*lines, f"{_hub(hub) if hub else ''}/hub/user-redirect/git-pull?{pull}"])


def _hub(address: str) -> str:
    """The root of a JupyterHub, from the address of any of its pages."""
    complaint = "--hub needs the hub's web address, starting with https://."
    parts = split_address(address.strip(), ("http", "https"), complaint)
    root = re.sub(r"/(hub|user)(/.*)?$", "", parts.path).rstrip("/")
    return parts._replace(path=root).geturl()
