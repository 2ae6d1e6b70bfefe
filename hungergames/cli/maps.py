"""`hungergames map`: imports maps and describes them. It works while the server runs."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from hungergames.cli.defaults import fill_if_empty
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.settings import ConfigError, GameSettings
from hungergames.core.text import harmless, plural
from hungergames.maps import library, renames
from hungergames.maps.chests import whole_chests
from hungergames.maps.edits import History
from hungergames.maps.folder import MapFolder
from hungergames.maps.importing.draft import Losses
from hungergames.maps.importing.importer import Options, import_map
from hungergames.maps.map import Map, MapError
from hungergames.maps.preview import preview
from hungergames.maps.summary import guessed, summary

maps = typer.Typer(help="Import and inspect maps.", no_args_is_help=True)

_DEFAULT_SIZE = GameSettings().border.start_size


@maps.command("import")
def import_(
    path: Annotated[
        Path,
        typer.Argument(help="A world folder, a zip of one, or a schematic of any kind."),
    ],
    name: Annotated[str, typer.Option("--name", help="What game.yml will call the map.")],
    center: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="X Z", help="The centre. Without it, one is found."),
    ] = None,
    radius: Annotated[
        int | None,
        typer.Option(min=1, metavar="BLOCKS", help="Leave out chunks further from --center."),
    ] = None,
    spawns: Annotated[
        Path | None,
        typer.Option(metavar="YML", help="A plugin's arena file, whose spawns become pedestals."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Import over a map of this name; keeps its map.yml.")
    ] = False,
    skip_damaged: Annotated[
        bool, typer.Option("--skip-damaged", help="Leave out damaged chunks instead of stopping.")
    ] = False,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Import a Java Edition world or schematic. The source is only read."""
    folder = MapFolder(data, name.lower())
    keeps_settings = folder.settings.exists()
    with _reporting():
        with _progress() as progress:
            options = Options(center, radius, replace, skip_damaged, spawns)
            losses = import_map(path, folder.name, data, options, progress)
        try:
            fill_if_empty(config)
        except ConfigError as error:  # the map is there all the same
            typer.echo(f"warning: {error}", err=True)
        typer.echo(f"Imported {folder.name}. To play it, list it under `maps` in game.yml.")
        for loss in _describe_losses(losses):
            typer.echo(f"warning: {harmless(loss)}", err=True)
        map = library.load(folder.name, 0, _DEFAULT_SIZE, data)
        _describe(map, folder)
    if keeps_settings and len(guessed(map)) < 3:
        typer.echo(f"{'':<12}map.yml was kept. Delete it and import again for the new guesses.")
    typer.echo(f"Preview:    {folder.preview}")


@maps.command()
def info(
    name: Annotated[str, typer.Argument(help="As `map list` shows it.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every position too.")] = False,
    picture: Annotated[
        Path | None,
        typer.Option("--preview", metavar="PNG", help="Draw the map with its present settings."),
    ] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Show a map's size, centre and chests, and check its map.yml."""
    with _reporting():
        map = library.load(name.lower(), 0, _DEFAULT_SIZE, data)
        if picture:
            picture.write_bytes(preview(map, map.border_size or _DEFAULT_SIZE))
    if as_json:
        typer.echo(json.dumps(summary(map)))
    else:
        _describe(map, MapFolder(data, map.name))


@maps.command("list")
def list_(config: ConfigOption = DEFAULT_CONFIG, data: DataOption = DEFAULT_DATA) -> None:
    """List the maps that game.yml can name, the built-in ones first."""
    typer.echo("\n".join(library.names(data)))


def _describe(map: Map, folder: MapFolder) -> None:
    facts = summary(map)
    chests = [each for each in whole_chests(map, map.chests) if each.container != "barrel"]
    basis = defaultdict(str, {key: f" ({each})" for key, each in guessed(map).items()})
    lines: Mapping[str, Any] = {
        "Size": "{} by {} by {}".format(*facts["size"])
        + f", from {facts['from']} to {facts['to']}; {plural(facts['blocks'], 'block')}",
        "Centre": f"{facts['center']}{basis['center']}",
        "Border": f"{facts['border_size'] or 'as in game.yml'}{basis['border_size']}",
        "Chests": f"{len(chests):,} (a double chest counts as one)",
        "Barrels": f"{len(facts['barrels']):,}",
        "Pedestals": f"{len(map.pedestals)}{basis['pedestals']}"
        if map.pedestals
        else "none; players start on a circle",
        "Entities": _counted(facts["entities"]) or "none",
        "Sky": f"time {'6000 (noon)' if map.time_of_day is None else map.time_of_day}, "
        f"{map.weather or 'clear'}",
        "Tiers": _counted(facts["tiers"]) or "as loot.yml gives them",
        "Deathmatch": facts["deathmatch"] or "at the centre",
        "Lobby": facts["lobby"] or "the built-in one",
        "Settings": folder.settings,
    }
    for label, value in lines.items():
        typer.echo(f"{label + ':':<12}{value}")
    if folder.points.exists():
        typer.echo(f"{'':<12}{folder.points} (set in the game; it overrides map.yml)")
    history = History(folder)
    if history.latest:
        typer.echo(f"{'':<12}{history.latest} (saved with /hg save; it is laid over the blocks)")
    if history.has_draft:
        typer.echo(f"warning: there are unsaved changes; see /hg edit {map.name}", err=True)
    for warning in facts["warnings"]:
        typer.echo(f"warning: {warning}", err=True)


def _describe_losses(losses: Losses) -> Iterator[str]:
    for name, count in losses.blocks.most_common():
        yield f"unknown block {name} became {renames.STAND_IN} ({count:,})"
    for name, count in losses.items.most_common():
        yield f"unknown item {name} was left out ({count:,})"
    if losses.entities:
        yield f"these entities were left out: {_counted(losses.entities)}"
    for what, count in losses.details.most_common():
        yield f"left out: {what} ({count:,})"
    if losses.idle_blocks:
        yield f"these blocks are shown, but do nothing here: {_counted(losses.idle_blocks)}"
    if losses.unfinished_chunks:
        yield f"left out: {plural(losses.unfinished_chunks, 'chunk')} that the game never finished"
    if losses.out_of_height:
        yield f"left out: {plural(losses.out_of_height, 'block')} below y -64 or above y 319"
    yield from (f"left out: {problem}" for problem in losses.damaged_chunks)


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in Counter(counts).most_common())


@contextmanager
def _progress() -> Iterator[Callable[..., Callable[[float], None]]]:
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:

        def start(step: str, total: int | None = None) -> Callable[[float], None]:
            for task in bar.task_ids:
                bar.remove_task(task)
            if not console.is_terminal:
                typer.echo(f"{step} ({total:,})" if total else step, err=True)
            return partial(bar.advance, bar.add_task(step, total=total))

        yield start


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except MapError as error:
        fail(*map(harmless, error.problems))
    except OSError as error:
        fail(harmless(str(error)))
