"""Loads the plugins, and then the settings. A broken plugin costs only itself."""

import logging
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hungergames.api.game import Extension, Game
from hungergames.api.plugin import Plugin
from hungergames.config import folder as config_folder
from hungergames.config import settings
from hungergames.config.document import ConfigError
from hungergames.config.game import BUILT_IN_MAPS, GameSettings
from hungergames.config.messages import Texts, catalogue, check_template, read_texts
from hungergames.config.values import Known, suggestion, with_advice
from hungergames.core import permissions
from hungergames.core.tracebacks import describe
from hungergames.plugins import sources
from hungergames.plugins.configuration import Configuration, Loaded
from hungergames.plugins.sources import Source

log = logging.getLogger(__name__)

_RESERVED = {Path(name).stem for name in config_folder.FILES} | {"minecraft", "warnings", "maps"}


def load(
    folder: Path,
    maps: Collection[str] = BUILT_IN_MAPS,
    previous: Configuration | None = None,
    found: Iterable[Source] | None = None,
) -> Configuration:
    """A ConfigError lists the problems of all the files. Those of plugins are in the result."""
    loaded = load_plugins(sources.find(folder) if found is None else found, previous)
    plugins = [plugin for each in loaded.values() for plugin in each.plugins]
    known = Known(
        maps,
        games=[name for each in plugins for name in each.parts.games],
        items={id: item.stack for each in plugins for id, item in each.parts.items.items()},
        failed_plugins=[each.name for each in loaded.values() if not each.plugins],
    )
    commands = (command for each in plugins for command in each.parts.commands.values())
    # A round that began before a reload still uses texts that the new code may have dropped.
    texts = [previous.messages.added] if previous else []
    added = settings.Additions(
        models={p.name: p.parts.settings for p in plugins if p.parts.settings is not GameSettings},
        texts=_merged([*texts, *(each.texts for each in loaded.values())]),
        permissions=[
            *(each.permission for each in commands if each.permission),
            *_command_permissions(plugins),
        ],
    )
    try:
        read = Configuration(**vars(settings.load(folder, known, added)), sources=loaded)
    except ConfigError as error:  # a broken plugin may be their cause
        broken = [each.problem for each in loaded.values() if each.problem]
        raise ConfigError([*error.problems, *broken]) from None
    return replace(
        read, warnings=(*read.warnings, *sources.misplaced_files(folder), *_warnings(read))
    )


def _command_permissions(plugins: Iterable[Plugin[Any]]) -> Iterator[str]:
    """Each of the server's own commands has a text under `help`."""
    helped = (key.removeprefix("help.") for key in catalogue("en") if key.startswith("help."))
    declared = (name for each in plugins for name in each.parts.commands)
    for name in (*(each.replace("_", " ") for each in helped), *declared):
        yield from permissions.with_broader(permissions.for_command(name))


def write_defaults(folder: Path) -> bool:
    """Fills a folder that has no settings yet, and says whether it did."""
    files = (each.path / f"{each.name}.yml" for each in sources.built_in())
    return config_folder.write_defaults(folder, filter(Path.exists, files))


def why_taken(name: str, folder: Path) -> str | None:
    """Who has that name already, as a plugin's, a game's, a group of texts' or a module's."""
    groups = {key.partition(".")[0] for key in catalogue("en")}
    if name in _RESERVED | groups:
        return "the server itself"
    for origin, loaded in load_plugins(sources.find(folder), None).items():
        if {("plugin", name), ("game", name)} & set(_names_in(loaded)):
            return origin
    # Its test imports it by name.
    return "a Python module" if name in sys.stdlib_module_names or find_spec(name) else None


def load_plugins(found: Iterable[Source], previous: Configuration | None) -> dict[str, Loaded]:
    loaded: dict[str, Loaded] = {}
    for source in found:
        old = previous.sources.get(source.origin) if previous else None
        try:
            new = _unless_unchanged(source, old)
            _check_clashes(new, loaded)
        except (Exception, SystemExit) as error:
            if source.is_built_in:
                raise
            is_plain = isinstance(error, ConfigError | _Clash)
            problem = f"{source.origin}: {error}" if is_plain else describe(error, source.path)
            log.debug("%s", problem, exc_info=error)
            new = Loaded(source.name, None, (), {}, problem)
            if old and not any(_clashes(old, loaded)):
                new = replace(old, stamp=None, problem=problem)
        loaded[source.origin] = new
    return loaded


class _Clash(Exception):
    pass


def _unless_unchanged(source: Source, old: Loaded | None) -> Loaded:
    stamp = source.stamp() if source.path.exists() else None
    if old and not old.problem and old.stamp == stamp:
        return old
    plugins = tuple(source.plugins())
    texts = (_built_in_texts if source.is_built_in else _checked_texts)(plugins)
    return Loaded(source.name, stamp, plugins, texts)


def _checked_texts(plugins: tuple[Plugin[Any], ...]) -> Texts:
    texts = _merged([text for plugin in plugins for text in _texts_of(plugin)])
    for language, templates in texts.items():
        for key, template in templates.items():
            try:
                check_template(template, texts["en"][key])
            except KeyError:
                raise _Clash(f"the text {key} has no English") from None
            except ValueError as error:
                raise _Clash(f"the text {key} in {language}: {with_advice(error)}") from None
    return texts


_built_in_texts = cache(_checked_texts)


def _texts_of(plugin: Plugin[Any]) -> Iterator[Texts]:
    yield plugin.parts.texts
    for path in sorted((plugin.parts.source / "languages").glob("*.yml")):
        yield {path.stem: read_texts(path)}


def _merged(all_texts: Iterable[Texts]) -> Texts:
    merged: dict[str, dict[str, str]] = {}
    for texts in all_texts:
        for language, templates in texts.items():
            merged.setdefault(language, {}).update(templates)
    return merged


def _check_clashes(new: Loaded, loaded: Mapping[str, Loaded]) -> None:
    for clash in _clashes(new, loaded):
        raise _Clash(clash)


def _clashes(new: Loaded, loaded: Mapping[str, Loaded]) -> Iterator[str]:
    ours = {("plugin", name) for name in _RESERVED} | {("text", key) for key in catalogue("en")}
    taken = dict.fromkeys(ours, "the server itself")
    taken |= {name: origin for origin, each in loaded.items() for name in _names_in(each)}
    for kind, name in _names_in(new):
        if owner := taken.get((kind, name)):
            yield f"the name of the {kind} {name} is taken by {owner}"
        taken[kind, name] = "this file"


def _names_in(loaded: Loaded) -> Iterator[tuple[str, str]]:
    for plugin in loaded.plugins:
        yield "plugin", plugin.name
        yield from (("game", name) for name in plugin.parts.games)
        yield from (("command", name) for name in plugin.parts.commands)
    yield from (("text", key) for key in loaded.texts.get("en", ()))


def _warnings(read: Configuration) -> Iterator[str]:
    own = {each.name for each in sources.built_in()}
    for name, plugin in read.plugins.items():
        parts = plugin.parts
        for game in {game for each in parts.extensions for game in each.games} - read.games.keys():
            advice = suggestion(game, read.games)
            yield f"The plugin {name} adds to {game}, and there is no such game{advice}"
        is_drawn = parts.games and all(game.map for game in parts.games.values())
        if is_drawn and getattr(read.settings_of(name), "map", None):
            yield f"{name}.yml: map: is ignored, since the game draws its own"
        uses: list[Game | Extension] = [*parts.games.values(), *parts.extensions]
        needs_world = not all(each.behind_proxy for each in uses)
        if read.server.backend and name not in own and (needs_world or parts.items):
            yield f"The plugin {name} needs the built-in world, and this server is a proxy"
