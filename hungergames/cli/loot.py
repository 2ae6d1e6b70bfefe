"""`hungergames loot import`: brings loot over from a data pack or a plugin."""

from pathlib import Path
from typing import Annotated

import typer

from hungergames.cli.defaults import fill_if_empty
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.settings import ConfigError

loot = typer.Typer(help="Bring loot over from a data pack or a plugin.", no_args_is_help=True)


@loot.command("import")
def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Loot-table JSON, or a plugin's items or kits."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Put the tables and kits into this loot file."),
    ] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make tables and kits for loot.yml. What differs is named on standard error."""
    from hungergames.loot_import.convert import convert
    from hungergames.loot_import.loot_file import update

    try:
        tables, kits, notes = conversion = convert(files)
        if output:
            if output.resolve().parent == config.resolve():
                fill_if_empty(config)  # with loot.yml alone in it, `serve` would not
            update(output, tables, kits)
    except ConfigError as error:
        fail(*error.problems)
    if not output:
        typer.echo(conversion.text, nl=False)
    if output and tables:
        typer.echo(f"Replaced the tables in {output}.")
    if output and kits:
        typer.echo(f"Put these kits into {output}: {', '.join(kits)}.")
    for note in notes:
        typer.echo(f"note: {note}", err=True)
