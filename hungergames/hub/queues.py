"""Who waits for which game, in what order, and with whom."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar
from uuid import UUID

from hungergames.core.players import Profile
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.ticks import to_ticks
from hungergames.hub.context import Context
from hungergames.hub.parties import Parties

T = TypeVar("T")


@dataclass
class Ticket:
    number: int  # the lowest has waited longest
    active_at: int
    game: str | None = None  # None is the first that is offered
    is_queued: bool = True
    is_still_since_round: bool = False  # they have done nothing since their last round began
    is_idle: bool = False
    was_told_is_idle: bool = False


class Queues:
    def __init__(self, context: Context, online: Mapping[UUID, Profile], parties: Parties) -> None:
        self.tickets: dict[UUID, Ticket] = {}
        self._context = context
        self._online = online
        self._parties = parties
        self._numbers = count()

    @property
    def offered(self) -> list[str]:
        """The games that start by themselves, the usual one first."""
        settings = self._context.settings()
        if not settings.game.auto_start:
            return []
        others = settings.games if settings.game.max_arenas > 1 else ()
        return list(dict.fromkeys(settings.game.queues or (HUNGER_GAMES, *others)))

    def game_of(self, player: UUID, offered: Sequence[str]) -> str:
        """A party's leader picks for all."""
        game = self.tickets[self._parties.online_with(player)[0]].game
        return game if game and game in offered else offered[0]

    def connected(self, player: UUID, now: int) -> None:
        self.tickets[player] = Ticket(next(self._numbers), now)

    def disconnected(self, player: UUID) -> None:
        del self.tickets[player]

    def join(self, player: UUID, game: str | None, now: int) -> None:
        ticket = self.tickets[player]
        if not ticket.is_queued or game not in (None, ticket.game or HUNGER_GAMES):
            ticket.number = next(self._numbers)
        ticket.game, ticket.is_queued = game or ticket.game, True
        ticket.active_at = now
        ticket.is_still_since_round = ticket.is_idle = ticket.was_told_is_idle = False

    def played(self, player: UUID) -> None:
        ticket = self.tickets[player]
        ticket.number, ticket.is_still_since_round = next(self._numbers), True
        if activity := self._context.activity_of(player):
            activity.clear()

    def watch_for_idlers(self, in_lobby: Collection[UUID], now: int) -> list[UUID]:
        """Returns those in the lobby who have become idle, or active again."""
        limit, changed = to_ticks(self._context.settings().game.idle_after), []
        for player, ticket in self.tickets.items():
            if (activity := self._context.activity_of(player)) is None:  # a practice bot
                continue
            if activity.has_acted or (activity.has_moved and player in in_lobby):
                ticket.active_at, ticket.is_still_since_round = now, False
            if activity.has_acted or activity.has_moved:
                activity.clear()
            is_overdue = ticket.is_still_since_round or now - ticket.active_at > limit
            ticket.is_idle = limit > 0 and is_overdue
            if ticket.is_idle != ticket.was_told_is_idle and player in in_lobby:
                ticket.was_told_is_idle = ticket.is_idle
                changed.append(player)
        return changed

    def in_groups(self, players: Iterable[UUID]) -> list[list[Profile]]:
        """Each party together, and those who have waited longest first. Bots come last."""
        groups: dict[UUID, list[Profile]] = {}
        for player in sorted(players, key=self._turn):
            leader = self._parties.online_with(player)[0]
            groups.setdefault(leader, []).append(self._online[player])
        return list(groups.values())

    def _turn(self, player: UUID) -> tuple[bool, int]:
        return self._online[player].is_bot, self.tickets[player].number


def pack(groups: Iterable[Sequence[T]], most: int | None) -> list[list[T]]:
    """Each group joins the fullest round with room for it. One too large for any is split."""
    rounds: list[list[T]] = []
    for group in groups:
        for start in range(0, len(group), most or len(group)):
            part = group[start : start + (most or len(group))]
            roomy = [each for each in rounds if most is None or len(each) + len(part) <= most]
            if roomy:
                max(roomy, key=len).extend(part)
            else:
                rounds.append(list(part))
    return rounds
