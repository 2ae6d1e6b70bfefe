"""loot.yml: what chests hold, and the power-ups."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from random import Random
from typing import Annotated, Any, NamedTuple, Self

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from hungergames.config import item_values, names
from hungergames.config.document import Key, read
from hungergames.config.folder import DEFAULTS
from hungergames.config.item_values import MOST_USES, Wear
from hungergames.config.permissions import Permission
from hungergames.config.section import KeyProblem, Remark, Section, explain, keyed_by
from hungergames.config.values import (
    LIST,
    OPTIONAL,
    Flag,
    FreeText,
    Known,
    Number,
    Range,
    Seconds,
    Whole,
    Word,
    as_list,
    as_mapping,
    between,
    matching,
    one_of,
    range_between,
    word,
)
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.core.text import Text
from hungergames.vanilla import dyes, enchanting, items, playable

CONTAINERS = ("chest", "trapped_chest", "barrel", "copper_chest")

Label = Annotated[Word, matching(r"[a-z0-9_-]{1,64}", "a name of a-z, digits, _ and -")]
ItemName = Annotated[str, BeforeValidator(names.item)]
Line = Annotated[FreeText, matching(r".{0,256}", "one line of at most 256 characters")]
Lore = Annotated[tuple[Line, ...], LIST, Field(max_length=32)]
Enchants = Annotated[
    Mapping[Annotated[str, BeforeValidator(names.enchantment)], Annotated[Whole, between(1, 255)]],
    keyed_by(names.enchantment),
]


Distance = Annotated[Annotated[Number, between(0, 4096, "blocks")] | None, OPTIONAL]


def _container(value: object) -> str:
    return one_of("container", word(value).lower().removeprefix("minecraft:"), CONTAINERS)


def _positions(value: object) -> object:
    """One position may stand for a list of one."""
    is_flat = isinstance(value, list) and value and not isinstance(value[0], list)
    positions = [value] if is_flat else as_list(value)
    if not all(isinstance(each, list | tuple) and len(each) == 3 for each in positions):  # type: ignore[attr-defined]
        raise ValueError("expected positions, such as [[10, 64, -3], [12, 64, -3]]")
    return positions


class PowerUp(Section):
    item: ItemName
    """The item that it looks like."""
    title: Line = Field(alias="name")
    """Styled text."""
    lore: Lore = ()
    """Lines of styled text."""
    effect: Annotated[str, BeforeValidator(names.power_up_effect)]
    """`glow`, `tracker`, or a potion effect."""
    level: Annotated[Whole, between(1, 255)] = 1
    """Of a potion effect."""
    duration: Annotated[Seconds, between(0.1, 86400, "seconds")] = 15.0
    """How long it lasts."""
    radius: Annotated[Number, between(1, 1024, "blocks")] = 48.0
    """Of `glow`, in blocks."""

    @property
    def name(self) -> Text:
        return Text.styled(self.title)


class _Defined(NamedTuple):
    power_ups: Mapping[str, PowerUp] | None  # None if they have problems of their own
    known: Known


def _vanilla_or_plugin_item(value: object, info: ValidationInfo) -> str:
    name, known = word(value).lower(), info.context.known if info.context else Known()
    plugin, colon, _ = name.partition(":")
    if not colon or plugin == "minecraft":
        return names.item(value)
    return name if plugin in known.failed_plugins else one_of("item", name, known.items)


class LootEntry(Section):
    """An entry for a power-up has that power-up's item, name and lore filled in."""

    item: Annotated[str, BeforeValidator(_vanilla_or_plugin_item)] = ""
    """An item's id, or a plugin's item as `PLUGIN:NAME`."""
    power_up: str | None = None
    """In place of `item`: a power-up's key. Only `weight` and `amount` go with it."""
    weight: Annotated[Number, between(0, 1_000_000)] = 1.0
    """The chance, relative to the other entries. 0 is never."""
    amount: Annotated[Range, range_between(1, 64)] = Range(1, 1)
    """A number or a range, up to the item's stack size."""
    name: Annotated[Line | None, OPTIONAL] = None
    """Styled text, up to 256 characters."""
    lore: Lore = ()
    """Lines of styled text."""
    enchants: Enchants = Field(default_factory=dict)
    """Enchantments with their levels, such as `{sharpness: 2, knockback: 1}`."""
    potion: Annotated[Annotated[str, BeforeValidator(names.potion)] | None, OPTIONAL] = None
    """For potions and tipped arrows, such as `healing`, `strong_swiftness` or `long_poison`."""
    enchant_levels: Annotated[Annotated[Range, range_between(1, 100)] | None, OPTIONAL] = None
    """Enchants it as a table would at so many levels, anew each time and on top of `enchants`. A
    number or a range."""
    treasure: Flag = False
    """With `enchant_levels`: Mending and the curses may turn up too."""
    dye: Annotated[Annotated[int, BeforeValidator(item_values.dye)] | None, OPTIONAL] = None
    """For leather armour: a dye such as `light_blue`, or a colour such as `"#ff8800"`. It gives a
    `firework_rocket` a star, without which that hurts nobody."""
    wear: Annotated[Annotated[Wear, BeforeValidator(item_values.wear)] | None, OPTIONAL] = None
    """Durability already lost, as points (`40`, `10-50`) or a share (`50%`, `20-80%`)."""
    uses: Annotated[Annotated[Whole, between(1, MOST_USES)] | None, OPTIONAL] = None
    """Its whole durability, which no repair goes beyond. A light, a shot or a sword's hit takes 1,
    and an axe's hit 2."""
    unbreakable: Flag = False
    """It never wears."""

    _plugin_item: ItemStack | None = PrivateAttr(None)

    @cached_property
    def stack(self) -> ItemStack:
        """Without what is drawn by lot."""
        base = self._plugin_item or ItemStack(self.item)
        if self.name:
            base = replace(base, name=Text.styled(self.name), label=None)
        if self.item == "firework_rocket" and self.dye is not None:
            base = replace(base, firework_colors=(self.dye,))
        return replace(
            base,
            lore=tuple(Text.styled(line) for line in self.lore),
            enchantments=tuple(sorted((dict(base.enchantments) | dict(self.enchants)).items())),
            potion=self.potion or base.potion,
            power_up=self.power_up,
            dye=base.dye if self.dye is None or base.firework_colors else self.dye,
            damage=self.wear.points(self._durability) if self.wear else base.damage,
            max_damage=self.uses or base.max_damage,
            unbreakable=self.unbreakable or base.unbreakable,
        )

    @property
    def _durability(self) -> int:
        return self.uses or items.durability_of(self._plugin_item or ItemStack(self.item))

    @property
    def is_missing(self) -> bool:
        """Whether it is an item of a plugin that has failed to load."""
        return ":" in self.item and self._plugin_item is None

    def draw(self, random: Random) -> ItemStack | None:
        """A stack of its item, with the amount, wear and enchantments drawn by lot."""
        amount = random.randint(self.amount.low, self.amount.high)
        if self.is_missing:
            return None
        stack = self.stack
        if self.wear:
            stack = replace(stack, damage=self.wear.points(self._durability, random))
        if self.enchant_levels:
            levels = random.randint(*self.enchant_levels)
            stack = enchanting.enchant(stack, levels, random, self.treasure)
        return stack.with_count(amount)

    @field_validator("power_up", mode="before")
    @classmethod
    def _is_defined(cls, value: object, info: ValidationInfo) -> str:
        name = word(value).lower()
        defined = info.context and info.context.power_ups
        return name if defined is None else one_of("power-up", name, defined)

    @model_validator(mode="after")
    def _completed(self, info: ValidationInfo) -> Self:
        if self.power_up is None:
            if not self.item:
                raise ValueError("needs an `item` or a `power_up`")
            self._plugin_item = info.context.known.items.get(self.item) if info.context else None
            return self if self.is_missing else self._checked()
        if extra := self.model_fields_set - {"power_up", "weight", "amount"}:
            raise KeyProblem(
                (min(extra),), "does not go with `power_up`, which is defined under power_ups"
            )
        if info.context is None or info.context.power_ups is None:
            return self
        source: PowerUp = info.context.power_ups[self.power_up]
        looks = {"item": source.item, "name": source.title, "lore": source.lore}
        return self.model_copy(update=looks)._checked()

    def _checked(self) -> Self:
        stock = (self._plugin_item or self).item
        limit = items.item(stock).max_stack
        if self.amount.high > limit:
            raise KeyProblem(("amount",), f"a stack of {self.item} holds at most {limit}")
        if self.potion and stock not in playable.POTION_HOLDERS:
            holders = ", ".join(playable.POTION_HOLDERS)
            raise KeyProblem(("potion",), f"only these items hold a potion: {holders}")
        if self.dye is not None and not (dyes.is_dyeable(stock) or self.item == "firework_rocket"):
            problem = f"only leather armour and firework rockets can be dyed, not {self.item}"
            raise KeyProblem(("dye",), problem)
        self._check_enchanting(stock)
        self._check_durability()
        return self

    def _check_enchanting(self, stock: str) -> None:
        if self.treasure and not self.enchant_levels:
            raise KeyProblem(("treasure",), "goes with `enchant_levels`, such as 20-30")
        if self.enchant_levels and not enchanting.is_enchantable(stock):
            problem = f"a table does not enchant {self.item}; name its `enchants` instead"
            raise KeyProblem(("enchant_levels",), problem)
        if self.enchant_levels and self.amount.high > 1:
            raise KeyProblem(("amount",), "enchanted books do not stack")

    def _check_durability(self) -> None:
        given = [key for key in ("wear", "uses", "unbreakable") if getattr(self, key)]
        if given and not items.durability_of(self._plugin_item or ItemStack(self.item)):
            advice = "; give an `amount` instead" if given == ["uses"] else ""
            raise KeyProblem((given[0],), f"{self.item} never wears out{advice}")
        if self.unbreakable and len(given) > 1:
            raise KeyProblem((given[0],), "does not go with `unbreakable`")
        if self.wear and not self.wear.is_percent and self.wear.high >= self._durability:
            raise KeyProblem(("wear",), f"must be under {self._durability}, at which it breaks")


def entry_from(
    fields: Mapping[str, object], power_ups: Mapping[str, PowerUp], known: Known
) -> LootEntry:
    """One that is not in a file. A ValueError names the first key that is wrong, and why."""
    try:
        return LootEntry.model_validate(fields, context=_Defined(power_ups, known))
    except ValidationError as error:
        key, problem = explain(error.errors()[0], LootEntry, advises=True)
    raise ValueError(f"{'.'.join(map(str, key))}: {problem}")


class LootTable(Section):
    """One of the `tables` in loot.yml."""

    rolls: Annotated[Range, range_between(0, CHEST_SLOTS)] = Range(3, 6)
    """Stacks in a chest: a number or a range."""
    items: Annotated[tuple[LootEntry, ...], LIST]
    """The entries. At least one needs a weight above 0."""
    # Conditions. The first table whose conditions all hold claims a chest.
    containers: Annotated[tuple[Annotated[str, BeforeValidator(_container)], ...], LIST] = ()
    """Claims any of `chest`, `trapped_chest`, `barrel` and `copper_chest`."""
    within: Distance = None
    """Claims chests up to so many blocks from the centre, measured level."""
    beyond: Distance = None
    """Claims chests further out than this."""
    at: Annotated[tuple[tuple[Whole, Whole, Whole], ...], BeforeValidator(_positions)] = ()
    """Claims these chests: `[[10, 64, -3], [12, 64, -3]]`. Half a double chest is enough."""
    from_refill: Annotated[Whole, between(0, 1000)] = 0
    """Claims chests opened after this many refills. Put later refills' tables first."""
    supply_drop: Flag = False
    """With true, it claims supply drops and nothing else."""

    @property
    def has_conditions(self) -> bool:
        """Whether it is for some chests only."""
        by_place = bool(self.at) or self.within is not None or self.beyond is not None
        return by_place or bool(self.containers or self.from_refill or self.supply_drop)

    def roll(self, random: Random, slot_count: int = CHEST_SLOTS) -> list[ItemStack | None]:
        """The slots of one chest, for `World.fill_chest`."""
        slots: list[ItemStack | None] = [None] * slot_count
        weights = [entry.weight for entry in self.items]
        for index in random.sample(range(slot_count), random.randint(*self.rolls)):
            slots[index] = random.choices(self.items, weights)[0].draw(random)
        return slots

    @field_validator("items")
    @classmethod
    def _can_be_drawn_from(cls, entries: tuple[LootEntry, ...]) -> tuple[LootEntry, ...]:
        if not any(entry.weight for entry in entries):
            raise ValueError("needs an entry with a weight above 0; `rolls: 0` gives empty chests")
        return entries


class Kit(Section):
    items: Annotated[tuple[LootEntry, ...], LIST, Field(max_length=36)]
    """Entries as in a table, which are all given. Armour is put on."""
    permission: Annotated[Permission | None, OPTIONAL] = None
    """Only those who have it can pick the kit."""


class LootSettings(Section):
    """loot.yml: its `tables`, `kits` and `power_ups`, each by name."""

    power_ups: Annotated[Mapping[Label, PowerUp], BeforeValidator(as_mapping)] = {}
    tables: Mapping[str, LootTable]  # after power_ups, which its entries refer to
    kits: Mapping[str, Kit] = {}

    def table_for(
        self,
        halves: Sequence[BlockPos],
        center: Vec3,
        block: str = "chest",
        refills: int = 0,
        is_supply_drop: bool = False,
        tiers: Mapping[BlockPos, str] | None = None,
    ) -> str:
        """The table that staff gave a chest, else the first that claims it, else `default`."""
        for name in map((tiers or {}).get, halves):
            if name and name in self.tables and not is_supply_drop:
                return name
        distance = min((half.floor - center).horizontal.length for half in halves)
        container = "copper_chest" if block.endswith("copper_chest") else block
        claimants = (
            name
            for name, table in self.tables.items()
            if table.has_conditions
            and table.supply_drop == is_supply_drop
            and table.from_refill <= refills
            and (table.within is None or distance <= table.within)
            and (table.beyond is None or distance > table.beyond)
            and (not table.at or any(half in table.at for half in halves))
            and (not table.containers or container in table.containers)
        )
        return next(claimants, "default")

    def warnings(self) -> Iterator[Remark]:
        """Keys that are allowed but probably not meant, each with the reason."""
        for name, power_up in self.power_ups.items():
            if power_up.effect not in ("glow", "tracker", *playable.EFFECTS):
                yield ("power_ups", name, "effect"), f"{power_up.effect} does nothing here"
        for name, table in self.tables.items():
            if name != "default" and not table.has_conditions:
                yield ("tables", name), "is never used: give it a condition, such as `within: 12`"
        holders: list[tuple[Key, LootTable | Kit]] = [
            *((("tables", name), table) for name, table in self.tables.items()),
            *((("kits", name), kit) for name, kit in self.kits.items()),
        ]
        for key, holder in holders:
            for index, entry in enumerate(holder.items):
                is_vanilla = not entry.power_up and ":" not in entry.item
                sample = entry.draw(Random(0)) if entry.enchant_levels else entry.stack
                faults = list(playable.shortcomings(sample)) if sample and is_vanilla else []
                faults += [f"{entry.item} is left out until its plugin loads"] * entry.is_missing
                yield from (((*key, "items", index), fault) for fault in faults)

    @model_validator(mode="before")
    @classmethod
    def _over_built_in(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        built_in = _built_in()
        power_ups = _overlaid(built_in.get("power_ups", {}), value.get("power_ups"))
        # The built-in kits are weighed against the built-in chests.
        no_kits: dict[str, object] = {"kits": {}} if "tables" in value else {}
        return {**built_in, **no_kits, **value, "power_ups": power_ups}

    @field_validator("tables", mode="before")
    @classmethod
    def _with_power_ups(cls, value: object, info: ValidationInfo) -> Mapping[str, LootTable]:
        tables = _TABLES.validate_python(as_mapping(value), context=_defined(info))
        if "default" not in tables:
            raise ValueError("needs a table named `default`")
        if tables["default"].has_conditions:
            raise KeyProblem(("default",), "takes every chest left over, so it has no conditions")
        return tables

    @field_validator("kits", mode="before")
    @classmethod
    def _kits_with_power_ups(cls, value: object, info: ValidationInfo) -> Mapping[str, Kit]:
        return _KITS.validate_python(as_mapping(value), context=_defined(info))


_TABLES: TypeAdapter[Mapping[str, LootTable]] = TypeAdapter(Mapping[Label, LootTable])
_KITS: TypeAdapter[Mapping[str, Kit]] = TypeAdapter(Mapping[Label, Kit])


def _defined(info: ValidationInfo) -> _Defined:
    return _Defined(info.data.get("power_ups"), info.context or Known())


@cache
def _built_in() -> Mapping[str, Any]:
    return read(DEFAULTS / "loot.yml", "the built-in loot.yml").data


def _overlaid(under: object, over: object) -> object:
    under, over = as_mapping(under), as_mapping(over)
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {
        key: _overlaid(under[key], value) if isinstance(under.get(key), dict) else value
        for key, value in over.items()
    }
