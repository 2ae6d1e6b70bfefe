"""What players can have done. Each is planned first, so that it can be shown before the click."""

from collections.abc import Callable, Collection, Sequence
from itertools import product
from typing import NamedTuple

from hungergames.api import Message
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.ground import cell_at, cells_under
from hungergames.games.siege.site import Cell
from hungergames.games.siege.survivors import Survivor

NEAR_CELLS = 81  # a group spreads over no more than these


class Plan(NamedTuple):
    hint: Message
    cells: Collection[Cell] = ()
    carry_out: Callable[[], Message | None] | None = None  # None if it cannot be done
    """Returns the reason, if it turns out not to be possible after all."""


def wall(battle: Battle, start: Cell, end: Cell) -> Plan:
    """Along whichever axis is nearer to `end`, leaving out what cannot take a wall."""
    ground, stock = battle.ground, battle.stock
    line = _line(start, end, ground.site.plot_reach)
    taken = cells_under(battle.horde.places) | cells_under(battle.survivor_places)
    cells = [
        cell
        for cell in line
        if ground.is_plot(cell)
        and not (cell in taken or cell in ground.traps or ground.is_strongest(cell))
    ]
    cost = len(cells) * battle.rules.wall.cost
    if not cells:
        return Plan(Message("siege.hint.no_wall"), line)
    if cost > stock.materials:
        return Plan(Message("siege.hint.too_dear", cost=cost, materials=stock.materials), cells)

    def build() -> None:
        stock.materials -= cost
        for cell in cells:
            ground.add_wall(cell)

    return Plan(Message("siege.hint.wall", length=len(cells), cost=cost), cells, build)


def trap(battle: Battle, center: Cell) -> Plan:
    ground, stock, rules = battle.ground, battle.stock, battle.rules.trap
    cells = [(center[0] + east, center[1] + south) for east, south in product((-1, 0, 1), repeat=2)]
    if any(cell in ground.traps for cell in cells):
        return Plan(Message("siege.hint.overlap"), cells)
    if not all(map(ground.is_open, cells)):
        return Plan(Message("siege.hint.not_open"), cells)
    if rules.cost > stock.materials:
        hint = Message("siege.hint.too_dear", cost=rules.cost, materials=stock.materials)
        return Plan(hint, cells)

    def build() -> None:
        stock.materials -= rules.cost
        ground.add_trap(cells)

    return Plan(Message("siege.hint.trap", holds=rules.holds, cost=rules.cost), cells, build)


def move(battle: Battle, group: Sequence[Survivor], goal: Cell) -> Plan:
    if not group:
        return Plan(Message("siege.hint.nobody"), [goal])
    if not battle.ground.is_open(goal):
        return Plan(Message("siege.hint.not_open"), [goal])
    names = ", ".join(each.name for each in group)
    return Plan(Message("siege.hint.move", names=names), [goal], lambda: _send(battle, group, goal))


def change_weapon(battle: Battle, survivor: Survivor, is_firearm: bool) -> Plan:
    """To the next kind that the stock has. The old one goes back into it."""
    stock, cells = battle.stock, [cell_at(survivor.place)]
    old = survivor.firearm if is_firearm else survivor.melee
    new = stock.next_firearm(old) if is_firearm else stock.next_melee(survivor.melee)
    if survivor.keeps_weapons:
        return Plan(Message("siege.hint.keeps_weapons", name=survivor.name), cells)
    if new == old:
        return Plan(Message("siege.hint.no_spare"), cells)

    def change() -> None:
        stock.exchange(old, new)
        if new and not is_firearm:
            survivor.melee = new
        else:
            survivor.firearm = new

    hint = Message("siege.hint.arm", name=survivor.name, old=weapon_name(old), new=weapon_name(new))
    return Plan(hint, cells, change)


def weapon_name(weapon: str | None) -> Message:
    return Message(f"siege.weapon.{weapon or 'none'}")


def _line(start: Cell, end: Cell, reach: int) -> list[Cell]:
    def span(*ends: int) -> range:
        return range(max(min(ends), -reach), min(max(ends), reach) + 1)

    (x, z), (end_x, end_z) = start, end
    if abs(end_x - x) >= abs(end_z - z):
        return [(each, z) for each in span(x, end_x)]
    return [(x, each) for each in span(z, end_z)]


def _send(battle: Battle, group: Sequence[Survivor], goal: Cell) -> Message | None:
    """A group stands on every other cell if there is room, out of each other's bite."""
    ways = battle.ground.ways_to(goal, [cell_at(each.place) for each in group], NEAR_CELLS)
    others = (each for each in battle.survivors if each not in group)
    taken = {each.path[0] if each.path else cell_at(each.place) for each in others}
    near = [cell for cell in list(ways)[:NEAR_CELLS] if cell not in taken]
    posts = sorted(near, key=lambda cell: (cell[0] - goal[0]) % 2 or (cell[1] - goal[1]) % 2)
    sent = list(zip([each for each in group if cell_at(each.place) in ways], posts, strict=False))
    for survivor, post in sent:
        inward, outward = _way(ways, cell_at(survivor.place)), _way(ways, post)
        while len(inward) > 1 and len(outward) > 1 and inward[-2] == outward[-2]:
            del inward[-1], outward[-1]
        survivor.path = outward + inward[-2::-1]
    stuck = [each.name for each in group if each not in dict(sent)]
    return Message("siege.no_way", names=", ".join(stuck)) if stuck else None


def _way(ways: dict[Cell, Cell], start: Cell) -> list[Cell]:
    cells = [start]
    while ways[cells[-1]] != cells[-1]:
        cells.append(ways[cells[-1]])
    return cells
