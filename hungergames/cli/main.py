"""The subcommands, gathered."""

import typer

from hungergames.cli import check, db, demo, loot, maps, plugins, replays, serve, stats
from hungergames.cli.options import RefusingRepeats

app = typer.Typer(
    cls=RefusingRepeats,
    help="A Hunger Games server for Minecraft Java Edition.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(demo.demo)
app.command()(check.check)
app.command()(stats.stats)
app.command()(replays.flags)
app.add_typer(db.db, name="db")
app.add_typer(loot.loot, name="loot")
app.add_typer(maps.maps, name="map")
app.add_typer(plugins.plugin, name="plugin")
