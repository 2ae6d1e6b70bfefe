"""What stands about on open ground, to hide behind: trees, rocks and wrecks.

A shape's lowest layer goes into the ground, and shows only where that slopes away.
"""

import math
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from hungergames.core.geometry import HORIZONTAL
from hungergames.maps import trees
from hungergames.maps.map import States
from hungergames.vanilla.blocks import AIR, state

RADIUS = 6  # no shape reaches further from its middle
TALLEST = 22


def shape(name: str, random: Random) -> States:
    if name in trees.FORMS:
        return _planted(trees.tree(name, random))
    return _SHAPES[name](random)


def _planted(plant: States, soil: str = "dirt") -> States:
    planted = np.pad(plant, ((1, 0), (0, 0), (0, 0)))
    planted[0, plant.shape[1] // 2, plant.shape[2] // 2] = state(soil).id
    return planted


def _stack(radii: Sequence[float], blocks: Sequence[str], random: Random) -> States:
    """Ragged discs of mixed blocks, one on another."""
    reach = math.floor(max(radii))
    steps, rng = np.arange(-reach, reach + 1), np.random.default_rng(random.getrandbits(32))
    distance = np.hypot(steps[:, None], steps) * rng.uniform(1, 1.25, (len(steps),) * 2)
    inside = distance <= np.array(radii)[:, None, None]
    mixed = rng.choice([state(block).id for block in blocks], inside.shape)
    return np.where(inside, mixed, AIR).astype(np.uint16)


def _rock(*blocks: str) -> Callable[[Random], States]:
    return lambda random: _stack((1.9, 1.9, 1.6, 1.1)[: random.randint(3, 4)], blocks, random)


def _bush(wood: str) -> Callable[[Random], States]:
    leaves = f"{wood}_leaves[persistent=true]"

    def bush(random: Random) -> States:
        plant = _stack((1.8, 1.8, 1.2), [leaves], random)
        plant[:2, 1, 1] = state("dirt").id, state(f"{wood}_log").id
        return plant

    return bush


def _hoodoo(random: Random) -> States:
    radii = (1.9, 1.9, 1.3, 1.3, *[1.1] * random.randint(0, 4), 1.9, 1.2)
    pillar = _stack(radii, ["terracotta"], random)
    for layer in pillar:
        band = random.choice(("terracotta", "orange_terracotta", "red_sandstone"))
        layer[layer != AIR] = state(band).id
    return pillar


def _ice_spike(random: Random) -> States:
    return _stack(np.linspace(1.9, 0.2, random.randint(6, 13)).tolist(), ["packed_ice"], random)


def _cactus(random: Random) -> States:
    return _planted(np.full((random.randint(2, 3), 1, 1), state("cactus").id, np.uint16), "sand")


def _fallen_log(random: Random) -> States:
    axis = random.choice("xz")
    log = np.zeros((2, 3, 3), np.uint16)
    log[0, 1], log[1, 1] = state("dirt").id, state(f"spruce_log[axis={axis}]").id
    return log if axis == "x" else log.transpose(0, 2, 1)


def _dead_tree(random: Random) -> States:
    height, wood = random.randint(6, 8), state("stripped_dark_oak_wood").id
    tree = np.zeros((height + 1, 5, 5), np.uint16)
    tree[:height, 2, 2] = wood
    for face in random.sample(HORIZONTAL, 3):
        (east, _, south), y = face.value, random.randint(3, height - 2)
        tree[y, 2 + south, 2 + east] = tree[y + 1 : y + 3, 2 + 2 * south, 2 + 2 * east] = wood
    return _planted(tree)


def _mushroom(random: Random) -> States:
    cap = _stack((2.9, 2.7, 1.8), ["red_mushroom_block"], random)
    plant = np.pad(cap, ((random.randint(4, 6), 0), (0, 0), (0, 0)))
    plant[:-2, 2, 2] = state("mushroom_stem").id
    return _planted(plant)


def _palm(random: Random) -> States:
    height, leaves = random.randint(6, 9), state("jungle_leaves[persistent=true]").id
    tree = np.zeros((height + 2, 9, 9), np.uint16)
    for east, _, south in (face.value for face in HORIZONTAL):
        for out, rise in ((0, 1), (1, 0), (2, 0), (3, 0), (3, -1), (4, -1), (4, -2)):
            tree[height + rise, 4 + out * south, 4 + out * east] = leaves
        for out, rise in ((1, 0), (1, 1), (2, 1), (2, 0), (3, -1)):
            tree[height + rise, 4 + out * (south + east), 4 + out * (east - south)] = leaves
    tree[: height + 1, 4, 4] = state("jungle_log").id
    return _planted(tree)


def _snowy_spruce(random: Random) -> States:
    tree = np.pad(trees.tree("spruce", random), ((0, 1), (0, 0), (0, 0)))
    tree[1:][(tree[1:] == AIR) & (tree[:-1] != AIR)] = state("snow").id
    return _planted(tree)


def _giant_jungle(random: Random) -> States:
    crown = _stack((5.6, 6.2, 5.2, 3.4), ["jungle_leaves[persistent=true]"], random)
    bare = random.randint(12, TALLEST - 5)
    tree = np.pad(crown, ((bare, 0), (0, 0), (0, 0)))
    tree[:-2, 6:8, 6:8] = state("jungle_log").id
    return tree


_SHAPES: dict[str, Callable[[Random], States]] = {
    "boulder": _rock("stone", "andesite", "cobblestone", "mossy_cobblestone"),
    "sand_rock": _rock("sandstone", "sandstone", "smooth_sandstone"),
    "rubble": _rock("cracked_stone_bricks", "bricks", "cobblestone", "light_gray_concrete"),
    "bush": _bush("oak"),
    "jungle_bush": _bush("jungle"),
    "hoodoo": _hoodoo,
    "ice_spike": _ice_spike,
    "cactus": _cactus,
    "fallen_log": _fallen_log,
    "dead_tree": _dead_tree,
    "mushroom": _mushroom,
    "palm": _palm,
    "snowy_spruce": _snowy_spruce,
    "giant_jungle": _giant_jungle,
}
