import itertools
import random

from tile import Tile


class Board:
    """Reads the list until it runs out, leaves it whole, and refuses the moves left open."""

    def __init__(self, n, source):
        words = []
        try:
            for x in itertools.count():
                words.append(source.get_string(x))
        except IndexError:
            pass
        self.n, self.width, self.matched = n, len(words[0]) + 3, set()
        tiles = [Tile(word) for word in random.sample(words, n * n // 2) for _ in "ab"]
        for i in range(len(tiles) - 1, 0, -1):
            j = random.randrange(i)
            tiles[i], tiles[j] = tiles[j], tiles[i]
        self.tiles = dict(enumerate(tiles))

    def pick_tile(self, pos):
        return self.tiles.get(pos)

    def look_at_tile(self, p):
        if p in self.matched:
            raise ValueError("already matched")
        self.tiles[p].turn_face_up()

    def check_match(self, a, b):
        if a == b or {a, b} & self.matched:
            raise ValueError("choose two unmatched tiles")
        self.tiles[a].up = self.tiles[b].up = self.tiles[a] == self.tiles[b]
        if self.tiles[a].up:
            self.matched |= {a, b}

    def all_tiles_up(self):
        return len(self.matched) == len(self.tiles)

    def print_board(self):
        for p, tile in self.tiles.items():
            print(f"{tile.show_face() or p:>{self.width}}", end="" if (p + 1) % self.n else "\n")
