"""Vanilla's loot-table JSON: its pools and entries."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hungergames.config import names
from hungergames.config.document import MAX_BYTES, ConfigError, Document
from hungergames.loot_import import conditions, functions, number_providers
from hungergames.loot_import.loot import MAX_WEIGHT, Loot, Stack, Table
from hungergames.loot_import.node import Node, Run
from hungergames.vanilla import items

# What each part costs, for `Node.spend`.
_POOL_STEPS, _ENTRY_STEPS, _FILE_STEPS = 25, 4, 25
_BYTES_A_STEP, _STACKS_A_STEP = 500, 10
_SHARED_KEYS = ("type", "functions", "modifier", "conditions", "condition")


def read_table(path: Path, given: Sequence[Path], run: Run) -> Table:
    """A table that it refers to is looked for in its data pack, then among the `given` files."""
    root = _parsed(path, run)
    if "pools" not in root:
        root.fail("is not a loot table, as it has no `pools`")
    return Table(path.stem, _Reader(path, given, root).table(root, []), root)


class _Candidate(NamedTuple):
    loot: Loot
    weight: int


class _Offer(NamedTuple):
    """One way in which an entry's conditions can fall, and what a roll may then pick from it."""

    chance: float
    passed: bool
    candidates: tuple[_Candidate, ...] = ()


class _Reader:
    """`after` are the functions of everything around an entry, innermost first."""

    def __init__(self, path: Path, given: Sequence[Path], root: Node) -> None:
        self._open = [path.resolve()]
        self._given = given
        self._root = root

    def table(self, table: Node, after: list[Node]) -> Loot:
        table.note_other_keys("type", "functions", "modifier", "pools", "random_sequence")
        pools = table.get("pools", []).elements()
        if len(pools) > 1:
            table.note(
                f"its {len(pools)} pools become one: each item is as common as before, "
                "but a chest is no longer sure to get something from each pool"
            )
        after = functions.listed_in(table) + after
        return self._together([self._pool(pool, after) for pool in pools])

    def _pool(self, pool: Node, after: list[Node]) -> Loot:
        pool.note_other_keys(*_SHARED_KEYS, "name", "rolls", "bonus_rolls", "entries")
        if pool.get("bonus_rolls", 0).value != 0:
            pool["bonus_rolls"].note("counts only with luck, which nobody has here")
        after = functions.listed_in(pool) + after
        entries = [self._offers(entry, after) for entry in pool["entries"].elements()]
        rolls = number_providers.whole_numbers(pool["rolls"])
        candidates = (each for offers in entries for offer in offers for each in offer.candidates)
        stacks = sum(1 + len(each.loot.stacks) for each in candidates)
        self._root.spend(_POOL_STEPS + 4 * max(0, *rolls) + stacks // _STACKS_A_STEP)
        rolled = Loot.one_of(_picks(entries)).repeated(rolls)
        return Loot.one_of([(rolled, conditions.chance(pool))])

    def _offers(self, entry: Node, after: list[Node]) -> list[_Offer]:
        self._root.spend(_ENTRY_STEPS)
        kind, passes = entry["type"].id(), conditions.chance(entry)
        after = functions.listed_in(entry) + after
        if kind in ("alternatives", "sequence", "group"):
            entry.note_other_keys(*_SHARED_KEYS, "children")
            offers = self._composite(kind, entry["children"].elements(), after)
        else:
            entry.note_other_keys(*_SHARED_KEYS, "name", "value", "items", "expand", "weight")
            weight = entry.get("weight", 1).whole(0, MAX_WEIGHT)
            loots = self._members(kind, entry, after)
            if not entry.get("expand", False).flag():
                loots = [self._together(loots)]
            offers = [_Offer(1, True, tuple(_Candidate(loot, weight) for loot in loots))]
        offers = [offer._replace(chance=offer.chance * passes) for offer in offers]
        return [offer for offer in (*offers, _Offer(1 - passes, False)) if offer.chance > 0]

    def _composite(self, kind: str, children: list[Node], after: list[Node]) -> list[_Offer]:
        """Alternatives stop at the first child that passes, a sequence at the first that fails."""
        stops_at = {"alternatives": True, "sequence": False}.get(kind)
        finished, running = [], [_Offer(1, kind != "alternatives")]
        for child in children:
            offers = self._offers(child, after)
            width = 1 + max((len(offer.candidates) for offer in running), default=0)
            self._root.spend(len(running) * len(offers) * (1 + width // _STACKS_A_STEP))
            joined = [
                _Offer(
                    a.chance * b.chance, b.passed or kind == "group", a.candidates + b.candidates
                )
                for a in running
                for b in offers
            ]
            finished += [offer for offer in joined if offer.passed is stops_at]
            running = [offer for offer in joined if offer.passed is not stops_at]
        return finished + running

    def _members(self, kind: str, entry: Node, after: list[Node]) -> list[Loot]:
        match kind:
            case "empty":
                return []
            case "item":
                return self._items(entry["name"], entry, after)
            case "tag" if "name" in entry:
                return self._items(entry["name"].holding(f"#{entry['name'].id()}"), entry, after)
            case "tag":
                return self._items(entry["items"], entry, after)
            case "loot_table":
                return [
                    self._nested(each, after) for each in entry.either("name", "value").elements()
                ]
        entry.note(f"is left out: an entry of type {kind} cannot be carried over")
        return []

    def _items(self, listed: Node, entry: Node, after: list[Node]) -> list[Loot]:
        loots = []
        for name in (name for each in listed.elements() for name in _item_names(each)):
            outcomes = functions.applied(after, Stack(name))
            self._root.spend(len(outcomes))
            loots.append(Loot.one_of((Loot.of(stack, entry), p) for stack, p in outcomes.items()))
        return loots

    def _nested(self, reference: Node, after: list[Node]) -> Loot:
        if isinstance(reference.value, dict):
            return self.table(reference, after)
        path = self._find(reference.id())
        if path is None:
            reference.note(f"is left out: the table {reference.text()} was not found")
            return Loot()
        if path.resolve() in self._open:
            reference.note("is left out: the table refers to itself")
            return Loot()
        self._root.spend(_FILE_STEPS + path.stat().st_size // _BYTES_A_STEP)
        self._open.append(path.resolve())
        loot = self.table(_parsed(path, reference.run), after)
        self._open.pop()
        return loot

    def _find(self, table: str) -> Path | None:
        match = re.fullmatch(r"(?:([\w.-]+):)?([\w-][\w.-]*(?:/[\w-][\w.-]*)*)", table)
        if not match:
            return None
        namespace, file = match[1] or "minecraft", f"{match[2]}.json"
        in_pack = [
            folder.parent.parent / namespace / folder.name / file
            for folder in self._open[-1].parents
            if folder.name in ("loot_table", "loot_tables")
        ]
        by_name = [path for path in self._given if path.name == Path(file).name]
        unambiguous = by_name if len(by_name) == 1 else []
        return next((path for path in in_pack + unambiguous if path.is_file()), None)

    def _together(self, loots: list[Loot]) -> Loot:
        total = Loot()
        for loot in loots:
            total += loot
            self._root.spend(1 + len(total.stacks) // _STACKS_A_STEP)
        return total


def _picks(entries: list[list[_Offer]]) -> Iterator[tuple[Loot, float]]:
    """The chance that one roll picks each candidate: its weight over the total on offer.

    That total is random, and has too many cases to list. But 1/W is the integral of exp(-tW) over
    t > 0, and the average of exp(-tW) is a product over the entries, which are independent.
    """
    step = 0.25  # of log t, at which the sum is as exact as a float
    t = np.exp(np.arange(-60, 4, step))

    def decay(offer: _Offer) -> np.ndarray:
        total = sum(candidate.weight for candidate in offer.candidates)
        return np.asarray(offer.chance * np.exp(-t * total))

    ones = np.ones_like(t)
    averages = [sum(map(decay, offers), 0 * t) for offers in entries]
    before = np.cumprod([ones, *averages], axis=0)
    behind = np.cumprod([ones, *averages[::-1]], axis=0)[::-1]
    for index, offers in enumerate(entries):
        for offer in offers:
            share = float(np.sum(decay(offer) * before[index] * behind[index + 1] * t) * step)
            yield from ((loot, weight * share) for loot, weight in offer.candidates)


def _item_names(node: Node) -> list[str]:
    written = node.id()
    if written.startswith("#"):
        try:
            return sorted(items.tagged(written[1:].removeprefix("minecraft:")))
        except KeyError:
            node.note(f"is left out: {written} is not one of vanilla's item tags")
            return []
    name = None if written == "air" else node.known(names.item)
    return [name] if name else []


def _parsed(path: Path, run: Run) -> Node:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ConfigError([f"{path}: is larger than the limit of {MAX_BYTES:,} bytes"])
        return Node(json.loads(path.read_bytes()), Document(str(path)), run)
    except OSError as error:
        problem = f"{path}: cannot be read: {error.strerror}"
    except json.JSONDecodeError as error:
        problem = f"{path}:{error.lineno}: is not valid JSON: {error.msg} at column {error.colno}"
    except ValueError:
        problem = f"{path}: is not UTF-8 text; save the file as UTF-8"
    raise ConfigError([problem])
