"""Enchanting tables. A player's offers stay the same until they take one."""

from itertools import product
from random import Random
from typing import NamedTuple

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla import enchanting
from hungergames.world import experience
from hungergames.world.blocks import sounds
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import count_of
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import WorkstationMenu, stack_limit_if
from hungergames.world.state import Level, Player

ITEM, LAPIS = range(2)
TABLE = Container(
    2, lambda index, stack: stack_limit_if(stack.item == "lapis_lazuli", stack) if index else 1
)
_SHELF_PLACES = [
    (x, y, z) for x, y, z in product(range(-2, 3), (0, 1), range(-2, 3)) if 2 in (abs(x), abs(z))
]


class Offer(NamedTuple):
    needs: int = 0  # the player's level; 0 if there is no offer
    enchantments: tuple[tuple[str, int], ...] = ()  # the first is the one that is shown


class EnchantingMenu(WorkstationMenu):
    kind, title = "enchantment", "container.enchant"

    def __init__(self, player: Player, position: BlockPos) -> None:
        super().__init__(player.inventory, TABLE)
        self._player = player
        self._position = position
        self._offers = [Offer()] * 3

    def data(self) -> tuple[int | str, ...]:
        clues = (each.enchantments[0] if each.needs else (-1, -1) for each in self._offers)
        names, levels = zip(*clues, strict=True)
        lettering = self._player.experience.seed & 0x7FF0  # too few bits to predict the offers
        return *(offer.needs for offer in self._offers), lettering, *names, *levels

    def click(self, slot: int, button: int, mode: int) -> list[ItemStack]:
        before = self._stacks.copy()
        thrown = super().click(slot, button, mode)
        if self._stacks != before:
            self._make_offers()
        return thrown

    def press(self, button: int) -> None:
        """The offers cost one, two and three of both levels and lapis."""
        player, (stack, lapis), price = self._player, self._stacks, button + 1
        if stack is None or button not in range(3) or not (offer := self._offers[button]).needs:
            return
        has_lapis = player.is_creative or count_of(lapis) >= price
        if not (has_lapis and experience.can_pay(player, offer.needs)):
            return
        experience.pay(player, price)
        if not player.is_creative:
            self._own[LAPIS].take(price)
        self._stacks[ITEM] = enchanting.with_enchantments(stack, dict(offer.enchantments))
        player.experience.seed = 0
        self._make_offers()
        pitch = player.level.random.uniform(0.9, 1.0)
        sounds.play(player.level, self._position, "block.enchantment_table.use", 1.0, pitch)

    def _make_offers(self) -> None:
        own, level, stack = self._player.experience, self._player.level, self._stacks[ITEM]
        own.seed = own.seed or level.random.getrandbits(64)
        self._offers = [Offer()] * 3
        if stack and stack.is_vanilla and not stack.enchantments and stack.item != "enchanted_book":
            costs = enchanting.costs(bookshelves(level, self._position), Random(own.seed))
            self._offers = [
                _offer(stack, needs, Random(own.seed + 1 + row)) for row, needs in enumerate(costs)
            ]

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        if source in self._own:
            return [self._player_slots[::-1]]
        return [[self._own[LAPIS if self._own[LAPIS].capacity(stack) else ITEM]]]


def bookshelves(level: Level, table: BlockPos) -> int:
    """Those two blocks away, at its height or one above, with nothing in between."""

    def is_tagged(tag: str, x: int, y: int, z: int) -> bool:
        return tag in level.state_at(table.x + x, table.y + y, table.z + z).block.tags

    return sum(
        is_tagged("enchantment_power_provider", x, y, z)
        and is_tagged("enchantment_power_transmitter", int(x / 2), y, int(z / 2))
        for x, y, z in _SHELF_PLACES
    )


def _offer(stack: ItemStack, needs: int, random: Random) -> Offer:
    drawn = list(enchanting.draw(stack, needs, random).items()) if needs else []
    random.shuffle(drawn)
    if stack.item == "book" and len(drawn) > 1:
        drawn.pop()
    return Offer(needs, tuple(drawn)) if drawn else Offer()
