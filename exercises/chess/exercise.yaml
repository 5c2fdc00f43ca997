title: Chess pieces
languages:
  java: { files: [ChessPiece.java, Knight.java, Rook.java] }
  typescript: { files: [ChessPiece.ts, Knight.ts, Rook.ts] }
  python: { files: [chess_piece.py, knight.py, rook.py] }
main: ChessRunner
