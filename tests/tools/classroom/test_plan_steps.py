"""A plan's sweeps, skips, answers and slides of its own, and a derivation's lines."""

import re

import pytest
from bs4 import BeautifulSoup

from course_practice import markup
from course_tools.classroom.deck import derivations, in_kernel, page, plans
from course_tools.classroom.deck.slides import Move
from course_tools.errors import CourseError
from course_utils import Panel, Panel3D, PartialPreset, Points, demo, log_slider

STRENGTH = "## 3: The effect of the regularization strength\n"
CLOSED_FORM = "## 3: Ridge regression in closed form\n"
OWN = """## Slide: Due on $x < 3$
- Problem <b>3.1</b>
    - height=0..1
- skip: nothing

### Later
> Bring a pen.

```
## not a section
Notes: not a note
```
Note: this is for the class.

Notes: This is not.
- Nor is this.
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "plan.md").write_bytes(text.encode())
        return plans.read(tmp_path / "plan.md")

    return read


def starts(lecture):
    """The first three words of each slide after the title."""
    return [" ".join(re.findall(r"\w+", slide.cells[0].source)[:3]) for slide in lecture.slides[1:]]


def moved(lecture):
    return [slide for slide in lecture.slides if slide.moves]


@pytest.mark.parametrize(
    "item", ["lam=1..10 Look.", "**lam=1..10** Look.", "lam=1..10\n  Look.", "**lam=1..10**: Look."]
)
def test_a_sweep_that_opens_its_demo_waits_at_its_first_picture(read, item):
    waiting, sweep = moved(read(f"{STRENGTH}- {item}"))
    assert waiting.moves == (Move("lam=1", ("lam=1",)),) and waiting.is_repeat
    assert sweep.moves[-1] == Move("lam=1..10", ("lam=1..10",)) and not sweep.is_repeat
    assert sweep.notes == ("<p>Look.</p>",)


def test_a_sweep_follows_at_once_if_its_demo_is_in_view(read):
    lecture = read(f"{STRENGTH}- overfit\n- degree=11..4\n> Why?\n- lam=1..10")
    assert [slide.moves[-1].name for slide in moved(lecture)] == [
        "overfit",
        "degree=11..4",
        "lam=1",
        "lam=1..10",
    ]


def test_a_label_with_spaces_is_one_setting_and_a_note_may_have_an_apostrophe(read):
    (slide,) = moved(read(f'{STRENGTH}- data="two rings" degree=2 It\'s "flat'))
    assert slide.moves[-1].settings == ("data=two rings", "degree=2")


def test_an_indented_item_that_is_no_sweep_is_still_a_note(read):
    (slide,) = moved(read(f"{STRENGTH}- **overfit**\n  - x=3 is far\n  - answer\n  - skip: if late"))
    assert all(words in slide.notes[0] for words in ["x=3 is far", "answer", "skip: if late"])


def test_an_answer_brings_the_question_back_after_its_demo(read):
    question, _, answer, _ = read(f"{STRENGTH}- degree 4\n- answer\n  Count the hands.").slides[1:]
    assert question.cells == answer.cells
    assert (question.reply, answer.reply) == ("withheld", "shown")
    assert answer.is_repeat and answer.notes == ("<p>Count the hands.</p>",)


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        (CLOSED_FORM + "- skip: derivations", ["The ridge weights"]),
        ("- Skip: Derivation\n" + CLOSED_FORM, ["The ridge weights"]),
        (CLOSED_FORM + '- skip: "Which $w$ minimizes"', ["The ridge weights", "Why there is"]),
        (CLOSED_FORM + "- **skip:** solve the NORMAL\n- skip: only one solution", ["The ridge weights"]),
        (STRENGTH + "- skip: demo\n- skip: formula", ["Question At degree"]),
        (STRENGTH + "- skip: def shrink\n- skip: question", ["The trade off"]),
        ("## 3: The L2 penalty\n- skip: definition", ["Suppose that one", "For training points"]),
        ("## 3\n- skip: figure", ["3 Regularization Can"]),
    ],
)
def test_a_plan_skips_a_slide_by_its_kind_or_by_its_words(read, plan, expected):
    assert starts(read(plan)) == expected


def test_skipping_all_questions_keeps_those_that_the_plan_asks(read):
    lecture = read(f"- skip: questions\n{STRENGTH}> Break\n- degree 4\n- answer")
    assert starts(lecture) == ["p Break p", "The first panel", "The trade off"]


@pytest.mark.parametrize(
    "text", [OWN, OWN.replace("\n", "\r\n"), OWN.replace("Notes: This", "**notes:** This")], ids=range(3)
)
def test_a_slide_of_one_s_own_is_plain_markdown_and_keeps_its_notes_apart(read, text):
    _, own, *rest = read(text + CLOSED_FORM).slides
    tree = BeautifulSoup(own.cells[0].source, "html.parser")
    assert tree.select_one("h1 math") and tree.select_one("li li").text == "height=0..1"
    assert (tree.h3.text, tree.blockquote.text.strip()) == ("Later", "Bring a pen.")
    for words in ["<b>3.1</b>", "skip: nothing", "Notes: not a note", "this is for the class"]:
        assert words in tree.text
    assert "is not" not in tree.text and "This is not." in own.notes[0] and "Nor is this." in own.notes[0]
    assert len(rest) == 3


def test_a_plan_may_have_only_slides_of_its_own(read):
    assert starts(read("## slide:One\n## Slide\nTwo")) == ["h1 One h1", "p Two p"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("## Slides: News", "'slides' is not a lesson.*\nFor a slide of your own, write: ## Slide: "),
        ("## Slide: News\n## Leson 3: The L2 penalty", "'leson 3' is not a lesson"),
        ("## Slide: News\n## 3: The L2 penalties", "Nearest: 'The L2 penalty'"),
        (
            "## Slide: News\n### Lesson 3: The L2 penalty\nSecret",
            "'### Lesson 3: The L2 penalty' is not a sec",
        ),
        ("## 3\n### Slide: News", "'### Slide: News' is not a section"),
        ("## Slide: News\n```\n## 3", "never ends"),
        ("## Slide: News\n$\\lamda$", "under 'Slide: News'.*cannot be typeset"),
        (CLOSED_FORM + "- skip: the rige weights", "no slide to skip .* Nearest: 'the ridge weights"),
        (CLOSED_FORM + "- skip: ridge", "quote words that only it has"),
        ("- skip: ridge\n" + CLOSED_FORM, "Above the first section, skip takes one of"),
        (CLOSED_FORM + "- lam=1..2", "no demo for 'lam=1..2'"),
        (STRENGTH + "- answer", "below the preset or the sweep"),
        (STRENGTH + "- overfit\n- answer\n- answer", "there is none before this demo"),
    ],
)
def test_a_mistake_in_a_step_is_named(read, text, message):
    with pytest.raises(CourseError, match=message):
        read(text)


def test_a_demo_s_instructions_are_off_its_slide_and_no_slide_is_called_reset(read):
    tree = BeautifulSoup(page.render(read(f"{STRENGTH}- Reset Mine\n- Reset\n- overfit")), "html.parser")
    _, reset, overfit = tree.select("section.picture")
    assert not reset.select("header small") and overfit.select_one("header small").text == "overfit"
    assert "The first panel" not in str(reset.select_one(".content"))
    assert "The first panel" in str(reset.select_one("template.instructions"))


def test_a_derivation_has_a_line_for_each_reason_however_its_formulas_are_spaced():
    text = "Claim\n\n$$a$$\n\nFirst\n$$b$$\nSecond $x$\n\n$$c$$\n\n$$d$$\n\nSo:\n\n- one\n- two"
    tree = BeautifulSoup(derivations.in_lines(str(markup.Page().markdown(text))), "html.parser")
    lines = ["".join(line.text.split()) for line in tree.select(".claim, .line")]
    assert lines == ["Claima", "Firstb", "Secondxc", "d", "So:", "onetwo"]


@pytest.fixture(scope="module")
def lifted():
    @demo(
        Panel(xlim=(0, 1), ylim=(0, 1)),
        Panel3D(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1), elev=20, azim=-60),
        lam=log_slider(0.01, 100, 1),
        kind=["flat", "two rings"],
        point=Points((0.5, 0.5)),
        presets={"above": {"view": (90, 0)}, "rings": PartialPreset(kind="two rings")},
    )
    def lifted(left, right, point, lam=1, kind="flat"):
        return f"{lam:g} {kind}"

    yield lifted
    lifted.close()


@pytest.fixture
def last_demo(lifted, monkeypatch):
    monkeypatch.setattr(in_kernel, "running_demos", lambda: [lifted])


def typed(*settings):
    return Move(" ".join(settings), settings)


@pytest.mark.usefixtures("last_demo")
def test_the_page_gets_each_stop_of_a_sweep_from_where_the_steps_before_left_the_demo():
    moves = [Move("above"), typed("azimuth=0..2"), typed("kind=two rings", "lam=10..0.1")]
    assert [entry["moves"] for entry in in_kernel.script(moves)] == [
        ["above"],
        [{"view": [90, 0]}, {"view": [90, 1]}, {"view": [90, 2]}],
        [{"kind": 1, "lam": 10}, {"kind": 1, "lam": 1}, {"kind": 1, "lam": 0.1}],
    ]


@pytest.mark.usefixtures("last_demo")
def test_a_long_sweep_keeps_its_ends_and_is_thinned_evenly():
    (entry,) = in_kernel.script([typed("azimuth=0..360")])
    angles = [move["view"][1] for move in entry["moves"]]
    assert (len(angles), angles[0], angles[-1]) == (90, 0, 360)
    assert {after - before for before, after in zip(angles, angles[1:])} == {4, 5}


@pytest.mark.usefixtures("last_demo")
def test_a_sweep_is_printed_as_its_first_and_last_pictures(lifted):
    stills = in_kernel.stills([Move("rings"), typed("lam=0.01..100")])
    assert [still["readout"] for still in stills] == ["0.01 two rings", "100 two rings"]
    assert lifted.readout == "1 flat"


@pytest.mark.usefixtures("last_demo")
@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["lam=1..1000"], "runs from 0.01 to 100"),
        (["λ=1..10"], "no control called 'λ'; there are ['lam',"),
        (["lam=low..high"], "must be numbers"),
        (["kind=flat..round"], "must be among flat, two rings"),
        (["azimuth=left"], "a number of degrees"),
        (["view=0..1"], "Only a slider, a menu or an angle"),
        (["point=0,1"], "only by a preset"),
        (["lam=1..10", "azimuth=0..90"], "need as many each"),
    ],
)
def test_settings_that_a_demo_cannot_take_are_refused_with_the_reason(settings, message):
    assert message in in_kernel.refusal([typed(*settings)])
