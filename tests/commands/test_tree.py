import pytest

from hungergames.commands.arguments import whole_number
from hungergames.commands.command import Argument, Command, Sender
from hungergames.commands.tree import CommandTree
from tests.games.kit import defaults


def sender(is_admin, replies):
    def reply(message):
        replies.append(str(defaults().messages.render(message)))

    return Sender("Al", None, reply, lambda permission: is_admin)


@pytest.fixture
def ran():
    return []


@pytest.fixture
def tree(ran):
    def note(_, *values):
        ran.append(values)

    name = Argument("NAME", choices=lambda: ["Alice", "Bob"])
    return CommandTree(
        [
            Command("hg start", note),
            Command("hg list", note, permission=None),
            Command("give", note, [name, whole_number("COUNT", 1, 64, is_optional=True)]),
            Command("say", note, [Argument("TEXT", takes_rest=True)]),
            Command("crash", lambda _: 1 / 0),
        ]
    )


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("/HG  Start ", ()),
        ("give Bob", ("Bob",)),
        ("give Bob 64", ("Bob", 64)),
        ("say hello /stop", ("hello /stop",)),
    ],
)
def test_a_line_runs_with_or_without_its_slash(tree, ran, line, values):
    tree.run(sender(True, []), line)
    assert ran == [values]


@pytest.mark.parametrize(
    ("is_admin", "line", "reply"),
    [
        (False, "hg start", "You do not have permission to do that."),
        (False, "hg", "Usage: /hg list"),
        (True, "hg strat", "Usage: /hg start|list"),
        (True, "hg start now", "Usage: /hg start"),
        (True, "give", "Usage: /give NAME [COUNT]"),
        (True, "give Bob 65", "65 is not a whole number from 1 to 64."),
        (True, "give Bob ²", "² is not a whole number from 1 to 64."),
        (True, "fly", "Unknown command. /help lists them."),
        (True, "crash", "That command failed. The console has the cause."),
    ],
)
def test_a_bad_line_runs_nothing_and_says_why(tree, ran, is_admin, line, reply):
    replies = []
    tree.run(sender(is_admin, replies), line)
    assert (ran, replies) == ([], [reply])


@pytest.mark.parametrize(
    ("is_admin", "line", "completion"),
    [
        (True, "/h", (1, ["help", "hg"])),
        (True, "hg ", (3, ["list", "start"])),
        (False, "/hg ", (4, ["list"])),
        (True, "/give a", (6, ["Alice"])),
        (False, "/give a", (6, [])),
        (True, "/give Bob 1 ", (12, [])),
    ],
)
def test_completion_offers_only_what_the_sender_may_run(tree, is_admin, line, completion):
    assert tree.complete(sender(is_admin, []), line) == completion


def test_a_players_tree_holds_only_their_commands(tree):
    nodes = tree.nodes(sender(False, []))
    assert [(node.name, [child.name for child in node.children]) for node in nodes] == [
        ("hg", ["list"]),
        ("help", ["[COMMAND]"]),
    ]
