"""Paintings, item frames, armour stands and displays, in the forms of every release since 1.2."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from hungergames.core import map_entities as kept
from hungergames.core.geometry import HORIZONTAL, ZERO, BlockPos, Face, Location, Vec3
from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.maps import renames
from hungergames.maps.importing.draft import Draft
from hungergames.maps.importing.nbt import Compound
from hungergames.maps.importing.palettes import saved_block
from hungergames.maps.importing.stacks import saved_stack
from hungergames.maps.importing.texts import saved_lines, saved_text

_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PICTURE = re.compile(r"[a-z0-9_]{1,40}")
_LIMBS = ("Head", "Body", "LeftArm", "RightArm", "LeftLeg", "RightLeg")
_HANDS = (EquipmentSlot.MAIN_HAND, EquipmentSlot.OFF_HAND)
_STAND_HEIGHT = 1.975
_BILLBOARDS = ("fixed", "vertical", "horizontal", "center")
_ITEM_CONTEXTS = (
    *("none", "thirdperson_lefthand", "thirdperson_righthand", "firstperson_lefthand"),
    *("firstperson_righthand", "head", "gui", "ground", "fixed"),
)
_TEXT_STYLES = {"shadow": 1, "see_through": 2, "default_background": 4}
_ALIGNMENTS = {"left": 8, "right": 16}


def add_entity(draft: Draft, saved: Compound, version: int, shift: Vec3 | None = None) -> None:
    """`version` is 0 before 1.13. `shift` moves an entity that was copied out of its world."""
    position = Vec3(*saved.floats("Pos", ZERO)) + (shift or ZERO)
    if not draft.wants(position.chunk):
        return
    kind = _snake_case(saved.text("id", "Id"))[:80]
    source = _Source(draft, saved, version, position, is_copy=shift is not None)
    entity = _READERS[kind](source) if kind in _READERS else None
    if not (entity and draft.keep_entity(entity)):
        draft.losses.entities[kind or "unknown"] += 1
    for rider in saved.compounds("Passengers"):
        add_entity(draft, rider, version, position - Vec3(*saved.floats("Pos", ZERO)))


class _Source:
    def __init__(
        self, draft: Draft, saved: Compound, version: int, position: Vec3, is_copy: bool
    ) -> None:
        self._losses, self._saved, self._version = draft.losses, saved, version
        self._location = Location(position, *saved.floats("Rotation", (0, 0)))
        self._is_copy = is_copy

    def painting(self) -> kept.Painting | None:
        picture = _snake_case(self._saved.text("variant", "Motive", default="kebab"))
        facing = self._level_facing()
        # The middle of one that is an even number of blocks wide or high is on a block's edge.
        block = self._block(Vec3(*facing.clockwise.value).above(-1) * 0.25)
        is_vanilla = _PICTURE.fullmatch(picture)
        return kept.Painting(block, facing.name, "painting", picture) if is_vanilla else None

    def item_frame(self) -> kept.ItemFrame:
        saved = self._saved
        facing = tuple(Face)[saved.number("Facing") % 6] if self._version else self._level_facing()
        return kept.ItemFrame(
            self._block(ZERO),
            facing.name,
            "glow_item_frame" if "glow" in saved.text("id", "Id") else "item_frame",
            self._stack(saved.compound("Item")),
            saved.number("ItemRotation") * (1 if "Facing" in saved else 2) % 8,
            saved.flag("Invisible"),
        )

    def armor_stand(self) -> kept.ArmorStand:
        saved, pose = self._saved, self._saved.compound("Pose")
        name = saved_text(saved.get("CustomName"), self._version)
        stand = kept.ArmorStand(
            self._location,
            "armor_stand",
            tuple(self._equipment()),
            name if name.spans and saved.flag("CustomNameVisible") else None,
            tuple(Vec3(*pose.floats(limb, ZERO)) if limb in pose else None for limb in _LIMBS),
            is_invisible=saved.flag("Invisible"),
            is_small=saved.flag("Small"),
            has_arms=saved.flag("ShowArms"),
            has_base=not saved.flag("NoBasePlate"),
            is_marker=saved.flag("Marker"),
        )
        if stand.is_marker or stand.equipment or not stand.is_invisible:
            return stand
        # Only its name shows. Its body would take blows and clicks that are meant for others.
        top = stand.position.above(_STAND_HEIGHT / (2 if stand.is_small else 1))
        return replace(stand, location=Location(top), is_marker=True)

    def block_display(self) -> kept.BlockDisplay | None:
        block = saved_block(self._saved.get("block_state", "air"), self._version)
        if isinstance(block, str):
            return None
        return kept.BlockDisplay(self._location, "block_display", self._appearance(), repr(block))

    def item_display(self) -> kept.ItemDisplay | None:
        if not (item := self._stack(self._saved.compound("item"))):
            return None
        context = _place(self._saved.text("item_display"), _ITEM_CONTEXTS)
        return kept.ItemDisplay(self._location, "item_display", self._appearance(), item, context)

    def text_display(self) -> kept.TextDisplay:
        saved = self._saved
        style = sum(bit for key, bit in _TEXT_STYLES.items() if saved.flag(key))
        return kept.TextDisplay(
            self._location,
            "text_display",
            self._appearance(),
            saved_lines(saved.get("text"), self._version),
            saved.number("line_width", default=200) & 0xFFFF,
            (saved.number("background", default=0x40000000) + 2**31) % 2**32 - 2**31,
            saved.number("text_opacity", default=-1),
            style | _ALIGNMENTS.get(saved.text("alignment"), 0),
        )

    def _level_facing(self) -> Face:
        saved = self._saved
        oldest = 2 - saved.number("Dir", default=2)
        return HORIZONTAL[saved.number("facing", "Facing", "Direction", default=oldest) % 4]

    def _block(self, nudge: Vec3) -> BlockPos:
        """A copy still names the block of its first world, and before 1.8 that was the wall's."""
        saved = self._saved
        if not self._is_copy and saved.keys() & {"facing", "Facing"}:
            if len(listed := saved.array(4, "block_pos")) == 3:
                return BlockPos(*listed.tolist())
            if "TileX" in saved:
                return BlockPos(*(saved.number(f"Tile{axis}") for axis in "XYZ"))
        return (self._location.position + nudge).block

    def _equipment(self) -> Iterator[tuple[EquipmentSlot, ItemStack]]:
        saved, from_the_feet = self._saved, ARMOR_SLOTS[::-1]
        slots = {
            **dict(zip((_HANDS[0], *from_the_feet), saved.compounds("Equipment"), strict=False)),
            **dict(zip(_HANDS, saved.compounds("HandItems"), strict=False)),
            **dict(zip(from_the_feet, saved.compounds("ArmorItems"), strict=False)),
        }
        for slot in EquipmentSlot:
            if stack := self._stack(slots.get(slot) or saved.compound("equipment").compound(slot)):
                yield slot, stack

    def _appearance(self) -> kept.Appearance:
        saved = self._saved
        shape, light = saved.compound("transformation"), saved.compound("brightness")

        def rotation(key: str) -> kept.Quaternion:
            x, y, z, w = shape.floats(key, kept.NO_TURN)
            return x, y, z, w

        return kept.Appearance(
            Vec3(*shape.floats("translation", ZERO)),
            Vec3(*shape.floats("scale", (1, 1, 1))),
            rotation("left_rotation"),
            rotation("right_rotation"),
            _place(saved.text("billboard"), _BILLBOARDS),
            (light.number("block") & 15, light.number("sky") & 15) if light else None,
            saved.decimal("view_range", 1),
        )

    def _stack(self, saved: Compound) -> ItemStack | None:
        return saved_stack(saved, self._version, self._losses) if saved else None


_READERS: dict[str, Callable[[_Source], kept.MapEntity | None]] = {
    "painting": _Source.painting,
    "item_frame": _Source.item_frame,
    "glow_item_frame": _Source.item_frame,
    "armor_stand": _Source.armor_stand,
    "block_display": _Source.block_display,
    "item_display": _Source.item_display,
    "text_display": _Source.text_display,
}


def _snake_case(name: str) -> str:
    """Names were once like `ItemFrame` and `SkullAndRoses`."""
    return _CAPITAL.sub("_", renames.bare(name)).lower()


def _place(name: str, names: tuple[str, ...]) -> int:
    return names.index(name) if name in names else 0
