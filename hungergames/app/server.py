"""A whole server as one object, without its sockets and its timer."""

import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from uuid import UUID

from hungergames.api.arena import Arena
from hungergames.api.backend import ArenaStage
from hungergames.app.access import Access
from hungergames.app.behind_proxy import BehindProxy
from hungergames.app.built_in import BuiltIn
from hungergames.app.chat import Chat
from hungergames.app.departures import Departures
from hungergames.app.reloading import LiveSettings, OffTick, at_once
from hungergames.app.saved import SavedFiles
from hungergames.app.server_handle import ServerHandle
from hungergames.app.session import Session
from hungergames.app.site_address import site_url
from hungergames.app.world_backend import WorldBackend
from hungergames.commands import (
    bans,
    choices,
    disqualifying,
    moderation,
    operators,
    plugins,
    prizes,
    reports,
    rooms,
    rounds,
    selectors,
    social,
    stats,
    tournaments,
)
from hungergames.commands import staff as staff_tools
from hungergames.commands.command import Command, Sender
from hungergames.commands.later import OnMainThread
from hungergames.commands.player_lists import Lists
from hungergames.commands.standings import Standings
from hungergames.commands.tree import CommandTree
from hungergames.core.activity import Activity
from hungergames.core.game_info import GameInfo
from hungergames.core.logs import staff_log
from hungergames.core.permissions import STAFF, for_command
from hungergames.core.players import Profile
from hungergames.core.results import Outcome, PlayerSeen, Result
from hungergames.core.text import Message, Text
from hungergames.core.ticks import to_seconds, to_ticks
from hungergames.hub.context import Context
from hungergames.hub.hub import Hub
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins.configuration import Configuration
from hungergames.protocol.server import Client, LoginSettings, Status
from hungergames.replays.capture import Capture
from hungergames.replays.library import Library
from hungergames.stats.reports import PrizeCommand
from hungergames.stats.store import Store
from hungergames.web.discord import Webhook
from hungergames.world.stage import BuiltInArenaStage

log = logging.getLogger(__name__)

PRIZES = for_command("hg prizes")
SAMPLE_SIZE = 12
COMMAND_REFRESH_TICKS = to_ticks(5)  # a prize can carry a permission


class Server:
    def __init__(
        self,
        settings: Configuration,
        config: Path,
        data: Path,
        on_main_thread: OnMainThread,
        stop: Callable[[], None],
        off_tick: OffTick = at_once,
        seed: int | None = None,
    ) -> None:
        random, network = Random(seed), settings.server
        self.ticks = 0
        self._stop = stop
        self._on_main_thread = on_main_thread
        self.sessions: dict[UUID, Session] = {}
        self.settings = LiveSettings(config, data, settings, self._reloaded, off_tick)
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
        self.replays = Library(data, lambda: self.settings().server.replays.max_megabytes)
        self.webhook = Webhook(self.settings, self.games, map_title=self.map_title)
        saved = SavedFiles(data, off_tick, self._tell_staff)
        self.access = Access(self.settings, lists, self.store, saved)
        self.backend: WorldBackend
        if backend := network.backend:
            self.backend = BehindProxy(backend, self.settings, data, random, self._handle_events)
        else:
            self.backend = BuiltIn(
                self.settings, data, random, on_main_thread, self._has_free_arena
            )
        self.supervisor = Supervisor(self._tell_staff)
        self.hub: Hub = Hub(
            Context(
                backend=self.backend,
                settings=self.settings,
                has_permission=self._allows,
                record=self._record,
                now=_now,
                random=random,
                log=self._log,
                tell_staff=self._tell_staff,
                supervisor=self.supervisor,
                saved=saved,
                activity_of=self._activity_of,
                observe=self._capture,
            )
        )
        self.site_port: int | None = None  # once it is open
        self._typed: list[tuple[Session, str]] = []  # by plugins, for players
        self.hub.context.server = ServerHandle(
            self.hub, self.store, self._type, self._may_run, self._site_url
        )
        self.standings = Standings(self.hub, self.store, self.webhook.standings)
        self.chat = Chat(self.hub, self.sessions, lists.mutes, lambda: to_seconds(self.ticks))
        self.departures = Departures(self.hub, self.sessions, self.store, stop)
        self.console = Sender("Console", None, self._log, lambda permission: True)
        self.commands = self._command_tree()

    def games(self) -> Mapping[str, GameInfo]:
        return self.settings().game_infos

    def map_title(self, name: str) -> str:
        """Results store the name. The site's thread calls this too."""
        return self.backend.describe(name).title

    def tick(self) -> None:
        self.ticks += 1
        self.run_typed_commands()
        self.standings.tick()
        self.departures.tick()
        try:
            self.hub.tick()
        finally:
            self.backend.flush()
        in_turn = self.ticks % COMMAND_REFRESH_TICKS  # all at once would take a whole tick
        for session in list(self.sessions.values())[in_turn::COMMAND_REFRESH_TICKS]:
            session.refresh_permissions()

    def run_typed_commands(self) -> None:
        typed, self._typed = self._typed, []
        for session, line in typed:
            if self.sessions.get(session.client.profile.uuid) is session:
                session.type_command(line)

    def run_command(self, sender: Sender, line: str) -> None:
        if sender.player in self._after_reload:  # so that `hg reload`, `hg start` keep their order
            self._after_reload[sender.player].append(line)
            return
        self.backend.before_command()
        self.hub.handle_events()  # so that the game knows of everyone who has just come or gone
        self.commands.run(sender, line)

    def say(self, speaker: UUID, text: str) -> None:
        self.hub.handle_events()  # one of the dead who has just come back is not yet a spectator
        self.chat.say(speaker, text)

    def may_write(self, writer: UUID) -> bool:
        return self.chat.may_speak(writer)

    def is_muted(self, player: UUID) -> bool:
        return self.chat.is_muted(player)

    def interrupt(self) -> None:
        self.hub.handle_events()
        self.hub.stop_all(Outcome.INTERRUPTED)
        self.hub.choices.save()
        self.hub.reports.save()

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

    def prefix_of(self, client: Client) -> Text | None:
        return self.access.prefix_of(client)

    def refusal(self, profile: Profile, address: str) -> Text | None:
        if not self.departures.admits(profile.uuid):
            return self.render(Message("connection.stopping"))
        is_expected = profile.uuid in self.hub.living()
        reason = self.access.refusal(profile, address, self._people(), is_expected)
        return self.render(reason) if reason else None

    def joined(self, client: Client) -> Session:
        profile = client.profile
        self.store.record(PlayerSeen(profile.uuid, profile.name, _now()))
        reply, allows = partial(self.hub.tell, profile.uuid), partial(self.access.allows, client)
        sender = Sender(profile.name, profile.uuid, reply, allows)
        session = Session(self, client, self.backend.connect(client), sender)
        self.sessions[profile.uuid] = session
        self.hub.handle_events()
        session.refresh_permissions()
        self.chat.announce(client, self.hub.room_of(profile.uuid), "chat.joined")
        if session.sender.allows(STAFF):
            self.access.members.remember_name(profile)
        if session.sender.allows(PRIZES):
            prizes.remind(self.store, self._on_main_thread, session.sender)
        return session

    def left(self, client: Client) -> None:
        room = self.hub.room_of(client.profile.uuid)
        self.sessions.pop(client.profile.uuid).link.close()
        self.chat.announce(client, room, "chat.left")
        self.hub.handle_events()  # before the same account can join again

    def _command_tree(self) -> CommandTree:
        hub, store, lists = self.hub, self.store, self.access.lists
        later = self._on_main_thread
        staff = [
            *rounds.staff_commands(hub, self.backend.map_names),
            Command("hg reload", self._reload),
        ]
        # Behind a proxy, the back end has the rooms and the chat.
        roaming = [*rooms.commands(hub), *social.commands(hub, lists.mutes)]
        others = [
            *choices.commands(hub, lists.mutes),
            *rounds.player_commands(hub),
            *(each for each in roaming if self.backend.is_built_in or each.words[0] == "hg"),
            *stats.commands(store, hub, later, self.standings.invalidate),
            *tournaments.commands(hub, store, self.standings, later),
            *disqualifying.commands(hub, store, later, self.standings.invalidate),
            *reports.commands(hub, store, later),
            *staff_tools.commands(hub, self.access.members, self._refresh_permissions),
            *bans.commands(lists, hub, self._disconnect, self._addresses, self._check_rank),
            *prizes.commands(store, later),
            *operators.commands(lists.operators, hub, self._refresh_permissions),
            *moderation.commands(lists, hub, self._disconnect),
            *self.backend.commands(hub),
            Command("stop", lambda _: self._stop()),
        ]
        taken, added = {"help", *(each.name for each in (*staff, *others))}, []
        for command in plugins.commands(hub, hub.context.server):
            if command.name in taken:
                log.warning(
                    "A plugin's command /%s is left out: the server has its own.", command.name
                )
            else:
                added.append(command)
        settings = self.settings()
        return CommandTree(
            [*staff, *added, *others],
            settings.game.max_arenas > 1,
            settings.messages.texts("en"),
            partial(selectors.select, hub),
            self._check_rank,
        )

    def _reloaded(self) -> None:
        self.commands = self._command_tree()
        self._refresh_permissions()

    def _reload(self, sender: Sender) -> None:
        moderation.reload_lists(self.access.lists, sender)
        self._after_reload[sender.player] = []

        def carry_on() -> None:
            for line in self._after_reload.pop(sender.player):
                if sender.player is None or sender.player in self.sessions:
                    self.run_command(sender, line)

        self.settings.reload(sender, carry_on)

    def _alert_staff(self, command: PrizeCommand) -> None:
        self._tell_holders(PRIZES, prizes.alert(command))

    def _has_free_arena(self) -> bool:
        return self.hub.free_arenas > 0

    def _activity_of(self, player: UUID) -> Activity | None:
        return session.link.activity if (session := self.sessions.get(player)) else None

    def _type(self, player: UUID, line: str) -> None:
        if session := self.sessions.get(player):
            self._typed.append((session, line))

    def _may_run(self, player: UUID, line: str) -> bool:
        session = self.sessions.get(player)
        return session is not None and self.commands.may_run(session.sender, line)

    def _site_url(self, player: UUID) -> str | None:
        session = self.sessions.get(player)
        return site_url(self.settings().server, self.site_port, session.client) if session else None

    def _check_rank(self, sender: Sender, name: str) -> None:
        self.access.check_rank(sender, name, self.hub.online_or_expected)

    def _addresses(self) -> dict[UUID, str]:
        return {uuid: session.client.address for uuid, session in self.sessions.items()}

    def _people(self) -> list[Profile]:
        return [session.client.profile for session in self.sessions.values()]

    def _disconnect(self, player: UUID, reason: Message) -> None:
        if session := self.sessions.get(player):
            messages = self.settings().messages
            language = messages.language_of(session.client.options.locale)
            session.client.close(messages.render(reason, language))

    def _record(self, result: Result) -> None:
        self.store.record(result)
        self.webhook.record(result)
        self.departures.record(result)
        self.standings.record(result)

    def _capture(self, uid: UUID, arena: Arena, stage: ArenaStage) -> Capture | None:
        if self.replays.is_recording and isinstance(stage, BuiltInArenaStage):
            return Capture(self.replays, uid, arena, stage.level)
        return None

    def _handle_events(self) -> None:
        self.hub.handle_events()

    def _allows(self, player: UUID, permission: str) -> bool:
        session = self.sessions.get(player)
        return session is not None and session.sender.allows(permission)

    def _refresh_permissions(self) -> None:
        for session in self.sessions.values():
            session.refresh_permissions()

    def _tell_staff(self, message: Message) -> None:
        staff_log.info("%s", self.render(message))
        self._tell_holders(STAFF, message)

    def _tell_holders(self, permission: str, message: Message) -> None:
        for session in self.sessions.values():
            if session.sender.allows(permission):
                session.sender.reply(message)

    def _log(self, message: Message) -> None:
        log.info("%s", self.render(message))


def _now() -> datetime:
    return datetime.now(UTC)
