"""The rules, listeners and scripts that plugins have in one room."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar, Unpack, get_args, get_type_hints

from hungergames.api import events
from hungergames.api.backend import Stage
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.room import ListenerT, Phase, SidebarLines
from hungergames.api.rules import RuleChanges, Rules
from hungergames.api.words import Words, as_message
from hungergames.api.world import BlockBehaviour
from hungergames.core.geometry import BlockPos
from hungergames.core.text import Message, Refused
from hungergames.hub.scripts import Script
from hungergames.hub.supervisor import PLUGIN_ERRORS, Supervisor

T = TypeVar("T")
Owner = Plugin[Any] | None  # None is the server itself
Tell = Callable[[Message], None]
Listener = Callable[[Any], object]


class Scopes:
    """All the scopes of one room. Each plugin has a root scope, and one for each of its phases."""

    def __init__(
        self, supervisor: Supervisor, stage: Callable[[], Stage], rules_changed: Callable[[], None]
    ) -> None:
        self.supervisor = supervisor
        self.stage = stage
        self.rules_changed = rules_changed
        self.open: list[Scope] = []  # the oldest first
        self.listeners: defaultdict[type, list[tuple[Scope, Listener]]] = defaultdict(list)
        self.failed: dict[Plugin[Any], bool] = {}  # and whether the room has handled that
        self.is_closed = False
        self.kept_after_result: set[Plugin[Any]] = set()  # see `until_closed` of `Plugin.extends`
        self._roots: dict[Owner, Scope] = {}

    def root(self, owner: Owner) -> "Scope":
        scope = self._roots.get(owner) or Scope(self, owner, None)
        if self.is_open_to(owner):
            self._roots[owner] = scope
        return scope

    def rules(self, base: Rules, player: Player | None) -> Rules:
        changes: dict[str, Any] = {}
        for scope in self.open:
            if scope.players is None or player in scope.players:
                changes |= scope.rules
        return Rules(**(vars(base) | changes))

    def players_with_own_rules(self) -> set[Player]:
        return {player for scope in self.open for player in scope.players or ()}

    def wants(self, kind: type, owner: Owner = None) -> bool:
        if owner is None:
            return any(map(self.listeners.get, kind.__mro__))
        return any(scope.owner is owner for scope, _ in self._listening(kind))

    def fire(self, event: events.Event) -> bool:
        player = getattr(event, "player", None)
        can_cancel = isinstance(event, events.Cancellable)

        def refuse(reason: Message) -> None:
            if isinstance(event, events.Cancellable):
                event.is_cancelled = True
            if player:
                player.tell(reason)

        for scope, listener in self._listening(type(event)):
            if not scope.is_closed:
                scope.call(partial(listener, event), refuse if can_cancel or player else None)
            if isinstance(event, events.Cancellable) and event.is_cancelled:
                return False
        if isinstance(event, events.Cancellable):
            event.has_happened = True
        return True

    def advance_scripts(self) -> None:
        for scope, script, refuse in [(s, *each) for s in self.open for each in s.scripts.items()]:
            scope.advance(script, refuse)

    def close(self, owner: Owner) -> None:
        for scope in [each for each in reversed(self.open) if each.owner is owner]:
            scope.close()
        self._roots.pop(owner, None)

    def is_open_to(self, owner: Owner) -> bool:
        return not self.is_closed or owner in self.kept_after_result

    def close_all(self) -> None:
        self.is_closed = True
        for scope in [
            each for each in reversed(self.open) if each.owner not in self.kept_after_result
        ]:
            scope.close()
        self._roots = {owner: each for owner, each in self._roots.items() if self.is_open_to(owner)}

    def _listening(self, kind: type) -> list[tuple["Scope", Listener]]:
        return [each for base in kind.__mro__ for each in self.listeners.get(base, ())]


class Scope(Phase):
    def __init__(self, scopes: Scopes, owner: Owner, players: Iterable[Player] | None) -> None:
        self.owner = owner
        self.players = None if players is None else frozenset(players)
        self.rules: dict[str, Any] = {}
        self.scripts: dict[Script[Any], Tell | None] = {}  # and who is told of a refusal
        self.sidebars: list[SidebarLines] = []
        self.is_closed = not scopes.is_open_to(owner) or owner in scopes.failed
        self._scopes = scopes
        self._undo: list[Callable[[], None]] = []
        if not self.is_closed:
            scopes.open.append(self)

    def allow(self, **rules: Unpack[RuleChanges]) -> None:
        checked = vars(Rules().changed(**rules))
        self.rules |= {name: checked[name] for name in rules}
        if not self.is_closed:
            self._scopes.rules_changed()

    def on(self, listener: ListenerT) -> ListenerT:
        for kind in _event_types_of(listener):
            self.listen(kind, listener)
        return listener

    def listen(self, kind: type, listener: Listener) -> None:
        if not self.is_closed:
            listeners, entry = self._scopes.listeners[kind], (self, listener)
            listeners.append(entry)
            self._undo.append(partial(listeners.remove, entry))

    def start(self, script: Coroutine[Any, Any, T], refuse: Tell | None = None) -> Script[T]:
        started = Script(script)
        if self.is_closed:
            started.cancel()
        else:
            self.scripts[started] = refuse
            self.advance(started, refuse)
        return started

    def sidebar(self, lines: SidebarLines) -> SidebarLines:
        self.sidebars.append(lines)
        return lines

    def handle_blocks(self, blocks: str | Iterable[str], behaviour: BlockBehaviour) -> None:
        if not isinstance(behaviour, BlockBehaviour):
            raise TypeError("handle_blocks() takes an instance of a subclass of BlockBehaviour")
        usual = {name: each for name, each in vars(BlockBehaviour).items() if callable(each)}
        if all(getattr(type(behaviour), name) is each for name, each in usual.items()):
            raise TypeError(f"{type(behaviour).__name__} overrides none of: {', '.join(usual)}")
        if not self.is_closed:
            patterns = blocks if isinstance(blocks, str) else " ".join(blocks)
            supervised = _SupervisedBlocks(self, behaviour)
            self._undo.append(self._scopes.stage().handle_blocks(patterns, supervised))

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._scopes.open.remove(self)
        for undo in self._undo:
            undo()
        self._undo.clear()
        for script in list(self.scripts):
            self._guarded(script.cancel, None)
        self.scripts.clear()
        if self.rules:
            self._scopes.rules_changed()

    def call(self, function: Callable[[], object], refuse: Tell | None = None) -> object:
        """Runs the owner's code. One that is `async` becomes a script. None if it failed."""
        if self.owner in self._scopes.failed:
            return None
        result = self._guarded(function, refuse)
        return self.start(result, refuse) if isinstance(result, Coroutine) else result

    def advance(self, script: Script[Any], refuse: Tell | None) -> None:
        self.call(script.advance, refuse)
        if script.is_done:
            self.scripts.pop(script, None)

    def lines_for(self, player: Player) -> Iterator[Message]:
        def words(lines: SidebarLines) -> list[Message]:
            given = lines(player)
            return list(map(as_message, [given] if isinstance(given, Words) else given))

        for lines in self.sidebars if self.players is None or player in self.players else ():
            found = self.call(partial(words, lines))
            yield from found if isinstance(found, list) else ()

    def _guarded(self, function: Callable[[], object], refuse: Tell | None) -> object:
        scopes = self._scopes
        try:
            return scopes.supervisor.run(self.owner, function)
        except PLUGIN_ERRORS as error:
            if refuse and isinstance(error, Refused):
                refuse(error.reason)
            elif self.owner is None:
                raise
            else:
                scopes.failed.setdefault(self.owner, False)
                scopes.supervisor.report(self.owner, error)
            return None


class _SupervisedBlocks(BlockBehaviour):
    def __init__(self, scope: Scope, behaviour: BlockBehaviour) -> None:
        self._call, self._behaviour = scope.call, behaviour

    def stepped_on(self, player: Player, block: BlockPos) -> None:
        self._call(partial(self._behaviour.stepped_on, player, block))

    def touched(self, player: Player, block: BlockPos) -> None:
        self._call(partial(self._behaviour.touched, player, block))

    def used(self, player: Player, block: BlockPos) -> bool:
        return bool(self._call(partial(self._behaviour.used, player, block), player.tell))

    def broken(self, player: Player | None, block: BlockPos) -> None:
        self._call(partial(self._behaviour.broken, player, block))

    def ticked(self, block: BlockPos) -> None:
        self._call(partial(self._behaviour.ticked, block))


def _event_types_of(listener: Listener) -> tuple[type, ...]:
    is_function = callable(listener) and not isinstance(listener, type)
    names = list(inspect.signature(listener).parameters) if is_function else []
    hint = get_type_hints(listener).get(names[0]) if len(names) == 1 else None
    kinds = get_args(hint) or (hint,)
    if not all(isinstance(kind, type) and issubclass(kind, events.Event) for kind in kinds):
        raise TypeError("a listener has one parameter with an event's type: (event: events.Died)")
    return kinds
