"""permissions.yml: who may do what."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated
from uuid import UUID

from pydantic import BeforeValidator

from hungergames.config.section import Remark, Section, keyed_by
from hungergames.config.values import LIST, suggestion, word
from hungergames.core.permissions import ADMIN, BYPASS
from hungergames.core.players import ANY_NAME, Profile

PARTICIPANT = "hungergames.participant"
WINNER = "hungergames.winner"
BUILT_IN = (ADMIN, BYPASS, PARTICIPANT, WINNER)


def resembled(permission: str, known: Collection[str]) -> str | None:
    """The known permission that this one is probably a misspelling of."""
    nearest = get_close_matches(permission, known, n=1, cutoff=0.9)
    return nearest[0] if nearest and permission not in known else None


def permission(value: object) -> str:
    name = word(value).lower()
    if not re.fullmatch(r"[a-z0-9_][a-z0-9_.-]{0,127}", name):
        raise ValueError(f"expected one permission, such as {ADMIN}; there are no wildcards")
    return name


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


class PermissionSettings(Section):
    players: Annotated[
        Mapping[Annotated[str, BeforeValidator(_player)], Permissions], keyed_by(_player)
    ] = {}

    def of(self, profile: Profile) -> frozenset[str]:
        if profile.is_bot:  # a practice bot may happen to have an admin's name
            return frozenset()
        by_name = self.players.get(profile.name.lower(), ())
        return frozenset(by_name + self.players.get(str(profile.uuid), ()))

    def misspellings(self, written: Collection[str], in_use: Collection[str]) -> Iterator[Remark]:
        """`written` is the file's own spelling of each player, in order."""
        known = sorted({*BUILT_IN, *in_use})
        for player, permissions in zip(written, self.players.values(), strict=True):
            for index, permission in enumerate(permissions):
                ours = permission.startswith(("hungergames.", "hg.")) or "." not in permission
                if permission not in known and (ours or resembled(permission, known)):
                    advice = suggestion(f"hungergames.{permission.rpartition('.')[2]}", known)
                    yield ("players", player, index), f"unknown permission {permission!r}{advice}"
