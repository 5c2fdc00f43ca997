public class ChessTest {
    static void show(ChessPiece piece) { System.out.println(piece.isValidMove(0, 0)); }
    public static void main(String[] args) { show(new Rook("White", 0, 5)); }
}
