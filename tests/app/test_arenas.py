import gc
import weakref
from concurrent.futures import Future
from random import Random

from hungergames.app.map_cache import MapCache
from hungergames.config.settings import GameSettings
from tests.app.kit import Rig


def test_small_maps_are_kept_but_a_large_one_makes_way(tmp_path):
    arenas = MapCache(tmp_path, Random(0))

    def get(size):
        rules = GameSettings.model_validate({"border": {"start_size": size}})
        return arenas.get("flat", rules).result()

    small, large = get(256), get(1000)
    assert get(1000) is large
    assert get(256) is small
    assert get(1000) is large  # it is still in use
    large = weakref.ref(large)
    get(256)
    gc.collect()
    assert large() is None


def test_a_map_that_is_being_built_is_not_built_again(tmp_path):
    maps, rules = MapCache(tmp_path, Random(0)), GameSettings()
    maps.build = lambda *_: Future()
    crowds = (24, 30, 40, 60, 100)  # each needs another circle
    first = [maps.get("generated", rules, count) for count in crowds]
    assert len(set(first)) == len(crowds)
    assert [maps.get("generated", rules, count) for count in crowds] == first


def test_rounds_that_start_together_share_a_map_and_open_a_tick_apart(tmp_path):
    rig = Rig(tmp_path, max_arenas=3, max_tributes=2)
    for number in range(6):
        rig.join(f"Player{number}", f"192.0.2.{number + 1}")
    rig.tick(2)
    for _ in range(3):
        rig.run("hg start")
    opened = []
    for _ in range(3):
        rig.tick()
        opened.append(len(rig.world.arenas))
    assert opened == [1, 2, 3]
    assert len({arena.map for arena in rig.world.arenas}) == 1
