"""`hungergames stats`. It works whether or not the server is running."""

from __future__ import annotations

import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hungergames.cli.db import opened
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.core.text import harmless
from hungergames.stats.reports import clock, plain

if TYPE_CHECKING:
    from hungergames.stats.archive import Archive

_TABLE_ROWS = 25
_TOTALS = ("name", "rounds", "wins", "kills", "deaths", "seconds_alive")
_PART = ("placement", "kills", "seconds_alive", "death_cause", "killer")
_ROUND = ("id", "started_at", "mode", "map", "player_count", "result")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def stats(
    player: Annotated[str | None, typer.Argument(help="A name in any case, or a UUID.")] = None,
    round_id: Annotated[int | None, typer.Option("--round", metavar="N", help="One round.")] = None,
    rounds: Annotated[bool, typer.Option("--rounds", help="The rounds, newest first.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**9, metavar="N", help=f"Rows: {_TABLE_ROWS} in a table, otherwise all."
        ),
    ] = None,
    style: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Show the leaderboard, one player, or one round."""
    from hungergames.stats.archive import Archive
    from hungergames.stats.queries import MAX_ID

    if (player is not None) + (round_id is not None) + rounds > 1:
        raise typer.BadParameter("give only one of PLAYER, --round and --rounds")
    count = limit or (_TABLE_ROWS if style is Format.TABLE else MAX_ID)
    with opened(config, data) as database:
        if database.is_missing_file or database.revision() is None:
            fail(f"{database} holds no results yet. Is --data the server's data folder?")
        database.upgrade()
        archive = Archive(database)
        if player is not None:
            sheet = _player(archive, player, count)
        elif round_id is not None:
            sheet = _round(archive, round_id, limit)
        elif rounds:
            sheet = _rounds(archive, count)
        else:
            leaders = plain(archive.leaders(count))
            sheet = _Sheet(leaders, "Leaderboard", leaders, _TOTALS, ("uuid",))
    {Format.TABLE: _print_table, Format.CSV: _print_csv, Format.JSON: _print_json}[style](sheet)


@dataclass(frozen=True)
class _Sheet:
    whole: Any
    title: str
    rows: list[dict[str, Any]]
    columns: Sequence[str]
    csv_only: Sequence[str]


def _player(archive: Archive, who: str, count: int) -> _Sheet:
    report = archive.player(who, None, count) or fail(f"Nobody named {who!r} has joined.")
    whole = plain(report)
    title = ", ".join(f"{key} {whole[key]}" for key in _TOTALS[1:-1])
    rows = [
        {**part["round"], **part, "round": part["round"]["id"], "name": report.name}
        for part in whole["history"]
    ]
    extra = ("name", "won", "deaths", "mode", "map", "outcome", "voided", "practice")
    return _Sheet(whole, f"{report.name}: {title}", rows, ("round", "started_at", *_PART), extra)


def _rounds(archive: Archive, count: int) -> _Sheet:
    """One `result` column, so that the table fits a terminal of 80 columns."""
    played, rows = plain(archive.recent_rounds(None, count)), []
    for each in played:
        winner = each["winner"] or each["winning_team"]
        result = f"{winner} won" if winner else each["outcome"] or "running"
        rows.append(each | {"result": f"{result}, voided" if each["voided"] else result})
    extra = ("outcome", "winner", "winning_team", "voided", "server", "ended_at")
    return _Sheet(played, "Rounds", rows, _ROUND, extra)


def _round(archive: Archive, round_id: int, limit: int | None) -> _Sheet:
    report = archive.round(round_id) or fail(f"There is no round {round_id}.")
    whole = plain(replace(report, players=report.players[:limit]))
    winner = report.winner or report.winning_team
    outcome = f"won by {winner}" if winner else report.outcome or "running"
    if report.days is not None:
        outcome = f"{outcome}, days survived {report.days}"
    title = f"Round {report.id} on {report.map}: {outcome}{', voided' if report.voided else ''}"
    if report.mode == "siege":
        rows = [player | {"days": report.days} for player in whole["players"]]
        return _Sheet(whole, title, rows, ("name", "seconds_alive"), ("days", "uuid"))
    if report.mode == "zombie_event":
        columns = ("name", "team", "won", "deaths", *_PART[1:])
        return _Sheet(whole, f"{title} (zombie event)", whole["players"], columns, ("uuid",))
    rest = ("team", "won", "deaths", "death_x", "death_y", "death_z", "died_at", "uuid")
    shown = 1 if any(player["team"] for player in whole["players"]) else 0
    return _Sheet(whole, title, whole["players"], ("name", *_PART, *rest[:shown]), rest[shown:])


def _print_json(sheet: _Sheet) -> None:
    typer.echo(json.dumps(sheet.whole, indent=2))


def _print_csv(sheet: _Sheet) -> None:
    columns = (*sheet.columns, *sheet.csv_only)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_no_formula(row[key]) for key in columns] for row in sheet.rows)


def _no_formula(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _print_table(sheet: _Sheet) -> None:
    from rich import box, console, table

    headings = {"seconds_alive": "alive", "started_at": "started (UTC)", "player_count": "players"}
    grid = table.Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for key in sheet.columns:
        is_number = any(type(row[key]) in (int, float) for row in sheet.rows)
        heading = headings.get(key, key.replace("_", " "))
        grid.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    for row in sheet.rows:
        grid.add_row(*(_cell(key, row[key]) for key in sheet.columns))
    width = None if sys.stdout.isatty() else 200
    output = console.Console(markup=False, emoji=False, highlight=False, width=width)
    output.print(harmless(sheet.title), grid if sheet.rows else "No rounds yet.", sep="\n")


def _cell(key: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if key == "seconds_alive":
        return clock(value)
    if key == "started_at":
        return str(value)[:16].replace("T", " ")
    return harmless(str(value))
