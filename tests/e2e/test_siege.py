"""The siege on the real process."""

from tests.e2e.harness.bots import STRICT_VERSIONS

SELECT, MOVE, WALL, TRAP = 0, 1, 4, 5
ALEX = "bot.entities.ofKind('mannequin').find(each => each.data.custom_name?.startsWith('Alex'))"


def click(bot, tool, x, z, y=64):
    code = """
        bot.send('held_item_slot', { slotId: tool })
        await bot.movement.lookAt(vec(point))
        await bot.act.use()"""
    bot.run(code, tool=tool, point=(x + 0.5, y, z + 0.5))


def sees(bot, block, x, y, z):
    __tracebackhide__ = True
    bot.until("bot.terrain.blockAt(vec(at))?.name === block", at=(x, y, z), block=block)


def test_every_version_commands_a_siege_and_sees_it_fought(server):
    rules = {
        "horde": {"first_after": 0, "sets_out_over": 0, "size": 2, "rest": 3600},
        "zombies": {"speed": 10},
        "firearms": {"pistol": {"reach": 64}},
    }
    server.start(server={"view_distance": 5}, siege=rules)
    bots = [server.strict(f"P{index}", each) for index, each in enumerate(STRICT_VERSIONS)]
    server.console("siege start")
    for bot in bots:
        bot.hears("You survived day 1")
        bot.until("bot.ready && bot.level.flying && bot.entities.ofKind('mannequin').length === 5")

    first, *_, last = bots
    click(first, WALL, -5, -3)
    first.run("await bot.movement.lookAt(vec([-4.5, 64, 3.5]))")
    sees(first, "lime_concrete", -5, 63, 0)
    sees(last, "packed_mud", -5, 63, 0)
    click(first, WALL, -5, 3)
    first.run("await bot.movement.lookAt(vec([-20, 64, 20]))")
    sees(first, "packed_mud", -5, 63, 0)
    server.console("hg pause")
    last.hears("paused")
    click(last, TRAP, -10, 12)
    last.say("Ready")
    last.hears("Ready")
    server.console("hg resume")
    last.hears("goes on")
    click(last, TRAP, -10, 6)
    click(bots[1], SELECT, 0, -2, y=65)
    click(bots[1], MOVE, -3, -6)
    bots[2].run("bot.act.press('drop_stack')")
    bots[2].say("michonne")
    for bot in bots:
        sees(bot, "stone_bricks", -5, 64, 0)
        sees(bot, "cobweb", -11, 64, 7)
        sees(bot, "air", -10, 64, 12)
        bot.until(f"{ALEX}.position.distanceTo(vec([-2.5, 64, -5.5])) < 0.01")
        data, held = bot.run(f"[{ALEX}.data, {ALEX}.equipment.main_hand]")
        assert data["custom_name"] == "Alex (Pistol)"
        assert data["profile"]["skinPatch"]["body"] == "minecraft:entity/player/wide/alex"
        assert "iron_horse_armor" in held.values()
        bot.until("bot.entities.ofKind('mannequin').length === 6")
        glowing = "bot.entities.ofKind('mannequin').filter(each => each.data.shared_flags & 0x40)"
        bot.until(f"{glowing}.length === count", count=1 if bot is bots[1] else 5)
        bot.until("bot.hud.sidebar.lines.includes('Day: 2')")

    server.console("siege end")
    first.until("bot.ready && !bot.level.flying && bot.level.name === 'hungergames:lobby'")
    first.say("/siege top")
    first.hears(r"1\. P0, P1, P2, P3, P4, days survived: 1")

    # A horde that two cannot stop.
    rules = {
        "horde": {"first_after": 0, "size": 40},
        "survivors": {"count": 2},
        "firearms": {"pistol": {"reach": 12}},
    }
    server.configure(siege=rules | {"results_time": 3600})
    server.console("hg reload")
    server.console("siege start")
    for bot in bots:
        bot.hears("No survivor is left")
        bot.until("bot.ready && bot.entities.ofKind('zombie').length >= 20")
        bot.until("bot.entities.ofKind('zombie').some(each => each.events.length)")
        assert bot.run("bot.level.particles.includes('crit')")
    rows = server.stored("select mode, outcome, days from rounds where outcome is not null", rows=2)
    assert [tuple(row.values()) for row in rows] == [("siege", "ended", 1), ("siege", "loss", 0)]


def test_mineflayer_sees_zombies_walk_in_small_steps(server):
    server.start(
        server={"view_distance": 5}, siege={"horde": {"first_after": 0, "sets_out_over": 0}}
    )
    bot = server.bot("Ann")
    bot.run("bot.physicsEnabled = false")
    server.console("siege start")
    code = """
        const steps = [], last = new Map()
        return new Promise(resolve => bot.on('entityMoved', ({ id, name, position }) => {
          if (name !== 'zombie') return
          if (last.has(id)) steps.push(position.distanceTo(last.get(id)))
          last.set(id, position.clone())
          if (steps.length === 50) resolve([...steps])
        }))"""
    three_ticks = 2.0 * 3 / 20
    assert three_ticks * 0.9 < max(bot.run(code)) < three_ticks + 0.01
