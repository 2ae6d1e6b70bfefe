"""How an entity looks to a client."""

from dataclasses import replace

from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.text import Message
from hungergames.protocol.clientbound import EntityField
from hungergames.vanilla.effects import effect_color, potion_effects
from hungergames.view.packs import as_seen
from hungergames.world.combat import shields
from hungergames.world.combat.explosions import Tnt
from hungergames.world.fireworks import Firework
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.orbs import Orb
from hungergames.world.projectiles.arrows import Arrow
from hungergames.world.projectiles.clouds import Cloud
from hungergames.world.projectiles.fishing import Bobber
from hungergames.world.projectiles.rockets import Rocket
from hungergames.world.projectiles.thrown import Thrown
from hungergames.world.projectiles.tridents import Trident
from hungergames.world.puppets import GLIDE_TICKS, Costume, Hologram, Prop, Puppet
from hungergames.world.state import Entity, Player
from hungergames.world.survival.effects import INSTANT
from hungergames.world.vehicles.boats import SHAKE_TICKS, Boat

Fields = dict[EntityField, object]
Equipment = dict[EquipmentSlot, ItemStack | None]

ON_FIRE, SNEAKING, SPRINTING, SWIMMING, INVISIBLE, GLOWING = 0x01, 0x02, 0x08, 0x10, 0x20, 0x40
SPINNING, PASSES_THROUGH = 0x04, 0x02  # of the hand state, and of an arrow's flags
SLOTS = tuple(EquipmentSlot)
PLAYER_FIELDS = (
    *(EntityField.FLAGS, EntityField.POSE, EntityField.HAND_STATE),
    *(EntityField.EFFECT_COLORS, EntityField.SKIN_PARTS, EntityField.LEFT_HANDED),
)
WATER_COLOR = 0x385DC6
OPAQUE = -0x1000000  # full alpha, in a signed int


def fields(entity: Entity) -> Fields:
    match entity:
        case Player():
            return _player_fields(entity)
        case Firework() | DroppedItem() | Thrown():
            return {EntityField.ITEM: as_seen(entity.stack)}
        case Rocket():
            return {EntityField.ITEM: entity.stack, EntityField.IS_AIMED: entity.is_aimed}
        case Trident():
            return _trident_fields(entity)
        case Cloud():
            return {
                EntityField.RADIUS: entity.radius,
                EntityField.IS_WAITING: entity.is_waiting,
                EntityField.CLOUD_COLOR: potion_color(entity.potion),
            }
        case Boat():
            return _boat_fields(entity)
        case Arrow():
            return _arrow_fields(entity)
        case Bobber():
            return {EntityField.HOOKED: entity.hooked.id + 1 if entity.hooked else 0}
        case Puppet():
            return _puppet_fields(entity.costume)
        case Prop():
            corner = Vec3(*entity.shape[:3])
            return {
                EntityField.GLIDE_TICKS: GLIDE_TICKS,
                EntityField.OFFSET: corner,
                EntityField.SIZE: Vec3(*entity.shape[3:]) - corner,
                EntityField.BLOCK: entity.block.id,
            }
        case Hologram():
            return {EntityField.GLIDE_TICKS: GLIDE_TICKS, EntityField.BILLBOARD: True}
        case Orb():
            return {EntityField.POINTS: entity.points}
        case Tnt():
            return {EntityField.FUSE: entity.fuse}
    return {}


def words(entity: Entity) -> dict[EntityField, tuple[Message, ...]]:
    """The fields that depend on the viewer's language, each as its lines."""
    if isinstance(entity, Hologram):
        return {EntityField.TEXT: entity.lines}
    if isinstance(entity, Puppet) and entity.costume.name:
        return {EntityField.NAME: (entity.costume.name,)}
    return {}


def equipment(entity: Entity) -> Equipment:
    if isinstance(entity, Puppet):
        held = entity.costume.main_hand, entity.costume.off_hand
        return dict(zip((EquipmentSlot.MAIN_HAND, EquipmentSlot.OFF_HAND), held, strict=True))
    if isinstance(entity, Player):
        stacks = entity.inventory.equipped()
        if shields.swords_block(entity):
            stacks = tuple(map(parrying, stacks))
        return dict(zip(SLOTS, stacks, strict=True))
    return {}


def parrying(stack: ItemStack | None) -> ItemStack | None:
    """A client raises only a sword that it is told can block."""
    return replace(stack, parries=True) if stack and shields.is_sword(stack) else stack


def field_inputs(player: Player) -> object:
    """All that a player's fields follow from, which is cheap enough to compare on every tick."""
    vitals = player.vitals
    return (
        player.sneaking,
        player.sprinting,
        player.pose,
        player.using,
        player.is_spectator,
        player.fight.spin is None,
        vitals.fire_ticks > 0,
        list(vitals.effects) if vitals.effects else None,
        player.skin_parts,
        player.left_handed,
    )


def flags(player: Player) -> int:
    effects = player.vitals.effects
    return (
        ON_FIRE * (player.vitals.fire_ticks > 0)
        | SNEAKING * player.sneaking
        | SPRINTING * player.sprinting
        | SWIMMING * (player.pose == "swimming" and player.sprinting)
        | INVISIBLE * ("invisibility" in effects or player.is_spectator)
        | GLOWING * ("glowing" in effects)
    )


def potion_color(potion: str | None) -> int:
    """The mean of its effects' colours, weighted by their levels."""
    colors = [
        effect_color(name).to_bytes(3)
        for name, amplifier, _ in potion_effects(potion or "water")
        for _ in range(amplifier + 1)
    ]
    mean = bytes(sum(channel) // len(colors) for channel in zip(*colors, strict=True))
    return int.from_bytes(mean) if colors else WATER_COLOR


def is_instant(potion: str | None) -> bool:
    return any(effect.name in INSTANT for effect in potion_effects(potion or "water"))


def hand_state(player: Player) -> int:
    spinning = SPINNING if player.fight.spin else 0
    if player.using is None:
        return spinning
    return spinning | (3 if player.using.hand is EquipmentSlot.OFF_HAND else 1)


def _player_fields(player: Player) -> Fields:
    # Swirls would give away an invisible player, who then would have to be sent to everyone.
    swirling = [each for each in player.vitals.effects if each != "invisibility"]
    values = flags(player), player.pose, hand_state(player), tuple(map(effect_color, swirling))
    return dict(zip(PLAYER_FIELDS, (*values, player.skin_parts, player.left_handed), strict=True))


def _boat_fields(boat: Boat) -> Fields:
    return {
        EntityField.SHAKE_TICKS: max(boat.struck_at + SHAKE_TICKS - boat.level.now, 0),
        EntityField.SHAKE_SIDE: boat.shake_side,
        EntityField.SHAKE: boat.shake,
        EntityField.LEFT_PADDLE: boat.paddles[0],
        EntityField.RIGHT_PADDLE: boat.paddles[1],
    }


def _trident_fields(trident: Trident) -> Fields:
    return {
        EntityField.ARROW_FLAGS: PASSES_THROUGH * trident.is_returning,
        EntityField.ARROW_IN_GROUND: trident.on_ground,
        EntityField.LOYALTY: min(trident.loyalty, 127),
        EntityField.GLINTS: bool(trident.ammo.enchantments),
    }


def _puppet_fields(costume: Costume) -> Fields:
    found: Fields = {
        EntityField.SHOWS_NAME: costume.name is not None,
        EntityField.HEALTH: 0.0 if costume.is_dead else 1.0,
    }
    if costume.skin:
        found |= {EntityField.SKIN: costume.skin, EntityField.DESCRIPTION: None}  # or it says NPC
    return found


def _arrow_fields(arrow: Arrow) -> Fields:
    found: Fields = {
        EntityField.FLAGS: ON_FIRE * arrow.is_burning,
        EntityField.ARROW_FLAGS: int(arrow.is_critical),
        EntityField.ARROW_IN_GROUND: arrow.on_ground,
    }
    if arrow.ammo.potion and arrow.kind == "arrow":
        found[EntityField.ARROW_COLOR] = OPAQUE | potion_color(arrow.ammo.potion)
    return found
