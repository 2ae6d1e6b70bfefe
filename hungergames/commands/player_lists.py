"""Operators, bans, mutes and the whitelist, kept in the data folder in vanilla's files.

Admins edit these by hand while the server runs. So every change starts from what the file holds at
that moment, and a file that cannot be read is never written.
"""

import itertools
import logging
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from hungergames.commands import list_files
from hungergames.commands.list_files import Content, Entry, ListError
from hungergames.core.files import replace_content
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.rate_limits import origin_of
from hungergames.core.text import Refused

log = logging.getLogger(__name__)

MAX_WARNINGS = 10  # for each list

Players = Mapping[str, Profile | None]  # by name, with the profile of those who are online

# Latin-1 carries any bytes through unchanged, a byte order mark too.
_WHITE_LIST = re.compile(
    r"(?<![^\r\n])(?:\xef\xbb\xbf)?[ \t]*white-?list[ \t]*[=: ]([^\r\n]*)", re.IGNORECASE
)


@dataclass(frozen=True)
class Kind:
    file: str
    old_file: str | None  # where release 0.1.0 kept it, if elsewhere
    defaults: Callable[[], dict[str, Any]]  # the fields that vanilla writes after the name
    gives_rights: bool = False


def _penalty() -> dict[str, Any]:
    created = datetime.now().astimezone().strftime(list_files.DATE_FORMAT)
    return {"created": created, "source": "(Unknown)", "expires": list_files.FOREVER, "reason": ""}


OPERATORS = Kind(
    "ops.json", "operators.json", lambda: {"level": 4, "bypassesPlayerLimit": True}, True
)
BANS = Kind("banned-players.json", "bans.json", _penalty)
ADDRESSES = Kind("banned-ips.json", None, _penalty)
MUTES = Kind("muted-players.json", "mutes.json", _penalty)
WHITELIST = Kind("whitelist.json", None, dict)


class Lists:
    def __init__(self, data: Path, verifies_accounts: bool) -> None:
        """Reads nothing yet."""
        self.operators, self.bans, self.mutes = (
            PlayerList(data, kind, verifies_accounts) for kind in (OPERATORS, BANS, MUTES)
        )
        self.whitelist = Whitelist(data, WHITELIST, verifies_accounts)
        self.addresses = AddressBans(data, ADDRESSES, verifies_accounts)
        self._all = (self.operators, self.bans, self.addresses, self.mutes, self.whitelist)
        self._logged: list[str] = []

    def open(self) -> None:
        """For a server that starts. Raises ListError."""
        if problems := self.read():
            raise ListError(" ".join(problems))
        self.reload()

    def read(self) -> list[str]:
        """Writes nothing. Returns what is wrong with those that stay as they were."""
        problems = []
        for each in self._all:
            try:
                each.read()
            except ListError as error:
                problems.append(str(error))
        return problems

    def reload(self) -> list[str]:
        """Like `read`, but also converts old files, and logs each problem and warning once."""
        problems = self.read()
        for each in self._all:
            with suppress(Refused):  # an old file goes on working as it is
                each.convert()
        remarks = [f"{problem} That list stays as it was." for problem in problems]
        remarks += self.warnings()
        for remark in remarks:
            if remark not in self._logged:
                log.warning("%s", remark)
        self._logged = remarks
        return problems

    def warnings(self) -> list[str]:
        return [warning for each in self._all for warning in each.warnings()]

    def bind_to_account(self, profile: Profile) -> None:
        for each in self._all:
            with suppress(Refused):  # the entry goes on working by name
                each.bind_to_account(profile)


class PlayerList:
    """Its changes raise Refused if the file is damaged or cannot be saved."""

    def __init__(self, data: Path, kind: Kind, verifies_accounts: bool) -> None:
        self._kind = kind
        self._verifies_accounts = verifies_accounts
        self._path = data / kind.file
        self._paths = [data / name for name in (kind.file, kind.old_file) if name]
        self._bytes: list[bytes | None] = [None] * len(self._paths)
        self._content = Content()
        self._entries: list[Entry] = []
        self._index: dict[Hashable, list[Entry]] = {}  # by each of `_keys_of`
        self._warnings: list[str] = []

    def __contains__(self, profile: Profile) -> bool:
        return self.entry_for(profile) is not None

    def entry_for(self, profile: Profile) -> Entry | None:
        return _first_in_force(self._entries_for(profile))

    def in_force(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.is_in_force]

    def names(self) -> Iterator[str]:
        return (entry.label for entry in self.in_force())

    def warnings(self) -> list[str]:
        return self._warnings[:MAX_WARNINGS]

    def read(self) -> None:
        """Raises ListError, and then stays as it was."""
        found = [list_files.read_bytes(path) for path in self._paths]
        if found == self._bytes:
            return
        content, *old = map(list_files.parse, self._paths, found)
        entries = [self._completed(each) if content.is_old else each for each in content.entries]
        listed = {(each.name.lower(), each.uuid) for each in entries if each.is_in_force}
        for entry in (entry for each in old for entry in each.entries):
            if (entry.name.lower(), entry.uuid) not in listed:
                entries.append(self._completed(entry))
        self._bytes, self._content, self._entries = found, content, entries
        self._index = {}
        for entry in entries:
            for key in self._keys_of(entry):
                self._index.setdefault(key, []).append(entry)
        self._warnings = [
            f"{self._path}: {entry.label[:50]!r} {warning}"
            for entry in entries
            for warning in self._warnings_about(entry)
        ]

    def convert(self) -> None:
        """Moves what release 0.1.0 wrote to vanilla's file and format."""
        if self._content.is_old or any(each is not None for each in self._bytes[1:]):
            with self._changing():
                self._save(self._entries)

    def add(self, name: str, online: Profile | None = None, **fields: str) -> None:
        self.add_all({name: online}, **fields)

    def add_all(self, players: Players, **fields: str) -> None:
        """An entry that is there keeps its UUID, and whatever else was written into it."""
        with self._changing():
            new, listed, added = self._kind.defaults() | fields, set[Entry](), []
            for name, online in players.items():
                if same := self._entries_for(online) if online else self._named(name):
                    listed.update(same)
                else:
                    added.append(Entry.of(self._identity(name, online) | new))
            old = [Entry.of(e.fields | new) if e in listed else e for e in self._entries]
            self._save(old + added)
        for online in filter(None, players.values()) if self._verifies_accounts else ():
            self.bind_to_account(online)

    def remove(self, name: str, online: Profile | None = None) -> bool:
        return self.remove_all({name: online})

    def remove_all(self, players: Players) -> bool:
        """Says whether any of them was listed."""
        with self._changing():
            by_name = (entry for name in players for entry in self._named(name))
            online = filter(None, players.values())
            return self._drop({*by_name, *(e for each in online for e in self._entries_for(each))})

    def bind_to_account(self, profile: Profile) -> None:
        """Ties an entry to a verified account, so that it follows a rename and not the name."""

        def outdated() -> list[Entry]:
            current = profile.uuid, profile.name
            return [e for e in self._entries_for(profile) if (e.uuid, e.name) != current]

        if outdated():
            who = self._identity(profile.name, profile)
            with self._changing():
                bound = {each: Entry.of(who | each.fields | who) for each in outdated()}
                self._save([bound.get(each, each) for each in self._entries])

    def _keys_of(self, entry: Entry) -> Iterable[Hashable]:
        return filter(None, (entry.uuid, entry.name.lower()))

    def _named(self, name: str) -> list[Entry]:
        return self._index.get(name.lower(), [])

    def _entries_for(self, profile: Profile) -> list[Entry]:
        by_name = filter(self._goes_by_name, self._named(profile.name))
        return [*self._index.get(profile.uuid, ()), *by_name]

    def _goes_by_name(self, entry: Entry) -> bool:
        if entry.uuid is None or not self._verifies_accounts:
            return True
        # An offline UUID is only a spelling of the name, which on Mojang may be a stranger's.
        return _is_offline(entry) and not self._kind.gives_rights

    def _identity(self, name: str, online: Profile | None) -> dict[str, str]:
        if online:
            return {"uuid": str(online.uuid), "name": online.name}
        if self._verifies_accounts or self._kind.gives_rights:
            return {"name": name}
        return {"uuid": str(offline_uuid(name)), "name": name}

    def _drop(self, entries: set[Entry]) -> bool:
        if entries:
            self._save([each for each in self._entries if each not in entries])
        return bool(entries)

    def _warnings_about(self, entry: Entry) -> list[str]:
        if self._verifies_accounts and self._kind.gives_rights and _is_offline(entry):
            return [*entry.warnings(), "has an offline-mode UUID, which no Mojang account has"]
        return entry.warnings()

    def _completed(self, entry: Entry) -> Entry:
        return Entry.of(entry.fields | self._kind.defaults() | entry.fields)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            self.read()
            yield
            self.read()
        except ListError as error:
            raise Refused("staff.list_damaged", problem=str(error)) from None
        except OSError as error:
            raise Refused("command.not_saved", file=self._path.name, cause=str(error)) from None

    def _save(self, entries: list[Entry]) -> None:
        """Each step of a conversion is safe to repeat after a crash."""
        if self._content.is_old:
            _back_up(self._path, self._bytes[0] or b"")
        _write(self._path, list_files.serialize(entries))
        for path, content in zip(self._paths[1:], self._bytes[1:], strict=True):
            if content is not None:
                _back_up(path, content)
                path.unlink()
                log.info("The players in %s are now in %s.", path, self._path)


class AddressBans(PlayerList):
    """An entry's name is its address. One of IPv6 stands for its whole /64."""

    def entry_at(self, address: str) -> Entry | None:
        return _first_in_force(self._entries_at(address))

    def ban(self, address: str, **fields: str) -> None:
        with self._changing():
            replaced = self._entries_at(address)
            others = [each for each in self._entries if each not in replaced]
            self._save([*others, Entry.of({"ip": address} | self._kind.defaults() | fields)])

    def pardon(self, address: str) -> bool:
        with self._changing():
            return self._drop(set(self._entries_at(address)))

    def _entries_at(self, address: str) -> list[Entry]:
        return self._index.get(origin_of(address), []) if self._index else []

    def _keys_of(self, entry: Entry) -> Iterable[Hashable]:
        with suppress(ValueError):
            return [origin_of(entry.name)]
        return []

    def _warnings_about(self, entry: Entry) -> list[str]:
        if not self._keys_of(entry):
            return ["is not an address, so it matches nobody"]
        return entry.warnings()


class Whitelist(PlayerList):
    """As on vanilla, `white-list` in server.properties turns it on."""

    is_on = False

    @property
    def _properties(self) -> Path:
        return self._path.with_name("server.properties")

    def warnings(self) -> list[str]:
        found = list(super().warnings())
        if self._entries and not self.is_on:
            found.append(f"{self._path}: the whitelist is off; `whitelist on` turns it on")
        return found

    def read(self) -> None:
        super().read()
        values = [each.strip().lower() for each in _WHITE_LIST.findall(self._read_properties())]
        if values and values[-1] not in ("true", "false"):
            raise ListError(f"{self._properties} is damaged: white-list must be true or false.")
        self.is_on = self._content.is_on or values[-1:] == ["true"]

    def switch(self, is_on: bool) -> None:
        self.convert()
        with self._changing():
            self._write_switch(is_on)

    def _save(self, entries: list[Entry]) -> None:
        if self._content.is_on:
            self._write_switch(True)
        super()._save(entries)

    def _read_properties(self) -> str:
        content = list_files.read_bytes(self._properties) or b""
        if b"\0" in content:  # as PowerShell's > writes it
            raise ListError(f"{self._properties} is damaged: it must be saved as UTF-8.")
        return content.decode("latin-1")

    def _write_switch(self, is_on: bool) -> None:
        line = f"white-list={str(is_on).lower()}"
        text, count = _WHITE_LIST.subn(line, self._read_properties())
        if not count:
            text += f"{line}\n" if text[-1:] in ("", "\n") else f"\n{line}\n"
        _write(self._properties, text.encode("latin-1"))


def _first_in_force(entries: Iterable[Entry]) -> Entry | None:
    return next((each for each in entries if each.is_in_force), None)


def _is_offline(entry: Entry) -> bool:
    return entry.uuid is not None and entry.uuid.version == 3


def _write(path: Path, content: bytes) -> None:
    replace_content(path.resolve(), content)  # it may be a link to another server's file


def _back_up(path: Path, content: bytes) -> None:
    for number in itertools.count():
        backup = path.with_name(f"{path.name}.old{number or ''}")
        if list_files.read_bytes(backup) in (None, content):
            replace_content(backup, content)
            return
