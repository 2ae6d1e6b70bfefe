"""Prints stats as a table, as CSV or as JSON."""

import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import typer

from hungergames.core.text import harmless
from hungergames.core.ticks import clock_face
from hungergames.stats.reports import rounded

_MOST_FITTED_COLUMNS = 9  # squeezing more into a terminal would hide some


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


@dataclass(frozen=True)
class Sheet:
    whole: Any  # for JSON
    title: str
    rows: list[dict[str, Any]]
    columns: Sequence[str]
    csv_columns: Sequence[str]


def print_sheet(sheet: Sheet, style: Format) -> None:
    {Format.TABLE: _print_table, Format.CSV: _print_csv, Format.JSON: _print_json}[style](sheet)


def _print_json(sheet: Sheet) -> None:
    typer.echo(json.dumps(sheet.whole, indent=2))


def _print_csv(sheet: Sheet) -> None:
    columns = sheet.csv_columns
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


def _print_table(sheet: Sheet) -> None:
    from rich import box, console, table

    headings = {"seconds_alive": "alive", "started_at": "started (UTC)", "player_count": "players"}
    grid = table.Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for key in sheet.columns:
        is_number = any(type(row[key]) in (int, float) for row in sheet.rows)
        heading = headings.get(key, key.replace("_", " "))
        grid.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    for row in sheet.rows:
        grid.add_row(*(_cell(key, row[key]) for key in sheet.columns))
    width = None if sys.stdout.isatty() and len(sheet.columns) <= _MOST_FITTED_COLUMNS else 2000
    output = console.Console(markup=False, emoji=False, highlight=False, width=width)
    output.print(harmless(sheet.title), grid if sheet.rows else "No rounds yet.", sep="\n")


def _cell(key: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if key == "seconds_alive":
        return clock_face(value)
    if key == "started_at":
        return str(value)[:16].replace("T", " ")
    return harmless(str(rounded(value) if isinstance(value, float) else value))
