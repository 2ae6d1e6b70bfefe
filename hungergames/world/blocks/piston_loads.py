"""Which blocks one stroke of a piston moves and breaks. Clients work out the same."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import rights
from hungergames.world.blocks.states import is_set
from hungergames.world.blocks.table import by_block
from hungergames.world.state import Level

MOST_BLOCKS = 12
STICKY_BLOCKS = ("slime_block", "honey_block")


class Reaction(Enum):
    MOVES = auto()
    SLIDES = auto()  # it is pushed, but never pulled
    BREAKS = auto()
    STAYS = auto()


@dataclass
class Load:
    moved: dict[BlockPos, BlockState] = field(default_factory=dict)
    broken: dict[BlockPos, BlockState] = field(default_factory=dict)


def pushed(level: Level, piston: BlockPos, way: Face) -> Load | None:
    """None if the piston cannot extend."""
    return _gather(level, piston, piston.beside(way), way, is_pushed=True)


def pulled(level: Level, piston: BlockPos, way: Face) -> Load:
    """`way` is where the piston faces."""
    start = piston.beside(way).beside(way)
    return _gather(level, piston, start, way.opposite, is_pushed=False) or Load()


def _gather(
    level: Level, piston: BlockPos, start: BlockPos, way: Face, is_pushed: bool
) -> Load | None:
    """A block that is pushed must give way. One that is only dragged along may be left behind."""
    load, waiting = Load(), [(start, is_pushed)]
    head = None if is_pushed else piston.beside(way.opposite)
    while waiting:
        cell, is_pushed = waiting.pop()
        state = level.states[cell]
        reaction = reaction_of(state)
        if cell in load.moved or cell == head:
            continue
        is_inside = MIN_Y <= cell.y <= MAX_Y and rights.is_inside_border(level, cell)
        if cell == piston or not is_inside or (reaction is Reaction.STAYS and not state.is_air):
            if is_pushed:
                return None
        elif reaction is Reaction.BREAKS and is_pushed:
            load.broken[cell] = state
        elif reaction is Reaction.MOVES or (reaction is Reaction.SLIDES and is_pushed):
            load.moved[cell] = state
            if len(load.moved) > MOST_BLOCKS:
                return None
            waiting.append((cell.beside(way), True))
            for side in Face if state.name in STICKY_BLOCKS else ():
                other = level.states[cell.beside(side)].name
                if other == state.name or other not in STICKY_BLOCKS:
                    waiting.append((cell.beside(side), False))
    return load


@cache
def reaction_of(state: BlockState) -> Reaction:
    if state.is_air or state.block.hardness < 0 or is_set(state, "extended"):
        return Reaction.STAYS
    if listed := _listed(state.block):
        return listed
    if state.block.block_entity:
        return Reaction.STAYS
    return Reaction.MOVES if state.boxes else Reaction.BREAKS


_listed = by_block(
    {
        "*obsidian respawn_anchor reinforced_deepslate piston_head #anvil grindstone"
        " lodestone": Reaction.STAYS,
        "*_glazed_terracotta": Reaction.SLIDES,
        "#rails dead_*_coral* powder_snow": Reaction.MOVES,
        "#leaves #doors *_bed #shulker_boxes #flower_pots #candles #candle_cakes #lanterns *_head"
        " *_skull suspicious_* ladder cactus *pumpkin jack_o_lantern melon cake repeater comparator"
        " lily_pad dragon_egg turtle_egg cocoa chorus_* pitcher_crop sea_pickle bamboo scaffolding"
        " bell budding_amethyst amethyst_cluster *_amethyst_bud pointed_dripstone *azalea snow"
        " *moss_carpet *moss_block big_dripleaf decorated_pot *golem_statue sulfur_spike"
        " shelf_mushroom": Reaction.BREAKS,
    },
    otherwise=None,
)
