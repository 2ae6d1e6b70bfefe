"""What dispensers and droppers do on a signal. A thing to dispense has one entry in _USES."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from hungergames.core.geometry import FULL_BLOCK, BlockPos, Face, Vec3
from hungergames.core.items import ARMOR_SLOTS, ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.items import item
from hungergames.world.blocks import buckets, containers, fire, rights, signals, sounds, updates
from hungergames.world.blocks.liquids import WATER
from hungergames.world.blocks.states import facing, is_set, with_flag
from hungergames.world.blocks.ticks import SPAWN, BlockTicks
from hungergames.world.combat import explosions
from hungergames.world.happenings import Particles
from hungergames.world.items import bows, equipment
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.projectiles import thrown
from hungergames.world.projectiles.arrows import Arrow
from hungergames.world.projectiles.fireballs import Fireball
from hungergames.world.projectiles.flight import SCATTER, Muzzle, Projectile
from hungergames.world.projectiles.rockets import Rocket
from hungergames.world.projectiles.wind_charges import WindCharge
from hungergames.world.state import Level, Player

DELAY = 4
MOUTH = 0.7  # from the block's middle
SPREAD = 6.0

Launch = Callable[[Muzzle, Vec3, ItemStack], Projectile]


@dataclass(frozen=True)
class Shot:
    level: Level
    position: BlockPos
    way: Face
    stack: ItemStack  # one item
    by: Player | None

    @property
    def front(self) -> BlockPos:
        return self.position.beside(self.way)

    @property
    def mouth(self) -> Vec3:
        return self.position.center + Vec3(*self.way.value) * MOUTH

    def may_place(self, block: str) -> bool:
        """The map's own do as they were built to. A player's obeys the rules for building."""
        level, rules = self.level, self.level.rules
        is_allowed = self.position not in level.placers or (
            rules.may_place(block) and not rights.is_too_high(level, self.front, rules.max_height)
        )
        return is_allowed and rights.is_inside_border(level, self.front)


Use = Callable[[Shot], ItemStack | None]
"""Returns what the dispenser keeps in place of the item: the item itself if nothing came of it."""


def follow_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    """As in vanilla, what would power the block above counts too."""
    state, ticks = level.states[position], level.system(BlockTicks)
    is_powered = any(signals.is_powered(level, at) for at in (position, position.beside(Face.up)))
    if is_powered != is_set(state, "triggered"):
        level.set_state(position, with_flag(state, "triggered", is_powered))
        if is_powered and not ticks.is_preserved:
            ticks.schedule(position, DELAY, _fire, signals.owner_of_trap(level, position, by))


def _fire(level: Level, position: BlockPos, by: Player | None) -> None:
    state, slots = level.states[position], containers.slots_at(level, position)
    filled = [(index, stack) for index, stack in enumerate(slots) if stack]
    if filled:
        index, stack = level.random.choice(filled)
        shot = Shot(level, position, facing(state), replace(stack, count=1), by)
        level.system(BlockTicks).spend(SPAWN)
        kept = _use_of(state.name, shot)(shot)
        if kept is not shot.stack:
            slots[index] = stack.with_count(stack.count - 1) or kept
            if kept and stack.count > 1 and containers.insert(level, position, kept, Face.up):
                _drop(replace(shot, stack=kept))
            containers.changed(level, position)
            sounds.play(level, position, "block.dispenser.dispense")
            level.show(Particles("smoke", shot.mouth, 10, Vec3(0.15, 0.15, 0.15), 0.02))
            return
    sounds.play(level, position, "block.dispenser.fail", 1.0, 1.2)


def _use_of(block: str, shot: Shot) -> Use:
    stack = shot.stack
    if block == "dropper":
        return _insert_or_drop
    if not stack.is_vanilla:
        return _drop
    if use := _USES.get(stack.item):
        is_harmless = use is _scoop or buckets.CONTENTS.get(stack.item) is WATER
        return use if is_harmless or signals.is_armed(shot.level) else lambda shot: shot.stack
    return _equip if item(stack.item).slot in ARMOR_SLOTS else _drop


def _drop(shot: Shot) -> None:
    level, way = shot.level, Vec3(*shot.way.value)
    toss = (way.horizontal * level.random.uniform(0.2, 0.3)).above(0.2)
    velocity = toss + _scatter(level, SPREAD)
    entity = DroppedItem(level, shot.mouth.above(-0.15), velocity, shot.stack, 0)
    entity.sender = shot.by
    level.spawn(entity)


def _insert_or_drop(shot: Shot) -> ItemStack | None:
    if containers.at(shot.level, shot.front):
        return containers.insert(shot.level, shot.front, shot.stack, shot.way.opposite)
    _drop(shot)
    return None


def _equip(shot: Shot) -> None:
    slot, space = item(shot.stack.item).slot, FULL_BLOCK.moved(*shot.front)
    for player in shot.level.active_players():
        is_free = slot and player.inventory[slot] is None and player.rules.move_items
        is_allowed = not shot.stack.level_of("binding_curse") or player.may_be_hurt_by(shot.by)
        if slot and is_free and is_allowed and space.overlaps(player.box):
            player.inventory[slot] = shot.stack
            return
    _drop(shot)


def _shoot(launch: Launch, speed: float, spread: float, shot: Shot) -> None:
    level = shot.level
    velocity = (Vec3(*shot.way.value) + _scatter(level, spread)) * speed
    level.spawn(launch(Muzzle(level, shot.mouth.above(0.1), shot.by), velocity, shot.stack))


def _arrow(muzzle: Muzzle, velocity: Vec3, stack: ItemStack) -> Projectile:
    return Arrow(muzzle, velocity, stack, ItemStack("dispenser"), is_critical=False, is_spare=False)


def _thrown(muzzle: Muzzle, velocity: Vec3, stack: ItemStack) -> Projectile:
    return thrown.Thrown(muzzle, stack, velocity)


def _prime(shot: Shot) -> ItemStack | None:
    if not shot.may_place("tnt"):
        return shot.stack
    shot.level.spawn(explosions.Tnt(shot.level, shot.front.floor, shot.by, explosions.FUSE))
    sounds.play(shot.level, shot.front, "entity.tnt.primed")
    return None


def _ignite(shot: Shot) -> ItemStack | None:
    if shot.level.states[shot.front].name == "tnt":
        explosions.prime(shot.level, shot.front, shot.by)
    elif not fire.ignite(shot.level, shot.front, shot.by):
        return shot.stack
    # A copy, since the stack itself would mean that nothing happened.
    return equipment.damaged(replace(shot.stack), 1, shot.level.random)


def _pour(shot: Shot) -> ItemStack | None:
    liquid = buckets.CONTENTS[shot.stack.item]
    is_poured = shot.may_place(liquid.name) and buckets.empty_into(
        shot.level, shot.front, liquid, shot.by
    )
    return ItemStack("bucket") if is_poured else shot.stack


def _place_snow(shot: Shot) -> ItemStack | None:
    level, snow = shot.level, {shot.front: blocks.state("powder_snow")}
    has_room = level.states[shot.front].is_air and shot.may_place("powder_snow")
    is_placed = has_room and updates.change(level, snow, shot.by, is_placed=True)
    return ItemStack("bucket") if is_placed else shot.stack


def _scoop(shot: Shot) -> ItemStack | None:
    level, front = shot.level, shot.front
    if (name := buckets.contents_of(level.states[front])) is None:
        _drop(shot)
        return None
    may_drain = shot.position not in level.placers or buckets.may_drain(
        level, front, level.rules.may_dig
    )
    is_filled = may_drain and buckets.scoop(level, front, shot.by)
    return ItemStack(f"{name}_bucket") if is_filled else shot.stack


def _scatter(level: Level, spread: float) -> Vec3:
    return Vec3(*(level.random.triangular(-SCATTER, SCATTER) for _ in "xyz")) * spread


_USES: dict[str, Use] = {
    **dict.fromkeys(bows.AMMO, partial(_shoot, _arrow, 1.1, SPREAD)),
    **{
        name: partial(_shoot, _thrown, *((1.375, 3.0) if facts.lift_degrees else (1.1, SPREAD)))
        for name, facts in thrown.THROWS.items()
        if name != "ender_pearl"
    },
    "fire_charge": partial(_shoot, lambda at, speed, _: Fireball(at, speed), 1.0, 20 / 3),
    "wind_charge": partial(_shoot, lambda at, speed, _: WindCharge(at, speed), 1.0, 20 / 3),
    "firework_rocket": partial(_shoot, partial(Rocket, is_aimed=True), 0.5, 1.0),
    "tnt": _prime,
    "flint_and_steel": _ignite,
    "bucket": _scoop,
    "powder_snow_bucket": _place_snow,
    **dict.fromkeys(buckets.CONTENTS, _pour),
}
