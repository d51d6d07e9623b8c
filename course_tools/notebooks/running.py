"""Run a notebook in a real kernel."""

from collections.abc import Callable
from pathlib import Path

import zmq
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from traitlets.config import Config

from .parts import first_words

WIDGET = "application/vnd.jupyter.widget-view+json"
# Without encryption, every kernel prints a warning about eavesdroppers between the lines of progress.
_ENCRYPTED = Config(KernelManager={"transport_encryption": "auto" if zmq.has("curve") else "disabled"})

Ask = Callable[[str], str]


class RunError(Exception):
    """Which cell failed, and with what."""


def run(
    notebook: NotebookNode,
    folder: Path,
    after: Callable[[NotebookNode, Ask], object] = lambda cell, ask: None,
    timeout: int | None = None,
) -> None:
    """Give the notebook fresh outputs, with `folder` as the kernel's working directory.

    `after(cell, ask)` is called when each cell has run. `ask(code)` runs code that is not the notebook's
    in the same kernel, and returns what it prints.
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

    def ask(code: str) -> str:
        scratch = new_code_cell(code)
        try:
            client.execute_cell(scratch, i, store_history=False)
        finally:
            notebook.cells[i] = cell
        return "".join(output.text for output in scratch.outputs if output.get("name") == "stdout")

    where = "The kernel"
    try:
        with client.setup_kernel():
            for i, cell in enumerate(notebook.cells):
                where = f"The cell that starts {first_words(cell)!r}"
                client.execute_cell(cell, i, execution_count=client.code_cells_executed + 1)
                after(cell, ask)
    except CellExecutionError as error:
        raise RunError(f"{where} failed with {error.ename}: {error.evalue}") from None
    except (RuntimeError, TimeoutError, KeyError) as error:  # a dead kernel, an endless cell, or no kernel
        raise RunError(f"{where} failed with {type(error).__name__}: {error}") from None
