"""Several arenas on the site and in the metrics."""

from hungergames.app.metrics import HubMetrics
from tests.hub.kit import Evening


def test_the_site_and_the_metrics_show_every_round(site):
    assert site.get("/api/arenas") == []
    evening = Evening("Ann Bob Cy Di Ed", max_arenas=3, max_tributes=2)
    evening.start(), evening.start("game start zombie_event")
    site.live, *site.others = evening.hub.live()
    listed = site.get("/api/arenas")
    assert [(e["arena"], e["mode"]) for e in listed] == [(1, "hunger_games"), (2, "zombie_event")]
    assert site.get("/api/live") == listed[0]
    for page in (site.get("/"), site.get("/live")):
        assert "Arena 1" in page and "Arena 2" in page and "Ann" in page
    site.registry.register(HubMetrics(evening.hub))
    lines = site.get("/metrics").splitlines()
    assert 'hungergames_arenas{game="hunger_games"} 1.0' in lines
    assert 'hungergames_arenas{game="siege"} 0.0' in lines
    assert f"hungergames_lobby_players {len(evening.hub.lobby.everyone)}.0" in lines
    assert "hungergames_free_arenas 1.0" in lines
