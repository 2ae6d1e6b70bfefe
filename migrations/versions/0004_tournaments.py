"""Tournaments, seasons and disqualifications.

MariaDB commits each statement of a migration by itself, so each must be safe to run again.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "0004"
down_revision = "0003"

TIME = sa.DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql")
NAME = sa.String(32).with_variant(sa.String(32, collation="NOCASE"), "sqlite")
EXACT = sa.String(255).with_variant(sa.String(255, collation="utf8mb4_bin"), "mysql")
LONG_TEXT = sa.Text().with_variant(mysql.MEDIUMTEXT, "mysql")

COUNTED_RESULTS = """
SELECT round_id, player_uuid, won, kills, deaths, seconds_alive FROM round_players
WHERE round_id NOT IN (
    SELECT id FROM rounds
    WHERE mode <> 'hunger_games' OR outcome IS NULL OR outcome = 'interrupted' OR voided OR practice
) AND NOT EXISTS (
    SELECT 1 FROM disqualifications d
    WHERE d.round_id = round_players.round_id AND d.player_uuid = round_players.player_uuid
)
"""


def upgrade() -> None:
    _table(
        "disqualifications",
        _refers("round_id", sa.Integer(), "rounds.id", primary_key=True),
        _refers("player_uuid", sa.String(36), "players.uuid", primary_key=True),
        sa.Column("at", TIME, nullable=False),
    )
    _table(
        "seasons",
        sa.Column("name", NAME, primary_key=True),
        sa.Column("started_at", TIME, nullable=False),
        sa.Column("ended_at", TIME),
    )
    _table(
        "tournaments",
        sa.Column("name", NAME, primary_key=True),
        sa.Column("server", EXACT, nullable=False),
        sa.Column("started_at", TIME, nullable=False),
        sa.Column("ended_at", TIME),
        sa.Column("scoring", sa.Text, nullable=False),
        sa.Column("finalists", LONG_TEXT),
        sa.Column("prize", sa.Text),
    )
    _table(
        "tournament_rounds",
        _refers("round_id", sa.Integer(), "rounds.id", primary_key=True),
        _refers("tournament", NAME, "tournaments.name", primary_key=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    _table(
        "tournament_corrections",
        sa.Column("id", sa.Integer, primary_key=True),
        _refers("tournament", NAME, "tournaments.name", primary_key=False),
        _refers("player_uuid", sa.String(36), "players.uuid", primary_key=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("made_by", EXACT, nullable=False),
        sa.Column("at", TIME, nullable=False),
    )
    if op.get_bind().dialect.name == "mysql":
        op.execute(
            f"CREATE OR REPLACE SQL SECURITY INVOKER VIEW counted_results AS {COUNTED_RESULTS}"
        )
    else:
        op.execute("DROP VIEW counted_results")
        op.execute(f"CREATE VIEW counted_results AS {COUNTED_RESULTS}")


def _table(name: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        *parts,
        if_not_exists=True,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_general_ci",
    )


def _refers(
    name: str, kind: sa.Integer | sa.String, parent: str, primary_key: bool
) -> sa.schema.SchemaItem:
    key = sa.ForeignKey(parent, ondelete="CASCADE")
    return sa.Column(name, kind, key, nullable=False, primary_key=primary_key, autoincrement=False)
