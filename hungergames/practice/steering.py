"""The API's bot, which a game or a test steers."""

from typing import TypeVar

from hungergames import api
from hungergames.api import checks
from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.ticks import to_ticks
from hungergames.core.waiting import Wait
from hungergames.practice import building, senses, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world import clicking_entities, movement
from hungergames.world.blocks import clicking
from hungergames.world.combat import melee
from hungergames.world.handles.entities import EntityHandle
from hungergames.world.handles.player import PlayerHandle
from hungergames.world.items import hands, using
from hungergames.world.mobs import Mob
from hungergames.world.state import Entity, Player

T = TypeVar("T")

LONGEST_DIG = to_ticks(60)


class SteeredBot(api.Bot):
    def __init__(self, bot: BotState) -> None:
        self.player = bot.player.public
        self.skill = bot.skill
        self._bot = bot
        self._body = bot.player
        self._level = bot.player.level

    def look_at(self, point: Vec3) -> None:
        self._bot.body.look_at(checks.point(point))

    def walk(self, heading: Vec3, sprint: bool = False) -> bool:
        is_safe = walking.steer(self._bot, checks.point(heading), sprint)
        return is_safe and not self._bot.body.motion.bumped

    def jump(self, heading: Vec3) -> None:
        self._bot.body.walk(checks.point(heading), sprint=True, jump=True)

    async def go_to(self, goal: Vec3, within: float = 1.0, seconds: float = 30) -> bool:
        return bool(
            await self._do(walking.go(self._bot, checks.point(goal), within), to_ticks(seconds))
        )

    def sees(self, other: api.Player) -> bool:
        if not isinstance(other, PlayerHandle) or other.is_spectator:
            return False
        return senses.sees(self._body, other.last_seen)

    def attack(self, target: api.Player | api.Entity) -> None:
        if isinstance(target, EntityHandle):
            self._click(target.entity)
        elif isinstance(target, PlayerHandle) and not target.is_spectator:
            self._click(target.last_seen)
        melee.swing(self._body, off_hand=False)

    def use(self) -> None:
        using.use(self._body, EquipmentSlot.MAIN_HAND)
        melee.move_arm(self._body)

    async def use_block(self, block: BlockPos) -> None:
        block, top = checks.point(block).block, Vec3(0.5, 1.0, 0.5)
        self._face(Vec3(*block) + top)
        clicking.click(self._body, EquipmentSlot.MAIN_HAND, block, Face.up, top)
        await Wait()

    async def dig(self, block: BlockPos) -> bool:
        return bool(await self._do(self._dig(checks.point(block).block), LONGEST_DIG))

    def press_drop(self) -> None:
        hands.drop(self._body, whole_stack=False)

    def _click(self, target: Entity) -> None:
        self._face(target.position.above(target.height / 2))
        if isinstance(target, Player | Mob):  # our own bots' misses are not for the staff
            melee.attack(self._body, target)
        else:
            clicking_entities.left_click(self._body, target.id)

    def _face(self, target: Vec3) -> None:
        aim = target - self._body.eyes
        movement.turn(self._body, (aim.yaw, aim.pitch))

    def _dig(self, block: BlockPos) -> Activity[bool]:
        self._face(block.center)
        return (yield from building.dig_with_held_item(self._body, block))

    async def _do(self, activity: Activity[T], most_ticks: int) -> T | None:
        """None if it took too long, or the player could not go on."""
        for _ in range(most_ticks):
            if self._body.level is not self._level or not self._body.is_active:
                break
            try:
                next(activity)
            except StopIteration as end:
                result: T = end.value
                return result
            await Wait()
        await Wait()  # or a loop round this would never let the tick end
        return None
