"""Run a notebook in a real kernel, and call the tools' own functions there between its cells."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import zmq
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from ..errors import CourseError
from . import remote
from .parts import first_words

WIDGET = "application/vnd.jupyter.widget-view+json"
# Without encryption, every kernel prints a warning about eavesdroppers between the lines of progress.
_ENCRYPTED = Config(KernelManager={"transport_encryption": "auto" if zmq.has("curve") else "disabled"})

Call = Callable[..., Any]  # call(function, *arguments), which `run` describes
AfterCell = Callable[[NotebookNode, Call], object]


class RunError(CourseError):
    """Which cell failed, and with what."""


def run(
    notebook: NotebookNode, folder: Path, after: AfterCell | None = None, timeout: int | None = None
) -> None:
    """Give the notebook fresh outputs, with `folder` as the kernel's working directory.

    `after(cell, call)` is called when each cell has run. `call(function, *arguments)` calls a function
    of some module in the notebook's kernel, and returns its result. Arguments and result travel as JSON.
    """
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        resources={"metadata": {"path": folder}},
        config=_ENCRYPTED,
        record_timing=False,
        coalesce_streams=True,
    )

    def call(function: Callable[..., Any], *arguments: object) -> Any:
        scratch = remote.cell_that_calls(function, *arguments)
        try:
            client.execute_cell(scratch, index, store_history=False)
        finally:
            notebook.cells[index] = cell  # the client has put the scratch cell in its place
        return remote.result_of(scratch)

    where = "The kernel"
    try:
        with client.setup_kernel():
            for index, cell in enumerate(notebook.cells):
                where = f"The cell that starts {first_words(cell)!r}"
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
                if after:
                    after(cell, call)
    except CellExecutionError as error:
        raise RunError(f"{where} failed with {error.ename}: {error.evalue}") from None
    except (RuntimeError, TimeoutError, KeyError) as error:  # a dead kernel, an endless cell, or no kernel
        raise RunError(f"{where} failed with {type(error).__name__}: {error}") from None
