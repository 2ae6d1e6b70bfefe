"""The tables of blocks and collision shapes, from minecraft-data and `blocks.yml`."""

from pathlib import Path
from typing import Any, NamedTuple

from tools.tables.files import manifest, read_json
from tools.tables.release import (
    Release,
    State,
    by_pattern,
    choices_of,
    parse_state,
    product,
    state_text,
)

Shape = tuple[tuple[float, ...], ...]  # boxes, in sixteenths of a block

# The defaults of hungergames.vanilla.blocks.Block, which the table leaves out.
_USUAL = {
    "choices": {},
    "default_offset": 0,
    "shapes": [0],
    "friction": 0.6,
    "needs_tool": False,
    "block_entity": None,
}


def tables(release: Release, folder: Path) -> dict[str, object]:
    notes = manifest("blocks")
    known = _known_blocks(folder, notes["centered"])
    shape_ids: dict[Shape, int] = {((0, 0, 0, 16, 16, 16),): 0}
    items = set(release.built_in["item"]) - {"air"}
    blocks = {}
    for name, states in release.states_by_block.items():
        twin = release.backwards["blockstates"].get(name)
        model = known.get(name) or _newer_block(name, twin, known, notes["newer"])
        shapes = [shape_ids.setdefault(model.shape(state), len(shape_ids)) for state in states]
        item = by_pattern(notes["placed_by"], name) or name
        facts = {
            "choices": _choices(name, states),
            "item": item if item in items else None,
            "hardness": model.hardness,
            "blast_resistance": model.blast_resistance,
            "default_offset": states.index(parse_state(release.default_states[name])[1]),
            "shapes": _period(shapes),
            "friction": by_pattern(notes["friction"], name) or _USUAL["friction"],
            "needs_tool": model.needs_tool,
            "block_entity": by_pattern(notes["block_entities"], name),
        }
        usual = {"item": name, **_USUAL}
        blocks[name] = {key: v for key, v in facts.items() if key not in usual or usual[key] != v}
    return {"blocks": blocks, "shapes": list(shape_ids)}


class _Model(NamedTuple):
    hardness: float
    blast_resistance: float
    needs_tool: bool
    shapes: dict[str, Shape]  # by properties, as in "[facing=north]"

    def shape(self, state: State) -> Shape:
        """The shape of this state, or of the one that shares most of its properties."""
        text = state_text("", state)
        if text not in self.shapes:
            text = max(self.shapes, key=lambda k: len(parse_state(k)[1].items() & state.items()))
        return self.shapes[text]


def _known_blocks(folder: Path, centered: list[str]) -> dict[str, _Model]:
    collisions = read_json(folder / "blockCollisionShapes.json")
    known = {}
    for block in read_json(folder / "blocks.json"):
        name = block["name"]
        states = product({p["name"]: p.get("values", ["true", "false"]) for p in block["states"]})
        ids = collisions["blocks"][name]
        ids = ids if isinstance(ids, list) else [ids] * len(states)
        shapes = {
            state_text("", state): _shape(collisions["shapes"][str(id)], name in centered)
            for state, id in zip(states, ids, strict=True)
        }
        known[name] = _Model(
            block["hardness"], block["resistance"], "harvestTools" in block, shapes
        )
    return known


def _shape(boxes: list[list[float]], center: bool) -> Shape:
    shape = []
    for x0, y0, z0, x1, y1, z1 in boxes:
        x, z = (0.5 - (x0 + x1) / 2, 0.5 - (z0 + z1) / 2) if center else (0, 0)
        edges = (round(edge * 16, 4) for edge in (x0 + x, y0, z0 + z, x1 + x, y1, z1 + z))
        shape.append(tuple(int(edge) if edge % 1 == 0 else edge for edge in edges))
    return tuple(shape)


def _newer_block(name: str, twin: str | None, known: dict[str, _Model], rules: Any) -> _Model:
    like = by_pattern({pattern: rule.get("like") for pattern, rule in rules.items()}, name) or twin
    if like not in known:
        raise ValueError(f"minecraft-data lacks {name}: describe it under `newer` in blocks.yml")
    facts = {key: value for key, value in (by_pattern(rules, name) or {}).items() if key != "like"}
    if "facing_north" in facts:
        facts["shapes"] = _turned(facts.pop("facing_north"))
    return known[like]._replace(**facts)


def _turned(facing_north: dict[str, list[list[float]]]) -> dict[str, Shape]:
    shapes = {}
    for properties, boxes in facing_north.items():
        for facing in ("north", "east", "south", "west"):
            state = parse_state(properties)[1] | {"facing": facing}
            shapes[state_text("", state)] = tuple(map(tuple, boxes))
            boxes = [[16 - z1, y0, x0, 16 - z0, y1, x1] for x0, y0, z0, x1, y1, z1 in boxes]
    return shapes


def _choices(name: str, states: list[State]) -> dict[str, str]:
    choices = choices_of(states)
    if product(choices) != states:
        raise ValueError(f"the states of {name} are not in the order of its properties")
    return {key: " ".join(values) for key, values in choices.items()}


def _period(values: list[int]) -> list[int]:
    """The shortest start of the list that repeats to make all of it."""
    lengths = (n for n in range(1, len(values) + 1) if len(values) % n == 0)
    return next(values[:n] for n in lengths if values[:n] * (len(values) // n) == values)
