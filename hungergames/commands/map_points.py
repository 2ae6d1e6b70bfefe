"""Setting a map's centre and pedestals from inside it."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

from hungergames.commands.arguments import among
from hungergames.commands.command import Command, Sender
from hungergames.commands.later import OnMainThread, when_done
from hungergames.core.geometry import HEIGHT, Location, Vec3
from hungergames.core.players import GameMode
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub
from hungergames.maps import library, points
from hungergames.maps.map import Map, MapError
from hungergames.world import collision
from hungergames.world.opening import Maps
from hungergames.world.state import Player
from hungergames.world.world import World


def commands(
    hub: Hub,
    world: World,
    maps: Maps,
    data: Path,
    on_main_thread: OnMainThread,
) -> list[Command]:
    def between_rounds(sender: Sender) -> Player:
        if hub.room_of(sender.in_game) is not hub.lobby:
            raise Refused("hg.already_running")
        return world.players[sender.in_game]

    def visit(sender: Sender, name: str | None = None) -> None:
        player, rules = between_rounds(sender), hub.context.settings().game

        def arrive(future: Future[Map]) -> None:
            if error := future.exception():
                sender.reply(Message("staff.map_failed", cause=str(error)))
            elif player.uuid in hub.lobby.members and world.players.get(player.uuid) is player:
                level = world.new_level("visit", future.result())
                world.send(player, level, level.map.spawn, GameMode.SPECTATOR)
                sender.reply(Message("staff.visiting", map=level.map.name))

        name = name or rules.maps[0]
        future = maps.get(name, rules)
        if not future.done():
            sender.reply(Message("staff.loading_map", map=name))
        when_done(on_main_thread, future, lambda: arrive(future))

    @contextmanager
    def editing(sender: Sender) -> Iterator[tuple[Player, str]]:
        player = world.players[sender.in_game]
        if player.level is world.lobby:
            raise Refused("staff.not_on_a_map")
        try:
            yield player, player.level.map.name
        except MapError as error:
            raise Refused("staff.map_failed", cause=str(error)) from None

    def center(sender: Sender) -> None:
        with editing(sender) as (player, map):
            x, y, z = block = ground_below(player).above(0.99).block
            points.set_center(data, map, block)
        sender.reply(Message("staff.center_set", map=map, x=x, y=y, z=z))

    def set_spawn(sender: Sender) -> None:
        with editing(sender) as (player, map):
            count = points.add_pedestal(data, map, Location(ground_below(player), player.yaw))
        sender.reply(Message("staff.pedestal_added", map=map, count=count))

    def clear_spawns(sender: Sender) -> None:
        with editing(sender) as (_, map):
            points.clear_pedestals(data, map)
        sender.reply(Message("staff.pedestals_cleared", map=map))

    return [
        Command("hg visit", visit, [among("MAP", lambda: library.names(data), is_optional=True)]),
        Command("hg lobby", lambda sender: world.send_to_lobby(between_rounds(sender))),
        Command("hg center", center),
        Command("hg setspawn", set_spawn),
        Command("hg clearspawns", clear_spawns),
    ]


def ground_below(player: Player) -> Vec3:
    """Staff fly, so the point is the middle of the block that they hover over."""
    start = player.position.block.floor._replace(y=player.position.y + 0.5)
    hit = collision.cast(player.level, start, start.above(-HEIGHT))
    if hit is None:
        raise Refused("staff.no_ground")
    return hit.point._replace(y=round(hit.point.y, 4))
