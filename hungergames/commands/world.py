"""Vanilla's /tp, /give and /gamemode, for the built-in world."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from hungergames.commands import give_arguments
from hungergames.commands.arguments import among, online_player
from hungergames.commands.command import Argument, Command, Selects, Sender
from hungergames.core.geometry import MAX_Y, MIN_Y, Vec3
from hungergames.core.players import GameMode, Profile
from hungergames.core.text import Message, Refused
from hungergames.plugins.configuration import Configuration
from hungergames.vanilla import playable
from hungergames.vanilla.items import item
from hungergames.world import game_modes
from hungergames.world.items import dropped
from hungergames.world.world import World

WORLD_EDGE = 29_999_984
BEYOND_BUILD_HEIGHT = 128


def commands(world: World, settings: Callable[[], Configuration]) -> list[Command]:
    def teleport(sender: Sender, *words: str) -> None:
        """Vanilla's four forms: an optional player, then another player or three coordinates."""
        names_mover = len(words) % 2 == 0
        player = world.players[name.parse(words[0]).uuid if names_mover else sender.in_game]
        profile, goal = player.profile, words[names_mover:]
        if len(goal) == 1:
            target = world.players[name.parse(goal[0]).uuid]
            if target.level is not player.level:
                raise Refused("command.elsewhere", name=target.profile.name)
            position = target.position
        else:
            position = position_of(goal, world.players[sender.player or profile.uuid].position)
        player.relocate(player.location._replace(position=position))
        x, y, z = (f"{value:.1f}" for value in position)
        sender.reply(Message("command.teleported", name=profile.name, x=x, y=y, z=z))

    def give(sender: Sender, profile: Profile, *words: str) -> None:
        player = world.players[profile.uuid]
        stack, count = give_arguments.parse(" ".join(words), settings(), player.level.random)
        if player.is_spectator:
            raise Refused("command.is_spectator", name=profile.name)
        most = item(stack.item).max_stack
        for given in range(0, count, most):
            dropped.give(player, replace(stack, count=min(count - given, most)))
        what = stack.power_up or stack.custom or stack.item
        sender.reply(Message("command.gave", count=count, item=what, name=profile.name))
        if stack.is_vanilla and (faults := "; ".join(playable.shortcomings(stack))):
            sender.reply(Message("command.gift_lacks", faults=faults))

    def game_mode(sender: Sender, mode: str, profile: Profile | None = None) -> None:
        player = world.players[profile.uuid if profile else sender.in_game]
        game_modes.switch(player, GameMode[mode.upper()])
        sender.reply(Message("staff.game_mode", name=player.profile.name, mode=mode))

    mode = among("MODE", lambda: [each.name.lower() for each in GameMode])
    name = online_player(lambda: [player.profile for player in world.players.values()])
    destination = [
        Argument("TARGET|X", choices=name.choices, is_optional=True, selects=Selects.ONE),
        *(Argument(axis, is_optional=True) for axis in "YZ"),
    ]
    gift = [
        Argument("ITEM", choices=lambda: give_arguments.item_choices(settings())),
        Argument("COUNT", choices=give_arguments.extra_choices, is_optional=True),
        Argument(
            "KEY=VALUE...", choices=give_arguments.extra_choices, is_optional=True, takes_rest=True
        ),
    ]
    return [
        Command(
            "tp",
            teleport,
            [replace(name, parse=str, selects=Selects.MANY_UNLESS_LAST), *destination],
            syntax="[NAME] (TARGET | X Y Z)",
        ),
        Command("gamemode", game_mode, [mode, replace(name, is_optional=True)]),
        Command("give", give, [name, *gift]),
    ]


def position_of(words: Sequence[str], origin: Vec3) -> Vec3:
    x, y, z = words
    return Vec3(
        _coordinate(x, origin.x, -WORLD_EDGE, WORLD_EDGE, centers=True),
        _coordinate(y, origin.y, MIN_Y - BEYOND_BUILD_HEIGHT, MAX_Y + BEYOND_BUILD_HEIGHT),
        _coordinate(z, origin.z, -WORLD_EDGE, WORLD_EDGE, centers=True),
    )


def _coordinate(text: str, origin: float, low: int, high: int, centers: bool = False) -> float:
    """As in vanilla, `~` is relative and a whole x or z means the middle of that block."""
    if text and re.fullmatch(r"~?(-?([0-9]+\.?[0-9]*|\.[0-9]+))?", text):
        if text.startswith("~"):
            value = origin + float(text[1:] or 0)
        else:
            value = float(text) + (0.5 if centers and "." not in text else 0)
        if low <= value <= high:
            return value
    raise Refused("command.bad_number", text=text, low=low, high=high)
