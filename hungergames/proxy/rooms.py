"""The lobby and the arena behind the proxy: the part of the API that a back end can offer."""

from collections.abc import Callable, Mapping, Sequence
from typing import get_args
from uuid import UUID

from hungergames import api
from hungergames.api.backend import DrawnMap, Host, ItemAction
from hungergames.api.ui import BarColor
from hungergames.config.game import GameSettings
from hungergames.config.values import one_of
from hungergames.core.players import Profile
from hungergames.core.text import Message, Sidebar
from hungergames.proxy.bars import ProxyBar
from hungergames.proxy.player import ProxyPlayer
from hungergames.proxy.stage import ProxyStage
from hungergames.proxy.world import ProxyWorld


class ProxyLobby:
    def __init__(self, stage: ProxyStage, host: Host) -> None:
        self.stage = stage
        self.host = host
        self.members: set[UUID] = set()
        self.world = ProxyWorld(stage, lambda: False)
        self._bars: list[ProxyBar] = []

    def enter(self, profile: Profile) -> api.Player:
        self.members.add(profile.uuid)
        return ProxyPlayer(profile, self.stage, self.host, self.members)

    def leave(self, player: api.Player) -> None:
        self.members.remove(player.uuid)

    def tick(self) -> None:
        self._bars = [bar for bar in self._bars if not bar.is_removed]
        for bar in self._bars:
            bar.flush(self.stage, self.members)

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
        return self._players.setdefault(
            profile.uuid, ProxyPlayer(profile, self.stage, self.host, self.members)
        )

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
