"""A game that does nothing by itself, so that a test can be its author."""

from hungergames.api import MapBuilder, Plugin, Vec3
from hungergames.api.testing import play

FLOOR = 63


def field(_):
    map = MapBuilder()
    map.fill((-20, FLOOR - 1, -20), (20, FLOOR, 20), "dirt")
    return map


def at(x, z, y=FLOOR + 1):
    return Vec3(x + 0.5, y, z + 0.5)


async def wait_for_the_last(arena):
    await arena.last_standing()


def game_of(script=wait_for_the_last, plugin=None, **declared):
    plugin = plugin or Plugin("mine")

    @plugin.game(**{"map": field, **declared})
    async def game(arena, settings):
        return await script(arena)

    return plugin


def started(script=wait_for_the_last, names=("Ann", "Bob", "Cy"), plugin=None, **declared):
    """Ann is at 0, 0, with Bob two blocks south of her and Cy far off."""
    round = play(game_of(script, plugin, **declared), names, countdown=0, results_time=4)
    for player, place in zip(round.players, (at(0, 0), at(0, 2), at(15, 15)), strict=False):
        player.teleport(place)
    round.skip(0.25)
    return round


def heard(round, kind):
    """A list that fills with events of that kind."""
    found = []

    def listener(event):
        found.append(event)

    listener.__annotations__ = {"event": kind}
    round.arena.on(listener)
    return found
