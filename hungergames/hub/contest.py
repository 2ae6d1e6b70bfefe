"""An arena as a game sees it: who is in, who is out, and how the round stands."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from hungergames.api import events
from hungergames.api.arena import Arena, Result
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
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_seconds, whole_seconds
from hungergames.core.waiting import Wait
from hungergames.hub.choices import Choices
from hungergames.hub.commentary import Commentary
from hungergames.hub.context import Context
from hungergames.hub.room import Room, awaited
from hungergames.hub.roster import LEFT, REMOVED, Exit, Roster
from hungergames.hub.scopes import Scope


class Contest(Room, Arena):
    stage: ArenaStage

    def __init__(
        self, context: Context, choices: Choices, plugin: Plugin[Any], game: Game, number: int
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
        self._choices = choices
        self._commentary = Commentary(self, game)
        self._power_ups = dict(self.configuration.loot.power_ups)
        self._is_paused = self._is_stopping = self._is_end_wanted = self._has_news = False
        self._held_for = 0  # ticks left of a countdown in mid-game
        self._held_subtitle: Words = ""
        self._last_exit: int | None = None
        self._published: list[Player] | None = None
        self._figures: dict[str, int] = {}
        self._final_sidebars: list[Scope] = []

    @property
    def players(self) -> list[Player]:
        return list(self.roster.entries)

    @property
    def alive(self) -> list[Player]:
        return self.roster.alive

    @property
    def sides_alive(self) -> int:
        return len(self.roster.sides_alive)

    @property
    def is_settled(self) -> bool:
        if self._is_tie_open() and not self._is_stopping:
            return False
        return self.roster.winner is not None or not any(p.is_alive for p in self.roster.entries)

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
            self.ends_at = self.tick + round(seconds * TICKS_PER_SECOND)
        return await self.until(lambda: self.is_settled, seconds)

    @awaited
    async def countdown(self, seconds: int, subtitle: Words = "") -> None:
        if seconds > 0:
            self._held_for, self._held_subtitle = round(seconds * TICKS_PER_SECOND), subtitle
            self.stage.pause()
            await Wait(lambda: not self._held_for)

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

    def set_team(self, player: Player, team: str | None) -> None:
        player.team = team and check_team(team)
        if entry := self.roster.entries.get(player):
            entry.first_team = entry.first_team or team
            self._has_news = True
        self.stage.set_teams(self.roster.teams)

    def give_kit(self, player: Player) -> None:
        if kit := self._choices.kit_of(player.uuid):
            player.give(
                *filter(None, (each.draw(self.random) for each in self.loot.kits[kit].items))
            )

    def won_by(self, winners: Player | Iterable[Player]) -> Result:
        first = self._own([winners] if isinstance(winners, Player | str) else winners)
        return Result(Outcome.WIN, [first, [each for each in self.players if each not in first]])

    def ranked_by(self, score: Callable[[Player], float]) -> Result:
        return self.roster.ranked_by(score)

    def publish(self, players: Iterable[Player] | None = None, **figures: int) -> None:
        self._published = None if players is None else list(players)
        self._figures = {name: int(value) for name, value in figures.items()}

    def end(self) -> None:
        self._is_end_wanted = True

    def _own(self, players: Iterable[object]) -> list[Player]:
        def checked(each: object) -> Player:
            if not (isinstance(each, Player) and each in self.roster.entries):
                raise TypeError(f"expected one of arena.players, not {each!r}")
            return each

        return list(map(checked, players))

    def _died(self, death: events.Died) -> None:
        player, roster = death.player, self.roster
        if player not in roster.entries or roster.entries[player].has_withdrawn:
            return
        has_quit, respawns = death.cause in (LEFT, REMOVED), self.definition.respawns
        killer = death.killer if death.killer in roster.entries else None
        exit = Exit(death.cause, death.position, killer)
        if has_quit:
            self._withdraw(player, exit)
            return
        roster.count_death(player, killer)
        roster.entries[player].last_death, self._has_news = exit, True
        if not respawns:
            player.show_title(Message("title.died"), Message("title.spectating"), 2.5)
            self._put_out(player, exit)

    def _withdraw(self, player: Player, exit: Exit) -> None:
        """Quitting a fight without respawns is a death, or it would be a way out of one."""
        entry = self.roster.entries.get(player)
        if entry is None or entry.has_withdrawn:
            return
        if player.is_alive and exit.cause == LEFT and not self.definition.respawns:
            self.roster.count_death(player, exit.killer)
        else:
            exit = replace(exit, killer=None)
        entry.has_withdrawn = True
        if self.definition.join_late and not player.is_online:
            entry.away_since = self.tick
        self._put_out(player, exit)
        if self.definition.respawns:
            self.stage.set_teams(self.roster.teams)
        self.report(events.Withdrew(player))

    def _put_out(self, player: Player, exit: Exit) -> None:
        if not player.is_alive:
            return
        if self._last_exit is None or not self._is_tie_open():
            self._last_exit = self.tick
        player.is_alive, self._has_news = False, True
        self.roster.entries[player].exit = replace(exit, moment=self._last_exit)
        killer = exit.killer.name if exit.killer else None
        self.eliminations.append(
            Elimination(to_seconds(self.tick), player.name, exit.cause, killer)
        )
        self._add_to_timeline(player, exit)
        self._commentary.eliminated(self.eliminations[-1], len(self.alive))
        self.report(events.Eliminated(player, exit.cause, exit.killer))

    def _add_to_timeline(self, player: Player, exit: Exit | None) -> None:
        why = exit.cause if exit else None, exit.killer.uuid if exit and exit.killer else None
        when = len(self.timeline), to_seconds(self.tick)
        self.timeline.append(RoundEvent(*when, player.uuid, *why, len(self.alive)))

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
        title = self._commentary.words(self.definition.says.sidebar)
        return title, iter((*(own or self._usual_lines(player)), *added))

    def _usual_lines(self, player: Player) -> Iterator[Message]:
        if self.tick == 0 and (opening := self.definition.says.opening) is not None:
            yield self._commentary.words(opening)
            return
        if (seconds := self._seconds_left) is not None:
            yield Message("sidebar.time", time=clock_face(seconds))
        yield Message("sidebar.alive", count=len(self.alive))
        yield Message("sidebar.kills", count=player.kills)
        for stat, heading in self.definition.stats.items():
            value = self.stats[stat] if stat in self.stats else player.stats[stat]
            yield Message("arena.stat", heading=heading, value=f"{value:g}")
        if player.team:
            yield Message("sidebar.team", team=player.team)
        if self._is_paused:
            yield Message("sidebar.paused")
