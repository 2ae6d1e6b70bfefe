"""What a piston's stroke does to those in its way.

Vanilla's client moves its own player, and `fair_play` allows for that. The server moves only a
player who is still inside the blocks when their client must have seen the stroke.
"""

from functools import partial

from hungergames.core.geometry import BlockPos, Box, Face, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world import collision
from hungergames.world.blocks.ticks import SEARCH, BlockTicks
from hungergames.world.combat.explosions import Tnt
from hungergames.world.fair_play.lag import ticks_to_obey
from hungergames.world.fair_play.physics import SLIME_LAUNCH
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.mobs import Mob
from hungergames.world.state import Entity, Level, Player
from hungergames.world.survival import forecast

SKIN = 1e-3
FARTHEST = 1.25  # a block, and what a thing falls while the stroke lasts
RANGE = 2.5  # from a moving block, for the feet of anything that it can touch


class Stroke:
    def __init__(
        self, level: Level, blocks: dict[BlockPos, BlockState], way: Face, by: Player | None
    ) -> None:
        self.blocks = blocks  # as they will stand
        self._level, self._way, self._by = level, Vec3(*way.value), by
        self._pushed = [each for each in self._near() if self._push_needed(each) > 0]

    def is_refused(self) -> bool:
        """Whether it would crush, launch or drop someone whom its owner may not hurt."""
        return any(
            each.can_die and not each.may_be_hurt_by(self._by, directly=False) and self._harms(each)
            for each in self._pushed
            if isinstance(each, Player)
        )

    def finish(self) -> None:
        """Moves what is in the way. It is called before the blocks are set."""
        for entity in self._pushed:
            if isinstance(entity, Player):
                entity.blame(self._by)
                ticks = ticks_to_obey(entity.latency_ms)
                wait = partial(self._move_if_still_inside, entity, entity.relocations, ticks)
                self._level.after(1, wait)
            else:
                entity.velocity = self._launch_velocity(entity) or entity.velocity
                entity.position += self._push(entity)
                entity.revision += 1

    def _harms(self, player: Player) -> bool:
        push = self._push(player)
        if push.length < self._push_needed(player) - SKIN or self._launch_velocity(player):
            return True
        before = forecast.of_drop(player, player.position)
        return forecast.of_drop(player, player.position + push, self.blocks).damage > before.damage

    def _move_if_still_inside(self, player: Player, relocations: int, ticks_left: int) -> None:
        level = self._level
        is_here = player.id in level.players and player.relocations == relocations
        is_standing = any(level.states[at].block is new.block for at, new in self.blocks.items())
        if not (is_here and is_standing and player.is_active):
            return
        if collision.is_free(level, player.box.grown(-SKIN, -SKIN, -SKIN)):
            return
        if ticks_left > 0 and not player.is_away:
            ticks_left -= not player.motion.lag.is_behind
            level.after(1, partial(self._move_if_still_inside, player, relocations, ticks_left))
        elif (push := self._push(player)).length > SKIN:
            velocity = self._launch_velocity(player)
            player.teleport(player.position + push)
            if velocity:
                player.push(velocity)

    def _near(self) -> list[Entity]:
        level = self._level
        if not any(state.boxes for state in self.blocks.values()):
            return []
        level.system(BlockTicks).spend(SEARCH + (len(level.players) + len(level.entities)) // 40)
        xs, _, zs = zip(*self.blocks, strict=True)
        west, east = min(xs) - RANGE, max(xs) + RANGE
        north, south = min(zs) - RANGE, max(zs) + RANGE
        return [
            each
            for each in (*level.players.values(), *level.entities.values())
            if west < each.position.x < east and north < each.position.z < south
            if isinstance(each, DroppedItem | Tnt | Mob)
            or (isinstance(each, Player) and each.is_active)
        ]

    def _contacts(self, entity: Entity) -> list[tuple[float, BlockState]]:
        """Each block that sweeps through it, and how far that would push it."""
        body, way, found = entity.box.grown(-SKIN, -SKIN, -SKIN), self._way, []
        for cell, state in self.blocks.items():
            for box in (each.moved(*cell) for each in state.boxes):
                swept = box.moved(*way * -0.5).grown(*(abs(part) / 2 for part in way))
                if swept.overlaps(body):
                    distance = _leading_edge(box, way) + _leading_edge(entity.box, way * -1)
                    found.append((distance, state))
        return [(distance, state) for distance, state in found if distance <= FARTHEST]

    def _push_needed(self, entity: Entity) -> float:
        return max((distance for distance, _ in self._contacts(entity)), default=0.0)

    def _push(self, entity: Entity) -> Vec3:
        """As far as the blocks that stand still allow."""
        wanted = self._way * self._push_needed(entity)
        return collision.slide(self._level, entity.box, wanted)

    def _launch_velocity(self, entity: Entity) -> Vec3 | None:
        if not any(state.name == "slime_block" for _, state in self._contacts(entity)):
            return None
        return entity.velocity + self._way * (SLIME_LAUNCH - entity.velocity.dot(self._way))


def _leading_edge(box: Box, way: Vec3) -> float:
    """Where its foremost side is, measured along that way."""
    return max(Vec3(*box[:3]).dot(way), Vec3(*box[3:]).dot(way))
