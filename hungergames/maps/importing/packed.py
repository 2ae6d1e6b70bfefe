"""Small numbers that are packed into bytes or longs, lowest bits first."""

import numpy as np
from numpy.typing import NDArray

from hungergames.maps.importing.nbt import Damaged


def padded(longs: NDArray[np.uint64], bits: int, count: int) -> NDArray[np.intp]:
    """No value straddles two longs."""
    per_long = 64 // bits
    if len(longs) != -(-count // per_long):
        raise Damaged("a section has the wrong number of blocks")
    shifts = np.arange(0, per_long * bits, bits, dtype=np.uint64)
    values = longs.astype(np.uint64)[:, None] >> shifts & np.uint64((1 << bits) - 1)
    return values.ravel()[:count].astype(np.intp)


def tight(longs: NDArray[np.uint64], bits: int, start: int, count: int) -> NDArray[np.uint16]:
    """So many values from the one at `start`. A value may straddle two longs."""
    first, skipped = divmod(start * bits, 64)
    own = longs[first : first + count * bits // 64 + 2].astype("<u8")
    stream = np.unpackbits(own.view(np.uint8), bitorder="little")[skipped:][: count * bits]
    values: NDArray[np.uint16] = stream.reshape(-1, bits) @ (1 << np.arange(bits, dtype=np.uint16))
    return values


def nibbles(data: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Two values to a byte."""
    return np.stack([data & 15, data >> 4], axis=-1).ravel()
