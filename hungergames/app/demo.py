"""One round of bots on a real server object, with no socket, in a folder that is thrown away."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from hungergames.app.built_in import BuiltIn
from hungergames.app.server import Server
from hungergames.core.items import ARMOR_SLOTS
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.ticks import TICKS_PER_SECOND, to_seconds, to_ticks
from hungergames.hub.round import State
from hungergames.plugins.loading import load
from hungergames.stats.reports import RoundReport
from hungergames.world.state import Player

BOT_COUNT = 12
SPEED = 10  # game seconds in a real one
TIME_LIMIT = 33.0  # real seconds, after which a machine that cannot keep up ends the round
DATABASE_SECONDS = 10.0
GAME = """
maps: [generated]
countdown: 3s
grace: 15s
duration: 3m
border: {start_size: 112, shrink_interval: 45s}
"""
PRIZED = ("iron_sword", "iron_axe", "diamond_sword", "diamond_axe")

Tell = Callable[[float | None, str], None]
"""Takes the game seconds since the release, if it has come, and a line of the commentary."""


class DemoError(Exception):
    """Says in one line why there is no round to show."""


@dataclass(frozen=True)
class Stored:
    round: RoundReport
    picture: bytes | None


def play(tell: Tell) -> Stored:
    deadline = time.monotonic() + TIME_LIMIT
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="hungergames-demo-")))
        (folder / "game.yml").write_text(GAME, encoding="utf-8")
        server = Server(load(folder), folder, folder / "data", lambda call: call(), lambda: None)
        server.store.start()
        cleanup.callback(server.store.close)
        assert isinstance(server.backend, BuiltIn)
        server.backend.bots.set_count(BOT_COUNT)
        server.tick()
        commentary = _Commentary(server, tell)
        logger = logging.getLogger("hungergames")
        logger.setLevel(logging.INFO)
        logger.addHandler(commentary)
        cleanup.callback(logger.removeHandler, commentary)
        server.hub.start(HUNGER_GAMES)
        _run(server, commentary, deadline)
        report, picture = server.store.browse(
            lambda archive: (archive.round(1), archive.picture(1))
        ).result(DATABASE_SECONDS)
    if report is None:
        raise DemoError("the round never began, so there is nothing to show")
    return Stored(report, picture)


def _run(server: Server, commentary: "_Commentary", deadline: float) -> None:
    current, due = server.hub.arenas[0], time.monotonic()
    while not current.is_decided:
        if time.monotonic() > deadline:
            commentary.say("This machine is too busy to finish the round in time.")
            server.interrupt()
            return
        server.tick()
        commentary.watch()
        due += 1 / (TICKS_PER_SECOND * SPEED)
        if current.state is not State.PLAYING:
            due = max(due, time.monotonic())  # the wait for the arena is not made up for
        time.sleep(max(due - time.monotonic(), 0))


class _Commentary(logging.Handler):
    """What the server announces, and between those lines what a spectator would notice."""

    def __init__(self, server: Server, tell: Tell) -> None:
        super().__init__()
        self._server = server
        self._tell = tell
        self._told: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        self.say(record.getMessage())

    def say(self, line: str) -> None:
        played = next((arena.tick for arena in self._server.hub.arenas), 0)
        self._tell(to_seconds(played) if played else None, line)

    def watch(self) -> None:
        assert isinstance(self._server.backend, BuiltIn)
        for arena in self._server.backend.world.arenas:
            for player in arena.active_players() if arena.rules.damage else ():
                for topic, line in _highlights(player):
                    if topic not in self._told:
                        self._told.add(topic)
                        self.say(line)


def _highlights(player: Player) -> Iterator[tuple[str, str]]:
    """Each line has a topic, and a topic is told of once."""
    name, now, fight = player.profile.name, player.level.now, player.fight
    if player.menu_blocks:
        yield "chest", f"{name} is first to a chest."
    if (held := player.held) and held.item in PRIZED:
        yield f"{name} {held.item}", f"{name} now wields the {_spoken(held.item)}."
    if all(player.inventory[slot] for slot in ARMOR_SLOTS):
        yield "armour", f"{name} is the first in a full set of armour."
    for effect in player.vitals.effects:
        yield effect, f"{name} gains {_spoken(effect)}."
    if fight.attacker and fight.attacked_at == now:
        yield "blood", f"{fight.attacker.profile.name} draws first blood from {name}."
    if fight.attacker and now - fight.attacked_at == to_ticks(4) and player.vitals.health <= 5:
        hearts = max(round(player.vitals.health), 1) / 2
        yield f"{name} escape", f"{name} comes out of a fight with {hearts:g} of 10 hearts."


def _spoken(id: str) -> str:
    return id.replace("_", " ")
