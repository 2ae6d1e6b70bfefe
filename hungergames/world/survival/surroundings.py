"""What a player stands in and on."""

from hungergames.core.geometry import BlockPos, Box
from hungergames.vanilla.blocks import BlockState
from hungergames.world.state import Entity, Level, Player

SKIN = 1e-3


def touched(entity: Entity) -> list[tuple[BlockPos, BlockState]]:
    return list(entity.level.states_in(entity.box.grown(-SKIN, -SKIN, -SKIN)))


def in_water(entity: Entity) -> bool:
    return any(
        state.has_water and entity.position.y < fluid_top(entity.level, position, state)
        for position, state in touched(entity)
    )


def eyes_in_water(player: Player) -> bool:
    position = player.eyes.block
    state = player.level.state_at(*position)
    return state.has_water and player.eyes.y < fluid_top(player.level, position, state)


def fluid_top(level: Level, position: BlockPos, state: BlockState) -> float:
    x, y, z = position
    above = level.state_at(x, y + 1, z)
    if above.has_water or above.name == "lava":
        return y + 1
    depth = int(state.properties.get("level", 0)) if state.name in ("water", "lava") else 0
    return y + (8 - depth if depth < 8 else 8) / 9


def is_climbing(player: Player) -> bool:
    x, y, z = player.position.block
    state = player.level.state_at(x, y, z)
    if "trapdoors" in state.block.tags and state.properties["open"] == "true":
        below = player.level.state_at(x, y - 1, z)
        return below.name == "ladder" and below.properties["facing"] == state.properties["facing"]
    return "climbable" in state.block.tags


def supports(player: Player) -> list[tuple[BlockPos, BlockState]]:
    """The blocks whose tops the player stands on, the nearest first."""
    # The thinnest edge holds them too, but is not worth naming beside a real floor.
    return _under(player, player.box.grown(-SKIN, 0, -SKIN)) or _under(player, player.box)


def _under(player: Player, box: Box) -> list[tuple[BlockPos, BlockState]]:
    x0, y, z0, x1, _, z1 = box
    soles = Box(x0, y - SKIN, z0, x1, y, z1)
    found = [
        (position, state)
        for position, state in player.level.states_in(soles._replace(min_y=y - 0.5 - SKIN))
        if any(each.moved(*position).overlaps(soles) for each in state.boxes)
    ]
    return sorted(found, key=lambda each: each[0].floor.distance(player.position))


def floor(player: Player) -> BlockState:
    """The solid block underfoot that is nearest to the player's middle, or else what is there."""
    x0, y, z0, x1, _, z1 = player.box
    below = player.position.above(-0.2)
    states = player.level.states_in(Box(x0, below.y, z0, x1, y - 0.19, z1))
    solid = [(position.floor.distance(below), state) for position, state in states if state.boxes]
    return min(solid, key=lambda each: each[0])[1] if solid else player.level.state_at(*below.block)
