"""The manual keeps up with the code."""

import re
from functools import cache
from pathlib import Path

import pytest

from hungergames.config.maps import load_map
from hungergames.config.section import Section
from hungergames.config.values import Whole
from hungergames.plugins.loading import load
from hungergames.vanilla import playable
from tests.games.kit import defaults
from tools.reference import keys
from tools.reference.pages import BLOCK, DOCS, ROOT, TABLES, refreshed

PAGES = sorted(DOCS.rglob("*.md"))
MAPS = ("generated", "flat", "valley", "castle")


@cache
def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """Each as the file and the anchor that it leads to."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_that_the_code_names_exists():
    folders = ("hungergames", "tools", "deploy", "examples", "benchmarks")
    files = [
        f for each in folders for end in ("py", "yml") for f in ROOT.glob(f"{each}/**/*.{end}")
    ]
    ours = (each for each in files if "node_modules" not in each.parts)
    named = {path for each in ours for path in re.findall(r"\bdocs/[\w/-]+\.md", read(each))}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_contents_list_every_page():
    contents = DOCS / "README.md"
    assert set(PAGES) - {file for file, _ in links(contents)} == {contents}


def test_the_generated_tables_are_up_to_date():
    stale = [page.name for page in PAGES if refreshed(page) != read(page)]
    assert stale == [], "run make docs"


def test_every_file_of_settings_has_its_table_on_one_page():
    shown = [block[2] for page in PAGES for block in BLOCK.finditer(read(page))]
    assert sorted(shown) == sorted(TABLES)
    files = {each.name for each in (ROOT / "config").glob("*.yml")}
    assert files - set(TABLES) == {"loot.yml", "messages.yml"}


def test_a_key_without_a_description_is_refused():
    with pytest.raises(ValueError, match="mystery needs a comment"):
        list(keys.table(Undescribed))


class Undescribed(Section):
    mystery: Whole = 1


def test_all_loot_that_works_is_listed():
    quoted = set(re.findall(r"`(\w+)`", read(DOCS / "hosting/reference/loot.md")))
    assert (playable.EFFECTS | playable.ENCHANTMENTS) - quoted == set()


EXAMPLES = [
    pytest.param(path, text, id=f"{page.stem}-{Path(path).stem}")
    for page in PAGES
    for path, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", read(page), re.DOTALL)
]


@pytest.mark.parametrize(("path", "text"), EXAMPLES)
def test_an_example_that_names_its_file_loads(tmp_path, path, text):
    file = tmp_path / Path(path).name
    file.write_text(text, encoding="utf-8")
    if file.name == "map.yml":
        assert load_map(file).model_fields_set
    else:
        settings = load(tmp_path, MAPS, defaults())
        assert settings.public()[file.stem] != defaults().public()[file.stem]
        assert [each for each in settings.warnings if "prize_server" not in each] == []
