"""One player in play: what passes between client and back end, and what we do about it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from hungergames.core.text import Message
from hungergames.protocol import limits, relayed, versions
from hungergames.protocol import serverbound as sb
from hungergames.protocol.framing import frame
from hungergames.protocol.quarry_adapter import QuarryBridge
from hungergames.protocol.relayed import Relayed
from hungergames.protocol.wire import NO
from hungergames.proxy.chat import ChatFilter
from hungergames.proxy.client import RelayedClient
from hungergames.proxy.movement_lock import MovementLock
from hungergames.proxy.observed_state import ObservedState
from hungergames.proxy.screen import Screen

Verdict = Coroutine[Any, Any, bool]
Act = sb.UseOnBlock | sb.UseItem | sb.Dig

SILENCE_SECONDS = 2  # a longer gap between a client's packets is a stalled link, and not play

_WITHHELD_WHILE_FROZEN = frozenset(("attack", "container_click", "move_vehicle", "place_recipe"))
_MOVING_ITEMS = frozenset(
    ("container_click", "container_close", "place_recipe", "pick_item_from_block")
)
_BORDER = (
    *("initialize_border", "set_border_center", "set_border_size", "set_border_lerp_size"),
    *("set_border_warning_delay", "set_border_warning_distance"),
)


class RoundHooks(Protocol):
    """The round, as a tribute's bridge sees it."""

    def permits(self, player: Bridge, act: Act) -> Verdict: ...

    def may_attack(self, player: Bridge, entity_id: int) -> bool: ...

    def clicked_in_window(self, player: Bridge) -> None: ...

    def used_item(self, player: Bridge, off_hand: bool) -> None: ...

    def hurt(self, player: Bridge, amount: float) -> None: ...

    def died(self, player: Bridge) -> None: ...


class Bridge(QuarryBridge):
    """As in quarry, `packet_downstream_NAME` handles a packet that is bound for the client."""

    INTERCEPTED = (
        *("login", "respawn", "player_position", "update_attributes", "award_stats"),
        *("damage_event", "set_health", "player_combat_kill", "set_entity_data", "set_held_slot"),
        *("commands", "set_display_objective", "set_player_team", "system_chat", "disconnect"),
        *_BORDER,
    )

    def __init__(self, client: RelayedClient, entity_id: int) -> None:
        self.client = client
        self.uuid, self.name = client.profile.uuid, client.profile.name
        self.state = ObservedState(entity_id, client.damage_types)
        self.screen = Screen(client, lambda: self.is_gone)
        self.lock = MovementLock(client.wire, self.screen.send, self.state)
        self.round: RoundHooks | None = None  # while they are a living tribute
        self.is_gone = False
        self._decoder = versions.decoder(client.protocol_version)
        self.chat = ChatFilter(self._decoder, self.screen.is_ours, self._to_us, self._tell_backend)
        self._heard_at = client.factory.clock()
        self._has_moved_items = False
        self._held: deque[tuple[Relayed, str]] = deque()
        self._held_cost = 0
        self._is_holding = self._is_draining = False
        self._barriers: deque[tuple[float, Deferred[None]]] = deque()  # with their deadlines

    def hold(self, verdict: Verdict, then: Callable[[bool], None] = lambda _: None) -> None:
        """Keeps back all that the client sends, in order, until the verdict is in."""
        self._is_holding = True
        Deferred.fromCoroutine(verdict).addBoth(self._apply_verdict, then)

    def revive(self) -> Deferred[None]:
        """Respawns them if they are dead, and waits as `sync` does."""
        self._tell_backend("client_command", relayed.PERFORM_RESPAWN)
        return self.sync()

    def close_window(self) -> Deferred[None]:
        """What lies in a crafting grid or hangs on the cursor goes back into the inventory."""
        self.screen.send(self.client.wire.close_window(0))
        self._tell_backend("container_close", NO)
        return self.sync()

    def sync(self) -> Deferred[None]:
        """Fires once the back end has dealt with all that came before, or the player has gone.

        RCON is another socket, so nothing else orders its commands after a player's packets.
        """
        if self.is_gone:
            return succeed(None)
        self._tell_backend("client_command", relayed.REQUEST_STATS)
        return self._expect_stats()

    async def sync_inventory(self) -> None:
        """As `sync`, if any packet since may have put another item in their hands."""
        if self._has_moved_items:
            self._has_moved_items = False
            await self.sync()

    def note_packet(self) -> None:
        before, self._heard_at = self._heard_at, self.client.factory.clock()
        if not self.lock.is_frozen:
            self.state.played(min(self._heard_at - before, SILENCE_SECONDS))

    def is_overdue(self, now: float) -> bool:
        return bool(self._barriers) and now >= self._barriers[0][0]

    def downstream_disconnected(self) -> None:
        while self._barriers:
            self._barriers.popleft()[1].callback(None)

    def packet_received(self, buff: Relayed, direction: str, name: str) -> None:
        if direction == "downstream":
            self.dispatch((direction, name), buff)
            if name in _BORDER:
                self.screen.backend_border(name, buff)
            self._pass_down(buff)
        elif self._is_holding and name != "keep_alive":
            self._held.append((buff, name))
            self._held_cost += _cost(buff)
            if self._held_cost > limits.PACKET_BURST:
                self.client.refuse(Message("connection.too_fast"))
        elif not (self.lock.is_frozen and name in _WITHHELD_WHILE_FROZEN):
            self.dispatch((direction, name), buff)
            if not buff.is_withheld:
                self.client.upstream.send(buff.packet)
            self._has_moved_items |= name in _MOVING_ITEMS
            if name == "container_click" and self.round and buff.varint():  # not their own
                self.round.clicked_in_window(self)

    # From the back end

    def packet_downstream_disconnect(self, packet: Relayed) -> None:
        self.client.was_dropped = True  # the client may hang up before the back end does

    def packet_downstream_respawn(self, packet: Relayed) -> None:
        self._pass_down(packet)
        self.lock.send_frozen_attributes()

    def packet_downstream_player_position(self, packet: Relayed) -> None:
        self.lock.teleported(*relayed.teleport(packet, self.state.position))

    def packet_downstream_update_attributes(self, packet: Relayed) -> None:
        if packet.varint() == self.state.id:
            self._pass_down(packet)
            self.lock.attributes_changed(dict(relayed.attributes(packet)))

    def packet_downstream_award_stats(self, packet: Relayed) -> None:
        if self._barriers:
            self._pass_down(packet)
            self._barriers.popleft()[1].callback(None)

    def packet_downstream_damage_event(self, packet: Relayed) -> None:
        if packet.varint() == self.state.id:
            self.state.was_hit(relayed.hit(packet))

    def packet_downstream_set_health(self, packet: Relayed) -> None:
        before, (self.state.health,) = self.state.health, packet.unpack(">f")
        if self.round and self.state.health < before:
            self.round.hurt(self, before - self.state.health)
        packet.is_withheld = self.state.health <= 0 and self.state.has_snapshot  # no death screen

    def packet_downstream_player_combat_kill(self, packet: Relayed) -> None:
        packet.is_withheld = self.state.has_snapshot
        if self.round:
            self.round.died(self)
        elif self.state.has_snapshot:
            self.revive()

    def packet_downstream_set_entity_data(self, packet: Relayed) -> None:
        if packet.varint() == self.state.id and (flags := relayed.entity_flags(packet)) is not None:
            self.state.flags = flags

    def packet_downstream_set_held_slot(self, packet: Relayed) -> None:
        self.state.slot = packet.varint()

    def packet_downstream_initialize_border(self, packet: Relayed) -> None:
        self.state.border = relayed.border(packet)

    def packet_downstream_set_border_center(self, packet: Relayed) -> None:
        x, z = packet.unpack(">dd")
        self.state.change_border(x=x, z=z)

    def packet_downstream_set_border_size(self, packet: Relayed) -> None:
        self.state.change_border(size=packet.unpack(">d")[0])

    def packet_downstream_set_border_lerp_size(self, packet: Relayed) -> None:
        self.state.change_border(size=packet.unpack(">8xd")[0])

    def packet_downstream_set_player_team(self, packet: Relayed) -> None:
        if team := relayed.team_joined_by(packet, self.name):
            self.state.may_be_in(team)

    def packet_downstream_commands(self, packet: Relayed) -> None:
        self.screen.backend_commands(packet)

    def packet_downstream_set_display_objective(self, packet: Relayed) -> None:
        self.screen.backend_display(packet)

    def packet_downstream_system_chat(self, packet: Relayed) -> None:
        self.chat.from_backend(packet)

    # From the client

    def packet_upstream_move_player_pos(self, packet: Relayed) -> None:
        self.lock.moved(packet, self._decoder.read_move_player_pos(packet))

    def packet_upstream_move_player_pos_rot(self, packet: Relayed) -> None:
        self.lock.moved(packet, self._decoder.read_move_player_pos_rot(packet))

    def packet_upstream_move_player_rot(self, packet: Relayed) -> None:
        self.lock.moved(packet, self._decoder.read_move_player_rot(packet))

    def packet_upstream_accept_teleportation(self, packet: Relayed) -> None:
        self.lock.confirmed(packet, packet.varint())

    def packet_upstream_set_carried_item(self, packet: Relayed) -> None:
        if selection := self._decoder.read_set_carried_item(packet):
            self.state.slot = selection.index

    def packet_upstream_client_command(self, packet: Relayed) -> None:
        if packet.rest() == relayed.REQUEST_STATS:
            self._expect_stats()  # or the answer would be taken for that to `sync`

    def packet_upstream_chat_session_update(self, packet: Relayed) -> None:
        # The key is signed for the real UUID, and the back end would disconnect them over it.
        self.chat.is_signing = self.client.authenticated and self.client.upstream.is_forwarded
        packet.is_withheld = not self.chat.is_signing

    def packet_upstream_chat(self, packet: Relayed) -> None:
        self.chat.line(packet)

    def packet_upstream_chat_command(self, packet: Relayed) -> None:
        self.chat.command(packet)

    def packet_upstream_chat_command_signed(self, packet: Relayed) -> None:
        self.chat.signed_command(packet)

    def packet_upstream_command_suggestion(self, packet: Relayed) -> None:
        self.chat.suggestion(packet)

    def packet_upstream_attack(self, packet: Relayed) -> None:
        if self.round:
            packet.is_withheld = not self.round.may_attack(self, packet.varint())

    def packet_upstream_interact(self, packet: Relayed) -> None:
        """Frames, stands, carts and mounts hold things that a tribute would lose at the end."""
        if self.round and not self.lock.is_frozen:
            act = self._decoder.read_interact(packet)
            is_blow = isinstance(act, sb.Attack) and self.round.may_attack(self, act.entity_id)
            packet.is_withheld = not is_blow
        else:
            packet.is_withheld = self.lock.is_frozen

    def packet_upstream_use_item(self, packet: Relayed) -> None:
        use = self._decoder.read_use_item(packet)
        if self.round and not self.lock.is_frozen:
            self.round.used_item(self, use.off_hand)
        self._ask_round(packet, use)

    def packet_upstream_use_item_on(self, packet: Relayed) -> None:
        self._ask_round(packet, self._decoder.read_use_item_on(packet))

    def packet_upstream_player_action(self, packet: Relayed) -> None:
        match self._decoder.read_player_action(packet):
            case sb.Dig(action=sb.DigAction.START) as dig:
                self._ask_round(packet, dig)
            case sb.Dig(action=sb.DigAction.FINISH, sequence=sequence) if self.lock.is_frozen:
                self._refuse(packet, sequence)
            case sb.DropHeld() | sb.Jab() if self.lock.is_frozen:
                self._refuse(packet, 0)
            case sb.DropHeld() | sb.SwapHands():
                self._has_moved_items = True

    def _ask_round(self, packet: Relayed, act: Act) -> None:
        def decided(is_permitted: bool) -> None:
            if is_permitted and not self.lock.is_frozen:
                self.client.upstream.send(packet.packet)
            else:
                self._refuse(packet, act.sequence)

        if self.lock.is_frozen:
            self._refuse(packet, act.sequence)
        elif self.round:
            packet.is_withheld = True
            self.hold(self.round.permits(self, act), decided)

    def _refuse(self, packet: Relayed, sequence: int) -> None:
        """Takes back what the client has predicted, of blocks and of its inventory."""
        packet.is_withheld = True
        self.screen.send(self.client.wire.block_ack(sequence))
        self._tell_backend("container_click", relayed.STALE_CLICK)

    def _to_us(self, ours: sb.Packet) -> None:
        if self.client.session:
            self.client.session.received(ours)

    def _apply_verdict(self, verdict: bool | Failure, then: Callable[[bool], None]) -> None:
        self._is_holding = False
        with self.client.contained():
            if isinstance(verdict, Failure):
                verdict.raiseException()
            if not self.is_gone:
                then(verdict)
            if not self._is_draining:  # a verdict that needs no waiting comes from within that
                self._drain()
        self.client.flush()

    def _drain(self) -> None:
        self._is_draining = True
        while self._held and not self._is_holding and not self.is_gone:
            packet, name = self._held.popleft()
            self._held_cost -= _cost(packet)
            self.packet_received(packet, "upstream", name)
        self._is_draining = False

    def _expect_stats(self) -> Deferred[None]:
        barrier: Deferred[None] = Deferred()
        self._barriers.append((self.client.factory.clock() + limits.KEEP_ALIVE_SECONDS, barrier))
        return barrier

    def _pass_down(self, packet: Relayed) -> None:
        if not packet.is_withheld:
            packet.is_withheld = True
            self.client.send(frame(packet.packet))

    def _tell_backend(self, name: str, fields: bytes) -> None:
        if not self.is_gone:
            self.client.upstream.send_packet(name, fields)
            self.client.flush()


def _cost(packet: Relayed) -> int:
    return 1 + len(packet.packet) // limits.BYTES_COUNTED_AS_A_PACKET
