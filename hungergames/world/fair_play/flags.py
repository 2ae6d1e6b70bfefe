"""Tells the staff what a client keeps doing, with the evidence. Nobody is punished for it here."""

from functools import partial

from hungergames.api import events
from hungergames.core.text import plural
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks
from hungergames.world.fair_play.motion import Tally
from hungergames.world.state import Player

WINDOW_TICKS = to_ticks(10)
# How many in one window are more than a bad connection explains.
ENOUGH = {
    **dict.fromkeys(("fly", "speed", "slowdown", "walls", "timer", "hops", "hidden_block"), 3),
    **dict.fromkeys(("reach", "unseen_hit", "aim", "swing", "looting"), 4),
    "knockback": 2,
}


def note(player: Player, check: str, evidence: str) -> None:
    """At most one flag is raised for each check in a window. It counts all since the last."""
    if player.may_fly:
        return
    now, tally = player.level.now, player.motion.tallies.setdefault(check, Tally())
    if not tally.count or (tally.count < ENOUGH[check] and now - tally.since > WINDOW_TICKS):
        tally.count, tally.since = 0, now
    tally.count += 1
    tally.evidence, tally.noted_at = evidence, now
    if tally.count != ENOUGH[check]:
        return
    if now >= tally.quiet_until:
        _raise(player, check, tally)
    else:
        player.level.after(tally.quiet_until - now, partial(_raise, player, check, tally))


def note_once(player: Player, check: str, evidence: str) -> None:
    """For what an honest client's stall delivers many of in one tick."""
    tally = player.motion.tallies.get(check)
    if tally is None or tally.noted_at != player.level.now:
        note(player, check, evidence)


def _raise(player: Player, check: str, tally: Tally) -> None:
    level = player.level
    if player.motion.tallies.get(check) is not tally or player.id not in level.players:
        return
    seconds = max(round((tally.noted_at - tally.since) / TICKS_PER_SECOND), 1)
    summary = f"{plural(tally.count, 'time')} in {seconds} s, ping {player.latency_ms} ms"
    level.host.report(events.Flagged(player.public, check, f"{tally.evidence} ({summary})"))
    tally.count, tally.quiet_until = 0, level.now + WINDOW_TICKS
