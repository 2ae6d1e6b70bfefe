"""Reads each release of `releases.yml` from the output of Mojang's data generator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools.tables.bodies import carried_over
from tools.tables.derived import derive
from tools.tables.files import manifest, read_json
from tools.tables.release import Entries, Release, state_text

# Where the data generator puts each part. An entry may name another place for any of them.
_GENERATED = {
    "packets": "reports/packets.json",
    "registries": "reports/registries.json",
    "blocks": "reports/blocks.json",
    "components": "reports/minecraft/components/item",
    "pack": "data/minecraft",
}


def read_releases(plan: Any, folders: Mapping[str, Path]) -> list[Release]:
    """Oldest first."""
    releases: list[Release] = []
    synced: list[str] = []
    data_types: list[str] = []
    for entry in plan["releases"]:
        paths = {
            part: Path(path.format(**folders)) for part, path in entry.get("files", {}).items()
        }
        synced = synced + entry.get("adds_synced_registries", [])
        data_types = entry.get("entity_data_types", data_types)
        data_types = data_types + entry.get("adds_entity_data_types", [])
        if "derived" in entry:
            release = derive(releases[-1], manifest(entry["derived"]), paths, synced)
            release.protocol, release.names = entry["protocol"], entry["names"]
        else:
            release = read_release(entry["protocol"], entry["names"], paths, synced)
        release.built_in["entity_data_type"] = data_types
        release.effects = read_json(Path(plan["effects"].format(**folders)))
        release.potions = read_json(Path(plan["potions"].format(**folders)))
        mappings = read_json(paths["backwards"]) if "backwards" in paths else {}
        release.backwards = {
            kind: release.backwards.get(kind, {})
            | mappings.get(kind, {})
            | entry.get("backwards", {}).get(kind, {})
            for kind in ("blockstates", "items", "biomes")
        }
        if "login_packet" in paths:
            release.login_packet = read_json(paths["login_packet"], keep_namespace=True)
        elif "bodies_like" in entry:
            release.login_packet = carried_over(releases[-1].login_packet, entry["bodies_like"])
            release.optional_registries = entry["adds_synced_registries"]
        releases.append(release)
    return releases


def read_release(
    protocol: int, names: list[str], files: Mapping[str, Path], synced: list[str]
) -> Release:
    paths = {part: files["generated"] / path for part, path in _GENERATED.items()} | dict(files)
    pack = paths["pack"]
    built_in = {
        registry: _in_id_order(report["entries"])
        for registry, report in read_json(paths["registries"]).items()
    }
    states, default_states = _block_states(read_json(paths["blocks"]))
    tags = {
        registry: {tag: body["values"] for tag, body in _folder(pack / "tags" / registry).items()}
        for registry in sorted([*built_in, *synced])
        if (pack / "tags" / registry).is_dir()
    }
    release = Release(
        protocol=protocol,
        names=names,
        packets={
            state: {direction: _in_id_order(ids) for direction, ids in directions.items()}
            for state, directions in read_json(paths["packets"]).items()
        },
        built_in=built_in,
        default_states=default_states,
        synced={registry: _folder(pack / registry) for registry in synced},
        tags=tags,
        recipes=_folder(pack / "recipe"),
        block_loot=_folder(pack / "loot_table" / "blocks"),
        predicates=_folder(pack / "predicate"),
        components=_components(paths["components"]),
    )
    release.set_states(states)
    # Kept with the components, so that a new item burns as long as the older one that it copies.
    for id, ticks in read_json(paths["fuels"]).items() if "fuels" in paths else ():
        release.components[built_in["item"][int(id)]]["fuel_ticks"] = ticks
    if missing := [registry for registry in synced if not release.synced[registry]]:
        raise ValueError(f"{pack} has no entries for {missing}")
    return release


def _in_id_order(report: Entries) -> list[str]:
    return sorted(report, key=lambda name: report[name]["protocol_id"])


def _folder(folder: Path) -> Entries:
    """Entries by name. Pumpkin's `_all.json` indexes are not entries."""
    paths = {
        path.relative_to(folder).with_suffix("").as_posix(): path
        for path in folder.rglob("[!_]*.json")
    }
    return {name: read_json(paths[name]) for name in sorted(paths)}


def _block_states(report: Entries) -> tuple[list[str], dict[str, str]]:
    """From Mojang's report, or from ViaVersion's list, which does not mark defaults."""
    if "blockstates" in report:
        return report["blockstates"], {}
    texts, defaults = {}, {}
    for name, block in report.items():
        for state in block["states"]:
            texts[state["id"]] = state_text(name, state.get("properties", {}))
            if state.get("default"):
                defaults[name] = texts[state["id"]]
    return [texts[id] for id in range(len(texts))], defaults


def _components(path: Path) -> Entries:
    """From Mojang's folder with a file per item, or from Pumpkin's one file of the same."""
    reports = read_json(path) if path.is_file() else _folder(path)
    return {item: report["components"] for item, report in reports.items()}
