"""A step of `nbgrader generate_feedback`, which a folder's nbgrader_config.py names."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import NbGraderPreprocessor

from .autograde import Resources, marked_function

# With fixed inputs, the expected result is the whole answer.
_EXPECTED = re.compile(r"^  Expected .*\n?(?:(?: {3,}.*)?\n)*", re.MULTILINE)


class HideMarking(NbGraderPreprocessor):
    """Show a test's verdict, and not its code, its seed, its traceback or the result that it expected."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        if resources.get("marking_hidden"):  # nbgrader reads its settings twice, and so lists this step twice
            return nb, resources
        resources["marking_hidden"] = True
        return super().preprocess(nb, resources)

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        if function := marked_function(cell):
            errors = [output for output in cell.outputs if output.output_type == "error"]
            verdict = "\n".join(map(_verdict, errors)) or "Correct."
            cell.source = f"# The marking of `{function}`"
            cell.outputs = [new_output("stream", name="stdout", text=verdict)]
        elif cell.cell_type == "code":  # it may have printed the kernel's history, and the tests with it
            names = [output.ename for output in cell.outputs if output.output_type == "error"]
            cell.outputs = [new_output("stream", name="stdout", text=f"Stopped by {n}.") for n in names]
        return cell, resources


def _verdict(error: NotebookNode) -> str:
    if error.ename == "NameError":
        return f"The test could not run: {error.evalue}. Did your cell stop with an error?"
    return _EXPECTED.sub("", error.evalue) or error.ename
