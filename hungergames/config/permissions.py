"""permissions.yml: who may do what."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from difflib import get_close_matches
from typing import Annotated, Any
from uuid import UUID

from pydantic import BeforeValidator

from hungergames.config.section import Remark, Section, keyed_by
from hungergames.config.values import LIST, OPTIONAL, FreeText, matching, suggestion, word
from hungergames.core.permissions import ADMIN, BYPASS, COMMAND, GROUP, STAFF
from hungergames.core.players import ANY_NAME, Profile

PARTICIPANT = "hungergames.participant"
WINNER = "hungergames.winner"
CHAMPION = "hungergames.champion"
BUILT_IN = (ADMIN, STAFF, BYPASS, PARTICIPANT, WINNER, CHAMPION)


def probably_meant(permission: str, known: Collection[str]) -> str | None:
    """The known permission that this one is probably a misspelling of."""
    nearest = get_close_matches(permission, known, n=1, cutoff=0.9)
    return nearest[0] if nearest and permission not in known else None


def permission(value: object) -> str:
    name = word(value).lower()
    if not re.fullmatch(r"[a-z0-9_][a-z0-9_.-]{0,127}", name):
        raise ValueError(f"expected one permission, such as {ADMIN}; there are no wildcards")
    return name.replace(f"{COMMAND}hg.", COMMAND, 1)


def _player(value: object) -> str:
    written = word(value).lower()
    if re.fullmatch(ANY_NAME, written):
        return written
    try:
        return str(UUID(written))
    except ValueError:
        raise ValueError("expected a UUID, or a name of 1 to 16 letters, digits or _") from None


Permission = Annotated[str, BeforeValidator(permission)]
Permissions = Annotated[tuple[Permission, ...], LIST]


def _group(value: object) -> str:
    name = word(value).lower()
    if not re.fullmatch(r"[a-z0-9_-]{1,32}", name):
        raise ValueError("a group's name has 1 to 32 letters, digits, _ or -")
    return name


class Group(Section):
    prefix: Annotated[
        Annotated[FreeText, matching(r".{0,48}", "at most 48 characters")] | None, OPTIONAL
    ] = None
    """Styled text before its members' names, up to 48 characters."""
    permissions: Permissions = ()
    """What its members may do."""


class PermissionSettings(Section):
    groups: Annotated[
        Mapping[Annotated[str, BeforeValidator(_group)], Group], keyed_by(_group)
    ] = {}
    players: Annotated[
        Mapping[Annotated[str, BeforeValidator(_player)], Permissions], keyed_by(_player)
    ] = {}
    """Each player's permissions, under their name in any case. A UUID is safer, as a name can pass
    to another account."""

    def of(self, profile: Profile, others: Iterable[str] = ()) -> Set[str]:
        """With all that their groups give, the nearest first."""
        if profile.is_bot:  # a practice bot may happen to have an admin's name
            return frozenset()
        by_name = self.players.get(profile.name.lower(), ())
        return self.with_groups((*by_name, *self.players.get(str(profile.uuid), ()), *others))

    def with_groups(self, permissions: Iterable[str]) -> Set[str]:
        found = list(permissions)
        for permission in found:  # which grows
            if group := self._group_for(permission):
                found += (each for each in group.permissions if each not in found)
        return dict.fromkeys(found).keys()

    def prefix_for(self, held: Iterable[str]) -> str | None:
        groups = filter(None, map(self._group_for, held))
        return next((each.prefix for each in groups if each.prefix), None)

    def misspellings(self, written: Mapping[str, Any], in_use: Collection[str]) -> Iterator[Remark]:
        """`written` is the file, with its own spelling of each name."""
        known = sorted({*BUILT_IN, *in_use, *(GROUP + each for each in self.groups)})
        ours = ("hungergames.", "hg.", *[GROUP] * bool(self.groups))
        players = zip(written.get("players") or (), self.players.values(), strict=True)
        lists: list[tuple[tuple[str, ...], tuple[str, ...]]]
        lists = [(("players", name), each) for name, each in players]
        for name, group in zip(written.get("groups") or (), self.groups.values(), strict=True):
            lists.append((("groups", name, "permissions"), group.permissions))
            if GROUP + _group(name) in self.with_groups(group.permissions):
                yield ("groups", name), "takes in itself, by way of the groups that it names"
        for key, permissions in lists:
            for index, permission in enumerate(permissions):
                is_ours = permission.startswith(ours) or "." not in permission
                if permission not in known and (is_ours or probably_meant(permission, known)):
                    yield (
                        (*key, index),
                        f"unknown permission {permission!r}{_advice(permission, known)}",
                    )

    def _group_for(self, permission: str) -> Group | None:
        is_group = permission.startswith(GROUP)
        return self.groups.get(permission.removeprefix(GROUP)) if is_group else None


def _advice(permission: str, known: Collection[str]) -> str:
    last = permission.rpartition(".")[2]
    for meant in (GROUP + last, f"hungergames.{last}", COMMAND + last):
        if meant in known:
            return f"; did you mean {meant!r}?"
    is_long = permission.startswith((COMMAND, GROUP))
    return suggestion(permission if is_long else f"hungergames.{last}", known)
