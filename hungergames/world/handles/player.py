"""The API's player."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from hungergames import api
from hungergames.api import checks
from hungergames.api.checks import DAY, block_at, location, number, point, ticks_in
from hungergames.api.items import as_stack, one_stack
from hungergames.api.player import Slot
from hungergames.api.words import Words, as_message
from hungergames.config import names
from hungergames.config.values import one_of
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Location, Vec3
from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.core.players import GameMode, Profile
from hungergames.vanilla.damage_types import damage_type_names
from hungergames.vanilla.items import item
from hungergames.world import experience, pausing, placing, spectating, windows
from hungergames.world.combat import damage, death
from hungergames.world.handles.entities import EntityHandle
from hungergames.world.handles.stage import Stage, body_of
from hungergames.world.happenings import ActionBar, Chat, Jingle, Notice, SlotSelected, Title
from hungergames.world.inventory.button_menu import MOST_SLOTS, ButtonMenu
from hungergames.world.inventory.inventory import HOTBAR, STORAGE
from hungergames.world.items import drawing, dropped, hands
from hungergames.world.state import Player
from hungergames.world.survival import effects, surroundings

MAX_PUSH = 3.9  # blocks a tick, as in vanilla
MAX_POINTS = 100_000


class PlayerHandle(api.Player):
    def __init__(self, stage: Stage, profile: Profile) -> None:
        super().__init__(profile)
        self._stage = stage
        engine = stage.engine
        self.last_seen = engine.players.get(profile.uuid) or Player(profile, engine.lobby)

    @property
    def _body(self) -> Player | None:
        """None once they have gone elsewhere."""
        found = self._stage.engine.players.get(self.uuid)
        if found is None or not self._stage.holds(found):
            return None
        self.last_seen = found
        return found

    @property
    def _living(self) -> Player | None:
        body = self._body
        return body if body and not body.is_spectator else None

    @property
    def _seen(self) -> Player:
        return self._body or self.last_seen

    @property
    def is_online(self) -> bool:
        found = self._stage.engine.players.get(self.uuid)  # which knows before the room does
        return self.uuid in self._stage.members and found is not None and not found.is_away

    @property
    def is_editing(self) -> bool:
        body = self._stage.engine.players.get(self.uuid)
        return body is not None and body.level.name == "visit" and not body.is_spectator

    @property
    def is_spectator(self) -> bool:
        return self._living is None

    @property
    def position(self) -> Vec3:
        return self._seen.position

    @property
    def health(self) -> float:
        return body.vitals.health if (body := self._living) else 0.0

    def has_permission(self, permission: str) -> bool:
        return self._stage.engine.lobby.host.has_permission(self.uuid, permission)  # it stays open

    def tell(self, words: Words) -> None:
        self._notify(Chat(as_message(words)))

    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        ticks = ticks_in(seconds)
        self._notify(Title(as_message(title), as_message(subtitle), ticks))

    def show_hint(self, words: Words) -> None:
        self._notify(ActionBar(as_message(words)))

    def play_sound(self, sound: str, pitch: float = 1.0, volume: float = 1.0) -> None:
        self._notify(Jingle(*checks.sound(sound, pitch, volume)))

    def give(self, *items: ItemStack | str) -> None:
        for stack in map(checks.gift, items):
            if body := self._living:
                _give(body, stack)

    def add_effect(self, effect: str, seconds: float, level: int = 1) -> None:
        given = checks.effect(effect, seconds, level)
        if body := self._living:
            effects.apply(body, given)

    def reveal_nearby(self, radius: float, seconds: float) -> None:
        if body := self._living:
            body.sight_radius = number(radius, 0, checks.MAX_SIGHT)
            body.sight_until = body.level.now + ticks_in(seconds)

    def track_nearest(self, seconds: float) -> None:
        if body := self._living:
            body.tracking_until = max(body.tracking_until, body.level.now) + ticks_in(seconds)
            if body.inventory.find(lambda stack: stack == ItemStack("compass")) is None:
                dropped.give(body, ItemStack("compass"))  # a needle is needed to read it by

    @property
    def location(self) -> Location:
        return self._seen.location

    @property
    def eyes(self) -> Vec3:
        return self._seen.eyes

    @property
    def gaze(self) -> Vec3:
        return self._seen.gaze

    @property
    def standing_on(self) -> list[BlockPos]:
        return [at for at, _ in surroundings.supports(body)] if (body := self._living) else []

    @property
    def is_sneaking(self) -> bool:
        return self._seen.sneaking

    @property
    def can_fly(self) -> bool:
        return self._seen.may_fly

    @property
    def level(self) -> int:
        return body.experience.level if (body := self._living) else 0

    @property
    def slot(self) -> int:
        return self._seen.inventory.selected

    @property
    def held(self) -> ItemStack | None:
        return body.held if (body := self._body) else None

    @property
    def drawn(self) -> ItemStack | None:
        return body.inventory.drawn if (body := self._body) else None

    @property
    def items(self) -> list[ItemStack]:
        return list(filter(None, body.inventory.slots)) if (body := self._body) else []

    def item_in(self, slot: Slot) -> ItemStack | None:
        index = self._index_of(slot)
        return body.inventory.slots[index] if (body := self._body) else None

    def set_item(self, slot: Slot, item: ItemStack | str | None) -> None:
        index, stack = self._index_of(slot), one_stack(item) if item else None
        if body := self._body:
            body.inventory.slots[index] = stack

    def take(self, item: ItemStack | str, count: int = 1) -> bool:
        wanted, body = as_stack(item), self._body
        slots = enumerate(body.inventory.slots if body else ())
        found = {at: each.count for at, each in slots if each and _is_a(each, wanted)}
        if body is None or sum(found.values()) < count:
            return False
        for index, held in found.items():
            body.inventory.take(index, count)
            count -= held
        return True

    def set_level(self, level: int) -> None:
        level = int(number(level, 0, experience.MAX_LEVEL))
        if body := self._living:
            experience.set_level(body, level)

    def give_experience(self, points: int) -> None:
        points = int(number(points, 0, MAX_POINTS))
        if body := self._living:
            experience.gain(body, points)

    def select(self, slot: int) -> None:
        if slot not in range(len(HOTBAR)):
            raise ValueError(f"the hotbar's slots are 0 to 8, not {slot!r}")
        if body := self._body:
            hands.select(body, slot)
            body.notices.append(SlotSelected(slot))

    def draw(self, item: ItemStack | None) -> None:
        stack = one_stack(item) if item else None
        if body := self._living:
            drawing.draw(body, stack)

    def teleport(self, to: Vec3 | Location) -> None:
        place = location(to, self._seen.yaw, self._seen.pitch)
        if body := self._body:
            body.relocate(place)

    def push(self, velocity: Vec3) -> None:
        x, y, z = (min(max(each, -MAX_PUSH), MAX_PUSH) for each in point(Vec3(*velocity)))
        if (body := self._living) and body.is_active:
            body.push(Vec3(x, y, z))

    def knock_back(self, away_from: Vec3, strength: float = 0.4) -> None:
        origin, strength = point(away_from), number(strength, 0, MAX_PUSH)
        if body := self._living:
            damage.knock_back(body, body.position - origin, strength)

    def hurt(self, amount: float, cause: str = "generic", by: api.Player | None = None) -> bool:
        cause, body = one_of("damage type", cause, damage_type_names()), self._living
        blow = damage.Damage(cause, number(amount, 0, 1e6), self._attacker(by))
        return body is not None and damage.hurt(body, blow)

    def heal(self, amount: float = 20) -> None:
        if body := self._living:
            damage.heal(body, number(amount, 0, 1e6))

    def kill(self, cause: str = "generic", by: api.Player | None = None) -> None:
        cause = one_of("damage type", cause, damage_type_names())
        if body := self._living:
            death.die(body, cause, self._attacker(by))

    def blame(self, attacker: api.Player, seconds: float = 15) -> None:
        if body := self._living:
            body.blame(self._attacker(attacker), number(seconds, 0, DAY))

    def respawn(self, at: Vec3 | Location | None = None, *, adventure: bool = False) -> None:
        place = None if at is None else location(at)
        if body := self._body:
            mode = GameMode.ADVENTURE if adventure else GameMode.SURVIVAL
            place = place or placing.late_spawn(body.level, self.team)
            self._stage.engine.send(body, body.level, place, mode)

    def fly(self, allowed: bool = True) -> None:
        if (body := self._living) and not body.is_creative:
            body.may_fly = body.flying = allowed
            body.frozen = pausing.must_freeze(body)
            body.relocate(body.location)

    def set_speed(self, factor: float) -> None:
        factor = number(factor, 0, 10)
        if body := self._living:
            body.speed = factor

    @property
    def watching(self) -> api.Player | None:
        return body.level.public_or_none(body.camera) if (body := self._body) else None

    def watch(self, other: api.Player) -> None:
        if body := self._body:
            spectating.watch(body, body_of(self._stage, other))

    def open_menu(self, menu: api.Menu) -> None:
        given = (
            menu.buttons.items() if isinstance(menu.buttons, Mapping) else enumerate(menu.buttons)
        )
        buttons = {slot: button for slot, button in given if button}
        if not all(slot in range(MOST_SLOTS) for slot in buttons):
            raise ValueError(f"a menu's slots are 0 to {MOST_SLOTS - 1}")
        slots = range(max(buttons, default=0) + 1)
        items = [one_stack(buttons[at].item) if at in buttons else None for at in slots]
        host = self._stage.host
        actions = {
            slot: partial(self._press, button.closes, host.guarded(button.on_click))
            for slot, button in buttons.items()
            if button.on_click
        }
        if (body := self._body) and not body.is_away:
            title = as_message(menu.title)
            windows.open_at(body, ButtonMenu(body.inventory, title, items, actions, host.owner), ())

    def close_menu(self) -> None:
        if body := self._body:
            windows.close(body)

    def outline(self, entities: Iterable[api.Entity]) -> None:
        if body := self._body:
            body.outlined = {each.entity.id for each in entities if isinstance(each, EntityHandle)}

    def highlight(self, blocks: Mapping[BlockPos, str]) -> None:
        states = {block_at(at): names.block_state(name) for at, name in blocks.items()}
        if body := self._body:
            body.highlights = {at: state for at, state in states.items() if MIN_Y <= at.y <= MAX_Y}

    def _press(self, closes: bool, on_click: Callable[..., None]) -> None:
        if closes:
            self.close_menu()
        on_click(self)

    def _notify(self, notice: Notice) -> None:
        found = self._stage.engine.players.get(self.uuid)
        if found and self.uuid in self._stage.members:
            found.notices.append(notice)

    def _attacker(self, by: api.Player | None) -> Player | None:
        """Someone who has left still gets the kill."""
        return body_of(self._stage, by) or (by.last_seen if isinstance(by, PlayerHandle) else None)

    def _index_of(self, slot: Slot) -> int:
        if isinstance(slot, str):
            return self._seen.inventory.index_of(EquipmentSlot(slot))
        if slot not in range(STORAGE.stop):
            raise ValueError(f"an inventory's slots are 0 to 35, not {slot!r}")
        return HOTBAR[slot] if slot < len(HOTBAR) else slot


def _give(player: Player, stack: ItemStack) -> None:
    facts = item(stack.item)
    if facts.slot in ARMOR_SLOTS and stack.count == 1 and not player.inventory[facts.slot]:
        player.inventory[facts.slot] = stack
    elif left := player.inventory.add(stack):
        counts = (min(each, facts.max_stack) for each in range(left.count, 0, -facts.max_stack))
        dropped.throw(player, map(left.with_count, counts))


def _is_a(stack: ItemStack, wanted: ItemStack) -> bool:
    return (stack.item, stack.custom, stack.power_up) == (
        wanted.item,
        wanted.custom,
        wanted.power_up,
    )
