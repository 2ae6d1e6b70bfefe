"""By default, a round leaves the back end's world as it was."""

import shutil
from pathlib import Path

import pytest

from tests.e2e.harness.backend import Backend
from tests.e2e.test_proxy import DIAMONDS, TIDY, WORLD, fighting, gather

RELEASED_UNDO_FILE = Path(__file__).parents[1] / "proxy" / "first_release" / "backend-undo.json"
SMALL = {"spawn_radius": 5, "border": {"start_size": 24}}
TOOLS = ("tnt", "flint_and_steel", "lava_bucket", "oak_boat", "egg", "snowball", "bow", "stick")
FURNISH = """
    const { world } = bot
    world.setBlock([1, 64, 1], 'oak_door')
    world.setBlock([-1, 64, 1], 'lever')
    world.setBlock([0, 64, 2], 'chest')
    world.setBlock([2, 64, -2], 'chest')
    world.setBlock([2, 63, -2], 'hopper')
    world.setBlock([-2, 64, -2], 'trapped_chest')
    world.setBlock([0, 63, -8], 'hopper')
    world.setBlock([0, 63, 8], 'farmland')
    world.spawn('wolf', [1.5, 64, 0.5])
    world.spawn('villager', [0.5, 64, -1], { NoAI: 1, Invulnerable: 1, Tags: ['shop'] })
    world.spawn('item', [0.5, 64, 0.5], { Item: stack, Age: 100 })
    for (const at of [[0.5, 64, 6.5], [0.5, 64, 100.5]]) world.spawn('item_frame', at)
    world.spawn('armor_stand', [3.5, 64, 0.5])
    world.force('0,6')"""


def everything(backend):
    return backend.run(f"[{WORLD}(bot.world.state), bot.world.state.blocks]")


def put(backend, bot, *place):
    backend.command(f"teleport {bot.name} {' '.join(map(str, place))} 0 0")
    bot.until(
        "bot.ready && Math.hypot(bot.entity.position.x - x, bot.entity.position.z - z) < 0.1",
        x=place[0],
        z=place[2],
    )


def hold(bot, item):
    bot.until("bot.windows.inventory.some(stack => stack?.name === item)", item=item)
    bot.run("bot.windows.hold(item)", item=item)


def use(bot, item):
    hold(bot, item)
    bot.run("bot.entity.yaw = 0; return bot.act.use()")


@pytest.mark.parametrize(("version", "crashes"), [("26.4", False), ("1.21.11", True)])
def test_nothing_that_a_tribute_tries_leaves_a_trace(server, bot_host, version, crashes):
    backend = Backend(bot_host, version)
    backend.run(FURNISH, stack=DIAMONDS)
    backend.command("gamerule fire_spread_radius_around_player -1")
    before = everything(backend)
    kit = {"kits": {"default": {"items": [{"item": each} for each in TOOLS]}}}
    alice, bob = gather(server, backend, "Alice", "Bob", game=SMALL, loot=kit)
    server.start_round(alice, bob)
    backend.until("bot.world.state.rules.pvp")
    put(backend, alice, 0.5, 64, 0.5)

    alice.run("bot.act.useOn(vec([1, 64, 1]))")
    alice.hears("must leave it as it was")
    for block in ([-1, 64, 1], [-2, 64, -2], [2, 64, -2]):
        alice.run("bot.act.useOn(vec(block))", block=block)
    assert alice.run("bot.windows.open") is None
    alice.run("bot.act.dig(vec([1, 63, 0]), 0)")
    for item in ("tnt", "flint_and_steel"):
        hold(alice, item)
        alice.run("bot.act.useOn(vec([-1, 63, 0]))")
    backend.command("give Alice egg")  # the kit's has become a snowball
    spawned = backend.run("bot.world.state.spawned")
    for item in ("lava_bucket", "oak_boat", "snowball", "snowball", "bow", "egg"):
        use(alice, item)
    assert backend.run("bot.world.state.spawned") == spawned + 3
    backend.until("!bot.world.state.entities.some(({ type }) => type === 'arrow')")

    wolf = backend.run("bot.world.state.entities[0].id")
    alice.run("bot.act.attack({ id: wolf, position: vec([1.5, 64, 0.5]) })", wolf=wolf)
    put(backend, bob, 2.5, 64, 0.5)
    alice.run("bot.act.attack(bot.entities.player('Bob'))")
    bob.until("bot.level.health < 20")
    backend.run("bot.world.state.entities[5].data.Pos = [4.5, 64, 0.5]")  # as a fishing rod would
    alice.say("/sethome")
    alice.say("/msg Bob hello")
    bob.hears("whispers to you: hello")
    assert backend.run("bot.player('Alice').chat.typed") == ["msg Bob hello"]

    # Something unmarked, as if crafted, goes into a chest, and something else onto a hopper.
    backend.run("bot.player('Alice').give({ id: 'minecraft:iron_sword', count: 1 })")
    slots = alice.run("bot.act.open(vec([0, 64, 2]))")["slots"]
    free = slots.index(None)
    sword = backend.run("bot.player('Alice').data.Inventory.find(s => /sword/.test(s.id)).Slot")
    alice.run("bot.windows.click(54 + sword); bot.windows.click(free)", sword=sword, free=free)
    backend.until(
        "bot.world.blockAt([0, 64, 2]).data.Items.find(s => s.Slot === free)?.components", free=free
    )
    alice.run("bot.windows.close()")
    put(backend, alice, 0.5, 64, -7.5)
    hold(alice, "stick")
    alice.run("bot.act.drop(true)")
    backend.until("bot.world.state.entities.some(({ data }) => /stick/.test(data.Item?.id))")
    put(backend, alice, 0.5, 66, 8.5)
    backend.until("bot.player('Alice').data.Pos[1] < 64")

    if crashes:
        server.kill()
        server.start()
    else:
        server.console("hg end")
    server.logs(TIDY)
    assert everything(backend) == before


def test_a_newcomer_is_frozen_and_a_supply_drop_spares_the_grass(server, bot_host):
    backend = Backend(bot_host, "26.4")
    code = """for (let x = -13; x < 13; x++) for (let z = -13; z < 13; z++) {
        bot.world.setBlock([x, 64, z], 'short_grass') }"""
    backend.run(code)
    before = backend.run("bot.world.state.blocks")
    alice, _ = gather(server, backend, "Alice", "Bob", game=SMALL | {"supply_drops": [0.1]})
    server.start_round(alice)
    assert server.logs(r"landed at \S+, (\d+),")[1] == "65"
    cow = backend.run("bot.world.spawn('cow', [30, 64, 0])")
    backend.until("bot.world.state.entities[0].data.Invulnerable")

    # Outside the border there is nothing to stop a client, but for us.
    put(backend, alice, 13.5, 64, 0.5)
    alice.run("bot.entity.position.x = 16")
    alice.until("bot.entity.position.x === 13.5")
    server.console("hg end")
    server.logs(TIDY)
    assert backend.run("[bot.world.state.blocks, bot.world.state.entities]") == [before, [cow]]


def test_an_arena_outside_the_back_ends_border_gets_room_for_the_round(server, bot_host):
    backend = Backend(bot_host, "26.4")
    for line in ("worldborder center 100.5 -40.5", "worldborder set 20.25"):
        backend.command(line)
    before = everything(backend)
    alice, _ = gather(server, backend, "Alice", "Bob", game=SMALL)
    server.start_round(alice)
    fighting(backend, "Alice")
    assert backend.run("bot.world.state.border.size") > 1000
    assert alice.run("[bot.level.border.size, bot.level.health]") == [24, 20]
    server.console("hg end")
    server.logs(TIDY)
    assert everything(backend) == before


def test_the_undo_file_of_the_first_release_is_carried_out(server, bot_host):
    backend = Backend(bot_host, "26.3")
    for line in ("worldborder center 7.0 -9.25", "worldborder set 5000"):
        backend.command(line)
    backend.run("bot.world.setBlock([2, 64, 3], 'chest')")
    before = everything(backend)
    backend.run("bot.world.setBlock([-3, 64, -8], 'chest'); bot.world.force('0,0')")
    for line in (
        *("worldborder center 0.5 0.5", "worldborder set 24", "worldborder damage amount 0"),
        *("gamerule pvp false", "gamerule fall_damage false", "tick freeze"),
    ):
        backend.command(line)
    loot = DIAMONDS | {"Slot": 0, "components": {"minecraft:custom_data": {"hungergames": 1}}}
    backend.run("bot.world.blockAt([2, 64, 3]).data.Items.push(loot)", loot=loot)
    server.data.mkdir()
    shutil.copy(RELEASED_UNDO_FILE, server.data)
    server.start(server=backend.settings())
    server.logs(TIDY)
    assert everything(backend) == before
    assert not backend.run("bot.world.isFrozen")
