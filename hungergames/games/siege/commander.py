"""One player's tools, and what they have selected or begun with them."""

import math
from enum import IntEnum

from hungergames.api import ItemStack, Message, Player, Vec3
from hungergames.games.siege import orders
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.ground import cell_at
from hungergames.games.siege.orders import Plan
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.siege.site import Cell
from hungergames.games.siege.survivors import Survivor

PICK_RADIUS = 1.5  # a survivor is a small mark from far above
# A button that is held down clicks again every 4 ticks.
REPEAT_TICKS, REPEAT_DISTANCE = 5, 3.0


class Tool(IntEnum):
    """By hotbar slot."""

    SELECT = 0
    MOVE = 1
    FIREARM = 2
    MELEE = 3
    WALL = 4
    TRAP = 5


# The client does nothing by itself with any of these in adventure mode.
ITEMS = ("blaze_rod", "feather", "iron_horse_armor", "iron_sword", "stone_bricks", "cobweb")


def tools(rules: SiegeSettings) -> list[ItemStack]:
    values = {Tool.WALL: {"cost": rules.wall.cost}, Tool.TRAP: {"cost": rules.trap.cost}}
    names = (Message(f"siege.tool.{each.name.lower()}", **values.get(each, {})) for each in Tool)
    return [ItemStack(item, label=name) for item, name in zip(ITEMS, names, strict=True)]


class Commander:
    def __init__(self, player: Player, battle: Battle) -> None:
        self.player = player
        self._battle = battle
        self._selected = list(battle.survivors)
        self._wall_start: Cell | None = None
        self._last_click: tuple[int, int, Cell] | None = None  # tick, tool and aim

    @property
    def selected(self) -> list[Survivor]:
        return [each for each in self._selected if each in self._battle.survivors]

    def click(self, gaze: Vec3) -> None:
        if not self._is_new_click(gaze):
            return
        plan = self.plan(gaze)
        if plan.carry_out and (failure := plan.carry_out()):
            self.player.tell(failure)
        sound = "ui.button.click" if plan.carry_out else "block.note_block.bass"
        self.player.play_sound(sound, volume=0.5)

    def plan(self, gaze: Vec3) -> Plan:
        """What a click would do. Putting the wall tool away forgets a wall that was begun."""
        battle, tool = self._battle, self.player.slot
        if tool != Tool.WALL:
            self._wall_start = None
        if tool >= len(Tool):
            return Plan(Message("siege.hint.no_tool"))
        if tool == Tool.SELECT:
            return self._select(self._picked(gaze))
        if tool in (Tool.FIREARM, Tool.MELEE):
            return self._arm(self._picked(gaze), tool == Tool.FIREARM)
        if (cell := battle.ground.aimed_at(self.player.eyes, gaze)) is None:
            return Plan(Message("siege.hint.no_ground"))
        if tool == Tool.MOVE:
            return orders.move(battle, self.selected, cell)
        return self._wall(cell) if tool == Tool.WALL else orders.trap(battle, cell)

    def _is_new_click(self, gaze: Vec3) -> bool:
        now, tool = self._battle.now, self.player.slot
        cell = self._battle.ground.aimed_at(self.player.eyes, gaze) or (0, 0)
        last, self._last_click = self._last_click, (now, tool, cell)
        if last is None:
            return True
        then, last_tool, last_cell = last
        is_held = now - then <= REPEAT_TICKS and math.dist(cell, last_cell) <= REPEAT_DISTANCE
        return now > then and not (is_held and tool == last_tool)

    def _picked(self, gaze: Vec3) -> Survivor | None:
        eyes = self.player.eyes

        def miss(survivor: Survivor) -> float:
            x, z = survivor.place
            offset = Vec3(x, self._battle.ground.site.floor + 1, z) - eyes
            return offset.distance(gaze * max(offset.dot(gaze), 0))

        nearest = min(self._battle.survivors, key=miss)
        return nearest if miss(nearest) <= PICK_RADIUS else None

    def _select(self, picked: Survivor | None) -> Plan:
        group = [picked] if picked else list(self._battle.survivors)

        def select() -> None:
            self._selected = group

        if picked is None:
            return Plan(Message("siege.hint.select_all"), (), select)
        return Plan(Message("siege.hint.select", name=picked.name), [cell_at(picked.place)], select)

    def _arm(self, picked: Survivor | None, is_firearm: bool) -> Plan:
        group = [picked] if picked else self.selected
        if len(group) != 1:
            return Plan(Message("siege.hint.whom"))
        return orders.change_weapon(self._battle, group[0], is_firearm)

    def _wall(self, cell: Cell) -> Plan:
        def begin() -> None:
            self._wall_start = cell

        def finish() -> None:
            self._wall_start = None
            build()

        if self._wall_start is None and not self._battle.ground.is_plot(cell):
            return Plan(Message("siege.hint.no_wall"), [cell])
        if self._wall_start is None:
            return Plan(
                Message("siege.hint.begin", cost=self._battle.rules.wall.cost), [cell], begin
            )
        plan = orders.wall(self._battle, self._wall_start, cell)
        if plan.carry_out is None:
            return plan
        build = plan.carry_out
        return plan._replace(carry_out=finish)
