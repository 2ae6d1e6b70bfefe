"""The hub and the games on a back end that only takes notes, ticked by hand."""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import Mock

from hungergames import api
from hungergames.api import backend, events
from hungergames.config.settings import GameSettings, LootSettings
from hungergames.core.geometry import Vec3
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.results import RoundEnded, awards_in
from hungergames.core.ticks import to_ticks
from hungergames.games.hunger.supplies import Supplies
from hungergames.games.hunger.timetable import Timetable
from hungergames.hub.context import Context
from hungergames.hub.hub import Hub
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins import sources
from hungergames.plugins.loading import load

CENTER = Vec3(0.5, 64, 0.5)
uuid = offline_uuid


@cache
def defaults():
    return load(Path(__file__).with_name("no-such-folder"))


@cache
def games_alone():
    """The add-ons need a world, and have tests of their own."""
    found = [each for each in sources.built_in() if "games/" in each.origin]
    return load(Path(__file__).with_name("no-such-folder"), found=found)


class NotingPlayer(api.Player):
    is_spectator, position, drawn = False, CENTER, None

    def __init__(self, notes, profile):
        super().__init__(profile)
        self.notes = notes

    def tell(self, message):
        if message is not self.notes.announced:
            self.notes.note("tell", self.uuid, message)

    def give(self, *stacks):
        self.notes.note("give", self.uuid, stacks)

    def add_effect(self, *effect):
        self.notes.note("add_effect", self.uuid, *effect)

    show_title = play_sound = lambda *_: None


class _Bar(api.BossBar):
    update = remove = lambda *_: None


class NotingStage:
    """Both the stage and its world."""

    center, stocked_chests, chest_tiers, has_deathmatch_arena = CENTER, frozenset(), None, False

    def __init__(self, notes, host):
        self.notes, self.host, self.world = notes, host, self
        self.players, self.rules = {}, api.Rules()

    def __getattr__(self, name):
        assert hasattr(backend.ArenaStage, name) or hasattr(api.World, name), name
        return lambda *values: self.notes.note(name, *values)

    @property
    def tie_ticks(self):
        return self.notes.tie_ticks

    def enter(self, profile):
        return self.players.setdefault(profile.uuid, NotingPlayer(self.notes, profile))

    def place(self, players, map, settings):
        self.notes.note("place", players, map)
        self.border_size = settings.border.start_size
        self.is_placing = True

    def tick(self):
        if vars(self).get("is_placing") and not self.notes.is_slow:
            self.is_placing = False
            self.host.report(backend.Placed())

    def set_rules(self, rules, exceptions):
        if rules.pvp and not self.rules.pvp:
            self.notes.note("allow_pvp")
        self.rules = rules

    def move_border(self, size, seconds=0):
        self.notes.note("move_border", size, to_ticks(seconds))

    def forfeit(self, player):
        self.notes.note("forfeit", player)
        self.host.report(events.Died(player, CENTER, "left", None))

    def show_bar(self, *_):
        return _Bar()

    leave = show_sidebar = lambda *_: None


class NotingBackend:
    is_built_in, tie_ticks, is_slow, announced = True, 1, False, None

    def __init__(self):
        self.calls, self.arrivals, self.ticks = [], deque(), 0

    def note(self, name, *values):
        self.calls.append((self.ticks, name, values))

    def announce(self, message):
        self.announced = message
        self.note("announce", message)

    def open_arena(self, host):
        return NotingStage(self, host)

    open_lobby, describe = open_arena, backend.MapDetails
    tick = prepare = lambda *_: None


def fail(error):
    raise error


class Table:
    """Players by name. Keywords are game.yml's."""

    def __init__(self, *names, loot=None, **rules):
        self.stage, self.results, self.permissions = NotingBackend(), [], set()
        self.settings, self.reports = games_alone(), []
        self.reload(loot, **{"countdown": 1, "results_time": 1} | rules)
        supervisor = Supervisor(self.reports.append)
        supervisor.on_error = fail
        context = Context(
            self.stage,
            lambda: self.settings,
            lambda player, permission: (player, permission) in self.permissions,
            self.results.append,
            lambda: datetime.now(UTC),
            Random(0),
            self.stage.announce,
            self.reports.append,
            supervisor,
            Mock(**{"load.return_value": None}),
            lambda player: None,
        )
        context.server = None
        self.hub = Hub(context)
        self.choices = self.hub.choices
        self.join(*names)

    @property
    def round(self):
        if not self.hub.arenas:
            raise api.Refused("hg.no_round")
        return self.hub.arenas[0]

    @property
    def timetable(self):
        return self.round.attached(Timetable)

    @property
    def supplies(self):
        return self.round.attached(Supplies)

    def reload(self, loot=None, **rules):
        if rules:
            self.settings = replace(self.settings, game=GameSettings.model_validate(rules))
        if loot:
            self.settings = replace(self.settings, loot=LootSettings.model_validate(loot))

    def join(self, *names):
        self.stage.arrivals += (backend.Connected(self.profile(name)) for name in names)
        self.hub.handle_events()

    def profile(self, name):
        return Profile(uuid(name), name, is_bot=name.startswith("Bot"))

    def player(self, name):
        return self.round.stage.players.get(uuid(name)) or api.Player(self.profile(name))

    def leave(self, name, body_stays=False):
        self.stage.arrivals.append(backend.Disconnected(uuid(name), body_stays))
        self.hub.handle_events()

    def report(self, event):
        self.round.report(event)
        self.hub.handle_events()

    def kill(self, name, by=None, cause="player_attack"):
        if self.player(name).is_alive:
            self.report(events.Died(self.player(name), CENTER, cause, by and self.player(by)))

    def tick(self, count=1):
        for _ in range(count):
            self.stage.ticks += 1
            self.hub.tick()

    def wait(self, seconds):
        self.tick(to_ticks(seconds))

    def start(self):
        return self.hub.start("hunger_games")

    def release(self):
        self.start()
        self.tick(to_ticks(self.settings.game.countdown) + 1)
        assert self.round.state == "playing"
        self.stage.ticks = 0
        return self

    def calls(self, name):
        return [values for _, called, values in self.stage.calls if called == name]

    def times(self, name):
        return [tick for tick, called, _ in self.stage.calls if called == name]

    def words(self, message):
        return str(self.settings.messages.render(message))

    @property
    def said(self):
        return [self.words(message) for (message,) in self.calls("announce")]

    def sidebar(self, name):
        _, lines = self.hub.room_of(uuid(name)).sidebar_for(self.hub.player(uuid(name)))
        return [self.words(line) for line in lines]

    @property
    def ended(self):
        return [result for result in self.results if isinstance(result, RoundEnded)]

    @property
    def standings(self):
        [ended] = self.ended
        return {standing.name: standing for standing in ended.standings}

    @property
    def places(self):
        return {name: standing.placement for name, standing in self.standings.items()}

    def prizes(self, kind):
        awards = {each for result in self.results for each in awards_in(result)}
        return sorted(prize.name for each in awards if each.kind == kind for prize in each.prizes)
