"""A game's own stats, of a round and of each player in it.

MariaDB commits each statement of a migration by itself, so each must be safe to run again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _stats_table(
        "round_stats",
        sa.Column("round_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], ondelete="CASCADE"),
    )
    _stats_table(
        "round_player_stats",
        sa.Column("round_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player_uuid", sa.String(36), primary_key=True),
        sa.ForeignKeyConstraint(
            ["round_id", "player_uuid"],
            ["round_players.round_id", "round_players.player_uuid"],
            ondelete="CASCADE",
        ),
    )
    _index("rounds_by_mode", "rounds", "mode", "id")
    # One stat is summed for each player from this index alone.
    _index("round_player_stats_by_stat", "round_player_stats", "stat", "player_uuid", "value")
    op.execute(
        "INSERT INTO round_stats (round_id, stat, value) SELECT id, 'days', days FROM rounds"
        " WHERE days IS NOT NULL AND id NOT IN (SELECT round_id FROM round_stats)"
    )


def _stats_table(name: str, *owner: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        *owner,
        sa.Column("stat", sa.String(32), primary_key=True),
        sa.Column("value", sa.Double, nullable=False),
        if_not_exists=True,
        sqlite_with_rowid=False,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_general_ci",
    )


def _index(name: str, table: str, *columns: str) -> None:
    op.create_index(name, table, list(columns), if_not_exists=True)
