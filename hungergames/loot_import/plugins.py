"""Tells the YAML files of Bukkit plugins apart, by their keys."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hungergames.config.document import parse, read_text
from hungergames.core.text import harmless
from hungergames.loot_import import ayman, shanebee, skywars, survival_games
from hungergames.loot_import.loot import Kit, Table
from hungergames.loot_import.node import Node, Run


def read_file(path: Path, run: Run) -> Sequence[Table | Kit]:
    root, name = _parsed(path, run), path.stem.lower()
    items = root.get("items", [])
    if "kits" in root and "tables" not in root:
        return list(_kits(root["kits"]))
    if "inventory" in root:
        return [skywars.kit(name, root)]
    if "lvl1" in root.get("chest", {}):
        return [survival_games.table(root)]
    if any(tier in items for tier in shanebee.TIERS):
        return list(shanebee.tables(root, _config(path, root)))
    if any(tier in root for tier in ayman.TIERS):
        return list(ayman.tables(root, _config(path, root)))
    lines = [each.value for each in items.elements()]
    if all(isinstance(each, str) for each in lines):
        if "chestItems" in root or 2 * sum(map(_starts_with_a_chance, lines)) > len(lines):
            return [skywars.table(name, root, _config(path, root))]
        if lines or "bonus" in root:
            return list(shanebee.old_tables(root, _config(path, root)))
    return root.fail(
        "is not a loot file that can be imported: expected vanilla's JSON (named .json), "
        "`items:` (ShaneBeeStudios' HungerGames), `chest-items:` (Ayman-Isam's HungerGames), "
        "`chest:` with `lvl1:` (Survival-Games), `chestItems:` (SkyWarsReloaded), or their kits"
    )


def _kits(section: Node) -> Iterator[Kit]:
    for name, node in section.fields().items():
        if "delay" in node:
            node.fail("is a kit of EssentialsX, which cannot be imported")
        yield (survival_games if "contents" in node else shanebee).kit(name, node)


def _starts_with_a_chance(line: str) -> bool:
    """`50 bread 3` and `50 297 3`, but not ShaneBeeStudios' `297 3` or `297 3 x:2`."""
    words = line.split()
    return len(words) > 2 and words[0].isdecimal() and words[2].isdecimal()


def _config(path: Path, root: Node) -> Node:
    config = _parsed(path.with_name("config.yml"), root.run)
    if config.value:
        root.note("`rolls` come from the config.yml beside it")
    else:
        root.note("`rolls` are the plugin's defaults; put its config.yml beside it to use yours")
    return config


def _parsed(path: Path, run: Run) -> Node:
    document = parse(read_text(path, str(path)), str(path), last_wins=True)
    run.notes += map(harmless, document.overridden)
    return Node(document.data, document, run)
