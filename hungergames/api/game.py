"""What `Plugin` collects."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from hungergames.api.arena import Arena, Result
from hungergames.api.bot import Bot
from hungergames.api.player import Player
from hungergames.api.server import Server
from hungergames.api.signatures import Parameter
from hungergames.api.words import Words
from hungergames.core.items import ItemStack
from hungergames.core.text import Message
from hungergames.maps.drawing import MapBuilder

Teams = Sequence[str] | Literal["chosen"] | None
BotScript = Callable[[Arena, Bot], Awaitable[None]]


@dataclass(frozen=True)
class Announcements:
    """What the server says in a game's rounds. Replace a line, or silence it with None.

    A text from `Plugin.text` may use `{game}`, and the placeholders that are named here.
    """

    sidebar: Words = Message("arena.sidebar")
    """The sidebar's title."""
    opening: Words | None = None
    """The sidebar until the start, in place of the usual lines."""
    too_few: Words = Message("hg.too_few")
    """Why a round cannot start: `{needed}`, `{count}`."""
    starting: Words | None = Message("arena.starting")
    """When a round opens: `{count}`, `{map}`."""
    rules: Words | None = Message("arena.rules")
    """When the countdown begins: `{description}`."""
    team_rules: Words | None = Message("arena.rules")
    """The same, in a round of teams."""
    subtitle: Words = ""
    """Under the countdown's numbers."""
    deserted: Words = Message("round.too_few")
    """Why a round is cancelled in its countdown: `{needed}`."""
    started: Words | None = Message("round.started")
    """At the start. None also leaves out the title Go."""
    eliminated: Words | None = Message("round.eliminated")
    """`{death}`, `{alive}`. None also leaves out the cannon."""
    won: Words | None = Message("arena.won")
    """`{name}`. None also leaves out the winner's title."""
    team_won: Words | None = Message("arena.team_won")
    """`{team}`, `{names}`."""
    ended: Words | None = Message("round.ended")
    """When it ends with neither a winner nor a draw."""
    discord: Message | None = None
    """The headline of the post, in place of the winner. It takes the round's stats."""


@dataclass(frozen=True, eq=False)
class Game:
    """A declared game, which `Plugin.game` describes. Pass it to `testing.play`."""

    name: str
    title: str
    description: str | Message
    icon: str
    play: Callable[[Arena, Any, Server], Awaitable[Result | None]]
    map: Callable[[Any], MapBuilder] | None
    map_name: str
    players: tuple[int, int | None] | None
    teams: Teams
    respawns: bool
    join_late: bool
    kits: bool
    podium: bool
    bots: bool | BotScript
    stats: Mapping[str, str | Message]
    says: Announcements
    behind_proxy: bool


@dataclass(frozen=True)
class ResourcePack:
    """Files for clients to load. See `Plugin.resource_pack`."""

    files: Mapping[str, bytes] = field(repr=False)
    """By their paths in the pack, `pack.mcmeta` included."""
    url: str
    """The address at which players reach the port, such as `http://play.example.com:8081`."""
    port: int
    """The server opens it, and serves nothing but packs there."""
    prompt: Words
    """Shown when a player is asked. They may decline."""


@dataclass(frozen=True)
class Extension:
    games: tuple[str, ...]  # none is all of them
    play: Callable[[Arena, Any, Server], Awaitable[None]]
    behind_proxy: bool
    until_closed: bool

    def applies_to(self, game: str) -> bool:
        return not self.games or game in self.games


@dataclass(frozen=True)
class CustomItem:
    stack: ItemStack
    use: Callable[[Arena, Player], object]
    is_consumed: bool
    cooldown: float


@dataclass(frozen=True)
class DeclaredCommand:
    run: Callable[..., object]
    permission: str | None
    parameters: Sequence[Parameter]
