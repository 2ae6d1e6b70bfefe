"""What is said in Discord: which results get a post, and in which words."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, TypeVar
from uuid import UUID

from hungergames.core.game_info import GameInfo, Games
from hungergames.core.results import (
    HUNGER_GAMES,
    Outcome,
    Result,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    RoundVoided,
    Standing,
)
from hungergames.core.text import Message, Render, placeholders
from hungergames.core.ticks import clock_face
from hungergames.core.tournaments import Tournament
from hungergames.stats.reports import rounded

log = logging.getLogger(__name__)

PODIUM_LINES = 12  # ties and teams share places
STANDINGS_LINES = 16
KILLERS = 3
MAX_REMEMBERED = 500  # of running rounds, and of posted ones that may yet be voided

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_T = TypeVar("_T")


class Post(NamedTuple):
    title: str
    text: str
    at: datetime


@dataclass
class _Running:
    mode: str
    map: str
    started_at: datetime
    stats: Mapping[str, float] = field(default_factory=dict)


class _Posted(NamedTuple):
    title: Message
    headline: Message
    map: str
    at: datetime


class Posts:
    def __init__(
        self,
        games: Games,
        render: Render,
        send: Callable[[Post], bool],
        map_title: Callable[[str], str] = str,
    ) -> None:
        """`send` says whether it has taken the post."""
        self._games = games
        self._render = render
        self._send = send
        self._map_title = map_title
        self._running: dict[UUID, _Running] = {}
        self._posted: dict[UUID, _Posted] = {}
        self._last_round: UUID | None = None  # while "the last round" can mean no other

    def record(self, result: Result) -> None:
        match result:
            case RoundStarted():
                started = _Running(result.mode, self._map_title(result.map), result.at)
                _remember(self._running, result.uid, started)
                self._last_round = None
            case RoundProgressed() if result.stats and result.uid in self._running:
                self._running[result.uid].stats = result.stats
            case RoundEnded() if running := self._running.pop(result.uid, None):
                self._last_round = None if self._running else result.uid
                if _counts(result):
                    self._announce(running, result)
            case RoundVoided():
                self._running.pop(result.uid, None)
                if posted := self._posted.pop(result.uid, None):
                    self._announce_void(posted, result)

    def standings(self, cup: Tournament, at: datetime) -> None:
        lines = [
            Message(
                "discord.cut_standing" if each.is_cut else "discord.standing",
                rank=each.rank,
                name=_escaped(each.name),
                points=str(each.points),
            )
            for each in cup.standings[:STANDINGS_LINES]
        ]
        if len(cup.standings) > STANDINGS_LINES:
            lines.append(Message("discord.more", count=len(cup.standings) - STANDINGS_LINES))
        if names := ", ".join(_escaped(each.name) for each in cup.champions):
            lines.insert(0, Message("discord.champion", name=names))
        self._post(Message("discord.standings", name=_escaped(cup.name)), lines, at)

    def _announce(self, running: _Running, ended: RoundEnded) -> None:
        game = self._games().get(running.mode) or GameInfo(running.mode, running.mode)
        stats = {name: str(rounded(n)) for name, n in (ended.stats or running.stats).items()}
        title = Message("discord.title")
        if game.name != HUNGER_GAMES:
            title = Message("discord.game_title", title=title, game=_escaped(game.title))
        own = self._own_headline(game, stats)
        headline = own or _headline(ended)
        lines = [headline, _summary(running, ended), *(() if own else _stat_lines(game, stats))]
        if self._post(title, [*lines, *_rankings(game, ended)], ended.at):
            _remember(self._posted, ended.uid, _Posted(title, headline, running.map, ended.at))

    def _own_headline(self, game: GameInfo, stats: Mapping[str, str]) -> Message | None:
        if game.post is None:
            return None
        given = {name: _escaped(v) if isinstance(v, str) else v for name, v in game.post.values}
        headline = Message(game.post.key, **{**given, **stats})
        words = str(self._render(headline))  # a key without a text is shown as it is
        missing = {words} if words == headline.key else placeholders(words)
        if missing:
            lacks = ", ".join(sorted(missing))
            log.warning(
                "The Discord post of %s lacks %s, so it is the usual one.", game.name, lacks
            )
        return None if missing else headline

    def _announce_void(self, posted: _Posted, voided: RoundVoided) -> None:
        if voided.uid == self._last_round:
            lines = [Message("discord.voided")]
        else:
            time = f"<t:{int(posted.at.timestamp())}:T>"  # which Discord shows in local time
            which = Message("discord.voided_round", map=_escaped(posted.map), time=time)
            lines = [which, Message("discord.voided_result", result=posted.headline)]
        self._last_round = None
        self._post(posted.title, lines, voided.at)

    def _post(self, title: Message, lines: Iterable[Message | None], at: datetime) -> bool:
        text = "\n".join(str(self._render(line)) if line else "" for line in lines)
        return self._send(Post(str(self._render(title)), text, at))


def _remember(known: dict[UUID, _T], uid: UUID, value: _T) -> None:
    known[uid] = value
    if len(known) > MAX_REMEMBERED:
        del known[next(iter(known))]


def _counts(ended: RoundEnded) -> bool:
    is_practice = any(standing.is_bot for standing in ended.standings)
    return ended.outcome not in (Outcome.INTERRUPTED, Outcome.CANCELLED) and not is_practice


def _headline(ended: RoundEnded) -> Message:
    winners = [standing for standing in ended.standings if standing.won]
    if not winners:
        return Message("discord.ended" if ended.outcome is Outcome.ENDED else "discord.draw")
    team = winners[0].team
    if team and all(winner.team == team for winner in winners):
        return Message("discord.team_won", team=_escaped(team), names=_names(winners))
    return Message("discord.won", name=_names(winners))


def _summary(running: _Running, ended: RoundEnded) -> Message:
    by_the_wall = (ended.at - running.started_at).total_seconds()
    return Message(
        "discord.summary",
        map=_escaped(running.map),
        length=clock_face(by_the_wall if ended.seconds is None else ended.seconds),
        players=len(ended.standings),
        kills=sum(standing.kills for standing in ended.standings),
    )


def _stat_lines(game: GameInfo, stats: Mapping[str, str]) -> Iterator[Message]:
    for name, heading in game.headings(stats):
        yield Message("discord.stat", heading=_escaped(heading), value=stats[name])


def _rankings(game: GameInfo, ended: RoundEnded) -> Iterator[Message | None]:
    ranked = sorted(ended.standings, key=lambda each: (-each.kills, each.name.lower()))
    places = [(each.placement, each) for each in ranked if each.placement]
    top_three = sorted({place for place, _ in places})[:3]
    podium = [(place, each) for top in top_three for place, each in places if place == top]
    if podium and ended.outcome is not Outcome.ENDED:
        has_kills = game.name == HUNGER_GAMES or ranked[0].kills
        key = "discord.place" if has_kills else "discord.place_without_kills"
        yield None
        for place, each in podium[:PODIUM_LINES]:
            yield Message(key, place=place, name=_escaped(each.name), kills=each.kills)
        if len(podium) > PODIUM_LINES:
            yield Message("discord.more", count=len(podium) - PODIUM_LINES)
    if killers := [each for each in ranked[:KILLERS] if each.kills]:
        yield None
        names = ", ".join(f"{_escaped(each.name)} ({each.kills})" for each in killers)
        yield Message("discord.most_kills", names=names)


def _names(standings: list[Standing]) -> str:
    return ", ".join(_escaped(standing.name) for standing in standings)


def _escaped(text: str) -> str:
    """Markdown, links, emoji and mentions all need punctuation, which a backslash disarms."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)
