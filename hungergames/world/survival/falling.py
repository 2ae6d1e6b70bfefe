"""Fall damage, by the server's own idea of where the ground is."""

import math

from hungergames.world.blocks.handler import SAFE_FALL, Landing, handler_of
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.fair_play import nearby, physics
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.happenings import Sound
from hungergames.world.state import Player
from hungergames.world.survival import surroundings

HONEY_TOP = 15 / 16
STALE_TICKS = 10
SPIKE_DISTANCE = 2.5  # the most that any block adds to a fall


def follow(player: Player, rise: float, may_land: bool = True) -> None:
    """Called after each move. A block that only the client sees does not end a fall."""
    vitals = player.vitals
    if vitals.fall_distance <= rise:
        vitals.fall_distance = 0.0
        return
    vitals.fall_distance -= rise
    if _felt(player, "slow_falling"):
        vitals.fall_distance = 0.0
    elif not nearby.around(player).is_plain:
        vitals.fall_distance *= _share_kept(player, rise)
    if player.on_ground and may_land:
        distance, vitals.fall_distance = vitals.fall_distance, 0.0
        if vitals.cushion_height is not None:
            distance = min(distance, vitals.cushion_height - player.position.y)
        if distance > 0:
            _land(player, distance)


def is_falling(player: Player) -> bool:
    """Really on the way down, as a critical hit needs: not hanging there, nor faking a hop."""
    motion = player.motion
    return (
        player.vitals.fall_distance > 0
        and not player.on_ground
        and not (player.pending_teleport or motion.was_set_back)
        and motion.is_natural
        and motion.rise <= 0
        and motion.ticks_behind <= STALE_TICKS
    )


def _share_kept(player: Player, rise: float) -> float:
    if surroundings.is_climbing(player) or surroundings.in_water(player):
        return 0.0
    if rise <= -1 and _crossed_a_catch(player, -rise):
        return 0.0
    share = 1.0
    for position, state in surroundings.touched(player):
        slides = state.name == "honey_block" and player.position.y < position.y + HONEY_TOP - 1e-5
        if handler_of(player.level, state).is_snare or slides:
            return 0.0
        if state.name == "lava":
            share = 0.5
    return share


def _crossed_a_catch(player: Player, drop: float) -> bool:
    """A fast fall can pass a block between two moves."""
    x, y, z = player.position.block
    heights = range(y + 1, math.floor(player.position.y + drop) + 1)
    states = (player.level.state_at(x, height, z) for height in heights)
    return any(each.has_water or "fall_damage_resetting" in each.block.tags for each in states)


def _felt(player: Player, effect: str) -> int:
    """A late move was made with the effects of its own time."""
    is_late = player.motion.lag.horizon < player.level.now - LAG_TICKS
    return physics.felt_level(player, effect) if is_late else player.effect_level(effect)


def _land(player: Player, distance: float) -> None:
    safe = SAFE_FALL + _felt(player, "jump_boost")
    most_extra = 0 if nearby.around(player).is_plain else SPIKE_DISTANCE
    if distance + most_extra <= safe or not player.is_vulnerable:
        return
    if not player.rules.fall_damage:
        return
    floor = surroundings.floor(player)
    landing, placer = handler_of(player.level, floor).landing(floor), None
    if landing.damage_factor > 1:  # a spike is the trap of whoever placed it
        placer = player.level.placers.get(player.position.above(-0.2).block)
        if not player.may_be_hurt_by(placer, directly=False):
            landing, placer = Landing(), None
    if amount := landing.damage(distance, safe):
        sound = "entity.player.big_fall" if amount > 4 else "entity.player.small_fall"
        player.level.show(Sound(sound, player.position, predicted_by=player))
        hurt(player, Damage(landing.damage_type, amount, placer))
