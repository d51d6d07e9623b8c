"""The course installed outside the checkout, from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import course
import pytest
from playwright.sync_api import expect

from . import jupyter


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a new git repository, with the checkpoint that opening a lesson leaves."""
    clutter = shutil.ignore_patterns(".*", "__pycache__")
    folder = shutil.copytree(course.ROOT, tmp_path_factory.mktemp("source") / "course", ignore=clutter)
    shutil.copy(course.ROOT / ".gitignore", folder)
    shutil.copytree(course.NOTEBOOKS, folder / "notebooks" / ".ipynb_checkpoints", dirs_exist_ok=True)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test"],
    ):
        run("git", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_the_package_the_lessons_and_the_template_and_nothing_else(wheel, source):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    package = {path.relative_to(source).as_posix() for path in source.glob("course_*/**/*") if path.is_file()}
    notebooks = {f"course_tools/shipped/notebooks/{name}.ipynb" for name in course.LESSONS}
    notebooks.add("course_tools/shipped/lessons/list.toml")
    notebooks |= {f"course_tools/shipped/lectures/{plan.name}" for plan in source.glob("lectures/*.md")}
    assert package | notebooks <= names
    rest = sorted(name.partition("/data/")[2] for name in names - package - notebooks)
    template = sorted(path.name for path in source.glob("course_tools/lectern/templates/lectern/*"))
    assert rest == [f"share/jupyter/voila/templates/lectern/{name}" for name in template]


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_lab_puts_the_lessons_in_a_folder_keeps_work_and_opens_lesson_0(kind, wheel, source, tmp_path, page):
    # A new environment, which borrows this one's libraries but not its link to the checkout.
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    where = {"base": str(tmp_path / "env")}
    python = Path(sysconfig.get_path("scripts", "venv", where), "python")
    Path(sysconfig.get_path("purelib", "venv", where), "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )
    given = wheel if kind == "wheel" else f"git+{source.as_uri()}"
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        given,
        cwd=tmp_path,
    )

    work = tmp_path / "my work"
    work.mkdir()
    (work / "02_overfitting.ipynb").write_text("torn")
    shared = Path(sys.prefix, "share", "jupyter")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("JUPYTERLAB_DIR", str(shared / "lab"))
        patch.setenv("JUPYTER_PATH", str(shared) + os.pathsep + os.environ.get("JUPYTER_PATH", ""))
        with jupyter.serve(tmp_path, tmp_path, [python, "-m", "course_utils", "lab", work]) as address:
            page.goto(address(""))
            jupyter.wait_for_kernel(page)
            jupyter.run_all(page)
            demo = jupyter.demo(page, "first_fit")
            jupyter.slider(demo, "degree").press("End")
            expect(jupyter.readout(demo)).to_contain_text("Degree 7")
            assert str(tmp_path) in jupyter.in_kernel(
                page, "import course_utils; print(course_utils.__file__)"
            )
    assert sorted(path.stem for path in work.glob("*.ipynb")) == sorted(course.LESSONS)
    assert (work / "02_overfitting.ipynb").read_text() == "torn"
    assert "02_overfitting.ipynb cannot be read" in (tmp_path / "server.log").read_text()
