"""An item as Bukkit writes it into YAML, under `==: org.bukkit.inventory.ItemStack`."""

from dataclasses import replace

from hungergames.config import names
from hungergames.core.text import Text
from hungergames.loot_import import components, materials, styles
from hungergames.loot_import.loot import MAX_COUNT, Stack
from hungergames.loot_import.node import Node

# Keys of `meta`, and the same in an item's data.
_AS_DATA = {"Damage": "Damage", "Unbreakable": "Unbreakable", "max-damage": "max_damage"}


def stack(entry: Node) -> Stack | None:
    if "id" in entry:
        return _paper_stack(entry)
    entry.note_other_keys("==", "v", "type", "amount", "damage", "meta", "enchantments")
    count, data = entry.get("amount", 1).whole(0, MAX_COUNT), entry.get("damage", 0).whole(0, 32767)
    found = materials.stack(entry["type"], count, data, is_old="v" not in entry)
    if found:
        found = components.with_levels(found, entry.get("enchantments", {}))
        for key, node in entry.get("meta", {}).fields().items():
            found = _with_meta(found, key, node)
    return found


def _paper_stack(entry: Node) -> Stack | None:
    """Since Paper 1.21.5, with each component in SNBT."""
    entry.note_other_keys("==", "DataVersion", "schema_version", "id", "count", "components")
    found = materials.stack(entry["id"], entry.get("count", 1).whole(0, MAX_COUNT))
    listed = entry.get("components", {})
    data = {key: components.from_snbt(node) for key, node in listed.fields().items()}
    valid = {key: value for key, value in data.items() if value is not None}
    return found and components.with_data(found, listed.holding(valid))


def _with_meta(stack: Stack, key: str, node: Node) -> Stack:
    match key:
        case "display-name":
            return replace(stack, name=_text(node))
        case "item-name":
            return replace(stack, name=stack.name or _text(node))
        case "lore":
            return replace(stack, lore=styles.lore(map(_text, node.elements()), node))
        case "enchants" | "stored-enchants":
            return components.with_levels(stack, node)
        case "potion-type":
            return replace(stack, potion=node.known(names.potion))
        case "custom-effects":
            return components.with_effects(stack, node)
        case "color":
            parts = (node[each].whole(0, 255) for each in ("RED", "GREEN", "BLUE"))
            return replace(stack, dye=int.from_bytes(parts))
    if key in _AS_DATA:
        return components.with_data(stack, node.holding({_AS_DATA[key]: node.value}))
    if key not in ("==", "meta-type"):
        node.note(f"is not carried over to {stack.item}")
    return stack


def _text(node: Node) -> Text:
    """JSON since 1.16, and `§` codes before that."""
    is_json = node.text().startswith(("{", '"', '["', "[{"))
    return styles.from_item_data(node) if is_json else styles.from_codes(node)
