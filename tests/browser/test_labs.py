"""A lab, worked in JupyterLab as a student would."""

import course
import pytest
from playwright.sync_api import expect

from . import jupyter


@pytest.mark.parametrize("name", course.LABS[:1])
def test_a_lab_runs_untouched_and_can_be_done_by_copying_its_worked_analysis(page, address, name):
    jupyter.open_lesson(page, address, name)
    jupyter.run_all(page)
    worked = jupyter.cell(page, "def worked_analysis")
    expect(worked.locator("details")).to_have_count(7)
    expect(worked.locator("img:visible")).to_have_count(0)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    steps = []
    for fold in worked.locator("details").all()[:-1]:
        fold.locator("summary").click()
        for figure in fold.locator("img").all():
            expect(figure).to_be_visible()
            assert figure.evaluate("image => image.naturalWidth") > 300
        steps.append(("\n".join(fold.locator(".highlight").all_inner_texts()), fold.locator("img").count()))

    for n, (code, figures) in enumerate(steps, 1):
        place = [source.startswith(f"# Step {n}: ") for source in jupyter.sources(page)].index(True)
        work = jupyter.cell_at(page, place)
        work.locator(".cm-content").click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text(f"\n{code}")
        page.keyboard.press("Control+Enter")
        if n > 1:
            checkpoint = jupyter.cell_at(page, place + 1)
            expect(checkpoint).to_contain_text("Not attempted yet.")
            page.keyboard.press("Control+Enter")
            expect(checkpoint).to_contain_text("Correct.")
            expect(checkpoint).not_to_contain_text("different models")
        expect(jupyter.cell_at(page, place).locator(".jp-OutputArea img")).to_have_count(figures)

        hint = jupyter.cell_at(page, place + 1 + (n > 1)).locator("details").first
        hint.locator("summary").click()
        expect(hint.locator("p").first).to_be_visible()
    jupyter.close_lesson(page)
