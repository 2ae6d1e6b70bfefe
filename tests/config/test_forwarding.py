import json

import pytest

ON = "forwarding: {mode: Velocity, secret_file: forwarding.secret}"


@pytest.mark.parametrize(
    ("content", "secret", "warns"),
    [
        (b"s3cret", "s3cret", False),
        (b"s3cret\r\n\n", "s3cret", False),
        (b"s3c\rr\net", "s3cret", False),
        ("s3c\u2028rét".encode(), "s3c\u2028rét", False),
        (b"s3cret \n", "s3cret ", True),
        (b"\xef\xbb\xbfs3cret", "\ufeffs3cret", True),
    ],
)
def test_the_secret_is_read_as_velocity_reads_it(tmp_path, loaded, content, secret, warns):
    (tmp_path / "forwarding.secret").write_bytes(content)
    settings = loaded(server=ON)
    assert settings.server.forwarding.secret.text == secret
    assert any("byte order mark" in each for each in settings.warnings) == warns
    assert "s3c" not in json.dumps(settings.public()) + repr(settings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\r\n", "is empty"), ("s3cret".encode("utf-16"), "not UTF-8"), (b"x" * 5000, "larger")],
    ids=["empty", "utf-16", "large"],
)
def test_a_file_that_holds_no_secret_is_refused(tmp_path, problem, content, cause):
    (tmp_path / "forwarding.secret").write_bytes(content)
    line = problem(server=ON)
    assert line.startswith("server.yml:1: forwarding.secret_file: ")
    assert cause in line


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("{mode: velocity}", "forwarding.secret_file: is missing"),
        ("{mode: velocity, secret_file: s3cret}", "cannot be read: No such file"),
        ("{mode: bungeecord}", "did you mean 'bungeeguard'"),
        (
            "{mode: velocity, secret_file: f, hub: lobby}\n"
            "backend: {rcon_password: x, center: 0 64 0}",
            "forwarding.hub: is for the built-in world",
        ),
        ("{hub: lobby}", "forwarding.hub: works only with `mode: velocity`"),
    ],
)
def test_an_incomplete_set_up_names_its_cause(problem, keys, cause):
    line = problem(server=f"forwarding: {keys}")
    assert cause in line
    assert "s3cret" not in line


@pytest.mark.parametrize("content", ["s3cret\n", "token: s3cret\n", "token: 's3cret'\r\n"])
def test_bungeeguard_s_token_may_be_in_its_own_token_yml(tmp_path, loaded, content):
    (tmp_path / "token.yml").write_text(content)
    settings = loaded(server="forwarding: {mode: BungeeGuard, secret_file: token.yml}")
    secret = settings.server.forwarding.secret
    assert (secret.mode, secret.text) == ("bungeeguard", "s3cret")
