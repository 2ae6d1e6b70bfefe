"""The site's usual words and forms for stored values."""

import math

from hungergames.core.tournaments import TournamentRound
from hungergames.stats.reports import Placing, RoundSummary, rounded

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
    ("arrow", "trident", "thrown", "wind_charge"): ("was shot", "by"),
    ("fall", "ender_pearl", "stalagmite"): ("fell to their death", "fighting"),
    ("lava", "in_fire", "on_fire", "campfire", "hot_floor"): ("burned", "fighting"),
    ("drown",): ("drowned", "fleeing"),
    ("starve",): ("starved", "fighting"),
    ("explosion", "player_explosion", "fireworks"): ("was blown up", "by"),
    ("magic", "indirect_magic"): ("was killed with a potion", "by"),
    ("out_of_world",): ("fell into the void", "fighting"),
    ("outside_border",): ("died outside the border", "fighting"),
    ("left",): ("left the round", "fighting"),
    ("disqualified",): ("was disqualified", "while fighting"),
    ("removed",): ("was removed from the round by staff", "while fighting"),
}
_VAGUE_CAUSES = ("generic", "generic_kill")
_WINNERS_NAMED = 3


def outcome(stored: str | None) -> str | None:
    return _OUTCOMES.get(stored, stored)


def fate(cause: str, killer: str | None) -> str:
    """The words between a player's name and their killer's."""
    for causes, (what, joint) in _FATES.items():
        if cause in causes:
            return f"{what} {joint}" if killer else what
    how = "" if cause in _VAGUE_CAUSES else f" ({cause.replace('_', ' ')})"
    return f"was killed{how} by" if killer else f"died{how}"


def why_not_counted(summary: RoundSummary | TournamentRound) -> str | None:
    reasons = {
        "voided": summary.voided,
        "practice": summary.practice,
        "interrupted": summary.outcome == "interrupted",
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def place_of_death(player: Placing) -> str:
    """The block, as F3 shows it."""
    place = player.death_x, player.death_y, player.death_z
    return ", ".join(str(math.floor(each)) for each in place if each is not None)


def sole_victor(summary: RoundSummary) -> str | None:
    """The one player or team that won."""
    alone = summary.winners[0] if len(summary.winners) == 1 else None
    return summary.winner or summary.winning_team or alone


def several_winners(summary: RoundSummary) -> str | None:
    names = summary.winners
    if len(names) > _WINNERS_NAMED:
        return f"{len(names):,} players"
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else None


def number(value: float) -> str:
    return f"{rounded(value):,}"


def span(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{hours:,}h {minutes}m" if hours else f"{minutes}m {int(seconds) % 60}s"
