"""How long one client waits from each move of another player to the next."""

import math
from collections import defaultdict

NEAREST = 32
AIM_DEGREES = 3
GROUPS = (f"the {NEAREST} nearest", "aimed at", "others")


class Watch:
    def __init__(self, player):
        self.waits = defaultdict(list)  # in seconds, by group
        self._player = player
        self._groups = {}  # by entity id
        self._heard_at = {}
        self._now = 0.0

    def look(self, now, players):
        """Called on each of the client's ticks."""
        me, self._now = self._player, now
        others = [each for each in players if each is not me and not each.is_dead]
        others.sort(key=lambda each: math.hypot(each.x - me.x, each.z - me.z))
        self._groups = {each.id: GROUPS[0] for each in others[:NEAREST]}
        for each in others[NEAREST:]:
            bearing = math.degrees(math.atan2(me.x - each.x, each.z - me.z))
            is_aimed_at = abs(math.remainder(bearing - me.yaw, 360)) < AIM_DEGREES
            self._groups[each.id] = GROUPS[1] if is_aimed_at else GROUPS[2]

    def moved(self, id):
        if id in self._groups and id in self._heard_at:
            self.waits[self._groups[id]].append(self._now - self._heard_at[id])
        self._heard_at[id] = self._now

    def clear(self):
        self.waits.clear()
        self._heard_at.clear()
