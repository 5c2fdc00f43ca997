from chess_piece import ChessPiece


class Knight(ChessPiece):
    """Moves two squares one way and one square the other, over anything in between."""

    def __init__(self, color: str, row: int, col: int) -> None:
        super().__init__(color)
        self._row = row
        self._col = col

    def get_row(self) -> int:
        return self._row

    def get_col(self) -> int:
        return self._col

    def is_valid_move(self, row: int, col: int) -> bool:
        if abs(row - self._row) * abs(col - self._col) != 2:
            return False
        target = self.is_occupied(row, col)
        return target is None or target.get_color() != self.get_color()
