"""A made-up season on a real arena, to look at.

`python -m tests.web.showcase FOLDER` saves every page at desktop and phone width.
"""

import re
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random

from hungergames.core.game_info import GameInfo
from hungergames.core.live import Elimination, LiveRound
from hungergames.core.players import offline_uuid
from hungergames.core.results import Outcome
from hungergames.core.tournaments import Correction, Scoring
from hungergames.maps.library import build
from hungergames.stats import disqualifying, seasons, tournaments
from tests.stats.support import NOON, Round, Storage, duel, in_teams, keep, siege
from tests.web.browser import DESKTOP, browser, visit
from tests.web.games import HOSTILE
from tests.web.site import Site

NAMES = [
    f"{first}{second}"
    for first in ("Ember", "Frost", "Pixel", "Moss", "Iron", "Night")
    for second in ("Fox", "Arrow", "_Wolf", "Jay42")
] + ["WWWWWWWWWWWWWWWW"]
PAGES = [
    "/",
    "/leaderboard",
    "/rounds",
    *(f"/rounds/{n}" for n in range(12, 20)),
    *(f"/games/{name}" for name in ("hunger_games", "siege", "spleef", "hostile")),
    "/players/EmberFox",
    "/players?name=o",
    "/leaderboard?game=hostile&sort=items",
    "/maps/generated",
    "/tournaments",
    "/tournaments/Cup",
    "/seasons/Winter?sort=seconds_alive",
]
DISTRICTS = {name: f"District {index // 2 + 1}" for index, name in enumerate(NAMES[-12:])}
HOSTILE_STATS = {
    name: -(10**n) / 3 for n, name in enumerate(["items", "get", "w" * 32, *"abcdefghijklm"])
}
HOSTILE_LIVE = LiveRound(
    "playing",
    2,
    HOSTILE,
    alive=((NAMES[-1], 1),),
    eliminations=(Elimination(1, NAMES[0], HOSTILE, NAMES[-1]),),
    winner=HOSTILE,
    mode="hostile",
    teams={NAMES[-1]: "W" * 32},
    figures=HOSTILE_STATS,
)


def fill(site, size=256):
    random, picture = Random(4), build("generated", 7, size, Path("absent")).picture
    for number in range(12):
        names = random.sample(NAMES if number < 11 else NAMES[:-1], 20)
        at = NOON + timedelta(hours=5 * number)
        game = Round(*names, map="generated", picture=picture, at=at, border=size)
        while len(alive := game.alive()) > 1:
            victim, killer = random.sample(alive, 2)
            cause = random.choice(
                ["player_attack"] * 4 + ["arrow"] * 2 + ["fall", "outside_border"]
            )
            reach = size * (0.1 + len(alive) / 55)
            where = (random.uniform(-reach, reach), 64, random.uniform(-reach, reach))
            killer = killer if cause in ("player_attack", "arrow") else None
            game.kill(victim, killer, cause, where, after=random.randint(5, 70))
        keep(site.store, *game.end(Outcome.DRAW if number == 8 else Outcome.WIN, border=size / 4))
    site.store.void(6).result()
    _other_games(site.store, picture, size)
    _spleef(site.store, picture, size, random)
    add_hostile_game(site, picture)
    hold_a_cup(site.store)
    feed = [Elimination(20 + 31 * n, NAMES[n], "arrow", NAMES[12 + n % 5]) for n in range(9)]
    alive = [(name, sum(event.killer == name for event in feed)) for name in NAMES[9:]]
    site.live = LiveRound(
        "playing", 31, "generated", 612, 188, tuple(alive), tuple(feed), mode="hunger_games"
    )


def other_live_rounds(live):
    infections = tuple(replace(event, cause="infected") for event in live.eliminations)
    return {
        "teams": replace(live, alive=live.alive[-12:], teams=DISTRICTS),
        "zombies": replace(
            live, mode="zombie_event", figures={"zombies": 14}, eliminations=infections
        ),
        "siege": LiveRound(
            "playing", 2, "settlement", alive=live.alive[-2:], figures={"day": 4}, mode="siege"
        ),
        "spleef": LiveRound(
            "playing",
            9,
            "ice",
            95,
            alive=tuple((name, 0) for name in NAMES[:7]),
            mode="spleef",
            figures={"floors": 3},
        ),
        "hostile": HOSTILE_LIVE,
    }


def add_hostile_game(site, picture=None):
    """As many stats as there may be, and markup or a long word in every text."""
    text = f"{HOSTILE} {'W' * 60} \udcff"
    headings = dict.fromkeys(list(HOSTILE_STATS)[:2], HOSTILE)
    site.games["hostile"] = GameInfo("hostile", text, text * 5, headings)
    teams = {NAMES[0]: HOSTILE, NAMES[-1]: "W" * 32, NAMES[1]: HOSTILE}
    game = Round(*teams, mode="hostile", map=HOSTILE + "W" * 60, picture=picture)
    game.score(NAMES[0], **HOSTILE_STATS).score(**HOSTILE_STATS)
    keep(site.store, *in_teams(game.kill(NAMES[0], NAMES[-1], HOSTILE).end(), teams, HOSTILE))


def hold_a_cup(store):
    """Two rounds, in the second of which the winner is disqualified."""

    def amend(job):
        return store.amend(lambda db, _: job(db)).result()

    later = NOON + timedelta(days=400)
    amend(lambda db: seasons.start(db, "Winter", later))
    amend(lambda db: tournaments.start(db, "Cup", "main", Scoring((10, 6), 1, (1, 2)), later))
    for winner, loser in (("Al", "Bo"), ("Cy", "Al")):
        start, *rest = duel(winner, loser, at=later)
        keep(store, replace(start, tournament="Cup"), *rest)
    amend(
        lambda db: disqualifying.disqualify(db, offline_uuid("Cy"), None, lambda _: ((), ()), later)
    )
    fix = Correction(offline_uuid("Bo"), "Bo", -1.5, "<late>", "SecretMod", later)
    amend(lambda db: tournaments.correct(db, tournaments.read(db, "Cup"), fix))
    return lambda: amend(
        lambda db: tournaments.end(db, tournaments.read(db, "Cup"), ((), ()), later)
    )


def _spleef(store, picture, size, random):
    for shown, losers in ((picture, 6), (None, 6), (None, 0)):
        names = random.sample(NAMES, 7)
        game = Round(*names, mode="spleef", map="ice", picture=shown, border=size)
        for name in names:
            game.score(name, blocks=random.randrange(1500), jumps=random.randrange(40))
        for name in names[:losers]:
            where = random.uniform(-size, size) / 3, 64, random.uniform(-size, size) / 3
            game.kill(name, cause="out_of_world", where=where)
        game.seconds += 20
        *before, ended = game.score(floors=random.randint(1, 3)).end(border=size)
        if not losers:
            unplaced = tuple(replace(each, placement=None) for each in ended.standings)
            ended = replace(ended, winner=None, standings=unplaced)
        keep(store, *before, ended)


def _other_games(store, picture, size):
    *others, last = DISTRICTS
    teams = Round(*DISTRICTS, map="generated", picture=picture, border=size)
    for index, name in enumerate(others):
        teams.kill(name, last, where=(size * (index - 5) / 12, 64, size * (index % 3 - 1) / 5))
    keep(store, *in_teams(teams.end(), DISTRICTS, DISTRICTS[last]))
    sides = {name: ("Builders", "Zombies")[index % 2] for index, name in enumerate(NAMES[:8])}
    event = Round(*sides, mode="zombie_event").kill(NAMES[2], NAMES[1], "infected").end()
    keep(store, *in_teams(event, sides, "Builders"), *siege(7, *NAMES[:2], picture=picture))


def main(folder):
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Storage(None, Path(data))) as storage,
        closing(Site(storage.store())) as site,
        browser() as page,
    ):
        fill(site)

        def save(path, name):
            for size in (DESKTOP, {"width": 390, "height": 844}):
                visit(page, site.url + path, size)
                page.screenshot(path=folder / f"{name}-{size['width']}.png", full_page=True)

        for path in PAGES:
            save(path, re.sub(r"\W", "-", path.strip("/")) or "home")
        for name, live in other_live_rounds(site.live).items():
            site.live = live
            save("/", name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
