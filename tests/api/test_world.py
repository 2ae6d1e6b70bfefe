"""Blocks, mobs, NPCs, menus and items that a plugin adds."""

import pytest

from hungergames.api import (
    BlockBehaviour,
    BlockPos,
    Button,
    MapBuilder,
    Menu,
    Plugin,
    Refused,
    Vec3,
    events,
    item,
)
from hungergames.api.testing import play
from tests.api.kit import FLOOR, at, game_of, heard, started


@pytest.fixture
def round():
    return started()


def test_a_mob_walks_round_a_wall_and_up_a_step(round):
    world = round.arena.world
    world.set_block([(5, FLOOR + up, z) for up in (1, 2, 3) for z in range(-14, -5)], "stone")
    world.set_block((9, FLOOR + 1, -10), "stone")
    cow, goal = world.spawn_mob("cow", at(1, -10)), at(9, -10, FLOOR + 2)
    cow.walk_to(goal)
    round.until(lambda: not cow.is_walking, 20)
    assert cow.position.distance(goal) < 1


def test_a_mob_chases_a_player_and_bites_once_a_second(round):
    cy, bites = round.players[2], heard(round, events.Damaging)
    wolf = round.arena.world.spawn_mob("wolf", at(5, 15), damage=2)
    wolf.chase(cy)
    round.until(lambda: bites, 10)
    assert (bites[0].player, bites[0].mob, bites[0].amount) == (cy, wolf, 2)
    round.skip(0.9)
    assert len(bites) == 1
    round.until(lambda: not cy.is_alive, 60)
    assert any(line.startswith("Cy ") and "(2 left)" in line for line in round.chat_of(cy))


def test_a_mob_dies_of_blows_and_names_its_killer(round):
    ann, deaths = round.players[0], heard(round, events.MobDied)
    ann.give("diamond_sword")
    zombie = round.arena.world.spawn_mob("zombie", at(2, 0), health=10, damage=0)
    zombie.chase(ann)
    for health in (3, 0):
        round.skip(1.5)
        round.until(lambda: zombie.position.distance(ann.position) < 2.5, 5)
        round.attack(ann, zombie)
        assert zombie.health == health
    assert ([(each.mob, each.killer) for each in deaths], zombie.exists) == ([(zombie, ann)], False)


@pytest.mark.parametrize("harm", ["fall", "void", "lava", "blast", "lightning"])
def test_the_world_harms_a_mob(round, harm):
    world, place = round.arena.world, at(-12, -12)
    start = {"fall": place.above(8), "void": at(40, 40)}.get(harm, place)
    pig = world.spawn_mob("pig", start)
    if harm == "lava":
        world.set_block(place.block, "lava")
    elif harm == "blast":
        world.explode(place + Vec3(3, 0, 0))
    elif harm == "lightning":
        world.strike_lightning(place)
    round.until(lambda: pig.health < 10, 10)


def test_a_deadly_height_of_zero_counts_for_mobs_and_brings_the_dead_back_up(round):
    round.arena.allow(deadly_below=0)
    pig, cy = round.arena.world.spawn_mob("pig", at(40, 40, 2)), round.players[2]
    cy.teleport(at(50, 50, 2))
    round.until(lambda: not pig.health and cy.is_spectator, 1)
    assert pig.position.y > -2 and cy.position.y > FLOOR


def test_a_shot_hits_a_mob_and_not_the_player_just_behind_it(round):
    ann, bob, _ = round.players
    round.arena.allow(pvp=True)
    bob.teleport(at(0, 1.6))
    zombie = round.arena.world.spawn_mob("zombie", at(0, 1), damage=0)
    ann.give("wind_charge")
    round.look_at(ann, bob.eyes)
    round.use(ann)
    round.skip(0.1)
    assert (zombie.health < 20, bob.health) == (True, 20)


def test_a_pause_stops_a_mob(round):
    pig = round.arena.world.spawn_mob("pig", at(-5, -5))
    pig.walk_to(at(-15, -5))
    round.skip(1)
    round.command("hg pause")
    place = pig.position
    round.skip(2)
    assert pig.position == place != at(-5, -5)


def test_an_npc_answers_either_click_from_near_by_only(round):
    (ann, _, cy), clicks = round.players, []
    npc = round.arena.world.spawn_npc(at(2, 0), name="Shop", on_click=clicks.append)
    round.use_entity(cy, npc)
    round.use_entity(ann, npc)
    round.skip(1)
    round.attack(ann, npc)
    assert (clicks, npc.exists) == ([ann, ann], True)


def test_a_hologram_is_read_in_each_players_language():
    plugin = Plugin("mine")
    score = plugin.text("score", "{count} {count|point|points}", de="{count} Punkte")
    round = started(plugin=plugin)
    hologram = round.arena.world.spawn_hologram(at(0, 5), "Top", score(count=1))
    assert round.holograms_of(round.join("Dieter", "de_de")) == [["Top", "1 Punkte"]]
    assert round.holograms_of(round.join("Eva", "es_es")) == [["Top", "1 point"]]
    hologram.remove()
    assert round.holograms_of(round.players[0]) == []


def test_a_menu_gives_nothing_away_and_works_for_the_dead(round):
    ann, clicks = round.players[0], []
    stays = Button(item("diamond", name="Stay"), lambda: clicks.append("stay"), closes=False)
    menu = Menu(
        "Pick", {0: stays, 20: Button(item("stone", name="Go"), lambda: clicks.append("go"))}
    )
    ann.open_menu(menu)
    round.click_menu(ann, "Stay")
    assert (round.menu_of(ann), ann.items) == ({0: "Stay", 20: "Go"}, [])
    ann.kill()
    ann.open_menu(menu)
    round.skip(0.5)
    round.click_menu(ann, "Go")
    assert (clicks, round.menu_of(ann)) == (["stay", "go"], {})


def test_a_block_behaviour_hears_of_all_that_happens_to_it_until_its_phase_ends(round):
    (ann, *_), world, log = round.players, round.arena.world, []
    pad = BlockPos(-3, FLOOR, 0)

    class Pad(BlockBehaviour):
        def stepped_on(self, player, block):
            world.schedule_tick(block, 1)

        def ticked(self, block):
            log.append(("ticked", block))

        def used(self, player, block):
            log.append(("used", player))
            return True

        def broken(self, player, block):
            log.append(("broken", player))

    world.set_block(pad, "sand")
    with round.arena.phase(dig=True, place=True) as phase:
        phase.handle_blocks("#sand", Pad())
        ann.give("stone")
        round.use_block(ann, pad)
        ann.teleport(pad.floor.above(1))
        round.skip(0.5)
        ann.teleport(at(-1, 0))
        round.skip(1)
        round.dig(ann, pad)
    world.set_block(pad, "sand")
    round.use_block(ann, pad)
    assert log == [("used", ann), ("ticked", pad), ("broken", ann)]
    assert "stone" in [each.item for each in ann.items]


def test_an_item_from_loot_yml_works_cools_down_and_is_kept_if_it_refuses():
    plugin, uses = Plugin("mine"), []

    @plugin.item("wand", item("stick", name="Wand"), cooldown=2)
    def wand(arena, player):
        if player.is_sneaking or len(uses) == 2:
            raise Refused("It is spent.")
        uses.append(player)

    loot = {"kits": {"default": {"items": [{"item": "mine:wand", "amount": 3}]}}}
    round = play(plugin, files={"loot.yml": loot})
    ann = round.players[0]
    for wait in (0.5, 2, 2.5, 0):
        round.use(ann)
        round.skip(wait)
    assert (uses, ann.items, round.chat_of(ann)[-1]) == ([ann, ann], [wand], "It is spent.")


def test_a_plain_stick_is_not_the_plugins_item():
    plugin, uses = Plugin("mine"), []
    plugin.item("wand", "stick")(lambda arena, player: uses.append(player))
    round = started(plugin=plugin)
    round.players[0].give("stick")
    round.use(round.players[0])
    assert uses == []


def test_taking_a_floor_away_earns_the_kill_and_spares_a_team_mate():
    round = started(names=["Ann", "Bob", "Cy", "Di"], teams=["Red", "Blue"])
    ann, world = round.players[0], round.arena.world
    round.arena.allow(deadly_below=FLOOR - 5)
    for index, player in enumerate(round.players[1:]):
        player.teleport(at(5 * index, 10))
        world.set_block((5 * index, FLOOR - 1, 10), "air")
    round.skip(0.5)
    for index in range(3):
        world.set_block((5 * index, FLOOR, 10), "air", by=ann)
    round.finish(3)
    assert (ann.kills, [each.is_alive for each in round.winners]) == (2, [True, True])


def test_teams_start_and_respawn_at_their_own_spawns():
    def draw(_):
        map = MapBuilder()
        map.fill((-9, 9, -1), (9, 9, 1), "stone")
        map.add_spawn((-8, 10, 0), "West")
        map.add_spawn((8, 10, 0), "East")
        return map

    game = game_of(map=draw, teams=["West", "East"], join_late=True)
    round = play(game, ["Ann", "Bob", "Cy"], countdown=0)
    for move in (
        lambda: None,
        round.players[0].respawn,
        round.players[1].respawn,
        lambda: round.join("Di"),
    ):
        move()
        places = {(each.team, each.position.block) for each in round.arena.players}
        assert places == {("West", (-8, 10, 0)), ("East", (8, 10, 0))}
    with pytest.raises(ValueError, match="unknown team of a spawn 'West'"):
        play(game_of(map=draw, teams=["west", "East"]))


@pytest.mark.parametrize("overlap", [1e-12, 1e-6, 1e-4, 0.1])
def test_any_edge_that_holds_a_player_is_one_that_they_stand_on(round, overlap):
    ann = round.players[0]
    ann.teleport(Vec3(21.3 - overlap, FLOOR + 1, 0.5))
    round.disconnect(ann)
    round.skip(1)
    assert (ann.position.y, ann.standing_on) == (FLOOR + 1, [(20, FLOOR, 0)])


def test_a_bot_jumps_a_gap_at_which_it_stops_when_walking():
    async def steer(arena, bot):
        east = Vec3(1, 0, 0)
        bot.player.teleport(at(0, 9))
        while True:
            await arena.ticks()
            bot.look_at(bot.player.eyes + east)
            if not bot.walk(east, sprint=True) and bot.player.position.x < 9:
                bot.jump(east)

    round = play(game_of(bots=steer), bots=1, countdown=0)
    round.arena.world.set_block([(6, FLOOR - y, z) for y in (0, 1) for z in range(5, 14)], "air")
    [bot] = [each for each in round.arena.players if each.is_bot]
    round.until(lambda: bot.position.x > 15, 10)


@pytest.mark.parametrize(
    ("act", "advice"),
    [
        (lambda world, ann: world.set_block((0, 0, 0), "snow_blok"), "snow_block"),
        (lambda world, ann: world.spawn_mob("zomby", at(0, 0)), "zombie"),
        (lambda world, ann: world.play_sound("block.bell.us", at(0, 0)), "block.bell.use"),
        (lambda world, ann: world.show_particles("flam", at(0, 0)), "flame"),
        (lambda world, ann: world.set_weather("rainy"), "rain"),
        (lambda world, ann: ann.give("diamond_swrd"), "diamond_sword"),
        (lambda world, ann: ann.add_effect("sped", 1), "speed"),
        (lambda world, ann: ann.teleport(Vec3(0, float("nan"), 0)), "nan"),
        (lambda world, ann: ann.tell(3), "expected text"),
    ],
)
def test_what_a_client_could_not_take_is_refused_at_the_call(round, act, advice):
    with pytest.raises((ValueError, TypeError), match=advice):
        act(round.arena.world, round.players[0])


@pytest.mark.parametrize("act", ["look_at", "walk"])
def test_a_bot_is_not_steered_towards_nan(act):
    async def steer(arena, bot):
        getattr(bot, act)(Vec3(float("nan"), 0, 0))

    with pytest.raises(ValueError, match="not a place in the world"):
        play(game_of(bots=steer), bots=1, countdown=0)
