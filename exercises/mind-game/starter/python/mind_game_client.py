"""Plays the mind game at the keyboard, until it is over or the input ends."""

import sys
from collections.abc import Iterator

from board import Board
from fixd_len_string_list import FixdLenStringList

SIDE = 4
WORDS = ["cat", "dog", "pig", "eel", "pet", "net", "ted", "car"]


def main() -> None:
    words = FixdLenStringList(3)
    for word in WORDS:
        words.add_string(word)
    board = Board(SIDE, words)
    board.print_board()

    positions = read_positions()
    while not board.all_tiles_up():
        print("Choose positions:", end="", flush=True)
        a, b = next(positions, None), next(positions, None)
        if a is None or b is None:
            print()
            return
        play_turn(board, a, b)


def read_positions() -> Iterator[int]:
    """Yields the numbers that are typed. A word that is no number is off the board."""
    for line in sys.stdin:
        for word in line.split():
            yield int(word) if word.isdecimal() else -1


def play_turn(board: Board, a: int, b: int) -> None:
    first, second = board.pick_tile(a), board.pick_tile(b)
    if not first or not second or a == b or first.is_face_up() or second.is_face_up():
        print("Invalid Selection!")
        return
    print(f"{first.get_image()} , {second.get_image()}")
    print()
    board.check_match(a, b)
    board.print_board()


if __name__ == "__main__":
    main()
