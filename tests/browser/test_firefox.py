"""A slider, a drag and full screen in Firefox. Selenium drives it; Playwright needs a patched build."""

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from . import jupyter

SOURCE = """
from course_utils import Panel, Points, demo

@demo(Panel(xlim=(0, 10), ylim=(0, 10)), n=(0, 9), point=Points([2, 2], step=1), figsize=(7, 3))
def plain(ax, n=0, point=None):
    ax.plot(*point, "o", markersize=5 + n)
    return f"n {n}, at {point[0]:.0f} {point[1]:.0f}"
"""


def test_firefox_moves_a_slider_drags_a_point_and_fills_the_screen(firefox, tmp_path):
    wait = WebDriverWait(firefox, 120, poll_frequency=0.1).until

    def find(selector):
        return wait(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def until(script):
        wait(lambda _: firefox.execute_script(f"return {script}"))

    def hand():
        return webdriver.ActionChains(firefox)

    def shows(text):
        wait(lambda _: find(".course-demo-readout").text == text)

    jupyter.write(tmp_path, "plain", SOURCE)
    with jupyter.serve(tmp_path, tmp_path) as address:
        firefox.get(address("lab/tree/plain.ipynb"))
        until(f"{jupyter.KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        surface = find(".course-demo-surface")
        until("document.querySelector('.jp-OutputArea img')?.offsetParent === null")
        firefox.execute_script("document.querySelector('.course-demo').scrollIntoView({block: 'center'})")

        hand().click_and_hold(find(".noUi-handle")).move_to_element(find(".widget-readout")).perform()
        shows("n 9, at 2 2")  # before the button is released
        hand().release().perform()
        hand().drag_and_drop(find(".course-demo-handle"), surface).perform()
        shows("n 9, at 5 5")

        find(".course-demo-fullscreen").click()
        until("document.querySelector('.course-demo-stage').offsetWidth > 0.9 * screen.width")
        hand().drag_and_drop_by_offset(find(".course-demo-handle"), surface.rect["width"] * 0.3, 0).perform()
        shows("n 9, at 8 5")
        find(".course-demo-fullscreen").click()
        until("document.fullscreenElement === null")
