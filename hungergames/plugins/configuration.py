"""The settings together with the plugins that they were checked against."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from hungergames.api.backend import DrawnMap
from hungergames.api.game import Game
from hungergames.api.plugin import Plugin
from hungergames.config.game import GameSettings
from hungergames.config.messages import Texts
from hungergames.config.settings import Settings
from hungergames.config.values import one_of
from hungergames.core.game_info import GameInfo
from hungergames.core.text import Message, Render
from hungergames.core.tracebacks import describe
from hungergames.maps.drawing import MapBuilder, finished
from hungergames.maps.map import Map, MapError


@dataclass(frozen=True)
class Loaded:
    """What came of one source. With a problem, any plugins are those of its last good code."""

    name: str
    stamp: Hashable
    plugins: tuple[Plugin[Any], ...]
    texts: Texts
    problem: str | None = None


@dataclass(frozen=True)
class Configuration(Settings):
    sources: Mapping[str, Loaded]  # by origin

    @cached_property
    def plugins(self) -> Mapping[str, Plugin[Any]]:
        return {each.name: each for source in self.sources.values() for each in source.plugins}

    @cached_property
    def games(self) -> Mapping[str, tuple[Plugin[Any], Game]]:
        found = self.plugins.values()
        return {name: (each, game) for each in found for name, game in each.parts.games.items()}

    @cached_property
    def game_infos(self) -> Mapping[str, GameInfo]:
        return {name: _info(*each, self.messages.render) for name, each in self.games.items()}

    @property
    def plugin_problems(self) -> list[str]:
        return [
            f"{each.problem} ({'its old code stays' if each.plugins else 'it is not loaded'})"
            for each in self.sources.values()
            if each.problem
        ]

    def settings_of(self, plugin: str) -> Any:
        is_shared = self.plugins[plugin].parts.settings is GameSettings
        return self.game if is_shared else self.of_plugins[plugin]

    def player_range(self, game: Game) -> tuple[int, int | None]:
        return game.players or (self.game.min_players, self.game.max_tributes)

    def map_for(self, name: str, wanted: str | None) -> str | DrawnMap:
        plugin, game = self.games[name]
        settings = self.settings_of(plugin.name)
        if game.map is None:
            return wanted or getattr(settings, "map", None) or self.game.maps[0]
        key = game.map, settings.model_dump_json()
        return DrawnMap(game.map_name, key, partial(_draw, plugin, game, settings))


def _draw(plugin: Plugin[Any], game: Game, settings: object) -> Map:
    assert game.map is not None
    try:
        if not isinstance(drawn := game.map(settings), MapBuilder):
            raise TypeError(f"{game.map.__name__}() must return its MapBuilder")
        map = finished(drawn, game.map_name)
        for team in (team for _, team in map.spawns if team and isinstance(game.teams, tuple)):
            one_of("team of a spawn", team, game.teams or ())
        return map
    except (Exception, SystemExit) as error:
        raise MapError(describe(error, plugin.parts.source)) from error


def _info(plugin: Plugin[Any], game: Game, render: Render) -> GameInfo:
    def english(words: str | Message) -> str:
        return words if isinstance(words, str) else str(render(words))

    pages = plugin.parts.source / "pages"
    own = pages if pages.is_dir() else None
    stats = {stat: english(heading) for stat, heading in game.stats.items()}
    return GameInfo(game.name, game.title, english(game.description), stats, own, game.says.discord)
