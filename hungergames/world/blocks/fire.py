"""Fire: lighting it, and how it spreads and burns out.

Only a fire that was lit in the round does so: the map's own stay as they are. All that one fire
lights belongs to whoever lit it.
"""

from itertools import product

from hungergames.api import events
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.world.blocks import breaking, rights, sounds, support, updates
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.flammability import flammability_of
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import NEIGHBOURS, is_set
from hungergames.world.blocks.table import one_of
from hungergames.world.blocks.ticks import SEARCH, BlockTicks
from hungergames.world.combat import explosions
from hungergames.world.items import equipment
from hungergames.world.state import Level, Player

LIGHTERS = ("flint_and_steel", "fire_charge")
DELAYS = range(30, 40)
LAST_AGE_WITHOUT_FUEL, LAST_AGE = 4, 15
SPREAD_BONUS = 40 + 2 * 7  # at normal difficulty
BEST_ODDS = 3  # of spreading, for a new fire and the driest fuel
MEAN_TICKS_TO_SPARK = 16**3 / 3  # vanilla's random ticks

_is_candle_or_campfire = one_of("#campfires #candles #candle_cakes")
# Where a fire can spread to, and the number that its odds there are out of.
_SPREAD_TARGETS = tuple(
    ((x, y, z), 100 * max(y, 1))
    for x, y, z in product((-1, 0, 1), range(-1, 5), (-1, 0, 1))
    if x or y or z
)


def light(click: Click) -> bool:
    if click.state.name == "tnt" and not click.skips_block:
        _light_tnt(click)
    else:
        _light_block(click)
    return True


def _light_block(click: Click) -> None:
    """Lights the campfire or candle that was clicked, or else a fire beside the block."""
    player, level = click.player, click.player.level
    position = click.position if _can_be_lit(click.state) else click.position.beside(click.face)
    if not (position == click.position or _has_room(level, position)):
        return
    if not rights.may_place(player, position, blocks.state("fire").block):
        return
    if not rights.listeners_allow(events.Placing, player, position, blocks.state("fire").block):
        return
    pitch = level.random.uniform(0.8, 1.2)
    if _is_charge(click):
        sounds.play(level, position, "item.firecharge.use", 1.0, pitch)
    else:
        sounds.play(level, position, "item.flintandsteel.use", 1.0, pitch, player)
    _wear_lighter(click)
    _light(level, position, player, age=0)
    level.placers[position] = player


def _light_tnt(click: Click) -> None:
    if rights.spares_others(click.player, {click.position: blocks.state("air")}):
        _wear_lighter(click)
        explosions.prime(click.player.level, click.position, click.player)


def _can_be_lit(state: BlockState) -> bool:
    return _is_candle_or_campfire(state.block) and not is_set(state, "lit") and not state.has_water


def ignite(level: Level, position: BlockPos, by: Player | None, age: int = 0) -> bool:
    """Sets fire to a place without anyone's click, if the level's rules allow fire there."""
    is_allowed = level.rules.may_place("fire") and not level.system(BlockTicks).is_preserved
    has_room = _has_room(level, position) or _can_be_lit(level.states[position])
    if not (is_allowed and has_room and rights.is_inside_border(level, position)):
        return False
    _light(level, position, by, age)
    return True


def schedule_lava_spark(level: Level, lava: BlockPos) -> None:
    """Lava sets fire to what is near it, at random times."""
    ticks = level.system(BlockTicks)
    if not ticks.is_scheduled(lava, _spark):
        wait = round(level.random.expovariate(1 / MEAN_TICKS_TO_SPARK))
        ticks.schedule(lava, 1 + wait, _spark, level.placers.get(lava))


def update_shape(level: Level, position: BlockPos, _: Player | None) -> Changes:
    """Without a floor, it shows on the sides that burn."""
    state, wanted = level.states[position], _fire_among(level.around(position))
    if wanted.block is state.block:
        wanted = wanted.changed(age=state.properties["age"])
    return {} if wanted is state else {position: wanted}


def _light(level: Level, position: BlockPos, by: Player | None, age: int) -> None:
    there = level.states[position]
    state = _fire_among(level.around(position)) if there.is_air else there.changed(lit="true")
    updates.change(level, {position: state}, by, is_placed=True)
    if level.states[position].name == "fire":
        level.block_data[position] = age  # no client draws it, so it is not worth a block update
        level.system(BlockTicks).schedule(position, level.random.choice(DELAYS), _burn, by)


def _burn(level: Level, position: BlockPos, by: Player | None) -> None:
    ticks, random = level.system(BlockTicks), level.random
    age, below = level.block_data.get(position, 0), level.states[position.beside(Face.down)]
    level.block_data[position] = min(age + random.randrange(3) // 2, LAST_AGE)
    has_fuel = bool(_ignite_odds_at(level, position))
    if has_fuel:
        is_burnt_out = age == LAST_AGE and random.randrange(4) == 0 and not flammability_of(below)
    else:
        is_burnt_out = age >= LAST_AGE_WITHOUT_FUEL
    if is_burnt_out and "infiniburn_overworld" not in below.block.tags:
        updates.change(level, {position: blocks.state("air")}, by)
        return
    ticks.schedule(position, random.choice(DELAYS), _burn, by)
    if has_fuel and not ticks.is_preserved:
        ticks.spend(SEARCH)
        owner = level.placers.get(position, by)
        _burn_neighbours(level, position, age, owner)
        _spread(level, position, age, owner)


def _burn_neighbours(level: Level, fire: BlockPos, age: int, by: Player | None) -> None:
    random, (x, y, z) = level.random, fire
    for dx, dy, dz in NEIGHBOURS:
        state = level.states[x + dx, y + dy, z + dz]
        odds = flammability_of(state)
        if not odds or random.randrange(250 if dy else 300) >= odds.burn_odds:
            continue
        position = BlockPos(x + dx, y + dy, z + dz)
        if not rights.is_inside_border(level, position):
            continue
        if state.name == "tnt":
            explosions.prime(level, position, by)
        elif level.rules.may_dig(state.name):
            breaking.destroy(level, position, 0.0, by)
        if random.randrange(age + 10) < 5:
            ignite(level, position, by, _next_age(level, age))


def _spread(level: Level, fire: BlockPos, age: int, by: Player | None) -> None:
    roll = level.random.random
    for step, out_of in _SPREAD_TARGETS:
        # Rolled first, since nearly every roll fails, and then the block need not be read.
        if (rolled := int(roll() * out_of)) <= BEST_ODDS and level.states[fire + step].is_air:
            base = _ignite_odds_at(level, fire + step)
            if base and (odds := (base + SPREAD_BONUS) // (age + 30)) and rolled <= odds:
                ignite(level, fire + step, by, _next_age(level, age))


def _spark(level: Level, lava: BlockPos, by: Player | None) -> None:
    random, place = level.random, lava
    schedule_lava_spark(level, lava)
    rises = random.randrange(3)
    for _ in range(rises):
        place += random.randint(-1, 1), 1, random.randint(-1, 1)
        if level.states[place].is_air and _ignite_odds_at(level, place):
            ignite(level, place, by)
            return
        if "blocks_motion" in level.states[place].block.tags:
            return
    for _ in range(0 if rises else 3):
        place = lava + (random.randint(-1, 1), 0, random.randint(-1, 1))  # noqa: RUF005
        if flammability_of(level.states[place]):
            ignite(level, place.beside(Face.up), by)


def _next_age(level: Level, age: int) -> int:
    return min(age + level.random.randrange(5) // 4, LAST_AGE)


def _ignite_odds_at(level: Level, position: BlockPos) -> int:
    """Those of the most flammable block beside it. What may not be broken feeds no fire."""
    states, (x, y, z), best = level.states, position, 0
    for dx, dy, dz in NEIGHBOURS:
        state = states[x + dx, y + dy, z + dz]
        odds = flammability_of(state)
        if odds and (state.name == "tnt" or level.rules.may_dig(state.name)):
            best = max(best, odds.ignite_odds)
    return best


def _has_room(level: Level, position: BlockPos) -> bool:
    is_free = level.states[position].is_air and MIN_Y <= position.y <= MAX_Y
    return is_free and support.is_supported(blocks.state("fire"), level.around(position))


def _fire_among(neighbour: Neighbour) -> BlockState:
    below = neighbour(Face.down)
    if "soul_fire_base_blocks" in below.block.tags:
        return blocks.state("soul_fire")
    if support.is_sturdy(neighbour, Face.down) or flammability_of(below):
        return blocks.state("fire")
    sides = ",".join(f"{way.name}=true" for way in Face if flammability_of(neighbour(way)))
    return blocks.state(f"fire[{sides}]")


def _is_charge(click: Click) -> bool:
    return click.stack is not None and click.stack.item == "fire_charge"


def _wear_lighter(click: Click) -> None:
    if _is_charge(click):
        equipment.use_up(click.player, click.hand)
    else:
        equipment.wear(click.player, click.hand, 1)
