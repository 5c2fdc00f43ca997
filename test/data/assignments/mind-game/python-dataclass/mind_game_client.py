from board import Board
from fixd_len_string_list import FixdLenStringList

words = FixdLenStringList(3)
words.add_string("cat")
words.add_string("pig")
board = Board(2, words)
board.print_board()
while not board.all_tiles_up():
    a, b = map(int, input("Choose positions:").split())
    if board.pick_tile(a) is None or board.pick_tile(b) is None:
        print("Invalid Selection!")
        board.print_board()
        continue
    print(board.pick_tile(a).get_image(), ",", board.pick_tile(b).get_image(), end="\n\n")
    board.check_match(a, b)
    board.print_board()
