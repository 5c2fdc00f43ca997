from __future__ import annotations

import random

from fixd_len_string_list import FixdLenStringList
from tile import Tile

CELL_PADDING = 3


class Board:
    """An n by n board, stored row by row. Every image lies on exactly two tiles."""

    def __init__(self, n: int, words: FixdLenStringList) -> None:
        """Takes n * n / 2 images out of the list, which must have enough."""
        self._side = n
        self._cell_width = words.get_string_length() + CELL_PADDING
        self._matched_images: set[str] = set()
        images = [words.remove_random_string() for _ in range(n * n // 2)]
        self._tiles = [Tile(image) for image in images * 2]
        random.shuffle(self._tiles)

    def pick_tile(self, pos: int) -> Tile | None:
        """Returns None for a position off the board."""
        return self._tiles[pos] if 0 <= pos < len(self._tiles) else None

    def look_at_tile(self, p: int) -> None:
        self._tiles[p].turn_face_up()

    def check_match(self, a: int, b: int) -> None:
        """A tile does not match itself, and a pair found earlier stays face up."""
        first, second = self._tiles[a], self._tiles[b]
        if a != b and first == second:
            self._matched_images.add(first.get_image())
        self._settle(first)
        self._settle(second)

    def all_tiles_up(self) -> bool:
        return all(tile.is_face_up() for tile in self._tiles)

    def print_board(self) -> None:
        cells = [
            tile.show_face() if tile.is_face_up() else str(pos)
            for pos, tile in enumerate(self._tiles)
        ]
        for start in range(0, len(cells), self._side):
            row = cells[start : start + self._side]
            print("".join(cell.rjust(self._cell_width) for cell in row))

    def _settle(self, tile: Tile) -> None:
        if tile.get_image() in self._matched_images:
            tile.turn_face_up()
        else:
            tile.turn_face_down()
