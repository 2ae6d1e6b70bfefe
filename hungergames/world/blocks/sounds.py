"""Plays blocks' sounds, and knows their names."""

from hungergames.core.geometry import BlockPos
from hungergames.vanilla.blocks import Block
from hungergames.world.blocks.table import by_block
from hungergames.world.blocks.ticks import SOUND, BlockTicks
from hungergames.world.happenings import Sound
from hungergames.world.state import Level, Player


def play(
    level: Level,
    position: BlockPos,
    name: str,
    volume: float = 1.0,
    pitch: float = 1.0,
    predicted_by: Player | None = None,
) -> None:
    level.system(BlockTicks).spend(SOUND)
    level.show(Sound(name, position.center, volume, pitch, "block", predicted_by))


def of_placing(block: Block) -> str:
    """The nearest of the common sounds. Whoever places the block hears its own."""
    return f"block.{_material(block)}.place"


def of_moving(block: Block, event: str) -> str:
    """The sound of a door, trapdoor, gate, button or plate, for an event such as `open`."""
    part = next(part for part in _MOVING_PARTS if block.name.endswith(part))
    return f"block.{_moving_part_prefix(block)}{part}.{event}"


def of_lid(block: Block, is_open: bool) -> str:
    return f"block.{_lid(block)}.{'open' if is_open else 'close'}"


_MOVING_PARTS = ("trapdoor", "door", "fence_gate", "button", "pressure_plate")
_moving_part_prefix = by_block(
    {
        "iron_*": "iron_",
        "*copper_*": "copper_",
        "stone_* polished_blackstone_*": "stone_",
        "*_weighted_*": "metal_",
        "bamboo_*": "bamboo_wood_",
        "cherry_*": "cherry_wood_",
        "crimson_* warped_*": "nether_wood_",
        "#fence_gates": "",
    },
    otherwise="wooden_",
)
_lid = by_block(
    {
        "*weathered_copper_chest": "copper_chest_weathered",
        "*oxidized_copper_chest": "copper_chest_oxidized",
        "#copper_chests": "copper_chest",
        "barrel": "barrel",
    },
    otherwise="chest",
)
_material = by_block(
    {
        "cobweb": "cobweb",
        "ladder": "ladder",
        "#snow": "snow",
        "*wool* *_carpet cake cactus": "wool",
        "*glass *glass_pane #ice glowstone": "glass",
        "#sand #concrete_powders": "sand",
        "#dirt gravel clay": "gravel",
        "#leaves #flowers #saplings #replaceable grass_block hay_block tnt": "grass",
        "#mineable/axe *torch": "wood",
        "*copper*": "copper",
        "iron_*": "iron",
    },
    otherwise="stone",
)
