"""The podium after a round, with its audience and its fireworks."""

from collections.abc import Mapping, Sequence
from functools import partial
from uuid import UUID

from hungergames.core.geometry import BlockPos, Box, Location, Vec3
from hungergames.core.players import GameMode
from hungergames.vanilla import blocks
from hungergames.world import collision, fireworks, game_modes
from hungergames.world.fireworks import FLIGHT_TICKS, height_after
from hungergames.world.state import Level, Player

AUDIENCE_DISTANCE = 10
EYE_HEIGHT = 1.62
# Each place's block, its height, and its distance east of the centre.
STEPS = (("gold_block", 3, 0), ("iron_block", 2, -2), ("waxed_copper_block", 1, 2))
ROCKETS, ROCKET_TICKS = 14, 8
MOVED_PER_TICK = 25  # each may have to be sent other chunks


def show_podium(level: Level, placed: Sequence[Sequence[UUID]]) -> None:
    """`placed` has the first, the second and the third. Everyone else comes to watch."""
    steps = zip(placed, build(level), strict=True)
    places = {player: step for players, step in steps for player in players}
    _move(level, sorted(level.players.values(), key=lambda each: each.uuid not in places), places)


def build(level: Level) -> list[Location]:
    """Returns where the first, second and third stand."""
    x, y, z = level.map.center
    for position, _ in list(level.states_in(_cleared_space(level))):
        level.set_state(position, blocks.by_id(blocks.AIR))
    for block, height, east in STEPS:
        for rise in range(height):
            level.set_state(BlockPos(x + east, y + rise, z), blocks.state(block))
    for rocket in range(ROCKETS):
        level.after(rocket * ROCKET_TICKS, partial(_launch_rocket, level))
    return [Location(BlockPos(x + east, y + height, z).floor) for _, height, east in STEPS]


def _move(level: Level, players: Sequence[Player], places: Mapping[UUID, Location]) -> None:
    for player in players[:MOVED_PER_TICK]:
        if player.id in level.players:
            place = places.get(player.uuid)
            player.vitals.fire_ticks = 0
            game_modes.become(player, GameMode.ADVENTURE if place else GameMode.SPECTATOR)
            player.relocate(place or _audience_spot(level))
    if rest := players[MOVED_PER_TICK:]:
        level.after(1, partial(_move, level, rest, places))


def _audience_spot(level: Level) -> Location:
    return Location(level.map.center.floor + Vec3(0.0, 2.0, AUDIENCE_DISTANCE), 180.0, -12.0)


def _cleared_space(level: Level) -> Box:
    x, y, z = level.map.center
    return Box(x - 3, y, z - 1, x + 4, y + 6, z + AUDIENCE_DISTANCE + 2)


def _launch_rocket(level: Level) -> None:
    """From beside the podium, where the audience sees it burst. Under a roof it bursts early."""
    eyes, random = _audience_spot(level).position.above(EYE_HEIGHT), level.random
    for widest in (9, 9, 9, 9, 9, 9, 6, 6, 3):  # the last is within the podium's own space
        aside = random.choice((-1, 1)) * random.uniform(widest / 3, widest)
        start = level.map.center.floor + Vec3(aside, 1.0, random.uniform(-1, 1))
        roof = collision.cast(level, start, start.above(height_after(FLIGHT_TICKS) + 1))
        room = roof.point.y - start.y - 1 if roof else height_after(FLIGHT_TICKS)
        ticks = max(each for each in range(FLIGHT_TICKS + 1) if height_after(each) <= max(room, 0))
        burst = start.above(height_after(ticks))
        if ticks > FLIGHT_TICKS / 2 and not collision.cast(level, eyes, burst):
            break
    fireworks.launch(level, start, ticks)
