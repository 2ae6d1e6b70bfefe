"""What players are shown in a round, and once they are out of it."""

import pytest

from hungergames.api import Location, Vec3
from hungergames.app.site_address import site_url
from hungergames.config.server import ServerSettings
from hungergames.protocol import serverbound
from tests.hub.kit import Evening


def sends(evening, name, *packets):
    for packet in packets:
        evening._person(evening[name]).session.received(packet)
    evening.skip(0.1)


def sneak(evening, name):
    sends(evening, name, serverbound.Input(True), serverbound.Input(False))


def test_the_bar_counts_down_to_whatever_comes_next():
    border = {"start_size": 64, "shrink_interval": 8, "draw_after": 2, "damage": 0}
    evening = Evening("A B", grace=2, refills=[3], duration=8, border=border)
    arena, seen = evening.start(), []
    while not arena.is_decided:
        seen += evening.bars_of(evening["A"])
        evening.skip(0.5)
    assert list(dict.fromkeys(seen)) == [
        *("Grace ends in 0:02", "Grace ends in 0:01", "Chests refill in 0:01"),
        "The border shrinks in 0:01",
        *(f"The border is shrinking: 0:0{n}" for n in (4, 3, 2, 1)),
        *("Nobody wins in 0:02", "Nobody wins in 0:01"),
    ]
    assert evening.bars_of(evening["A"]) == []


@pytest.mark.parametrize(
    ("x", "z", "yaw", "hint"),
    [
        (40, 0, 90, "You are outside the border! ↑ Run west, 16 blocks"),
        (0, -30, 90, "The border is coming! ← Run south, 6 blocks"),
        (-30, 30, 45, "The border is coming! ↓ Run north-east, 9 blocks"),
        (20, 20, 0, None),
    ],
)
def test_whoever_is_or_will_be_outside_is_told_the_way(x, z, yaw, hint):
    evening = Evening("A B", duration=80, border={"start_size": 64, "shrink_interval": 20})
    arena = evening.start()
    evening["A"].teleport(Location(arena.world.center + Vec3(x, 0, z), yaw))
    evening.skip(0.5)
    assert (evening.hints_of(evening["A"]) or [None])[-1] == hint


def test_kills_deaths_and_the_card():
    evening = Evening("A B C D")
    evening.start()
    a, b, c, d = (evening[name] for name in "ABCD")
    a.hurt(13)
    evening.news("D")
    d.kill(by=a)
    evening.skip(0.1)
    assert evening.news("D")[1:] == ["You placed #4 of 4", "A had 3.5 ❤ left.", "First blood: A"]
    assert evening.hints_of(a)[-1] == "You killed D. 1 kill"
    c.kill(by=b)
    evening.skip(0.1)
    assert evening.news("D")[1:] in (["The final two: A and B"], ["The final two: B and A"])
    b.kill(by=a)
    evening.skip(0.1)
    assert [line.strip() for line in evening.news("D")[2:]] == [
        *("Hunger Games flat", "#1 A (2 kills)", "#2 B (1 kill)", "#3 C (0 kills)"),
        "You placed #4 of 4, with 0 kills.",
    ]


def test_the_card_says_why_a_round_with_bots_does_not_count():
    evening = Evening("A")
    evening.command("hg bots 1")
    evening.start()
    evening["A"].kill()
    evening.skip(0.1)
    assert "Practice bots played" in evening.news("A")[-1]


def test_the_dead_get_a_teleporter_and_look_through_a_players_eyes():
    evening = Evening("A B C D")
    evening.start()
    evening["A"].kill()
    evening.skip(3)
    assert evening.menu("A") == [
        "B",
        "C",
        "D",
        "Play again",
        "Kit, vote and more",
        "Back to the lobby",
    ]
    evening.click("A", "C")
    evening["C"].teleport(Vec3(60.5, 64, 60.5))
    evening.skip(2)
    assert (evening["A"].watching, evening["A"].position) == (evening["C"], evening["C"].position)
    assert evening.hints_of(evening["A"])[-1] == "C 10 ❤ Sneak to fly on your own"
    sneak(evening, "A")
    assert evening["A"].watching is None
    sends(evening, "A", serverbound.Attack(evening.body("D").id))
    assert evening["A"].watching is evening["D"]
    evening["D"].kill()
    evening.skip(0.1)
    assert evening["A"].watching is None


def test_the_living_cannot_use_it():
    evening = Evening("A B")
    evening.start()
    before = evening["A"].position
    evening["A"].watch(evening["B"])
    evening.types("A", "hg menu")
    assert (evening["A"].position, "B" in evening.menu("A")) == (before, False)


def test_while_their_team_lives_the_dead_see_only_through_its_eyes():
    evening = Evening("A B C D E F G H I", team_size=3, max_arenas=2)
    evening.party("A B C")
    evening.start()
    evening["A"].kill()
    evening.skip(3)
    rival, mates = evening.body("D"), {evening["B"], evening["C"]}
    assert evening.menu("A")[:3] == ["B", "C", "Play again"]
    first = evening["A"].watching
    sneak(evening, "A")
    assert {first, evening["A"].watching} == mates
    for line in ("", "lobby"):
        evening.types("A", line)
        evening.types("A", "hg watch 1")
        for packet in (
            serverbound.AcceptTeleport(evening.body("A").last_teleport_id),
            serverbound.Move(rival.position, None, False),
            serverbound.Attack(rival.id),
            serverbound.TeleportToEntity(rival.uuid),
        ):
            sends(evening, "A", packet)
            assert evening["A"].position in [each.position for each in mates]
    for mate in mates:
        mate.kill()
    evening.skip(0.2)
    sends(evening, "A", serverbound.Attack(rival.id))
    assert evening["A"].watching is evening["D"]


@pytest.mark.parametrize(
    ("settings", "joined", "address", "url"),
    [
        ({}, "localhost?_o=x", "127.0.0.1", "http://127.0.0.1:80"),
        ({}, "tunnel.example", "127.0.0.1", None),
        ({}, "localhost", "192.0.2.1", None),
        ({"host": "0.0.0.0"}, "play.example.\0FML\0", "192.0.2.1", "http://play.example:80"),
        ({"host": "::"}, "2001:db8::1", "192.0.2.1", "http://[2001:db8::1]:80"),
        ({"host": "0.0.0.0"}, 'a b"/', "192.0.2.1", None),
        ({"url": "https://hg.example/games/"}, "x", "192.0.2.1", "https://hg.example/games"),
    ],
)
def test_a_link_is_given_only_where_it_can_work(settings, joined, address, url):
    client = type("Client", (), {"host_name": joined, "address": address})
    assert site_url(ServerSettings.model_validate({"web": settings}), 80, client) == url
