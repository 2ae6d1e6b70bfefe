"""Whole rounds: players, tools, commands and results."""

import math
from dataclasses import replace
from itertools import product

import pytest

from hungergames.api import BlockPos, Outcome, Vec3
from hungergames.api.testing import play
from hungergames.core.results import RoundEnded, RoundStarted, Standing
from hungergames.games.siege import plugin, settlement
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.commander import Tool
from hungergames.games.siege.settlement import FIELD_REACH, HOUSES, OVERLOOK, SITE
from hungergames.protocol.clientbound import EntityField
from hungergames.view import appearance
from hungergames.world.puppets import Puppet
from tests.games.siege.kit import NEVER

DOOMED = {"survivors": {"count": 1}, "zombies": {"speed": 10}, "horde": {"first_after": 0}}
TWO_ARENAS = {"game.yml": {"max_arenas": 2, "countdown": 0}}
OTHER_GAME = "That does not apply to this game."


class Siege:
    """A round from `play`, and what that does not show: figures, highlights and stored results."""

    def __init__(self, players=("Ann",), **options):
        self.round = play(plugin, players, **options)
        self.ann = self.round.players[0]
        self.battle = self.round.arena.attached(Battle)
        self.tick(2)

    def __getattr__(self, name):
        return getattr(self.round, name)

    def tick(self, count=1):
        self.skip(count / 20)

    def aim(self, tool, x, z, y=64, player=None):
        player = player or self.ann
        player.select(tool)
        self.look_at(player, Vec3(x + 0.5, y, z + 0.5))
        self.tick(2)

    def click(self, tool, x, z, y=64, player=None):
        self.aim(tool, x, z, y, player)
        self.use(player or self.ann)
        self.tick(4)

    def block(self, *position):
        return self.arena.world.block(BlockPos(*position))

    def start_another(self, line="siege start"):
        assert self.command(line) == []
        arena = self._hub.arenas[-1]
        self.until(lambda: arena.tick, seconds=15)
        return arena

    @property
    def body(self):
        return self._person(self.ann).body.player

    def figures(self, kind):
        entities = self.body.level.entities.values()
        return [each for each in entities if isinstance(each, Puppet) and each.kind == kind]

    def glowing(self):
        lit = (each for each in self.figures("mannequin") if each.id in self.body.outlined)
        return [self._words(each.costume.name) for each in lit]

    def recorded(self, kind):
        return [each for each in self._server.results if isinstance(each, kind)]

    @property
    def ended(self):
        [ended] = self.recorded(RoundEnded)
        return ended

    def reload(self, **settings):
        self._server.write({"siege.yml": settings})
        self.command("hg reload")


def names(players):
    return [each.name for each in players]


def test_one_player_flies_over_the_settlement_with_tools_a_how_to_and_the_stock():
    siege = Siege()
    ann = siege.ann
    assert (siege.arena.map, ann.location) == ("settlement", OVERLOOK)
    assert ann.can_fly and siege.body.flying
    assert [siege._words(each.label) for each in ann.items] == [
        *("Select", "Move", "Change firearm", "Change melee weapon"),
        *("Wall (materials: 1 a block)", "Trap (materials: 15)"),
    ]
    assert any("right-click" in line for line in siege.chat_of(ann))
    assert len(siege.figures("mannequin")) == 5
    lines = siege.sidebar_of(ann)
    assert lines[:2] == ["Day: 1", "Horde of 12 in 0:15"]
    assert lines[3:6] == ["Survivors: 5", "Materials: 60", "Pistol: 20 bullets, 0 spare"]


def test_it_is_dusk_and_what_stands_on_the_field_is_what_stops_a_zombie():
    assert 12_000 < Siege().body.level.time_of_day < 13_000
    map, span = settlement.draw(), range(-FIELD_REACH, FIELD_REACH + 1)
    standing = {(x, z) for x in span for z in span if map.block((x, 64, z)) != "air"}
    assert standing | HOUSES == SITE.obstacles
    for x, z in product(range(-48, 49, 8), repeat=2):
        assert min(math.dist((x, z), each) for each in standing) < (20 if -24 < x < 8 else 14)


def test_the_selected_survivor_glows_and_is_the_one_moved_and_armed():
    siege = Siege(firearms={"rifle": {"start": 6}, "pistol": {"start": 0}})
    assert len(siege.glowing()) == 5
    siege.click(Tool.SELECT, 0, -2, y=65.5)
    assert siege.glowing() == ["Alex (Rifle)"]
    siege.click(Tool.MOVE, -6, -8)
    siege.click(Tool.FIREARM, -20, 20)
    siege.skip(3)
    assert siege.glowing() == ["Alex (Knife)"]
    steve, alex, *_ = siege.figures("mannequin")
    assert (steve.position, alex.position) == (Vec3(0.5, 64, 0.5), Vec3(-5.5, 64, -7.5))
    siege.click(Tool.MELEE, 2, 1, y=65)  # Kai gives up the spear
    siege.click(Tool.MELEE, -20, 20)
    assert alex.costume.main_hand.item == "iron_spear"
    siege.click(Tool.SELECT, -20, 20)
    assert len(siege.glowing()) == 5


def test_a_firearm_without_bullets_goes_to_the_other_hand():
    siege = Siege()
    steve = siege.figures("mannequin")[0]
    pistol, knife = steve.costume.main_hand, steve.costume.off_hand
    assert (pistol.item, knife.item) == ("iron_horse_armor", "stone_sword")
    siege.battle.stock.bullets.clear()
    siege.tick()
    assert (steve.costume.main_hand, steve.costume.off_hand) == (knife, pistol)


def test_a_wall_is_shown_with_its_cost_then_built_between_two_clicks():
    siege = Siege()
    siege.click(Tool.WALL, -5, -3)
    siege.aim(Tool.WALL, -4, 3)
    assert "blocks: 7, materials: 7" in siege.hints_of(siege.ann)[-1]
    assert set(siege.body.highlights) == {BlockPos(-5, 63, z) for z in range(-3, 4)}
    assert siege.block(-5, 64, 0) == "air"
    siege.click(Tool.WALL, -4, 3)
    siege.click(Tool.WALL, -5, 0, y=65)
    siege.click(Tool.WALL, -5, 1, y=65)
    assert [siege.block(-5, 65, z) for z in (-1, 0, 1)] == ["air", "stone_bricks", "stone_bricks"]
    assert "Materials: 51" in siege.sidebar_of(siege.ann)

    for hits, now, block in ((4, 0, "stone_bricks"), (1, 0, "red_concrete"), (5, 20, "air")):
        siege.battle.ground.hit_wall((-5, 3), hits, now)
        siege.tick()
        assert siege.block(-5, 64, 3) == block


def test_a_held_button_is_one_click_and_another_tool_cancels_a_wall():
    siege = Siege()
    siege.aim(Tool.WALL, -5, -3)
    for _ in range(5):
        siege.use(siege.ann)
        siege.tick(3)
    siege.aim(8, 0, 0)
    siege.click(Tool.WALL, -5, 3)
    assert not siege.battle.ground.walls


def test_a_zombie_that_is_shot_falls_and_then_goes():
    siege = Siege(horde={"first_after": 0, "size": 1}, firearms={"pistol": {"reach": 45}})
    [zombie] = siege.figures("zombie")
    siege.until(lambda: siege.battle.days.survived)
    siege.tick(19)
    assert appearance.fields(zombie)[EntityField.HEALTH] == 0 and siege.figures("zombie")
    siege.tick()
    assert not siege.figures("zombie")


def test_bites_on_one_tick_count_the_survivors_down():
    siege = Siege(survivors={"count": 3})
    for survivor in siege.battle.survivors:
        survivor.loaded_at = survivor.rested_at = NEVER
        siege.battle.horde.add(next(siege.battle.ids), survivor.place)
    siege.tick()
    bites = [line for line in siege.chat_of(siege.ann) if "was bitten" in line]
    assert [line[-8:] for line in bites] == ["(2 left)", "(1 left)", "(0 left)"]


def test_it_ends_when_no_survivor_is_left_and_everyone_is_as_new():
    siege = Siege(**DOOMED, results_time=1)
    siege.aim(Tool.TRAP, -9, 0)
    siege.finish()
    siege.say(siege.ann, "michonne")
    siege.use(siege.ann)
    assert "No survivor is left. Days survived: 0" in siege.chat_of(siege.ann)
    assert siege.titles_of(siege.ann) == ["Day 1", "All hope is lost"]
    assert (siege.outcome, siege.ended.stats) == (Outcome.LOSS, {"days": 0})
    assert [each.mode for each in siege.recorded(RoundStarted)] == ["siege"]
    assert not (siege.ended.awards or siege.battle.survivors or siege.battle.ground.traps)
    siege.skip(1)
    [ann] = siege.lobby.everyone
    assert siege.command("siege end") == ["No round is running."]
    assert {each.custom.partition(":")[0] for each in ann.items} == {"lobby"}
    assert not (ann.can_fly or siege.body.highlights or siege.body.outlined)
    assert siege.body.rules == siege.lobby.rules_for()
    siege.start_another()
    assert len(siege.figures("mannequin")) == 1


def test_the_secret_word_on_the_tick_of_the_last_bite_is_too_late():
    siege = Siege(survivors={"count": 1})
    [survivor] = siege.battle.survivors
    survivor.loaded_at = survivor.rested_at = NEVER
    siege.battle.horde.add(next(siege.battle.ids), survivor.place)
    siege.say(siege.ann, "michonne")
    assert siege.outcome is Outcome.LOSS


@pytest.mark.parametrize(
    "how", ["siege end", "hg end", "gamemode spectator Ann", "hg remove Ann", "stop", "leave"]
)
def test_however_it_is_stopped_the_days_are_kept(how):
    siege = Siege()
    siege.battle.days.end(0)
    siege.tick()
    stops = {
        "stop": siege._server.server.interrupt,
        "leave": lambda: siege.command("hg leave", by=siege.ann),
    }
    stops.get(how, lambda: siege.command(how))()
    assert (siege.outcome, siege.ended.stats) == (Outcome.ENDED, {"days": 1})
    assert "The siege was ended. Days survived: 1" in siege.chat_of(siege.ann)
    assert names(siege.lobby.everyone) == ["Ann"]


def test_one_game_runs_at_a_time():
    siege, running = Siege(["Ann", "Bob"]), ["A round is already running."]
    assert siege.command("hg start") == siege.command("siege start") == running
    siege.command("siege end")
    assert siege.command("siege end") == ["No round is running."]
    siege.command("hg start")
    assert siege.command("siege start") == running
    assert siege.command("siege end") == [OTHER_GAME]


@pytest.mark.parametrize(("line", "sender"), [("siege end", None), ("siege end #1", "Bob")])
def test_beside_another_game_siege_end_ends_only_the_siege(line, sender):
    siege = Siege(files=TWO_ARENAS)
    bob, _ = siege.join("Bob"), siege.join("Cy")
    siege.command("op Bob")
    other = siege.start_another("hg start")
    assert siege.command("siege end", by=bob) == siege.command("siege end #2") == [OTHER_GAME]
    assert siege.outcome is None
    siege.command(line, by=sender and bob)
    assert (siege.ended.mode, names(siege.ended.standings)) == ("siege", ["Ann"])
    assert siege.command("siege end") == [OTHER_GAME]
    assert (len(other.alive), siege.recorded(RoundEnded)) == (2, [siege.ended])
    assert not any("siege" in line or "right-click" in line for line in siege.chat_of(bob))


def test_with_several_arenas_a_newcomer_waits_to_be_added():
    siege = Siege(files=TWO_ARENAS)
    assert siege.join("Bob") in siege.lobby.everyone
    siege.command("hg add Bob")
    _, bob = siege.arena.alive
    assert (bob.location, bob.can_fly, len(bob.items)) == (OVERLOOK, True, len(Tool))


def test_bots_stay_in_the_lobby_and_those_who_opted_out_watch_from_above():
    siege = Siege(bots=2)
    siege.command("hg leave", by=siege.ann)
    assert siege.command("siege start")[0].startswith("A siege needs one player")
    siege.join("Bob")
    arena = siege.start_another()
    siege.say(siege.ann, "michonne")
    [ann] = [each for each in arena.everyone if each.is_spectator]
    assert (ann.name, ann.location) == ("Ann", OVERLOOK)
    assert not arena.attached(Battle).has_swordswoman
    assert [each.is_bot for each in siege.lobby.everyone] == [True, True]
    siege.command("siege end")
    assert names(siege.recorded(RoundEnded)[-1].standings) == ["Bob"]


@pytest.mark.parametrize("line", ["hg leave", "gamemode spectator Ann"])
def test_whoever_stops_playing_watches_without_their_selection_or_aim(line):
    siege = Siege(["Ann", "Bob"])
    siege.command("op Ann")
    siege.aim(Tool.TRAP, -9, 0)
    assert siege.body.highlights and siege.glowing()
    siege.command(line, by=siege.ann)
    siege.tick(2)
    assert siege.ann.is_spectator and (siege.ann.location, siege.outcome) == (OVERLOOK, None)
    assert not (siege.body.highlights or siege.glowing())


def test_a_late_joiner_shares_the_stock_and_carries_on_alone():
    siege = Siege(prizes={"participation": ["siege.veteran"]})
    siege.skip(0.9)
    bob = siege.join("Bob")
    siege.click(Tool.TRAP, -9, 0)
    siege.disconnect(siege.ann)
    siege.click(Tool.TRAP, -9, 5, player=bob)
    assert siege.battle.stock.materials == 30
    siege.command("siege end")
    assert [replace(each, uuid=None) for each in siege.ended.standings] == [
        Standing(None, "Ann", seconds_alive=pytest.approx(1.45)),
        Standing(None, "Bob", seconds_alive=pytest.approx(0.9)),
    ]
    prizes = [prize for each in siege.ended.awards for prize in each.prizes]
    assert [(each.name, *each.permissions) for each in prizes] == [
        ("Ann", "siege.veteran"),
        ("Bob", "siege.veteran"),
    ]


@pytest.mark.parametrize("files", [{}, TWO_ARENAS], ids=["one arena", "two arenas"])
def test_it_stands_still_for_a_while_when_the_last_player_drops(files):
    siege = Siege(files=files, rejoin_window=2)
    now = siege.battle.now
    siege.disconnect(siege.ann)
    siege.tick(34)
    assert siege.battle.now == now
    ann = siege.join("Ann")
    siege.tick(9)
    assert siege.battle.now == now + 10 and len(ann.items) == len(Tool)
    siege.disconnect(ann)
    siege.tick(39)
    assert siege.outcome is None
    siege.tick()
    assert (siege.outcome, len(siege.ended.standings)) == (Outcome.ENDED, 1)


def test_spectators_are_told_how_long_it_waits():
    siege = Siege(["Ann", "Bob"], rejoin_window=0.5)
    _, bob = siege.players
    siege.command("hg leave", by=bob)
    siege.disconnect(siege.ann)
    assert "The siege waits 1 second for a player to come back." in siege.chat_of(bob)


def test_in_a_pause_nothing_moves_and_no_order_is_taken():
    siege = Siege(horde={"first_after": 0}, rejoin_window=1)

    def scene():
        figures = siege.figures("zombie") + siege.figures("mannequin")
        return siege.battle.now, siege.sidebar_of(siege.ann), [each.position for each in figures]

    before = scene()
    siege.command("hg pause")
    siege.click(Tool.TRAP, -9, 0)
    siege.say(siege.ann, "michonne")
    siege.disconnect(siege.ann)
    siege.skip(2)
    siege.join("Ann")
    assert scene() == before and siege.outcome is None
    siege.command("hg resume")
    siege.click(Tool.TRAP, -9, 0)
    assert (siege.block(-9, 64, 0), siege.battle.stock.materials) == ("cobweb", 45)
    assert siege.figures("zombie")[0].position != before[2][0]
    siege.command("hg pause")
    siege.command("siege end")
    [ann] = siege.ended.standings
    assert (siege.outcome, ann.seconds_alive) == (Outcome.ENDED, siege.battle.now / 20)


def test_a_reload_reaches_the_next_siege():
    siege = Siege()
    siege.reload(trap={"cost": 3}, firearms={"rifle": {"reach": 50}})
    siege.click(Tool.TRAP, -9, 0)
    assert siege.battle.stock.materials == 60 - 15
    siege.command("siege end")
    rules = siege.start_another().attached(Battle).rules
    assert (rules.trap.cost, rules.firearms.rifle.reach, rules.firearms.rifle.reload) == (3, 50, 3)
