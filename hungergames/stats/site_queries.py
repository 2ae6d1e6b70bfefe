"""The queries that only the site makes: searching, paging, and a map's rounds."""

from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Select, desc, select

from hungergames.core.results import DISQUALIFIED
from hungergames.stats import queries
from hungergames.stats.queries import SURELY_OVER
from hungergames.stats.reports import Found, ListedTournament, MapRounds, Paging
from hungergames.stats.schema import MAX_ID, players, round_players, rounds, tournaments

_LONGEST_NAME = 64
_NO_DEATHS = ("left", "removed", DISQUALIFIED)


def search(db: Connection, part: str, count: int) -> list[Found]:
    """Names that begin with it come first, and then whoever joined last."""
    if not (0 < len(part) <= _LONGEST_NAME and part.isprintable()):
        return []
    name = players.c.name
    rows = db.execute(
        select(name, players.c.uuid, queries.name_reused(), players.c.last_seen, players.c.is_bot)
        .where(name.icontains(part, autoescape=True))
        .order_by(name.istartswith(part, autoescape=True).desc(), players.c.last_seen.desc(), name)
        .limit(count)
    )
    return [Found(*row) for row in rows]


def listed_tournaments(db: Connection) -> list[ListedTournament]:
    """The newest first."""
    listed = select(*tournaments.c["name", "started_at", "ended_at"])
    return [ListedTournament(*row) for row in db.execute(listed.order_by(desc("started_at")))]


def paging_of_rounds(
    db: Connection, before: int | None, count: int, mode: str | None = None
) -> Paging:
    ids = select(rounds.c.id) if mode is None else select(rounds.c.id).where(rounds.c.mode == mode)
    return _paging(db, ids, rounds.c.id, before, count)


def paging_of_history(db: Connection, player: UUID, before: int | None, count: int) -> Paging:
    part = round_players.c
    ids = select(part.round_id).where(part.player_uuid == player)
    return _paging(db, ids, part.round_id, before, count)


def _paging(
    db: Connection, ids: Select[int], id: ColumnElement[int], before: int | None, count: int
) -> Paging:
    edge = min(before or MAX_ID, MAX_ID)
    below = db.scalars(ids.where(id < edge).order_by(id.desc()).limit(count + 1)).all()
    above = db.scalars(ids.where(id >= edge).order_by(id).limit(count + 1)).all()
    return Paging(
        older=below[count - 1] if len(below) > count else None,
        has_newer=bool(above),
        newer=above[count] if len(above) > count else None,
    )


def map_rounds(db: Connection, name: str, count: int) -> MapRounds | None:
    """Its last rounds that are over and not voided. Those with bots count if there is no other."""
    if not name.isprintable():
        return None
    over = select(rounds).where(rounds.c.map == name, SURELY_OVER, ~rounds.c.voided)
    over = over.where(rounds.c.first_border.is_not(None)).order_by(rounds.c.id.desc()).limit(count)
    rows = db.execute(over.where(~rounds.c.practice)).all() or db.execute(over).all()
    rows = [row for row in rows if row.map == name]  # MariaDB ignores case and trailing spaces
    latest = queries.round_report(db, rows[0].id) if rows else None
    if latest is None or latest.arena is None:
        return None
    part = round_players.c
    deaths = db.execute(
        select(part.death_x, part.death_z, part.death_cause)
        .where(part.round_id.in_([row.id for row in rows]), part.death_x.is_not(None))
        .where(part.death_cause.not_in(_NO_DEATHS))
    )
    return MapRounds(
        latest=queries.recent_rounds(db, latest.id + 1, 1)[0],
        arena=latest.arena,
        uids=[row.uid for row in rows],
        picture_count=len({row.picture for row in rows}),
        deaths=[(x, z, cause) for x, z, cause in deaths],
    )
