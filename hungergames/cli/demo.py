"""`hungergames demo`."""

from __future__ import annotations

import io
import os
from typing import TYPE_CHECKING

from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.core.ticks import clock_face
from hungergames.stats.reports import RoundReport

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

MAP_COLUMNS = 56
STYLES = {r"Bot-\w+": "cyan", r"slain|shot|\(\d+ left\)": "red", r".* wins .*": "bold yellow"}


def demo(config: ConfigOption = DEFAULT_CONFIG, data: DataOption = DEFAULT_DATA) -> None:
    """Watch practice bots play one short round. Your config and data are not read or written."""
    from rich.console import Console
    from rich.text import Text

    from hungergames.app.demo import BOT_COUNT, SPEED, DemoError, play
    from hungergames.stats.errors import StoreError

    output = Console(markup=False, emoji=False, highlight=False)

    def tell(seconds: float | None, line: str) -> None:
        text = Text(line)
        for pattern, style in STYLES.items():
            text.highlight_regex(pattern, style)
        moment = "" if seconds is None else clock_face(seconds)
        output.print(Text(f"{moment:>5} ", "dim"), text, soft_wrap=True)

    os.environ.pop("HG_DATABASE_URL", None)  # it would win over the temporary database
    output.print(f"{BOT_COUNT} practice bots play one round in a new arena.", style="bold")
    output.print(f"Game time runs up to {SPEED} times as fast as the clock.\n")
    try:
        stored = play(tell)
    except (DemoError, StoreError) as error:
        fail(str(error))
    if stored.picture and output.color_system and output.encoding == "utf-8":
        output.print("\nThe arena, with each tribute's place where they fell:", style="bold")
        output.print(_map(stored.round, stored.picture), soft_wrap=True)
    output.print("\nThe stored stats, read back from a temporary database:", style="bold")
    output.print(_table(stored.round))
    output.print("To play yourself: run `hungergames serve`, join localhost in Minecraft,")
    output.print("and type `hg bots 5` and `hg start` in the server's console.")


def _table(report: RoundReport) -> Table:
    from rich import box, table

    grid = table.Table(box=box.SIMPLE_HEAD)
    for heading in ("place", "name", "kills", "alive", "death cause", "killer"):
        grid.add_column(heading, justify="right" if heading in ("place", "kills") else "left")
    for each in report.players:
        grid.add_row(
            str(each.placement or ""),
            each.name,
            str(each.kills),
            clock_face(each.seconds_alive),
            each.death_cause,
            each.killer,
            style="bold yellow" if each.won else None,
        )
    return grid


def _map(report: RoundReport, png: bytes) -> Text:
    """A character is two pixels, one above the other."""
    import numpy as np
    from PIL import Image
    from rich.text import Text

    assert report.arena and report.arena.picture
    frame = report.arena.picture
    pixels = np.asarray(Image.open(io.BytesIO(png)).resize((MAP_COLUMNS, MAP_COLUMNS)))
    cells = [
        [
            ("▀", f"#{bytes(top).hex()} on #{bytes(low).hex()}")
            for top, low in zip(*pair, strict=True)
        ]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    for each in reversed(report.players):
        if each.death_x is not None and each.death_z is not None:
            column = int((each.death_x - frame.west) / frame.width * (MAP_COLUMNS - 2))
            row = cells[int((each.death_z - frame.north) / frame.depth * (len(cells) - 1))]
            row[column : column + 2] = [(c, "bold white on red") for c in f"{each.placement:2}"]
    return Text("\n").join(Text.assemble("  ", *row) for row in cells)
