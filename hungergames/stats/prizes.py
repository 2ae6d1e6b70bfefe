"""Prizes in the database: given once a round, and taken back when the round is voided."""

import logging
import re
from collections.abc import Callable, Collection
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, true, update

from hungergames.core.results import Prize, PrizesAwarded
from hungergames.rcon.client import MAX_COMMAND_BYTES
from hungergames.stats.reports import CommandState
from hungergames.stats.schema import (
    disqualifications,
    player_permissions,
    prize_commands,
    prize_permissions,
    rounds,
)

log = logging.getLogger(__name__)

# A command cannot quote a name, so one that could be a selector or two arguments stays out.
# Floodgate puts one character before a Bedrock player's name. `*` alone is a plugin's wildcard.
_PLAIN_NAME = re.compile(r"[*+-]?[A-Za-z0-9_.]+")


def is_safe_name(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is not None


def award(db: Connection, round_id: int, awarded: PrizesAwarded) -> None:
    """Gives nobody this kind's permissions, or its commands, twice for one round."""

    def listed_in(table: Table) -> set[UUID]:
        found = select(table.c.player_uuid).where(table.c.round_id == round_id)
        if "kind" in table.c:
            found = found.where(table.c.kind == awarded.kind)
        return set(db.scalars(found))

    disqualified = listed_in(disqualifications)
    has_permissions, has_commands = listed_in(prize_permissions), listed_in(prize_commands)
    due = {prize.uuid: prize for prize in awarded.prizes if prize.uuid not in disqualified}
    held = permissions_of(db, due)
    earned, granted, commands = [], [], []
    for uuid, prize in due.items():
        whose = {"round_id": round_id, "player_uuid": uuid}
        for permission in () if uuid in has_permissions else sorted(set(prize.permissions)):
            earned.append({**whose, "kind": awarded.kind, "permission": permission})
            if permission not in held[uuid]:
                granted.append({**whose, "permission": permission, "granted_at": awarded.at})
        for number, template in enumerate(() if uuid in has_commands else prize.commands):
            commands.append(
                {**whose, "kind": awarded.kind, "number": number, **_command(template, prize)}
            )
    for table, rows in (
        (prize_permissions, earned),
        (player_permissions, granted),
        (prize_commands, commands),
    ):
        if rows:
            db.execute(insert(table), rows)


def permissions_of(db: Connection, uuids: Collection[UUID]) -> dict[UUID, set[str]]:
    held: dict[UUID, set[str]] = {uuid: set() for uuid in uuids}
    table = player_permissions.c
    for uuid, permission in db.execute(
        select(table.player_uuid, table.permission).where(table.player_uuid.in_(uuids))
    ):
        held[uuid].add(permission)
    return held


def withdraw_all(db: Connection, round_id: int) -> set[UUID]:
    """Of a voided round. Returns the players whose permissions may have changed."""
    return _take_back(db, round_id, lambda table: true())


def withdraw(db: Connection, round_id: int, player: UUID, kind: str | None = None) -> set[UUID]:
    """One player's prizes of a round, or those of one kind."""

    def these(table: Table) -> ColumnElement[bool]:
        is_theirs = table.c.player_uuid == player
        return is_theirs & (table.c.kind == kind) if kind and "kind" in table.c else is_theirs

    earned = prize_permissions.c.round_id == round_id
    db.execute(delete(prize_permissions).where(earned, these(prize_permissions)))
    return _take_back(db, round_id, these) | {player}


def _take_back(
    db: Connection, round_id: int, these: Callable[[Table], ColumnElement[bool]]
) -> set[UUID]:
    """A permission stays if it was also earned elsewhere."""
    db.execute(
        update(prize_commands)
        .where(prize_commands.c.round_id == round_id, these(prize_commands))
        .where(prize_commands.c.state == CommandState.PENDING)
        .values(state=CommandState.CANCELLED)
    )
    held, earned = player_permissions.c, prize_permissions.c
    other_round = (
        select(func.min(earned.round_id))
        .join_from(prize_permissions, rounds, rounds.c.id == earned.round_id)
        .where(earned.player_uuid == held.player_uuid, earned.permission == held.permission)
        .where(~rounds.c.voided)
        .scalar_subquery()
    )
    from_this = (held.round_id == round_id) & these(player_permissions)
    affected = set(db.scalars(select(held.player_uuid).where(from_this)))
    db.execute(delete(player_permissions).where(from_this, other_round.is_(None)))
    db.execute(update(player_permissions).where(from_this).values(round_id=other_round))
    return affected


def _command(template: str, prize: Prize) -> dict[str, str | None]:
    command = template.replace("{uuid}", str(prize.uuid)).replace("{name}", prize.name)
    if "{name}" in template and not is_safe_name(prize.name):
        refusal = "the name is not safe in a command"
    elif len(command.encode()) > MAX_COMMAND_BYTES:
        refusal = f"RCON takes commands of at most {MAX_COMMAND_BYTES} bytes"
    else:
        return {"command": command, "state": CommandState.PENDING, "reply": None}
    log.error("A prize command for %r will not be sent: %s.", prize.name, refusal)
    return {"command": command, "state": CommandState.REFUSED, "reply": refusal}
