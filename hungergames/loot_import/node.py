"""A value in a file being imported. It knows its place, so that a note or an error can name it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, TypeVar

from hungergames.config import values
from hungergames.config.document import ConfigError, Document, Key
from hungergames.core.text import harmless

T = TypeVar("T")


# A step is about what one outcome of an entry costs. All of them take a few seconds.
MAX_STEPS = 300_000


@dataclass
class Run:
    """What all the files of one import share."""

    notes: list[str] = field(default_factory=list)
    steps: int = 0

    @property
    def is_over_limit(self) -> bool:
        return self.steps > MAX_STEPS


@dataclass(frozen=True)
class Node:
    value: Any
    document: Document
    run: Run
    key: Key = ()

    @property
    def line(self) -> int | None:
        return self.document.lines.get(self.key)

    def note(self, text: str) -> None:
        self.run.notes.append(self._describe(text))

    def fail(self, text: str) -> NoReturn:
        raise ConfigError([self._describe(text)])

    def spend(self, steps: int) -> None:
        """Tables that name each other multiply the work, so a few lines could take hours."""
        self.run.steps += steps
        if self.run.is_over_limit:
            self.fail(
                f"takes the import past its limit of {MAX_STEPS:,} steps: "
                "import fewer tables at once, or nest them less deeply"
            )

    def note_other_keys(self, *understood: str) -> None:
        for name, child in self.fields().items():
            if name not in understood:
                child.note("is not carried over")

    def __contains__(self, name: str) -> bool:
        return isinstance(self.value, dict) and name in self.value

    def __getitem__(self, name: str) -> Node:
        return self.get(name, None) if name in self.fields() else self.fail(f"needs `{name}`")

    def get(self, name: str, default: object) -> Node:
        return self._child(name, self._mapping().get(name, default))

    def either(self, old: str, new: str) -> Node:
        """For a key that Minecraft has renamed."""
        return self[old if old in self else new]

    def fields(self) -> dict[str, Node]:
        return {name: self._child(name, value) for name, value in self._mapping().items()}

    def elements(self) -> list[Node]:
        """One value may stand for a list of one."""
        if isinstance(self.value, list):
            return [self._child(index, value) for index, value in enumerate(self.value)]
        return [] if values.is_nothing(self.value) else [self]

    def holding(self, value: object) -> Node:
        return replace(self, value=value)

    def text(self) -> str:
        return "" if self.value == "" else self._read(values.text)

    def id(self) -> str:
        return self._read(values.word).lower().removeprefix("minecraft:")

    def flag(self) -> bool:
        return self._read(values.flag)

    def number(self, low: float, high: float) -> float:
        number = self._read(values.number)
        return number if low <= number <= high else self.fail(f"must be from {low} to {high}")

    def whole(self, low: int, high: int) -> int:
        return int(self.number(low, high))

    def known(self, read: Callable[[object], T]) -> T | None:
        """An id as `config.names` reads it, or None and a note."""
        try:
            return read(self.value)
        except ValueError as error:
            self.note(f"is left out: {values.with_advice(error)}")
            return None

    def _read(self, read: Callable[[object], T]) -> T:
        try:
            return read(self.value)
        except ValueError as error:
            self.fail(str(error))

    def _mapping(self) -> dict[str, Any]:
        mapping = values.as_mapping(self.value)
        return mapping if isinstance(mapping, dict) else self.fail("expected keys with values")

    def _child(self, part: str | int, value: object) -> Node:
        return Node(value, self.document, self.run, (*self.key, part))

    def _describe(self, text: str) -> str:
        return harmless(self.document.describe(self.key, text))
