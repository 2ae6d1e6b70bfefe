"""The site in Chromium."""

from dataclasses import replace

import pytest

from hungergames.core.results import LiveRound
from tests.stats.support import duel, keep
from tests.web import showcase
from tests.web.browser import DESKTOP, PHONE, browser, visit


@pytest.fixture
def page():
    with browser() as tab:
        yield tab


def test_every_page_fits_and_loads_only_from_the_server(site, page):
    showcase.fill(site, size=64)
    responses, complaints = [], []
    page.on("response", lambda response: responses.append((response.url, response.status)))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    for path, site.live in [
        *((path, site.live) for path in showcase.PAGES),
        ("/", showcase.HOSTILE_LIVE),
    ]:
        for size in (DESKTOP, PHONE):
            visit(page, site.url + path, size)
            too_wide = page.evaluate(
                "[...document.querySelectorAll('html, .card')]"
                ".filter(box => box.scrollWidth > box.clientWidth).length"
            )
            assert not too_wide, (path, size)
    assert complaints == []
    assert all(url.startswith(site.url) and status == 200 for url, status in responses)
    assert (f"{site.url}/rounds/12/arena.png", 200) in responses


def test_a_visitor_finds_a_player_and_where_they_died(site, page):
    keep(site.store, *duel())
    visit(page, site.url)
    page.get_by_role("searchbox").fill("bob")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="#1").click()
    page.get_by_text("1 May 2026, 21:00").wait_for()  # noon UTC, in Tokyo
    page.get_by_role("row", name="Bob").hover()
    arena, mark = (page.locator(part).bounding_box() for part in (".first[x]", ".pointed circle"))
    across = (mark["x"] + mark["width"] / 2 - arena["x"]) / arena["width"]
    down = (mark["y"] + mark["height"] / 2 - arena["y"]) / arena["height"]
    assert (across, down) == pytest.approx((0.1825, 0.6725), abs=0.01)


def test_the_live_round_moves_on_by_itself_and_says_when_it_cannot(site, page):
    site.live = LiveRound("playing", 2, "flat", 60, 100, (("Alice", 0), ("Bob", 0)))
    visit(page, site.url)
    site.live = replace(site.live, phase="results", winner="Alice")
    page.get_by_role("heading", name="Alice wins").wait_for()
    site.close()
    page.get_by_text("The server is not answering").wait_for()
