"""Turns results into rows. Storing a result again, or late, never changes what is settled."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import Connection, bindparam, func, insert, select, update

from hungergames.core.results import (
    ArenaPicture,
    Outcome,
    PlayerSeen,
    Result,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    Standing,
    awards_in,
    standings_in,
)
from hungergames.stats import disqualifying, game_stats, prizes, timeline, tournaments
from hungergames.stats.database import now
from hungergames.stats.schema import (
    AnyRow,
    arena_pictures,
    players,
    round_players,
    rounds,
)

_UNKNOWN = "unknown"
_LABEL_LENGTH = 255


def store(db: Connection, result: Result, server: str, voided: Collection[UUID]) -> set[UUID]:
    """Returns the players whose permissions may have changed.

    A round in `voided` is voided with whichever of its results comes first, so that no prize of a
    round that was cancelled while the database was away can be sent in between.
    """
    if isinstance(result, PlayerSeen):
        _store_seen(db, result)
        return {result.uuid}
    round_ = _locked_round(db, result.uid, result.at, server)
    _store_progress(db, round_, result)
    if result.uid in voided:
        return void_round(db, round_.id)
    affected: set[UUID] = set()
    disqualified = {each.uuid for each in standings_in(result) if each.is_disqualified}
    for player in disqualified - disqualifying.of_round(db, round_.id) if disqualified else ():
        affected |= disqualifying.clear_result(db, round_.id, player, result.at)
    for awarded in () if round_.voided else awards_in(result):
        names = {prize.uuid: prize.name for prize in awarded.prizes}
        _add_players(db, names, awarded.at)
        prizes.award(db, round_.id, awarded)
        affected.update(names)
    return affected


def void_round(db: Connection, round_id: int) -> set[UUID]:
    """Returns the players whose permissions may have changed."""
    _change_round(db, round_id, voided=True)
    return prizes.withdraw_all(db, round_id) | tournaments.review_champion(db, round_id)


def heartbeat(db: Connection, running: Collection[UUID]) -> None:
    """Shows that these rounds go on, also to a server that had given up on them."""
    db.execute(
        update(rounds)
        .where(rounds.c.uid.in_(running), rounds.c.heartbeat_at.is_not(None))
        .values(heartbeat_at=func.now(), outcome=None, ended_at=None)
    )


def interrupt_abandoned(db: Connection, silent_seconds: float) -> None:
    last_seen = func.coalesce(rounds.c.heartbeat_at, rounds.c.started_at)
    silent = last_seen < now(db) - timedelta(seconds=silent_seconds)
    abandoned = rounds.c.outcome.is_(None) & silent
    # One UPDATE would lock every running round, and deadlock with the servers that write them.
    for round_id in db.scalars(select(rounds.c.id).where(abandoned).order_by(rounds.c.id)).all():
        db.execute(
            update(rounds)
            .where(rounds.c.id == round_id, abandoned)
            .values(outcome=Outcome.INTERRUPTED.value, ended_at=last_seen)
        )


def _store_progress(db: Connection, round_: AnyRow, result: Result) -> None:
    # "Interrupted" is only ever a guess, so the true result may still replace it.
    settled = round_.outcome not in (None, Outcome.INTERRUPTED)
    if isinstance(result, RoundProgressed | RoundEnded) and not settled:
        timeline.store(db, round_, result)
    match result:
        case RoundStarted():
            if round_.first_border is None:
                _describe_round(db, round_.id, result)
            _store_standings(db, round_.id, result.standings, result.at, replace=False)
            if result.tournament:
                entrants = [each.uuid for each in result.standings]
                tournaments.enter_round(db, round_.id, result.tournament, entrants)
        case RoundProgressed():
            _store_standings(db, round_.id, result.standings, result.at, replace=not settled)
            if not settled:
                game_stats.store_for_round(db, round_.id, result.stats)
                _change_round(db, round_.id, last_border=result.border_size)
        case RoundEnded() if not settled:
            if round_.mode == _UNKNOWN and result.mode and result.map:
                _change_round(db, round_.id, mode=result.mode, map=_label(result.map))
            _store_standings(db, round_.id, result.standings, result.at, replace=True)
            game_stats.store_for_round(db, round_.id, result.stats)
            _change_round(
                db,
                round_.id,
                ended_at=result.at,
                outcome=result.outcome.value,
                winner_uuid=result.winner,
                last_border=result.border_size,
                heartbeat_at=None,
            )


def _store_seen(db: Connection, seen: PlayerSeen) -> None:
    _add_players(db, {seen.uuid: seen.name}, seen.at)
    player = update(players).where(players.c.uuid == seen.uuid)
    db.execute(
        player.where(players.c.last_seen <= seen.at).values(name=seen.name, last_seen=seen.at)
    )
    db.execute(player.where(players.c.first_seen > seen.at).values(first_seen=seen.at))


def _add_players(db: Connection, names: dict[UUID, str], at: datetime) -> None:
    """Renames nobody: a round may still use the name that a player had when it began."""
    known = set(db.scalars(select(players.c.uuid).where(players.c.uuid.in_(names))))
    if new := sorted(names.keys() - known):
        rows = [{"uuid": uuid, "name": names[uuid]} for uuid in new]
        db.execute(insert(players).values(first_seen=at, last_seen=at), rows)


def _locked_round(db: Connection, uid: UUID, at: datetime, server: str) -> AnyRow:
    """Any result makes the row, so that a start that is lost or refused costs nothing else."""
    find = select(rounds).where(rounds.c.uid == uid).with_for_update()
    if found := db.execute(find).first():
        return found
    db.execute(
        insert(rounds).values(
            uid=uid,
            mode=_UNKNOWN,
            map=_UNKNOWN,
            server=_label(server),
            started_at=at,
            heartbeat_at=func.now(),
        )
    )
    return db.execute(find).one()


def _describe_round(db: Connection, round_id: int, start: RoundStarted) -> None:
    _change_round(
        db,
        round_id,
        mode=start.mode,
        map=_label(start.map),
        started_at=start.at,
        center_x=start.center.x,
        center_z=start.center.z,
        first_border=start.border_size,
        picture=start.picture and _store_picture(db, start.picture),
    )


def _change_round(db: Connection, round_id: int, **values: object) -> None:
    db.execute(update(rounds).where(rounds.c.id == round_id).values(values))


def _store_picture(db: Connection, picture: ArenaPicture) -> str:
    frame = {side: getattr(picture, side) for side in ("west", "north", "width", "depth")}
    digest = hashlib.sha256(repr(frame).encode() + picture.png).hexdigest()
    if not db.scalar(select(arena_pictures.c.digest).where(arena_pictures.c.digest == digest)):
        db.execute(insert(arena_pictures).values(digest=digest, png=picture.png, **frame))
    return digest


def _store_standings(
    db: Connection, round_id: int, standings: Sequence[Standing], at: datetime, replace: bool
) -> None:
    disqualified = disqualifying.of_round(db, round_id)
    latest = {
        standing.uuid: standing for standing in standings if standing.uuid not in disqualified
    }
    _add_players(db, {uuid: standing.name for uuid, standing in latest.items()}, at)
    table = round_players.c
    these = select(table.player_uuid, table.deaths, table.death_cause, table.died_at).where(
        table.round_id == round_id, table.player_uuid.in_(latest)
    )
    before = {row.player_uuid: row for row in db.execute(these)}
    added, changed = [], []
    for uuid, standing in latest.items():
        if uuid not in before:
            added.append({"round_id": round_id, "player_uuid": uuid, **_columns(standing, at)})
        elif replace:
            old = before[uuid]
            death = standing.deaths, _label(standing.death_cause)
            died_at = old.died_at if (old.deaths, old.death_cause) == death else at
            changed.append({"who": uuid, **_columns(standing, died_at)})
    if added:
        db.execute(insert(round_players), added)
    if changed:
        one = (table.round_id == round_id) & (table.player_uuid == bindparam("who"))
        db.execute(update(round_players).where(one), changed)
    stats = {uuid: each.stats for uuid, each in latest.items() if replace or uuid not in before}
    game_stats.store_for_players(db, round_id, stats)
    if bots := [uuid for uuid, standing in latest.items() if standing.is_bot]:
        db.execute(update(players).where(players.c.uuid.in_(bots)).values(is_bot=True))
        _change_round(db, round_id, practice=True)


def _label(text: str | None) -> str | None:
    """MariaDB would refuse the whole result for a text that is too long."""
    return text and text[:_LABEL_LENGTH]


def _columns(standing: Standing, died_at: datetime) -> dict[str, object]:
    x, y, z = standing.death_position or (None, None, None)
    return {
        "team": _label(standing.team),
        "kills": standing.kills,
        "deaths": standing.deaths,
        "won": standing.won,
        "placement": standing.placement,
        "seconds_alive": standing.seconds_alive,
        "death_x": x,
        "death_y": y,
        "death_z": z,
        "death_cause": _label(standing.death_cause),
        "killer_uuid": standing.killer,
        "died_at": died_at if standing.deaths or standing.death_cause else None,
    }
