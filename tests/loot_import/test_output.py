"""`loot import --output`, and inputs that would take for ever."""

import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.config.folder import DEFAULTS
from hungergames.plugins.loading import load

BREAD = {"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "bread"}]}]}
OLD = "tables:\n  default: {items: [{item: stick}]}\n# left out\n  old: {items: [{item: bow}]}\n"
KITS = "\n# Épée first\nkits:\n  knight: {items: [{item: iron_sword}]} # fair\n"


@pytest.fixture
def run(tmp_path, write):
    def run(old, source=BREAD):
        output = tmp_path / "config" / "loot.yml"
        if old is not None:
            write("config/loot.yml", b"").write_bytes(old)
        words = ["loot", "import", str(write("new.json", source)), "--output", str(output)]
        return CliRunner().invoke(app, words, catch_exceptions=False), output

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OLD + KITS, "utf-8"),
        (KITS + OLD, "utf-8-sig"),
        ((OLD + KITS).replace("\n", "\r\n"), "utf-16"),
        ("---\n" + KITS.rstrip(), "utf-8"),
        ('"tables": {}\n' + KITS, "utf-8"),
        ((OLD + KITS).replace("\n", "\n  ").replace("tables", "  tables"), "utf-8"),
    ],
    ids=["plain", "last", "windows", "no tables", "quoted", "indented"],
)
def test_the_tables_are_replaced_and_the_rest_is_kept(run, text, encoding):
    result, output = run(text.encode(encoding))
    loot = load(output.parent).loot
    assert result.exit_code == 0
    assert {name: table.items[0].item for name, table in loot.tables.items()} == {
        "default": "bread"
    }
    assert list(loot.kits) == ["knight"]
    written = output.read_text("utf-8")
    assert "# Épée first" in written and "# fair" in written and "left out" not in written


@pytest.mark.parametrize(
    ("old", "own"),
    [
        (KITS + "  archer:\n    items: [{item: egg}]\n" + OLD, ["knight"]),
        (OLD + KITS.rstrip().replace("  knight", "    knight"), ["knight"]),
        ("kits: {}\n" + OLD, []),
        (OLD, []),
    ],
    ids=["first", "last", "empty", "none"],
)
def test_kits_join_the_admins_own_and_leave_the_tables(write, old, own):
    source = write("kits.yml", "kits: {archer: {items: [BOW]}, cook: {items: [CAKE]}}")
    output = write("config/loot.yml", old)
    result = CliRunner().invoke(app, ["loot", "import", str(source), "--output", str(output)])
    loot = load(output.parent).loot
    assert "archer, cook" in result.stdout
    assert (list(loot.tables), list(loot.kits)) == (["default", "old"], [*own, "archer", "cook"])
    assert loot.kits["archer"].items[0].item == "bow"


@pytest.mark.parametrize("old", [None, b"", (DEFAULTS / "loot.yml").read_bytes()], ids=bool)
def test_a_missing_empty_or_default_file_will_do(run, old):
    _, output = run(old)
    assert [entry.item for entry in load(output.parent).loot.tables["default"].items] == ["bread"]
    assert (b"power_ups:" in output.read_bytes()) == bool(old)


@pytest.mark.parametrize(
    ("old", "source", "cause"),
    [
        (OLD + KITS, "{", "is not valid JSON"),
        (OLD + KITS, {"pools": []}, "nothing to import"),
        (OLD + "kits: [\n", BREAD, "is not valid YAML"),
        (OLD + "kits: {a: {items: [{item: nope}]}}\n", BREAD, "unknown item"),
        ('{"tables": {}, "kits": {}}', BREAD, "is written in braces"),
    ],
)
def test_after_any_failure_the_file_is_untouched(run, old, source, cause):
    result, output = run(old.encode(), source)
    assert (result.exit_code, output.read_bytes()) == (1, old.encode())
    assert cause in result.stderr
    assert list(output.parent.iterdir()) == [output]


def test_tables_that_multiply_are_refused_once(write, imported):
    def naming(number):
        entries = [{"type": "loot_table", "value": f"t{number + 1}"}] * 3
        return {"pools": [{"rolls": 1, "entries": entries}]} if number < 40 else BREAD

    result = imported(*(write(f"t{number}.json", naming(number)) for number in range(41)))
    assert (result.status, result.notes.count("past its limit of 300,000 steps")) == (1, 1)


def test_a_new_config_folder_gets_the_other_files_too(tmp_path, write):
    config = tmp_path / "new"
    words = ["loot", "import", write("new.json", BREAD), "--output", config / "loot.yml"]
    assert CliRunner().invoke(app, [*map(str, words), "--config", str(config)]).exit_code == 0
    assert (config / "game.yml").read_bytes() == (DEFAULTS / "game.yml").read_bytes()
    assert [each.item for each in load(config).loot.tables["default"].items] == ["bread"]
