"""`python -m tests.app.fuzz FIRST_SEED COUNT`: bad clients, in capped time and memory.

Each seed spoils the bytes of logins and of play. Then it plays each game with packets that are well
formed but arbitrary, and lastly with arbitrary staff too. The server must log no error, and nothing
a player wrote may act as markup.
"""

import hmac
import logging
import math
import re
import resource
import signal
import struct
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hungergames.config.forwarding import ForwardingSecret
from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.core.results import RoundEnded, RoundStarted
from hungergames.core.text import harmless
from hungergames.protocol import versions
from hungergames.protocol.framing import frame, packet_ids
from hungergames.protocol.tables import RELEASES
from hungergames.protocol.wire import BadPacket, Reader, blob, block_pos, string, varint
from hungergames.vanilla import blocks
from hungergames.vanilla.items import item, item_names
from hungergames.world.vehicles import riding
from hungergames.world.vehicles.boats import Boat
from tests.app.kit import Rig, options

MAX_MEMORY = 1 << 30
MAX_CPU_SECONDS = 30  # for one seed

INTEGERS = (0, 1, -1, 2, 8, 9, 45, 46, 127, 128, 255, -999, 32767, -32768, 2**31 - 1, -(2**31))
PATCHES = (b"\0", b"\x7f", b"\x80", b"\xff" * 4, b"\xff\xff\xff\xff\x07", b"\x7f\xf8", b"\x7f\xf0")
X25519_KEY = bytes.fromhex("302a300506032b656e032100") + bytes(range(32))
PROXY_HEADERS = (
    b"PROXY TCP4 198.51.100.1 192.0.2.9 1 2\r\n",
    b"PROXY TCP6 2001:db8::1 ::1 1 2\r\n",
    b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes(range(1, 13)),
    b"\r\n\r\n\0\r\nQUIT\n\x21\x21\0\x24" + bytes(range(1, 37)),
)
WORDS = (
    *("", "P0", "p1", "flat", "default", "0", "-1", "1e999", "nan", "٣", "²", "~", "~1", "*", "'"),
    *("&c", "{name}", "%s", "%(x)s", "\x85", "\x9b31m", "\u2028", "\u202e", "😀", "İ", "9" * 60),
    '{"text":"a","click_event":{"action":"run_command","command":"/op\u00a0P0"}}',
)
COMMANDS = (
    *("hg vote", "hg kit", "hg team", "hg stats", "hg top", "hg list", "hg join", "help", "hg"),
    *("op", "hg start", "hg end", "give", "tp", "stop", "say", "", "/"),
)
FURNITURE = (
    *("chest", "trapped_chest", "barrel", "crafting_table", "oak_door", "oak_trapdoor", "lever"),
    *("stone_button", "cake", "tnt", "furnace", "water", "short_grass", "oak_slab", "ladder"),
    *("anvil", "enchanting_table", "grindstone", "stonecutter", "smithing_table", "campfire"),
    *("brewing_stand", "hopper", "shulker_box", "dropper"),
)
GEAR = (
    *("mace", "trident", "wind_charge", "iron_spear", "oak_boat", "oak_sign", "chorus_fruit"),
    *("bow", "arrow", "crossbow", "shield", "fishing_rod", "ender_pearl", "snowball", "tnt"),
    *("flint_and_steel", "golden_apple", "iron_axe", "iron_helmet", "oak_planks", "stick"),
    *("splash_potion", "potion", "chest", "oak_door", "compass", "trident", "water_bucket"),
    *("lapis_lazuli", "experience_bottle", "beef", "stone"),
)
# The command that starts each phase, and how many ticks it is tried for.
PHASES = (
    ("hg list", 15),
    ("hg start", 70),  # the countdown, and then the fight
    ("hg pause", 15),
    ("hg resume", 40),
    ("hg remove P0", 15),
    *((f"hg remove P{number}", 5) for number in (1, 2, 3)),  # then the results, and the lobby
    ("hg list", 30),
    ("zombieevent", 75),
    ("hg end", 2),
    ("siege start", 45),
    ("siege end", 2),
)
FILES = {
    "zombies": "{arena_size: 12, build_time: 1, attack_time: 2, zombies: {respawn_time: 0.2}}",
    "siege": "{horde: {first_after: 0, sets_out_over: 0}, zombies: {speed: 10}, results_time: 1}",
}
STAFF_TICKS = 1500
STAFF = (
    *("hg start", "zombieevent", "siege start") * 3,
    *("hg add {}", "hg remove {}", "hg pause", "hg resume", "hg resume", "hg deathmatch") * 2,
    *("hg end", "hg refill", "hg extend 1s", "hg bots 0", "hg bots 2", "hg reload", "hg list"),
    *(f"gamemode {mode} {{}}" for mode in ("survival", "creative", "spectator")),
    *("hg leave", "hg join", "hg join", "hg team A", "hg visit", "hg lobby", "give {} tnt"),
    *("tp {} 0 -150 0", "tp {} 0 65 0", "kick {}", "ban {}"),
)


def main(first_seed, count):
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGPROF, lambda *_: sys.exit("one seed took too much CPU time"))
    tally = Counter()
    for seed in range(first_seed, first_seed + count):
        signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
        try:
            with TemporaryDirectory() as folder, _watching_the_log():
                tally += _attempt(seed, Path(folder))
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    print(", ".join(f"{count} {name}" for name, count in sorted(tally.items())))


def _attempt(seed, folder):
    rules = {"combat": ("modern", "classic")[seed % 2], "team_size": 1 + seed // 2 % 2}
    for name, content in FILES.items():
        (folder / f"{name}.yml").write_text(content)
    network = {"limits": {"exempt": ["192.0.2.0/24"]}, "trusted_addresses": ["192.0.2.1"]}
    rig = Rig(folder, seed, network, spawn_radius=4, deathmatch={"warning": 0.5}, **rules)
    tally = Counter()
    for protocol in RELEASES:
        _spoil_logins(rig, protocol, tally)
        _spoil_fields(rig, protocol, tally)
    _spoil_credentials(rig, tally)
    _play_at_random(rig, tally)
    _direct_at_random(rig, tally)
    return tally


def _spoil_logins(rig, protocol, tally):
    """Every state before play, with the frames themselves."""
    random = rig.random
    for _ in range(60):
        peer = rig.connect(protocol=protocol)
        frames = peer.login("Spoilt", *(random.choice(WORDS)[:16] for _ in range(3)))
        if random.random() < 0.2:
            frames = [frames[0][:-1] + b"\x01", blob(b"\0"), blob(b"\x01" + bytes(8))]
        frames += [frame(_any_packet(peer)) for _ in range(3 * (len(frames) > 3))]
        at = random.randrange(len(frames))
        if random.random() < 0.3:
            state = random.choice(["login", "configuration", "play"])
            name = random.choice(list(peer.packets[state]["serverbound"]))
            packet = peer.packet(state, name, random.randbytes(random.choice([0, 1, 8, 300])))
            frames.insert(at, blob(packet) if at < 2 else frame(packet))
        else:
            frames[at] = _spoilt(random, frames[at])
        for data in filter(None, frames):
            peer.write(data)
        tally["logins refused" if peer.connection.closed else "logins left open"] += 1
        peer.hang_up()
    rig.tick()


def _spoil_credentials(rig, tally):
    """A PROXY header, and then Velocity's signed claim or an encryption key that is never right."""
    random, usual = rig.random, rig.server.login_settings()
    for _ in range(100):
        secret = random.choice([None, "secret"])
        settings = replace(
            usual,
            online_mode=True,
            session_server="http://127.0.0.1:1",
            sends_proxy_header=lambda address: True,
            forwarding_secret=secret and ForwardingSecret("velocity", secret),
        )
        with patch.object(rig.server, "login_settings", return_value=settings):
            peer = rig.connect(protocol=random.choice([777, 778]))
            header = random.choice(PROXY_HEADERS)
            peer.write(_spoilt(random, header) if random.random() < 0.5 else header)
            peer.write(b"".join(peer.login("Spoilt")[:2]))
            if secret:
                claim = _spoilt(random, b"\x01\x071.2.3.4" + bytes(16) + b"\x01A\x01\x01a\x01b\0")
                signed = hmac.digest(secret.encode(), claim, "sha256") + claim
                answer = peer.packet("login", "custom_query_answer", b"\0\x01", signed)
            else:
                key = random.choice([blob(bytes(128)) * 2, blob(X25519_KEY) + bytes(32)])
                answer = peer.packet("login", "key", _spoilt(random, key))
            peer.write(blob(answer))
            tally["logins refused" if peer.connection.closed else "logins left open"] += 1
            peer.hang_up()


def _spoil_fields(rig, protocol, tally):
    """A decoder either refuses a packet, or gives finite numbers."""
    peer, decoder = rig.join("Model", protocol=protocol), versions.decoder(protocol)
    readers = {id: read for id, (_, read) in decoder.readers.items()}
    for _ in range(1500):
        fields = Reader(_any_packet(peer))
        read = readers.get(fields.varint())
        if read is None or rig.random.random() < 0.2:
            read = rig.random.choice(list(readers.values()))
        tally["spoilt packets"] += 1
        with suppress(BadPacket):
            decoded = repr(read(Reader(_spoilt(rig.random, fields.rest()))))
            assert "text=" in decoded or not re.search(r"=-?(nan|inf)\b", decoded), decoded
    peer.hang_up()


def _play_at_random(rig, tally):
    random, protocols = rig.random, [*RELEASES, *RELEASES]
    peers = [rig.join(f"P{number}", protocol=protocols[number]) for number in range(5)]
    for command, ticks in PHASES:
        rig.run(command)
        for _ in range(ticks):
            rig.tick()
            _check_nothing_is_unsent(rig)
            for number, peer in enumerate(peers):
                if random.random() < 0.005:
                    peer.hang_up()
                    peer = peers[number] = rig.join(f"P{number}", protocol=protocols[number])
                if random.random() < 0.1 and peer.player.may_build:
                    _equip(random, peer.player)
                for _ in range(random.randrange(12)):
                    peer.write(frame(_any_packet(peer)))
                    tally[f"packets {_situation(peer)}"] += 1
                    assert peer.is_playing, "a well-formed packet closed the connection"
                peer.heard.clear()
                _check(peer.player)


def _direct_at_random(rig, tally):
    """Whatever staff do, each round that starts is stored once, and all end up in the lobby."""
    random, server, results = rig.random, rig.server, []
    rig.run("hg end")
    server.hub.context.record = results.append
    names = [f"P{number}" for number in range(5)]
    for name in names:
        rig.run(f"op {name}")
    for _ in range(STAFF_TICKS):
        rig.tick()
        _check_nothing_is_unsent(rig)
        present = {each.player.profile.name: each for each in rig.peers if each.is_playing}
        name = random.choice(names)
        if name not in present:
            rig.run(f"pardon {name}")
            rig.join(name)
        elif random.random() < 0.25:
            present[name].command(random.choice(STAFF).format(random.choice(names)))
            for peer in present.values():
                if peer.connection.closed:
                    peer.hang_up()
    rig.run("hg end")
    started, ended = (
        [each.uid for each in results if isinstance(each, kind)]
        for kind in (RoundStarted, RoundEnded)
    )
    assert started == ended
    tally["rounds under arbitrary staff"] += len(ended)
    assert rig.level is None
    assert all(each.level.name != "arena" for each in rig.world.players.values())


def _situation(peer):
    for arena in peer.rig.server.hub.arenas:
        if arena.game == "zombie_event" and arena.state == "playing":
            return "attacking" if arena.rules_for().pvp else "building"
        if arena.game == "siege":
            return "besieged"
    if peer.player.is_spectator:
        return "spectating"
    return "paused" if peer.player.level.is_paused else peer.rig.server.hub.live()[0].phase


def _equip(random, player):
    name = random.choice(random.choice([GEAR, GEAR, sorted(item_names() - {"air"})]))
    slot = random.choice([36 + player.inventory.selected, random.randrange(9, 46)])
    player.inventory.slots[slot] = ItemStack(name, random.randint(1, item(name).max_stack))
    player.level.set_state(_near(random, player), blocks.state(random.choice(FURNITURE)))
    if random.random() < 0.1:
        boat = Boat(player.level, _near(random, player).floor, 0.0, ItemStack("oak_boat"))
        player.level.spawn(boat)
        riding.board(player, boat)


def _check(player):
    assert all(map(math.isfinite, (*player.position, player.yaw, player.pitch)))
    assert 0 <= player.vitals.health <= 20
    for stack in filter(None, [*player.menu.stacks(), player.menu.carried]):
        assert 0 < stack.count <= item(stack.item).max_stack, stack


def _check_nothing_is_unsent(rig):
    """The view skips what it takes to be unchanged. Without those short cuts it finds no more."""
    view = rig.server.backend.view
    for viewer in view.viewers.values():
        if viewer in view._in_transit:
            continue
        tracked, own = viewer.scene.players[viewer.player.id], viewer._own_player
        tracked._hand = tracked._field_inputs = own._field_inputs = own._attribute_inputs = None
        viewer._place_inputs = viewer._inputs = None
        tracked.send_looks()
        viewer.scene.audience.flush()
        viewer.flush_place(rig.server.settings().server.view_distance)
        viewer.flush_rest(view._offers)
        assert not packet_ids(b"".join(viewer.client._queue))


def _any_packet(peer):
    """Mostly near enough to sense that the server acts on it."""
    random, known = peer.rig.random, peer.packets["play"]["serverbound"]
    pick = random.choice
    if not peer.is_playing:
        return peer.packet("play", "chat_command", string(pick(COMMANDS)))
    player, other = peer.player, pick(list(peer.rig.world.players.values()))

    def number(usual):
        return usual if random.random() < 0.85 else pick(INTEGERS)

    def short(usual):
        return struct.pack(">H", number(usual) & 0xFFFF)

    def block():
        far = BlockPos(*(pick(INTEGERS) for _ in "xyz"))
        return block_pos(_near(random, player) if random.random() < 0.9 else far)

    def place():
        reach = pick([0.05, 0.2, 0.2, 0.2, 3, 1e7])
        x, y, z = (each + random.uniform(-reach, reach) for each in player.position)
        return struct.pack(">ddd", x, pick([y, player.position.y, player.position.y]), z)

    def angles():
        return struct.pack(">ff", *(random.uniform(-1, 1) * pick([90, 180, 3e38]) for _ in "yp"))

    def line():
        return " ".join([pick(COMMANDS), *random.choices(WORDS, k=random.randrange(3))])

    def aim():
        cursor = (pick([random.random(), 0, 1, -3e7, 3e7]) for _ in "xyz")
        return block() + varint(random.randrange(6)) + struct.pack(">fff??", *cursor, 0, 0)

    def sign():
        where = block_pos(player.writing_on[0]) if player.writing_on else block()
        lines = b"".join(string(pick(WORDS)) for _ in range(4))
        return where + (lines + hand if peer.protocol > 776 else hand + lines)

    def click():
        slot = pick([-999, random.randrange(10), *random.choices(range(64), k=3)])
        how = bytes((number(pick([0, 0, 1, 2, 4, 5, 6, 40])) & 0xFF, random.randrange(7)))
        return window + sequence + short(slot) + how + b"\x01" + short(slot) + b"\0\0"

    hand, flags = varint(random.randrange(2)), random.randbytes(1)
    target, window, sequence = (varint(number(each)) for each in (other.id, peer.window.id, 7))
    fields = {
        "move_player_pos": lambda: place() + flags,
        "move_player_pos_rot": lambda: place() + angles() + flags,
        "move_player_rot": lambda: angles() + flags,
        "move_vehicle": lambda: place() + angles() + flags,
        "paddle_boat": lambda: flags * 2,
        "sign_update": sign,
        "move_player_status_only": lambda: flags,
        "accept_teleportation": lambda: sequence + bytes(32 * (peer.protocol > 776)),
        "set_creative_mode_slot": lambda: short(36) + varint(number(1)) + b"\x01\0\0",
        "client_information": lambda: options(pick(WORDS)[:16], random.randint(-9, 99), flags[0]),
        "client_command": lambda: hand,
        "player_input": lambda: flags,
        "player_abilities": lambda: flags,
        "player_command": lambda: target + varint(number(random.randrange(3))) + b"\0",
        "swing": lambda: hand,
        "attack": lambda: target,
        "interact": lambda: target + (hand + b"\0\0" if "attack" in known else b"\x01\0"),
        "spectate_entity": lambda: target,
        "spectator_action": lambda: target,
        "teleport_to_entity": lambda: pick([other.uuid.bytes, bytes(16)]),
        "player_action": lambda: varint(random.randrange(8)) + block() + flags + sequence,
        "set_carried_item": lambda: short(random.randrange(9)),
        "use_item_on": lambda: hand + aim() + sequence,
        "use_item": lambda: hand + sequence + angles(),
        "container_click": click,
        "container_button_click": lambda: window + varint(number(random.randrange(3))),
        "rename_item": lambda: string(pick(WORDS)),
        "container_close": lambda: window,
        "chat": lambda: string(line()) + bytes(22),
        "chat_command": lambda: string(line()),
        "chat_command_signed": lambda: string(line()) + bytes(22),
        "command_suggestion": lambda: sequence + string("/" + line()),
        "ping_request": lambda: flags * 8,
        "keep_alive": lambda: flags * 8,
        **dict.fromkeys(("punch", "player_loaded", "client_tick_end"), bytes),
    }
    favoured = ["container_click"] * 9 + ["use_item_on", "use_item", "player_action"] * 4
    name = pick([name for name in (*fields, *favoured) if name in known])
    return peer.packet("play", name, fields[name]())


def _near(random, player):
    x, y, z = player.position.block
    return BlockPos(x + random.randint(-2, 2), y + random.randint(-1, 1), z + random.randint(-2, 2))


def _spoilt(random, content):
    spoilt = bytearray(content)
    for _ in range(random.randint(1, 3)):
        at, noise = random.randint(0, len(spoilt)), random.choice([*PATCHES, random.randbytes(1)])
        spoilt[at : at + random.choice([0, len(noise), len(noise), 999])] = noise
    return bytes(spoilt)


@contextmanager
def _watching_the_log():
    """The server contains its errors, so they show only here."""
    records, handler, logger = [], logging.Handler(), logging.getLogger("hungergames")
    handler.emit = records.append
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        for record in records:
            if record.exc_info:
                raise record.exc_info[1]
            assert record.getMessage() == harmless(record.getMessage()), ascii(record.getMessage())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
