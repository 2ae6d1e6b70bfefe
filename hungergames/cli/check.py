"""`hungergames check`: finds mistakes in the config files and maps before the players arrive."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.settings import ConfigError, Settings
from hungergames.core.items import ItemStack
from hungergames.core.text import plural

if TYPE_CHECKING:
    from hungergames.app.checks import MapReport

JsonOption = Annotated[
    bool, typer.Option("--json", help="Print the effective settings, with secrets masked.")
]
ChestsOption = Annotated[
    int, typer.Option(min=0, max=1000, metavar="N", help="Show N sample chests of each loot table.")
]


def check(
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
    as_json: JsonOption = False,
    chests: ChestsOption = 0,
) -> None:
    """Check the settings, plugins, player lists, maps and spawns. Exits with 1 on an error."""
    from hungergames.app.backend_check import check_backend
    from hungergames.app.checks import check_maps
    from hungergames.commands.player_lists import Lists
    from hungergames.maps import library
    from hungergames.plugins.loading import load

    try:
        settings = load(config, library.names(data))
    except ConfigError as error:
        fail(*error.problems)
    findings = check_backend(settings) if settings.server.backend else check_maps(settings, data)
    lists = Lists(data, settings.server.verifies_accounts)
    errors = [*settings.plugin_problems, *lists.read(), *findings.errors]
    warnings = [*settings.warnings, *lists.warnings(), *findings.warnings]
    if not config.exists():
        warnings.append(
            f"{config}: there is no such folder, so the defaults apply; `serve` makes it"
        )
    samples = _sample_chests(settings, chests)
    if not as_json:
        for report in findings.maps:
            _print(_map_lines(report, settings))
        _print(_sample_lines(samples))
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)
    if errors:
        fail(*errors)
    found = {"warnings": warnings, "maps": list(map(asdict, findings.maps)), "chests": samples}
    whole = json.dumps(settings.public() | found, indent=2)
    typer.echo(whole if as_json else "The settings are valid.")


def _map_lines(report: MapReport, settings: Settings) -> Iterator[str]:
    varies = report.name == "generated" and settings.game.seed is None
    remark = " (one example, as `seed` is not set)" if varies else ""
    yield f"Map {report.name}{remark}: border {report.border_size:g} blocks wide"
    yield f"  Centre {list(report.center)}: {'safe' if report.center_is_safe else 'not safe'}"
    for each in report.spawns:
        partly = f"on {plural(each.pedestals, 'pedestal')} and nearby" if each.pedestals else None
        where = "on pedestals" if each.on_pedestals else partly or "round the centre"
        gap = plural(each.closest, "block")
        yield f"  Spawns for {each.players}: safe, {where}, at least {gap} apart"
    outside = f", and {report.chests_outside} outside the border" if report.chests_outside else ""
    yield f"  Chests and barrels: {report.chests}{outside} (a double chest counts as one)"
    if report.chests_stocked:
        yield f"    saved contents: {report.chests_stocked}"
    for name, count in report.tables.items():
        yield f"    {name}: {_use(name, count, settings)}"


def _use(name: str, count: int, settings: Settings) -> str:
    table, game = settings.loot.tables[name], settings.game
    if table.supply_drop:
        return "supply drops" + ("" if game.supply_drops else " (game.yml sets none)")
    if not table.from_refill:
        return str(count)
    is_timed = table.from_refill <= len(game.refills)
    return f"{count} from refill {table.from_refill}" + (
        "" if is_timed else " (only by /hg refill)"
    )


def _sample_chests(settings: Settings, count: int) -> dict[str, list[list[str]]]:
    random = Random(settings.game.seed)
    return {
        name: [[_in_words(stack) for stack in table.roll(random) if stack] for _ in range(count)]
        for name, table in settings.loot.tables.items()
        if count
    }


def _sample_lines(samples: dict[str, list[list[str]]]) -> Iterator[str]:
    for name, chests in samples.items():
        yield f"Sample chests of {name}"
        for number, stacks in enumerate(chests, 1):
            yield f"  {number}. {', '.join(stacks) or 'empty'}"


def _in_words(stack: ItemStack) -> str:
    if stack.custom:
        return f"{stack.count} {stack.custom}"
    if stack.power_up:
        return f"{stack.count} {stack.power_up} power-up"
    details = [f'"{stack.name}"' if stack.name else None, stack.potion]
    details += (f"{name} {level}" for name, level in stack.enchantments)
    details += (
        f"dyed #{stack.dye:06x}" if stack.dye is not None else None,
        plural(stack.max_damage, "use") if stack.max_damage else None,
        f"wear {stack.damage}" if stack.damage else None,
        "unbreakable" if stack.unbreakable else None,
    )
    extra = "; ".join(filter(None, details))
    return f"{stack.count} {stack.item}" + (f" ({extra})" if extra else "")


def _print(lines: Iterable[str]) -> None:
    """A redirected stream on Windows cannot hold every name."""
    encoding = sys.stdout.encoding
    for line in lines:
        typer.echo(line.encode(encoding, "replace").decode(encoding))
