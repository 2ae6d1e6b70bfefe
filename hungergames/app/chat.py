"""Who hears what players say, and that they come and go."""

from collections.abc import Callable, Mapping
from uuid import UUID

from hungergames.api import events
from hungergames.app.session import Session
from hungergames.commands.player_lists import PlayerList
from hungergames.core.rate_limits import Rate, RateLimiter, origin_of
from hungergames.core.text import Message
from hungergames.hub.hub import Hub
from hungergames.hub.room import Room
from hungergames.hub.round import Round
from hungergames.protocol.server import Client

ARRIVAL_LINES_SECONDS = 3600
# Join and leave lines times their readers. About 90 players may join at once, and all be announced.
ARRIVAL_DELIVERIES = Rate(4000, 2)
MAX_LINE = 1024  # after a plugin has changed it


class Chat:
    def __init__(
        self,
        hub: Hub,
        sessions: Mapping[UUID, Session],
        mutes: PlayerList,
        clock: Callable[[], float],
    ) -> None:
        self._hub = hub
        self._sessions = sessions
        self._mutes = mutes
        self._clock = clock
        self._arrivals = RateLimiter()  # by address
        self._deliveries = RateLimiter()

    def say(self, speaker: UUID, text: str) -> None:
        """The dead know too much to talk to the living while the fight is on."""
        hub, room = self._hub, self._hub.room_of(speaker)
        if not self.may_speak(speaker):
            return
        is_secret = self._is_spectator(room, speaker) and hub.is_in_undecided_round(speaker)
        is_secret &= not (isinstance(room, Round) and hub.is_referee(speaker, room))
        event = events.Chatting(room.members[speaker], text)
        if not room.fire(event):
            return
        key = "chat.spectator_line" if is_secret else "chat.line"
        message = Message(key, name=event.player.name, text=str(event.text)[:MAX_LINE])
        if (session := self._sessions.get(speaker)) and session.prefix:
            message = Message("chat.prefixed", prefix=session.prefix, line=message)
        room.log(message)
        for uuid, player in room.members.items():
            if not is_secret or self._is_spectator(room, uuid):
                player.tell(message)

    def is_muted(self, player: UUID) -> bool:
        return self._hub.online[player] in self._mutes

    def may_speak(self, speaker: UUID) -> bool:
        """One who is muted is told so."""
        if is_muted := self.is_muted(speaker):
            self._hub.tell(speaker, Message("chat.muted"))
        return not is_muted

    def announce(self, client: Client, room: Room, key: str) -> None:
        """An address that keeps coming and going does so unannounced. A crowd is only logged."""
        context, now = self._hub.context, self._clock()
        limits, origin = context.settings().server.limits, origin_of(client.address)
        rate = Rate(2 * limits.connections_per_address, ARRIVAL_LINES_SECONDS)
        if not (limits.exempts(client.address) or self._arrivals.take(origin, rate, now)):
            return
        line = Message(key, name=client.profile.name)
        # A back end announces players itself.
        if context.backend.is_built_in and self._deliveries.take(None, ARRIVAL_DELIVERIES, now):
            self._deliveries.charge(None, ARRIVAL_DELIVERIES, now, len(room.members) - 1)
            room.announce(line)
        else:
            room.log(line)

    def _is_spectator(self, room: Room, player: UUID) -> bool:
        session = self._sessions.get(player)
        return session.link.is_spectator if session else room.members[player].is_spectator
