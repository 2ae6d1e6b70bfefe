"""Kills and deaths, for the two who met and for everyone."""

import math

from hungergames.api import Arena, Message, Player, events

TITLE_SECONDS = 2.5


def announce_kills(arena: Arena) -> None:
    has_first_kill, sides = False, arena.sides_alive

    @arena.on
    def died(event: events.Died) -> None:
        if arena.respawns and event.killer:
            _reward(event.killer, event.player)

    @arena.on
    def entered(event: events.Entered) -> None:
        nonlocal sides
        sides = arena.sides_alive

    @arena.on
    def eliminated(event: events.Eliminated) -> None:
        nonlocal has_first_kill, sides
        if arena.respawns:
            return
        if event.cause not in ("left", "removed", "disqualified"):
            _report_death(arena, event.player, event.killer)
        if event.killer:
            _reward(event.killer, event.player)
            if not has_first_kill:
                has_first_kill = True
                arena.announce(Message("kills.first_blood", name=event.killer.name))
        if sides > 2 == arena.sides_alive:
            one, other = dict.fromkeys(each.team or each.name for each in arena.alive)
            arena.announce(Message("kills.final_two", one=one, other=other))
            arena.play_sound("block.bell.use", 0.7)
        sides = arena.sides_alive


def _reward(killer: Player, victim: Player) -> None:
    killer.play_sound("entity.player.levelup", 1.6)
    killer.show_hint(Message("kills.yours", name=victim.name, count=killer.kills))


def _report_death(arena: Arena, player: Player, killer: Player | None) -> None:
    if place := arena.place_of(player):
        standing = Message("kills.place", place=place, count=arena.side_count)
    else:
        standing = Message("kills.team_lives")
    player.show_title(Message("title.died"), standing, TITLE_SECONDS)
    player.tell(standing)
    if killer and killer.health:
        hearts = f"{math.ceil(killer.health) / 2:g}"
        player.tell(Message("kills.hearts", name=killer.name, hearts=hearts))
