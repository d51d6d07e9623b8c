"""Time a first start: from `python run.py` in a fresh clone to a slider that moves lesson 0's picture.

.venv/bin/python benchmarks/start.py --commit HEAD 62e7434 --python python3.11
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))  # the browser tests' harness

from browser import jupyter  # noqa: E402
from playwright.sync_api import Browser, expect, sync_playwright  # noqa: E402


def megabytes(*folders: Path) -> float:
    """Disk use. uv links its cache's files into .venv, so a file is counted once."""
    bytes_by_inode = {}
    for folder in folders:
        for path in folder.rglob("*"):
            status = path.lstat()
            bytes_by_inode[status.st_ino] = status.st_blocks * 512
    return sum(bytes_by_inode.values()) / 1e6


def first_start(browser: Browser, python: str, commit: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        subprocess.run(["git", "clone", "-q", ROOT, home / "course"], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=home / "course", check=True)
        os.environ["XDG_CACHE_HOME"] = str(home / "cache")  # pip's, uv's and matplotlib's all start empty
        os.environ.pop("PYTHONPATH", None)
        page = browser.new_page()
        start = time.perf_counter()
        with jupyter.serve(home / "course", home, [python, "run.py"]) as address:
            served = time.perf_counter() - start
            page.goto(address(""))
            jupyter.wait_for_kernel(page)
            jupyter.run_all(page)
            demo = jupyter.demo(page, "first_fit")
            jupyter.slider(demo, "degree").press("End")
            expect(jupyter.readout(demo)).to_contain_text("Degree 7")
            seconds = time.perf_counter() - start
            version = jupyter.in_kernel(page, "import platform; print(platform.python_version())")
            page.close()
        folder = megabytes(home / "course")
        with_caches = megabytes(home / "course", home / "cache")
    times = f"{served:.0f} s | {seconds:.0f} s"
    return f"| {commit} | {version} | {times} | {folder:.0f} MB | {with_caches:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commit", nargs="+", default=["HEAD"])
    parser.add_argument("--python", nargs="+", default=["python3"], help="what a student starts run.py with")
    args = parser.parse_args()
    print("| Commit | Kernel's Python | Server up | Live demo | The folder | With caches |")
    print("|---|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = jupyter.launch(playwright)
        for python in args.python:
            for commit in args.commit:
                print(first_start(browser, python, commit), flush=True)


if __name__ == "__main__":
    main()
