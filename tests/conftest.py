import hypothesis
import pytest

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
    parser.addoption("--require-browser", action="store_true", help="fail, not skip, if there is no Chromium")
