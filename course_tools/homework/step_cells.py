"""The cells of a lab in an assignment: each step's task and work, and what stands between the steps."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..classroom.points import points_of
from ..notebooks import parts
from .nbgrader_cells import labeled, read_only, text_cell
from .problem_cells import worked_answer


def lab_part(view: NotebookNode) -> list[NotebookNode]:
    """The cells that keep their order, from the first step's task on, since each builds on those above."""
    steps = parts.steps(view)
    if not steps:
        return []
    tasks = [step.task for step in steps if step.task]
    start = view.cells.index(steps[0].task or steps[0].work)
    return [cell for cell in view.cells[start:] if cell in tasks or _stays_in_place(cell)]


def _stays_in_place(cell: NotebookNode) -> bool:
    return parts.has_tag(cell, "work", "checkpoint", "setup")


def step_cells(view: NotebookNode, whole: NotebookNode) -> list[NotebookNode]:
    """What the instructor wrote in a `work` cell of `whole` is the solution, which nbgrader takes out."""
    made = {}
    for n, (step, solved) in enumerate(zip(parts.steps(view), parts.steps(whole), strict=True), 1):
        assert step.task, "a step with no task was refused"
        points = points_of(step.work)
        made[step.task.id] = labeled(text_cell(step.task, points), f"step_{n}_task")
        made[step.work.id] = labeled(_work_cell(step.work, solved.work), f"step_{n}", points, solution=True)

    cells = []
    for n, cell in enumerate(lab_part(view), 1):
        cells.append(made[cell.id] if cell.id in made else read_only(cell, f"lab_{n}"))
    return cells


def _work_cell(blank: NotebookNode, solved: NotebookNode) -> NotebookNode:
    if blank.cell_type == "code":
        solution = "" if solved.source == blank.source else f"{solved.source}\n"
        return new_code_cell(f"{blank.source}\n### BEGIN SOLUTION\n{solution}### END SOLUTION")
    if parts.has_tag(blank, "starter"):
        starter = text_cell(blank)
        starter.source += "\n\n### BEGIN SOLUTION\n### END SOLUTION"
        return starter
    return new_markdown_cell(worked_answer(solved))  # nbgrader replaces all of its text
