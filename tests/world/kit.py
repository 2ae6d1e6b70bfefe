"""A small arena without sockets or a game, ticked by hand."""

from random import Random

import numpy as np

from hungergames.api import Rules
from hungergames.config.settings import GameSettings
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode, Profile, offline_uuid
from hungergames.maps.map import Chunk, Map
from hungergames.vanilla import blocks
from hungergames.world import movement
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.state import Leavers
from hungergames.world.world import NoHost, World

GROUND = 64  # players stand at this height, on 16 blocks of stone that reach 64 blocks each way


def plain():
    stone = np.full((16, 16, 16), blocks.state("stone").id, np.uint16)
    chunks = {(x, z): Chunk({3: stone}, "plains") for x in range(-4, 4) for z in range(-4, 4)}
    center = BlockPos(0, GROUND, 0)
    return Map("plain", chunks, center, Location(center.floor), frozenset(), None)


def stack(item, count=1, **enchantments):
    return ItemStack(item, count, enchantments=tuple(sorted(enchantments.items())))


def allow(level, **rules):
    level.rules = level.rules.changed(**rules)
    for player in level.players.values():
        player.rules = level.rules


class Listener(NoHost):
    """Keeps what is reported. A test may set `fire` to hear of what is about to happen."""

    def __init__(self, random):
        super().__init__(random)
        self.reported = []
        self.report = self.reported.append

    def wants(self, kind):
        return True


class Arena:
    """A released round of Hunger Games. Keywords are game.yml's."""

    def __init__(self, seed=0, **rules):
        settings, self.host = GameSettings.model_validate(rules), Listener(Random(seed))
        self.world = World(plain(), self.host.random)
        level = self.level = self.world.new_level("arena", plain(), self.host)
        self.world.arenas.append(level)
        level.install(settings)
        level.public, level.leavers = (lambda player: player), Leavers.DIE
        level.spawn_radius = settings.spawn_radius
        dig, place = settings.blocks.breakable, settings.blocks.placeable
        level.rules = Rules(pvp=True, hunger=True, dig=dig, place=place, combat=settings.combat)

    def allow(self, **rules):
        allow(self.level, **rules)

    def player(self, x=0.5, z=0.5, *, y=GROUND, yaw=0.0, pitch=0.0, holding=None, **worn):
        """Stands there, facing +z, with the attack cooldown over."""
        name = f"Player{len(self.world.players)}"
        player = self.world.join(Profile(offline_uuid(name), name))
        self.world.send(player, self.level, Location(Vec3(x, y, z), yaw, pitch), GameMode.SURVIVAL)
        movement.confirm_teleport(player, player.last_teleport_id)
        player.on_ground = y == GROUND
        for slot, item in {"mainhand": holding, **worn}.items():
            player.inventory[EquipmentSlot(slot)] = stack(item) if isinstance(item, str) else item
        player.fight.weapon = player.held.item if player.held else None
        return player

    def put(self, x, y, z, state):
        self.level.set_state(BlockPos(x, y, z), blocks.state(state))
        return BlockPos(x, y, z)

    def tick(self, count=1):
        for _ in range(count):
            for level in self.world.levels:
                self.world.tick(level)

    def events(self, kind):
        return [event for event in self.host.reported if isinstance(event, kind)]

    def shown(self, kind):
        return [happening for happening in self.level.happenings if isinstance(happening, kind)]

    def on_ground(self):
        entities = self.level.entities.values()
        return [entity.stack for entity in entities if isinstance(entity, DroppedItem)]
