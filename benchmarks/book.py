"""Measure a built site against its targets, and print the table of docs/site.md.

python benchmarks/book.py DIR               a site that `python run.py site DIR` made
python benchmarks/book.py DIR --build       time a full build into the new folder DIR, and a rebuild, first
python benchmarks/book.py DIR --lectures    only its lectures
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
import course  # noqa: E402
from browser import deck, jupyter, static  # noqa: E402

import lectures  # noqa: E402

PRESSES = 10
# Each key press sets window.delay to a promise of the milliseconds until the change is painted, or of null.
PROBE = """(root, isBaseline) => {
  window.probe?.abort();
  window.probe = new AbortController();
  const { signal } = window.probe;
  const readout = root.querySelector(".course-demo-readout");
  let pressed;
  let finish;

  // A task that is queued from an animation frame runs just after the paint.
  function finishAfterPaint() {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => finish(performance.now() - pressed);
    channel.port2.postMessage(0);
  }
  const observer = new MutationObserver(() => requestAnimationFrame(finishAfterPaint));
  observer.observe(readout, { childList: true });
  observer.observe(root.querySelector("[role=img]").shadowRoot, { childList: true, subtree: true });
  signal.onabort = () => observer.disconnect();

  function onKey(event) {
    pressed = event.timeStamp;
    window.delay = new Promise((resolve) => {
      finish = resolve;
      setTimeout(resolve, 1000, null);
    });
    if (isBaseline) {
      event.preventDefault();
      readout.textContent = `One line of text, at ${pressed}`;
    }
  }
  addEventListener("keydown", onKey, { capture: true, signal });
}"""

# For probe.js, which waits for a kernel's answers. Here a picture may be waiting for a file.
AWAIT_FILES = """{
  const { fetch } = window;
  window.fetch = (address, options) => {
    probe.unanswered.add(address);
    return fetch(address, options).finally(() => {
      probe.unanswered.delete(address);
      probe.bytes++;
    });
  };
}"""

SECONDS_OF_CHECK = """async exercise => {
  const button = exercise.querySelector(".book-check");
  const start = performance.now();
  button.click();
  while (button.ariaDisabled) await new Promise((resolve) => setTimeout(resolve, 5));
  return (performance.now() - start) / 1000;
}"""


def time_build(site):
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as empty:  # the clone may have a class.toml
        subprocess.run([sys.executable, "-m", "course_utils", "site", site], cwd=empty, check=True)
    return time.perf_counter() - start


def key_delay(root, slider, is_baseline):
    """The median in ms, or None if the slider changes nothing. The baseline changes only a line of text."""
    slider.press("Home")
    root.evaluate(PROBE, is_baseline)
    steps = int(slider.get_attribute("max"))
    there_and_back = cycle(["ArrowRight"] * steps + ["ArrowLeft"] * steps)
    delays = []
    for i in range(PRESSES):
        root.page.wait_for_timeout(50 + (7 * i) % 17)  # at every phase of the screen's refresh
        root.page.keyboard.press(next(there_and_back))
        delay = root.page.evaluate("delay")
        if delay:
            delays.append(delay)
    root.page.evaluate("probe.abort()")
    return median(delays) if delays else None


def measure_page(browser, url):
    """Its first load in bytes, and for each demo with a slider, its delay and the baseline's."""
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    first_load = static.first_load(page, url)

    delays = []
    for root in page.locator(".course-demo").all():
        root.scroll_into_view_if_needed()
        root.get_by_role("button", name="Reset", exact=True).wait_for()
        root.evaluate("root => root.scrollIntoView({ block: 'center', behavior: 'instant' })")
        slider = root.get_by_role("slider").first
        if not slider.count():
            continue
        slider.hover()
        page.wait_for_timeout(1000)  # the frames along this slider arrive
        delay = key_delay(root, slider, is_baseline=False)
        if delay:
            delays.append((delay, key_delay(root, slider, is_baseline=True)))
    page.close()
    return first_load, delays


def measure_pages(browser, address, lesson_pages):
    """The largest first load, and the delays of the lessons' demos."""
    largest, _ = measure_page(browser, f"{address}index.html")
    all_delays = []
    for name in lesson_pages:
        first_load, delays = measure_page(browser, address + name)
        largest = max(largest, first_load)
        all_delays += delays
        pairs = [f"{picture:.0f}/{text:.0f} ms" for picture, text in delays]
        print(name, f"{first_load / 1e6:.2f} MB", *pairs, flush=True)
    return largest, all_delays


def time_check(exercise, name, known):
    exercise.locator("textarea").fill(f"{known.solution}\ncheck.{name}({known.function})")
    seconds = exercise.evaluate(SECONDS_OF_CHECK)
    assert exercise.locator("output").get_attribute("data-status") == "correct"
    return seconds


def time_checks(browser, address):
    """The seconds of each lesson's first Check, with nothing cached, and of every exercise's after that."""
    first = []
    later = []
    for lesson in course.LESSONS:
        page = browser.new_page()
        page.goto(f"{address}{lesson}.html")
        checkable = []
        editors = page.locator(".course-exercise").all()
        for exercise, (name, known) in zip(editors, course.exercises(lesson).items()):
            if exercise.locator(".book-check").count():
                checkable.append((exercise, name, known))
        if checkable:
            first.append(time_check(*checkable[0]))
        later += [time_check(*each) for each in checkable]
        page.close()
    return first, later


def measure_lectures(browser, address, site):
    """Give each with Page Down alone, with nothing cached. Returns the table's rows."""
    loads, turns, sweeps = [], [], []
    for path in sorted(site.glob("lectures/*.html")):
        page = browser.new_page(viewport=deck.PROJECTORS[0])
        page.add_init_script(ROOT.joinpath("benchmarks/probe.js").read_text(encoding="utf-8") + AWAIT_FILES)
        loads.append(static.first_load(page, f"{address}lectures/{path.name}"))
        own_turns, own_sweeps = lectures.give(page)
        page.close()
        lectures.report(f"{path.stem}, {loads[-1] / 1e6:.2f} MB", own_turns, own_sweeps)
        turns += own_turns
        sweeps += own_sweeps
    if not loads:
        return []
    rows = [(row.what, row.target, row.measured) for row in lectures.rows("a lecture", turns, sweeps)]
    return [*rows, ("The largest first load of a lecture", "1 MB", f"{max(loads) / 1e6:.2f} MB")]


def describe_delays(delays):
    ratios = [picture / text for picture, text in delays]
    picture = median(picture for picture, _ in delays)
    text = median(text for _, text in delays)
    typical = f"{median(ratios):.2f}× ({picture:.0f} ms against {text:.0f} ms)"
    return f"{typical}; the slowest demo {max(ratios):.1f}×"


def describe_seconds(seconds):
    return f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def print_table(rows):
    print("\n| | Target | Measured |\n|---|---|---|")
    for what, target, measured in rows:
        print(f"| {what} | {target} | {measured} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, metavar="DIR")
    parser.add_argument("--build", action="store_true")
    parser.add_argument("--lectures", action="store_true")
    options = parser.parse_args()
    site = options.site.resolve()
    build_time = rebuild_time = "not timed: give --build"
    if options.build:
        if site.exists():
            sys.exit(f"A full build needs a new folder, and {site} exists.")
        full = time_build(site)
        unchanged = time_build(site)
        build_time = f"{full / 60:.1f} minutes"
        rebuild_time = f"{unchanged:.0f} s, or {unchanged / full:.0%}"
    lesson_pages = sorted(f"{path.stem}.html" for path in site.glob("notebooks/*.ipynb"))
    if not lesson_pages:
        sys.exit(f"{site} is not a built site.")

    with sync_playwright() as playwright, static.serve(site) as address:
        browser = jupyter.launch(playwright)
        of_lectures = measure_lectures(browser, address, site)
        if options.lectures:
            print_table(of_lectures)
            return
        largest_load, delays = measure_pages(browser, address, lesson_pages)
        first, later = time_checks(browser, address)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    rows = [
        (
            f"Key press to picture, median of {len(delays)} demos",
            "1.5× a change of one line of text",
            describe_delays(delays),
        ),
        ("The largest first load, with no compression by the host", "1 MB", f"{largest_load / 1e6:.2f} MB"),
        ("A first Check, with nothing cached", "10 s", describe_seconds(first)),
        (f"A later Check, of {len(later)} solutions", "1 s", describe_seconds(later)),
        *of_lectures,
        ("The whole site", "400 MB", f"{size / 1e6:.0f} MB"),
        (f"A full build on {os.cpu_count()} cores", "25 minutes on two", build_time),
        ("A rebuild with nothing changed", "under 10% of a full build", rebuild_time),
    ]
    print_table(rows)


if __name__ == "__main__":
    main()
