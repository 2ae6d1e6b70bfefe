"""Real bots on a link with 300 ms of jittery lag: honest ones are left alone, cheats are not."""

LAG = 0.3
RUN = """
    const start = bot.entity.position.clone()
    await bot.look(Math.PI, 0, true)
    for (const key of keys) bot.setControlState(key, true)
    await bot.waitForTicks(ticks)
    bot.clearControlStates()
    await bot.waitForTicks(15)
    return bot.entity.position.distanceTo(start)"""
SEEN_AT = "bot.players[name].entity?.position.distanceTo(vec(place)) < 0.1"


def released(server):
    server.start()
    runner, other = server.bot("Runner", lag=LAG), server.bot("Other", "1.21.11")
    server.start_round(runner, other)
    return runner, other


def test_a_lagging_bot_leaps_and_is_knocked_back_without_a_set_back(server):
    runner, other = released(server)
    server.teleport(runner, 20.5, 64, -10.5)
    server.teleport(other, 22.5, 64, 0.5)
    teleports = runner.run("bot.teleports")

    assert runner.run(RUN, keys=["forward", "sprint", "jump"], ticks=50) > 15
    x, y, z = place = runner.position
    other.until(SEEN_AT, name="Runner", place=place)

    server.teleport(other, x - 2, y, z)
    other.run("bot.attack(bot.players.Runner.entity)")
    runner.until("bot.entity.position.x > x + 1 && bot.entity.velocity.x === 0", x=x)
    other.until(SEEN_AT, name="Runner", place=runner.position)
    assert runner.run("bot.teleports") == teleports


def test_a_cheating_bot_is_set_back_and_plays_on(server):
    cheat, other = released(server)
    server.teleport(cheat, 20.5, 64, -10.5)
    server.teleport(other, 22.5, 64, 0.5)
    for axis in "yyyz":  # flying, then speeding
        cheat.run(
            """
            const teleports = bot.teleports
            while (bot.teleports === teleports) {
              bot.entity.velocity[axis] = 0.8
              await bot.waitForTicks(1)
            }
            bot.entity.velocity.set(0, 0, 0)""",
            axis=axis,
        )
        cheat.until("bot.entity.onGround")
    assert cheat.position[2] < -5
    server.logs(r"Runner, fly: rose 0\.\d+ where gravity")

    teleports = cheat.run("bot.teleports")
    assert cheat.run(RUN, keys=["forward", "sprint"], ticks=20) > 4
    other.until(SEEN_AT, name="Runner", place=cheat.position)
    assert cheat.run("bot.teleports") == teleports
