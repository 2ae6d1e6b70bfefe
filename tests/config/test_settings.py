from uuid import UUID, uuid4

import pytest

from hungergames.api import Rules
from hungergames.config.game import BUILT_IN_MAPS
from hungergames.config.messages import catalogue
from hungergames.core.players import Profile
from hungergames.core.text import Message, Span, Text
from hungergames.maps.library import BUILT_IN


def test_every_problem_of_every_file_is_told_at_once(problems):
    assert problems(
        server="port: 70000\nonline_mode: maybe",
        game="maps: [falt]\nborder:\n  damage: -1\n  start_sise: 64",
        loot="tables:\n default:\n  items:\n  - item: dimond_sword\n  - power_up: sped",
        messages="round:\n  wonn: x",
    ) == [
        "server.yml:1: port: must be from 0 to 65535",
        "server.yml:2: online_mode: expected true or false",
        "game.yml:1: maps[1]: unknown map 'falt'; did you mean 'flat'?",
        "game.yml:3: border.damage: must be from 0 to 1000",
        "game.yml:4: border.start_sise: unknown key; did you mean 'start_size'?",
        "loot.yml:4: tables.default.items[1].item: unknown item 'dimond_sword'; "
        "did you mean 'diamond_sword'?",
        "loot.yml:5: tables.default.items[2].power_up: unknown power-up 'sped'; "
        "did you mean 'speed'?",
        "messages.yml:2: round.wonn: unknown key; did you mean 'round.won'?",
    ]


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("game", "min-players: 3", "1: min-players: unknown key; did you mean 'min_players'?"),
        (
            "game",
            "border:\ndamage: 3",
            "2: damage: unknown key here; 'damage' belongs under border",
        ),
        ("game", "border.damage: 3", "1: border.damage: unknown key here; 'damage' belongs under"),
        ("game", "border:\n  grace: 3", "2: border.grace: unknown key here; 'grace' belongs at"),
        ("game", "gracee:", "1: unknown key with no value"),
        ("game", "border: 100", "1: border: expected keys"),
        ("game", "min_players: 1", "1: min_players: must be from 2"),
        ("game", "min_players: 2.5", "1: min_players: expected a whole number"),
        ("game", "maps: []", "1: maps: needs at least one"),
        ("game", "combat: 1.8", "1: combat: unknown style '1.8'; expected one of: modern, classic"),
        ("game", "duration: 0", "1: duration: must be from 0.1"),
        ("game", "duration: 1m30", "1: duration: expected a time"),
        ("game", "countdown: -1", "1: countdown: must be from 0"),
        ("game", "duration: 1m\ngrace: 60", "2: grace: must be shorter than duration"),
        ("game", "border: {start_size: 1025}", "1: border.start_size: must be from 8 to 1024"),
        ("game", "border: {start_size: 7}", "1: border.start_size: must be from 8 to 1024"),
        ("game", "spawn_radius: 128", "1: spawn_radius: a spawn circle of radius 128 does not fit"),
        ("game", "border:\n  start_size: 20", "2: border.start_size: a spawn circle of radius 16"),
        ("game", "blocks: {break: [all, dirt]}", "1: blocks.break: all and none cannot"),
        ("game", "blocks:\n  place:", "2: blocks.place: expected all, none"),
        (
            "game",
            "blocks: {break: [leaves]}",
            "1: blocks.break[1]: unknown block or tag 'leaves'; did you mean '#leaves'?",
        ),
        (
            "game",
            "prizes:\n  winner_commands: give {nam} cake",
            "2: prizes.winner_commands[1]: unknown placeholder {nam}; did you mean '{name}'?",
        ),
        (
            "game",
            "prizes:\n  winner_commands: give %player% cake",
            "2: prizes.winner_commands[1]: unknown placeholder %player%; expected one of: {name}",
        ),
        (
            "game",
            'prizes: {winner_commands: "a\\nb"}',
            "1: prizes.winner_commands[1]: expected one",
        ),
        ("server", "view_distance: 33", "1: view_distance: must be from 2 to 32"),
        ("server", "host: localhost:25565", "1: host: expected an IP address or a host name"),
        ("server", "host: 127.0.0.256", "1: host: expected an IP address or a host name"),
        ("server", "port: 8080", "1: port: port and web.port are both 8080"),
        ("server", "trusted_addresses: [10.0.0.5/8]", "1: trusted_addresses[1]: expected an IP"),
        ("server", "trusted_addresses: [1]", "1: trusted_addresses[1]: expected an IP"),
        ("server", "session_server: localhost", "1: session_server: expected an https://"),
        ("server", "prize_server:\n  host: a", "1: prize_server.rcon_password: is missing"),
        (
            "server",
            "prize_server: {host: a, rcon_password: b, rcon_prot: 1}",
            "1: prize_server.rcon_prot: unknown key; did you mean 'rcon_port'?",
        ),
        (
            "permissions",
            "players:\n  Al: []\n  Bo: [hungergames.admn]",
            "3: players.Bo[1]: unknown permission 'hungergames.admn'; "
            "did you mean 'hungergames.admin'?",
        ),
        ("permissions", "players: {Al: hungergame.admin}", "1: players.Al[1]: unknown permission"),
        ("permissions", "players: {Al: admin}", "1: players.Al[1]: unknown permission"),
        ("permissions", "players: {Al: 'hungergames.*'}", "1: players.Al[1]: expected one"),
        ("permissions", "players:\n  Al: []\n  AL: []", "3: players.AL: is given twice"),
        ("permissions", "players:\n  Al Bo: []", "2: players.Al Bo: expected a UUID"),
        (
            "permissions",
            "Al: [hungergames.admin]",
            "1: Al: unknown key; expected one of: groups, players",
        ),
        (
            "messages",
            "round:\n  won: '{nmae} won'",
            "2: round.won: unknown placeholder {nmae}; did you mean '{name}'?",
        ),
        ("messages", "round:\n  won: {name}", "2: round.won: expected a single value"),
        ("messages", "round:\n  won: {name} won", "2: put the value in quotes"),
        ("messages", "round.won: a\nround: {won: b}", "2: round.won: is given twice"),
    ],
)
def test_a_mistake_is_named(problem, file, text, expected):
    assert problem(**{file: text}).startswith(f"{file}.yml:{expected}")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"server": "max_players: 1"}, "server.yml:1: max_players: is below min_players"),
        ({"game": "prizes: {winner_commands: say hi}"}, "server.yml: prize_server: is not set"),
        ({"game": "prizes: {winner: hungergames.winer}"}, "game.yml:1: prizes.winner[1]: gives"),
        (
            {"server": "online_mode: off", "permissions": "players: {Al: hungergames.admin}"},
            "server.yml:1: trusted_addresses: is empty",
        ),
    ],
)
def test_a_setting_that_would_surprise_is_warned_of(loaded, files, expected):
    [warning] = loaded(**files).warnings
    assert warning.startswith(expected)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90", 90), ("0.5", 0.5), ("90s", 90), ("15M", 900), ("1h30m", 5400), ("1 min 5 sec", 65)],
)
def test_times(loaded, text, seconds):
    assert loaded(game=f"duration: {text}").game.duration == seconds


def test_the_maps_are_those_of_the_library():
    assert BUILT_IN_MAPS == BUILT_IN


def test_block_rules(loaded):
    def rules_of(game):
        blocks = loaded(game=game).game.blocks
        return Rules().changed(dig=blocks.breakable, place=blocks.placeable)

    rules = rules_of('blocks: {break: ["#minecraft:leaves", COBWEB], place: none}')
    assert [rules.may_dig(name) for name in ("oak_leaves", "cobweb", "dirt")] == [1, 1, 0]
    assert not rules.may_place("cobweb")
    assert rules_of("").may_dig("dirt") and rules_of("").may_place("dirt")


def test_a_prize_command_keeps_its_json_and_loses_its_slash(loaded):
    game = """prizes: {winner_commands: ['/tellraw {name} {"text":"hi"}']}"""
    assert loaded(game=game).game.prizes.winner_commands == ('tellraw {name} {"text":"hi"}',)


def test_trusted_addresses(loaded):
    server = loaded(server="trusted_addresses: [127.0.0.1, 10.1.0.0/16, '::1']").server
    assert all(map(server.trusts, ["127.0.0.1", "10.1.2.3", "::ffff:10.1.2.3", "::1"]))
    assert not any(map(server.trusts, ["127.0.0.2", "10.2.0.1", "::2", "console"]))
    assert not loaded(server="").server.trusts("127.0.0.1")


def test_permissions_by_name_in_any_case_and_by_uuid(loaded):
    uuid = UUID("0123abcd-0000-4000-8000-00000000abcd")
    permissions = loaded(
        game="prizes: {winner: hungergames.champion}",
        permissions=f"""
        players:
          ALICE: HungerGames.Admin
          {uuid.hex.upper()}: [hungergames.champion, other.plugin]
        """,
    ).permissions
    granted = {"hungergames.admin", "hungergames.champion", "other.plugin"}
    assert permissions.of(Profile(uuid, "alice")) == granted
    assert permissions.of(Profile(uuid4(), "Bob")) == set()
    assert permissions.of(Profile(uuid4(), "Alice", is_bot=True)) == set()


def test_messages_nest_and_what_is_put_into_them_stays_text(loaded):
    messages = loaded(messages="login:\nround.won: '&6{name}!'\nlogin.full: '&cFull'").messages
    assert messages.render(Message("round.won", name="&k{name}")).spans == (
        Span("&k{name}", "gold"),
        Span("!", "gold"),
    )
    nested = messages.render(Message("round.won", name=Message("login.full")))
    assert nested.spans[0] == Span("Full", "red")
    assert str(messages.render(Message("round.won", name=Text.styled("&lAl")))) == "Al!"
    assert str(messages.render(Message("round.won", name=7))) == "7!"
    assert messages.render(Message("login.timed_out")) == Text.styled(
        catalogue("en")["login.timed_out"]
    )


@pytest.mark.parametrize("file", ["game", "zombies", "siege"])
def test_every_games_prizes_are_checked_alike(loaded, file):
    prizes = "prizes: {participation: [hungergames.winer], participation_commands: [say hi]}"
    no_server, misspelt = loaded(**{file: prizes}).warnings
    assert f"prize commands in {file}.yml reach no server" in no_server
    assert misspelt.startswith(f"{file}.yml:1: prizes.participation[1]: gives")


def test_a_permission_that_any_file_names_can_be_given(loaded):
    settings = loaded(
        loot="kits: {archer: {permission: HungerGames.Kit.Archer, items: [{item: bow}]}}",
        zombies="prizes: {winner: [hungergames.survivor]}",
        siege="prizes: {participation: [veteran]}",
        permissions="players: {Al: [HungerGames.Kit.Archer, hungergames.survivor, veteran]}",
    )
    assert settings.loot.kits["archer"].permission in settings.permissions.players["al"]


def test_a_map_listed_twice_is_refused_since_turns_would_never_get_past_it(problem):
    assert problem(game="maps: [flat, FLAT, generated]") == "game.yml:1: maps[2]: is listed twice"


def test_only_the_first_of_many_unknown_names_cost_a_search(problems):
    found = problems(loot="tables: {default: {items: [" + "{item: bred}," * 100 + "]}}")
    assert (len(found), sum("did you mean 'bread'" in line for line in found)) == (100, 25)
