/** Sets up the two sample positions, and prints where the rook and the knight may go. */
public class ChessRunner {
    private static final int[][] ROOK_SQUARES = {
        {6, 6}, {6, 5}, {6, 3}, {6, 2}, {6, 1}, {7, 1}, {1, 4}, {2, 4}, {3, 4}, {4, 4}, {8, 4}, {7, 4},
    };
    private static final int[][] KNIGHT_SQUARES = {
        {6, 3}, {6, 1}, {2, 3}, {2, 1}, {5, 4}, {3, 4}, {5, 0}, {3, 0}, {3, 3}, {6, 4},
    };

    public static void main(String[] args) {
        ChessPiece rook = new Rook("Black", 6, 4);
        new Knight("White", 4, 2);
        new Knight("Black", 6, 2);
        new Rook("Black", 2, 4);
        printMoves(rook, ROOK_SQUARES);

        System.out.println();
        ChessPiece.masterList.clear();

        new Rook("Black", 6, 4);
        ChessPiece knight = new Knight("White", 4, 2);
        new Knight("Black", 6, 3);
        new Rook("White", 2, 3);
        printMoves(knight, KNIGHT_SQUARES);
    }

    private static void printMoves(ChessPiece piece, int[][] squares) {
        System.out.println("row,col,returns");
        for (int[] square : squares) {
            int row = square[0];
            int col = square[1];
            System.out.println(row + "," + col + "," + piece.isValidMove(row, col));
        }
    }
}
