title: The mind game
main: [MindGame, MindGameClient]
languages:
  java:
    files: [Tile.java, Board.java, FixdLenStringList.java]
    optional: [MindGame.java, MindGameClient.java]
  typescript:
    files: [Tile.ts, Board.ts, FixdLenStringList.ts]
    optional: [MindGame.ts, MindGameClient.ts]
  python:
    files: [tile.py, board.py, fixd_len_string_list.py]
    optional: [mind_game.py, mind_game_client.py]
