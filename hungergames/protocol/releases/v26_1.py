"""What 26.1 changed."""

from struct import pack

from hungergames.core.items import ItemStack
from hungergames.protocol import serverbound as sb
from hungergames.protocol.decoder import Decoder, off_hand
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.layouts.sections import PackedSection
from hungergames.protocol.wire import YES, Reader, array, varint


class Encoder26_1(Encoder):
    _ITEM_SLOT, _STACK_SLOT, _CYCLING_SLOT = 4, 5, 10

    def _stopped_clock(self, ticks: int) -> bytes:
        fraction_and_rate = pack(">ff", 0, 0)
        return array([self._id("world_clock", "overworld") + varint(ticks) + fraction_and_rate])

    def _counts(self, section: PackedSection) -> bytes:
        return pack(">hh", section.block_count, section.fluid_count)

    def _nested_stack(self, stack: ItemStack) -> bytes:
        return self._id("item", stack.item) + varint(stack.count) + self._patch(stack)

    def _container_slot(self, stack: ItemStack) -> bytes:
        return YES + self._nested_stack(stack)


class Decoder26_1(Decoder):
    def read_attack(self, fields: Reader) -> sb.Attack:
        return sb.Attack(fields.varint())

    def read_interact(self, fields: Reader) -> sb.Interact | None:
        entity_id, is_off_hand = fields.varint(), off_hand(fields)
        fields.skip_packed_vector()
        _sneaking = fields.byte()
        return None if is_off_hand else sb.Interact(entity_id)

    def read_spectate_entity(self, fields: Reader) -> sb.SpectateEntity:
        return sb.SpectateEntity(fields.varint())
