"""Records one round as it goes, each result together with the prizes that it earns."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from hungergames.api.player import Player
from hungergames.config.game import PrizeSettings
from hungergames.core.results import (
    ArenaPicture,
    Outcome,
    Prize,
    PrizesAwarded,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    RoundVoided,
    Standing,
)
from hungergames.core.ticks import to_ticks
from hungergames.hub.arena import Arena
from hungergames.hub.context import Context
from hungergames.hub.roster import storable

PROGRESS_TICKS = to_ticks(10)  # a crash loses at most this much of the clock and of a game's stats
NO_BORDER = 1_000_000  # a border at least this wide is none


class Recorder:
    """Once a bot has played, it gives no more prizes."""

    def __init__(self, context: Context, arena: Arena) -> None:
        self.uid = uuid4()  # never from the room's random source, which may be seeded
        self.has_started = self.has_ended = False
        self.outcome: Outcome | None = None
        self.picture: ArenaPicture | None = None
        self._context = context
        self.arena = arena
        self._checked_at = 0  # the tick at which it last looked for changes
        self._scores: dict[Player, object] = {}  # as they were then
        self._stats: dict[str, int] = {}  # and the round's own
        self._event_count = 0  # of the timeline's that are recorded
        self._entered: dict[UUID, Standing] = {}
        self._awards: list[PrizesAwarded] = []

    @property
    def border_size(self) -> float:
        """A map without a border counts as wide as its picture."""
        size = self.arena.world.border_size
        return size if size < NO_BORDER or not self.picture else self.picture.width

    def start(self) -> None:
        arena, context, cup = self.arena, self._context, self._context.open_tournament
        self.has_started = True
        standings = tuple(arena.roster.standing(player, None) for player in arena.players)
        context.record(
            RoundStarted(
                self.uid,
                context.now(),
                arena.game,
                arena.map,
                arena.world.center,
                self.border_size,
                self.picture,
                standings,
                self._award_participation(standings),
                cup.name if cup else None,
            )
        )
        self._changed_players()
        self._stats = dict(arena.stats)

    def record_progress(self) -> None:
        """Does nothing unless the roster has changed, or it is time for the regular record."""
        arena = self.arena
        is_regular = arena.tick % PROGRESS_TICKS == 0 and arena.tick != self._checked_at
        if not (is_regular or arena.roster.has_changed):
            return
        changed = self._changed_players()
        if not (is_regular or changed or self._stats != dict(arena.stats)):
            return
        standings = tuple(arena.roster.standing(each, arena.place_of(each)) for each in changed)
        new_events = tuple(arena.timeline[self._event_count :])
        self._event_count, self._stats = len(arena.timeline), dict(arena.stats)
        self._context.record(
            RoundProgressed(
                self.uid,
                self._context.now(),
                self.border_size,
                standings,
                self._award_participation(standings),
                storable(arena.stats),
                arena.time,
                new_events,
            )
        )

    def end(self, outcome: Outcome, standings: Sequence[Standing] | None = None) -> None:
        """Without standings, those that were last recorded stand, and so do the stats."""
        arena, prizes = self.arena, self._prizes
        self.has_ended, self.outcome = True, outcome
        winners = [each for each in standings or () if each.won]
        self._award("winner", prizes.winner, prizes.winner_commands, winners)
        self._context.record(
            RoundEnded(
                self.uid,
                self._context.now(),
                outcome,
                winners[0].uuid if len(winners) == 1 and not winners[0].team else None,
                self.border_size,
                tuple(standings or ()),
                tuple(self._awards),
                arena.game,
                arena.map,
                {} if standings is None else storable(arena.stats),
                arena.time,
                tuple(arena.timeline),
            )
        )

    def take_back_prizes(self, player: UUID) -> None:
        """The result repeats every award, and must not repeat those of a disqualified player."""
        self._awards = [
            replace(each, prizes=tuple(prize for prize in each.prizes if prize.uuid != player))
            for each in self._awards
        ]

    def void(self) -> None:
        self.outcome = Outcome.CANCELLED
        self._context.record(RoundVoided(self.uid, self._context.now()))

    @property
    def _prizes(self) -> PrizeSettings:
        """They follow a reload, unlike the round's other settings."""
        prizes: PrizeSettings = self.arena.settings_of(self.arena.plugin, latest=True).prizes
        return prizes

    def _changed_players(self) -> list[Player]:
        """Whose standing has changed since the last call, by more than the passing of time."""
        arena, former = self.arena, self._scores
        arena.roster.has_changed, self._checked_at, self._scores = False, arena.tick, {}
        for player, entry in arena.roster.entries.items():
            score = player.kills, player.deaths, dict(player.stats), entry.is_disqualified
            self._scores[player] = score, entry.exit, entry.first_team, arena.place_of(player)
        return [each for each, score in self._scores.items() if former.get(each) != score]

    def _award_participation(self, standings: Sequence[Standing]) -> tuple[PrizesAwarded, ...]:
        prizes, new = self._prizes, [each for each in standings if each.uuid not in self._entered]
        self._entered.update((each.uuid, each) for each in new)
        return self._award(
            "participation", prizes.participation, prizes.participation_commands, new
        )

    def _award(
        self,
        kind: str,
        permissions: tuple[str, ...],
        commands: tuple[str, ...],
        players: Sequence[Standing],
    ) -> tuple[PrizesAwarded, ...]:
        is_due = players and (permissions or commands)
        if not is_due or any(each.is_bot for each in self._entered.values()):
            return ()
        given = tuple(Prize(each.uuid, each.name, permissions, commands) for each in players)
        self._awards.append(PrizesAwarded(self.uid, self._context.now(), kind, given))
        return (self._awards[-1],)
