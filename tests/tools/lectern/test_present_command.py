"""What `present` does before its server starts."""

import pytest

from course_tools.cli import main
from course_tools.lectern import server


@pytest.mark.parametrize("flags", [[], ["--scroll"]])
def test_present_refuses_a_torn_notebook_before_it_starts_a_server(tmp_path, flags):
    (tmp_path / "torn.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="cannot be read as a notebook"):
        main(["present", *flags, str(tmp_path / "torn.ipynb")])


def test_a_plan_of_the_course_is_presented_by_its_name(monkeypatch):
    served = []
    monkeypatch.setattr(server, "serve_slides", lambda read, options: served.append((read().title, options)))
    main(["present", "lecture-3", "--theme=dark"])
    assert served == [("Regularization", ["--theme=dark"])]
