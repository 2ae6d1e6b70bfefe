"""Who is sent an invisible player: only those whose game would show some sign of them."""

from hungergames.view.audience import Audience, Group
from hungergames.world.fair_play import nearby
from hungergames.world.items import power_ups
from hungergames.world.state import Player

PARTICLE_RANGE = 32
# Near enough to be hit or bumped by the time that the client hears, and then far enough again.
WITHIN_REACH, OUT_OF_REACH = 4.5, 5.5


def viewers(player: Player, audience: Audience, watchers: Group, shown_to: Group) -> Group:
    if _shows_at_any_distance(player):
        return watchers
    here, least = player.position, PARTICLE_RANGE if _gives_off_particles(player) else 0
    near = audience.within(max(least, WITHIN_REACH), here)
    near |= shown_to & audience.within(OUT_OF_REACH, here)
    far = audience.where(watchers & ~near, lambda each: _sees_invisible(each.player, player))
    return watchers & near | far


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
