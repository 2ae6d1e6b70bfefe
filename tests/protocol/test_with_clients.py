"""The encoder's packets, read by the strict client and by mineflayer over a real socket."""

from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import numpy as np
import pytest

from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.protocol import serverbound as sb
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.wire import angles
from hungergames.vanilla import blocks
from hungergames.vanilla.damage_types import damage_type_names
from hungergames.vanilla.mobs import SKINS, mob, mob_names
from hungergames.vanilla.particles import particle_names
from hungergames.vanilla.sounds import sound_names
from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, STRICT_VERSIONS, BotHost

STRICT = [("strict", version) for version in STRICT_VERSIONS]
CLIENTS = [*STRICT, *(("mineflayer", version) for version in MINEFLAYER_VERSIONS)]
every_client = pytest.mark.parametrize("link", CLIENTS, indirect=True, ids=" ".join)
strict_clients = pytest.mark.parametrize("link", STRICT, indirect=True, ids=" ".join)

SELF, OTHER = 1, 2
NEAR = Vec3(8.5, 64, 10.5)


class Link:
    """One bot, standing on stone, and the server's end of its connection."""

    def __init__(self, server, bot):
        self.bot, self._server = bot, server
        [self._session] = server.until(lambda: server.sessions)
        wire = self.wire = self._session.client.wire
        ground = {3: np.full((16, 16, 16), blocks.state("stone").id, np.uint16)}
        self.send(
            wire.join(SELF, "lobby", GameMode.SURVIVAL, 2, 1, False),
            wire.teleport(1, Vec3(8.5, 64, 8.5), (0, 0)),
            wire.health(20, 20, 5),
            wire.await_terrain(),
            *(wire.chunk(x, z, ground, "plains") for x in (-1, 0, 1) for z in (-1, 0, 1)),
        )

    def send(self, *frames):
        """Returns the bot's view, once it has read them."""
        self._session.client.send(b"".join(frames) + self.wire.chat(Text.literal("read")))
        self._server.tick()
        self._serving(self.bot.hears, "read")
        return self.bot.view

    def spawn(self, kind, id=OTHER, **fields):
        data = {EntityField[name]: value for name, value in fields.items()}
        added = self.wire.add_entity(id, UUID(int=id), kind, NEAR, 0, 0, ZERO)
        return added + self.wire.entity_data(id, data)

    def received(self, *kinds):
        """All such packets that the bot has sent so far."""
        self.bot.say("sent")
        self._server.until(lambda: sb.Chat("sent") in self._session.packets)
        packets, self._session.packets = self._session.packets, []
        return [packet for packet in packets if isinstance(packet, kinds)]

    def _serving(self, call, *arguments):
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(call, *arguments)
            self._server.until(waiting.done)
        waiting.result()


@pytest.fixture(scope="module")
def bot_host():
    host = BotHost()
    yield host
    host.close()


@pytest.fixture
def link(request, server, bot_host):
    kind, version = request.param
    try:
        yield Link(server, bot_host.connect(kind, "Alice", version, server.port))
    finally:
        bot_host.reset()


@every_client
def test_boss_bars(link):
    wire, first = link.wire, UUID(int=0)
    colors = ("pink", "blue", "red", "green", "yellow", "purple", "white")
    bars = [wire.add_boss_bar(UUID(int=n), Text.literal(c), 1, c) for n, c in enumerate(colors)]
    assert link.send(*bars)["bossBars"] == [{"title": c, "progress": 1, "color": c} for c in colors]
    view = link.send(
        wire.boss_bar_progress(first, 0.25),
        wire.boss_bar_title(first, Text.styled("&6Feast &fsoon")),
        *(wire.remove_boss_bar(UUID(int=n)) for n in range(1, len(colors))),
    )
    assert view["bossBars"] == [{"title": "Feast soon", "progress": 0.25, "color": "pink"}]


@every_client
def test_the_weather_and_the_time_change_at_once(link):
    for sky in [(1, 1, 18_000), (0.5, 0, 0), (0, 0, 23_999), (1, 0.25, 6000)]:
        view = link.send(link.wire.weather(*sky[:2]), link.wire.fixed_time(sky[2]))
        assert (view["rain"], view["thunder"], view["time"]) == sky
    assert link.send(link.wire.fixed_time(-1000))["time"] == 23_000


@every_client
def test_a_hologram_lightning_and_the_camera(link):
    text = Text.styled("&6Top\n&fAlice")
    view = link.send(
        link.spawn("text_display", TEXT=text, BILLBOARD=True, GLIDE_TICKS=2),
        link.wire.move_entity(OTHER, (0, 4096, 0), None, False),
        link.spawn("lightning_bolt", id=3),
        link.wire.camera(OTHER),
    )
    assert [(each["kind"], each["text"], each["position"]) for each in view["entities"]] == [
        ("text_display", "Top\nAlice", [8.5, 65, 10.5]),
        ("lightning_bolt", None, [*NEAR]),
    ]
    assert view["camera"] == OTHER
    assert link.send(link.wire.camera(SELF))["camera"] is None


@every_client
def test_every_mob_has_its_name_and_health(link):
    mobs = dict(enumerate(mob_names(), start=OTHER))
    gear = {EquipmentSlot.HEAD: ItemStack("iron_helmet"), EquipmentSlot.MAIN_HAND: ItemStack("bow")}
    view = link.send(
        *(
            link.spawn(
                kind, id, NAME=Text.literal(kind), SHOWS_NAME=True, HEALTH=mob(kind).health, FLAGS=1
            )
            + link.wire.equipment(id, gear)
            for id, kind in mobs.items()
        )
    )
    assert [(each["kind"], each["name"], each["health"]) for each in view["entities"]] == [
        (kind, kind, mob(kind).health) for kind in mobs.values()
    ]


@every_client
def test_one_click_on_an_entity_is_one_packet(link):
    link.send(link.spawn("villager", NAME=Text.literal("Shop")))
    shop = link.bot.sees(kind="villager", name="Shop", position=NEAR)
    link.bot.right_click(shop)
    link.bot.attack(shop)
    assert link.received(sb.Interact, sb.Attack) == [sb.Interact(OTHER), sb.Attack(OTHER)]


@every_client
def test_menus_of_each_size_can_be_clicked(link):
    wire, kit = link.wire, ItemStack("arrow", 4, name=Text.styled("&aArcher"))
    for rows in range(1, 7):
        last = 9 * rows - 1
        view = link.send(
            wire.open_window(rows, f"generic_9x{rows}", Text.styled(f"&8Kits &l{rows}")),
            wire.window_items(rows, 1, [*[None] * last, kit, *[None] * 36], None),
        )
        slots = [*[None] * last, {"item": "arrow", "count": 4, "name": "Archer"}]
        assert view["window"] == {"title": f"Kits {rows}", "slots": slots}
        right, shift = rows % 2, rows // 4
        link.bot.click(last, right=right, shift=shift)
        [click] = link.received(sb.Click)
        assert (click.window_id, click.slot, click.button, click.mode) == (rows, last, right, shift)
    assert link.send(wire.close_window(6))["window"] is None


@strict_clients
def test_what_only_the_strict_client_keeps(link):
    wire, entity = link.wire, "bot.entities.byId.get(id)"
    link.send(link.spawn("text_display", BILLBOARD=True, GLIDE_TICKS=3))
    assert link.bot.run(f"{entity}.data", id=OTHER) == {
        "billboard_render_constraints": "center",
        "pos_rot_interpolation_duration": 3,
    }
    for skin in SKINS:
        link.send(link.spawn("mannequin", 3, SKIN=skin, DESCRIPTION=Text.literal("Guide")))
        data = link.bot.run(f"{entity}.data", id=3)
        assert data["profile"]["skinPatch"]["body"] == f"minecraft:entity/player/wide/{skin}"
        assert data["description"] == "Guide"
    for yaw, turn in {
        45: wire.add_entity(4, UUID(int=4), "zombie", NEAR, 45, 0, ZERO),
        90: wire.move_entity(4, None, angles(90, 0), True),
        -45: wire.move_entity(4, (1, 0, 0), angles(-45, 0), True),
        135: wire.sync_entity(4, NEAR, 135, 0, True),
    }.items():
        link.send(turn)
        assert link.bot.run(f"[{entity}.yaw, {entity}.headYaw]", id=4) == [yaw, yaw]


@strict_clients
def test_every_particle_sound_and_damage_type_arrives_under_its_name(link):
    wire = link.wire
    sounds = {name: wire.sound(name, "master", NEAR, 1, 1) for name in sound_names()}
    link.send(
        *(wire.particles(name, NEAR, ZERO, 0, 1) for name in particle_names()),
        *(wire.damage(SELF, name, None, None) for name in damage_type_names()),
        *sounds.values(),
    )
    assert link.bot.run("bot.level.particles") == [*particle_names()]
    assert link.bot.run("bot.entity.events") == [f"damage {name}" for name in damage_type_names()]
    assert link.bot.run("bot.level.sounds") == [name for name, sent in sounds.items() if sent]
