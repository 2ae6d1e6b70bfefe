"""The names of sounds, such as `entity.player.levelup`."""

from collections.abc import Collection

from hungergames.vanilla import table


def sound_names() -> Collection[str]:
    """Those of the newest list. A client that is older than a sound is not sent it."""
    return table.names("sounds")
