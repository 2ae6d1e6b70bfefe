"""A round's length and timeline, on its own clock.

MariaDB commits each statement of a migration by itself, so each must be safe to run again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    if "seconds" not in {each["name"] for each in sa.inspect(op.get_bind()).get_columns("rounds")}:
        op.add_column("rounds", sa.Column("seconds", sa.Double))
    op.create_table(
        "round_events",
        sa.Column("round_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("player_uuid", sa.String(36), nullable=False),
        sa.Column("cause", sa.String(255)),
        sa.Column("killer_uuid", sa.String(36)),
        sa.Column("alive", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], ondelete="CASCADE"),
        if_not_exists=True,
        sqlite_with_rowid=False,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_general_ci",
    )
    op.create_index("rounds_by_map", "rounds", ["map", "id"], if_not_exists=True)
