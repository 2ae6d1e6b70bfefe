from pathlib import Path

import pytest

from hungergames.core import files


def hold(monkeypatch, times, winerror):
    replace, failures = Path.replace, [PermissionError("held")] * times
    failures[0].winerror = winerror

    def attempt(source, target):
        if failures:
            raise failures.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", attempt)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)


@pytest.mark.parametrize("winerror", [5, 32])
def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch, winerror):
    hold(monkeypatch, 5, winerror)
    files.replace_content(tmp_path / "list.json", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"list.json": b"new"}


@pytest.mark.parametrize(("times", "winerror"), [(100, 32), (1, None)])
def test_a_lasting_failure_leaves_the_old_content(tmp_path, monkeypatch, times, winerror):
    (path := tmp_path / "list.json").write_bytes(b"old")
    hold(monkeypatch, times, winerror)
    with pytest.raises(PermissionError):
        files.replace_content(path, b"new")
    assert path.read_bytes() == b"old"
