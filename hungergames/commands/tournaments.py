"""/hg tournament and /hg season. Each needs the database, and says so if that is away."""

from collections.abc import Callable, Sequence
from uuid import UUID

from sqlalchemy import Connection

from hungergames.commands import arguments, standings
from hungergames.commands.arguments import REASON
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.later import OnMainThread, answer_later, when_done
from hungergames.commands.standings import Standings
from hungergames.core.text import Message, Refused
from hungergames.core.tournaments import Correction, Scoring, Tournament, is_name
from hungergames.hub.hub import Hub
from hungergames.stats import queries, seasons, tournaments
from hungergames.stats.store import Store

MOST_SHOWN = 20
MAX_REASON = 200

# Returns the key of why not, or else the players whose permissions may have changed.
Change = Callable[[Connection, Tournament], str | set[UUID] | None]


def commands(
    hub: Hub, store: Store, table: Standings, on_main_thread: OnMainThread
) -> list[Command]:
    return [*_tournaments(hub, store, table, on_main_thread), *_seasons(hub, store, on_main_thread)]


def _tournaments(
    hub: Hub, store: Store, table: Standings, on_main_thread: OnMainThread
) -> list[Command]:
    context = hub.context

    def change(
        sender: Sender, job: Change, done: Callable[[Tournament], Message], **values: str
    ) -> None:
        server = context.settings().server.name

        def run(db: Connection, affected: set[UUID]) -> Tournament | str:
            if (cup := tournaments.latest(db, server)) is None or cup.is_over:
                return "tournament.none"
            if isinstance(outcome := job(db, cup), str):
                return outcome
            affected.update(outcome or ())
            return tournaments.read(db, cup.name) or cup

        finish(sender, run, done, values)

    def finish(
        sender: Sender,
        run: Callable[[Connection, set[UUID]], Tournament | str],
        done: Callable[[Tournament], Message],
        values: dict[str, str],
    ) -> None:
        def describe(outcome: Tournament | str) -> list[Message]:
            if isinstance(outcome, str):
                return [Message(outcome, **values)]
            hub.announce(done(outcome))
            table.changed_to(outcome)
            return []

        future = store.amend(run)
        when_done(on_main_thread, future, table.invalidate)  # it may go through too late
        answer_later(on_main_thread, sender, future, describe)

    def between_rounds() -> None:
        if not table.is_settled or any(each.state != "results" for each in hub.arenas):
            raise Refused("tournament.round_first")

    def start(sender: Sender, name: str) -> None:
        settings, now = context.settings(), context.now()
        points, by_team = settings.tournament.points, settings.tournament.teams
        by_team = settings.game.team_size > 1 if by_team is None else by_team
        scoring = Scoring(points.places, points.kill, points.multipliers, by_team)

        def run(db: Connection, _: set[UUID]) -> Tournament | str:
            refusal = tournaments.start(db, name, settings.server.name, scoring, now)
            return refusal or Tournament(name, now, None, scoring)

        finish(sender, run, _opening, {"name": name})

    def show(sender: Sender) -> None:
        if (cup := context.tournament) is None:
            raise Refused("tournament.none")
        count = MOST_SHOWN if sender.player else len(cup.standings)
        own = (each for each in cup.standings[count:] if sender.player in each.members)
        for line in (*standings.lines(cup, count), *map(standings.line_of, own)):
            sender.reply(line)
        sender.reply(Message("tournament.ties" if table.is_settled else "tournament.behind"))

    def cut(sender: Sender, count: int) -> None:
        def done(cup: Tournament) -> Message:
            names = [each.name for each in cup.standings if not each.is_cut]
            key = "tournament.cut" if count else "tournament.uncut"
            return Message(key, count=len(names), names=", ".join(names)[:2000])

        between_rounds()
        change(sender, lambda db, cup: tournaments.cut(db, cup, count), done)

    def correct(sender: Sender, name: str, points: float, reason: str = "") -> None:
        reason, now = reason[:MAX_REASON], context.now()

        def job(db: Connection, cup: Tournament) -> str | None:
            team = next((e for e in cup.standings if e.name.lower() == name.lower()), None)
            if team:
                uuid = next(iter(team.members))
            elif known := queries.totals(db, name):
                uuid = known.uuid
            else:
                return "tournament.no_such_player"
            tournaments.correct(db, cup, Correction(uuid, name, points, reason, sender.name, now))
            return None

        notice = Message("tournament.corrected", name=name, points=f"{points:+g}", reason=reason)
        change(sender, job, lambda _: notice, name=name)

    def end(sender: Sender) -> None:
        between_rounds()
        prizes, now = context.settings().tournament.prizes, context.now()
        reward = prizes.champion, prizes.champion_commands
        change(
            sender,
            lambda db, cup: tournaments.end(db, cup, reward, now),
            lambda cup: Message("tournament.ended", name=cup.name),
        )

    def ranked() -> list[str]:
        lines = context.tournament.standings if context.tournament else ()
        return [name for each in lines for name in each.members.values()]

    player = Argument("PLAYER", choices=ranked)
    points = arguments.number("N", -100_000, 100_000)
    return [
        Command("hg tournament start", start, [Argument("NAME", _name)]),
        Command("hg tournament standings", show, permission=None),
        Command("hg tournament cut", cut, [arguments.whole_number("N", 0, 10_000)]),
        Command("hg tournament points", correct, [player, points, REASON]),
        Command("hg tournament end", end),
    ]


def _seasons(hub: Hub, store: Store, on_main_thread: OnMainThread) -> list[Command]:
    def start(sender: Sender, name: str) -> None:
        def describe(has_started: bool) -> list[Message]:
            return [Message("season.started" if has_started else "season.name_taken", name=name)]

        now = hub.context.now()
        started = store.amend(lambda db, _: seasons.start(db, name, now))
        answer_later(on_main_thread, sender, started, describe)

    def end(sender: Sender) -> None:
        def describe(has_ended: bool) -> list[Message]:
            return [Message("season.ended" if has_ended else "season.none")]

        now = hub.context.now()
        ended = store.amend(lambda db, _: seasons.end(db, now))
        answer_later(on_main_thread, sender, ended, describe)

    return [
        Command("hg season start", start, [Argument("NAME", _name)]),
        Command("hg season end", end),
    ]


def _opening(cup: Tournament) -> Message:
    scoring = cup.scoring
    multipliers = Message("tournament.multipliers", multipliers=_listed(scoring.multipliers))
    return Message(
        "tournament.started",
        name=cup.name,
        places=_listed(scoring.places) or "0",
        kill=f"{scoring.kill:g}",
        multipliers=multipliers if set(scoring.multipliers) - {1} else "",
    )


def _listed(numbers: Sequence[float]) -> str:
    more = ", ..." if len(numbers) > MOST_SHOWN else ""
    return ", ".join(f"{each:g}" for each in numbers[:MOST_SHOWN]) + more


def _name(text: str) -> str:
    if not is_name(text):
        raise Refused("tournament.bad_name")
    return text
