"""Which chests get which loot, and when."""

import pytest

from hungergames.api import backend, events
from hungergames.core.geometry import BlockPos
from hungergames.core.text import Refused
from tests.games.kit import CENTER, Table, uuid

NEAR, BESIDE, FAR = BlockPos(3, 64, 0), BlockPos(4, 64, 0), BlockPos(120, 70, -120)


def only(item, **conditions):
    return {"rolls": 1, "items": [{"item": item}], **conditions}


def opened(table, *halves, container="chest"):
    before = len(table.calls("fill_chest"))
    table.report(events.ChestOpened(halves, container))
    return dict(table.calls("fill_chest")[before:])


def items(filled):
    return [stack.item for slots in filled.values() for stack in slots if stack]


def test_a_double_chest_is_rolled_once_and_again_after_a_refill():
    loot = {"tables": {"default": only("egg"), "later": only("cake", from_refill=1)}}
    table = Table("Al", "Bo", loot=loot, refills=[60]).release()
    first = opened(table, NEAR, BESIDE)
    assert (items(first), [len(slots) for slots in first.values()]) == (["egg"], [27, 27])
    assert table.sidebar("Al")[-1] == "Refill: 1:00"
    table.wait(59.95)
    assert opened(table, BESIDE, NEAR) == opened(table, NEAR) == {}
    table.tick()
    assert items(opened(table, BESIDE, NEAR)) == ["cake"]
    assert opened(table, NEAR, BESIDE) == {}


def test_a_placed_chest_never_gets_loot_even_joined_to_the_maps():
    table = Table("Al", "Bo").release()
    table.report(events.ChestPlaced(BESIDE))
    assert list(opened(table, NEAR, BESIDE)) == [NEAR]
    table.supplies.refill()
    assert opened(table, BESIDE) == {}


@pytest.mark.parametrize(
    ("position", "container", "item"),
    [
        (NEAR, "chest", "diamond"),
        (BESIDE, "chest", "cake"),
        (BlockPos(13, 64, 0), "chest", "egg"),
        (BlockPos(13, 64, 0), "barrel", "cod"),
        (BlockPos(13, 64, 0), "waxed_exposed_copper_chest", "cod"),
        (FAR, "chest", "bow"),
    ],
)
def test_the_first_table_whose_conditions_hold_claims_a_chest(position, container, item):
    tables = {
        "default": only("egg"),
        "drop": only("tnt", supply_drop=True),
        "special": only("diamond", at=[3, 64, 0]),
        "centre": only("cake", within=12),
        "stores": only("cod", containers=["BARREL", "copper_chest"]),
        "wilds": only("bow", beyond=100),
    }
    table = Table("Al", "Bo", loot={"tables": tables}).release()
    assert items(opened(table, position, container=container)) == [item]


def test_a_supply_drop_lands_inside_the_next_border_and_is_filled_once():
    loot = {"tables": {"default": only("egg"), "drop": only("tnt", supply_drop=True)}}
    table = Table("Al", "Bo", loot=loot, supply_drops=[845]).release()
    table.wait(845)
    [(near,)] = table.calls("drop_supplies")
    assert near.distance(CENTER) < 1
    table.report(events.SuppliesLanded(NEAR))
    assert table.said[-1] == "A supply drop has landed at 3, 64, 0."
    assert items(opened(table, NEAR)) == ["tnt"]
    table.supplies.refill()
    assert opened(table, NEAR) == {}


def test_a_seed_fixes_each_chest_in_any_order():
    one, other, unseeded = (Table("Al", "Bo", seed=seed).release() for seed in (7, 7, None))
    near, far = opened(one, NEAR), opened(one, FAR)
    assert (opened(other, FAR), opened(other, NEAR)) == (far, near)
    assert opened(unseeded, NEAR) != near


def test_weights_and_amounts_are_followed():
    entries = [{"item": "egg", "weight": 3, "amount": "2-4"}, {"item": "cod"}]
    loot = {"tables": {"default": {"rolls": 27, "items": [*entries, {"item": "tnt", "weight": 0}]}}}
    table = Table("Al", "Bo", loot=loot, seed=1).release()
    chests = [BlockPos(x, 64, 0) for x in range(100)]
    stacks = [stack for chest in chests for stack in opened(table, chest)[chest]]
    eggs = [stack.count for stack in stacks if stack.item == "egg"]
    assert len(eggs) / len(stacks) == pytest.approx(0.75, abs=0.03)
    assert (set(eggs), {stack.item for stack in stacks}) == ({2, 3, 4}, {"egg", "cod"})


def test_loot_follows_a_reload_and_its_power_ups_outlive_the_next():
    table = Table("Al", "Bo").release()
    hop = {"item": "rabbit_foot", "name": "Hop", "effect": "jump_boost", "level": 3}
    table.reload({"tables": {"default": only("egg")}, "power_ups": {"hop": hop}})
    assert items(opened(table, NEAR)) == ["egg"]
    table.reload({"tables": {"default": only("cod")}})
    table.report(backend.PowerUpUsed(table.player("Al"), "hop"))
    assert table.calls("add_effect") == [(uuid("Al"), "jump_boost", 15, 3)]


def test_each_gets_the_kit_that_they_picked_and_may_have():
    kits = {
        "default": {"items": [{"item": "stick"}]},
        "champion": {"items": [{"item": "bow"}], "permission": "hungergames.winner"},
    }
    table = Table("Al", "Bo", loot={"kits": kits})
    table.permissions.add((uuid("Al"), "hungergames.winner"))
    table.choices.pick_kit(uuid("Al"), "champion")
    with pytest.raises(Refused, match="no_such_kit"):
        table.choices.pick_kit(uuid("Bo"), "champion")
    given = {player: stacks[0].item for player, stacks in table.release().calls("give")}
    assert given == {uuid("Al"): "bow", uuid("Bo"): "stick"}
