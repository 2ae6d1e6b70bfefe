"""A server in memory as a fleet sees it, and Velocity's side of its logins."""

import hmac

from hungergames.core.players import offline_uuid
from hungergames.protocol.wire import blob, string, varint
from tests.app.kit import Rig

SECRET = "Zm9yd2FyZGVk"
VELOCITY = "10.0.0.2"


class Member(Rig):
    """Its store starts with `server.store.start()`. Until then, results stay undelivered."""

    def __init__(self, folder, velocity=None, server=None, **game):
        (folder / "data").mkdir()
        (folder / "forwarding.secret").write_text(SECRET)
        if velocity is not None:
            forwarding = {"mode": "velocity", "secret_file": "forwarding.secret"} | velocity
            server = {"forwarding": forwarding} | (server or {})
        super().__init__(folder, server=server, **game)
        self.has_stopped = False
        self.departures = self.server.departures
        self.departures.clock = self.now
        self.departures._stop = lambda: setattr(self, "has_stopped", True)

    def forward(self, name, address="203.0.113.7", secret=SECRET, header=b"", alter=bytes):
        peer = self.connect(VELOCITY)
        handshake, hello, *rest = peer.login(name)
        claim = varint(1) + string(address) + offline_uuid(name).bytes + string(name) + varint(0)
        signed = alter(hmac.digest(secret.encode(), claim, "sha256") + claim)
        answer = blob(peer.packet("login", "custom_query_answer", varint(0), b"\1", signed))
        for data in (header + handshake, hello, answer, *rest):
            peer.write(data)
        return peer

    def finish_round(self, loser):
        self.run(f"hg remove {loser}")
        while self.server.hub.arenas:
            self.tick()
