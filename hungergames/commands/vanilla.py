"""Vanilla's /effect, /clear, /title, /time and /setblock, for the built-in world."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from hungergames.commands.arenas import arena_for
from hungergames.commands.arguments import TEXT, among, online_player, whole_number
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.world import position_of
from hungergames.config import names
from hungergames.config.maps import TIMES
from hungergames.config.values import with_advice
from hungergames.core.geometry import MAX_Y, MIN_Y
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused, Text
from hungergames.core.ticks import to_ticks
from hungergames.hub.hub import Hub
from hungergames.vanilla import playable
from hungergames.vanilla.effects import Effect
from hungergames.world import windows
from hungergames.world.blocks import updates
from hungergames.world.happenings import ActionBar, Title
from hungergames.world.state import Level, Player
from hungergames.world.survival import effects
from hungergames.world.world import World

T = TypeVar("T")

TITLE_TICKS = 70


def commands(hub: Hub, world: World) -> list[Command]:
    def body(sender: Sender, profile: Profile | None) -> Player:
        return world.players[profile.uuid if profile else sender.in_game]

    def level_for(sender: Sender) -> Level:
        if sender.player and sender.arena is None:
            return world.players[sender.player].level
        if not hub.arenas and sender.arena is None:
            return world.lobby
        arena = arena_for(hub, sender)
        if found := next((each for each in world.arenas if each.host is arena), None):
            return found
        raise Refused("hg.not_released")

    def give_effect(
        sender: Sender, profile: Profile, effect: str, seconds: int = 30, amplifier: int = 0
    ) -> None:
        if (player := body(sender, profile)).is_spectator:
            raise Refused("command.is_spectator", name=profile.name)
        effects.apply(player, Effect(effect, amplifier, to_ticks(seconds)))
        sender.reply(Message("command.effect_given", effect=effect, name=profile.name))

    def clear_effects(sender: Sender, profile: Profile | None = None, effect: str = "") -> None:
        player = body(sender, profile)
        for name in [effect] if effect else list(player.vitals.effects):
            player.vitals.effects.pop(name, None)
        sender.reply(Message("command.effects_cleared", name=player.profile.name))

    def clear(sender: Sender, profile: Profile | None = None, item: str = "") -> None:
        player, count = body(sender, profile), 0
        windows.close(player)
        for index, stack in enumerate(player.inventory.slots):
            if stack and item in ("", stack.item):
                player.inventory.slots[index], count = None, count + stack.count
        sender.reply(Message("command.cleared", count=count, name=player.profile.name))

    def title(sender: Sender, profile: Profile, kind: str, text: str) -> None:
        words, blank = (Message("chat.plain", text=each) for each in (Text.styled(text), ""))
        body(sender, profile).notices.append(
            ActionBar(words)
            if kind == "actionbar"
            else Title(*((words, blank) if kind == "title" else (blank, words)), TITLE_TICKS)
        )
        sender.reply(Message("command.title_shown", name=profile.name))

    def set_time(sender: Sender, ticks: int) -> None:
        level_for(sender).time_of_day = ticks % 24000
        sender.reply(Message("command.time_set", ticks=ticks % 24000))

    def set_block(sender: Sender, x: str, y: str, z: str, block: str) -> None:
        level, state = level_for(sender), _checked(names.block_state)(block)
        origin = body(sender, None).position if sender.player else level.map.center.floor
        at = position_of((x, y, z), origin).block
        if not (MIN_Y <= at.y <= MAX_Y and level.map.surrounds(at)):
            raise Refused("command.off_the_map")
        updates.force(level, {at: state}, None)
        sender.reply(Message("command.block_set", block=state.name, x=at.x, y=at.y, z=at.z))

    name = online_player(hub.online.values)
    anyone = replace(name, is_optional=True)
    effect = Argument("EFFECT", _checked(names.effect), lambda: playable.EFFECTS)
    lasting = whole_number("SECONDS", 1, 86400, True), whole_number("AMPLIFIER", 0, 254, True)
    place = among("title|subtitle|actionbar", lambda: ("title", "subtitle", "actionbar"))
    return [
        Command("effect give", give_effect, [name, effect, *lasting]),
        Command("effect clear", clear_effects, [anyone, replace(effect, is_optional=True)]),
        Command("clear", clear, [anyone, Argument("ITEM", _checked(names.item), is_optional=True)]),
        Command("title", title, [name, place, TEXT]),
        Command("time set", set_time, [Argument("TIME", _time, lambda: TIMES)], takes_arena=True),
        Command("setblock", set_block, list(map(Argument, (*"XYZ", "BLOCK"))), takes_arena=True),
    ]


def _time(text: str) -> int:
    ticks: int = TIMES.get(text.lower()) or whole_number("TIME", 0, 10**9).parse(text)
    return ticks


def _checked(read: Callable[[str], T]) -> Callable[[str], T]:
    def parse(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise Refused("command.bad_word", problem=with_advice(error)) from None

    return parse
