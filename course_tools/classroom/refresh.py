"""`refresh`: build the notebooks from their sources, changing no byte unless a cell or a result changed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .. import files
from ..errors import CourseError
from ..notebooks import ancestry, edits, parts, running, sources, stamps
from ..notebooks.edits import Edit, Edits
from . import lessons

METADATA = {
    "kernelspec": sources.KERNEL,
    "language_info": {"name": "python"},
    "voila": {"template": "lectern"},
}
_WHOSE_EDITS = (
    "If they are an author's, `refresh --adopt` takes them into the source. "
    "If they are a student's, move the notebook out of notebooks/ and refresh again."
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="all of them by default")
    parser.add_argument("--adopt", action="store_true", help="take edits made in notebooks/ into the source")


def run(options: Namespace) -> None:
    refresh(lessons.find_each(options.lessons), options.adopt)


def refresh(paths: list[Path], adopt: bool = False, root: Path = lessons.ROOT) -> None:
    """Nothing is written until it is known that no edit made in notebooks/ would be lost."""
    unlisted = [str(path) for path in paths if path not in lessons.all_lessons(root)]
    if unlisted:
        names = ", ".join(unlisted)
        raise CourseError(f"Only the course's lessons are built, and {lessons.LIST} lacks {names}.")
    found = {path: edits.compare(_source_of(path), path) for path in paths}
    _refuse_to_lose_edits(found, adopt)

    listed = lessons.listed(root)
    readme = root / "README.md"
    files.write(readme, lessons.with_table(readme.read_text(encoding="utf-8-sig"), listed, "notebooks/"))
    for path in paths:
        source = _source_of(path)
        if found[path].changes:
            _report_adoption(found[path].changes, path)
        # The source is always written, so that its new cells get their ids.
        files.write(source, lessons.with_table(sources.text(found[path].lesson), listed))
        notebook = build(sources.read(source), path)
        ancestry.remember_notebook(path, stamps.hashes(notebook))
        changed = files.write(path, stamps.serialize(notebook))
        print(path.name, "updated" if changed else "unchanged", flush=True)


def build(notebook: NotebookNode, path: Path) -> NotebookNode:
    try:
        running.run(notebook, path.parent)
    except running.RunError as error:
        raise CourseError(f"{path.name} is as it was. {error}") from None
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        sources.tidy(cell)
        if cell.cell_type == "code":
            # A widget's id differs on every run and means nothing afterwards. Its still stays.
            cell.outputs = [output for output in cell.outputs if running.WIDGET not in output.get("data", {})]
    return stamps.stamp(notebook)


def _source_of(notebook: Path) -> Path:
    return notebook.parent.parent / "lessons" / f"{notebook.stem}.md"


def _refuse_to_lose_edits(found: dict[Path, Edits], adopt: bool) -> None:
    lines = []
    for path, edited in found.items():
        in_the_way = edited.clashes if adopt else edited.clashes + edited.changes
        lines += [_describe(edit, path) for edit in in_the_way]
    if lines:
        advice = "Keep one version in both files." if adopt else _WHOSE_EDITS
        raise CourseError("\n".join(["Nothing was built. These edits are not in lessons/:", *lines, advice]))


def _report_adoption(changes: list[Edit], path: Path) -> None:
    """Say what becomes of each edit, and keep both files as they are now."""
    source = _source_of(path)
    for edit in changes:
        if edit.is_adoptable:
            print(f"{_describe(edit, path)}: adopted")
        else:
            print(f"{_describe(edit, path)}: not adopted. A starter's code is changed in {source.name}")
    print(f"The notebook as it was: {files.back_up(path, path.parent)}")
    if source.exists():
        print(f"The source as it was: {files.back_up(source, path.parent)}")


def _describe(edit: Edit, path: Path) -> str:
    return f"  {path.name}: {parts.first_words(edit.cell)!r} {edit.what}"
