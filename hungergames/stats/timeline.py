"""A round's clock, and who went out or was added by it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from hungergames.core.results import RoundEnded, RoundProgressed
from hungergames.stats.reports import Placing, TimelineEvent
from hungergames.stats.schema import AnyRow, players, round_events, round_players, rounds

_CAUSE_LENGTH = 255
_event, _part = round_events.c, round_players.c


def store(db: Connection, round_: AnyRow, result: RoundProgressed | RoundEnded) -> None:
    """Call it before the result's standings are stored, as they replace the times set here."""
    if result.seconds is None:
        return
    own = select(_event.number, _event.player_uuid, _event.cause)
    known = db.execute(own.where(_event.round_id == round_.id).order_by(_event.number)).all()
    # The clock also runs for those who are not in the result, so a crash leaves their time right.
    last_causes = {each.player_uuid: each.cause for each in known}
    out = [uuid for uuid, cause in last_causes.items() if cause]
    if passed := result.seconds - (round_.seconds or 0):
        db.execute(
            update(round_players)
            .where(_part.round_id == round_.id, _part.player_uuid.not_in(out))
            .values(seconds_alive=_part.seconds_alive + passed)
        )
    db.execute(update(rounds).where(rounds.c.id == round_.id).values(seconds=result.seconds))
    numbers = {each.number for each in known}
    rows = [
        {
            "round_id": round_.id,
            "number": each.number,
            "seconds": each.seconds,
            "player_uuid": each.player,
            "killer_uuid": each.killer,
            "alive": each.alive,
            "cause": each.cause and each.cause[:_CAUSE_LENGTH],
        }
        for each in result.events
        if each.number not in numbers
    ]
    if rows:
        db.execute(insert(round_events), rows)


def read(db: Connection, round_id: int) -> tuple[TimelineEvent, ...]:
    killer = players.alias("killer")
    rows = db.execute(
        select(*_event["seconds", "cause", "alive"], *players.c["name", "uuid"])
        .add_columns(killer.c.name.label("killer"))
        .join_from(round_events, players, players.c.uuid == _event.player_uuid)
        .outerjoin(killer, killer.c.uuid == _event.killer_uuid)
        .where(_event.round_id == round_id)
        .order_by(_event.number)
    )
    return tuple(TimelineEvent(**row._asdict()) for row in rows)


def from_placings(placings: Sequence[Placing], started_at: datetime) -> tuple[TimelineEvent, ...]:
    """For a round from before the clock was stored. It goes by the time of day."""

    def seconds(player: Placing) -> float:
        if player.died_at is None:
            return player.seconds_alive
        return (player.died_at - started_at).total_seconds()

    fallen = sorted((each for each in reversed(placings) if each.death_cause), key=seconds)
    return tuple(
        TimelineEvent(seconds(p), p.name, p.uuid, p.death_cause, p.killer, len(placings) - count)
        for count, p in enumerate(fallen, 1)
    )


def starting_count(events: Sequence[TimelineEvent], player_count: int) -> int:
    if not events:
        return player_count
    return events[0].alive + (1 if events[0].cause else -1)
