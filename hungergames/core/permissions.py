"""The permissions that the server itself gives a meaning to."""

from collections.abc import Collection

ADMIN = "hungergames.admin"
"""The permission for every staff command."""
STAFF = "hungergames.staff"
"""Whoever may use any staff command has it. They get alerts, and may watch any round."""
BYPASS = "hungergames.bypass"
COMMAND, GROUP = "hungergames.command.", "group."  # before a name


def for_command(name: str) -> str:
    """`hg tournament start` needs hungergames.command.tournament.start."""
    return COMMAND + ".".join(name.removeprefix("hg ").split())


def with_broader(permission: str) -> list[str]:
    """hungergames.command.tournament covers each of its commands."""
    words = permission.removeprefix(COMMAND).split(".")
    return [COMMAND + ".".join(words[:count]) for count in range(len(words), 0, -1)]


def is_for_staff(permission: str) -> bool:
    return permission in (ADMIN, STAFF) or permission.startswith(COMMAND)


def covers(held: Collection[str], permission: str) -> bool:
    if permission in held or not is_for_staff(permission):
        return permission in held
    if permission == STAFF:
        return any(map(is_for_staff, held))
    return permission != ADMIN and any(each in held for each in (ADMIN, *with_broader(permission)))
