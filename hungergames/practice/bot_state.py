"""What a bot's activities have to work with. A bot gets a new one whenever it changes level."""

from collections.abc import Generator
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.practice.body import Body
from hungergames.world.navigation.paths import Pathfinder
from hungergames.world.state import Player

T = TypeVar("T")
Activity = Generator[None, None, T]
"""Acts for one tick, then yields. It may be dropped at any yield for something more urgent."""


@dataclass
class BotState:
    player: Player
    body: Body
    paths: Pathfinder
    random: Random
    home: Vec3  # where it arrived
    boldness: float  # 0 to 1
    skill: float  # 0 to 1
    # Chests and entities that are not worth another try before that tick.
    ignored_until: dict[BlockPos | int, int] = field(default_factory=dict)
    wary_until: int = 0  # of an arrow

    @classmethod
    def of(cls, body: Body, paths: Pathfinder, random: Random) -> "BotState":
        player = body.player
        return cls(player, body, paths, random, player.position, random.random(), random.random())

    @property
    def now(self) -> int:
        return self.player.level.now

    def by_skill(self, worst: float, best: float) -> float:
        return worst + (best - worst) * self.skill

    def ignore(self, thing: BlockPos | int, ticks: int) -> None:
        self.ignored_until[thing] = self.now + ticks

    def ignores(self, thing: BlockPos | int) -> bool:
        return self.ignored_until.get(thing, 0) > self.now

    def pause(self, shortest: int, longest: int) -> Activity[None]:
        for _ in range(self.random.randint(shortest, longest)):
            yield
