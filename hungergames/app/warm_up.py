"""Makes, just after the start, what each version's first player would hold up a tick for."""

from collections.abc import Iterator

from hungergames.protocol import configuration, versions
from hungergames.protocol.tables import RELEASES
from hungergames.view.view import recipe_book


def steps() -> Iterator[object]:
    """One for each tick."""
    for protocol in reversed(RELEASES):
        yield versions.decoder(protocol), configuration.registries(protocol, True)
        yield recipe_book(versions.encoder(protocol))
