"""A whole server as one object, without its sockets and its timer."""

import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from uuid import UUID

from hungergames.app.access import Access
from hungergames.app.behind_proxy import BehindProxy
from hungergames.app.built_in import BuiltIn
from hungergames.app.chat import Chat
from hungergames.app.departures import Departures
from hungergames.app.grounds import Grounds
from hungergames.app.reloading import LiveSettings, OffTick, at_once
from hungergames.app.session import Session
from hungergames.commands import hunger, moderation, operators, prizes, stats
from hungergames.commands.player_lists import Lists
from hungergames.commands.tree import Command, CommandTree, Sender, staff_log
from hungergames.config.messages import language_of
from hungergames.config.settings import Settings
from hungergames.core.permissions import ADMIN
from hungergames.core.players import Profile
from hungergames.core.results import GameInfo, Outcome, PlayerSeen, Result
from hungergames.core.text import Message, Text
from hungergames.core.ticks import to_ticks
from hungergames.games.director import Director
from hungergames.games.hunger.lobby import Lobby
from hungergames.games.stage import Venue
from hungergames.protocol.server import Client, LoginSettings, Status
from hungergames.stats.reports import PrizeCommand
from hungergames.stats.store import Store
from hungergames.web.discord import Webhook

log = logging.getLogger(__name__)

SAMPLE_SIZE = 12
COMMAND_REFRESH_TICKS = to_ticks(5)  # a prize can carry a permission
FAILED_TICKS_BORNE = to_ticks(1)  # in a row

_FOLDER = Path(__file__).parents[1] / "games"
GAMES = {
    "hunger_games": GameInfo("hunger_games", "Hunger Games"),
    "zombie_event": GameInfo("zombie_event", "Zombie event", pages=_FOLDER / "zombies" / "pages"),
    "siege": GameInfo(
        "siege",
        "Siege",
        stats={"days": "Days survived"},
        pages=_FOLDER / "siege" / "pages",
        post=Message("discord.siege"),
    ),
}


class Server:
    def __init__(
        self,
        settings: Settings,
        config: Path,
        data: Path,
        on_main_thread: Callable[[Callable[[], None]], None],
        stop: Callable[[], None],
        off_tick: OffTick = at_once,
    ) -> None:
        random, network = Random(), settings.server
        self.ticks = 0
        self._failed_ticks = 0
        self._on_main_thread = on_main_thread
        self.chat = Chat(self)
        self.sessions: dict[UUID, Session] = {}
        self.settings = LiveSettings(config, data, settings, self._show_commands, off_tick)
        self._after_reload: dict[UUID | None, list[str]] = {}  # lines, by who is reloading
        self.store = Store(
            data,
            network.database_url,
            network.name,
            lambda: self.settings().server.prize_server,
            on_prize_problem=lambda command: on_main_thread(lambda: self._alert_staff(command)),
        )
        lists = Lists(data, network.verifies_accounts)
        lists.open()
        self.webhook = Webhook(self.settings, self.games)
        self.departures = Departures(self, stop)
        self.access = Access(self.settings, lists, self.store)
        self.grounds: Grounds
        if backend := network.backend:
            self.grounds = BehindProxy(
                backend, self.settings, data, random, self._log, self._deliver_events
            )
        else:
            self.grounds = BuiltIn(
                self.settings, data, random, self._log, on_main_thread, self._game_is_running
            )
        venue = self.venue = Venue(
            self.grounds.stage,
            self.settings,
            self._allows,
            self._record,
            _now,
            random,
            self._log_for_staff,
        )
        self.director: Director = Director(venue)
        self.lobby = Lobby(venue, self.director)
        self.console = Sender("Console", None, self._log, lambda permission: True)
        self.commands = CommandTree(
            [
                *hunger.staff_commands(self.director, self.lobby, venue),
                Command("hg reload", self._reload),
                *hunger.player_commands(self.director, self.lobby, venue, lists.mutes),
                *stats.commands(self.store, venue, on_main_thread),
                *prizes.commands(self.store, on_main_thread),
                *self.grounds.game_commands(self.director, venue, self.store),
                *operators.commands(lists.operators, venue, self._show_commands),
                *moderation.commands(lists, venue, self.director, self._disconnect),
                *self.grounds.commands,
                Command("stop", lambda _: stop()),
            ]
        )

    def games(self) -> Mapping[str, GameInfo]:
        return GAMES

    def tick(self) -> None:
        self.ticks += 1
        self.departures.tick()
        try:
            self._play()
        finally:
            self.grounds.flush()
        in_turn = self.ticks % COMMAND_REFRESH_TICKS  # all at once would take a whole tick
        for session in list(self.sessions.values())[in_turn::COMMAND_REFRESH_TICKS]:
            session.show_commands()

    def run_command(self, sender: Sender, line: str) -> None:
        if sender.player in self._after_reload:  # so that `hg reload`, `hg start` keep their order
            self._after_reload[sender.player].append(line)
            return
        self.grounds.settle()
        self._deliver_events()  # so that the game knows of everyone who has just come or gone
        self.commands.run(sender, line)

    def say(self, speaker: Session, text: str) -> None:
        self._deliver_events()  # one of the dead who has just come back is not yet a spectator
        self.chat.say(speaker, text)

    def interrupt(self) -> None:
        self._deliver_events()
        self.director.stop(Outcome.INTERRUPTED)

    def status(self) -> Status:
        network, online = self.settings().server, self._people()
        motd = Text.styled(network.motd)
        return Status(
            motd, len(online), network.max_players, online[:SAMPLE_SIZE], network.icon_png
        )

    def login_settings(self) -> LoginSettings:
        network = self.settings().server
        return LoginSettings(
            network.online_mode,
            network.session_server,
            connections_per_address=network.limits.connections_per_address,
            is_exempt=network.limits.exempts,
            sends_proxy_header=network.sends_proxy_header,
            forwarding_secret=network.forwarding.secret,
        )

    def render(self, message: Message) -> Text:
        return self.settings().messages.render(message)

    def refusal(self, profile: Profile, address: str) -> Text | None:
        if not self.departures.admits(profile.uuid):
            return self.render(Message("connection.stopping"))
        is_expected = any(name == profile.name for name, _ in self.director.live().alive)
        reason = self.access.refusal(profile, address, self._people(), is_expected)
        return self.render(reason) if reason else None

    def joined(self, client: Client) -> Session:
        profile = client.profile
        self.store.record(PlayerSeen(profile.uuid, profile.name, _now()))
        session = self.sessions[profile.uuid] = Session(self, client, self.grounds.connect(client))
        session.show_commands()
        self.chat.announce(client, "chat.joined")
        if session.sender.allows(ADMIN):
            prizes.remind(self.store, self._on_main_thread, session.sender)
        return session

    def left(self, session: Session) -> None:
        del self.sessions[session.client.profile.uuid]
        session.link.close()
        self.chat.announce(session.client, "chat.left")
        self._deliver_events()  # before the same account can join again

    def _play(self) -> None:
        """A game that fails time after time would hold its players for ever, so it is ended."""
        try:
            self.grounds.tick()
            self._deliver_events()
            self.director.tick(self.lobby)
        except Exception:
            self._failed_ticks += 1
            if self._failed_ticks >= FAILED_TICKS_BORNE and self.director.game:
                self.venue.stage.announce(Message("round.broken"))
                self.director.stop(Outcome.INTERRUPTED)
            raise
        self._failed_ticks = 0

    def _reload(self, sender: Sender) -> None:
        moderation.reload_lists(self.access.lists, sender)
        self._after_reload[sender.player] = []

        def carry_on() -> None:
            for line in self._after_reload.pop(sender.player):
                if sender.player is None or sender.player in self.sessions:
                    self.run_command(sender, line)

        self.settings.reload(sender, carry_on)

    def _alert_staff(self, command: PrizeCommand) -> None:
        for session in self.sessions.values():
            if session.sender.allows(ADMIN):
                session.sender.reply(prizes.alert(command))

    def _game_is_running(self) -> bool:
        return self.director.game is not None

    def _people(self) -> list[Profile]:
        return [session.client.profile for session in self.sessions.values()]

    def _disconnect(self, player: UUID, reason: Message) -> None:
        if session := self.sessions.get(player):
            language = language_of(session.client.options.locale)
            session.client.close(self.settings().messages.render(reason, language))

    def _record(self, result: Result) -> None:
        self.store.record(result)
        self.director.note(result)
        self.webhook.record(result)
        self.departures.record(result)

    def _deliver_events(self) -> None:
        while self.grounds.events:
            self.director.handle(self.grounds.events.popleft())

    def _allows(self, player: UUID, permission: str) -> bool:
        session = self.sessions.get(player)
        return session is not None and session.sender.allows(permission)

    def _show_commands(self) -> None:
        for session in self.sessions.values():
            session.show_commands()

    def _log_for_staff(self, message: Message) -> None:
        staff_log.info("%s", self.render(message))

    def _log(self, message: Message) -> None:
        log.info("%s", self.render(message))


def _now() -> datetime:
    return datetime.now(UTC)
