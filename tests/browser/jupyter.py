"""Start a Jupyter server on this machine and drive it with Chromium. The benchmarks use this too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"kernelShutdown": True},
}


def find_chromium(playwright):
    candidates = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    for path in [*candidates, playwright.chromium.executable_path]:
        if path and Path(path).exists():
            return path
    return None


def launch(playwright):
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses to run as root
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=QUIET, chromium_sandbox=not is_root
    )


@contextmanager
def reserved_port():
    """A port for a server to listen on, which the system gives to nobody else until the block ends."""
    with socket.socket() as holder:
        # The holder never listens, so it takes no connection. With this option, and with no address of its
        # own, it lets a server that names the port bind to it as well.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("", 0))
        yield holder.getsockname()[1]


@contextmanager
def process(command, url, home, cwd=None, settings=SETTINGS):
    """Run a server, with its own settings under `home`, from when `url` answers until the block ends."""
    for name, values in settings.items():
        path = Path(home, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
    folders |= {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    env = os.environ | {key: str(Path(home, folder)) for key, folder in folders.items()}
    log = Path(home, "server.log")
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=env, cwd=cwd, stdout=output, stderr=output, stdin=subprocess.DEVNULL
        )
    try:
        for _ in range(6000):  # a first start installs the course
            try:
                urllib.request.urlopen(url, timeout=30).close()
                break
            except OSError:
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
        else:
            raise TimeoutError(log.read_text())
        yield server
    finally:
        server.terminate()
        try:
            server.wait(60)
        except subprocess.TimeoutExpired:  # JupyterLab can hang while it shuts down its extensions
            server.kill()
            server.wait()


@contextmanager
def serve(folder, home, command=None, prefix="/", settings=SETTINGS):
    """JupyterLab and Notebook on `folder`. Yields a function from a path to its address."""
    token = secrets.token_hex(16)
    command = command or [sys.executable, "-m", "jupyterlab"]
    with reserved_port() as port:
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            f"--ServerApp.base_url={prefix}",
            f"--IdentityProvider.token={token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ]

        def address(path):
            separator = "&" if "?" in path else "?"
            return f"http://127.0.0.1:{port}{prefix}{path}{separator}token={token}"

        with process([*command, *options], address("api/status"), home, folder, settings):
            yield address


def command(page, name):
    return page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)


def wait_for_kernel(page):
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=120_000)


def until(page, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        page.wait_for_timeout(50)


def write(folder, name, *sources):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / f"{name}.ipynb")


def open_lesson(page, address, name):
    page.goto(address(f"lab/workspaces/w{secrets.token_hex(4)}/tree/{name}.ipynb"))
    wait_for_kernel(page)
    page.evaluate("window.jupyterapp.restored.then(() => window.jupyterapp.shell.collapseLeft())")


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def close_lesson(page):
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def shut_down_kernels(address):
    with urllib.request.urlopen(address("api/sessions")) as answer:
        sessions = json.load(answer)
    for session in sessions:
        request = urllib.request.Request(address(f"api/sessions/{session['id']}"), method="DELETE")
        urllib.request.urlopen(request).close()


def sources(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.sharedModel.cells.map(c => c.getSource())")


def cell(page, text):
    """The first cell that holds this text, scrolled to."""
    return cell_at(page, [text in source for source in sources(page)].index(True))


def cell_at(page, index):
    """A cell, scrolled to. One that is far from the screen may not be drawn yet."""
    marker = f"c{secrets.token_hex(4)}"
    page.evaluate(
        """async ([index, marker]) => {
            const notebook = window.jupyterapp.shell.currentWidget.content;
            notebook.widgets[index].node.classList.add(marker);
            notebook.mode = "command";  // or a Markdown cell would open for editing
            notebook.activeCellIndex = index;
            await notebook.scrollToItem(index, "center").catch(() => {});
        }""",
        [index, marker],
    )
    return page.locator(f".{marker}")


def in_kernel(page, code):
    """Run code in the notebook's kernel, and return what it prints."""
    return page.evaluate(
        """async code => {
            const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const run = kernel.requestExecute({code});
            let printed = "";
            run.onIOPub = message => { printed += message.content.text ?? "" };
            const reply = (await run.done).content;
            if (reply.status !== "ok") throw new Error(reply.ename + ": " + reply.evalue);
            return printed.trim();
        }""",
        code,
    )


def demo(page, name):
    """The live demo whose function has this name."""
    found = cell(page, f"def {name}(").locator(".course-demo")
    found.locator(".course-demo-picture svg").first.wait_for(state="attached", timeout=120_000)
    found.evaluate("node => node.scrollIntoView({block: 'center'})")
    return found


def settle(element):
    """Wait until it has kept its place and size for ten screen refreshes."""
    element.evaluate(
        """async node => {
            for (let same = 0, last; same < 10; ) {
                await new Promise(requestAnimationFrame);
                const box = JSON.stringify(node.getBoundingClientRect());
                [same, last] = [box === last ? same + 1 : 0, box];
            }
        }"""
    )


def slider(demo, label):
    row = demo.locator(".widget-hslider").filter(has=demo.page.get_by_text(label, exact=True))
    return row.locator(".noUi-handle")


def readout(demo):
    return demo.locator(".course-demo-readout")


def picture(demo):
    return demo.locator(".course-demo-picture").evaluate("node => node.shadowRoot.innerHTML")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, steps=8):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()
