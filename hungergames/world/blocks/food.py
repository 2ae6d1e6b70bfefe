"""Food that is a block: cake and sweet berries."""

from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.world.blocks import sounds, updates
from hungergames.world.blocks.click import Click
from hungergames.world.items import dropped
from hungergames.world.player_parts import MAX_FOOD
from hungergames.world.survival import hunger

SLICES = 7
SLICE_NUTRITION = 2
SLICE_SATURATION = 0.4


def eat_cake(click: Click) -> bool:
    player, cake = click.player, click.state
    if not player.may_build or player.vitals.food >= MAX_FOOD:
        return False
    bites = int(cake.properties["bites"]) + 1
    rest = cake.changed(bites=str(bites)) if bites < SLICES else blocks.state("air")
    if updates.change(player.level, {click.position: rest}, player):
        hunger.feed(player, SLICE_NUTRITION, SLICE_SATURATION)
    return True


def pick_berries(click: Click) -> bool:
    level, age = click.player.level, int(click.state.properties["age"])
    if not click.player.may_build or age < 2:
        return False
    count = level.random.randint(age - 1, age)
    dropped.spill(level, click.position.center, [ItemStack("sweet_berries", count)])
    pitch = level.random.uniform(0.8, 1.2)
    sounds.play(level, click.position, "block.sweet_berry_bush.pick_berries", 1.0, pitch)
    updates.change(level, {click.position: click.state.changed(age="1")})
    return True
