"""One entity as its viewers last saw it."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from operator import attrgetter
from typing import TypeVar

from hungergames.core.geometry import ChunkPos
from hungergames.core.items import ItemStack
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.encoder import Encoder
from hungergames.view import appearance, moves, packs
from hungergames.view.attention import Attention
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.view.watcher import Watcher
from hungergames.view.wording import Wording
from hungergames.world.projectiles.flight import Projectile
from hungergames.world.puppets import Puppet
from hungergames.world.state import Entity, Player
from hungergames.world.vehicles.boats import Boat
from hungergames.world.workstations.falling_anvils import FallingAnvil

Key = TypeVar("Key")
Value = TypeVar("Value")
Senders = dict[Encoder, dict[Watcher, Callable[[bytes], None]]]  # the viewers, by version

# As in vanilla. A client spreads each move over this long.
PLAYER_MOVE_TICKS, MOB_MOVE_TICKS = 2, 3
# The client moves other things itself, and only needs correcting now and then.
OTHER_MOVE_TICKS = 20
CROWD = 100  # viewers of one player. With fewer, two rates of moves save too few bytes to pay

_LOOKS = attrgetter(
    *(each.name for each in dataclasses.fields(ItemStack) if each.name not in ("count", "damage"))
)


class Tracked:
    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self.viewers: set[Watcher] = set()
        self.chunk: ChunkPos | None = None  # where it is seen; None while hidden
        self.revision = 0  # grows whenever anyone is sent its fields
        self._senders: Senders | None = None
        self._entity_revision = entity.revision
        self._placement = moves.placement(entity)
        # If some viewers skipped the last move: where they still see it, and who the others are.
        self._skipped: tuple[moves.Placement, set[Watcher]] | None = None
        self._fields = appearance.fields(entity)
        self._equipment = appearance.equipment(entity)
        self._words = appearance.words(entity)
        self._looks: object = None  # of a player: all that those two follow from

    def broadcast(self, frames: EncodedPacket) -> None:
        for wire, senders in self._by_version().items():
            data = frames[wire]
            for send in senders.values():
                send(data)

    def hide_from(self, viewer: Watcher) -> None:
        self.viewers.remove(viewer)
        self._senders = None
        viewer.forgotten.append(self.entity.id)

    def send_changes(self, now: int, attention: Attention) -> None:
        entity = self.entity
        if isinstance(entity, Player):
            phase = (now + entity.id) % (2 * PLAYER_MOVE_TICKS)
            if phase == PLAYER_MOVE_TICKS and len(self.viewers) > CROWD:
                self._relay_move_in_crowd(entity, attention)
            elif phase % PLAYER_MOVE_TICKS == 0:
                self._relay_move()
            shown, self._looks = (
                self._looks,
                (appearance.looks(entity), entity.inventory.equipped()),
            )
            if self._looks != shown:
                self._send_looks()
        elif isinstance(entity, Puppet | Boat):
            interval = PLAYER_MOVE_TICKS if entity.kind == "mannequin" else MOB_MOVE_TICKS
            if (now + entity.id) % interval == 0:
                self._relay_move()
            if entity.revision != self._entity_revision:
                self._entity_revision = entity.revision
                self._send_looks()
        elif entity.revision != self._entity_revision:
            self._entity_revision = entity.revision
            self._correct()
            self._send_looks()
        elif (now + entity.id) % OTHER_MOVE_TICKS == 0 and self._has_moved():
            self._correct()

    def show_to(self, viewers: Set[Watcher]) -> None:
        for viewer in self.viewers - viewers:
            self.hide_from(viewer)
        # One who is on the way to another level no longer has this one's player list.
        entity, others = self.entity, viewers - self.viewers
        newcomers = [e for e in others if e.player is not entity and e.player.level is entity.level]
        if newcomers:
            self.viewers.update(newcomers)
            self._senders = None
            if self._skipped:
                self._skipped[1].update(newcomers)
            self.revision += 1
            frames = EncodedPacket(self._introduce)
            for viewer in newcomers:
                viewer.flush_forgotten()  # a client drops an entity whose UUID it still has
                viewer.send(frames[viewer.wire])
            self.show_models(each for each in newcomers if each.packs.models)
            if self._words:
                self.show_words(newcomers)

    def show_models(self, viewers: Iterable[Watcher]) -> None:
        """Follows the equipment that everyone is sent, since its looks depend on their packs."""
        modelled = {slot: each for slot, each in self._equipment.items() if each and each.model}
        for viewer in viewers if modelled else ():
            own = {
                slot: packs.as_seen(each, viewer.packs.models) for slot, each in modelled.items()
            }
            viewer.send(viewer.wire.equipment(self.entity.id, own))

    def show_words(self, viewers: Iterable[Watcher]) -> None:
        """Its name or text, in each one's language."""
        worded: dict[Wording, EncodedPacket] = {}
        for viewer in viewers if self._words else ():
            if viewer.wording not in worded:
                fields = {key: viewer.wording.lines(each) for key, each in self._words.items()}
                encode = partial(_entity_data, self.entity.id, fields)
                worded[viewer.wording] = EncodedPacket(encode)
            viewer.send(worded[viewer.wording][viewer.wire])

    def _by_version(self) -> Senders:
        if self._senders is None:
            self._senders = defaultdict(dict)
            for viewer in self.viewers:
                self._senders[viewer.wire][viewer] = viewer.send
        return self._senders

    def _send_looks(self) -> None:
        """Equipment first: a client draws the use of what is in the hand when it hears of it."""
        entity = self.entity
        shown, self._equipment = self._equipment, appearance.equipment(entity)
        if changed := {
            slot: stack
            for slot, stack in self._equipment.items()
            if not _look_alike(stack, shown.get(slot))
        }:
            stock = {slot: packs.as_seen(stack) for slot, stack in changed.items()}
            self.broadcast(EncodedPacket(lambda wire: wire.equipment(entity.id, stock)))
            self.show_models(each for each in self.viewers if each.packs.models)
        if (words := appearance.words(entity)) != self._words:
            self._words = dict.fromkeys(self._words, ()) | words
            self.show_words(self.viewers)
            self._words = words
        if (fields := appearance.fields(entity)) != self._fields:
            new_fields, self._fields = changes(self._fields, fields), fields
            self.revision += 1
            self.broadcast(EncodedPacket(lambda wire: wire.entity_data(entity.id, new_fields)))

    def _introduce(self, wire: Encoder) -> bytes:
        entity = self.entity
        if isinstance(entity, Player | Puppet | Boat):
            # Their moves are relative to the position that the other viewers have.
            (position, rotation, *_), fields = self._placement, self._fields
        else:
            position, rotation = entity.position, (entity.yaw, entity.pitch)
            fields = appearance.fields(entity)
        data = entity.owner.id if isinstance(entity, Projectile) and entity.owner else 0
        if isinstance(entity, FallingAnvil):
            data = int(wire.tables.block_states[entity.state.id])
        frames = wire.add_entity(
            entity.id, entity.uuid, entity.kind, position, *rotation, entity.velocity, data
        )
        if held := {slot: packs.as_seen(each) for slot, each in self._equipment.items() if each}:
            frames += wire.equipment(entity.id, held)
        if fields:
            frames += wire.entity_data(entity.id, fields)
        return frames

    def _has_moved(self) -> bool:
        return self.entity.position != self._placement.position

    def _relay_move(self) -> None:
        """Brings every viewer up to date."""
        id, new = self.entity.id, moves.placement(self.entity)
        frames = moves.step(id, self._placement, new)
        if self._skipped:
            (earlier, up_to_date), self._skipped = self._skipped, None
            both = moves.step(id, earlier, new)
            for wire, senders in self._by_version().items():
                short, long = (b"" if each is None else each[wire] for each in (frames, both))
                for viewer, send in senders.items():
                    send(short if viewer in up_to_date else long)
        elif frames is not None:
            self.broadcast(frames)
        self._placement = new

    def _relay_move_in_crowd(self, player: Player, attention: Attention) -> None:
        new = moves.placement(player)
        if (frames := moves.step(player.id, self._placement, new)) is not None:
            heedful = attention.paid_to(player) & self.viewers
            for viewer in heedful:
                viewer.send(frames[viewer.wire])
            self._skipped, self._placement = (self._placement, heedful), new

    def _correct(self) -> None:
        entity = self.entity
        position, rotation, on_ground, _ = self._placement = moves.placement(entity)
        self.broadcast(
            EncodedPacket(
                lambda wire: (
                    wire.sync_entity(entity.id, position, *rotation, on_ground)
                    + wire.velocity(entity.id, entity.velocity)
                )
            )
        )


def _look_alike(one: ItemStack | None, other: ItemStack | None) -> bool:
    """On someone else. Each blow wears four pieces of armour, which onlookers need not hear of."""
    return _LOOKS(one) == _LOOKS(other) if one and other and one is not other else one is other


def _entity_data(id: int, fields: Mapping[EntityField, object], wire: Encoder) -> bytes:
    return wire.entity_data(id, fields)


def changes(old: Mapping[Key, Value], new: Mapping[Key, Value]) -> dict[Key, Value]:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}
