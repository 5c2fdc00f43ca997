from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar


class ChessPiece(ABC):
    """A piece on the one board, whose rows and columns count from 0 to 7."""

    # Every piece that has been made.
    master_list: ClassVar[list[ChessPiece]] = []

    def __init__(self, color: str) -> None:
        self._color = color
        ChessPiece.master_list.append(self)

    @staticmethod
    def is_occupied(row: int, col: int) -> ChessPiece | None:
        """Returns the piece on that square, or None."""
        for piece in ChessPiece.master_list:
            if piece.get_row() == col and piece.get_col() == row:
                return piece
        return None

    def get_color(self) -> str:
        return self._color

    @abstractmethod
    def get_row(self) -> int: ...

    @abstractmethod
    def get_col(self) -> int: ...

    @abstractmethod
    def is_valid_move(self, row: int, col: int) -> bool:
        """Returns whether this piece could move to that square. Nothing moves."""
