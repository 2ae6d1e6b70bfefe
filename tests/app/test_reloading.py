from tests.app.kit import Rig


def test_files_are_read_off_the_tick_and_later_commands_wait_for_them(tmp_path):
    rig, jobs = Rig(tmp_path), []
    rig.server.settings._off_tick = jobs.append
    rig.join("Alice"), rig.join("Bob")
    (tmp_path / "game.yml").write_text("maps: [flat]\nseed: 1\ncountdown: 44")
    rig.run("hg reload")
    rig.run("hg start")
    rig.tick(3)
    finish = jobs.pop()()
    assert (rig.server.settings().game.countdown, rig.server.hub.arenas) == (1, [])
    finish()
    assert rig.server.settings().game.countdown == 44
    assert rig.server.hub.arenas
