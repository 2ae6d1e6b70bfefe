"""Which chests are the halves of a double one."""

from hungergames.core.geometry import Face
from hungergames.vanilla.blocks import BlockState


def chest_joint(state: BlockState) -> Face | None:
    """The way to the other half of a double chest."""
    half = state.properties.get("type")
    if half not in ("left", "right"):  # which only a chest can be
        return None
    side = Face[state.properties["facing"]].clockwise
    return side if half == "left" else side.opposite
