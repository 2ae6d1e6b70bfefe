"""The pages of docs/plugins/, followed as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/plugins").glob("*.md"))


def python(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_template_and_the_guides_plugins_pass_their_tests(tmp_path):
    config = tmp_path / "config"
    for name in ("coins", "untouched"):
        python("hungergames", "plugin", "new", name, "--config", config)
    listings = re.findall(r"```python\n(# (\S+)\n.*?)```", GUIDE, re.DOTALL)
    assert len(listings) == GUIDE.count("```python")
    for code, path in listings:
        (tmp_path / path).write_text(code, encoding="utf-8")
    assert "4 passed" in python("pytest", "-p", "no:cacheprovider", "--rootdir", tmp_path, config)
    listed = python("hungergames", "plugin", "list", "--config", config)
    assert "extras: plugins/extras.py\n  adds to: hunger_games, the lobby" in listed


def test_spleef_is_a_whole_game_in_under_90_lines_with_a_test_of_a_dozen():
    def lines(name):
        text = (ROOT / "examples" / name).read_text(encoding="utf-8")
        return [line for line in text.splitlines() if name == "spleef.py" or line]

    assert len(lines("spleef.py")) < 90 and len(lines("test_spleef.py")) <= 12
