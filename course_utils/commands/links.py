"""Links that open the course on Binder, or pull it onto a JupyterHub."""

import re
import subprocess
from urllib.parse import quote, urlencode, urlsplit

from .lessons import FIRST, all_lessons


def links(address: str | None, branch: str, hub: str | None) -> str:
    """Markdown, ready to paste."""
    host, path, repository = _public(address or _remote())
    if host == "github.com":
        spec = f"gh/{'/'.join(path.split('/')[:2])}"
        repository = f"https://github.com/{spec[3:]}"
    else:
        spec = f"gl/{quote(path, safe='')}" if host == "gitlab.com" else f"git/{quote(repository, safe='')}"

    def binder(page: str, lesson: str) -> str:
        query = urlencode({"urlpath": f"{page}/notebooks/{lesson}"})
        return f"https://mybinder.org/v2/{spec}/{quote(branch, safe='')}?{query}"

    clone = repository.rpartition("/")[2].removesuffix(".git")
    pull = urlencode({"repo": repository, "urlpath": f"lab/tree/{clone}/notebooks/{FIRST}", "branch": branch})
    lines = [
        f"[![Open the course on Binder](https://mybinder.org/badge_logo.svg)]({binder('lab/tree', FIRST)})"
    ]
    lines += ["", "| Lesson | Work through it | Present it |", "|---|---|---|"]
    for lesson in all_lessons():
        work, present = binder("lab/tree", lesson.name), binder("voila/render", lesson.name)
        lines.append(f"| {lesson.stem} | [JupyterLab]({work}) | [Voilà]({present}) |")
    if hub and not re.match(r"https?://\w", hub):
        raise SystemExit(f"--hub needs the hub's web address, starting with https://; got {hub!r}.")
    lines += [
        "",
        "For a JupyterHub with nbgitpuller" + (":" if hub else ", put its address in front, or give --hub:"),
    ]
    return "\n".join(
        [*lines, "", f"{(hub or '').rstrip('/').removesuffix('/hub')}/hub/user-redirect/git-pull?{pull}"]
    )


def _remote() -> str:
    try:
        return subprocess.run(
            ["git", "remote", "get-url", "origin"], capture_output=True, text=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit(
            "There is no git remote called origin here. Give the repository's address."
        ) from None


def _public(address: str) -> tuple[str, str, str]:
    """The host, the path and the web address of a repository, with no user name or password."""
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", address.strip()))
    path = parts.path.strip("/")
    if parts.scheme not in ("http", "https", "ssh", "git") or not parts.hostname or not path:
        raise SystemExit("That is not a public repository's address. Give one like https://HOST/OWNER/NAME.")
    if parts.hostname == "github.com" and "/" not in path:
        raise SystemExit("A GitHub address needs both parts: https://github.com/OWNER/NAME.")
    is_web = parts.scheme.startswith("http")
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if is_web else f"https://{parts.hostname}"
    return parts.hostname, path.removesuffix(".git"), f"{origin}/{path}"
