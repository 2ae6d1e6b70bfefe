"""Plays a game in a test: the real server and its rules, without sockets and without waiting.

    def test_the_last_one_alive_wins():
        round = play(plugin, ["Ann", "Bob"])
        ann, bob = round.players
        bob.kill(by=ann)
        round.skip(1)
        assert round.winners == [ann]

An error in the plugin is raised in the test. Nothing is stored, and no prize is sent.
"""

from collections.abc import Callable, Collection, Coroutine, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from hungergames.api.arena import Arena
from hungergames.api.entities import Entity
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.room import Room
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.results import HUNGER_GAMES, Outcome, RoundEnded
from hungergames.core.text import Message, Refused, Text, plural
from hungergames.core.ticks import to_ticks
from hungergames.hub.round import Round, State
from hungergames.hub.scripts import Script
from hungergames.simulation.person import Person
from hungergames.simulation.server import SimulatedServer
from hungergames.world import clicking_entities, movement, windows
from hungergames.world.handles.entities import EntityHandle
from hungergames.world.happenings import ActionBar, Chat, Title
from hungergames.world.inventory.button_menu import ButtonMenu
from hungergames.world.puppets import Hologram

__all__ = ["SimulatedRound", "play"]

T = TypeVar("T")


def play(
    plugin: Plugin[Any] | Sequence[Plugin[Any]],
    players: Collection[str] = ("Ann", "Bob"),
    *,
    game: str | None = None,
    bots: int = 0,
    seed: int = 0,
    files: Mapping[str, Mapping[str, object]] | None = None,
    **settings: object,
) -> "SimulatedRound":
    """Starts a round, and returns just after the word Go.

    plugin: the one to test, or several. Our own games are there too.
    players: the names of those who join, or their languages by name: `{"Eva": "es"}`.
    game: by default the plugin's first, or the first that it adds to, or else Hunger Games.
    bots: how many practice bots play too.
    seed: the same seed and acts always give the same round.
    files: other config files, such as `{"game.yml": {"grace": "30s"}}`. The map is `flat`.
    settings: what the plugin's own NAME.yml would say.
    """
    plugins = [plugin] if isinstance(plugin, Plugin) else list(plugin)
    parts = plugins[0].parts
    own = {f"{plugins[0].name}.yml": settings} if settings else {}
    server = SimulatedServer(plugins, {**(files or {}), **own}, seed)
    extended = (name for each in parts.extensions for name in each.games)
    return SimulatedRound(server, game or [*parts.games, *extended, HUNGER_GAMES][0], players, bots)


class SimulatedRound:
    """What `play` returns. Time passes only in its methods.

    Its players are real `Player`s, so a test can set a scene with `teleport`, `give` or `kill`.
    The methods here do what a person would do with keys and mouse, under the game's rules.
    """

    def __init__(
        self, server: SimulatedServer, game: str, names: Collection[str], bots: int
    ) -> None:
        self._server, self._hub = server, server.server.hub
        for name in names:
            server.join(name, names[name] if isinstance(names, Mapping) else "en")
        server.backend.bots.set_count(bots)
        self._tick()
        try:
            self._round: Round = self._hub.start(game)
        except Refused as refusal:
            raise ValueError(self._words(refusal.reason)) from None
        self.arena: Arena = self._round
        """The round, as the game's function has it."""
        self.lobby: Room = self._hub.lobby
        """The lobby, as a plugin's lobby function has it."""
        by_name = {each.name: each for each in self._round.everyone}
        self.players: list[Player] = [by_name[name] for name in names if name in by_name]
        """Those whom `play` was given, in that order."""
        while self._round.state in (State.PLACING, State.COUNTDOWN):
            self._tick()
        if not self._round.recorder.has_started:
            raise RuntimeError(f"the round did not start: {self.chat_of(self.players[0])[-1:]}")

    def skip(self, seconds: float) -> None:
        """Lets so much time pass."""
        for _ in range(to_ticks(seconds)):
            self._tick()

    def until(self, condition: Callable[[], object], seconds: float = 600) -> None:
        """Lets time pass until the condition holds. It fails if that takes longer."""
        for _ in range(to_ticks(seconds) + 1):
            if condition():
                return
            self._tick()
        raise AssertionError(f"it was not so within {plural(seconds, 'second')}")

    def finish(self, seconds: float = 3600) -> None:
        """Lets time pass until the round has its result."""
        self.until(lambda: self.outcome, seconds)

    @property
    def outcome(self) -> Outcome | None:
        """None until the round has its result."""
        ended = (each for each in self._server.results if isinstance(each, RoundEnded))
        return next((each.outcome for each in ended if each.uid == self._round.recorder.uid), None)

    @property
    def winners(self) -> list[Player]:
        """Those who won, as they are stored."""
        won = {each.uuid for each in self._round.standings if each.won}
        return [each for each in self._in_order if each.uuid in won]

    @property
    def placings(self) -> list[list[Player]]:
        """The players in first place, then those in the next, and so on."""
        places = {each.uuid: each.placement or 0 for each in self._round.standings}
        placed = sorted(
            (each for each in self._in_order if places.get(each.uuid)), key=lambda p: places[p.uuid]
        )
        return [list(group) for _, group in groupby(placed, lambda each: places[each.uuid])]

    def walk(self, player: Player, to: Vec3 | BlockPos | Player, within: float = 1.0) -> None:
        """They find a way there and run along it. It fails if there is none."""
        goal = (
            to.position if isinstance(to, Player) else to.floor if isinstance(to, BlockPos) else to
        )
        if not self._do(self._person(player).bot.go_to(goal, within)) and not player.is_spectator:
            raise AssertionError(f"{player} did not get to {goal}, and is at {player.position}")

    def look_at(self, player: Player, point: Vec3) -> None:
        """They turn to face it."""
        aim = point - player.eyes
        self._tick()  # or they would not yet have heard of a teleport
        movement.turn(self._person(player).body.player, (aim.yaw, aim.pitch))

    def dig(self, player: Player, block: BlockPos) -> bool:
        """They dig for as long as the block takes. Returns whether it broke."""
        return bool(self._do(self._person(player).bot.dig(block)))

    def attack(self, player: Player, target: Player | Entity) -> None:
        """They turn to the target and left-click. It must be within three blocks, and in sight."""
        self._person(player).bot.attack(target)
        self._tick()

    def use(self, player: Player) -> None:
        """One right-click with what they hold, along their gaze."""
        self._person(player).bot.use()
        self._tick()

    def use_block(self, player: Player, block: BlockPos) -> None:
        """A right-click on the top of a block: it opens, or what they hold is placed on it."""
        self._do(self._person(player).bot.use_block(block))

    def use_entity(self, player: Player, entity: Entity) -> None:
        """A right-click on an NPC."""
        assert isinstance(entity, EntityHandle)
        clicking_entities.right_click(self._person(player).body.player, entity.entity.id)
        self._tick()

    def press_drop(self, player: Player) -> None:
        """They press Q."""
        self._person(player).bot.press_drop()
        self._tick()

    def click_menu(self, player: Player, label: str) -> None:
        """They click the first button of their open menu whose name contains that text."""
        slots = (slot for slot, name in self.menu_of(player).items() if label in name)
        if (slot := next(slots, None)) is None:
            raise AssertionError(f"{player} sees no button {label!r}: {self.menu_of(player)}")
        windows.click(self._person(player).body.player, slot, 0, 0)
        self._tick()

    def say(self, player: Player, text: str) -> None:
        """They type a line in the chat."""
        self._server.server.say(player.uuid, text)
        self._tick()

    def command(self, line: str, by: Player | None = None) -> list[str]:
        """Runs a command as that player, or else on the console. Returns the replies."""
        server, replies = self._server.server, list[Message]()
        sender = self._person(by).session.sender if by else server.console
        server.run_command(replace(sender, reply=replies.append), line)
        self._tick()
        return [self._words(each, by) for each in replies]

    def join(self, name: str, language: str = "en") -> Player:
        """Someone connects, or comes back."""
        person = self._server.join(name, language)
        self._tick()
        player = self._hub.player(person.profile.uuid)
        assert player is not None
        return player

    def disconnect(self, player: Player) -> None:
        """Their connection drops."""
        self._person(player).close(Text())
        self._tick()

    def chat_of(self, player: Player) -> list[str]:
        """Every line in their chat so far, without colours."""
        lines = (each for each in self._person(player).notices if isinstance(each, Chat))
        return [self._words(each.message, player) for each in lines]

    def titles_of(self, player: Player) -> list[str]:
        """Every title that they have been shown."""
        titles = (each for each in self._person(player).notices if isinstance(each, Title))
        return [self._words(each.title, player) for each in titles]

    def hints_of(self, player: Player) -> list[str]:
        """Every line that they have been shown above their hotbar."""
        hints = (each for each in self._person(player).notices if isinstance(each, ActionBar))
        return [self._words(each.message, player) for each in hints]

    def sidebar_of(self, player: Player) -> list[str]:
        """The lines of their sidebar at this moment."""
        _, lines = self._hub.room_of(player.uuid).sidebar_for(self._current(player))
        return [self._words(each, player) for each in lines]

    def bars_of(self, player: Player) -> list[str]:
        """The texts of their boss bars."""
        bars = self._person(player).body.player.level.bars
        return [self._words(bar.text, player) for bar in bars if bar.player in (None, player.uuid)]

    def holograms_of(self, player: Player) -> list[list[str]]:
        """The lines of each hologram where they are."""
        entities = self._person(player).body.player.level.entities.values()
        found = (each for each in entities if isinstance(each, Hologram))
        return [[self._words(line, player) for line in each.lines] for each in found]

    def menu_of(self, player: Player) -> dict[int, str]:
        """The names of the buttons in their open menu, by slot."""
        menu = self._person(player).body.player.menu
        buttons = enumerate(menu.buttons if isinstance(menu, ButtonMenu) else ())
        return {
            slot: self._words(each.label, player) if each.label else str(each.name or each.item)
            for slot, each in buttons
            if each
        }

    @property
    def _in_order(self) -> list[Player]:
        return list(dict.fromkeys([*self.players, *self._round.players]))

    def _current(self, player: Player) -> Player:
        return self._hub.player(player.uuid) or player

    def _person(self, player: Player) -> Person:
        for person in reversed(self._server.people):
            if person.profile.uuid == player.uuid:
                return person
        raise ValueError(f"{player} is a practice bot, which plays by itself")

    def _words(self, message: Message, reader: Player | None = None) -> str:
        messages = self._server.server.settings().messages
        language = messages.language_of(self._person(reader).options.locale) if reader else "en"
        return str(messages.render(message, language))

    def _do(self, act: Coroutine[Any, Any, T]) -> T | None:
        script = Script(act)
        self._tick()  # or they would not yet have heard of a teleport
        script.advance()
        while not script.is_done:
            self._tick()
            script.advance()
        return script.result

    def _tick(self) -> None:
        self._server.tick()
        self._server.raise_errors()
