from contextlib import chdir

import course
import hypothesis
import pytest


def pytest_configure(config):
    examples = 40 if config.getoption("--all") else 8
    hypothesis.settings.register_profile(
        "seeded", derandomize=True, deadline=None, max_examples=examples, database=None
    )
    hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def outside_the_clone(tmp_path_factory):
    """Commands read the current folder's class.toml, and an instructor keeps one beside run.py."""
    with chdir(tmp_path_factory.mktemp("current")):
        yield


@pytest.fixture(scope="module", autouse=True)
def demos_at_their_start():
    course.reset_demos()


@pytest.fixture(scope="module")
def lesson(request):
    """The variables of the lesson that the test module names in LESSON, after Run All."""
    return course.run(request.module.LESSON)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The project's folder in its second edition."""
    import releases

    return releases.unpack(releases.SECOND, tmp_path_factory.mktemp("released"))
