"""The install that docs/demos.md gives for Colab, and a lesson on the versions that Colab has."""

import json
import os
import re
import shlex
import subprocess
import sys

import course
import nbformat
import pytest
from nbformat.v4 import new_code_cell

from course_tools.notebooks import running

# From pip-freeze.txt in googlecolab/backend-info: what the demos run on, and what those versions need.
COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "jupyter_client": "7.4.9",
    "matplotlib": "3.10.0",
    "traitlets": "5.7.1",
    "entrypoints": "0.4.2",
    "nest-asyncio": "1.6.0",
    "backcall": "0.2.0",
    "ipython-genutils": "0.2.0",
    "pickleshare": "0.7.5",
    "decorator": "4.4.2",
}
PLAY = """
import json, ipykernel, ipywidgets
from course_utils.live.testing import tour_all

tour_all()
overfit.reset()
event = {"number": 1, "control": "degree", "value": 7}
request = {"page": "p", "number": 1, "time": 0, "alone": True, "whole": False, "events": [event]}
message = {"content": {"data": {"method": "custom", "content": request}}, "buffers": []}
overfit.picture.comm.handle_msg(message)
models = {widget._model_name for widget in ipywidgets.Widget.widgets.values()}
versions = [ipywidgets.__version__, ipykernel.__version__]
print(json.dumps([*versions, overfit.values["degree"], overfit.error, [*models]]))
"""


def pip(*arguments):
    command = [sys.executable, "-m", "pip", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_documented_install_brings_the_course_and_nothing_else():
    page = (course.ROOT / "docs/demos.md").read_text(encoding="utf-8")
    *words, _address = shlex.split(re.search(r"^%pip (.*)", page, re.M)[1])
    dry = ["--dry-run", "--ignore-installed", "--no-index", "--no-build-isolation", "--quiet", "--report=-"]
    done = pip(*words, *dry, course.ROOT)
    assert done.returncode == 0, done.stderr
    assert [each["metadata"]["name"] for each in json.loads(done.stdout)["install"]] == [
        "lines-lifts-and-margins"
    ]


@pytest.mark.network
def test_a_lesson_runs_and_answers_its_page_on_colab_s_versions(tmp_path, monkeypatch):
    pins = [f"{name}=={version}" for name, version in COLAB.items()]
    done = pip("install", "--no-deps", "--no-compile", "--retries=1", "--target", tmp_path / "colab", *pins)
    if done.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"They could not be fetched: {done.stderr}")
    spec = tmp_path / "kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    start = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "colab"), str(course.ROOT)])}
    spec.write_text(json.dumps({"argv": start, "env": env, "display_name": "Colab", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))

    notebook = nbformat.read(course.NOTEBOOKS / "02_overfitting.ipynb", as_version=4)
    notebook.cells.append(new_code_cell(PLAY))
    running.run(notebook, tmp_path, timeout=300)
    *seen, models = json.loads(notebook.cells[-1].outputs[-1].text)
    assert seen == ["7.7.1", "6.17.1", 7, ""]
    assert "HTMLModel" in models and "HTMLStyleModel" not in models  # Colab's page has no such model
    shown = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum(running.WIDGET in output.get("data", {}) for output in shown) >= len(
        course.cells("02_overfitting", "demo")
    )
