"""`hungergames plugin new` and `plugin list`."""

import keyword
from collections.abc import Iterator
from importlib import resources
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hungergames.cli.defaults import fill_if_empty
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, ConfigOption
from hungergames.config.document import ConfigError
from hungergames.core.results import is_identifier

if TYPE_CHECKING:
    from hungergames.api import Plugin

plugin = typer.Typer(help="Write a plugin, or see which ones load.", no_args_is_help=True)


@plugin.command()
def new(
    name: Annotated[str, typer.Argument(help="Such as tnt_run.")],
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Write a small working game, with its test and its settings, for you to change."""
    from hungergames.plugins import loading, sources

    if not is_identifier(name) or keyword.iskeyword(name) or name.startswith("test_"):
        fail(f"A plugin's name has up to 32 of a-z, digits and _, such as tnt_run; not {name!r}.")
    if reason := loading.why_taken(name, config):
        fail(f"The name {name} is taken by {reason}. Choose another.")
    folder, templates = config / sources.FOLDER, resources.files("hungergames.plugins") / "template"
    files = {
        folder / f"{name}.py": "plugin.py.txt",
        folder / f"test_{name}.py": "test.py.txt",
        config / f"{name}.yml": "settings.yml",
    }
    if existing := [path for path in files if path.exists()]:
        fail(f"{existing[0]} exists already, so nothing was written.")
    try:
        fill_if_empty(config)
        folder.mkdir(exist_ok=True)
        for path, template in files.items():
            text = (templates / template).read_text(encoding="utf-8")
            path.write_text(text.replace("NAME", name), encoding="utf-8")
            typer.echo(f"Wrote {path}")
    except ConfigError as error:
        fail(*error.problems)
    except OSError as error:
        fail(f"Cannot write to {config}: {error.strerror}")
    typer.echo(f"Test it with: python -m pytest {folder / f'test_{name}.py'}")
    typer.echo(f"Play it with: /hg reload, and then /game start {name}")


@plugin.command("list")
def list_plugins(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """List the plugins that are found, and why any do not load. Exits with 1 if one does not."""
    from hungergames.plugins import loading, sources

    loaded = loading.load_plugins(sources.find(config), None)
    for origin, source in loaded.items():
        for each in source.plugins:
            typer.echo(f"{each.name}: {origin}")
            for line in _parts(each):
                typer.echo(f"  {line}")
        if source.problem:
            typer.echo(f"{source.name}: {origin}\n  FAILED: {source.problem}")
    for warning in sources.misplaced_files(config):
        typer.echo(f"warning: {warning}", err=True)
    if any(source.problem for source in loaded.values()):
        raise typer.Exit(1)


def _parts(plugin: "Plugin[Any]") -> Iterator[str]:
    parts = plugin.parts
    extended = (game for each in parts.extensions for game in each.games or ["every game"])
    listed = {
        "games": list(parts.games),
        "adds to": [*dict.fromkeys(extended), *["the lobby"] * bool(parts.lobby_scripts)],
        "items": list(parts.items),
        "commands": [f"/{name}" for name in parts.commands],
    }
    return (f"{heading}: {', '.join(names)}" for heading, names in listed.items() if names)
