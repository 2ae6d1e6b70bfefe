"""Files as people save and type them read right, or are refused with the cause."""

from contextlib import suppress
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hungergames.config.folder import DEFAULTS, FILES
from hungergames.config.settings import ConfigError
from hungergames.core.players import Profile
from hungergames.plugins.loading import load

SERVER = '# Süß 🏹\nmotd: "&6Café 🏹"\nname: one # first\nweb:\n  port: 81\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_notepads_files_read_as_clean_ones(loaded, problem, bom, encoding, newline):
    def saved(text):
        return (bom + text.replace("\n", newline)).encode(encoding)

    server = loaded(server=saved(SERVER)).server
    assert (server.motd, server.name, server.web.port) == ("&6Café 🏹", "one", 81)
    cut = problem(server=saved(SERVER.replace("# first", "#1")))
    assert cut.startswith("server.yml:3: name: YAML takes the # for a comment")


def test_an_ansi_file_is_refused_at_its_line(problem):
    line = problem(server="port: 1\nmotd: Café Royal\n".encode("cp1252"))
    assert line == "server.yml:2: has a character that is not UTF-8 text; save the file as UTF-8"


@pytest.mark.parametrize(
    ("file", "text", "start", "cause"),
    [
        ("game", "grace: 1\nseed: 1\ngrace: 2", "3: grace", "twice; the first is on line 1"),
        ("game", "border:\n\tdamage: 2", "2", "tab"),
        ("game", "border:\n  damage: 2\n\tdraw_after: 2", "3", "tab"),
        ("game", "border:\n\xa0\xa0damage: 2", "2", "no-break space"),
        ("game", "grace:5", "1", "space after the colon"),
        ("game", "seed: 1\ngrace:5\ncountdown: 1", "2", "a colon and a space"),
        ("game", "grace: 1\n---\nseed: 2", "3", "`---`"),
        ("game", "grace:5\nseed: 1", "1", "a colon and a space"),
        ("game", "grace:\xa05\nseed: 1", "1", "no-break space"),
        ("game", "```yaml\ngrace: 5\n```", "1", "backticks"),
        ("game", "prizes:\n  winner_commands: [give {name} cake]", "2", "in quotes"),
        ("loot", "items:\n- {item: egg, weight: 1\n- {item: bow}", "2", "brackets"),
        ("game", "- grace", "1", "`key: value`"),
        ("game", "maps: [flat\nseed: 1\n\n", "1", "brackets"),
        ("game", "blocks:\n  break: #leaves", "2: blocks.break[1]", "quotes"),
        ("game", "blocks:\n  break:\n  - dirt\n  - #leaves", "4: blocks.break[2]", "quotes"),
        ("game", "blocks:\n  break: [dirt, #leaves]\nseed: 1", "2: blocks.break", "quotes"),
        ("game", "blocks:\n  break: [#leaves]", "2", "quotes"),
        ("game", "blocks:\n  break: [\n   dirt,\n   #leaves,\n  ]", "2: blocks.break", "quotes"),
        ("game", "prizes:\n winner_commands:\n - say a\n   - say b", "3", "dashes"),
        ("server", "motd: &6Name", "1: motd", '"&6Name"'),
        ("server", "motd: &6Big Games", "1: motd", '"&6Name"'),
        ("server", "port: 1\nmotd: &6&lBig Games", "2", '"&6Name"'),
        ("server", "motd: Season #2", "1: motd", "comment"),
        ("server", "motd: #1 server", "1: motd", "comment"),
        ("server", "motd: *NEW", "1: motd", "quotes"),
        ("server", "motd: !NEW games", "1: motd", "quotes"),
        ("server", "motd: [EU]", "1: motd", "quotes"),
        ("server", "motd: Tonight: games", "1", "quotes"),
        ("server", "motd: \u201c&6Games\u201d", "1: motd", "curly"),
        ("server", "motd:", "1: motd", "needs a value"),
        ("server", 'port: 1\nmotd: "Games\nname: x\n', "2", "quotes"),
        ("server", "motd: !!python/object/apply:os.getcwd []", "1: motd", "quotes"),
    ],
)
def test_a_trap_is_refused_with_its_line_and_cause(problem, file, text, start, cause):
    line = problem(**{file: text})
    assert line.startswith(f"{file}.yml:{start}:")
    assert cause in line


@pytest.mark.parametrize("value", ["true", ".inf", ".nan", "nan", "1:30", "0x10", "1,5", "null"])
@pytest.mark.parametrize("key", ["min_players", "spawn_radius", "countdown"])
def test_what_only_yaml_takes_for_a_number_is_refused(problem, key, value):
    assert problem(game=f"{key}: {value}").startswith(f"game.yml:1: {key}: ")


@pytest.mark.parametrize(
    ("value", "seed"), [("010", 10), ("1_000", 1000), ("'7'", 7), ("-3 #mine", -3), ("~", None)]
)
def test_numbers_are_decimal(loaded, value, seed):
    assert loaded(game=f"seed: {value}").game.seed == seed


@pytest.mark.parametrize("name", ["No", "null", "007", "1_000", "true", "0x1F", "1e3"])
def test_a_players_name_stays_text(loaded, name):
    settings = loaded(permissions=f"players:\n  {name}: [hungergames.admin]")
    assert settings.permissions.of(Profile(uuid4(), name)) == {"hungergames.admin"}


def test_real_anchors_and_merges_work(loaded):
    loot = loaded(
        loot="""
        tables:
          default:
            items:
              - &food {item: bread, weight: 3, amount: 1-2}
              - {item: apple, <<: *food}
              - *food
        """
    ).loot
    entries = [(entry.item, entry.weight) for entry in loot.tables["default"].items]
    assert entries == [("bread", 3), ("apple", 3), ("bread", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99)),
        "a: " + "[" * 50 + "]" * 50,
        "#" * 1_000_001,
    ],
    ids=["alias bomb", "deep", "large"],
)
def test_a_file_past_a_limit_is_refused(problem, text):
    assert "the limit of" in problem(game=text)


def test_a_list_that_holds_itself_is_refused(problems):
    assert problems(game="maps: &a [*a]")[0].startswith("game.yml:1: maps[1]: ")


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "border:\n", "---\nseed:\n---\n"])
def test_an_empty_file_or_section_means_the_defaults(loaded, text):
    assert loaded(game=text).public() == loaded(game="").public()


@settings(
    derandomize=True,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    name=st.sampled_from(FILES),
    place=st.floats(0, 1),
    removed=st.integers(0, 12),
    typed=st.text("\n\t :-#&*!{}[],\"'0a~", max_size=4),
)
def test_no_slip_of_the_keyboard_crashes_the_loader(tmp_path_factory, name, place, removed, typed):
    text = (DEFAULTS / name).read_text()
    at = int(place * len(text))
    folder = tmp_path_factory.mktemp("slip")
    (folder / name).write_text(text[:at] + typed + text[at + removed :])
    with suppress(ConfigError):
        assert load(folder).public()["loot"]["tables"]["default"]["items"]


@pytest.mark.parametrize(
    "value", ["[" * 900_000, "[#" * 450_000, "a" + "\n" * 900_000 + " b"], ids=len
)
def test_a_megabyte_of_one_character_is_refused(problem, value):
    """With a pattern that takes quadratic time, this would run for hours."""
    assert problem(game=f"maps: {value}").startswith("game.yml:")


def test_a_file_of_nothing_but_mistakes_is_not_read_to_its_end(tmp_path):
    (tmp_path / "messages.yml").write_text("".join(f"won{n}: x\n" for n in range(50_000)))
    with pytest.raises(ConfigError) as error:
        load(tmp_path)
    assert len(error.value.problems) == 100
