"""Keeps a client's open window equal to the server's."""

from collections.abc import Container
from dataclasses import replace

from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.core.text import Message, Render
from hungergames.protocol.server import Client
from hungergames.protocol.serverbound import Click
from hungergames.view import appearance, packs
from hungergames.world.combat import shields
from hungergames.world.inventory.inventory import Slots
from hungergames.world.inventory.menus import Menu, Mode
from hungergames.world.state import Player
from hungergames.world.workstations.anvils import LONGEST_NAME

TITLES = {
    "generic_9x3": "container.chest",
    "generic_9x6": "container.chestDouble",
    "crafting": "container.crafting",
}
OUTSIDE_OTHER_WINDOWS = (*ARMOR_SLOTS, EquipmentSlot.OFF_HAND)
UNKNOWN = ItemStack("unknown")


class Window:
    def __init__(self, client: Client, player: Player, render: Render) -> None:
        self._render = render
        self._models: Container[str] = ()
        self._swords_block = False
        self.id = 0
        self._client = client
        self._player = player
        self._last_id = 0
        self._state_id = 0
        self._menu: Menu | None = None
        self._stacks: Slots = []
        self._carried: ItemStack | None = None
        self._worn: dict[int, ItemStack | None] = {}
        self._data: tuple[int | str, ...] = ()
        self._owes_result = self._owes_everything = False

    def is_open(self, id: int) -> bool:
        """Whether a packet about that window is about the player's present menu."""
        return id == self.id and self._menu is self._player.menu

    def clicked(self, click: Click) -> None:
        """A right guess gets no answer: it would undo the next click for a round trip."""
        menu = self._player.menu
        stacks = menu.stacks()
        known = range(min(len(stacks), len(self._stacks)))  # the click may have opened another
        slots = [slot for slot in click.changed_slots if slot in known]
        outcome = (*(stacks[slot] for slot in slots), menu.carried)
        is_right = click.state_id == self._state_id and click.guesses == outcome
        for slot in slots:
            self._stacks[slot] = stacks[slot] if is_right else UNKNOWN
        self._carried = menu.carried if is_right else UNKNOWN
        if click.mode == Mode.SWAP:  # which may reach the other hand, outside this window
            self._worn = dict.fromkeys(self._worn, UNKNOWN)
        self._owes_result |= any(map(menu.is_near_result, (click.slot, *slots)))
        self._owes_everything |= click.state_id < 0  # how bot libraries ask for it

    def doubt_result(self) -> None:
        """The client works out an anvil's or a stonecutter's by itself, and may be wrong."""
        self._owes_result = True

    def shows_name(self, name: str) -> bool:
        """Whether it is the name of the first slot's item, as an anvil's field begins with."""
        seen = self._seen(self._player.menu.stacks()[0])
        return bool(seen and seen.name) and name == str(seen and seen.name)[:LONGEST_NAME]

    def doubt_equipment(self) -> None:
        if self.id == 0 and self._stacks:
            for slot in EquipmentSlot:
                self._stacks[self._player.inventory.index_of(slot)] = UNKNOWN

    def reword(self) -> None:
        """After a change of language, or of the client's packs."""
        self._stacks = [UNKNOWN if each and _varies(each) else each for each in self._stacks]

    def close(self) -> None:
        if self.id:
            self._client.send(self._client.wire.close_window(self.id))

    def closed_by_client(self) -> None:
        self.id, self._menu, self._stacks = 0, None, []

    def flush(self, render: Render, models: Container[str]) -> None:
        menu, send, wire = self._player.menu, self._client.send, self._client.wire
        stacks, inventory = menu.stacks(), self._player.inventory
        self._render, self._models = render, models
        if shields.swords_block(self._player) != self._swords_block:
            self._swords_block = not self._swords_block
            self._stacks = [UNKNOWN if e and shields.is_sword(e) else e for e in self._stacks]
        if inventory.drawn:  # which it is only in the player's own window
            stacks[inventory.index_of(EquipmentSlot.MAIN_HAND)] = inventory.drawn
        if menu is not self._menu:
            self._open(menu)
        if self._owes_everything:
            self._send_everything(menu, stacks)
        elif self._owes_result or stacks != self._stacks:
            self._send_slots(menu, stacks)
        self._stacks, self._owes_result = stacks, False
        if menu.carried != self._carried:
            self._carried = menu.carried
            send(wire.cursor(self._seen(menu.carried)))
        if self.id:
            self._flush_worn()
            if (data := menu.data()) != self._data:
                self._data = data
                send(wire.window_data(self.id, str(menu.kind), data))

    def _send_slots(self, menu: Menu, stacks: Slots) -> None:
        """The result follows any change to what makes it, as in vanilla: bots wait for it."""
        pairs = enumerate(zip(self._stacks, stacks, strict=True))
        changed = [slot for slot, (shown, stack) in pairs if shown is not stack and shown != stack]
        for slot in changed:
            self._send_slot(slot, stacks[slot], self._next_state())
        if self._owes_result or any(map(menu.is_near_result, changed)):
            self._data = ()
            if menu.result_slot is not None and menu.result_slot not in changed:
                # With the old state id, or the client's next click would count as stale.
                self._send_slot(menu.result_slot, stacks[menu.result_slot], self._state_id)

    def _send_slot(self, slot: int, stack: ItemStack | None, state_id: int) -> None:
        self._client.send(self._client.wire.window_slot(self.id, state_id, slot, self._seen(stack)))

    def _send_everything(self, menu: Menu, stacks: Slots) -> None:
        self._carried, self._data, self._owes_everything = menu.carried, (), False
        seen, carried = [self._seen(stack) for stack in stacks], self._seen(menu.carried)
        self._client.send(
            self._client.wire.window_items(self.id, self._next_state(), seen, carried)
        )

    def _open(self, menu: Menu) -> None:
        send, wire = self._client.send, self._client.wire
        if menu.kind:
            self.id = self._last_id = self._last_id % 100 + 1
            title = self._render(menu.title) if isinstance(menu.title, Message) else menu.title
            send(
                wire.open_window(self.id, menu.kind, TITLES[menu.kind] if title is None else title)
            )
            self._worn = self._worn_now()
        else:
            if self.id:
                send(wire.close_window(self.id))
            self.id = 0
        self._menu, self._owes_everything = menu, True

    def _flush_worn(self) -> None:
        for slot, stack in self._worn_now().items():
            if self._worn[slot] != stack:
                self._worn[slot] = stack
                self._client.send(
                    self._client.wire.window_slot(0, self._state_id, slot, self._seen(stack))
                )

    def _seen(self, stack: ItemStack | None) -> ItemStack | None:
        if self._swords_block:
            stack = appearance.parrying(stack)
        if stack is None or not _varies(stack):
            return stack
        name = self._render(stack.label) if stack.label else stack.name
        lore = (*stack.lore, *map(self._render, stack.notes))
        return packs.as_seen(replace(stack, name=name, lore=lore), self._models)

    def _worn_now(self) -> dict[int, ItemStack | None]:
        inventory = self._player.inventory
        return {inventory.index_of(slot): inventory[slot] for slot in OUTSIDE_OTHER_WINDOWS}

    def _next_state(self) -> int:
        self._state_id = (self._state_id + 1) & 0x7FFF
        return self._state_id


def _varies(stack: ItemStack) -> bool:
    """Whether it looks different to different clients."""
    return bool(stack.label or stack.notes or stack.model)
