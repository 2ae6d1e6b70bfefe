import io

import pytest
import yaml
from PIL import Image, PngImagePlugin

from hungergames.config.folder import DEFAULTS, MAX_ICON_BYTES
from hungergames.config.settings import ConfigError, load_server
from hungergames.plugins.loading import load, write_defaults


def test_the_shipped_files_hold_the_defaults(tmp_path):
    assert write_defaults(tmp_path / "new" / "config")
    written = load(tmp_path / "new" / "config")
    assert written.public() == load(tmp_path / "missing").public()
    assert written.warnings == ()


@pytest.mark.parametrize("name", ["server", "game"])
def test_the_shipped_files_show_every_key(loaded, name):
    def keys(mapping):
        return {key: isinstance(value, dict) and keys(value) for key, value in mapping.items()}

    shipped = yaml.safe_load((DEFAULTS / f"{name}.yml").read_bytes())
    assert keys(shipped) == keys(loaded().public()[name])


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "game.yml").write_text("seed: 1")
    assert not write_defaults(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["game.yml"]


@pytest.mark.parametrize("use", [load, write_defaults])
def test_a_file_in_place_of_the_folder_is_one_clear_line(tmp_path, use):
    (tmp_path / "file").touch()
    with pytest.raises(ConfigError, match=r"^.*file: cannot be read as a folder: .*$"):
        use(tmp_path / "file")


def test_a_broken_link_is_not_taken_for_a_missing_file(tmp_path, problem):
    (tmp_path / "game.yml").symlink_to("gone")
    assert problem().startswith("game.yml: cannot be read")


@pytest.mark.parametrize("name", ["game.yaml", "game.yml.txt", "Game.yml", "games.yml", "game"])
def test_a_near_miss_of_a_files_name_is_refused(tmp_path, problem, name):
    (tmp_path / name).write_text("seed: 1")
    assert problem() == f"{name}: is not read; name it game.yml"


def test_backups_pass_and_other_yaml_files_are_warned_of(tmp_path, loaded):
    for name in ("game.yml.bak", "game.yml~", ".game.yml.swp", "notes.txt", "game2.yml", "kit.yml"):
        (tmp_path / name).touch()
    warnings = loaded(game="").warnings
    assert [line.partition(":")[0] for line in warnings] == ["game2.yml", "kit.yml"]


def test_the_database_can_be_found_while_another_file_is_broken(tmp_path):
    (tmp_path / "game.yml").write_text("[")
    (tmp_path / "server.yml").write_text("database: sqlite:///x.db")
    assert load_server(tmp_path).database_url == "sqlite:///x.db"


def picture(size, format="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, format, **options)
    return file.getvalue()


@pytest.mark.parametrize("name", ["server.png", "server_icon.png", "server-icon.jpg"])
def test_a_misnamed_icon_is_warned_of(tmp_path, loaded, name):
    (tmp_path / name).touch()
    [warning] = loaded().warnings
    assert warning == f"{name}: is not read; the server list's picture is server-icon.png"


def test_the_icon_is_read(tmp_path, loaded):
    assert loaded().server.icon_png is None
    (tmp_path / "server-icon.png").write_bytes(picture((64, 64)))
    assert loaded().server.icon_png == picture((64, 64))


def test_an_icon_too_large_for_the_server_list_loses_its_metadata(tmp_path, loaded):
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text("history", "x" * 50_000)
    (tmp_path / "server-icon.png").write_bytes(picture((64, 64), pnginfo=metadata))
    icon = loaded().server.icon_png
    assert len(icon) < MAX_ICON_BYTES
    assert Image.open(io.BytesIO(icon)).getpixel((63, 63)) == (255, 0, 0, 255)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (picture((128, 64)), "must be 64x64 pixels, but is 128x64"),
        (picture((64, 64), "JPEG"), "cannot be read as a 64x64 PNG picture"),
        (picture((64, 64))[:60], "cannot be read as a 64x64 PNG picture"),
    ],
    ids=["size", "jpeg", "cut off"],
)
def test_a_bad_icon_is_refused(tmp_path, problem, content, cause):
    (tmp_path / "server-icon.png").write_bytes(content)
    assert problem() == f"server-icon.png: {cause}"
