"""One round of a game."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hungergames.api.player import Player
from hungergames.api.room import Room
from hungergames.api.words import Words
from hungergames.core.results import Outcome


@dataclass(frozen=True)
class Result:
    """What a game's function may return. `Arena.won_by` and `Arena.ranked_by` make the usual ones.

    If it returns nothing, players are placed by how long they lasted. The last one or team
    alive wins, and if there are several or none it is a draw.
    """

    outcome: Outcome
    """With `Outcome.WIN`, those in first place have won."""
    places: Sequence[Sequence[Player]] = ()
    """The players in first place, then in second, and so on. Anyone left out has no place."""


class Arena(Room):
    """One round, with its own players, world and clock.

    The server gathers and places the players and counts down. Then the game's function runs.
    When it returns, the server shows the podium, stores the result and gives the prizes.
    """

    game: str
    """The name of the game that is played."""
    number: int
    """What staff call it in commands. It is free again when the round is over."""
    map: str
    """The map's name."""
    title: str
    """What players call the game."""
    map_title: str
    """What they call the map."""
    respawns: bool
    """Whether the game was declared so, and brings its dead back itself."""
    next_border_size: float | None
    """Set it to the width that the border is about to shrink to, and those beyond are warned."""
    stats: Counter[str]
    """The game's own figures for the whole round. See `Plugin.game`."""
    ends_at: int | None
    """The tick at which time is up, for the live page and the usual sidebar to count down to."""
    status: str | None
    """A few words for the live page about this part of the round, such as `Deathmatch`."""

    @property
    @abstractmethod
    def players(self) -> list[Player]:
        """All who have taken part, whether or not they are still alive or here."""

    @property
    @abstractmethod
    def alive(self) -> list[Player]:
        """Those who are still in the round, even if their connection has dropped for now."""

    @property
    @abstractmethod
    def side_count(self) -> int:
        """How many teams, and players without one, have taken part."""

    @property
    @abstractmethod
    def sides_alive(self) -> int:
        """How many of those are still in the round."""

    @property
    @abstractmethod
    def is_settled(self) -> bool:
        """Whether at most one side is left, and no death can still make it a tie."""

    @property
    @abstractmethod
    def is_decided(self) -> bool:
        """Whether the result is in. It may still be on show."""

    @abstractmethod
    def place_of(self, player: Player) -> int | None:
        """From 1, once it is certain: when their whole team is out, or at the result."""

    @property
    @abstractmethod
    def is_paused(self) -> bool:
        """Whether staff have paused it. Listeners still hear of what happens meanwhile."""

    @abstractmethod
    async def last_standing(self, seconds: float | None = None) -> bool:
        """Waits until the round `is_settled`. False if the time ran out first.

        The time is shown as the round's time left. For a hidden one, use `until`.
        """

    @abstractmethod
    async def countdown(self, seconds: int, subtitle: Words = "") -> None:
        """Freezes the players and stops the clock, counts down on their screens, and goes on."""

    @abstractmethod
    def eliminate(
        self, player: Player, cause: str = "eliminated", killer: Player | None = None
    ) -> None:
        """Puts a player out of the round, to watch. It counts as a death, and the killer's kill.

        For one who is dead and has not respawned, that death is the cause. Someone who is out
        can still be given a body with `Player.respawn`, but cannot win.
        """

    @abstractmethod
    def set_team(self, players: Player | Iterable[Player], team: str | None) -> None:
        """For one player or many. Team mates share a prefix and a place, and cannot fight.

        Results name the first team that a player had.
        """

    @abstractmethod
    def give_kit(self, player: Player) -> None:
        """Gives them the kit from loot.yml that they picked, or else the one called `default`."""

    @abstractmethod
    def won_by(self, winners: Player | Iterable[Player]) -> Result:
        """A result in which these win, and everyone else is second."""

    @abstractmethod
    def ranked_by(self, score: Callable[[Player], float]) -> Result:
        """A result in which the highest score wins. A team's is the sum of its players'.

        Equal scores share a place, and at the top make it a draw. Those who quit come last.
        """

    @abstractmethod
    def publish(self, players: Iterable[Player] | None = None, **figures: int) -> None:
        """Shows figures on the site's live page. `players` are listed in place of `alive`."""

    @abstractmethod
    def end(self) -> None:
        """Ends the round at the end of this tick without a winner, as `/hg end` does."""
