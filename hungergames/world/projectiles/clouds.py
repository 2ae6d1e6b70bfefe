"""What a lingering potion leaves on the ground."""

import math

from hungergames.core.geometry import Box, Vec3
from hungergames.vanilla.effects import potion_effects
from hungergames.world.state import Entity, Level, Player
from hungergames.world.survival import effects

RADIUS, SMALLEST_RADIUS = 3.0, 0.5
RADIUS_PER_TICK, RADIUS_PER_DOSE = RADIUS / 600, 0.5
WAIT_TICKS = 10
CHECK_TICKS, DOSE_TICKS = 5, 20
INSTANT_DOSE, LASTING_DOSE = 0.5, 0.25


class Cloud(Entity):
    kind = "area_effect_cloud"
    height = 0.5

    def __init__(self, level: Level, position: Vec3, potion: str, owner: Player | None) -> None:
        super().__init__(level, position)
        self.potion = potion
        self.radius = RADIUS
        self.is_waiting = True
        self._owner = owner
        self._age = 0
        self._next_dose: dict[int, int] = {}  # by entity id

    def tick(self) -> None:
        self._age += 1
        if self._age < WAIT_TICKS:
            return
        self.is_waiting = False
        self.radius -= RADIUS_PER_TICK
        if self._age % CHECK_TICKS == 0:
            self.revision += 1
            area = Box.standing_at(self.position, 2 * self.radius, self.height)
            for player in self.level.crowd.touching(area):
                if self._reaches(player):
                    self._dose(player)
        if self.radius < SMALLEST_RADIUS:
            self.level.despawn(self)

    def _reaches(self, player: Player) -> bool:
        is_attack = effects.is_harmful(self.potion)
        return (
            self._age >= self._next_dose.get(player.id, 0)
            and self.radius >= SMALLEST_RADIUS
            and math.dist(player.position.horizontal, self.position.horizontal) <= self.radius
            and (not is_attack or player.may_be_hurt_by(self._owner))
        )

    def _dose(self, player: Player) -> None:
        self._next_dose[player.id] = self._age + DOSE_TICKS
        self.radius -= RADIUS_PER_DOSE
        for effect in potion_effects(self.potion):
            dose = INSTANT_DOSE if effect.name in effects.INSTANT else LASTING_DOSE
            effects.apply(player, effect, self._owner, dose)
