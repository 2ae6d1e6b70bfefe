"""Imported only by the process that servers are forked from. It must leave no thread running."""

import gc
import sys
import tempfile
from pathlib import Path

import twisted.internet

import hungergames.app.process  # noqa: F401
from hungergames.cli.main import app
from hungergames.maps import background
from hungergames.protocol.tables import RELEASES
from hungergames.simulation.server import build_at_once
from hungergames.stats.database import Database
from tests.app.kit import Rig

__all__ = ["app"]

_build_in_background = background.build_in_background


def fill_caches(folder):
    rig = Rig(folder)
    for protocol in RELEASES:
        rig.join(f"Player{protocol}", protocol=protocol)
    rig.start_round()
    database = Database(folder / "results.db")
    database.upgrade()
    database.close()


def build(name, seed, size, data, *plan):
    """The plain flat map, which `fill_caches` has built, needs no builder process."""
    is_plain = name == "flat" and not (data / "maps").exists()
    return (build_at_once if is_plain else _build_in_background)(name, seed, size, data, *plan)


with tempfile.TemporaryDirectory() as temporary:
    fill_caches(Path(temporary))
background.build_in_background = build

# Klein has installed a reactor. Each server needs one with file descriptors of its own.
del sys.modules["twisted.internet.reactor"], twisted.internet.reactor

gc.freeze()
