"""A notebook runs in a real kernel, and the tools can call their functions there."""

import os

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.notebooks import running


def test_a_function_is_called_in_the_kernel_between_cells_and_leaves_no_trace(tmp_path):
    sources = ["import os; os.environ['STAGE'] = 'it\\'s \"one\"'", "print('importlib' in dir())", "1 / 0"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    seen = []

    def after(cell, call):
        seen.append([call(os.getenv, "STAGE"), call(os.getenv, "NO_SUCH_VARIABLE")])

    with pytest.raises(running.RunError, match="starts '1 / 0' failed with ZeroDivisionError"):
        running.run(notebook, tmp_path, after)
    assert seen == [['it\'s "one"', None]] * 2
    assert [cell.source for cell in notebook.cells] == sources
    assert notebook.cells[1].outputs[0].text == "False\n"
