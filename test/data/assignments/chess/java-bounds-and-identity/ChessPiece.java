import java.util.*;

abstract class ChessPiece {
    public static List<ChessPiece> masterList = new LinkedList<>();
    protected String color;

    ChessPiece(String color) {
        this.color = color;
        masterList.add(0, this);
    }

    String getColor() { return color; }
    abstract int getRow();
    abstract int getCol();
    abstract boolean isValidMove(int row, int col);

    static ChessPiece isOccupied(int row, int col) {
        ChessPiece[][] board = new ChessPiece[8][8];
        masterList.forEach(p -> board[p.getRow()][p.getCol()] = p);
        return board[row][col];
    }
}
