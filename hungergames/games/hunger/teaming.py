"""Spots players who help each other. It warns, exposes and reports; it never eliminates.

Each pair gathers points, worth about a second of plain teaming each, and loses them by fighting or
parting. Nearness alone earns none, because chases and stand-offs are near too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from hungergames.api import Arena, GameSettings, Message, Player, Vec3, events, to_ticks
from hungergames.games.hunger.timetable import Timetable

Pair = frozenset[Player]
Move = tuple[Vec3, Vec3]  # where a player is, and how far they have come in the last second

OPENING_RUSH = to_ticks(20)
CRAMPED_BORDER = 32
STRIKING_DISTANCE = 3.0
RESTING_PACE, WALKING_PACE = 1.0, 2.5  # blocks a second
SAME_WAY = 0.8  # the cosine between two headings
NEW_STOP_DISTANCE = 16
STOP_POINTS = 10
GANG_TICKS, GANG_POINTS, GANG_POINTS_PER_VICTIM = to_ticks(3), 4, 16
POINTS_PER_DAMAGE = 3  # so that a token punch now and then wipes nothing clean
POINTS_LOST_APART = 0.5
PAIRS_PER_TICK = 100  # a crowd of 500 has at most 1,500, which are done within the second


@dataclass
class Evidence:
    points: float = 0.0
    seconds_in_reach: int = 0
    seconds_abreast: int = 0
    stops: int = 0
    last_stop: Vec3 | None = None
    victims: Counter[Player] = field(default_factory=Counter)  # points for ganging up on each
    damage: float = 0.0
    is_warned: bool = False


class TeamingDetector:
    def __init__(self, arena: Arena, settings: GameSettings, timetable: Timetable) -> None:
        self._arena = arena
        self._rules = settings.teaming
        self._counts_from = max(to_ticks(settings.grace), OPENING_RUSH)
        self._timetable = timetable
        self._evidence: dict[Pair, Evidence] = {}
        self._positions: Mapping[Player, Vec3] = {}
        self._struck: dict[Player, dict[Player, int]] = {}  # victim, attacker, tick

    def struck(self, blow: events.Damaged) -> None:
        if not self._counts():
            return
        now = self._arena.tick
        if evidence := self._evidence.get(Pair((blow.attacker, blow.player))):
            evidence.damage += blow.amount
            evidence.points = max(evidence.points - blow.amount * POINTS_PER_DAMAGE, 0)
        attackers = self._struck.setdefault(blow.player, {})
        attackers[blow.attacker] = now
        for other, tick in attackers.items():
            if now - tick <= GANG_TICKS and _are_rivals(pair := Pair((blow.attacker, other))):
                evidence = self._evidence.setdefault(pair, Evidence())
                # Capped, since honest players pile on to one fight too.
                if evidence.victims[blow.player] < GANG_POINTS_PER_VICTIM:
                    evidence.victims[blow.player] += GANG_POINTS
                    evidence.points += GANG_POINTS

    async def sighted(self, sighting: events.Sighted) -> None:
        if not self._counts():
            return
        before, self._positions = self._positions, sighting.positions
        near = {pair: is_clear for pair, is_clear in sighting.pairs.items() if _are_rivals(pair)}
        for count, (pair, is_clear) in enumerate(near.items(), 1):
            if all(player in before for player in pair):
                moves = _moves(pair, before, sighting.positions)
                _weigh(self._evidence.setdefault(pair, Evidence()), is_clear, *moves)
            if count % PAIRS_PER_TICK == 0:
                await self._arena.ticks()
        alive = set(self._arena.alive)
        for pair, evidence in list(self._evidence.items()):  # thousands, after a brawl
            if pair not in near:
                evidence.points -= POINTS_LOST_APART
            if not pair <= alive or (pair not in near and evidence.points <= 0):
                del self._evidence[pair]
            elif evidence.points >= self._rules.patience:
                self._judge(pair, evidence)

    def _counts(self) -> bool:
        """Not while players are pressed together, nor when there is nobody to team up against."""
        timetable = self._timetable
        is_roomy = timetable.border_size >= CRAMPED_BORDER and not timetable.in_deathmatch
        return timetable.now >= self._counts_from and is_roomy and self._arena.sides_alive >= 3

    def _judge(self, pair: Pair, evidence: Evidence) -> None:
        patience, glow = self._rules.patience, self._rules.glow
        one, other = sorted(pair, key=str)
        if not evidence.is_warned:
            evidence.is_warned, evidence.points = True, patience  # so that there is time to heed it
            one.tell(Message("teaming.warning", name=other.name))
            other.tell(Message("teaming.warning", name=one.name))
        elif evidence.points >= 2 * patience:
            evidence.points = patience
            for player in pair:
                player.add_effect("glowing", glow)
                player.tell(Message("teaming.exposed", seconds=round(glow)))
            self._arena.tell_staff(_report(one, other, evidence))


def _moves(pair: Pair, before: Mapping[Player, Vec3], now: Mapping[Player, Vec3]) -> Iterator[Move]:
    for player in sorted(pair, key=str):
        yield now[player], (now[player] - before[player]).horizontal


def _weigh(evidence: Evidence, is_clear: bool, first: Move, second: Move) -> None:
    (one, step), (other, other_step) = first, second
    gap, paces = other - one, (step.length, other_step.length)
    heading = (step + other_step).unit()
    is_fleeing = min(paces) > WALKING_PACE and abs(gap.dot(heading)) > 0.7 * gap.length
    if is_clear and gap.length <= STRIKING_DISTANCE and not is_fleeing:
        evidence.seconds_in_reach += 1
        evidence.points += 1
    elif min(paces) > WALKING_PACE and step.unit().dot(other_step.unit()) > SAME_WAY:
        evidence.seconds_abreast += not is_fleeing
        evidence.points += not is_fleeing
    if is_clear and max(paces) < RESTING_PACE:
        # A stand-off is one stop. Stopping together again and again is travelling together.
        if evidence.last_stop and one.distance(evidence.last_stop) >= NEW_STOP_DISTANCE:
            evidence.stops += 1
            evidence.points += STOP_POINTS
        evidence.last_stop = one


def _report(one: Player, other: Player, evidence: Evidence) -> Message:
    """It gives no position: staff may be playing."""
    return Message(
        "teaming.report",
        one=one.name,
        other=other.name,
        in_reach=evidence.seconds_in_reach,
        abreast=evidence.seconds_abreast,
        stops=evidence.stops,
        victims=", ".join(sorted(map(str, evidence.victims))) or Message("teaming.nobody"),
        damage=round(evidence.damage),
    )


def _are_rivals(pair: Pair) -> bool:
    return all(each.is_alive for each in pair) and len({each.team or each for each in pair}) == 2
