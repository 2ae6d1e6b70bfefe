"""Registry entries as network NBT, for clients that decline the core pack.

They come from minecraft-data's `loginPacket.json`, in which each value is tagged with its type.
"""

import re
import struct
from base64 import b64encode
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from tools.tables.files import Column
from tools.tables.release import Release

_TYPES = (
    *("end", "byte", "short", "int", "long", "float", "double"),
    *("byteArray", "string", "list", "compound", "intArray", "longArray"),
)
_ENTITY_CONDITION = "minecraft:entity_properties"
_NUMBERS = {"byte": ">b", "short": ">h", "int": ">i", "float": ">f", "double": ">d"}


def table(release: Release) -> dict[str, Column]:
    codec = (release.login_packet or {})["dimensionCodec"]
    known_tags = {tag for tags in release.tags.values() for tag in tags}
    bodies = {}
    for registry in release.synced:
        if registry in release.optional_registries:
            continue
        entries = {
            entry["key"].removeprefix("minecraft:"): entry["value"]
            for entry in codec[f"minecraft:{registry}"]["entries"]
        }
        if difference := entries.keys() ^ release.synced[registry].keys():
            raise ValueError(f"minecraft-data's {registry} differs in {sorted(difference)}")
        if unsent := set(re.findall(r"#minecraft:([\w/]+)", str(entries))) - known_tags:
            raise ValueError(f"minecraft-data's {registry} names unknown tags: {sorted(unsent)}")
        encoded = (network_nbt(entries[name]) for name in release.entries(registry))
        bodies[registry] = Column(b64encode(body).decode() for body in encoded)
    return bodies


def carried_over(login_packet: Any, like: Mapping[str, Mapping[str, str]]) -> Any:
    """26.1's bodies as 26.2 reads them. A new entry has the body of the one that it is `like`."""
    codec = deepcopy(login_packet["dimensionCodec"])
    for registry, twins in like.items():
        entries = codec[f"minecraft:{registry}"]["entries"]
        by_name = {entry["key"]: entry["value"] for entry in entries}
        entries += [
            {"key": new, "value": by_name[f"minecraft:{old}"]} for new, old in twins.items()
        ]
    _rename_predicates(codec["minecraft:enchantment"])
    return {"dimensionCodec": codec}


def _rename_predicates(node: Any) -> None:
    if isinstance(node, dict) and node.get("condition", {}).get("value") == _ENTITY_CONDITION:
        node["predicate"] = _entity_predicate(node["predicate"])
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            _rename_predicates(child)


def _entity_predicate(tag: Any) -> Any:
    """From 26.2 each of its keys is the id of a kind of test."""
    fields = {}
    for key, value in tag["value"].items():
        if key == "type_specific":
            inner = dict(value["value"])
            key += "/" + inner.pop("type")["value"].removeprefix("minecraft:")
            value = value | {"value": inner}
        name = "entity_type" if key == "type" else key
        fields[f"minecraft:{name}"] = _entity_predicate(value) if key == "vehicle" else value
    return tag | {"value": fields}


def network_nbt(tag: Any) -> bytes:
    return _type(tag["type"]) + _payload(tag["type"], tag["value"])


def _payload(kind: str, value: Any) -> bytes:
    match kind:
        case "string":
            return _string(value)
        case "long":  # as two halves, the high one first
            return struct.pack(">ii", *value)
        case "list":
            return _type(value["type"]) + _sequence(value["type"], value["value"])
        case "byteArray" | "intArray" | "longArray":
            return _sequence(kind.removesuffix("Array"), value)
        case "compound":
            fields = (
                _type(tag["type"]) + _string(key) + _payload(tag["type"], tag["value"])
                for key, tag in value.items()
            )
            return b"".join(fields) + _type("end")
    return struct.pack(_NUMBERS[kind], value)


def _type(kind: str) -> bytes:
    return bytes([_TYPES.index(kind)])


def _sequence(kind: str, values: list[Any]) -> bytes:
    return struct.pack(">i", len(values)) + b"".join(_payload(kind, value) for value in values)


def _string(text: str) -> bytes:
    """Java's modified UTF-8: each UTF-16 unit on its own, and two bytes for NUL."""
    units = (chr(unit) for (unit,) in struct.iter_unpack(">H", text.encode("utf-16-be")))
    data = "".join(units).encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
    return struct.pack(">H", len(data)) + data
