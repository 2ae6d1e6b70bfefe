"""Wherever a game or a command puts a player, they arrive safely and stay."""

from itertools import combinations, product

import pytest

from hungergames.core.geometry import ZERO, BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.results import Outcome, RoundEnded
from hungergames.vanilla import blocks
from hungergames.world import collision, movement, placing
from hungergames.world.combat import explosions
from hungergames.world.happenings import Pushed
from hungergames.world.items import using
from tests.app.kit import Rig

FAR = Vec3(60.5, 64.0, 0.5)
HELD_TICKS = 102  # the deathmatch's countdown


class Match(Rig):
    def __init__(self, folder, **game):
        super().__init__(folder, deathmatch={"warning": 0}, **game)
        self.results = []
        self.server.hub.context.record = self.results.append
        self.people = [self.join(name) for name in ("Alice", "Bob", "Carol")]
        self.alice, self.bob, self.carol = self.players = [each.player for each in self.people]
        self.tick(2)
        self.start_round()

    def put(self, player, position, yaw=0.0, pitch=0.0):
        player.relocate(Location(position, yaw, pitch))
        self.tick(2)

    def use(self, player, item):
        player.inventory[EquipmentSlot.MAIN_HAND] = ItemStack(item)
        using.use(player, EquipmentSlot.MAIN_HAND)

    def deathmatch(self):
        self.run("hg deathmatch")
        self.tick(2)
        assert self.level.is_paused


@pytest.fixture
def match(tmp_path):
    return Match(tmp_path)


def build(level, at, state, across, heights, hollow=-1):
    x, y, z = at.block
    for east, up, south in product(range(-across, across + 1), heights, range(-across, across + 1)):
        if max(abs(east), abs(south)) > hollow:
            level.set_state(BlockPos(x + east, y + up, z + south), blocks.state(state))


def win(match):
    match.run("hg remove Bob")
    match.run("hg remove Carol")
    match.tick(62)


MOVES = {
    "deathmatch": Match.deathmatch,
    "tp": lambda match: match.run("tp Alice 50 64 10"),
    "podium": win,
    "revival": lambda match: (match.run("hg remove Alice"), match.run("hg add Alice")),
}


@pytest.mark.parametrize("move", MOVES)
def test_a_pearl_does_not_fetch_back_one_who_was_moved(tmp_path, move):
    match = Match(tmp_path, results_time=20)
    match.put(match.alice, FAR, pitch=-90)
    match.use(match.alice, "ender_pearl")
    match.tick(5)
    MOVES[move](match)
    placed = match.alice.position
    match.tick(HELD_TICKS + 100)
    assert placed != FAR
    assert (match.alice.position, match.alice.vitals.health) == (placed, 20)


@pytest.mark.parametrize("moved", ["Alice", "Bob"])
def test_a_fishing_line_snaps_when_either_end_is_moved(match, moved):
    match.put(match.alice, FAR)
    match.put(match.bob, FAR + Vec3(0, 0, 3))
    match.use(match.alice, "fishing_rod")
    match.tick(6)
    assert match.alice.fight.bobber.hooked is match.bob
    match.run(f"tp {moved} 60 64 25")
    match.tick()
    using.use(match.alice, EquipmentSlot.MAIN_HAND)
    assert match.bob.velocity == ZERO


def test_knockback_and_a_fall_do_not_follow_a_teleport(match):
    match.alice.push(Vec3(3.0, 2.0, 0.0))
    match.alice.vitals.fall_distance = 50
    match.run("tp Alice 60 64 0")
    assert not any(isinstance(each, Pushed) for each in match.alice.notices)
    match.tick()
    match.people[0].move(63.5, 66, 0.5)
    match.tick()
    assert (match.alice.position, match.alice.vitals.health) == (FAR, 20)


@pytest.mark.parametrize("threat", ["tnt", "arrow", "potion"])
def test_nothing_that_was_in_flight_lands_on_the_deathmatch(match, threat):
    spot = match.alice.position
    match.put(match.alice, spot, pitch=-90)
    if threat == "tnt":
        explosions.prime(match.level, spot.block, match.bob)
    elif threat == "arrow":
        match.alice.inventory.add(ItemStack("arrow"))
        match.alice.inventory.swap_hands()
        match.use(match.alice, "bow")
        match.tick(20)
        using.release(match.alice)
    else:
        match.use(match.alice, "splash_potion")
    assert match.level.entities
    match.deathmatch()
    assert not match.level.entities


def test_lit_tnt_does_not_blow_up_the_podium(tmp_path):
    match = Match(tmp_path, results_time=20)
    explosions.prime(match.level, match.level.map.center._replace(z=2), match.bob)
    win(match)
    built = dict(match.level.revisions)
    match.tick(40)
    assert (match.alice.position.y, match.level.revisions) == (67, built)


SPOILERS = {
    "a shaft to the void": lambda level, at: build(level, at, "air", 1, range(-128, 0)),
    "a pit": lambda level, at: build(level, at, "air", 2, range(-3, 0)),
    "a moat": lambda level, at: build(level, at, "air", 5, range(-3, 0), hollow=2),
    "a pillar": lambda level, at: build(level, at, "stone", 0, range(30)),
    "a cell": lambda level, at: build(level, at, "obsidian", 1, range(3), hollow=0),
    "a pen": lambda level, at: build(level, at, "oak_fence", 4, [0], hollow=3),
    "fire": lambda level, at: build(level, at, "fire", 1, [0]),
    "a ring of fire": lambda level, at: build(level, at, "fire", 3, [0], hollow=2),
    "magma": lambda level, at: build(level, at, "magma_block", 1, [-1]),
    "cobwebs": lambda level, at: build(level, at, "cobweb", 1, [0, 1]),
    "a hatch": lambda level, at: build(level, at, "oak_trapdoor[half=top]", 1, [-1]),
    "a mine": lambda level, at: (
        build(level, at, "tnt", 0, [-2]),
        build(level, at, "stone_pressure_plate", 0, [0]),
    ),
}
SPOILT_WITHIN = {
    "a pit": 2,
    "a moat": 5,
    "a pillar": 0,
    "a pen": 4,
    "a ring of fire": 3,
    "a mine": 0,
}


def assert_clear_of(level, player, spoilt, spoiler):
    x, y, z = here = player.position.block
    within = SPOILT_WITHIN.get(spoiler, 1)
    assert all(max(abs(x - at.block.x), abs(z - at.block.z)) > within for at in spoilt), here
    assert level.state_at(x, y - 1, z).is_full and collision.is_free(level, player.box)
    assert y == 64 and level.border.contains(player.position, level.now)


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_the_deathmatch_avoids_spoilt_ground(match, spoiler):
    spots = [each.position for each in match.players]
    for player, spot in zip(match.players, spots, strict=True):
        match.put(player, FAR)
        SPOILERS[spoiler](match.level, spot)
    match.deathmatch()
    match.tick(HELD_TICKS + 20)
    for player in match.players:
        assert_clear_of(match.level, player, spots, spoiler)
        assert player.vitals.health == 20


@pytest.mark.parametrize("spoiler", ["a shaft to the void", "a cell", "fire", "lit TNT"])
def test_so_does_a_revival(match, spoiler):
    match.run("hg remove Alice")
    spot = placing.late_spawn(match.level).position
    if spoiler == "lit TNT":
        explosions.prime(match.level, spot.block, None)
        build(match.level, FAR, "stone", 0, [0])
    else:
        SPOILERS[spoiler](match.level, spot)
    match.run("hg add Alice")
    match.tick(85)
    assert_clear_of(match.level, match.alice, [spot], spoiler)
    assert match.alice.vitals.health == 20


def test_with_the_whole_ring_dug_away_the_ground_is_put_back(match):
    for player in match.players:
        match.put(player, FAR)
    build(match.level, match.level.map.center.floor, "air", 33, range(-6, 2))
    match.deathmatch()
    for player in match.players:
        assert_clear_of(match.level, player, [], None)
    assert all(a.position.distance(b.position) >= 1 for a, b in combinations(match.players, 2))


def test_a_lobby_that_staff_have_dug_up_still_has_a_floor_to_arrive_on(match):
    lobby = match.world.lobby
    build(lobby, lobby.map.spawn.position, "air", 4, range(-30, 0))
    match.run("hg end")
    for player in match.players:
        assert lobby.state_at(*player.position.above(-1).block).is_full


def test_a_zombie_does_not_rise_over_a_hole(tmp_path):
    (tmp_path / "zombies.yml").write_text("{build_time: 1, zombies: {respawn_time: 1}}")
    rig = Rig(tmp_path)
    players = [rig.join(name).player for name in ("Alice", "Bob")]
    rig.run("zombieevent")
    while not rig.round.rules_for().pvp:
        rig.tick()
    world, [zombie] = rig.round.world, [p for p in players if p.public.team == "Zombies"]
    lairs = [each.position for each in world.circle(12, world.border_size / 2 - 3)]
    for lair in lairs:
        SPOILERS["a shaft to the void"](rig.level, lair)
    zombie.public.kill()
    while zombie.is_spectator:
        rig.tick()
    assert_clear_of(rig.level, zombie, lairs, "a shaft to the void")


def leap(match, height):
    """Alice is in the air, heading south, and has fallen 20 blocks."""
    match.put(match.alice, FAR.above(height))
    movement.move(match.alice, match.alice.position + Vec3(0.0, -0.5, 0.3), None, False)
    match.alice.vitals.fall_distance = 20
    return match.alice.position


def test_a_pause_neither_ends_a_fall_nor_cuts_a_leap_short(match):
    alice, held_at = match.alice, leap(match, 10)
    match.run("hg pause")
    for _ in range(5):  # a client that takes no notice of its gravity
        match.tick()
        movement.move(alice, held_at.above(-0.3), None, False)
    assert alice.position == held_at
    match.run("hg resume")
    [push] = [each.velocity for each in alice.notices if isinstance(each, Pushed)]
    assert push == pytest.approx((0, -0.58 * 0.98, 0.3 * 0.91))
    match.tick()
    movement.move(alice, held_at + push, None, False)
    assert alice.position == held_at + push
    movement.move(alice, alice.position._replace(y=64.0), None, True)
    assert alice.is_spectator


def test_a_pause_saves_up_no_moves(match):
    match.put(match.alice, FAR)
    match.run("hg pause")
    match.alice.set_clock(lambda clock=match.alice.motion.lag.real_ticks: clock() + 200)
    match.run("hg resume")
    for _ in range(50):
        movement.move(match.alice, match.alice.position + Vec3(0, 0, 0.2), None, True)
    assert match.alice.position.z < 2


def test_logging_in_again_in_mid_air_keeps_the_flight_and_the_fall(match):
    leap(match, 30)
    match.people[0].hang_up()
    match.tick(2)
    match.join("Alice")
    [push] = [each.velocity for each in match.alice.notices if isinstance(each, Pushed)]
    assert (push.z > 0.15, push.y < -0.5, match.alice.vitals.fall_distance > 20) == (True,) * 3


@pytest.mark.parametrize(("height", "wins"), [(40, False), (2, True)])
def test_nobody_wins_by_hanging_over_a_deadly_drop(match, height, wins):
    match.put(match.alice, FAR.above(height))
    match.people[0].keep_up = lambda: None  # her link stalls
    match.tick(100)
    match.run("hg remove Bob")
    match.run("hg remove Carol")
    match.tick(5)
    assert match.server.hub.arenas[0].is_decided == wins
    match.people[0].hang_up()
    match.tick(5)
    [ended] = [each for each in match.results if isinstance(each, RoundEnded)]
    assert ended.outcome == (Outcome.WIN if wins else Outcome.DRAW)


def test_a_client_that_answers_keep_alives_is_not_stalled(match):
    match.put(match.alice, FAR.above(10))
    match.tick(70)
    assert match.alice.vitals.health == 20
    match.people[0].connection.keep_alives_answered += 1
    match.tick(2)
    assert (match.alice.position, match.alice.vitals.health) == (FAR, 13)


@pytest.mark.parametrize(("action", "arrows_left"), [(6, 4), (7, 5)], ids=["release", "cancel"])
def test_a_bow_shoots_when_it_is_released_and_not_when_the_draw_is_cancelled(
    match, action, arrows_left
):
    match.alice.inventory[EquipmentSlot.OFF_HAND] = ItemStack("arrow", 5)
    match.use(match.alice, "bow")
    match.tick(20)
    match.people[0].act(action)
    match.tick()
    assert match.alice.using is None
    assert match.alice.inventory[EquipmentSlot.OFF_HAND].count == arrows_left
