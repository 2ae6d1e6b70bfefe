"""A round on a generated arena, from its pedestals to its fireworks."""

import math

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla import blocks
from hungergames.world import collision, fireworks, podium
from tests.app.kit import Rig


def bursts(level, tick):
    """Where each salute was last."""
    last = {}
    for _ in range(podium.ROCKETS * podium.ROCKET_TICKS + fireworks.FLIGHT_TICKS):
        tick()
        rockets = (each for each in level.entities.values() if each.kind == "firework_rocket")
        last |= {each.id: each.position for each in rockets}
    return list(last.values())


def test_tributes_start_on_pedestals_and_the_audience_sees_every_firework(tmp_path):
    rules = {"maps": ["generated"], "border": {"start_size": 64}, "theme": "snow"}
    rig = Rig(tmp_path, results_time=20, **rules)
    players = [rig.join(name).player for name in ("Alice", "Bob", "Carol", "Dave")]
    rig.tick(2)
    rig.start_round()
    level, (x, y, z) = rig.level, rig.level.map.center
    under = [level.state_at(*each.position.block.beside(Face.down)).name for each in players]
    assert under == ["chiseled_quartz_block"] * 4
    assert level.state_at(12, y - 1, 15).name == "snow_block"

    for name in ("Bob", "Carol", "Dave"):
        rig.run(f"hg remove {name}")
        rig.tick(5)
    while level.state_at(x, y, z).is_air:
        rig.tick()
    seen, watcher = bursts(level, rig.tick), players[1]
    assert len(seen) == podium.ROCKETS
    for point in (*seen, players[0].eyes):
        line = point - watcher.eyes
        assert collision.cast(level, watcher.eyes, point) is None
        assert abs(math.degrees(math.atan2(line.y, line.horizontal.length)) + watcher.pitch) < 35
    assert min(each.y for each in seen) > y + 10
    for east in (-2, 0, 2):
        assert all(level.state_at(x + east, up, z).is_air for up in range(y + 3, y + 60))


def test_fireworks_burst_under_a_roof(tmp_path):
    rig = Rig(tmp_path)
    for name in ("Alice", "Bob"):
        rig.join(name)
    rig.tick(2)
    rig.start_round()
    level, y = rig.level, rig.level.map.center.y
    for east in range(-10, 11):
        for south in range(-2, 3):
            level.set_state(BlockPos(east, y + 8, south), blocks.state("stone"))
    podium.build(level)
    seen = bursts(level, rig.tick)
    assert len(seen) == podium.ROCKETS
    assert all(y + 5 < each.y < y + 8 for each in seen)
