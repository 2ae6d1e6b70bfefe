"""The commands that freeze, thaw and remove the back end's entities."""

from struct import unpack
from uuid import UUID

from hungergames.proxy import commands
from hungergames.proxy.area import Square
from hungergames.proxy.commands import LOOT_MARK, Command

# A frozen entity carries this tag and a copy of its own data, which the world saves with it.
FROZEN = "hg_frozen"
_COPY = "data.hungergames"
_EACH_FROZEN = f"as @e[tag={FROZEN}] if data entity @s {_COPY}"
# In the storage while every entity that was there before the round is tagged.
_ARE_TAGGED = "entities_are_tagged"

_SWITCHES = ("Invulnerable", "NoAI")  # missing from the data when they are off
_VALUES = {
    "item": {"PickupDelay": "32767s", "Age": "-32768s"},
    "trident": {"pickup": "0b", "life": "-32768s"},
    "hopper_minecart": {"Enabled": "0b"},
}
_SHOTS = "#impact_projectiles"  # arrows, snowballs, rockets, tridents and the like
_POTIONS = ("splash_potion", "lingering_potion", "area_effect_cloud")
_LITTER = ("item", "experience_orb", _SHOTS, *_POTIONS)
# A pearl that floats over bubbles is part of a stasis chamber, and is not in flight.
_IN_FLIGHT = "at @s " + " ".join(f"unless block ~ ~{-dy} ~ bubble_column" for dy in range(3))


def freeze_all(area: Square) -> list[Command]:
    """Pearls are left out: they come and go with their owners."""
    tag = Command(f"tag @e[{_within(area)},type=!player,type=!ender_pearl] add {FROZEN}")
    return [tag, *_freeze_tagged(), commands.store_text(_ARE_TAGGED, "yes")]


def has_newcomers(area: Square) -> Command:
    return Command(where=f"if entity {_newcomers(area)}")


def freeze_newcomers(area: Square) -> list[Command]:
    return [Command(f"tag {_newcomers(area)} add {FROZEN}"), *_freeze_tagged()]


def forget_tagging() -> Command:
    return commands.forget(_ARE_TAGGED)


def clean_and_thaw(area: Square) -> list[Command]:
    """Safe to repeat: nothing is removed once the tags are no longer complete."""
    inside, are_tagged = _within(area), commands.is_stored(_ARE_TAGGED).where
    values = [(f"type={kind}", key) for kind, fields in _VALUES.items() for key in fields]
    return [
        *(Command(f"kill @e[{inside},type={kind},tag=!{FROZEN}]", are_tagged) for kind in _LITTER),
        Command("kill @s", f"{are_tagged} as @e[{inside},type=ender_pearl] {_IN_FLIGHT}"),
        forget_tagging(),
        *(
            Command(
                f"data modify entity @s {key} set from entity @s {_COPY}.{key}",
                f"as @e[{which},tag={FROZEN}]",
            )
            for which, key in [(inside, "Pos"), *values]
        ),
        *(
            Command(
                f"data merge entity @s {{{key}:0b}}",
                f"{_EACH_FROZEN} unless data entity @s {_COPY}{{{key}:1b}}",
            )
            for key in _SWITCHES
        ),
        Command(f"data remove entity @s {_COPY}", _EACH_FROZEN),
        Command(f"tag @e[tag={FROZEN}] remove {FROZEN}"),
    ]


def remove_dropped_loot() -> Command:
    return Command(f"kill @e[type=item,nbt={{Item:{LOOT_MARK}}}]")


def remove_pearls(owner: UUID) -> Command:
    words = ",".join(map(str, unpack(">4i", owner.bytes)))
    return Command("kill @s", f"as @e[type=ender_pearl,nbt={{Owner:[I;{words}]}}] {_IN_FLIGHT}")


def remove_hazards(area: Square) -> list[Command]:
    """All that is about to strike. A trident is someone's weapon, and stays."""
    kinds = (f"{_SHOTS},type=!trident", "tnt", "falling_block", *_POTIONS)
    return [Command(f"kill @e[{_within(area)},type={kind},tag=!{FROZEN}]") for kind in kinds]


def remove_strays(inner: Square, outer: Square) -> list[Command]:
    """What has been shot or thrown out of the inner square."""
    kinds = {
        f"{_SHOTS},type=!trident": "",
        f"trident,nbt={{item:{LOOT_MARK}}}": "",
        "ender_pearl": f" {_IN_FLIGHT}",
    }
    is_outside = f"unless entity @s[{_within(inner)}]"
    return [
        Command("kill @s", f"as @e[{_within(outer)},type={kind},tag=!{FROZEN}] {is_outside}{more}")
        for kind, more in kinds.items()
    ]


def _freeze_tagged() -> list[Command]:
    values = [("", dict.fromkeys(_SWITCHES, "1b"))]
    values += [(f",type={kind}", fields) for kind, fields in _VALUES.items()]
    return [
        Command(
            f"data modify entity @s {_COPY} set from entity @s",
            f"as @e[tag={FROZEN}] unless data entity @s {_COPY}",
        ),
        *(
            Command(
                f"data merge entity @s {{{','.join(map(':'.join, fields.items()))}}}",
                f"as @e[tag={FROZEN}{which}] if data entity @s {_COPY}",
            )
            for which, fields in values
        ),
    ]


def _newcomers(area: Square) -> str:
    """Whatever has come in, hatched or been born. Tributes can make only litter."""
    others = ",".join(
        f"type=!{kind}" for kind in ("player", "ender_pearl", "fishing_bobber", *_LITTER)
    )
    return f"@e[{_within(area)},{others},tag=!{FROZEN}]"


def _within(area: Square) -> str:
    west, north, reach = area.x - area.size / 2, area.z - area.size / 2, area.size - 1
    return f"x={west:.1f},y=-4096,z={north:.1f},dx={reach:.1f},dy=8192,dz={reach:.1f}"
