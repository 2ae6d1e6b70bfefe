"""The queries of commands and pages. Only `leaders` reads the whole history."""

from collections import defaultdict
from contextlib import suppress
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Integer, Table, desc, func, select

from hungergames.core.results import DISQUALIFIED
from hungergames.stats import game_stats, timeline
from hungergames.stats.reports import (
    Appearance,
    ArenaLayout,
    PictureFrame,
    Placing,
    PlayerReport,
    RoundReport,
    RoundSummary,
    Totals,
)
from hungergames.stats.schema import (
    MAX_ID,
    AnyRow,
    AnySelect,
    arena_pictures,
    counted_results,
    players,
    round_players,
    rounds,
)
from hungergames.stats.seasons import Season

_BATCH = 500  # SQLite limits the values in one statement

# A round that another server gave up on keeps its heartbeat, and may in truth still be running.
SURELY_OVER = rounds.c.outcome.is_not(None) & rounds.c.heartbeat_at.is_(None)


def leaders(db: Connection, count: int | None, season: Season | None = None) -> list[Totals]:
    sums = sums_of(counted_results)
    return ranked(
        db, sums.where(season.holds(counted_results.c.round_id)) if season else sums, count
    )


def sums_of(parts: Table) -> AnySelect:
    """Each player's totals, from round_players or a view of it."""
    part = parts.c
    return select(
        part.player_uuid,
        func.count().label("rounds"),
        func.sum(part.won, type_=Integer).label("wins"),
        func.sum(part.kills).label("kills"),
        func.sum(part.deaths).label("deaths"),
        func.sum(part.seconds_alive).label("seconds_alive"),
    ).group_by(part.player_uuid)


def ranked(db: Connection, summed: AnySelect, count: int | None) -> list[Totals]:
    sums = summed.subquery()
    best = (
        select(sums, players.c.uuid, players.c.name)
        .join_from(sums, players, players.c.uuid == sums.c.player_uuid)
        .where(~players.c.is_bot)
        .order_by(desc("wins"), desc("kills"), desc("seconds_alive"), players.c.name, "uuid")
        .limit(count)
        .add_columns(name_reused())
    )
    return [_totals(row, row) for row in db.execute(best)]


def totals(db: Connection, who: str) -> Totals | None:
    found = _find_player(db, who)
    return None if found is None else _totals_of(db, found)


def has_played(db: Connection, player: UUID) -> bool:
    """In any round, whether or not it counts."""
    played = select(round_players.c.round_id).where(round_players.c.player_uuid == player)
    return db.execute(played.limit(1)).first() is not None


def round_id(db: Connection, uid: UUID) -> int | None:
    return db.execute(select(rounds.c.id).where(rounds.c.uid == uid)).scalar()


def has_round(db: Connection, round_id: int) -> bool:
    found = select(rounds.c.id).where(rounds.c.id == round_id)
    return 0 < round_id <= MAX_ID and db.scalar(found) is not None


def finished_uid(db: Connection, round_id: int) -> UUID | None:
    """None until the round's own server has ended it."""
    if not 0 < round_id <= MAX_ID:
        return None
    return db.execute(select(rounds.c.uid).where(rounds.c.id == round_id, SURELY_OVER)).scalar()


def player(db: Connection, who: str, before: int | None, count: int) -> PlayerReport | None:
    found = _find_player(db, who)
    if found is None:
        return None
    part, killer = round_players.c, players.alias("killer")
    rows = db.execute(
        select(round_players, killer.c.name.label("killer"))
        .outerjoin_from(round_players, killer, killer.c.uuid == part.killer_uuid)
        .where(part.player_uuid == found.uuid, part.round_id < min(before or MAX_ID, MAX_ID))
        .order_by(part.round_id.desc())
        .limit(count + 1)
    ).all()
    shown = rows[:count]
    played = _summaries(db, rounds.c.id.in_([row.round_id for row in shown]), count)
    summaries = {summary.id: summary for summary in played}
    history = tuple(
        Appearance(
            summaries[row.round_id],
            row.placement,
            row.won,
            row.kills,
            row.deaths,
            round(row.seconds_alive, 2),
            row.death_cause,
            row.killer,
            row.death_cause == DISQUALIFIED,
        )
        for row in shown
    )
    older = shown[-1].round_id if len(rows) > count else None
    return PlayerReport(
        **vars(_totals_of(db, found)),
        first_seen=found.first_seen,
        last_seen=found.last_seen,
        is_bot=found.is_bot,
        history=history,
        older=older,
    )


def recent_rounds(
    db: Connection, before: int | None, count: int, mode: str | None = None
) -> list[RoundSummary]:
    older = rounds.c.id < min(before or MAX_ID, MAX_ID)
    return _summaries(db, older if mode is None else older & (rounds.c.mode == mode), count)


def round_report(db: Connection, round_id: int) -> RoundReport | None:
    if not 0 < round_id <= MAX_ID:
        return None
    this = rounds.c.id == round_id
    over = db.execute(select(rounds).where(this, SURELY_OVER)).first()
    found = _summaries(db, this, 1)
    if not found:
        return None
    summary, placings = found[0], _placings(db, round_id, with_positions=over is not None)
    if summary.seconds is None:
        events = timeline.from_placings(placings, summary.started_at)
    else:
        events = timeline.read(db, round_id)
    return RoundReport(
        **vars(summary),
        players=placings,
        arena=None if over is None else _arena(db, over),
        starting_count=timeline.starting_count(events, len(placings)),
        timeline=events,
    )


def picture(db: Connection, round_id: int) -> bytes | None:
    if not 0 < round_id <= MAX_ID:
        return None
    png: bytes | None = db.scalar(
        select(arena_pictures.c.png)
        .join_from(rounds, arena_pictures, arena_pictures.c.digest == rounds.c.picture)
        .where(rounds.c.id == round_id, SURELY_OVER)
    )
    return png


def _find_player(db: Connection, who: str) -> AnyRow | None:
    """By UUID, or else whoever last joined under the name."""
    known = select(players, name_reused())
    with suppress(ValueError):
        return db.execute(known.where(players.c.uuid == UUID(who))).first()
    if not who.isprintable():
        return None
    holders = db.execute(known.where(players.c.name == who).order_by(players.c.last_seen.desc()))
    # MariaDB also ignores accents and trailing spaces.
    return next((row for row in holders.all() if row.name.lower() == who.lower()), None)


def name_reused() -> ColumnElement[bool]:
    other = players.alias("other").c
    newer = (other.name == players.c.name) & (other.last_seen > players.c.last_seen)
    return select(other.uuid).where(newer).exists().label("name_reused")


def _totals_of(db: Connection, who: AnyRow) -> Totals:
    theirs = counted_results.c.player_uuid == who.uuid
    sums = db.execute(sums_of(counted_results).where(theirs)).first()
    if sums is None:
        return Totals(who.name, 0, 0, 0, 0, 0.0, who.uuid, who.name_reused)
    return _totals(who, sums)


def _totals(who: AnyRow, sums: AnyRow) -> Totals:
    counts = int(sums.rounds), int(sums.wins), int(sums.kills), int(sums.deaths)
    return Totals(who.name, *counts, round(sums.seconds_alive, 2), who.uuid, who.name_reused)


def _summaries(db: Connection, which: ColumnElement[bool], count: int) -> list[RoundSummary]:
    """The newest first."""
    part = round_players.c
    size = select(func.count()).where(part.round_id == rounds.c.id).scalar_subquery()
    rows = db.execute(
        select(
            *rounds.c["id", "mode", "map", "server", "started_at", "ended_at", "outcome"],
            *rounds.c["days", "voided", "practice", "seconds"],
            players.c.name.label("winner"),
            size.label("player_count"),
        )
        .outerjoin_from(rounds, players, players.c.uuid == rounds.c.winner_uuid)
        .where(which)
        .order_by(rounds.c.id.desc())
        .limit(count)
    )
    summaries = []
    for batch in [*rows.partitions(_BATCH)]:
        ids = [row.id for row in batch]
        stats, winners = game_stats.of_rounds(db, ids), _winners(db, ids)
        for row in batch:
            teams = {winner.team for winner in winners[row.id]}
            summaries.append(
                RoundSummary(
                    **row._asdict(),
                    winning_team=teams.pop() if len(teams) == 1 else None,
                    winners=tuple(winner.name for winner in winners[row.id]),
                    stats=stats[row.id],
                )
            )
    return summaries


def _winners(db: Connection, round_ids: list[int]) -> defaultdict[int, list[AnyRow]]:
    part, winners = round_players.c, defaultdict(list)
    for row in db.execute(
        select(part.round_id, part.team, players.c.name)
        .join_from(round_players, players, players.c.uuid == part.player_uuid)
        .where(part.round_id.in_(round_ids), part.won)
        .order_by(players.c.name)
    ):
        winners[row.round_id].append(row)
    return winners


def _placings(db: Connection, round_id: int, with_positions: bool) -> tuple[Placing, ...]:
    part, killer = round_players.c, players.alias("killer")
    is_disqualified = func.coalesce(part.death_cause, "") == DISQUALIFIED
    position = ("death_x", "death_y", "death_z")
    rows = db.execute(
        select(
            *part["placement", "team", "won", "kills", "deaths", "seconds_alive"],
            *part["death_cause", "died_at", *position],
            *players.c["name", "uuid", "is_bot"],
            killer.c.name.label("killer"),
            name_reused(),
        )
        .join_from(round_players, players, players.c.uuid == part.player_uuid)
        .outerjoin(killer, killer.c.uuid == part.killer_uuid)
        .where(part.round_id == round_id)
        .order_by(
            part.won.desc(),
            is_disqualified,
            part.placement,
            part.team,
            part.kills.desc(),
            players.c.name,
        )
    ).all()
    stats = game_stats.of_players(db, round_id)
    hidden = {} if with_positions else dict.fromkeys(position)
    return tuple(
        Placing(
            **{**row._asdict(), **hidden, "seconds_alive": round(row.seconds_alive, 2)},
            stats=stats[row.uuid],
            disqualified=row.death_cause == DISQUALIFIED,
        )
        for row in rows
    )


def _arena(db: Connection, round_: AnyRow) -> ArenaLayout | None:
    if round_.first_border is None:
        return None
    sides = select(*arena_pictures.c["west", "north", "width", "depth"])
    frame = db.execute(sides.where(arena_pictures.c.digest == round_.picture)).first()
    return ArenaLayout(
        round_.center_x,
        round_.center_z,
        round_.first_border,
        round_.last_border,
        None if frame is None else PictureFrame(*frame),
    )
