"""What a world's level.dat says: its time of day, its weather and where players appear."""

from collections.abc import Mapping
from dataclasses import dataclass

from hungergames.core.geometry import BlockPos
from hungergames.maps import renames
from hungergames.maps.importing import nbt
from hungergames.maps.importing.nbt import Compound
from hungergames.maps.importing.sources import File

# From 26.1 these are files of their own, which Paper keeps with the dimension.
_FOLDERS = ("dimensions/minecraft/overworld/data/minecraft", "data/minecraft")
_MAX_BYTES = 16 << 20
_DAY = 24_000


@dataclass(frozen=True)
class LevelData:
    """A time or weather that was running is not the map's own: it was saved by chance."""

    time: int | None = None
    weather: str | None = None
    spawn: BlockPos | None = None


def level_data(files: Mapping[str, File]) -> LevelData:
    """`files` are by their path in the world's folder. Raises Damaged."""

    def read(*names: str) -> Compound:
        file = next((files[name] for name in names if name in files), None)
        root = nbt.parse(nbt.inflate(file.read(), _MAX_BYTES)) if file else Compound()
        return root.compound("Data", "data")

    level = read("level.dat")
    clocks, sky, rules = (
        read(*(f"{folder}/{name}.dat" for folder in _FOLDERS))
        for name in ("world_clocks", "weather", "game_rules")
    )
    rules, sky = rules or level.compound("game_rules", "GameRules"), sky or level
    running = {
        renames.bare(name) for name in rules if rules.flag(name) or rules.text(name) == "true"
    }
    clock = clocks.compound("minecraft:overworld")
    time = clock.number("total_ticks", default=level.number("DayTime", default=-1))
    time_runs = running & {"doDaylightCycle", "advance_time"} and not clock.flag("paused")
    is_wet = sky.flag("raining") and not running & {"doWeatherCycle", "advance_weather"}
    spawn = level.compound("spawn").array(4, "pos").tolist()
    if "SpawnX" in level:
        spawn = [level.number(f"Spawn{axis}") for axis in "XYZ"]
    return LevelData(
        None if time_runs or time < 0 else time % _DAY,
        ("thunder" if sky.flag("thundering") else "rain") if is_wet else None,
        BlockPos(*spawn) if len(spawn) == 3 else None,
    )
