"""Where the generated players are to each other, worked out for all of them once a tick."""

import numpy as np

WIDTH, HEIGHT = 0.6, 1.8
PUSH, LEAST_GAP = 0.05, 0.01  # vanilla's, between two who overlap
MOST_PUSH = 0.1  # or the heap on a lobby's spawn point would fling its edge away
ARENAS_APART = 4096


class Neighbours:
    """Rows and columns are indexes of `players`. The dead and the frozen are left out."""

    def __init__(self, players):
        self.players = [each for each in players if each.is_free]
        self.rows = {each.id: row for row, each in enumerate(self.players)}
        places = [each.place + ARENAS_APART * each.arena for each in self.players]
        self._places = np.array(places, complex)

    def offsets_from(self, player):
        """To each of `players`, east and south."""
        return self._places - (player.place + ARENAS_APART * player.arena)

    def nearest(self, player, within):
        distances = abs(self.offsets_from(player))
        if player.id not in self.rows:
            return None
        distances[self.rows[player.id]] = np.inf
        row = distances.argmin()
        return self.players[row] if distances[row] < within else None

    def pushes(self):
        """Each player who overlaps others, with the speed that they add."""
        order = self._places.real.argsort()
        places = self._places[order]
        # Sorted from west to east, each can only overlap the next few.
        counts = np.searchsorted(places.real, places.real + WIDTH) - np.arange(len(places)) - 1
        west = np.repeat(np.arange(len(places)), counts)
        east = west + 1 + np.arange(len(west)) - np.repeat(counts.cumsum() - counts, counts)
        offsets = places[east] - places[west]
        gaps = np.maximum(offsets.real, abs(offsets.imag))
        ys = np.array([each.y for each in self.players])[order]
        overlap = (gaps >= LEAST_GAP) & (gaps < WIDTH) & (abs(ys[east] - ys[west]) < HEIGHT)
        each = PUSH * offsets[overlap] / np.sqrt(gaps[overlap])
        sums = np.zeros(len(places), complex)
        np.add.at(sums, order[east[overlap]], each)
        np.subtract.at(sums, order[west[overlap]], each)
        sums *= MOST_PUSH / np.maximum(abs(sums), MOST_PUSH)
        return [(self.players[row], complex(sums[row])) for row in sums.nonzero()[0].tolist()]
