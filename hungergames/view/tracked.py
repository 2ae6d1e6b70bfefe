"""One entity as its viewers last saw it."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import TypeVar

from hungergames.core.geometry import ChunkPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.encoder import Encoder
from hungergames.view import appearance, moves, packs
from hungergames.view.audience import NOBODY, Audience, Group
from hungergames.view.watcher import Watcher
from hungergames.view.wording import Wording
from hungergames.world.inventory.inventory import Slots
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.orbs import Orb
from hungergames.world.projectiles.flight import Projectile
from hungergames.world.puppets import Puppet
from hungergames.world.state import Entity, Player
from hungergames.world.vehicles.boats import Boat
from hungergames.world.workstations.falling_anvils import FallingAnvil

Key = TypeVar("Key")
Value = TypeVar("Value")

# As in vanilla. A client spreads each move over this long.
PLAYER_MOVE_TICKS, MOB_MOVE_TICKS = 2, 3
# The client moves other things itself, and only needs correcting now and then.
OTHER_MOVE_TICKS = 20

_LOOKS = attrgetter(
    *(each.name for each in dataclasses.fields(ItemStack) if each.name not in ("count", "damage"))
)


class Tracked:
    def __init__(self, entity: Entity, audience: Audience) -> None:
        self.entity = entity
        self.viewers = NOBODY
        self.revision = 0  # grows whenever anyone is sent its fields
        self._audience = audience
        self._mark_place()
        self._fields = appearance.fields(entity)
        self._equipment = appearance.equipment(entity)
        self._words = appearance.words(entity)
        self._looks: dict[Encoder, bytes] = {}

    def keep_only(self, viewers: Group) -> None:
        if gone := self.viewers & ~viewers:
            self.viewers &= viewers
            self._audience.send(gone, lambda wire: wire.remove_entities([self.entity.id]))

    def show_to(self, viewers: Group) -> None:
        # One who is on the way to another level no longer has this one's player list.
        if not (newcomers := viewers & ~self.viewers & self._audience.staying):
            return
        self.viewers |= newcomers
        self.revision += 1
        self._audience.send(newcomers, self._encode_entity)
        self._send_models(newcomers)
        self._send_words(newcomers)

    def show_again(self, viewer: Watcher) -> None:
        """All that depends on its language and packs."""
        if self.viewers & viewer.bit:
            if self._has_models:
                viewer.send(self._modelled(viewer.packs.models)(viewer.wire))
            if self._words:
                viewer.send(self._worded(viewer.wording)(viewer.wire))

    def _mark_place(self) -> None:
        entity = self.entity
        self._placement = moves.placement(entity)
        self._location = entity.position, entity.yaw, entity.pitch

    def _send_equipment(self) -> None:
        """Before the fields: a client draws the use of what is in the hand when it hears of it."""
        id = self.entity.id
        shown, self._equipment = self._equipment, appearance.equipment(self.entity)
        if changed := {
            slot: packs.as_seen(stack)
            for slot, stack in self._equipment.items()
            if stack is not shown[slot] and not _look_alike(stack, shown[slot])
        }:
            self._looks.clear()
            self._audience.send(self.viewers, lambda wire: wire.equipment(id, changed))
            self._send_models(self.viewers)

    def _send_fields(self) -> None:
        if (fields := appearance.fields(self.entity)) != self._fields:
            changed, self._fields = changes(self._fields, fields), fields
            self.revision += 1
            self._looks.clear()
            self._audience.send(self.viewers, partial(_entity_data, self.entity.id, changed))

    @property
    def _has_models(self) -> bool:
        return any(each.model for each in self._equipment.values() if each)

    def _send_models(self, viewers: Group) -> None:
        """Follows the equipment that everyone is sent, since its looks depend on their packs."""
        if self._has_models:
            for models, group in self._split(viewers, lambda each: each.packs.models).items():
                if models:
                    self._audience.send(group, self._modelled(models))

    def _send_words(self, viewers: Group) -> None:
        """Its name or text, in each one's language."""
        if self._words:
            for wording, group in self._split(viewers, lambda each: each.wording).items():
                self._audience.send(group, self._worded(wording))

    def _split(self, viewers: Group, by: Callable[[Watcher], Key]) -> dict[Key, Group]:
        groups: defaultdict[Key, Group] = defaultdict(int)
        for viewer in self._audience.members(viewers):
            groups[by(viewer)] |= viewer.bit
        return groups

    def _modelled(self, models: frozenset[str]) -> Callable[[Encoder], bytes]:
        own = {at: packs.as_seen(e, models) for at, e in self._equipment.items() if e and e.model}
        return lambda wire: wire.equipment(self.entity.id, own)

    def _worded(self, wording: Wording) -> Callable[[Encoder], bytes]:
        fields = {key: wording.lines(each) for key, each in self._words.items()}
        return partial(_entity_data, self.entity.id, fields)

    def _encode_entity(self, wire: Encoder) -> bytes:
        """Where the other viewers have it, since its moves are relative."""
        if wire not in self._looks:
            self._looks[wire] = self._encode_looks(wire)
        return self._encode_spawn(wire, *self._location) + self._looks[wire]

    def _encode_spawn(self, wire: Encoder, position: Vec3, yaw: float, pitch: float) -> bytes:
        entity = self.entity
        data = entity.owner.id if isinstance(entity, Projectile) and entity.owner else 0
        if isinstance(entity, FallingAnvil):
            data = int(wire.tables.block_states[entity.state.id])
        return wire.add_entity(
            entity.id, entity.uuid, entity.kind, position, yaw, pitch, entity.velocity, data
        )

    def _encode_looks(self, wire: Encoder) -> bytes:
        held = {slot: packs.as_seen(each) for slot, each in self._equipment.items() if each}
        frames = wire.equipment(self.entity.id, held)
        return frames + wire.entity_data(self.entity.id, self._fields) if self._fields else frames


class TrackedPlayer(Tracked):
    entity: Player

    def __init__(self, player: Player, audience: Audience) -> None:
        super().__init__(player, audience)
        self.changes = 0  # grows whenever their looks or their inventory change
        # If some viewers skipped the last move: who they are, and where they still see the player.
        self._behind, self._earlier = NOBODY, self._placement
        # Those who may have them facing a little off, and about which way.
        self._unturned, self._far_angles = NOBODY, self._placement[3]
        self._field_inputs: object = None
        self._hand: object = None
        self._slots: Slots = []

    def send_move(self, to: Group | None = None) -> None:
        """The viewers who are left out must get the next."""
        viewers, old = self.viewers, self._placement
        self._mark_place()
        if behind := self._behind & viewers:
            self._send_double_move(behind)
            viewers ^= behind
        elif to is None:
            self._far_angles = self._placement[3]
        self._behind, self._earlier = NOBODY if to is None else viewers & ~to, old
        self._send_step(viewers ^ self._behind, old)

    def send_looks(self) -> None:
        player = self.entity
        inventory, inputs = player.inventory, appearance.field_inputs(player)
        hand = inventory.selected, inventory.drawn, player.level.rules.combat
        if hand != self._hand or inventory.slots != self._slots:
            self._hand, self._slots = hand, inventory.slots.copy()
            self.changes += 1
            self._send_equipment()
        if inputs != self._field_inputs:
            self._field_inputs = inputs
            self.changes += 1
            self._send_fields()

    def show_to(self, viewers: Group) -> None:
        self._behind &= self.viewers
        super().show_to(viewers)

    def _send_double_move(self, behind: Group) -> None:
        """These are far off, so they are not told of a slight turn until it ends or grows."""
        old, angles = self._earlier, self._placement[3]
        if old[3] != angles and moves.is_slight_turn(self._far_angles, angles):
            self._unturned |= behind
            moves.send(self._audience, behind, self.entity, old, self._placement, turns=False)
        else:
            self._far_angles = angles
            self._send_step(behind, old)

    def _send_step(self, group: Group, old: moves.Placement) -> None:
        new, unturned = self._placement, self._unturned & group
        self._unturned ^= unturned
        moves.send(self._audience, group, self.entity, old, new, bool(unturned) or old[3] != new[3])


class TrackedEntity(Tracked):
    """Anything but a player."""

    def __init__(self, entity: Entity, audience: Audience) -> None:
        super().__init__(entity, audience)
        self.chunk: ChunkPos | None = None
        self.entity_revision = entity.revision
        self.rests_at: Vec3 | None = None  # while it stays there, there is nothing more to send
        self._is_steered = isinstance(entity, Puppet | Boat)  # clients cannot foresee its moves
        # A death leaves many of these. A step is a fifth of the size of a whole position.
        self._can_step = isinstance(entity, DroppedItem | Orb)

    def send_changes(self, now: int) -> None:
        entity = self.entity
        is_revised, self.entity_revision = entity.revision != self.entity_revision, entity.revision
        if self._is_steered:
            interval = PLAYER_MOVE_TICKS if entity.kind == "mannequin" else MOB_MOVE_TICKS
            if (now + entity.id) % interval == 0:
                old = self._placement
                self._mark_place()
                self._send_step(self.viewers, old)
        else:
            has_moved = entity.position != self._location[0]
            if is_revised or (has_moved and (now + entity.id) % OTHER_MOVE_TICKS == 0):
                self._correct()
                has_moved = False
            self.rests_at = None if has_moved else entity.position
        if is_revised:
            self._send_looks()

    def show_to(self, viewers: Group) -> None:
        if viewers & ~self.viewers and self.entity.position != self._location[0]:
            self._can_step = False  # the newcomers start from another place than the others
        super().show_to(viewers)

    def _send_looks(self) -> None:
        self._send_equipment()
        if (words := appearance.words(self.entity)) != self._words:
            self._words = dict.fromkeys(self._words, ()) | words
            self._send_words(self.viewers)
            self._words = words
        self._send_fields()

    def _send_step(self, group: Group, old: moves.Placement) -> None:
        new = self._placement
        moves.send(self._audience, group, self.entity, old, new, turns=old[3] != new[3])

    def _correct(self) -> None:
        """A step counts from where the client was last told, and not from where it has it now."""
        entity, audience, viewers, old = self.entity, self._audience, self.viewers, self._placement
        self._mark_place()
        if self._can_step and old[:3] != self._placement[:3]:
            self._send_step(viewers, old)
        else:
            place = entity.id, *self._location, entity.on_ground
            audience.send(viewers, lambda wire: wire.sync_entity(*place))
        audience.send(viewers, lambda wire: wire.velocity(entity.id, entity.velocity))
        self._can_step = isinstance(entity, DroppedItem | Orb)

    def _encode_entity(self, wire: Encoder) -> bytes:
        if self._is_steered:
            return super()._encode_entity(wire)
        entity = self.entity
        frames = self._encode_spawn(wire, entity.position, entity.yaw, entity.pitch)
        fields = appearance.fields(entity)
        return frames + wire.entity_data(entity.id, fields) if fields else frames


def _look_alike(one: ItemStack | None, other: ItemStack | None) -> bool:
    """On someone else. Each blow wears four pieces of armour, which onlookers need not hear of."""
    return bool(one and other and _LOOKS(one) == _LOOKS(other))


def _entity_data(id: int, fields: Mapping[EntityField, object], wire: Encoder) -> bytes:
    return wire.entity_data(id, fields)


def changes(old: Mapping[Key, Value], new: Mapping[Key, Value]) -> dict[Key, Value]:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}
