"""What each player had when they died, so that staff can undo a death."""

from dataclasses import dataclass, replace
from uuid import UUID

from hungergames.core.geometry import Location
from hungergames.core.items import ItemStack
from hungergames.world.inventory.inventory import Slots
from hungergames.world.items import dropped
from hungergames.world.state import Entity, Player


@dataclass
class Grave:
    location: Location
    slots: Slots
    loose: list[ItemStack]  # from the cursor or a crafting table
    level: int
    drops: dict[Entity, int]  # with the count of each, as others may join its pile


class Graves(dict[UUID, Grave]):
    pass


def restore(player: Player, grave: Grave) -> None:
    """What still lies on the ground goes. What others have picked up stays theirs."""
    for entity, count in grave.drops.items():
        if isinstance(entity, dropped.DroppedItem) and entity.stack.count > count:
            entity.stack = replace(entity.stack, count=entity.stack.count - count)
            entity.revision += 1
        else:
            player.level.despawn(entity)
    player.inventory.slots[:] = grave.slots
    player.experience.level = grave.level
    for stack in grave.loose:
        dropped.give(player, stack)
