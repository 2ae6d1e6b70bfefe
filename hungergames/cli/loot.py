"""`hungergames loot import`: brings loot over from a data pack or a plugin."""

from pathlib import Path
from typing import Annotated

import typer

from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.settings import ConfigError

loot = typer.Typer(help="Bring loot over from a data pack or a plugin.", no_args_is_help=True)


@loot.command("import")
def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Loot-table JSON, or a plugin's items.yml."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Replace the tables in this loot file; keep the rest."),
    ] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make tables for loot.yml. What cannot be carried over is named on standard error."""
    from hungergames.loot_import.convert import convert
    from hungergames.loot_import.loot_file import replace_tables

    try:
        text, notes = convert(files)
        if output:
            replace_tables(output, text)
    except ConfigError as error:
        fail(*error.problems)
    typer.echo(f"Replaced the tables in {output}.\n" if output else text, nl=False)
    for note in notes:
        typer.echo(f"note: {note}", err=True)
