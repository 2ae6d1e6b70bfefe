import pytest

from hungergames.core.rate_limits import Rate
from tests.hub.kit import Evening


@pytest.fixture
def evening():
    """A is dead and B is their living mate. Out waits in the lobby."""
    evening = Evening("A B C D E F", max_arenas=2, team_size=2)
    evening.party("A B")
    evening.start()
    evening.add("Out Mod")
    evening.command("op Mod")
    evening["A"].kill()
    evening.skip(3)
    evening.news("B")
    return evening


@pytest.mark.parametrize("first", ["", "lobby", "op"])
def test_nothing_reaches_the_living_from_the_dead(evening, first):
    evening.command("op A") if first == "op" else evening.types("A", first)
    lines = ("msg B north", "teammsg north", "tm north", "party chat north", "party invite C")
    for line in (*lines, "hg team north", "party disband"):
        assert evening.types("A", line)
    evening.say(evening["A"], "north")
    assert evening.news("B") == []
    assert not any("invites" in line for line in evening.news("C"))
    sender = evening.server.sessions[evening["B"].uuid].sender
    assert evening.server.commands.complete(sender, "/hg team n")[1] == []


def test_who_may_reach_the_living(evening):
    assert "hears only from those who are alive" in evening.types("Out", "msg B psst")
    assert evening.types("C", "msg b &ctruce?") == "[You -> B] &ctruce?"
    evening.types("Mod", "msg B stop that")
    evening.command("msg B hello")
    assert evening.news("B") == [
        *("[C -> you] &ctruce?", "[Mod -> you] stop that", "[Console -> you] hello")
    ]


def test_team_chat_reaches_the_team_alone_and_all_may_talk_after_the_result(evening):
    evening.news("A"), evening.news("C")
    assert evening.types("B", "teammsg hold on") == "[Team] <B> hold on"
    assert (evening.news("A"), evening.news("C")) == (["[Team] <B> hold on"], [])
    for name in "CDEF":
        evening[name].kill()
    evening.skip(0.2)
    evening.types("A", "msg B well done")
    assert "[A -> you] well done" in evening.news("B")


@pytest.mark.parametrize("line", ["msg A hi", "teammsg hi", "party chat hi"])
def test_the_muted_say_nothing(evening, line):
    evening.command("mute B")
    evening.news("A")
    assert (evening.types("B", line), evening.news("A")) == ("You are muted.", [])


def test_a_rush_of_players_is_logged_whole_and_announced_only_in_part(monkeypatch, caplog):
    monkeypatch.setattr("hungergames.app.chat.ARRIVAL_DELIVERIES", Rate(6, 2))
    with caplog.at_level("INFO"):
        evening = Evening("A B C D E")
    assert sum(line.endswith("joined the game") for line in caplog.messages) == 5
    assert [line[0] for line in evening.news("A") if "joined the" in line] == ["A", "B", "C"]
    evening.skip(2)
    evening.add("F")
    assert "F joined the game" in evening.news("A")
