"""The ids that each protocol version uses on the wire, as written by `python -m tools.tables`."""

from __future__ import annotations

import json
from base64 import b64decode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

_DATA = Path(__file__).parent / "data"


def _load(name: str) -> Any:
    return json.loads((_DATA / f"{name}.json").read_bytes())


RELEASES: Mapping[int, tuple[str, ...]] = MappingProxyType(
    {int(protocol): tuple(names) for protocol, names in _load("releases").items()}
)
# Independent clients are tested on it, and it has registry bodies for those without the core pack.
MOST_COMPATIBLE = 775


@cache
def tables(protocol: int) -> Tables:
    """KeyError for a protocol that is not in RELEASES."""
    if protocol not in RELEASES:
        raise KeyError(protocol)
    return Tables(protocol)


class Tables:
    """Names are Mojang's, without `minecraft:`."""

    protocol: int
    packets: Mapping[str, Mapping[str, Mapping[str, int]]]  # [state][direction][name]
    registries: Mapping[str, tuple[str, ...]]  # the synced ones: entry names in id order
    tags: Mapping[str, Mapping[str, tuple[int, ...]]]  # [registry][tag], flattened
    block_states: NDArray[np.uint16]  # our state id -> this version's, or a near one
    block_state_count: int

    def __init__(self, protocol: int) -> None:
        data = _load(str(protocol))
        self.protocol = protocol
        self.packets = {
            state: {direction: _numbered(names) for direction, names in directions.items()}
            for state, directions in data["packets"].items()
        }
        self.registries = {registry: tuple(names) for registry, names in data["synced"].items()}
        self.tags = {
            registry: {tag: tuple(ids) for tag, ids in tags.items()}
            for registry, tags in data["tags"].items()
        }
        runs = [np.arange(first, first + length) for first, length in data["block_state_runs"]]
        self.block_states = np.concatenate(runs).astype(np.uint16)
        self.block_states.flags.writeable = False
        self.block_state_count = data["block_state_count"]
        self._ids = {
            registry: _numbered(names)
            for registry, names in (data["built_in"] | data["synced"]).items()
        }
        self._near: Mapping[str, Mapping[str, str]] = data["near"]
        self._has_bodies: bool = data["has_bodies"]

    def id(self, registry: str, name: str) -> int:
        """An item, block or biome that this version lacks gives a near one; all else, KeyError."""
        ids = self._ids[registry]
        return ids[name] if name in ids else ids[self._near.get(registry, {})[name]]

    def names(self, registry: str) -> tuple[str, ...]:
        return tuple(self._ids[registry])

    def has(self, registry: str, name: str) -> bool:
        return name in self._ids.get(registry, ())

    def registry_bodies(self) -> Mapping[str, tuple[bytes, ...]] | None:
        """Nameless network NBT for each entry of `registries`, where this version has any."""
        return _bodies(self.protocol) if self._has_bodies else None


@cache
def _bodies(protocol: int) -> Mapping[str, tuple[bytes, ...]]:
    bodies = _load(f"{protocol}_bodies")
    return {registry: tuple(map(b64decode, entries)) for registry, entries in bodies.items()}


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: id for id, name in enumerate(names)}
