"""The API's player, behind the proxy."""

from collections.abc import Container
from dataclasses import replace
from uuid import UUID

from hungergames import api
from hungergames.api import checks
from hungergames.api.backend import Host
from hungergames.api.words import Words, as_message
from hungergames.core.geometry import ZERO, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import Profile
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.stage import ProxyStage

TITLE_FADE_OUT = 10
EAR_HEIGHT = 1.6


class ProxyPlayer(api.Player):
    def __init__(
        self, profile: Profile, stage: ProxyStage, host: Host, members: Container[UUID]
    ) -> None:
        """`members` is a live view of those in the room."""
        super().__init__(profile)
        self._stage, self._host, self._members = stage, host, members
        self._position = ZERO

    @property
    def _bridge(self) -> Bridge | None:
        return self._stage.players.get(self.uuid) if self.is_online else None

    @property
    def _tribute(self) -> Bridge | None:
        """Outside a round, what they carry is their own, and stays untouched."""
        bridge = self._bridge
        return bridge if bridge and bridge.round else None

    @property
    def is_online(self) -> bool:
        return self.uuid in self._members

    @property
    def is_spectator(self) -> bool:
        bridge = self._bridge
        return bridge is None or (self._stage.round is not None and bridge.round is None)

    @property
    def position(self) -> Vec3:
        self._position = bridge.state.position if (bridge := self._bridge) else self._position
        return self._position

    @property
    def location(self) -> Location:
        return Location(self.position, bridge.state.yaw if (bridge := self._bridge) else 0.0)

    @property
    def health(self) -> float:
        return bridge.state.health if (bridge := self._bridge) and not self.is_spectator else 0.0

    def has_permission(self, permission: str) -> bool:
        return self._host.has_permission(self.uuid, permission)

    def tell(self, words: Words) -> None:
        if self.is_online:
            self._stage.tell(self.uuid, as_message(words))

    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        timing = 0, checks.ticks_in(seconds), TITLE_FADE_OUT
        if bridge := self._bridge:
            heading, line = (self._stage.render(bridge, as_message(e)) for e in (title, subtitle))
            bridge.screen.send(bridge.client.wire.title(heading, line, *timing))

    def show_hint(self, words: Words) -> None:
        if bridge := self._bridge:
            text = self._stage.render(bridge, as_message(words))
            bridge.screen.send(bridge.client.wire.action_bar(text))

    def play_sound(self, sound: str, pitch: float = 1.0, volume: float = 1.0) -> None:
        sound, pitch, volume = checks.sound(sound, pitch, volume)
        if bridge := self._bridge:
            ears, wire = bridge.state.position.above(EAR_HEIGHT), bridge.client.wire
            bridge.screen.send(wire.sound(sound, "master", ears, volume, pitch))

    def give(self, *items: ItemStack | str) -> None:
        stacks = list(map(checks.gift, items))
        if tribute := self._tribute:
            self._stage.equip(tribute, [self._rendered(tribute, each) for each in stacks])

    def add_effect(self, effect: str, seconds: float, level: int = 1) -> None:
        given = checks.effect(effect, seconds, level)
        if tribute := self._tribute:
            self._stage.apply_effect(tribute, given)

    def reveal_nearby(self, radius: float, seconds: float) -> None:
        radius, ticks = checks.number(radius, 0, checks.MAX_SIGHT), checks.ticks_in(seconds)
        if tribute := self._tribute:
            self._stage.reveal_nearby(tribute, radius, ticks)

    def track_nearest(self, seconds: float) -> None:
        ticks = checks.ticks_in(seconds)
        if tribute := self._tribute:
            self._stage.track_nearest(tribute, ticks)

    def _rendered(self, bridge: Bridge, stack: ItemStack) -> ItemStack:
        name = self._stage.render(bridge, stack.label) if stack.label else stack.name
        notes = (self._stage.render(bridge, each) for each in stack.notes)
        return replace(stack, name=name, lore=(*stack.lore, *notes), label=None, notes=())
