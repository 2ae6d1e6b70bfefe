"""The site in Chromium: by itself on SQLite, and behind HAProxy on MariaDB."""

import io
from contextlib import ExitStack
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from hungergames.core.live import Elimination, LiveRound
from tests.stats.support import duel, keep
from tests.web import showcase
from tests.web.browser import DESKTOP, PHONE, browser, visit
from tests.web.played import evening_on_site, play_a_round, reverse_proxy

# What is cut off, wider than its box, or set in letters too small to read.
FLAWS = """[...document.querySelectorAll('html, main :not(svg *)')].filter(box =>
    box.matches('html, .card, .who > span') && box.scrollWidth > box.clientWidth + 1
    || box.checkVisibility() && parseFloat(getComputedStyle(box).fontSize) < 12
).map(box => box.outerHTML.slice(0, 200))"""
only_proxied = pytest.mark.parametrize("storage", ["mariadb"], indirect=True)


@pytest.fixture(scope="module")
def tab():
    with browser() as tab:
        yield tab


@pytest.fixture
def page(tab):
    errors = []
    tab.on("pageerror", listener := lambda error: errors.append(error))
    yield tab
    tab.goto("about:blank")
    tab.remove_listener("pageerror", listener)
    assert errors == []


@pytest.fixture
def evening(storage, tmp_path):
    with evening_on_site(storage.store()) as evening, ExitStack() as stack:
        if storage.url.startswith("mariadb"):
            stack.enter_context(reverse_proxy(evening.site, tmp_path))
        yield evening


@pytest.fixture
def site(evening):
    evening.site.hub = None
    return evening.site


@only_proxied
def test_every_page_fits_and_loads_only_from_the_server(site, page):
    showcase.fill(site, size=64)
    responses, complaints = [], []
    page.on("response", heard := lambda response: responses.append((response.url, response.status)))
    page.on("console", read := lambda message: complaints.append(message.text))
    for path, site.live in [
        *((path, site.live) for path in showcase.PAGES),
        ("/", showcase.HOSTILE_LIVE),
    ]:
        visit(page, site.url + path)
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            assert page.evaluate(FLAWS) == [], (path, size)
        if path in ("/rounds", "/players/EmberFox"):
            expect(page.locator("tbody tr").first.locator("time:visible")).to_have_count(1)
    page.remove_listener("response", heard)
    page.remove_listener("console", read)
    assert complaints == []
    assert all(url.startswith(site.url) and status == 200 for url, status in responses)
    assert (f"{site.url}/rounds/12/arena.png", 200) in responses


def test_a_visitor_finds_a_player_and_where_they_died(site, page):
    keep(site.store, *duel())
    visit(page, site.url, PHONE)
    page.get_by_role("searchbox").fill("bo")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Bob").click()
    page.get_by_role("link", name="#1").click()
    page.get_by_text("1 May 2026, 21:00").wait_for()  # noon UTC, in Tokyo
    page.get_by_text("Marker 2, at -32, 64, 17").click()
    expect(page.locator("text.name")).to_be_in_viewport()
    arena, mark = (page.locator(part).bounding_box() for part in (".first[x]", ".death circle"))
    across = (mark["x"] + mark["width"] / 2 - arena["x"]) / arena["width"]
    down = (mark["y"] + mark["height"] / 2 - arena["y"]) / arena["height"]
    assert (across, down) == pytest.approx((0.1825, 0.6725), abs=0.01)


def test_a_replay_opens_at_a_link_and_obeys_its_controls(evening, page):
    play_a_round(evening)
    visit(page, f"{evening.site.url}/rounds/1#t=9.5&p=ann", PHONE)
    status, clock, time = (page.locator(f"[name={each}]") for each in ("status", "clock", "time"))
    expect(status).to_have_text("Ann: 20 health · iron sword · at 20, 64, -29")
    expect(clock).to_have_text("0:09 / 0:12")
    expect(page.locator("canvas")).to_be_in_viewport()
    assert page.evaluate(FLAWS) == []
    middle = "c => [...c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data]"
    assert page.locator("canvas").evaluate(middle) == [255] * 4  # Ann's dot
    page.get_by_label("Follow").select_option("Bob")
    expect(status).to_have_text("Bob is not in the arena")
    time.fill("7")
    expect(status).to_contain_text("at 20, 64, -31")
    page.get_by_role("link", name="Link to this moment").click()
    assert page.url.endswith("/rounds/1#t=7&p=Bob")

    page.get_by_label("Speed").select_option("0.25")
    page.get_by_label("Jump to a death").select_option(label="0:10 Cy, by Ann")
    page.get_by_role("button", name="Pause").click()
    assert 5 <= float(time.input_value()) < 8 and status.inner_text().startswith("Cy:")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("link", name="0:12").click()
    expect(status).to_have_text("Di is not in the arena")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("button", name="Map of deaths").click()
    expect(page.locator(".arena .death").first).to_be_visible()


@only_proxied
def test_pages_follow_a_round_and_outlast_the_database_and_the_server(evening, page, mariadb):
    def refresh():
        page.clock.fast_forward(2000)

    site, arena = evening.site, evening.start()
    page = page.context.browser.new_page(viewport=PHONE)
    page.clock.install()
    page.goto(f"{site.url}/rounds/1")
    expect(page.get_by_role("heading", name="In progress")).to_be_visible()
    evening.command("hg end"), refresh()
    expect(page.get_by_role("button", name="Play")).to_be_enabled()

    arena = evening.start()
    page.goto(site.url)
    di = page.get_by_role("link", name="Di", exact=True).first
    di.focus()
    evening["Bob"].kill(by=evening["Cy"]), evening.skip(0.1), refresh()
    expect(page.get_by_role("heading", name="3 tributes")).to_be_visible()
    expect(di).to_be_focused()
    di.hover(), page.mouse.down()
    evening["Ann"].kill(), evening.skip(0.1)
    with page.expect_response("**/live"):
        refresh()
    page.mouse.up()
    page.wait_for_url("**/players/Di")
    page.goto(site.url)
    evening["Di"].kill()
    evening.until(lambda: arena.is_decided), refresh()
    expect(page.get_by_role("heading", name="Cy wins")).to_be_visible()
    expect(page.get_by_role("link", name="Cy won")).to_be_visible()

    with mariadb.killed():
        evening.until(lambda: not evening.hub.arenas), evening.start()
        page.goto(site.url)
        expect(page.get_by_role("heading", name="4 tributes")).to_be_visible()
        expect(page.get_by_text("Past results cannot be read just now")).to_be_visible()
        assert page.request.get(f"{site.url}/api/rounds/1/replay").status == 503
    site.close(), refresh()
    expect(page.get_by_text("The server is not answering")).to_be_in_viewport(timeout=15000)
    expect(page.locator(".dot")).to_be_hidden()
    page.close()


@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
def test_the_overlay_is_transparent_and_shows_its_arena(site, page):
    site.live = LiveRound("playing", 4, alive=(("Al", 0),) * 3, mode="hunger_games", arena=1)
    feed = (Elimination(65, "Bo", "arrow", "Al"),)
    site.others = [replace(site.live, alive=site.live.alive[1:], eliminations=feed, arena=2)]
    visit(page, f"{site.url}/overlay?arena=2")
    expect(page.locator("main")).to_contain_text("2 tributes still standing")
    expect(page.locator("main")).to_contain_text("Bo was shot by Al")
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    assert picture.getpixel((900, 500))[3] == 0 < picture.getpixel((40, 40))[3]
    site.others = []
    expect(page.locator("main")).to_have_text("")
