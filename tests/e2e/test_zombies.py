"""The zombie event and the knife, with real clients on the real process."""

import io
import json
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from zipfile import ZipFile

from tests.e2e.harness.bots import PATIENCE, STRICT_VERSIONS

PROPS = "bot.entities.ofKind('block_display')"
BOTTOM_LINES = "bot.hud.sidebar?.lines.slice(-2).join('|') === lines"
SEEN = "bot.entities.player(name)"


def get(port, path, method="GET"):
    with closing(HTTPConnection("127.0.0.1", port, PATIENCE)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def teams(bots):
    is_builder = {bot: "Builder" in bot.hears("You are a") for bot in bots}
    return [bot for bot in bots if is_builder[bot]], [bot for bot in bots if not is_builder[bot]]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_an_event_on_every_version(server):
    rules = {"build_time": 7, "results_time": 1, "arena_size": 48, "zombies": {"respawn_time": 0}}
    server.start(server={"web": {"enabled": True}}, zombies=rules)
    web = int(server.logs(r"Results are at http://127\.0\.0\.1:(\d+)")[1])
    bots = [server.strict(f"P{index}", version) for index, version in enumerate(STRICT_VERSIONS)]
    server.console("zombieevent")
    (builder, *others), (zombie, *_) = teams(bots)

    server.teleport(builder, 10.5, 64, 10.5)
    build = """
        for (const [slot, x] of [8.5, 10.5, 13.5].entries()) {
          bot.windows.select(slot)
          await bot.movement.lookAt(vec([x, 64, 14.5]))
          await bot.act.use()
        }
        bot.windows.select(3)"""
    builder.run(build)
    builder.hears("Cannon built for 25 points. You have 35 left")
    builder.until("bot.windows.held?.components.custom_name === 'Turret Hammer'")
    server.console("zombieevent")
    server.logs("already running")
    zombie.until("bot.hud.actionBars.includes('Waiting for build phase to end...')")
    assert zombie.run("bot.entity.attributes.movement_speed.value") == 0
    builder.until(f"{SEEN}?.equipment.head?.name === 'zombie_head'", name=zombie.name)
    assert builder.run("bot.hud.teamsByName.get('Zombies').prefix") == "[Zombies] "
    for bot in bots:
        bot.until(f"new Set({PROPS}.map(prop => prop.data.block_state)).size === 10")

    zombie.hears("The attack phase has begun")
    zombie.until("bot.entity.attributes.movement_speed.value === 0.13")
    server.teleport(zombie, 10.5, 64, 18.5)
    zombie.until(f"{PROPS}.length > 10")
    zombie.until("bot.level.health < 20 && bot.entity.position.z > 20")
    for victim in (builder, *others):
        server.console("tp {} {:.2f} {:.2f} {:.2f}".format(zombie.name, *victim.position))
        victim.hears(f"{victim.name} was infected by")
    for bot in bots:
        bot.hears("Zombies win!")
        bot.until(f"bot.level.name.endsWith('lobby') && !{PROPS}.length")
        bot.until("bot.entity.attributes.movement_speed?.value === 0.1")
        assert (
            bot.run("bot.windows.inventory.filter(Boolean).length + bot.hud.teamsByName.size") == 0
        )

    [stored] = server.stored("SELECT * FROM rounds WHERE outcome = 'win'")
    assert (stored["mode"], stored["winner_uuid"]) == ("zombie_event", None)
    sides = server.query("SELECT DISTINCT team, won FROM round_players ORDER BY team")
    assert sides == [{"team": "Builders", "won": 0}, {"team": "Zombies", "won": 1}]
    assert server.query("SELECT * FROM player_permissions") == []
    page = get(web, "/rounds/1")[1].decode()
    assert "<em>Zombies</em> win" in page and f"was infected by <b>{zombie.name}</b>" in page
    folders = ["--config", server.config, "--data", server.data]
    command = [sys.executable, "-m", "hungergames", "stats", "--round", "1", *folders]
    table = subprocess.check_output(command, text=True)
    assert "of zombie_event on flat: won by Zombies" in table and "Builders" in table


def test_the_knife_with_and_without_its_pack_on_every_version(server):
    port = free_port()
    knife = {"games": ["hunger_games"], "pack": {"url": f"http://127.0.0.1:{port}", "port": port}}
    server.start(knife=knife, game={"spawn_radius": 6})
    bots = [
        server.strict(f"P{index}", version, packs="accept")
        for index, version in enumerate(STRICT_VERSIONS)
    ]
    decliner = server.strict("Decliner", STRICT_VERSIONS[-1])
    path = server.logs(r"resource pack of knife is offered at .*(/knife-\w+\.zip)")[1]
    for refused in ("/", "/metrics", "/api/live", "/knife.zip", f"{path}/..", "/../game.yml"):
        assert get(port, refused) == (404, b"Not found\n")
    assert get(port, path, "POST")[0] == 404
    server.start_round(*bots, decliner)

    stab, whack = {"type": "stab", "duration": 10}, {"type": "whack", "duration": 6}
    holder = bots[0]
    for bot in (*bots, decliner):
        server.console(f"give {bot.name} bow")
        bot.until(BOTTOM_LINES, lines="Knife [Q]|Bow 0")
        bot.run("bot.act.drop()")
        bot.until(BOTTOM_LINES, lines="Bow [Q]|Knife")
        model = None if bot is decliner else "hungergames:knife"
        bot.until("(bot.windows.held?.components.item_model ?? null) === model", model=model)
        held = bot.run("bot.windows.held.components")
        assert (held["custom_name"], held["minimum_attack_charge"]) == ("Knife", 1)
        assert held.get("swing_animation", held.get("attack_animation")) == (model and stab)
    holder.run("await bot.wait(12); bot.act.swing()")
    for bot in (*bots[1:], decliner):
        swing = whack if bot is decliner else stab
        assert bot.until(f"{SEEN}.lastSwing", name=holder.name) == swing
        assert bot.run(f"{SEEN}.equipment.main_hand.name", name=holder.name) == "stone_sword"

    holder.run("bot.act.drop(true)")
    holder.until("bot.windows.held?.components.item_model")  # the guessed drop is undone
    options = {"locale": "es_mx", "viewDistance": 3, "chatFlags": 0, "chatColors": True}
    options |= {"skinParts": 0, "mainHand": 1, "particleStatus": "all"}
    holder.run("bot.send('settings', options)", options=options)
    holder.until("bot.windows.held.components.custom_name === 'Cuchillo'")

    server.configure(knife={"grip": {"first_person": {"scale": 2}}})
    server.console("hg reload")
    for bot in bots:
        url = bot.until(
            "bot.packs.loaded.has(bot.packs.offers[1]?.uuid) && bot.packs.offers[1].url"
        )
        assert bot.run("bot.packs.loaded.size") == 1
    pack = ZipFile(io.BytesIO(get(port, url.partition(str(port))[2])[1]))
    model = json.loads(pack.read("assets/hungergames/models/item/knife.json"))
    assert model["display"]["firstperson_righthand"]["scale"] == [2, 2, 2]
    bots[1].until(f"{SEEN}.equipment.main_hand.components.item_model", name=holder.name)

    holder.run("bot.act.drop()")
    holder.until(BOTTOM_LINES, lines="Cuchillo [Q]|Bow 0")
    holder.until("bot.windows.held?.name === 'bow'")
    decliner.until(f"{SEEN}.equipment.main_hand.name === 'bow'", name=holder.name)
    assert decliner.run("bot.entities.ofKind('item').length") == 0


def test_mineflayer_runs_at_a_zombies_speed_and_a_stop_is_stored(server):
    server.start(zombies={"build_time": 0.5})
    bots = [server.bot("Alice"), server.bot("Bob", "1.21.11")]
    server.console("zombieevent")
    _, [zombie] = teams(bots)
    zombie.hears("The attack phase has begun")
    server.teleport(zombie, -30.5, 64, 30.5)
    run = """
        let setBacks = 0
        bot.on('forcedMove', () => setBacks++)
        await bot.lookAt(vec([100, 65.6, 30.5]), true)
        for (const key of ['forward', 'sprint']) bot.setControlState(key, true)
        await bot.waitForTicks(30)
        const from = bot.entity.position.x
        await bot.waitForTicks(20)
        return [setBacks, bot.entity.position.x - from]"""
    set_backs, blocks_a_second = zombie.run(run)
    assert set_backs == 0 and 5.612 * 1.2 < blocks_a_second < 5.612 * 1.5
    server.stop()
    assert server.query("SELECT mode, outcome FROM rounds") == [
        {"mode": "zombie_event", "outcome": "interrupted"}
    ]
