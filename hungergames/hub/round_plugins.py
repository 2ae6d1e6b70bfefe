"""Starts the plugins' code in one round: the game's function, its bots, items and extensions."""

from functools import partial
from typing import Any

from hungergames.api.arena import Result
from hungergames.api.backend import ItemAction
from hungergames.api.game import CustomItem
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.core.results import Outcome
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks
from hungergames.hub.arena import Arena
from hungergames.hub.context import Context
from hungergames.hub.scripts import Script


class RoundPlugins:
    def __init__(self, context: Context, arena: Arena) -> None:
        self._context = context
        self.arena = arena
        self._game_script: Script[Result | None] | None = None
        self._steered: set[Player] = set()

    @property
    def has_game_returned(self) -> bool:
        script, arena = self._game_script, self.arena
        return bool(script and script.has_returned) and arena.plugin not in arena.scopes.failed

    @property
    def result(self) -> Result | None:
        """What the game's function returned."""
        return self._game_script.result if self._game_script else None

    def start(self) -> None:
        arena = self.arena
        self._game_script = arena.scopes.root(arena.plugin).start(self._play_game())
        for player in arena.alive:
            self.steer_if_bot(player)
        for plugin in arena.configuration.plugins.values():
            if self._context.backend.is_built_in:
                self._add_items(plugin)
            self._start_extensions(plugin)

    def steer_if_bot(self, player: Player) -> None:
        """Hands a practice bot to the game's own function for bots, if it has one."""
        arena, steer = self.arena, self.arena.definition.bots
        if player.is_bot and callable(steer) and player not in self._steered:
            self._steered.add(player)
            arena.scopes.root(arena.plugin).call(partial(steer, arena, arena.stage.steer(player)))

    async def _play_game(self) -> Result | None:
        arena = self.arena
        result = await arena.definition.play(arena, arena.options, self._context.server)
        if result is None:
            return None
        if not isinstance(result, Result):
            raise TypeError(
                f"a game returns nothing or a Result, such as won_by() gives: {result!r}"
            )
        outcome = Outcome(result.outcome)
        return Result(outcome, [arena.roster.checked(row) for row in result.places])

    def _add_items(self, plugin: Plugin[Any]) -> None:
        for id, item in plugin.parts.items.items():
            use = partial(self._use_item, plugin, item)
            action = ItemAction(use, item.is_consumed, to_ticks(item.cooldown))
            self.arena.stage.handle_item(id, action)

    def _start_extensions(self, plugin: Plugin[Any]) -> None:
        arena, context = self.arena, self._context
        for extension in plugin.parts.extensions:
            can_run = context.backend.is_built_in or extension.behind_proxy
            if can_run and extension.applies_to(arena.game):
                if extension.until_closed:
                    arena.scopes.kept_after_result.add(plugin)
                play = partial(extension.play, arena, arena.settings_of(plugin), context.server)
                arena.scopes.root(plugin).call(play)

    def _use_item(self, plugin: Plugin[Any], item: CustomItem, player: Player) -> bool:
        """Returns whether it was used."""
        arena, refusals = self.arena, list[Message]()

        def refuse(reason: Message) -> None:
            refusals.append(reason)
            player.tell(reason)

        if not arena.is_decided:
            arena.scopes.root(plugin).call(partial(item.use, arena, player), refuse)
        return not (arena.is_decided or refusals or plugin in arena.scopes.failed)
