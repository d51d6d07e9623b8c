"""Read a lecture plan: a Markdown file that names sections, with questions, presets and notes."""

import re
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from nbformat import NotebookNode

from course_practice import markup

from ...errors import CourseError
from ...notebooks import reading
from .. import lessons
from .slides import Lecture, Slide, cut, written

FOLDER = lessons.ROOT / "lectures"
Presets = dict[Path, dict[str, list[str]]]  # the presets of each lesson's demos, by the id of their cell
_STEP = r"(?m)^(>.*(?:\n>.*)*)|^(?:[-*+]|\d+\.) +(.*(?:\n +\S.*)*)"  # a quotation, or an item of a list
_FORM = "## Lesson 3: The L2 penalty"


def shipped() -> list[Path]:
    return sorted(FOLDER.glob("*.md"))


def find(word: str) -> Path | None:
    """The plan that a word of a command names, by its path or by the name of one of the course's."""
    path, names = Path(word).expanduser(), {plan.stem: plan for plan in shipped()}
    if path.suffix.lower() in (".md", ".txt"):
        if not path.is_file():
            raise CourseError(f"There is no such file: {path.resolve()}")
        return path.resolve()
    if word not in names and get_close_matches(word, names, cutoff=0.7):
        raise CourseError(f"There is no plan called {word!r}. The course's are {', '.join(names)}.")
    return names.get(word)


def find_plans_and_lessons(words: list[str]) -> tuple[list[Path], list[Path]]:
    """The plans, and the notebooks, that the words of a command name."""
    found_plans, lesson_names = [], []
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
    try:
        whole = re.sub(r"(?s)<!--.*?-->", "", plan.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"{plan.name} is not UTF-8 text. Save it with that encoding.") from None
    opening, *rest = re.split(r"(?m)^## +(.*\S).*\n?", whole)
    if not rest:
        raise CourseError(f"{plan.name} names no section. Write a line such as: {_FORM}")
    heading = re.search(r"(?m)^# +(.*\S)", opening)
    title = heading[1] if heading else plan.stem
    slides: list[Slide] = []
    notebooks: dict[Path, NotebookNode] = {}
    faults, notes = [], opening.replace(heading[0], "", 1) if heading else opening
    for line, text in [(None, notes), *zip(rest[::2], rest[1::2])]:
        try:
            if line is None:
                *questions, first = _steps([written(markup.to_html(f"# {title}"), "title", ())], text)
                slides += [first, *questions]
            else:
                slides += _steps(_section(line, plan.parent, notebooks), text)
        except (CourseError, ValueError) as fault:
            faults.append(f"{plan.name}, under {line or title!r}: {fault}")
    if faults:
        raise CourseError("\n".join(faults))
    return Lecture(title, slides, notebooks)


def missing_presets(lecture: Lecture, presets: Presets) -> list[str]:
    """A line for each preset that the lecture presses and its demo lacks."""
    faults = []
    for slide in lecture.slides:
        if slide.presets and slide.code and slide.lesson in presets:
            found = presets[slide.lesson]
            if slide.presets[-1] not in found.get(slide.code.id, []):
                near = [s for s in lecture.slides if (s.lesson, s.section) == (slide.lesson, slide.section)]
                names = [name for s in near if s.code for name in found.get(s.code.id, [])]
                faults.append(f"{slide.section!r} has no preset {_nearest(slide.presets[-1], names)}")
    return faults


def _section(line: str, folder: Path, notebooks: dict[Path, NotebookNode]) -> list[Slide]:
    word, name, *_ = *re.split(r"\s*:(?![\\/])\s*", line, maxsplit=1), ""  # not the colon of C:\
    word = word if word.endswith(".ipynb") else word.lower().removeprefix("lesson").strip()
    if (
        not word.endswith(".ipynb")
        and not word.isdecimal()
        and not any(n.startswith(word) for n in lessons.listed())
    ):
        raise ValueError(f"{word!r} is not a lesson. Write it as in: {_FORM}")
    path = lessons.find(str(folder / Path(word).expanduser()) if word.endswith(".ipynb") else word)
    if path not in notebooks:
        notebooks[path] = reading.read(path)
    slides = cut(notebooks[path], path)
    if chosen := [s for s in slides if s.section.casefold().split() == name.casefold().split()]:
        return chosen
    names = [slide.section for slide in slides if slide.section]
    raise ValueError(f"{path.name} has no cell tagged for slides in a section {_nearest(name, names)}")


def _steps(section: list[Slide], text: str) -> list[Slide]:
    """The section with the plan's questions. A demo whose presets are listed has a slide for each."""
    if heading := re.search(r"(?m)^#.*", text):
        raise ValueError(f"{heading[0]!r} is not a section. One starts with two signs and a space: {_FORM}")
    notes = _notes(re.sub(_STEP, "", text))
    runs: list[list[Slide]] = [[] for _ in section]
    demos = [i for i, slide in enumerate(section) if slide.code and slide.has("demo")]
    found = [(quote, *_preset(item)) for quote, item in re.findall(_STEP, text)]
    before: list[Slide] = []
    place, pressed = None, {i: tuple[str, ...]() for i in demos}
    for number, (quote, name, note) in enumerate(found):
        if quote:
            question = written(markup.to_html(re.sub(r"(?m)^> ?", "", quote)), "question", notes)
            (before if place is None else runs[place]).append(question)
            continue
        if not demos:
            raise ValueError(f"Each item of a list is a preset, and this section has no demo for {name!r}.")
        # Every demo has Reset, so that goes with the next preset that a demo's cell names.
        names = [re.escape(later) for _, later, _ in found[number:] if later not in ("", "Reset")]
        tried = demos if place is None else [place, *demos]
        owners = (
            i for n in names[:1] for i in tried if re.search(f"[\"']{n}[\"']", section[i].cells[-1].source)
        )
        place = next(owners, tried[0])
        pressed[place] += (name,)
        runs[place].append(replace(section[place], presets=pressed[place], notes=(*_notes(note), *notes)))
    return before + [
        step for slide, run in zip(section, runs) for step in run or [replace(slide, notes=notes)]
    ]


def _preset(item: str) -> tuple[str, str]:
    """Its name and its note."""
    bold = re.match(r"(?s)\*\*(.+?)\*\*[:.]?(.*)", item)
    return (bold[1].strip(), bold[2]) if bold else (item.strip(), "")


def _notes(text: str) -> tuple[str, ...]:
    return (markup.to_html(text.strip()),) if text.strip() else ()


def _nearest(name: str, names: Collection[str]) -> str:
    nearest = get_close_matches(name, dict.fromkeys(names), cutoff=0)
    return f"called {name!r}. " + (
        f"Nearest: {', '.join(map(repr, nearest))}." if nearest else "There is none."
    )
