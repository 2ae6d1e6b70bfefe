"""`hungergames serve`."""

import logging
from pathlib import Path

from hungergames.cli.errors import fail
from hungergames.cli.options import DEFAULT_CONFIG, DEFAULT_DATA, ConfigOption, DataOption
from hungergames.config.document import ConfigError
from hungergames.maps import library
from hungergames.plugins.configuration import Configuration
from hungergames.plugins.loading import load, write_defaults

log = logging.getLogger(__name__)


def serve(config: ConfigOption = DEFAULT_CONFIG, data: DataOption = DEFAULT_DATA) -> None:
    """Run the server. Standard input is its admin console."""
    # Imported here so that the other subcommands start without Twisted.
    from hungergames.app.reactor import install

    reactor = install()
    from hungergames.app.console import logging_to
    from hungergames.app.process import Process, StartError
    from hungergames.commands.list_files import ListError
    from hungergames.stats.store import StoreError

    try:
        with logging_to(data / "staff.log"):
            Process(reactor, _settings(config, data), config, data).run()
    except ConfigError as error:
        fail(*error.problems)
    except (StartError, StoreError, ListError) as error:
        fail(str(error))


def _settings(config: Path, data: Path) -> Configuration:
    if write_defaults(config):
        log.info("Wrote the default settings to %s", config)
    settings = load(config, library.names(data))
    for problem in settings.plugin_problems:
        log.error("%s", problem)
    for warning in settings.warnings:
        log.warning("%s", warning)
    return settings
