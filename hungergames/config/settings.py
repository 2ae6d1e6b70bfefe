"""All settings as one frozen object, so that a reload is a swap."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from hungergames.config.document import ConfigError, Document, read
from hungergames.config.folder import FILES, read_icon, unread_files
from hungergames.config.game import GameSettings, PrizeSettings, RoundSettings
from hungergames.config.loot import LootEntry, LootSettings, LootTable, PowerUp
from hungergames.config.messages import Messages, Texts
from hungergames.config.permissions import PermissionSettings
from hungergames.config.section import Remark, Section, validate
from hungergames.config.server import Backend, PrizeServer, ServerSettings
from hungergames.config.tournament import TournamentSettings
from hungergames.config.values import Known, Range

__all__ = [
    "ConfigError",
    "GameSettings",
    "LootEntry",
    "LootSettings",
    "LootTable",
    "Messages",
    "PermissionSettings",
    "PowerUp",
    "PrizeServer",
    "Range",
    "ServerSettings",
    "Settings",
    "load",
    "load_server",
]

T = TypeVar("T")


@dataclass(frozen=True)
class Additions:
    """What plugins add to the config folder."""

    models: Mapping[str, type[Section]] = field(default_factory=dict)  # of NAME.yml, by name
    texts: Texts = field(default_factory=dict)
    permissions: Collection[str] = ()


@dataclass(frozen=True)
class Settings:
    server: ServerSettings
    game: GameSettings
    loot: LootSettings
    permissions: PermissionSettings
    tournament: TournamentSettings
    messages: Messages
    of_plugins: Mapping[str, Section]
    warnings: tuple[str, ...]

    def public(self) -> dict[str, Any]:
        """The settings under their keys in the files, as JSON values, with secrets masked."""
        return {
            "server": self.server.model_dump(mode="json", by_alias=True),
            "game": self.game.model_dump(mode="json", by_alias=True),
            "loot": self.loot.model_dump(mode="json", by_alias=True, exclude_none=True),
            **{name: each.model_dump(mode="json") for name, each in self.of_plugins.items()},
            "permissions": self.permissions.model_dump(mode="json"),
            "tournament": self.tournament.model_dump(mode="json"),
            "messages": dict(self.messages.overrides),
            "warnings": list(self.warnings),
        }


def load(folder: Path, known: Known, added: Additions) -> Settings:
    """Reads every file. A ConfigError lists the problems of all of them."""
    files = _Files(folder, [*FILES, *(f"{name}.yml" for name in added.models)], known)
    server = files.parse("server.yml", partial(validate, model=ServerSettings))
    server = server and files.attempt(partial(_with_secret, server, folder, files))
    backend = server and server.backend
    game = files.parse(
        "game.yml",
        partial(_game_behind, backend)
        if backend
        else partial(validate, model=GameSettings, context=known),
    )
    loot = files.parse("loot.yml", partial(validate, model=LootSettings, context=known))
    permissions = files.parse("permissions.yml", partial(validate, model=PermissionSettings))
    tournament = files.parse("tournament.yml", partial(validate, model=TournamentSettings))
    messages = files.parse(
        "messages.yml", partial(Messages.of, added=added.texts, ignored=known.failed_plugins)
    )
    parsed = {
        name: files.parse(f"{name}.yml", partial(validate, model=model, context=known))
        for name, model in added.models.items()
    }
    of_plugins = {name: each for name, each in parsed.items() if each is not None}
    icon = files.attempt(lambda: read_icon(folder))
    prizes: dict[str, PrizeSettings] = {}
    if game and permissions and loot and len(of_plugins) == len(parsed):
        rounds = {"game": game} | of_plugins
        prizes = {f"{n}.yml": e.prizes for n, e in rounds.items() if isinstance(e, RoundSettings)}
        written = files.documents["permissions.yml"].data
        in_use = [*_permissions_in(prizes.values(), loot), *added.permissions]
        in_use += tournament.prizes.champion if tournament else ()
        misspelt = permissions.misspellings(written, in_use)
        files.problems += files.describe("permissions.yml", misspelt)
    if files.problems:
        raise ConfigError(files.problems)
    assert server and game and loot and permissions and tournament and messages

    warnings = [
        *files.warnings,
        *files.describe("server.yml", _server_warnings(server, game, permissions)),
        *files.describe("game.yml", game.warnings()),
        *_prize_warnings(prizes, server, files),
        *files.describe("loot.yml", loot.warnings()),
    ]
    if tournament.prizes.champion_commands and not server.prize_server:
        text = "is not set, so the prize commands in tournament.yml reach no server"
        warnings += files.describe("server.yml", [(("prize_server",), text)])
    for name, each in of_plugins.items() if backend else ():
        warnings += files.describe(f"{name}.yml", each.warnings_behind_proxy())
    return Settings(
        server.with_icon(icon),
        game,
        loot,
        permissions,
        tournament,
        messages,
        of_plugins,
        tuple(warnings),
    )


def load_server(folder: Path) -> ServerSettings:
    """For commands that need only the database, and so should work while game.yml is broken."""
    return validate(read(folder / "server.yml", "server.yml"), ServerSettings)


def _with_secret(server: ServerSettings, folder: Path, files: "_Files") -> ServerSettings:
    try:
        return server.model_copy(update={"forwarding": server.forwarding.with_secret_from(folder)})
    except ValueError as error:
        remark = ("forwarding", "secret_file"), str(error)
        raise ConfigError(files.describe("server.yml", [remark])) from None


def _game_behind(backend: Backend, document: Document) -> GameSettings:
    """Behind a proxy the one map is the back end's world, and no body stays in it."""
    rules = {key: value for key, value in document.data.items() if key not in ("maps", "lobby")}
    game = validate(replace(document, data=rules), GameSettings)
    map = backend.dimension.removeprefix("minecraft:")[:64]
    for key, value, is_wrong in (
        ("max_arenas", "1", game.max_arenas > 1),
        ("spectators", "true", not game.spectators),
        ("queues", "empty", bool(set(game.queues) - {"hunger_games"})),
    ):
        if is_wrong:
            problem = f"must be {value} with a backend in server.yml, which has one arena"
            raise ConfigError([document.describe((key,), problem)])
    return game.model_copy(update={"maps": (map,), "rejoin_window": 0})


def _permissions_in(prizes: Iterable[PrizeSettings], loot: LootSettings) -> list[str]:
    given = [name for each in prizes for name in each.participation + each.winner]
    return given + [kit.permission for kit in loot.kits.values() if kit.permission]


def _prize_warnings(
    prizes: dict[str, PrizeSettings], server: ServerSettings, files: "_Files"
) -> Iterator[str]:
    for file, each in prizes.items():
        if (each.participation_commands or each.winner_commands) and not server.prize_server:
            text = f"is not set, so the prize commands in {file} reach no server"
            yield from files.describe("server.yml", [(("prize_server",), text)])
        yield from files.describe(file, each.warnings())


def _backend_warnings(backend: Backend, game: GameSettings) -> Iterator[Remark]:
    is_locked = game.blocks.breaking == game.blocks.placing == ("none",)
    if not backend.disposable:
        if {game.blocks.breaking, game.blocks.placing} - {("all",), ("none",)}:
            yield (
                ("backend",),
                "ignores blocks in game.yml: nothing is dug or built unless disposable",
            )
    elif game.blocks.placing != ("all",) and not is_locked:
        yield ("backend",), "ignores blocks.place in game.yml, unless it and blocks.break are none"
    if game.combat != "modern":
        yield ("backend",), "ignores combat in game.yml: the back end does the fighting"
    for index, spawn in enumerate(backend.spawns):
        if max(map(abs, (spawn - backend.center).horizontal)) >= game.border.start_size / 2:
            yield ("backend", "spawns", index), "is outside the border around backend.center"


def _server_warnings(
    server: ServerSettings, game: GameSettings, permissions: PermissionSettings
) -> Iterator[Remark]:
    yield from server.forwarding.warnings()
    if server.backend:
        yield from _backend_warnings(server.backend, game)
    if server.max_players < game.min_players:
        yield ("max_players",), f"is below min_players in game.yml ({game.min_players})"
    if permissions.players and not (server.verifies_accounts or server.trusted_addresses):
        yield (
            ("trusted_addresses",),
            "is empty and online_mode is off, so permissions.yml has no effect",
        )


class _Files:
    """Goes on after a broken file, so that the admin hears of every problem at once."""

    def __init__(self, folder: Path, names: list[str], known: Known) -> None:
        self._folder = folder
        waiting = [f"{name}.yml" for name in known.failed_plugins]
        self.problems, self.warnings = unread_files(folder, names + waiting)
        self.documents: dict[str, Document] = {}

    def parse(self, name: str, build: Callable[[Document], T]) -> T | None:
        document = self.attempt(lambda: read(self._folder / name, name))
        if document is None:
            return None
        self.documents[name] = document
        return self.attempt(lambda: build(document))

    def attempt(self, step: Callable[[], T]) -> T | None:
        try:
            return step()
        except ConfigError as error:
            self.problems += error.problems
            return None

    def describe(self, name: str, remarks: Iterable[Remark]) -> list[str]:
        return [self.documents[name].describe(key, text) for key, text in remarks]
