from tests.games.zombies.kit import TICK, attack, server, start
from tests.web.conftest import site  # noqa: F401
from tests.web.test_site import words


def test_it_lists_builders_and_those_who_turned_but_not_those_who_left(site):  # noqa: F811
    round = attack(start(6))
    turned, leaver, last = round.builders
    round.zombie.teleport(turned.position)
    round.skip(TICK)
    round.disconnect(leaver)
    site.live = server(round).server.hub.live()
    page = words(site.get("/live"))
    assert "1 builder against 4 zombies" in page and last.name in page
    assert f"{turned} was infected by {round.zombie}" in page and leaver.name not in page
