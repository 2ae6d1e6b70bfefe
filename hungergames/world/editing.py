"""The difference between a level that staff build in and its map."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from hungergames.core.geometry import BlockPos
from hungergames.core.items import CHEST_SLOTS
from hungergames.maps.edits import Edits
from hungergames.maps.map import Contents, holds_loot
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.map_entities import FIRST_ID
from hungergames.world.state import Level

_EMPTY: Contents = (None,) * CHEST_SLOTS


def changes(level: Level, tiers: Mapping[BlockPos, str], deathmatch: BlockPos | None) -> Edits:
    map = level.map
    contents = (
        (at, slots_at(level, at)) for at in sorted(level.chests.keys() | map.contents.keys())
    )
    return Edits(
        blocks=sorted((at, repr(state)) for at, state in _changed_blocks(level)),
        contents=[(at, slots) for at, slots in contents if slots != map.contents.get(at, _EMPTY)],
        signs=sorted(level.signs.items(), key=lambda entry: entry[0]),
        removed_entities=[map.entities[id - FIRST_ID] for id in sorted(level.removed_entities)],
        tiers=sorted((at, table) for at, table in tiers.items() if holds_loot(level.state_at(*at))),
        deathmatch=deathmatch,
    )


def load_draft(level: Level, draft: Edits | None) -> None:
    """Nothing is woken, so no hopper runs and no furnace burns until someone touches it."""
    contents = dict(level.map.contents)
    if draft:
        for position, state in draft.states().items():
            if level.state_at(*position) is not state:
                level.set_state(position, state)
        contents |= draft.stacks()
        level.signs.update(draft.signs)
        removed, entities = set(draft.removed_entities), enumerate(level.map.entities, FIRST_ID)
        level.removed_entities.update(id for id, entity in entities if entity in removed)
    level.chests = {position: list(slots) for position, slots in contents.items()}
    level.happenings.clear()


def _changed_blocks(level: Level) -> Iterator[tuple[BlockPos, BlockState]]:
    for x, z in level.revisions:
        before = level.map.chunks[x, z].sections if (x, z) in level.map.chunks else {}
        for y, section in level.sections((x, z)).items():
            differs = () if section is before.get(y) else section != before.get(y, blocks.AIR)
            for up, south, east in np.argwhere(differs).tolist():
                position = BlockPos(16 * x + east, 16 * y + up, 16 * z + south)
                state = _at_rest(level.state_at(*position))
                if state.id != level.map.state_at(*position) and state.name != "moving_piston":
                    yield position, state


def _at_rest(state: BlockState) -> BlockState:
    """A plate that someone stands on, or a barrel that they look into, would stay that way."""
    if state.name == "barrel":
        return state.changed(open="false")
    if state.block.tags.isdisjoint({"pressure_plates", "buttons"}):
        return state
    if "power" in state.properties:
        return state.changed(power="0")
    return state.changed(powered="false")


def slots_at(level: Level, position: BlockPos) -> Contents:
    """A text in each player's language belongs to a plugin, and cannot be stored."""
    stacks = level.chests.get(position, ()) if level.state_at(*position).block.block_entity else ()
    plain = (each and replace(each, label=None, notes=()) for each in stacks)
    return (*plain, *_EMPTY)[:CHEST_SLOTS]
