"""The zombie event on the real world, without sockets, ticked by hand."""

from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from random import Random

from hungergames.games.director import Director
from hungergames.games.hunger.lobby import Lobby
from hungergames.games.stage import Venue
from hungergames.world.zombie_stage import BuiltInZombieStage

from hungergames.commands import zombies
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.results import RoundEnded, awards_in
from hungergames.core.ticks import to_ticks
from hungergames.games.zombies.settings import ZombieEventSettings
from hungergames.maps.flat import flat
from hungergames.practice.bots import PracticeBots
from hungergames.vanilla import blocks
from hungergames.world import movement
from hungergames.world.happenings import ActionBar, Chat, Title
from hungergames.world.items import hands, knife, using
from hungergames.world.stage import BuiltInStage
from hungergames.world.world import World
from tests.games.kit import defaults
from tests.world.kit import GROUND, plain

KINDS = ("turret", "tank", "cannon")
flat_map = cache(lambda: flat(128))


class ReadyMap:
    def __init__(self, map):
        self.future = Future()
        self.future.set_result(map)

    def get(self, name, rules):
        return self.future

    def ahead(self, name, rules):
        return None


class Event:
    """Keywords are zombies.yml's."""

    def __init__(self, count=4, *, seed=0, bots=0, arena=None, **rules):
        self.settings, self.results, self.console, self.permissions = defaults(), [], [], set()
        self.reload(**{"build_time": 2, "attack_time": 60, "results_time": 1} | rules)
        random = Random(seed)
        self.world = World(plain(), self.settings.game, random)
        self.maps = ReadyMap(arena or flat_map())
        self.stage = BuiltInStage(self.world, self.maps, self.console.append)
        self.venue = Venue(
            self.stage,
            lambda: self.settings,
            lambda player, permission: (player, permission) in self.permissions,
            self.results.append,
            lambda: datetime.now(UTC),
            random,
            self.console.append,
        )
        self.director = Director(self.venue)
        self.lobby = Lobby(self.venue, self.director)
        self.bots = PracticeBots(self.world, random, lambda: bool(self.director.game))
        self.bots.set_count(bots)
        self.notices, self.shown = {}, []
        self.players = [self.join(f"Player{number}") for number in range(count)]
        self.tick()

    def reload(self, **rules):
        self.settings = replace(self.settings, zombies=ZombieEventSettings.model_validate(rules))

    def join(self, name):
        player = self.world.join(Profile(offline_uuid(name), name))
        self.notices[player] = []
        return player

    def command(self):
        [command] = zombies.commands(self.director, self.venue, BuiltInZombieStage(self.world))
        command.run(None)

    def start(self):
        """Returns on the first tick of the build phase."""
        self.command()
        while self.director.game.match is None:
            self.tick()
        self.level = self.world.arena
        self.builders, self.zombies = self.on("Builders"), self.on("Zombies")
        self.builder, self.zombie = self.builders[0], self.zombies[0]
        return self

    def attack(self):
        while self.director.game.match.is_building:
            self.tick()
        return self

    def tick(self, count=1):
        for _ in range(count):
            for player in self.notices:
                player.has_terrain = True
                movement.confirm_teleport(player, player.last_teleport_id)
            self.world.tick()
            self.bots.tick()
            self.stage.tick()
            while self.world.events:
                self.director.handle(self.world.events.popleft())
            self.director.tick(self.lobby)
            if arena := self.world.arena:
                knife.issue(arena, self.settings.of_plugins["knife"])
                self.shown += arena.happenings
            for player, notices in self.notices.items():
                notices += player.notices
            self.world.forget_happenings()

    def wait(self, seconds):
        self.tick(to_ticks(seconds))

    def on(self, side):
        return [self.world.players[uuid] for uuid, team in self.level.teams.items() if team == side]

    def put(self, player, x, z, y=GROUND):
        player.teleport(Vec3(x, y, z))
        player.on_ground = True

    def wall(self, x, zs, height=3):
        for z in zs:
            for y in range(GROUND, GROUND + height):
                self.level.set_state(BlockPos(x, y, z), blocks.state("stone"))

    def use(self, player, kind, point):
        hands.select(player, KINDS.index(kind))
        aim = point - player.eyes
        player.yaw, player.pitch = aim.yaw, aim.pitch
        using.use(player, EquipmentSlot.MAIN_HAND)
        self.tick()

    def build(self, kind, x=20.5, z=0.5):
        """The first builder does, and then stands well out of the way."""
        self.put(self.builder, x - 3, z)
        self.use(self.builder, kind, Vec3(x, GROUND, z))
        self.put(self.builder, -30.5, -30.5)

    @property
    def props(self):
        return [each for each in self.level.entities.values() if each.kind == "block_display"]

    def words(self, message):
        return str(self.settings.messages.render(message))

    @property
    def said(self):
        return [self.words(message) for message in self.console]

    def chat(self, player):
        return [self.words(each.message) for each in self._notices(player, Chat)]

    def hints(self, player):
        return [self.words(each.message) for each in self._notices(player, ActionBar)]

    def titles(self, player):
        return [self.words(each.title) for each in self._notices(player, Title)]

    def sidebar(self, player):
        return [self.words(line) for line in dict(self.director.game.sidebars())[player.uuid].lines]

    @property
    def ended(self):
        [ended] = [result for result in self.results if isinstance(result, RoundEnded)]
        return ended

    def standing(self, player):
        return next(each for each in self.ended.standings if each.uuid == player.uuid)

    def prizes(self, kind):
        awards = {each for result in self.results for each in awards_in(result)}
        return {prize.uuid for each in awards if each.kind == kind for prize in each.prizes}

    def _notices(self, player, kind):
        return [notice for notice in self.notices[player] if isinstance(notice, kind)]
