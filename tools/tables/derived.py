"""Builds a release whose reports are not at hand from the one before it and a file of changes.

Where the release's entry names them, ids come from ViaVersion's lists, and two extracts of the
release keep those honest: Nucleation's has every block's state ids, and Sandstone's has the names
in every registry and of every tag. Without them, the changes say where each new name goes and
which ids to `expect`. The generator stops at any difference.
"""

import json
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from tools.tables.files import read_json
from tools.tables.release import Release, by_pattern, choices_of, parse_state, product, state_text

_VIA_LISTS = {
    "attribute": "attributes",
    "block": "blocks",
    "block_entity_type": "blockentities",
    "command_argument_type": "argumenttypes",
    "data_component_type": "data_component_type",
    "entity_type": "entities",
    "item": "items",
    "menu": "menus",
    "particle_type": "particles",
    "sound_event": "sounds",
}


def derive(before: Release, changes: Any, files: Mapping[str, Path], synced: list[str]) -> Release:
    release = deepcopy(before)
    release.login_packet = None
    if "ids" in files:
        ids = read_json(files["ids"])
        release.built_in |= {registry: ids[key] for registry, key in _VIA_LISTS.items()}
        release.set_states(ids["blockstates"])
    for registry, edit in changes["built_in"].items():
        release.built_in[registry] = edited(release.built_in[registry], edit)
        for members in release.tags.get(registry, {}).values():
            members[:] = [name for name in members if name not in edit.get("remove", ())]
    for state, directions in changes["packets"].items():
        for direction, edit in directions.items():
            release.packets[state][direction] = edited(release.packets[state][direction], edit)
    for registry in synced:
        added: list[str] = changes["synced"].get(registry, [])
        release.synced.setdefault(registry, {}).update({name: {} for name in added})
    release.backwards = {"blockstates": {}, "items": {}}
    if "block_states" in files:
        _read_blocks(release, read_json(files["block_states"]), read_json(files["block_tags"]))
    else:
        _add_blocks(release, before, changes)
    _add_items(release, before, changes)
    _add_drops(release, before, changes)
    _add_recipes(release, changes)
    _edit_tags(release, changes["tags"])
    if "names" in files:
        _check_names(release, files["names"], changes["unchecked"])
    _check_ids(release, changes.get("expect", {}))
    return release


def edited(names: list[str], edit: Any) -> list[str]:
    """Renames, removes, then adds: `after` a name, or at the id that the new name ends up with."""
    renamed = [edit.get("rename", {}).get(name, name) for name in names]
    kept = [name for name in renamed if name not in edit.get("remove", ())]
    for name, added in edit.get("after", {}).items():
        place = kept.index(name) + 1
        kept[place:place] = added
    for id, name in sorted(edit.get("insert", {}).items()):
        kept.insert(id, name)
    return sorted(kept) if edit.get("sort") else kept


def _twin(changes: Any, part: str, name: str) -> Any:
    """The older block or item that a new one copies."""
    particular = by_pattern(changes.get(f"{part}_like", {}), name)
    return particular or by_pattern(changes.get("like", {}), name)


def _tag_like(release: Release, registry: str, name: str, twin: str | None) -> None:
    for members in release.tags[registry].values():
        members += [name] if twin in members else []


def _add_blocks(release: Release, before: Release, changes: Any) -> None:
    states: list[str] = []
    for name in release.built_in["block"]:
        twin = name if name in before.states_by_block else _twin(changes, "blocks", name)
        if twin is None:
            raise ValueError(f"{name} is new: say which block it is `like`")
        if twin != name:
            release.backwards["blockstates"][name] = twin
            _tag_like(release, "block", name, twin)
        flags = changes.get("new_flags", {}).get(name, ())
        choices = choices_of(before.states_by_block[twin]) | {f: ["true", "false"] for f in flags}
        states += [state_text(name, state) for state in product(dict(sorted(choices.items())))]
        default = parse_state(before.default_states[twin])[1] | dict.fromkeys(flags, "false")
        release.default_states[name] = state_text(name, default)
    release.set_states(states)


def _read_blocks(release: Release, blocks: Any, semantics: Any) -> None:
    states: list[str] = []
    for block in sorted(blocks, key=lambda block: block["minStateId"]):
        choices = {each["name"]: each.get("values", ["true", "false"]) for each in block["states"]}
        states += [state_text(block["name"], state) for state in product(choices)]
        release.default_states[block["name"]] = states[block["defaultState"]]
    if states != release.states or list(release.states_by_block) != release.built_in["block"]:
        raise ValueError("the ids of block states differ from the release's")
    # This source lists tags by block, so it cannot show the empty ones, which clients also need.
    tags: dict[str, list[str]] = {
        tag: [] for tag in release.tags["block"] if not release.members("block", tag)
    }
    for name in release.built_in["block"]:
        for tag in semantics[name]["tags"]:
            tags.setdefault(tag, []).append(name)
    release.tags["block"] = dict(sorted(tags.items()))


def _add_items(release: Release, before: Release, changes: Any) -> None:
    for item in release.built_in["item"]:
        if item not in before.components:
            twin = _twin(changes, "items", item)
            own = by_pattern(changes.get("components", {}), item) or {}
            release.components[item] = (before.components[twin] if twin else {}) | own
            _tag_like(release, "item", item, twin)
            if twin:
                release.backwards["items"][item] = twin


def _add_drops(release: Release, before: Release, changes: Any) -> None:
    for block in release.built_in["block"]:
        if block not in before.states_by_block and (twin := _twin(changes, "drops", block)):
            text = json.dumps(release.block_loot[twin])
            for old, new in ({twin: block} | changes.get("drops_instead", {})).items():
                text = text.replace(f'"{old}"', f'"{new}"')
            release.block_loot[block] = json.loads(text)
    release.block_loot |= changes.get("loot", {})


def _add_recipes(release: Release, changes: Any) -> None:
    colors = changes.get("colors", [""])
    for name, recipe in list(release.recipes.items()):
        for old, variants in (by_pattern(changes["recipes_like"], name) or {}).items():
            for new in {text.format(color=color) for text in variants for color in colors}:
                text = json.dumps(recipe).replace(old, new)
                release.recipes[name.replace(old, new)] = json.loads(text)


def _edit_tags(release: Release, edits: Any) -> None:
    """Adds members, by pattern or as `#tag`, to a tag that is made if need be. Null drops it."""
    for registry, changed in edits.items():
        tags, entries = release.tags.get(registry, {}), release.entries(registry)
        for tag, members in changed.items():
            if members is None:
                del tags[tag]
                continue
            values = tags.setdefault(tag, [])
            for member in members:
                values += [member] if member[0] == "#" else _matching(member, entries)
        release.tags[registry] = dict(sorted(tags.items()))


def _matching(pattern: str, entries: list[str]) -> list[str]:
    matches = list(filter(re.compile(pattern).fullmatch, entries))
    if not matches:
        raise ValueError(f"no entry matches {pattern!r}")
    return matches


def _check_names(release: Release, folder: Path, unchecked: list[str]) -> None:
    named: dict[str, Iterable[str]] = {
        **{name: release.entries(name) for name in [*_VIA_LISTS, "mob_effect", *release.tags]},
        **release.synced,
        **{f"tag/{registry}": tags for registry, tags in release.tags.items()},
    }
    for registry, names in named.items():
        if registry not in unchecked:
            source = (folder / f"{registry.replace('/', '_')}s.ts").read_text("utf-8")
            difference = set(names) ^ set(re.findall(r"^  '(.+)',$", source, re.MULTILINE))
            if difference:
                raise ValueError(f"{registry} differs from the release in {sorted(difference)}")


def _check_ids(release: Release, expected: Any) -> None:
    def names(registry: str) -> list[str]:
        if registry == "state":
            return [parse_state(text)[0] for text in release.states]
        return release.entries(registry)

    for part, numbers in expected.items():
        for name, number in numbers.items():
            found = len(names(name)) if part == "count" else names(part).index(name)
            if found != number:
                raise ValueError(f"expected {number} for {part} {name}, but it is {found}")
