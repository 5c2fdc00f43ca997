from chess_piece import *


def on_board(row, col):
    return row in range(8) and col in range(8)


class Rook(ChessPiece):
    def __init__(self, color, row, col):
        ChessPiece.__init__(self, color)
        self.row, self.col = row, col

    def get_row(self):
        return self.row

    def get_col(self):
        return self.col

    def is_valid_move(self, row, col):
        def within(value, one, other):
            return min(one, other) <= value <= max(one, other)

        if not on_board(row, col) or (row == self.row) == (col == self.col):
            return False
        for piece in ChessPiece.master_list:
            r, c = piece.get_row(), piece.get_col()
            if piece is not self and within(r, row, self.row) and within(c, col, self.col):
                if (r, c) != (row, col) or piece.color == self.color:
                    return False
        return True


print("Pieces so far:", len(Rook.master_list))
if __name__ == "__main__":
    print(Rook("White", 3, 3).is_valid_move(3, 7))
