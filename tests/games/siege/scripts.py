"""Scripted players, for tuning. They give the orders that a person can, one a second."""

from itertools import pairwise
from random import Random

from hungergames.api import TICKS_PER_SECOND
from hungergames.games.siege import orders
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.ground import cell_at
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.siege.settlement import SITE

POSTS = ((-1, -1), (-1, 1), (-1, 0), (1, -1), (1, 1), (0, -1), (0, 1), (1, 0), (0, 0))
SIDES = list(pairwise(((-2, -2), (-2, 2), (2, 2), (2, -2), (-2, -2))))
TRAPS = sorted(
    ((x, z) for x in range(-24, 10, 3) for z in range(-15, 16, 3) if max(abs(x), abs(z)) > 3),
    key=lambda cell: abs(complex(cell[0] + 4, cell[1])),
)


def play(script, seed, most_days=100, next_level=False):
    """Returns the battle once it is lost, or has lasted that long."""
    battle = Battle(SITE, SiegeSettings(), Random(seed))
    if next_level:
        battle.call_swordswoman()
    while battle.survivors and battle.days.survived < most_days:
        if battle.now % TICKS_PER_SECOND == 0:
            plan = next((plan for plan in script(battle) if plan.carry_out), None)
            if plan:
                plan.carry_out()
        battle.tick()
    return battle


def idler(battle):
    return ()


def fencer(battle):
    """Puts up one low pen, and then only watches."""
    if battle.days.survived == 0 and battle.is_break:
        yield from _gather(battle)
        yield from _wall_in(battle, layers=1)


def builder(battle):
    """Keeps the pen mended, hands out what is dropped, and spends the rest on traps."""
    if battle.is_break:
        yield from _gather(battle)
    yield from _wall_in(battle, layers=1)
    yield from _arm(battle)
    yield from _wall_in(battle, layers=2)
    if battle.stock.materials > 30:
        yield from (orders.trap(battle, cell) for cell in TRAPS)


def _gather(battle):
    for survivor, post in zip(battle.survivors, POSTS, strict=False):
        if not survivor.path and cell_at(survivor.place) != post and not battle.ground.walls:
            yield orders.move(battle, [survivor], post)


def _wall_in(battle, layers):
    if any(each.path for each in battle.survivors):
        return
    for start, end in SIDES:
        plan = orders.wall(battle, start, end)
        if any(battle.ground.layers(cell) < layers for cell in plan.cells):
            yield plan


def _arm(battle):
    stock = battle.stock
    loaded = [name for name in stock.firearms if stock.spare[name] and stock.bullets[name] > 5]
    for survivor in battle.survivors:
        if survivor.melee == "knife":
            yield orders.change_weapon(battle, survivor, is_firearm=False)
        if loaded and not battle.shoots(survivor):
            yield orders.change_weapon(battle, survivor, is_firearm=True)
