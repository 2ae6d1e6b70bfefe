"""/hg: running a round, and taking part in one."""

import re

from hungergames.commands.arguments import duration, online_player
from hungergames.commands.player_lists import PlayerList
from hungergames.commands.tree import Argument, Command, Sender
from hungergames.core.players import Profile
from hungergames.core.results import Outcome
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import clock_face, to_ticks
from hungergames.games.director import Director
from hungergames.games.hunger.fight import Fight
from hungergames.games.hunger.lobby import Lobby
from hungergames.games.hunger.round import Round, living_tributes
from hungergames.games.stage import Venue


def staff_commands(director: Director, lobby: Lobby, venue: Venue) -> list[Command]:
    def fight() -> Fight:
        return director.running(Round).fight

    def tributes() -> list[Profile]:
        return [*living_tributes(director.game), *venue.online.values()]

    def end(sender: Sender) -> None:
        if director.game is None:
            raise Refused("hg.no_round")
        was_decided = director.game.is_decided
        director.stop(Outcome.ENDED)
        if was_decided:
            sender.reply(Message("hg.results_skipped"))
        sender.reply(Message("hg.ended_kept" if director.has_record else "hg.nothing_kept"))

    def cancel(sender: Sender) -> None:
        director.cancel()
        sender.reply(Message("hg.cancelled" if director.has_record else "hg.nothing_kept"))

    def add(_: Sender, profile: Profile) -> None:
        director.running(Round).add(profile)

    def remove(_: Sender, profile: Profile) -> None:
        director.running(Round).remove(profile)

    def extend(_: Sender, seconds: float) -> None:
        fight().timetable.extend(to_ticks(seconds))
        venue.stage.announce(Message("round.extended", time=clock_face(round(seconds))))

    return [
        Command("hg start", lambda _: lobby.start()),
        Command("hg end", end),
        Command("hg cancel", cancel),
        Command("hg add", add, [online_player(venue.online.values)]),
        Command("hg remove", remove, [online_player(tributes)]),
        Command("hg pause", lambda _: fight().pause()),
        Command("hg resume", lambda _: fight().resume()),
        Command("hg refill", lambda _: fight().supplies.refill()),
        Command("hg deathmatch", lambda _: fight().timetable.call_deathmatch()),
        Command("hg extend", extend, [duration()]),
    ]


def player_commands(
    director: Director, lobby: Lobby, venue: Venue, mutes: PlayerList
) -> list[Command]:
    def list_alive(sender: Sender) -> None:
        if director.game is None:
            raise Refused("hg.no_round")
        names = sorted((name for name, _ in director.live().alive), key=str.lower)
        sender.reply(Message("hg.alive", count=len(names), names=", ".join(names)))

    def enrol(sender: Sender, wants_to_play: bool) -> None:
        director.enrol(sender.in_game, wants_to_play)
        sender.reply(Message("lobby.joined" if wants_to_play else "lobby.left"))

    def pick_team(sender: Sender, name: str) -> None:
        lobby.pick_team(sender.in_game, name, is_muted=venue.online[sender.in_game] in mutes)

    map = Argument("MAP", str.lower, lambda: venue.settings().game.maps)
    kit = Argument("NAME", str.lower, lambda: venue.settings().loot.kits)
    team = Argument("NAME", _team_name, lobby.team_names)
    return [
        Command("hg list", list_alive, permission=None),
        Command("hg join", lambda sender: enrol(sender, True), permission=None),
        Command("hg leave", lambda sender: enrol(sender, False), permission=None),
        Command("hg vote", lambda sender, name: lobby.vote(sender.in_game, name), [map], None),
        Command("hg kit", lambda sender, name: lobby.pick_kit(sender.in_game, name), [kit], None),
        Command("hg team", pick_team, [team], None),
    ]


def _team_name(text: str) -> str:
    if not re.fullmatch(r"\w{1,16}", text):
        raise Refused("command.bad_team")
    return text
