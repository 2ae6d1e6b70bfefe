"""The particles that can be shown by name alone."""

from collections.abc import Collection

from hungergames.vanilla import table


def particle_names() -> Collection[str]:
    """Those that every version has. One that takes options would disconnect a client."""
    return table.names("particles")
