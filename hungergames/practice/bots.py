"""Keeps the wanted number of bots in the world, and gives each its turn."""

import logging
from collections.abc import Callable
from random import Random

from hungergames import api
from hungergames.practice import names
from hungergames.practice.body import Body
from hungergames.practice.bot_state import BotState
from hungergames.practice.brain import Brain
from hungergames.practice.steering import SteeredBot
from hungergames.world.navigation.paths import Pathfinder
from hungergames.world.state import Player
from hungergames.world.world import World

log = logging.getLogger(__name__)

MAX_BOTS = 200


class PracticeBots:
    def __init__(self, world: World, random: Random, round_is_on: Callable[[], bool]) -> None:
        self._world = world
        self._random = random
        self._round_is_on = round_is_on
        self._wanted = 0
        self._brains: list[Brain] = []
        self._logged: set[type[Exception]] = set()

    def set_count(self, count: int) -> bool:
        """False if the change has to wait for the end of the round."""
        self._wanted = count
        self.apply_count()
        return len(self._brains) == count

    def apply_count(self) -> None:
        """Makes a change that has waited, if it need wait no longer."""
        if len(self._brains) == self._wanted or self._round_is_on():
            return
        while len(self._brains) > self._wanted and self._is_waiting(self._brains[-1]):
            self._world.leave(self._brains.pop().body.player)
        while len(self._brains) < self._wanted:
            player = self._world.join(names.profile(len(self._brains)))
            self._brains.append(Brain(Body(player), Random(self._random.getrandbits(64))))

    def tick(self) -> None:
        """Call it after the world's tick."""
        self.apply_count()
        for brain in self._brains:
            self._guarded(brain.tick, brain.body.player.level.system(Pathfinder))
        # Only now, so that every bot feels a blow on the tick when it lands.
        for brain in self._brains:
            self._guarded(brain.body.tick)

    def read_updates(self) -> None:
        """Call it before the world forgets its notices."""
        for brain in self._brains:
            brain.body.read_updates()

    def steer(self, player: Player) -> api.Bot:
        brain = next(each for each in self._brains if each.body.player is player)
        brain.steered_in, random = player.level, Random(self._random.getrandbits(64))
        return SteeredBot(BotState.of(brain.body, player.level.system(Pathfinder), random))

    def _is_waiting(self, brain: Brain) -> bool:
        return brain.body.player.level not in self._world.arenas

    def _guarded(self, step: Callable[..., None], *arguments: object) -> None:
        """A bot's error costs that bot its turn, and the people in the round nothing."""
        try:
            step(*arguments)
        except Exception as error:
            if type(error) not in self._logged:
                self._logged.add(type(error))
                log.exception("A practice bot failed")
