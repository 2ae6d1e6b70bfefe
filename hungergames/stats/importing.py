"""Copies an SQLite file's results and prizes into the configured database.

Each round goes in whole, in a transaction of its own, and is known by its uid from then on. So an
import may be cut off or repeated, and servers may be running on the database meanwhile.
"""

import logging
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Table, insert, select, update

from hungergames.core.results import Outcome
from hungergames.core.text import plural
from hungergames.stats import prizes, sqlite_files
from hungergames.stats.database import Database
from hungergames.stats.errors import SourceError
from hungergames.stats.reports import CommandState
from hungergames.stats.schema import (
    arena_pictures,
    disqualifications,
    player_permissions,
    players,
    prize_commands,
    prize_permissions,
    round_events,
    round_player_stats,
    round_players,
    round_stats,
    rounds,
    seasons,
    tournament_corrections,
    tournament_rounds,
    tournaments,
)

log = logging.getLogger(__name__)

_BATCH = 500
# The tables whose rows are copied as they are, with their round.
_PARTS = (
    round_players,
    round_events,
    round_stats,
    round_player_stats,
    prize_permissions,
    disqualifications,
)
_linked = tournament_rounds.c.round_id
_Rows = list[dict[str, Any]]
_T = TypeVar("_T")


class Imported(NamedTuple):
    numbers: dict[int, int]  # each new round's, by the one it had in the file
    known_count: int  # rounds that were there already
    player_count: int  # new ones


def import_file(file: Path, target: Database, only: Collection[UUID] | None = None) -> Imported:
    """`only` picks rounds by uid. Raises StoreError."""
    with sqlite_files.upgraded_copy(file) as copy, copy.reading() as source:
        played = _rows(source, rounds)
        missing = _missing(target, [each["uid"] for each in played])
        new = [each for each in played if each["uid"] in missing]
        player_count = _copy_players(source, target, has_new_rounds=bool(new))
        with target.writing() as db:
            cups = _copy_tournaments(source, db)
        with target.reading() as db:  # links and notes refer to the numbers
            keeps_ids = {each["id"] for each in new}.isdisjoint(db.scalars(select(rounds.c.id)))
        numbers = {}
        for round_ in new:
            if only is None or round_["uid"] in only:
                with target.writing() as db:
                    numbers[round_["id"]] = _copy_round(source, db, round_, keeps_ids)
                    links = _rows(source, tournament_rounds, _linked == round_["id"])
                    moved = {"round_id": numbers[round_["id"]]}
                    _insert(
                        db, tournament_rounds, [e | moved for e in links if e["tournament"] in cups]
                    )
        known = {each["uid"]: each["id"] for each in played if each["uid"] not in missing}
        with target.writing() as db:
            _copy_attempts(source, db, known)
        return Imported(numbers, len(known), player_count)


def review_unused_file(file: Path, target: Database, journalled: Collection[UUID]) -> None:
    """For a server that starts on another database than the file in its data folder."""
    if not file.is_file() or file.resolve() == target.file:
        return
    try:
        missing = _missing(target, sqlite_files.round_uids(file))
        # Stored from the journal alone, these would have their prize commands sent a second time.
        if begun := missing.intersection(journalled):
            import_file(file, target, begun)
    except SourceError as error:
        log.warning("%s It is ignored, as results go to %s.", error, target)
        return
    if count := len(missing - begun):
        log.warning(
            "%s is ignored, and holds %s that %s lacks. To copy its results and prizes, run:"
            " hungergames db import %s",
            file,
            plural(count, "round"),
            target,
            file,
        )


def _missing(target: Database, uids: Sequence[UUID]) -> set[UUID]:
    missing = set(uids)
    with target.reading() as db:
        for batch in _batches(uids):
            missing.difference_update(
                db.scalars(select(rounds.c.uid).where(rounds.c.uid.in_(batch)))
            )
    return missing


def _copy_players(source: Connection, target: Database, has_new_rounds: bool) -> int:
    count = 0
    for batch in _batches(_rows(source, players)):
        uuids = [each["uuid"] for each in batch]
        with target.writing() as db:
            known = {each["uuid"]: each for each in _rows(db, players, players.c.uuid.in_(uuids))}
            new = [each for each in batch if each["uuid"] not in known]
            _insert(db, players, new)
            for player in batch:
                if player["uuid"] in known:
                    _merge_player(db, player, known[player["uuid"]])
            # A repeated import must not bring back what the admin has taken away since.
            if new or has_new_rounds:
                held = player_permissions.c
                by_hand = held.round_id.is_(None), held.player_uuid.in_(uuids)
                _grant(db, _rows(source, player_permissions, *by_hand))
        count += len(new)
    return count


def _copy_tournaments(source: Connection, db: Connection) -> set[str]:
    """With the seasons. Returns their names, but for any that another tournament has here."""
    for season in _rows(source, seasons):
        if not _rows(db, seasons, seasons.c.name == season["name"]):
            _insert(db, seasons, [season])
    copied = set()
    for cup in _rows(source, tournaments):
        known = _rows(db, tournaments, tournaments.c.name == cup["name"])
        if not known:
            _insert(db, tournaments, [cup])
            its = tournament_corrections.c.tournament == cup["name"]
            rows = _rows(source, tournament_corrections, its)
            _insert(db, tournament_corrections, [each | {"id": None} for each in rows])
        if not known or known[0]["started_at"] == cup["started_at"]:
            copied.add(cup["name"])
        else:
            log.warning(
                "Another tournament is called %s, so only its rounds are copied.", cup["name"]
            )
    return copied


def _merge_player(db: Connection, player: dict[str, Any], known: dict[str, Any]) -> None:
    this = update(players).where(players.c.uuid == player["uuid"])
    if player["first_seen"] < known["first_seen"]:
        db.execute(this.values(first_seen=player["first_seen"]))
    if player["last_seen"] > known["last_seen"]:
        db.execute(this.values(name=player["name"], last_seen=player["last_seen"]))


def _copy_round(source: Connection, db: Connection, round_: dict[str, Any], keeps_id: bool) -> int:
    values = dict(round_)
    if not keeps_id:
        del values["id"]
    if values["outcome"] is None:
        last_seen = values["heartbeat_at"] or values["started_at"]
        values |= {"outcome": Outcome.INTERRUPTED.value, "ended_at": last_seen}
    db.execute(insert(rounds).values(values))
    number: int = db.execute(select(rounds.c.id).where(rounds.c.uid == values["uid"])).scalar_one()

    def rows_of(table: Table) -> _Rows:
        found = _rows(source, table, table.c.round_id == round_["id"])
        return [each | {"round_id": number} for each in found]

    its_picture = arena_pictures.c.digest == values["picture"]
    if not db.scalar(select(arena_pictures.c.digest).where(its_picture)):
        _insert(db, arena_pictures, _rows(source, arena_pictures, its_picture))
    for table in _PARTS:
        _insert(db, table, rows_of(table))
    _grant(db, rows_of(player_permissions))
    _insert(db, prize_commands, [_as_imported(each) for each in rows_of(prize_commands)])
    return number


def _copy_attempts(source: Connection, db: Connection, known: dict[UUID, int]) -> None:
    """If a server has gone on with the file, what it has sent must not be sent from here too."""
    table = prize_commands.c
    is_pending = table.state == CommandState.PENDING
    waiting = select(prize_commands, rounds.c.uid).join(rounds, rounds.c.id == table.round_id)
    for ours in db.execute(waiting.where(is_pending)).all():
        if ours.uid not in known:
            continue
        same = [table[key] == ours._mapping[key] for key in ("player_uuid", "kind", "number")]
        for row in _rows(source, prize_commands, table.round_id == known[ours.uid], *same):
            # An equal count means that staff have asked here for it to be sent again.
            is_newer = row["attempts"] > ours.attempts or row["state"] == CommandState.DELIVERED
            if is_newer and row["state"] != CommandState.PENDING:
                values = _as_imported(row) | {"round_id": ours.round_id}
                db.execute(update(prize_commands).where(table.id == ours.id, is_pending), values)


def _as_imported(command: dict[str, Any]) -> dict[str, Any]:
    row = {key: value for key, value in command.items() if key != "id"}
    if row["state"] == CommandState.SENDING:
        row["state"] = CommandState.UNCONFIRMED
    return row


def _grant(db: Connection, granted: _Rows) -> None:
    held = prizes.permissions_of(db, {each["player_uuid"] for each in granted})
    new = [each for each in granted if each["permission"] not in held[each["player_uuid"]]]
    _insert(db, player_permissions, new)


def _rows(db: Connection, table: Table, *conditions: ColumnElement[bool]) -> _Rows:
    found = db.execute(select(table).where(*conditions).order_by(*table.primary_key))
    return [row._asdict() for row in found]


def _insert(db: Connection, table: Table, rows: _Rows) -> None:
    if rows:
        db.execute(insert(table), rows)


def _batches(items: Sequence[_T]) -> Iterator[Sequence[_T]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))
