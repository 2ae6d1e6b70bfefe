"""A game's own templates."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from hungergames.core.live import LiveRound
from hungergames.web import game_templates
from tests.stats.support import Round, duel, keep
from tests.web.test_site import words

PARTS = '{% import "parts.html" as ui %}\n'


@pytest.fixture
def write(site, tmp_path, monkeypatch):
    """Spleef has a folder of templates, a stored round and a live one."""
    monkeypatch.setattr(game_templates, "RECHECK_SECONDS", 0)
    site.games["spleef"] = replace(site.games["spleef"], pages=tmp_path)
    game = Round("<Al>", "Bo", mode="spleef").score(floors=3).score("Bo", blocks=8)
    keep(site.store, *game.kill("Bo", by="<Al>", cause="dug_out").end(), *duel())
    site.live = LiveRound("playing", 2, "<ice>", mode="spleef", figures={"floors": 2})

    def write(part, text, **options):
        (tmp_path / f"{part}.html").write_text(text, **{"encoding": "utf-8", **options})

    return write


def test_they_replace_their_parts_for_that_game_alone(site, write):
    write("round", PARTS + "<h1>{{ game.title }}: {{ report.winner }} {{ ui.count(2, 'x') }}</h1>")
    write("live", "<b>{{ live.map }}</b> é", encoding="utf-8-sig", newline="\r\n")
    write("result", '<i>"{{ report.winner }}"</i> is left')
    write("fate", "{% if cause == 'dug_out' %}was dug out by{% endif %}")
    page = site.get("/rounds/1")
    assert "<h1>Spleef: &lt;Al&gt; 2 xs</h1>" in page and "Placings" not in page
    assert 'og:title" content="Round 1: &#34;&lt;Al&gt;&#34; is left"' in page
    assert site.get("/live") == "<b>&lt;ice&gt;</b> é"
    assert '<div id="live"><b>&lt;ice&gt;</b> é</div>' in site.get("/")
    assert "was dug out by &lt;Al&gt;" in words(site.get("/players/Bo"))
    assert "Alice wins Players 2" in words(site.get("/rounds/2"))


def test_they_may_add_to_the_usual_part(site, write):
    write("round", '{% include "round.html" %}<p>More</p>')
    write("result", PARTS + "{{ ui.verdict(report) }} on ice")
    page = words(site.get("/rounds/1"))
    assert page.startswith("Round 1: &lt;Al&gt; wins on ice ·")
    assert "Placings" in page and "on ice More" in page


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<p>half\n\n{% if %}", "line 3: TemplateSyntaxError"),
        ("<p>half\n{{ 1|nope }}", "line 2: TemplateAssertionError: No filter named 'nope'"),
        ("<p>half\n{{ game.nope }}", "line 2: UndefinedError"),
        ("<p>half\n{{ 1 / 0 }}", "line 2: ZeroDivisionError"),
        (PARTS + "<p>half\n{{ ui.who(3) }}", "line 3: AttributeError"),
        ("<p>half\n{% include 'nope.html' %}", "line 2: TemplateNotFound: nope.html"),
    ],
)
def test_a_broken_one_gives_the_usual_page_and_one_line_in_the_log(
    site, write, tmp_path, caplog, text, cause
):
    paths = ("/rounds/1", "/live", "/players/Bo")
    usual = [site.get(path) for path in paths]
    for part in game_templates.PARTS:
        write(part, text)
    assert [site.get(path) for path in paths * 2] == usual * 2
    assert len(caplog.messages) == len(game_templates.PARTS)
    for part in game_templates.PARTS:
        assert f"{tmp_path / part}.html, {cause}" in caplog.text


def test_a_file_in_another_encoding_is_named(site, write, caplog):
    write("live", "é", encoding="cp1252")
    assert "Floors left 2" in words(site.get("/live"))
    assert "live.html: UnicodeDecodeError" in caplog.text


def test_an_edited_or_removed_one_takes_effect(site, write, tmp_path):
    write("live", "{% if %}")
    usual = site.get("/live")
    write("live", "mended")
    assert site.get("/live") == "mended"
    (tmp_path / "live.html").unlink()
    assert site.get("/live") == usual


def test_the_documented_examples_work(site, write, caplog):
    manual = (Path(__file__).parents[2] / "docs/plugins/pages.md").read_text(encoding="utf-8")
    for text, part in re.findall(r"```jinja\n(\{# pages/(\w+).*?)```", manual, re.DOTALL):
        write(part, text)
    assert "2 floors to go" in words(site.get("/live"))
    assert "Bo dug 8 blocks" in words(site.get("/rounds/1"))
    assert "was dug out by" in words(site.get("/players/Bo"))
    assert caplog.messages == []
