"""Fire, lava, drowning, suffocation, the void and the border."""

from math import floor

from hungergames.core.geometry import ZERO, BlockPos
from hungergames.core.items import EquipmentSlot
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.world.blocks.handler import BlockHandlers, handler_of
from hungergames.world.combat import death
from hungergames.world.combat.damage import Damage, hurt, ignite
from hungergames.world.fair_play import nearby
from hungergames.world.fair_play.lag import LAG_TICKS, ticks_to_obey
from hungergames.world.items.equipment import enchantment_in
from hungergames.world.player_parts import MAX_AIR
from hungergames.world.projectiles.motion import VOID_Y
from hungergames.world.state import Player
from hungergames.world.survival import surroundings

LEAST_MOTION = 0.003  # for a bush to prick
CATCH_FIRE_TICKS = 20  # in flames; lava sets fire at once


def tick(player: Player) -> None:
    motion = player.motion
    if motion.lag.is_stalled and any(motion.stride) and _is_at_risk(player):
        motion.hazard_ticks_owed += 1  # they were passing through, and may be out by now
    else:
        if motion.hazard_ticks_owed:
            settle(player, motion.lag.missed_ticks)
        _feel_blocks(player)
    if player.vitals.fire_ticks:
        _burn(player)
    if not player.fight.blames:
        _drift(player)
    _stay_inside(player)
    if player.position.y < VOID_Y:
        hurt(player, Damage("out_of_world", 4))


def check_height(player: Player) -> None:
    height = player.rules.deadly_below
    if height is not None and player.position.y < height and player.can_die:
        death.die_unless_cancelled(player, "out_of_world")


def catch_up(player: Player) -> None:
    """One tick that a stalled client has spent here, and only now tells of."""
    player.motion.hazard_ticks_owed = max(player.motion.hazard_ticks_owed - 1, 0)
    if _is_at_risk(player):
        player.fight.hurt_at -= 1  # or one blow's immunity would cover them all
    _feel_blocks(player)


def settle(player: Player, still_expected: int = 0) -> None:
    """The ticks that no late move will account for were spent where the player is."""
    while player.motion.hazard_ticks_owed > still_expected:
        catch_up(player)


def _is_at_risk(player: Player) -> bool:
    harmful = player.level.system(BlockHandlers).harmful_states
    is_near_harm = not nearby.around(player).states.isdisjoint(harmful)
    return is_near_harm or player.vitals.air < MAX_AIR


def _feel_blocks(player: Player) -> None:
    felt = player.level.system(BlockHandlers).harmful_or_snaring_states
    near = nearby.around(player)
    if near.states.isdisjoint(felt):
        player.vitals.ticks_in_flames = 0
    else:
        _touch(player)
    is_in_the_open = near.is_plain and near.top <= player.position.y
    if player.vitals.air < MAX_AIR or not is_in_the_open:
        _breathe(player)


def _touch(player: Player) -> None:
    vitals, is_in_flames = player.vitals, False
    for position, state in surroundings.touched(player):
        handler, placer = handler_of(player.level, state), player.level.placers.get(position)
        hazard = handler.hazard
        # Only once, so that it does not take the kill from whoever strikes the one who is stuck.
        if handler.is_snare and placer and placer.uuid not in player.fight.blames:
            player.blame(placer)
        if hazard is None or hazard.is_underfoot or state.properties.get("lit") == "false":
            continue
        if hazard.needs_motion and (state.properties.get("age") == "0" or not _is_moving(player)):
            continue
        is_lava = state.name == "lava"
        if is_lava and player.position.y >= surroundings.fluid_top(player.level, position, state):
            continue
        if not player.may_be_hurt_by(placer, directly=False):
            continue
        is_in_flames |= hazard.fire_seconds > 0
        if is_lava or vitals.fire_ticks or vitals.ticks_in_flames >= CATCH_FIRE_TICKS:
            ignite(player, hazard.fire_seconds)
        hurt(player, Damage(hazard.damage_type, hazard.amount, placer))
    vitals.ticks_in_flames = vitals.ticks_in_flames + 1 if is_in_flames else 0
    if player.on_ground and not player.sneaking:
        underfoot = player.position.above(-0.2).block
        hazard = handler_of(player.level, player.level.state_at(*underfoot)).hazard
        if hazard and hazard.is_underfoot:
            placer = player.level.placers.get(underfoot)
            hurt(player, Damage(hazard.damage_type, hazard.amount, placer))


def _is_moving(player: Player) -> bool:
    """A client that stops says nothing, so this goes by where it was on the tick before."""
    trail = player.motion.trail
    step = player.position - trail[-2] if len(trail) > 1 else ZERO
    return max(abs(step.x), abs(step.z)) >= LEAST_MOTION


def _is_being_shoved(player: Player, cell: tuple[int, int, int]) -> bool:
    """Out of a block that a piston has brought, by their own clock."""
    since = player.motion.lag.horizon + LAG_TICKS - 2 * ticks_to_obey(player.latency_ms)
    return any(each.name == "moving_piston" for each in player.level.edits.former(cell, since))


def _drift(player: Player) -> None:
    """Whoever's current sweeps a player to their death has the kill, unless someone else has."""
    if nearby.around(player).has_current:
        player.blame(player.level.placers.get(player.position.block))


def _burn(player: Player) -> None:
    vitals = player.vitals
    if surroundings.in_water(player):
        vitals.fire_ticks = 0
    else:
        if vitals.fire_ticks % TICKS_PER_SECOND == 0:
            hurt(player, Damage("on_fire", 1))
        vitals.fire_ticks -= 1


def _breathe(player: Player) -> None:
    vitals = player.vitals
    x, y, z = player.position
    cell = floor(x), floor(y + player.eye_height), floor(z)
    at_eyes = player.level.state_at(*cell)
    smothers = (
        at_eyes.is_full and "leaves" not in at_eyes.block.tags and "glass" not in at_eyes.name
    )
    if smothers and not _is_being_shoved(player, cell):
        hurt(player, Damage("in_wall", 1, player.level.placers.get(BlockPos(*cell))))
    holds_breath = at_eyes.has_water and at_eyes.name != "bubble_column"
    if not holds_breath or not surroundings.eyes_in_water(player):
        vitals.air = min(vitals.air + 4, MAX_AIR)
    elif not player.effect_level("water_breathing"):
        respiration = enchantment_in(player, EquipmentSlot.HEAD, "respiration")
        vitals.air -= player.level.random.randrange(respiration + 1) == 0
        if vitals.air <= -TICKS_PER_SECOND:
            vitals.air = 0
            hurt(player, Damage("drown", 2, player.level.placers.get(BlockPos(*cell))))


def _stay_inside(player: Player) -> None:
    level, vitals = player.level, player.vitals
    if level.border.contains(player.position, level.now):
        vitals.ticks_outside = 0
        return
    vitals.ticks_outside += 1
    if vitals.ticks_outside % TICKS_PER_SECOND == 0:
        hurt(player, Damage("outside_border", level.border.damage))
