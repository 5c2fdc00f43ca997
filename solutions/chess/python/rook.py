from chess_piece import ChessPiece


class Rook(ChessPiece):
    """Moves along a row or a column, over empty squares only."""

    def __init__(self, color: str, row: int, col: int) -> None:
        super().__init__(color)
        self._row = row
        self._col = col

    def get_row(self) -> int:
        return self._row

    def get_col(self) -> int:
        return self._col

    def is_valid_move(self, row: int, col: int) -> bool:
        if row == self._row:
            low, high = sorted((col, self._col))
            between = [(row, passed) for passed in range(low + 1, high)]
        elif col == self._col:
            low, high = sorted((row, self._row))
            between = [(passed, col) for passed in range(low + 1, high)]
        else:
            return False
        if any(self.is_occupied(*square) for square in between):
            return False
        target = self.is_occupied(row, col)
        return target is None or target.get_color() != self.get_color()
