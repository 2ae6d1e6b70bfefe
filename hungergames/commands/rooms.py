"""Going from room to room: /play, /lobby, /hg arenas and /hg watch."""

import re
from dataclasses import replace
from uuid import UUID

from hungergames.commands.arenas import arena_for
from hungergames.commands.command import Argument, Command, Sender
from hungergames.core.permissions import for_command
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.text import Message, Refused
from hungergames.hub import joining
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round


def commands(hub: Hub) -> list[Command]:
    queues, settings = hub.matchmaker.queues, hub.context.settings

    def play(sender: Sender, name: str | None = None) -> None:
        player, games, offered = sender.in_game, settings().games, queues.offered
        if name and name not in games:
            raise Refused("arena.no_such_game", game=name, games=", ".join(sorted(games)))
        if player in (living := hub.living()):  # so that a click on an old link costs no round
            raise Refused("lobby.in_a_round")
        check_is_free(player)
        party, room = hub.parties.online_with(player), hub.room_of(player)
        if party[0] != player:
            if name and offered and name != queues.game_of(player, offered):
                raise Refused("party.leader_picks", name=hub.online[party[0]].name)
            party = [player]
        elif name is None and isinstance(room, Round) and room.game in offered:
            name = room.game
        running = hub.open_to_latecomers(name, len(party))
        if name and offered and name not in offered and not running:
            raise Refused("lobby.no_queue", game=games[name][1].title)
        hub.choices.enrol(player, True)
        for each in (
            each for each in party if each not in living and hub.matchmaker.may_play(each)
        ):
            if running:
                joining.check_can_add(running, hub.online[each])
                joining.add(running, hub.move(each, running))
                continue
            queues.join(each, name, hub.matchmaker.now)
            if settings().game.max_arenas > 1:
                hub.move(each, hub.lobby)
            reply = sender.reply if each == player else hub.room_of(each).members[each].tell
            reply(what_comes_next(each))

    def check_is_free(player: UUID) -> None:
        if player in hub.context.frozen:
            raise Refused("staff.you_are_frozen")

    def what_comes_next(player: UUID) -> Message:
        if hub.room_of(player) is not hub.lobby:
            return Message("lobby.after_this_round")
        if not (offered := queues.offered):
            return Message("lobby.ready")
        return Message(
            "lobby.queued", game=settings().games[queues.game_of(player, offered)][1].title
        )

    def to_lobby(sender: Sender) -> None:
        player = sender.in_game
        check_is_free(player)
        was_here, ticket = hub.room_of(player) is hub.lobby, queues.tickets[player]
        if player in hub.living():
            hub.quit(player)
            hub.handle_events()  # so that it is a death, and their attacker's kill
        hub.move(player, hub.lobby)
        if queues.offered and hub.choices.plays(player):
            ticket.is_queued = False
            play = Message("lobby.play").linked("/play")
            sender.reply(Message("lobby.not_queued", play=play))
        elif was_here and not sender.allows(for_command("hg lobby")):
            sender.reply(Message("lobby.already_here"))
        if was_here and sender.allows(for_command("hg lobby")):  # they may be visiting a map
            hub.context.server.run_command(hub.lobby.members[player], "hg lobby")

    def list_arenas(sender: Sender) -> None:
        most = settings().game.max_arenas
        sender.reply(Message("arena.list", count=len(hub.arenas), most=most))
        for arena in sorted(hub.arenas, key=lambda each: each.number):
            state = Message(f"arena.state.{'paused' if arena.is_paused else arena.state}")
            line = Message(
                "arena.list_line",
                number=arena.number,
                game=arena.title,
                state=state,
                map=arena.map_title,
                alive=len(arena.alive),
                count=len(arena.players),
            )
            sender.reply(line.linked(f"/hg watch {arena.number}"))
        for waiting in (each for each in hub.matchmaker.auto_start.rounds if each.players):
            title, count = settings().games[waiting.game][1].title, len(waiting.players)
            line = Message("arena.queue_line", game=title, count=count, status=waiting.status)
            sender.reply(line.linked(f"/play {waiting.game}"))

    def watch(sender: Sender, number: int | None = None) -> None:
        player = sender.in_game
        if player in hub.living():
            raise Refused("lobby.in_a_round")
        check_is_free(player)
        arena = arena_for(hub, replace(sender, arena=number))
        if not hub.may_watch(player, arena):
            raise Refused("arena.closed")
        if hub.room_of(player) is arena:
            raise Refused("arena.already_there")
        joining.watch(arena, hub.move(player, arena))

    game = Argument("GAME", _game_name, lambda: settings().games, is_optional=True)
    numbers = Argument("ARENA", _number, lambda: (str(e.number) for e in hub.arenas), True)
    return [
        Command("play", play, [game], None),
        Command("lobby", to_lobby, permission=None),
        Command("hg arenas", list_arenas, permission=None),
        Command("hg watch", watch, [numbers], None),
    ]


def _game_name(text: str) -> str:
    return HUNGER_GAMES if text.lower() == "hg" else text.lower()


def _number(text: str) -> int:
    if not re.fullmatch("#?[0-9]{1,3}", text):
        raise Refused("command.bad_whole_number", text=text, low=1, high=100)
    return int(text.removeprefix("#"))
