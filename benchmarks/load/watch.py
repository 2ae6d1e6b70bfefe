"""How long one client waits from each move of another player to the next."""

from collections import defaultdict

import numpy as np

NEAREST = 32
AIM_DEGREES = 3
FIGHT_SECONDS = 5  # after a wound, given or taken
IN_VIEW = 48  # blocks
LONGEST_WAIT = 2.0  # is counted without its end, or someone who is never moved would not count
GROUPS = FOUGHT, NEAR, AIMED_AT, OTHERS = "fought", f"the {NEAREST} nearest", "aimed at", "others"


class Watch:
    """A wait counts for the first of the groups that the other player is in when it ends."""

    def __init__(self, player):
        self.waits = defaultdict(list)  # in seconds, by group
        self._player = player
        self._groups = {}  # these three are by entity id
        self._heard_at = {}
        self._fought_at = {}

    def look(self, now, neighbours):
        """Called on each of the client's ticks."""
        me, players = self._player, neighbours.players
        offsets = neighbours.offsets_from(me)
        distances = abs(offsets)
        is_aimed_at = (abs(np.angle(offsets / me.facing, deg=True)) < AIM_DEGREES).tolist()
        rows = distances.argsort()[: np.count_nonzero(distances < IN_VIEW)].tolist()
        rows = [row for row in rows if players[row] is not me] if me.is_free else []
        groups = {players[row].id: AIMED_AT if is_aimed_at[row] else OTHERS for row in rows}
        groups |= {players[row].id: NEAR for row in rows[:NEAREST]}
        self._fought_at = {id: at for id, at in self._fought_at.items() if now - at < FIGHT_SECONDS}
        self._groups = groups | dict.fromkeys(self._fought_at.keys() & groups, FOUGHT)
        self._heard_at = {id: self._heard_at.get(id, now) for id in groups}
        self.moved([id for id, at in self._heard_at.items() if now - at >= LONGEST_WAIT], now)

    def moved(self, ids, now):
        groups, heard_at, waits = self._groups, self._heard_at, self.waits
        for id in ids:
            if id in heard_at and now > heard_at[id]:
                waits[groups[id]].append(now - heard_at[id])
                heard_at[id] = now

    def wounded(self, victim, attacker, now):
        if self._player.id in (victim, attacker):
            self._fought_at[attacker if victim == self._player.id else victim] = now

    def clear(self):
        self.waits.clear()


def staleness(watches):
    waits = {group: [w for each in watches for w in each.waits[group]] for group in GROUPS}
    parts = (
        f"{group} {1000 * np.mean(each):.0f}, {1000 * np.percentile(each, 99):.0f}"
        for group, each in waits.items()
        if each
    )
    return f"ms between moves (mean, p99): {'; '.join(parts)}"
