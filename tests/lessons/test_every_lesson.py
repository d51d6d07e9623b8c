"""What holds for every lesson: its demos survive any position, and its cells follow the conventions."""

import re

import course
import pytest
from course import CORE, LESSONS, TAUGHT, cells, tags
from held import frames_ahead
from sklearn.svm import SVC

from course_utils.live import _ahead
from course_utils.live.testing import tour

DEMOS = [(name, demo) for name in LESSONS for demo in course.demo_names(name)]
OPTION = re.compile(r"<summary>(.*?)</summary>\n\n(Yes)?", re.S)
REASON = re.compile(r"\b(because|since)\b|, so\b|: ", re.IGNORECASE)


@pytest.mark.parametrize("name, demo_name", DEMOS)
def test_no_position_breaks_the_demo_and_reset_restores_its_first_frame(name, demo_name):
    lesson = course.run(name)
    demo = getattr(lesson, demo_name)
    assert tour(demo, random_stops=course.how_many(10, quick=1)) > course.how_many(10, quick=1)
    # This also fails if a later cell rebinds a variable that the demo reads.
    assert course.frame(demo) == lesson.first_frames[demo_name]
    assert demo.readout and demo.draw.__doc__


@pytest.mark.parametrize("name, demo_name", DEMOS)
def test_presets_are_within_reach_of_the_controls_and_keep_the_axes_still(name, demo_name):
    demo = getattr(course.run(name), demo_name)
    for preset, values in demo.presets.items():
        demo.preset(preset)
        assert demo.picture.back == course.run(name).first_frames[demo_name]["back"]
        for control, value in values.items():
            if isinstance(value, int | float):
                assert demo.values[control] == pytest.approx(value)
    demo.reset()
    assert demo.picture.panel0, "the demo has left the fast path"


@pytest.mark.parametrize("name, demo_name", DEMOS)
def test_a_frame_that_is_drawn_ahead_is_the_one_that_the_kernel_would_draw(name, demo_name, monkeypatch):
    monkeypatch.setattr(_ahead, "SLOW", 60)  # however busy this machine is
    assert "course_utils.draw_ahead()" in cells(name, "setup")[0].source
    demo = getattr(course.run(name), demo_name)
    presets = list(zip(demo.presets, demo._button_positions[1:]))[: course.how_many(None, quick=1)]
    for preset, positions in presets:
        (held,) = frames_ahead(demo, [positions])
        demo._ahead.drop()
        demo.preset(preset)
        del held["seconds"]
        assert held == demo.picture.get_state(list(held))
    demo.reset()


@pytest.mark.parametrize("name", LESSONS)
def test_the_stored_lesson_has_a_still_for_each_demo_and_no_widget_or_warning(name):
    for cell in cells(name):
        outputs = cell.get("outputs", [])
        assert all(output.output_type != "error" and output.get("name") != "stderr" for output in outputs)
        assert not any("widget" in kind for output in outputs for kind in output.get("data", {}))
        assert ("demo" in tags(cell)) == (cell.cell_type == "code" and "@demo(" in cell.source)
        if "demo" in tags(cell):
            assert "image/png" in outputs[-1].data


@pytest.mark.parametrize("name", TAUGHT)
def test_the_lesson_has_its_questions_and_exercises(name):
    kinds = [tags(cell)[0] for cell in cells(name) if tags(cell)]
    assert kinds.count("question") >= 2 and "formula" in kinds
    assert kinds.count("exercise") >= (3 if name in CORE else 2)
    for i, kind in enumerate(kinds):
        if kind == "exercise":
            assert kinds[i + 1 : i + 3] == ["hints", "solution"]
        if kind == "question":
            assert "demo" in kinds[i:]
    for cell in cells(name, "question"):
        assert cell.source.count("<details>") >= 3 and cell.source.count("</summary>\n\nYes") == 1
    assert all(cell.source.count("<details>") == 2 for cell in cells(name, "hints"))
    assert all("raises-exception" in tags(cell) for cell in cells(name, "exercise"))


def test_neither_a_reason_nor_its_length_gives_away_the_right_option():
    faults, longest, shortest = [], [], []
    for name in LESSONS:
        for cell in cells(name, "question"):
            options = OPTION.findall(cell.source)
            (right,) = [text for text, yes in options if yes]
            wrong_lengths = [len(text) for text, yes in options if not yes]
            reasons = [bool(REASON.search(text)) for text, _ in options]
            if any(reasons) and not all(reasons):
                faults.append(f"{name}, cell {cell.id}: only some of the options give a reason")
            lead, lag = len(right) - max(wrong_lengths), min(wrong_lengths) - len(right)
            if max(lead, lag) > 20:  # characters, or about four words
                faults.append(f"{name}, cell {cell.id}: the right option stands out by its length")
            longest.append(lead > 0)
            shortest.append(lag > 0)
    assert not faults, "\n".join(faults)
    # With three options, the longest or the shortest is right by chance a third of the time.
    assert sum(longest) < len(longest) / 2
    assert sum(shortest) < len(shortest) / 2


@pytest.mark.parametrize(
    "name", [name for name in LESSONS if any("svc = SVC(" in c.source for c in cells(name))]
)
def test_scikit_learns_svm_is_not_asked_for_more_digits_than_its_kernel_holds(name):
    """SVC keeps kernel values in float32. Below that tolerance, 40 points can take it 20 seconds."""
    models = [value for value in vars(course.run(name)).values() if isinstance(value, SVC)]
    assert models and all(model.n_iter_.max() < 100_000 for model in models)
