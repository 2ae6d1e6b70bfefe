"""The knife as one client has it: its two lines under the sidebar, and the pack with its looks."""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Render, Span, Text, Value
from hungergames.protocol.server import Client
from hungergames.protocol.serverbound import PackAnswer
from hungergames.vanilla.items import item
from hungergames.view.knife_pack import MODEL
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.items import bows, knife
from hungergames.world.state import Player


class Offer(NamedTuple):
    url: str
    sha1: str

    @property
    def id(self) -> UUID:
        """Each build has its own, so that a late answer about the last one is not mistaken."""
        return UUID(self.sha1[:32])


class ClientPack:
    def __init__(self, client: Client) -> None:
        self.is_loaded = False
        self._client = client
        self._offer: Offer | None = None

    def follow(self, offer: Offer | None, render: Render) -> None:
        if offer == self._offer:
            return
        send, wire = self._client.send, self._client.wire
        if self._offer:
            send(wire.remove_pack(self._offer.id))
        if offer:
            send(wire.offer_pack(offer.id, *offer, render(Message("knife.pack_prompt"))))
        self._offer, self.is_loaded = offer, False

    def answered(self, answer: PackAnswer) -> None:
        if self._offer and answer.id == self._offer.id:
            self.is_loaded = answer.is_loaded


def modelled(stack: ItemStack) -> ItemStack:
    """For a client that has the pack. Any other would draw a black and purple cube."""
    return replace(stack, blade=replace(stack.blade, model=MODEL)) if stack.blade else stack


def lines(player: Player) -> tuple[Message, ...]:
    if knife.of(player) is None:
        return ()
    inventory, name = player.inventory, Message("knife.name")
    weapon = inventory.slots[HOTBAR[inventory.selected]]
    away, in_hand = (_name(weapon), name) if inventory.drawn else (name, _loaded(player, weapon))
    return (
        Message("knife.gap"),
        Message("knife.put_away", weapon=away),
        Message("knife.in_hand", weapon=in_hand),
    )


def _loaded(player: Player, weapon: ItemStack | None) -> Value:
    """Its name, and its ammunition if it has any."""
    ammo: int | str
    if weapon and weapon.item in ("bow", "crossbow"):
        stacks = filter(None, player.inventory.slots)
        arrows = sum(each.count for each in stacks if bows.is_ammo(each))
        ammo = arrows if weapon.item == "bow" else f"{len(weapon.charged[:1])}/{arrows}"
    elif weapon and item(weapon.item).max_stack > 1:
        ammo = weapon.count
    else:
        return _name(weapon)
    return Message("knife.with_ammo", weapon=_name(weapon), ammo=ammo)


def _name(stack: ItemStack | None) -> Value:
    if stack is None:
        return Message("knife.bare_hands")
    kind = "block" if item(stack.item).block == stack.item else "item"
    english = stack.item.replace("_", " ").title()
    return stack.label or stack.name or Text((Span(english, key=f"{kind}.minecraft.{stack.item}"),))
