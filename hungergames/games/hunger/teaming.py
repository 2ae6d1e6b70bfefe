"""Spots players who help each other. It warns, exposes and reports; it never eliminates.

Each pair gathers points, worth about a second of plain teaming each, and loses them by fighting or
parting. Nearness alone earns none, because chases and stand-offs are near too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from uuid import UUID

from hungergames.config.game import TeamingSettings
from hungergames.core.geometry import Vec3
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks
from hungergames.games import events
from hungergames.games.hunger.roster import Roster
from hungergames.games.stage import Venue
from hungergames.vanilla.effects import Effect

Pair = frozenset[UUID]

STRIKING_DISTANCE = 3.0
RESTING_PACE, WALKING_PACE = 1.0, 2.5  # blocks a second
SAME_WAY = 0.8  # the cosine between two headings
NEW_STOP_DISTANCE = 16
STOP_POINTS = 10
GANG_TICKS, GANG_POINTS, GANG_POINTS_PER_VICTIM = to_ticks(3), 4, 16
POINTS_PER_DAMAGE = 3  # so that a token punch now and then wipes nothing clean
POINTS_LOST_APART = 0.5


@dataclass
class Bond:
    points: float = 0.0
    seconds_in_reach: int = 0
    seconds_abreast: int = 0
    stops: int = 0
    last_stop: Vec3 | None = None
    victims: Counter[UUID] = field(default_factory=Counter)  # points for ganging up on each
    damage: float = 0.0
    is_warned: bool = False


class Referee:
    def __init__(self, venue: Venue, rules: TeamingSettings, roster: Roster) -> None:
        self._venue = venue
        self._rules = rules
        self._roster = roster
        self._bonds: dict[Pair, Bond] = {}
        self._positions: Mapping[UUID, Vec3] = {}
        self._struck: dict[UUID, dict[UUID, int]] = {}  # victim, attacker, tick

    def struck(self, blow: events.Struck, now: int) -> None:
        if bond := self._bonds.get(Pair((blow.attacker, blow.victim))):
            bond.damage += blow.amount
            bond.points = max(bond.points - blow.amount * POINTS_PER_DAMAGE, 0)
        attackers = self._struck.setdefault(blow.victim, {})
        attackers[blow.attacker] = now
        for other, tick in attackers.items():
            if now - tick <= GANG_TICKS and self._are_rivals(pair := Pair((blow.attacker, other))):
                bond = self._bonds.setdefault(pair, Bond())
                # Capped, since honest players pile on to one fight too.
                if bond.victims[blow.victim] < GANG_POINTS_PER_VICTIM:
                    bond.victims[blow.victim] += GANG_POINTS
                    bond.points += GANG_POINTS

    def sighted(self, sighting: events.Sighted) -> None:
        before, self._positions = self._positions, sighting.positions
        near = {
            pair: is_clear for pair, is_clear in sighting.pairs.items() if self._are_rivals(pair)
        }
        for pair, is_clear in near.items():
            if all(player in before for player in pair):
                self._weigh(self._bonds.setdefault(pair, Bond()), pair, is_clear, before)
        alive = {tribute.profile.uuid for tribute in self._roster.alive}
        for pair, bond in list(self._bonds.items()):  # thousands, after a brawl
            if pair not in near:
                bond.points -= POINTS_LOST_APART
            if not pair <= alive or (pair not in near and bond.points <= 0):
                del self._bonds[pair]
            elif bond.points >= self._rules.patience:
                self._judge(pair, bond)

    def _weigh(self, bond: Bond, pair: Pair, is_clear: bool, before: Mapping[UUID, Vec3]) -> None:
        (one, step), (other, other_step) = self._moves(pair, before)
        gap, paces = other - one, (step.length, other_step.length)
        heading = (step + other_step).unit()
        is_fleeing = min(paces) > WALKING_PACE and abs(gap.dot(heading)) > 0.7 * gap.length
        if is_clear and gap.length <= STRIKING_DISTANCE and not is_fleeing:
            bond.seconds_in_reach += 1
            bond.points += 1
        elif min(paces) > WALKING_PACE and step.unit().dot(other_step.unit()) > SAME_WAY:
            bond.seconds_abreast += not is_fleeing
            bond.points += not is_fleeing
        if is_clear and max(paces) < RESTING_PACE:
            # A stand-off is one stop. Stopping together again and again is travelling together.
            if bond.last_stop and one.distance(bond.last_stop) >= NEW_STOP_DISTANCE:
                bond.stops += 1
                bond.points += STOP_POINTS
            bond.last_stop = one

    def _moves(self, pair: Pair, before: Mapping[UUID, Vec3]) -> Iterator[tuple[Vec3, Vec3]]:
        for player in sorted(pair):
            yield self._positions[player], (self._positions[player] - before[player]).horizontal

    def _judge(self, pair: Pair, bond: Bond) -> None:
        stage, patience = self._venue.stage, self._rules.patience
        one, other = sorted(pair, key=self._name)
        if not bond.is_warned:
            bond.is_warned, bond.points = True, patience  # so that there is time to heed it
            stage.tell(one, Message("teaming.warning", name=self._name(other)))
            stage.tell(other, Message("teaming.warning", name=self._name(one)))
        elif bond.points >= 2 * patience:
            bond.points = patience
            for player in pair:
                stage.apply_effect(player, Effect("glowing", 0, to_ticks(self._rules.glow)))
                stage.tell(player, Message("teaming.exposed", seconds=round(self._rules.glow)))
            self._report(one, other, bond)

    def _report(self, one: UUID, other: UUID, bond: Bond) -> None:
        # No position: staff may be playing.
        report = Message(
            "teaming.report",
            one=self._name(one),
            other=self._name(other),
            in_reach=bond.seconds_in_reach,
            abreast=bond.seconds_abreast,
            stops=bond.stops,
            victims=", ".join(sorted(map(self._name, bond.victims))) or Message("teaming.nobody"),
            damage=round(bond.damage),
        )
        self._venue.tell_staff(report)

    def _are_rivals(self, pair: Pair) -> bool:
        roster = self._roster
        if not all(map(roster.is_alive, pair)):
            return False
        return len({roster.tributes[player].side for player in pair}) == 2

    def _name(self, player: UUID) -> str:
        return self._roster.tributes[player].profile.name
