"""The lobby and the arena behind the proxy: the part of the API that a back end can offer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import get_args
from uuid import UUID

from hungergames import api
from hungergames.api.backend import DrawnMap, Host, ItemAction
from hungergames.api.items import as_stack
from hungergames.api.ui import BarColor
from hungergames.api.words import Words, as_message
from hungergames.config import names
from hungergames.config.game import GameSettings
from hungergames.config.values import one_of
from hungergames.core.geometry import ZERO, BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import Profile
from hungergames.core.text import Message, Sidebar
from hungergames.core.ticks import to_ticks
from hungergames.proxy.bars import ProxyBar
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.stage import ProxyStage
from hungergames.vanilla.effects import Effect

TITLE_FADE_OUT = 10
EAR_HEIGHT = 1.6


class ProxyPlayer(api.Player):
    def __init__(self, room: "ProxyLobby", profile: Profile) -> None:
        super().__init__(profile)
        self._room, self._stage = room, room.stage
        self._position = ZERO

    @property
    def _bridge(self) -> Bridge | None:
        return self._stage.players.get(self.uuid) if self.is_online else None

    @property
    def is_online(self) -> bool:
        return self.uuid in self._room.members

    @property
    def is_spectator(self) -> bool:
        bridge = self._bridge
        return bridge is None or (self._stage.round is not None and bridge.overseer is None)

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
        return self._room.host.has_permission(self.uuid, permission)

    def tell(self, words: Words) -> None:
        if self.is_online:
            self._stage.tell(self.uuid, as_message(words))

    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        if bridge := self._bridge:
            heading, line = (self._stage.words(bridge, as_message(e)) for e in (title, subtitle))
            timing = 0, to_ticks(seconds), TITLE_FADE_OUT
            bridge.screen.send(bridge.client.wire.title(heading, line, *timing))

    def show_hint(self, words: Words) -> None:
        if bridge := self._bridge:
            text = self._stage.words(bridge, as_message(words))
            bridge.screen.send(bridge.client.wire.action_bar(text))

    def play_sound(self, sound: str, pitch: float = 1.0, volume: float = 1.0) -> None:
        if bridge := self._bridge:
            ears, wire = bridge.state.position.above(EAR_HEIGHT), bridge.client.wire
            bridge.screen.send(wire.sound(names.sound(sound), "master", ears, volume, pitch))

    def give(self, *items: ItemStack | str) -> None:
        if (bridge := self._bridge) and not self.is_spectator:
            self._stage.equip(self.uuid, [self._worded(bridge, as_stack(each)) for each in items])

    def add_effect(self, effect: str, seconds: float, level: int = 1) -> None:
        if not self.is_spectator:
            given = Effect(names.effect(effect), level - 1, to_ticks(seconds))
            self._stage.apply_effect(self.uuid, given)

    def reveal_nearby(self, radius: float, seconds: float) -> None:
        if not self.is_spectator:
            self._stage.reveal_nearby(self.uuid, radius, to_ticks(seconds))

    def track_nearest(self, seconds: float) -> None:
        if not self.is_spectator:
            self._stage.track_nearest(self.uuid, to_ticks(seconds))

    def _worded(self, bridge: Bridge, stack: ItemStack) -> ItemStack:
        name = self._stage.words(bridge, stack.label) if stack.label else stack.name
        notes = (self._stage.words(bridge, each) for each in stack.notes)
        return replace(stack, name=name, lore=(*stack.lore, *notes), label=None, notes=())


class ProxyWorld(api.World):
    """It remembers the border, since a result is stored after the round has let go of the world."""

    def __init__(self, stage: ProxyStage, is_open: Callable[[], bool]) -> None:
        self._stage = stage
        self._is_open = is_open
        self._border_size = 0.0

    @property
    def center(self) -> Vec3:
        return self._stage.round.control.center if self._stage.round else ZERO

    @property
    def border_size(self) -> float:
        if self._is_open() and self._stage.round:
            self._border_size = self._stage.round.control.border.square.size
        return self._border_size

    @property
    def stocked_chests(self) -> frozenset[BlockPos]:
        return frozenset()

    def move_border(self, size: float, seconds: float = 0) -> None:
        if self._is_open():
            self._stage.move_border(size, to_ticks(seconds))

    def fill_chest(self, chest: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        if self._is_open():  # a plugin's item would do nothing here
            self._stage.fill_chest(chest, [None if s and s.custom else s for s in slots])

    def drop_supplies(self, near: Vec3) -> None:
        if self._is_open():
            self._stage.drop_supplies(near)

    def regroup(self, players: Iterable[api.Player]) -> None:
        if self._is_open():
            self._stage.regroup([each.uuid for each in players])


class ProxyLobby:
    def __init__(self, stage: ProxyStage, host: Host) -> None:
        self.stage = stage
        self.host = host
        self.members: set[UUID] = set()
        self.world = ProxyWorld(stage, lambda: False)
        self._bars: list[ProxyBar] = []

    def enter(self, profile: Profile) -> api.Player:
        self.members.add(profile.uuid)
        return ProxyPlayer(self, profile)

    def leave(self, player: api.Player) -> None:
        self.members.remove(player.uuid)

    def tick(self) -> None:
        self._bars = [bar for bar in self._bars if not bar.is_removed]
        for bar in self._bars:
            bar.flush(self.stage)

    def set_rules(self, rules: api.Rules, exceptions: Mapping[api.Player, api.Rules]) -> None:
        """Between rounds the back end's own hold."""

    def show_sidebar(self, player: api.Player, sidebar: Sidebar) -> None:
        if player.uuid in self.members:
            self.stage.show_sidebar(player.uuid, sidebar)

    def show_bar(
        self, text: Message, progress: float, color: BarColor, player: api.Player | None
    ) -> api.BossBar:
        one_of("colour", color, get_args(BarColor))
        self._bars.append(ProxyBar(text, color, player.uuid if player else None, self.host.owner))
        self._bars[-1].update(progress=progress)
        return self._bars[-1]

    def handle_blocks(self, blocks: str, behaviour: api.BlockBehaviour) -> Callable[[], None]:
        raise api.NeedsBuiltInWorld

    def remove_owned(self, owner: object) -> None:
        for bar in self._bars:
            if bar.owner is owner:
                bar.remove()


class ProxyArena(ProxyLobby):
    tie_ticks = 5  # deaths of one tick arrive on separate sockets

    def __init__(self, stage: ProxyStage, host: Host) -> None:
        super().__init__(stage, host)
        self.world = ProxyWorld(stage, lambda: self._is_open)
        self._players: dict[UUID, ProxyPlayer] = {}
        self._is_open = self._allows_pvp = False

    def public(self, uuid: UUID) -> api.Player:
        return self._players[uuid]

    def enter(self, profile: Profile) -> api.Player:
        self.members.add(profile.uuid)
        return self._players.setdefault(profile.uuid, ProxyPlayer(self, profile))

    def tick(self) -> None:
        super().tick()
        if self.stage.round:
            self.stage.round.tick()

    def set_rules(self, rules: api.Rules, exceptions: Mapping[api.Player, api.Rules]) -> None:
        """Only `pvp` can be switched, and only on. The rest follow game.yml."""
        if rules.pvp and self._is_open and not self._allows_pvp:
            self._allows_pvp = True
            self.stage.allow_pvp()

    def place(
        self, players: Sequence[api.Player], map: str | DrawnMap, settings: GameSettings
    ) -> None:
        self._is_open = True
        self.stage.place([each.uuid for each in players], settings, self.host, self.public)

    def release(self, keep_bodies: bool) -> None:
        self.stage.release()

    def pause(self) -> None:
        self.stage.pause()

    def resume(self) -> None:
        self.stage.resume()

    def set_teams(self, teams: Mapping[api.Player, str]) -> None:
        self.stage.set_teams({player.uuid: team for player, team in teams.items()})

    def handle_item(self, id: str, action: ItemAction) -> None:
        raise api.NeedsBuiltInWorld

    def steer(self, player: api.Player) -> api.Bot:
        raise api.NeedsBuiltInWorld

    def admit(self, player: api.Player) -> None:
        self.stage.admit(player.uuid)

    def revive(self, player: api.Player) -> bool:
        self.admit(player)
        return False

    def make_spectator(self, player: api.Player) -> None:
        self.stage.make_spectator(player.uuid)

    def forfeit(self, player: api.Player) -> None:
        self.stage.forfeit(player.uuid)

    def end_fight(self) -> None:
        self._remove_bars()
        self.stage.end_fight()

    def celebrate(self, podium: Sequence[Sequence[api.Player]]) -> None:
        self.stage.celebrate([each.uuid for each in podium[0]])

    def close(self) -> None:
        self._is_open = False
        self._remove_bars()
        self.stage.reset()

    def _remove_bars(self) -> None:
        for bar in self._bars:
            bar.remove()
