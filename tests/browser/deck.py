"""Start `present`, and turn its slides. The benchmark uses this too."""

import re
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from . import jupyter

PROJECTORS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
SETTLED = """async () => {
    await document.fonts.ready;
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
}"""
MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")


@contextmanager
def empty_home():
    """A folder to present from, as the clone is not: it may have an instructor's class.toml."""
    with TemporaryDirectory() as home, chdir(home):
        yield home


@contextmanager
def serving(home, *command):
    with jupyter.reserved_port() as port:
        program = [sys.executable, "-m", *command, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
        address = f"http://127.0.0.1:{port}/"
        with jupyter.process(program, f"{address}voila/static/voila.js", home):
            yield address


@contextmanager
def presenting(page, home, *words):
    """The slides, once all their lessons have run."""
    with serving(home, "course_utils", "present", *map(str, words)) as address:
        page.goto(address, wait_until="commit")  # its load can last until every lesson has run
        wait_for_lessons(page)
        yield address
        page.goto("about:blank")


def wait_for_lessons(page):
    expect(page.locator("#counter")).not_to_be_empty()
    expect(page.locator("#status")).not_to_contain_text("Starting", timeout=600_000)


def is_at(page, number):
    expect(page.locator("#counter")).to_have_text(re.compile(f"^{number} / "))


def turn(page):
    """Page Down, through all that the slide reveals, until the next one shows or the last is whole."""
    counter = page.locator("#counter")
    before, address = counter.inner_text(), None
    while counter.inner_text() == before and page.evaluate("location.hash") != address:
        address = page.evaluate("location.hash")
        page.keyboard.press("PageDown")


def count(page):
    return page.locator("main > section").count()


def cell(page):
    """The live cell of the slide, or in the book, the layer of its recorded demo."""
    if "/lectures/" in page.url:
        return page.locator(".course-slide.current")
    return page.frame_locator("iframe.current").locator(".lectern-current")


def demo(page):
    found = cell(page).locator(".course-demo")
    found.locator(".course-demo-picture svg").first.wait_for(state="attached")
    return found
