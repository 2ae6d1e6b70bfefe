"""Who is sent an invisible player: only those whose game would show some sign of them."""

import math
from collections.abc import Set

from hungergames.view.watcher import Watcher
from hungergames.world.fair_play import nearby
from hungergames.world.items import power_ups
from hungergames.world.state import Player

PARTICLE_RANGE = 32
# Near enough to be hit or bumped by the time that the client hears, and then far enough again.
WITHIN_REACH, OUT_OF_REACH = 4.5, 5.5


def audience(player: Player, watchers: Set[Watcher], shown_to: Set[Watcher]) -> Set[Watcher]:
    if _shows_at_any_distance(player):
        return watchers
    least = PARTICLE_RANGE if _gives_off_particles(player) else 0
    return {
        each
        for each in watchers
        if math.dist(each.player.position, player.position)
        <= max(least, OUT_OF_REACH if each in shown_to else WITHIN_REACH)
        or _sees_invisible(each.player, player)
    }


def _shows_at_any_distance(player: Player) -> bool:
    vitals = player.vitals
    is_lit = "glowing" in vitals.effects or vitals.fire_ticks > 0
    return bool(is_lit or any(player.inventory.equipped()) or player.vehicle or player.fight.spin)


def _gives_off_particles(player: Player) -> bool:
    """The swirls of other effects, the dust of a sprint, or a swimmer's bubbles."""
    if len(player.vitals.effects) > 1 or player.sprinting:
        return True
    return any(player.motion.stride) and nearby.around(player).is_wet


def _sees_invisible(viewer: Player, player: Player) -> bool:
    if viewer.is_spectator or viewer.is_mate_of(player) or player.id in viewer.outlined:
        return True
    return player in power_ups.revealed_to(viewer)
