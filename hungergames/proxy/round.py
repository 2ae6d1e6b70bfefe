"""The tributes of a running round: what they do and suffer becomes the game's events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol
from uuid import UUID

from twisted.internet.defer import gatherResults

from hungergames import api
from hungergames.api import backend, events
from hungergames.config.settings import GameSettings
from hungergames.core.geometry import MIN_Y, BlockPos, Vec3
from hungergames.core.items import ARMOR_SLOTS, ItemStack
from hungergames.core.sighting import near_pairs
from hungergames.core.text import Message, Refused, Text
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.protocol.serverbound import Dig, UseItem
from hungergames.proxy import commands
from hungergames.proxy.bridge import Act, Bridge
from hungergames.proxy.chests import Chests
from hungergames.proxy.clicks import ProtectedClicks
from hungergames.proxy.console import Console
from hungergames.proxy.jobs import Job
from hungergames.proxy.power_ups import PowerUpItems, RivalFinder
from hungergames.proxy.protection import PATROL_TICKS, harmless_form
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.round_control import RoundControl
from hungergames.vanilla.items import item

MOST_REACH = 10  # well past vanilla's, and only so that far chests cannot be asked about
BORDER_MARGIN = 0.25  # a client's border runs a little behind ours
FOOTING = 0.8  # from the middle of a block, within which a player may stand on it
EYE_HEIGHT = 1.62


class Host(Protocol):
    def enqueue(self, job: Callable[[], Job]) -> None: ...

    def start_job(self, job: Callable[[], Job]) -> None: ...

    def fail(self, error: BackendError) -> None: ...

    def tell(self, player: UUID, message: Message) -> None: ...

    def render(self, player: Bridge, message: Message) -> Text: ...


class ProxyRound:
    def __init__(
        self,
        host: Host,
        console: Console,
        control: RoundControl,
        chests: Chests,
        rules: GameSettings,
        room: backend.Host,
        public: Callable[[UUID], api.Player],
    ) -> None:
        self.room = room
        self._public = public
        self.control = control
        self.chests = chests
        self.tributes: dict[UUID, Bridge] = {}  # those alive
        self.teams: Mapping[UUID, str] = {}
        self.is_released = self.is_paused = self.is_over = self.has_failed = False
        self._host = host
        self._console = console
        self._rules = rules
        self._by_entity: dict[int, UUID] = {}  # the dead too: an arrow may still be in the air
        self._early_deaths: list[events.Died] = []
        self._finders: dict[Bridge, RivalFinder] = {}
        self._power_ups = PowerUpItems(console, self._report_power_up)
        self._clicks = control.protection and ProtectedClicks(host, control.protection, chests)
        self._is_checking_positions = False
        self._ticks = 0

    def add_tribute(self, player: Bridge) -> None:
        player.round = self
        player.lock.fence = self.control.protection.fence if self.control.protection else None
        player.state.attackers.clear()
        self.tributes[player.uuid] = player
        self._by_entity[player.state.id] = player.uuid

    def remove_tribute(self, player: Bridge) -> None:
        player.round = player.lock.fence = None
        player.lock.unfreeze()
        self.tributes.pop(player.uuid, None)
        if finder := self._finders.pop(player, None):
            finder.tick([])

    def release(self) -> None:
        self.is_released = True
        for death in self._early_deaths:  # the game takes no notice of them before now
            self.room.report(death)

    def finder_of(self, player: Bridge) -> RivalFinder:
        return self._finders.setdefault(player, RivalFinder(player, self._host.render))

    def death_of(self, player: Bridge, cause: str) -> events.Died:
        others = (self._by_entity.get(id) for id in player.state.attackers if id != player.state.id)
        killer = next(map(self._public, filter(None, others)), None)
        return events.Died(self._public(player.uuid), player.state.position, cause, killer)

    def hand_out(self, stacks: Iterable[ItemStack | None]) -> list[ItemStack | None]:
        """The stacks as tributes may have them here."""
        handed = [
            each and harmless_form(each) if self.control.protection else each for each in stacks
        ]
        self._power_ups.note(handed)
        return handed

    async def equip(self, player: Bridge, stacks: Sequence[ItemStack]) -> None:
        result = self._console.result
        for stack in filter(None, self.hand_out(stacks)):
            slot = item(stack.item).slot
            is_armor = slot in ARMOR_SLOTS and stack.count == 1 and not stack.power_up
            if not (is_armor and await result(commands.wear(player.name, str(slot), stack))):
                await result(commands.give(player.name, stack))

    def tick(self) -> None:
        if not self.is_released or self.is_paused:
            return
        self.control.border.tick()
        self._finders = {player: each for player, each in self._finders.items() if not each.is_over}
        for player, finder in self._finders.items():
            finder.tick([each for each in self.tributes.values() if self._are_rivals(player, each)])
        self._ticks += 1
        if self._ticks % TICKS_PER_SECOND == 0 and not (
            self._is_checking_positions or self.is_over
        ):
            self._host.start_job(self._check_positions)
        if self._ticks % PATROL_TICKS == 0 and self.control.protection:
            self._host.start_job(self.control.protection.patrol)

    async def finish(self, tributes: Sequence[Bridge]) -> None:
        """Follows the last tick, and comes before the world is tidied."""
        await self.chests.when_filled()
        if self.control.protection:
            await self.control.protection.end_patrols()
            await gatherResults([player.sync() for player in tributes])
            await self.chests.mark()

    # Called by a tribute's bridge

    async def permits(self, player: Bridge, act: Act) -> bool:
        if not player.state.has_snapshot:  # they still carry their own things
            return False
        if not isinstance(act, UseItem):
            point = act.position.center
            is_near = point.distance(player.state.position) <= MOST_REACH
            if not is_near or self.control.border.square.beyond(point) > 1:
                return False
        try:
            if self._clicks:
                return await self._clicks.permits(player, act) and player.round is self
            if not isinstance(act, UseItem):
                await self.chests.check(act)
            if isinstance(act, Dig):
                self._check_digging_under(player, act.position)
        except Refused as refusal:
            self._host.tell(player.uuid, refusal.reason)
            return False
        except BackendError as error:
            self._host.fail(error)
            return False
        return player.round is self

    def may_attack(self, player: Bridge, entity_id: int) -> bool:
        if self._clicks and entity_id not in self._by_entity:
            self._clicks.explain(player)
            return False
        return True

    def clicked_in_window(self, player: Bridge) -> None:
        if self._clicks:
            self._clicks.clicked_in_window(player)

    def used_item(self, player: Bridge, off_hand: bool) -> None:
        slot = player.state.slot_of(off_hand)
        self._host.start_job(lambda: self._power_ups.try_using(player, slot))

    def hurt(self, player: Bridge, amount: float) -> None:
        entity_id = player.state.take_last_attacker()
        attacker = None if entity_id is None else self._by_entity.get(entity_id)
        if attacker and attacker != player.uuid:
            self.room.report(
                events.Damaged(self._public(player.uuid), self._public(attacker), amount)
            )

    def died(self, player: Bridge) -> None:
        death = self.death_of(player, player.state.cause)
        self.remove_tribute(player)
        where = death.position.above(1) if death.position.y > MIN_Y else None
        self._host.enqueue(lambda: self.control.make_spectator(player, where))
        if self.is_released:
            self.room.report(death)
        else:
            self._early_deaths.append(death)

    def _report_power_up(self, player: Bridge, power_up: str) -> None:
        self.room.report(backend.PowerUpUsed(self._public(player.uuid), power_up))

    def _are_rivals(self, one: Bridge, other: Bridge) -> bool:
        team = self.teams.get(one.uuid)
        return one is not other and (team is None or team != self.teams.get(other.uuid))

    def _check_digging_under(self, digger: Bridge, block: BlockPos) -> None:
        """Digging the ground from under someone is an attack. Raises Refused."""
        for other in self.tributes.values():
            x, height, z = other.state.position - block.floor
            if other is digger or max(abs(x), abs(z)) >= FOOTING or not 0 < height <= 1.5:
                continue
            if not (self.control.allows_pvp and self._are_rivals(digger, other)):
                raise Refused("blocks.no_breaking")
            other.state.blame(digger.state.id)

    async def _check_positions(self) -> None:
        """Once a second: who is outside the border, and who is near whom."""
        self._is_checking_positions = True
        try:
            damage = self._rules.border.damage
            for player in list(self.tributes.values()):
                is_outside = (
                    self.control.border.square.beyond(player.state.position) > BORDER_MARGIN
                )
                if damage and is_outside and self._is_fighting(player):
                    await self._console.run(commands.hurt_by_border(player.name, damage))
            await self._report_sightings()
        finally:
            self._is_checking_positions = False

    async def _report_sightings(self) -> None:
        positions = {
            self._public(uuid): player.state.position
            for uuid, player in self.tributes.items()
            if self._is_fighting(player) and not player.state.is_invisible
        }
        pairs = {}
        for pair, is_asked in near_pairs(positions, lambda one, other: True).items():
            between = _blocks_between(*(positions[each].above(EYE_HEIGHT) for each in pair))
            pairs[pair] = is_asked and await self._console.test(commands.all_open(between))
        self.room.report(events.Sighted(positions, pairs))

    def _is_fighting(self, player: Bridge) -> bool:
        is_on = not (self.is_over or self.is_paused)
        return is_on and player.round is self and not player.lock.is_frozen


def _blocks_between(one: Vec3, other: Vec3) -> set[BlockPos]:
    steps = round(one.distance(other)) + 1
    return {(one + (other - one) * (step / steps)).block for step in range(steps + 1)}
