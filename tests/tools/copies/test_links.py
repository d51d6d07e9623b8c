"""The links have the forms that BinderHub, Voilà and nbgitpuller read, and never hold a secret."""

import os
import re
import subprocess
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from course_tools.classroom.lessons import FOLDER, all_lessons
from course_tools.cli import main
from course_tools.copies.links import links
from course_tools.errors import CourseError

GITHUB = "https://github.com/OWNER/NAME"
START = "urlpath=lab%2Ftree%2Fnotebooks%2F00_start_here.ipynb"


@pytest.fixture(autouse=True)
def outside_any_repository(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_CONFIG_COUNT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)  # a url.insteadOf there would rewrite the remote
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


def git(*arguments: str) -> None:
    subprocess.run(["git", *arguments], check=True, capture_output=True)


def query(link: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(link).query))


def pull_link(text: str) -> str:
    return text.splitlines()[-1]


def test_the_badge_opens_lesson_0() -> None:
    assert links(GITHUB, "main", None).splitlines()[0] == (
        "[![Open the course on Binder](https://mybinder.org/badge_logo.svg)]"
        f"(https://mybinder.org/v2/gh/OWNER/NAME/main?{START})"
    )


@pytest.mark.parametrize(("label", "page"), [("JupyterLab", "lab/tree/"), ("Voilà", "voila/render/")])
def test_every_lesson_has_a_link_to_its_file(label: str, page: str) -> None:
    found = re.findall(rf"\[{label}\]\((\S+)\)", links(GITHUB, "main", None))
    paths = [FOLDER.parent / query(link)["urlpath"].removeprefix(page) for link in found]
    assert paths and paths == all_lessons()


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/OWNER/NAME.git",
        "https://github.com/OWNER/NAME/",
        "https://www.GitHub.com/OWNER/NAME/tree/main/notebooks?tab=readme#top",
        "git@github.com:OWNER/NAME.git",
        "github.com:OWNER/NAME.git",
        "ssh://git@github.com/OWNER/NAME.git",
        "ssh://git@ssh.github.com:443/OWNER/NAME.git",
        "git://github.com/OWNER/NAME.git",
    ],
)
def test_every_spelling_of_a_remote_gives_the_same_links(
    address: str, capsys: pytest.CaptureFixture[str]
) -> None:
    git("init")
    git("remote", "add", "origin", address)
    main(["links"])
    assert capsys.readouterr().out == links(GITHUB, "main", None) + "\n"


@pytest.mark.parametrize(
    ("address", "spec", "clone"),
    [
        (GITHUB, "gh/OWNER/NAME", GITHUB),
        (
            "git@gitlab.com:OWNER/SUB/NAME.git",
            "gl/OWNER%2FSUB%2FNAME",
            "https://gitlab.com/OWNER/SUB/NAME.git",
        ),
        ("https://gitlab.com/OWNER/NAME/-/tree/main", "gl/OWNER%2FNAME", "https://gitlab.com/OWNER/NAME.git"),
        (
            "https://git.example:8443/OWNER/NAME.git",
            "git/https%3A%2F%2Fgit.example%3A8443%2FOWNER%2FNAME.git",
            "https://git.example:8443/OWNER/NAME.git",
        ),
        (
            "ssh://git@git.example:2222/OWNER/NAME",
            "git/https%3A%2F%2Fgit.example%2FOWNER%2FNAME",
            "https://git.example/OWNER/NAME",
        ),
    ],
)
def test_each_provider(address: str, spec: str, clone: str) -> None:
    text = links(address, "main", None)
    assert f"(https://mybinder.org/v2/{spec}/main?{START})" in text
    assert query(pull_link(text)) == {
        "repo": clone,
        "branch": "main",
        "targetPath": "NAME",
        "urlpath": "lab/tree/NAME/notebooks/00_start_here.ipynb",
    }


def test_a_branch_is_escaped(capsys: pytest.CaptureFixture[str]) -> None:
    main(["links", GITHUB, "--branch", "term/(b)#2"])
    text = capsys.readouterr().out
    assert "/gh/OWNER/NAME/term/%28b%29%232?" in text
    assert query(pull_link(text))["branch"] == "term/(b)#2"


@pytest.mark.parametrize(
    "repository", [GITHUB, "https://gitlab.com/OWNER/SUB/NAME/-", "https://git.example/A/B/-"]
)
@pytest.mark.parametrize(
    ("page", "branch"),
    [
        ("tree/spring", "spring"),
        ("tree/spring/?ref_type=heads", "spring"),
        ("tree/spring/notebooks", "spring"),
        ("blob/spring/README.md", "spring"),
        ("blob/2027/spring/notebooks/02_overfitting.ipynb", "2027/spring"),
        ("tree/2027%2Fspring", "2027/spring"),
        ("tree/docs", "docs"),
        ("tree", "main"),
        ("issues/3", "main"),
    ],
)
def test_the_address_of_a_page_gives_its_branch(repository, page, branch, capsys):
    main(["links", f"{repository}/{page}"])
    printed = capsys.readouterr()
    assert printed.out == links(repository.removesuffix("/-"), branch, None) + "\n"
    assert ("give --branch" in printed.err) == ("/" in branch)


def test_a_branch_that_is_given_outranks_the_address():
    assert links(f"{GITHUB}/tree/spring", "main", None) == links(GITHUB, None, None)


@pytest.mark.parametrize("root", ["https://hub.example", "http://hub.example:8000/jupyter"])
@pytest.mark.parametrize("page", ["", "/", "/hub", "/hub/login?next=%2Fhub%2F", "/user/ada/lab"])
def test_any_page_of_a_hub_names_it(root: str, page: str) -> None:
    assert pull_link(links(GITHUB, "main", root + page)).startswith(
        f"{root}/hub/user-redirect/git-pull?repo="
    )


def test_with_no_hub_none_is_invented() -> None:
    assert pull_link(links(GITHUB, "main", None)).startswith("/hub/user-redirect/git-pull?")


@pytest.mark.parametrize("host", ["github.com", "gitlab.com", "git.example"])
@pytest.mark.parametrize("login", ["SECRET", "ada:SECRET", "ada@school.example:SECRET"])
def test_credentials_are_left_out(host: str, login: str) -> None:
    git("init")
    git("remote", "add", "origin", f"https://{login}@{host}/OWNER/NAME.git?token=SECRET")
    text = links(None, "main", f"https://{login}@hub.example/?token=SECRET")
    assert text == links(f"https://{host}/OWNER/NAME.git", "main", "https://hub.example")


@pytest.mark.parametrize(
    "address",
    [
        "NAME",
        "OWNER/NAME",
        "/home/ada/NAME",
        "../NAME.git",
        r"C:\courses\NAME",
        "file:///home/ada/NAME",
        "https://",
        "https://git.example",
        "https://github.com/OWNER",
        "https://gitlab.com/OWNER",
        "https://[git.example/OWNER/NAME",
        "https://git.example/OWNER/TWO WORDS",
        "ftp://ada:SECRET@git.example/OWNER/NAME",
        "https://ada:SECRET/1@git.example/OWNER/NAME",
        "https://SECRET/1@git.example/OWNER/NAME",
        "https://ada:1/SECRET#@git.example/OWNER/NAME",
    ],
)
def test_a_bad_address_is_refused_with_an_example(address: str) -> None:
    with pytest.raises(CourseError, match="/OWNER/NAME") as refusal:
        links(address, "main", None)
    assert "SECRET" not in str(refusal.value)


@pytest.mark.parametrize("hub", ["hub.example", "https://", "ada:SECRET@hub.example"])
def test_a_bad_hub_is_refused(hub: str) -> None:
    with pytest.raises(CourseError, match="--hub") as refusal:
        links(GITHUB, "main", hub)
    assert "SECRET" not in str(refusal.value)


def test_an_empty_branch_is_refused() -> None:
    with pytest.raises(CourseError, match="--branch"):
        links(GITHUB, "", None)


@pytest.mark.parametrize("lacking", ["repository", "remote", "git"])
def test_with_no_remote_it_asks_for_the_address(lacking: str, monkeypatch: pytest.MonkeyPatch) -> None:
    if lacking == "remote":
        git("init")
    elif lacking == "git":
        monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="Give the repository's address"):
        main(["links"])


def test_the_links_for_a_remote_name_the_branch_that_was_pushed() -> None:
    git("init", "-b", "master")
    git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "--allow-empty", "-m", "First")
    git("remote", "add", "origin", GITHUB)
    git("update-ref", "refs/remotes/origin/master", "HEAD")
    git("branch", "--set-upstream-to", "origin/master")
    assert "gh/OWNER/NAME/master?" in links(None, None, None)
    assert "gh/OWNER/NAME/fall?" in links(None, "fall", None)
