"""Weapons, power-ups and spectators, with real clients on the real process."""

from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, STRICT_VERSIONS

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin")
GLOWING, INVISIBLE = 0x40, 0x20
POWER_UPS = {
    "glow": "glowstone_dust",
    "speed": "sugar",
    "strength": "blaze_powder",
    "regeneration": "ghast_tear",
    "invisibility": "phantom_membrane",
    "tracker": "compass",
}
ARSENAL = [
    {"item": "bow", "enchants": {"flame": 1}},
    {"item": "crossbow", "enchants": {"quick_charge": 3}},
    {"item": "snowball"},
    {"item": "egg"},
    {"item": "splash_potion", "potion": "healing"},
    {"item": "ender_pearl"},
    {"item": "fishing_rod"},
    {"item": "tnt"},
    {"item": "flint_and_steel"},
    {"item": "diamond_chestplate", "enchants": {"protection": 4}},
    {"item": "diamond_leggings", "enchants": {"protection": 4}},
    {"item": "tipped_arrow", "potion": "slowness"},
    {"item": "spectral_arrow"},
]
# Entities come and go between two looks, so each is kept from the moment it is added.
KEEP_ENTITIES = """
    const { byId } = bot.entities
    bot.met = []
    byId.set = (id, entity) => bot.met.push(entity) && Map.prototype.set.call(byId, id, entity)"""
FLAGS = "bot.entities.player(name).data.shared_flags"


def test_mineflayer_takes_knockback_and_shoots(server):
    server.start(loot=kit([{"item": "bow"}, {"item": "arrow", "amount": 2}]))
    alice, bob = (server.bot(*each) for each in zip(NAMES, MINEFLAYER_VERSIONS, strict=False))
    server.start_round(alice, bob)
    for lane, (attacker, victim) in enumerate([(alice, bob), (bob, alice)]):
        z = 10.5 + 4 * lane
        server.teleport(attacker, 10.5, 64, z)
        server.teleport(victim, 12.5, 64, z)
        target = "const target = bot.players[name].entity;"
        sees = target + "return target?.position.distanceTo(vec(at)) < 0.1"
        attacker.until(sees, name=victim.name, at=victim.position)
        teleports = victim.run("bot.teleports")
        attacker.run(target + "bot.attack(target)", name=victim.name)
        # 0.4 a tick carries a standing player about two blocks, and nobody sets them back.
        victim.until("bot.entity.position.x > 14 && bot.entity.onGround")
        assert victim.run("bot.teleports") == teleports

        server.teleport(victim, 16.5, 64, z)
        attacker.until(sees, name=victim.name, at=victim.position)
        shoot = """
            await bot.equip(bot.inventory.items().find(item => item.name === 'bow'), 'hand')
            await bot.lookAt(target.position.offset(0, 1.2, 0), true)
            bot.activateItem()
            await bot.waitForTicks(30)
            bot.deactivateItem()"""
        victim.run("bot.healths = []; bot.on('health', () => bot.healths.push(bot.health))")
        attacker.run(target + shoot, name=victim.name)
        victim.until("Math.min(...bot.healths) <= 16 && bot.entity.position.x > 17.5")
        attacker.until("bot.inventory.items().find(item => item.name === 'arrow').count === 1")


def test_every_version_uses_and_sees_every_weapon(server):
    server.start(loot=kit(ARSENAL))
    bots = start_round(server, STRICT_VERSIONS)
    for index, bot in enumerate(bots):
        server.teleport(bot, 6.0 * index - 8.5, 64, 10.5)
        bot.run(KEEP_ENTITIES)
    volley = """
        const ahead = bot.entity.position.offset(0, 0, 5)
        const click = async name => { bot.windows.hold(name); await bot.act.use() }
        await bot.movement.lookAt(ahead)
        await click('bow')
        await bot.wait(25)
        bot.act.press('release')
        await click('crossbow')
        await bot.when(() => bot.level.sounds.includes('item.crossbow.loading_end') &&
            !bot.windows.inventory.some(stack => stack?.name === 'spectral_arrow'))
        bot.act.press('release')
        for (const name of ['crossbow', 'snowball', 'egg', 'splash_potion', 'ender_pearl']) {
            await click(name)
        }
        await bot.when(() => bot.entity.position.z > 13)
        await click('fishing_rod')"""
    for bot in bots:
        bot.run(f"(async () => {{ {volley} }})().catch(error => bot.fail(error)); return null")
    kinds = ["arrow", "spectral_arrow", "snowball", "egg", "splash_potion", "ender_pearl"]
    for bot in bots:
        bot.until("bot.entities.ofKind('fishing_bobber').length === 5")
        met = bot.run("bot.met.map(({ kind, data, events }) => ({ kind, data, events }))")
        of = {kind: [each for each in met if each["kind"] == kind] for kind in kinds}
        assert {kind: len(found) for kind, found in of.items()} == dict.fromkeys(kinds, 5)
        tipped = {"shared_flags": 1, "in_ground": True, "flags": 0, "effect_color": -0x745020}
        assert [arrow["data"] for arrow in of["arrow"]] == [tipped] * 5
        assert of["splash_potion"][0]["data"]["item_stack"]["name"] == "splash_potion"
        assert of["snowball"][0]["events"] == ["event 3"]
        assert bot.run("bot.entity.events").count("damage ender_pearl") == 1

    angler, *_, catch, lighter = bots
    server.teleport(lighter, 20.5, 64, 0.5)
    lighter.run("bot.windows.hold('tnt'); await bot.act.useOn(vec([24, 63, 0]))")
    lighter.run("bot.windows.hold('flint_and_steel'); await bot.act.useOn(vec([24, 64, 0]))")

    angler.run("bot.act.use()")
    server.teleport(angler, 0.5, 64, 20.5)
    server.teleport(catch, 3.5, 64, 20.5)
    angler.run("await bot.movement.lookAt(vec([3.5, 65.6, 20.5])); await bot.act.use()")
    hooked = "bot.entities.ofKind('fishing_bobber').some(({ data }) => data.hooked_entity === id)"
    for bot in bots:
        bot.until(hooked, id=catch.run("bot.entity.id") + 1)
    angler.run("bot.act.use()")
    catch.until("bot.entity.position.x < 3.2")

    for bot in bots:
        assert 0 < bot.until("bot.met.find(({ kind }) => kind === 'tnt')?.data.fuse") <= 80
        bot.until("bot.level.particles.includes('explosion_emitter')")
        bot.until("bot.terrain.blockAt(vec([24, 63, 0])).name === 'air'")
    lighter.until("bot.entity.events.includes('damage player_explosion')")
    lighter.until("bot.entity.position.x < 20")


def test_the_six_power_ups(server):
    server.start(loot=kit([{"power_up": name} for name in POWER_UPS]))
    user, near, far = start_round(server, STRICT_VERSIONS[:1:-1])
    for bot, x in ((user, 0.5), (near, 6.5), (far, -12.5)):
        server.teleport(bot, x, 64, 10.5)
    user.run("bot.level.spawn_position = ({ globalPos }) => { bot.needle = globalPos.location }")
    for item in POWER_UPS.values():
        user.run("bot.windows.hold(item); await bot.act.use()", item=item)
        user.hears("is active for")

    effects = user.until("Object.keys(bot.entity.effects).length === 4 && bot.entity.effects")
    levels = {name: effect["amplifier"] + 1 for name, effect in effects.items()}
    assert levels == {"speed": 2, "strength": 1, "regeneration": 2, "invisibility": 1}
    [boost] = user.run("bot.entity.attributes.movement_speed.modifiers")
    assert boost["amount"] == 0.4
    for other in (near, far):
        user.until(f"{FLAGS} & {GLOWING}", name=other.name)
    near.until(f"{FLAGS} & {INVISIBLE}", name=user.name)
    assert near.run(FLAGS, name=far.name) == near.run("bot.entity.data.shared_flags") == 0

    user.until("bot.needle?.x === 6 && bot.needle.z === 10")
    server.teleport(near, 30.5, 64, 10.5)
    user.until("bot.needle.x === -13")
    user.until("bot.hud.actionBars.includes(text)", text=f"{far.name} is 13 blocks away")
    assert user.run("bot.windows.inventory.filter(Boolean).map(stack => stack.name)") == ["compass"]


def test_a_refused_use_is_undone_and_a_spectator_is_a_ghost(server):
    server.start(loot=kit([{"item": "bow"}]))
    other_ghost, alice, bob, _, ghost = bots = start_round(server, STRICT_VERSIONS)
    for bot in bots:
        bot.run("bot.entity.data.living_entity_flags = 1; await bot.act.use()")
        bot.until("bot.entity.data.living_entity_flags === 0")

    ghost_id = ghost.run("bot.entity.id")
    for dead in (ghost, other_ghost):
        server.console(f"hg remove {dead.name}")
        dead.until("bot.ready && bot.level.gameMode === 'spectator' && bot.level.flying")
        for living in (alice, bob):
            living.until("!bot.entities.player(name)", name=dead.name)

    server.teleport(alice, 20.5, 64, 5.5)
    ghost.run("bot.send('spectate', { target: bot.tabList.named(name).uuid })", name=alice.name)
    ghost.until("bot.entity.position.distanceTo(vec([20.5, 64, 5.5])) < 0.1")
    alice.run("bot.act.attack({ id, position: bot.entity.position })", id=ghost_id)
    ghost.run("bot.act.attack(bot.entities.player(name))", name=alice.name)
    ghost.say("behind you")
    other_ghost.hears("behind you")
    # Packets keep their order, so whatever was going to arrive has done so before this line.
    alice.say("anyone there?")
    for bot in (ghost, alice, bob):
        bot.hears("anyone there")
        assert not any(event.startswith("damage") for event in bot.run("bot.entity.events"))
    for living in (alice, bob):
        assert not any("behind you" in line for line in living.run("bot.heard"))
        assert living.run("bot.entities.player(name) ?? null", name=ghost.name) is None


def test_the_recipe_book_and_a_pause(server):
    server.start(loot=kit([{"item": "oak_planks", "amount": 4}]))
    bots = start_round(server, STRICT_VERSIONS)
    for bot in bots:
        bot.run("bot.windows.layOut('crafting_table')")
        bot.until("bot.windows.inventory[0]?.name === 'crafting_table'")
        bot.run("bot.windows.layOut('shears')")
        bot.until("bot.windows.ghost === 'shears'")
    server.console("hg pause")
    for bot in bots:
        bot.until("bot.level.paused")


def kit(items):
    return {"kits": {"default": {"items": items}}}


def start_round(server, versions):
    bots = [server.strict(*each) for each in zip(NAMES, versions, strict=False)]
    server.start_round(*bots)
    for bot in bots:
        bot.until("bot.level.name === 'hungergames:arena' && bot.ready")
    return bots
