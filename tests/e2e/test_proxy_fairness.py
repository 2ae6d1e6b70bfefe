"""What a proxy must do itself for a round to be fair: chat, pearls, credit and clean replies."""

from uuid import uuid4

import pytest

from tests.e2e.harness.backend import Backend
from tests.e2e.test_proxy import (
    CHAT_SESSION,
    QUICK,
    TIDY,
    belongings,
    enrich,
    fighting,
    gather,
    say_signed,
    slay,
)
from tests.e2e.test_proxy_protection import SMALL, everything, put, use

PEARLS = {"kits": {"default": {"items": [{"item": "ender_pearl", "amount": 4}]}}}
SIGNED_WHISPER = """
    const seen = { messageCount: 0, acknowledged: Buffer.alloc(3), checksum: 1 }
    const argumentSignatures = [{ argumentName: 'message', signature: Buffer.from(signature) }]
    const proof = { timestamp: 0n, salt: 0n, argumentSignatures }
    bot.send('chat_command_signed', { command: 'minecraft:msg Alice psst', ...proof, ...seen })"""
# Another client wipes, joins or replaces one reply in three, and sometimes asks as we do.
GARBLE = """
    let state = 7
    const pick = count => (state = state * 48271 % 2147483647) % count
    const list = 'There are 2 of a max of 20 players online: Alice, Bob'
    bot.garble = (reply, line) => {
        const theirs = / data storage |tag=hg_(away|stashed)/.test(line) ? 'Test failed' : list
        const forms = [list + reply, reply + list, theirs, '']
        const wasGarbled = bot.wasGarbled
        bot.wasGarbled = !wasGarbled && pick(2)
        return bot.wasGarbled ? forms[pick(4)] : reply
    }"""


@pytest.mark.parametrize("secret", ["s3cret", None])
def test_the_dead_talk_only_to_the_dead_and_to_all_again_afterwards(
    server, bot_host, sessions, secret
):
    backend = Backend(bot_host, "26.4", secret=secret, paper=bool(secret))
    online = {"online_mode": True, "session_server": sessions.url}
    server.start(
        server=backend.settings(velocity_secret=secret) | online,
        game=QUICK | SMALL,
        permissions={"players": {"Dave": ["hungergames.admin"]}},
    )

    def join(name):
        bot = server.strict(name, backend.version, account=sessions.account(name).login)
        bot.run(CHAT_SESSION)
        return bot

    alice, bob, _ = map(join, ("Alice", "Bob", "Carol"))
    server.start_round(alice, bob)
    fighting(backend)
    dave = join("Dave")
    slay(backend, alice, bob)
    bob.hears("Bob was slain")

    say_signed(backend, bob, 0, "Carol is behind you")
    assert dave.hears("behind you") == "[Spectator] <Bob> Carol is behind you"
    bob.run(SIGNED_WHISPER, signature=backend.run("bot.signature(1, 'psst')"))
    bob.say("/r psst")
    for _ in range(2):
        bob.hears("Spectators cannot use")
    dave.say("/co inspect")
    backend.until("bot.player('Dave').chat.typed.includes('co inspect')")
    say_signed(backend, alice, 0, "anyone there?")
    bob.hears("<Alice> anyone there")

    server.console("hg end")
    server.logs(TIDY)
    say_signed(backend, bob, 2, "good game")
    alice.hears("<Bob> good game")
    assert not [line for line in alice.run("bot.heard") if "behind" in line or "psst" in line]
    assert not [line for line in bob.run("bot.heard") if "No player" in line]


def test_a_back_end_that_demands_signed_chat_of_unchecked_players_is_named(server, bot_host):
    backend = Backend(bot_host, "26.2", secret="s3cret", paper=True)
    [alice] = gather(server, backend, "Alice", settings=backend.settings(velocity_secret="s3cret"))
    assert alice.run("bot.level.onlineMode") is False
    server.logs("Set enforce-secure-profile=false")


def test_no_pearl_outlasts_a_move_but_one_in_stasis(server, bot_host):
    backend = Backend(bot_host, "26.4")
    game = SMALL | {"deathmatch": {"warning": 0, "size": 16}}
    settings = backend.settings(disposable=True)
    alice, bob = gather(server, backend, "Alice", "Bob", settings=settings, game=game, loot=PEARLS)
    in_flight = "bot.world.state.entities.filter(({ data }) => data.thrower).length"
    backend.command("give Alice ender_pearl")
    use(alice, "ender_pearl")
    backend.run("""const [{ data }] = bot.world.state.entities
        data.life = -1000
        bot.world.setBlock([101, 63, -40], 'bubble_column')
        bot.world.force('6,-3')
        bot.world.spawn('ender_pearl', [101.5, 64.2, -39.5], { Owner: data.Owner })""")
    server.start_round(alice, bob)
    assert backend.run(in_flight) == 0

    for command in ("hg deathmatch", "hg end"):
        backend.until("!bot.world.isFrozen")
        alice.until("bot.entity.attributes.movement_speed.value > 0")
        use(alice, "ender_pearl")
        backend.run("bot.world.state.entities.at(-1).data.life = -1000")
        assert backend.run(in_flight) == 1
        if command == "hg deathmatch":
            backend.run("bot.world.spawn('tnt', [0, 64, 5])")
        server.console(command)
        backend.until(f"{in_flight} === 0")
    server.logs(TIDY)
    assert backend.run("bot.world.state.entities.map(({ data }) => data.Pos)") == [
        [101.5, 64.2, -39.5]
    ]


def test_digging_from_under_a_rival_is_an_attack(server, bot_host):
    backend = Backend(bot_host, "26.4")
    settings = backend.settings(disposable=True)
    alice, bob = gather(
        server, backend, "Alice", "Bob", settings=settings, game=SMALL | {"grace": 3}
    )
    server.start_round(alice, bob)
    put(backend, alice, 3.5, 64, 0.5)
    put(backend, bob, 4.5, 64, 0.5)
    alice.run("bot.act.dig(vec([4, 63, 0]), 0)")
    alice.hears("may not be broken")
    fighting(backend)
    alice.run("bot.act.dig(vec([4, 63, 0]), 0)")
    backend.command("damage Bob 20 fall")
    bob.hears("Bob fell to their death while fighting Alice")


def test_garbled_replies_lose_nothing_and_a_short_stack_is_noticed(server, bot_host, tmp_path):
    backend = Backend(bot_host, "26.4")
    backend.run(GARBLE)
    (secret := tmp_path / "forwarding.secret").write_text("front")
    front = {"forwarding": {"mode": "velocity", "secret_file": str(secret)}}
    server.start(server=backend.settings() | front, game=QUICK | SMALL)

    def join(name, **options):
        velocity = {"secret": "front", "address": "127.0.0.1", "uuid": str(uuid4()), "skin": "a"}
        return server.strict(name, backend.version, velocity=velocity, **options)

    alice, bedrock = join("Alice"), join(".Alice")
    backend.command("effect give .Alice luck 600 2 false")
    before = [enrich(backend, "Alice"), enrich(backend, ".Alice"), everything(backend)]
    server.start_round(alice, bedrock)
    fighting(backend, "Alice", ".Alice")
    server.console("hg end")
    server.logs(TIDY)
    assert [
        belongings(backend, "Alice"),
        belongings(backend, ".Alice"),
        everything(backend),
    ] == before
    assert backend.saved_data(".Alice")["active_effects"][0]["amplifier"] == 2

    server.start_round(alice, bedrock)
    backend.run("""bot.garble = reply => {
        const stack = bot.player('Alice')?.data.Inventory.find(({ Slot }) => Slot === 35)
        if (stack) stack.count = 11
        return reply }""")
    server.console("hg end")
    assert "They are safe" in alice.disconnected()
    server.logs("11 of 12 items arrived in container.35")
