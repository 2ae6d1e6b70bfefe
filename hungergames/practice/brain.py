"""Decides what a bot does next, and when something more urgent breaks in."""

from enum import IntEnum
from random import Random

from hungergames.config.game import GameSettings
from hungergames.core.ticks import to_ticks
from hungergames.practice import buckets, fighting, gear, looting, roaming, senses
from hungergames.practice.body import Body
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world import windows
from hungergames.world.blocks import digging
from hungergames.world.items import using
from hungergames.world.navigation.paths import Pathfinder
from hungergames.world.state import Level, Player

DECISION_TICKS = 10  # each bot has its own tick in these
RETALIATION_TICKS = to_ticks(3)
MELEE_RANGE = 4.0
CORNERED_RADIUS = 12.0  # with no more room than this, there is no hiding or running
LOW_HEALTH = 7.0
FISTS_AFTER = 0.1  # of the round


class Priority(IntEnum):
    ROUTINE = 0
    FIGHT = 1
    FLIGHT = 2
    BORDER = 3
    RESCUE = 4


class Brain:
    def __init__(self, body: Body, random: Random) -> None:
        self.body = body
        self.steered_in: Level | None = None  # where a game has taken over
        self._random = random
        self._bot: BotState | None = None
        self._activity: Activity[None] | None = None
        self._priority = Priority.ROUTINE
        self._foe: Player | None = None
        self._began = 0
        self._has_fled = False

    def tick(self, paths: Pathfinder) -> None:
        player, random = self.body.player, self._random
        if not player.is_active or player.pending_teleport or player.level is self.steered_in:
            self._activity = None
            return
        if self._bot is None or self._bot.paths is not paths:
            self._bot = BotState.of(self.body, paths, random)
            self._began, self._has_fled = player.level.now, False
            self._start(Priority.ROUTINE, self._bot.pause(2, 10))
        bot = self._bot
        if self._activity is None:
            self._priority, self._foe = Priority.ROUTINE, None
        if not player.rules.damage or player.level.name != "arena":
            if self._activity is None or self._priority > Priority.ROUTINE:
                self._start(Priority.ROUTINE, roaming.wander(bot))
        elif self._priority is Priority.RESCUE:
            pass
        elif rescue := buckets.rescue(bot):
            self._start(Priority.RESCUE, rescue)
        elif self._activity is None or (bot.now + player.id) % DECISION_TICKS == 0:
            self._decide(bot)
        activity = self._activity or self._start(Priority.ROUTINE, self._routine(bot))
        try:
            next(activity)
        except StopIteration:
            self._activity = None

    def _start(
        self, priority: Priority, activity: Activity[None], foe: Player | None = None
    ) -> Activity[None]:
        player = self.body.player
        if player.menu_blocks:
            windows.close(player)
        if player.using:
            using.release(player)
        digging.abort(player)
        self._priority, self._activity, self._foe = priority, activity, foe
        return activity

    def _decide(self, bot: BotState) -> None:
        player, level = bot.player, bot.player.level
        radius = senses.safe_radius(level)
        offset = senses.offset_from_center(level, player.position)
        is_cornered = radius < CORNERED_RADIUS
        is_outside = not level.border.contains(player.position, level.now + DECISION_TICKS * 2)
        # A fight is worth the risk until the wall is really there.
        foe = self._pick_foe(bot, is_cornered)
        if foe and player.position.distance(foe.position) > MELEE_RANGE * 2 and offset > radius:
            foe = None
        is_engaged = foe is not None or self._priority is Priority.FIGHT
        if (is_outside and not (foe and radius < 1)) or (offset > radius + 0.5 and not is_engaged):
            if self._priority < Priority.BORDER:
                self._start(Priority.BORDER, roaming.retreat_from_border(bot))
        elif foe and self._priority is Priority.BORDER and not is_cornered:
            return
        elif foe and self._should_flee(bot) and not is_cornered:
            self._has_fled = True
            self._start(Priority.FLIGHT, roaming.flee(bot, foe))
        elif (
            foe and foe is not self._foe and (self._priority is not Priority.FLIGHT or is_cornered)
        ):
            self._start(Priority.FIGHT, fighting.fight(bot, foe), foe)

    def _pick_foe(self, bot: BotState, is_cornered: bool) -> Player | None:
        player, foe = bot.player, self._foe
        if foe and player.position.distance(foe.position) <= MELEE_RANGE:
            return foe
        attacker, is_fresh = (
            player.fight.attacker,
            bot.now - player.fight.attacked_at < RETALIATION_TICKS,
        )
        if attacker and is_fresh and senses.sees(player, attacker):
            return attacker
        if foe:
            return foe
        ignored = {id for id in bot.ignored_until if isinstance(id, int) and bot.ignores(id)}
        must_fight = is_cornered and (
            gear.is_armed(player) or not (player.menu_blocks or looting.next_chest(bot))
        )
        within = senses.SIGHT if must_fight else self._attack_range(bot)
        return senses.nearest_rival(player, within, ignored) if within else None

    def _attack_range(self, bot: BotState) -> float:
        """How far a bot goes out of its way for a fight. At first it would rather loot."""
        player = bot.player
        progress = (bot.now - self._began) / to_ticks(player.level.system(GameSettings).duration)
        if player.vitals.health < LOW_HEALTH * 2:
            return 0.0
        if not gear.is_armed(player):
            # Where chests are few or out of reach, most never find a weapon.
            return MELEE_RANGE if progress > FISTS_AFTER and not player.menu_blocks else 0.0
        return min(max(bot.boldness - 0.65 + 2 * progress, 0) * senses.SIGHT / 2, senses.SIGHT)

    def _should_flee(self, bot: BotState) -> bool:
        """Only once, until it has healed."""
        is_weak = bot.player.vitals.health <= LOW_HEALTH or not gear.is_armed(bot.player)
        return is_weak and bot.boldness < 0.6 and not self._has_fled

    def _routine(self, bot: BotState) -> Activity[None]:
        player = bot.player
        self._has_fled &= player.vitals.health < LOW_HEALTH * 2
        yield
        if (index := gear.next_to_use(player)) is not None:
            yield from gear.use(bot, index)
            return
        yield from gear.ready_sidearms(bot)
        yield from gear.hold(bot, gear.best_weapon(player))
        yield from gear.make_room(bot)
        if dropped := looting.next_item(bot):
            yield from looting.collect(bot, dropped)
        elif (
            self._attack_range(bot) > 10
            and (index := gear.find(player, gear.finds_players)) is not None
        ):
            yield from gear.use(bot, index)
        elif bot.now >= player.tracking_until and (chest := looting.next_chest(bot)):
            yield from looting.loot(bot, chest)
        else:
            yield from roaming.explore(bot)
