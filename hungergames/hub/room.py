"""What the lobby and an arena have in common."""

import sys
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Iterator
from functools import wraps
from itertools import islice
from random import Random
from typing import Any, TypeVar, Unpack, cast
from uuid import UUID

from hungergames.api import events, room
from hungergames.api.backend import Stage
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.room import EventT, ListenerT, Phase, Script, SettingsT, SidebarLines
from hungergames.api.rules import RuleChanges, Rules
from hungergames.api.ui import BarColor, BossBar
from hungergames.api.words import Words, as_message, filled
from hungergames.api.world import BlockBehaviour
from hungergames.config.loot import LootSettings
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused, Sidebar
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds
from hungergames.core.waiting import Wait
from hungergames.hub.broadcasts import Broadcasts
from hungergames.hub.context import Context
from hungergames.hub.scopes import Scope, Scopes

T = TypeVar("T")
WaitT = TypeVar("WaitT", bound=Callable[..., Coroutine[Any, Any, Any]])

SIDEBAR_LINES = 15  # a client shows no more
STALE_SIDEBARS_PER_TICK = 60  # any others wait for their usual turn


def awaited(method: WaitT) -> WaitT:
    """Makes it an error to call a room's `async` method without awaiting it."""

    @wraps(method)
    def make(room: "Room", /, *arguments: object, **keywords: object) -> object:
        wait = method(room, *arguments, **keywords)
        room._context.supervisor.expect_await(wait, sys._getframe(1))
        return wait

    return cast(WaitT, make)


class Room(room.Room):
    stage: Stage

    def __init__(self, context: Context) -> None:
        self.tick = 0
        self.random = Random(context.random.getrandbits(64))
        self.members: dict[UUID, Player] = {}
        self.configuration = context.settings()
        self.scopes = Scopes(context.supervisor, lambda: self.stage, self.apply_rules)
        self._context = context
        self._broadcasts = Broadcasts(self.members, self.tell_everyone)
        self._sounds: set[tuple[str, float]] = set()  # that were played in this tick
        self._reported: deque[events.Event] = deque()
        self._attached: dict[type, Any] = {}
        self._stale_sidebars: dict[Player, None] = {}  # a set, in order
        self._real_ticks = 0  # which go on in a pause

    # The API

    @property
    def everyone(self) -> list[Player]:
        return list(self.members.values())

    @property
    def loot(self) -> LootSettings:
        return self._context.settings().loot

    def rules_for(self, player: Player | None = None) -> Rules:
        return self.scopes.rules(self._base_rules(), player)

    def phase(self, players: Iterable[Player] | None = None, **rules: Unpack[RuleChanges]) -> Phase:
        scope = Scope(self.scopes, self.owner, None if players is None else listed(players))
        if rules:
            scope.allow(**rules)
        return scope

    def allow(self, **rules: Unpack[RuleChanges]) -> None:
        self._root.allow(**rules)

    def on(self, listener: ListenerT) -> ListenerT:
        return self._root.on(listener)

    def start(self, script: Coroutine[Any, Any, T]) -> Script[T]:
        return self._root.start(script)

    def sidebar(self, lines: SidebarLines) -> SidebarLines:
        return self._root.sidebar(lines)

    def handle_blocks(self, blocks: str | Iterable[str], behaviour: BlockBehaviour) -> None:
        self._root.handle_blocks(blocks, behaviour)

    @awaited
    async def ticks(self, count: int = 1) -> None:
        due = self.tick + max(count, 1)
        await Wait(lambda: self.tick >= due)

    @awaited
    async def seconds(self, seconds: float, bar: Words | None = None) -> None:
        ticks = _ticks_in(seconds)
        if bar is None:
            await self.ticks(ticks)
            return
        due = self.tick + ticks
        with self.show_bar(bar) as shown:
            while (left := due - self.tick) > 0:
                shown.update(filled(bar, time=clock_face(whole_seconds(left))), left / ticks)
                await self.ticks(left % TICKS_PER_SECOND or TICKS_PER_SECOND)

    @awaited
    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        if not callable(condition):
            raise TypeError("until() takes a function, such as lambda: len(arena.alive) == 1")
        due = None if seconds is None else self.tick + _ticks_in(seconds)
        if not condition():
            await Wait(lambda: condition() or (due is not None and self.tick >= due))
        return due is None or bool(condition())

    @awaited
    async def next(self, kind: type[EventT]) -> EventT:
        received: list[EventT] = []
        with Scope(self.scopes, self.owner, None) as scope:
            scope.listen(kind, received.append)
            await Wait(lambda: received)
        return received[0]

    def fire(self, event: events.Event) -> bool:
        if not isinstance(event, events.Damaging | events.Damaged):  # too many, in a fight
            concerned = getattr(event, "player", None), getattr(event, "killer", None)
            self._stale_sidebars |= {each: None for each in concerned if isinstance(each, Player)}
        return self.scopes.fire(event)

    def announce(self, words: Words) -> None:
        message = as_message(words)
        self.log(message)
        self._broadcasts.send(message)

    def tell_staff(self, words: Words) -> None:
        self._context.tell_staff(as_message(words))

    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        texts = as_message(title), as_message(subtitle)
        for player in self.members.values():
            player.show_title(*texts, seconds)

    def play_sound(self, sound: str, pitch: float = 1.0) -> None:
        if (sound, pitch) not in self._sounds:
            for player in self.members.values():
                player.play_sound(sound, pitch)
            self._sounds.add((sound, pitch))

    def show_bar(
        self,
        text: Words,
        progress: float = 1.0,
        color: BarColor = "yellow",
        player: Player | None = None,
    ) -> BossBar:
        return self.stage.show_bar(as_message(text), progress, color, player)

    def settings(self, kind: type[SettingsT], latest: bool = False) -> SettingsT:
        for plugin in filter(None, (self.owner, *self.configuration.plugins.values())):
            if plugin.parts.settings is kind:
                found: SettingsT = self.settings_of(plugin, latest)
                return found
        raise TypeError(f"{kind.__name__} is not the class of any plugin's settings")

    def attach(self, state: T) -> T:
        self._attached[type(state)] = state
        return state

    def attached(self, kind: type[T]) -> T:
        for state in (self._attached.get(kind), *self._attached.values()):
            if isinstance(state, kind):
                return state
        raise Refused("hg.other_game")

    # For the stage

    @property
    def owner(self) -> Plugin[Any] | None:
        return self._context.supervisor.plugin

    def report(self, event: events.Event) -> None:
        self._reported.append(event)

    def wants(self, kind: type[events.Event]) -> bool:
        return self.scopes.wants(kind)

    def has_permission(self, player: UUID, permission: str) -> bool:
        return self._context.has_permission(player, permission)

    def guarded(self, callback: Callable[..., object]) -> Callable[..., None]:
        scope = self._root

        def call(player: Player, *arguments: object) -> None:
            if not scope.is_closed and player.uuid in self.members:
                scope.call(lambda: callback(*arguments), player.tell)

        return call

    # For the hub

    def settings_of(self, plugin: Plugin[Any], latest: bool = False) -> Any:
        current = self._context.settings()
        is_there = latest and plugin.name in current.plugins
        return (current if is_there else self.configuration).settings_of(plugin.name)

    def tell_everyone(self, message: Message) -> None:
        for player in self.members.values():
            player.tell(message)

    def log(self, message: Message) -> None:
        self._context.log(message)

    def enter(self, profile: Profile, has_connected: bool = False) -> Player:
        player = self.members[profile.uuid] = self.stage.enter(profile)
        self._stale_sidebars[player] = None
        if profile.uuid in self._context.frozen:
            self.apply_rules()
        self.report(events.Joined(player, has_connected))
        return player

    def leave(self, uuid: UUID, body_stays: bool = False) -> None:
        player = self.members.pop(uuid)
        self.stage.leave(player)
        self.report(events.Left(player))

    def handle_events(self) -> None:
        """Acts on all that has been reported. No plugin's code may be running."""
        self._handle_reported()
        for plugin in [each for each, is_handled in self.scopes.failed.items() if not is_handled]:
            self.scopes.failed[plugin] = True
            self._plugin_failed(plugin)

    def advance(self, refresh_ticks: int) -> None:
        """One tick. Each sidebar is made anew once in `refresh_ticks`."""
        self._play()
        self.handle_events()
        self._real_ticks += 1
        self._update_sidebars(refresh_ticks)
        self._broadcasts.end_tick()
        self._sounds.clear()

    def apply_rules(self) -> None:
        exceptions = {
            player: self.rules_for(player) for player in self.scopes.players_with_own_rules()
        }
        for player in filter(None, map(self.members.get, self._context.frozen)):
            exceptions[player] = self.rules_for(player).changed(move=False)
        self.stage.set_rules(self.rules_for(), exceptions)

    @property
    def _root(self) -> Scope:
        return self.scopes.root(self.owner)

    def _update_sidebars(self, refresh_ticks: int) -> None:
        """Those whose turn it is, and those of the players whom an event was about."""
        stale, self._stale_sidebars = self._stale_sidebars, {}
        here = (each for each in stale if each.uuid in self.members)
        in_turn = self.everyone[self._real_ticks % refresh_ticks :: refresh_ticks]
        for player in dict.fromkeys((*islice(here, STALE_SIDEBARS_PER_TICK), *in_turn)):
            if player.uuid in self.members:
                title, lines = self.sidebar_for(player)
                sidebar = Sidebar(title, tuple(islice(lines, SIDEBAR_LINES)))
                self.stage.show_sidebar(player, sidebar)

    def _handle_reported(self) -> None:
        while self._reported:
            self._handle(self._reported.popleft())

    def _handle(self, event: events.Event) -> None:
        self.fire(event)

    def _plugin_failed(self, plugin: Plugin[Any]) -> None:
        self.scopes.close(plugin)
        self.stage.remove_owned(plugin)

    @abstractmethod
    def _base_rules(self) -> Rules: ...

    @abstractmethod
    def _play(self) -> None: ...

    @abstractmethod
    def sidebar_for(self, player: Player) -> tuple[Message, Iterator[Message]]: ...


def listed(players: Player | Iterable[Player]) -> Iterable[Player]:
    """A name is taken as one item, so that the error quotes it whole."""
    return [players] if isinstance(players, Player | str) else players


def _ticks_in(seconds: float) -> int:
    if not isinstance(seconds, int | float):
        raise TypeError(f"a time is a number of seconds, not {seconds!r}")
    return to_ticks(seconds)
