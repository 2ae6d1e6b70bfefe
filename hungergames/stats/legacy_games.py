"""The columns and keys that release 0.1.0 had for the siege and the zombie event alone.

This is the only place in stats/, web/ and cli/ that knows them by name. No new game belongs here.
"""

import json
from collections.abc import Mapping
from dataclasses import replace

from hungergames.core.results import RoundEnded

DAYS = "days"  # a round's stat that also has a column in `rounds`, and a key in JSON
LIVE_KEYS = ("day", "zombies")  # figures that also have a key in /api/live


_ZOMBIE_EVENT = ("name", "team", "won", "deaths", "kills", "seconds_alive", "death_cause", "killer")
# Of `hungergames stats --round`, by mode: the table's columns, and those of CSV.
ROUND_COLUMNS = {
    "siege": (("name", "seconds_alive"), ("name", "seconds_alive", DAYS, "uuid")),
    "zombie_event": (_ZOMBIE_EVENT, (*_ZOMBIE_EVENT, "uuid")),
}


def days_column(stats: Mapping[str, float]) -> int | None:
    days = stats.get(DAYS)
    return int(days) if days is not None and abs(days) < 2**31 else None


def with_days(ended: RoundEnded, journal_line: bytes) -> RoundEnded:
    """A siege's days were a field of its last record. Raises ValueError."""
    match json.loads(journal_line)["result"].get(DAYS):
        case None:
            return ended
        case int(days):
            return replace(ended, stats={DAYS: days, **ended.stats})
    raise ValueError("days must be a whole number")
