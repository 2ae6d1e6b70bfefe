"""The attributes that a client predicts its own movement, digging and cooldown from."""

from hungergames.core.items import EquipmentSlot
from hungergames.protocol.clientbound import Attribute, Modifier
from hungergames.world.combat import weapons
from hungergames.world.fair_play.physics import GRAVITY
from hungergames.world.items import equipment
from hungergames.world.state import Player
from hungergames.world.survival.effects import ABSORPTION_PER_LEVEL

WALK_SPEED = 0.1
JUMP_STRENGTH = 0.42
ADD, MULTIPLY_TOTAL = 0, 2
SPRINTING = Modifier("sprinting", 0.3, MULTIPLY_TOTAL)


def of(player: Player) -> dict[str, Attribute]:
    efficiency = equipment.enchantment_in(player, EquipmentSlot.MAIN_HAND, "efficiency")
    aqua_affinity = equipment.enchantment_in(player, EquipmentSlot.HEAD, "aqua_affinity")
    depth_strider = equipment.enchantment_in(player, EquipmentSlot.FEET, "depth_strider")
    speed_modifiers = tuple(
        Modifier(f"effect.{effect}", per_level * level, MULTIPLY_TOTAL)
        for effect, per_level in (("speed", 0.2), ("slowness", -0.15))
        if (level := player.effect_level(effect))
    )
    walk_speed = WALK_SPEED * player.speed
    # Tooltips add a weapon's speed to the base, so the base must stay the bare hand's.
    bare_speed = weapons.BARE_HAND.attack_speed
    weapon_speed = weapons.attack_speed(player) - bare_speed
    return {
        "movement_speed": Attribute(0.0 if player.frozen else walk_speed, speed_modifiers),
        "jump_strength": Attribute(0.0 if player.frozen else JUMP_STRENGTH),
        "gravity": Attribute(GRAVITY if player.motion.paused_velocity is None else 0.0),
        "attack_speed": Attribute(bare_speed, (Modifier("weapon", weapon_speed, ADD),)),
        "armor": Attribute(equipment.armor(player)),
        "armor_toughness": Attribute(equipment.toughness(player)),
        "max_absorption": Attribute(ABSORPTION_PER_LEVEL * player.effect_level("absorption")),
        "mining_efficiency": Attribute(efficiency**2 + 1 if efficiency else 0),
        "submerged_mining_speed": Attribute(1.0 if aqua_affinity else 0.2),
        "water_movement_efficiency": Attribute(min(depth_strider / 3, 1.0)),
    }


def keeping_sprint(player: Player, changed: dict[str, Attribute]) -> dict[str, Attribute]:
    """A speed sent without the sprint modifier would take it off the client."""
    speed = changed.get("movement_speed")
    if speed is None or not player.sprinting:
        return changed
    return changed | {"movement_speed": speed._replace(modifiers=(*speed.modifiers, SPRINTING))}
