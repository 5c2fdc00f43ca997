package game;

import java.util.*;

/** Leaves the list as it is, places tiles in random empty cells, and counts the pairs found. */
public class Board {
    private final Tile[][] grid;
    private final FixdLenStringList list;
    private final int n;
    private int pairsLeft;

    public Board(int n, FixdLenStringList list) {
        this.n = n;
        this.list = list;
        grid = new Tile[n][n];
        Random random = new Random(System.currentTimeMillis());
        Set<String> used = new HashSet<>();
        while (pairsLeft < n * n / 2) {
            String word = list.getString(random.nextInt(list.size()));
            if (!used.add(word)) continue;
            System.out.println("drew " + word);
            pairsLeft++;
            for (int placed = 0; placed < 2; ) {
                int r = random.nextInt(n), c = random.nextInt(n);
                if (grid[r][c] == null) {
                    grid[r][c] = new Tile(word);
                    placed++;
                }
            }
        }
    }

    public Tile pickTile(int pos) {
        System.out.println("pickTile " + pos);
        return pos < 0 || pos >= n * n ? null : grid[pos / n][pos % n];
    }

    public void lookAtTile(int p) { pickTile(p).turnFaceUp(); }

    public boolean checkMatch(int a, int b) {
        System.out.println(a + " , " + b);
        boolean same = pickTile(a).equals(pickTile(b));
        pickTile(a).faceUp = pickTile(b).faceUp = same;
        if (same) pairsLeft--;
        return same;
    }

    public boolean allTilesUp() {
        System.out.println("pairs left: " + pairsLeft);
        return pairsLeft == 0;
    }

    public void printBoard() {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                String cell = grid[r][c].faceUp ? grid[r][c].image : "" + (r * n + c);
                System.out.print(" ".repeat(list.getStringLength() + 3 - cell.length()) + cell);
            }
            System.out.print("\r\n");
        }
    }
}
