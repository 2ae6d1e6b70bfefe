"""The API behind the proxy, with a back end that never answers."""

from random import Random
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred, succeed

from hungergames.config.game import GameSettings
from hungergames.config.server import Backend
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Text
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.serverbound import ClientInformation
from hungergames.proxy.console import Console
from hungergames.proxy.presence import Presence
from hungergames.proxy.rooms import ProxyArena, ProxyLobby
from hungergames.proxy.stage import ProxyStage
from tests.proxy.ends import Ends


class Proxy:
    def __init__(self, data):
        backend = Backend.model_validate({"center": [0, 64, 0], "rcon_password": "secret"})
        self.console = Console(backend)
        self.console.on_thread = lambda _: Deferred()
        self.rendered = []
        messages = SimpleNamespace(render=self.render, language_of=lambda _: None)
        settings = SimpleNamespace(messages=messages)
        self.stage = ProxyStage(self.console, backend, lambda: settings, data, Random(0), list)
        host = SimpleNamespace(owner=None, report=lambda _: None)
        self.lobby, self.arena = ProxyLobby(self.stage, host), ProxyArena(self.stage, host)

    def render(self, message, language=None):
        self.rendered.append(message)
        return Text.literal(message.key)

    def join(self, room, name, x=0):
        ends = Ends(name, id=len(self.stage.players))
        ends.options, ends.bridge.state.position = ClientInformation(), Vec3(x, 64, 0)
        self.stage.players[ends.profile.uuid] = ends.bridge
        return room.enter(ends.profile), ends

    def start(self, *players):
        self.arena.place(players, "world", GameSettings())
        self.arena.release(keep_bodies=False)


@pytest.fixture
def proxy(tmp_path):
    return Proxy(tmp_path)


def test_outside_a_round_a_player_is_given_nothing(proxy):
    player, ends = proxy.join(proxy.lobby, "Alice")
    player.give("bread")
    player.add_effect("speed", 5)
    player.reveal_nearby(30, 5)
    player.track_nearest(5)
    assert proxy.stage.jobs.is_idle and ends.down == []


@pytest.mark.parametrize(
    "call",
    [
        lambda player, world: player.give("bread", ItemStack("arrow", 0)),
        lambda player, world: player.give(ItemStack("arrow", 10**6)),
        lambda player, world: player.add_effect("speed", 5, level=0),
        lambda player, world: player.add_effect("speed", 5, level=256),
        lambda player, world: player.add_effect("speed", -1),
        lambda player, world: player.show_title("Go", seconds=1e12),
        lambda player, world: player.play_sound("ui.button.click", pitch=float("nan")),
        lambda player, world: player.reveal_nearby(-1, 5),
        lambda player, world: player.track_nearest(float("inf")),
        lambda player, world: world.move_border(0),
        lambda player, world: world.fill_chest(BlockPos(0, 64, 0), [ItemStack("bow", 2)]),
        lambda player, world: world.drop_supplies(Vec3(1e9, 64, 0)),
    ],
)
def test_numbers_out_of_range_are_refused_as_in_the_built_in_world(proxy, call):
    player, _ = proxy.join(proxy.arena, "Alice")
    proxy.start(player)
    with pytest.raises(ValueError, match=r"a number from|one slot holds|not a place"):
        call(player, proxy.arena.world)


def test_power_ups_find_rivals_and_not_mates(proxy):
    places = {"Alice": 0, "Mate": 2, "Rival": 9}
    (alice, ends), (mate, _), (rival, theirs) = (
        proxy.join(proxy.arena, *each) for each in places.items()
    )
    proxy.start(alice, mate, rival)
    proxy.arena.set_teams({alice: "red", mate: "red", rival: "blue"})

    def sent_in_a_tick():
        ends.down.clear()
        proxy.arena.tick()
        return ends.down

    alice.track_nearest(0.25)
    sent_in_a_tick()
    assert dict(proxy.rendered[-1].values)["name"] == "Rival"
    alice.reveal_nearby(30, 0.05)
    for flags in (0x40, 0):
        packet = ends.wire.entity_data(theirs.bridge.state.id, {EntityField.FLAGS: flags})
        assert sent_in_a_tick() == [packet]
    assert sent_in_a_tick() == []


def test_a_bar_is_shown_only_in_its_own_room(proxy):
    (alice, inside), (_, outside) = proxy.join(proxy.lobby, "Alice"), proxy.join(proxy.arena, "Bob")
    bar = proxy.lobby.show_bar(Message("title"), 1.0, "red", None)
    proxy.lobby.tick()
    assert inside.down == [inside.wire.add_boss_bar(bar.id, Text.literal("title"), 1.0, "red")]
    proxy.lobby.leave(alice)
    proxy.lobby.tick()
    assert (inside.down[1:], outside.down) == ([inside.wire.remove_boss_bar(bar.id)], [])


@pytest.mark.parametrize(("state", "sent"), [("play", ["client_command"]), ("configuration", [])])
def test_a_leaver_is_respawned_only_while_the_back_end_has_them_in_play(proxy, state, sent):
    alice, ends = proxy.join(proxy.arena, "Alice")
    proxy.start(alice)
    names = []
    ends.upstream = SimpleNamespace(outbound=state, send_packet=lambda name, _: names.append(name))
    ends.was_dropped, ends.bridge.is_gone = False, True
    proxy.console.on_thread = proxy.console.sleep = lambda _: succeed(None)
    Presence(proxy.stage, proxy.console).leave(ends.bridge)
    assert (names, ends.leaving.result) == (sent, None)
