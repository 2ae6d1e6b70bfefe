"""Riptide: in water or rain, a trident throws its holder, who strikes the first one they meet."""

from hungergames.core.geometry import MAX_Y, Box, Vec3
from hungergames.world import collision, mobs
from hungergames.world.combat.damage import Damage, apply_thorns, hurt
from hungergames.world.fair_play import nearby, physics
from hungergames.world.happenings import Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import Spin, Using
from hungergames.world.state import Player

WIND_UP_TICKS = 10
SPEED, SPEED_PER_LEVEL = 0.75, 0.75
DAMAGE = 8.0
TOUCH = 0.01


def is_possible(player: Player) -> bool:
    return not player.vehicle and (nearby.around(player).is_wet or _is_in_rain(player))


def launch(player: Player, using: Using) -> None:
    """The client has already leapt by itself, if it has counted enough of its own ticks."""
    level, fight, rank = player.level, player.fight, using.stack.level_of("riptide")
    held_for = player.client_ticks - fight.wound_up_at or level.now - using.since
    moves_since = physics.SPIN_TICKS - player.motion.spin_moves
    is_rested = max(level.now - fight.spun_at, moves_since) >= WIND_UP_TICKS
    if held_for < WIND_UP_TICKS or not (is_rested and is_possible(player)):
        return
    physics.expect_spin(player, player.gaze * (SPEED + SPEED_PER_LEVEL * rank))
    fight.spun_at, fight.spin = level.now, Spin(using.hand, player.position)
    sound = f"item.trident.riptide_{min(rank, 3)}"
    level.show(Sound(sound, player.position, predicted_by=player))
    equipment.wear(player, using.hand, 1)


def tick(player: Player) -> None:
    level, fight, spin = player.level, player.fight, player.fight.spin
    if spin is None:
        return
    has_moved = spin.last_place != player.position
    is_stopped = has_moved and not collision.is_free(level, player.box.grown(TOUCH, 0, TOUCH))
    is_over = is_stopped or level.now - fight.spun_at >= physics.SPIN_TICKS
    if not player.is_active or _strike(player, spin) or is_over:
        fight.spin = None
    else:
        spin.last_place = player.position


def _strike(player: Player, spin: Spin) -> bool:
    level, start = player.level, spin.last_place
    before = Box.standing_at(start, player.width, player.height)
    swept = before.joined(player.box)
    others = [
        *(each for each in level.active_players() if each.may_be_hurt_by(player)),
        *mobs.living(level),
    ]
    met = [
        each
        for each in others
        if each is not player and each.box.overlaps(swept) and _is_open(player, each.box)
    ]
    victim = min(met, key=lambda each: each.position.distance(start), default=None)
    blow = Damage("player_attack", DAMAGE, player, origin=start)
    if isinstance(victim, mobs.Mob):
        victim.hurt(DAMAGE, "player_attack", player, start)
    elif isinstance(victim, Player) and hurt(victim, blow):
        apply_thorns(victim, player)
    if victim and (trident := player.inventory[spin.hand]) and trident.item == "trident":
        equipment.wear(player, spin.hand, 1)
    return victim is not None


def _is_open(player: Player, target: Box) -> bool:
    """The space that a fast move sweeps may take in the far side of a corner."""
    middle = player.position.above(player.height / 2)
    inside = target.grown(-TOUCH, -TOUCH, -TOUCH)
    return collision.cast(player.level, middle, inside.nearest(middle)) is None


def _is_in_rain(player: Player) -> bool:
    head = player.position.above(player.height)
    sky = Vec3(head.x, max(MAX_Y + 1.0, head.y), head.z)
    return player.level.weather != "clear" and not collision.cast(player.level, head, sky)
