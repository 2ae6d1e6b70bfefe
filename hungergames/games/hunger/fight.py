"""A round from its release until it has a result."""

from collections.abc import Callable
from uuid import UUID

from hungergames.config.settings import GameSettings
from hungergames.core.geometry import Vec3
from hungergames.core.players import Profile
from hungergames.core.results import Elimination, Outcome, Standing
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND, to_seconds, to_ticks, whole_seconds
from hungergames.games import events
from hungergames.games.hunger.commentary import Commentary
from hungergames.games.hunger.report import Report
from hungergames.games.hunger.roster import REMOVED, Exit, Roster, Side
from hungergames.games.hunger.supplies import Supplies
from hungergames.games.hunger.teaming import Referee
from hungergames.games.hunger.timetable import Timetable
from hungergames.games.stage import Venue

DEATHMATCH_COUNTDOWN = to_ticks(5)
OPENING_RUSH = to_ticks(20)
CRAMPED_BORDER = 32


class Fight:
    def __init__(
        self,
        venue: Venue,
        rules: GameSettings,
        roster: Roster,
        arena: events.Placed,
        kit_of: Callable[[UUID], str | None],
    ) -> None:
        self.timetable = Timetable(venue.stage, rules, arena.border_size)
        self.supplies = Supplies(venue, rules, arena)
        self.eliminations: list[Elimination] = []
        self.is_paused = False
        self._stage = venue.stage
        self._rules = rules
        self._roster = roster
        self._kit_of = kit_of
        self._commentary = Commentary(venue.stage)
        self._report = Report(venue, roster)
        self._referee = Referee(venue, rules.teaming, roster)
        self._last_exit: int | None = None
        self._held_for = 0  # ticks left of the deathmatch's countdown

        self._stage.release(keep_bodies=rules.rejoin_window > 0)
        self._report.started(arena)
        for player in roster.tributes:
            self.supplies.hand_out(player, kit_of(player))
        self._commentary.released(whole_seconds(to_ticks(rules.grace)))
        self.timetable.act()

    @property
    def winner(self) -> Side | None:
        """The last side standing, if any of it is surely here: a body alone wins nothing."""
        if self._roster.has_sides_alive(2):
            return None
        sides = self._roster.sides_alive
        is_here = any(
            each.away_since is None and not each.is_in_doubt for each in self._roster.alive
        )
        return sides.pop() if is_here else None

    @property
    def is_settled(self) -> bool:
        return self.winner is not None or not self._roster.alive

    def handle(self, event: events.Event) -> None:
        roster = self._roster
        match event:
            case events.Joined(profile) if roster.is_alive(profile.uuid):
                roster.tributes[profile.uuid].away_since = None
                self._stage.announce(Message("round.returned", name=profile.name))
            case events.Joined(profile):
                self._stage.make_spectator(profile.uuid)
                self._stage.tell(profile.uuid, Message("round.watching"))
            case events.Left(player, body_stays=True) if roster.is_alive(player):
                roster.tributes[player].away_since = self.timetable.now
                name, seconds = roster.tributes[player].profile.name, self._rules.rejoin_window
                self._stage.announce(Message("round.dropped", name=name, seconds=round(seconds)))
            case events.Left(player, body_stays):
                self._eliminate(player, "left")
                if body_stays:
                    self._stage.forfeit(player)
            case events.Died(player, position, cause, killer):
                self._eliminate(player, cause, position, killer)
            case events.InDoubt(player, is_in_doubt) if roster.is_alive(player):
                roster.tributes[player].is_in_doubt = is_in_doubt
            case events.Struck() if self._teaming_counts() and event.victim in roster.tributes:
                self._referee.struck(event, self.timetable.now)
            case events.Sighted() if self._teaming_counts():
                self._referee.sighted(event)
            case _:
                self.supplies.handle(event)

    def tick(self) -> bool:
        """Returns whether the fight is over."""
        if self.is_paused:
            return False
        if self._held_for:
            self._count_down()
            return False
        timetable, window = self.timetable, to_ticks(self._rules.rejoin_window)
        timetable.now += 1
        for tribute in self._roster.alive:
            tribute.ticks_alive += 1
            if tribute.away_since is not None and timetable.now - tribute.away_since == max(
                window, 1
            ):
                self._stage.forfeit(tribute.profile.uuid)
        if timetable.is_up or (self.is_settled and not self._tie_is_open()):
            return True
        timetable.act()
        self.supplies.act(timetable)
        if timetable.deathmatch_is_due:
            self._open_deathmatch()
        return False

    def finish(self, outcome: Outcome) -> list[Standing]:
        winner = self.winner if outcome is Outcome.WIN else None
        standings = self._report.ended(outcome, winner, self.timetable.border_size)
        self._stage.end_fight()
        self._commentary.finished(outcome, [each for each in standings if each.won])
        return standings

    def add(self, profile: Profile) -> None:
        self._stage.admit(profile.uuid)
        self._stage.set_teams(self._roster.teams)
        self.supplies.hand_out(profile.uuid, self._kit_of(profile.uuid))
        self._report.progressed(self.timetable.border_size)

    def remove(self, player: UUID) -> None:
        self._eliminate(player, REMOVED)

    def pause(self) -> None:
        if self.is_paused:
            raise Refused("hg.already_paused")
        self.is_paused = True
        self._stage.pause()
        self._stage.announce(Message("round.paused"))

    def resume(self) -> None:
        if not self.is_paused:
            raise Refused("hg.not_paused")
        self.is_paused = False
        self._stage.announce(Message("round.resumed"))
        if not self._held_for:
            self._stage.resume()

    def _open_deathmatch(self) -> None:
        self._stage.pause()
        self.timetable.open_deathmatch()
        self._stage.regroup([tribute.profile.uuid for tribute in self._roster.alive])
        self._stage.announce(Message("round.deathmatch"))
        self._held_for = DEATHMATCH_COUNTDOWN

    def _count_down(self) -> None:
        if self._held_for % TICKS_PER_SECOND == 0:
            self._commentary.beat(self._held_for // TICKS_PER_SECOND, Message("title.deathmatch"))
        self._held_for -= 1
        if not self._held_for:
            self._stage.resume()
            self._commentary.go(Message("title.deathmatch"))

    def _teaming_counts(self) -> bool:
        """Not while players are pressed together, nor when there is nobody to team up against."""
        return (
            self._rules.teaming.enabled
            and self.timetable.now >= max(to_ticks(self._rules.grace), OPENING_RUSH)
            and self.timetable.border_size >= CRAMPED_BORDER
            and not self.timetable.in_deathmatch
            and self._roster.has_sides_alive(3)
        )

    def _tie_is_open(self) -> bool:
        last = self._last_exit
        return last is not None and self.timetable.now - last < self._stage.tie_ticks

    def _eliminate(
        self, player: UUID, cause: str, position: Vec3 | None = None, killer: UUID | None = None
    ) -> None:
        roster, timetable, deathmatch = self._roster, self.timetable, self._rules.deathmatch
        if not roster.is_alive(player):
            return
        if self._last_exit is None or not self._tie_is_open():
            self._last_exit = timetable.now
        killer = killer if killer in roster.tributes else None
        roster.eliminate(player, Exit(self._last_exit, cause, position, killer))
        self._report.progressed(timetable.border_size)
        elimination = Elimination(
            to_seconds(timetable.now),
            roster.tributes[player].profile.name,
            cause,
            roster.tributes[killer].profile.name if killer else None,
        )
        self.eliminations.append(elimination)
        self._commentary.eliminated(elimination, len(roster.alive))
        few_remain = 1 < len(roster.sides_alive) <= deathmatch.players
        if deathmatch.enabled and few_remain and not timetable.deathmatch_is_called:
            timetable.call_deathmatch()
