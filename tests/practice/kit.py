"""Bots in the world kit's small arena."""

from random import Random

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import GameMode
from hungergames.practice import walking
from hungergames.practice.body import Body
from hungergames.practice.bot_state import BotState
from hungergames.practice.bots import PracticeBots
from hungergames.world.border import Border
from hungergames.world.navigation.paths import Pathfinder
from tests.world.kit import GROUND, Arena, stack


class Field(Arena):
    """Fails as soon as a bot is set back."""

    def __init__(self, seed=0, size=100, **rules):
        super().__init__(seed, **rules)
        self.level.border = Border(Vec3(0.5, GROUND, 0.5), size, size, damage=1)
        self.bots = PracticeBots(self.world, Random(seed), lambda: False)
        self._teleports = {}

    def bot(self, x=0.5, z=0.5, *, y=GROUND, yaw=0.0, carrying=(), **worn):
        """One with a mind of its own."""
        self.bots.set_count(len(self._teleports) + 1)
        bot = list(self.world.players.values())[-1]
        self.world.send(bot, self.level, Location(Vec3(x, y, z), yaw), GameMode.SURVIVAL)
        for item in carrying:
            bot.inventory.add(stack(item) if isinstance(item, str) else item)
        for slot, item in worn.items():
            bot.inventory[EquipmentSlot(slot)] = stack(item)
        self._teleports[bot] = bot.last_teleport_id
        return bot

    def fill(self, xs, ys, zs, state):
        """Each is a number, or the first and last of a range."""
        xs, ys, zs = ([each] if isinstance(each, int) else _span(*each) for each in (xs, ys, zs))
        for position in (BlockPos(x, y, z) for x in xs for y in ys for z in zs):
            self.put(*position, state)

    def tick(self, count=1):
        for _ in range(count):
            super().tick()
            self.bots.tick()
            self.world.forget_happenings()
            for bot, teleport in self._teleports.items():
                assert bot.last_teleport_id == teleport, f"set back to {bot.position}"

    def until(self, condition, seconds):
        """Returns the game seconds that it took."""
        for tick in range(seconds * 20):
            if condition():
                return tick / 20
            self.tick()
        raise AssertionError(f"not within {seconds} seconds")

    def body(self, x=0.5, z=0.5, y=GROUND):
        """One that the test steers, with `step` or `walk`."""
        body = Body(self.player(x, z, y=y))
        self._teleports[body.player] = body.player.last_teleport_id
        self.step(body)
        self.step(body)
        return body

    def step(self, body):
        super().tick()
        body.tick()
        self.world.forget_happenings()
        assert body.player.last_teleport_id == self._teleports[body.player], body.motion

    def walk(self, body, goal, seconds=30):
        """Returns whether it got there, and every position on the way."""
        paths, trail = Pathfinder(self.level), []
        bot = BotState(body.player, body, paths, Random(0), body.player.position, 0.5, 0.5)
        journey = walking.go(bot, goal, 0.6)
        for _ in range(seconds * 20):
            paths.tick()
            try:
                next(journey)
            except StopIteration as end:
                return end.value, trail
            self.step(body)
            trail.append(body.player.position)
        raise AssertionError(f"still at {body.player.position} after {seconds} seconds")


def _span(first, last):
    return range(first, last + 1)
