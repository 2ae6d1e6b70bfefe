import gc
import weakref
from random import Random

from hungergames.app.map_cache import MapCache
from hungergames.config.settings import GameSettings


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
