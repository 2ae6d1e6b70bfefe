"""What lies beyond one room."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hungergames.api.arena import Arena
from hungergames.api.player import Player
from hungergames.api.room import Room
from hungergames.api.words import Words
from hungergames.core.items import ItemStack
from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.tournaments import Tournament

T = TypeVar("T")


@dataclass(frozen=True)
class GameListing:
    """A game that can be played here. See `Server.games`."""

    name: str
    title: str
    description: Words
    icon: str
    """An item."""
    has_own_map: bool
    has_queue: bool
    """Whether it starts by itself. Otherwise staff start it."""
    waiting: int
    """How many in the lobby have asked for it."""


@dataclass(frozen=True)
class MapListing:
    """A map of game.yml. See `Server.maps`."""

    name: str
    title: str
    """Its `display_name`, or else its name."""
    votes: int


@dataclass(frozen=True)
class Picks:
    """What a player has chosen for their next round. See `Server.picks_of`."""

    plays: bool
    """False if they sit out."""
    queue: str | None
    """The game that they are queued for."""
    kit: str | None
    team: str | None
    vote: str | None


@dataclass(frozen=True)
class PlayerTotals:
    """The sums of a player's rounds of Hunger Games that count. See `Server.totals`."""

    rounds: int = 0
    wins: int = 0
    kills: int = 0
    deaths: int = 0
    seconds_alive: float = 0


class Server(ABC):
    """A command finds it at `sender.server`. The function of a game, of `Plugin.extends` or of
    `Plugin.lobby` gets it if it has a third parameter.

    Its `async` methods ask the database, and raise `Refused` if that is away.
    """

    @property
    @abstractmethod
    def lobby(self) -> Room:
        """The room of all who are in no arena."""

    @property
    @abstractmethod
    def arenas(self) -> list[Arena]:
        """The rounds that are running, oldest first."""

    @property
    @abstractmethod
    def games(self) -> list[GameListing]:
        """Hunger Games comes first."""

    @property
    @abstractmethod
    def maps(self) -> list[MapListing]:
        """Those that players can vote for."""

    @property
    @abstractmethod
    def teams(self) -> Mapping[str, Sequence[str]]:
        """The teams that have been picked for the next round, with their members' names."""

    @property
    @abstractmethod
    def tournament(self) -> Tournament | None:
        """This server's latest, which may be over."""

    @abstractmethod
    def picks_of(self, player: Player) -> Picks:
        """They change them with commands: see `run_command`."""

    @abstractmethod
    def kits_for(self, player: Player) -> Mapping[str, Sequence[ItemStack]]:
        """The kits that they may pick, each with a sample of its items."""

    @abstractmethod
    def arena_of(self, player: Player) -> Arena | None:
        """Where they play or watch now. None in the lobby, and once they have disconnected."""

    @abstractmethod
    def find(self, player: Player) -> Player | None:
        """The same person as the room that they are in now knows them, if they are online."""

    @abstractmethod
    def start(self, game: str, map: str | None = None) -> Arena:
        """Starts a round with those in the lobby. `Refused` says why it cannot."""

    @abstractmethod
    def run_command(self, player: Player, line: str) -> None:
        """Runs a command on the next tick as if they had typed it, with all the same checks."""

    @abstractmethod
    def may_run(self, player: Player, line: str) -> bool:
        """Whether there is such a command, and they have the permission for it."""

    @abstractmethod
    def load(self, name: str, kind: type[T]) -> T | None:
        """What was last given to `save` under that name, even before a restart.

        `kind` is its type, such as a dataclass or `dict[str, int]`.
        """

    @abstractmethod
    def save(self, name: str, value: object) -> None:
        """Keeps a small value in the data folder, as JSON. Start the name with your plugin's."""

    @abstractmethod
    def site_url(self, reader: Player) -> str | None:
        """The web site's address, without a last slash. None if this player cannot reach it."""

    @abstractmethod
    async def round_number(self, arena: Arena) -> int | None:
        """By which the site and `/hg void` know the round. None until it is stored."""

    @abstractmethod
    async def totals(self, player: Player) -> PlayerTotals:
        """As `/hg stats` gives them."""

    @abstractmethod
    async def leaderboard(self, count: int = 10) -> tuple[str | None, list[BestPlayer]]:
        """As `/hg top` gives it: the name of the season, if one is on, and its best by wins."""

    @abstractmethod
    async def best_rounds(self, game: str, stat: str, count: int = 10) -> list[BestRound]:
        """The stored rounds in which one of `Arena.stats` was highest."""

    @abstractmethod
    async def best_players(
        self, game: str, stat: str = "wins", count: int = 10
    ) -> list[BestPlayer]:
        """The leaderboard by `wins`, `kills`, `rounds`, or one of `Player.stats`."""
