"""The NBT from which the client draws signs' text, heads' skins, banners and campfires' food."""

from hungergames.core.scenery import Banner, Decoration, Grill, Head, Sign, SignSide
from hungergames.protocol.components import Compound, component
from hungergames.protocol.tables import Tables


def decoration_nbt(tables: Tables, decoration: Decoration | Grill) -> Compound:
    match decoration:
        case Sign(front, back):
            return {"front_text": _side(front), "back_text": _side(back), "is_waxed": True}
        case Head(owner, ""):
            return {"profile": {"name": owner}}
        case Head(_, textures):
            return {"profile": {"properties": [{"name": "textures", "value": textures}]}}
        case Grill(food):
            filled = ((slot, f"minecraft:{name}") for slot, name in enumerate(food) if name)
            return {"Items": [{"Slot": slot, "id": id} for slot, id in filled]}
        case Banner(layers):
            return {
                "patterns": [
                    {"pattern": f"minecraft:{pattern}", "color": color}
                    for pattern, color in layers
                    if tables.has("banner_pattern", pattern)
                ]
            }


def _side(side: SignSide) -> Compound:
    messages = [component(line) for line in side.lines]
    return {"messages": messages, "color": side.color, "has_glowing_text": side.glows}
