"""/hg stats, top and void. The answers come later, from the database's thread."""

from collections.abc import Callable
from functools import partial

from hungergames.commands.arguments import row_id
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.later import OnMainThread, answer_later
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import clock_face
from hungergames.hub.hub import Hub
from hungergames.practice.names import PREFIX
from hungergames.stats.seasons import ALL_TIME, Season
from hungergames.stats.store import Store, Totals

TOP_COUNT = 10


def commands(
    store: Store, hub: Hub, on_main_thread: OnMainThread, changed: Callable[[], None]
) -> list[Command]:
    answer = partial(answer_later, on_main_thread)

    def stats(sender: Sender, name: str | None = None) -> None:
        if name is None and sender.player is None:
            raise Refused("command.usage", usage="/hg stats NAME")
        wanted = name or sender.name
        if wanted.lower().startswith(PREFIX.lower()):
            raise Refused("stats.bot", name=wanted)

        def describe(totals: Totals | None) -> list[Message]:
            if totals is None or totals.rounds:
                return [_player(wanted, totals)]
            answer(sender, store.has_played(totals.uuid), partial(_nothing_counts, totals.name))
            return []

        answer(sender, store.totals(wanted), describe)

    def top(sender: Sender, name: str | None = None) -> None:
        def describe(found: tuple[Season | None, list[Totals]]) -> list[Message]:
            season, leaders = found
            if name and season is None:
                return [Message("season.no_such", name=name)]
            title = [Message("season.title", name=season.name)] if season else []
            return [*title, *_leaderboard(leaders[:TOP_COUNT])]

        if name == ALL_TIME:
            answer(sender, store.top(TOP_COUNT), _leaderboard)
        else:
            answer(sender, store.season_top(name), describe)

    def void(sender: Sender, round_id: int) -> None:
        def describe(found: bool) -> list[Message]:
            changed()
            return [Message("stats.voided" if found else "stats.no_such_round", round=round_id)]

        answer(sender, store.void(round_id), describe)

    name = Argument("NAME", str, lambda: (each.name for each in hub.people()), is_optional=True)
    return [
        Command("hg stats", stats, [name], permission=None),
        Command("hg top", top, [Argument("SEASON|all", str.lower, is_optional=True)], None),
        Command("hg void", void, [row_id("ROUND")]),
    ]


def _nothing_counts(name: str, has_played: bool) -> list[Message]:
    return [Message("stats.none_counts" if has_played else "stats.none", name=name)]


def _player(name: str, totals: Totals | None) -> Message:
    if totals is None:
        return Message("stats.none", name=name)
    return Message(
        "stats.player",
        name=totals.name,
        wins=totals.wins,
        rounds=totals.rounds,
        kills=totals.kills,
        deaths=totals.deaths,
        time=clock_face(totals.seconds_alive),
    )


def _leaderboard(leaders: list[Totals]) -> list[Message]:
    lines = [
        Message("stats.top_line", rank=rank, name=each.name, wins=each.wins, kills=each.kills)
        for rank, each in enumerate(leaders, 1)
    ]
    return [Message("stats.top_title"), *lines] if lines else [Message("stats.top_empty")]
