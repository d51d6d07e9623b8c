"""The address of the course's public repository, and of a lesson on Binder."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlencode, urlsplit

from .. import git
from ..errors import CourseError

_HOST_ALIASES = {
    "www.github.com": "github.com",
    "ssh.github.com": "github.com",
    "www.gitlab.com": "gitlab.com",
    "altssh.gitlab.com": "gitlab.com",
}
_TOP_FOLDERS = {
    "benchmarks",
    "binder",
    "bootstrap",
    "course_practice",
    "course_tools",
    "course_utils",
    "docs",
    "lectures",
    "lessons",
    "notebooks",
    "tests",
}
# git's short form for ssh is [USER@]HOST:PATH. With no user, the dot tells a host from a Windows drive.
_SHORT_SSH = re.compile(r"^([\w.-]+@[\w.-]+|[\w-]+\.[\w.-]+):(?!//)")


@dataclass(frozen=True)
class Repository:
    binder_name: str  # such as gh/OWNER/NAME
    address: str  # to clone it from
    branch: str


def locate(address: str | None, branch: str | None) -> Repository:
    """The repository at this address; by default, the git remote of the current folder."""
    if branch is not None and not branch.strip():
        raise CourseError("--branch needs the name of a branch.")
    if not address:
        address = git.ask(Path(), "remote", "get-url", "origin")
        if not address:
            raise CourseError("There is no git remote called origin here. Give the repository's address.")
        branch = branch or _pushed_branch()
    binder_name, clone_address, page = _read_address(address)
    return Repository(binder_name, clone_address, branch or _branch_of_page(page))


def on_binder(repository: Repository, page: str, lesson: str) -> str:
    """`page` is the part of a Jupyter address that chooses the application, such as lab/tree."""
    query = urlencode({"urlpath": f"{page}/notebooks/{lesson}"})
    return f"https://mybinder.org/v2/{repository.binder_name}/{quote(repository.branch)}?{query}"


def split_address(address: str, schemes: tuple[str, ...], complaint: str) -> SplitResult:
    """An address without its user name, password and query. They may be secret, so no error quotes it."""
    try:
        pieces = urlsplit(address)
        _ = pieces.port  # raises unless it is a number
    except ValueError:
        raise CourseError(complaint) from None
    # An @ after the host is the end of a password that has an unescaped /, ? or # in it.
    has_stray_at = address.count("@") != pieces.netloc.count("@")
    if pieces.scheme not in schemes or not pieces.hostname or has_stray_at or re.search(r"\s", address):
        raise CourseError(complaint)
    return pieces._replace(netloc=pieces.netloc.rpartition("@")[2], query="", fragment="")


def _pushed_branch() -> str | None:
    """The remote's default branch, or else the one that the current branch follows."""
    for reference in ("origin/HEAD", "@{upstream}"):
        name = git.ask(Path(), "rev-parse", "--abbrev-ref", reference)
        if name.startswith("origin/"):
            return name.removeprefix("origin/")
    return None


def _read_address(address: str) -> tuple[str, str, str]:
    """Binder's name for a repository, the web address to clone it from, and the page within it, if any."""
    complaint = "That is not a public repository's address. Give one like https://HOST/OWNER/NAME."
    address = _SHORT_SSH.sub(r"ssh://\1/", address.strip())
    pieces = split_address(address, ("http", "https", "ssh", "git"), complaint)
    host = _HOST_ALIASES.get(str(pieces.hostname), pieces.hostname)
    path, _, page = pieces.path.partition("/-/")  # GitLab puts /-/ before a page within a repository
    path = path.strip("/")
    if not path:
        raise CourseError(complaint)
    if host in ("github.com", "gitlab.com") and "/" not in path:
        raise CourseError(f"That address needs both parts: https://{host}/OWNER/NAME.")

    if host == "github.com":
        owner, name, *rest = path.split("/")
        name = f"{owner}/{name.removesuffix('.git')}"
        return f"gh/{name}", f"https://github.com/{name}", "/".join(rest)
    if host == "gitlab.com":
        name = path.removesuffix(".git")
        return f"gl/{quote(name, safe='')}", f"https://gitlab.com/{name}.git", page
    if pieces.scheme in ("http", "https"):
        clone_address = f"{pieces.scheme}://{pieces.netloc}/{path}"
    else:
        clone_address = f"https://{host}/{path}"
    return f"git/{quote(clone_address, safe='')}", clone_address, page


def _branch_of_page(page: str) -> str:
    """The branch in a page's path, such as tree/BRANCH/FOLDER or blob/BRANCH/FILE; main if there is none."""
    kind, *words = unquote(page).strip("/").split("/")
    if kind not in ("tree", "blob") or not words:
        return "main"
    branch, *rest = words
    if kind == "blob":
        rest = rest[:-1]  # the file's name
    # A branch's name may have slashes too, so it is taken to end where one of the course's folders begins.
    for word in rest:
        if word in _TOP_FOLDERS:
            break
        branch += f"/{word}"
    if "/" in branch:
        print(f"These links are for the branch {branch}. If that is wrong, give --branch.", file=sys.stderr)
    return branch
