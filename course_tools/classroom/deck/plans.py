"""Make a lecture from a plan: a Markdown file that names sections, with questions, steps and notes."""

from difflib import get_close_matches
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from course_practice import markup

from ...errors import CourseError, nearest
from ...notebooks import reading
from .. import lessons
from ..coverage import Coverage
from . import arranging, named_files, outline, steps
from .outline import Part
from .slides import Lecture, Slide, cut, written

FOLDER = lessons.ROOT / "lectures"
_EXAMPLE = "## Lesson 3: The L2 penalty"
_OWN_EXAMPLE = "For a slide of your own, write: ## Slide: Announcements"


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


def find_plans_and_lessons(words: list[str], coverage: Coverage) -> tuple[list[Path], list[Path]]:
    """The plans, and the notebooks, that the words of a command name."""
    found_plans, lesson_names = pick_out(words)
    notebooks = lessons.find_each(coverage.with_paths(lesson_names)) if lesson_names else []
    return found_plans, notebooks


def pick_out(words: list[str]) -> tuple[list[Path], list[str]]:
    """The plans that the words of a command name, and the other words."""
    found_plans = []
    lesson_names = []
    for word in words:
        plan = find(word)
        if plan is None:
            lesson_names.append(word)
        elif plan not in found_plans:
            found_plans.append(plan)
    return found_plans, lesson_names


def read(plan: Path) -> Lecture:
    """Every section that is named exists. Whether the moves work is known only when the lessons have run."""
    opening, *sections = _parts(plan)
    title = opening.heading or plan.stem
    notebooks: dict[Path, NotebookNode] = {}
    lesson_slides: dict[Path, list[Slide]] = {}
    skipped_kinds: list[str] = []  # in every section

    def slides_of(part: Part) -> list[Slide]:
        if part.stray_headings:
            stray = part.stray_headings[0]
            raise ValueError(f"{stray!r} is not a section. One starts with two signs and a space: {_EXAMPLE}")
        note = "\n\n".join(part.notes)
        if part is opening:
            opening_steps = steps.read(part.steps, [])
            skipped_kinds.extend(_skipped_everywhere(opening_steps))
            title_slide = written(markup.to_html(f"# {title}"), "title")
            *questions, title_slide = arranging.arrange([title_slide], opening_steps, note)
            return [title_slide, *questions]
        if part.own is not None:
            title_line = f"# {part.own.title}" if part.own.title else ""
            html = markup.to_html(f"{title_line}\n\n{part.own.text}")
            return [written(html, "own", arranging.as_html(note))]

        lesson, name = _lesson_and_section(part.heading, plan.parent)
        if lesson not in lesson_slides:
            notebooks[lesson] = reading.read(lesson)
            lesson_slides[lesson] = cut(notebooks[lesson], lesson)
        section = _in_section(lesson_slides[lesson], name, lesson)
        arranged = arranging.arrange(section, steps.read(part.steps, section), note)
        for kind in skipped_kinds:
            arranged = arranging.without_kind(arranged, kind)
        return arranged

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


def own_files(lecture: Lecture) -> set[Path]:
    """What the pictures and links name in the plan's own slides and notes."""
    texts: list[str] = []
    for slide in lecture.slides:
        texts += slide.notes
        if slide.lesson is None:
            texts.append(slide.cells[0].source)
    tree = BeautifulSoup("".join(texts), "html.parser")
    return {mention.file for mention in named_files.mentions(tree, lecture.folder)}


def missing_files(lecture: Lecture) -> list[str]:
    """A line for each of those that does not exist."""
    return [f"There is no such file: {file}" for file in sorted(own_files(lecture)) if not file.exists()]


def _skipped_everywhere(opening: list[steps.Step]) -> list[str]:
    kinds = [arranging.kind_of(step) for step in opening if isinstance(step, steps.Skip)]
    if None in kinds:
        raise ValueError(f"Above the first section, skip takes one of: {', '.join(arranging.KINDS)}.")
    return [kind for kind in kinds if kind]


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
        raise ValueError(f"{word!r} is not a lesson. Write it as in: {_EXAMPLE}\n{_OWN_EXAMPLE}")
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
