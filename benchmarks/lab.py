"""Open a notebook in JupyterLab, and get it ready to be measured."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import frames
from browser import jupyter
from playwright.sync_api import Locator, Page

Address = Callable[[str], str]  # from a path on the server to its full address


@contextmanager
def opened(page: Page, address: Address, name: str, run: bool = True) -> Iterator[None]:
    jupyter.open_lesson(page, address, name)
    if run:
        jupyter.run_all(page)
    frames.quiet(page, 500)
    yield
    jupyter.close_lesson(page)


def watched(page: Page, name: str) -> Locator:
    demo = jupyter.demo(page, name)
    demo.evaluate("node => probe.watch(node)")
    frames.quiet(page, 150)
    return demo


def set_drawing_ahead(page: Page, is_on: bool) -> None:
    """For every demo. Like any code, this also drops the frames that the page holds."""
    code = f"for each in course_utils.live.running_demos(): each.picture.draws_ahead = {is_on}"
    jupyter.in_kernel(page, f"import course_utils\n{code}")
    frames.quiet(page)


def kernel_megabytes(page: Page) -> float:
    code = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss / 1e6)"
    return float(jupyter.in_kernel(page, code))
