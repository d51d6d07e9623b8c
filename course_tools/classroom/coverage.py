"""What does this class cover? Every command asks a `Coverage`, which class_file.py reads from class.toml."""

import filecmp
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_practice import Kind, bank, panel, topics
from course_practice.topics import Topics, deleted_sections
from course_utils import lesson_names

from ..errors import CourseError
from ..notebooks import parts, reading, sections
from . import lessons, needed_files


@dataclass(frozen=True)
class Coverage:
    """By default, the whole course."""

    file: Path | None = None
    title: str = ""
    named_lessons: list[Path] | None = None
    skipped_sections: dict[Path, list[str]] = field(default_factory=dict)  # by notebook
    skipped_kinds: list[str] = field(default_factory=list)
    question_files: list[Path] = field(default_factory=list)

    @property
    def notebooks(self) -> list[Path]:
        """Its lessons, the instructor's own among them."""
        return self.named_lessons or lessons.all_lessons()

    @property
    def public_notebooks(self) -> list[Path]:
        """What may be published without being named: its lessons of the course, and the pages around them."""
        wanted = self.notebooks
        return [path for path in lessons.all_lessons() if path in wanted or path.stem in lessons.ALWAYS]

    def with_paths(self, words: list[str]) -> list[str]:
        """A command's words, with the path of each of the instructor's notebooks that is given by its name.

        A word that may mean a lesson of the course still does, so that nothing is published by mistake.
        """
        taken = [*lessons.listed(), "all"]
        paths = [path for path in self.notebooks if not lesson_names.matching(path.stem, taken)]
        own = {path.stem: str(path) for path in paths}
        return [own.get(word, word) for word in words]

    def titled(self, name: str) -> str:
        """The title of an exam or a lecture, as this class's."""
        return f"{self.title}: {name}" if self.title else name

    # Sections

    def mark(self, notebook: NotebookNode, path: Path) -> None:
        """Mark what is skipped in the notebook that was read from `path`. Slides go by these marks."""
        for lesson, names in self.skipped_sections.items():
            if lesson.name == path.name:  # or a copy of it, as in my-work/
                sections.mark(notebook, names)

    # Questions

    def topics(self, published: Collection[str] = ()) -> Topics:
        """What the bank needs to know. A lesson that is `published` to the class counts as taught."""
        wanted = self.notebooks
        taught = [path.stem for path in lessons.all_lessons() if path in wanted or path.stem in published]
        skipped = {}
        for path, names in self.skipped_sections.items():
            skipped[path.stem] = [section.name for section in sections.within(reading.read(path), names)]
        return Topics(self.title, taught if self.file else None, skipped, self.skipped_kinds)

    def public_topics(self, published: Collection[str]) -> Topics:
        """What students' panels are told. Of the instructor's own, it names only what is `published`."""
        whole = self.topics(published)
        public_kinds = bank.public()
        # A release lacks the notebooks of later weeks, so it could not see what was deleted from them.
        skipped = deleted_sections(public_kinds)
        for lesson, names in whole.skipped_sections.items():
            if lesson in published or lesson in lessons.listed():
                skipped[lesson] = names + skipped.get(lesson, [])
        skipped_kinds = [kind.name for kind in public_kinds if kind.name in self.skipped_kinds]
        return replace(whole, skipped_sections=skipped, skipped_kinds=skipped_kinds)

    def lacks_lesson_for(self, kind: Kind) -> bool:
        """Whether the kind needs one of the course's lessons that the class is not taught."""
        untaught = set(lessons.listed()) - {path.stem for path in self.notebooks}
        return bool(kind.lessons & untaught)

    def panel_kinds(self, call: dict[str, Any], path: Path, published: Collection[str] = ()) -> list[Kind]:
        """The kinds for a call of `practice` in the notebook at `path`. `call` has its arguments."""
        own_kinds = []
        try:
            if call["questions"]:
                file = path.parent / Path(call["questions"]).expanduser()
                self.refuse_private(file)
                own_kinds = bank.private(file)
            return self.topics(published).for_practice(call["lessons"], own_kinds)
        except ValueError as fault:
            raise CourseError(str(fault)) from None

    def renew_samples(self, notebook: NotebookNode, path: Path) -> None:
        """A panel's saved output has a question, for a page with no kernel."""
        if not self.file:
            return
        for cell in notebook.cells:
            for output in parts.practice_outputs(cell):
                output.data["text/markdown"] = panel.sample(self.panel_kinds(output.metadata.practice, path))

    # What must not be published

    @property
    def private_files(self) -> list[Path]:
        return [self.file, *self.question_files] if self.file else []

    def refuse_private(self, file: Path) -> None:
        """For a file that is about to be published. A copy counts too."""
        if not file.is_file():
            return
        if any(filecmp.cmp(file, private, shallow=False) for private in self.private_files):
            raise CourseError(
                f"{file.name} is private: the class file and its `questions` are never published. "
                "Put questions for practice in another file."
            )

    def refuse_private_in(self, notebook: NotebookNode, path: Path) -> None:
        """Its cells may name no private file, since their outputs could show what is in it."""
        for file in needed_files.anywhere_named_in(notebook.cells, path.parent):
            self.refuse_private(file)

    def require_fit(self, folder: Path) -> None:
        """For the folder of a release or a book, before anything is written."""
        for private in self.private_files:
            if private.is_relative_to(folder):
                raise CourseError(f"{private} would be published with {folder}. Move it out of that folder.")
        if not self.file and published_in(folder).lessons is not None:
            raise CourseError(
                f"{folder} was made for a class, and there is no class.toml here. Give --class FILE. "
                "An empty file stands for the whole course."
            )


WHOLE_COURSE = Coverage()


def published_in(folder: Path) -> Topics:
    """What the release or the book in this folder was last made for."""
    try:
        return topics.read(folder / "notebooks")
    except ValueError:  # it is about to be written again
        return Topics()
