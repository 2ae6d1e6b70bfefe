"""What one round changes on the back end: its rules, its border, and where players stand."""

from collections.abc import Mapping, Sequence
from random import Random

from twisted.internet.defer import gatherResults

from hungergames.config.server import Backend
from hungergames.config.settings import GameSettings
from hungergames.core.geometry import Location, Vec3
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.proxy import commands, entity_commands
from hungergames.proxy.area import Square
from hungergames.proxy.border import RoundBorder
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.console import Console
from hungergames.proxy.game_rules import GameRules
from hungergames.proxy.hoppers import HopperFinder
from hungergames.proxy.player_snapshots import PlayerSnapshots
from hungergames.proxy.protection import Protection
from hungergames.proxy.spot_finder import NoRoom, SpotFinder
from hungergames.proxy.undo_log import UndoLog
from hungergames.vanilla.effects import Effect

RULES = ("pvp", "keep_inventory", "locator_bar", "show_death_messages")  # all off at the start
PAUSED_RULES = ("fall_damage", "fire_damage", "drowning_damage", "freeze_damage")
WIDEST_BORDER = 59_999_968
INVULNERABLE = Effect("resistance", 255, -1)
VIEW_HEIGHT = 6
COLORS = (0xFFD83D, 0xF9FFFE, 0xB02E26, 0x3AB3DA, 0x80C71F, 0xC74EBD)
# One slow computer must not hold up everyone else for longer.
ARRIVAL_ATTEMPTS, ARRIVAL_PAUSE = 100, 0.1


class RoundControl:
    def __init__(
        self,
        console: Console,
        undo_log: UndoLog,
        snapshots: PlayerSnapshots,
        backend: Backend,
        rules: GameSettings,
        hoppers: HopperFinder | None,
    ) -> None:
        """Without `hoppers`, the world is disposable."""
        self.center = backend.center
        self._arena = Square(self.center.x, self.center.z, rules.border.start_size)
        self.border = RoundBorder(self._arena)
        self.spot_finder = SpotFinder(console, undo_log, self.center)
        self.protection = Protection(console, undo_log, hoppers, self._arena) if hoppers else None
        self.allows_pvp = False
        self._console = console
        self._undo_log = undo_log
        self._snapshots = snapshots
        self._pedestals = backend.spawns
        self._rules = rules
        self._game_rules = GameRules(console, undo_log)
        self._teams: dict[str, str] = {}  # the back end's name for each
        self._view = Location(self.center)
        forbids_building = rules.blocks.breaking == rules.blocks.placing == ("none",)
        self._mode = (
            GameMode.ADVENTURE if self.protection or forbids_building else GameMode.SURVIVAL
        )

    @property
    def reach(self) -> float:
        """How far from the centre someone may be put."""
        return max(self.border.square.size / 2 - 1, 0)

    async def open(self, tributes: Sequence[Bridge], watchers: Sequence[Bridge]) -> None:
        """Raises NoRoom before anyone is touched. It may be called again, with other tributes."""
        console, radius = self._console, self._rules.spawn_radius
        if self.protection:
            await self.protection.load()
        circle = await self.spot_finder.circle(len(tributes), radius, self.reach, self._pedestals)
        highest = max(spot.position.y for spot in circle)
        self._view = Location(self.center._replace(y=highest + VIEW_HEIGHT), pitch=30)
        for player in watchers:
            await self.make_spectator(player)
        for player in tributes:
            await self._snapshots.save_place(player)
        await self._undo_log.add("dropped loot", entity_commands.remove_dropped_loot())
        if self.protection:
            await self.protection.begin(self._game_rules)
        await self._prepare_tributes(tributes, circle, is_frozen=True)
        await console.run(commands.give_effect(None, INVULNERABLE, is_shown=False))
        await self._game_rules.set(dict.fromkeys(RULES, False))
        await self._widen_backend_border(tributes)
        for player in tributes:
            await console.run(commands.game_mode(player.name, self._mode))
        for _ in range(ARRIVAL_ATTEMPTS):
            if all(each.lock.is_in_place or each.is_gone for each in tributes):
                break
            await console.sleep(ARRIVAL_PAUSE)
        if self.protection:
            await self.protection.pause_hoppers()

    async def make_spectator(self, player: Bridge, where: Vec3 | None = None) -> None:
        """Makes them a spectator."""
        await self._snapshots.save_place(player)
        if player.state.has_snapshot:
            spot = self._view if where is None else Location(where, player.state.yaw)
            await self._move(player, spot)

    async def admit(self, player: Bridge, random: Random) -> None:
        away = Vec3(random.uniform(-1, 1), 0.0, random.uniform(-1, 1)) * (self.reach / 2)
        try:
            spot = Location((await self.spot_finder.near(self.center + away, self.reach)).floor)
        except NoRoom:
            spot = Location(self._view.position.above(-VIEW_HEIGHT))
        await self._snapshots.save_place(player)
        await self._prepare_tributes([player], [spot], is_frozen=False)
        await self._console.run(commands.game_mode(player.name, self._mode))

    async def regroup(self, tributes: Sequence[Bridge]) -> None:
        """Where there is no ground for that, they fight on from where they are."""
        # So that all that they threw before the pause is in the air.
        await gatherResults([player.sync() for player in tributes])
        await self._console.run_all(entity_commands.remove_hazards(self._arena))
        try:
            circle = await self.spot_finder.circle(
                len(tributes), self._rules.spawn_radius, self.reach
            )
        except NoRoom:
            return
        for player, spot in zip(tributes, circle, strict=True):
            await self._move(player, spot)

    async def release(self) -> None:
        await self._console.run(commands.clear_effects(None, INVULNERABLE.name))

    async def allow_pvp(self, is_paused: bool) -> None:
        self.allows_pvp = True
        await self._game_rules.set({"pvp": not is_paused})

    async def pause(self) -> None:
        """Freezing time stops mobs and arrows, but not what happens to players."""
        await self._undo_log.add("time", commands.freeze_time(False))
        await self._console.run(commands.freeze_time(True))
        await self._game_rules.set(dict.fromkeys(("pvp", *PAUSED_RULES), False))

    async def resume(self) -> None:
        await self._console.run(commands.freeze_time(False))
        usual = {name: on for name, on in self._game_rules.usual.items() if name in PAUSED_RULES}
        await self._game_rules.set({"pvp": self.allows_pvp, **usual})

    async def make_harmless(self) -> None:
        await self._console.run(commands.give_effect(None, INVULNERABLE, is_shown=False))
        await self._game_rules.set({"pvp": False})

    async def form_teams(self, teams: Mapping[Bridge, str], prefixes: Mapping[str, Text]) -> None:
        for player, team in teams.items():
            if team not in self._teams:
                id = self._teams[team] = f"hg_team_{len(self._teams) + 1}"
                await self._undo_log.add(f"team {id}", commands.remove_team(id))
                await self._console.run_all(commands.add_team(id, prefixes[team]))
            await self._console.run(commands.set_team(player.name, self._teams[team]))

    async def launch_fireworks(self, position: Vec3, random: Random, count: int) -> None:
        for _ in range(count):
            offset = Vec3(random.uniform(-4, 4), 2.0, random.uniform(-4, 4))
            await self._console.run(commands.firework(position + offset, random.choice(COLORS)))

    async def _prepare_tributes(
        self, players: Sequence[Bridge], spots: Sequence[Location], is_frozen: bool
    ) -> None:
        """Follows `save_place`."""
        await self._snapshots.take_belongings(players)
        for player, spot in zip(players, spots, strict=True):
            if not player.is_gone:
                if is_frozen:
                    player.lock.freeze()
                if self.protection:
                    await self._console.run(commands.prevent_trampling(player.name, True))
                await self._move(player, spot)

    async def _move(self, player: Bridge, to: Location) -> None:
        player.screen.show_border(self.border)
        await self._snapshots.move(player, to)

    async def _widen_backend_border(self, tributes: Sequence[Bridge]) -> None:
        """Widens the back end's own border, if the arena is not inside it."""
        await gatherResults([player.sync() for player in tributes])
        # No command reports its centre, but a player in this dimension has been told.
        theirs = next((each.state.border for each in tributes if not each.is_gone), None)
        if theirs and Square(*theirs).beyond(self.center) + self._arena.size / 2 > 0:
            await self._undo_log.add("border size", commands.border_size(theirs.size))
            await self._console.run(commands.border_size(WIDEST_BORDER))
