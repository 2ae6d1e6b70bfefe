"""The `prize_commands` table as a queue that several servers share.

A command is marked as being sent before it is, and only its answer or staff make it pending again.
So whatever fails in between, nobody repeats it.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, func, select, update

from hungergames.stats.database import now
from hungergames.stats.reports import CommandState, OpenPrizes, PrizeCommand
from hungergames.stats.schema import AnySelect, players, prize_commands, rounds

RESENDABLE = (CommandState.UNCONFIRMED, CommandState.FAILED)
PROBLEMS = (*RESENDABLE, CommandState.REFUSED)
_UNDER_WAY = (CommandState.PENDING, CommandState.SENDING)
_table = prize_commands.c


def next_due(db: Connection, server: str, voided: Collection[UUID]) -> PrizeCommand | None:
    """A player's commands go in order. One who is away holds up nobody else's."""
    earlier = prize_commands.alias().c
    waits = select(earlier.id).where(
        earlier.state.in_(_UNDER_WAY),
        earlier.round_id == _table.round_id,
        earlier.player_uuid == _table.player_uuid,
        earlier.id < _table.id,
    )
    row = db.execute(
        _commands()
        .where(_table.state == CommandState.PENDING, ~waits.exists())
        .where(_table.due_at.is_(None) | (_table.due_at <= now(db)))
        .where(rounds.c.server == server, ~rounds.c.voided, rounds.c.uid.not_in(voided))
        .order_by(_table.due_at, _table.id)  # nulls first
        .limit(1)
    ).first()
    return None if row is None else PrizeCommand(*row)


def claim(
    db: Connection, server: str, voided: Collection[UUID], claimant: str
) -> PrizeCommand | None:
    while due := next_due(db, server, voided):
        taken = replace(due, state=CommandState.SENDING, attempts=due.attempts + 1, reply=None)
        if _change(db, due, taken, claimed_at=func.now(), claimed_by=claimant):
            return taken
    return None


def save_attempt(db: Connection, sent: PrizeCommand, pause_seconds: float) -> None:
    """Stores the outcome, even if another server has marked the attempt as unconfirmed."""
    values: dict[str, object] = {"state": sent.state, "reply": sent.reply}
    if sent.state == CommandState.DELIVERED:
        values["delivered_at"] = func.now()
    elif sent.state == CommandState.PENDING:
        values["due_at"] = now(db) + timedelta(seconds=pause_seconds)
        if _is_void(db, sent.round_id):
            values["state"] = CommandState.CANCELLED
    this_attempt = (_table.id == sent.id) & (_table.attempts == sent.attempts)
    db.execute(update(prize_commands).where(this_attempt).values(values))


def expire_claims(
    db: Connection, server: str, claimant: str, silent_seconds: float
) -> list[PrizeCommand]:
    """Marks what a dead server was sending as unconfirmed. `claimant` is sending nothing now."""
    is_old = _table.claimed_at < now(db) - timedelta(seconds=silent_seconds)
    rows = db.execute(
        _commands()
        .where(_table.state == CommandState.SENDING, rounds.c.server == server)
        .where((_table.claimed_by == claimant) | is_old)
    )
    expired = []
    for command in [PrizeCommand(*row) for row in rows]:
        unconfirmed = replace(command, state=CommandState.UNCONFIRMED)
        if _change(db, command, unconfirmed):
            expired.append(unconfirmed)
    return expired


def resend(db: Connection, command_id: int) -> tuple[PrizeCommand, bool] | None:
    """Returns the command as it was, and whether it is queued again; None if there is none."""
    row = db.execute(_commands().where(_table.id == command_id)).first()
    if row is None:
        return None
    command = PrizeCommand(*row)
    if command.state not in RESENDABLE:
        return command, False
    if _is_void(db, command.round_id):
        return replace(command, state=CommandState.CANCELLED), False
    pending = replace(command, state=CommandState.PENDING, reply=None)
    return command, _change(db, command, pending, due_at=None)


def dismiss(db: Connection, command_id: int) -> bool:
    """Takes a command off the list for good. False unless it is on it, and not being sent."""
    is_open = _table.state.in_((*PROBLEMS, CommandState.PENDING))
    waiting = update(prize_commands).where(_table.id == command_id, is_open)
    return bool(db.execute(waiting.values(state=CommandState.DISMISSED)).rowcount)


def open_prizes(db: Connection, limit: int) -> OpenPrizes:
    def count(condition: ColumnElement[bool]) -> int:
        counted = select(func.count()).select_from(unsettled.where(condition).subquery())
        return db.execute(counted).scalar_one()

    is_problem, is_under_way = _table.state.in_(PROBLEMS), _table.state.in_(_UNDER_WAY)
    unsettled = _commands().where(_table.state.in_(PROBLEMS + _UNDER_WAY), ~rounds.c.voided)
    rows = db.execute(unsettled.order_by(is_under_way, _table.id.desc()).limit(limit))
    commands = tuple(PrizeCommand(*row) for row in rows)
    problem_count = count(is_problem)
    return OpenPrizes(commands, problem_count + count(is_under_way), problem_count)


def _commands() -> AnySelect:
    return (
        select(*_table["id", "round_id"], players.c.name)
        .add_columns(*_table["command", "state", "attempts", "reply"])
        .join_from(prize_commands, rounds, rounds.c.id == _table.round_id)
        .join(players, players.c.uuid == _table.player_uuid)
    )


def _is_void(db: Connection, round_id: int) -> bool:
    return bool(db.scalar(select(rounds.c.voided).where(rounds.c.id == round_id)))


def _change(db: Connection, old: PrizeCommand, new: PrizeCommand, **more: object) -> bool:
    """False if someone else has changed it first."""
    untouched = _table.id == old.id, _table.state == old.state, _table.attempts == old.attempts
    values = {"state": new.state, "attempts": new.attempts, "reply": new.reply, **more}
    return bool(db.execute(update(prize_commands).where(*untouched).values(values)).rowcount)
