"""The room in which players wait."""

from collections.abc import Callable, Iterator
from functools import partial
from uuid import UUID

from hungergames.api import events
from hungergames.api.backend import LevelChanged
from hungergames.api.player import Player
from hungergames.api.rules import Rules
from hungergames.core.text import Message
from hungergames.hub.context import Context
from hungergames.hub.room import Room

RULES = Rules(damage=False)  # staff in creative mode can build there all the same


class Lobby(Room):
    def __init__(self, context: Context, status: Callable[[UUID], Iterator[Message]]) -> None:
        super().__init__(context)
        self.stage = context.backend.open_lobby(self)
        self.world = self.stage.world
        self._status = status
        self._scripts_are_due = True
        self._newcomers: set[Player] = set()  # who came while no script ran
        self.apply_rules()

    def _base_rules(self) -> Rules:
        return RULES.changed(combat=self.configuration.game.combat)

    def _handle(self, event: events.Event) -> None:
        self._scripts_are_due |= isinstance(event, LevelChanged)
        if isinstance(event, events.Joined) and self._scripts_are_due:
            if event.has_connected:
                self._newcomers.add(event.player)
        else:
            self.fire(event)

    def _play(self) -> None:
        self.tick += 1
        if self._scripts_are_due or self.configuration is not self._context.settings():
            self._start_scripts()
        else:
            self.scopes.advance_scripts()

    def _start_scripts(self) -> None:
        for plugin in self.configuration.plugins.values():
            self.scopes.close(plugin)
            self.stage.remove_owned(plugin)
        self.scopes.failed.clear()
        self._attached.clear()
        self.configuration, self._scripts_are_due = self._context.settings(), False
        self.apply_rules()
        for plugin in self.configuration.plugins.values():
            for script in plugin.parts.lobby_scripts if self._context.backend.is_built_in else ():
                run = partial(script, self, self.settings_of(plugin), self._context.server)
                self.scopes.root(plugin).call(run)
        for player in self.everyone:
            self.report(events.Joined(player, player in self._newcomers))
        self._newcomers.clear()

    def sidebar_for(self, player: Player) -> tuple[Message, Iterator[Message]]:
        added = (line for scope in list(self.scopes.open) for line in scope.lines_for(player))
        return Message("sidebar.title"), iter((*self._status(player.uuid), *added))
