"""Groups, the staff channel, freezing, and looking into pockets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from hungergames.api import Button, Menu
from hungergames.api.player import Slot
from hungergames.commands.arguments import TEXT, among, any_player, online_player
from hungergames.commands.command import Argument, Command, Selects, Sender
from hungergames.core.permissions import GROUP, STAFF
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub

# As in their own window: what they wear, the rest, and the hotbar last.
POCKETS: tuple[Slot | None, ...] = (
    *("head", "chest", "legs", "feet", None, "offhand", None, None, None),
    *range(9, 36),
    *range(9),
)


class Members(Protocol):
    def add(self, profile: Profile, group: str) -> None: ...

    def remove(self, name: str, group: str) -> bool: ...

    def names(self) -> list[str]: ...


def commands(hub: Hub, members: Members, changed: Callable[[], None]) -> list[Command]:
    context = hub.context

    def add(sender: Sender, profile: Profile, group: str) -> None:
        given = context.settings().permissions.with_groups([GROUP + group])
        lacking = (p for p in given if not (p.startswith(GROUP) or sender.may_grant(p)))
        if missing := min(lacking, default=None):
            raise Refused("staff.cannot_grant", permission=missing)
        members.add(profile, group)
        changed()
        sender.reply(Message("staff.grouped", name=profile.name, group=group))
        if not context.has_permission(profile.uuid, GROUP + group):
            sender.reply(Message("command.op_untrusted"))

    def remove(sender: Sender, name: str, group: str) -> None:
        if not members.remove(name, group.lower()):
            raise Refused("staff.not_grouped", name=name, group=group)
        changed()
        sender.reply(Message("staff.ungrouped", name=name, group=group))

    def talk(sender: Sender, text: str) -> None:
        line = Message("chat.staff_line", name=sender.name, text=text)
        context.log(line)
        for each in (each for each in hub.online if context.has_permission(each, STAFF)):
            if sender.player is None or hub.may_reach(sender.player, each):
                hub.tell(each, line)

    def groups() -> list[str]:
        return list(context.settings().permissions.groups)

    person = replace(online_player(hub.people), selects=Selects.ONE)
    member = any_player(members.names, Selects.ONE)
    return [
        Command("hg group add", add, [person, among("GROUP", groups)]),
        Command("hg group remove", remove, [member, Argument("GROUP", choices=groups)]),
        Command("staff", talk, [TEXT], STAFF),
    ]


def in_the_world(hub: Hub) -> list[Command]:
    frozen = hub.context.frozen

    def set_frozen(sender: Sender, profiles: list[Profile], toggles: bool) -> None:
        for profile in profiles:
            if toggles and profile.uuid not in frozen:
                frozen.add(profile.uuid)
                hub.tell(profile.uuid, Message("staff.you_are_frozen"))
                sender.reply(Message("staff.frozen", name=profile.name))
            else:
                frozen.discard(profile.uuid)
                hub.tell(profile.uuid, Message("staff.you_are_free"))
                sender.reply(Message("staff.unfrozen", name=profile.name))
        for room in {hub.room_of(each.uuid) for each in profiles}:
            room.apply_rules()

    def look(sender: Sender, profile: Profile) -> None:
        player = hub.room_of(profile.uuid).members[profile.uuid]
        stacks = [None if slot is None else player.item_in(slot) for slot in POCKETS]
        if sender.player is None:
            listed = ", ".join(f"{each.count} {each.item}" for each in stacks if each) or "-"
            sender.reply(Message("staff.pockets_text", name=profile.name, items=listed))
        elif viewer := hub.player(sender.player):
            buttons = {slot: Button(each) for slot, each in enumerate(stacks) if each}
            viewer.open_menu(Menu(Message("staff.pockets", name=profile.name), buttons))

    name = online_player(hub.online.values)
    return [
        Command("freeze", partial(set_frozen, toggles=True), [name], takes_list=True),
        Command("unfreeze", partial(set_frozen, toggles=False), [name], takes_list=True),
        Command("invsee", look, [replace(name, selects=Selects.ONE)]),
    ]
