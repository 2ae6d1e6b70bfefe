"""One game's best rounds and players. The queries about players read its whole history."""

from collections import defaultdict
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, func, select, type_coerce

from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.results import is_identifier
from hungergames.stats import queries
from hungergames.stats.reports import GameTotals
from hungergames.stats.schema import (
    IS_COUNTED,
    NOT_DISQUALIFIED,
    Number,
    players,
    round_player_stats,
    round_players,
    round_stats,
    rounds,
)
from hungergames.stats.seasons import Season

_SMALL_SHARE = 0.2  # of all rounds

_part, _own = round_players.c, round_player_stats.c


def best_rounds(db: Connection, mode: str, stat: str, count: int) -> list[BestRound]:
    if not _may_exist(mode, stat):
        return []
    value = round_stats.c.value
    best = db.execute(
        select(rounds.c.id, value)
        .join_from(rounds, round_stats, round_stats.c.round_id == rounds.c.id)
        .where(rounds.c.mode == mode, rounds.c.outcome.is_not(None), ~rounds.c.voided)
        .where(round_stats.c.stat == stat, value > 0)
        .order_by(value.desc(), rounds.c.id)
        .limit(max(count, 0))
    ).all()
    names = defaultdict(list)
    for round_id, name in db.execute(
        select(_part.round_id, players.c.name)
        .join_from(round_players, players, players.c.uuid == _part.player_uuid)
        .where(_part.round_id.in_([row.id for row in best]))
        .order_by(_part.seconds_alive.desc(), players.c.name)
    ):
        names[round_id].append(name)
    return [BestRound(row.id, row.value, tuple(names[row.id])) for row in best]


def records(db: Connection, mode: str) -> dict[str, BestRound]:
    """The best round for each stat that the game's rounds have."""
    its_rounds = select(rounds.c.id).where(rounds.c.mode == mode)
    stats = select(round_stats.c.stat).where(round_stats.c.round_id.in_(its_rounds)).distinct()
    return {
        stat: best for stat in sorted(db.scalars(stats)) for best in best_rounds(db, mode, stat, 1)
    }


def best_players(db: Connection, mode: str, stat: str, count: int) -> list[BestPlayer]:
    if not _may_exist(mode, stat):
        return []
    if stat in ("wins", "kills", "rounds"):
        usual = queries.sums_of(round_players).where(_is_counted(db, mode, _part.round_id))
        usual = usual.where(NOT_DISQUALIFIED)
        summed = usual.with_only_columns(_part.player_uuid, usual.selected_columns[stat])
    else:
        summed = (
            select(_own.player_uuid, func.sum(_own.value).label(stat))
            .where(_own.stat == stat, _is_counted(db, mode, _own.round_id))
            .group_by(_own.player_uuid)
        )
    sums = summed.subquery()
    uuid, value = sums.c
    ranked = (
        select(players.c.name, type_coerce(value, Number))
        .join_from(sums, players, players.c.uuid == uuid)
        .where(~players.c.is_bot)
        .order_by(value.desc(), players.c.name, uuid)
        .limit(max(count, 0))
    )
    return [BestPlayer(*row) for row in db.execute(ranked)]


def game_leaders(
    db: Connection, mode: str, count: int | None, season: Season | None = None
) -> list[GameTotals]:
    """Ranked as the main leaderboard is."""
    is_counted = _is_counted(db, mode, _part.round_id) & NOT_DISQUALIFIED
    if season:
        is_counted &= season.holds(_part.round_id)
    leaders = queries.ranked(db, queries.sums_of(round_players).where(is_counted), count)
    are_listed = [_part.player_uuid.in_([each.uuid for each in leaders])] if count else []
    same_part = (_own.round_id == _part.round_id) & (_own.player_uuid == _part.player_uuid)
    stats: defaultdict[UUID, dict[str, float]] = defaultdict(dict)
    for uuid, stat, value in db.execute(
        select(_part.player_uuid, _own.stat, func.sum(_own.value))
        .join_from(round_players, round_player_stats, same_part)
        .where(*are_listed, is_counted)
        .group_by(_part.player_uuid, _own.stat)
        .order_by(_own.stat)
    ):
        stats[uuid][stat] = value
    return [GameTotals(**vars(each), stats=stats[each.uuid]) for each in leaders]


def _is_counted(db: Connection, mode: str, round_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Looks up a small game's rounds. For a large one, it is faster to read all and skip others."""
    counts = (rounds.c.mode == mode) & IS_COUNTED
    size = select(func.count()).select_from(rounds)
    own_count = db.execute(size.where(rounds.c.mode == mode)).scalar_one()
    if own_count < _SMALL_SHARE * db.execute(size).scalar_one():
        return round_id.in_(select(rounds.c.id).where(counts))
    return round_id.not_in(select(rounds.c.id).where(~counts))


def _may_exist(*names: str) -> bool:
    """MariaDB would also match them in another case, or with spaces behind."""
    return all(map(is_identifier, names))
