"""Borrows players for a round, and gives them back as they were.

What they had is copied into the back end's own storage, which is saved before anything is taken.
A tag in their own file says that there is something to give back. So a back end that crashes
returns to a state in which they have either their things or the tag.
"""

import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from twisted.internet.defer import gatherResults

from hungergames.core.geometry import Location, Vec3
from hungergames.core.players import GameMode
from hungergames.core.text import plural
from hungergames.proxy import commands, entity_commands
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.commands import AWAY, STASHED
from hungergames.proxy.console import Console
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.undo_log import UndoLog
from hungergames.vanilla.effects import Effect
from hungergames.vanilla.experience import points_in_level

log = logging.getLogger(__name__)

EQUIPMENT = {
    **{slot: f"armor.{slot}" for slot in ("head", "chest", "legs", "feet")},
    "offhand": "weapon.offhand",
}
HEAL_AND_FEED = (Effect("instant_health", 5, 20), Effect("saturation", 20, 20))
# They may have been gliding or riding when they were taken.
SAFE_LANDING = Effect("resistance", 4, 200)
HOLDER_ATTEMPTS, HOLDER_PAUSE = 50, 0.1

_WORD = re.compile(r"[\w.+-]{1,200}", re.ASCII)


class NotRestored(BackendError):
    """The storage is as it was, and the next attempt starts afresh."""


class _Stack(NamedTuple):
    path: str  # in the storage
    slot: str
    size: int


class PlayerSnapshots:
    def __init__(self, console: Console, undo_log: UndoLog) -> None:
        self._console = console
        self._undo_log = undo_log

    async def save_place(self, player: Bridge) -> None:
        """Notes their place and game mode, and makes them a spectator."""
        console, name = self._console, player.name
        if player.state.has_snapshot:  # before they respawn among their own things
            await console.run(commands.game_mode(name, GameMode.SPECTATOR))
        player.revive()
        await player.close_window()
        if await self._is_tagged(player, AWAY) or await self._store(player, "place"):
            player.state.has_snapshot = True
            await self._tag(player, AWAY)
            await console.run(commands.game_mode(name, GameMode.SPECTATOR))

    async def take_belongings(self, players: Sequence[Bridge]) -> None:
        """Follows `save_place`, so that nothing is dropped or picked up meanwhile."""
        await gatherResults([player.close_window() for player in players])
        fresh = [
            player
            for player in players
            if not await self._is_tagged(player, STASHED) and await self._store_belongings(player)
        ]
        if fresh:
            await self._check_holder(fresh)
            await self._undo_log.save_world()
        for player in fresh:
            await self._tag(player, STASHED)
        for player in players:
            if not player.is_gone:
                await self._wipe(player)

    async def make_spectators(self, players: Sequence[Bridge]) -> None:
        """Makes them spectators with nothing on the cursor, so that they can drop no more."""
        for player in players:
            await self._console.run(commands.game_mode(player.name, GameMode.SPECTATOR))
            player.revive()
        await gatherResults([player.close_window() for player in players])

    async def restore(self, player: Bridge) -> None:
        """Follows `make_spectators`."""
        name = player.name
        await self._console.run(commands.prevent_trampling(name, False))
        if await self._is_tagged(player, STASHED):
            if await self._has(player, "things.Pos"):
                await self._wipe(player)
                await self._return_things(player)
            elif not player.is_gone:
                log.warning("The back end no longer has the belongings of %s.", name)
            await self._untag(player, STASHED)
        if not player.is_gone:
            await self._return_home(player)
            await self._untag(player, AWAY)
            player.state.has_snapshot = False

    async def move(self, player: Bridge, to: Location, dimension: str | None = None) -> None:
        """A pearl that they have thrown would take them away again, so it goes first."""
        teleport = commands.teleport(player.name, to).inside(dimension or self._console.dimension)
        await self._console.run_all(
            [entity_commands.remove_pearls(player.client.backend_uuid), teleport]
        )

    async def _store(self, player: Bridge, key: str) -> bool:
        """False if they have just left."""
        if player.is_gone:
            return False
        replies = await self._console.run_all(
            commands.store_player(_path(player, key), player.name)
        )
        if await self._has(player, f"{key}.Pos"):
            return True
        await self._fail_unless_gone(
            player, f"it did not store {player.name}: {replies[1][:200]!r}"
        )
        return False

    async def _fail_unless_gone(self, player: Bridge, complaint: str) -> None:
        """A command fails for someone who has left, and we may hear of that first."""
        await player.sync()
        if not player.is_gone:
            raise BackendError(complaint)

    async def _store_belongings(self, player: Bridge) -> bool:
        if not await self._store(player, "things"):
            return False
        for team in filter(_WORD.fullmatch, player.state.teams):
            if await self._console.verify(commands.is_in_team(player.name, team)):
                await self._console.run(commands.store_text(_path(player, "things.team"), team))
        return True

    async def _check_holder(self, players: Sequence[Bridge]) -> None:
        """A plugin may forbid the entity by which items return. Better to learn of it now."""
        for player in players:
            try:
                async with self._holder(player):
                    return
            except NotRestored:
                if not player.is_gone:
                    raise

    async def _wipe(self, player: Bridge) -> None:
        name = player.name
        if not await self._is_tagged(player, STASHED):
            await self._fail_unless_gone(player, f"it did not tag {name}")
        else:
            await self._console.run_all(
                [
                    commands.clear(name),
                    commands.clear_effects(name),
                    commands.set_experience(name, 0, "levels"),
                    commands.set_experience(name, 0, "points"),
                    commands.set_team(name, None),  # its rules would hold in the round
                    *(commands.give_effect(name, each, is_shown=False) for each in HEAL_AND_FEED),
                ]
            )

    async def _return_things(self, player: Bridge) -> None:
        console, name = self._console, player.name
        stacks = [each async for each in self._stacks(player)]
        if stacks:
            async with self._holder(player):
                for path, slot, _ in stacks:
                    await console.run_all(commands.hand_back(_path(player, path), name, slot))
        for _, slot, size in stacks:
            if (arrived := await console.count(commands.holds(name, slot)) or 0) != size:
                raise NotRestored(f"{arrived} of {plural(size, 'item')} arrived in {slot}")
        level = await self._read_int(player, "things.XpLevel")
        progress = _number(await self._read(player, "things.XpP") or "0")
        needed = points_in_level(level)
        points = min(round(progress * needed), needed - 1)
        await console.run(commands.set_experience(name, level, "levels"))
        await console.run(commands.set_experience(name, points, "points"))
        async for path, effect in self._entries(player, "things.active_effects", "id"):
            amplifier = await self._read_int(player, f"{path}.amplifier") % 256
            ticks = await self._read_int(player, f"{path}.duration")
            await console.run(commands.give_effect(name, Effect(effect, amplifier, ticks)))
        if team := await self._read(player, "things.team"):
            await console.run(commands.set_team(name, team))

    async def _stacks(self, player: Bridge) -> AsyncIterator[_Stack]:
        places = [
            (path, f"container.{int(_number(slot))}")
            async for path, slot in self._entries(player, "things.Inventory", "Slot")
        ]
        for key, slot in EQUIPMENT.items():
            if await self._has(player, path := f"things.equipment.{key}"):
                places.append((path, slot))
        for path, slot in places:
            yield _Stack(path, slot, await self._read_int(player, f"{path}.count") or 1)

    async def _return_home(self, player: Bridge) -> None:
        console, name = self._console, player.name
        if position := await self._read(player, "place.Pos"):
            rotation = await self._read(player, "place.Rotation") or "[0, 0]"
            home = Location(Vec3(*_numbers(position)), *_numbers(rotation))
            await self.move(player, home, await self._read(player, "place.Dimension"))
        mode = GameMode(await self._read_int(player, "place.playerGameType"))
        await console.run(commands.give_effect(name, SAFE_LANDING, is_shown=False))
        await console.run(commands.game_mode(name, mode))

    @asynccontextmanager
    async def _holder(self, player: Bridge) -> AsyncIterator[None]:
        console = self._console
        for _ in range(HOLDER_ATTEMPTS):
            await console.run_all([commands.remove_holders(), commands.summon_holder(player.name)])
            if await console.verify(commands.holder_exists()):
                break
            if player.is_gone:
                raise NotRestored("they have left")
            await console.sleep(HOLDER_PAUSE)  # their chunk may be loading
        else:
            raise NotRestored("it does not let us summon an item_display, by which items return")
        try:
            yield
        finally:
            await console.run(commands.remove_holders())

    async def _tag(self, player: Bridge, tag: str) -> None:
        """Not someone who has left: they may be back already, with other things."""
        if not player.is_gone:
            await self._console.run(commands.set_tag(player.name, tag, True))

    async def _untag(self, player: Bridge, tag: str) -> None:
        """Not someone who has left: they have missed some of what was given back."""
        await player.sync()
        if not player.is_gone:
            await self._console.run(commands.set_tag(player.name, tag, False))

    async def _is_tagged(self, player: Bridge, tag: str) -> bool:
        return await self._console.verify(commands.has_tag(player.name, tag))

    async def _entries(self, player: Bridge, path: str, key: str) -> AsyncIterator[tuple[str, str]]:
        """The path of each entry of a list, and its value for the key."""
        index = 0
        while (value := await self._read(player, f"{path}[{index}].{key}")) is not None:
            yield f"{path}[{index}]", value
            index += 1
        if await self._has(player, f"{path}[{index}]"):
            raise NotRestored(f"{path}[{index}] has no {key}")

    async def _has(self, player: Bridge, path: str) -> bool:
        return await self._console.verify(commands.is_stored(_path(player, path)))

    async def _read(self, player: Bridge, path: str) -> str | None:
        value = await self._console.read(_path(player, path))
        return value and value.strip('"')

    async def _read_int(self, player: Bridge, path: str) -> int:
        """The game leaves out a value of 0."""
        return int(_number(await self._read(player, path) or "0"))


def _path(player: Bridge, path: str) -> str:
    return commands.path(player.client.backend_uuid, path)


def _number(text: str) -> float:
    return float(text.rstrip("bsdfL"))


def _numbers(text: str) -> list[float]:
    return [_number(each) for each in text.strip("[]").split(",")]
