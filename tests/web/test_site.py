import re
import socket
import threading
from contextlib import closing, suppress
from uuid import uuid4

import pytest
from prometheus_client import CollectorRegistry
from twisted.internet.error import CannotListenError
from twisted.internet.selectreactor import SelectReactor

from hungergames.core.live import Elimination, LiveRound
from hungergames.core.players import offline_uuid
from hungergames.web.site import listen
from tests.stats.services import PATIENCE
from tests.stats.support import PICTURE, Round, Storage, duel, in_teams, keep, seen
from tests.web.site import Site

PAGES = ["/", "/leaderboard", "/rounds", "/rounds/1", "/players/Bob"]


def words(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page).split())


def send(site, request):
    peer = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    peer.sendall(request)
    return peer


def rest(peer):
    with peer, peer.makefile("rb") as stream, suppress(ConnectionResetError):
        return stream.read()
    return b""


def test_a_new_server_has_pages_too(site):
    assert "Waiting for the next round" in site.get("/")
    assert "Nobody is on the board yet" in site.get("/leaderboard")
    assert site.get("/api/leaderboard") == site.get("/api/rounds") == []


def test_the_live_round_is_told_in_words_and_in_json(site):
    feed = (Elimination(65, "Bob", "lava", "Alice"), Elimination(70, "Di", "cactus", None))
    site.live = LiveRound(
        "playing", 5, "flat", 754, 128.0, (("Cy", 0), ("Alice", 1)), feed, mode="hunger_games"
    )
    for page in (words(site.get("/")), words(site.get("/live"))):
        assert "2 tributes still standing Time left 12:34 Border 128 Online 5" in page
        assert "1:10 Di died (cactus) 1:05 Bob burned fighting Alice" in page
    assert site.get("/api/")["live"] == site.get("/api/live")
    assert site.get("/api/live")["alive"][1] == {"name": "Alice", "kills": 1, "team": None}


def test_a_round_has_placings_a_timeline_and_its_arena(site):
    game = Round("Alice", "Bob", "Cy").kill("Cy", cause="fall", where=(25.5, 64, -49.5))
    keep(site.store, *game.kill("Bob", by="Alice", cause="arrow").end())
    page = site.get("/rounds/1")
    assert "0:30 Cy fell to their death Marker 3, at 25, 64, -50 2 left 1:00 Bob" in words(page)
    assert "shot by Alice Marker 2, at -32, 64, 17 1 left 1:00 Alice wins" in words(page)
    assert 'transform="translate(240.0 -480.0)"' in page  # half-way east, on the north border
    assert site.get("/rounds/1/arena.png") == PICTURE.png
    assert [p["name"] for p in site.get("/api/rounds/1")["players"]] == ["Alice", "Bob", "Cy"]
    assert site.get("/api/players/bOB")["history"][0]["killer"] == "Alice"
    assert "was shot by Alice" in words(site.get("/players?name=+bob+"))


def test_a_link_has_a_preview(site):
    keep(site.store, *duel())
    proxied = {"Host": "games.example", "X-Forwarded-Proto": "https"}
    page = site.get("/rounds/1", headers=proxied)
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', page))
    assert tags["title"] == "Round 1: Alice wins"
    assert tags["description"] == "2 players and 1 kill on flat, in 0m 30s."
    assert tags["image"] == "https://games.example/rounds/1/arena.png"
    assert site.get("/rounds/1", method="HEAD") == ""


def test_nothing_tells_a_position_while_the_round_runs(site):
    *running, end = duel()
    keep(site.store, *running)
    answers = [str(site.get(prefix + path)) for path in PAGES for prefix in ("", "/api")]
    assert not re.search(r"31\.25|17\.75|translate|arena\.png", "".join(answers))
    site.get("/rounds/1/arena.png", status=404)
    keep(site.store, end)
    assert site.get("/api/rounds/1")["players"][1]["death_x"] == -31.25


def test_names_stay_text(site):
    name = '"><script>x</script>'
    keep(site.store, *duel(name, map=name, mode=name), *duel(name))
    keep(site.store, *in_teams(duel(), {"Alice": name, "Bob": "Reds"}, name))
    site.live = LiveRound(
        "results",
        1,
        name,
        0,
        1,
        ((name, 1),),
        (Elimination(1, name, name, name),),
        name,
        mode=name,
        teams={name: name},
    )
    for path in [*PAGES, "/rounds/3", "/live", f"/players/{offline_uuid(name)}"]:
        page = site.get(path, headers={"Host": name})
        assert "<script>" not in page
        assert "&lt;script&gt;" in page


def test_a_link_follows_the_player_not_a_reused_name(site):
    keep(site.store, *duel(), seen("Alice", 5, uuid4()))
    links = re.findall(r'href="(/players/.*?)"', site.get("/leaderboard"))
    assert [site.get(f"/api{link}")["rounds"] for link in links] == [1, 1]
    assert links[1] == "/players/Bob"


def test_long_lists_come_in_pages(site):
    keep(site.store, *(result for _ in range(51) for result in duel(picture=None)))
    for path in ("/rounds", "/players/Bob"):
        assert f'href="{path}?before=2"' in site.get(path)
        assert re.findall(r">#(\d+)<", site.get(f"{path}?before=2")) == ["1"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/rounds/1", 404),
        ("/rounds/" + "9" * 40, 404),
        ("/rounds/" + "9" * 2000, 404),
        ("/rounds/" + "9" * 40 + "/arena.png", 404),
        ("/rounds/x", 404),
        ("/players/%00", 404),
        ("/players?name=%ff", 404),
        ("/static/..%2fsite.py", 404),
        ("/static/..", 404),
        ("/rounds?before=-1", 400),
        ("/rounds?before=%C2%B2", 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_address_gets_a_page_that_says_so(site, path, status):
    assert f"Error {status}" in site.get(path, status)


def test_the_api_refuses_in_json_and_nothing_can_be_changed(site):
    assert site.get("/api/players/Zed", 404) == {"error": "Nobody with that name has joined."}
    site.get("/api/rounds/1", 405, method="DELETE")


def test_the_live_round_and_health_outlast_the_database(tmp_path):
    storage = Storage(f"sqlite:///{tmp_path}/no/such.db", tmp_path)
    with closing(storage), closing(Site(storage.store())) as site:
        site.store.record(seen("Alice"))
        assert "Waiting for the next round" in site.get("/")
        assert "unable to open" not in site.get("/rounds/1", 503)
        assert site.get("/api/")["leaderboard"] is None
        health = {"status": "ok", "database": False, "journal": True, "waiting_results": 1}
        assert site.get("/healthz") == health
        assert "hungergames_waiting_results 1.0" in site.get("/metrics")


def test_visitors_share_one_answer_and_may_leave_before_it(site):
    release, asked, browse = threading.Event(), [], site.store.browse
    browse(lambda db: release.wait(PATIENCE))
    site.store.browse = lambda question: asked.append(question) or browse(question)
    leaver, *others = [send(site, b"GET /rounds HTTP/1.0\r\n\r\n") for _ in range(4)]
    site.get("/healthz")
    leaver.close()
    site.get("/healthz")
    release.set()
    assert all(b"No rounds to show" in rest(peer) for peer in others)
    assert len(asked) == 1


def test_a_connection_carries_one_request_and_no_body(site):
    assert rest(send(site, b"GET /healthz HTTP/1.1\r\n\r\n" * 50)).count(b"200 OK") == 1
    assert rest(send(site, b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\nx")) == b""


def test_a_port_in_use_is_the_callers_to_report(site):
    with pytest.raises(CannotListenError):
        listen(SelectReactor(), "127.0.0.1", site.port, site.store, None, dict, CollectorRegistry())
