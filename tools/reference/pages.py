"""Fills in each `<!-- generated: NAME -->` of a page, up to its `<!-- end -->`."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from hungergames.config.folder import DEFAULTS
from hungergames.config.game import GameSettings
from hungergames.config.loot import Kit, LootEntry, LootTable, PowerUp
from hungergames.config.maps import MapSettings
from hungergames.config.permissions import PermissionSettings
from hungergames.config.server import ServerSettings
from hungergames.config.tournament import TournamentSettings
from hungergames.games.knife.settings import KnifeSettings
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.zombies.settings import ZombieEventSettings
from tools.reference import commands, keys

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
GAMES = ROOT / "hungergames" / "games"
BLOCK = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)

# Each gives a table's rows, the headings first.
TABLES: dict[str, Callable[[], Iterable[Sequence[str]]]] = {
    "server.yml": partial(keys.table, ServerSettings, DEFAULTS / "server.yml"),
    "game.yml": partial(keys.table, GameSettings, DEFAULTS / "game.yml"),
    "permissions.yml": partial(keys.table, PermissionSettings, DEFAULTS / "permissions.yml"),
    "tournament.yml": partial(keys.table, TournamentSettings, DEFAULTS / "tournament.yml"),
    "knife.yml": partial(keys.table, KnifeSettings, GAMES / "knife" / "knife.yml"),
    "zombies.yml": partial(keys.table, ZombieEventSettings, GAMES / "zombies" / "zombies.yml"),
    "siege.yml": partial(
        keys.table,
        SiegeSettings,
        GAMES / "siege" / "siege.yml",
        unused=("map", "prizes.winner", "prizes.winner_commands"),
    ),
    "map.yml": partial(keys.table, MapSettings),
    "loot table": partial(keys.table, LootTable),
    "loot entry": partial(keys.table, LootEntry),
    "kit": partial(keys.table, Kit),
    "power-up": partial(keys.table, PowerUp),
    "players' commands": commands.for_players,
    "staff commands": commands.for_staff,
    "shell commands": commands.in_the_shell,
}


def refreshed(page: Path) -> str:
    def fill(block: re.Match[str]) -> str:
        table = _with_links(_markdown(TABLES[block[2]]()), page)
        return f"{block[1]}\n{table}\n{block[3]}"

    return BLOCK.sub(fill, page.read_text(encoding="utf-8"))


def _markdown(rows: Iterable[Sequence[str]]) -> str:
    headings, *body = rows
    lines = (headings, ["---"] * len(headings), *body)
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(cells)} |\n".replace("|  ", "| ") for cells in escaped)


def _with_links(text: str, page: Path) -> str:
    """A description names a page by its path, which is all that a YAML comment can do."""

    def link(path: re.Match[str]) -> str:
        target = ROOT / path[0]
        title = target.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        return f"[{title}]({posixpath.relpath(target.as_posix(), page.parent.as_posix())})"

    return re.sub(r"docs/[\w/-]+\.md", link, text)
