"""run.py, on a small project whose install is quick: its `course_utils` only echoes its arguments."""

import runpy
import shutil
import subprocess
import sys

import course
import pytest


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a folder with spaces"
    folder.mkdir()
    shutil.copy(course.ROOT / "run.py", folder)
    (folder / "pyproject.toml").touch()
    (folder / "requirements.txt").touch()
    (folder / "course_utils.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    return folder


def run(project, *arguments):
    return subprocess.run([sys.executable, "run.py", *arguments], cwd=project, capture_output=True, text=True)


def test_a_failed_install_says_so_the_next_run_recovers_and_later_ones_only_forward(project):
    (project / "requirements.txt").write_text("./missing-folder")
    failed = run(project)
    assert failed.returncode == 1 and "run the same command again" in failed.stderr

    (project / "requirements.txt").write_text("")
    recovered = run(project, "--port", "9000")
    assert "Installing" in recovered.stdout and "['lab', '--port', '9000']" in recovered.stdout

    again = run(project, "present", "5")
    assert (again.stdout, again.returncode) == ("['present', '5']\n", 3)


def test_new_pins_are_installed_and_an_interrupted_install_is_not_taken_for_finished(project, monkeypatch):
    script = runpy.run_path(str(project / "run.py"))
    script["VENV"].mkdir()
    script["STAMP"].write_text(script["fingerprint"]())
    (project / "requirements.txt").write_text("# new pins")
    assert script["STAMP"].read_text() != script["fingerprint"]()

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("venv.create", interrupt)
    with pytest.raises(SystemExit, match="interrupted"):
        script["main"]([])
    assert not script["STAMP"].exists()


def test_an_old_python_is_told_which_to_get(project, monkeypatch):
    script = runpy.run_path(str(project / "run.py"))
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match="needs Python 3.11"):
        script["main"]([])
    assert not script["VENV"].exists()
