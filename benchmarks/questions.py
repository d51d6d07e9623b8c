"""Time the practice panel's questions."""

from statistics import median

from lab import Address, opened
from playwright.sync_api import Page
from targets import Row

# The milliseconds from asking for each kind of question, in the Progress view, until one is painted.
ASK_EVERY_KIND = """async panel => {
  const times = [];
  for (const button of panel.querySelectorAll("tr button")) {
    const before = panel.querySelector("form"), start = performance.now();
    button.click();
    while (panel.querySelector("form") === before) await new Promise(requestAnimationFrame);
    await panel.querySelector("form img")?.decode();
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}"""


def time_practice(page: Page, address: Address) -> Row:
    with opened(page, address, "practice"):
        panel = page.locator(".course-practice")
        panel.locator("form").wait_for()
        panel.get_by_role("button", name="Progress", exact=True).click()
        panel.locator("tr button").first.wait_for(state="attached")
        times = panel.evaluate(ASK_EVERY_KIND)
    measured = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    return Row("A new practice question", "within 500 ms", measured, max(times) <= 500)
