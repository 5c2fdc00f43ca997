class Knight extends ChessPiece {
    static final int[][] JUMPS = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
    int r, c;

    Knight(String color, int r, int c) { super(color); this.r = r; this.c = c; }

    int getRow() { return r; }
    int getCol() { return c; }

    boolean isValidMove(int row, int col) {
        if (row < 0 || row > 7 || col < 0 || col > 7) return false;
        for (int[] jump : JUMPS)
            if (r + jump[0] == row && c + jump[1] == col)
                return isOccupied(row, col) == null || isOccupied(row, col).getColor() != color;
        return false;
    }
}
