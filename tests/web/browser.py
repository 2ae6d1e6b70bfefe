from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.stats.services import program

DESKTOP, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}


@contextmanager
def browser():
    """A tab in the installed Chromium."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield running.new_page(timezone_id="Asia/Tokyo", locale="en-GB")
        running.close()


def visit(page, url, size=DESKTOP):
    page.set_viewport_size(size)
    page.goto(url)
