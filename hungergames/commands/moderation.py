"""Vanilla's /kick, /pardon, /whitelist and /say, and /mute."""

from collections.abc import Callable
from uuid import UUID

from hungergames.commands.arguments import REASON, TEXT, any_player, online_player
from hungergames.commands.bans import source_of
from hungergames.commands.command import Command, Sender
from hungergames.commands.player_lists import Lists, PlayerList, Players
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub


def commands(lists: Lists, hub: Hub, disconnect: Callable[[UUID, Message], None]) -> list[Command]:
    people = hub.people

    def kick(sender: Sender, profile: Profile, reason: str = "") -> None:
        disconnect(profile.uuid, Message("connection.kicked", reason=reason))
        sender.reply(Message("staff.kicked", name=profile.name))

    def with_profiles(names: list[str]) -> Players:
        online = {each.name.lower(): each for each in people()}
        return {name: online.get(name.lower()) for name in names}

    def mute(sender: Sender, names: list[str]) -> None:
        lists.mutes.add_all(with_profiles(names), source=source_of(sender))
        sender.reply(Message("staff.muted", name=names[0]))

    def add_to_whitelist(sender: Sender, names: list[str]) -> None:
        lists.whitelist.add_all(with_profiles(names))
        sender.reply(Message("staff.whitelisted", name=names[0]))

    def removal(command: str, listed: PlayerList, done: str, absent: str) -> Command:
        def remove(sender: Sender, names: list[str]) -> None:
            if not listed.remove_all(with_profiles(names)):
                raise Refused(absent, name=names[0])
            sender.reply(Message(done, name=names[0]))

        return Command(command, remove, [any_player(listed.names)], takes_list=True)

    def switch_whitelist(sender: Sender, is_on: bool) -> None:
        lists.whitelist.switch(is_on)
        sender.reply(Message("staff.whitelist_on" if is_on else "staff.whitelist_off"))

    def show_whitelist(sender: Sender) -> None:
        reload_lists(lists, sender)
        names = sorted(lists.whitelist.names(), key=str.lower)
        # In pieces, since one text component holds only so much.
        for start in range(0, max(len(names), 1), 200):
            piece = ", ".join(names[start : start + 200])
            sender.reply(Message("staff.whitelist", count=len(names), names=piece))
        if not lists.whitelist.is_on:
            sender.reply(Message("staff.whitelist_is_off"))

    def reload(sender: Sender) -> None:
        if reload_lists(lists, sender):
            sender.reply(Message("staff.lists_reloaded"))
        for warning in lists.warnings():
            sender.reply(Message("hg.reload_warning", warning=warning))

    def say(sender: Sender, text: str) -> None:
        hub.announce(Message("chat.said", name=sender.name, text=text))

    name = any_player(lambda: (each.name for each in people()))
    return [
        Command("kick", kick, [online_player(people), REASON]),
        removal("pardon", lists.bans, "staff.pardoned", "staff.not_banned"),
        Command("mute", mute, [name], takes_list=True),
        removal("unmute", lists.mutes, "staff.unmuted", "staff.not_muted"),
        Command("whitelist on", lambda sender: switch_whitelist(sender, True)),
        Command("whitelist off", lambda sender: switch_whitelist(sender, False)),
        Command("whitelist add", add_to_whitelist, [name], takes_list=True),
        removal(
            "whitelist remove", lists.whitelist, "staff.unwhitelisted", "staff.not_whitelisted"
        ),
        Command("whitelist list", show_whitelist),
        Command("whitelist reload", reload),
        Command("say", say, [TEXT]),
    ]


def reload_lists(lists: Lists, sender: Sender) -> bool:
    """Says whether all could be read, and tells the sender of any that could not."""
    problems = lists.reload()
    for problem in problems:
        sender.reply(Message("staff.list_damaged", problem=problem))
    return not problems
