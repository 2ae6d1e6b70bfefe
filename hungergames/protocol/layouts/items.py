"""Item stacks and the windows that hold them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from struct import pack

from hungergames.core.items import ItemStack
from hungergames.core.scenery import Head
from hungergames.core.text import Text
from hungergames.protocol.components import component, nbt, text_nbt
from hungergames.protocol.layouts.base import Layouts
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import NO, YES, array, identifier, string, varint

STAB = varint(2)  # of the kinds of swing


class ItemLayouts(Layouts):
    _ATTACK_ANIMATION = "swing_animation"
    _BREWING_STAND_VALUES = 2  # a value that the client has no place for disconnects it

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._stack = lru_cache(maxsize=2048)(self._encode_stack)

    def open_window(self, window_id: int, menu: str, title: Text | str) -> bytes:
        """A title that is a string is one of vanilla's translation keys."""
        name = nbt({"translate": title}) if isinstance(title, str) else text_nbt(title)
        return self.packet("open_screen", varint(window_id), self._id("menu", menu), name)

    def close_window(self, window_id: int) -> bytes:
        return self.packet("container_close", varint(window_id))

    def window_items(
        self,
        window_id: int,
        state_id: int,
        stacks: Sequence[ItemStack | None],
        carried: ItemStack | None,
    ) -> bytes:
        return self.packet(
            "container_set_content",
            varint(window_id),
            varint(state_id),
            array([self._stack(stack) for stack in stacks]),
            self._stack(carried),
        )

    def window_slot(
        self, window_id: int, state_id: int, slot: int, stack: ItemStack | None
    ) -> bytes:
        return self.packet(
            "container_set_slot",
            varint(window_id),
            varint(state_id),
            pack(">h", slot),
            self._stack(stack),
        )

    def window_data(self, window_id: int, menu: str, values: Sequence[int | str]) -> bytes:
        """A window's bars and buttons. A str is an enchantment."""
        known = values[: self._BREWING_STAND_VALUES] if menu == "brewing_stand" else values
        numbers = (
            self.tables.id("enchantment", each) if isinstance(each, str) else min(each, 0x7FFF)
            for each in known
        )
        return b"".join(
            self.packet("container_set_data", varint(window_id), pack(">hh", index, number))
            for index, number in enumerate(numbers)
        )

    def experience(self, level: int, progress: float, total: int) -> bytes:
        return self.packet("set_experience", pack(">f", progress), varint(level), varint(total))

    def cursor(self, stack: ItemStack | None) -> bytes:
        return self.packet("set_cursor_item", self._stack(stack))

    def held_slot(self, index: int) -> bytes:
        return self.packet("set_held_slot", varint(index))

    def item_cooldown(self, item: str, ticks: int) -> bytes:
        return self.packet("cooldown", identifier(item), varint(ticks))

    def _encode_stack(self, stack: ItemStack | None) -> bytes:
        if stack is None:
            return NO
        return varint(stack.count) + self._id("item", stack.item) + self._patch(stack)

    def _nested_stack(self, stack: ItemStack) -> bytes:
        return self._stack(stack)

    def _container_slot(self, stack: ItemStack) -> bytes:
        return self._stack(stack)

    def _patch(self, stack: ItemStack) -> bytes:
        """How the stack differs from the item's defaults. We remove no component."""
        added = [
            self._id("data_component_type", name) + value for name, value in self._components(stack)
        ]
        return varint(len(added)) + NO + b"".join(added)

    def _components(self, stack: ItemStack) -> Iterator[tuple[str, bytes]]:
        if stack.name is not None:
            yield "custom_name", _upright(stack.name)
        if stack.lore:
            yield "lore", array([_upright(line) for line in stack.lore])
        if stack.enchantments:
            levels = [
                self._id("enchantment", name) + varint(level) for name, level in stack.enchantments
            ]
            is_book = stack.item == "enchanted_book"
            yield "stored_enchantments" if is_book else "enchantments", array(levels)
        if stack.damage:
            yield "damage", varint(stack.damage)
        if stack.max_damage:
            yield "max_damage", varint(stack.max_damage)
        if stack.unbreakable:
            yield "unbreakable", b""
        if stack.repair_cost:
            yield "repair_cost", varint(stack.repair_cost)
        if stack.skin:
            yield "profile", _profile(stack.skin)
        if stack.dye is not None:
            yield "dyed_color", stack.dye.to_bytes(4)
        if stack.contents:
            slots = (_for_tooltip(each) for each in stack.contents if each)
            yield "container", array([self._container_slot(each) for each in slots])
        if stack.potion:
            no_color_effects_or_name = NO * 3
            potion = YES + self._id("potion", stack.potion)
            yield "potion_contents", potion + no_color_effects_or_name
        if stack.charged:
            yield "charged_projectiles", array([self._nested_stack(s) for s in stack.charged])
        if stack.firework_colors:
            flight, large_ball, fades, trail_and_twinkle = varint(1), varint(1), NO, YES + YES
            colors = array([color.to_bytes(4) for color in stack.firework_colors])
            yield "fireworks", flight + array([large_ball + colors + fades + trail_and_twinkle])
        if stack.power_up:
            yield "enchantment_glint_override", YES
            yield "custom_data", nbt({"power_up": stack.power_up})
        elif stack.custom:  # or a client would stack it with the plain item
            yield "custom_data", nbt({"custom": stack.custom})
        if stack.parries:  # the client needs it only to raise the sword
            delay_and_cooldown, reductions, wear = pack(">ff", 0, 0), NO, pack(">fff", 0, 0, 0)
            yield "blocks_attacks", delay_and_cooldown + reductions + wear + NO * 3
        if stack.model:
            yield "item_model", identifier(stack.model)
        if stack.blade:
            yield "minimum_attack_charge", pack(">f", 1)
            yield "attribute_modifiers", array([])  # or the tooltip has the stock item's numbers
        if stack.blade and stack.model:  # a stock sword would stab sideways
            yield self._ATTACK_ANIMATION, STAB + varint(stack.blade.stab_ticks)


def _for_tooltip(stack: ItemStack) -> ItemStack:
    """Whole stacks, in a window full of shulker boxes, could pass the size limit of a packet."""
    return ItemStack(stack.item, stack.count, stack.name, potion=stack.potion)


def _profile(head: Head) -> bytes:
    is_complete, uuid, signature, overrides = NO, NO, NO, NO * 4
    name = YES + string(head.owner) if head.owner else NO
    textures = [string("textures") + string(head.textures) + signature] if head.textures else []
    return is_complete + name + uuid + array(textures) + overrides


def _upright(text: Text) -> bytes:
    """The client slants names and lore unless told otherwise."""
    return nbt({"italic": False, **component(text)})
