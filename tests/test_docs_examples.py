"""Every Python example in the docs runs as given."""

import re

import course
import pandas as pd
import pytest

from course_utils.live import Demo
from course_utils.live.testing import tour

RUN_ELSEWHERE = {"exercises.md", "homework.md"}  # by exercises/test_manual.py and homework_example.py
EXAMPLES = {
    page.name: re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    for page in [course.ROOT / "README.md", *sorted((course.ROOT / "docs").glob("*.md"))]
    if page.name not in RUN_ELSEWHERE
}


@pytest.mark.parametrize("page", [name for name, examples in EXAMPLES.items() if examples])
def test_a_pages_examples_run_in_an_empty_notebook_and_their_demos_move(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The files that the examples take for the reader's own.
    (tmp_path / "birds.csv").write_text("species,mass\nAdelie,3750\nGentoo,5000\n")
    (tmp_path / "iris.data").write_text("5.0,3.5,small\n7.0,3.1,large\n")
    sales = pd.DataFrame({"price": ["$2.50", "$3.00"], "day": ["2024-01-05", "2024-01-06"]})
    sales.to_excel(tmp_path / "sales.xlsx", sheet_name="2024", index=False)
    namespace = {"__name__": "example"}
    for number, example in enumerate(EXAMPLES[page], 1):
        course.execute(example, namespace, f"{page} example {number}")
    demos = [value for value in namespace.values() if isinstance(value, Demo)]
    assert len(demos) == sum(example.count("@demo(") for example in EXAMPLES[page])
    for demo in demos:
        tour(demo)
