/** Moves two squares one way and one square the other, over anything in between. */
public class Knight extends ChessPiece {
    private final int row;
    private final int col;

    public Knight(String color, int row, int col) {
        super(color);
        this.row = row;
        this.col = col;
    }

    @Override
    public int getRow() {
        return row;
    }

    @Override
    public int getCol() {
        return col;
    }

    @Override
    public boolean isValidMove(int toRow, int toCol) {
        if (Math.abs(toRow - row) * Math.abs(toCol - col) != 2) {
            return false;
        }
        return mayLandOn(isOccupied(toRow, toCol));
    }

    private boolean mayLandOn(ChessPiece target) {
        return target == null || !target.getColor().equals(getColor());
    }
}
