from tests.games.zombies.conftest import no_packets  # noqa: F401
