"""The strict client on every version. Each packet that it gets here also passes all its rules."""

from http import HTTPStatus
from itertools import pairwise

import pytest

from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, STRICT_VERSIONS

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin")
SCRIPTS = "🏹 Голодные игры 饥饿游戏 ألعاب é"
BLADE = {"item": "diamond_sword", "name": f"&6{SCRIPTS}", "enchants": {"sharpness": 5}}
BLADE_SEEN = {
    "name": "diamond_sword",
    "count": 1,
    "components": {"custom_name": SCRIPTS, "enchantments": {"sharpness": 5}},
}
SEES_BLOCK = "bot.terrain.blockAt(vec(at))?.name === name"
HAS = "bot.windows.inventory.find(stack => stack?.name === name)"


def test_all_versions_play_one_round(server):
    server.start(loot={"tables": {"default": {"rolls": 1, "items": [BLADE]}}})
    bots = one_of_each_version(server)
    for bot in bots:
        bot.until("bot.tabList.names().length === 5 && bot.entities.ofKind('player').length === 5")
        assert bot.run(SEES_BLOCK, at=(0, 63, 0), name="gold_block")
        assert bot.run("bot.terrain.find('cherry_leaves').length") > 0

    start_round(server, bots)
    chests = bots[0].until("""
        bot.terrain.find('chest').filter(at => bot.terrain.blockAt(at).properties.type === 'single')
        """)
    for bot, chest in zip(bots[1:], chests, strict=True):  # the first dies unarmed
        assert bot.run("bot.level.border.size") == 256
        bot.until("bot.hud.titles.includes('Go!')")
        sidebar = bot.until("bot.hud.sidebar?.lines.length === 4 && bot.hud.sidebar.lines")
        assert sidebar[1:] == ["Players remaining: 5", "Kills: 0", "Border: 256"]
        server.teleport(bot, 0.5, 64, 0.5)
        window = bot.run("bot.act.open(vec(chest))", chest=chest)
        assert (window["menu"], window["title"]) == ("generic_9x3", "Chest")
        assert [stack for stack in window["slots"] if stack] == [BLADE_SEEN]
        slot = window["slots"].index(BLADE_SEEN)
        bot.run("bot.windows.shiftClick(slot); bot.windows.close()", slot=slot)
        bot.run("bot.windows.hold('diamond_sword')")
    for bot in bots:
        armed = "bot.entities.player(name).equipment.main_hand"
        assert all(bot.until(armed, name=o.name) == BLADE_SEEN for o in bots[1:] if o is not bot)

    # Each kills the one before, so that four versions attack and four die.
    for index, (victim, killer) in enumerate(pairwise(bots)):
        server.teleport(victim, 12.5, 64, 8.5 * index)
        server.teleport(killer, 10.5, 64, 8.5 * index)
        kill(killer, victim)
        victim.until("bot.ready && bot.level.gameMode === 'spectator'")
        if index == 1:
            for bot in bots:
                dropped = bot.until("bot.entities.ofKind('item')[0]?.data.item")["components"]
                assert dropped == BLADE_SEEN["components"] | {"damage": dropped["damage"]}

    for bot in bots:
        bot.hears("Erin wins")
        bot.until("bot.level.name === 'hungergames:lobby' && bot.ready")
        bot.until("bot.entities.ofKind('player').length === 5")
        assert bot.run("bot.windows.inventory.filter(Boolean)") == []
    board = server.stored("SELECT name, wins, kills FROM leaderboard ORDER BY name", rows=5)
    assert [(row["wins"], row["kills"]) for row in board] == [(0, 0), *[(0, 1)] * 3, (1, 1)]


def test_every_version_sees_what_every_other_does(server):
    server.start()
    bots = one_of_each_version(server)
    start_round(server, bots)
    for index, bot in enumerate(bots):
        x, others = 4 * index - 6, [other for other in bots if other is not bot]
        server.teleport(bot, x + 0.5, 64, 12.5)
        bot.run("bot.movement.walkTo(vec(goal))", goal=(x + 0.5, 64, 10.5))
        bot.run("bot.movement.keys.shift = true; bot.act.swing()")
        for other in others:
            seen = "const { data, events, position } = bot.entities.player(name); return "
            other.until(seen + "position.distanceTo(vec(at)) < .01", name=bot.name, at=bot.position)
            other.until(seen + "data.pose === 'crouching'", name=bot.name)
            other.until(seen + "events.includes('swing main_hand')", name=bot.name)

        # Copper changed places in 26.2, and everything after the first woods moved in 26.3.
        server.console(f"give {bot.name} waxed_cut_copper 2")
        bot.until(HAS, name="waxed_cut_copper")
        bot.run("bot.act.useOn(vec(ground))", ground=(x, 63, 8))
        bot.run("bot.act.press('drop_item')")
        bot.run("bot.act.dig(vec(ground), 20)", ground=(x + 2, 63, 10))
        for viewer in bots:
            viewer.until(SEES_BLOCK, at=(x, 64, 8), name="waxed_cut_copper")
            viewer.until(SEES_BLOCK, at=(x + 2, 63, 10), name="air")
            viewer.until(
                "bot.entities.ofKind('item').some(({ data }) => data.item?.name === name)",
                name="waxed_cut_copper",
            )


def test_what_items_do_reaches_every_version(server):
    kit = [{"item": "splash_potion", "potion": "swiftness"}]
    server.start(loot={"tables": {"default": {"rolls": 1, "items": kit}}})
    watchers = one_of_each_version(server)
    user = server.strict("User")
    start_round(server, [user, *watchers])

    def all_see(condition, **values):
        for watcher in watchers:
            watcher.until(condition, **values)

    server.teleport(user, 0.5, 64, 0.5)
    user.run("""
        const { slots } = await bot.act.open(bot.terrain.find('chest')[0])
        bot.windows.shiftClick(slots.findIndex(Boolean))
        bot.windows.close()""")
    for item in ("snowball", "fishing_rod", "crossbow", "arrow", "tnt", "flint_and_steel"):
        server.console(f"give User {item}")
        user.until(HAS, name=item)

    use = "bot.windows.hold(name); await bot.movement.lookAt(vec(at)); await bot.act.use()"
    user.run(use, name="splash_potion", at=(0.5, 0, 0.5))
    user.until("bot.entity.effects.speed && bot.entity.attributes.movement_speed.modifiers.length")
    all_see("bot.entities.player('User')?.data.effect_particles?.length")

    server.teleport(user, 20.5, 64, 0.5)
    sky = (26, 99, 0)
    for name, kind in (("snowball", "snowball"), ("fishing_rod", "fishing_bobber")):
        user.run(use, name=name, at=sky)
        all_see("bot.entities.ofKind(kind).length", kind=kind)
    user.run(use, name="crossbow", at=(30, 64, 0))
    loaded = "bot.entities.player('User').equipment.main_hand?.components.charged_projectiles"
    all_see(f"{loaded}?.[0].name === 'arrow'")
    user.run("bot.act.press('release'); await bot.act.use()")
    all_see("bot.entities.ofKind('arrow')[0]?.data.in_ground")

    user.run("bot.windows.hold('tnt'); await bot.act.useOn(vec([20, 63, 3]))")
    user.run("bot.windows.hold('flint_and_steel'); await bot.act.useOn(vec([20, 64, 3]))")
    all_see("bot.entities.ofKind('tnt').length")
    server.teleport(user, 20.5, 64, -2.5)
    user.until("bot.level.sounds.includes('entity.generic.explode') && bot.level.health < 20")
    all_see(SEES_BLOCK, at=(20, 63, 3), name="air")


def test_a_block_that_a_version_lacks_shows_as_a_near_one(server):
    server.start()
    bots = one_of_each_version(server)
    start_round(server, bots)
    newest = bots[-1]
    server.teleport(newest, 10.5, 64, 0.5)
    server.console(f"give {newest.name} polished_calcite 2")
    newest.until(HAS, name="polished_calcite")
    newest.run("bot.act.useOn(vec([12, 63, 0]))")
    newest.until(SEES_BLOCK, at=(12, 64, 0), name="polished_calcite")
    for bot in bots[:-1]:
        bot.until("bot.terrain.blockAt(vec([12, 64, 0])).name === 'polished_diorite'")
        held = "bot.entities.player(name).equipment.main_hand?.name"
        assert bot.until(held, name=newest.name) == "polished_diorite"


def test_chat_keeps_every_script_and_commands_complete(server):
    server.start(permissions={"players": {name: ["hungergames.admin"] for name in NAMES}})
    bots = one_of_each_version(server)
    for bot in bots:
        bot.say(f"{SCRIPTS} &c100%s")
        for listener in bots:
            assert listener.hears(f"^<{bot.name}>") == f"<{bot.name}> {SCRIPTS} &c100%s"
        assert bot.run("bot.commands.complete('/hg rel')") == ["reload"]
        assert bot.run("bot.commands.complete('/hg add c')") == ["Carol"]
        bot.say("/hg list")
        bot.hears("No round is running")


def test_the_generated_arena_loads_on_every_version(server):
    server.start(game={"maps": ["generated"], "theme": "jungle", "border": {"start_size": 128}})
    others = [server.bot(f"Flayer{n}", each) for n, each in enumerate(MINEFLAYER_VERSIONS)]
    bots = one_of_each_version(server)
    server.start_round(*bots, *others)
    for bot in bots:
        under = "bot.terrain.blockAt(bot.entity.position.offset(0, -1, 0))?.name"
        bot.until(f"bot.ready && {under} === 'chiseled_quartz_block'")
    for bot in others:
        under = "bot.blockAt(bot.entity.position.offset(0, -1, 0))?.name"
        bot.until(f"{under} === 'chiseled_quartz_block'")
        bot.until("bot.blockAt(vec([0, 66, -4]))?.name === 'chest'")
    # The same four chunks around the centre, state by state.
    survey = """
        const states = {}
        for (let i = 0; i < 32 * 32 * 64; i++) {
            const at = vec([i % 32 - 16, 48 + (i >> 10), (i >> 5) % 32 - 16])
            const block = bot.terrain.blockAt(at)
            if (!block) return null
            const key = block.name + JSON.stringify(block.properties)
            states[key] = (states[key] ?? 0) + 1
        }
        return states"""
    oldest, *newer = [bot.until(survey) for bot in bots]
    assert len(oldest) > 10
    assert newer == [oldest] * 4


def test_online_mode_gives_each_player_their_own_name_uuid_and_skin(server, sessions):
    server.start(server={"online_mode": True, "session_server": sessions.url})
    accounts = [sessions.account(name) for name in NAMES]
    bots = [
        server.strict(account.name.lower(), version, account=account.login)
        for account, version in zip(accounts, STRICT_VERSIONS, strict=True)
    ]
    for bot, own in zip(bots, accounts, strict=True):
        assert bot.run("[bot.login.encrypted, bot.login.profile.name]") == [True, own.name]
        for account in accounts:
            listed = bot.until("bot.tabList.named(name)", name=account.name)
            assert (listed["uuid"], listed["properties"]) == (str(account.uuid), [account.textures])
            bot.until(
                "bot.entities.player(name)?.data.player_mode_customisation", name=account.name
            )
    assert [bot.run("bot.level.onlineMode") for bot in bots] == [None, None, True, True, True]


@pytest.mark.parametrize(
    ("outage", "reason"),
    [
        (None, "Could not verify your account"),
        (HTTPStatus.BAD_GATEWAY, "login servers are not answering"),
    ],
)
def test_online_mode_admits_nobody_unverified(server, sessions, outage, reason):
    server.start(server={"online_mode": True, "session_server": sessions.url})
    watcher = server.strict("Bob", account=sessions.account("Bob").login)
    account = sessions.account("Alice").login if outage else None
    sessions.outage = outage
    for version in STRICT_VERSIONS:
        assert reason in server.strict("Alice", version, wait=False, account=account).disconnected()
    assert watcher.run("bot.tabList.names()") == ["Bob"]


def test_on_26_4_a_wrong_signature_admits_nobody(server, sessions):
    server.start(server={"online_mode": True, "session_server": sessions.url})
    account = sessions.account("Alice").login
    forger = server.strict("Alice", "26.4", wait=False, account=account, signature="wrong")
    assert "signature is not for this login" in forger.disconnected()


def test_a_second_login_replaces_the_first(server, sessions):
    server.start(server={"online_mode": True, "session_server": sessions.url})
    watcher = server.strict("Bob", account=sessions.account("Bob").login)
    account = sessions.account("Alice").login
    current = server.strict("Alice", account=account)
    for version in STRICT_VERSIONS:
        previous, current = current, server.strict("Alice", version, account=account)
        assert previous.disconnected() == "You logged in from another location."
        watcher.until("bot.entities.player('Alice')?.id === id", id=current.run("bot.entity.id"))
        assert watcher.run("bot.tabList.names()") == ["Alice", "Bob"]


def one_of_each_version(server):
    return [server.strict(*each) for each in zip(NAMES, STRICT_VERSIONS, strict=True)]


def start_round(server, bots):
    server.start_round(*bots)
    for bot in bots:
        bot.until("bot.level.name === 'hungergames:arena' && bot.ready")


def kill(killer, victim):
    code = """
        const victim = await bot.when(() => bot.entities.player(name))
        while (!bot.heard.some(line => line.startsWith(`${name} was slain`))) {
            await bot.movement.walkTo(victim.position, 2.5)
            await bot.act.attack(victim)
            await bot.wait(13)
        }"""
    killer.run(code, name=victim.name)
    victim.hears(f"{victim.name} was slain by {killer.name}")
