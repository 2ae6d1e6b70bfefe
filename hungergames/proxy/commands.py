"""The commands that we send to a back end. They are the same in every version that is served.

Names and any other text go in as quoted strings.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from hungergames.core.geometry import HORIZONTAL, BlockPos, ChunkPos, Face, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.protocol.components import component
from hungergames.proxy.snbt import POWER_UP_ITEM, item_text, snbt
from hungergames.vanilla.effects import Effect

# Tags are saved in a player's own file, so they never disagree with the inventory beside them.
AWAY = "hg_away"  # their place and game mode are in the storage
STASHED = "hg_stashed"  # and so are their belongings

STORAGE = "hungergames:players"
RESULT = "result"  # its key for the result of a command
LOOT_MARK = '{components:{"minecraft:custom_data":{hungergames:true}}}'

_HOLDERS = "type=item_display,tag=hg_holder"
_HOLDER = f"@e[{_HOLDERS},limit=1]"
_DAY_TICKS = 24 * 3600 * 20  # longer than a round, and it ends even if the undo file is lost
_SMALLER = "hungergames:no_trampling"
_CONDITION = re.compile(r"\b(?:if|unless)(?= )")
_OPEN = "#replaceable"
_WET_OR_HOT = ("water", "lava", "#fire", "seagrass", "tall_seagrass", "bubble_column")
_BAD_FOOTING = (
    *_WET_OR_HOT,
    *("#leaves", "#campfires", "#fences", "#walls", "magma_block", "cactus", "powder_snow"),
    *("sweet_berry_bush", "pointed_dripstone", "cobweb", "wither_rose", "kelp", "kelp_plant"),
)


class Command(NamedTuple):
    """`execute WHERE run ACTION`. Without an action it is a test."""

    action: str = ""
    where: str = ""

    def line(self, dimension: str, namespace: str = "") -> str:
        action = self.action and f"run {namespace}{self.action}"
        return " ".join(filter(None, (f"{namespace}execute in {dimension}", self.where, action)))

    def inside(self, dimension: str) -> "Command":
        return self._replace(where=f"in {dimension} {self.where}".rstrip())

    @property
    def is_chain(self) -> bool:
        return len(_CONDITION.findall(self.where)) > 1

    @property
    def opposite(self) -> "Command":
        """Of a test of one condition."""
        assert not self.is_chain
        where = _CONDITION.sub(lambda word: "unless" if word[0] == "if" else "if", self.where)
        return self._replace(where=where)


# The server


def always() -> Command:
    return Command(where="unless entity @a[tag=hg_nobody]")


def save() -> Command:
    return Command("save-all flush")


def rule(name: str, value: int | None = None) -> Command:
    return Command(f"gamerule {name}" + ("" if value is None else f" {snbt(value)}"))


def freeze_time(is_frozen: bool) -> Command:
    return Command("tick freeze" if is_frozen else "tick unfreeze")


def border_size(size: float) -> Command:
    return Command(f"worldborder set {size:.8f}")


def forceload(action: str, first: ChunkPos, last: ChunkPos) -> Command:
    return Command(f"forceload {action} {_column(first)} {_column(last)}")


def forced_chunks(only: ChunkPos | None = None) -> Command:
    """Its result is their number."""
    return Command(f"forceload query {_column(only)}" if only else "forceload query")


def all_loaded(chunks: Iterable[ChunkPos]) -> Command:
    """With their entities."""
    return Command(where=" ".join(f"if loaded {x * 16} 0 {z * 16}" for x, z in chunks))


def add_team(team: str, prefix: Text) -> list[Command]:
    return [
        Command(f"team add {team}"),
        Command(f"team modify {team} friendlyFire false"),
        Command(f"team modify {team} prefix {snbt(component(prefix))}"),
    ]


def remove_team(team: str) -> Command:
    return Command(f"team remove {team}")


def firework(position: Vec3, color: int) -> Command:
    burst = f'{{shape:"large_ball",colors:[I;{color}]}}'
    rocket = f'{{id:"firework_rocket",components:{{fireworks:{{explosions:[{burst}]}}}}}}'
    data = f"{{LifeTime:25,FireworksItem:{rocket}}}"
    return Command(f"summon firework_rocket {_point(position)} {data}")


# Blocks


def block_is(position: BlockPos, block: str = _OPEN) -> Command:
    return Command(where=f"if block {_block(position)} {block}")


def all_open(positions: Iterable[BlockPos]) -> Command:
    return Command(where=" ".join(block_is(each).where for each in positions))


def is_none_of(position: BlockPos, blocks: Iterable[str]) -> Command:
    return Command(where=" ".join(block_is(position, each).opposite.where for each in blocks))


def has_room(feet: BlockPos) -> Command:
    dry = (f"unless block ~ ~ ~ {block}" for block in _WET_OR_HOT)
    space = f"if block ~ ~1 ~ {_OPEN} if block ~ ~ ~ {_OPEN}"
    return Command(where=f"positioned {_block(feet)} {' '.join(dry)} {space}")


def has_footing(feet: BlockPos) -> Command:
    tests = (f"unless block ~ ~-1 ~ {block}" for block in (*_BAD_FOOTING, _OPEN))
    return Command(where=f"positioned {_block(feet)} {' '.join(tests)}")


def is_unwired(position: BlockPos) -> Command:
    """Nothing there moves a container's items, or reacts to them."""
    movers = ("hopper", "dropper", "crafter", "observer")
    near = [(Vec3(*face.value), block) for face in Face for block in movers]
    near += [(Vec3(*face.value) * far, "comparator") for face in HORIZONTAL for far in (1, 2)]
    tests = (f"unless block ~{x} ~{y} ~{z} {block}" for (x, y, z), block in near)
    return Command(where=f"positioned {_block(position)} {' '.join(tests)}")


def block_has(position: BlockPos, path: str) -> Command:
    return Command(where=f"if data block {_block(position)} {path}")


def block_entity_is(position: BlockPos, kind: str) -> Command:
    return block_has(position, f'{{id:"minecraft:{kind}"}}')


def remove_from_block(position: BlockPos, path: str) -> Command:
    return Command(f"data remove block {_block(position)} {path}")


def remove_loot(position: BlockPos) -> Command:
    return remove_from_block(position, f"Items[{LOOT_MARK}]")


def mark_as_loot(position: BlockPos) -> Command:
    mark = 'Items[].components."minecraft:custom_data".hungergames'
    action = f"data modify block {_block(position)} {mark} set value true"
    return Command(action, block_has(position, "Items[0]").where)


def chest_holds(position: BlockPos, slot: int) -> Command:
    return Command(where=f"if items block {_block(position)} container.{slot} *")


def put_in_chest(position: BlockPos, slot: int, stack: ItemStack) -> Command:
    action = f"item replace block {_block(position)} container.{slot} with {item_text(stack)}"
    return Command(action, chest_holds(position, slot).opposite.where)


def place_chest(position: BlockPos, air: str) -> Command:
    """`strict` keeps its neighbours from noticing, such as farmland below."""
    return Command(f"setblock {_block(position)} chest strict", block_is(position, air).where)


def remove_empty_chest(position: BlockPos, air: str) -> Command:
    at = _block(position)
    is_empty = f"if block {at} chest unless data block {at} Items[0]"
    return Command(f"setblock {at} {air} strict", is_empty)


def pause_hopper(position: BlockPos, is_paused: bool) -> Command:
    action = f"data merge block {_block(position)} {{TransferCooldown:{is_paused * _DAY_TICKS}}}"
    return Command(action, block_is(position, "hopper").where)


# Players


def has_tag(name: str, tag: str) -> Command:
    return Command(where=f"if entity {_player(name, tag=tag)}")


def set_tag(name: str, tag: str, is_on: bool) -> Command:
    return Command(f"tag {_player(name)} {'add' if is_on else 'remove'} {tag}")


def is_in_team(name: str, team: str) -> Command:
    return Command(where=f"if entity {_player(name, team=team)}")


def set_team(name: str, team: str | None) -> Command:
    return Command(f"team join {team} {_player(name)}" if team else f"team leave {_player(name)}")


def game_mode(name: str, mode: GameMode) -> Command:
    return Command(f"gamemode {mode.name.lower()} {_player(name)}")


def teleport(name: str, to: Location) -> Command:
    return Command(f"teleport {_player(name)} {_point(to.position)} {to.yaw:.2f} {to.pitch:.2f}")


def give_effect(name: str | None, effect: Effect, is_shown: bool = True) -> Command:
    """Without a name, to every tribute."""
    seconds = "infinite" if effect.ticks < 0 else min(max(round(effect.ticks / 20), 1), 1_000_000)
    who, hidden = _player_or_tributes(name), snbt(not is_shown)
    return Command(f"effect give {who} {effect.name} {seconds} {effect.amplifier} {hidden}")


def clear_effects(name: str | None, effect: str = "") -> Command:
    return Command(f"effect clear {_player_or_tributes(name)} {effect}".rstrip())


def prevent_trampling(name: str, is_on: bool) -> Command:
    """Only a body of over 0.512 cubic blocks tramples farmland, and 8% less leaves 0.505."""
    change = f"add {_SMALLER} -0.08 add_multiplied_total" if is_on else f"remove {_SMALLER}"
    return Command(f"attribute {_player(name)} minecraft:scale modifier {change}")


def set_experience(name: str, amount: int, unit: str) -> Command:
    return Command(f"experience set {_player(name)} {amount} {unit}")


def clear(name: str) -> Command:
    """Like `kill`, it cannot reach anyone whose belongings are not in the storage."""
    return Command(f"clear {_player(name, tag=STASHED)}")


def kill(name: str) -> Command:
    return Command(f"kill {_player(name, tag=STASHED)}")


def hurt_by_border(name: str, amount: float) -> Command:
    return Command(f"damage {_player(name)} {amount:.3f} outside_border")


def give(name: str, stack: ItemStack) -> Command:
    return Command(f"give {_player(name)} {item_text(stack)}")


def wear(name: str, slot: str, stack: ItemStack) -> Command:
    """Does not run if the slot is taken."""
    action = f"item replace entity {_player(name)} armor.{slot} with {item_text(stack)}"
    return Command(action, holds(name, f"armor.{slot}").opposite.where)


def holds(name: str, slot: str, item: str = "*") -> Command:
    """Its count is that of the items."""
    return Command(where=f"if items entity {_player(name)} {slot} {item}")


def holds_power_up(name: str, slot: str, power_up: str) -> Command:
    return holds(name, slot, _power_up(power_up))


def spend_power_up(name: str, power_up: str) -> Command:
    return Command(f"clear {_player(name)} {_power_up(power_up)} 1")


# The storage. A command cannot write a player's data, so items return by way of a display entity.


def path(uuid: UUID, key: str) -> str:
    return f"{uuid}.{key}"


def forget(path: str) -> Command:
    return Command(f"data remove storage {STORAGE} {path}")


def keeping_result(command: Command) -> Command:
    """Does nothing while a result is kept, so it is safe to send twice."""
    keep = f"{is_stored(RESULT).opposite.where} store result storage {STORAGE} {RESULT} int 1"
    return command._replace(where=f"{keep} {command.where}".rstrip())


def store_player(path: str, name: str) -> list[Command]:
    return [
        forget(path),
        Command(f"data modify storage {STORAGE} {path} set from entity {_player(name)}"),
        forget(f"{path}.recipeBook"),  # most of its size
    ]


def store_text(path: str, text: str) -> Command:
    return Command(f"data modify storage {STORAGE} {path} set value {snbt(text)}")


def is_stored(path: str) -> Command:
    return Command(where=f"if data storage {STORAGE} {path}")


def stored(path: str) -> Command:
    return Command(f"data get storage {STORAGE} {path}")


def summon_holder(name: str) -> Command:
    action = 'summon item_display ~ ~ ~ {Tags:["hg_holder"],view_range:0f}'
    return Command(action, f"at {_player(name)}")


def remove_holders() -> Command:
    return Command(f"kill @e[{_HOLDERS}]")


def holder_exists() -> Command:
    return Command(where=f"if entity {_HOLDER}")


def hand_back(path: str, name: str, slot: str) -> list[Command]:
    """The holder is emptied first, so that a failure leaves a gap that shows, never a copy."""
    return [
        Command(f"data remove entity {_HOLDER} item"),
        Command(f"data modify entity {_HOLDER} item set from storage {STORAGE} {path}"),
        Command(f"item replace entity {_player(name)} {slot} from entity {_HOLDER} contents"),
    ]


def _player(name: str, **tests: str) -> str:
    """A bare name could be read as something else, or end at a character such as `*`."""
    more = "".join(f",{key}={value}" for key, value in tests.items())
    return f"@a[name={snbt(name)}{more},limit=1]"


def _player_or_tributes(name: str | None) -> str:
    return _player(name) if name else f"@a[tag={STASHED}]"


def _power_up(name: str) -> str:
    return f"{POWER_UP_ITEM}[custom_data~{{power_up:{snbt(name)}}}]"


def _column(chunk: ChunkPos) -> str:
    return f"{chunk[0] * 16} {chunk[1] * 16}"


def _point(position: Vec3) -> str:
    return " ".join(f"{coordinate:.8f}" for coordinate in position)


def _block(position: BlockPos) -> str:
    return " ".join(map(str, position))
