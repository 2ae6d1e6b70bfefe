"""Fills the templates. Every value is escaped, unless a template says otherwise."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hungergames.core.game_info import GameInfo, Games
from hungergames.core.live import LiveRound
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.ticks import clock_face
from hungergames.stats.reports import Found, Placing, RoundSummary, Totals
from hungergames.web import arena_view, wording
from hungergames.web.game_templates import PARTS, GameTemplates

_HUE_COUNT = 8
_MOST_CACHED_PLAYERS = 2048


class Pages:
    def __init__(self, games: Games, map_title: Callable[[str], str]) -> None:
        self._games = games
        self._templates = Environment(
            loader=PackageLoader("hungergames.web"),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._own = GameTemplates(self._templates)
        self._panels: dict[int | None, tuple[object, Markup]] = {}  # by arena
        self._templates.filters.update(
            by_event=arena_view.by_event,
            clock=clock_face,
            frame=arena_view.frame,
            hue=lambda name: zlib.crc32(name.encode(errors="replace")) % _HUE_COUNT,
            link=self.link,
            map_title=map_title,
            markers=arena_view.markers,
            number=wording.number,
            outcome=wording.outcome,
            place_of_death=wording.place_of_death,
            seconds_played=_seconds_played,
            segment=_segment,
            several_winners=wording.several_winners,
            sole_victor=wording.sole_victor,
            span=wording.span,
            usual_fate=wording.fate,
            why_not_counted=wording.why_not_counted,
        )
        self._templates.globals.update(
            HUNGER_GAMES=HUNGER_GAMES,
            game_of=self.game,
            headings=self._headings,
            cached_live_player=lru_cache(_MOST_CACHED_PLAYERS)(self._live_player),
            own_part=self._own_part,
        )
        for name in self._templates.list_templates():  # or a first visitor would cost a tick
            self._templates.get_template(name)
        for game in games().values():
            for part in PARTS:
                self._own.get(game, part)

    def render(self, template: str, **values: object) -> str:
        return self._templates.get_template(f"{template}.html").render(values)

    def live(self, rounds: Sequence[LiveRound]) -> Markup:
        """Every visitor asks for this every few seconds, so the last panels are kept."""
        last, self._panels = self._panels, {}
        for live in rounds:
            game = self.game(live.mode) if live.mode and live.phase != "waiting" else None
            key = live, game, game and self._own.get(game, "live")
            if live.arena not in last or last[live.arena][0] != key:
                own = game and self._own.fill(game, "live", live=live)
                last[live.arena] = key, own or Markup(self.render("live", live=live))
            self._panels[live.arena] = last[live.arena]
        return Markup().join(panel for _, panel in self._panels.values())

    def game(self, mode: str) -> GameInfo:
        """A game whose plugin is gone goes by its mode."""
        title = "Hunger Games" if mode == HUNGER_GAMES else mode
        return self._games().get(mode) or GameInfo(mode, title)

    @staticmethod
    def link(player: Totals | Placing | Found) -> str:
        return f"/players/{player.uuid if player.name_reused else _segment(player.name)}"

    def _live_player(self, name: str, team: str | None, kills: int) -> Markup:
        """Cached, since the live panel is filled on the game's thread every second."""
        parts: Any = self._templates.get_template("parts.html").module
        return Markup(parts.live_player(name, team, kills))

    def _own_part(self, mode: str | None, part: str, **values: object) -> Markup:
        return self._own.fill(self.game(mode), part, **values) if mode else Markup()

    def _headings(self, mode: str, stats: Iterable[Mapping[str, object]]) -> list[tuple[str, str]]:
        return self.game(mode).headings({name for each in stats for name in each})


def _seconds_played(summary: RoundSummary) -> float | None:
    """Rounds from before the clock was stored go by the time of day."""
    if not summary.ended_at:
        return None
    by_the_wall = (summary.ended_at - summary.started_at).total_seconds()
    return by_the_wall if summary.seconds is None else summary.seconds


def _segment(text: str) -> str:
    """As one part of an address."""
    return quote(text, safe="", errors="replace")
