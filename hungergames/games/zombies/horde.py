"""Who is on which team, where and when zombies respawn, and whom they turn."""

import math
from collections import deque

from hungergames.api import Arena, Location, Message, Player, Script, events, to_ticks
from hungergames.games.zombies.player_index import PlayerIndex
from hungergames.games.zombies.settings import ZombieRules

BUILDERS, ZOMBIES = "Builders", "Zombies"

# Between two players' feet. Their bodies are 0.6 wide, and clients push them apart.
TOUCH_WIDTH, TOUCH_HEIGHT = 1.0, 1.8
BLOW_REACH = 2.0  # a blow from this close is a touch too
WAIST = 0.9
TURNING_TICKS = to_ticks(2)  # or one touch would run through a huddle at once
FEWEST_SPAWNS = 12
SPAWN_INSET = 3.0  # from the border
SPAWN_RADIUS = 3.0
SPAWN_CHOICES = 3
RESPAWNS_PER_TICK = 3  # each is costly in a crowd


class Horde:
    def __init__(self, arena: Arena, rules: ZombieRules) -> None:
        # Drawn only now, so that they are even whoever has left while the map was being built.
        drawn = arena.random.sample(arena.alive, len(arena.alive))
        self.builders, self.zombies = drawn[0::2], drawn[1::2]
        arena.set_team(self.builders, BUILDERS)
        arena.set_team(self.zombies, ZOMBIES)
        self._arena = arena
        self._rules = rules
        self._respawning: dict[Player, Script[None]] = {}  # dead, or not yet to be harmed
        self._respawn_ticks: deque[int] = deque(maxlen=RESPAWNS_PER_TICK)  # the latest
        self._harmless_until: dict[Player, int] = {}
        self._blows: set[tuple[Player, Player]] = set()
        count, radius = len(self.zombies), arena.world.border_size / 2 - SPAWN_INSET
        self._spawns = arena.world.circle(max(count, FEWEST_SPAWNS), radius)
        self._starts = {
            zombie: self._spawns[index * len(self._spawns) // count]
            for index, zombie in enumerate(self.zombies)
        }
        for listener in (self._struck, self._died, self._withdrew):
            arena.on(listener)
        self._publish()

    @property
    def exposed(self) -> list[Player]:
        """The zombies that can be shot."""
        return [each for each in self.zombies if each not in self._respawning]

    def start(self, zombie: Player) -> None:
        self._make_zombie(zombie, self._starts[zombie])
        zombie.tell(Message("zombies.you_are.zombie"))
        zombie.show_title(Message("zombies.title.zombie"), Message("zombies.waiting"))

    async def wait(self) -> None:
        while True:
            for zombie in self.zombies:
                zombie.show_hint(Message("zombies.waiting"))
            await self._arena.seconds(2)

    async def hunt(self) -> None:
        for zombie in self.zombies:
            zombie.show_hint(Message("zombies.title.hunt"))
        while True:
            await self._arena.ticks()
            now, until = self._arena.tick, self._harmless_until
            able = (each for each in self.zombies if until.get(each, 0) <= now)
            zombies = PlayerIndex({each: each.position for each in able if not each.is_spectator})
            for builder in [each for each in self.builders if not each.is_spectator]:
                if toucher := self._toucher(builder, zombies):
                    self._turn(builder, toucher)
            self._blows.clear()

    def _toucher(self, builder: Player, zombies: PlayerIndex) -> Player | None:
        there, cast = builder.position, self._arena.world.cast
        for zombie, here in zombies.within(TOUCH_WIDTH + TOUCH_HEIGHT, there):
            gap = there - here
            is_near = gap.horizontal.length <= TOUCH_WIDTH and abs(gap.y) <= TOUCH_HEIGHT
            is_struck = gap.length <= BLOW_REACH and (zombie, builder) in self._blows
            if is_struck or (is_near and not cast(here.above(WAIST), there.above(WAIST))):
                return zombie
        return None

    def _turn(self, builder: Player, zombie: Player) -> None:
        place = builder.location
        self._infect(builder, zombie)
        self._make_zombie(builder, place)
        self._harmless_until[builder] = self._arena.tick + TURNING_TICKS
        builder.show_title(Message("zombies.title.zombie"), Message("zombies.title.hunt"))

    def _infect(self, builder: Player, killer: Player | None) -> None:
        """They are out of the round and cannot win, but play on as a zombie."""
        arena = self._arena
        arena.eliminate(builder, "infected", killer)
        arena.set_team(builder, ZOMBIES)
        self.builders.remove(builder)
        self.zombies.append(builder)
        news = Message("zombies.infected" if killer else "zombies.died")
        arena.announce(news(name=builder, zombie=killer, count=len(self.builders)))
        arena.play_sound("entity.zombie.infect")
        self._publish()

    def _struck(self, event: events.Damaged) -> None:
        self._blows.add((event.attacker, event.player))

    def _died(self, event: events.Died) -> None:
        player = event.player
        if event.cause in ("left", "removed"):  # `Withdrew` follows
            return
        if player in self.builders:
            self._infect(player, event.killer)
        if player in self.zombies:
            self._stop_respawning(player)
            self._respawning[player] = self._arena.start(self._respawn(player))

    def _withdrew(self, event: events.Withdrew) -> None:
        (self.builders if event.player in self.builders else self.zombies).remove(event.player)
        self._stop_respawning(event.player)
        self._arena.announce(Message("zombies.left", name=event.player.name))
        self._publish()

    async def _respawn(self, zombie: Player) -> None:
        """Somewhere unforeseeable, but not on top of a builder."""

        def room(spawn: Location) -> float:
            return min(
                (spawn.position.distance(each.position) for each in self.builders), default=0
            )

        arena, rules = self._arena, self._rules
        rising = Message("zombies.title.rising", seconds=math.ceil(rules.respawn_time))
        zombie.show_title(Message("zombies.title.down"), rising)
        await arena.seconds(rules.respawn_time)
        await arena.until(lambda: arena.rules_for().pvp)  # nobody respawns before the attack
        while self._respawn_ticks.count(arena.tick) == RESPAWNS_PER_TICK:
            await arena.ticks()
        self._respawn_ticks.append(arena.tick)
        spawn = max(arena.random.sample(self._spawns, SPAWN_CHOICES), key=room)
        ground = arena.world.ground_near(spawn.position)  # staff may have dug
        spawn = spawn._replace(position=ground)
        self._make_zombie(zombie, spawn)
        with arena.phase([zombie], damage=False):
            zombie.show_hint(Message("zombies.sheltered"))
            await arena.until(lambda: zombie.position.distance(spawn.position) > SPAWN_RADIUS)
            await arena.seconds(rules.protection)
        del self._respawning[zombie]

    def _stop_respawning(self, zombie: Player) -> None:
        if script := self._respawning.pop(zombie, None):
            script.cancel()

    def _make_zombie(self, player: Player, place: Location) -> None:
        player.respawn(place, adventure=True)
        player.set_item("head", "zombie_head")
        player.set_speed(self._rules.speed)

    def _publish(self) -> None:
        self._arena.publish(self.builders, zombies=len(self.zombies))
