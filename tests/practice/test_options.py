"""An option is shown as it was typed, no two options look alike, and a faulty part is named."""

import pytest
from bs4 import BeautifulSoup

from course_practice import Variant, choice, derivation, kind, line, markup, panel, payload, select, written
from course_practice.redraw import Redraw

LOOK_LIKE_BLOCKS = ["> 0", ">= 1", "- 1", "+ 1", "* 2", "1.", "2) two", "10. ten", "#", "# of rows", "*", "-"]
LOOK_LIKE_BLOCKS += ["---", "* * *", "___", "~~~", "```", "[a]: b", "     4", "< 0", "<b>", "-1", "1.5"]


def words(page):
    return BeautifulSoup(page, "html.parser").text.strip()


@pytest.mark.parametrize("text", LOOK_LIKE_BLOCKS)
def test_an_option_its_reason_and_its_prompt_stay_text(text):
    variant = Variant("Which?", [choice(None, text, "right", {text: text})], "")
    (part,) = payload.question(variant)["parts"]
    (option,) = (option for option in part["options"] if not option["right"])
    assert [words(page) for page in (part["prompt"], option["text"], option["why"])] == [text.strip()] * 3


def test_the_sample_question_lists_its_options_as_typed():
    @kind("02_overfitting", "Recap", "concept", minutes=1)
    def signs(rng):
        return Variant("The score is", [choice(None, "Which?", "> 0", {"- 1": "", "1.": "", "#": ""})], "")

    page = markup.Page().markdown(panel.sample([signs]))
    assert [item.text for item in page.select("li")] == ["#", "- 1", "1.", "> 0"]


def test_a_phrase_keeps_its_emphasis_and_a_longer_prompt_its_list():
    assert markup.to_html("*Not* `x`", inline=True) == "<em>Not</em> <code>x</code>"
    assert markup.to_html("- one\n- two", inline=True).count("<li>") == 2


def test_punctuation_stays_with_its_formula_in_a_question_as_on_a_page():
    text = "If $a$, then $b$ is $c$."
    for page in (BeautifulSoup(markup.to_html(text), "html.parser"), markup.Page().markdown(text)):
        assert [len(span.select("math")) for span in page.select(".unbroken")] == [1, 1]
        assert [span.contents[-1] for span in page.select(".unbroken")] == [",", "."]
    assert ".unbroken" in panel.Player._css


def test_brackets_and_quotation_marks_stay_with_their_formula():
    text = 'Closed ($z$), or "$D$ choose $M$".'
    for page in (BeautifulSoup(markup.to_html(text), "html.parser"), markup.Page().markdown(text)):
        assert [span.text for span in page.select(".unbroken")] == ["(z),", '"D', 'M".']


@pytest.mark.parametrize("twin", ["$-4$ ", "$ - 4 $", "−4", " -4"])
def test_a_wrong_option_that_looks_like_the_right_one_is_drawn_again(twin):
    with pytest.raises(Redraw):
        choice(None, "Which?", "$-4$", {twin: "No.", "$0$": "No."})


def test_of_two_wrong_options_that_look_alike_one_is_shown():
    part = select(None, "Which?", {"1 2": ""}, {"$12$": "No.", "$12$ ": "No."})
    assert [option.text for option in part.options] == ["$12$", "1 2"]


@pytest.mark.parametrize(
    "make, said",
    [
        (lambda: line("$a$", "So.", ["$b$"]), "needs a dict"),
        (lambda: line("$a$", "", {"$b$": "No."}), "The reason for the line"),
        (lambda: line("$a$", "So.", {"$b$": None}), "is wrong must be some text"),
        (lambda: line("$a$", "So.", {"$b$": "No."}, marks=0.5), "whole number"),
        (lambda: derivation(None, "Show it.", ["$a$"]), "a list of line"),
        (lambda: written("Why?", "Because.", "One point."), "A rubric is a list"),
        (lambda: Variant("", [written("Why?", "$\theta$", ["One."])], ""), "raw string"),
    ],
)
def test_a_faulty_derivation_or_written_part_is_named(make, said):
    with pytest.raises(ValueError, match=said):
        make()


@pytest.mark.parametrize(
    "form, part, said",
    [
        ("concept", written("Why?", "Because.", ["One."]), 'give it the form "explain"'),
        ("derive", choice(None, "Which?", "A", {"B": "No."}), "needs a derivation"),
    ],
)
def test_a_kind_s_form_must_tell_who_marks_it(form, part, said):
    @kind("02_overfitting", "Recap", form, minutes=1)
    def misfiled(rng):
        return Variant("", [part], "")

    with pytest.raises(ValueError, match=said):
        misfiled.draw(0)
