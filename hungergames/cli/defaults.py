"""For the subcommands after which a host is to edit the settings."""

from pathlib import Path

import typer


def fill_if_empty(config: Path) -> None:
    """Raises ConfigError."""
    from hungergames.plugins.loading import write_defaults  # slow to load

    if write_defaults(config):
        typer.echo(f"Wrote the default settings to {config}")
