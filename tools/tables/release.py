"""One Minecraft release, in the shape that the generator works on. Names lack `minecraft:`."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Entries = dict[str, Any]
State = dict[str, str]  # a block state's properties


@dataclass
class Release:
    protocol: int
    names: list[str]
    packets: dict[str, dict[str, list[str]]]  # [state][direction], in id order
    built_in: dict[str, list[str]]  # registries in id order
    synced: dict[str, Entries]  # the data pack's registries that a server sends
    tags: dict[str, dict[str, list[str]]]  # [registry][tag]; a member may be "#tag"
    states: list[str] = field(default_factory=list)
    states_by_block: dict[str, list[State]] = field(default_factory=dict)
    recipes: Entries = field(default_factory=dict)
    block_loot: Entries = field(default_factory=dict)
    predicates: Entries = field(default_factory=dict)  # conditions that loot tables name
    components: Entries = field(default_factory=dict)  # each item's defaults
    effects: Entries = field(default_factory=dict)
    potions: Entries = field(default_factory=dict)
    default_states: dict[str, str] = field(default_factory=dict)  # where the source says
    backwards: dict[str, dict[str, str]] = field(default_factory=dict)  # to the release before
    login_packet: Entries | None = None  # minecraft-data's
    optional_registries: list[str] = field(default_factory=list)  # these need no bodies

    def set_states(self, states: list[str]) -> None:
        """Takes texts such as `chest[facing=north,type=single,waterlogged=true]`, in id order."""
        parsed = list(map(parse_state, states))
        self.states = [state_text(name, properties) for name, properties in parsed]
        self.states_by_block = {}
        for name, properties in parsed:
            self.states_by_block.setdefault(name, []).append(properties)

    def entries(self, registry: str) -> list[str]:
        """In id order. The server numbers synced entries itself, so any fixed order does."""
        if registry in self.synced:
            return sorted(self.synced[registry])
        return self.built_in[registry]

    def members(self, registry: str, tag: str) -> list[str]:
        """A tag, flattened in order: some tags' order shows, as in tooltips."""
        return list(dict.fromkeys(self._expanded(registry, tag)))

    def _expanded(self, registry: str, tag: str) -> Iterator[str]:
        for member in self.tags[registry][tag]:
            yield from self._expanded(registry, member[1:]) if member[0] == "#" else [member]


def parse_state(text: str) -> tuple[str, State]:
    return text.partition("[")[0], dict(sorted(re.findall(r"(\w+)=(\w+)", text)))


def state_text(name: str, properties: Mapping[str, str]) -> str:
    listed = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{listed}]" if listed else name


def product(choices: Mapping[str, list[str]]) -> list[State]:
    """A block's states in id order, given each property's values."""
    combinations = itertools.product(*choices.values())
    return [dict(zip(choices, values, strict=True)) for values in combinations]


def choices_of(states: list[State]) -> dict[str, list[str]]:
    """The inverse of `product`."""
    return {key: list(dict.fromkeys(state[key] for state in states)) for key in states[0]}


def by_pattern(rules: Mapping[str, Any], name: str) -> Any:
    """The value of the first pattern that matches the whole name, else None.

    A string may refer to the pattern's groups.
    """
    for pattern, value in rules.items():
        if match := re.fullmatch(pattern, name):
            return match.expand(value) if isinstance(value, str) else value
    return None
