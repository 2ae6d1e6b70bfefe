"""A player without a client. They have a bot's body, and are sent all that a client would be."""

from random import Random

from hungergames import api
from hungergames.app.built_in import BuiltIn
from hungergames.app.server import Server
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.text import Text
from hungergames.practice.body import Body
from hungergames.practice.bot_state import BotState
from hungergames.practice.steering import SteeredBot
from hungergames.protocol import versions
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.tables import RELEASES
from hungergames.world.happenings import Notice
from hungergames.world.navigation.paths import Pathfinder


class Person:
    address = host_name = "127.0.0.1"
    authenticated = True
    congested = False
    latency_ms = keep_alives_answered = 0

    def __init__(self, server: Server, name: str, locale: str) -> None:
        assert isinstance(server.backend, BuiltIn)
        self.profile = Profile(offline_uuid(name), name)
        self.wire = versions.encoder(max(RELEASES))
        self.options = ClientInformation(locale)
        self.send = lambda frames: None
        self.closed_for: Text | None = None
        self.session = server.joined(self)
        self.body = Body(server.backend.world.players[self.profile.uuid])
        self.body.player.set_clock(lambda: 0.0)  # a slow machine must not change the game
        self._notices: list[Notice] = []

    @property
    def notices(self) -> list[Notice]:
        return self._notices + self.body.player.notices * (self.closed_for is None)

    @property
    def bot(self) -> api.Bot:
        paths = self.body.player.level.system(Pathfinder)
        return SteeredBot(BotState.of(self.body, paths, Random(0)))

    def tick(self) -> None:
        """Comes after the world's tick, and before it forgets its notices."""
        self.body.tick()
        self.body.read_updates()
        self._notices += self.body.player.notices

    def close(self, reason: Text) -> None:
        if self.closed_for is None:
            self._notices += self.body.player.notices
            self.closed_for = reason
            self.session.closed()
