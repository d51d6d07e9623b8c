"""Read and run the lessons, so that tests speak about the notebooks themselves and not about copies."""

import linecache
import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import nbformat

from course_tools.classroom.lessons import listed
from course_utils.live import Demo

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"
LESSONS = list(listed())
LABS = [name for name in LESSONS if name.startswith("lab_")]
TAUGHT = [name for name in LESSONS if name not in ("00_start_here", "glossary", "practice", *LABS)]
CORE = [name for name in LESSONS if "01" <= name[:2] <= "06"]
ALL = False  # whether the tests were started with --all; conftest.py sets it before any is imported


def how_many(thorough, quick):
    """A number of seeds or cases: the first under --all, and otherwise the second."""
    return thorough if ALL else quick


def short_name(name):
    """The folder of tests/lessons that holds this lesson's tests, such as 05, appendix or lab_1."""
    return re.match(r"lab_\d+|[^_]+", name)[0]


@cache
def cells(name, tag=None):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    found = [cell for cell in notebook.cells if tag is None or tag in tags(cell)]
    return [cell for cell in found if tag not in ("problem", "answer") or cell.cell_type == "markdown"]


def tags(cell):
    return cell.metadata.get("tags", [])


def words(some_cells):
    """Whatever stands between spaces in the Markdown cells, formulas and folded answers included."""
    texts = [
        re.sub(r"(?s)<!--.*?-->", "", cell.source) for cell in some_cells if cell.cell_type == "markdown"
    ]
    return sum(len(text.split()) for text in texts)


def execute(source, namespace, label="cell"):
    filename = f"<{label}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), namespace)


_already_run = {}


def run(name):
    """The lesson's variables after Run All. Exercises are left out, so nothing can depend on them."""
    if name not in _already_run:
        _already_run[name] = _run_all(name)
    return _already_run[name]


def reset_demos():
    """A lesson runs once for all of a process's test files. None may see where another left a demo."""
    for lesson in _already_run.values():
        for name, first_frame in lesson.first_frames.items():
            demo = getattr(lesson, name)
            if frame(demo) != first_frame:
                demo.reset()


def _run_all(name):
    namespace, first_frames = {"__name__": "lesson"}, {}
    for number, cell in enumerate(cells(name)):
        if cell.cell_type == "code" and "exercise" not in tags(cell):
            execute(cell.source, namespace, f"{name} cell {number}")
            for key, value in namespace.items():
                if isinstance(value, Demo) and key not in first_frames:
                    first_frames[key] = frame(value)
    return SimpleNamespace(**namespace, first_frames=first_frames)


def demo_names(name):
    return [re.search(r"^@demo\(.*?^def (\w+)", cell.source, re.S | re.M)[1] for cell in cells(name, "demo")]


def frame(demo):
    return demo.picture.get_state(["back", "panel0", "panel1", "panel2", "panel3", "legend", "readout"])


def readout(demo, preset=None, **values):
    """What the demo says at a preset, or at its defaults, with some controls moved."""
    demo.reset(**{**(demo.presets[preset] if preset else {}), **values})
    assert not demo.error, demo.error
    return demo.readout


def numbers(text):
    """The numbers in a readout."""
    found = re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?", text.replace("−", "-"))
    return [float(number.replace(",", "")) for number in found]


def answer(name, number):
    """The worked answer to a paper problem, such as "5.1"."""
    pairs = zip(cells(name, "problem"), cells(name, "answer"), strict=True)
    return next(worked.source for asked, worked in pairs if asked.source.startswith(f"**Problem {number}.**"))


def answer_states(name, number, *phrases):
    assert [phrase for phrase in phrases if phrase not in answer(name, number)] == []


def exercises(name):
    """Each check's name → its starter cell, the name of the student's function, and the solution's code."""
    found = {}
    for starter, solution in zip(cells(name, "exercise"), cells(name, "solution"), strict=True):
        check, function = re.fullmatch(r"check\.(\w+)\((\w+)\)", starter.source.splitlines()[-1]).groups()
        code = re.search(r"```python\n(.*?)```", solution.source, re.S)[1]
        found[check] = SimpleNamespace(starter=starter.source, function=function, solution=code)
    return found


def verdict(name, check, source):
    """What the check says when a student's cell holds this source."""
    namespace = dict(vars(run(name)))
    execute(source, namespace)
    return getattr(namespace["check"], check)(namespace[exercises(name)[check].function])
