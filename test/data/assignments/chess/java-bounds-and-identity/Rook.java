class Rook extends ChessPiece {
    int r, c;

    Rook(String color, int r, int c) { super(color); this.r = r; this.c = c; }

    int getRow() { return r; }
    int getCol() { return c; }
    String getColor() { return color; }

    // Never returns for its own square, and throws for a square off the board.
    boolean isValidMove(int row, int col) {
        ChessPiece there = isOccupied(row, col);
        while (there == this) {}
        if (there != null && there.getColor() == (color == "Black" ? "Black" : "White")) return false;
        if (row == r) {
            for (int i = c + (col > c ? 1 : -1); i != col; i += col > c ? 1 : -1)
                if (isOccupied(r, i) != null) return false;
            return true;
        }
        for (int i = r + (row > r ? 1 : -1); i != row; i += row > r ? 1 : -1)
            if (isOccupied(i, c) != null) return false;
        return col == c;
    }
}
