"""Where players are together, and the code that a plugin runs there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Generator, Iterable
from random import Random
from typing import Any, Generic, Self, TypeVar, Unpack

from hungergames.api.events import Event
from hungergames.api.player import Player
from hungergames.api.rules import RuleChanges, Rules
from hungergames.api.ui import BarColor, BossBar
from hungergames.api.words import Words
from hungergames.api.world import BlockBehaviour, World
from hungergames.config.loot import LootSettings
from hungergames.config.section import Section
from hungergames.core.ticks import to_seconds

T = TypeVar("T")
EventT = TypeVar("EventT", bound=Event)
ListenerT = TypeVar("ListenerT", bound=Callable[[Any], object])
SettingsT = TypeVar("SettingsT", bound=Section)
SidebarLines = Callable[[Player], Iterable[Words]]


class Script(ABC, Generic[T]):
    """An `async` function that runs beside the others. `await` it for its result."""

    @property
    @abstractmethod
    def is_done(self) -> bool:
        """Whether it has returned, or been cancelled."""

    @abstractmethod
    def cancel(self) -> None:
        """Stops it where it waits. Its `with` and `finally` blocks still end properly."""

    @abstractmethod
    def __await__(self) -> Generator[Any, None, T | None]: ...


class Scope(ABC):
    """Holds rules, listeners, scripts and sidebar lines, which all end with it.

    A room is a scope that lasts until the result, and a `Phase` is a shorter one.
    """

    @abstractmethod
    def allow(self, **rules: Unpack[RuleChanges]) -> None:
        """Changes rules: `allow(pvp=True, dig=["snow_block"])`. See `Rules` for all of them."""

    @abstractmethod
    def on(self, listener: ListenerT) -> ListenerT:
        """Calls a function for each event of the type that its parameter is annotated with.

            @arena.on
            def reward(event: events.Eliminated) -> None: ...

        If it raises `Refused`, the event is cancelled and its player is told why. An `async`
        listener runs as a script, and can cancel only before its first `await`.
        """

    @abstractmethod
    def start(self, script: Coroutine[Any, Any, T]) -> Script[T]:
        """Runs an `async` function beside the caller: `arena.start(rain_tnt(arena))`."""

    @abstractmethod
    def sidebar(self, lines: SidebarLines) -> SidebarLines:
        """Adds to the sidebar. The function gives one player's lines.

        It is asked four times a second, or once with over 100 players on the server, and after
        each event about that player other than a blow.
        """

    @abstractmethod
    def handle_blocks(self, blocks: str | Iterable[str], behaviour: BlockBehaviour) -> None:
        """Gives blocks a behaviour: names, `#tags` and `*` patterns, one or a list."""


class Phase(Scope):
    """A part of a game, from `Room.phase`. Use it in `with`, or `close` it yourself."""

    @abstractmethod
    def close(self) -> None:
        """Ends its rules, listeners and scripts."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Room(Scope):
    """The lobby, or an arena. A player is in exactly one, and sees and hears only its people.

    Its clock stops while it is paused. Wait only with its own methods, never with `asyncio` or
    `time.sleep`: all rooms share one thread.
    """

    world: World
    """Its blocks, entities and sky."""
    random: Random
    """Use it rather than Python's own, so that a test with a seed always plays the same."""
    tick: int
    """How many ticks have passed since the start. There are 20 in a second."""

    @property
    def time(self) -> float:
        """The same in seconds."""
        return to_seconds(self.tick)

    @property
    @abstractmethod
    def everyone(self) -> list[Player]:
        """All who are here, spectators included."""

    @property
    @abstractmethod
    def loot(self) -> LootSettings:
        """loot.yml as it is now: `arena.loot.tables["default"].roll(arena.random)`."""

    @abstractmethod
    def rules_for(self, player: Player | None = None) -> Rules:
        """The rules in force, for one player or in general."""

    @abstractmethod
    def phase(self, players: Iterable[Player] | None = None, **rules: Unpack[RuleChanges]) -> Phase:
        """Opens a phase. Its rules come before those of older ones.

            with arena.phase(pvp=True) as fight:
                fight.start(shrink_border(arena))
                await arena.last_standing()

        With `players`, its rules and sidebar lines are for them alone.
        """

    @abstractmethod
    async def ticks(self, count: int = 1) -> None:
        """Waits for so many ticks."""

    @abstractmethod
    async def seconds(self, seconds: float, bar: Words | None = None) -> None:
        """Waits. `bar` is shown meanwhile on a boss bar that empties, with `{time}` filled in."""

    @abstractmethod
    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Waits until the condition holds, asking once a tick. False if the time ran out."""

    @abstractmethod
    async def next(self, kind: type[EventT]) -> EventT:
        """Waits for an event of that type."""

    @abstractmethod
    def fire(self, event: Event) -> bool:
        """Tells the listeners at once. Returns False if one of them cancelled it."""

    @abstractmethod
    def announce(self, words: Words) -> None:
        """A line in the chat of everyone here, and on the console.

        In a crowd, many lines at once are spread over the next ticks.
        """

    @abstractmethod
    def tell_staff(self, words: Words) -> None:
        """A line for the admins, wherever they are, and for the staff log."""

    @abstractmethod
    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        """Large text in the middle of everyone's screen."""

    @abstractmethod
    def play_sound(self, sound: str, pitch: float = 1.0) -> None:
        """A vanilla sound that everyone hears, wherever they stand, at most once a tick."""

    @abstractmethod
    def show_bar(
        self,
        text: Words,
        progress: float = 1.0,
        color: BarColor = "yellow",
        player: Player | None = None,
    ) -> BossBar:
        """A boss bar for everyone here, or for one player."""

    @abstractmethod
    def settings(self, kind: type[SettingsT], latest: bool = False) -> SettingsT:
        """The plugin's settings of that class, as they were when the round began.

        With `latest`, as they are after any `/hg reload`.
        """

    @abstractmethod
    def attach(self, state: T) -> T:
        """Keeps an object for commands and items, which find it by its class with `attached`."""

    @abstractmethod
    def attached(self, kind: type[T]) -> T:
        """What was given to `attach`. If there is none, `Refused` says that it does not apply."""
