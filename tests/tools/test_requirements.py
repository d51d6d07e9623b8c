"""`pip install -r requirements.txt` brings what `pytest notebooks` needs."""

import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_plugins_of_the_test_extra_are_enough_to_run_a_lesson():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = map(distribution, project["optional-dependencies"]["test"])
    plugins = [
        f"-p{entry.module}" for found in packages for entry in found.entry_points.select(group="pytest11")
    ]
    lacking = "import sys, pytest; sys.modules['hypothesis'] = None; sys.exit(pytest.main())"
    command = [sys.executable, "-c", lacking, "--disable-plugin-autoload", *plugins]
    done = subprocess.run(
        [*command, "-n0", "notebooks/00_start_here.ipynb"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
