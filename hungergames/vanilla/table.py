"""Reads the files that `python -m tools.tables` writes into `data/`."""

import json
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any


def load(name: str) -> Any:
    return json.loads((Path(__file__).parent / "data" / f"{name}.json").read_bytes())


@cache
def names(table: str) -> Collection[str]:
    """A table that is a list of names: in its order, and quick to search."""
    return dict.fromkeys(load(table)).keys()


@cache
def tags(registry: str) -> Mapping[str, frozenset[str]]:
    """Each tag's members, with nested tags flattened."""
    return {tag: frozenset(members.split()) for tag, members in load(f"{registry}_tags").items()}


def tags_of(registry: str, name: str) -> frozenset[str]:
    return frozenset(tag for tag, members in tags(registry).items() if name in members)
