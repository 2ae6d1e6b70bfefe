import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from hungergames.core.players import offline_uuid
from hungergames.rcon.client import Rcon
from hungergames.stats import rcon_replies
from hungergames.stats.prizes import is_safe_name
from tests.rcon.double import HANG_UP, RconDouble
from tests.stats.services import until
from tests.stats.support import Round, duel, keep, seen

ALICE = offline_uuid("Alice")


@pytest.fixture
def main_server():
    with closing(RconDouble()) as double:
        yield double


def states(storage):
    return [state for (state,) in storage.sql("SELECT state FROM prize_commands ORDER BY id")]


def test_a_permission_is_held_once_and_known_again_at_the_next_join(storage):
    wins = [*duel().award("Alice", "crown", "Crown", "crown"), *duel().award("Alice", "crown")]
    keep(storage.store(), *wins).close()
    assert storage.sql("SELECT COUNT(*) FROM player_permissions") == [(2,)]
    assert keep(storage.store(), seen("Alice")).permissions_of(ALICE) == {"crown", "Crown"}


def test_commands_arrive_filled_in_order_and_once(storage, main_server):
    game = duel().award("Alice", commands=["lp user {uuid} set", 'tellraw {name} {"text":"é"}'])
    keep(storage.store(prize_server=main_server), *game, *game)
    until(lambda: states(storage) == ["delivered"] * 2)
    assert main_server.commands == [f"lp user {ALICE} set", 'tellraw Alice {"text":"é"}']
    assert storage.sql("SELECT DISTINCT reply FROM prize_commands") == [("Done",)]


def test_commands_outlast_a_refusing_main_server_and_a_restart(storage, main_server, caplog):
    main_server.accepted_password = "another"
    store = keep(storage.store(prize_server=main_server), *duel().award("Alice", commands=["go"]))
    until(lambda: "the password was refused" in caplog.text)
    store.close()
    main_server.accepted_password = main_server.password
    storage.store(prize_server=main_server)
    until(lambda: states(storage) == ["delivered"])
    assert main_server.commands == ["go"]
    assert main_server.password not in caplog.text


def test_an_unanswered_command_waits_for_staff_and_holds_up_nothing(storage, main_server, caplog):
    main_server.answer = lambda command: HANG_UP if command == "first Alice" else ""
    commands = ["first {name}", "second {name}"]
    game = duel().award("Alice", commands=commands).award("Bob", commands=commands)
    store = keep(storage.store(prize_server=main_server), *game)
    until(lambda: states(storage) == ["unconfirmed", "delivered", "delivered", "delivered"])
    assert "hg prizes resend 1" in caplog.text
    assert main_server.commands.count("first Alice") == 1
    main_server.answer = lambda command: ""
    assert [store.resend_prize(number).result()[1] for number in (1, 2)] == [True, False]
    until(lambda: states(storage) == ["delivered"] * 4)
    assert main_server.commands[4:] == ["first Alice"]


def test_an_answer_may_take_longer_than_a_login(on_sqlite, main_server, monkeypatch):
    monkeypatch.setattr(Rcon.__init__, "__defaults__", (0.3,))
    main_server.answer = lambda command: time.sleep(0.6) or "Paid"
    keep(on_sqlite.store(prize_server=main_server), *duel().award("Alice", commands=["pay"]))
    until(lambda: states(on_sqlite) == ["delivered"])
    assert main_server.commands == ["pay"]


@pytest.mark.parametrize(("patience", "state"), [(30, "delivered"), (0, "unconfirmed")])
def test_a_stop_during_an_answer_pays_once(storage, main_server, patience, state):
    store = keep(storage.store(prize_server=main_server, last_reply=patience))
    may_answer = store._stopping if patience else threading.Event()
    main_server.answer = lambda command: may_answer.wait() and (time.sleep(0.2) or "Done")
    keep(store, *duel().award("Alice", commands=["pay", "next"]))
    until(lambda: main_server.commands)
    store.close()
    assert states(storage) == [state, "pending"]
    may_answer.set()
    storage.store(prize_server=main_server)
    until(lambda: states(storage) == [state, "delivered"])
    assert main_server.commands == ["pay", "next"]


SENDS = """
import pathlib, sys, types
from tests.stats.support import *
url, folder, port, password = sys.argv[1:]
target = types.SimpleNamespace(host="127.0.0.1", rcon_port=int(port), password=password)
store = Storage(url, pathlib.Path(folder)).store(prize_server=target)
keep(store, *duel().award("Alice", commands=["pay", "next"]))
input()
"""


@pytest.mark.parametrize("successor", [{"data": "data"}, {"data": "another", "claim": 0}])
def test_what_a_killed_server_was_sending_is_not_sent_again(storage, main_server, successor):
    killed = threading.Event()
    main_server.answer = lambda command: killed.wait() and "Done"
    arguments = [storage.url, storage.folder, str(main_server.rcon_port), main_server.password]
    with subprocess.Popen(
        [sys.executable, "-c", SENDS, *arguments],
        stdin=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
    ) as sender:
        until(lambda: main_server.commands)
        sender.kill()
    killed.set()
    storage.store(prize_server=main_server, **successor)
    until(lambda: states(storage) == ["unconfirmed", "delivered"])
    assert main_server.commands == ["pay", "next"]


def test_a_slow_answer_corrects_a_server_that_gave_up_on_it(storage, main_server):
    given_up = threading.Event()
    main_server.answer = lambda command: given_up.wait() and "Paid"
    keep(storage.store(prize_server=main_server), *duel().award("Alice", commands=["pay"]))
    until(lambda: main_server.commands)
    storage.store("impatient", prize_server=main_server, claim=0)
    until(lambda: states(storage) == ["unconfirmed"])
    given_up.set()
    until(lambda: states(storage) == ["delivered"])
    assert main_server.commands == ["pay"]


def test_a_command_waits_until_its_player_is_back(storage, main_server):
    online, given = {"Bob"}, []

    def answer(command):
        *verb, name = command.split()
        if verb == ["execute", "if", "entity"]:
            return "Test failed"
        if name not in online:
            return "No player was found"
        given.append(command)
        return "Gave"

    main_server.answer, commands = answer, ["give {name}", "xp {name}"]
    game = duel().award("Alice", commands=commands).award("Bob", commands=commands)
    keep(storage.store(prize_server=main_server), *game)
    until(lambda: main_server.commands.count("give Alice") > 1 and len(given) == 2)
    online.add("Alice")
    until(lambda: states(storage) == ["delivered"] * 4)
    assert given == ["give Bob", "xp Bob", "give Alice", "xp Alice"]


def test_not_found_for_a_player_who_is_there_may_be_another_clients_answer(on_sqlite, main_server):
    answers = {"give Alice": "No player was found", "execute if entity Alice": "Test passed"}
    main_server.answer = answers.get
    game = duel().award("Alice", commands=["give {name}"])
    keep(on_sqlite.store(prize_server=main_server), *game)
    until(lambda: states(on_sqlite) == ["unconfirmed"])
    assert main_server.commands == list(answers)


UNKNOWN = "Unknown or incomplete command. See below for errorgvie Alice<--[HERE]"


@pytest.mark.parametrize(
    ("command", "reply", "state"),
    [
        ("give", "Gave 1 [Diamond] to Alice", "delivered"),
        ("lp user", "", "delivered"),
        ("give", "No player was found", "pending"),
        ("effect", "No entity was found\n", "pending"),
        ("give", "§cError:§4 §4Player not found.\n", "pending"),
        ("gvie", UNKNOWN, "failed"),
        ("gvie", 'Unknown command. Type "/help" for help.\n', "failed"),
        ("give", "Unknown item 'minecraft:dimond'\n...ve Alice dimond<--[HERE]", "failed"),
        ("kit", "§cError:§4 That kit does not exist.", "failed"),
        ("give", "", "unconfirmed"),
        ("give", "Gave 1 [Diamond] to AliceNo player was found", "unconfirmed"),
        ("give", "No player was foundGave 1 [Diamond] to Alice", "unconfirmed"),
        ("give", "No player was foundNo player was found", "unconfirmed"),
        ("give", f"{UNKNOWN}Gave 1 [Diamond] to Alice", "unconfirmed"),
        ("give", f"Gave 1 [Diamond] to Alice{UNKNOWN}", "unconfirmed"),
        ("give", "Gave 1 [Diamond] to AliceSaved the game", "delivered"),
    ],
)
def test_only_an_exact_not_found_is_tried_again(command, reply, state):
    assert rcon_replies.state_after(f"{command} Alice", rcon_replies.plain_text(reply)) == state


def test_staff_see_a_failure_until_it_is_dismissed_or_its_round_voided(storage, main_server):
    main_server.answer = lambda command: UNKNOWN
    games = [*duel().award("Alice", commands=["a", "b"]), *duel().award("Alice", commands=["c"])]
    store = keep(storage.store(prize_server=main_server), *games)
    until(lambda: states(storage) == ["failed"] * 3)
    listed = store.open_prizes(2).result()
    assert (listed.count, listed.problem_count) == (3, 3)
    assert [(each.command, each.reply) for each in listed.commands] == [
        ("c", UNKNOWN),
        ("b", UNKNOWN),
    ]
    assert store.void(2).result() and store.dismiss_prize(2).result()
    assert [each.id for each in store.open_prizes(9).result().commands] == [1]
    assert [store.resend_prize(number).result()[1] for number in (2, 3)] == [False, False]
    assert main_server.commands == ["a", "b", "c"]


def test_a_round_voided_during_an_attempt_gets_no_other(on_sqlite, main_server):
    store = keep(on_sqlite.store(prize_server=main_server))
    main_server.answer = lambda command: store.void(1).result() and "No player was found"
    keep(store, *duel().award("Alice", commands=["give"]))
    until(lambda: states(on_sqlite) == ["cancelled"])


@pytest.mark.parametrize(
    ("name", "is_safe"),
    [(name, True) for name in (".Bed_Rock", "*Bed", "+Bed", "-Bed")]
    + [(name, False) for name in ("@Bed", "*", "**", "!Bed", '"Bed', ".Bed Rock", "Bed\n", ",Bed")],
)
def test_floodgates_prefix_is_safe_in_a_command_but_no_selector(name, is_safe):
    assert is_safe_name(name) == is_safe


def test_a_database_fault_after_delivery_repeats_nothing(on_mariadb, mariadb, main_server):
    main_server.answer = lambda command: mariadb.kill() or "killed"
    store = keep(on_mariadb.store(prize_server=main_server, claim=0))
    for result in duel().award("Alice", commands=["go"]):
        store.record(result)
    until(lambda: main_server.commands and not store.health().database)
    main_server.answer = lambda command: ""
    mariadb.kill()
    mariadb.start()
    until(lambda: states(on_mariadb) == ["delivered"])
    assert main_server.commands == ["go"]


def test_servers_of_one_name_share_the_work_and_others_keep_out(storage, main_server):
    names = [f"Player{number}" for number in range(30)]
    game = Round(*names)
    for name in names:
        game.award(name, commands=["{name}"])
    keep(storage.store("first"), *game)
    with closing(RconDouble()) as elsewhere:
        keep(storage.store("stranger", name="west", prize_server=elsewhere))
        for data in ("second", "third"):
            storage.store(data, prize_server=main_server)
        until(lambda: set(states(storage)) == {"delivered"})
    assert (sorted(main_server.commands), elsewhere.commands) == (sorted(names), [])


def test_a_command_that_cannot_be_sent_safely_is_refused(on_sqlite, main_server):
    game = duel().award("@a", commands=["op {name}", "x" * 1447, "lp user {uuid}"])
    keep(on_sqlite.store(prize_server=main_server), *game)
    until(lambda: states(on_sqlite) == ["refused", "refused", "delivered"])
    assert main_server.commands == [f"lp user {offline_uuid('@a')}"]


def test_voiding_takes_back_what_only_that_round_gave(storage):
    store = keep(storage.store(), seen("Alice"))
    storage.sql(f"INSERT INTO player_permissions VALUES ('{ALICE}', 'gift', '2026-01-01', NULL)")
    keep(store, *duel().award("Alice", "crown", "cape", "gift", commands=["one"]))
    keep(store, *duel().award("Alice", "crown", commands=["two"]))
    assert store.void(1).result()
    assert store.permissions_of(ALICE) == {"crown", "gift"}
    assert states(storage) == ["cancelled", "pending"]
    assert store.void(2).result()
    assert store.permissions_of(ALICE) == {"gift"}
    assert storage.sql("SELECT permission FROM player_permissions") == [("gift",)]


def test_a_round_voided_while_it_runs_gives_no_prize(storage):
    start, *rest = duel().award("Alice", "crown", commands=["go"])
    store = keep(storage.store(), start)
    assert store.void(1).result()
    keep(store, *rest)
    assert (store.permissions_of(ALICE), states(storage)) == (set(), [])
