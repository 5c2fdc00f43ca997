/** Moves along a row or a column, over empty squares only. */
public class Rook extends ChessPiece {
    private final int row;
    private final int col;

    public Rook(String color, int row, int col) {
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
        if (toRow != row && toCol != col) {
            return false;
        }
        int rowStep = Integer.signum(toRow - row);
        int colStep = Integer.signum(toCol - col);
        int distance = Math.abs(toRow - row) + Math.abs(toCol - col);
        for (int step = 1; step < distance; step++) {
            if (isOccupied(row + step * rowStep, col + step * colStep) != null) {
                return false;
            }
        }
        ChessPiece target = isOccupied(toRow, toCol);
        return target == null || !target.getColor().equals(getColor());
    }
}
