/** Moves along a row or a column, over empty squares only. */
public class Rook extends ChessPiece {
    public Rook(String color, int row, int col) {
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
