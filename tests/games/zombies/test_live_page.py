from contextlib import closing
from dataclasses import replace

from tests.games.zombies.kit import TICK, attack, server, start
from tests.web.site import Site
from tests.web.test_site import words


def test_it_lists_builders_and_those_who_turned_but_not_those_who_left():
    round = attack(start(6))
    turned, leaver, last = round.builders
    round.zombie.teleport(turned.position)
    round.skip(TICK)
    round.disconnect(leaver)
    with closing(Site(store=None)) as site:
        site.live = replace(server(round).server.hub.live()[0], uid=None)
        page = words(site.get("/live"))
    assert "1 builder against 4 zombies" in page and last.name in page
    assert f"{turned} was infected by {round.zombie}" in page and leaver.name not in page
