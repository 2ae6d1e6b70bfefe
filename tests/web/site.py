"""The site on a real port, with a reactor of its own."""

import http.client
import json
import threading
from contextlib import closing

from prometheus_client import CollectorRegistry
from twisted.internet.selectreactor import SelectReactor

from hungergames.core.live import LiveRound
from hungergames.web.live import Joining
from hungergames.web.site import listen
from tests.stats.services import PATIENCE
from tests.web.games import GAMES


class Site:
    def __init__(self, store, replays=None):
        self.store = store
        self.live = LiveRound("waiting", online=0)
        self.others = []  # the younger rounds
        self.hub = None  # if set, it tells of the live rounds
        self.joining = Joining(port=25565, versions=("1.21.11", "26.1"))
        self.games = dict(GAMES)
        self.map_title = str
        self.reactor, self.registry = SelectReactor(), CollectorRegistry()
        listening = listen(
            self.reactor,
            "127.0.0.1",
            0,
            store,
            lambda: self.hub.live() if self.hub else [self.live, *self.others],
            lambda: self.games,
            self.registry,
            replays=replays,
            joining=lambda: self.joining,
            map_title=lambda name: self.map_title(name),
        )
        self.port = listening.getHost().port
        self.url = f"http://127.0.0.1:{self.port}"
        self._thread = threading.Thread(target=self.reactor.run, args=(False,), daemon=True)
        self._thread.start()

    def get(self, path, status=200, method="GET", headers=None):
        __tracebackhide__ = True
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            body = response.read()
        assert response.status == status, body
        kind = response.headers.get_content_type()
        if kind == "application/json":
            return json.loads(body)
        return body if kind == "image/png" else body.decode()

    def close(self):
        if self._thread.is_alive():
            self.reactor.callFromThread(self.reactor.stop)
            self._thread.join()
