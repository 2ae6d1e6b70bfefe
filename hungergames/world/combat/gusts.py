"""A burst of wind, from a wind charge or a mace. It throws people about and breaks nothing."""

from hungergames.api import events
from hungergames.core.geometry import FULL_BLOCK, Box, Face, Vec3
from hungergames.world import mobs
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import handler_of
from hungergames.world.blocks.table import one_of
from hungergames.world.combat.blast import FADE_PER_STEP, STEP, STRENGTH_SPREAD, Blast
from hungergames.world.combat.explosions import Tnt, knockback_share
from hungergames.world.fair_play import nearby
from hungergames.world.happenings import Gusted
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.items.equipment import HANDS
from hungergames.world.state import Level, Player

REACH_PER_POWER = (1 + STRENGTH_SPREAD) * STEP / FADE_PER_STEP  # no block weakens it

_is_blown = one_of("#doors #trapdoors #fence_gates #buttons lever")


def burst(level: Level, center: Vec3, power: float, strength: float, by: Player | None) -> None:
    blast = Blast(level, center, power)
    level.show(Gusted(center, power))
    for player in level.active_players():
        is_fair_game = player is by or player.may_be_hurt_by(by)
        if is_fair_game and not player.vehicle and (impact := blast.impact_on(player)) > 0:
            _throw(player, center, impact * blast.exposure(player.box) * strength, by)
    for mob in mobs.living(level):
        if (impact := blast.impact_on(mob)) > 0:
            mob.knock_back(mob.position - center, impact * blast.exposure(mob.box) * strength)
    for entity in level.entities.values():
        if isinstance(entity, Tnt | DroppedItem) and (impact := blast.impact_on(entity)) > 0:
            entity.velocity += (entity.position - center).unit() * (impact * strength)
            entity.revision += 1
    if by and by.is_active:
        _trigger_blocks(level, center, power * REACH_PER_POWER, by)


def cushion(player: Player) -> None:
    """Their next fall hurts only for the part of it that is below where they are now."""
    player.vitals.cushion_height = player.position.y
    player.vitals.cushioned_at = player.level.now


def tick(player: Player) -> None:
    """A cushion lasts until its player has surely felt the push, and come to rest."""
    vitals = player.vitals
    is_old = vitals.cushion_height is not None and vitals.cushioned_at < player.motion.lag.horizon
    if is_old and (player.on_ground or nearby.around(player).lift):
        vitals.cushion_height = None


def _throw(player: Player, center: Vec3, impact: float, by: Player | None) -> None:
    if (impact := impact * knockback_share(player)) > 0 and not player.flying:
        player.impel((player.eyes - center).unit() * impact)
        player.blame(by)
        cushion(player)
        if player.velocity.y > 0:
            player.vitals.fall_distance = 0.0


def _trigger_blocks(level: Level, center: Vec3, reach: float, by: Player) -> None:
    """As if its maker had clicked each door, button and lever."""
    for position, state in list(level.states_in(Box(*center, *center).grown(reach, reach, reach))):
        facts = state.properties
        is_held = facts.get("powered") == "true" and state.name != "lever"
        if not _is_blown(state.block) or is_held or facts.get("half") == "upper":
            continue
        use = handler_of(level, state).use
        if (
            use
            and center.distance(FULL_BLOCK.moved(*position).nearest(center)) <= reach
            and level.border.contains(position.center, level.now)
            and level.host.fire(events.UsingBlock(by.public, position, state.name))
            and level.state_at(*position) is state
        ):
            use(Click(by, HANDS[0], position, Face.up, Vec3(0.5, 0.5, 0.5)))
