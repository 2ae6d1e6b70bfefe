"""An event's extras, on the real process."""

import math

import pytest

from tests.e2e.harness.bots import STRICT_VERSIONS

CENTER = (0.5, 64, 0.5)
FALLEN = "SELECT * FROM round_players JOIN players ON uuid = player_uuid WHERE deaths > 0"


def only(item, **conditions):
    return {"rolls": 1, "items": [{"item": item}], **conditions}


@pytest.mark.parametrize("versions", [STRICT_VERSIONS[:4], STRICT_VERSIONS[-4:][::-1]], ids=min)
def test_teams_kits_a_vote_and_a_podium(server, versions):
    kits = {"knight": {"items": [{"item": "iron_helmet"}, {"item": "stone_sword"}]}}
    rules = {"maps": ["generated", "flat"], "team_size": 2, "results_time": 20}
    server.start(game=rules, loot={"kits": kits})
    bots = [server.strict(f"P{n}", version) for n, version in enumerate(versions)]
    reds, others = bots[:2], bots[2:]
    for line in ("/hg kit knight", "/hg vote flat", "/hg team Reds"):
        reds[0].say(line)
    reds[0].hears("Team Reds: P0")
    reds[1].say("/hg team reds")
    reds[0].hears("Team Reds: P., P.")
    server.start_round(*bots)
    server.logs("4 tributes on flat")
    for bot in bots:
        team = "bot.hud.teamsByName.get('Reds')"
        assert bot.until(f"{team} && [...{team}.members].sort()") == ["P0", "P1"]
        assert bot.run(f"{team}.prefix") == "[Reds] "
    reds[0].until("bot.windows.inventory[5]?.name === 'iron_helmet' && bot.windows.held")

    for bot, z in ((reds[0], 0.5), (reds[1], 2.5), (others[0], -1.5)):
        server.teleport(bot, 20.5, 64, z)
    for name in ("P1", "P2"):
        reds[0].until("bot.entities.player(name)?.position.x === 20.5", name=name)
        reds[0].run("bot.act.attack(bot.entities.player(name))", name=name)
    others[0].until("bot.level.health < 20")
    assert reds[1].run("bot.level.health") == 20

    for bot in others:
        bot.say("/hg leave")
    for bot in bots:
        bot.hears("Reds wins the Hunger Games")
    for bot in bots:
        bot.until("bot.terrain.blockAt(vec([0, 66, 0]))?.name === 'gold_block'")
        bot.until("bot.entities.ofKind('firework_rocket').length")
    assert reds[1].position == (0.5, 67, 0.5)
    assert others[0].position == (-1.5, 66, 0.5)
    rows = server.stored("SELECT team, won FROM round_players WHERE placement = 1", rows=2)
    assert rows == [{"team": "Reds", "won": 1}] * 2


def test_a_dropped_player_carries_on_or_is_killed_where_they_stood(server):
    server.start(game={"rejoin_window": 60})
    alice, bob, carol = server.bot("Alice"), server.bot("Bob", "1.21.11"), server.bot("Carol")
    server.start_round(alice, bob, carol)
    server.console("give Bob diamond 3")
    server.console("give Alice netherite_axe")
    server.teleport(bob, 22.5, 64, 0.5)
    bob.leave()
    alice.hears("Bob has 60 seconds to come back")

    bob = server.strict("Bob")
    alice.hears("Bob is back")
    assert bob.position == (22.5, 64, 0.5)
    assert bob.until("bot.windows.held?.count") == 3
    bob.until("bot.hud.sidebar?.lines.includes('Players remaining: 3')")
    bob.leave()

    server.teleport(alice, 20.5, 64, 0.5)
    alice.run("""
        for (let body; (body = bot.players.Bob?.entity);) {
            await bot.lookAt(body.position, true)
            const isFar = body.position.distanceTo(bot.entity.position) > 2.8  // it is knocked back
            bot.setControlState('forward', isFar)
            if (!isFar) bot.attack(body)
            await bot.waitForTicks(isFar ? 1 : 21)
        }""")
    [fallen] = server.stored(FALLEN)
    assert (fallen["name"], fallen["killer_uuid"]) == ("Bob", alice.run("bot.player.uuid"))
    carol.until("Object.values(bot.entities).some(e => e.getDroppedItem()?.name === 'diamond')")
    server.bot("Bob").until("bot.game.gameMode === 'spectator'")


def test_quitting_in_mid_air_does_not_escape_the_fall(server):
    server.start(game={"rejoin_window": 60})
    alice, bob = server.bot("Alice"), server.bot("Bob")
    server.start_round(alice, bob)
    server.teleport(bob, 22.5, 110, 0.5)
    bob.leave()
    alice.hears("Bob fell to their death")
    alice.hears("Alice wins")


def test_staff_pause_refill_extend_and_call_the_deathmatch(server):
    tables = {"default": only("egg"), "drop": only("cake", supply_drop=True)}
    server.start(game={"supply_drops": [1], "deathmatch": {"warning": 0}}, loot={"tables": tables})
    alice, bob = server.strict("Alice"), server.bot("Bob")
    server.start_round(alice, bob)

    x, y, z = map(int, alice.hears("supply drop has landed")[28:-1].split(", "))
    server.teleport(alice, x + 2.5, y, z + 0.5)
    assert contents(alice, (x, y, z)) == ["cake"]
    server.teleport(alice, *CENTER)
    chest = alice.until("bot.terrain.find('chest').find(at => at.distanceTo(vec(c)) < 4)", c=CENTER)
    assert contents(alice, chest) == ["egg"]
    server.console("hg refill")
    alice.hears("refilled")
    assert contents(alice, chest) == ["egg", "egg"]

    server.console("hg extend 1h")
    alice.until("bot.hud.sidebar.lines[0].startsWith('Time remaining: 1:14:')")
    server.console("hg pause")
    alice.until("bot.hud.sidebar.lines.includes('Paused')")
    held_at = bob.position
    bob.run("bot.setControlState('forward', true); await bot.waitForTicks(10)")
    assert alice.run("bot.entities.player('Bob').position") == pytest.approx(held_at, abs=0.01)
    server.console("hg resume")
    alice.until("bot.entities.player('Bob').position.distanceTo(vec(at)) > 2", at=held_at)

    bob.run("bot.clearControlStates()")
    server.console("give Bob bread")
    server.teleport(bob, 90.5, 64, 90.5)
    server.console("hg deathmatch")
    alice.until("bot.hud.sidebar.lines.includes('Border: 40')")
    bob.until("bot.entity.position.distanceTo(vec(center)) < 20", center=CENTER)
    assert math.dist(alice.position, bob.position) == pytest.approx(32, abs=1)
    assert bob.run("bot.inventory.items().map(item => item.name)") == ["bread"]


def test_a_round_starts_by_itself_on_points_that_staff_set(server):
    server.start(game={"auto_start": True, "lobby_wait": 1})
    alice = server.bot("Alice")
    alice.hears("Waiting for 1 more")
    server.console("op Alice")
    server.logs("now an admin")
    alice.say("/hg visit flat")
    alice.hears("You are visiting flat")
    alice.run("bot.physicsEnabled = false")
    for command, x in (("center", 40.5), ("setspawn", 30.5), ("setspawn", 50.5)):
        server.teleport(alice, x, 70, 8.5)
        alice.say(f"/hg {command}")
        alice.hears("from the next round on")

    alice.say("/hg lobby")
    bob = server.bot("Bob")
    for bot in (alice, bob):
        bot.hears("Let the games begin")
    assert {alice.position, bob.position} == {(30.5, 64, 8.5), (50.5, 64, 8.5)}


def contents(bot, chest):
    bot.until("bot.terrain.blockAt(vec(chest))?.name === 'chest'", chest=chest)
    code = """
        const { slots } = await bot.act.open(vec(chest))
        bot.windows.close()
        return slots.filter(Boolean).map(stack => stack.name)"""
    return bot.run(code, chest=chest)


def test_teamers_are_warned_and_glow_for_everyone(server):
    server.start(game={"teaming": {"patience": 1}})
    alice, bob, host = server.bot("Alice"), server.bot("Bob", "1.21.11"), server.bot("Host")
    server.console("op Host")
    server.start_round(alice, bob, host)
    for bot, x in ((alice, 20.5), (bob, 22.5), (host, 0.5)):
        server.teleport(bot, x, 64, 0.5)
    alice.hears("You seem to be teaming with Bob", timeout=60)
    host.hears(r"\[Teaming\] Alice and Bob: \d+s within reach")
    host.until("['Alice', 'Bob'].every(name => bot.players[name].entity.metadata[0] & 0x40)")


def test_each_player_reads_their_clients_language(server):
    server.start()
    alice, berta = server.bot("Alice"), server.bot("Berta", "1.21.11")
    berta.run("bot.setSettings({ locale: 'es_mx' })")
    berta.say("/hg list")
    berta.hears("No hay ninguna ronda en curso")
    server.console("hg start")
    alice.hears("No teaming!")
    berta.hears("¡Prohibido aliarse!")
