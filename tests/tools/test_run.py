"""run.py, on a small project with an index of its own. Its `course_tools` only echoes its arguments."""

import json
import os
import platform
import runpy
import shutil
import ssl
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import course
import pytest
import uv

from bootstrap import environment
from bootstrap.pip_settings import uv_settings

PYPROJECT = """
[project]
name = "small"
version = "1"
dependencies = ["lib"]
optional-dependencies = { dev = ["pytest"], author = [], homework = [], book = [], quiz = [] }
"""
ECHO = "import sys, lib; print(lib.VERSION, sys.argv[1:]); sys.exit(3)"


def publish(index, name, version, files):
    info = f"{name}-{version}.dist-info"
    files = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    (index / name).mkdir(exist_ok=True)
    with zipfile.ZipFile(index / name / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, content in files.items():
            if isinstance(content, Path):
                wheel.write(content, path)
            else:
                wheel.writestr(path, content)
    links = (f'<a href="{wheel.name}">{wheel.name}</a>' for wheel in (index / name).glob("*.whl"))
    (index / name / "index.html").write_text("".join(links))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder, real_uv = tmp_path_factory.mktemp("index"), Path(uv.find_uv_bin())
    publish(folder, "uv", "1", {f"uv-1.data/scripts/{real_uv.name}": real_uv})
    publish(folder, "pip", "1", {})
    publish(folder, "pytest", "1", {"pytest.py": "print('testing')"})
    # Their sizes differ, since Python keeps a file's bytecode if it changes within a second to the same size.
    for version in "123":
        publish(folder, "lib", version, {"lib.py": f"VERSION = {version}" + "\n" * int(version)})
    return folder


@pytest.fixture
def project(tmp_path, index, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_", "PYTHONPATH"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.as_uri())
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_LINK_MODE", "copy")
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    folder = tmp_path / "José's folder"
    for part in ("bootstrap", "course_tools/lectern/templates"):
        shutil.copytree(course.ROOT / part, folder / part)
    shutil.copy(course.ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "constraints.txt").write_text("lib==1\nuv==1\n")
    for name in ("__init__.py", "cli.py", "errors.py"):
        shutil.copy(course.ROOT / "course_tools" / name, folder / "course_tools")
    (folder / "course_tools/__main__.py").write_text(ECHO)
    return folder


def start(project, *arguments):
    """From another folder, so that nothing is found merely by lying in the working directory."""
    command = [sys.executable, project / "run.py", *arguments]
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    return subprocess.Popen(command, cwd=project.parent, **pipes)


def run(project, *arguments):
    return start(project, *arguments).communicate()[0]


def packages(project):
    return next(project.glob(".venv/**/site-packages"))


def test_the_first_run_installs_and_later_ones_only_forward(project):
    first = run(project, "--port", "9000")
    assert "Installing" in first and first.endswith("1 ['lab', '--port', '9000']\n")
    again = start(project, "present", "5")
    assert (again.communicate()[0], again.returncode) == ("1 ['present', '5']\n", 3)
    assert (project / ".venv/share/jupyter/voila/templates/lectern/conf.json").exists()


def test_help_groups_the_commands_and_installs_nothing(project):
    groups = run(project, "--help").split("\n\nFor ")[1:4]
    assert [group.partition(":")[0] for group in groups] == ["students", "instructors", "authors"]
    for group, command in zip(groups, ["update", "nbgrader", "refresh"]):
        assert f"\n  {command} " in group
    assert "no command called 'presnt'" in run(project, "presnt", "5")
    assert not (project / ".venv").exists() and not (project / ".installer").exists()


def test_an_editor_finds_the_course_by_an_ascii_pth_file_and_the_start_does_not_need_it(project):
    run(project)
    moved = project.rename(project.with_name("Ágnes"))
    (link,) = packages(moved).glob("course*.pth")
    command = [moved / ".venv" / environment.IN_VENV, "-m", "course_tools"]
    assert link.read_bytes().isascii() and subprocess.run(command, cwd=moved.parent).returncode == 3
    link.unlink()
    assert run(moved) == "1 ['lab']\n"


def test_only_the_tests_bring_the_development_tools_and_failing_to_get_them_harms_nothing(project):
    run(project)
    assert not (packages(project) / "pytest.py").exists()
    with pytest.MonkeyPatch.context() as offline:
        offline.setenv("PIP_NO_INDEX", "1")
        assert "run the same command again" in run(project, "test")
        assert run(project) == "1 ['lab']\n"
    assert run(project, "test").endswith("testing\n")


def test_a_venv_made_by_an_earlier_release_is_upgraded_and_keeps_what_the_student_added(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project / ".venv"], check=True)
    (project / ".venv/installed.txt").write_text("0" * 64)
    (packages(project) / "mine.py").touch()
    assert run(project).endswith("1 ['lab']\n")
    (project / "constraints.txt").write_text("lib==2\nuv==1\n")
    assert run(project).endswith("2 ['lab']\n") and (packages(project) / "mine.py").exists()


def test_an_install_that_is_cut_short_is_redone_even_if_its_packages_look_installed(project):
    script = project / "bootstrap/environment.py"
    whole = script.read_text(encoding="utf-8")
    script.write_text(whole + "\ndef link_course():\n    raise KeyboardInterrupt\n", encoding="utf-8")
    assert "interrupted" in run(project)
    script.write_text(whole, encoding="utf-8")
    (packages(project) / "lib.py").unlink()
    assert run(project).endswith("1 ['lab']\n")
    assert environment.UNFINISHED not in json.loads((project / ".venv/installed.json").read_text()).values()


def test_of_two_runs_at_once_one_installs_and_both_start(project):
    outputs = [process.communicate()[0] for process in [start(project), start(project)]]
    assert all(output.endswith("1 ['lab']\n") for output in outputs)
    assert sum("Installing the course" in output for output in outputs) == 1


def pretend_to_be_unsupported(project):
    with open(project / "bootstrap/environment.py", "a", encoding="utf-8") as script:
        script.write("\nsys.executable, real = 'unsupported', sys.executable\n")
        script.write("def find_pip():\n    return [real, '-m', 'pip']\n")


@pytest.fixture
def mirror(project, tmp_path, monkeypatch):
    """Where uv gets its Pythons, on a machine that has none that will do. It lists what was asked for."""
    asked, folder = [], tmp_path / "mirror"
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    pretend_to_be_unsupported(project)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("UV_PYTHON_INSTALL_MIRROR", url)
        monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "automatic")
        monkeypatch.setenv("UV_PYTHON_PREFERENCE", "only-managed")
        monkeypatch.setenv("UV_PYTHON_INSTALL_DIR", str(tmp_path / "pythons"))
        yield SimpleNamespace(url=url, folder=folder, asked=asked)
        server.shutdown()


def test_an_unsupported_python_hands_over_to_one_that_is_installed(project, monkeypatch):
    pretend_to_be_unsupported(project)
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys._base_executable).parent), os.environ["PATH"]]))
    output = run(project)
    assert "cannot run on Python" in output and output.endswith("1 ['lab']\n")


def test_with_no_other_python_uv_asks_for_3_14_and_a_failure_says_what_to_install(project, mirror):
    assert run(project).endswith("run this again.\n")
    assert "/cpython-3.14." in mirror.asked[0] and "freethreaded" not in mirror.asked[0]


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in for a download is a Linux one")
def test_the_course_starts_on_the_python_that_was_downloaded(project, mirror, tmp_path, monkeypatch):
    """uv knows the hashes of the real downloads, so it is given a list of its own, which has this Python."""
    major, minor, patch = sys.version_info[:3]
    (stand_in := tmp_path / "python/bin" / f"python{major}.{minor}").parent.mkdir(parents=True)
    stand_in.write_text(f'#!/bin/sh\nexec "{sys._base_executable}" "$@"\n')
    stand_in.chmod(0o755)
    (library := tmp_path / "python/lib" / stand_in.name).mkdir(parents=True)
    (library / "_sysconfigdata__linux.py").write_text(
        "# system configuration generated and used by the sysconfig module\nbuild_time_vars = {}\n"
    )
    shutil.make_archive(mirror.folder / "python", "gztar", tmp_path, "python")
    entry = dict(name="cpython", os="linux", libc="gnu", major=major, minor=minor, patch=patch)
    entry |= dict(arch={"family": platform.machine()}, url=f"{mirror.url}/python.tar.gz")
    (tmp_path / "list.json").write_text(json.dumps({"this": entry}))
    monkeypatch.delenv("UV_PYTHON_INSTALL_MIRROR")
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS_JSON_URL", str(tmp_path / "list.json"))
    output = run(project)
    assert output.endswith("1 ['lab']\n") and mirror.asked == ["/python.tar.gz"], output


def test_uv_takes_the_request_for_a_supported_python_to_mean_this_one():
    command = [uv.find_uv_bin(), "python", "find", "--no-project", environment.WANTED]
    found = subprocess.run(
        command, env=os.environ | {"VIRTUAL_ENV": sys.prefix}, capture_output=True, text=True
    )
    assert environment.is_supported(found.stdout.strip()), found.stderr


@pytest.mark.parametrize("minor, supported", [(10, False), (11, True), (14, True), (15, False)])
def test_python_3_11_to_3_14_is_supported(monkeypatch, minor, supported):
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with pytest.raises(SystemExit) as stop:
        exec(environment.IS_SUPPORTED, {})
    assert stop.value.code == (not supported)


def test_a_python_too_old_to_hand_over_is_told_which_to_get(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 8, 1))
    with pytest.raises(SystemExit, match="Install Python 3.14"):
        runpy.run_path(str(course.ROOT / "run.py"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the test's certificate")
def test_an_index_and_a_certificate_in_pip_s_configuration_file_are_used(
    project, index, tmp_path, monkeypatch
):
    def certify(name, *options):
        files = ["-keyout", f"{name}.key", "-out", f"{name}.pem", "-subj", f"/CN={name}"]
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *files, *options]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    certify("campus", "-addext", "keyUsage=keyCertSign")
    leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    certify("mirror", "-CA", "campus.pem", "-CAkey", "campus.key", *leaf)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "mirror.pem", tmp_path / "mirror.key")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=index)) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = [f"index_url = https://127.0.0.1:{server.server_port}/", f"cert = {tmp_path}/campus.pem"]
        (tmp_path / "pip.conf").write_text("\n".join(["[global]", *settings, "find-links = no-such-folder"]))
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
        for name in ("PIP_INDEX_URL", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
            monkeypatch.delenv(name, raising=False)
        output = run(project)
        server.shutdown()
    assert output.endswith("1 ['lab']\n"), output


def test_pip_s_settings_keep_their_order_of_rank_and_uv_s_own_come_first(project, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[global]\ntimeout = 5\nproxy = http://a.invalid\ntrusted-host =\n  a.invalid\n  b.invalid\n"
        "[install]\ntimeout = 7.5\nproxy = http://b.invalid\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_PROXY", "http://c.invalid")
    monkeypatch.setenv("UV_DEFAULT_INDEX", "mine")
    variables, _ = uv_settings([sys.executable, "-m", "pip"])
    names = ["UV_HTTP_TIMEOUT", "HTTPS_PROXY", "UV_INSECURE_HOST", "UV_DEFAULT_INDEX"]
    assert [variables[name] for name in names] == ["7", "http://c.invalid", "a.invalid b.invalid", "mine"]
