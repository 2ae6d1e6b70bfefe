"""What all the survivors share."""

from collections import Counter
from random import Random

from hungergames.games.siege.settings import Firearm, SiegeSettings, Weapon

SIDEARM = "knife"  # there is always one to spare


class Stock:
    def __init__(self, rules: SiegeSettings, random: Random) -> None:
        self.firearms: dict[str, Firearm] = dict(rules.firearms)
        self.melee: dict[str, Weapon] = dict(rules.melee)
        self._weapons = self.melee | self.firearms
        self.materials = rules.materials.start
        self.bullets = Counter({name: each.bullets for name, each in self.firearms.items()})
        self.spare = Counter({name: each.start for name, each in self._weapons.items()})
        self._rules = rules
        self._random = random

    def loot(self) -> None:
        """Adds what one zombie drops."""
        random, materials = self._random, self._rules.materials
        if random.random() < materials.chance:
            self.materials += random.randint(*materials.drop)
        for name, firearm in self.firearms.items():
            if random.random() < firearm.bullet_chance:
                self.bullets[name] += random.randint(*firearm.bullet_drop)
        for name, weapon in self._weapons.items():
            if random.random() < weapon.chance:
                self.spare[name] += 1

    def next_firearm(self, held: str | None) -> str | None:
        return self._next([None, *self.firearms], held)

    def next_melee(self, held: str) -> str:
        return self._next([*self.melee], held) or SIDEARM

    def exchange(self, old: str | None, new: str | None) -> None:
        if old and old != SIDEARM:
            self.spare[old] += 1
        if new and new != SIDEARM:
            self.spare[new] -= 1

    def _next(self, kinds: list[str | None], held: str | None) -> str | None:
        """Going round, the first that is to be had. It is `held` if there is no other."""
        index = kinds.index(held)
        others = kinds[index + 1 :] + kinds[:index]
        return next(
            (each for each in others if not each or each == SIDEARM or self.spare[each]), held
        )
