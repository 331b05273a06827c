import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def quick():
    """Duels that are over in a moment, and have wars."""
    values = {"map.width": 24, "map.height": 16, "max_war_rand": 10}
    return {"scenario": "duel", "turns": 110, "set": values}


@pytest.fixture
def files():
    return lambda folder: {it.name: it.read_bytes() for it in folder.iterdir()}


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CASUS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("the pages need Chromium: put it on the path, or name it in CASUS_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if a page logs anything, opens a dialog or asks for more."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    opened, noise = set(), []
    context.on("request", lambda it: it.url in opened or noise.append(it.url))
    context.on("console", lambda it: noise.append(it.text))
    context.on("weberror", lambda it: noise.append(it.error.stack))
    context.on("dialog", lambda it: (noise.append(it.message), it.dismiss()))

    def visit(file, place=""):
        opened.add(file.as_uri())
        page = context.new_page()
        page.goto(file.as_uri() + place)
        return page

    yield visit
    context.close()
    assert noise == []
