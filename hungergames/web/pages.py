"""Fills the templates. Every value is escaped, unless a template says otherwise."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hungergames.core.results import HUNGER_GAMES, GameInfo, Games, LiveRound
from hungergames.stats.reports import Placing, RoundReport, RoundSummary, Totals, clock
from hungergames.web import wording
from hungergames.web.game_templates import PARTS, GameTemplates

_HUE_COUNT = 8


class Pages:
    def __init__(self, games: Games) -> None:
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
            clock=clock,
            hue=lambda name: zlib.crc32(name.encode(errors="replace")) % _HUE_COUNT,
            link=_link,
            number=wording.number,
            outcome=wording.outcome,
            seconds_played=_seconds_played,
            several_winners=wording.several_winners,
            sole_victor=wording.sole_victor,
            span=wording.span,
            timeline=_timeline,
            usual_fate=wording.fate,
        )
        self._templates.globals.update(
            HUNGER_GAMES=HUNGER_GAMES,
            game_of=self.game,
            headings=self._headings,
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

    def _own_part(self, mode: str | None, part: str, **values: object) -> Markup:
        return self._own.fill(self.game(mode), part, **values) if mode else Markup()

    def _headings(self, mode: str, stats: Iterable[Mapping[str, object]]) -> list[tuple[str, str]]:
        return self.game(mode).headings({name for each in stats for name in each})


@dataclass(frozen=True)
class _Moment:
    seconds: float
    player: Placing
    remaining: int


def _timeline(report: RoundReport) -> list[_Moment]:
    def seconds(player: Placing) -> float:
        # Someone who was added late has been alive for less than the round's time.
        if player.died_at is None:
            return player.seconds_alive
        return (player.died_at - report.started_at).total_seconds()

    fallen = sorted((p for p in reversed(report.players) if p.death_cause), key=seconds)
    return [
        _Moment(seconds(player), player, report.player_count - count)
        for count, player in enumerate(fallen, 1)
    ]


def _seconds_played(summary: RoundSummary) -> float | None:
    return None if not summary.ended_at else (summary.ended_at - summary.started_at).total_seconds()


def _link(player: Totals | Placing) -> str:
    return f"/players/{player.uuid if player.name_reused else quote(player.name, safe='')}"
