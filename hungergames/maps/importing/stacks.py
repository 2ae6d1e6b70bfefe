"""The items saved in a container or on an entity, in the forms of 1.2, 1.13 and 1.20.5."""

import re
from collections.abc import Iterator

from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.core.scenery import Head
from hungergames.maps import renames
from hungergames.maps.importing import legacy
from hungergames.maps.importing.draft import Losses
from hungergames.maps.importing.nbt import Compound
from hungergames.maps.importing.texts import saved_text
from hungergames.maps.map import Contents
from hungergames.vanilla import effects, enchantments, items

_MAX_LORE = 8
_MAX_LEVEL = 255
_PLAYER_NAME = re.compile(r"\w{1,16}", re.ASCII)
_TEXTURES = re.compile(r"[A-Za-z0-9+/=]{1,2048}")
# What an item loses, by its key as a component or in the older tag.
_LOST_DETAILS = {
    "the pages of books": {"written_book_content", "writable_book_content", "pages"},
    "what is inside boxes, bundles and banners as items": {
        *("container", "bundle_contents", "banner_patterns", "BlockEntityTag", "Items")
    },
    "items' custom models": {"custom_model_data", "item_model", "CustomModelData"},
    "items' custom attributes": {"attribute_modifiers", "AttributeModifiers"},
    "potions' custom effects": {"custom_potion_effects", "CustomPotionEffects"},
    "armour trims": {"trim", "Trim"},
}


def saved_contents(entity: Compound, version: int, losses: Losses) -> Contents:
    """As many slots as a chest has, whatever the container."""
    saved = {each.number("Slot"): each for each in entity.compounds("Items")}
    slots = range(CHEST_SLOTS)
    return tuple(saved_stack(saved[at], version, losses) if at in saved else None for at in slots)


def saved_head(holder: Compound) -> Head | None:
    profile = holder.compound("profile", "SkullOwner", "Owner")
    name = profile.text("name", "Name") or holder.text("profile", "ExtraType", "SkullOwner")
    properties = profile.compound("Properties").compounds("textures") or [
        each for each in profile.compounds("properties") if each.text("name") == "textures"
    ]
    textures = properties[0].text("value", "Value") if properties else ""
    if _TEXTURES.fullmatch(textures):
        return Head("", textures)
    return Head(name, "") if _PLAYER_NAME.fullmatch(name) else None


def saved_stack(saved: Compound, version: int, losses: Losses) -> ItemStack | None:
    id, old_damage = saved.text("id") or saved.number("id"), saved.number("Damage")
    if not id or renames.bare(str(id)) == "air":
        return None
    name = renames.item(str(id), version) if version else legacy.item(id, old_damage)
    if name is None:
        losses.items[str(id)[:80]] += 1
        return None
    tag = saved.compound("tag")
    components = Compound({renames.bare(k): v for k, v in saved.compound("components").items()})
    keys = components.keys() | tag.keys()
    losses.details.update(what for what, its_keys in _LOST_DETAILS.items() if its_keys & keys)
    if name == "filled_map":
        losses.details["the pictures on maps"] += 1
    display = tag.compound("display")
    potion = (
        components.text("potion_contents")
        or components.compound("potion_contents").text("potion")
        or tag.text("Potion")
    )
    if name == "potion" and not (version or potion):
        name, potion = legacy.potion(old_damage)
    item, potion = items.item(name), renames.bare(potion)
    names = components.get("custom_name"), components.get("item_name"), display.get("Name")
    title = next((text for each in names if (text := saved_text(each, version)).spans), None)
    lore = components.entries("lore") or display.entries("Lore")
    damage = components.number("damage") or tag.number("Damage") or old_damage
    max_damage = max(components.number("max_damage"), 0) if item.durability else 0
    return ItemStack(
        name,
        name=title,
        lore=tuple(saved_text(line, version) for line in lore[:_MAX_LORE]),
        enchantments=tuple(sorted(dict(_enchantments(tag, components)).items())),
        damage=max(0, min(damage, (max_damage or item.durability) - 1)),
        potion=potion if potion in effects.potion_names() else None,
        dye=_dye(display, components),
        skin=saved_head(components or tag) if name == "player_head" else None,
        unbreakable=bool(item.durability)
        and ("unbreakable" in components or tag.flag("Unbreakable")),
        max_damage=max_damage,
    ).with_count(min(saved.number("count", "Count", default=1), item.max_stack))


def _dye(display: Compound, components: Compound) -> int | None:
    """0 is black."""
    wrapped = components.compound("dyed_color")  # until 1.21.5
    found = wrapped.get("rgb"), components.get("dyed_color"), display.get("color")
    return next((each & 0xFFFFFF for each in found if isinstance(each, int)), None)


def _enchantments(tag: Compound, components: Compound) -> Iterator[tuple[str, int]]:
    levels = components.compound("stored_enchantments", "enchantments")
    levels = levels.compound("levels") or levels
    found = [(name, levels.number(name)) for name in levels] + [
        (each.text("id") or legacy.enchantment(each.number("id")), each.number("lvl"))
        for each in tag.compounds("StoredEnchantments", "Enchantments", "ench")
    ]
    for written, level in found:
        name = renames.bare(written)
        name = "sweeping_edge" if name == "sweeping" else name
        if name in enchantments.enchantment_names() and level > 0:
            yield name, min(level, _MAX_LEVEL)
