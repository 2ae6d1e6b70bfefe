"""/hg and /game: running a round of any game, and taking part in one."""

from collections.abc import Callable, Collection

from hungergames.api.player import Player
from hungergames.commands.arenas import arena_for
from hungergames.commands.arguments import among, online_player
from hungergames.commands.command import Argument, Command, Sender
from hungergames.core.players import Profile
from hungergames.core.results import HUNGER_GAMES, Outcome
from hungergames.core.text import Message, Refused
from hungergames.hub import joining, removing
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round


def staff_commands(hub: Hub, maps: Callable[[], Collection[str]]) -> list[Command]:
    def start(sender: Sender, game: str, map: str | None = None) -> None:
        resting = [p.name for each, p in hub.lobby.members.items() if hub.choices.of(each).sits_out]
        try:
            if _has_bots(hub.start(game, map)):  # they may be left over from a rehearsal
                sender.reply(Message("practice.playing"))
        finally:  # they may have chosen it weeks ago
            if resting:
                sender.reply(Message("hg.sitting_out", names=", ".join(resting)))

    def end(sender: Sender) -> None:
        arena = arena_for(hub, sender)
        was_decided = arena.is_decided
        hub.stop(arena, Outcome.ENDED)
        if was_decided:
            sender.reply(Message("hg.results_skipped"))
        if not arena.recorder.has_started:
            sender.reply(Message("hg.nothing_kept"))
        else:
            sender.reply(Message("practice.no_prizes" if _has_bots(arena) else "hg.ended_kept"))

    def cancel(sender: Sender) -> None:
        arena = arena_for(hub, sender, if_none="hg.nothing_to_cancel")
        arena.cancel()
        sender.reply(Message("hg.cancelled" if arena.recorder.has_started else "hg.nothing_kept"))

    def add(sender: Sender, profile: Profile) -> None:
        if profile.uuid in hub.living():
            raise Refused("hg.already_in", name=profile.name)
        is_in_one = isinstance(hub.room_of(sender.player or profile.uuid), Round)
        arena = arena_for(hub, sender, None if is_in_one and sender.player else profile.uuid)
        joining.check_can_add(arena, profile)
        joining.add(arena, hub.move(profile.uuid, arena))

    def remove(sender: Sender, profile: Profile) -> None:
        arena = arena_for(hub, sender, profile.uuid)
        player = next((each for each in arena.players if each.uuid == profile.uuid), None)
        removing.remove(arena, player or Player(profile))

    game = Argument("NAME", str.lower, lambda: hub.context.settings().games)
    map = among("MAP", maps, is_optional=True)
    return [
        Command("hg start", lambda sender, *map: start(sender, HUNGER_GAMES, *map), [map]),
        Command("game start", start, [game, map]),
        Command("hg end", end, takes_arena=True),
        Command("hg cancel", cancel, takes_arena=True),
        Command("hg add", add, [online_player(hub.online.values)], takes_arena=True),
        Command("hg remove", remove, [online_player(hub.online_or_expected)]),
        Command("hg pause", lambda sender: arena_for(hub, sender).pause(), takes_arena=True),
        Command("hg resume", lambda sender: arena_for(hub, sender).resume(), takes_arena=True),
    ]


def player_commands(hub: Hub) -> list[Command]:
    def list_alive(sender: Sender) -> None:
        names = sorted((name for name, _ in arena_for(hub, sender).live().alive), key=str.lower)
        sender.reply(Message("hg.alive", count=len(names), names=", ".join(names)))

    return [Command("hg list", list_alive, permission=None, takes_arena=True)]


def _has_bots(arena: Round) -> bool:
    return any(each.is_bot for each in arena.players)
