"""Where a round's items come from: chests, refills and supply drops."""

from collections.abc import Iterator
from random import Random

from hungergames.api import Arena, BlockPos, GameSettings, Message, Vec3, events, to_ticks
from hungergames.games.hunger.timetable import Timetable

CHEST_SLOTS = 27
DROP_MARGIN = 0.8  # of the border's next size


class Supplies:
    def __init__(self, arena: Arena, settings: GameSettings) -> None:
        self._arena = arena
        self._seed = arena.random.getrandbits(64) if settings.seed is None else settings.seed
        self._refill_times = {to_ticks(time) for time in settings.refills}
        self._drop_times = {to_ticks(time) for time in settings.supply_drops}
        self._refills = 0
        self._filled = set(arena.world.stocked_chests)  # since the last refill
        self._never_filled: set[BlockPos] = set()  # players' own, and drops that have been opened
        self._drops: set[BlockPos] = set()
        arena.on(self._placed)
        arena.on(self._opened)
        arena.on(self._landed)

    def act(self, timetable: Timetable) -> None:
        arena = self._arena
        if arena.tick in self._refill_times:
            self.refill()
        if arena.tick in self._drop_times:
            reach = timetable.next_border_size / 2 * DROP_MARGIN
            x, z = (arena.random.uniform(-reach, reach) for _ in "xz")
            arena.world.drop_supplies(arena.world.center + Vec3(x, 0.0, z))

    def upcoming(self, now: int) -> Iterator[tuple[int, str]]:
        yield from ((tick, "refill") for tick in self._refill_times if tick > now)
        yield from ((tick, "supply_drop") for tick in self._drop_times if tick > now)

    def refill(self) -> None:
        self._refills += 1
        self._filled.clear()
        self._arena.announce(Message("round.refilled"))
        self._arena.play_sound("block.chest.open")

    def _placed(self, event: events.ChestPlaced) -> None:
        self._never_filled.add(event.position)
        self._drops.discard(event.position)

    def _landed(self, event: events.SuppliesLanded) -> None:
        self._never_filled.discard(event.position)
        self._filled.discard(event.position)
        self._drops.add(event.position)
        x, y, z = event.position
        self._arena.announce(Message("round.supply_drop", x=x, y=y, z=z))
        self._arena.play_sound("entity.firework_rocket.twinkle_far")

    def _opened(self, event: events.ChestOpened) -> None:
        world, loot = self._arena.world, self._arena.loot
        fresh = sorted(set(event.halves) - self._filled - self._never_filled)
        if not fresh:
            return
        self._filled.update(fresh)
        drops = self._drops.intersection(fresh)
        self._never_filled |= drops
        table = loot.table_for(
            fresh, world.center, event.block, self._refills, bool(drops), world.chest_tiers
        )
        # Seeded by place, so that `seed` fixes the loot in whatever order chests are opened.
        random = Random(f"{self._seed} {tuple(fresh[0])} {self._refills}")
        slots = loot.tables[table].roll(random, CHEST_SLOTS * len(fresh))
        for index, position in enumerate(fresh):
            world.fill_chest(position, slots[index * CHEST_SLOTS :][:CHEST_SLOTS])
