"""Where the student and the course both changed a cell, the student sees both. Only one of them runs."""

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell

from ..notebooks import parts, stamps
from ..notebooks.merge import Merged, with_free_id

NOTE = "> **From the update.** "


def cells_to_show(merged: list[Merged]) -> list[NotebookNode]:
    cells = []
    taken: set[str] = set()  # the same note may have been left by an earlier update
    for entry in merged:
        for cell in _cells_for(entry):
            cells.append(with_free_id(cell, taken))
            taken.add(cells[-1].id)
    return cells


def _cells_for(entry: Merged) -> list[NotebookNode]:
    course, own = entry.cell, entry.clash
    if own is None:
        return [course] if course else []
    if course is None:
        return _explained_aside(own, "The course no longer has the cell below")
    if "exercise" in parts.tags(course) and own.cell_type == "code":
        answer = NotebookNode(own, metadata=course.metadata)
        text = f"Your answer is above. The exercise now starts like this:\n\n```python\n{course.source}\n```"
        return [answer, _note(text, own)]
    return [course, *_explained_aside(own, "The course has corrected the cell above")]


def _explained_aside(own: NotebookNode, news: str) -> list[NotebookNode]:
    text = f"{news}, which you had changed. Your version follows"
    if own.cell_type == "code":
        text += ", as text that does not run"
        aside = new_raw_cell(own.source)
    else:
        aside = NotebookNode(own, metadata=NotebookNode())
    aside.id = f"yours-{stamps.digest(own)}"
    return [_note(f"{text}.", own), aside]


def _note(text: str, about: NotebookNode) -> NotebookNode:
    return new_markdown_cell(NOTE + text, id=f"note-{stamps.digest(about)}")
