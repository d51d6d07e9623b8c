"""The address of the course's public repository, and of a lesson on Binder."""

import re
import subprocess
import sys
from itertools import takewhile
from urllib.parse import SplitResult, quote, unquote, urlencode, urlsplit

from ..errors import CourseError

_ALIASES = {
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
    "lessons",
    "notebooks",
    "tests",
}


def locate(address: str | None, branch: str | None) -> tuple[str, str, str]:
    """Binder's name for the repository, its web address, and the branch."""
    if branch is not None and not branch.strip():
        raise CourseError("--branch needs the name of a branch.")
    if not address:
        if not (address := _git("remote", "get-url", "origin")):
            raise CourseError("There is no git remote called origin here. Give the repository's address.")
        known = (_git("rev-parse", "--abbrev-ref", name) for name in ("origin/HEAD", "@{upstream}"))
        branch = branch or next((n.removeprefix("origin/") for n in known if n.startswith("origin/")), None)
    spec, repository, page = _public(address)
    return spec, repository, branch or _branch(page)


def on_binder(spec: str, ref: str, page: str, lesson: str) -> str:
    query = urlencode({"urlpath": f"{page}/notebooks/{lesson}"})
    return f"https://mybinder.org/v2/{spec}/{quote(ref)}?{query}"


def _git(*arguments: str) -> str:
    """What git prints; nothing if it fails."""
    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout.decode().strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def split_address(address: str, schemes: tuple[str, ...], complaint: str) -> SplitResult:
    """An address without its user name, password and query. They may be secret, so no error quotes it."""
    try:
        parts = urlsplit(address)
        _ = parts.port  # raises unless it is a number
    except ValueError:
        raise CourseError(complaint) from None
    # An @ after the host is the end of a password that has an unescaped /, ? or # in it.
    is_garbled = address.count("@") != parts.netloc.count("@") or re.search(r"\s", address)
    if parts.scheme not in schemes or not parts.hostname or is_garbled:
        raise CourseError(complaint)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="")


def _public(address: str) -> tuple[str, str, str]:
    """Binder's name for a repository, the web address to clone it from, and the page within it, if any."""
    complaint = "That is not a public repository's address. Give one like https://HOST/OWNER/NAME."
    # git's short form for ssh is [USER@]HOST:PATH. The dot tells a host from a Windows drive.
    address = re.sub(r"^([\w.-]+@[\w.-]+|[\w-]+\.[\w.-]+):(?!//)", r"ssh://\1/", address.strip())
    parts = split_address(address, ("http", "https", "ssh", "git"), complaint)
    host = _ALIASES.get(str(parts.hostname), parts.hostname)
    path, _, page = parts.path.partition("/-/")  # GitLab puts /-/ before a page within a repository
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
    origin = f"{parts.scheme}://{parts.netloc}" if parts.scheme.startswith("http") else f"https://{host}"
    return f"git/{quote(f'{origin}/{path}', safe='')}", f"{origin}/{path}", page


def _branch(page: str) -> str:
    """The branch in a page's path, such as tree/BRANCH/FOLDER or blob/BRANCH/FILE; main if there is none."""
    kind, *words = unquote(page).strip("/").split("/")
    if kind not in ("tree", "blob") or not words:
        return "main"
    # A branch's name may have slashes too, so it is taken to end where one of the course's folders begins.
    first, *rest = words
    rest = rest[:-1] if kind == "blob" else rest
    branch = "/".join([first, *takewhile(lambda word: word not in _TOP_FOLDERS, rest)])
    if branch != first:
        print(f"These links are for the branch {branch}. If that is wrong, give --branch.", file=sys.stderr)
    return branch
