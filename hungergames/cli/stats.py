"""`hungergames stats`. It works whether or not the server is running."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from hungergames.cli.database import results
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.cli.sheets import Format, Sheet, print_sheet
from hungergames.core.results import HUNGER_GAMES
from hungergames.stats import legacy_games
from hungergames.stats.reports import RoundReport, RoundSummary, Totals, plain, rounded

if TYPE_CHECKING:
    from hungergames.stats.archive import Archive

_TABLE_ROWS = 25
_TOTALS = ("name", "rounds", "wins", "kills", "deaths", "seconds_alive")
_PART = ("placement", "kills", "seconds_alive", "death_cause", "killer")
_PLACING = (
    *("name", *_PART, "team", "won", "deaths"),
    *("death_x", "death_y", "death_z", "died_at", "uuid"),
)
_ROUND = ("id", "started_at", "mode", "map", "player_count", "result")


def stats(
    player: Annotated[str | None, typer.Argument(help="A name in any case, or a UUID.")] = None,
    round_id: Annotated[int | None, typer.Option("--round", metavar="N", help="One round.")] = None,
    rounds: Annotated[bool, typer.Option("--rounds", help="The rounds, newest first.")] = False,
    tournament: Annotated[str | None, typer.Option(metavar="NAME", help="Its standings.")] = None,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="Its leaderboard.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**9, metavar="N", help=f"Rows: {_TABLE_ROWS} in a table, otherwise all."
        ),
    ] = None,
    style: Annotated[
        Format,
        typer.Option(
            "--format", case_sensitive=False, metavar="FORMAT", help="table, csv or json."
        ),
    ] = Format.TABLE,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Show the leaderboard, one player, one round, or a tournament."""
    from hungergames.stats.schema import MAX_ID

    if sum(each is not None for each in (player, round_id, tournament, season)) + rounds > 1:
        raise typer.BadParameter(
            "give only one of PLAYER, --round, --rounds, --tournament and --season"
        )
    count = limit or (_TABLE_ROWS if style is Format.TABLE else MAX_ID)
    with results(config, data) as archive:
        if player is not None:
            sheet = _player(archive, player, count)
        elif round_id is not None:
            sheet = _round(archive, round_id, limit)
        elif rounds:
            sheet = _rounds(archive, count)
        elif tournament is not None:
            sheet = _tournament(archive, tournament, count)
        else:
            leaders = plain(
                archive.leaders(count) if season is None else _season(archive, season, count)
            )
            sheet = Sheet(leaders, "Leaderboard", leaders, _TOTALS, (*_TOTALS, "uuid"))
    print_sheet(sheet, style)


def _player(archive: Archive, who: str, count: int) -> Sheet:
    report = archive.player(who, None, count) or fail(f"Nobody named {who!r} has joined.")
    whole = plain(report)
    title = ", ".join(f"{key} {whole[key]}" for key in _TOTALS[1:-1])
    rows = [
        {**part["round"], **part, "round": part["round"]["id"], "name": report.name}
        for part in whole["history"]
    ]
    extra = ("name", "won", "deaths", "mode", "map", "outcome", "voided", "practice")
    columns = ("round", "started_at", *_PART)
    return Sheet(whole, f"{report.name}: {title}", rows, columns, (*columns, *extra))


def _season(archive: Archive, name: str, count: int) -> list[Totals]:
    season, leaders = archive.season_leaders(name, count)
    return leaders if season else fail(f"There is no season called {name!r}.")


def _tournament(archive: Archive, name: str, count: int) -> Sheet:
    cup = archive.tournament(name) or fail(f"There is no tournament called {name!r}.")
    rounds = {f"round_{each.id}": each.id for each in cup.rounds if each.counts}
    rows = [
        plain(each)
        | {"members": " ".join(each.members.values())}
        | {column: each.by_round.get(id) for column, id in rounds.items()}
        for each in cup.standings[:count]
    ]
    columns = ("rank", "name", "points", "wins", "kills", "rounds")
    return Sheet(plain(cup), cup.name, rows, columns, (*columns, "is_cut", "members", *rounds))


def _rounds(archive: Archive, count: int) -> Sheet:
    """One `result` column, so that the table fits a terminal of 80 columns."""
    summaries, rows = archive.recent_rounds(None, count), []
    played = plain(summaries)
    for summary, each in zip(summaries, played, strict=True):
        winner = _winner(summary)
        result = f"{winner} won" if winner else each["outcome"] or "running"
        rows.append(each | {"result": f"{result}, voided" if each["voided"] else result})
    extra = ("outcome", "winner", "winning_team", "voided", "server", "ended_at")
    return Sheet(played, "Rounds", rows, _ROUND, (*_ROUND, *extra))


def _round(archive: Archive, round_id: int, limit: int | None) -> Sheet:
    report = archive.round(round_id) or fail(f"There is no round {round_id}.")
    whole = plain(replace(report, players=report.players[:limit]))
    shown, in_csv = legacy_games.ROUND_COLUMNS.get(report.mode) or (
        _filled_columns(report),
        _PLACING,
    )
    of_players = {
        f"player.{stat}" if stat in in_csv else stat: stat
        for stat in sorted({stat for player in report.players for stat in player.stats})
    }
    taken = {*_PLACING, *of_players}
    of_round = {f"round.{key}" if key in taken else key: n for key, n in report.stats.items()}
    rows = [
        {legacy_games.DAYS: report.days}
        | player
        | of_round
        | {column: player["stats"].get(stat) for column, stat in of_players.items()}
        for player in whole["players"]
    ]
    all_columns = tuple(dict.fromkeys((*in_csv, *of_players, *of_round)))
    return Sheet(whole, _round_title(report), rows, (*shown, *of_players), all_columns)


def _filled_columns(report: RoundReport) -> list[str]:
    """Leaves out what this game has no use for."""

    def is_filled(key: str) -> bool:
        return any(getattr(player, key) for player in report.players)

    if report.mode == HUNGER_GAMES:
        return ["name", *_PART, *filter(is_filled, ["team"])]
    return ["name", *filter(is_filled, (*_PART, "team", "won"))]


def _round_title(report: RoundReport) -> str:
    game = "" if report.mode == HUNGER_GAMES else f" of {report.mode}"
    winner = _winner(report)
    facts = [f"won by {winner}" if winner else report.outcome or "running"]
    facts += [f"{stat} {rounded(value)}" for stat, value in report.stats.items()]
    facts += ["voided"] if report.voided else []
    return f"Round {report.id}{game} on {report.map}: {', '.join(facts)}"


def _winner(summary: RoundSummary) -> str | None:
    if len(summary.winners) > 1 and not (summary.winner or summary.winning_team):
        return f"{len(summary.winners)} players"
    return summary.winner or summary.winning_team or next(iter(summary.winners), None)
