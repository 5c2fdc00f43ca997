/** Moves two squares one way and one square the other, over anything in between. */
public class Knight extends ChessPiece {
    public Knight(String color, int row, int col) {
        super(color);
        // TODO: keep the row and the column.
    }

    @Override
    public int getRow() {
        throw new UnsupportedOperationException("Write getRow");
    }

    @Override
    public int getCol() {
        throw new UnsupportedOperationException("Write getCol");
    }

    @Override
    public boolean isValidMove(int row, int col) {
        throw new UnsupportedOperationException("Write isValidMove");
    }
}
