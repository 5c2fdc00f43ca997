import chess_piece


class Knight(chess_piece.ChessPiece):
    def __init__(self, color, row, col):
        self.square = (row, col)
        super().__init__(color)

    def get_row(self):
        return self.square[0]

    def get_col(self):
        return self.square[1]

    def is_valid_move(self, row, col):
        other = Knight.is_occupied(row, col)
        shape = {abs(row - self.get_row()), abs(col - self.get_col())}
        return shape == {1, 2} and (not other or other.color is not self.color)
