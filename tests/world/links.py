"""Clients that send packets to an arena in memory: scripted ones, and two that fight honestly."""

from collections import Counter, deque
from random import Random
from unittest.mock import Mock

from hungergames.api import events
from hungergames.core.geometry import Box, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.practice import physics
from hungergames.protocol import serverbound as sb
from hungergames.view import acts
from hungergames.view.looting import Looting
from hungergames.world import collision
from hungergames.world.fair_play import clients
from hungergames.world.happenings import Pushed
from hungergames.world.player_parts import Using
from tests.world.courses import built_arena, fill, set_backs
from tests.world.kit import stack


class Scripted:
    """On a perfect link. Like the game, it answers pings and teleports, and reports its ticks."""

    def __init__(self, arena, *place, **options):
        self.arena, self.player = arena, arena.player(*place, **options)
        self.player.has_terrain = self.reports_ticks = self.answers_pings = True
        self._viewer = Mock(player=self.player, looting=Looting(self.player))

    def send(self, *packets):
        for packet in packets:
            acts.perform(self.arena.world, self._viewer, packet)

    def step(self, x=0.0, y=0.0, z=0.0, on_ground=True, look=None):
        self.send(sb.Move(self.player.position + Vec3(x, y, z), look, on_ground))

    def hit(self, target, swings=True):
        self.send(sb.Attack(target.id), *[sb.Swing(False)] * swings)

    def use(self):
        self.send(sb.UseItem(False, 0, self.player.yaw, self.player.pitch))

    def tick(self, count=1):
        for _ in range(count):
            self.send(*[sb.TickEnd()] * self.reports_ticks)
            self.arena.tick()
            if (id := clients.ping(self.player)) and self.answers_pings:
                self.send(sb.Pong(id))
            if teleport := self.player.pending_teleport:
                self.send(sb.AcceptTeleport(teleport.id))
            self.arena.world.forget_happenings()

    def stand(self, ticks):
        for _ in range(ticks):
            self.step()
            self.tick()

    def flags(self):
        return [each.check for each in self.arena.events(events.Flagged)]


class Line:
    """One way of a link. Each tick's packets take half the round trip, give or take half."""

    def __init__(self, random, round_trip_ms):
        self._random, self._ticks, self._sent = random, round_trip_ms / 100, deque()

    def put(self, now, things):
        self._sent.append((now + self._ticks * self._random.uniform(0.5, 1.5), things))

    def take(self, now):
        while self._sent and self._sent[0][0] <= now + 0.5:
            yield from self._sent.popleft()[1]


class Fighter(Scripted):
    """Runs the game's physics on its own copy of the arena, in the order of the game's tick."""

    def __init__(self, arena, built, z, random, round_trip_ms):
        super().__init__(arena, 0.5, z, holding="iron_sword", offhand="shield")
        self.player.latency_ms, self.random, self.clicks = round_trip_ms, random, 0
        self.up, self.down = Line(random, round_trip_ms), Line(random, round_trip_ms)
        self._own = built_arena(built).player(0.5, z)
        self._motion = physics.Motion(self._own.position, on_ground=True)
        self._foe_at = self._foe_goal = None
        self._glide = self._rest = self._plan_left = 0

    def play(self, now, foe):
        own, random, sent = self._own, self.random, []
        for kind, value in self.down.take(now):
            if kind == "foe":
                self._foe_at, self._foe_goal, self._glide = self._foe_at or value, value, 3
            elif kind == "push":
                self._motion = self._motion._replace(velocity=value)
            elif kind == "ping":
                sent.append(sb.Pong(value))
            else:
                own.position, self._motion = value.position, physics.Motion(value.position)
                sent.append(sb.AcceptTeleport(value.id))
        if self._foe_at is None:
            return self.up.put(now, sent)
        if self._glide:
            self._foe_at += (self._foe_goal - self._foe_at) * (1 / self._glide)
            self._glide -= 1
        self._plan_left -= 1
        if self._plan_left < 0:
            self._plan_left = random.randint(5, 25)
            self._plan = random.choice(("chase",) * 4 + ("circle", "leap", "leap", "flee", "block"))
        aim = self._foe_at.above(random.uniform(0.5, 1.6)) - own.eyes
        own.yaw, own.pitch = aim.yaw + 180 * (self._plan == "flee"), aim.pitch
        if (self._plan == "block") != bool(own.using):
            own.using = None if own.using else Using(EquipmentSlot.OFF_HAND, stack("shield"), 0)
            sent.append(sb.UseItem(True, 0, own.yaw, own.pitch) if own.using else sb.ReleaseUse())
        sent += self._click(foe)
        sent += self._move(aim.horizontal.unit())
        return self.up.put(now, sent)

    def _click(self, foe):
        own, self._rest = self._own, self._rest - 1
        ray = own.gaze * 3.0
        share = collision.entry(own.eyes, ray, Box.standing_at(self._foe_at, 0.6, 1.8))
        if share is None or self._rest > 0 or own.using:
            return []
        if collision.cast(own.level, own.eyes, own.eyes + ray * share):
            return []
        self._rest, self.clicks = self.random.randint(4, 14), self.clicks + 1
        if own.sprinting:
            x, y, z = self._motion.velocity
            self._motion = self._motion._replace(velocity=Vec3(x * 0.6, y, z * 0.6))
        return [sb.Attack(foe.id), sb.Swing(False)]

    def _move(self, ahead):
        own, plan, before = self._own, self._plan, self._motion
        heading = {"circle": Vec3(ahead.z, 0, -ahead.x), "flee": ahead * -1}.get(plan, ahead)
        own.sprinting = plan in ("chase", "leap", "flee")
        keys = physics.Keys(heading, own.sprinting, plan in ("leap", "flee") or before.bumped)
        self._motion = physics.advance(own, before, keys)
        own.position = self._motion.position
        move = sb.Move(own.position, (own.yaw, own.pitch), self._motion.on_ground)
        return [sb.Sprint(own.sprinting), move, sb.TickEnd()]

    def hear(self, now, foe):
        player = self.player
        told = [("teleport", player.pending_teleport)] if self._is_new_teleport() else []
        told += [("push", each.velocity) for each in player.notices if isinstance(each, Pushed)]
        told += [("foe", foe.position)] * (now % 2)
        if id := clients.ping(player):
            told.append(("ping", id))
        self.down.put(now, told)

    def _is_new_teleport(self):
        told, self._teleport = getattr(self, "_teleport", None), self.player.pending_teleport
        return self._teleport not in (None, told)


def clutter(seed):
    """Odd blocks in and on the ground, but for where the fighters start."""
    random = Random(seed)
    kinds = "stone", "water", "cobweb", "oak_slab", "oak_fence", "ice", "soul_sand"
    places = (each for each in fill("", (-14, 14), (-1, 0), (-14, 14)) if each[0])
    return {place: random.choice(kinds) for place in places if random.random() < 0.07}


def duel(seed, ticks, built, round_trip_ms=300):
    """Counts the clicks that were on target for the client, and what came of them."""
    arena, random = built_arena(built), Random(seed)
    pair = [Fighter(arena, built, z, random, round_trip_ms) for z in (-3.5, 3.5)]
    for now in range(ticks + 20):
        for one, other in (pair, pair[::-1]):
            if now < ticks:
                one.play(now, other.player)
            one.send(*one.up.take(now))
            one.player.vitals.health = 200.0
            one.player.inventory[EquipmentSlot.MAIN_HAND] = stack("iron_sword")
            one.player.inventory[EquipmentSlot.OFF_HAND] = stack("shield")
        arena.tick()
        for one, other in (pair, pair[::-1]):
            one.hear(now, other.player)
        arena.world.forget_happenings()
        if now == ticks:  # pushes from here on are never played
            moved = sum(set_backs(each.player) for each in pair)
    hits = [each for each in arena.events(events.Damaged) if each.attacker]
    clicks, flags = sum(each.clicks for each in pair), len(pair[0].flags())
    return Counter(clicks=clicks, lost=clicks - len(hits), set_backs=moved, flags=flags)
