"""Who is sending a prize command, and when one that found nobody is due again.

MariaDB commits each statement of a migration by itself, so each must be safe to run again.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "0002"
down_revision = "0001"

TIME = sa.DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql")


def upgrade() -> None:
    # Release 0.1.0 left a command pending if it got no answer, although it may have run.
    op.execute(
        "UPDATE prize_commands SET state = 'unconfirmed' WHERE state = 'pending' AND attempts > 0"
    )
    # It took any answer for a delivery. Staff decide, as they may have made up for it by hand.
    op.execute(
        "UPDATE prize_commands SET state = 'failed', delivered_at = NULL WHERE state = 'delivered'"
        " AND (reply LIKE 'No player was found%' OR reply LIKE 'No entity was found%'"
        " OR reply LIKE 'Unknown command%' OR reply LIKE '%<--[HERE]%')"
    )
    _add_column("prize_commands", "claimed_by", sa.String(64))
    _add_column("prize_commands", "due_at", TIME)


def _add_column(table: str, name: str, kind: sa.String | sa.DateTime) -> None:
    if name not in [column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)]:
        op.add_column(table, sa.Column(name, kind))
