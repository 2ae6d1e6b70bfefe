"""One siege, and the players who command in it."""

from collections.abc import Callable, Iterator, Sequence
from uuid import UUID

from hungergames.core.players import Profile
from hungergames.core.results import LiveRound, Outcome
from hungergames.core.text import Message, Refused, Sidebar
from hungergames.core.ticks import to_ticks, whole_seconds
from hungergames.games import events
from hungergames.games.director import Director
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.commander import Commander, tools
from hungergames.games.siege.display import TITLE_TICKS, Display
from hungergames.games.siege.report import MODE, Report
from hungergames.games.siege.stage import SiegeStage, Sight
from hungergames.games.stage import Venue

SECRET_WORD = "michonne"
GUIDE_TICKS = 2
HOW_TO = ("aim", "people", "building", "stock")


def start(director: Director, venue: Venue, stage: SiegeStage) -> None:
    def enrolled() -> list[Profile]:
        return [each for each in director.enrolled() if not each.is_bot]

    def make(_: list[Profile]) -> Siege:
        if not enrolled():
            raise Refused("siege.nobody")
        return Siege(venue, stage, enrolled)

    director.begin(0, make)


class Siege:
    """Keeps the numbers that it started with, so that a score is made under one set of rules."""

    def __init__(
        self, venue: Venue, stage: SiegeStage, enrolled: Callable[[], Sequence[Profile]]
    ) -> None:
        self.is_decided = self.is_over = False
        self._venue = venue
        self._stage = stage
        self._enrolled = enrolled
        self._rules = venue.settings().siege
        site = stage.open()
        self.battle = Battle(site, self._rules, venue.random)
        self._display = Display(venue, stage, self.battle)
        self._report = Report(venue, site, self._rules.prizes)
        self._commanders: dict[UUID, Commander] = {}
        self._waited = 0  # ticks without any player, or into the results
        venue.stage.announce(Message("siege.starting"))
        for profile in venue.online.values():
            self._welcome(profile)

    def handle(self, event: events.Event) -> None:
        match event:
            case events.Joined(profile):
                self._welcome(profile)
            case events.Left(player) if player in self._commanders:
                del self._commanders[player]
                if not self._commanders:
                    seconds = whole_seconds(to_ticks(self._rules.rejoin_window))
                    self._venue.stage.announce(Message("siege.waiting", seconds=seconds))
            case events.Died(player):  # an admin has made them a spectator
                self.quit(player)
            case events.ToolUsed(player, slot, eyes, gaze) if player in self._commanders:
                self._click(player, Sight(slot, eyes, gaze))
            case events.Said(player, text) if player in self._commanders:
                if text.strip().lower() == SECRET_WORD and not self.battle.has_swordswoman:
                    name = self.battle.call_swordswoman().name
                    self._venue.stage.announce(Message("siege.next_level", name=name))

    def tick(self) -> None:
        if self._commanders:
            self._waited = 0
            self._play()
            return
        self._waited += 1
        rules = self._rules
        if self._waited > to_ticks(rules.results_time if self.is_decided else rules.rejoin_window):
            self.stop(Outcome.ENDED)

    def stop(self, outcome: Outcome) -> None:
        """The days so far are a score whatever stopped it, so it never counts as interrupted."""
        if not self.is_decided:
            self._decide(Outcome.ENDED)
        self.is_over = True
        self._venue.stage.reset()

    def quit(self, player: UUID) -> None:
        if self._commanders.pop(player, None):
            self._venue.stage.make_spectator(player)
            if not self._commanders:
                self.stop(Outcome.ENDED)

    def sidebars(self) -> Iterator[tuple[UUID, Sidebar]]:
        sidebar = self._display.sidebar()
        return ((player, sidebar) for player in self._venue.online)

    def live(self) -> LiveRound:
        online = self._venue.online
        return LiveRound(
            phase="results" if self.is_decided else "playing",
            online=len(online),
            map=self.battle.ground.site.name,
            alive=tuple((online[player].name, 0) for player in self._commanders),
            figures={"day": self.battle.days.today},
            mode=MODE,
        )

    def _welcome(self, profile: Profile) -> None:
        player, stage = profile.uuid, self._venue.stage
        if self.is_decided or profile not in self._enrolled():
            if not profile.is_bot:
                stage.make_spectator(player)
            return
        self._commanders[player] = Commander(self.battle)
        self._stage.admit(player, tools(self._rules))
        self._report.entered(profile)
        for topic in HOW_TO:
            stage.tell(player, Message(f"siege.how_to.{topic}"))

    def _play(self) -> None:
        battle, commanders = self.battle, self._commanders
        for item in battle.tick():
            self._display.tell(item)
        self._display.show()
        self._report.count_tick(commanders)
        if not battle.survivors:
            self._decide(Outcome.LOSS)
        elif battle.now % GUIDE_TICKS == 0:
            for player, commander in commanders.items():
                self._stage.outline(player, (each.id for each in commander.selected))
                if sight := self._stage.sight(player):
                    plan = commander.plan(sight)
                    self._stage.guide(player, plan.hint, plan.cells, plan.carry_out is not None)

    def _click(self, player: UUID, sight: Sight) -> None:
        commander = self._commanders[player]
        if not commander.is_new_click(sight):
            return
        plan = commander.plan(sight)
        if plan.carry_out and (failure := plan.carry_out()):
            self._venue.stage.tell(player, failure)
        self._stage.confirm(player, plan.carry_out is not None)

    def _decide(self, outcome: Outcome) -> None:
        stage, days = self._venue.stage, self.battle.days.survived
        self.is_decided = True
        self._report.ended(outcome, days)
        score = Message("siege.score", days=days)
        stage.announce(Message(f"siege.{outcome}", score=score))
        if outcome is Outcome.LOSS:
            stage.show_title(Message("siege.loss_title"), score, 2 * TITLE_TICKS)
            stage.play_sound("entity.wither.spawn")
        for player in self._commanders:
            self._stage.guide(player, score, (), False)
        self._commanders.clear()
