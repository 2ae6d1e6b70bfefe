"""A sidearm for the games that knife.yml lists. Q draws it and puts it away."""

from hungergames.api import (
    Arena,
    Blade,
    ItemStack,
    Message,
    Player,
    Plugin,
    ResourcePack,
    events,
    to_ticks,
)
from hungergames.games.knife import pack, sidebar
from hungergames.games.knife.settings import KnifeSettings

plugin = Plugin("knife", KnifeSettings)


@plugin.extends()
async def knife(arena: Arena, _: KnifeSettings) -> None:
    """It follows a reload at once, so it does not use the settings that the round began with."""
    while True:
        await issue(arena, arena.settings(KnifeSettings, latest=True))


async def issue(arena: Arena, settings: KnifeSettings) -> None:
    """Gives everyone this knife, if the game is listed, until the next reload."""
    blade = Blade(settings.damage, to_ticks(settings.stab_time))
    stack = ItemStack("stone_sword", label=Message("knife.name"), blade=blade, model=pack.MODEL)
    is_listed = arena.game in settings.games

    def swap(event: events.PressingKey) -> None:
        if event.key == "drop" and not event.player.can_fly:
            event.cancel()
            event.player.draw(None if has_it_drawn(event.player) else stack)

    def take_back(_: events.Ended) -> None:
        """No listener outlasts the result, so Q could not put it away."""
        replace_drawn(arena, None)
        phase.close()

    replace_drawn(arena, stack if is_listed else None)
    with arena.phase() as phase:
        if is_listed:
            phase.on(swap)
            phase.on(take_back)
            phase.sidebar(sidebar.lines)
        await arena.until(lambda: arena.settings(KnifeSettings, latest=True) is not settings)


def replace_drawn(arena: Arena, stack: ItemStack | None) -> None:
    for player in filter(has_it_drawn, arena.everyone):
        player.draw(stack)


def has_it_drawn(player: Player) -> bool:
    return player.drawn is not None and player.drawn.model == pack.MODEL


@plugin.resource_pack
def looks(settings: KnifeSettings) -> ResourcePack | None:
    if not (settings.pack.url and settings.games):
        return None
    prompt = Message("knife.pack_prompt")
    return ResourcePack(pack.files(settings.grip), settings.pack.url, settings.pack.port, prompt)
