from chess_piece import ChessPiece


class Rook(ChessPiece):
    """Moves along a row or a column, over empty squares only."""

    def __init__(self, color: str, row: int, col: int) -> None:
        super().__init__(color)
        # TODO: keep the row and the column.

    def get_row(self) -> int:
        raise NotImplementedError("Write get_row")

    def get_col(self) -> int:
        raise NotImplementedError("Write get_col")

    def is_valid_move(self, row: int, col: int) -> bool:
        raise NotImplementedError("Write is_valid_move")
