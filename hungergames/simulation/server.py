"""The real server in a folder that is thrown away, ticked by hand."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import yaml

from hungergames.api.plugin import Plugin
from hungergames.app.built_in import BuiltIn
from hungergames.app.server import Server
from hungergames.core.results import Result
from hungergames.maps import library
from hungergames.maps.generated import USUAL_PLAN, Plan
from hungergames.maps.map import Map
from hungergames.plugins import loading, sources
from hungergames.plugins.configuration import Configuration
from hungergames.simulation.person import Person

USUAL_FILES: Mapping[str, Mapping[str, object]] = {
    "game.yml": {"maps": ["flat"]},
    "server.yml": {"view_distance": 2},
}


class SimulatedServer:
    def __init__(
        self, plugins: Sequence[Plugin[Any]], files: Mapping[str, Mapping[str, object]], seed: int
    ) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="hungergames-test-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.people: list[Person] = []
        self.results: list[Result] = []
        self.errors: list[BaseException] = []
        own = list(sources.built_in())
        given = [each for each in plugins if not any(each.parts.source == it.path for it in own)]
        self._sources = [*own, *map(sources.given, given)]
        self.write({**USUAL_FILES, **files})
        data = self.folder / "data"
        data.mkdir()
        settings = self._load(self.folder, library.names(data), _defaults())
        if settings.plugin_problems:
            raise ValueError(settings.plugin_problems[0])
        server = self.server = Server(
            settings, self.folder, data, _at_once, lambda: None, seed=seed
        )
        assert isinstance(server.backend, BuiltIn)
        self.backend = server.backend
        self.backend.maps.build = build_at_once
        self.backend.maps.draw = self._draw
        server.settings.load = self._load
        server.hub.context.record = self.results.append
        server.supervisor.on_error = self.errors.append

    def write(self, files: Mapping[str, Mapping[str, object]]) -> None:
        for name, content in files.items():
            text = yaml.safe_dump({**USUAL_FILES.get(name, {}), **content}, sort_keys=False)
            (self.folder / name).write_text(text, encoding="utf-8")

    def join(self, name: str, locale: str) -> Person:
        self.people.append(Person(self.server, name, locale))
        return self.people[-1]

    def tick(self) -> None:
        self.server.ticks += 1
        self.server.run_typed_commands()
        self.server.standings.tick()
        self.server.hub.tick()
        connected = [each for each in self.people if each.closed_for is None]
        for person in connected:
            person.tick()
        self.backend.flush()
        for person in connected:
            if person.closed_for is not None:
                raise RuntimeError(f"{person.profile.name} was disconnected: {person.closed_for}")

    def raise_errors(self) -> None:
        if self.errors:
            raise self.errors.pop(0)

    def _load(self, folder: Path, maps: Any, previous: Configuration) -> Configuration:
        return loading.load(folder, maps, previous, self._sources)

    def _draw(self, draw: Callable[[], Map]) -> Future[Map]:
        future = _done(draw)
        if error := future.exception():
            self.errors.append(error.__cause__ or error)
        return future


@cache
def _defaults() -> Configuration:
    """Stands for an earlier load, so that our own games' texts are read and checked only once."""
    with tempfile.TemporaryDirectory() as empty:
        return loading.load(Path(empty), found=sources.built_in())


def build_at_once(
    name: str, seed: int, size: float, data: Path, plan: Plan = USUAL_PLAN
) -> Future[Map]:
    """In place of a process of its own. A built-in map is built once for all tests."""
    if name in library.BUILT_IN:
        return _done(partial(_built, name, seed, size, plan))
    return _done(partial(library.build, name, seed, size, data))


@lru_cache(4)
def _built(name: str, seed: int, size: float, plan: Plan) -> Map:
    with tempfile.TemporaryDirectory() as data:
        return library.build(name, seed, size, Path(data), plan)


def _done(make: Callable[[], Map]) -> Future[Map]:
    future: Future[Map] = Future()
    try:
        future.set_result(make())
    except Exception as error:
        future.set_exception(error)
    return future


def _at_once(call: Callable[[], None]) -> None:
    call()
