"""Builds maps in the background, and keeps the last few."""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from random import Random
from weakref import WeakValueDictionary

from hungergames.api.backend import DrawnMap, MapDetails
from hungergames.config.game import GameSettings
from hungergames.config.maps import MapSettings
from hungergames.core.geometry import Location
from hungergames.maps import background, library
from hungergames.maps.arranging import read_settings
from hungergames.maps.folder import MapFolder, is_name
from hungergames.maps.generated import USUAL_PLAN, Plan
from hungergames.maps.map import Map, MapError
from hungergames.maps.pedestals import plan_for

log = logging.getLogger(__name__)

KEPT = 3
KEPT_CHUNKS = 2000  # a larger map, of up to 280 MiB, is kept only until another is asked for

Recipe = tuple[str, int, float, Path, Plan]


class MapCache:
    def __init__(self, data: Path, random: Random) -> None:
        self.build = background.build_in_background
        self.draw = _draw_in_background
        self._data = data
        self._own_seed = random.getrandbits(32)  # for `seed: null`; it lasts until a restart
        self._built: dict[Hashable, Future[Map]] = {}  # the last used comes last
        self._in_use: WeakValueDictionary[Hashable, Map] = WeakValueDictionary()
        self._lobby: tuple[Hashable, Future[Map]] | None = None
        self._details: dict[str, tuple[Hashable, MapDetails]] = {}

    def get(self, map: str | DrawnMap, rules: GameSettings, players: int = 0) -> Future[Map]:
        name = map if isinstance(map, str) else map.name
        key = self._recipe(map, rules, players)[1] if isinstance(map, str) else map.key
        future = self._built.pop(key, None)
        if future is None and (shared := self._in_use.get(key)):
            future = Future()
            future.set_result(shared)
        if future is None or (future.done() and future.exception()):
            if isinstance(map, str):
                future = self.build(*self._recipe(map, rules, players)[0])
            else:
                future = self.draw(map.draw)
            future.add_done_callback(lambda done: _report(name, done))
        self._drop_old()
        self._built[key] = future
        return future

    def ahead(self, name: str, rules: GameSettings, players: int) -> Map | None:
        """One at a time, so that changing votes cannot start a crowd of builders."""
        future = self._built.get(self._recipe(name, rules, players)[1])
        if future is None and all(each.done() for each in self._built.values()):
            self.get(name, rules, players)
        return future.result() if future and future.done() and not future.exception() else None

    def for_lobby(self, name: str, rules: GameSettings) -> Map | None:
        """Apart from the others, which come and go. None until it is there."""
        recipe, key = self._recipe(name, rules, 0)
        if self._lobby is None or (self._lobby[0] != key and self._lobby[1].done()):
            self._lobby = key, self.build(*recipe)
            self._lobby[1].add_done_callback(lambda done: _report(name, done))
        if not (future := self._lobby[1]).done() or future.exception():
            return None
        map = future.result()
        return map if map.lobby else replace(map, lobby=Location(map.center.floor))

    def describe(self, name: str) -> MapDetails:
        if not is_name(name):  # from the results of another server, which may call a map anything
            return MapDetails(name)
        stamp = library.stamp(name, self._data)
        if name not in self._details or self._details[name][0] != stamp:
            try:
                written = read_settings(MapFolder(self._data, name))
            except MapError:  # building the map reports it
                written = MapSettings()
            details = MapDetails(written.display_name or name, written.max_tributes)
            self._details[name] = stamp, details
        return self._details[name][1]

    def _drop_old(self) -> None:
        """Leaves room for one more. A map that is being built stays, or it would be built twice."""
        done = {key: future for key, future in self._built.items() if future.done()}
        built = {key: future.result() for key, future in done.items() if not future.exception()}
        self._in_use.update(built)  # an arena may hold one that is dropped here
        small = [key for key in done if key not in built or len(built[key].chunks) <= KEPT_CHUNKS]
        for key in done.keys() - small[1 - KEPT :]:
            del self._built[key]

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


def _report(name: str, future: Future[Map]) -> None:
    if error := future.exception():
        log.error("The map %s cannot be used: %s", name, error)
