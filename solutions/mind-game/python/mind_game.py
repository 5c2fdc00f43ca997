import sys
from collections.abc import Iterator

from board import Board
from fixd_len_string_list import FixdLenStringList

SIDE = 4
WORDS = ["cat", "dog", "pig", "eel", "pet", "net", "ted", "car"]


class MindGame:
    """One game. Unlike the supplied client, it turns tiles up before it checks them."""

    def __init__(self) -> None:
        words = FixdLenStringList(3)
        for word in WORDS:
            words.add_string(word)
        self._board = Board(SIDE, words)

    def play(self, positions: Iterator[int]) -> None:
        """Plays until the game is over or the input ends."""
        self._board.print_board()
        while not self._board.all_tiles_up():
            print("Choose positions:", end="", flush=True)
            a, b = next(positions, None), next(positions, None)
            if a is None or b is None:
                print()
                return
            self._play_turn(a, b)

    def _play_turn(self, a: int, b: int) -> None:
        one, two = self._board.pick_tile(a), self._board.pick_tile(b)
        if not one or not two or a == b or one.is_face_up() or two.is_face_up():
            print("Invalid Selection!")
            return
        self._board.look_at_tile(a)
        self._board.look_at_tile(b)
        print(f"{one.show_face()} , {two.show_face()}")
        print()
        self._board.check_match(a, b)
        self._board.print_board()


def read_positions() -> Iterator[int]:
    """Yields the numbers that are typed. A word that is no number is off the board."""
    for line in sys.stdin:
        for word in line.split():
            yield int(word) if word.isdecimal() else -1


if __name__ == "__main__":
    MindGame().play(read_positions())
