"""A simulated server whose rounds reach a real store, real replays and the site."""

import socket
import subprocess
from contextlib import closing, contextmanager

from hungergames.core.geometry import Vec3
from tests.hub.kit import Evening
from tests.stats.services import program
from tests.stats.support import keep
from tests.web.site import Site

HAPROXY = """
defaults
    mode http
    timeout connect 5s
    timeout client 30s
    timeout server 30s
listen site
    bind fd@{front}
    http-request set-header X-Forwarded-Proto https
    http-request deny deny_status 404 if {{ path /metrics }}
    server game 127.0.0.1:{port}
"""


@contextmanager
def evening_on_site(store, names="Ann Bob Cy Di", **game):
    evening = Evening(names, **{"grace": 0, "deathmatch": {"enabled": False}} | game)
    evening.hub.context.record = store.record
    evening.server.replays.start()
    with (
        closing(evening.server.replays),
        closing(Site(keep(store), evening.server.replays)) as site,
    ):
        site.hub, evening.site = evening.hub, site
        yield evening


def play_a_round(evening):
    """Ann opens a chest and walks east. Bob dies at 0:08, Cy at 0:10 and Di at 0:12."""
    arena = evening.start()
    ann, chest = evening["Ann"], min(arena.stage.level.map.chests)
    ann.set_item(0, "iron_sword")
    ann.teleport(chest.floor + Vec3(1.0, 0.0, 0.0))
    evening.use_block(ann, chest)
    for name, second in (("Bob", 8), ("Cy", 10), ("Di", 12)):
        evening[name].teleport(Vec3(20.5, 64.0, -30.5))
        ann.teleport(Vec3(10.5 + second, 64.0, -28.5))
        evening.until(lambda due=second: arena.time >= due)
        evening[name].kill(by=ann)
    evening.until(lambda: arena.is_decided)
    return arena


@contextmanager
def reverse_proxy(site, folder):
    """While it lasts, `site.url` leads through HAProxy."""
    with socket.create_server(("127.0.0.1", 0)) as front:
        config = folder / "haproxy.cfg"
        config.write_text(HAPROXY.format(front=front.fileno(), port=site.port))
        # HAProxy refuses an inherited socket whose number is above its connection limit.
        command = [program("haproxy"), "-db", "-n", str(front.fileno() + 50), "-f", config]
        with subprocess.Popen(command, pass_fds=[front.fileno()]) as proxy:
            site.url = f"http://127.0.0.1:{front.getsockname()[1]}"
            try:
                yield
            finally:
                proxy.kill()
