/** An n by n board, stored row by row. Every image lies on exactly two tiles. */
public class Board {
    // Declare your fields here.

    /** Draws n * n / 2 random images, makes two tiles of each, and shuffles. */
    public Board(int n, FixdLenStringList list) {
    }

    /** Returns the tile at pos, or null when pos is off the board. */
    public Tile pickTile(int pos) {
        throw new UnsupportedOperationException("pickTile is not written yet");
    }

    /** Turns the tile at p face up. */
    public void lookAtTile(int p) {
        throw new UnsupportedOperationException("lookAtTile is not written yet");
    }

    /** Leaves both tiles face up if their images are equal, else both face down. */
    public void checkMatch(int a, int b) {
        throw new UnsupportedOperationException("checkMatch is not written yet");
    }

    /** Returns whether the game is over. */
    public boolean allTilesUp() {
        throw new UnsupportedOperationException("allTilesUp is not written yet");
    }

    /** Prints n rows: a face-up tile as its image, any other as its position. */
    public void printBoard() {
        throw new UnsupportedOperationException("printBoard is not written yet");
    }
}
