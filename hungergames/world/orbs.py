"""Experience orbs: they fall, drift to the nearest player and are picked up."""

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.world import experience
from hungergames.world.blocks import liquids
from hungergames.world.blocks.table import by_block
from hungergames.world.crowd import cell_of
from hungergames.world.happenings import PickedUp
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player

SIZES = (2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1)
GRAVITY = 0.03
DRAG = 0.98
LIFETIME = 6000
RANGE = 8.0
PULL = 0.1
LOOK_TICKS = 20
STANDSTILL = 3e-3

_points_in = by_block(
    {
        "*coal_ore": (0, 2),
        "nether_gold_ore": (0, 1),
        "*redstone_ore": (1, 5),
        "*lapis_ore nether_quartz_ore": (2, 5),
        "*diamond_ore *emerald_ore": (3, 7),
    },
    otherwise=None,
)


def award(level: Level, position: Vec3, points: int) -> None:
    for size in SIZES:
        count, points = divmod(points, size)
        for _ in range(count):
            level.spawn(Orb(level, position, size))


def award_for_mining(level: Level, position: BlockPos, tool: ItemStack | None) -> None:
    points = _points_in(level.state_at(*position).block)
    if points and not (tool and tool.level_of("silk_touch")):
        award(level, position.center, level.random.randint(*points))


class Orb(Entity):
    kind = "experience_orb"
    width = height = 0.5

    def __init__(self, level: Level, position: Vec3, points: int) -> None:
        super().__init__(level, position)
        spread = level.random.uniform
        self.velocity = Vec3(spread(-0.2, 0.2), spread(0, 0.4), spread(-0.2, 0.2))
        self.points = points
        self._born_at = level.now
        self._target: Player | None = None
        self._rest: motion.Rest | None = None

    def tick(self) -> None:
        level, rest, age = self.level, self._rest, self.level.now - self._born_at
        if age >= LIFETIME or self.position.y < motion.VOID_Y:
            level.despawn(self)
            return
        if age % LOOK_TICKS == 1:
            self._target = self._nearest()
        pull = self._pull() if self._target else ZERO
        if rest is None or pull is not ZERO or rest.is_disturbed():
            self._move(pull)
            rest = self._rest = motion.Rest(self) if self.velocity is ZERO else None
        for player, box in level.crowd.at(rest.cell if rest else cell_of(self.position)):
            is_there = self.id in level.entities
            if is_there and _may_collect(player) and self.box.grown(1, 0.5, 1).overlaps(box):
                level.show(PickedUp(self, player, 1))
                level.despawn(self)
                experience.gain(player, experience.mend(player, self.points))

    def _nearest(self) -> Player | None:
        near = filter(_may_collect, self.level.crowd.touching(self.box.grown(RANGE, RANGE, RANGE)))
        return min(near, key=lambda player: player.position.distance(self.position), default=None)

    def _pull(self) -> Vec3:
        target = self._target
        if target and target.is_active and target.level is self.level:
            way = target.position.above(target.eye_height / 2) - self.position
            if way.length < RANGE:
                return way.unit() * ((1 - way.length / RANGE) ** 2 * PULL)
        self._target = None
        return ZERO

    def _move(self, pull: Vec3) -> None:
        level, (x, y, z) = self.level, self.velocity
        inside = level.state_at(*self.position.above(0.4).block)
        if inside.name == "lava":
            level.despawn(self)
            return
        if inside.is_full:
            self.position, self.velocity = self.position.above(0.2), Vec3(0.0, 0.1, 0.0)
            return
        if level.state_at(*self.position.block).has_water:
            x, y, z = liquids.carried(self)
        lift = min(y + 5e-4, 0.06) if inside.has_water else y - GRAVITY
        x, y, z = motion.tumble(self, Vec3(x, lift, z) + pull)
        grip = DRAG
        if self.on_ground:
            grip *= level.state_at(*self.position.above(-0.5).block).block.friction
        self.velocity = Vec3(x * grip, y * DRAG, z * grip)
        if inside.has_water:
            is_topmost = not level.state_at(*self.position.above(0.6).block).has_water
            has_settled = lift > 0 and (is_topmost or not y)
        else:
            has_settled = self.on_ground
        if has_settled and pull is ZERO and self.velocity.horizontal.length < STANDSTILL:
            self.velocity = ZERO


def _may_collect(player: Player) -> bool:
    return player.is_active and player.rules.move_items
