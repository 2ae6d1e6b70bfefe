from tests.games.zombies.conftest import quick_rounds  # noqa: F401
