"""Watches one round from the tick. It only copies values: the library's thread encodes them."""

import logging
from collections.abc import Callable
from uuid import UUID

from hungergames import api
from hungergames.api import events
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.replays.library import Library
from hungergames.replays.log import Pose, Record, Sample
from hungergames.world.border import NO_BORDER
from hungergames.world.happenings import Hurt, Identified
from hungergames.world.mobs import Mobs
from hungergames.world.state import Level, Player

log = logging.getLogger(__name__)

SAMPLE_TICKS = 4
MAX_MOBS = 300


class Capture:
    """A fault in it ends the replay, and never the round."""

    def __init__(self, library: Library, uid: UUID, arena: api.Arena, level: Level) -> None:
        self._library = library
        self._uid = uid
        self._arena = arena
        self._level = level
        self._numbers: dict[UUID, int] = {}
        self._dead: set[int] = set()  # since they last had a body
        self._places: dict[int, Pose] = {}  # where each was last seen
        self._chests = dict.fromkeys(level.map.chests, False)
        self._entries: list[Sample | Record] = []
        self._sampled_at: int | None = None
        self._real_ticks = 0  # which go on in a pause
        self._is_over = False
        header = {"game": arena.game, "map": arena.map, "ticks_per_second": TICKS_PER_SECOND}
        library.begin(uid, header | {"chests": sorted(level.map.chests)})
        self._guarded(self._begin)

    def on_event(self, event: events.Event) -> None:
        self._guarded(lambda: self._note(event))

    def tick(self) -> None:
        self._guarded(self._record_tick)

    def close(self) -> None:
        self._guarded(self._end)

    def _guarded(self, step: Callable[[], None]) -> None:
        if not self._is_over:
            try:
                step()
            except Exception:
                log.exception("A replay failed")
                self._stop(is_whole=False)

    def _begin(self) -> None:
        for player in self._arena.players:
            self._enter(player)
        self._sample()

    def _record_tick(self) -> None:
        self._note_hits()
        if self._arena.tick % SAMPLE_TICKS == 0 and self._arena.tick != self._sampled_at:
            self._sample()
        self._real_ticks += 1
        if self._real_ticks % TICKS_PER_SECOND == 0 and self._entries:
            self._flush()

    def _end(self) -> None:
        self._note_hits()
        self._sample()
        self._add("end")
        self._flush()
        self._stop(is_whole=True)

    def _flush(self) -> None:
        entries, self._entries = self._entries, []
        if not self._library.add(self._uid, entries):
            self._stop(is_whole=False)

    def _stop(self, is_whole: bool) -> None:
        if not self._is_over:
            self._is_over = True
            self._library.finish(self._uid, self._chests if is_whole else None)

    def _note(self, event: events.Event) -> None:
        match event:
            case events.Entered(player):
                self._enter(player)
            case events.Died(player, position, cause, killer):
                self._note_death(player, position, cause, killer)
            case events.Eliminated(player, cause, killer):
                # A game or staff can put a player out who has not died.
                number = self._numbers.get(player.uuid)
                if number in self._places and number not in self._dead:
                    self._note_death(player, self._places[number][0], cause, killer)
            case events.ChestOpened(halves):
                self._chests.update((each, True) for each in halves if each in self._chests)
                self._add("chest", self._opener(halves), halves)
            case events.SuppliesLanded(position):
                self._add("drop", position)
            case events.Flagged(player, check, evidence) if player.uuid in self._numbers:
                self._add("flag", self._numbers[player.uuid], check, evidence)

    def _enter(self, player: api.Player) -> None:
        if player.uuid not in self._numbers:
            self._numbers[player.uuid] = len(self._numbers)
            self._add("player", player.name, str(player.uuid), player.is_bot)
        self._dead.discard(self._numbers[player.uuid])

    def _note_death(
        self, player: api.Player, position: Vec3, cause: str, killer: api.Player | None
    ) -> None:
        if (number := self._numbers.get(player.uuid)) is not None:
            self._dead.add(number)
            by = self._numbers.get(killer.uuid) if killer else None
            self._add("death", number, by, cause, [round(each, 1) for each in position])

    def _note_hits(self) -> None:
        for each in self._level.happenings:
            if type(each) is Hurt and (victim := self._number_of(each.entity)) is not None:
                self._add("hit", victim, self._number_of(each.attacker), each.damage_type)

    def _number_of(self, entity: Identified | None) -> int | None:
        return self._numbers.get(entity.uuid) if isinstance(entity, Player) else None

    def _opener(self, halves: tuple[BlockPos, ...]) -> int | None:
        looking = (each for each in self._level.players.values() if halves[0] in each.menu_blocks)
        return self._number_of(next((each for each in looking if not each.is_spectator), None))

    def _sample(self) -> None:
        level, tick, numbers = self._level, self._arena.tick, self._numbers
        players: dict[int, Pose] = {}
        for each in level.players.values():
            if not each.is_spectator and (number := numbers.get(each.uuid)) is not None:
                held, team = each.inventory.held, level.teams.get(each.uuid)
                item = (held.custom or held.item) if held else None
                players[number] = each.position, each.yaw, each.vitals.health, item, team
        self._dead -= players.keys()
        self._places |= players
        center, size = level.border.center, level.border.size_at(level.now)
        border = (center.x, center.z, size) if size < NO_BORDER.size else None
        mobs = None
        if tick % TICKS_PER_SECOND == 0:
            mobs = [(each.kind, each.position) for each in level.system(Mobs).values()][:MAX_MOBS]
        self._sampled_at = tick
        self._entries.append(Sample(tick, players, border, mobs))

    def _add(self, kind: str, *fields: object) -> None:
        self._entries.append((self._arena.tick, kind, *fields))
