"""Flint and steel, and fire charges. Fire burns out, and never spreads."""

from functools import partial
from random import Random

from hungergames.api import events
from hungergames.core.geometry import MAX_Y, MIN_Y, Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.world.blocks import rights, sounds, support, updates
from hungergames.world.blocks.aim import Click
from hungergames.world.blocks.states import flag, is_set
from hungergames.world.blocks.table import one_of
from hungergames.world.combat import explosions
from hungergames.world.items import equipment

LIGHTERS = ("flint_and_steel", "fire_charge")
LAST_AGE = 4  # of a fire with nothing to feed on

_has_wick = one_of("#campfires #candles #candle_cakes")


def light(click: Click) -> bool:
    if click.state.name == "tnt" and not click.spares_block:
        light_tnt(click)
    else:
        strike(click)
    return True


def strike(click: Click) -> None:
    """Lights the campfire or candle that was clicked, or else a fire beside the block."""
    player, level, clicked = click.player, click.player.level, click.state
    if _has_wick(clicked.block) and not is_set(clicked, "lit") and not clicked.has_water:
        position, state = click.position, clicked.changed(lit="true")
    else:
        position = click.position.beside(click.face)
        state = _fire_among(level.around(position))
        has_room = level.state_at(*position).is_air and MIN_Y <= position.y <= MAX_Y
        if not has_room or not support.is_supported(state, level.around(position)):
            return
    if not rights.may_place(player, position, blocks.state("fire").block):
        return
    if not rights.listeners_allow(events.Placing, player, position, blocks.state("fire").block):
        return
    pitch = level.random.uniform(0.8, 1.2)
    if _is_charge(click):
        sounds.play(level, position, "item.firecharge.use", 1.0, pitch)
    else:
        sounds.play(level, position, "item.flintandsteel.use", 1.0, pitch, player)
    _spend(click)
    updates.change(level, {position: state}, player)
    level.placers[position] = player
    below = level.state_at(*position.beside(Face.down))
    if state.name == "fire" and "infiniburn_overworld" not in below.block.tags:
        die_down = partial(updates.change, level, {position: blocks.state("air")})
        level.after_at(position, _lifetime(level.random), die_down)


def light_tnt(click: Click) -> None:
    if rights.spares_others(click.player, {click.position: blocks.state("air")}):
        _spend(click)
        explosions.prime(click.player.level, click.position, click.player)


def _fire_among(neighbour: Neighbour) -> BlockState:
    below = neighbour(Face.down).block
    if "soul_fire_base_blocks" in below.tags:
        return blocks.state("soul_fire")
    if support.is_sturdy(neighbour, Face.down) or support.is_flammable(below):
        return blocks.state("fire")
    sides = (way for way in Face if way is not Face.down)
    burning = {way.name: flag(support.is_flammable(neighbour(way).block)) for way in sides}
    return blocks.state("fire").changed(**burning)


def _lifetime(random: Random) -> int:
    """Vanilla looks at a fire every 30 to 39 ticks, and ages it one time in three."""
    ticks, age = random.randrange(30, 40), 0
    while age < LAST_AGE:
        age += random.randrange(3) // 2
        ticks += random.randrange(30, 40)
    return ticks


def _is_charge(click: Click) -> bool:
    return click.stack is not None and click.stack.item == "fire_charge"


def _spend(click: Click) -> None:
    if _is_charge(click):
        equipment.use_up(click.player, click.hand)
    else:
        equipment.wear(click.player, click.hand, 1)
