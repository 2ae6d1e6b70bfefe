"""Plugins and several arenas, as clients see them."""

import shutil
from math import floor

from tests.e2e.harness.server import ROOT
from tests.web.discord import Discord

SIDES = (-0.3, 0.3)  # of a player's body
FAIR = """
from hungergames.api import *

class Settings(GameOptions):
    countdown: Seconds = 0

plugin = Plugin("fair", Settings)

def draw(settings):
    map = MapBuilder()
    map.disc((0, 63, 0), 10, "stone")
    map.add_spawn((0, 64, 0))
    return map

@plugin.game(map=draw, players=(1, 4))
async def fair(arena, settings):
    world = arena.world
    world.set_weather("thunder")
    world.set_time(18)
    bar = arena.show_bar("Fair", 0.5, "red")
    sign = world.spawn_hologram(Vec3(0, 66, 3), "Welcome", styled("&6to the fair"))
    world.spawn_prop("gold_block", Vec3(4, 64, 4))
    world.strike_lightning(Vec3(-8, 64, 0))
    world.show_particles("flame", Vec3(0, 65, 0), 5)

    def buy(player):
        player.give("diamond_sword")
        sign.set_lines("Sold")
        bar.update("Fight", 1)
        wolf = world.spawn_mob("wolf", Vec3(0.5, 64, -7), name="Rex", health=1, damage=1)
        wolf.chase(player)

    def shop(player):
        sword = Button(item("diamond_sword", name="Sword"), lambda: buy(player))
        player.open_menu(Menu("Shop", {4: sword}))

    world.spawn_npc(Vec3(2.5, 64, 0.5), kind="villager", name="Shop", on_click=shop)
    world.spawn_npc(Vec3(-2.5, 64, 0.5), skin="alex")
    death = await arena.next(events.MobDied)
    return arena.won_by(death.killer)
"""


def install(server, **plugins):
    (folder := server.config / "plugins").mkdir(parents=True)
    for name, code in plugins.items():
        if code:
            (folder / f"{name}.py").write_text(code)
        else:
            shutil.copy(ROOT / "examples" / f"{name}.py", folder)


def block_at(bot, place):
    return bot.run("bot.blockAt(vec(place))?.name", place=place)


def test_all_that_a_plugin_can_show_reaches_both_clients(server):
    install(server, fair=FAIR)
    server.start()
    for join in (server.bot, server.strict):
        bot = join("Ann")
        server.console("game start fair")
        bot.until("bot.view.thunder === 1 && bot.view.time % 24000 === 12000")
        bot.until("bot.view.bossBars[0]?.title === 'Fair'")
        bot.sees(text="Welcome\nto the fair")
        bot.right_click(bot.sees(kind="villager", name="Shop"))
        bot.until("bot.view.window?.title === 'Shop'")
        bot.click(4)
        bot.sees(text="Sold")
        bot.until("bot.view.bossBars[0].title === 'Fight' && (bot.health ?? bot.level.health) < 20")
        bot.attack(bot.sees(kind="wolf", name="Rex"))
        bot.hears("Ann.*w(on|ins)")
        shown = [each["id"] for each in bot.view["entities"]]
        server.console("hg end")
        bot.until("!bot.view.bossBars.length && !bot.view.rain")
        bot.until("!bot.view.entities.some(each => shown.includes(each.id))", shown=shown)
        bot.leave()
        server.logs("Ann left")
    assert len(server.stored("SELECT * FROM rounds WHERE outcome = 'win'", rows=2)) == 2


def test_spleef_and_hunger_games_run_side_by_side_and_nothing_leaks(server):
    install(server, spleef=None)
    with Discord() as discord:
        server.start(
            server={"discord_webhook": discord.url},
            game={"max_arenas": 3, "max_tributes": 2},
            spleef={"floors": 1, "radius": 5, "countdown": 1},
        )
        ann, al = server.bot("Ann"), server.strict("Al")
        server.start_round(ann, al)
        bob, bo = server.bot("Bob"), server.strict("Bo", "1.21.11")
        server.start_round(bob, bo)
        cy, cleo = server.bot("Cy"), server.bot("Cleo")
        server.console("game start spleef")
        cy.until("bot.heldItem?.name === 'diamond_shovel'")
        idle = server.bot("Idle")
        rooms = {ann: ["Al", "Ann"], bob: ["Bo", "Bob"], cy: ["Cleo", "Cy"], idle: ["Idle"]}

        for bot, x in ((ann, 0.5), (al, 2.5), (bob, 0.5), (bo, 2.5)):
            server.teleport(bot, x, 64, 20.5)
        ann.run("bot.dig(bot.blockAt(vec([0, 63, 22])))")
        ann.sees(kind="item")
        for bot, names in rooms.items():
            bot.say(f"hello from {bot.name}")
            bot.hears(f"hello from {bot.name}")
            assert bot.run("Object.keys(bot.players).sort()") == names
        for bot, names in rooms.items():
            assert bot.run("bot.heard.filter(line => line.includes('hello')).length") == 1
            seen = [each["name"] for each in bot.view["entities"] if each["kind"] == "player"]
            assert len(seen) == len(names) - 1
        assert [block_at(bot, (0, 63, 22)) for bot in (ann, bob)] == ["air", "grass_block"]
        assert not any(each["kind"] == "item" for each in bob.view["entities"])
        assert (block_at(cy, (0, 64, 0)), block_at(cy, (0, 63, 0))) == ("snow_block", "air")

        server.console("hg pause")
        server.logs("#1 Hunger Games.*#3 Spleef")
        server.console("hg remove Bo")
        assert discord.next_text().startswith("**Bob** won!")
        x, _, z = cleo.position
        server.teleport(cy, 0.5, 65, 0.5)
        cy.run("bot.digTime = () => 100")  # mineflayer cannot read an enchanted tool
        for corner in {(floor(x + dx), 64, floor(z + dz)) for dx in SIDES for dz in SIDES}:
            cy.run("bot.dig(bot.blockAt(vec(corner)))", corner=corner)
        assert discord.next_text().startswith("**Cy** won!")
        bob.until("bot.players.Idle")
        assert block_at(ann, (0, 63, 22)) == "air"
        assert not ann.run("bot.heard.some(line => /Bob.*w(on|ins)|Cy.*w(on|ins)/.test(line))")
        server.console("hg remove Al")
        assert discord.next_text().startswith("**Ann** won!")
    sql = """SELECT mode, p.name, kills FROM rounds r JOIN round_players rp ON rp.round_id = r.id
        JOIN players p ON p.uuid = rp.player_uuid WHERE placement = 1 ORDER BY r.id"""
    winners = [tuple(row.values()) for row in server.stored(sql, rows=3)]
    assert winners == [("hunger_games", "Ann", 0), ("hunger_games", "Bob", 0), ("spleef", "Cy", 1)]


def test_a_dead_player_sends_a_gift_by_parachute(server):
    install(server, sponsors=None)
    server.start(sponsors={"feast_at": 1})
    ann, bob, cy = server.bot("Ann"), server.bot("Bob"), server.strict("Cy")
    server.start_round(ann, bob, cy)
    bob.hears("The feast is served")
    server.console("hg remove Ann")
    ann.hears("/sponsor")
    ann.say("/sponsor Bob")
    ann.until("bot.view.window?.title === 'A gift for Bob'")
    ann.click(0)
    cy.sees(kind="block_display")
    bob.until("bot.inventory.items().some(each => each.name === 'golden_apple')")
