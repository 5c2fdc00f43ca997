import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An n by n board of tiles, stored row by row. Every image lies on exactly two tiles. */
public class Board {
    private static final int CELL_PADDING = 3;

    private final int side;
    private final int cellWidth;
    private final List<Tile> tiles = new ArrayList<>();
    private final Set<String> matchedImages = new HashSet<>();

    /** Takes n * n / 2 images out of the list, which must have enough. */
    public Board(int n, FixdLenStringList list) {
        side = n;
        cellWidth = list.getStringLength() + CELL_PADDING;
        while (tiles.size() < n * n) {
            String image = list.removeRandomString();
            tiles.add(new Tile(image));
            tiles.add(new Tile(image));
        }
        Collections.shuffle(tiles);
    }

    /** Returns null for a position off the board. */
    public Tile pickTile(int pos) {
        return pos >= 0 && pos < tiles.size() ? tiles.get(pos) : null;
    }

    public void lookAtTile(int p) {
        tiles.get(p).turnFaceUp();
    }

    /** A tile does not match itself, and a pair that was found earlier stays face up. */
    public void checkMatch(int a, int b) {
        Tile first = tiles.get(a);
        Tile second = tiles.get(b);
        if (a != b && first.equals(second)) {
            matchedImages.add(first.getImage());
        }
        settle(first);
        settle(second);
    }

    public boolean allTilesUp() {
        for (Tile tile : tiles) {
            if (!tile.isFaceUp()) {
                return false;
            }
        }
        return true;
    }

    public void printBoard() {
        for (int pos = 0; pos < tiles.size(); pos++) {
            Tile tile = tiles.get(pos);
            String cell = tile.isFaceUp() ? tile.showFace() : String.valueOf(pos);
            System.out.printf("%" + cellWidth + "s", cell);
            if ((pos + 1) % side == 0) {
                System.out.println();
            }
        }
    }

    private void settle(Tile tile) {
        if (matchedImages.contains(tile.getImage())) {
            tile.turnFaceUp();
        } else {
            tile.turnFaceDown();
        }
    }
}
