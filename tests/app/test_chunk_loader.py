from random import Random
from unittest.mock import Mock

from hungergames.view.chunk_loader import KEPT_BEYOND_VIEW, ChunkLoader


def loader():
    scene = Mock()
    scene.chunks.encoded = scene.chunks.entities.encoded = lambda wire, chunk: b""
    scene.watch = scene.unwatch = lambda viewer, chunk: None
    return ChunkLoader(Mock(send=lambda frames: None), scene)


def test_wherever_they_go_a_client_has_or_awaits_all_in_view_and_nothing_out_of_reach():
    random, walker, x, z = Random(1), loader(), 0, 0
    for _ in range(150):
        x, z = (each + random.choice([-1, -1, 0, 1, 1, 1, 2]) for each in (x, z))
        distance = random.choice([2] * 9 + [3])
        walker.follow((x, z), distance)
        (newcomer := loader()).follow((x, z), distance)
        assert walker.missing == [each for each in newcomer.missing if each not in walker.loaded]
        assert max((max(abs(a - x), abs(b - z)) for a, b in walker.loaded), default=0) <= (
            distance + KEPT_BEYOND_VIEW
        )
        walker.send_next(random.choice([3, 99, 99]))
