"""Tournaments in the database. A change that cannot be made returns a refusal's key."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, insert, select, update

from hungergames.core import tournaments as rules
from hungergames.core.results import Outcome, Prize, PrizesAwarded
from hungergames.core.tournaments import Correction, Part, Scoring, Tournament, TournamentRound
from hungergames.stats import prizes
from hungergames.stats.reports import CommandState
from hungergames.stats.schema import (
    IS_COUNTED,
    NOT_DISQUALIFIED,
    players,
    prize_commands,
    prize_permissions,
    round_players,
    rounds,
    tournament_corrections,
    tournament_rounds,
    tournaments,
)

CHAMPION = "champion"  # the kind of prize

Reward = tuple[tuple[str, ...], tuple[str, ...]]  # permissions and commands

_SCORING, _FINALISTS = TypeAdapter(Scoring), TypeAdapter(frozenset[UUID])
_REWARD: TypeAdapter[Reward] = TypeAdapter(Reward)
_link, _part = tournament_rounds.c, round_players.c


def latest(db: Connection, server: str) -> Tournament | None:
    own = select(tournaments.c.name).where(tournaments.c.server == server)
    name = db.scalar(own.order_by(tournaments.c.started_at.desc()).limit(1))
    return read(db, name) if name else None


def read(db: Connection, name: str) -> Tournament | None:
    if not rules.is_name(name):
        return None
    if not (row := db.execute(select(tournaments).where(tournaments.c.name == name)).first()):
        return None
    scoring = _SCORING.validate_json(row.scoring)
    finalists = _FINALISTS.validate_json(row.finalists) if row.finalists else None
    played = {
        each.id: TournamentRound(
            id=each.id,
            uid=each.uid,
            number=each.number,
            multiplier=scoring.multiplier(each.number),
            map=each.map,
            is_over=each.outcome is not None,
            counts=bool(each.counts),
            outcome=each.outcome,
            voided=each.voided,
            practice=each.practice,
        )
        for each in db.execute(
            select(rounds, _link.number, IS_COUNTED.label("counts"))
            .join_from(tournament_rounds, rounds, rounds.c.id == _link.round_id)
            .where(_link.tournament == name)
            .order_by(rounds.c.id)
        )
    }
    correction = tournament_corrections.c
    corrections = tuple(
        Correction(*each)
        for each in db.execute(
            select(correction.player_uuid, players.c.name)
            .add_columns(*correction["points", "reason", "made_by", "at"])
            .join_from(tournament_corrections, players, players.c.uuid == correction.player_uuid)
            .where(correction.tournament == name)
            .order_by(correction.id)
        )
    )
    standings = rules.standings(scoring, _parts(db, name, played), corrections, finalists)
    about = row.name, row.started_at, row.ended_at, scoring, tuple(played.values())
    return Tournament(*about, standings, corrections, finalists)


def start(db: Connection, name: str, server: str, scoring: Scoring, at: datetime) -> str | None:
    if (former := latest(db, server)) and not former.is_over:
        return "tournament.already_on"
    if read(db, name):
        return "tournament.name_taken"
    written = _SCORING.dump_json(scoring).decode()
    db.execute(insert(tournaments).values(name=name, server=server, started_at=at, scoring=written))
    return None


def enter_round(db: Connection, round_id: int, name: str, entrants: list[UUID]) -> None:
    """It is numbered after the last round that any of its players has had."""
    known = db.scalar(select(tournaments.c.name).where(tournaments.c.name == name))
    if not known or db.scalar(select(_link.round_id).where(_link.round_id == round_id)):
        return
    last = db.scalar(
        select(func.max(_link.number))
        .join_from(tournament_rounds, rounds, rounds.c.id == _link.round_id)
        .join(round_players, _part.round_id == rounds.c.id)
        .where(_link.tournament == name, IS_COUNTED, _part.player_uuid.in_(entrants))
    )
    link = {"round_id": round_id, "tournament": known, "number": (last or 0) + 1}
    db.execute(insert(tournament_rounds).values(link))


def correct(db: Connection, cup: Tournament, correction: Correction) -> None:
    db.execute(
        insert(tournament_corrections).values(
            tournament=cup.name,
            player_uuid=correction.player,
            points=correction.points,
            reason=correction.reason,
            made_by=correction.by,
            at=correction.at,
        )
    )


def cut(db: Connection, cup: Tournament, count: int) -> str | None:
    """Those who tie for the last place all stay. A count of 0 lets everyone play again."""
    if count and not cup.standings:
        return "tournament.no_standings"
    best = frozenset(uuid for each in cup.standings if each.rank <= count for uuid in each.members)
    _change(db, cup, finalists=_FINALISTS.dump_json(best).decode() if count else None)
    return None


def end(db: Connection, cup: Tournament, reward: Reward, at: datetime) -> set[UUID]:
    """Returns the players whose permissions may have changed."""
    _change(db, cup, ended_at=at, prize=_REWARD.dump_json(reward).decode())
    return _award_champions(db, replace(cup, ended_at=at), reward)


def review_champion(db: Connection, round_id: int) -> set[UUID]:
    """After a change to a round. If its tournament is over, the title may change hands."""
    row = db.execute(
        select(tournaments)
        .join(tournament_rounds, _link.tournament == tournaments.c.name)
        .where(_link.round_id == round_id, tournaments.c.ended_at.is_not(None))
    ).first()
    cup = read(db, row.name) if row else None
    return _award_champions(db, cup, _REWARD.validate_json(row.prize)) if row and cup else set()


def _award_champions(db: Connection, cup: Tournament, reward: Reward) -> set[UUID]:
    """A prize belongs to a round, so this one goes with the champion's last."""
    assert cup.ended_at is not None
    due = {uuid: each for each in cup.champions for uuid in each.members}
    ids, changed, was_sent = [each.id for each in cup.rounds], set(due), set[UUID]()
    for table in (prize_permissions, prize_commands):
        given = select(table).where(table.c.round_id.in_(ids), table.c.kind == CHAMPION)
        for row in db.execute(given).all():
            if row.player_uuid not in due:
                changed |= prizes.withdraw(db, row.round_id, row.player_uuid, CHAMPION)
            elif table is prize_commands and row.state != CommandState.CANCELLED:
                was_sent.add(row.player_uuid)
    for uuid, standing in due.items():
        own = (_part.player_uuid == uuid) & _part.round_id.in_(standing.by_round)
        if last := db.scalar(select(func.max(_part.round_id)).where(own, NOT_DISQUALIFIED)):
            commands = () if uuid in was_sent else reward[1]
            if commands:  # they may have had the title before, and lost it with these unsent
                old = prize_commands.c
                theirs = old.round_id == last, old.player_uuid == uuid, old.kind == CHAMPION
                db.execute(delete(prize_commands).where(*theirs))
            prize = Prize(uuid, standing.members[uuid], reward[0], commands)
            uid = next(each.uid for each in cup.rounds if each.id == last)
            prizes.award(db, last, PrizesAwarded(uid, cup.ended_at, CHAMPION, (prize,)))
    return changed


def _parts(db: Connection, name: str, played: dict[int, TournamentRound]) -> list[Part]:
    rows = db.execute(
        select(round_players, players.c.name, rounds.c.outcome)
        .join_from(tournament_rounds, rounds, rounds.c.id == _link.round_id)
        .join(round_players, _part.round_id == rounds.c.id)
        .join(players, players.c.uuid == _part.player_uuid)
        .where(_link.tournament == name, IS_COUNTED, NOT_DISQUALIFIED)
        .order_by(_part.round_id, players.c.name)
    ).all()
    # Those still alive when staff ended a round get the lowest of the places that were left.
    unplaced, has_places = defaultdict(set), {each.round_id for each in rows if each.placement}
    for each in rows:
        if each.outcome == Outcome.ENDED and each.round_id in has_places and not each.placement:
            unplaced[each.round_id].add(each.team or each.player_uuid)
    return [
        Part(
            round=played[each.round_id],
            player=each.player_uuid,
            name=each.name,
            team=each.team,
            place=each.placement or len(unplaced[each.round_id]) or None,
            kills=each.kills,
            won=each.won,
        )
        for each in rows
    ]


def _change(db: Connection, cup: Tournament, **values: object) -> None:
    db.execute(update(tournaments).where(tournaments.c.name == cup.name).values(values))
