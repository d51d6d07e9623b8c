"""Put a section's slides in the order, and in the states, that the steps of a plan ask for."""

from dataclasses import replace

from course_practice import markup

from ...errors import nearest
from ...notebooks import parts
from .outline import Question
from .slides import Move, Slide, written
from .steps import Answer, Show, Skip, Step, is_mentioned

KINDS = ["definition", "formula", "derivation", "question", "demo", "figure"]


def arrange(section: list[Slide], steps: list[Step], note: str) -> list[Slide]:
    """The section with the plan's questions. A demo whose moves are listed has a slide for each."""
    notes = as_html(note)
    section = _without_skipped(section, [step for step in steps if isinstance(step, Skip)])

    arranged: list[Slide] = []  # first come the questions that stand above every move
    replacements: dict[int, list[Slide]] = {}  # by the place of a slide in the section
    place = None  # of the demo that the last move belongs to
    for number, step in enumerate(steps):
        if isinstance(step, Question):
            question = written(markup.to_html(step.text), "question", notes)
            (arranged if place is None else replacements[place]).append(question)
        elif isinstance(step, Show):
            coming = [later.move for later in steps[number:] if isinstance(later, Show)]
            place = _place_of_demo(section, coming, place)
            shown = replacements.setdefault(place, [])
            shown += _slides_of_move(section[place], step, shown, notes)
        elif isinstance(step, Answer):
            if place is None:
                raise ValueError("Put '- answer' below the preset or the sweep that shows it, such as Reset.")
            asked = _place_of_question(section[:place], replacements)
            question = replace(section[asked], notes=notes)
            replacements[asked] = [replace(question, reply="withheld")]
            answered = replace(question, reply="shown", is_repeat=True, notes=as_html(step.note) + notes)
            replacements[place].append(answered)

    for place, slide in enumerate(section):
        arranged += replacements.get(place, [replace(slide, notes=notes)])
    return arranged


def kind_of(skip: Skip) -> str | None:
    """The kind of slide that it names, as in "derivations"."""
    word = _plain(skip.words).removesuffix("s")
    return word if word in KINDS else None


def without_kind(section: list[Slide], kind: str) -> list[Slide]:
    if kind == "demo":
        return [slide for slide in section if not slide.is_demo]
    if kind == "figure":
        return [slide for slide in section if slide.is_demo or not slide.code]
    kept = []
    for slide in section:
        cells = [cell for cell in slide.cells if not parts.has_tag(cell, kind)]
        if slide.lesson is None:  # the plan's own question
            kept.append(slide)
        elif cells:
            kept.append(replace(slide, cells=cells))
    return kept


def as_html(note: str) -> tuple[str, ...]:
    """The note, or nothing if it is blank."""
    if not note.strip():
        return ()
    return (markup.to_html(note.strip()),)


def _without_skipped(section: list[Slide], skips: list[Skip]) -> list[Slide]:
    by_words = [_slide_with(skip.words, section) for skip in skips if not kind_of(skip)]
    kept = [slide for slide in section if not any(slide is skipped for skipped in by_words)]
    for kind in filter(None, map(kind_of, skips)):
        kept = without_kind(kept, kind)
    return kept


def _slide_with(words: str, section: list[Slide]) -> Slide:
    wanted = _plain(words)
    found = [slide for slide in section if wanted in _plain(" ".join(cell.source for cell in slide.cells))]
    if len(found) > 1:
        starts = ", ".join(repr(_first_words(slide)) for slide in found)
        raise ValueError(f"To skip one slide, quote words that only it has. {words!r} is in {starts}.")
    if not found:
        raise ValueError(f"There is no slide to skip {nearest(words, [*map(_first_words, section), *KINDS])}")
    return found[0]


def _plain(text: str) -> str:
    """Without the marks for bold and for quotation, which a reader does not see or may add."""
    unmarked = text.translate(str.maketrans("", "", '*>#"“”'))
    return " ".join(unmarked.casefold().split())


def _first_words(slide: Slide) -> str:
    return _plain(parts.first_words(slide.cells[0])).removesuffix("…")


def _slides_of_move(demo: Slide, step: Show, shown: list[Slide], notes: tuple[str, ...]) -> list[Slide]:
    """`shown` is what stands in the demo's place so far."""
    earlier = next((slide.moves for slide in reversed(shown) if slide.moves), ())
    moved = replace(demo, notes=as_html(step.note) + notes)
    is_in_view = bool(shown and shown[-1].moves)
    if is_in_view or not step.move.is_sweep:
        return [replace(moved, moves=(*earlier, step.move))]
    # The class sees the picture before it moves.
    waiting = replace(moved, moves=(*earlier, step.move.start), is_repeat=True)
    return [waiting, replace(moved, moves=(*waiting.moves, step.move))]


def _place_of_demo(section: list[Slide], moves: list[Move], current: int | None) -> int:
    """Which slide of the section `moves[0]` belongs to. The other moves are those listed after it."""
    places = [place for place, slide in enumerate(section) if slide.is_demo]
    if not places:
        raise ValueError(
            f"An item of a list moves a demo, and this section has no demo for {moves[0].name!r}."
        )
    if current is not None:
        places.insert(0, current)
    # Every demo has Reset, so that goes with the next move.
    telling = [move for move in moves if move.name != "Reset"]
    for place in places:
        if telling and is_mentioned(telling[0], section[place]):
            return place
    return places[0]


def _place_of_question(before_demo: list[Slide], taken: dict[int, list[Slide]]) -> int:
    """The last question before the demo that has had no answer yet."""
    places = [
        place for place, slide in enumerate(before_demo) if slide.has("question") and place not in taken
    ]
    if not places:
        raise ValueError(
            "'- answer' brings back a question of the lesson, and there is none before this demo."
        )
    return places[-1]
