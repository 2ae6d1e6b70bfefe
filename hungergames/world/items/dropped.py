"""Items on the ground: they fall, float, burn, merge and are picked up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from hungergames.core.geometry import ZERO, Face, Vec3, direction
from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item
from hungergames.world.blocks import liquids
from hungergames.world.blocks.handler import handler_of
from hungergames.world.crowd import Cell, cell_of
from hungergames.world.happenings import PickedUp, Sound
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player

GRAVITY = 0.04
DRAG = 0.98
LIFETIME = 6000
THROWN_DELAY = 40
MERGE_TICKS = 10
STANDSTILL = 3e-3
BOBBING = 0.2  # a client bobs a floating item by itself, within this of the surface
DESTROYERS = {"lava", "fire", "soul_fire", "cactus"}


class DroppedItem(Entity):
    kind = "item"

    def __init__(
        self, level: Level, position: Vec3, velocity: Vec3, stack: ItemStack, delay: int
    ) -> None:
        super().__init__(level, position)
        self.velocity = velocity
        self.stack = stack
        self.collectable_at = level.now + delay
        self.expires_at = level.now + LIFETIME
        self._rest: motion.Rest | None = None

    def tick(self) -> None:
        level, rest = self.level, self._rest
        if level.now >= self.expires_at or self.position.y < motion.VOID_Y:
            level.despawn(self)
            return
        if rest is None or self.velocity is not ZERO or rest.is_disturbed():
            self._move()
            if self.on_ground or self.velocity is ZERO:
                self._meet_hoppers()
            rest = self._rest = motion.Rest(self) if self.velocity is ZERO else None
        if rest:
            self.idle(rest.cell, self.expires_at)
        if level.now >= self.collectable_at and self.id in level.entities:
            left = offer(self, self.stack, rest.cell if rest else cell_of(self.position))
            if left and left is not self.stack:
                self.stack = left
                self.revision += 1

    def _meet_hoppers(self) -> None:
        here = self.position.block
        for position in (here, here.beside(Face.down)):
            if collect := handler_of(self.level, self.level.state_at(*position)).collect:
                collect(self, position)

    def _move(self) -> None:
        level, (x, y, z) = self.level, self.velocity
        inside = level.state_at(*self.position.above(0.1).block)
        if inside.name in DESTROYERS and "netherite" not in self.stack.item:
            level.show(Sound("entity.generic.burn", self.position, 0.4, 2.0, "ambient"))
            level.despawn(self)
            return
        if inside.is_full:
            self.position, self.velocity = self.position.above(0.2), Vec3(0.0, 0.1, 0.0)
            return
        if inside.has_water:
            x, y, z = liquids.carried(self)
        if is_afloat := inside.has_water and liquids.is_under(level, self.position.above(0.1)):
            wanted = Vec3(x * 0.99, y + (5e-4 if y < 0.06 else 0), z * 0.99)
        else:
            wanted = Vec3(x, y - GRAVITY, z)
        x, y, z = motion.tumble(self, wanted)
        grip = DRAG
        if self.on_ground:
            grip *= level.state_at(*self.position.above(-0.5).block).block.friction
        self.velocity = Vec3(x * grip, y * DRAG, z * grip)
        if is_afloat:
            is_topmost = not liquids.is_under(level, self.position.above(BOBBING))
            is_topmost &= inside.name != "bubble_column"
            has_settled = wanted.y > 0 and (is_topmost or not y)  # or it is under a ceiling
        else:
            has_settled = self.on_ground
        if has_settled and self.velocity.horizontal.length < STANDSTILL:
            self.velocity = ZERO


def spill(level: Level, position: Vec3, stacks: Iterable[ItemStack | None]) -> None:
    """Drops stacks as a broken block does."""
    spread = level.random.uniform
    for stack in filter(None, stacks):
        velocity = Vec3(spread(-0.1, 0.1), 0.2, spread(-0.1, 0.1))
        level.spawn(DroppedItem(level, position, velocity, stack, 10))


def throw(player: Player, stacks: Iterable[ItemStack | None]) -> None:
    for stack in filter(None, stacks):
        _release(player, stack, (player.gaze * 0.3).above(0.1))


def scatter(player: Player, stacks: Iterable[ItemStack]) -> None:
    """Drops stacks as a death does."""
    random = player.level.random
    for stack in stacks:
        outwards = direction(random.uniform(0, 360)) * random.uniform(0, 0.5)
        _release(player, stack, outwards.above(0.2))


def give(player: Player, stack: ItemStack) -> None:
    throw(player, [player.inventory.add(stack)])


def offer(entity: Entity, stack: ItemStack, cell: Cell) -> ItemStack | None:
    """Lets those in reach pick up what the entity holds. Returns what nobody had room for."""
    level = entity.level
    if not (nearby := level.crowd.at(cell)):
        return stack
    reach = entity.box.grown(1.0, 0.5, 1.0)
    for player, box in nearby:
        if reach.overlaps(box) and player.inventory.has_room_for(stack) and _may_pick_up(player):
            left = player.inventory.add(stack)
            if left is None:
                level.show(PickedUp(entity, player, stack.count))
                level.despawn(entity)
                return None
            if left.count < stack.count:
                level.show(PickedUp(entity, player, stack.count - left.count))
                stack = left
    return stack


def merge(level: Level) -> None:
    """Makes one stack of like ones that lie together."""
    if level.now % MERGE_TICKS:
        return
    # The small and the large apart: two that are over half full need never be compared.
    piles: defaultdict[object, tuple[list[DroppedItem], ...]] = defaultdict(lambda: ([], []))
    for dropped in [each for each in level.entities.values() if isinstance(each, DroppedItem)]:
        count, most = dropped.stack.count, item(dropped.stack.item).max_stack
        if count == most:
            continue
        small, large = piles[dropped.stack.kind, cell_of(dropped.position)]
        is_large = 2 * count > most
        kept = small if is_large else small + large
        if pile := next((each for each in kept if _can_merge(each, dropped)), None):
            pile.stack = replace(pile.stack, count=pile.stack.count + dropped.stack.count)
            pile.collectable_at = max(pile.collectable_at, dropped.collectable_at)
            pile.expires_at = max(pile.expires_at, dropped.expires_at)
            pile.revision += 1
            level.despawn(dropped)
            if pile in small and 2 * pile.stack.count > most:
                small.remove(pile)
                large.append(pile)
        else:
            (large if is_large else small).append(dropped)


def _may_pick_up(player: Player) -> bool:
    return player.is_active and player.rules.move_items


def _release(player: Player, stack: ItemStack, velocity: Vec3) -> None:
    level = player.level
    entity = DroppedItem(level, player.eyes.above(-0.3), velocity, stack, THROWN_DELAY)
    entity.sender = player
    level.spawn(entity)


def _can_merge(pile: DroppedItem, other: DroppedItem) -> bool:
    fits = pile.stack.count + other.stack.count <= item(pile.stack.item).max_stack
    return fits and pile.box.grown(0.5, 0, 0.5).overlaps(other.box)
