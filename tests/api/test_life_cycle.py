"""What a game gets without asking: its clock, pausing, rejoining, ties, stats and prizes."""

import asyncio

import pytest

from hungergames.api import (
    Announcements,
    BlockBehaviour,
    Button,
    Options,
    Outcome,
    Plugin,
    Result,
    Seconds,
    events,
    item,
)
from hungergames.api.testing import play
from hungergames.core.results import RoundEnded, awards_in
from tests.api.kit import FLOOR, at, game_of, heard, started


def stored(round):
    [ended] = [each for each in round._server.results if isinstance(each, RoundEnded)]
    return ended


def test_waits_run_on_the_arenas_clock_and_stop_in_a_pause():
    times = []

    async def game(arena):
        await arena.seconds(2, bar="Lava in {time}")
        times.append(arena.time)
        assert not await arena.until(lambda: False, 1)
        times.append(arena.time)
        await arena.next(events.Chatting)
        times.append(arena.time)
        await arena.last_standing()

    round = started(game)
    ann = round.players[0]
    round.command("hg pause")
    round.skip(10)
    assert (times, round.bars_of(ann)) == ([], ["Lava in 0:02"])
    round.command("hg resume")
    round.until(lambda: round.arena.time == 5)
    round.say(ann, "now")
    assert (times, round.bars_of(ann)) == ([2, 3, 5.05], [])


def test_all_that_a_phase_holds_ends_with_it():
    log = []

    async def count(arena):
        try:
            await arena.seconds(100)
        finally:
            log.append("cancelled")

    async def game(arena):
        with arena.phase(pvp=True) as fight:
            fight.start(count(arena))
            fight.sidebar(lambda player: ["Fight"])

            @fight.on
            def hush(event: events.Chatting):
                event.cancel()

            await arena.seconds(2)
        await arena.last_standing()

    def state():
        round.say(ann, "hello")
        is_heard = any("hello" in line for line in round.chat_of(bob))
        return round.arena.rules_for(ann).pvp, "Fight" in round.sidebar_of(ann), is_heard, log

    round = started(game)
    ann, bob, _ = round.players
    assert state() == (True, True, False, [])
    round.skip(2)
    assert state() == (False, False, True, ["cancelled"])


def test_a_phase_for_one_player_leaves_the_others_alone():
    round = started()
    ann, bob, _ = round.players
    with round.arena.phase([ann], damage=False):
        assert (ann.hurt(2), bob.hurt(2)) == (False, True)
    assert ann.hurt(2)


def test_those_who_go_out_on_one_tick_tie():
    round = started()
    ann, bob, cy = round.players
    cy.kill()
    round.skip(1)
    ann.kill()
    bob.kill()
    round.finish()
    assert (round.outcome, round.placings) == (Outcome.DRAW, [[ann, bob], [cy]])


def test_a_player_who_reconnects_is_the_same_and_keeps_everything():
    round = started()
    ann = round.players[0]
    ann.give("stick")
    round.disconnect(ann)
    round.skip(5)
    assert (ann.is_online, ann.is_alive) == (False, True)
    assert round.join("Ann") is ann
    assert [each.item for each in ann.items] == ["stick"]
    round.disconnect(ann)
    round.skip(31)
    assert not ann.is_alive


def test_teams_are_even_cannot_hurt_each_other_and_win_together():
    round = started(names=["Ann", "Bob", "Cy", "Di"], teams=["Red", "Blue"])
    round.arena.allow(pvp=True)
    red, blue = ([p for p in round.players if p.team == team] for team in ("Red", "Blue"))
    assert len(red) == len(blue) == 2
    assert not red[0].hurt(1, "player_attack", by=red[1])
    for player in (red[0], *blue):
        player.kill()
    round.finish()
    assert round.winners == red


def test_the_winner_is_stored_with_stats_and_prizes_and_put_on_the_podium():
    async def game(arena):
        arena.stats["waves"] = 4
        for player in arena.players:
            player.stats["coins"] = len(player.name)
        await arena.seconds(1)
        return arena.ranked_by(lambda player: player.stats["coins"])

    plugin = game_of(game, stats={"coins": "Coins", "waves": "Waves"})
    round = play(plugin, ["Al", "Barbara"], prizes={"winner_commands": ["pay {name}"]})
    al, barbara = round.players
    assert round.sidebar_of(barbara)[-2:] == ["Coins: 7", "Waves: 4"]
    round.finish()
    ended = stored(round)
    assert (ended.mode, ended.stats, ended.winner) == ("mine", {"waves": 4}, barbara.uuid)
    assert {each.name: each.stats for each in ended.standings}["Al"] == {"coins": 2}
    assert [prize.name for each in awards_in(ended) for prize in each.prizes] == ["Barbara"]
    round.skip(4)
    assert barbara.position.y > al.position.y > FLOOR
    round.skip(7)
    assert [each.name for each in round.lobby.everyone] == ["Al", "Barbara"]


def test_one_who_quits_cannot_win_on_points():
    async def game(arena):
        await arena.seconds(2)
        return arena.ranked_by(lambda player: player.name == "Ann")

    round = started(game, ["Ann", "Bob"])
    ann, bob = round.players
    round.command("hg leave", by=ann)
    round.finish()
    assert round.placings == [[bob], [ann]]


def test_a_stat_that_cannot_be_stored_costs_only_itself(caplog):
    round = started(names=["Ann", "Bob"])
    ann, bob = round.players
    ann.stats.update({"fine": 1, "Not fine": 1, "wins": 1, "huge": 1e300, "nan": float("nan")})
    bob.kill()
    round.finish()
    assert {each.name: each.stats for each in stored(round).standings}["Ann"] == {"fine": 1}
    assert "'Not fine' is not stored" in caplog.text


def test_with_respawns_a_death_puts_nobody_out():
    round = started(respawns=True)
    ann, bob, _ = round.players
    ann.kill(by=bob)
    round.skip(1)
    assert (ann.is_alive, ann.is_spectator, ann.deaths, bob.kills) == (True, True, 1, 1)
    ann.respawn(at(5, 5))
    assert (ann.is_spectator, ann.health, ann.position) == (False, 20, at(5, 5))


@pytest.mark.parametrize("join_late", [False, True])
def test_a_latecomer_plays_only_if_the_game_says_so(join_late):
    round = started(join_late=join_late)
    entered = heard(round, events.Entered)
    di = round.join("Di")
    assert (di.is_alive, di.is_spectator, len(entered)) == (join_late, not join_late, join_late)


def test_a_game_that_never_returns_ends_when_everyone_has_gone():
    async def game(arena):
        await arena.seconds(10**6)

    round = started(game, ["Ann", "Bob"])
    for player in round.players:
        round.command("hg leave", by=player)
    round.finish(2)
    assert round.winners == []


def test_a_shared_loss():
    async def game(arena):
        return Result(Outcome.LOSS)

    round = play(game_of(game))
    round.finish(1)
    assert (round.outcome, round.winners, round.placings) == (Outcome.LOSS, [], [])


def test_the_same_seed_plays_the_same():
    def draws(seed):
        round = play(game_of(), seed=seed, countdown=0)
        return round.arena.random.random(), round.players[0].position

    assert draws(1) == draws(1) != draws(2)


async def sleeps(arena):
    await asyncio.sleep(0)


async def returns_a_player(arena):
    return arena.players[0]


async def cancels_late(arena):
    @arena.on
    async def veto(event: events.Damaging):
        await arena.ticks()
        event.cancel()

    arena.players[0].hurt(1)
    await arena.last_standing()


def does(slip):
    async def game(arena):
        slip(arena)

    return game


def awaits(slip):
    async def game(arena):
        await slip(arena)

    return game


class Misnamed(BlockBehaviour):
    def on_step(self, player, block):
        pass


SLIPS = {
    r"arena\.seconds\(1\)": sleeps,
    r"arena\.seconds\(\), not with asyncio": awaits(lambda arena: asyncio.sleep(1)),
    r"won_by\(\)": returns_a_player,
    "before the first await": cancels_late,
    "put await before last_standing": does(lambda arena: arena.last_standing()),
    "put await before until": does(lambda arena: bool(arena.until(lambda: False))),
    "one of arena.players, not 'Ann'": does(lambda arena: arena.won_by("Ann")),
    "overrides none of: stepped_on": does(lambda arena: arena.handle_blocks("sand", Misnamed())),
    "takes a function": awaits(lambda arena: arena.until(len(arena.alive) == 1)),
    "number of seconds, not '5s'": awaits(lambda arena: arena.seconds("5s")),
    "without parameters": does(lambda arena: Button(item("stone"), lambda player: None)),
    r'item\("arrow", 16\)': does(lambda arena: arena.players[0].give("snowball", 16)),
}


@pytest.mark.parametrize("advice", SLIPS)
def test_a_beginners_slip_is_explained(advice):
    with pytest.raises((TypeError, RuntimeError), match=advice):
        started(SLIPS[advice])


def test_a_wait_may_be_handed_to_start_or_returned_by_a_callback():
    async def game(arena):
        timer = arena.start(arena.seconds(1))
        arena.world.spawn_npc(at(2, 0), on_click=lambda player: arena.countdown(1))
        await timer
        await arena.last_standing()

    round = started(game)
    ann = round.players[0]
    round.use_entity(ann, *round.arena.world.entities)
    round.skip(0.2)
    assert round.titles_of(ann)[-1] == "1"


def test_a_time_in_the_settings_is_read_like_one_in_a_file():
    class Settings(Options):
        wait: Seconds = "1m"

    assert Settings().wait == 60
    with pytest.raises(ValueError, match="cannot be negative"):
        Settings(wait="-1")


def test_a_games_description_headings_and_single_sidebar_line_are_translated():
    plugin = Plugin("mine")
    gold, about = plugin.text("gold", "Gold", es="Oro"), plugin.text("about", "Dig", es="Cava")
    round = play(
        game_of(plugin=plugin, stats={"gold": gold}, description=about), {"Eva": "es", "Al": "en"}
    )
    eva = round.players[0]
    assert ("Cava" in round.chat_of(eva), round.sidebar_of(eva)[-1]) == (True, "Oro: 0")
    assert round._server.server.games()["mine"].stats == {"gold": "Gold"}
    round.arena.sidebar(lambda player: "Gold")
    assert round.sidebar_of(eva)[-1] == "Gold"


@pytest.mark.parametrize(
    ("declared", "problem"),
    [
        ({"name": "My Game"}, "a-z, digits and _"),
        ({"players": (4, 2)}, "fewest and the most"),
        ({"players": 8}, "fewest and the most"),
        ({"teams": "Red"}, "two or more names"),
        ({"stats": {"kills": "Kills"}}, "counts kills itself"),
    ],
)
def test_a_wrong_declaration_is_explained(declared, problem):
    with pytest.raises(ValueError, match=problem):
        Plugin("mine").game(**declared)


def test_a_locked_inventory_stays_locked_while_the_result_is_on_show():
    round = started(names=["Ann", "Bob"])
    ann, bob = round.players
    round.arena.allow(move_items=False)
    ann.give("stick")
    bob.kill()
    round.finish()
    round.press_drop(ann)
    assert ann.items == [item("stick")]


def test_an_announcement_that_is_a_plain_string_has_its_placeholders_filled():
    round = started(says=Announcements(eliminated="{death} ({alive} to go, {other})"))
    ann, bob, _ = round.players
    bob.kill("player_attack", by=ann)
    round.skip(0.05)
    assert "Bob was slain by Ann (2 to go, {other})" in round.chat_of(ann)


def test_many_players_join_a_team_at_once():
    round = started()
    round.arena.set_team(round.players[:2], "Red")
    assert [each.team for each in round.players] == ["Red", "Red", None]
    round.arena.eliminate(round.players[2])
    assert (round.arena.side_count, round.arena.sides_alive) == (2, 1)


def test_a_map_in_the_settings_of_a_game_that_draws_its_own_is_warned_of():
    round = play(game_of(), countdown=0, map="flat", files={"siege.yml": {"map": "flat"}})
    warned = (
        each for each in round._server.server.settings().warnings if "map: is ignored" in each
    )
    assert sorted(each.partition(":")[0] for each in warned) == ["mine.yml", "siege.yml"]
