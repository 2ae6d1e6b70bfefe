"""The resource packs that one client has been offered, and the models that it has from them."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Render
from hungergames.protocol.server import Client
from hungergames.protocol.serverbound import PackAnswer


class Offer(NamedTuple):
    url: str
    sha1: str
    prompt: Message
    models: frozenset[str]

    @property
    def id(self) -> UUID:
        """Each build has its own, so that a late answer about the last one is not mistaken."""
        return UUID(self.sha1[:32])


class ClientPacks:
    def __init__(self, client: Client) -> None:
        self.models: frozenset[str] = frozenset()
        self._client = client
        self._offers: Sequence[Offer] = ()
        self._loaded: set[Offer] = set()

    def follow(self, offers: Sequence[Offer], render: Render) -> None:
        if offers == self._offers:
            return
        send, wire = self._client.send, self._client.wire
        for offer in (each for each in self._offers if each not in offers):
            send(wire.remove_pack(offer.id))
        for offer in (each for each in offers if each not in self._offers):
            send(wire.offer_pack(offer.id, offer.url, offer.sha1, render(offer.prompt)))
        self._offers = offers
        self._keep(self._loaded.intersection(offers))

    def answered(self, answer: PackAnswer) -> None:
        about = {each for each in self._offers if each.id == answer.id}
        self._keep(self._loaded | about if answer.is_loaded else self._loaded - about)

    def _keep(self, loaded: set[Offer]) -> None:
        self._loaded = loaded
        self.models = frozenset().union(*(each.models for each in loaded))


def as_seen(stack: ItemStack | None, models: Container[str] = ()) -> ItemStack | None:
    """A client would draw a model that it lacks as a black and purple cube."""
    is_missing = stack and stack.model and stack.model not in models
    return replace(stack, model=None) if stack and is_missing else stack
