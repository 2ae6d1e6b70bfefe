"""The formats of the player lists: vanilla's JSON files, and those of release 0.1.0.

Whatever else an entry holds is kept, and written back as it was.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from hungergames.core.players import ANY_NAME

DATE_FORMAT = "%Y-%m-%d %H:%M:%S %z"
FOREVER = "forever"
ADMIN_LEVEL = 3  # from here on, vanilla lets an operator ban and /op

_KEYS = {
    "ip",
    "uuid",
    "name",
    "level",
    "bypassesPlayerLimit",
    "created",
    "source",
    "expires",
    "reason",
}
_SWITCHES = ("is_on", "enabled")


class ListError(Exception):
    """A file is there, and cannot be read. The text names it and the cause."""


@dataclass(frozen=True, eq=False)
class Entry:
    fields: dict[str, Any]  # as in the file
    name: str  # empty if only the UUID is given
    uuid: UUID | None  # unknown until that name first joins
    reason: str
    expires: datetime | None
    level: int | None

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Entry":
        """Raises ValueError."""
        name, uuid, reason, expires = (
            _text(fields, key) for key in ("name", "uuid", "reason", "expires")
        )
        if not (name or uuid) and "ip" in fields:
            name = _address(_text(fields, "ip"))
        if not (name or uuid):
            raise ValueError('it needs a "name" or a "uuid"')
        level = fields.get("level")
        if level is not None and not str(level).strip().isdecimal():
            raise ValueError('"level" must be a number from 1 to 4')
        level = None if level is None else int(level)
        return cls(fields, name, _uuid(uuid), reason, _expiry(expires), level)

    @property
    def label(self) -> str:
        return self.name or str(self.uuid)

    @property
    def is_in_force(self) -> bool:
        is_over = self.expires is not None and self.expires <= datetime.now(UTC)
        return not is_over and (self.level is None or self.level >= ADMIN_LEVEL)

    def warnings(self) -> list[str]:
        found = [f"has an unknown key, {key!r}" for key in self.fields if key not in _KEYS]
        if self.uuid is None and "ip" not in self.fields and not re.fullmatch(ANY_NAME, self.name):
            found.append("is not a player's name, so it matches nobody")
        if self.level is not None and self.level < ADMIN_LEVEL:
            found.append(f"has level {self.level}, and only {ADMIN_LEVEL} or more makes an admin")
        return found


class Content(NamedTuple):
    entries: tuple[Entry, ...] = ()
    is_old: bool = False  # as release 0.1.0 wrote it: an object, with the whitelist's switch
    is_on: bool = False


def read_bytes(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ListError(f"{path} cannot be read: {error.strerror}.") from None


def parse(path: Path, content: bytes | None) -> Content:
    if content is None or not content.strip():
        return Content()
    try:
        document = json.loads(content, object_pairs_hook=_without_repeats)
        if isinstance(document, dict):
            return _old_content(document)
        return Content(_entries(document))
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, in line {error.lineno} at column {error.colno}"
    except UnicodeError:
        cause = "it must be saved as UTF-8"
    except RecursionError:
        cause = "it is nested too deeply"
    except ValueError as error:
        cause = str(error)
    raise ListError(f"{path} is damaged: {cause}.")


def serialize(entries: list[Entry]) -> bytes:
    text = json.dumps([entry.fields for entry in entries], indent=2, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # a lone surrogate stays an escape


def _old_content(document: dict[str, Any]) -> Content:
    if "players" not in document or document.keys() - {"players", *_SWITCHES}:
        unknown = next((key for key in document if key not in ("players", *_SWITCHES)), None)
        found = f", and not an object with the key {unknown!r}" if unknown else ""
        raise ValueError(f'expected a list, such as [{{"name": "Alice"}}]{found}')
    switches = [document.get(key, False) for key in _SWITCHES]
    for key, value in zip(_SWITCHES, switches, strict=True):
        if str(value).lower() not in ("true", "false"):
            raise ValueError(f'"{key}" must be true or false')
    is_on = any(str(value).lower() == "true" for value in switches)
    return Content(_entries(document["players"]), True, is_on)


def _entries(listed: object) -> tuple[Entry, ...]:
    if not isinstance(listed, list):
        raise ValueError('expected a list, such as [{"name": "Alice"}]')
    entries = []
    for number, each in enumerate(listed, 1):
        try:
            entries.append(Entry.of(each if isinstance(each, dict) else {"name": each}))
        except ValueError as error:
            raise ValueError(f"entry {number}: {error}") from None
    return tuple(entries)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(
            f'"{key}" stands twice between one pair of braces; each player needs a pair'
        )
    return fields


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise ValueError(f'"{key}" must be text in double quotes')
    return (value or "").strip()


def _address(text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise ValueError(f"{text[:50]!r} is not an IP address") from None


def _uuid(text: str) -> UUID | None:
    try:
        return UUID(text) if text else None
    except ValueError:
        raise ValueError(
            f"{text[:50]!r} is not a UUID; leave it out if you do not know it"
        ) from None


def _expiry(text: str) -> datetime | None:
    if text.lower() in ("", FOREVER):
        return None
    with suppress(ValueError):
        return datetime.strptime(text, DATE_FORMAT)
    with suppress(ValueError, OverflowError, OSError):  # as some panels write it
        return datetime.fromisoformat(text).astimezone()
    raise ValueError(f'"expires" must be "{FOREVER}" or like "2030-12-31 18:00:00 +0000"')
