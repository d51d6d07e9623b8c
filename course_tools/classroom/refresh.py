"""Build the notebooks from their sources, changing no byte unless a cell or a result changed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .. import files
from ..errors import CourseError
from ..notebooks import edits, running, sources, stamps
from . import lessons

METADATA = {
    "kernelspec": sources.KERNEL,
    "language_info": {"name": "python"},
    "voila": {"template": "lectern"},
}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="all of them by default")
    parser.add_argument("--adopt", action="store_true", help="take edits made in notebooks/ into the source")


def run(options: Namespace) -> None:
    refresh(lessons.find_each(options.lessons), options.adopt)


def refresh(paths: list[Path], adopt: bool = False, root: Path = lessons.ROOT) -> None:
    """Nothing is written until it is known that no edit made in notebooks/ would be lost."""
    if strangers := [str(path) for path in paths if path not in lessons.all_lessons(root)]:
        raise CourseError(
            f"Only the course's lessons are built, and {lessons.LIST} lacks {', '.join(strangers)}."
        )
    pairs = {path: root / "lessons" / f"{path.stem}.md" for path in paths}
    found = {path: edits.compare(source, path) for path, source in pairs.items()}
    if stops := [line for edited in found.values() for line in edited.clashes + edited.changes * (not adopt)]:
        advice = "Keep one version in both files." if adopt else edits.ADVICE
        raise CourseError("\n".join(["Nothing was built. These edits are not in lessons/:", *stops, advice]))

    listed = lessons.listed(root)
    readme = root / "README.md"
    files.write(readme, lessons.with_table(readme.read_text(encoding="utf-8-sig"), listed, "notebooks/"))
    for path, source in pairs.items():
        if found[path].changes:
            print(*found[path].adoption, f"The file as it was: {files.back_up(path, path.parent)}", sep="\n")
        files.write(source, lessons.with_table(sources.text(found[path].lesson), listed))  # new cells get ids
        changed = files.write(path, stamps.serialize(build(sources.read(source), path)))
        print(path.name, "updated" if changed else "unchanged", flush=True)


def build(notebook: NotebookNode, path: Path) -> NotebookNode:
    try:
        running.run(notebook, path.parent)
    except running.RunError as error:
        raise CourseError(f"{path.name} is as it was. {error}") from None
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in map(sources.tidy, notebook.cells):
        if cell.cell_type == "code":
            # A widget's id differs on every run and means nothing afterwards. Its still stays.
            cell.outputs = [out for out in cell.outputs if running.WIDGET not in out.get("data", {})]
    return stamps.stamp(notebook)
