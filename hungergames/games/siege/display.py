"""Puts a battle on the stage: its figures, its news and its sidebar."""

from collections.abc import Iterator

import numpy as np

from hungergames.core.text import Message, Sidebar
from hungergames.core.ticks import clock_face, to_ticks, whole_seconds
from hungergames.games.siege import battle as news
from hungergames.games.siege.battle import Battle, News
from hungergames.games.siege.orders import weapon_name
from hungergames.games.siege.stage import Figure, Looks, SiegeStage
from hungergames.games.siege.survivors import Survivor
from hungergames.games.stage import Venue

TITLE_TICKS = to_ticks(2)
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
    def __init__(self, venue: Venue, stage: SiegeStage, battle: Battle) -> None:
        self._venue = venue
        self._stage = stage
        self._battle = battle

    def show(self) -> None:
        self._stage.show_figures(self._figures())
        for cell, works in self._battle.ground.changes():
            self._stage.show_works(cell, works)

    def tell(self, item: News) -> None:
        everyone, days = self._venue.stage, self._battle.days
        match item:
            case news.Shot(survivor, target):
                self._stage.show_shot(survivor.id, target)
            case news.Struck(survivor):
                off_hand = self._battle.shoots(survivor)
                self._stage.show_blow(survivor.id, off_hand, "entity.player.attack.sweep")
            case news.WallHit(zombie):
                self._stage.show_blow(zombie, False, "block.stone.hit")
            case news.Bitten(survivor, zombie, left):
                self._stage.show_blow(zombie, False, "entity.zombie.infect")
                everyone.announce(Message("siege.bitten", name=survivor.name, left=left))
            case news.Dawned():
                horde = Message("siege.horde", count=days.size, city=self._city)
                everyone.announce(Message("siege.dawn", day=days.today, horde=horde))
                everyone.show_title(Message("siege.day_title", day=days.today), horde, TITLE_TICKS)
                everyone.play_sound("item.goat_horn.sound.0")
            case news.DayEnded(trapped):
                everyone.announce(Message("siege.dusk", day=days.survived, trapped=trapped))
                everyone.play_sound("entity.player.levelup")

    def sidebar(self) -> Sidebar:
        return Sidebar(Message("siege.sidebar.title"), tuple(self._lines()))

    @property
    def _city(self) -> Message:
        return Message(f"siege.city.{self._battle.days.city}")

    def _lines(self) -> Iterator[Message]:
        battle, days, stock = self._battle, self._battle.days, self._battle.stock
        yield Message("siege.sidebar.day", day=days.today)
        if battle.is_break:
            time = clock_face(whole_seconds(days.starts_at - battle.now))
            yield Message("siege.sidebar.next", count=days.size, time=time)
        else:
            yield Message("siege.sidebar.zombies", count=battle.zombies_left)
        yield Message("siege.sidebar.from", city=self._city)
        yield Message("siege.sidebar.survivors", count=len(battle.survivors))
        yield Message("siege.sidebar.materials", count=stock.materials)
        for name in stock.firearms:
            counts = {"bullets": stock.bullets[name], "spare": stock.spare[name]}
            yield Message("siege.sidebar.firearm", weapon=weapon_name(name), **counts)
        for name in filter(stock.spare.__getitem__, stock.melee):
            yield Message("siege.sidebar.melee", weapon=weapon_name(name), spare=stock.spare[name])

    def _figures(self) -> Iterator[Figure]:
        for each in self._battle.survivors:
            yield Figure(each.id, *each.place, each.yaw, False, self._looks(each))
        rows = self._battle.horde.rows
        yaws = np.degrees(np.arctan2(-rows["heading"][:, 0], rows["heading"][:, 1]))
        columns = rows["id"], *rows["place"].T, yaws, rows["is_trapped"]
        yield from map(Figure, *(column.tolist() for column in columns))

    def _looks(self, survivor: Survivor) -> Looks:
        """A firearm without bullets goes to the other hand."""
        weapons = [each for each in (survivor.firearm, survivor.melee) if each]
        name = Message("siege.name_tag", name=survivor.name, weapon=weapon_name(weapons[0]))
        if not self._battle.shoots(survivor):
            weapons.reverse()
        items = tuple(ITEMS[each] for each in weapons)
        return Looks(self._venue.settings().messages.render(name), survivor.skin, items)
