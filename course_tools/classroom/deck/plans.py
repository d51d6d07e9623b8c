"""Make a lecture from a plan: a Markdown file that names sections, with questions, presets and notes."""

from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from nbformat import NotebookNode

from course_practice import markup

from ...errors import CourseError, nearest
from ...notebooks import reading
from .. import lessons
from . import outline
from .outline import Item, Part, Question
from .slides import Lecture, Slide, cut, written

FOLDER = lessons.ROOT / "lectures"
_EXAMPLE = "## Lesson 3: The L2 penalty"


def shipped() -> list[Path]:
    return sorted(FOLDER.glob("*.md"))


def find(word: str) -> Path | None:
    """The plan that a word of a command names, by its path or by the name of one of the course's."""
    path = Path(word).expanduser()
    if path.suffix.lower() in (".md", ".txt"):
        if not path.is_file():
            raise CourseError(f"There is no such file: {path.resolve()}")
        return path.resolve()
    names = {plan.stem: plan for plan in shipped()}
    if word not in names and get_close_matches(word, names, cutoff=0.7):
        raise CourseError(f"There is no plan called {word!r}. The course's are {', '.join(names)}.")
    return names.get(word)


def find_plans_and_lessons(words: list[str]) -> tuple[list[Path], list[Path]]:
    """The plans, and the notebooks, that the words of a command name."""
    found_plans = []
    lesson_names = []
    for word in words:
        plan = find(word)
        if plan is None:
            lesson_names.append(word)
        elif plan not in found_plans:
            found_plans.append(plan)
    notebooks = lessons.find_each(lesson_names) if lesson_names else []
    return found_plans, notebooks


def read(plan: Path) -> Lecture:
    """Every section that is named exists. Whether the presets do is known only when the lessons have run."""
    opening, *sections = _parts(plan)
    title = opening.heading or plan.stem
    notebooks: dict[Path, NotebookNode] = {}
    lesson_slides: dict[Path, list[Slide]] = {}

    def slides_of(part: Part) -> list[Slide]:
        if part is opening:
            *questions, title_slide = _arrange([written(markup.to_html(f"# {title}"), "title")], part)
            return [title_slide, *questions]
        lesson, section = _lesson_and_section(part.heading, plan.parent)
        if lesson not in lesson_slides:
            notebooks[lesson] = reading.read(lesson)
            lesson_slides[lesson] = cut(notebooks[lesson], lesson)
        return _arrange(_in_section(lesson_slides[lesson], section, lesson), part)

    slides = []
    faults = []
    for part in [opening, *sections]:
        try:
            slides += slides_of(part)
        except (CourseError, ValueError) as fault:
            faults.append(f"{plan.name}, under {part.heading or title!r}: {fault}")
    if faults:
        raise CourseError("\n".join(faults))
    return Lecture(title, slides, notebooks, plan.parent)


def _parts(plan: Path) -> list[Part]:
    try:
        parts = outline.parse(plan.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"{plan.name} is not UTF-8 text. Save it with that encoding.") from None
    except ValueError as fault:
        raise CourseError(f"{plan.name}: {fault}") from None
    if len(parts) == 1:
        raise CourseError(f"{plan.name} names no section. Write a line such as: {_EXAMPLE}")
    return parts


def _lesson_and_section(heading: str, folder: Path) -> tuple[Path, str]:
    """The notebook that a plan's heading names, and the section; that is empty for the lesson's opening."""
    word, *after_colon = lessons.COLON.split(heading, maxsplit=1)
    section = after_colon[0] if after_colon else ""
    if word.endswith(".ipynb"):
        return lessons.find(str(folder / Path(word).expanduser())), section
    word = word.lower().removeprefix("lesson").strip()
    starts_a_name = any(name.startswith(word) for name in lessons.listed())
    if not word.isdecimal() and not starts_a_name:
        raise ValueError(f"{word!r} is not a lesson. Write it as in: {_EXAMPLE}")
    return lessons.find(word), section


def _in_section(slides: list[Slide], section: str, lesson: Path) -> list[Slide]:
    wanted = section.casefold().split()
    chosen = [slide for slide in slides if slide.section.casefold().split() == wanted]
    if not chosen:
        names = [slide.section for slide in slides if slide.section]
        raise ValueError(
            f"{lesson.name} has no cell tagged for slides in a section {nearest(section, names)}"
        )
    return chosen


def _arrange(section: list[Slide], part: Part) -> list[Slide]:
    """The section with the plan's questions. A demo whose presets are listed has a slide for each."""
    if part.stray_headings:
        stray = part.stray_headings[0]
        raise ValueError(f"{stray!r} is not a section. One starts with two signs and a space: {_EXAMPLE}")
    notes = _as_html("\n\n".join(part.notes))
    steps = _with_nested_notes(part.steps, section)

    arranged = []  # first come the questions that stand above every preset
    replacements: dict[int, list[Slide]] = {}  # by the place of a demo's slide in the section
    pressed: dict[int, tuple[str, ...]] = {}
    place = None  # of the demo that the last preset belongs to
    for number, step in enumerate(steps):
        if isinstance(step, Question):
            question = written(markup.to_html(step.text), "question", notes)
            if place is None:
                arranged.append(question)
            else:
                replacements[place].append(question)
        else:
            names = [item.name for item in steps[number:] if isinstance(item, Item)]
            place = _place_of_demo(section, names, place)
            pressed[place] = (*pressed.get(place, ()), step.name)
            slide = replace(section[place], presets=pressed[place], notes=_as_html(step.note) + notes)
            replacements.setdefault(place, []).append(slide)

    for place, slide in enumerate(section):
        arranged += replacements.get(place, [replace(slide, notes=notes)])
    return arranged


def _with_nested_notes(steps: list[Question | Item], section: list[Slide]) -> list[Question | Item]:
    """A plain item that is indented under a preset, and that no demo names, is more of that preset's note."""
    kept: list[Question | Item] = []
    for step in steps:
        above = kept[-1] if kept else None
        if isinstance(step, Item) and isinstance(above, Item) and _is_note(step, section):
            kept[-1] = replace(above, note=f"{above.note}\n- {step.name}\n{step.note}".rstrip())
        else:
            kept.append(step)
    return kept


def _is_note(item: Item, section: list[Slide]) -> bool:
    if not item.may_be_note or item.name == "Reset":
        return False
    return not any(_mentions(slide, item.name) for slide in section)


def _place_of_demo(section: list[Slide], names: list[str], current: int | None) -> int:
    """Which slide of the section has the preset `names[0]`. The other names are those listed after it."""
    places = [place for place, slide in enumerate(section) if slide.is_demo]
    if not places:
        raise ValueError(f"Each item of a list is a preset, and this section has no demo for {names[0]!r}.")
    if current is not None:
        places.insert(0, current)
    # Every demo has Reset, so that goes with the next preset.
    telling = [name for name in names if name != "Reset"]
    for place in places:
        if telling and _mentions(section[place], telling[0]):
            return place
    return places[0]


def _mentions(slide: Slide, preset: str) -> bool:
    """Whether the code of the slide's demo has this name in quotation marks."""
    if not slide.is_demo:
        return False
    code = slide.cells[-1].source
    return f'"{preset}"' in code or f"'{preset}'" in code


def _as_html(note: str) -> tuple[str, ...]:
    """The note, or nothing if it is blank."""
    if not note.strip():
        return ()
    return (markup.to_html(note.strip()),)
