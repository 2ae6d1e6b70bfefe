"""What players pick for their next round. Without a word, each command lists the choices."""

import re
from collections.abc import Collection, Iterable
from uuid import UUID

from hungergames.api import MapListing
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.player_lists import PlayerList
from hungergames.core.text import Message, Refused, Value
from hungergames.hub.choices import TEAM_NAME
from hungergames.hub.hub import Hub

MOST_LISTED = 60


def commands(hub: Hub, mutes: PlayerList) -> list[Command]:
    choices, settings = hub.choices, hub.context.settings

    def enrol(sender: Sender, wants_to_play: bool) -> None:
        choices.enrol(sender.in_game, wants_to_play)
        if wants_to_play:
            hub.matchmaker.queues.join(sender.in_game, None, hub.matchmaker.now)
        else:
            hub.quit(sender.in_game)
        sender.reply(Message("lobby.joined" if wants_to_play else "lobby.left"))

    def vote(sender: Sender, map: str | None = None) -> None:
        if map:
            sender.reply(choices.vote(sender.in_game, map))
            return
        listed = (
            (each.name, Message("lobby.map_choice", map=_both_names(each), count=each.votes))
            for each in hub.context.server.maps
        )
        sender.reply(Message("lobby.maps", choices=_links("/hg vote", listed)))

    def pick_kit(sender: Sender, kit: str | None = None) -> None:
        if kit:
            sender.reply(choices.pick_kit(sender.in_game, kit))
        elif kits := choices.kits_for(sender.player) if sender.player else settings().loot.kits:
            listed = ((each, each) for each in kits)
            sender.reply(Message("lobby.kits", choices=_links("/hg kit", listed)))
        else:
            raise Refused("lobby.no_kits")

    def between_rounds(sender: Sender) -> UUID:
        if settings().game.team_size == 1:
            raise Refused("lobby.no_teams")
        if hub.is_in_undecided_round(
            sender.in_game
        ):  # or a spectator could pass a note as a team's name
            raise Refused("lobby.teams_later")
        return sender.in_game

    def pick_team(sender: Sender, name: str | None = None) -> None:
        player = between_rounds(sender)
        if name:
            hub.tell_from(player, *choices.pick_team(player, name, hub.online[player] in mutes))
            return
        size = settings().game.team_size
        listed = (
            (team, Message("lobby.team_choice", team=team, count=len(mates), most=size))
            for team, mates in choices.teams.items()
        )
        sender.reply(Message("lobby.teams", choices=_links("/hg team", listed)))

    def leave_team(sender: Sender) -> None:
        player = between_rounds(sender)
        hub.tell_from(player, *choices.leave_team(player))

    def team_names() -> Collection[str]:
        """The living could read a note in them."""
        return () if hub.living() else choices.teams

    map = Argument("MAP", str.lower, lambda: settings().game.maps, is_optional=True)
    kit = Argument("NAME", str.lower, lambda: settings().loot.kits, is_optional=True)
    team = Argument("NAME", _team_name, team_names, is_optional=True)
    return [
        Command("hg join", lambda sender: enrol(sender, True), permission=None),
        Command("hg leave", lambda sender: enrol(sender, False), permission=None),
        Command("hg vote", vote, [map], None),
        Command("hg kit", pick_kit, [kit], None),
        Command("hg team", pick_team, [team], None),
        Command("hg team leave", leave_team, permission=None),
    ]


def _both_names(map: MapListing) -> str:
    return map.name if map.title == map.name else f"{map.title} / {map.name}"


def _links(command: str, choices: Iterable[tuple[str, Value]]) -> tuple[Message, ...]:
    return tuple(
        Message("lobby.choice", choice=label).linked(f"{command} {word}")
        for word, label in list(choices)[:MOST_LISTED]
    )


def _team_name(text: str) -> str:
    if not re.fullmatch(TEAM_NAME, text):
        raise Refused("command.bad_team")
    return text
