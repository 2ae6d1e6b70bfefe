"""Who a player is, and how they take part."""

import hashlib
from dataclasses import dataclass
from enum import Enum
from uuid import UUID

JAVA_NAME = "[A-Za-z0-9_]{1,16}"
# Floodgate puts a dot before a Bedrock player's name. Only a proxy that we trust may bring one.
ANY_NAME = rf"(?:{JAVA_NAME}|\.[A-Za-z0-9_]{{1,15}})"


class GameMode(Enum):
    SURVIVAL = 0
    CREATIVE = 1
    ADVENTURE = 2
    SPECTATOR = 3


@dataclass(frozen=True, slots=True)
class Property:
    name: str
    value: str
    signature: str | None = None


@dataclass(frozen=True, slots=True)
class Profile:
    uuid: UUID
    name: str
    properties: tuple[Property, ...] = ()  # the signed skin
    is_bot: bool = False


def offline_uuid(name: str) -> UUID:
    digest = hashlib.md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
    return UUID(bytes=digest, version=3)
