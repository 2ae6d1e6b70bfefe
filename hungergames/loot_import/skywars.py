"""The chests and kits of SkyWarsReloaded, in which each stack has a chance of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hungergames.config.values import is_nothing
from hungergames.core.items import CHEST_SLOTS
from hungergames.loot_import import materials, serialized, styles
from hungergames.loot_import.loot import MAX_COUNT, Kit, Loot, Stack, Table
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import summed
from hungergames.loot_import.plugin_common import permission

MOST_IN_A_CHEST, MOST_IN_A_CRATE = 26, 5
CENTRAL = 12  # blocks from the centre


def table(name: str, root: Node, config: Node) -> Table:
    """`name` is the file's, which says what it fills."""
    section = root.either("chestItems", "items")
    root.note_other_keys(str(section.key[-1]))
    most = config.get("chests", {}).get("maxItemsChest", MOST_IN_A_CHEST).whole(1, 2 * CHEST_SLOTS)
    chances = _by_percentage(section) if "chestItems" in root else map(_line, section.elements())
    loot = _each_by_itself(chances, MOST_IN_A_CRATE if name == "crates" else most)
    if name == "crates":
        return Table(name, loot, section, {"supply_drop": True})
    if name == "centerchest":
        section.note(
            f"fills the chests within {CENTRAL} blocks of the centre; change `within` to suit"
        )
        return Table(name, loot, section, {"within": CENTRAL})
    return Table("default" if name == "chest" else name, loot, section)


def kit(name: str, root: Node) -> Kit:
    menu = ("name", "filename", "icon", "lockedIcon", "position", "page", "lores")
    root.note_other_keys("inventory", "armor", "requirePermission", "enabled", *menu)
    if not root.get("enabled", True).flag():
        root["enabled"].note("is not carried over, so the kit can be chosen here")
    worn, held = (_stacks(root.get(key, [])) for key in ("armor", "inventory"))
    # Since 1.9 the inventory has the armour too, after its 36 slots.
    held = [(stack, node) for stack, node in held if node.key[-1] not in range(36, 40) or not worn]
    items = [Loot.of(stack, node) for stack, node in worn + held]
    name = root.get("filename", name).text()
    is_locked = root.get("requirePermission", False).flag()
    return Kit(name, items, root, permission(f"sw.kit.{name}", root) if is_locked else None)


def _stacks(listed: Node) -> list[tuple[Stack, Node]]:
    entries = (each for each in listed.elements() if not is_nothing(each.value))
    return [(stack, each) for each in entries if (stack := serialized.stack(each))]


def _by_percentage(section: Node) -> Iterator[tuple[Loot, float]]:
    groups = [
        (group.holding(key.removesuffix("%")).whole(0, 10_000), group)
        for key, group in section.fields().items()
    ]
    # The order of Java's HashMap, which matters once a chest is full.
    buckets = max(16, 1 << (4 * len(groups) // 3 - (len(groups) % 3 == 0)).bit_length())
    for percent, group in sorted(groups, key=lambda each: each[0] % buckets):
        group.note_other_keys("items")
        joined: dict[Stack, tuple[int, Node]] = {}  # the plugin adds them to an inventory
        for stack, node in _stacks(group.get("items", [])):
            count, first = joined.get(kind := replace(stack, count=1), (0, node))
            joined[kind] = min(count + stack.count, MAX_COUNT), first
        for kind, (count, node) in joined.items():
            for part, times in Loot.of(replace(kind, count=count), node).stacks.items():
                yield from [(Loot({part: 1}, {1: 1}), min(percent, 100) / 100)] * round(times)


def _line(line: Node) -> tuple[Loot, float]:
    """Version 2's `PERCENT ITEM[:DATA] AMOUNT [ENCHANTMENT:LEVEL]... [name:NAME]`."""
    words = [line.holding(each) for each in line.text().split()]
    if len(words) < 3:
        line.fail("expected a percentage, an item and an amount, such as `50 bread 3`")
    percent, item, count, *extras = words
    material, _, data = item.id().partition(":")
    variant = line.holding(data or 0).whole(0, 32767)
    stack = materials.stack(line.holding(material), count.whole(0, MAX_COUNT), variant, is_old=True)
    if stack is None:
        return Loot(), 0
    for extra in extras:
        if extra.id().startswith("name:"):
            stack = replace(stack, name=styles.from_codes(line.holding(extra.text()[5:])))
        else:
            stack = materials.enchanted(stack, extra)
    return Loot.of(stack, line), min(percent.whole(0, 10_000), 100) / 100


def _each_by_itself(chances: Iterable[tuple[Loot, float]], most: int) -> Loot:
    """In turn, until the chest has its most."""
    stacks: list[tuple[Stack, float]] = []
    sizes, most = Loot().sizes, min(most, MOST_IN_A_CHEST)
    for loot, chance in chances:
        has_room = sum(p for size, p in sizes.items() if size < most)
        stacks += ((stack, n * chance * has_room) for stack, n in loot.stacks.items())
        more = Loot.one_of([(loot, chance)]).sizes
        sizes = summed(
            (min(size + added, most), p * q)
            for size, p in sizes.items()
            for added, q in more.items()
        )
    return Loot(summed(stacks), sizes)
