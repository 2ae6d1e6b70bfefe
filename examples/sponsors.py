"""Adds to Hunger Games a feast, a lightning item, and gifts from the dead.

Copy this file into config/plugins/. For lightning in ordinary chests too, add
`{item: "sponsors:lightning", weight: 1}` to a table in loot.yml.
"""

from collections import Counter
from functools import partial

from hungergames.api import (
    Arena,
    Box,
    Button,
    ItemStack,
    Menu,
    Options,
    Player,
    Plugin,
    Refused,
    Seconds,
    Sender,
    Vec3,
    events,
    item,
    option,
)

GIFTS = [item("golden_apple"), item("cooked_beef", 4), item("iron_sword"), item("arrow", 8)]
DROP_HEIGHT, DROP_SPEED = 16, 0.2  # blocks, and blocks a tick
CRATE, CANOPY = Box(-0.3, 0, -0.3, 0.3, 0.6, 0.3), Box(-1, 1.8, -1, 1, 2, 1)
LIGHTNING_RANGE = 48


class Settings(Options):  # admins change these in sponsors.yml
    feast_at: Seconds = 300
    feast_chests: int = option(4, low=1, high=16)
    gifts: int = option(1, low=0, high=10)  # that each dead player may send


plugin = Plugin("sponsors", Settings)
FEAST_IN = plugin.text("feast_in", "&6Feast at the centre in {time}", es="&6Banquete en {time}")
FEAST = plugin.text("feast", "&6The feast is served!", es="&6¡El banquete está servido!")
HOW_TO = plugin.text("how_to", "&dSend a gift with /sponsor NAME", es="&dUsa /sponsor NOMBRE")
PICK = plugin.text("pick", "A gift for {name}", es="Un regalo para {name}")
SENT = plugin.text("sent", "&d{sponsor} sends {name} a gift.", es="&d{sponsor} apoya a {name}.")
NO_GIFT = plugin.text("no_gift", "&cYou have no gift to send.", es="&cNo tienes regalos.")
NOT_ALIVE = plugin.text("not_alive", "&c{name} is not alive.", es="&c{name} no sigue en pie.")
NO_AIM = plugin.text("no_aim", "&cAim at the ground nearby.", es="&cApunta al suelo cercano.")
LIGHTNING = plugin.text("lightning", "&bLightning", es="&bRayo")


class GiftsLeft(Counter[Player]):
    """Of one round."""


@plugin.extends("hunger_games")
async def sponsors(arena: Arena, settings: Settings) -> None:
    gifts_left = arena.attach(GiftsLeft())

    @arena.on
    def become_sponsor(event: events.Eliminated) -> None:
        if settings.gifts and event.player not in gifts_left:
            gifts_left[event.player] = settings.gifts
            event.player.tell(HOW_TO)

    warning = min(settings.feast_at, 30)
    await arena.seconds(settings.feast_at - warning)
    await arena.seconds(warning, bar=FEAST_IN)
    serve_feast(arena, settings)


def serve_feast(arena: Arena, settings: Settings) -> None:
    """Hunger Games adds its own loot to any chest when it is first opened."""
    for place in arena.world.circle(settings.feast_chests, radius=8):
        chest = place.position.above(0.99).block
        arena.world.set_block(chest, "chest")
        arena.world.fill_chest(chest, [lightning, item("cake"), arena.random.choice(GIFTS)])
        arena.world.show_particles("happy_villager", chest.center, 20, Vec3(0.5, 0.5, 0.5))
    arena.announce(FEAST)
    arena.play_sound("block.bell.use")


@plugin.item("lightning", item("breeze_rod", name=LIGHTNING), cooldown=3)
def lightning(arena: Arena, player: Player) -> None:
    hit = arena.world.cast(player.eyes, player.eyes + player.gaze * LIGHTNING_RANGE)
    if hit is None:
        raise Refused(NO_AIM)
    arena.world.strike_lightning(hit.point, damage=8, by=player)


@plugin.command("sponsor", permission=None)
def sponsor(sender: Sender, arena: Arena, name: Player) -> None:
    check_can_send(arena, sender.player, name)
    buttons = [Button(gift, partial(send, arena, sender.player, name, gift)) for gift in GIFTS]
    sender.player.open_menu(Menu(PICK(name=name), buttons))


def check_can_send(arena: Arena, sponsor: Player, tribute: Player) -> None:
    if sponsor.is_alive or arena.attached(GiftsLeft)[sponsor] <= 0:
        raise Refused(NO_GIFT)
    if not tribute.is_alive:
        raise Refused(NOT_ALIVE(name=tribute))


async def send(arena: Arena, sponsor: Player, tribute: Player, gift: ItemStack) -> None:
    """It floats down after the tribute, in plain view of their rivals."""
    check_can_send(arena, sponsor, tribute)  # again: the menu may have been open for a while
    arena.attached(GiftsLeft)[sponsor] -= 1
    arena.announce(SENT(sponsor=sponsor, name=tribute))
    world, position = arena.world, tribute.position.above(DROP_HEIGHT)
    parts = (
        world.spawn_prop("barrel", position, CRATE),
        world.spawn_prop("white_wool", position, CANOPY),
    )
    for step in range(round(DROP_HEIGHT / DROP_SPEED), -1, -1):
        goal = tribute.position if tribute.is_alive else position.above(-DROP_SPEED * (step + 1))
        position += (goal.above(step * DROP_SPEED) - position) * max(0.2, 1 / (step + 1))
        for part in parts:
            part.move_to(position)
        await arena.ticks()
    for part in parts:
        part.remove()
    world.drop_item(gift, position.above(0.5))
    world.play_sound("block.note_block.chime", position)
