"""What a generated player does on each tick. It knows only the chests: the ground must be level.

Places and speeds on the ground are complex numbers, of blocks east and south.
"""

import cmath
import math
import struct
from random import Random

from hungergames.maps.flat import flat
from hungergames.protocol.wire import block_pos, varint

# Vanilla's physics, in blocks and ticks.
GROUND_THRUST, GROUND_DRAG, AIR_THRUST, AIR_DRAG = 0.098, 0.546, 0.0196, 0.91
JUMP, LEAP, GRAVITY, FALL_DRAG = 0.42, 0.2, 0.08, 0.98
SPRINTING, DRAWING, AFTER_SPRINT_HIT = 1.3, 0.2, 0.6
RESTING = 0.003
FOOD_TO_SPRINT = 7
REMINDER_TICKS = 20  # one who stands still sends their position this often
FORWARD_KEY, JUMP_KEY, SPRINT_KEY = 0x01, 0x10, 0x40

JUMP_CHANCE, SWERVE_CHANCE = 1 / 40, 1 / 40
RADII = 5.5, 20.0  # of the ring that they run in, which is clear of the chests at the centre
CHESTS = flat(16).chests
CHEST_HEIGHT = 14 / 16
TOUCHING = 0.3 - 1 / 16  # from a player's middle to the block of a chest that they touch

CYCLE_TICKS = 100  # of a fight: three blows, a shot, then a chest or two more blows
SWORD, BOW = 0, 1
ARMOR = range(5, 9)
REACH, CHEST_REACH = 3.0, 4.5
SHIFT_CLICK = 1

_POSITION_AND_ROTATION, _ROTATION = struct.Struct(">dddff?").pack, struct.Struct(">ff?").pack


class Player:
    def __init__(self, client):
        self.id = self.center = self.window = self._foe = None
        self.is_frozen = False
        self.food = 20
        self.facing = 1j
        self._client, self._send = client, client.send
        self._random = random = Random(client.name)
        self._ticks = random.randrange(CYCLE_TICKS)
        self._way, self._radius = random.choice((-1, 1)), random.uniform(*RADII)
        self.respawn()
        self.teleport(0.0, 0.0, 0.0, is_set_back=False)

    @property
    def is_free(self):
        return self._client.is_loaded and not (self.is_dead or self.is_frozen)

    @property
    def yaw(self):
        return math.degrees(cmath.phase(self.facing)) - 90

    def respawn(self):
        self.is_dead = self.is_in_round = self._is_drawing = self._is_sprinting = False
        self.window, self._keys, self.sheds_armor = None, 0, False
        self.arena = 0  # those with the same number see each other

    def freeze(self, is_frozen):
        self.is_frozen = is_frozen
        self.is_in_round |= is_frozen  # a round begins with a countdown

    def teleport(self, x, y, z, is_set_back):
        self.place, self.y, self.speed, self._rise = complex(x, z), y, 0j, 0.0
        if not is_set_back:
            self._floor = y
        self._is_on_ground = y == self._ground()

    def push(self, east, up, south):
        self.speed, self._rise = complex(east, south), up

    def tick(self, swarm):
        """Packets are in vanilla's order: clicks, keys, sprinting, then the move."""
        self._ticks += 1
        self._foe = None
        if swarm.chests and self.is_in_round and self.is_free:
            self._fight(swarm)
        if swarm.is_running and not self.is_frozen:
            self._steer(self.center or swarm.center)
            keys = FORWARD_KEY if self._is_drawing else FORWARD_KEY | SPRINT_KEY
            if self._random.random() < JUMP_CHANCE:
                keys |= JUMP_KEY
        else:
            self.facing *= cmath.rect(1, math.radians(3))
            keys = 0
        self._press(keys)
        self._move(keys)

    def _steer(self, center):
        """Round the centre, swerving to another radius now and then, or at whom it has just hit."""
        if self._random.random() < SWERVE_CHANCE:
            self._radius = self._random.uniform(*RADII)
        if self._foe:
            self.facing = cmath.rect(1, cmath.phase(self._foe.place - self.place))
            return
        radius, bearing = cmath.polar(self.place - center)
        outwards = min(max(self._radius - radius, -1), 1)
        self.facing = cmath.rect(1, bearing + self._way * math.acos(outwards))

    def _press(self, keys):
        if keys != self._keys:
            self._keys = keys
            self._send("player_input", bytes([keys]))
        is_sprinting = bool(keys & SPRINT_KEY) and self.food >= FOOD_TO_SPRINT
        if is_sprinting != self._is_sprinting:
            self._is_sprinting = is_sprinting
            action = self._client.dialect.start_sprinting + (not is_sprinting)
            self._send("player_command", varint(self.id), varint(action), varint(0))

    def _move(self, keys):
        before, was_on_ground = (self.place, self.y), self._is_on_ground
        thrust, drag = (GROUND_THRUST, GROUND_DRAG) if was_on_ground else (AIR_THRUST, AIR_DRAG)
        if keys & FORWARD_KEY:
            thrust *= SPRINTING if self._is_sprinting else DRAWING if self._is_drawing else 1
            if keys & JUMP_KEY and was_on_ground:
                self._rise = max(self._rise, JUMP)
                thrust += LEAP * self._is_sprinting
            self.speed += thrust * self.facing
        elif abs(self.speed) < RESTING:
            self.speed = 0j
        ground = self._ground()
        self.y = max(self.y + self._rise, ground)
        self._is_on_ground = is_on_ground = self.y == ground
        self._rise = ((0.0 if is_on_ground else self._rise) - GRAVITY) * FALL_DRAG
        if self.y < self._floor + CHEST_HEIGHT and self._is_among_chests(self.place + self.speed):
            self._stop_at_chests()
        self.place = place = self.place + self.speed
        self.speed *= drag
        if (place, self.y) != before or self._ticks % REMINDER_TICKS == 0:
            move = _POSITION_AND_ROTATION(place.real, self.y, place.imag, self.yaw, 0, is_on_ground)
            self._send("move_player_pos_rot", move)
            self._client.counts["moves_made"] += 1
        else:
            self._send("move_player_rot", _ROTATION(self.yaw, 0, is_on_ground))

    def _ground(self):
        is_over_chest = self._is_among_chests(self.place) and _meets_chest(self.place)
        return self._floor + CHEST_HEIGHT * is_over_chest

    def _is_among_chests(self, place):
        return self.is_in_round and abs(place) < RADII[0] + 1

    def _stop_at_chests(self):
        east, south = self.speed.real, self.speed.imag * 1j
        if _meets_chest(self.place + east):
            east = 0
        if _meets_chest(self.place + east + south):
            south = 0j
        self.speed = east + south

    def _fight(self, swarm):
        match self._ticks % CYCLE_TICKS:
            case 0 | 13 | 26 | 78 | 91 if self.window is None:
                self._strike(swarm.neighbours().nearest(self, REACH))
            case 40:
                self._is_drawing = True
                self._send("set_carried_item", struct.pack(">h", BOW))
                self._send("use_item", b"\0", varint(self._ticks), struct.pack(">ff", self.yaw, 0))
            case 61 if self._is_drawing:
                self._is_drawing = False
                self._send("player_action", varint(self._client.dialect.release_use), bytes(10))
            case 62:
                self._send("set_carried_item", struct.pack(">h", SWORD))
            case 70:
                self._open_chest(swarm.chests)
            case 76 | 80 | 84 if self.window:
                self._shift_click(self.window, self._random.randrange(27))
            case 88 if self.window:
                self._send("container_close", varint(self.window))
                self.window = None
            case 95 if self.sheds_armor:
                self.sheds_armor = False
                for slot in ARMOR:
                    self._shift_click(0, slot)

    def _strike(self, victim):
        dialect = self._client.dialect
        if victim:
            self._foe = victim
            if dialect.has("attack"):
                self._send("attack", varint(victim.id))
            else:
                self._send("interact", varint(victim.id), b"\x01\x00")
            if self._is_sprinting:
                self.speed *= AFTER_SPRINT_HIT
        self._send(*(("punch",) if dialect.has("punch") else ("swing", b"\0")))

    def _open_chest(self, chests):
        here = self.place.real, self.y, self.place.imag
        chest = min(chests, key=lambda each: math.dist(each.floor, here))
        if math.dist(chest.floor, here) < CHEST_REACH:
            top = block_pos(chest) + varint(1) + struct.pack(">fff??", 0.5, 0.9, 0.5, False, False)
            self._send("use_item_on", b"\0", top, varint(self._ticks))
            if self._client.dialect.has("swing"):
                self._send("swing", b"\0")

    def _shift_click(self, window, slot):
        what = struct.pack(">hbb", slot, 0, SHIFT_CLICK)
        self._send("container_click", varint(window), varint(0), what, b"\0\0")


_CHEST_CELLS = {(each.x, each.z) for each in CHESTS}


def _meets_chest(place):
    axes = place.real, place.imag
    xs, zs = ((math.floor(each - TOUCHING), math.floor(each + TOUCHING)) for each in axes)
    return any((x, z) in _CHEST_CELLS for x in xs for z in zs)
