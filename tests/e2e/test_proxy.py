"""Proxy mode on the real process, between the strict client and tests/clients/backend."""

import pytest

from tests.e2e.harness.backend import Backend
from tests.e2e.test_rounds import ENDED, PRIZES, STANDINGS

QUICK = {"countdown": 0, "results_time": 0}
SWORD = {"id": "minecraft:diamond_sword", "count": 1, "components": {"minecraft:damage": 5}}
DIAMONDS = {"id": "minecraft:diamond", "count": 12}
RICH = {
    "Inventory": [SWORD | {"Slot": 0}, DIAMONDS | {"Slot": 35}],
    "equipment": {"chest": {"id": "minecraft:elytra", "count": 1}, "offhand": DIAMONDS},
    "XpLevel": 31,
    "XpP": 60 / 121,
}
KEPT = (*RICH, "Pos", "Dimension", "playerGameType", "Tags", "scaling")
WORLD = "(({ rules, border, forced, teams, entities }) => [rules, border, forced, teams, entities])"
CHAT_SESSION = """
    const key = { expireTime: 0n, publicKey: Buffer.alloc(3), signature: Buffer.alloc(3) }
    bot.send('chat_session_update', { sessionUUID: bot.entity.uuid, ...key })"""
THRESHOLDS = {"1.21.11": 256, "26.1": -1, "26.2": 16, "26.3": 512, "26.4": 256}
TIDY = "as it was before the round"


def gather(server, backend, *names, settings=None, **files):
    files["game"] = QUICK | files.get("game", {})
    server.start(server=settings or backend.settings(), **files)
    return join(server, backend, *names)


def join(server, backend, *names):
    return [server.strict(name, backend.version) for name in names]


def enrich(backend, name):
    backend.run("Object.assign(bot.player(name).data, data)", name=name, data=RICH)
    return belongings(backend, name)


def belongings(backend, name):
    data = backend.saved_data(name)
    return {key: data[key] for key in KEPT}


def world(backend):
    return backend.run(f"{WORLD}(bot.world.state)")


def fighting(backend, *names):
    backend.until("bot.world.state.rules.pvp && !bot.world.state.rules.locator_bar")
    for name in names:
        assert backend.saved_data(name)["Inventory"] == []


def say_signed(backend, bot, index, message):
    code = """
        const seen = { offset: 0, acknowledged: Buffer.alloc(3), checksum: 1 }
        const proof = { timestamp: 0n, salt: 0n, signature: Buffer.from(signature) }
        bot.send('chat_message', { message, ...proof, ...seen })"""
    signature = backend.run("bot.signature(index, message)", index=index, message=message)
    bot.run(code, message=message, signature=signature)


def slay(backend, killer, victim):
    killer.until("bot.entities.player(name)", name=victim.name)
    for _ in range(3):
        killer.run("bot.act.attack(bot.entities.player(name))", name=victim.name)


@pytest.mark.parametrize(("version", "threshold"), THRESHOLDS.items())
def test_a_round_leaves_players_and_world_as_they_were(server, bot_host, version, threshold):
    backend = Backend(bot_host, version, threshold=threshold)
    alice, bob = gather(server, backend, "Alice", "Bob")
    for line in (
        *("worldborder center 7.0 -9.25", "worldborder set 5000", "gamerule keep_inventory true"),
        "worldborder damage amount 3",
        *("forceload add 0 0", "team add friends", "team modify friends friendlyFire false"),
        *("team join friends Alice", "team join friends Bob", "gamemode creative Alice"),
        "effect give Bob luck 600 2 false",
        "execute in the_nether run teleport Bob -3.25 64.0 900.0",
    ):
        backend.command(line)
    before = enrich(backend, "Alice"), enrich(backend, "Bob"), world(backend)
    # The sword hangs on Alice's cursor, where no command can see it.
    alice.until("bot.windows.held")
    alice.run("bot.windows.click(36)")
    backend.until("bot.player('Alice').hand.stack")

    server.start_round(alice, bob)
    server.console("hg pause")
    alice.until("bot.entity.attributes.movement_speed.value === 0 && bot.ready")
    backend.until("bot.world.isFrozen && !bot.world.state.rules.freeze_damage")
    pad = alice.position
    alice.run("bot.entity.position.x += 2")
    alice.until("bot.entity.position.distanceTo(vec(pad)) < 0.01", pad=pad)
    assert backend.saved_data("Alice")["Pos"] == list(pad)
    server.console("hg resume")
    alice.until("bot.entity.attributes.movement_speed.modifiers.length === 1")
    assert alice.until("bot.hud.sidebar")["title"] == "Hunger Games"
    assert alice.run("bot.level.border.size") == 256
    fighting(backend, "Alice", "Bob")
    slay(backend, alice, bob)
    bob.hears("Bob was slain by Alice")

    server.logs(TIDY)
    assert (belongings(backend, "Alice"), belongings(backend, "Bob"), world(backend)) == before
    luck = {"id": "minecraft:luck", "duration": 12000, "amplifier": 2}
    assert luck in backend.saved_data("Bob")["active_effects"]
    alice.until("bot.hud.sidebar?.title === 'Survival'")
    assert alice.run("bot.level.border") == {
        "x": 7,
        "z": -9.25,
        "size": 5000,
        "target": 5000,
        "ticks": 0,
    }
    assert not (server.data / "backend-undo.json").exists()


def test_stored_things_are_out_of_reach_and_loot_is_taken_back(server, bot_host):
    backend = Backend(bot_host, "26.4", paper=True)
    settings = backend.settings(disposable=True)
    name = 'x"]} 64 run op Eve\\'
    loot = {"tables": {"default": {"rolls": 4, "items": [{"item": "stick", "name": name}]}}}
    alice, _ = gather(server, backend, "Alice", "Bob", settings=settings, loot=loot)
    backend.run(
        """const { world } = bot
        world.setBlock([2, 64, 0], 'chest', { type: 'left', facing: 'east' })
        world.setBlock([2, 64, 1], 'chest', { type: 'right', facing: 'east' })
        world.setBlock([-2, 64, 0], 'chest', { type: 'left' })
        world.setBlock([-1, 64, 0], 'chest', { type: 'right' })
        world.setBlock([0, 64, 2], 'furnace')
        world.setBlock([0, 64, -2], 'ender_chest')
        for (const at of [[-1, 64, 0], [0, 64, 2]]) world.blockAt(at).data.Items.push(stack)""",
        stack=DIAMONDS | {"Slot": 0},
    )
    blocks = backend.run("bot.world.state.blocks")
    server.start_round(alice)
    backend.command("teleport Alice 0.5 64.0 0.5")
    alice.until("bot.entity.position.x === 0.5")

    for act in ("useOn(vec([-2, 64, 0]))", "dig(vec([-1, 64, 0]), 0)", "useOn(vec([0, 64, 2]))"):
        alice.run(f"bot.act.{act}")
        alice.hears("holds someone's things")
    alice.run("bot.act.useOn(vec([0, 64, -2]))")
    alice.hears("Ender chests stay shut")
    assert alice.run("bot.windows.open") is None
    # A click that misses, on the floor beneath it, does not make it a placed chest.
    alice.run("bot.act.useOn(vec([2, 63, 0]))")
    slots = alice.run("bot.act.open(vec([2, 64, 0]))")["slots"]
    assert len(slots) == 54
    assert [each["components"]["custom_name"] for each in slots if each] == [name] * 4

    server.console("hg end")
    server.logs(TIDY)
    assert backend.run("bot.world.state.blocks") == blocks


def test_chests_are_overwritten_only_on_request(server, bot_host):
    backend = Backend(bot_host, "26.4")
    settings = backend.settings(overwrite_chests=True, spawns=[[1, 64, 0], [9, 64, 0]])
    tributes = gather(server, backend, "Alice", "Bob", settings=settings)
    code = "bot.world.setBlock(at, 'barrel'); bot.world.blockAt(at).data.Items.push(stack)"
    backend.run(code, at=[5, 64, 0], stack={"id": "minecraft:elytra", "count": 1, "Slot": 0})
    server.start_round(*tributes)
    assert sorted(bot.position for bot in tributes) == [(1.5, 64, 0.5), (9.5, 64, 0.5)]
    found = {
        each["name"] for each in tributes[0].run("bot.act.open(vec([5, 64, 0]))")["slots"] if each
    }
    assert found and "elytra" not in found


def test_teams_power_ups_a_pause_in_the_air_and_the_border(server, bot_host):
    backend = Backend(bot_host, "26.4")
    kit = {"default": {"items": [{"power_up": "glow"}, {"power_up": "tracker"}]}}
    rules = {"team_size": 2, "duration": 600, "border": {"shrink_interval": 4}}
    alice, bob, carol = gather(
        server, backend, "Alice", "Bob", "Carol", game=rules, loot={"kits": kit}
    )
    for bot in (alice, bob):
        bot.say("/hg team Red")
        bot.hears("Team Red")
    # Where the circle would put them: lava, a pillar, and a tree.
    hazards = {
        "16 63 0": "lava",
        "-8 64 14": "stone",
        "-8 65 14": "stone",
        "-8 64 -14": "oak_leaves",
    }
    for place, block in hazards.items():
        backend.run("bot.world.setBlock(at.split(' '), block)", at=place, block=block)
    server.start_round(alice)
    places = {bot.position for bot in (alice, bob, carol)}
    [(_, beside_the_tree, _)] = places - {(17.5, 64, 0.5), (-7.5, 66, 14.5)}
    assert beside_the_tree == 64
    backend.until("bot.player('Alice').team && bot.player('Bob').team")
    team = backend.run("bot.world.state.teams[bot.player('Bob').team]")
    assert sorted(team["members"]) == ["Alice", "Bob"] and not team["friendlyFire"]

    alice.until("bot.windows.inventory[37]")
    alice.run("bot.act.use()")
    alice.until("bot.entities.player('Carol').data.shared_flags === 0x40")
    assert not bob.run("bot.entities.player('Carol').data.shared_flags")
    carol.run("bot.send('held_item_slot', { slotId: 1 }); return bot.act.use()")
    carol.until("bot.hud.actionBars.some(text => /^. (Alice|Bob) is \\d+ blocks/.test(text))")
    assert alice.until("bot.level.border.ticks") == 40  # the second half of four seconds

    # Carol is paused in mid-air, and steers. Held up there, she would be kicked for flying.
    server.console("hg pause")
    backend.until("bot.world.isFrozen && !bot.world.state.rules.fall_damage")
    assert not backend.run("bot.world.state.rules.pvp")
    backend.command("teleport Carol 3.5 68.0 3.5")
    carol.until("bot.entity.position.x === 3.5 && (bot.movement.keys.forward = true)")
    backend.until("String(bot.player('Carol').data.Pos) === '3.5,64,3.5'")
    server.console("hg resume")
    backend.until("!bot.world.isFrozen && bot.world.state.rules.fall_damage")
    backend.until("vec(bot.player('Carol').data.Pos).distanceTo(vec([3.5, 64, 3.5])) > 1")


def test_whoever_leaves_midway_is_restored_at_their_return(server, bot_host):
    backend = Backend(bot_host, "26.4")
    alice, bob = gather(server, backend, "Alice", "Bob")
    before = enrich(backend, "Bob")

    # Nothing is taken unless its copy is on disk.
    backend.run("bot.intercept = line => /save-all/.test(line) ? 'Unable to save' : undefined")
    server.console("hg start")
    alice.hears("cannot go on")
    assert not backend.run("bot.commands.some(line => /run clear/.test(line))")
    backend.run("bot.intercept = () => undefined")
    server.logs(TIDY)
    assert belongings(backend, "Bob") == before

    server.start_round(alice, bob)
    backend.command("give Bob dirt 5")
    file = backend.run("bot.player('Bob').uuid")
    bob.leave()
    alice.hears("Alice wins")
    server.logs(TIDY)
    backend.until("bot.world.players.size === 1")
    assert backend.run("bot.world.state.files[file].Inventory", file=file) == []  # it has dropped

    # An item that does not arrive leaves all in the storage, for the next attempt.
    backend.run("bot.intercept = line => /armor.chest from/.test(line) ? 'No' : undefined")
    assert "They are safe" in server.strict("Bob", backend.version, wait=False).disconnected()
    backend.run("bot.intercept = () => undefined")
    join(server, backend, "Bob")
    backend.until("bot.player('Bob').data.Tags.length === 0")
    assert belongings(backend, "Bob") == before


def test_a_crash_of_either_side_loses_nothing(server, bot_host):
    backend = Backend(bot_host, "26.4")
    alice, bob = gather(server, backend, "Alice", "Bob")
    before = enrich(backend, "Alice"), world(backend)

    def is_restored():
        backend.until("bot.player('Alice').data.Tags.length === 0 && bot.world.state.rules.pvp")
        return (belongings(backend, "Alice"), world(backend)) == before

    # Alice's emptied inventory is on disk, as after a logout; the rest is as last saved.
    server.start_round(alice, bob)
    fighting(backend, "Alice")
    backend.run("bot.player('Alice').save(); bot.crash()")
    assert "was lost" in alice.disconnected()
    assert server.stored(ENDED)[0]["outcome"] == "interrupted"
    assert server.query(f"{PRIZES} WHERE permission = 'hungergames.winner'") == []
    assert "not running" in server.strict("Alice", backend.version, wait=False).disconnected()
    backend.run("bot.start()")
    server.logs(TIDY)
    alice, bob = join(server, backend, "Alice", "Bob")
    assert is_restored()

    server.start_round(alice, bob)
    fighting(backend, "Alice")
    server.kill()
    server.start()
    alice, bob = join(server, backend, "Alice", "Bob")
    assert is_restored()

    # A clean stop gives everything back before anyone is disconnected.
    server.start_round(alice, bob)
    fighting(backend, "Alice")
    server.stop()
    files = backend.run("Object.values(bot.world.saved.files)")
    assert [each["Tags"] for each in files] == [[], []]
    assert RICH["Inventory"] in [each["Inventory"] for each in files]


def test_a_back_end_that_stops_or_drops_rcon(server, bot_host):
    backend = Backend(bot_host, "26.4")
    alice, bob, carol = gather(server, backend, "Alice", "Bob", "Carol")
    server.start_round(alice, bob)
    backend.run("bot.dropRcon()")
    backend.run("bot.player('Carol').connection.close('Kicked by an operator')")
    assert carol.disconnected() == "Kicked by an operator"
    alice.hears("Carol left the round")
    backend.run("bot.kickEveryone()")
    [round] = server.stored(ENDED)
    assert round["outcome"] == "interrupted"
    assert [row["deaths"] for row in server.query(STANDINGS, round["id"])] == [0, 0, 1]

    backend.run("bot.options.password = 'changed'; bot.dropRcon()")
    assert (
        "not taking commands" in server.strict("Alice", backend.version, wait=False).disconnected()
    )
    server.logs("the password was refused")


def test_only_hg_is_ours_and_a_refusal_is_explained(server, bot_host):
    backend = Backend(bot_host, "26.1")
    admins = {"players": {"Alice": ["hungergames.admin"]}}
    alice, bob = gather(server, backend, "Alice", "Bob", permissions=admins)
    assert alice.run("bot.commands.complete('/')") == ["hg", "me", "spawn"]
    assert "start" not in bob.run("bot.commands.complete('/hg ')")
    alice.until("String(await bot.commands.complete('/hg add B')) === 'Bob'")
    for line in ("/hg bots 3", "/HG vote flat", "/siege start", "/zombieevent"):
        alice.say(line)
        alice.hears("needs the built-in world")
    for line in ("/stop", "/hgx", "hello"):
        alice.say(line)
    assert bob.hears("hello") == "<Alice> hello"

    backend.run("bot.player('Alice').chat.unacknowledged = 3")
    alice.run("""
        const seen = { messageCount: 3, acknowledged: Buffer.alloc(3), checksum: 1 }
        const unsigned = { timestamp: 0n, salt: 0n, argumentSignatures: [] }
        bot.send('chat_command_signed', { command: 'hg list', ...unsigned, ...seen })""")
    alice.hears("No round is running")
    backend.until("bot.player('Alice').chat.unacknowledged === 0")
    assert backend.run("bot.player('Alice').chat.typed") == ["stop", "hgx"]

    assert "Please use 26.1" in server.strict("New", "26.3", wait=False).disconnected()
    backend.run("bot.options.onlineMode = true")
    assert "not set up" in server.strict("Carol", "26.1", wait=False).disconnected()
    server.logs("Set online-mode=false")

    # The back end sends a player through the configuration again.
    backend.run("bot.options.onlineMode = false")
    dave = server.bot("Dave", "26.1")
    backend.run("bot.player('Dave').connection.reconfigure()")
    for _ in range(2):
        server.logs("Dave joined")
    dave.say("/hg list")
    dave.hears("No round is running")

    # A client that floods is closed, and nobody else.
    bob.run("for (let i = 0; i < 9000; i++) bot.send('held_item_slot', { slotId: 0 })")
    assert "too much, too fast" in bob.disconnected()
    alice.say("still here")
    alice.hears("still here")


@pytest.mark.parametrize("is_early", [False, True])
def test_hg_joins_the_commands_of_26_4_whenever_they_are_sent(server, bot_host, is_early):
    backend = Backend(bot_host, "26.4", earlyCommands=is_early)
    [alice] = gather(server, backend, "Alice")
    alice.until("String(await bot.commands.complete('/')) === 'hg,me,spawn'")
    assert "list" in alice.run("bot.commands.complete('/hg ')")


@pytest.mark.parametrize("secret", ["s3cret", None])
def test_results_stay_under_the_authenticated_account(server, bot_host, sessions, secret):
    backend = Backend(bot_host, "26.4", secret=secret, paper=bool(secret))
    online = {"online_mode": True, "session_server": sessions.url}
    server.start(server=backend.settings(velocity_secret=secret) | online)
    account = sessions.account("Alice")
    alice = server.strict("Alice", backend.version, account=account.login)
    assert alice.run("bot.login.encrypted")
    seen = backend.run("bot.player('Alice').connection.profile")
    if secret:
        assert (seen["uuid"], seen["address"]) == (str(account.uuid), "127.0.0.1")
        assert seen["properties"] == [account.textures]
    else:
        assert seen["uuid"] != str(account.uuid)
    assert alice.run("bot.level.onlineMode")  # or it would send no key
    alice.run(CHAT_SESSION)
    say_signed(backend, alice, 0, "hello")
    alice.hears("<Alice> hello")
    assert backend.run("bot.player('Alice').chat.hasSession") == bool(secret)
    server.stop()
    assert server.query("SELECT uuid FROM players") == [{"uuid": str(account.uuid)}]
