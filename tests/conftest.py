import os

import hypothesis
import pytest

# The suite runs two files at a time, and on small matrices BLAS threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="module")
def lesson(request):
    """The variables of the lesson that the test module names in LESSON, after Run All."""
    import course

    return course.run(request.module.LESSON)


def pytest_addoption(parser):
    parser.addoption("--require-browser", action="store_true", help="fail, not skip, if a browser is missing")


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The project's folder as it was last released."""
    import releases

    return releases.unpack(releases.SECOND, tmp_path_factory.mktemp("released"))
