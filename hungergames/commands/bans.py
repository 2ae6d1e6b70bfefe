"""Vanilla's /ban, /ban-ip, /pardon-ip and /banlist, and /tempban."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from ipaddress import ip_address
from uuid import UUID

from hungergames.commands import disqualifying, list_files
from hungergames.commands.arguments import REASON, among, any_player, named
from hungergames.commands.command import Argument, Command, Guard, Selects, Sender
from hungergames.commands.list_files import Entry
from hungergames.commands.player_lists import Lists
from hungergames.config import values
from hungergames.core.players import Profile
from hungergames.core.rate_limits import origin_of
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub

LONGEST_DAYS = 3650
SHOWN = 50


def commands(
    lists: Lists,
    hub: Hub,
    disconnect: Callable[[UUID, Message], None],
    addresses: Callable[[], Mapping[UUID, str]],
    guard: Guard,
) -> list[Command]:
    def expel(sender: Sender, profiles: list[Profile], entry: Entry | None) -> None:
        for profile in profiles:
            disqualifying.expel(hub, sender, profile)
            disconnect(profile.uuid, refusal(entry))

    def ban(sender: Sender, name: str, reason: str = "", until: str = list_files.FOREVER) -> None:
        fields = {"source": source_of(sender), "reason": reason, "expires": until}
        lists.bans.add(name, named(hub.people(), name), **fields)
        sender.reply(Message("staff.banned", name=name))
        if profile := named([each for each in hub.online_or_expected() if not each.is_bot], name):
            expel(sender, [profile], Entry.of({"name": name, **fields}))

    def ban_for(sender: Sender, name: str, length: timedelta, reason: str = "") -> None:
        until = (hub.context.now() + length).astimezone().strftime(list_files.DATE_FORMAT)
        ban(sender, name, reason, until)

    def ban_address(sender: Sender, target: str, reason: str = "") -> None:
        known, profile = addresses(), named(hub.people(), target)
        address = known[profile.uuid] if profile else _address(target, "staff.no_address")
        there = [
            hub.online[uuid] for uuid, at in known.items() if origin_of(at) == origin_of(address)
        ]
        limits = hub.context.settings().server.limits
        if limits.exempts(address) or any(each.uuid == sender.player for each in there):
            raise Refused("staff.shared_address")
        for each in there:
            guard(sender, each.name)
        lists.addresses.ban(address, source=source_of(sender), reason=reason)
        names = ", ".join(each.name for each in there) or "-"
        sender.reply(Message("staff.address_banned", address=address, names=names))
        expel(sender, there, lists.addresses.entry_at(address))

    def pardon_address(sender: Sender, target: str) -> None:
        if not lists.addresses.pardon(_address(target, "staff.bad_address")):
            raise Refused("staff.not_banned", name=target)
        sender.reply(Message("staff.pardoned", name=target))

    def show(sender: Sender, kind: str | None = None) -> None:
        lists.reload()
        found = [] if kind == "ips" else lists.bans.in_force()
        found += [] if kind == "players" else lists.addresses.in_force()
        sender.reply(Message("staff.bans", count=len(found), shown=min(len(found), SHOWN)))
        for entry in found[-SHOWN:]:
            by, until = str(entry.fields.get("source", ""))[:32], _until(entry)
            label, why = entry.label[:64], entry.reason[:200]
            sender.reply(Message("staff.ban_line", name=label, by=by, until=until, reason=why))

    def people() -> list[str]:
        return [each.name for each in hub.people()]

    name = any_player(people, Selects.ONE)
    kinds = among("players|ips", lambda: ("players", "ips"), is_optional=True)
    return [
        Command("ban", ban, [name, REASON]),
        Command("tempban", ban_for, [name, Argument("TIME", _length), REASON]),
        Command("ban-ip", ban_address, [Argument("NAME|ADDRESS", choices=people), REASON]),
        Command("pardon-ip", pardon_address, [Argument("ADDRESS", choices=lists.addresses.names)]),
        Command("banlist", show, [kinds]),
    ]


def refusal(ban: Entry | None) -> Message:
    if ban and ban.expires:
        return Message("login.banned_until", reason=ban.reason, until=_until(ban))
    return Message("login.banned", reason=ban.reason if ban else "")


def source_of(sender: Sender) -> str:
    return sender.name if sender.player else "Server"  # as vanilla calls its console


def _until(ban: Entry) -> Message | str:
    return ban.expires.strftime("%Y-%m-%d %H:%M %Z") if ban.expires else Message("staff.forever")


def _address(text: str, complaint: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise Refused(complaint, text=text) from None


def _length(text: str) -> timedelta:
    """A number alone could be minutes or days."""
    parts = re.fullmatch(r"(?:([0-9]{1,4})w)?(?:([0-9]{1,4})d)?(.*[hms])?", text.lower())
    with suppress(ValueError, OverflowError):
        if parts:
            weeks, days, rest = parts.groups()
            length = timedelta(int(days or 0), values.seconds(rest or "0"), weeks=int(weeks or 0))
            if timedelta(seconds=1) <= length <= timedelta(LONGEST_DAYS):
                return length
    raise Refused("staff.bad_length", text=text)
