import json
import logging
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import yaml

from hungergames.config.settings import ConfigError
from hungergames.core.geometry import Vec3
from hungergames.core.results import Outcome, RoundEnded, RoundStarted, RoundVoided, Standing
from hungergames.plugins.loading import load
from hungergames.web import discord as module
from tests.web.discord import TOKEN, Discord
from tests.web.games import GAMES

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def player(name, place, kills=0, **more):
    more.setdefault("won", place == 1)
    return Standing(uuid4(), name, placement=place, kills=kills, **more)


DUEL = (player("Ann", 1, 1), player("Bob", 2))


class Rig:
    def __init__(self, folder, discord):
        self.folder, self.discord, self.waits = folder, discord, []
        self.configure(discord.url)
        self.webhook = module.Webhook(lambda: self.settings, lambda: GAMES, self.waits.append)
        self.webhook.start()

    def configure(self, url, **texts):
        (self.folder / "server.yml").write_text(yaml.safe_dump({"discord_webhook": url}))
        (self.folder / "messages.yml").write_text(yaml.safe_dump({"discord": texts}))
        self.settings = load(self.folder)

    def play(self, standings=DUEL, outcome=Outcome.WIN, map="flat", mode="hunger_games", **stats):
        uid, end = uuid4(), NOON + timedelta(seconds=245)
        self.webhook.record(RoundStarted(uid, NOON, mode, map, Vec3(0, 0, 0), 64, None, ()))
        self.webhook.record(RoundEnded(uid, end, outcome, None, 1, tuple(standings), stats=stats))
        return uid

    def finish(self):
        """The number of requests made in all."""
        self.webhook.close()
        return len(self.discord.paths)


@pytest.fixture
def rig(tmp_path, monkeypatch, caplog):
    monkeypatch.delenv("HG_DISCORD_WEBHOOK", raising=False)
    monkeypatch.setattr(module, "CLOSING_SECONDS", 60)
    caplog.set_level(logging.DEBUG)
    with Discord() as discord:
        rig = Rig(tmp_path, discord)
        yield rig
        rig.finish()
    assert not any(TOKEN in record.getMessage() for record in caplog.get_records("call"))


def test_a_siege_is_posted_with_its_days(rig):
    rig.play([Standing(uuid4(), "Ann")], Outcome.LOSS, mode="siege", days=7)
    assert rig.discord.next_text().startswith("The siege is over. Days survived: **7**")


def test_a_win_is_posted_with_podium_kills_map_and_length(rig):
    rig.play([player("Dan", 4, 2), player("Cy", 3), player("Ann", 1, 1), player("Bob", 2)])
    assert rig.discord.next_text().splitlines() == [
        "**Ann** won!",
        "Map: flat | Length: 4:05 | Players: 4 | Kills: 3",
        "",
        "**#1** Ann (kills: 1)",
        "**#2** Bob (kills: 0)",
        "**#3** Cy (kills: 0)",
        "",
        "Most kills: Dan (2), Ann (1)",
    ]
    assert rig.discord.paths == [f"/api/v10/webhooks/1/{TOKEN}?wait=true"]


def test_a_team_a_draw_and_an_ended_round_say_so(rig):
    rig.play([player("Ann", 1, team="red"), player("Bob", 1, team="red"), player("Cy", 3)])
    rig.play([player(f"P{n}", 1, won=False) for n in range(200)], Outcome.DRAW)
    rig.play([player("Ann", None), player("Bob", 2)], Outcome.ENDED)
    team, draw, ended = (rig.discord.next_text().splitlines() for _ in range(3))
    assert team[0] == "Team **red** won: Ann, Bob"
    assert (draw[0], draw[-1]) == ("Nobody won.", "and 188 more")
    assert (ended[0], len(ended)) == ("An admin ended the round.", 2)


def test_names_stay_text_and_nobody_is_pinged(rig):
    rig.play([player("__x__", 1, team="@everyone <@1> [a](b)\n&c")], map="a*b`")
    message = rig.discord.posts.get(timeout=60)
    assert message["allowed_mentions"] == {"parse": []}
    first, second = message["embeds"][0]["description"].splitlines()[:2]
    assert first == r"Team **\@everyone \<\@1\> \[a\]\(b\)\&c** won: \_\_x\_\_"
    assert second.startswith(r"Map: a\*b\` |")


def test_long_texts_are_cut_to_discords_limits(rig):
    rig.configure(rig.discord.url, title="x" * 300, won="a" + "\N{CROWN}" * 1999, place="b" * 2000)
    rig.play()
    assert rig.discord.next_text().startswith("a\N{CROWN}")


def test_practice_and_interrupted_rounds_are_not_posted(rig):
    rig.play([*DUEL, player("Bot", 3, is_bot=True)])
    rig.play(outcome=Outcome.INTERRUPTED)
    assert rig.finish() == 0


def test_a_cancelled_round_is_not_posted_and_a_posted_one_is_taken_back(rig):
    rig.play(outcome=Outcome.CANCELLED)
    rig.webhook.record(RoundVoided(rig.play([player("Bot", 1, is_bot=True)]), NOON))
    rig.webhook.record(RoundVoided(rig.play(), NOON))
    assert "Ann" in rig.discord.next_text()
    assert "does not count" in rig.discord.next_text()
    assert rig.finish() == 2


def test_it_follows_a_reload(rig):
    rig.configure(None)
    rig.play(map="unposted")
    rig.configure(rig.discord.url.replace("/webhooks/1/", "/v6/webhooks/2/") + "?thread_id=7")
    rig.play()
    rig.finish()
    assert rig.discord.paths == [f"/api/v10/webhooks/2/{TOKEN}?thread_id=7&wait=true"]


def test_failures_that_may_pass_are_retried_and_429_is_obeyed(rig):
    rig.discord.script = [(429, {"Retry-After": "64.5"}), (502, {}), (None, {})]
    rig.play()
    assert (rig.finish(), rig.discord.posts.qsize(), rig.waits) == (4, 1, [64.5, 10, 30])


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        ((500, {}), 5, "HTTP 500"),
        ((None, {}), 5, "no answer"),
        ((429, {"Retry-After": "soon"}), 5, "HTTP 429"),
        ((429, {"Retry-After": "86400"}), 1, "HTTP 429"),
        ((400, {}), 1, "HTTP 400"),
        ((400, {}, b"<html>"), 1, "HTTP 400."),
        ((400, {}, b"[]"), 1, "HTTP 400."),
        ((400, {}, b'{"code": 220001, "message": "A forum"}'), 1, "(A forum); add ?thread_id="),
        ((400, {}, b'{"message": "Bad", "errors": {"thread_id": "NaN"}}'), 1, '"thread_id": "NaN"'),
        ((403, {}, b'{"message": "No\\n %s"}' % TOKEN.encode()), 1, "HTTP 403 (No ***)"),
        ((302, {"Location": "/elsewhere"}), 1, "HTTP 302"),
    ],
)
def test_retries_are_bounded_and_the_log_has_the_cause(rig, caplog, answer, requests, cause):
    rig.discord.script = [answer] * 9
    rig.play()
    assert rig.finish() == requests
    assert cause in caplog.text


def test_a_deleted_webhook_is_not_asked_again(rig, caplog):
    rig.discord.script = [(404, {})]
    rig.play()
    rig.play()
    assert rig.finish() == 1
    assert caplog.text.count("does not know this webhook") == 2


def test_a_stop_does_not_sit_out_a_rate_limit(rig, caplog):
    rig.finish()
    rig.webhook = module.Webhook(lambda: rig.settings, lambda: GAMES)
    rig.webhook.start()
    rig.discord.script = [(429, {"Retry-After": "3000"})]
    rig.play()
    assert rig.finish() == 1
    assert "HTTP 429" in caplog.text


def test_a_silent_discord_holds_up_no_round_and_the_queue_is_bounded(rig, caplog):
    rig.discord.answering.clear()
    for _ in range(module.MAX_WAITING + 2):
        rig.play()
    assert rig.discord.posts.empty()
    assert "20 are waiting" in caplog.text
    rig.discord.answering.set()
    for _ in range(module.MAX_WAITING):
        assert "Ann" in rig.discord.next_text()


def test_the_environment_wins_and_the_url_is_masked(rig, monkeypatch):
    monkeypatch.setenv("HG_DISCORD_WEBHOOK", rig.discord.url)
    rig.configure(rig.discord.url + "x")
    assert rig.settings.server.discord_webhook == rig.discord.url
    assert rig.settings.public()["server"]["discord_webhook"] == "***"
    assert TOKEN not in repr(rig.settings) + json.dumps(rig.settings.public())


@pytest.mark.parametrize(
    "start", ["http://discord.invalid/api/webhooks/1", "https://discord.invalid/channels/1", "1"]
)
def test_a_wrong_url_is_refused_without_being_shown(rig, start):
    with pytest.raises(ConfigError, match="discord_webhook: this must be a URL") as caught:
        rig.configure(f"{start}/{TOKEN}")
    assert TOKEN not in str(caught.value)
