"""What a plugin hears, and what it can veto."""

import pytest

from hungergames.api import BlockPos, Refused, events, item
from tests.api.kit import FLOOR, at, heard, started

GROUND, ABOVE = BlockPos(2, FLOOR, 0), BlockPos(2, FLOOR + 1, 0)


def hit(round, ann, bob):
    round.attack(ann, bob)
    return bob.health < 20


def kill(round, ann, bob):
    ann.hurt(100, by=bob)
    return ann.is_spectator


def dig(round, ann, bob):
    round.dig(ann, GROUND)
    return round.arena.world.block(GROUND) == "air"


def place(round, ann, bob):
    ann.give("stone")
    round.use_block(ann, GROUND)
    is_placed = round.arena.world.block(ABOVE) == "stone"
    assert bool(ann.items) != is_placed
    return is_placed


def throw(round, ann, bob):
    ann.give("snowball")
    round.use(ann)
    return not ann.items


def drop(round, ann, bob):
    ann.give("stick")
    round.press_drop(ann)
    return not ann.items


def open_chest(round, ann, bob):
    opened = heard(round, events.ChestOpened)
    round.arena.world.set_block(ABOVE, "chest")
    round.use_block(ann, ABOVE)
    round.skip(0.1)
    return bool(opened)


def talk(round, ann, bob):
    round.say(ann, "hello")
    return any("hello" in line for line in round.chat_of(bob))


def hit_mob(round, ann, bob):
    pig = round.arena.world.spawn_mob("pig", at(2, 0))
    round.attack(ann, pig)
    return pig.health < 10


ACTS = [
    (events.Damaging, hit),
    (events.Dying, kill),
    (events.Digging, dig),
    (events.Placing, place),
    (events.Using, throw),
    (events.UsingBlock, open_chest),
    (events.Dropping, drop),
    (events.PressingKey, drop),
    (events.OpeningChest, open_chest),
    (events.Chatting, talk),
    (events.MobDamaging, hit_mob),
]


def test_every_veto_is_tried():
    assert {kind for kind, _ in ACTS} == set(events.Cancellable.__subclasses__())


@pytest.mark.parametrize("is_vetoed", [False, True])
@pytest.mark.parametrize(("kind", "act"), ACTS, ids=[kind.__name__ for kind, _ in ACTS])
def test_an_act_happens_unless_it_is_vetoed(kind, act, is_vetoed):
    round = started()
    round.arena.allow(pvp=True, dig=True, place=True)

    def judge(event):
        if is_vetoed:
            event.cancel()

    judge.__annotations__ = {"event": kind}
    round.arena.on(judge)
    later = heard(round, kind)
    assert act(round, *round.players[:2]) != is_vetoed
    assert bool(later) != is_vetoed


def test_a_refusal_vetoes_and_says_why_in_plain_text():
    round = started()
    ann, bob, _ = round.players
    round.arena.allow(dig=True)

    @round.arena.on
    def guard(event: events.Digging):
        raise Refused("Not &chere {name}")

    assert not dig(round, ann, bob)
    assert round.chat_of(ann)[-1] == "Not &chere {name}"


@pytest.mark.parametrize(("amount", "health"), [(7, 13), (0, 20), (-5, 20), (float("nan"), 19)])
def test_a_listener_changes_the_damage(amount, health):
    round = started()
    ann = round.players[0]

    @round.arena.on
    def change(event: events.Damaging):
        event.amount = amount

    ann.hurt(1)
    assert ann.health == health


def test_a_listener_changes_a_chat_line():
    round = started()

    @round.arena.on
    def shout(event: events.Chatting):
        event.text = event.text.upper()

    round.say(round.players[0], "hello")
    assert round.chat_of(round.players[1])[-1].endswith("HELLO")


@pytest.mark.parametrize(("kind", "act"), ACTS, ids=[kind.__name__ for kind, _ in ACTS])
@pytest.mark.parametrize("meddling", ["kill", "respawn", "eliminate", "end"])
def test_a_listener_may_do_anything_to_the_players_in_the_middle_of_an_act(kind, act, meddling):
    round = started()
    arena, (ann, bob, _) = round.arena, round.players
    arena.allow(pvp=True, dig=True, place=True)
    seen = []

    def meddle(event):
        if not seen:
            seen.append(event)
            for each in (ann, bob):
                acts = {"eliminate": lambda p=each: arena.eliminate(p), "end": arena.end}
                (acts.get(meddling) or getattr(each, meddling))()

    meddle.__annotations__ = {"event": kind}
    arena.on(meddle)
    try:
        act(round, ann, bob)
    except AssertionError:
        assert act is place  # whose count of items does not hold for the dead
    round.skip(0.2)
    assert seen and max(ann.deaths, bob.deaths) <= 1


def test_a_kill_is_told_in_order_with_its_killer():
    round = started()
    ann, bob, _ = round.players
    round.arena.allow(pvp=True)
    told = heard(round, events.Damaged | events.Died | events.Eliminated)
    ann.give(item("iron_sword", sharpness=255))
    round.skip(1)
    round.attack(ann, bob)
    assert [type(each) for each in told] == [events.Damaged, events.Died, events.Eliminated]
    assert (told[-1].player, told[-1].killer, told[-1].cause) == (bob, ann, "player_attack")


def test_a_thrown_item_tells_what_it_hit():
    round = started()
    ann = round.players[0]
    hits = heard(round, events.ProjectileHit)
    ann.give("snowball")
    round.look_at(ann, GROUND.center.above(0.5))
    round.use(ann)
    round.skip(1)
    assert [(each.shooter, each.projectile, each.block) for each in hits] == [
        (ann, "snowball", GROUND)
    ]


def test_a_plugins_own_event_reaches_listeners_of_its_base():
    class Scored(events.Event):
        pass

    round = started()
    everything = heard(round, events.Event)
    assert round.arena.fire(scored := Scored())
    assert everything == [scored]


@pytest.mark.parametrize("listener", [lambda event: None, lambda: None, events.Died, 3])
def test_a_listener_without_an_event_type_is_explained(listener):
    with pytest.raises(TypeError, match=r"event: events\.Died"):
        started().arena.on(listener)
