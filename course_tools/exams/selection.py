"""The questions that the words of an `exam` or a `quiz` stand for."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from course_practice import Kind, bank, topics
from course_practice.kinds import FREE_FORMS

from ..classroom import lessons
from ..classroom.coverage import Coverage
from ..errors import CourseError
from . import problems
from .problems import Problem
from .questions import Source


@dataclass(frozen=True)
class Selection:
    sources: list[Source]  # in the course's order, of every form
    named: list[Source]  # those that were named one by one
    own: list[Source]  # those that the instructor wrote
    files: dict[str, str]  # by a kind's name, the word that gave its .py file

    def askable(self, free_forms: Collection[str]) -> list[Source]:
        """What a person must mark comes only if it was asked for, by its form or by its name."""
        unasked = set(FREE_FORMS).difference(free_forms)
        left_out = [source for source in self.sources if source.form in unasked and source not in self.named]
        if len(left_out) == len(self.sources):
            flags = " and ".join(sorted({f"--{source.form}" for source in left_out}))
            raise CourseError(f"Nothing was written. A person must mark all of these questions. Add {flags}.")
        for source in left_out:
            if source in self.own:
                print(f"{source.name} is left out. To ask it, name it, or add --{source.form}.")
        return [source for source in self.sources if source not in left_out]


def select(words: list[str], without: list[str], coverage: Coverage) -> Selection:
    """Each word is a lesson, a kind, a .py file, a notebook, or one of a notebook's problems."""
    file_words = [word for word in words if word.endswith(".py")]
    problem_words = [word for word in words if problems.is_name(word)]
    bank_words = [word for word in words if word not in file_words + problem_words]
    by_file = _kinds_by_file(file_words, coverage)
    own_kinds = [kind for kinds in by_file.values() for kind in kinds]
    every_kind = bank.kinds([], own_kinds)

    wanted = _of_words(bank_words, file_words, by_file) if words else _of_the_class(own_kinds, coverage)
    kinds = _in_the_course_s_order([kind for kind in every_kind if kind in wanted])
    _mention_deleted([kind for kind in kinds if kind not in own_kinds])
    found_problems = [problem for word in problem_words for problem in problems.named(word, coverage)]

    sources: list[Source] = [*coverage.topics().asked(kinds)]
    sources += [problem for problem in dict.fromkeys(found_problems) if not problem.is_skipped]
    names = [word for word in bank_words if bank.is_kind_name(word)]
    names += [
        problems.named(word, coverage)[0].name for word in problem_words if problems.is_name_of_one(word)
    ]
    _require_taught(names, sources)
    for word in without:
        unwanted = _names_for(word, every_kind, coverage)
        sources = [source for source in sources if source.name not in unwanted]
    if not sources:
        raise CourseError(_why_nothing(without))

    own_names = {source.name for source in own_kinds} | {problem.name for problem in found_problems}
    return Selection(
        sources,
        named=[source for source in sources if source.name in names],
        own=[source for source in sources if source.name in own_names],
        files={kind.name: word for word in file_words for kind in by_file[_resolved(word)]},
    )


def problems_of_the_class(coverage: Coverage) -> list[Problem]:
    """Those of its own notebooks. Students have seen them, so an exam takes them only if they are named."""
    own_notebooks = [path for path in coverage.notebooks if path not in lessons.all_lessons()]
    found = [problem for path in own_notebooks for problem in problems.of_notebook(path, coverage)]
    return [problem for problem in found if not problem.is_skipped]


def _resolved(word: str) -> Path:
    return Path(word).expanduser().resolve()


def _kinds_by_file(file_words: list[str], coverage: Coverage) -> dict[Path, list[Kind]]:
    files = dict.fromkeys([*map(_resolved, file_words), *coverage.question_files])  # each is run once
    return {file: bank.private(file) for file in files}


def _of_words(bank_words: list[str], file_words: list[str], by_file: dict[Path, list[Kind]]) -> list[Kind]:
    own_kinds = [kind for kinds in by_file.values() for kind in kinds]
    kinds = bank.kinds(bank_words, own_kinds) if bank_words else []  # to the bank, none would mean all
    for word in file_words:
        in_file = by_file[_resolved(word)]
        # If one of its kinds is named, the file is there so that the name can be found.
        if not any(kind.name in bank_words for kind in in_file):
            kinds += in_file
    return kinds


def _of_the_class(own_kinds: list[Kind], coverage: Coverage) -> list[Kind]:
    names = [path.stem for path in coverage.notebooks if path.stem in bank.titles()]
    of_the_lessons = bank.kinds(names) if names else []
    return _without_untaught(of_the_lessons + own_kinds, coverage)


def _in_the_course_s_order(kinds: list[Kind]) -> list[Kind]:
    order = {name: place for place, name in enumerate(lessons.listed())}
    return sorted(kinds, key=lambda kind: order.get(kind.lesson, len(order)))


def _require_taught(names: list[str], sources: list[Source]) -> None:
    taught = {source.name for source in sources}
    for name in names:
        if name not in taught:
            raise CourseError(f"{name} is not part of this class: it is skipped, or its section was deleted.")


def _names_for(word: str, every_kind: list[Kind], coverage: Coverage) -> set[str]:
    """What `--without` leaves out for this word."""
    if problems.is_name(word):
        return {problem.name for problem in problems.named(word, coverage)}
    if bank.is_kind_name(word):
        return {bank.find_kind(word, every_kind).name}
    lesson = bank.find(word, sorted({kind.lesson for kind in every_kind}))
    return {kind.name for kind in every_kind if lesson in kind.lessons}


def _why_nothing(without: list[str]) -> str:
    if without:
        return "Nothing was written. No question is left. Take away a --without."
    return "Nothing was written. These lessons have no question that is part of this class."


def _without_untaught(kinds: list[Kind], coverage: Coverage) -> list[Kind]:
    """A file of questions may serve several classes."""
    untaught = [kind for kind in kinds if coverage.lacks_lesson_for(kind)]
    for kind in untaught:
        print(f"{kind.name} is left out, since it needs a lesson that the class does not have.")
    return [kind for kind in kinds if kind not in untaught]


def _mention_deleted(public_kinds: list[Kind]) -> None:
    """A heading that was only reworded counts as deleted too, which should not go unnoticed."""
    for lesson, sections in topics.deleted_sections(public_kinds).items():
        for section in sections:
            print(f"{lesson} no longer has the section {section!r}, so nothing is asked about it.")
