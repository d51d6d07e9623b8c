import re
import shutil

import course
import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

from . import jupyter


@pytest.fixture(scope="module")
def chromium(request):
    with sync_playwright() as playwright:
        if not jupyter.find_chromium(playwright):
            stop = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
            stop("No Chromium was found. Install one, or run `playwright install chromium` in .venv.")
        browser = jupyter.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport={"width": 1280, "height": 900}, has_touch=True)
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    """A student's own copy of the lessons."""
    return shutil.copytree(course.NOTEBOOKS, tmp_path_factory.mktemp("student") / "lessons")


@pytest.fixture(scope="module")
def address(chromium, lessons):
    with jupyter.serve(lessons, lessons.parent) as address:
        yield address


@pytest.fixture
def no_network(page):
    """Every request that would leave this machine is refused, and fails the test."""
    # Not page.route, which holds up every request, and so loses one that is sent as the page closes.
    browser, requests = page.context.new_cdp_session(page), []
    browser.send("Network.enable")
    browser.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    page.on("request", lambda request: requests.append(request.url))
    yield
    assert not [url for url in requests if re.match(r"https?://(?!127\.0\.0\.1)", url)]


@pytest.fixture
def visit(chromium, site):
    """Opens a page of the module's `site`. It must not throw, lack a file, or ask for anything else."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def note_failure(response):
        if response.status >= 400:
            faults.append(response.url)

    def visit(path, blocked=None, **options):
        context = chromium.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(lambda url: not url.startswith(site), refuse)
        page = context.new_page()
        if blocked:
            context.route(blocked, lambda route: route.abort())
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", note_failure)
        page.goto(site + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def firefox(request):
    driver = shutil.which("geckodriver")
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (driver and binary):
        stop = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
        stop("Firefox and geckodriver were not both found on the path.")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1200, 1100)
        yield browser
