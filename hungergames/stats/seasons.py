"""Seasons: spans of time that a leaderboard can be limited to."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, insert, select, update

from hungergames.core.tournaments import is_name
from hungergames.stats.schema import rounds, seasons

ALL_TIME = "all"


@dataclass(frozen=True)
class Season:
    name: str
    started_at: datetime
    ended_at: datetime | None

    def holds(self, round_id: ColumnElement[int]) -> ColumnElement[bool]:
        """A round belongs to the season in which it began."""
        its = select(rounds.c.id).where(rounds.c.started_at >= self.started_at)
        return round_id.in_(
            its.where(rounds.c.started_at < self.ended_at) if self.ended_at else its
        )


def listed(db: Connection) -> list[Season]:
    """The newest first."""
    return [
        Season(*row) for row in db.execute(select(seasons).order_by(seasons.c.started_at.desc()))
    ]


def find(db: Connection, name: str | None) -> Season | None:
    """Without a name, the one that is on."""
    if name is not None and not is_name(name):
        return None
    wanted = seasons.c.ended_at.is_(None) if name is None else seasons.c.name == name
    row = db.execute(select(seasons).where(wanted).order_by(seasons.c.started_at.desc())).first()
    return Season(*row) if row else None


def start(db: Connection, name: str, at: datetime) -> bool:
    """Ends the one before. False if the name is taken."""
    if name.lower() == ALL_TIME or find(db, name):
        return False
    end(db, at)
    db.execute(insert(seasons).values(name=name, started_at=at))
    return True


def end(db: Connection, at: datetime) -> bool:
    ending = update(seasons).where(seasons.c.ended_at.is_(None)).values(ended_at=at)
    return db.execute(ending).rowcount > 0
