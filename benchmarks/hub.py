"""A class on one JupyterHub: the memory for each student, and how fast sliders answer when all move at once.

Each student signs in by the link that `python run.py links` prints, runs a whole lesson in Chromium,
and moves one slider. Everything listens on 127.0.0.1 only, lives in a temporary folder, and is stopped at
the end. It needs Linux, git, Chromium, Node.js, about 1 GB for each student, and an environment of its own:

    python -m venv ../hub-env
    ../hub-env/bin/pip install -r requirements.txt jupyterhub nbgitpuller playwright
    npm install --global --prefix ../hub-env configurable-http-proxy
    ../hub-env/bin/python benchmarks/hub.py --students 10 --lesson 5
"""

import argparse
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from course_tools.classroom import lessons
from course_tools.copies.links import links

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from browser import jupyter  # noqa: E402

DEMOS = {"2": "overfit", "5": "clouds"}  # in lesson 5, the one that solves an SVM for every move
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])

# Starts the moves and returns at once, so that all pages move together. A move lasts from the key press
# to the animation frame after the picture changed. The slider has the focus, so its frames are drawn ahead.
# A page holds those that it has met, so after each pass the demo's last slider takes a step, and all are new.
MOVE = """(demo, {moves, pause, delay}) => {
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const picture = demo.querySelector(".course-demo-picture").shadowRoot;
  const handles = [...demo.querySelectorAll(".noUi-handle")];
  const way = (isUp) => (isUp ? "ArrowRight" : "ArrowLeft");
  const isLastLow = 2 * handles.at(-1).ariaValueNow < handles.at(-1).ariaValueMax;
  window.latencies = (async () => {
    const times = [];
    await sleep(delay);
    for (let move = 0; move < moves; move++) {
      const isPassOver = move % 6 === 5;
      const handle = isPassOver ? handles.at(-1) : handles[0];
      const key = isPassOver ? way(isLastLow) : way(move % 12 > 5);
      handle.focus();
      await sleep(pause);
      const start = performance.now();
      await new Promise((done, fail) => {
        const watch = new MutationObserver(() => (watch.disconnect(), requestAnimationFrame(done)));
        watch.observe(picture, { childList: true, subtree: true });
        setTimeout(() => fail(new Error("A slider had no answer for a minute.")), 60000);
        handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
      });
      times.push(performance.now() - start);
    }
    return times;
  })();
}"""


@dataclass(frozen=True)
class Hub:
    address: str
    password: str
    process: psutil.Process


@dataclass(frozen=True)
class Student:
    page: Page
    demo: Locator
    server: psutil.Process
    kernels: list[psutil.Process]


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def repository(folder: Path) -> Iterator[str]:
    """The lessons as they are on disk, in a git repository served over HTTP. Yields its address."""
    work = folder / "work"
    shutil.copytree(lessons.FOLDER, work / "notebooks", ignore=shutil.ignore_patterns(".*"))
    git = partial(subprocess.run, cwd=work, check=True, capture_output=True)
    git(["git", "init", "--initial-branch=main"])
    git(["git", "add", "."])
    author = ["-c", "user.name=Course", "-c", "user.email=course@example.org", "-c", "commit.gpgsign=false"]
    git(["git", *author, "commit", "-m", "Lessons"])
    git(["git", "update-server-info"])
    (folder / "served").mkdir()
    (work / ".git").rename(folder / "served" / "course.git")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder / "served")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/course.git"
        finally:
            server.shutdown()


@contextmanager
def reserved_address() -> Iterator[str]:
    with jupyter.reserved_port() as port:
        yield f"http://127.0.0.1:{port}"


@contextmanager
def start_hub(folder: Path, names: list[str], public: str, api: str, proxy: str) -> Iterator[Hub]:
    password = secrets.token_hex(16)
    config = {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": api,
            "authenticator_class": "shared-password",
            "spawner_class": "simple",  # every server runs as this user, so no accounts are made
        },
        "ConfigurableHTTPProxy": {
            "api_url": proxy,
            "command": [shutil.which("configurable-http-proxy", path=PATH)],
        },
        "Authenticator": {"allowed_users": names},
        "SharedPasswordAuthenticator": {"user_password": password},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder / "home" / "{username}")},
        "Spawner": {
            "ip": "127.0.0.1",
            "http_timeout": 120,
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
            ],
            "environment": {
                "PATH": PATH,
                "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
                "NBGITPULLER_DEPTH": "0",  # a plain file server cannot give a shallow clone
            },
        },
    }
    (folder / "hub.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "jupyterhub", "--config=hub.json"]
    started = []
    try:
        with jupyter.process(command, f"{public}/hub/health", folder, cwd=folder) as server:
            process = psutil.Process(server.pid)
            try:
                yield Hub(public, password, process)
            finally:
                started = [process, *process.children(recursive=True)]
    except Exception:
        print(*(folder / "server.log").read_text().splitlines()[-30:], sep="\n", file=sys.stderr)
        raise
    finally:  # the hub stops its servers, and they their kernels; this is for any that did not
        _, stragglers = psutil.wait_procs(started, timeout=10)
        for straggler in stragglers:
            with suppress(psutil.NoSuchProcess):
                straggler.kill()


def arrive(browser: Browser, hub: Hub, link: str, name: str, lesson: str) -> Student:
    """Follow the link to lesson 0, leave it, and run the whole of another lesson."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(180_000)
    page.goto(link)
    page.fill("#username_input", name)
    page.fill("#password_input", hub.password)
    page.click("#login_submit")
    page.wait_for_url(f"**/lab/**/{lessons.first()}*")
    jupyter.wait_for_kernel(page)
    jupyter.close_lesson(page)

    path = f"course/notebooks/{lessons.find(lesson).stem}"
    jupyter.open_lesson(page, lambda rest: f"{hub.address}/user/{name}/{rest}", path)
    jupyter.run_all(page)
    demo = jupyter.demo(page, DEMOS[lesson])
    (server,) = (child for child in hub.process.children() if child.environ().get("JUPYTERHUB_USER") == name)
    kernels = [child for child in server.children() if "ipykernel_launcher" in child.cmdline()]
    if len(kernels) != 1:
        raise RuntimeError(f"{name} should have one kernel, and has {len(kernels)}.")
    return Student(page, demo, server, kernels)


def move_sliders(students: list[Student], moves: int, pause: float) -> str:
    """Everyone moves their demo's first slider five steps down and five up, over and over.

    The processor's time includes the frames that were drawn ahead.
    """

    def cpu_seconds() -> float:
        total = 0.0
        for student in students:
            for process in (student.server, *student.kernels):
                used = process.cpu_times()
                total += used.user + used.system
        return total

    cpu = cpu_seconds()
    start = time.monotonic()
    for i, student in enumerate(students):
        timing = {"moves": moves, "pause": 1000 * pause, "delay": 1000 * pause * i / len(students)}
        student.demo.evaluate(MOVE, timing)
    times = np.concatenate([student.page.evaluate("window.latencies") for student in students])
    rate = len(times) / (time.monotonic() - start)
    cost = 1000 * (cpu_seconds() - cpu) / len(times)
    if any(student.page.locator(".course-demo-error").count() for student in students):
        raise RuntimeError("A demo showed an error.")
    median, slow, worst = np.percentile(times, [50, 95, 100])
    return f"| {len(students)} | {median:.0f} | {slow:.0f} | {worst:.0f} | {rate:.1f} | {cost:.0f} |"


def mebibytes(processes: list[psutil.Process]) -> np.ndarray:
    """Their total PSS, RSS and private memory."""
    usage = [process.memory_full_info() for process in processes]
    return np.sum([(each.pss, each.rss, each.uss) for each in usage], axis=0) / 2**20


def memory(label: str, groups: list[list[psutil.Process]]) -> str:
    """A row with the mean and the largest of the groups' totals."""
    totals = np.array([mebibytes(group) for group in groups])
    cells = [f"{mean:.0f} ({most:.0f})" for mean, most in zip(totals.mean(axis=0), totals.max(axis=0))]
    return f"| {label} | {' | '.join(cells)} |"


def require_loopback(hub: Hub) -> None:
    for process in (hub.process, *hub.process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            for socket in process.net_connections():
                if socket.status == psutil.CONN_LISTEN and socket.laddr.ip not in ("127.0.0.1", "::1"):
                    raise RuntimeError(f"{process.name()} listens on {socket.laddr.ip}.")


def report(hub: Hub, students: list[Student], moves: int, pause: float) -> None:
    print("\n| Moving at once | Median, ms | 95%, ms | Worst, ms | Moves a second | CPU for a move, ms |")
    print("|---|---|---|---|---|---|")
    print(move_sliders(students[:1], moves, pause), flush=True)
    print(move_sliders(students, moves, pause))

    servers = [student.server for student in students]
    shared = [hub.process, *(child for child in hub.process.children() if child not in servers)]
    print("\n| MiB: mean (largest) | PSS | RSS | Private |\n|---|---|---|---|")
    print(memory("Server", [[server] for server in servers]))
    print(memory("Kernel", [student.kernels for student in students]))
    print(memory("One student", [[server, *server.children(recursive=True)] for server in servers]))
    print(memory("Hub and proxy", [shared]))


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--students", type=int, default=10, help="1 to 30; 10 by default")
    parser.add_argument("--lesson", choices=DEMOS, default="5")
    parser.add_argument("--moves", type=int, default=48, help="for each student: 1 to 72; 48 by default")
    parser.add_argument("--pause", type=float, default=1, help="seconds between moves: 0 to 2; 1 by default")
    args = parser.parse_args()
    if not (1 <= args.students <= 30 and 1 <= args.moves <= 72 and 0 <= args.pause <= 2):
        parser.error("give 1 to 30 students, 1 to 72 moves, and a pause of 0 to 2 seconds")
    if not all(
        shutil.which(name, path=PATH) for name in ("jupyterhub", "gitpuller", "configurable-http-proxy")
    ):
        parser.error("JupyterHub, nbgitpuller or the proxy is missing; --help says how to install them")
    if psutil.virtual_memory().available < args.students * 2**30:
        parser.error("with their browsers, the students need about 1 GB of free memory each")
    return args


def main() -> None:
    args = read_arguments()
    limit = round(200 * args.students + 2 * args.moves * (args.pause + 2))
    # Both leave through the `with` blocks, which stop what was started.
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"Stopped after {limit} s."))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    signal.alarm(limit)
    software = ", ".join(f"{name} {version(name)}" for name in ("jupyterhub", "jupyterlab", "nbgitpuller"))
    print(f"Lesson {args.lesson}; Python {sys.version.split()[0]}, {software}")
    print(f"{os.cpu_count()} cores, shared with the browsers; load at the start {os.getloadavg()[0]:.1f}")

    names = [f"student{i + 1}" for i in range(args.students)]
    with (
        tempfile.TemporaryDirectory(prefix="course-hub-") as folder,
        repository(Path(folder)) as address,
        reserved_address() as public,
        reserved_address() as api,
        reserved_address() as proxy,
        start_hub(Path(folder), names, public, api, proxy) as hub,
        sync_playwright() as playwright,
    ):
        browser = jupyter.launch(playwright)
        students = []
        link = links(address, "main", hub.address).splitlines()[-1]
        for name in names:
            require_loopback(hub)
            start = time.monotonic()
            students.append(arrive(browser, hub, link, name, args.lesson))
            print(
                f"{name} followed the link and ran the lesson in {time.monotonic() - start:.0f} s", flush=True
            )
        require_loopback(hub)
        report(hub, students, args.moves, args.pause)


if __name__ == "__main__":
    main()
