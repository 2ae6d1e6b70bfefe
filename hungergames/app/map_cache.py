"""Builds maps in the background, and keeps the last few."""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from pathlib import Path
from random import Random

from hungergames.api.backend import DrawnMap
from hungergames.config.game import GameSettings
from hungergames.maps import library
from hungergames.maps.generated import USUAL_PLAN, Plan
from hungergames.maps.map import Map
from hungergames.maps.pedestals import plan_for

log = logging.getLogger(__name__)

KEPT = 3
KEPT_CHUNKS = 2000  # a larger map, of up to 280 MiB, is kept only until another is asked for

Recipe = tuple[str, int, float, Path, Plan]


class MapCache:
    def __init__(self, data: Path, random: Random) -> None:
        self.build = library.build_in_background
        self.draw = _draw_in_background
        self._data = data
        self._own_seed = random.getrandbits(32)  # for `seed: null`; it lasts until a restart
        self._built: dict[Hashable, Future[Map]] = {}  # the last used comes last

    def get(self, map: str | DrawnMap, rules: GameSettings, players: int = 0) -> Future[Map]:
        name = map if isinstance(map, str) else map.name
        key = self._recipe(map, rules, players)[1] if isinstance(map, str) else map.key
        future = self._built.pop(key, None)
        if future is None or (future.done() and future.exception()):
            if isinstance(map, str):
                future = self.build(*self._recipe(map, rules, players)[0])
            else:
                future = self.draw(map.draw)
            future.add_done_callback(lambda done: _report(name, done))
        self._built = dict([*filter(_is_small, self._built.items()), (key, future)][-KEPT:])
        return future

    def ahead(self, name: str, rules: GameSettings, players: int) -> Map | None:
        """One at a time, so that changing votes cannot start a crowd of builders."""
        future = self._built.get(self._recipe(name, rules, players)[1])
        if future is None and all(each.done() for each in self._built.values()):
            self.get(name, rules, players)
        return future.result() if future and future.done() and not future.exception() else None

    def _recipe(self, name: str, rules: GameSettings, players: int) -> tuple[Recipe, Hashable]:
        seed = self._own_seed if rules.seed is None else rules.seed
        plan = plan_for(players, rules) if name == "generated" else USUAL_PLAN
        recipe = name, seed, rules.border.start_size, self._data, plan
        return recipe, (recipe, library.stamp(name, self._data))


def _draw_in_background(draw: Callable[[], Map]) -> Future[Map]:
    """On a thread that cannot keep the server from stopping, however long a plugin takes."""
    future: Future[Map] = Future()

    def run() -> None:
        try:
            future.set_result(draw())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="map drawer", daemon=True).start()
    return future


def _is_small(entry: tuple[Hashable, Future[Map]]) -> bool:
    _, future = entry
    return (
        not future.done() or bool(future.exception()) or len(future.result().chunks) <= KEPT_CHUNKS
    )


def _report(name: str, future: Future[Map]) -> None:
    if error := future.exception():
        log.error("The map %s cannot be used: %s", name, error)
