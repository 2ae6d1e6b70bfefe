"""Disqualifies a player from a stored round."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from sqlalchemy import Connection, delete, insert, select, update

from hungergames.core import placings
from hungergames.core.results import DISQUALIFIED, Outcome, Prize, PrizesAwarded
from hungergames.stats import prizes, tournaments
from hungergames.stats.schema import (
    disqualifications,
    players,
    round_player_stats,
    round_players,
    rounds,
)

_part = round_players.c


@dataclass(frozen=True)
class Disqualified:
    round_id: int
    new_winners: tuple[str, ...]
    affected: set[UUID]  # whose permissions may have changed


def of_round(db: Connection, round_id: int) -> set[UUID]:
    table = disqualifications.c
    return set(db.scalars(select(table.player_uuid).where(table.round_id == round_id)))


def clear_result(db: Connection, round_id: int, player: UUID, at: datetime) -> set[UUID]:
    """Records the disqualification, and takes their kills, place, stats and prizes.

    The others' places stay: a running round works those out itself.
    """
    db.execute(insert(disqualifications).values(round_id=round_id, player_uuid=player, at=at))
    own = (_part.round_id == round_id) & (_part.player_uuid == player)
    nothing = {"kills": 0, "won": False, "placement": None, "killer_uuid": None}
    db.execute(update(round_players).where(own).values(death_cause=DISQUALIFIED, **nothing))
    stats = round_player_stats.c
    its_stats = (stats.round_id == round_id) & (stats.player_uuid == player)
    db.execute(delete(round_player_stats).where(its_stats))
    return prizes.withdraw(db, round_id, player)


def disqualify(
    db: Connection,
    player: UUID,
    round_id: int | None,
    winner_prize: Callable[[str], tournaments.Reward],
    at: datetime,
) -> Disqualified | str:
    """From a round that is over, by default their latest. A string is a refusal's key."""
    theirs = select(rounds).join(round_players, _part.round_id == rounds.c.id)
    theirs = theirs.where(_part.player_uuid == player)
    if round_id:
        theirs = theirs.where(rounds.c.id == round_id)
    round_ = db.execute(theirs.order_by(rounds.c.id.desc()).limit(1).with_for_update()).first()
    if round_ is None:
        return "disqualify.not_in_it" if round_id else "disqualify.no_round"
    if round_.outcome is None:
        return "disqualify.running"
    if player in of_round(db, round_.id):
        return "disqualify.already"
    named = select(round_players, players.c.name).join(players, players.c.uuid == _part.player_uuid)
    rows = {row.player_uuid: row for row in db.execute(named.where(_part.round_id == round_.id))}
    places, outcome = placings.without_player(
        {uuid: row.placement for uuid, row in rows.items()},
        {uuid: row.team for uuid, row in rows.items()},
        Outcome(round_.outcome),
        player,
    )
    affected, winners, promoted = clear_result(db, round_.id, player, at), [], []
    for uuid, place in places.items():
        row = rows[uuid]
        is_new_first = place == 1 and (row.placement != 1 or outcome != round_.outcome)
        if is_new_first and outcome is Outcome.WIN and row.death_cause != "removed":
            promoted.append(row)
        if won := row.won or row in promoted:
            winners.append(row)
        own = (_part.round_id == round_.id) & (_part.player_uuid == uuid)
        db.execute(update(round_players).where(own).values(placement=place, won=won))
    winner = winners[0].player_uuid if len(winners) == 1 and not winners[0].team else None
    result = {"outcome": outcome.value, "winner_uuid": winner}
    db.execute(update(rounds).where(rounds.c.id == round_.id).values(result))
    if not (round_.voided or round_.practice):
        reward = winner_prize(round_.mode)
        given = tuple(Prize(each.player_uuid, each.name, *reward) for each in promoted)
        prizes.award(db, round_.id, PrizesAwarded(round_.uid, at, "winner", given))
    affected |= {each.player_uuid for each in promoted} | tournaments.review_champion(db, round_.id)
    return Disqualified(round_.id, tuple(each.name for each in promoted), affected)
