"""The clients in one level, and the packets that go to many of them at once.

A crowd is sent millions of packets a second, which is too many to queue one by one. So each is
noted once, with the group that it is for, and a client's share is picked out in one call.
"""

from collections.abc import Callable, Iterator
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import Vec3
from hungergames.protocol.encoder import Encoder
from hungergames.view.watcher import Watcher

Group = int  # a set of an audience's watchers: the sum of their `bit`s
NOBODY: Group = 0
CROWD = 64  # watchers. With fewer, sending less to the far ones saves too few bytes to pay
NOWHERE = Vec3(0.0, 1e5, 0.0)  # the place of a bit that is not in use


class Audience:
    def __init__(self) -> None:
        self.watchers: list[Watcher | None] = []  # in the order of their bits
        self.bits: dict[int, Group] = {}  # by their player's entity id
        self.staying = NOBODY  # all but those who are on the way to another level
        self._versions: dict[Encoder, Group] = {}
        self._groups: list[Group] = []
        self._queues: list[tuple[Encoder, Group, list[bytes]]] = []  # frames, one for each group
        self._places: NDArray[np.float64] | None = None

    def add(self, watcher: Watcher) -> None:
        if None not in self.watchers:
            self.watchers.append(None)
        index = self.watchers.index(None)
        self.watchers[index] = watcher
        watcher.bit = self.bits[watcher.player.id] = 1 << index
        self.staying |= watcher.bit
        self._set_version(watcher.wire, self._versions.get(watcher.wire, NOBODY) | watcher.bit)

    def remove(self, watcher: Watcher) -> None:
        self.watchers[watcher.bit.bit_length() - 1] = None
        del self.bits[watcher.player.id]
        self.staying &= ~watcher.bit
        self._set_version(watcher.wire, self._versions[watcher.wire] & ~watcher.bit)

    def members(self, group: Group) -> Iterator[Watcher]:
        return filter(None, compress(self.watchers, map(int, reversed(f"{group:b}"))))

    def where(self, group: Group, test: Callable[[Watcher], object]) -> Group:
        return sum(each.bit for each in self.members(group) if test(each))

    @property
    def places(self) -> NDArray[np.float64]:
        """For each bit, its player's x, y and z, and the sum of their squares."""
        if self._places is None:
            positions = [each.player.position if each else NOWHERE for each in self.watchers]
            points = np.fromiter(chain.from_iterable(positions), np.float64).reshape(-1, 3)
            self._places = np.concatenate((points, (points * points).sum(1)[:, None]), axis=1)
        return self._places

    def within(self, reach: float, point: Vec3) -> Group:
        x, y, z = point
        squares = self.places.dot((-2 * x, -2 * y, -2 * z, 1.0))
        return as_group(squares < reach * reach - x * x - y * y - z * z)

    def nearest(self, count: int, least: float, spots: list[tuple[Vec3, float]]) -> list[Group]:
        """For each point, so many of those within its reach, and all nearer than `least`."""
        rows = np.array([(*point, reach) for point, reach in spots])
        points, reaches, places = rows[:, :3], rows[:, 3:], self.places
        squares = (points * points).sum(1)[:, None] - 2 * points.dot(places[:, :3].T) + places[:, 3]
        limits = np.maximum(np.partition(squares, count)[:, count, None], least * least)
        return as_groups(squares < np.minimum(limits, reaches * reaches))

    def send(self, group: Group, encode: Callable[[Encoder], bytes]) -> None:
        """Encodes it now, once for each version. Nobody may come or go until `flush`."""
        if group:
            try:
                for wire, users, frames in self._queues:
                    frames.append(encode(wire) if group & users else b"")
            except Exception:
                for _, _, frames in self._queues:
                    del frames[len(self._groups) :]
                raise
            self._groups.append(group)

    def flush(self) -> None:
        self._places = None
        if not (count := len(self._groups)):
            return
        width = (len(self.watchers) + 7) // 8
        packed = b"".join([group.to_bytes(width, "little") for group in self._groups])
        by_packet = np.frombuffer(packed, np.uint8).reshape(count, width)
        # For each watcher in turn, a byte for each packet: 1 if it is for them.
        wanted = np.unpackbits(by_packet, axis=1, bitorder="little").T.tobytes()
        queues, start = {wire: frames for wire, _, frames in self._queues}, 0
        for watcher in self.watchers:
            row, start = wanted[start : start + count], start + count
            if watcher and (own := b"".join(compress(queues[watcher.wire], row))):
                watcher.send(own)
        self._groups.clear()
        for frames in queues.values():
            frames.clear()

    def _set_version(self, wire: Encoder, users: Group) -> None:
        self._versions[wire] = users
        self._queues = [(each, group, []) for each, group in self._versions.items() if group]


def as_group(is_member: NDArray[np.bool_]) -> Group:
    return int.from_bytes(np.packbits(is_member, bitorder="little").tobytes(), "little")


def as_groups(rows: NDArray[np.bool_]) -> list[Group]:
    packed = np.packbits(rows, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
