"""Declaring what a plugin adds."""

import inspect
import re
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from hungergames.api.arena import Arena, Result
from hungergames.api.game import (
    Announcements,
    BotScript,
    CustomItem,
    DeclaredCommand,
    Extension,
    Game,
    ResourcePack,
    Teams,
)
from hungergames.api.items import as_stack
from hungergames.api.options import GameOptions
from hungergames.api.player import Player
from hungergames.api.room import Room
from hungergames.api.server import Server
from hungergames.api.signatures import parameters_of
from hungergames.config.game import RoundSettings
from hungergames.config.section import Section
from hungergames.core.items import ItemStack
from hungergames.core.permissions import ADMIN
from hungergames.core.text import Message
from hungergames.maps.drawing import MapBuilder

SettingsT = TypeVar("SettingsT", bound=Section)
CommandT = TypeVar("CommandT", bound=Callable[..., object])
RoomT = TypeVar("RoomT", bound=Room)
T = TypeVar("T")
FullScript = Callable[[RoomT, SettingsT, Server], Awaitable[T]]
RoomScript = Callable[[RoomT, SettingsT], Awaitable[T]] | FullScript[RoomT, SettingsT, T]
ArenaScript = RoomScript[Arena, SettingsT, None]
LobbyScript = RoomScript[Room, SettingsT, None]
GameScript = RoomScript[Arena, SettingsT, Result | None]
PackMaker = Callable[[SettingsT], ResourcePack | None]

NAME = "[a-z][a-z0-9_]{0,31}"
MAX_STATS = 16
COUNTED_FOR_ALL = ("wins", "kills", "rounds")
MAX_TEAM_NAME = 32


@dataclass
class Parts:
    """All that one plugin has declared."""

    settings: type[Section]
    file: Path  # in which it was declared
    games: dict[str, Game] = field(default_factory=dict)
    extensions: list[Extension] = field(default_factory=list)
    lobby_scripts: list[FullScript[Room, Any, None]] = field(default_factory=list)
    items: dict[str, CustomItem] = field(default_factory=dict)
    commands: dict[str, DeclaredCommand] = field(default_factory=dict)
    packs: list[PackMaker[Any]] = field(default_factory=list)
    texts: dict[str, dict[str, str]] = field(default_factory=dict)  # by language, then key

    @property
    def source(self) -> Path:
        """Its file, or the folder of its package."""
        return self.file.parent if self.file.with_name("__init__.py").exists() else self.file


class Plugin(Generic[SettingsT]):
    """Every plugin file makes one, and declares what it adds with its methods:

        plugin = Plugin("spleef", Settings)

    Admins write its settings in NAME.yml. A plugin is trusted code, and can do all that the
    server can.
    """

    @overload
    def __init__(self: "Plugin[GameOptions]", name: str) -> None: ...

    @overload
    def __init__(self, name: str, settings: type[SettingsT]) -> None: ...

    def __init__(self, name: str, settings: type[Section] = GameOptions) -> None:
        if not (isinstance(settings, type) and issubclass(settings, Section)):
            raise TypeError("a plugin's settings are a subclass of Options or GameOptions")
        self.name: str = check_name("plugin", name)
        """Up to 32 of a-z, digits and _."""
        self.parts: Parts = Parts(settings, Path(sys._getframe(1).f_code.co_filename))
        """What it has declared, for the server to read."""

    def game(
        self,
        name: str | None = None,
        *,
        title: str | None = None,
        description: str | Message = "",
        icon: str = "nether_star",
        map: Callable[[SettingsT], MapBuilder] | None = None,
        map_name: str | None = None,
        players: tuple[int, int | None] | None = None,
        teams: Teams = None,
        stats: Mapping[str, str | Message] | None = None,
        respawns: bool = False,
        join_late: bool = False,
        kits: bool = False,
        podium: bool = True,
        bots: bool | BotScript = True,
        says: Announcements = Announcements(),  # noqa: B008 (frozen)
        behind_proxy: bool = False,
    ) -> Callable[[GameScript[SettingsT]], Game]:
        """Declares a game. Its function runs from the word Go, and the round ends when it returns.

            @plugin.game(description="Dig the floor from under the others.", map=build)
            async def spleef(arena: Arena, settings: Settings) -> None: ...

        name: for `/game start NAME` and the stats. It is the plugin's unless you give one.
        title, description: for players and the site. The description and the stats' headings may
            come from `text`.
        icon: the item that stands for it in menus, and that its NPC in the lobby holds.
        map: draws the map, once for each set of settings and off the tick. Without it the game
            is played on the map that staff name, `map` in its settings, or game.yml's first.
        map_name: what results call a drawn map, if not the game's name.
        players: the fewest and the most, which may be None. Otherwise game.yml says.
        teams: their names, among which players are dealt evenly. With "chosen", players pick
            their own with `/hg team`, up to `team_size` in game.yml.
        stats: headings for `Player.stats` and `Arena.stats`, on the sidebar and the site.
        respawns: a death does not put a player out. They watch until `Player.respawn`.
        join_late: whoever connects takes part at once. It ends if empty for `rejoin_window`.
        kits: each player starts with the kit that they picked, and staff can add players.
        podium: whether the first three are put on one.
        bots: practice bots loot and fight as in Hunger Games. False leaves them out, and an
            `async` function of the arena and a `Bot` steers each one.
        says: changes what the server announces.
        behind_proxy: it uses only what also works there, so it is offered there too.
        """
        name = check_name("game", name or self.name)
        if not issubclass(self.parts.settings, RoundSettings):
            raise TypeError("the settings of a plugin with a game are a subclass of GameOptions")
        is_pair = isinstance(players, tuple | list) and len(players) == 2
        if players and not (is_pair and 1 <= players[0] <= (players[1] or players[0])):
            raise ValueError(f"players are the fewest and the most, such as (2, 16), not {players}")
        if teams not in (None, "chosen"):
            if isinstance(teams, str) or len(set(teams or ())) < 2:
                raise ValueError('teams are two or more names, or "chosen"')
            teams = tuple(check_team(each) for each in teams or ())
        headings = {check_name("stat", stat): heading for stat, heading in (stats or {}).items()}
        if taken := headings.keys() & COUNTED_FOR_ALL:
            raise ValueError(f"the server counts {min(taken)} itself, so a stat needs another name")
        if len(headings) > MAX_STATS:
            raise ValueError(f"a game has at most {MAX_STATS} stats")
        if not isinstance(title, str | None):
            raise TypeError("a game's title is a plain string, the same in every language")
        title = title or name.replace("_", " ").capitalize()

        def declare(play: GameScript[SettingsT]) -> Game:
            game = Game(
                name=name,
                title=title,
                description=description,
                icon=as_stack(icon).item,
                play=_script(play, "arena"),
                map=map,
                map_name=check_name("map", map_name or name),
                players=players,
                teams=teams,
                respawns=respawns,
                join_late=join_late,
                kits=kits,
                podium=podium,
                bots=bots,
                stats=headings,
                says=says,
                behind_proxy=behind_proxy,
            )
            return _add(self.parts.games, "game", name, game)

        return declare

    def extends(
        self, *games: str, behind_proxy: bool = False, until_closed: bool = False
    ) -> Callable[[ArenaScript[SettingsT]], ArenaScript[SettingsT]]:
        """Runs a function beside those games, or beside every game, from the word Go.

            @plugin.extends("hunger_games")
            async def feast(arena: Arena, settings: Settings) -> None: ...

        What it sets up lasts until the result, even after it has returned. An error in it stops
        this plugin in that arena, and the round goes on. With `until_closed`, all that this plugin
        sets up lasts while the result is on show too, when the arena's clock stands still.
        """
        names = tuple(check_name("game", each) for each in games)

        def declare(play: ArenaScript[SettingsT]) -> ArenaScript[SettingsT]:
            script = _script(play, "arena")
            self.parts.extensions.append(Extension(names, script, behind_proxy, until_closed))
            return play

        return declare

    def lobby(self, script: LobbyScript[SettingsT]) -> LobbyScript[SettingsT]:
        """Runs a function in the lobby of the built-in world.

        At each reload, or change of the lobby's map, all that it made is removed and it runs again.
        """
        self.parts.lobby_scripts.append(_script(script, "lobby"))
        return script

    def item(
        self, name: str, looks: ItemStack | str, *, consumed: bool = True, cooldown: float = 0.5
    ) -> Callable[[Callable[[Arena, Player], object]], ItemStack]:
        """Declares an item that calls a function when it is right-clicked in an arena.

            @plugin.item("wand", item("blaze_rod", name="Wand"))
            def wand(arena: Arena, player: Player) -> None: ...

        The function's name then stands for a stack of one, to give. loot.yml calls it
        `PLUGIN:NAME`. If the function raises `Refused`, the player is told and keeps the item.
        """
        id = f"{self.name}:{check_name('item', name)}"
        stack = replace(as_stack(looks), custom=id)

        def declare(use: Callable[[Arena, Player], object]) -> ItemStack:
            _add(self.parts.items, "item", id, CustomItem(stack, use, consumed, cooldown))
            return stack

        return declare

    def command(
        self, name: str, *, permission: str | None = ADMIN
    ) -> Callable[[CommandT], CommandT]:
        """Declares a command of one word or more. Without a permission, everyone may use it.

            @plugin.command("gift", permission=None)
            def gift(sender: Sender, arena: Arena, to: Player, count: int = 1) -> None: ...

        The parameters' types say how words are read and completed: `Player`, `int`, `float`,
        `str`, `Seconds`, `Line`, a `Literal` or `Choices`. One with a default may be left out.
        An `Arena` is not typed: it is that of the named player or the sender, or the only one.
        The function may be `async`. Raise `Refused` to say no. Admins may use every command.
        `/help` shows the first line of its docstring.
        """
        if not (isinstance(name, str) and re.fullmatch(f"{NAME}( {NAME})*", name)):
            raise ValueError(f"a command's name is one or more words in lower case, not {name!r}")

        def declare(run: CommandT) -> CommandT:
            declared = DeclaredCommand(run, permission, parameters_of(run))
            _add(self.parts.commands, "command", name, declared)
            return run

        return declare

    def text(self, key: str, en: str, **translations: str) -> Message:
        """Declares a text, which each player reads in their client's language or else in English.

            COINS = plugin.text("coins", "&e{count} {count|coin|coins}", es="&e{count} monedas")
            player.tell(COINS(count=3))

        Admins can reword it in messages.yml, as `PLUGIN.KEY`. A plugin that is a package may keep
        texts in `languages/en.yml` and so on, and name them with `Message`.
        """
        key = f"{self.name}.{check_name('text', key)}"
        for language, template in {"en": en, **translations}.items():
            if not re.fullmatch("[a-z]{2,3}", language):
                raise ValueError(f"a language is a code such as es or de, not {language!r}")
            _add(self.parts.texts.setdefault(language, {}), "text", key, template)
        return Message(key)

    def resource_pack(self, make: PackMaker[SettingsT]) -> PackMaker[SettingsT]:
        """Offers players the pack that a function makes, at the start and after each reload.

        Players who have loaded it see the `model` of an `ItemStack`, and the others its item.
        """
        self.parts.packs.append(make)
        return make


def check_team(name: str) -> str:
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_TEAM_NAME):
        raise ValueError(f"a team's name has 1 to {MAX_TEAM_NAME} characters, not {name!r}")
    return name


def check_name(kind: str, name: object) -> str:
    if callable(name):
        raise TypeError("this decorator needs brackets after it: ()")
    if not (isinstance(name, str) and re.fullmatch(NAME, name)):
        raise ValueError(f"the name of a {kind} has up to 32 of a-z, digits and _, not {name!r}")
    return name


def _script(
    function: RoomScript[RoomT, SettingsT, T], room: str
) -> FullScript[RoomT, SettingsT, T]:
    """The server is passed only to a function that asks for it."""
    is_async: bool = inspect.iscoroutinefunction(function)
    if not is_async or (count := len(inspect.signature(function).parameters)) not in (2, 3):
        name = getattr(function, "__name__", "it")
        raise TypeError(f"write it as: async def {name}({room}, settings)")
    given: Callable[..., Awaitable[T]] = function
    return lambda *arguments: given(*arguments[:count])


def _add(declared: dict[str, T], kind: str, name: str, part: T) -> T:
    if name in declared:
        raise ValueError(f"the {kind} {name} is declared twice")
    declared[name] = part
    return part
