"""The dead drop what they have and watch at once: there is no death screen to wait on."""

from itertools import islice

from hungergames.api import events
from hungergames.core.geometry import MIN_Y, Vec3
from hungergames.core.players import GameMode
from hungergames.world import experience, orbs, windows
from hungergames.world.blocks import digging
from hungergames.world.combat import credit
from hungergames.world.graves import Grave, Graves
from hungergames.world.happenings import Particles, Sound, Status, StatusShown
from hungergames.world.items import dropped, equipment
from hungergames.world.state import Player

# The `death_protection` component of the game's data: each amplifier and duration.
TOTEM_EFFECTS = {"regeneration": (1, 900), "absorption": (1, 100), "fire_resistance": (0, 800)}


def die_unless_cancelled(player: Player, cause: str) -> None:
    level, killer, vitals = player.level, credit.killer(player), player.vitals
    vitals.health = max(vitals.health, 1.0)  # for a listener who cancels, and may heal them
    is_allowed = level.host.fire(events.Dying(player.public, cause, level.public_or_none(killer)))
    if is_allowed and player.vitals is vitals and not player.is_spectator:
        vitals.health = 0.0
        die(player, cause)


def die(player: Player, cause: str, by: Player | None = None) -> None:
    level, killer = player.level, by if by and by.uuid != player.uuid else credit.killer(player)
    loose, known = windows.shut(player), len(level.entities)
    slots, belongings = list(player.inventory.slots), loose + player.inventory.take_all()
    if player.rules.move_items:
        lasting = [each for each in belongings if not each.level_of("vanishing_curse")]
        dropped.scatter(player, lasting)
        orbs.award(level, player.position, experience.dropped_at_death(player, killer is not None))
    drops = {
        each: each.stack.count if isinstance(each, dropped.DroppedItem) else 1
        for each in islice(level.entities.values(), known, None)
    }
    grave = Grave(player.location, slots, loose, player.experience.level, drops)
    level.system(Graves)[player.uuid] = grave
    level.show(Sound("entity.player.death", player.position))
    level.show(Particles("poof", player.position.above(0.9), 20, Vec3(0.3, 0.5, 0.3), 0.02))
    level.host.report(
        events.Died(player.public, player.position, cause, level.public_or_none(killer))
    )
    digging.abort(player)
    player.reset(GameMode.SPECTATOR)
    y, deadly_below = player.position.y, player.rules.deadly_below
    if y < MIN_Y or (deadly_below is not None and y < deadly_below):
        player.relocate(level.map.spawn)


def saved_by_totem(player: Player) -> bool:
    for hand in equipment.HANDS:
        if (stack := player.inventory[hand]) and stack.item == "totem_of_undying":
            equipment.use_up(player, hand)
            player.vitals.health, player.vitals.absorption = 1.0, 8.0
            player.vitals.effects = {
                name: {amplifier: player.level.now + ticks}
                for name, (amplifier, ticks) in TOTEM_EFFECTS.items()
            }
            player.level.show(StatusShown(player, Status.TOTEM_USED))
            return True
    return False
