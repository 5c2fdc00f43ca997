import java.util.ArrayList;

/** A piece on the one board, whose rows and columns count from 0 to 7. */
public abstract class ChessPiece {
    /** Every piece that has been made. */
    public static ArrayList<ChessPiece> masterList = new ArrayList<>();

    private final String color;

    public ChessPiece(String color) {
        this.color = color;
        masterList.add(this);
    }

    /** Returns the piece on that square, or null. */
    public static ChessPiece isOccupied(int row, int col) {
        for (ChessPiece piece : masterList) {
            if (piece.getRow() == row && piece.getCol() == col) {
                return piece;
            }
        }
        return null;
    }

    public String getColor() {
        return color;
    }

    public abstract int getRow();

    public abstract int getCol();

    /** Returns whether this piece could move to that square. Nothing moves. */
    public abstract boolean isValidMove(int row, int col);
}
