"""A plugin's commands."""

from typing import Annotated, Literal

import pytest

from hungergames.api import Arena, Choices, Line, Player, Plugin, Seconds, Sender
from tests.api.kit import started


@pytest.fixture
def round():
    plugin = Plugin("mine")

    @plugin.command("pay", permission=None)
    def pay(sender: Sender, to: Player, coins: int = 1, note: Line = ""):
        sender.reply(f"{sender.name} {to.name} {coins} {note}")

    @plugin.command("mine flood", permission="mine.flood")
    async def flood(arena: Arena, after: Seconds, kind: Literal["lava", "water"]):
        await arena.seconds(after)
        arena.announce(kind)

    @plugin.command("warp")
    def warp(sender: Sender, place: Annotated[str, Choices(lambda: ["hill", "cave"])]):
        sender.player.tell(place)

    return started(plugin=plugin)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("pay bob", "Ann Bob 1 "),
        ("pay Bob 3 for &cthe {rent}", "Ann Bob 3 for &cthe {rent}"),
        ("pay Bob many", "many"),
        ("pay Nobody", "Nobody"),
        ("pay", "/pay TO [COINS] [NOTE]"),
    ],
)
def test_words_are_read_by_the_parameters_types(round, line, reply):
    [answer] = round.command(line, by=round.players[0])
    assert reply in answer


def test_a_command_is_for_admins_unless_it_says_otherwise(round):
    ann = round.players[0]
    round.command("warp hill", by=ann)
    assert "hill" not in round.chat_of(ann)
    round.command("op Ann")
    round.command("warp hill", by=ann)
    assert "hill" in round.chat_of(ann)


def test_a_permission_from_permissions_yml_opens_its_command_alone(round):
    ann = round.players[0]
    round._server.write({"permissions.yml": {"players": {"Ann": ["mine.flood"]}}})
    assert len(round.command("hg reload")) == 1
    assert round.command("mine flood 2s lava", by=ann) == []
    assert round.command("warp hill", by=ann) != []
    round.skip(1.5)
    assert "lava" not in round.chat_of(ann)
    round.skip(0.5)
    assert "lava" in round.chat_of(ann)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("warp ", ["cave", "hill"]), ("pay B", ["Bob"]), ("mine flood 2 l", ["lava"])],
)
def test_completion(round, typed, offered):
    server = round._server.server
    assert sorted(server.commands.complete(server.console, typed)[1]) == offered


def test_the_console_is_told_when_a_command_needs_a_player(round):
    assert "player" in round.command("warp hill")[0]


def test_a_parameter_without_a_known_type_is_explained():
    with pytest.raises(TypeError, match="the parameter who needs one of these types"):
        Plugin("mine").command("hug")(lambda who: None)
