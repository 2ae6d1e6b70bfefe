"""Shows a battle: its figures, walls, traps and events, and its sidebar."""

from collections.abc import Iterable, Iterator

import numpy as np

from hungergames.api import (
    Arena,
    BlockPos,
    Message,
    Npc,
    Outcome,
    Player,
    Vec3,
    clock_face,
    whole_seconds,
)
from hungergames.games.siege.battle import (
    Battle,
    BattleEvent,
    Bitten,
    DayEnded,
    DayStarted,
    Shot,
    Struck,
    WallHit,
)
from hungergames.games.siege.commander import Commander
from hungergames.games.siege.orders import weapon_name
from hungergames.games.siege.site import Cell, Construction, Point
from hungergames.games.siege.survivors import Survivor

PIT_DEPTH = 0.7
GUN_HEIGHT = 1.4
TRACER_SPACING = 0.75
LOUD_VOLUME = 4.0  # heard for 64 blocks
GUIDE_TICKS = 2
HINT_TICKS = 40  # the action bar starts to fade after this
ITEMS = {
    "pistol": "iron_horse_armor",
    "rifle": "crossbow",
    "machine_gun": "diamond_horse_armor",
    "knife": "stone_sword",
    "axe": "iron_axe",
    "spear": "iron_spear",
    "katana": "netherite_sword",
}


class Display:
    def __init__(self, arena: Arena, battle: Battle) -> None:
        self._arena = arena
        self._world = arena.world
        self._battle = battle
        self._floor = battle.ground.site.floor
        self._figures: dict[int, Npc] = {}  # by the battle's ids
        self._gear: dict[Survivor, tuple[str | None, str, bool]] = {}  # as it was last shown
        self._layers: dict[Cell, int] = {}
        self._hints: dict[Player, tuple[Message, int]] = {}  # and the tick when it was shown

    def show(self, events: Iterable[BattleEvent], commanders: Iterable[Commander]) -> None:
        for item in events:
            self._show_event(item)
        self._move_figures()
        for cell, construction in self._battle.ground.changes():
            self._build(cell, construction)
        if self._battle.survivors and self._battle.now % GUIDE_TICKS == 0:
            for commander in commanders:
                self._guide(commander)

    def hide_guide(self, player: Player) -> None:
        player.outline(())
        player.highlight({})

    def show_result(self, outcome: Outcome, players: Iterable[Player]) -> None:
        arena, score = self._arena, Message("siege.score", days=self._battle.days.survived)
        arena.announce(Message(f"siege.{outcome}", score=score))
        if outcome is Outcome.LOSS:
            arena.show_title(Message("siege.loss_title"), score, 4)
            arena.play_sound("entity.wither.spawn")
        for player in players:
            self.hide_guide(player)
            player.show_hint(score)

    def sidebar(self, _: Player) -> Iterator[Message]:
        battle, days, stock = self._battle, self._battle.days, self._battle.stock
        yield Message("siege.sidebar.day", day=days.today)
        if battle.is_break:
            time = clock_face(whole_seconds(days.starts_at - battle.now))
            yield Message("siege.sidebar.next", count=days.size, time=time)
        else:
            yield Message("siege.sidebar.zombies", count=battle.zombies_left)
        yield Message("siege.sidebar.from", city=Message(f"siege.city.{days.city}"))
        yield Message("siege.sidebar.survivors", count=len(battle.survivors))
        yield Message("siege.sidebar.materials", count=stock.materials)
        for name in stock.firearms:
            counts = {"bullets": stock.bullets[name], "spare": stock.spare[name]}
            yield Message("siege.sidebar.firearm", weapon=weapon_name(name), **counts)
        for name in filter(stock.spare.__getitem__, stock.melee):
            yield Message("siege.sidebar.melee", weapon=weapon_name(name), spare=stock.spare[name])

    def _guide(self, commander: Commander) -> None:
        """Shows this player alone whom they have selected, what a click would do, and where."""
        player, now = commander.player, self._battle.now
        plan = commander.plan(player.gaze)
        color = "lime_concrete" if plan.carry_out else "orange_concrete"
        player.outline(self._figures[each.id] for each in commander.selected)
        player.highlight({self._top_of(cell): color for cell in plan.cells})
        shown, shown_at = self._hints.get(player, (None, 0))
        if plan.hint != shown or now >= shown_at + HINT_TICKS:
            self._hints[player] = plan.hint, now
            player.show_hint(plan.hint)

    def _top_of(self, cell: Cell) -> BlockPos:
        return BlockPos(cell[0], self._floor - 1 + self._layers.get(cell, 0), cell[1])

    def _show_event(self, item: BattleEvent) -> None:
        arena, days = self._arena, self._battle.days
        match item:
            case Shot(survivor, target):
                self._show_shot(survivor.id, target)
            case Struck(survivor):
                off_hand = self._battle.shoots(survivor)
                self._show_blow(survivor.id, "entity.player.attack.sweep", off_hand)
            case WallHit(zombie):
                self._show_blow(zombie, "block.stone.hit")
            case Bitten(survivor, zombie, left):
                self._show_blow(zombie, "entity.zombie.infect")
                arena.announce(Message("siege.bitten", name=survivor.name, left=left))
            case DayStarted():
                city = Message(f"siege.city.{days.city}")
                horde = Message("siege.horde", count=days.size, city=city)
                arena.announce(Message("siege.dawn", day=days.today, horde=horde))
                arena.show_title(Message("siege.day_title", day=days.today), horde, 2)
                arena.play_sound("item.goat_horn.sound.0")
            case DayEnded(trapped):
                arena.announce(Message("siege.dusk", day=days.survived, trapped=trapped))
                arena.play_sound("entity.player.levelup")

    def _move_figures(self) -> None:
        """Whoever is no longer in the battle falls dead."""
        gone, self._figures, spawn = self._figures, {}, self._world.spawn_npc
        for each in self._battle.survivors:
            position = Vec3(each.place[0], self._floor, each.place[1])
            npc = gone.pop(each.id) if each.id in gone else spawn(position, skin=each.skin)
            self._figures[each.id] = npc
            npc.move_to(position, each.yaw)
            self._dress(npc, each)
        rows = self._battle.horde.rows
        yaws = np.degrees(np.arctan2(-rows["heading"][:, 0], rows["heading"][:, 1]))
        columns = rows["id"], *rows["place"].T, yaws, rows["is_trapped"]
        for id, x, z, yaw, is_trapped in zip(*(each.tolist() for each in columns), strict=True):
            position = Vec3(x, self._floor - PIT_DEPTH * is_trapped, z)
            npc = self._figures[id] = gone.pop(id) if id in gone else spawn(position, kind="zombie")
            npc.move_to(position, yaw)
        for npc in gone.values():
            npc.fall_dead()

    def _dress(self, npc: Npc, survivor: Survivor) -> None:
        """A firearm without bullets goes to the other hand."""
        firearm, melee, shoots = survivor.firearm, survivor.melee, self._battle.shoots(survivor)
        gear = firearm, melee, shoots
        if self._gear.get(survivor) == gear:
            return
        self._gear[survivor] = gear
        weapons = [firearm, melee] if firearm else [melee]
        npc.set_name(Message("siege.name_tag", name=survivor.name, weapon=weapon_name(weapons[0])))
        npc.hold(*(ITEMS[each] for each in (weapons if shoots else weapons[::-1])))

    def _build(self, cell: Cell, construction: Construction) -> None:
        (x, z), old_layers = cell, self._layers.get(cell, 0)
        self._layers[cell] = construction.layers
        wall = "red_concrete" if construction.is_weak else "stone_bricks"
        column = dict.fromkeys(range(old_layers), "air") | dict.fromkeys(
            range(construction.layers), wall
        )
        if construction.is_trap:
            column |= {-1: "soul_soil", 0: "air" if construction.is_full else "cobweb"}
        for rise, block in column.items():
            self._world.set_block(BlockPos(x, self._floor + rise, z), block)
        if old_layers and not construction.layers:
            place = BlockPos(x, self._floor, z).center
            self._world.play_sound("entity.zombie.break_wooden_door", place, LOUD_VOLUME)

    def _show_shot(self, shooter: int, target: Point) -> None:
        if npc := self._figures.get(shooter):
            muzzle = npc.position.above(GUN_HEIGHT)
            path = Vec3(target[0], muzzle.y, target[1]) - muzzle
            for step in range(1, int(path.length / TRACER_SPACING) + 1):
                spot = muzzle + path.unit() * (step * TRACER_SPACING)
                self._world.show_particles("flame" if step == 1 else "crit", spot)
            self._world.play_sound("entity.firework_rocket.blast", muzzle, LOUD_VOLUME)

    def _show_blow(self, striker: int, sound: str, off_hand: bool = False) -> None:
        if npc := self._figures.get(striker):
            npc.swing(off_hand)
            self._world.play_sound(sound, npc.position, LOUD_VOLUME)
