from __future__ import annotations

from fixd_len_string_list import FixdLenStringList
from tile import Tile


class Board:
    """An n by n board, stored row by row. Every image lies on exactly two tiles."""

    def __init__(self, n: int, words: FixdLenStringList) -> None:
        """Draws n * n / 2 random images, makes two tiles of each, and shuffles."""

    def pick_tile(self, pos: int) -> Tile | None:
        """Returns the tile at pos, or None when pos is off the board."""
        raise NotImplementedError("pick_tile is not written yet")

    def look_at_tile(self, p: int) -> None:
        """Turns the tile at p face up."""
        raise NotImplementedError("look_at_tile is not written yet")

    def check_match(self, a: int, b: int) -> None:
        """Leaves both tiles face up if their images are equal, else both face down."""
        raise NotImplementedError("check_match is not written yet")

    def all_tiles_up(self) -> bool:
        """Returns whether the game is over."""
        raise NotImplementedError("all_tiles_up is not written yet")

    def print_board(self) -> None:
        """Prints n rows: a face-up tile as its image, any other as its position."""
        raise NotImplementedError("print_board is not written yet")
