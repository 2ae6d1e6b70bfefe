"""Buckets, pistons and dispensers over real sockets."""

from tests.e2e.harness.bots import STRICT_VERSIONS

FIRST_OF_HOTBAR = 9 + 27  # in a dispenser's window
STRICT_SEES = "bot.terrain.blockAt(vec(at))?.name === name"


def test_every_client_sees_water_flow_and_machines_work(server):
    server.start(game={"grace": 0})
    swimmer = server.bot("Swimmer", lag=0.2)
    bots = [server.strict(f"Builder{i}", version) for i, version in enumerate(STRICT_VERSIONS)]
    server.start_round(swimmer, *bots)
    for bot in bots:
        bot.until("bot.level.name === 'hungergames:arena' && bot.ready")
        server.teleport(bot, -8.5, 64, -8.5)
    builder = bots[-1]

    def all_see(at, name):
        swimmer.until("bot.blockAt(vec(at))?.name === name", at=at, name=name)
        for bot in bots:
            bot.until(STRICT_SEES, at=at, name=name)

    def take(item):
        server.console(f"give {builder.name} {item}")
        builder.until("bot.windows.inventory.some(stack => stack?.name === item)", item=item)

    def use(item, at):
        take(item)
        builder.run("await bot.windows.hold(item); await bot.act.useOn(vec(at))", item=item, at=at)

    server.teleport(swimmer, 8.5, 64, -8.5)
    server.console("give Swimmer water_bucket")
    swimmer.until("bot.heldItem?.name === 'water_bucket' && bot.entity.onGround")
    swimmer.run("""
        bot.setBacks = 0
        bot.on('forcedMove', () => bot.setBacks++)
        await bot.lookAt(vec([7.5, 64, -8.5]), true)
        await bot.waitForTicks(2)
        bot.activateItem()
    """)
    all_see((4, 64, -10), "water")
    swimmer.until("bot.heldItem?.name === 'bucket' && bot.entity.position.x > 10")
    assert swimmer.run("bot.setBacks") == 0

    # From so near, the builder looks down enough for both to face up.
    server.teleport(builder, -9.6, 64, -12.5)
    use("sticky_piston", (-9, 63, -13))
    use("dispenser", (-10, 63, -14))
    take("fire_charge")
    builder.run("bot.act.open(vec([-10, 64, -14]))")
    builder.click(FIRST_OF_HOTBAR, shift=True)
    builder.run("bot.windows.close()")
    use("lever", (-9, 63, -14))
    server.teleport(swimmer, -8.5, 65, -12.5)
    builder.run("bot.act.useOn(vec([-9, 64, -14]))")
    all_see((-9, 65, -13), "piston_head")
    for bot in bots:
        bot.sees(kind="small_fireball")
    swimmer.until("bot.entity.position.y === 66")
    builder.run("bot.act.useOn(vec([-9, 64, -14]))")
    all_see((-9, 65, -13), "air")
