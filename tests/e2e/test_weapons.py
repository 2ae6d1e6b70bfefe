"""The mace, wind, tridents, boats and signs, with real clients on the real process."""

from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, STRICT_VERSIONS
from tests.e2e.test_combat import KEEP_ENTITIES, NAMES, kit, start_round

ARSENAL = [
    {"item": "mace", "enchants": {"wind_burst": 1}},
    {"item": "wind_charge"},
    {"item": "trident", "enchants": {"loyalty": 3}},
    {"item": "lingering_potion", "potion": "swiftness"},
    {"item": "crossbow", "enchants": {"quick_charge": 5}},
    {"item": "oak_sign"},
    {"item": "poplar_boat"},
    {"item": "iron_sword"},
    {"item": "chorus_fruit"},
    {"item": "firework_rocket", "dye": "red"},
]
PRELUDE = """
    const click = async name => { bot.windows.hold(name); await bot.act.use() }
    const look = (y, z) => bot.movement.lookAt(bot.entity.position.offset(0, y, z))
    const has = name => bot.windows.inventory.some(stack => stack?.name === name)"""
PLAY = """
    const home = bot.entity.position.floored()
    const teleports = bot.movement.teleports
    await look(0, 0.01)
    await click('wind_charge')
    await bot.when(() => bot.entity.position.y > 68)
    await bot.when(() => bot.movement.onGround)

    await look(0, 4)
    await click('trident')
    await bot.wait(14)
    bot.act.press('release')
    await bot.when(() => !has('trident'))
    await click('lingering_potion')
    await bot.when(() => has('trident'))

    await look(9, 9)
    bot.windows.click(9, 40, 2)
    await click('crossbow')
    await bot.when(() => !has('firework_rocket'))
    bot.act.press('release')
    await click('crossbow')

    bot.windows.hold('oak_sign')
    await bot.act.useOn(home.offset(2, -1, 0))
    await bot.when(() => bot.terrain.editedSign)
    bot.act.write([bot.entity.name, '§4🏹', '', ''])

    await look(0, -2)
    await click(bot.version.since('26.3') ? 'poplar_boat' : 'birch_boat')
    const isOurs = each => each.kind.endsWith('boat') && each.position.distanceTo(home) < 4
    await bot.act.interact(await bot.when(() => [...bot.entities.byId.values()].find(isOurs)))
    await bot.when(() => bot.vehicles.driven)
    bot.movement.keys.forward = true
    await bot.when(() => bot.entity.position.z < home.z - 4)
    bot.movement.keys.forward = false
    bot.outcome = [bot.movement.teleports - teleports, bot.vehicles.corrections, bot.level.health]
"""
DIVE = """
    await bot.when(() => bot.entity.position.y > 67)
    await bot.when(() => bot.entity.position.y < 66.7)
    await bot.act.attack(bot.entities.player('VICTIM'))
    await bot.when(() => bot.entity.position.y > 71)
    bot.outcome = 'thrown up'"""
# The client makes Riptide's leap by itself.
SPIN = """
    const teleports = bot.movement.teleports
    await look(0, 0.01)
    await click('water_bucket')
    await look(99, 0.01)
    await click('trident')
    await bot.wait(12)
    bot.act.press('release')
    bot.entity.position.y += 1.2
    bot.entity.velocity.y += 1.5
    await bot.when(() => bot.entity.position.y > 70 && bot.entity.velocity.y < 0)
    bot.outcome = `set back ${bot.movement.teleports - teleports} times`"""


def test_every_version_uses_and_sees_the_new_weapons(server):
    server.start(loot=kit(ARSENAL), game={"combat": "classic"})
    bots = start_round(server, STRICT_VERSIONS)
    for index, bot in enumerate(bots):
        server.teleport(bot, 6.0 * index - 11.5, 64, 12.5)
        bot.run(KEEP_ENTITIES)
    server.console("mute Erin")
    for bot in bots:
        set_going(bot, PRELUDE + PLAY)
    for bot in bots:
        assert bot.until("bot.outcome") == [0, 1, 20]
    bots[-1].hears("muted")
    server.logs("Alice wrote on the sign at -10 64 12: Alice [|] 🏹")
    for bot in bots:
        bot.until("[...bot.entities.byId.values()].filter(e => e.passengers?.length).length === 5")
        met = bot.run("bot.met.map(({ kind, data, events }) => ({ kind, data, events }))")
        of = {each["kind"]: each for each in met}
        assert of["trident"]["data"] == {"flags": 2, "in_ground": False, "loyalty": 3, "foil": True}
        assert of["area_effect_cloud"]["data"]["particle"]["type"] == "entity_effect"
        assert of["firework_rocket"]["data"]["shot_at_angle"] is True
        assert {"wind_charge", "poplar_boat" if bot.version >= "26.3" else "birch_boat"} < set(of)
        written = bot.run("[...bot.terrain.signs.values()].map(sign => sign.front)")
        assert sorted(written) == [[name, "🏹", "", ""] for name in NAMES[:4]]
        assert "blocks_attacks" in bot.run("bot.windows.inventory[43].components")

    for bot in bots:
        bot.run("bot.movement.keys.shift = true; return null")
    for bot in bots:
        bot.until("!bot.vehicles.ridden && bot.movement.onGround")
        bot.run("bot.movement.keys.shift = false; bot.windows.hold('mace')")
    victim, *divers = bots
    for diver in divers[1::2]:
        x, _, z = victim.position
        set_going(diver, DIVE.replace("VICTIM", victim.name))
        server.console(f"tp {diver.name} {x + 1.5:.2f} 68.0 {z:.2f}")
        diver.until("bot.outcome === 'thrown up'")
        diver.hears(f"{victim.name} was slain by {diver.name}")
        victim = divers[0]
    for bot in (divers[2], divers[3]):
        bot.until("bot.movement.onGround && bot.level.particles.includes('gust_emitter_large')")
        assert "damage fall" not in bot.run("bot.entity.events")
        bot.run(PRELUDE + "\nawait click('chorus_fruit')")
    for bot in (divers[2], divers[3]):
        bot.until("bot.entity.events.includes('event 46')")

    server.console("hg add @a")
    for index, bot in enumerate(bots):
        bot.until("bot.level.gameMode === 'survival'")
        bot.run("bot.windows.hold('trident'); bot.act.drop(); bot.windows.hold('mace')")
        bot.run("bot.act.drop()")
        server.teleport(bot, 6.0 * index - 11.5, 64, 24.5)
    server.console("give @a water_bucket")
    server.console("give @a trident riptide=1")
    for bot in bots:
        bot.until("bot.windows.inventory.some(stack => stack?.components.enchantments?.riptide)")
        set_going(bot, PRELUDE + SPIN)
    for bot in bots:
        outcome = bot.until("/^(set back|Error)/.test(bot.outcome) && bot.outcome")
        assert outcome == "set back 0 times"
        bot.until("bot.level.sounds.includes('item.trident.riptide_1')")


def test_mineflayer_charges_jumps_on_wind_writes_and_boards_a_boat(server):
    items = "iron_spear", "wind_charge", "oak_sign", "oak_boat", "compass", "lead"
    server.start(loot=kit([{"item": name} for name in items]))
    bots = [server.bot(*each, lag=0.15) for each in zip(NAMES, MINEFLAYER_VERSIONS, strict=False)]
    server.start_round(*bots)
    server.teleport(bots[0], 10.5, 64, 10.5)
    server.teleport(bots[1], 10.5, 64, 1.5)
    bots[0].run("await bot.look(0, 0, true); bot.activateItem()")
    bots[0].run("for (const key of ['forward', 'sprint']) bot.setControlState(key, true)")
    bots[1].until("bot.health <= 15")
    bots[0].run("bot.clearControlStates(); bot.deactivateItem()")
    play = """
        const hold = name => bot.equip(bot.inventory.items().find(e => e.name === name), 'hand')
        const when = async condition => { while (!condition()) await bot.waitForTicks(1) }
        const [home, { teleports, health }] = [bot.entity.position.floored(), bot]
        await hold('wind_charge')
        await bot.look(0, -Math.PI / 2, true)
        bot.activateItem()
        await when(() => bot.entity.position.y > 68)
        await when(() => bot.entity.onGround)
        await hold('oak_sign')
        const opened = new Promise(resolve => bot.once('signOpen', resolve))
        await bot.placeBlock(bot.blockAt(home.offset(2, -1, 0)), vec([0, 1, 0]))
        bot.updateSign(await opened, 'odds\\nin favour')
        await when(() => JSON.stringify(bot.blockAt(home.offset(2, 0, 0)).entity)?.includes('odds'))
        await hold('lead')
        bot.on('actionBar', text => { bot.lastBar = text.toString() })
        bot.activateItem()
        await when(() => bot.lastBar?.includes('does nothing here'))
        await hold('oak_boat')
        await bot.lookAt(home.offset(0.5, 0, -1.5), true)
        bot.activateItem()
        const isOurs = each => each.name === 'oak_boat' && each.position.distanceTo(home) < 4
        const ours = () => bot.nearestEntity(isOurs)
        await when(ours)
        await new Promise(resolve => bot.once('mount', resolve).mount(ours()))
        bot.outcome = [bot.teleports - teleports, bot.health >= health]"""
    for index, bot in enumerate(bots):
        server.teleport(bot, 10.5 * index + 10.5, 64, 10.5)
        set_going(bot, play)
    for bot, rival in zip(bots, reversed(bots), strict=True):
        assert bot.until("bot.outcome") == [0, True]
        bot.until("Math.abs(bot.spawnPoint.x - x) < 1", x=rival.position[0] - 0.5)


def set_going(bot, code):
    """Without waiting, so that all the clients play at once."""
    bot.run(f"(async () => {{ {code} }})().catch(e => {{ bot.outcome = e.stack }}); return null")
