"""What the built-in world and the proxy each give the hub. Plugins use none of it."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol
from uuid import UUID

from hungergames.api.bot import Bot
from hungergames.api.events import Event
from hungergames.api.player import Player
from hungergames.api.rules import Rules
from hungergames.api.ui import BarColor, BossBar
from hungergames.api.world import BlockBehaviour, World
from hungergames.config.game import GameSettings
from hungergames.core.players import Profile
from hungergames.core.results import ArenaPicture
from hungergames.core.text import Message, Sidebar
from hungergames.maps.map import Map


@dataclass(frozen=True)
class Connected:
    profile: Profile


@dataclass(frozen=True)
class Disconnected:
    """Someone who leaves a fight dies first, with the cause `left`, unless their body stays."""

    player: UUID
    body_stays: bool = False


@dataclass
class Placed(Event):
    """Answers `ArenaStage.place`: everyone stands at their spawn and can see the arena."""

    picture: ArenaPicture | None = None
    for_staff: Message | None = None


@dataclass
class PlacingFailed(Event):
    reason: Message


@dataclass
class StageFailed(Event):
    """The game cannot go on. The stage still takes calls, and tidies up when it can."""

    reason: Message


@dataclass
class InDoubt(Event):
    """Their client has stalled where they may have died. Only its late moves can tell."""

    player: Player
    is_in_doubt: bool


@dataclass
class PowerUpUsed(Event):
    player: Player
    power_up: str


@dataclass
class LevelChanged(Event):
    """The lobby has moved to another map."""


@dataclass(frozen=True)
class DrawnMap:
    """A map that a plugin's code makes."""

    name: str
    key: Hashable  # equal for maps that come out alike
    draw: Callable[[], Map]


@dataclass(frozen=True)
class MapDetails:
    """What is known of a map before it is built."""

    title: str
    max_tributes: int | None = None


@dataclass(frozen=True)
class ItemAction:
    """What a plugin's item does."""

    use: Callable[[Player], bool]  # returns whether it was used
    is_consumed: bool
    cooldown_ticks: int


class Host(Protocol):
    """A room, as its stage sees it."""

    random: Random

    def fire(self, event: Event) -> bool:
        """Asks the listeners at once, who may change anything in the world."""

    def report(self, event: Event) -> None:
        """Tells them later in this tick."""

    def wants(self, kind: type[Event]) -> bool: ...

    def has_permission(self, player: UUID, permission: str) -> bool: ...

    @property
    def owner(self) -> object:
        """Stands for the plugin whose code is running."""

    def guarded(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wraps the running plugin's callback. The wrapper first takes the player who clicked."""


class Stage(Protocol):
    """Where one room is. A call about a player who has gone does nothing."""

    @property
    def world(self) -> World: ...

    def enter(self, profile: Profile) -> Player:
        """They are in this room from now on. An arena always gives the same object for them."""

    def leave(self, player: Player) -> None: ...

    def tick(self) -> None: ...

    def set_rules(self, rules: Rules, exceptions: Mapping[Player, Rules]) -> None: ...

    def show_sidebar(self, player: Player, sidebar: Sidebar) -> None: ...

    def show_bar(
        self, text: Message, progress: float, color: BarColor, player: Player | None
    ) -> BossBar: ...

    def handle_blocks(self, blocks: str, behaviour: BlockBehaviour) -> Callable[[], None]:
        """Returns what undoes it."""

    def remove_owned(self, owner: object) -> None:
        """Removes the entities, bars and menus that one plugin has made."""


class ArenaStage(Stage, Protocol):
    """Calls return nothing and answers come back as events, so a stage may be slow or remote."""

    tie_ticks: int
    """Deaths this many ticks apart, or more, are told apart."""

    def place(self, players: Sequence[Player], map: str | DrawnMap, settings: GameSettings) -> None:
        """Freezes the players at their spawns, in this order. Everyone else in the room watches."""

    def release(self, keep_bodies: bool) -> None:
        """The fight begins. From now on whoever disconnects dies, or leaves a body."""

    def pause(self) -> None:
        """Freezes the players, and stops time in the arena."""

    def resume(self) -> None: ...

    def set_teams(self, teams: Mapping[Player, str]) -> None: ...

    def handle_item(self, id: str, action: ItemAction) -> None: ...

    def steer(self, player: Player) -> Bot:
        """Takes a practice bot from its usual behaviour, until the arena closes."""

    def admit(self, player: Player) -> None:
        """Brings a player into a released round, inside the border."""

    def revive(self, player: Player) -> bool:
        """The same, where they died and with what they had. False if it could only admit them."""

    def make_spectator(self, player: Player) -> None: ...

    def forfeit(self, player: Player) -> None:
        """Kills a player, or the body that they left, with the cause `left`."""

    def end_fight(self) -> None:
        """From now on nothing in the arena does harm."""

    def celebrate(self, podium: Sequence[Sequence[Player]]) -> None:
        """Who came first, second and third."""

    def close(self) -> None:
        """Returns everyone to the lobby, as new."""


class Backend(Protocol):
    arrivals: deque[Connected | Disconnected]
    is_built_in: bool

    def open_lobby(self, host: Host) -> Stage: ...

    def open_arena(self, host: Host) -> ArenaStage: ...

    def tick(self) -> None:
        """Follows every stage's tick."""

    def prepare(self, map: str | None, settings: GameSettings) -> None:
        """Gets ready the lobby, and the likely next map. It is called four times a second."""

    def describe(self, map: str) -> MapDetails: ...
