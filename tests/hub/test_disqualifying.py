"""In a running round. tests/stats has those that are over."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.api import item
from hungergames.core import placings
from hungergames.core.results import Outcome
from hungergames.world.items.dropped import DroppedItem
from tests.hub.kit import Evening


def standings(evening):
    [ended] = evening.ended
    return {each.name: (each.placement, each.kills, each.deaths) for each in ended.standings}


@pytest.fixture
def evening():
    """The cheat has killed the victim, and only the third is left beside them."""
    evening = Evening("Cheat Victim Third", review_time=5)
    evening.types("Victim", "hg kit archer")
    evening.start()
    evening["Victim"].give("iron_helmet", item("arrow", 5))
    evening.had = evening.body("Victim").inventory.slots[:]
    evening["Victim"].kill(by=evening["Cheat"])
    evening.skip(1)
    return evening


@pytest.mark.parametrize("back", ["hg revive Victim", "hg add Victim"])
@pytest.mark.parametrize("out", ["hg disqualify Cheat", "ban Cheat", "tempban Cheat 1h"])
def test_the_round_waits_and_the_victim_comes_back_as_they_were(evening, out, back):
    [arena] = evening.hub.arenas
    assert evening.command(out)[-1].endswith("Cheat killed: [Victim]")
    evening.skip(3)
    assert (arena.is_paused, evening.ended) == (True, [])
    evening.command(back)
    evening.skip(3)
    assert not arena.is_paused and evening.body("Victim").inventory.slots == evening.had
    assert not any(isinstance(each, DroppedItem) for each in arena.stage.level.entities.values())
    assert [each.name for each in arena.eliminations] == ["Cheat"]
    evening["Third"].kill(by=evening["Victim"])
    evening.skip(0.1)
    cheat = (None, 0, 0) if "disqualify" in out else (3, 0, 1)
    assert standings(evening) == {"Victim": (1, 1, 0), "Third": (2, 0, 1), "Cheat": cheat}


def test_without_a_word_from_staff_the_round_is_decided_in_time(evening):
    evening.command("hg disqualify Cheat")
    assert "already disqualified" in evening.command("hg add Cheat")[0]
    assert "already disqualified" in evening.command("hg revive Cheat")[0]
    evening.skip(5.2)
    assert standings(evening) == {"Third": (1, 0, 0), "Victim": (2, 0, 1), "Cheat": (None, 0, 0)}
    prizes = {prize.name for each in evening.ended[0].awards for prize in each.prizes}
    assert prizes == {"Third", "Victim"}


def test_staff_can_take_longer_or_go_on_at_once(evening):
    evening.command("hg disqualify Cheat")
    evening.command("hg pause")
    evening.skip(10)
    assert evening.ended == []
    evening.command("hg resume")
    assert evening.ended[0].outcome is Outcome.WIN


def test_what_decides_nothing_pauses_nothing_and_the_dead_can_be_struck():
    evening = Evening("A B C D E")
    arena = evening.start()
    for victim, killer in ("ED", "DA"):
        evening[victim].kill(by=evening[killer])
        evening.skip(0.1)
    evening.command("hg disqualify d"), evening.command("hg disqualify C")
    assert not arena.is_paused
    evening["B"].kill()
    evening.skip(0.1)
    places = {name: each[:2] for name, each in standings(evening).items()}
    assert places == {"A": (1, 1), "B": (2, 0), "C": (None, 0), "D": (None, 0), "E": (3, 0)}


def test_a_team_keeps_its_place_and_its_cheat_wins_nothing():
    evening = Evening("A B C D", team_size=2)
    evening.party("A B")
    evening.start()
    evening.command("hg disqualify A")
    evening["C"].kill(), evening["D"].kill()
    evening.skip(0.1)
    assert [each.name for each in evening.ended[0].standings if each.won] == ["B"]


@settings(derandomize=True)
@given(st.lists(st.integers(0, 5), min_size=3, max_size=9), st.data())
def test_striking_someone_gives_the_places_of_a_round_without_them(lasted, data):
    def ranked(times):
        places = {
            who: 1 + sum(other > own for other in times.values()) for who, own in times.items()
        }
        return places, Outcome.WIN if list(places.values()).count(1) == 1 else Outcome.DRAW

    times, who = dict(enumerate(lasted, 1)), data.draw(st.integers(1, len(lasted)))
    places, outcome = ranked(times)
    struck = placings.without_player(places, dict.fromkeys(times), outcome, who)
    assert struck == ranked({each: own for each, own in times.items() if each != who})
