"""`hungergames db`. Its commands work whether or not a server is running on the database."""

from pathlib import Path
from typing import Annotated

import typer

from hungergames.cli.database import opened
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.settings import ConfigError, load_server
from hungergames.stats.errors import FolderInUse, SourceError, StoreError
from hungergames.stats.timing import Timing

db = typer.Typer(help="Look after the database.", no_args_is_help=True)


@db.command()
def upgrade(config: ConfigOption = DEFAULT_CONFIG, data: DataOption = DEFAULT_DATA) -> None:
    """Make the tables, or bring them up to this release. `serve` does so too."""
    with opened(config, data) as database:
        _make_folder(data)
        database.upgrade()
        typer.echo(f"{database} is up to date, at revision {database.revision()}.")


@db.command()
def deliver(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds servers' data folders.")
    ],
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Store what stopped servers left in their journals, and remove the emptied journals."""
    from hungergames.stats import orphans

    try:
        network, data_folders = load_server(config), orphans.data_folders(folder)
    except ConfigError as error:
        fail(*error.problems)
    except (StoreError, OSError) as error:
        fail(str(error))
    url = network.database_url or fail("Set HG_DATABASE_URL, or database in server.yml.")
    with opened(config, folder) as database:
        database.upgrade()  # if it is away, say so once rather than for each journal
    left = []
    for each in data_folders:
        try:
            if orphans.deliver(each, url, network.name, Timing()):
                typer.echo(f"{each}: delivered")
            else:
                left.append(f"{each}: results are still in the journal.")
        except FolderInUse:
            typer.echo(f"{each}: its server is running")
        except (StoreError, OSError) as error:
            left.append(f"{each}: {error}")
    if left:
        fail(*left)


@db.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="Such as data/hungergames.db.")
    ],
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Copy an SQLite file's results and prizes into the configured database, once."""
    from hungergames.stats.importing import import_file
    from hungergames.stats.sqlite_files import is_in_use

    with opened(config, data) as database:
        if database.file == file.resolve():
            fail(f"{file} is the configured database. Set HG_DATABASE_URL to the new one.")
        if is_in_use(file):
            fail(f"A server is running on {file}. Stop it first, or prizes could be sent twice.")
        if database.is_missing_file:
            _make_folder(data)
        database.upgrade()
        try:
            numbers, known_count, player_count = import_file(file, database)
        except SourceError as error:
            fail(str(error))
        typer.echo(
            f"Copied into {database}: rounds {len(numbers)}, new players {player_count}."
            f" Rounds that were there already: {known_count}."
        )
    if moved := [(old, new) for old, new in numbers.items() if old != new]:
        (first, new_first), (last, new_last) = moved[0], moved[-1]
        span = f"Round {first} is now {new_first}"
        span += f", and so on up to {last}, which is now {new_last}" if len(moved) > 1 else ""
        typer.echo(f"The database had used those numbers. {span}.")


def _make_folder(data: Path) -> None:
    try:
        data.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fail(f"Cannot write to the data folder {data}: {error.strerror}")
