"""An error in a plugin names its file and line, and costs one arena at most."""

import time

import pytest

from hungergames.app import watchdog

PLACES = {
    "its function": "fail()",
    "a script": "arena.start(later(arena))",
    "a listener": "arena.on(listen)",
    "a sidebar": "arena.sidebar(fail)",
    "a block": "arena.handle_blocks('grass_block', Ground())",
    "a condition": "await arena.until(lambda: arena.tick > 3 and fail())",
    "a finally": "script = arena.start(tidy(arena)); script.cancel()",
}
CODE = """
    def fail(*_):
        raise KeyError("oops")
    async def later(arena):
        await arena.ticks(3)
        fail()
    async def tidy(arena):
        try:
            await arena.seconds(9)
        finally:
            fail()
    def listen(event: events.Chatting):
        fail()
    class Ground(BlockBehaviour):
        stepped_on = fail
    plugin = Plugin("bad")
    @plugin.DECLARATION
    async def bad(arena, settings):
        arena.show_bar("Bad")
        arena.allow(fall_damage=False)
        await arena.ticks(3)
        PLACE
        await arena.last_standing()
"""


def install(host, declaration, place):
    host.write("bad.py", CODE.replace("DECLARATION", declaration).replace("PLACE", place))
    (host.folder / "bad.yml").write_text("countdown: 0")
    host.ask("hg reload")
    host.ask("op Al")


def provoke(host, peer):
    host.tick(5)
    peer.chat("hello")
    peer.move(*peer.player.position)
    host.tick(10)


@pytest.mark.parametrize("place", PLACES)
def test_an_error_in_a_game_ends_that_round_alone(two_arenas, place, caplog):
    host = two_arenas
    install(host, "game()", PLACES[place])
    other = host.play("hg start")
    cy, _ = host.join("Cy"), host.join("Di")
    host.play("game start bad")
    provoke(host, cy)
    assert host.outcomes == [("bad", "interrupted")]
    assert host.server.hub.arenas == [other] and len(other.alive) == 2
    assert cy.player.level is host.world.lobby
    assert caplog.text.count("The plugin bad failed") == 1
    assert "bad.py, line 3: KeyError: 'oops'" in caplog.text
    assert b"bad.py, line 3" in host.al.heard and b"bad.py" not in cy.heard


@pytest.mark.parametrize("place", PLACES)
def test_an_error_in_an_addition_stops_only_that_plugin(host, place, caplog):
    install(host, "extends('hunger_games')", PLACES[place])
    arena = host.play("hg start")
    assert len(host.level.bars) == 2 and not arena.rules_for().fall_damage
    provoke(host, host.bo)
    assert "bad.py, line 3" in caplog.text
    assert len(host.level.bars) == 1 and arena.rules_for().fall_damage
    host.ask("hg remove Bo")
    host.tick(2)
    assert host.outcomes == [("hunger_games", "win")]


def test_a_map_that_cannot_be_drawn_calls_the_round_off(host, caplog):
    install(host, "game(map=fail)", "pass")
    host.ask("game start bad")
    while host.server.hub.arenas:
        host.tick()
    host.tick()
    assert b"could not be built" in host.al.heard and host.outcomes == []
    assert "bad.py, line 3" in caplog.text
    host.start_round()


def test_a_command_that_fails_costs_only_itself(host, caplog):
    code = """
        plugin = Plugin("bad")
        @plugin.command("oops")
        def oops(arena: Arena):
            1 / 0
    """
    host.write("bad.py", code)
    host.ask("hg reload")
    arena = host.play("hg start")
    for _ in range(2):
        assert "failed" in host.ask("oops")
    assert caplog.text.count("bad.py, line 5: ZeroDivisionError") == 2
    assert arena.state == "playing"


def test_a_plugin_that_holds_the_tick_is_named_with_its_stack_and_then_interrupted(
    host, caplog, monkeypatch
):
    for name, seconds in {
        "POLL_SECONDS": 0.01,
        "NAMED_AFTER": 0.2,
        "INTERRUPTED_AFTER": 0.5,
    }.items():
        monkeypatch.setattr(watchdog, name, seconds)
    install(host, "game()", "while True: pass")
    host.play("game start bad")
    dog = watchdog.Watchdog(host.server.supervisor)
    dog.start()
    try:
        host.tick(5)
    finally:
        dog.close()
    assert "The plugin bad has held up the whole server" in caplog.text
    assert 'bad.py", line 22, in bad' in caplog.text
    assert host.outcomes == [("bad", "interrupted")]


def test_the_servers_own_slowness_is_blamed_on_no_plugin(host, caplog):
    dog = watchdog.Watchdog(host.server.supervisor)
    host.server.supervisor.run(None, dog.check, time.monotonic() + 60)
    assert "held up" not in caplog.text
