"""The tables as the queries see them. migrations/ makes them, with their keys and indexes."""

import sys
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    Select,
    String,
    Table,
    TypeDecorator,
    exists,
)

REVISION = "0005"  # the last migration
MAX_ID = 2**31 - 1
_LARGEST = sys.float_info.max

AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]


class UuidText(TypeDecorator[UUID]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: UUID | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> UUID | None:
        return None if value is None else UUID(value)


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: Any, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


class Number(TypeDecorator[float]):
    """Gives a whole number back as an int."""

    impl = Double
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> float | None:
        if value is None:
            return None
        number = max(-_LARGEST, min(float(value), _LARGEST))  # a sum may overflow
        return int(number) if number.is_integer() and abs(number) <= 2**53 else number


metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("uuid", UuidText, primary_key=True),
    Column("name", String),
    Column("is_bot", Boolean),
    Column("first_seen", UtcTime),
    Column("last_seen", UtcTime),
)

arena_pictures = Table(
    "arena_pictures",
    metadata,
    Column("digest", String, primary_key=True),
    Column("west", Integer),
    Column("north", Integer),
    Column("width", Integer),
    Column("depth", Integer),
    Column("png", LargeBinary),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uid", UuidText),
    Column("voided", Boolean),
    Column("mode", String),
    Column("map", String),
    Column("server", String),
    Column("started_at", UtcTime),
    Column("ended_at", UtcTime),
    Column("outcome", String),
    Column("winner_uuid", UuidText),
    Column("days", Integer),
    Column("practice", Boolean),
    Column("center_x", Double),
    Column("center_z", Double),
    Column("first_border", Double),
    Column("last_border", Double),
    Column("picture", String),
    Column("heartbeat_at", UtcTime),
    Column("seconds", Double),
)

round_players = Table(
    "round_players",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("player_uuid", UuidText, primary_key=True),
    Column("team", String),
    Column("kills", Integer),
    Column("deaths", Integer),
    Column("won", Boolean),
    Column("placement", Integer),
    Column("seconds_alive", Double),
    Column("death_x", Double),
    Column("death_y", Double),
    Column("death_z", Double),
    Column("death_cause", String),
    Column("killer_uuid", UuidText),
    Column("died_at", UtcTime),
)

round_events = Table(
    "round_events",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seconds", Double),
    Column("player_uuid", UuidText),
    Column("cause", String),
    Column("killer_uuid", UuidText),
    Column("alive", Integer),
)

round_stats = Table(
    "round_stats",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("stat", String, primary_key=True),
    Column("value", Number),
)

round_player_stats = Table(
    "round_player_stats",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("player_uuid", UuidText, primary_key=True),
    Column("stat", String, primary_key=True),
    Column("value", Number),
)

player_permissions = Table(
    "player_permissions",
    metadata,
    Column("player_uuid", UuidText, primary_key=True),
    Column("permission", String, primary_key=True),
    Column("granted_at", UtcTime),
    Column("round_id", Integer),
)

prize_permissions = Table(
    "prize_permissions",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("player_uuid", UuidText, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("permission", String, primary_key=True),
)

prize_commands = Table(
    "prize_commands",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("round_id", Integer),
    Column("player_uuid", UuidText),
    Column("kind", String),
    Column("number", Integer),
    Column("command", String),
    Column("state", String),
    Column("attempts", Integer),
    Column("claimed_at", UtcTime),
    Column("delivered_at", UtcTime),
    Column("reply", String),
    Column("claimed_by", String),
    Column("due_at", UtcTime),
)

disqualifications = Table(
    "disqualifications",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("player_uuid", UuidText, primary_key=True),
    Column("at", UtcTime),
)

seasons = Table(
    "seasons",
    metadata,
    Column("name", String, primary_key=True),
    Column("started_at", UtcTime),
    Column("ended_at", UtcTime),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("name", String, primary_key=True),
    Column("server", String),
    Column("started_at", UtcTime),
    Column("ended_at", UtcTime),
    Column("scoring", String),  # these three are JSON
    Column("finalists", String),
    Column("prize", String),
)

tournament_rounds = Table(
    "tournament_rounds",
    metadata,
    Column("round_id", Integer, primary_key=True),
    Column("tournament", String),
    Column("number", Integer),
)

tournament_corrections = Table(
    "tournament_corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("tournament", String),
    Column("player_uuid", UuidText),
    Column("points", Number),
    Column("reason", String),
    Column("made_by", String),
    Column("at", UtcTime),
)

# Of a row of rounds, and of a row of round_players.
IS_COUNTED = (
    rounds.c.outcome.is_not(None)
    & (rounds.c.outcome != "interrupted")
    & ~rounds.c.voided
    & ~rounds.c.practice
)
NOT_DISQUALIFIED = ~exists().where(
    disqualifications.c.round_id == round_players.c.round_id,
    disqualifications.c.player_uuid == round_players.c.player_uuid,
)

# A view: the rows of round_players that count towards the leaderboard.
counted_results = Table(
    "counted_results",
    metadata,
    Column("round_id", Integer),
    Column("player_uuid", UuidText),
    Column("won", Integer),
    Column("kills", Integer),
    Column("deaths", Integer),
    Column("seconds_alive", Double),
)
