"""/party, and private, team and party chat. None of it reaches the living from outside."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from hungergames.commands.arguments import TEXT, any_player, online_player
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.player_lists import PlayerList
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round


def commands(hub: Hub, mutes: PlayerList) -> list[Command]:
    online = online_player(hub.people)
    return [*_messages(hub, mutes, online), *_parties(hub, online)]


def _messages(hub: Hub, mutes: PlayerList, online: Argument) -> list[Command]:
    def check_may_speak(sender: Sender) -> None:
        if sender.player and hub.online[sender.player] in mutes:
            raise Refused("chat.muted")

    def whisper(sender: Sender, to: Profile, text: str) -> None:
        check_may_speak(sender)
        if sender.player and not hub.may_reach(sender.player, to.uuid):
            raise Refused("chat.in_a_round", name=to.name)
        line = Message("chat.from", name=sender.name, text=text)
        hub.tell(to.uuid, line.linked(f"/msg {sender.name} ") if sender.player else line)
        sender.reply(Message("chat.to", name=to.name, text=text))

    def tell_group(sender: Sender, group: Iterable[UUID], key: str, text: str) -> None:
        check_may_speak(sender)
        listeners = list(group)
        hub.tell_from(sender.in_game, listeners, Message(key, name=sender.name, text=text))
        if not all(hub.may_reach(sender.in_game, each) for each in listeners):
            sender.reply(Message("chat.not_all_heard"))

    def tell_team(sender: Sender, text: str) -> None:
        room = hub.room_of(sender.in_game)
        if isinstance(room, Round) and (team := room.members[sender.in_game].team):
            mates = [uuid for uuid, each in room.members.items() if each.team == team]
        elif room is hub.lobby and (team := hub.choices.of(sender.in_game).team):
            mates = hub.choices.teams[team]
        else:
            raise Refused("lobby.not_in_a_team")
        tell_group(sender, mates, "chat.team_line", text)

    def tell_party(sender: Sender, text: str) -> None:
        if not hub.parties.of(sender.in_game):
            raise Refused("party.none")
        tell_group(sender, hub.parties.online_with(sender.in_game), "chat.party_line", text)

    return [
        Command("msg", whisper, [online, TEXT], None),
        Command("teammsg", tell_team, [TEXT], None),
        Command("tm", tell_team, [TEXT], None),
        Command("party chat", tell_party, [TEXT], None),
    ]


def _parties(hub: Hub, online: Argument) -> list[Command]:
    parties = hub.parties

    def show(sender: Sender) -> None:
        if not (party := parties.of(sender.in_game)):
            raise Refused("party.none")
        leader = hub.online[parties.online_with(sender.in_game)[0]].name
        names = ", ".join(each.name for each in party)
        sender.reply(Message("party.members", leader=leader, count=len(party), names=names))

    def invite(sender: Sender, guest: Profile) -> None:
        if not hub.may_reach(sender.in_game, guest.uuid):
            raise Refused("chat.in_a_round", name=guest.name)
        parties.invite(sender.in_game, guest)

    def accept(sender: Sender, host: Profile | None = None) -> None:
        parties.accept(sender.in_game, host.uuid if host else None)

    host = replace(online, is_optional=True)
    member = any_player(online.choices)
    return [
        Command("party", show, permission=None),
        Command("party list", show, permission=None),
        Command("party invite", invite, [online], None),
        Command("party accept", accept, [host], None),
        Command("party leave", lambda sender: parties.leave(sender.in_game), permission=None),
        Command("party kick", lambda by, name: parties.kick(by.in_game, name), [member], None),
        Command("party disband", lambda sender: parties.disband(sender.in_game), permission=None),
    ]
