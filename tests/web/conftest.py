import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@pytest.fixture
def open_page(browser):
    """Each page has cookies of its own. None may raise, or break the content security policy."""
    pages, faults = [], []

    def open_page(address, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
