"""The siege in a whole server: players, tools, commands and results."""

import struct

import pytest
import yaml

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.players import GameMode
from hungergames.core.results import Outcome, RoundEnded, RoundStarted
from hungergames.games.siege.commander import Tool
from hungergames.games.siege.settlement import FIELD_REACH, HOUSES, settlement
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.wire import varint
from hungergames.vanilla.blocks import AIR
from hungergames.view import appearance
from hungergames.world.happenings import ActionBar, Chat
from hungergames.world.puppets import Puppet
from tests.app.kit import Rig

DROP, SWAP_HANDS = 5, 8
DOOMED = {"survivors": {"count": 1}, "zombies": {"speed": 10}, "horde": {"first_after": 0}}


class Siege(Rig):
    """Ann has joined. Keywords are siege.yml's."""

    def __init__(self, folder, **rules):
        self.folder, self.results, self.notices = folder, [], []
        self.write(**rules)
        super().__init__(folder)
        self.server.hub.context.record = self.results.append
        forget = self.world.forget_happenings
        self.world.forget_happenings = lambda: (self._overhear(), forget())
        self.ann = self.join("Ann")

    def write(self, **rules):
        (self.folder / "siege.yml").write_text(yaml.safe_dump(rules))

    def start(self):
        self.run("siege start")
        self.tick(6)
        return self

    def refusal(self, line):
        replies = []
        self.server.console = type(self.server.console)("", None, replies.append, bool)
        self.server.run_command(self.server.console, line)
        return str(self.server.render(*replies))

    def aim(self, tool, x, z, y=64, peer=None):
        peer = peer or self.ann
        gaze = Vec3(x + 0.5, y, z + 0.5) - peer.player.eyes
        peer.send("set_carried_item", struct.pack(">h", tool))
        peer.send("move_player_rot", struct.pack(">ffB", gaze.yaw, gaze.pitch, 0))
        self.tick(2)

    def press(self, peer=None):
        player = (peer := peer or self.ann).player
        peer.send("use_item", varint(0), varint(1), struct.pack(">ff", player.yaw, player.pitch))

    def click(self, tool, x, z, y=64, peer=None):
        self.aim(tool, x, z, y, peer)
        self.press(peer)
        self.tick(5)

    @property
    def battle(self):
        return self.server.director.game.battle

    @property
    def ended(self):
        [ended] = self.recorded(RoundEnded)
        return ended

    def recorded(self, kind):
        return [each for each in self.results if isinstance(each, kind)]

    def told(self, kind=Chat):
        notices = (each for each in self.notices if isinstance(each, kind))
        return [str(self.server.render(each.message)) for each in notices]

    def sidebar(self):
        return [str(self.server.render(line)) for line in self.ann.player.sidebar.lines]

    def puppets(self, kind):
        entities = self.world.arena.entities.values()
        return [each for each in entities if isinstance(each, Puppet) and each.kind == kind]

    def glowing(self):
        lit = self.ann.player.outlined
        return [str(each.costume.name) for each in self.puppets("mannequin") if each.id in lit]

    def block(self, x, y, z):
        return self.world.arena.state_at(x, y, z).name

    def _overhear(self):
        if self.ann.is_playing:
            self.notices += self.ann.player.notices


@pytest.fixture
def siege(tmp_path):
    return lambda **rules: Siege(tmp_path, **rules)


def test_one_player_flies_over_the_settlement_with_tools_a_how_to_and_the_stock(siege):
    rig = siege().start()
    player = rig.ann.player
    assert (player.level.map.name, player.may_fly, player.flying) == ("settlement", True, True)
    assert [str(rig.server.render(each.label)) for each in player.inventory.slots if each] == [
        *("Select", "Move", "Change firearm", "Change melee weapon"),
        *("Wall (materials: 1 a block)", "Trap (materials: 15)"),
    ]
    assert any("right-click" in line for line in rig.told())
    assert len(rig.puppets("mannequin")) == 5
    lines = rig.sidebar()
    assert lines[:2] == ["Day: 1", "Horde of 12 in 0:15"]
    assert lines[3:6] == ["Survivors: 5", "Materials: 60", "Pistol: 20 bullets, 0 spare"]


def test_nothing_but_the_cottages_stands_on_the_field():
    map, span = settlement(), range(-FIELD_REACH, FIELD_REACH + 1)
    assert {(x, z) for x in span for z in span if map.state_at(x, 67, z) != AIR} == HOUSES
    assert {(x, z) for x in span for z in span if map.state_at(x, 64, z) != AIR} < HOUSES


def test_the_selected_survivor_glows_and_is_the_one_moved_and_armed(siege):
    rig = siege(firearms={"rifle": {"start": 6}, "pistol": {"start": 0}}).start()
    assert len(rig.glowing()) == 5
    rig.click(Tool.SELECT, 0, -2, y=65.5)
    assert rig.glowing() == ["Alex (Rifle)"]
    rig.click(Tool.MOVE, -6, -8)
    rig.click(Tool.FIREARM, -20, 20)
    rig.tick(60)
    assert rig.glowing() == ["Alex (Knife)"]
    assert [each.position for each in rig.puppets("mannequin")][:2] == [
        Vec3(0.5, 64, 0.5),
        Vec3(-5.5, 64, -7.5),
    ]
    rig.click(Tool.MELEE, 2, 1, y=65)  # Kai gives up the spear
    rig.click(Tool.MELEE, -20, 20)
    assert rig.puppets("mannequin")[1].costume.main_hand.item == "iron_spear"
    rig.click(Tool.SELECT, -20, 20)
    assert len(rig.glowing()) == 5


def test_a_wall_is_shown_with_its_cost_then_built_between_two_clicks(siege):
    rig = siege().start()
    rig.click(Tool.WALL, -5, -3)
    rig.aim(Tool.WALL, -4, 3)
    assert "blocks: 7, materials: 7" in rig.told(ActionBar)[-1]
    assert set(rig.ann.player.highlights) == {BlockPos(-5, 63, z) for z in range(-3, 4)}
    assert rig.block(-5, 64, 0) == "air"
    rig.click(Tool.WALL, -4, 3)
    rig.click(Tool.WALL, -5, 0, y=65)
    rig.click(Tool.WALL, -5, 1, y=65)
    assert [rig.block(-5, 65, z) for z in (-1, 0, 1)] == ["air", "stone_bricks", "stone_bricks"]
    assert "Materials: 51" in rig.sidebar()

    for hits, now, block in ((4, 0, "stone_bricks"), (1, 0, "red_concrete"), (5, 20, "air")):
        rig.battle.ground.hit_wall((-5, 3), hits, now)
        rig.tick()
        assert rig.block(-5, 64, 3) == block


def test_a_held_button_is_one_click_and_another_tool_cancels_a_wall(siege):
    rig = siege().start()
    rig.aim(Tool.WALL, -5, -3)
    for _ in range(5):
        rig.press()
        rig.tick(4)
    rig.aim(8, 0, 0)
    rig.click(Tool.WALL, -5, 3)
    assert not rig.battle.ground.walls


def test_a_click_on_a_near_block_builds_once_and_places_nothing(siege):
    rig = siege().start()
    rig.run("tp Ann -9 66 0")
    rig.tick(2)
    rig.aim(Tool.TRAP, -10, 0)
    rig.ann.use_on((-10, 63, 0))
    rig.press()
    rig.tick(5)
    assert (rig.block(-11, 64, 1), rig.battle.stock.materials) == ("cobweb", 45)
    assert rig.told(ActionBar)[-1] == "Traps cannot overlap"


def test_a_zombie_that_is_shot_falls_and_then_goes(siege):
    rig = siege(horde={"first_after": 0, "size": 1}, firearms={"pistol": {"reach": 45}}).start()
    [zombie] = rig.puppets("zombie")
    while not rig.battle.days.survived:
        rig.tick()
    rig.tick(19)
    assert appearance.fields(zombie)[EntityField.HEALTH] == 0 and rig.puppets("zombie")
    rig.tick()
    assert not rig.puppets("zombie")


def test_tools_cannot_be_lost_or_moved(siege):
    rig = siege().start()
    slots = list(rig.ann.player.inventory.slots)
    rig.ann.act(DROP)
    rig.ann.act(SWAP_HANDS)
    for mode in range(5):
        rig.ann.click(0, 37, mode=mode)
    rig.tick()
    assert (rig.ann.player.inventory.slots, rig.ann.player.menu.carried) == (slots, None)


def test_it_ends_when_no_survivor_is_left_and_everyone_is_as_new(siege):
    rig = siege(**DOOMED, results_time=1).start()
    while not rig.recorded(RoundEnded):
        rig.tick()
    rig.ann.chat("michonne")
    rig.press()
    rig.tick(2)
    assert "No survivor is left. Days survived: 0" in rig.told()
    assert (rig.ended.outcome, rig.ended.stats) == (Outcome.LOSS, {"days": 0})
    assert [each.mode for each in rig.recorded(RoundStarted)] == ["siege"]
    assert not rig.ended.awards and not rig.battle.survivors
    rig.tick(20)
    player = rig.ann.player
    assert (player.level, rig.level) == (rig.world.lobby, None)
    assert not (player.may_fly or player.has_tools or player.highlights or player.outlined)
    assert not any(player.inventory.slots)
    assert len(rig.start().puppets("mannequin")) == 1


@pytest.mark.parametrize("how", ["siege end", "hg end", "gamemode spectator Ann", "stop", "leave"])
def test_however_it_is_stopped_the_days_are_kept(siege, how):
    rig = siege().start()
    rig.battle.days.end(0)
    stops = {"stop": rig.server.interrupt, "leave": lambda: rig.ann.command("hg leave")}
    stops.get(how, lambda: rig.run(how))()
    rig.tick()
    assert (rig.ended.outcome, rig.ended.stats) == (Outcome.ENDED, {"days": 1})
    assert rig.ann.player.level is rig.world.lobby


def test_one_game_runs_at_a_time(siege):
    rig = siege()
    rig.join("Bob")
    assert rig.refusal("siege end") == "No round is running."
    rig.start()
    assert rig.refusal("hg start") == rig.refusal("siege start") == "A round is already running."
    rig.run("siege end")
    rig.start_round()
    assert rig.refusal("siege start") == "A round is already running."
    assert rig.refusal("siege end") == "That does not apply to this game. /hg end ends it."


def test_bots_stay_in_the_lobby_and_those_who_opted_out_watch(siege):
    rig = siege()
    rig.run("hg bots 2")
    rig.ann.command("hg leave")
    assert rig.refusal("siege start").startswith("A siege needs one player")
    rig.join("Bob")
    rig.start()
    rig.ann.chat("michonne")
    rig.tick()
    assert rig.ann.player.game_mode is GameMode.SPECTATOR and not rig.battle.has_swordswoman
    assert len(rig.world.lobby.players) == 2
    rig.run("siege end")
    assert [each.name for each in rig.ended.standings] == ["Bob"]


def test_a_late_joiner_shares_the_stock_and_carries_on_alone(siege):
    rig = siege(prizes={"participation": ["siege.veteran"]}).start()
    rig.tick(14)
    bob = rig.join("Bob")
    rig.tick(2)
    rig.click(Tool.TRAP, -9, 0)
    rig.ann.hang_up()
    rig.click(Tool.TRAP, -9, 5, peer=bob)
    assert rig.battle.stock.materials == 30
    rig.run("siege end")
    times = {each.name: each.seconds_alive for each in rig.ended.standings}
    assert times == pytest.approx({"Ann": 1.45, "Bob": 0.8})
    prizes = [prize for each in rig.ended.awards for prize in each.prizes]
    assert [(each.name, *each.permissions) for each in prizes] == [
        ("Ann", "siege.veteran"),
        ("Bob", "siege.veteran"),
    ]


def test_it_stands_still_for_a_while_when_the_last_player_drops(siege):
    rig = siege(rejoin_window=2).start()
    rig.ann.hang_up()
    now = rig.battle.now
    rig.tick(35)
    assert rig.battle.now == now
    rig.ann = rig.join("Ann")
    rig.tick(10)
    assert rig.battle.now == now + 10 and rig.ann.player.has_tools
    rig.ann.hang_up()
    rig.tick(40)
    assert rig.server.director.game
    rig.tick()
    assert (rig.ended.outcome, len(rig.ended.standings)) == (Outcome.ENDED, 1)


def test_the_secret_word_works_once_and_is_in_no_help(siege):
    rig = siege().start()
    rig.run("op Ann")
    for line in ("help", "siege"):
        rig.ann.command(line)
    rig.ann.chat("who is michon")
    rig.tick(110)
    assert b"michonne" not in bytes(rig.ann.heard).lower()
    assert "/siege top" in rig.told() and "michonne" not in str(rig.told()).lower()
    assert rig.server.commands.complete(rig.server.console, "/siege ")[1] == ["end", "start", "top"]
    for word in (" Michonne", "michonne"):
        rig.ann.chat(word)
        rig.tick(5)
    *_, her = people = rig.puppets("mannequin")
    assert (len(people), str(her.costume.name)) == (6, "Michonne (Katana)")
    assert rig.sidebar()[1].startswith("Horde of 18")


def test_a_reload_reaches_the_next_siege(siege):
    rig = siege().start()
    rig.write(trap={"cost": 3}, firearms={"rifle": {"reach": 50}})
    rig.run("hg reload")
    assert rig.battle.rules.trap.cost == 15
    rig.run("siege end")
    rules = rig.start().battle.rules
    assert (rules.trap.cost, rules.firearms.rifle.reach, rules.firearms.rifle.reload) == (3, 50, 3)


def test_bites_on_one_tick_count_the_survivors_down(tmp_path):
    rig = Siege(tmp_path, survivors={"count": 3}).start()
    for survivor in rig.battle.survivors:
        survivor.loaded_at = survivor.rested_at = 10**9
        rig.battle.horde.add(next(rig.battle.ids), survivor.place)
    rig.tick()
    messages = [each.message for each in rig.notices if isinstance(each, Chat)]
    assert [dict(m.values)["left"] for m in messages if m.key == "siege.bitten"] == [2, 1, 0]
