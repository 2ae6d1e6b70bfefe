"""A compass points at the nearest rival. The tracker power-up also says who and how far."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from hungergames.core.text import Message
from hungergames.world.happenings import ActionBar
from hungergames.world.inventory.inventory import HOTBAR, OFF_HAND
from hungergames.world.player_parts import Using
from hungergames.world.state import Level, Player

TRACKING_TICKS = 10


def tick_level(level: Level) -> None:
    """Players take turns, so that a tenth of the needles move on each tick."""
    now = level.now
    due = [
        each
        for each in level.players.values()
        if (now + each.id) % TRACKING_TICKS == 0 or now == each.tracking_until
    ]
    seekers = [each for each in due if now < each.tracking_until or _has_compass(each)]
    for player in due:
        player.compass_target = None
    for player, rival in _nearest_rivals(level, seekers):
        player.compass_target = rival.position.block
        if now < player.tracking_until:
            _show_distance(rival, player)


def use(player: Player, using: Using) -> None:
    if rival := dict(_nearest_rivals(player.level, [player])).get(player):
        _show_distance(rival, player)
    else:
        player.notices.append(ActionBar(Message("items.no_rival")))


def is_rival(player: Player, other: Player) -> bool:
    is_playing = other.is_active and not other.may_fly
    return is_playing and other is not player and not other.is_mate_of(player)


def _nearest_rivals(level: Level, seekers: list[Player]) -> Iterator[tuple[Player, Player]]:
    """Each seeker who has a rival, with the nearest."""
    if not seekers:
        return
    others = level.active_players()
    places = np.fromiter(chain.from_iterable(each.position for each in others), float)
    for player in seekers:
        distances = np.square(places.reshape(-1, 3) - player.position).sum(axis=1)
        by_distance = (others[index] for index in distances.argsort(kind="stable"))
        if rival := next((each for each in by_distance if is_rival(player, each)), None):
            yield player, rival


def _has_compass(player: Player) -> bool:
    """In the hotbar or the off hand, where its needle can be seen."""
    stacks = filter(None, player.inventory.slots[HOTBAR.start : OFF_HAND + 1])
    return any(each.item == "compass" and each.is_vanilla for each in stacks)


def _show_distance(rival: Player, player: Player) -> None:
    distance = round(rival.position.distance(player.position))
    message = Message("power_up.tracking", name=rival.profile.name, distance=distance)
    player.notices.append(ActionBar(message))
