import math
from functools import cache, partial

import pytest

from hungergames.maps.library import build
from tests.maps import saves
from tests.maps.walking import Walk


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return cache(partial(build, data=tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def walked(built):
    @cache
    def walked(seed, size, name):
        return Walk(built(name, seed, size), math.floor((size - 1) / 2))

    return lambda seed, size=256, name="generated": walked(seed, size, name)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def convert(tmp_path, data):
    """Saves blocks as a release would, and gives the map that importing them makes."""

    def convert(blocks, version, entities=None, **fields):
        chunks = saves.chunks_of(blocks, version, entities, **fields)
        return saves.imported(saves.write_world(tmp_path / "world", chunks), data)[0]

    return convert
