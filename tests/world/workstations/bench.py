"""A player at a workstation."""

from hungergames.world import windows
from hungergames.world.inventory.menus import Mode
from hungergames.world.orbs import Orb
from tests.world.blocks.hands import SPOT, click, hold
from tests.world.kit import Arena


class Bench(Arena):
    def __init__(self, block, level=0, seed=0):
        super().__init__(seed)
        self.user = self.player()
        self.user.experience.level = level
        click(self.user, self.put(*SPOT, block))
        self.menu = self.user.menu

    def insert(self, *stacks):
        """Each by a shift-click."""
        for each in stacks:
            hold(self.user, each)
            windows.click(self.user, len(self.menu.stacks()) - 9, 0, Mode.SHIFT)

    def take(self, slot):
        """What a click puts on the cursor, which is then emptied."""
        windows.click(self.user, slot, 0, Mode.PICK_UP)
        taken, self.menu.carried = self.menu.carried, None
        return taken

    def slots(self):
        return self.menu.stacks()[:-36]

    def pockets(self):
        return [each for each in self.user.inventory.slots if each]


def in_orbs(arena):
    return sum(each.points for each in arena.level.entities.values() if isinstance(each, Orb))
