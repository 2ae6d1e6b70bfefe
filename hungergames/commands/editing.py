"""`/hg edit` and `/hg save`: staff build on a copy of a map, which no round ever plays on."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from uuid import UUID
from weakref import WeakSet

from hungergames.commands.arguments import among
from hungergames.commands.command import Command, Sender
from hungergames.commands.edit_session import EditSession
from hungergames.commands.later import OnMainThread, when_done
from hungergames.commands.map_points import ground_below
from hungergames.core.players import GameMode
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks
from hungergames.hub.hub import Hub
from hungergames.maps import library
from hungergames.maps.arranging import read_settings
from hungergames.maps.edits import History
from hungergames.maps.folder import MapFolder
from hungergames.maps.map import Map, MapError, holds_loot
from hungergames.world import collision
from hungergames.world.blocks import containers
from hungergames.world.happenings import Chat
from hungergames.world.opening import Maps
from hungergames.world.state import Level, Player
from hungergames.world.world import World

DRAFT_TICKS = to_ticks(30)  # at most this much work is lost in a crash
AIM = 8  # blocks
BY_LOOT_FILE = "auto"


class Editor:
    def __init__(
        self,
        hub: Hub,
        world: World,
        maps: Maps,
        data: Path,
        on_main_thread: OnMainThread,
    ) -> None:
        self._hub, self._world, self._maps, self._data = hub, world, maps, data
        self._on_main_thread = on_main_thread
        self._sessions: dict[str, EditSession] = {}
        self._warned: WeakSet[Level] = WeakSet()  # of those that are only visited
        self._now = 0

    def commands(self) -> list[Command]:
        def tables() -> list[str]:
            found = self._hub.context.settings().loot.tables
            return [*(name for name in found if not found[name].supply_drop), BY_LOOT_FILE]

        return [
            Command("hg edit", self._edit, [among("MAP", lambda: library.names(self._data))]),
            Command("hg save", self._save),
            Command("hg discard", self._discard),
            Command("hg undo", partial(self._step, History.undo, "undo")),
            Command("hg redo", partial(self._step, History.redo, "redo")),
            Command("hg tier", self._tier, [among("TABLE", tables, is_optional=True)]),
            Command("hg setdeathmatch", self._set_deathmatch),
            Command("hg cleardeathmatch", self._clear_deathmatch),
        ]

    def tick(self) -> None:
        self._now += 1
        for name, session in list(self._sessions.items()):
            present = {player.uuid for player in session.level.players.values()}
            gone, session.editors = session.editors - present, present
            if gone and not session.is_saved:
                self._remind(name, gone)
            if (gone or self._now % DRAFT_TICKS == 0) and self._save_draft(session) and not present:
                del self._sessions[name]
        if self._now % 10 == 0:
            self._warn_visitors()

    def close(self) -> None:
        for name, session in self._sessions.items():
            if self._save_draft(session) and not session.is_saved:
                self._hub.context.tell_staff(Message("edit.unsaved", map=name))

    def _edit(self, sender: Sender, name: str) -> None:
        hub, player = self._hub, self._world.players[sender.in_game]
        if name == "generated":
            raise Refused("edit.generated")
        if hub.room_of(player.uuid) is not hub.lobby and not player.is_spectator:
            raise Refused("edit.playing")
        hub.move(player.uuid, hub.lobby)
        self._open(sender, name, [player])

    def _open(self, sender: Sender, name: str, players: list[Player]) -> None:
        stamp = library.stamp(name, self._data)

        def arrive(future: Future[Map]) -> None:
            if library.stamp(name, self._data) != stamp:  # it was saved meanwhile
                self._open(sender, name, players)
                return
            try:
                session = self._sessions.get(name) or self._start(name, future.result())
            except MapError as error:
                sender.reply(Message("staff.map_failed", cause=str(error)))
                return
            self._admit(session, players)

        if name in self._sessions:
            self._admit(self._sessions[name], players)
        else:
            future = self._maps.get(name, self._hub.context.settings().game)
            if not future.done():
                sender.reply(Message("staff.loading_map", map=name))
            when_done(self._on_main_thread, future, lambda: arrive(future))

    def _start(self, name: str, map: Map) -> EditSession:
        session = EditSession(self._world.new_level("visit", map), MapFolder(self._data, name))
        self._sessions[name] = session
        return session

    def _admit(self, session: EditSession, players: list[Player]) -> None:
        level, world, name = session.level, self._world, session.folder.name
        for player in players:
            if player.uuid in self._hub.lobby.members and world.players.get(player.uuid) is player:
                is_there = player.level is not world.lobby and player.level.map.name == name
                place = player.location if is_there else level.map.spawn
                world.send(player, level, place, GameMode.CREATIVE)
                player.flying = True
                session.editors.add(player.uuid)
                key = "edit.editing" if session.is_saved else "edit.resumed"
                player.notices.append(Chat(Message(key, map=name)))

    def _save(self, sender: Sender) -> None:
        with self._editing(sender) as (_, session):
            name = session.folder.name
            if session.is_saved:
                raise Refused("edit.nothing_new", map=name)
            sender.reply(Message("edit.saved", map=name, number=session.save()))
            state_at, contents = session.level.state_at, session.changes().contents
            filled = sum(any(slots) and holds_loot(state_at(*at)) for at, slots in contents)
            if filled and not read_settings(session.folder).keep_contents:
                sender.reply(Message("edit.filled_chests", count=filled))

    def _discard(self, sender: Sender) -> None:
        with self._editing(sender) as (_, session):
            if session.is_saved:
                raise Refused("edit.nothing_new", map=session.folder.name)
            session.history.keep_draft(None)
            self._reopen(sender, session, Message("edit.discarded", map=session.folder.name))

    def _step(self, step: Callable[[History], int | None], word: str, sender: Sender) -> None:
        with self._editing(sender) as (_, session):
            name = session.folder.name
            if not session.is_saved:
                raise Refused("edit.save_first", map=name)
            session.keep_draft()
            if (number := step(session.history)) is None:
                raise Refused(f"edit.no_{word}", map=name)
            self._reopen(sender, session, Message(f"edit.{word}", map=name, number=number))

    def _reopen(self, sender: Sender, session: EditSession, notice: Message) -> None:
        """They only watch while the map is read again, since this copy of it is given up."""
        del self._sessions[session.folder.name]
        self._warned.add(session.level)
        players = list(session.level.players.values())
        for player in players:
            self._world.send(player, session.level, player.location, GameMode.SPECTATOR)
            player.notices.append(Chat(notice))
        self._open(sender, session.folder.name, players)

    def _tier(self, sender: Sender, table: str | None = None) -> None:
        with self._editing(sender) as (player, session):
            level = session.level
            hit = collision.cast(level, player.eyes, player.eyes + player.gaze * AIM)
            if hit is None or not holds_loot(state := level.state_at(*hit.block)):
                raise Refused("edit.no_chest")
            halves = containers.halves(level, hit.block)
            for half in halves if table else ():
                session.tiers.pop(half, None)
            if table and table != BY_LOOT_FILE:
                session.tiers |= dict.fromkeys(halves, table)
            loot, center = self._hub.context.settings().loot, level.map.center.floor
            if own := next(filter(None, map(session.tiers.get, halves)), None):
                sender.reply(Message("edit.tier", table=own))
            else:
                usual = loot.table_for(halves, center, state.name)
                sender.reply(Message("edit.usual_tier", table=usual))

    def _set_deathmatch(self, sender: Sender) -> None:
        with self._editing(sender) as (player, session):
            x, y, z = session.deathmatch = ground_below(player).above(0.99).block
            rules = self._hub.context.settings().game.deathmatch
            sender.reply(Message("edit.deathmatch_set", x=x, y=y, z=z, size=round(rules.size)))
            if not rules.enabled:
                sender.reply(Message("edit.deathmatch_off"))

    def _clear_deathmatch(self, sender: Sender) -> None:
        with self._editing(sender) as (_, session):
            session.deathmatch = None
            sender.reply(Message("edit.deathmatch_cleared"))

    @contextmanager
    def _editing(self, sender: Sender) -> Iterator[tuple[Player, EditSession]]:
        player = self._world.players[sender.in_game]
        session = self._sessions.get(player.level.map.name)
        if session is None or session.level is not player.level:
            raise Refused("edit.not_editing")
        try:
            yield player, session
        except MapError as error:
            raise Refused("staff.map_failed", cause=str(error)) from None

    def _save_draft(self, session: EditSession) -> bool:
        try:
            session.keep_draft()
        except MapError as error:
            failure = Message("edit.draft_failed", map=session.folder.name, cause=str(error))
            self._hub.context.tell_staff(failure)
            return False
        return True

    def _remind(self, name: str, gone: set[UUID]) -> None:
        reminder = Message("edit.unsaved", map=name)
        for player in map(self._world.players.get, gone):
            if player:
                player.notices.append(Chat(reminder))
            else:
                self._hub.context.tell_staff(reminder)

    def _warn_visitors(self) -> None:
        """Someone has switched to creative mode on a map that they only visit."""
        edited = [session.level for session in self._sessions.values()]
        for level in self._world.levels:
            is_visited = level.name == "visit" and level not in edited and level not in self._warned
            if is_visited and any(player.may_build for player in level.players.values()):
                self._warned.add(level)
                for player in level.players.values():
                    player.notices.append(Chat(Message("edit.only_visiting", map=level.map.name)))
