"""The API's arena: who is in, who is out, and how the round stands. `Round` adds the life cycle."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from hungergames import api
from hungergames.api import events
from hungergames.api.arena import Result
from hungergames.api.backend import ArenaStage
from hungergames.api.game import Game
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin, check_name, check_team
from hungergames.api.rules import Rules
from hungergames.api.words import Words
from hungergames.config.game import RoundSettings
from hungergames.config.loot import LootSettings
from hungergames.core.live import Elimination
from hungergames.core.results import Outcome, RoundEvent
from hungergames.core.text import Message
from hungergames.core.ticks import clock_face, to_ticks, whole_seconds
from hungergames.core.waiting import Wait
from hungergames.hub.choices import PlayerChoices
from hungergames.hub.context import Context
from hungergames.hub.room import Room, awaited, listed
from hungergames.hub.roster import LEFT, REMOVED, Exit, Roster
from hungergames.hub.round_messages import RoundMessages
from hungergames.hub.scopes import Scope


class Arena(Room, api.Arena):
    stage: ArenaStage

    def __init__(
        self, context: Context, choices: PlayerChoices, plugin: Plugin[Any], game: Game, number: int
    ) -> None:
        super().__init__(context)
        self.game, self.number = game.name, number
        self.stats: Counter[str] = Counter()
        self.ends_at = self.next_border_size = self.status = None
        self.title, self.respawns = game.title, game.respawns
        self.plugin, self.definition = plugin, game
        self.options: RoundSettings = self.settings_of(plugin)
        self.roster = Roster(stores_leaving=not (game.join_late and game.respawns))
        self.eliminations: list[Elimination] = []
        self.timeline: list[RoundEvent] = []
        self.stage = context.backend.open_arena(self)
        self.world = self.stage.world
        self.messages = RoundMessages(self, game)
        self._choices = choices
        self._sidebar_title = self.messages.filled(game.says.sidebar)
        self._power_ups = dict(self.configuration.loot.power_ups)
        self._is_paused = self._is_stopping = self._is_end_wanted = False
        self._countdown_ticks = 0  # ticks left of a countdown in mid-game
        self._countdown_subtitle: Words = ""
        self._last_exit: int | None = None  # the tick, which exits that tie with it share
        self._published: list[Player] | None = None  # listed on the live page, if not `alive`
        self._figures: dict[str, int] = {}
        self._final_sidebars: list[Scope] = []  # still shown with the result, though closed

    @property
    def players(self) -> list[Player]:
        return list(self.roster.entries)

    @property
    def alive(self) -> list[Player]:
        return list(self.roster.alive)

    @property
    def side_count(self) -> int:
        return self.roster.side_count

    @property
    def sides_alive(self) -> int:
        return len(self.roster.sides_alive)

    @property
    def is_settled(self) -> bool:
        if self._is_tie_open() and not self._is_stopping:
            return False
        return self.roster.winner is not None or not self.roster.alive

    @property
    def is_paused(self) -> bool:
        return self._is_paused

    @property
    def loot(self) -> LootSettings:
        """Remembers power-ups, so that an item stays usable if a later reload drops its entry."""
        loot = self._context.settings().loot
        self._power_ups.update(loot.power_ups)
        return loot

    @awaited
    async def last_standing(self, seconds: float | None = None) -> bool:
        if seconds is not None:
            self.ends_at = self.tick + to_ticks(seconds)
        return await self.until(lambda: self.is_settled, seconds)

    @awaited
    async def countdown(self, seconds: int, subtitle: Words = "") -> None:
        if seconds > 0:
            self._countdown_ticks, self._countdown_subtitle = to_ticks(seconds), subtitle
            self.stage.pause()
            await Wait(lambda: not self._countdown_ticks)

    def eliminate(
        self, player: Player, cause: str = "eliminated", killer: Player | None = None
    ) -> None:
        check_name("cause", cause)
        if player not in self.roster.entries or not player.is_alive:
            return
        death = self.roster.entries[player].last_death if player.is_spectator else None
        if death is None:
            death = Exit(cause, player.position, killer if killer is not player else None)
            self.roster.count_death(player, death.killer)
            self.stage.make_spectator(player)
        self._put_out(player, death)

    def set_team(self, players: Player | Iterable[Player], team: str | None) -> None:
        team = team and check_team(team)
        for player in listed(players):
            self.roster.set_team(player, team)
        self.stage.set_teams(self.roster.teams)

    def give_kit(self, player: Player) -> None:
        if kit := self._choices.kit_of(player.uuid):
            stacks = [each.draw(self.random) for each in self.loot.kits[kit].items]
            player.give(*filter(None, stacks))

    def won_by(self, winners: Player | Iterable[Player]) -> Result:
        first = dict.fromkeys(self.roster.checked(listed(winners)))
        others = [each for each in self.players if each not in first]
        return Result(Outcome.WIN, [list(first), others])

    def ranked_by(self, score: Callable[[Player], float]) -> Result:
        return self.roster.ranked_by(score)

    def publish(self, players: Iterable[Player] | None = None, **figures: int) -> None:
        self._published = None if players is None else list(players)
        self._figures = {name: int(value) for name, value in figures.items()}

    def end(self) -> None:
        self._is_end_wanted = True

    def _died(self, death: events.Died) -> None:
        player, roster = death.player, self.roster
        if player not in roster.entries or roster.entries[player].has_withdrawn:
            return
        killer = death.killer if death.killer in roster.entries else None
        exit = Exit(death.cause, death.position, killer)
        if death.cause in (LEFT, REMOVED):
            self.withdraw(player, exit)
            return
        roster.count_death(player, killer)
        roster.entries[player].last_death = exit
        if not self.respawns:
            player.show_title(Message("title.died"), Message("title.spectating"), 2.5)
            self._put_out(player, exit)

    def withdraw(self, player: Player, exit: Exit) -> None:
        """They leave the round for good. Without respawns that is a death, or nobody need die."""
        entry = self.roster.entries.get(player)
        if entry is None or entry.has_withdrawn:
            return
        if player.is_alive and exit.cause == LEFT and not self.respawns:
            self.roster.count_death(player, exit.killer)
        else:
            exit = replace(exit, killer=None)
        entry.has_withdrawn = True
        if self.definition.join_late and not player.is_online:
            entry.away_since = self.tick
        self._put_out(player, exit)
        if self.respawns:
            self.stage.set_teams(self.roster.teams)
        self.report(events.Withdrew(player))

    def _put_out(self, player: Player, exit: Exit) -> None:
        if not player.is_alive:
            return
        if self._last_exit is None or not self._is_tie_open():
            self._last_exit = self.tick
        self.roster.put_out(player, replace(exit, tick=self._last_exit))
        killer = exit.killer.name if exit.killer else None
        self.eliminations.append(Elimination(self.time, player.name, exit.cause, killer))
        self.add_to_timeline(player, exit)
        self.messages.eliminated(self.eliminations[-1], self.roster.alive_count)
        self.report(events.Eliminated(player, exit.cause, exit.killer))

    def add_to_timeline(self, player: Player, exit: Exit | None) -> None:
        """Without an exit, they have come into the round."""
        cause = exit.cause if exit else None
        killer = exit.killer.uuid if exit and exit.killer else None
        index, alive_count = len(self.timeline), self.roster.alive_count
        self.timeline.append(RoundEvent(index, self.time, player.uuid, cause, killer, alive_count))

    def _is_tie_open(self) -> bool:
        return self._last_exit is not None and self.tick - self._last_exit < self.stage.tie_ticks

    @property
    def _seconds_left(self) -> int | None:
        return None if self.ends_at is None else whole_seconds(max(self.ends_at - self.tick, 0))

    def _base_rules(self) -> Rules:
        return Rules(combat=self.configuration.game.combat)

    def log(self, message: Message) -> None:
        if self.configuration.game.max_arenas > 1:
            message = Message("arena.log_line", number=self.number, text=message)
        self._context.log(message)

    def sidebar_for(self, player: Player) -> tuple[Message, Iterator[Message]]:
        """The game's own lines come first, and then those of plugins that add to it."""
        scopes = [each for each in self._final_sidebars or self.scopes.open if each.sidebars]
        own = [
            line for each in scopes if each.owner is self.plugin for line in each.lines_for(player)
        ]
        added = (
            line
            for each in scopes
            if each.owner is not self.plugin
            for line in each.lines_for(player)
        )
        return self._sidebar_title, iter((*(own or self._usual_lines(player)), *added))

    def _usual_lines(self, player: Player) -> Iterator[Message]:
        if self.tick == 0 and (opening := self.definition.says.opening) is not None:
            yield self.messages.filled(opening)
            return
        if (seconds := self._seconds_left) is not None:
            yield Message("sidebar.time", time=clock_face(seconds))
        yield Message("sidebar.alive", count=self.roster.alive_count)
        yield Message("sidebar.kills", count=player.kills)
        for stat, heading in self.definition.stats.items():
            value = self.stats[stat] if stat in self.stats else player.stats[stat]
            yield Message("arena.stat", heading=heading, value=f"{value:g}")
        if player.team:
            yield Message("sidebar.team", team=player.team)
        if self._is_paused:
            yield Message("sidebar.paused")
