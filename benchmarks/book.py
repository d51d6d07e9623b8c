"""Measure a built site against its targets, and print the table of docs/site.md.

python benchmarks/book.py DIR            a site that `python run.py site DIR` made
python benchmarks/book.py DIR --build    time a full build into the new folder DIR, and a rebuild, first
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
import course  # noqa: E402
from browser import jupyter, static  # noqa: E402

PRESSES = 10
# From a key press to the paint after a change: a task queued from an animation frame runs just after it.
PROBE = """(root, isBaseline) => {
  window.probe?.abort();
  const { signal } = (window.probe = new AbortController());
  let pressed, finish;
  const observer = new MutationObserver(() => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => finish(performance.now() - pressed);
    channel.port2.postMessage(0);
  }));
  signal.onabort = () => observer.disconnect();
  const readout = root.querySelector(".course-demo-readout");
  observer.observe(readout, { childList: true });
  observer.observe(root.querySelector("[role=img]").shadowRoot, { childList: true, subtree: true });
  addEventListener("keydown", (event) => {
    pressed = event.timeStamp;
    window.delay = new Promise((resolve) => setTimeout((finish = resolve), 1000, null));
    if (!isBaseline) return;
    event.preventDefault();
    readout.textContent = `One line of text, at ${pressed}`;
  }, { capture: true, signal });
}"""


CHECK = """async exercise => {
  const [button, start] = [exercise.querySelector(".book-check"), performance.now()];
  button.click();
  while (button.ariaDisabled) await new Promise((resolve) => setTimeout(resolve, 5));
  return performance.now() - start;
}"""


def build(site):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "course_utils", "site", site], cwd=ROOT, check=True)
    return time.perf_counter() - start


def key_delay(root, slider, is_baseline):
    """The median in ms, or None if the slider changes nothing."""
    slider.press("Home")
    root.evaluate(PROBE, is_baseline)
    last, delays = int(slider.get_attribute("max")), []
    for i in range(PRESSES):
        root.page.wait_for_timeout(50 + 7 * i % 17)  # at every phase of the screen's refresh
        root.page.keyboard.press("ArrowLeft" if i // last % 2 else "ArrowRight")
        delays.append(root.page.evaluate("delay"))
    root.page.evaluate("probe.abort()")
    return median(filter(None, delays)) if any(delays) else None


def measure(browser, address, name):
    """A page's first load in bytes, and for each demo with a slider, its delay and the baseline's."""
    page, loaded, delays = browser.new_page(viewport={"width": 1366, "height": 900}), [], []
    page.on("response", lambda response: loaded.append(int(response.headers["content-length"])))
    page.goto(address + name)
    page.evaluate("document.fonts.ready.then(() => {})")
    page.wait_for_timeout(2000)  # for the stills and frames near the screen
    first_load = sum(loaded)
    for root in page.locator(".course-demo").all():
        root.scroll_into_view_if_needed()
        root.get_by_role("button", name="Reset", exact=True).wait_for()
        root.evaluate("root => root.scrollIntoView({ block: 'center', behavior: 'instant' })")
        for slider in root.get_by_role("slider").all()[:1]:
            slider.hover()
            page.wait_for_timeout(1000)  # the frames along this slider arrive
            if delay := key_delay(root, slider, False):
                delays.append((delay, key_delay(root, slider, True)))
    page.close()
    return first_load, delays


def time_checks(browser, address):
    """The seconds of each lesson's first Check, with nothing cached, and of every exercise's after that."""
    first, later = [], []
    for lesson in [name for name in course.LESSONS if course.exercises(name)]:
        page = browser.new_page()
        page.goto(f"{address}{lesson}.html")
        pairs = zip(page.locator(".course-exercise").all(), course.exercises(lesson).items())
        runnable = [pair for pair in pairs if pair[0].locator(".book-check").count()]
        for number, (exercise, (name, known)) in enumerate(runnable[:1] + runnable):
            exercise.locator("textarea").fill(f"{known.solution}\ncheck.{name}({known.function})")
            (later if number else first).append(exercise.evaluate(CHECK) / 1000)
            assert exercise.locator("output").get_attribute("data-status") == "correct"
        page.close()
    return first, later


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, metavar="DIR")
    parser.add_argument("--build", action="store_true")
    args = parser.parse_args()
    site, timed = args.site.resolve(), "not timed: give --build"
    if args.build:
        if site.exists():
            sys.exit(f"A full build needs a new folder, and {site} exists.")
        timed = f"{build(site) / 60:.1f} minutes; {build(site):.0f} s with nothing changed"
    names = sorted(f"{path.stem}.html" for path in site.glob("notebooks/*.ipynb"))
    if not names:
        sys.exit(f"{site} is not a built site.")

    loads, delays = {}, []
    with sync_playwright() as playwright, static.serve(site) as address:
        browser = jupyter.launch(playwright)
        for name in ["index.html", *names]:
            loads[name], found = measure(browser, address, name)
            delays += found if name in names else []
            print(name, f"{loads[name] / 1e6:.2f} MB", *(f"{a:.0f}/{b:.0f} ms" for a, b in found), flush=True)
        first, later = time_checks(browser, address)
    ratios = [picture / text for picture, text in delays]
    picture, text = map(median, zip(*delays))
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"""
| | Target | Measured |
|---|---|---|
| Key press to picture, median of {len(ratios)} demos | 1.5× a change of one line of text | \
{median(ratios):.2f}× ({picture:.0f} ms against {text:.0f} ms); the slowest demo {max(ratios):.1f}× |
| The largest first load, with no compression by the host | 1 MB | {max(loads.values()) / 1e6:.2f} MB |
| A first Check, with nothing cached | 10 s | median {median(first):.1f} s, slowest {max(first):.1f} s |
| A later Check, of {len(later)} solutions | 1 s | median {median(later):.2f} s, slowest {max(later):.2f} s |
| The whole site | 400 MB | {size / 1e6:.0f} MB |
| A full build on {os.cpu_count()} cores | 25 minutes on two | {timed} |""")


if __name__ == "__main__":
    main()
