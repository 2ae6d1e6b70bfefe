"""From files to the text of a loot.yml, with notes on all that differs."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from hungergames.config.document import ConfigError
from hungergames.loot_import import data_pack, plugins
from hungergames.loot_import.loot import Kit, Table
from hungergames.loot_import.loot_file import check
from hungergames.loot_import.node import Run
from hungergames.loot_import.output import written, written_kit


class Conversion(NamedTuple):
    tables: str  # with its key, or empty if there are none
    kits: Mapping[str, str]  # each with its key
    notes: list[str]

    @property
    def text(self) -> str:
        kits = indent("".join(self.kits.values()), "  ")
        return self.tables + (kits and "kits:\n" + kits)


def convert(paths: Sequence[Path]) -> Conversion:
    """A ConfigError lists what is wrong with each file that cannot be converted."""
    run = Run()
    found: list[Table | Kit] = []
    problems: list[str] = []
    for path in dict.fromkeys(paths):
        try:
            found += _read(path, paths, run)
        except ConfigError as error:
            problems += error.problems
            if run.is_over_limit:
                break
    if problems:
        raise ConfigError(problems)
    tables = [each for each in found if isinstance(each, Table)]
    for table in tables:
        if not table.loot.stacks:
            table.source.note("gives no items, so it makes no table")
    tables = [table for table in tables if table.loot.stacks]
    kits: dict[str, str] = {}
    for kit in (each for each in found if isinstance(each, Kit)):
        name = _free_name(kit.name, "kit", kits)
        if name != kit.name:
            kit.source.note(f"becomes the kit `{name}`")
        kits[name] = written_kit(replace(kit, name=name))
    if not (tables or kits):
        raise ConfigError([*dict.fromkeys(run.notes), "there is nothing to import"])
    text = written(_named(tables)) if tables else ""
    conversion = Conversion(text, kits, list(dict.fromkeys(run.notes)))
    check(conversion.text)
    return conversion


def _read(path: Path, given: Sequence[Path], run: Run) -> Sequence[Table | Kit]:
    if not path.is_file():
        cause = "is a folder; name the files in it" if path.is_dir() else "there is no such file"
        raise ConfigError([f"{path}: {cause}"])
    try:
        if ".json" in (suffix.lower() for suffix in path.suffixes):
            return [data_pack.read_table(path, given, run)]
        return plugins.read_file(path, run)
    except RecursionError:
        raise ConfigError([f"{path}: is nested too deeply"]) from None


def _named(tables: list[Table]) -> Iterator[Table]:
    unconditional = [table for table in tables if not table.conditions] or tables
    default = next((each for each in unconditional if each.name == "default"), unconditional[0])
    default.source.note("becomes `default`, for every chest that no other table claims")
    yield replace(default, name="default", conditions={})
    taken, claims = {"default"}, []
    # The first table that fits claims a chest, and a supply drop is a container too.
    for table in sorted(tables, key=lambda each: "supply_drop" not in each.conditions):
        if table is default and not table.conditions:
            continue
        name = _free_name(table.name, "table", taken)
        if not table.conditions or table.conditions in claims:
            table.source.note(
                f"becomes `{name}`, which no chest uses until you give it a condition of its own, "
                "such as `within: 12` or `containers: [barrel]`"
            )
        taken.add(name)
        claims.append(table.conditions)
        yield replace(table, name=name)


def _free_name(wanted: str, otherwise: str, taken: Collection[str]) -> str:
    stem = re.sub("[^a-z0-9_-]+", "_", wanted.lower())[:56].strip("_-") or otherwise
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)
