"""The table of items, from their default components."""

from typing import Any

from tools.tables.files import manifest
from tools.tables.release import Entries, Release

_PLAYER_SLOTS = ("mainhand", "offhand", "feet", "legs", "chest", "head")


def table(release: Release) -> dict[str, Entries]:
    """Facts that have the defaults of `hungergames.vanilla.items.Item` are left out."""
    places = {block: block for block in release.built_in["block"]} | manifest("blocks")["places"]
    items = {}
    for name in release.built_in["item"]:
        if name != "air":
            components = release.components[name]
            facts = {"block": places.get(name)} | _facts(components) | _attributes(components)
            items[name] = {key: value for key, value in facts.items() if value is not None}
    return items


def _facts(components: Entries) -> Entries:
    facts = {
        "durability": components.get("max_damage"),
        "remainder": components.get("use_remainder", {}).get("id"),
        "enchantability": components.get("enchantable", {}).get("value"),
        "fuel_ticks": components.get("fuel_ticks"),
    }
    if repairable := components.get("repairable"):
        facts["repaired_with"] = ingredient_text(repairable["items"])
    if components.get("max_stack_size", 64) != 64:
        facts["max_stack"] = components["max_stack_size"]
    if (weapon := components.get("weapon")) is not None:
        facts["damage_per_attack"] = weapon.get("item_damage_per_attack", 1)
        facts["disables_shield_seconds"] = weapon.get("disable_blocking_for_seconds")
    if (worn := components.get("equippable")) and worn["slot"] in _PLAYER_SLOTS:
        facts["slot"] = worn["slot"]
        facts["equip_sound"] = worn.get("equip_sound", "item.armor.equip_generic")
    if food := components.get("food"):
        saturation = round(food["saturation"], 4)
        facts["food"] = [food["nutrition"], saturation, food.get("can_always_eat", False)]
    if (consumable := components.get("consumable")) is not None:
        facts["consumable"] = _consumable(consumable)
    if tool := components.get("tool"):
        facts["damage_per_block"] = tool.get("damage_per_block", 1)
        facts["tool_rules"] = [
            [blocks, rule.get("speed"), rule.get("correct_for_drops")]
            for rule in tool["rules"]
            for blocks in as_list(rule["blocks"])
        ]
    return facts


def as_list(names: str | list[str]) -> list[str]:
    """Data packs write a list of one name as the name alone."""
    return [names] if isinstance(names, str) else names


def ingredient_text(names: str | list[str]) -> str:
    """Names with spaces between them, or one `#tag`."""
    return " ".join(as_list(names))


def _attributes(components: Entries) -> Entries:
    fields = {  # with the player's own value
        "attack_damage": ("attack_damage", 1.0),
        "attack_speed": ("attack_speed", 4.0),
        "armor": ("armor", 0.0),
        "armor_toughness": ("toughness", 0.0),
        "knockback_resistance": ("knockback_resistance", 0.0),
    }
    facts = {}
    for modifier in components.get("attribute_modifiers", ()):
        if modifier["type"] in fields and modifier["slot"] in _PLAYER_SLOTS and modifier["amount"]:
            field, base = fields[modifier["type"]]
            facts[field] = round(base + modifier["amount"], 4)
    return facts


def _consumable(component: Entries) -> Entries:
    facts: dict[str, Any] = {
        "seconds": component.get("consume_seconds"),
        "sound": component.get("sound"),
    }
    for result in component.get("on_consume_effects", ()):
        match result["type"]:
            case "apply_effects":
                facts.setdefault("effects", []).extend(
                    [
                        [effect["id"], effect.get("amplifier", 0), effect["duration"]],
                        result.get("probability", 1.0),
                    ]
                    for effect in result["effects"]
                )
            case "remove_effects":
                facts["cures"] = as_list(result["effects"])
            case "clear_all_effects":
                facts["cures_all"] = True
            case "teleport_randomly":
                facts["teleports"] = True
    return {key: value for key, value in facts.items() if value is not None}
