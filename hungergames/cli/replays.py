"""`hungergames flags`: the part of a replay that the site does not show."""

from typing import Annotated
from urllib.parse import quote

import typer

from hungergames.cli.database import results
from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.core.text import harmless
from hungergames.core.ticks import clock_face, to_seconds
from hungergames.replays import log
from hungergames.replays.folder import Folder


def flags(
    round_id: Annotated[int, typer.Argument(metavar="ROUND", help="The round's number.")],
    config: ConfigOption = DEFAULT_CONFIG,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """List a round's fair-play flags, each with its moment in the replay."""
    with results(config, data) as archive:
        uid = archive.finished_uid(round_id)
    if uid is None:
        fail(f"There is no finished round {round_id}.")
    folder = Folder(data)
    try:
        found = log.flags(folder.log_of(uid))
    except OSError as error:
        fail(f"Cannot read the replay of round {round_id} in {folder.path}: {error.strerror}.")
    for tick, name, check, evidence in found:
        seconds = to_seconds(tick)
        link = f"/rounds/{round_id}#t={seconds:g}&p={quote(name, safe='')}"
        typer.echo(harmless(f"{clock_face(seconds)}  {name}  {check}: {evidence}  {link}"))
    if not found:
        typer.echo(f"Nobody was flagged in round {round_id}.")
