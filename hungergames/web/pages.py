"""Fills the templates. Every value is escaped, unless a template says otherwise."""

import zlib
from dataclasses import dataclass
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from hungergames.stats.reports import Placing, RoundReport, RoundSummary, Totals, clock

_MODES = {"hunger_games": "Hunger Games", "zombie_event": "Zombie event", "siege": "Siege"}
_OUTCOMES = {
    None: "In progress",
    "win": "Won",
    "draw": "Draw",
    "loss": "Lost",
    "cancelled": "Cancelled",
    "ended": "Ended early",
    "interrupted": "Interrupted",
}
# By vanilla damage type: what happened, and the word that leads to the killer.
_FATES = {
    ("player_attack", "mob_attack", "mace_smash", "spear"): ("was slain", "by"),
    ("arrow", "trident", "thrown"): ("was shot", "by"),
    ("fall", "ender_pearl", "stalagmite"): ("fell to their death", "fighting"),
    ("lava", "in_fire", "on_fire", "campfire", "hot_floor"): ("burned", "fighting"),
    ("drown",): ("drowned", "fleeing"),
    ("starve",): ("starved", "fighting"),
    ("explosion", "player_explosion"): ("was blown up", "by"),
    ("magic", "indirect_magic"): ("was killed with a potion", "by"),
    ("out_of_world",): ("fell into the void", "fighting"),
    ("outside_border",): ("died outside the border", "fighting"),
    ("infected",): ("was infected", "by"),
    ("left",): ("left the round", "fighting"),
    ("removed",): ("was taken out", "fighting"),
}
_HUE_COUNT = 8


class Pages:
    def __init__(self) -> None:
        self._templates = Environment(
            loader=PackageLoader("hungergames.web"),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters.update(
            clock=clock,
            fate=_fate,
            hue=lambda name: zlib.crc32(name.encode()) % _HUE_COUNT,
            link=_link,
            mode=lambda mode: _MODES.get(mode, mode),
            number="{:,}".format,
            outcome=lambda outcome: _OUTCOMES.get(outcome, outcome),
            seconds_played=_seconds_played,
            span=_span,
            timeline=_timeline,
        )
        for name in self._templates.list_templates():  # or a first visitor would cost a tick
            self._templates.get_template(name)

    def render(self, template: str, **values: object) -> str:
        return self._templates.get_template(f"{template}.html").render(values)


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


def _fate(cause: str, killer: str | None) -> str:
    other = ("was killed" if killer else "died", "by")
    what, joint = next((words for causes, words in _FATES.items() if cause in causes), other)
    return f"{what} {joint}" if killer else what


def _span(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{hours:,}h {minutes}m" if hours else f"{minutes}m {int(seconds) % 60}s"


def _link(player: Totals | Placing) -> str:
    return f"/players/{player.uuid if player.name_reused else quote(player.name, safe='')}"
