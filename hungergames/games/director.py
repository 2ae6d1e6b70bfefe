"""Runs one game at a time, and knows who is there to play."""

import logging
from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar
from uuid import UUID

from hungergames.core.permissions import BYPASS
from hungergames.core.players import Profile
from hungergames.core.results import LiveRound, Outcome, Result, RoundEnded, RoundNews, RoundVoided
from hungergames.core.text import Message, Refused, Sidebar
from hungergames.games import events
from hungergames.games.stage import Venue

log = logging.getLogger(__name__)

SIDEBAR_TICKS = 5


class Game(Protocol):
    """One round of any game."""

    @property
    def is_decided(self) -> bool:
        """The result is in, though it may still be on show."""

    @property
    def is_over(self) -> bool:
        """The stage is reset, and the next game may start."""

    def handle(self, event: events.Event) -> None: ...

    def tick(self) -> None: ...

    def stop(self, outcome: Outcome) -> None:
        """Ends the game at once."""

    def quit(self, player: UUID) -> None:
        """The player gives up, and watches from now on."""

    def sidebars(self) -> Iterable[tuple[UUID, Sidebar]]: ...

    def live(self) -> LiveRound: ...


class Waiting(Protocol):
    """What goes on between games."""

    def tick(self) -> None: ...

    def suspend(self) -> None:
        """Takes the place of `tick` while a game runs."""

    def sidebars(self) -> Iterable[tuple[UUID, Sidebar]]: ...


GameT = TypeVar("GameT", bound=Game)


class Director:
    def __init__(self, venue: Venue) -> None:
        self.closed_for: str | None = None  # the key of why no game may start
        self._venue = venue
        self._game: Game | None = None
        self._news: RoundNews | None = None  # the last that the game has recorded
        self._wants_to_play: dict[UUID, bool] = {}  # by /hg join and /hg leave
        self._ticks = 0

    @property
    def game(self) -> Game | None:
        return self._game if self._game and not self._game.is_over else None

    @property
    def is_contested(self) -> bool:
        return self.game is not None and not self.game.is_decided

    def running(self, kind: type[GameT]) -> GameT:
        if self.game is None:
            raise Refused("hg.no_round")
        if not isinstance(self.game, kind):
            raise Refused("hg.other_game")
        return self.game

    def begin(self, needed: int, make: Callable[[list[Profile]], Game]) -> None:
        if self.game:
            raise Refused("hg.results_on_show" if self.game.is_decided else "hg.already_running")
        if self.closed_for:
            raise Refused(self.closed_for)
        players = self.enrolled()
        if len(players) < needed:
            raise Refused("hg.too_few", needed=needed, count=len(players))
        self._venue.random.shuffle(players)  # so that friends cannot pick neighbouring spawns
        self._news = None
        self._game = make(players)

    def note(self, result: Result) -> None:
        """Must be shown all that games record."""
        if isinstance(result, RoundNews):
            self._news = result

    def stop(self, outcome: Outcome) -> None:
        """It ends even a game that is broken."""
        try:
            if self.game:
                self.game.stop(outcome)
        except Exception:
            log.exception("The game failed to stop, so it is dropped")
            self._drop(Outcome.INTERRUPTED)

    def cancel(self) -> None:
        """Ends the game and voids its round. The game is not asked, as it might name a winner."""
        if self.game is None:
            raise Refused("hg.nothing_to_cancel")
        if isinstance(self._news, RoundEnded):
            self._venue.record(RoundVoided(self._news.uid, self._venue.now()))
        self._venue.stage.announce(Message("round.voided"))
        self._drop(Outcome.CANCELLED)

    @property
    def has_record(self) -> bool:
        """Whether the latest game got as far as being stored."""
        return self._news is not None

    def enrolled(self) -> list[Profile]:
        return [each for each in self._venue.online.values() if self._plays(each.uuid)]

    def enrol(self, player: UUID, wants_to_play: bool) -> None:
        self._wants_to_play[player] = wants_to_play
        if self.game and not wants_to_play:
            self.game.quit(player)

    def handle(self, event: events.Event) -> None:
        match event:
            case events.Joined(profile):
                self._venue.online[profile.uuid] = profile
            case events.Left(player):
                del self._venue.online[player]
                self._wants_to_play.pop(player, None)
            case events.StageFailed(reason) if self.game:
                self._venue.stage.announce(reason)
                self.stop(Outcome.INTERRUPTED)
        if self.game:
            self.game.handle(event)

    def tick(self, waiting: Waiting) -> None:
        if self.game:
            waiting.suspend()
        (self.game or waiting).tick()
        self._ticks += 1
        if self._ticks % SIDEBAR_TICKS == 0:
            for player, sidebar in (self.game or waiting).sidebars():
                self._venue.stage.show_sidebar(player, sidebar)

    def live(self) -> LiveRound:
        return self.game.live() if self.game else LiveRound("waiting", len(self._venue.online))

    def _drop(self, outcome: Outcome) -> None:
        venue, news, self._game = self._venue, self._news, None
        if news and not isinstance(news, RoundEnded):
            venue.record(RoundEnded(news.uid, venue.now(), outcome, None, news.border_size, ()))
        venue.stage.reset()

    def _plays(self, player: UUID) -> bool:
        if player in self._wants_to_play:
            return self._wants_to_play[player]
        return not self._venue.has_permission(player, BYPASS)
