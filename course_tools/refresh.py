"""Build the notebooks from their sources, changing no byte unless a cell or a result changed."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import files, running, sources, stamps

METADATA = {
    "kernelspec": sources.KERNEL,
    "language_info": {"name": "python"},
    "voila": {"template": "lectern"},
}


def refresh(paths: list[Path], adopt: bool = False) -> None:
    for path in paths:
        source = path.parent.parent / "lessons" / f"{path.stem}.md"
        notebook = sources.read(source)
        files.write(source, sources.text(notebook))  # with the ids of new cells
        changed = files.write(path, stamps.serialize(build(notebook, path)))
        print(path.name, "updated" if changed else "unchanged", flush=True)


def build(notebook: NotebookNode, path: Path) -> NotebookNode:
    try:
        running.run(notebook, path.parent)
    except running.RunError as error:
        raise SystemExit(f"{path.name} is as it was. {error}") from None
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in map(sources.tidy, notebook.cells):
        if cell.cell_type == "code":
            # A widget's id differs on every run and means nothing afterwards. Its still stays.
            cell.outputs = [out for out in cell.outputs if running.WIDGET not in out.get("data", {})]
    return stamps.stamp(notebook)
