"""The zombies: where and when they rise, and whom they touch."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from uuid import UUID

from hungergames.config.zombies import ZombieRules
from hungergames.core.geometry import Location, Vec3
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks, whole_seconds
from hungergames.games.zombies.stage import ZombieStage

# Between two players' feet. Their bodies are 0.6 wide, and clients push them apart.
TOUCH_WIDTH, TOUCH_HEIGHT = 1.0, 1.8
CLAW_REACH = 2.0  # a blow from this close is a touch too
WAIST = 0.9
TURNING_TICKS = to_ticks(2)  # or one touch would run through a huddle at once
LAIR_RADIUS = 3.0
LAIR_CHOICES = 3


class Horde:
    def __init__(
        self, stage: ZombieStage, rules: ZombieRules, lairs: Sequence[Location], random: Random
    ) -> None:
        self._stage = stage
        self._rules = rules
        self._lairs = lairs
        self._random = random
        self._rises_at: dict[UUID, int] = {}
        self._harmless_until: dict[UUID, int] = {}
        self._at_lair: dict[UUID, Vec3] = {}
        self._sheltered_until: dict[UUID, float] = {}
        self._blows: set[tuple[UUID, UUID]] = set()

    def line_up(self, zombies: Sequence[UUID]) -> None:
        for index, zombie in enumerate(zombies):
            lair = self._lairs[index * len(self._lairs) // len(zombies)]
            self._stage.make_zombie(zombie, lair, self._rules.speed)

    def turn(self, builder: UUID, now: int) -> None:
        self._stage.make_zombie(builder, None, self._rules.speed)
        self._harmless_until[builder] = now + TURNING_TICKS

    def bury(self, zombie: UUID, now: int) -> None:
        self.forget(zombie)
        wait = to_ticks(self._rules.respawn_time)
        self._rises_at[zombie] = now + wait
        rising = Message("zombies.title.rising", seconds=whole_seconds(wait))
        self._stage.show_title(zombie, Message("zombies.title.down"), rising)

    def forget(self, zombie: UUID) -> None:
        for notes in (self._rises_at, self._at_lair, self._sheltered_until):
            notes.pop(zombie, None)

    def note_blow(self, attacker: UUID, victim: UUID) -> None:
        self._blows.add((attacker, victim))

    def is_sheltered(self, zombie: UUID) -> bool:
        return zombie in self._sheltered_until

    def tick(self, now: int, zombies: Mapping[UUID, Vec3], builders: Mapping[UUID, Vec3]) -> None:
        for zombie, lair in list(self._at_lair.items()):
            if zombies.get(zombie, lair).distance(lair) > LAIR_RADIUS:
                del self._at_lair[zombie]
                self._sheltered_until[zombie] = now + to_ticks(self._rules.protection)
        for zombie in [each for each, end in self._sheltered_until.items() if end <= now]:
            del self._sheltered_until[zombie]
            self._stage.shelter(zombie, False)
        for zombie in [each for each, due in self._rises_at.items() if due <= now]:
            self._rise(zombie, builders)

    def touches(
        self, now: int, zombies: Mapping[UUID, Vec3], builders: Mapping[UUID, Vec3]
    ) -> Iterator[tuple[UUID, UUID]]:
        """Each builder who is touched, and by whom."""
        blows, self._blows = self._blows, set()
        able = [each for each in zombies.items() if self._harmless_until.get(each[0], 0) <= now]
        for builder, there in builders.items():
            for zombie, here in able:
                if (distance := math.dist(here, there)) > TOUCH_WIDTH + TOUCH_HEIGHT:
                    continue
                is_clawed = distance <= CLAW_REACH and (zombie, builder) in blows
                if is_clawed or self._are_in_contact(here, there):
                    yield builder, zombie
                    break

    def _are_in_contact(self, one: Vec3, other: Vec3) -> bool:
        gap = other - one
        is_near = gap.horizontal.length <= TOUCH_WIDTH and abs(gap.y) <= TOUCH_HEIGHT
        return is_near and self._stage.is_clear(one.above(WAIST), other.above(WAIST))

    def _rise(self, zombie: UUID, builders: Mapping[UUID, Vec3]) -> None:
        """Somewhere unforeseeable, but not on top of a builder."""

        def room(lair: Location) -> float:
            return min(map(lair.position.distance, builders.values()), default=0)

        lair = max(self._random.sample(self._lairs, LAIR_CHOICES), key=room)
        del self._rises_at[zombie]
        self._at_lair[zombie], self._sheltered_until[zombie] = lair.position, math.inf
        self._stage.make_zombie(zombie, lair, self._rules.speed)
        self._stage.shelter(zombie, True)
        self._stage.hint(zombie, Message("zombies.sheltered"))
