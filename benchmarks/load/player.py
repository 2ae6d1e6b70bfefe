"""What a generated player does on each tick. It knows only the chests: the ground must be level."""

import math
import struct
from random import Random

from hungergames.protocol.wire import block_pos, varint

# Vanilla's sprint, in blocks and ticks.
GROUND_THRUST, GROUND_DRAG, AIR_THRUST, AIR_DRAG = 0.127, 0.546, 0.025, 0.91
JUMP, LEAP, GRAVITY, FALL_DRAG = 0.42, 0.2, 0.08, 0.98
DRAWING = 0.2
JUMP_CHANCE, SWERVE_CHANCE = 1 / 40, 1 / 40
RADII = 5.5, 20.0  # of the ring that they run in, which is clear of the chests at the centre

CYCLE_TICKS = 100  # of a fight: three blows, a shot, then a chest or two more blows
SWORD, BOW = 0, 1
ARMOR = range(5, 9)
REACH, CHEST_REACH = 3.0, 4.5
SHIFT_CLICK = 1


class Player:
    def __init__(self, client):
        self.id = self.center = self.window = self._foe = None
        self.is_frozen = self.is_dead = self.sheds_armor = self._is_drawing = False
        self._client, self._send = client, client.send
        self._random = random = Random(client.name)
        self._ticks = random.randrange(CYCLE_TICKS)
        self._way, self._radius = random.choice((-1, 1)), random.uniform(*RADII)
        self.yaw = 0.0
        self.place(0.0, 0.0, 0.0)

    def place(self, x, y, z):
        self.x, self.y, self.z = x, y, z
        self._floor, self._momentum, self._rise = y, 0.0, 0.0
        self._drift = 0j  # of a push, east and south

    def push(self, east, up, south):
        self._drift, self._rise, self._momentum = complex(east, south), up, 0.0

    def respawn(self):
        self.is_dead, self.window = False, None

    def tick(self, swarm):
        self._ticks += 1
        self._foe = None
        if swarm.chests and not (self.is_frozen or self.is_dead):
            self._fight(swarm)
        if swarm.is_running and not self.is_frozen:
            self._run(self.center or swarm.center, swarm.chests)
        else:
            self.yaw += 3
            self._send("move_player_rot", struct.pack(">ff?", self.yaw, 0, self.y == self._floor))

    def _run(self, center, chests):
        """Round the centre, swerving to another radius now and then."""
        random, was_on_ground = self._random, self.y == self._floor
        if random.random() < SWERVE_CHANCE:
            self._radius = random.uniform(*RADII)
        thrust, drag = (GROUND_THRUST, GROUND_DRAG) if was_on_ground else (AIR_THRUST, AIR_DRAG)
        stride = self._momentum + thrust * (DRAWING if self._is_drawing else 1)
        if was_on_ground and random.random() < JUMP_CHANCE and self._rise <= 0:
            self._rise, stride = JUMP, stride + LEAP
        self._momentum = stride * drag
        self.y = max(self.y + self._rise, self._floor)
        self._rise = (self._rise - GRAVITY) * FALL_DRAG if self.y > self._floor else 0.0

        east, south = self.x - center[0], self.z - center[1]
        outwards = min(max((self._radius - math.hypot(east, south)) / stride, -1), 1)
        heading = math.atan2(south, east) + self._way * math.acos(outwards)
        x = self.x + stride * math.cos(heading) + self._drift.real
        z = self.z + stride * math.sin(heading) + self._drift.imag
        is_pushed_in = chests and math.hypot(x - center[0], z - center[1]) < RADII[0]
        if not (is_pushed_in and _meets(chests, x, self.z)):
            self.x = x
        if not (is_pushed_in and _meets(chests, self.x, z)):
            self.z = z
        self._drift *= drag
        if foe := self._foe:  # it turns to whom it has just hit
            heading = math.atan2(foe.z - self.z, foe.x - self.x)
        self.yaw = math.degrees(heading) - 90
        move = struct.pack(">dddff?", self.x, self.y, self.z, self.yaw, 0, self.y == self._floor)
        self._send("move_player_pos_rot", move)
        self._client.counts["moves_made"] += 1

    def _fight(self, swarm):
        match self._ticks % CYCLE_TICKS:
            case 0 | 13 | 26 | 78 | 91 if self.window is None:
                self._strike(swarm)
            case 40:
                self._is_drawing = True
                self._send("set_carried_item", struct.pack(">h", BOW))
                self._send("use_item", b"\0", varint(self._ticks), struct.pack(">ff", self.yaw, 0))
            case 61:
                self._is_drawing = False
                release = 6 if self._client.dialect.protocol >= 777 else 5
                self._send("player_action", varint(release), bytes(10))
                self._send("set_carried_item", struct.pack(">h", SWORD))
            case 70:
                self._open_chest(swarm.chests)
            case 76 | 80 | 84 if self.window:
                self._shift_click(self.window, self._random.randrange(27))
            case 88:
                self._close_window()
            case 95 if self.sheds_armor:
                self.sheds_armor = False
                for slot in ARMOR:
                    self._shift_click(0, slot)

    def _strike(self, swarm):
        dialect, x, z = self._client.dialect, self.x, self.z
        others = (each.player for each in swarm.clients)
        near = (each for each in others if math.hypot(each.x - x, each.z - z) < REACH)
        if victim := next((each for each in near if each is not self and not each.is_dead), None):
            self._foe = victim
            if dialect.has("attack"):
                self._send("attack", varint(victim.id))
            else:
                self._send("interact", varint(victim.id), b"\x01\x00")
        self._send(*(("punch",) if dialect.has("punch") else ("swing", b"\0")))

    def _open_chest(self, chests):
        here = self.x, self.y, self.z
        chest = min(chests, key=lambda each: math.dist(each.floor, here))
        if math.dist(chest.floor, here) < CHEST_REACH:
            top = block_pos(chest) + varint(1) + struct.pack(">fff??", 0.5, 0.9, 0.5, False, False)
            self._send("use_item_on", b"\0", top, varint(self._ticks))

    def _shift_click(self, window, slot):
        what = struct.pack(">hbb", slot, 0, SHIFT_CLICK)
        self._send("container_click", varint(window), varint(0), what, b"\0\0")

    def _close_window(self):
        if self.window:
            self._send("container_close", varint(self.window))
            self.window = None


def _meets(chests, x, z):
    return any(max(abs(each.x + 0.5 - x), abs(each.z + 0.5 - z)) < 0.8 for each in chests)
