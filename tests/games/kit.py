"""The rules on a stage that only takes notes, ticked by hand."""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from random import Random

from hungergames.config.settings import GameSettings, LootSettings, load
from hungergames.core.geometry import Vec3
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.results import RoundEnded, awards_in
from hungergames.core.ticks import to_ticks
from hungergames.games import events
from hungergames.games.director import Director
from hungergames.games.hunger.lobby import Lobby
from hungergames.games.hunger.round import Round
from hungergames.games.stage import Stage, Venue

CENTER = Vec3(0.5, 64, 0.5)
uuid = offline_uuid


@cache
def defaults():
    return load(Path(__file__).with_name("no-such-folder"))


class NotingStage:
    tie_ticks = 1

    def __init__(self):
        self.calls = []
        self.events = deque()
        self.ticks = 0

    def __getattr__(self, name):
        getattr(Stage, name)  # only what the interface has
        return lambda *values, **named: self._note(name, *values, *named.values())

    def _note(self, name, *values):
        if name not in ("prepare", "show_sidebar"):
            self.calls.append((self.ticks, name, values))
        if name == "place":
            self.events.append(events.Placed(values[1], CENTER, values[2].border.start_size))
        elif name == "forfeit":
            self.events.append(events.Died(values[0], CENTER, "left", None))


class Table:
    """Players by name. Keywords are game.yml's."""

    def __init__(self, *names, loot=None, **rules):
        self.stage, self.results, self.permissions = NotingStage(), [], set()
        self.settings, self.reports = defaults(), []
        self.reload(loot, **{"countdown": 1, "results_time": 1} | rules)
        self.venue = Venue(
            self.stage,
            lambda: self.settings,
            lambda player, permission: (player, permission) in self.permissions,
            self.results.append,
            lambda: datetime.now(UTC),
            Random(0),
            self.reports.append,
        )
        self.director = Director(self.venue)
        self.lobby = Lobby(self.venue, self.director)
        self.join(*names)

    @property
    def round(self):
        return self.director.running(Round)

    def reload(self, loot=None, **rules):
        if rules:
            self.settings = replace(self.settings, game=GameSettings.model_validate(rules))
        if loot:
            self.settings = replace(self.settings, loot=LootSettings.model_validate(loot))

    def join(self, *names):
        for name in names:
            self.director.handle(events.Joined(self.profile(name)))

    def profile(self, name):
        return Profile(uuid(name), name, is_bot=name.startswith("Bot"))

    def leave(self, name, body_stays=False):
        self.director.handle(events.Left(uuid(name), body_stays))

    def kill(self, name, by=None, cause="player_attack"):
        self.director.handle(events.Died(uuid(name), CENTER, cause, by and uuid(by)))

    def tick(self, count=1):
        for _ in range(count):
            self.stage.ticks += 1
            while self.stage.events:
                self.director.handle(self.stage.events.popleft())
            self.director.tick(self.lobby)

    def wait(self, seconds):
        self.tick(to_ticks(seconds))

    def release(self):
        self.lobby.start()
        self.tick(to_ticks(self.settings.game.countdown) + 1)
        assert self.round.phase == "playing"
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
        sidebars = dict((self.director.game or self.lobby).sidebars())
        return [self.words(line) for line in sidebars[uuid(name)].lines]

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
