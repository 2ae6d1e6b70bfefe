"""The lobby's spawn, NPCs and holograms: where staff put them, or else round the spawn."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from hungergames.addons.lobby.leaderboard import Leaderboard
from hungergames.api import (
    Entity,
    GameListing,
    Hologram,
    Location,
    Message,
    Player,
    Refused,
    Room,
    Server,
    Vec3,
    direction,
    styled,
)

SAVED_AS = "lobby"
LEADERBOARD = "leaderboard"
MOST_HOLOGRAMS, MOST_LINES = 50, 16
DISTANCE, GAP = 9, 3.5  # of the NPCs from the spawn, and from each other
SKINS = ("alex", "kai", "noor", "zuri", "efe", "sunny", "makena", "ari", "steve")


@dataclass
class Layout:
    spawn: Location | None = None
    npcs: dict[str, Location] = field(default_factory=dict)  # by game
    holograms: dict[str, tuple[Vec3, str]] = field(default_factory=dict)  # by name, with the text


class Furnishings:
    def __init__(self, lobby: Room, server: Server, is_new_click: Callable[[Player], bool]) -> None:
        self._lobby, self._world, self._server = lobby, lobby.world, server
        self._is_new_click = is_new_click
        self._layouts = server.load(SAVED_AS, dict[str, Layout]) or {}  # by map
        self._layout = self._layouts.setdefault(self._world.name, Layout())
        self._entities: list[Entity] = []
        self._signs: dict[str, Hologram] = {}  # over each game's NPC
        self._leaderboard = Leaderboard(lobby, server)
        arrived_at = self._world.spawn
        self._build()
        if self._world.spawn != arrived_at:
            for player in filter(self._world.holds, lobby.everyone):
                player.teleport(self._world.spawn)
        lobby.start(self._update_holograms())

    def set_spawn(self, at: Location) -> None:
        self._layout.spawn = at
        self._save()

    def set_npc(self, game: str, at: Location) -> None:
        self._layout.npcs[game] = at._replace(pitch=0)
        self._save()

    def set_hologram(self, name: str, at: Vec3, text: str) -> None:
        holograms = self._layout.holograms
        if not re.fullmatch(r"\w{1,32}", name):
            raise Refused("furnish.hologram_usage")
        if len(holograms.keys() | {name}) > MOST_HOLOGRAMS or text.count("|") >= MOST_LINES:
            raise Refused("furnish.too_much", count=MOST_HOLOGRAMS, lines=MOST_LINES)
        holograms[name] = at, text
        self._save()

    def remove_hologram(self, name: str) -> None:
        holograms = self._layout.holograms
        if holograms.pop(name, None) is None:
            raise Refused("furnish.no_such", name=name, names=", ".join(holograms) or "-")
        self._save()

    def clear(self) -> None:
        self._layout = self._layouts[self._world.name] = Layout()
        self._save()

    def _save(self) -> None:
        self._server.save(SAVED_AS, self._layouts)
        self._build()

    def _build(self) -> None:
        world, layout, games = self._world, self._layout, self._server.games
        for entity in self._entities:
            entity.remove()
        world.set_spawn(layout.spawn)
        self._entities, self._signs = [], {}
        for index, game in enumerate(games):
            at = layout.npcs.get(game.name) or self._in_the_row(index, len(games))
            skin, click = SKINS[index % len(SKINS)], partial(self._clicked, game.name)
            npc = world.spawn_npc(at, skin=skin, on_click=click)
            npc.hold(game.icon)
            self._signs[game.name] = world.spawn_hologram(at.position.above(2), *_sign(game))
            self._entities += npc, self._signs[game.name]
        for name, (point, text) in layout.holograms.items():
            if name != LEADERBOARD:
                lines = (styled(each.strip()) for each in text.split("|"))
                self._entities.append(world.spawn_hologram(point, *lines))
        placed = layout.holograms.get(LEADERBOARD)
        point = placed[0] if placed else self._in_the_row(-1.5, len(games)).position.above(0.75)
        self._entities.append(self._leaderboard.show_at(point))

    def _in_the_row(self, index: float, count: int) -> Location:
        """On an arc ahead of the spawn, facing it."""
        spawn, radius = self._world.spawn, max(DISTANCE, count * GAP / math.pi)
        yaw = spawn.yaw + math.degrees((index - (count - 1) / 2) * GAP / radius)
        ground = self._world.ground_near(spawn.position + direction(yaw, 0) * radius)
        return Location(ground, (spawn.position - ground).yaw)

    def _clicked(self, game: str, player: Player) -> None:
        if self._is_new_click(player):
            self._server.run_command(player, f"play {game}")

    async def _update_holograms(self) -> None:
        while True:
            await self._lobby.seconds(1)
            for game in self._server.games if self._lobby.everyone else ():
                if sign := self._signs.get(game.name):
                    sign.set_lines(*_sign(game))
            self._leaderboard.update()


def _sign(game: GameListing) -> list[Message]:
    return [
        Message("hologram.game", game=game.title),
        Message("menu.waiting", count=game.waiting),
        Message("menu.click_to_play" if game.has_queue else "menu.staff_start"),
    ]
