"""Sets up the two sample positions, and prints where the rook and the knight may go."""

from chess_piece import ChessPiece
from knight import Knight
from rook import Rook

# fmt: off
ROOK_SQUARES = [
    (6, 6), (6, 5), (6, 3), (6, 2), (6, 1), (7, 1),
    (1, 4), (2, 4), (3, 4), (4, 4), (8, 4), (7, 4),
]
KNIGHT_SQUARES = [
    (6, 3), (6, 1), (2, 3), (2, 1), (5, 4), (3, 4), (5, 0), (3, 0), (3, 3), (6, 4),
]
# fmt: on


def print_moves(piece: ChessPiece, squares: list[tuple[int, int]]) -> None:
    print("row,col,returns")
    for row, col in squares:
        # The sample tables spell booleans in lower case.
        print(f"{row},{col},{str(piece.is_valid_move(row, col)).lower()}")


def main() -> None:
    rook = Rook("Black", 6, 4)
    Knight("White", 4, 2)
    Knight("Black", 6, 2)
    Rook("Black", 2, 4)
    print_moves(rook, ROOK_SQUARES)

    print()
    ChessPiece.master_list.clear()

    Rook("Black", 6, 4)
    knight = Knight("White", 4, 2)
    Knight("Black", 6, 3)
    Rook("White", 2, 3)
    print_moves(knight, KNIGHT_SQUARES)


if __name__ == "__main__":
    main()
