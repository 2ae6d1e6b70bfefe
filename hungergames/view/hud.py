"""Chat, titles, boss bars and the sidebar."""

from collections.abc import Sequence

from hungergames.core.text import Message, Sidebar
from hungergames.protocol.clientbound import CommandNode, EntityField
from hungergames.protocol.server import Client
from hungergames.view import appearance
from hungergames.view.bars import Bars
from hungergames.view.wording import Wording
from hungergames.world import happenings
from hungergames.world.state import Player


class Hud:
    def __init__(self, client: Client, player: Player) -> None:
        self._client = client
        self._player = player
        self._sidebar: Sidebar | None = None
        self._bars = Bars(client, player)
        self._wording: Wording | None = None
        self.commands: Sequence[CommandNode] = ()
        self._shown_commands: Sequence[CommandNode] = ()

    def flush(self, wording: Wording) -> None:
        if wording is not self._wording:
            self._reword(wording)
        for notice in self._player.notices:
            self._client.send(self._encode(notice, wording))
        if self.commands is not self._shown_commands:
            if self.commands != self._shown_commands:
                self._client.send(self._client.wire.commands(self.commands))
            self._shown_commands = self.commands
        self._bars.flush(wording.render)
        sidebar = self._player.sidebar
        if sidebar and sidebar is not self._sidebar:
            self._flush_sidebar(sidebar, wording)

    def _reword(self, wording: Wording) -> None:
        self._wording = wording
        self._bars.reword()
        self._hide_sidebar()
        header, footer = (wording.render(Message(key)) for key in ("tab.header", "tab.footer"))
        self._client.send(self._client.wire.tab_text(header, footer))

    def _hide_sidebar(self) -> None:
        if self._sidebar:
            self._sidebar = None
            self._client.send(self._client.wire.hide_sidebar())

    def _encode(self, notice: happenings.Notice, wording: Wording) -> bytes:
        player, wire, render = self._player, self._client.wire, wording.render
        match notice:
            case happenings.Chat(message):
                return wording.chat(message)[wire]
            case happenings.Title():
                return wording.title(notice)[wire]
            case happenings.ActionBar(message):
                return wire.action_bar(render(message))
            case happenings.Jingle(sound, pitch, volume):
                return wire.sound(sound, "master", player.eyes, volume, pitch)
            case happenings.Pushed(velocity):
                return wire.velocity(player.id, velocity)
            case happenings.Impelled(change):
                return wire.impulse(player.id, player.position, change)
            case happenings.VehicleMoved(vehicle, position, yaw):
                return wire.place_vehicle(vehicle.id, position, yaw)
            case happenings.SignOpened(block, is_front):
                return wire.sign_editor(block, is_front)
            case happenings.Flinched(yaw):
                return wire.hurt_tilt(player.id, yaw)
            case happenings.UseRefused():
                hands = appearance.hand_state(player)
                return wire.entity_data(player.id, {EntityField.HAND_STATE: hands})
            case happenings.SlotSelected(index):
                return wire.held_slot(index)
            case happenings.CoolingDown(item, ticks):
                return wire.item_cooldown(item, ticks)

    def _flush_sidebar(self, sidebar: Sidebar, wording: Wording) -> None:
        send, wire = self._client.send, self._client.wire
        if self._sidebar and self._sidebar.title != sidebar.title:
            self._hide_sidebar()
        if self._sidebar is None:
            send(wire.show_sidebar(wording.render(sidebar.title)))
        shown = self._sidebar.lines if self._sidebar else ()
        self._sidebar = sidebar
        for index, line in enumerate(sidebar.lines):
            if index >= len(shown) or shown[index] != line:
                send(wording.sidebar_line(index, line)[wire])
        for index in range(len(sidebar.lines), len(shown)):
            send(wire.remove_sidebar_line(index))
