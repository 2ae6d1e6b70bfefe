"""A click on an entity."""

from hungergames.world import map_entities, reach
from hungergames.world.fair_play import hits
from hungergames.world.mobs import Mob
from hungergames.world.puppets import Puppet
from hungergames.world.state import Player
from hungergames.world.vehicles import riding
from hungergames.world.vehicles.boats import Boat

REPEAT_TICKS = 5  # a button that is held down clicks again every 4


def left_click(player: Player, id: int) -> None:
    level = player.level
    if victim := level.players.get(id):
        hits.click(player, victim)
    elif isinstance(mob := level.entities.get(id), Mob):
        hits.click(player, mob)
    elif isinstance(boat := level.entities.get(id), Boat):
        riding.hit(player, boat)
    elif id >= map_entities.FIRST_ID:
        map_entities.hit(player, id)
    else:
        right_click(player, id)


def right_click(player: Player, id: int) -> None:
    level, npc = player.level, player.level.entities.get(id)
    if isinstance(npc, Boat):
        riding.board(player, npc)
    if not (isinstance(npc, Puppet) and npc.on_click) or level.is_paused:
        return
    is_repeat = level.now - player.fight.clicked_at < REPEAT_TICKS
    player.fight.clicked_at = level.now
    if not is_repeat and reach.reaches_entity(player, npc):
        npc.on_click(player)
