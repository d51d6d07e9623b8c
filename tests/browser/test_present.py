"""The lectern page, with every request that would leave this machine refused."""

import re
import sys

import course
from playwright.sync_api import expect

from . import jupyter


def test_present_shows_headings_formulas_questions_and_live_demos_with_no_code_or_network(page, tmp_path):
    lesson, port, outside = "05_max_margin", jupyter.free_port(), []
    page.route(
        re.compile(r"^https?://(?!127\.0\.0\.1)"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    command = [
        sys.executable,
        "-m",
        "course_utils",
        "present",
        "5",
        "--no-browser",
        f"--port={port}",
        "--Voila.ip=127.0.0.1",
    ]
    with jupyter.process(command, f"http://127.0.0.1:{port}/voila/static/voila.js", tmp_path):
        page.goto(f"http://127.0.0.1:{port}/", timeout=180_000)
        demos = page.locator(".course-demo")
        expect(demos).to_have_count(len(course.demo_names(lesson)))
        demo = demos.filter(has=page.locator(".noUi-handle")).first
        before = jupyter.readout(demo).inner_text()
        demo.locator(".noUi-handle").first.press("End")
        expect(jupyter.readout(demo)).not_to_have_text(before)

        demo.get_by_role("button", name="Full screen").click()
        page.wait_for_function("document.fullscreenElement")
        page.evaluate("document.exitFullscreen()")

        expect(page.locator("mjx-container").first).to_be_visible()
        expect(page.locator("h1")).to_have_count(1)
        expect(page.locator("#rendered_cells img:visible, .jp-InputArea-editor, mjx-merror")).to_have_count(0)
        assert page.locator("h2").count() >= 3
        assert page.locator("summary").count() == sum(
            c.source.count("<summary>") for c in course.cells(lesson, "question")
        )
        assert page.locator("summary").first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 22
        text = page.locator("#rendered_cells").inner_text()
        assert "def " not in text and "Exercise" not in text and "$" not in text
    assert not outside
