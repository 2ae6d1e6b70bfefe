"""What a block entity adds to its block. The block decides its kind, whatever the entity claims."""

import re

from hungergames.core.geometry import BlockPos
from hungergames.core.scenery import Banner, Decoration, Sign, SignSide
from hungergames.maps import renames
from hungergames.maps.importing import legacy
from hungergames.maps.importing.draft import Draft
from hungergames.maps.importing.nbt import Compound
from hungergames.maps.importing.stacks import saved_contents, saved_head
from hungergames.maps.importing.texts import saved_text
from hungergames.maps.map import holds_loot
from hungergames.vanilla.blocks import BlockState

_MAX_LAYERS = 16  # the client draws no more
_CONTAINERS = frozenset({
    "blast_furnace", "brewing_stand", "dispenser", "dropper", "furnace", "hopper", "shulker_box",
    "smoker",
})  # fmt: skip
# What a block loses, by its key.
_LOST_DETAILS = {
    "the items on lecterns, shelves and the like": {
        "Items",
        "Book",
        "RecordItem",
        "item",
    },
    "the patterns of pots": {"sherds"},
    "containers' loot tables": {"LootTable"},
}
_PATTERN = re.compile(r"[a-z_]{1,40}")
# Banner patterns before 1.20.5.
_PATTERNS = {
    "b": "base", "bl": "square_bottom_left", "bo": "border", "br": "square_bottom_right",
    "bri": "bricks", "bs": "stripe_bottom", "bt": "triangle_bottom", "bts": "triangles_bottom",
    "cbo": "curly_border", "cr": "cross", "cre": "creeper", "cs": "stripe_center",
    "dls": "stripe_downleft", "drs": "stripe_downright", "flo": "flower", "glb": "globe",
    "gra": "gradient", "gru": "gradient_up", "hh": "half_horizontal",
    "hhb": "half_horizontal_bottom", "ld": "diagonal_left", "ls": "stripe_left",
    "lud": "diagonal_up_left", "mc": "circle", "moj": "mojang", "mr": "rhombus",
    "ms": "stripe_middle", "pig": "piglin", "rd": "diagonal_up_right", "rs": "stripe_right",
    "rud": "diagonal_right", "sc": "straight_cross", "sku": "skull", "ss": "small_stripes",
    "tl": "square_top_left", "tr": "square_top_right", "ts": "stripe_top", "tt": "triangle_top",
    "tts": "triangles_top", "vh": "half_vertical", "vhr": "half_vertical_right",
}  # fmt: skip


def add_block_entity(draft: Draft, position: BlockPos, entity: Compound, version: int) -> None:
    """`version` is a DataVersion, or 0 where blocks have numeric ids."""
    state = draft.state_at(*position)
    if not version and (whole := legacy.completed(state, entity)) is not state:
        draft.change(position, state := whole)
    keys = {key for key, value in entity.items() if isinstance(value, str | list | dict) and value}
    if holds_loot(state) or state.block.block_entity in _CONTAINERS:
        keys -= {"Items", "LootTable"} if holds_loot(state) else {"Items"}
        if any(contents := saved_contents(entity, version, draft.losses)):
            draft.count_block_entity()
            draft.contents[position] = contents
    elif decoration := _decoration(state, entity, version):
        draft.count_block_entity()
        draft.chunks[position.chunk].decorations[position] = decoration
        if "run_command" in repr(entity):
            draft.losses.details["the commands of signs"] += 1
    if state.block.block_entity:
        draft.losses.details.update(what for what, its in _LOST_DETAILS.items() if its & keys)


def _decoration(state: BlockState, entity: Compound, version: int) -> Decoration | None:
    if "all_signs" in state.block.tags:
        return _sign(entity, version)
    if "banners" in state.block.tags:
        return _banner(entity, version)
    return saved_head(entity) if state.name in ("player_head", "player_wall_head") else None


def _sign(entity: Compound, version: int) -> Sign | None:
    def side(saved: Compound) -> SignSide:
        lines = saved.entries("messages") or [saved.get(f"Text{n}") for n in (1, 2, 3, 4)]
        color = saved.text("color", "Color")
        return SignSide(
            tuple(saved_text(line, version) for line in [*lines, "", "", ""][:4]),
            color if color in legacy.DYES else "black",
            bool(saved.number("has_glowing_text", "GlowingText")),
        )

    sign = Sign(side(entity.compound("front_text") or entity), side(entity.compound("back_text")))
    return sign if any(line.spans for line in sign.front.lines + sign.back.lines) else None


def _banner(entity: Compound, version: int) -> Banner | None:
    layers = []
    for layer in entity.compounds("patterns", "Patterns")[:_MAX_LAYERS]:
        pattern = renames.bare(layer.text("pattern")) or _PATTERNS.get(layer.text("Pattern"), "")
        number = layer.number("Color") & 15
        color = layer.text("color") or legacy.DYES[number if version else 15 - number]
        if _PATTERN.fullmatch(pattern) and color in legacy.DYES:
            layers.append((pattern, color))
    return Banner(tuple(layers)) if layers else None
