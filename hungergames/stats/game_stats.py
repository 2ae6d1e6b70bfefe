"""A game's own stats in their two tables."""

import logging
import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from uuid import UUID

from sqlalchemy import Connection, delete, insert, select, update

from hungergames.core.results import is_identifier
from hungergames.stats import legacy_games
from hungergames.stats.schema import round_player_stats, round_stats, rounds

log = logging.getLogger(__name__)

Stats = Mapping[str, float]


def store_for_round(db: Connection, round_id: int, stats: Stats) -> None:
    """A record without any, such as an interruption, leaves the round's stats as they are."""
    if kept := _storable(stats):
        db.execute(delete(round_stats).where(round_stats.c.round_id == round_id))
        rows = [{"stat": stat, "value": value} for stat, value in kept.items()]
        db.execute(insert(round_stats).values(round_id=round_id), rows)
        days = legacy_games.days_column(kept)
        db.execute(update(rounds).where(rounds.c.id == round_id).values(days=days))


def store_for_players(db: Connection, round_id: int, stats: Mapping[UUID, Stats]) -> None:
    table = round_player_stats
    db.execute(delete(table).where(table.c.round_id == round_id, table.c.player_uuid.in_(stats)))
    if rows := [
        {"player_uuid": uuid, "stat": stat, "value": value}
        for uuid, own in stats.items()
        for stat, value in _storable(own).items()
    ]:
        db.execute(insert(table).values(round_id=round_id), rows)


def of_rounds(db: Connection, round_ids: Collection[int]) -> defaultdict[int, dict[str, float]]:
    found: defaultdict[int, dict[str, float]] = defaultdict(dict)
    these = select(round_stats).where(round_stats.c.round_id.in_(round_ids))
    for round_id, stat, value in db.execute(these.order_by(*round_stats.primary_key)):
        found[round_id][stat] = value
    return found


def of_players(db: Connection, round_id: int) -> defaultdict[UUID, dict[str, float]]:
    found: defaultdict[UUID, dict[str, float]] = defaultdict(dict)
    these = select(round_player_stats).where(round_player_stats.c.round_id == round_id)
    for _, uuid, stat, value in db.execute(these.order_by(*round_player_stats.primary_key)):
        found[uuid][stat] = value
    return found


def _storable(stats: Stats) -> dict[str, float]:
    """Leaves out invalid ones, for which the database would refuse the result and its prizes."""
    kept = {}
    for stat, value in stats.items():
        if is_identifier(stat) and math.isfinite(value):
            kept[stat] = float(value)
        else:
            log.warning("A stat with a wrong name or value is left out: %.40r is %r.", stat, value)
    return kept
