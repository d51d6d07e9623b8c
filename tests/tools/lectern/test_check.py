"""The check before a class."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.cli import main

DEMO = """
from course_utils import Panel, demo

presets = {"raise a middle point": {"degree": 1}, "raise an end point": {"degree": 2}}

@demo(Panel(xlim=(0, 1), ylim=(0, 1)), degree=(0, 9), presets=presets)
def planted(ax, degree=3):
    return degree
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, *cells):
    nbformat.write(new_notebook(cells=list(cells)), name)
    return name


def test_check_ends_with_ready(capfd):
    main(["check", "0"])
    printed = capfd.readouterr()
    assert printed.out.splitlines()[-2:] == ["[1/1] 00_start_here: ok", "ready"]
    assert "WARNING" not in printed.err


def test_check_says_what_is_wrong_with_advice_that_fits_whose_notebook_it_is(tmp_path):
    (tmp_path / "torn.ipynb").write_text("{")
    (tmp_path / "plan.md").write_text("## 02_overfitting.ipynb: A\n> ![](gone.png)")
    failing = new_code_cell(
        DEMO.replace("return degree", "return 1 / (degree - 9)"), metadata={"tags": ["demo"]}
    )
    edited = save("02_overfitting.ipynb", new_markdown_cell("## A"), failing)
    own = save("mine.ipynb", new_code_cell("import no_such_module"))
    with pytest.raises(SystemExit, match="not ready$") as stopped:
        main(["check", edited, own, "torn.ipynb", "plan.md"])
    of_edited, rest = str(stopped.value).split("mine.ipynb: ")
    assert "planted fails at degree = 9" in of_edited and "fresh copy" in of_edited
    assert "No module named 'no_such_module'\nInstall the package" in rest and "cannot be read" in rest
    assert f"plan.md: There is no such file: {tmp_path / 'gone.png'}" in rest
    assert "fresh copy" not in rest and "Reinstall" not in rest


@pytest.mark.parametrize("command", [["check"], ["export", "pages"]])
def test_a_missing_preset_and_a_sweep_that_goes_too_far_fail_with_the_remedy(tmp_path, command):
    instructions = new_markdown_cell("Move it.", metadata={"tags": ["lectern"]})
    save("mine.ipynb", new_markdown_cell("## A"), instructions, new_code_cell(DEMO))
    (tmp_path / "plan.md").write_text(
        "## mine.ipynb: A\n- Reset\n  - **raise a midle point**\n- degree=0..10\n"
    )
    with pytest.raises(SystemExit) as stopped:
        main([*command, "plan.md"])
    message = str(stopped.value)
    assert message.count("has no preset") == 1
    assert "'raise a midle point'. Nearest: 'raise a middle point', 'raise an end point'" in message
    assert "cannot show degree=0..10. You asked for degree = 10, but its slider runs from 0 to 9" in message
    assert not (tmp_path / "pages").exists()
