"""Which tests run: the quick ones, those of one lesson, or with --all every one.

It imports no development tool, so that `pytest notebooks` works with requirements.txt alone.
"""

import gc
import os

import pytest

# The suite runs two files at a time, and on small matrices BLAS threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import course  # noqa: E402

NEEDS_MORE = {"network", "history"}  # the marks of the tests that only --all runs, besides tests/browser
ABOUT_LESSONS = ["notebooks", "tests/lessons", "tests/practice"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add every seed, the browser, the network and git")
    parser.addoption("--require-browser", action="store_true", help="fail, not skip, if a browser is missing")


def pytest_configure(config):
    course.ALL = config.getoption("--all")
    if chosen_lessons(config):
        config.args = ABOUT_LESSONS


def chosen_lessons(config):
    """The lessons that the command line names by their numbers, as in `test 05`."""
    words = [word.zfill(2) for word in config.option.file_or_dir]
    return [name for name in course.LESSONS if course.short_name(name) in words]


def pytest_ignore_collect(collection_path):
    if collection_path == course.ROOT / "tests/browser" and not course.ALL:
        return True
    return None  # no opinion


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    lessons = chosen_lessons(config)
    unwanted = [item for item in items if not is_wanted(item, lessons)]
    config.hook.pytest_deselected(items=unwanted)
    items[:] = [item for item in items if is_wanted(item, lessons)]
    if config.pluginmanager.hasplugin("xdist"):
        for item in items:
            item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    """A group's tests share a process. Then a file's fixtures are made once, and a lesson is run once."""
    if item.path.is_relative_to(course.ROOT / "tests/lessons"):
        for name in course.LESSONS:
            if is_about(item, name):
                return name
    return item.path.relative_to(course.ROOT).as_posix()


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage looks through all the libraries and all the tests


def is_wanted(item, lessons):
    marks = {mark.name for mark in item.iter_markers()}
    if marks & NEEDS_MORE and not course.ALL:
        return False
    return not lessons or any(is_about(item, name) for name in lessons)


def is_about(item, name):
    """It is in the lesson's folder, or is its notebook, or has the lesson's name among its parameters."""
    return item.path.parent.name == course.short_name(name) or name in item.nodeid


def pytest_collectstart(collector):
    """nbval does not compare pictures, whose bytes differ between systems. A folded one is inside HTML."""
    if collector.path.suffix == ".ipynb":
        collector.sanitize_patterns[r"image/png;base64,[\w+/=]+"] = "PICTURE"
