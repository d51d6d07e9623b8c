"""Does a kernel grow, as a demo draws frames or its cell is run again?"""

from browser import jupyter
from lab import Address, kernel_megabytes, opened
from playwright.sync_api import Page
from targets import Row


def measure_growth(page: Page, address: Address) -> Row:
    def move(count: int) -> float:
        jupyter.in_kernel(page, f"for i in range({count}): overfit.set(degree=i % 12, noise=i / {2 * count})")
        return kernel_megabytes(page)

    def rerun(count: int) -> float:
        jupyter.cell(page, "def overfit(")
        for _ in range(count):
            jupyter.command(page, "notebook:run-cell")
        return kernel_megabytes(page)

    with opened(page, address, "02_overfitting"):
        warmed_up = move(200)
        by_frames = move(1000) - warmed_up
        warmed_up = rerun(10)
        by_reruns = rerun(30) - warmed_up
    what = "Growth over 1,000 frames; 30 reruns of a cell"
    measured = f"{by_frames:+.0f} MB; {by_reruns:+.0f} MB"
    return Row(what, "under 10 MB", measured, max(by_frames, by_reruns) < 10)
