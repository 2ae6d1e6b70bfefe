"""The resource pack, its packets and its settings.

Limits are those of SpyglassMC's vanilla-mcdoc; packet layouts those of Minestom and ViaVersion.
"""

import hashlib
import io
import json
from dataclasses import replace
from uuid import UUID
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from twisted.internet.error import CannotListenError
from twisted.internet.testing import MemoryReactorClock

from hungergames.app.pack_host import PackHost, zipped
from hungergames.config.settings import ConfigError
from hungergames.core.items import Blade, ItemStack
from hungergames.core.text import Text
from hungergames.games.knife.pack import MODEL, files
from hungergames.games.knife.settings import Grip, KnifeSettings
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins.loading import load
from hungergames.protocol.components import text_nbt
from hungergames.protocol.tables import RELEASES
from tests.games.kit import defaults
from tests.protocol.test_encoder import id_of, packets

PACK_FORMATS = {774: 75, 775: 84, 776: 88, 777: 97, 778: 104}
URL = "http://127.0.0.1:8081"


def opened(**grip):
    return ZipFile(io.BytesIO(zipped(files(Grip.model_validate(grip)))))


def resource(pack, kind, identifier, ending="json"):
    namespace, path = identifier.split(":")
    content = pack.read(f"assets/{namespace}/{kind}/{path}.{ending}")
    return json.loads(content) if ending == "json" else Image.open(io.BytesIO(content))


def model_of(pack):
    return resource(pack, "models", resource(pack, "items", MODEL)["model"]["model"])


def turned(degrees, point):
    """As the client turns a model: about z, then y, then x."""
    point = np.array(point, float)
    for (a, b), angle in zip(((0, 1), (2, 0), (1, 2)), np.radians(degrees)[::-1], strict=True):
        cos, sin = np.cos(angle), np.sin(angle)
        point[[a, b]] = point[a] * cos - point[b] * sin, point[a] * sin + point[b] * cos
    return point


@pytest.mark.parametrize("protocol", RELEASES)
def test_every_release_can_load_it(protocol):
    meta = json.loads(opened().read("pack.mcmeta"))["pack"]
    assert meta.keys() == {"description", "min_format", "max_format"}
    assert meta["min_format"] <= PACK_FORMATS[protocol] <= meta["max_format"]


def test_the_model_is_within_bounds_and_every_face_is_painted():
    model = model_of(pack := opened())
    texture = resource(pack, "textures", model["textures"]["knife"], "png")
    assert model["textures"]["knife"].split(":")[1].startswith("item/")  # or no atlas has it
    assert texture.size == (32, 32) and len(model["elements"]) > 3
    for element in model["elements"]:
        assert all(-16 <= a < b <= 32 for a, b in zip(element["from"], element["to"], strict=True))
        assert element["faces"].keys() == {"north", "south", "east", "west", "up", "down"}
        for face in element["faces"].values():
            left, top, right, bottom = (round(2 * each) for each in face["uv"])
            pixels = np.array(texture)[top:bottom, min(left, right) : max(left, right), 3]
            assert pixels.size and pixels.min() == 255


def test_the_grip_comes_from_the_settings_and_a_left_hand_mirrors_it():
    hold = {"position": [1, 2, 3], "rotation": [20, -50, 35], "scale": 1.5}
    display = model_of(opened(first_person=hold, third_person={"scale": 2}))["display"]
    right = {"translation": [1, 2, 3], "rotation": [20, -50, 35], "scale": [1.5] * 3}
    assert display["firstperson_righthand"] == right
    assert display["thirdperson_righthand"]["rotation"] == [10, -90, 0]
    left = np.multiply(display["firstperson_lefthand"]["rotation"], (1, -1, -1))
    on_edge = (-1, 5, 0)
    assert turned(left, on_edge) == pytest.approx(turned(hold["rotation"], on_edge) * (-1, 1, 1))


def test_its_bytes_depend_on_the_grip_alone():
    assert zipped(files(Grip())) == zipped(files(defaults().settings_of("knife").grip))
    entries = {(each.date_time, each.compress_type) for each in opened().infolist()}
    assert entries == {((1980, 1, 1, 0, 0, 0), 0)}


class Hosting:
    def __init__(self):
        self.reactor, self.offers = MemoryReactorClock(), []
        supervisor = Supervisor(pytest.fail)
        self.host = PackHost(self.reactor, lambda: self.settings, supervisor, self.offers.append)

    def reload(self, **rules):
        of_plugins = {**defaults().of_plugins, "knife": KnifeSettings.model_validate(rules)}
        self.settings = replace(defaults(), of_plugins=of_plugins)
        self.host.tick()
        [offer] = self.offers[-1] or [None]
        return offer


def test_no_port_is_opened_and_nothing_offered_without_an_address_or_a_game():
    hosting = Hosting()
    assert hosting.reload() is hosting.reload(pack={"url": URL}, games=[]) is None
    assert hosting.reactor.tcpServers == []


def test_only_a_new_grip_makes_a_new_offer():
    hosting, sha1 = Hosting(), hashlib.sha1(zipped(files(Grip()))).hexdigest()
    first = hosting.reload(pack={"url": f"{URL}/"})
    assert (first.url, first.sha1, first.models) == (f"{URL}/knife-{sha1}.zip", sha1, {MODEL})
    assert hosting.reload(pack={"url": URL}, damage=5) == first
    assert hosting.reload(pack={"url": URL}, grip={"first_person": {"scale": 1}}).id != first.id
    assert len(hosting.reactor.tcpServers) == 1
    assert hosting.reload() is None


def test_a_port_that_is_taken_costs_only_the_pack(caplog):
    def refuse(*_, **__):
        raise CannotListenError("", 8081, OSError(98, "Address already in use"))

    hosting = Hosting()
    hosting.reactor.listenTCP = refuse
    assert hosting.reload(pack={"url": URL}) is None
    assert "Address already in use. Change its port in knife.yml" in caplog.text


@pytest.mark.parametrize("protocol", RELEASES)
def test_the_packets(protocol):
    id, prompt = UUID(int=7), Text.literal("Hi")
    offer = id.bytes + b"\x01u\x01h\x00\x01" + text_nbt(prompt)
    assert packets(protocol, "offer_pack", id, "u", "h", prompt) == [("resource_pack_push", offer)]
    assert packets(protocol, "remove_pack", id) == [("resource_pack_pop", b"\x01" + id.bytes)]
    stab = ("swing_animation", b"\x05\x00\x02\x0a") if protocol > 776 else ("animate", b"\x05\x00")
    assert packets(protocol, "stab", 5, 10) == [stab]

    animation = "attack_animation" if protocol > 776 else "swing_animation"
    components = {
        "item_model": b"\x03a:b",
        "minimum_attack_charge": b"\x3f\x80\x00\x00",
        "attribute_modifiers": b"\x00",
        animation: b"\x02\x0a",
    }
    patch = b"".join(id_of(protocol, "data_component_type", k) + v for k, v in components.items())
    [(_, sent)] = packets(protocol, "cursor", ItemStack("stick", blade=Blade(4, 10), model="a:b"))
    assert sent == b"\x01" + id_of(protocol, "item", "stick") + b"\x04\x00" + patch


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("knife", "games: [hungergames]", "did you mean 'hunger_games'"),
        ("knife", "games: siege", "the siege has no knife"),
        ("knife", "pack: {url: play.example.com}", "an address such as http://"),
        ("knife", "grip: {first_person: {rotation: [1, 2]}}", "three numbers"),
        ("knife", "grip: {third_person: {scale: 5}}", "from 0.05 to 4"),
        ("zombies", "map: castle", "unknown map"),
        ("zombies", "structures: {tank: {cots: 5}}", "did you mean 'cost'"),
    ],
)
def test_mistakes_are_named(tmp_path, name, content, complaint):
    (tmp_path / f"{name}.yml").write_text(content)
    with pytest.raises(ConfigError) as error:
        load(tmp_path)
    [problem] = error.value.problems
    assert problem.startswith(f"{name}.yml") and complaint in problem
