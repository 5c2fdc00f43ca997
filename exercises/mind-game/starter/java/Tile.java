/** A tile with an image on one side. */
public class Tile {
    // Declare your fields here.

    /** Makes a face-down tile whose image is word. */
    public Tile(String word) {
    }

    /** Returns the image, whichever way up the tile is. */
    public String getImage() {
        throw new UnsupportedOperationException("getImage is not written yet");
    }

    /** Returns whether the tile is face up. */
    public boolean isFaceUp() {
        throw new UnsupportedOperationException("isFaceUp is not written yet");
    }

    /** Leaves the tile face up. */
    public void turnFaceUp() {
        throw new UnsupportedOperationException("turnFaceUp is not written yet");
    }

    /** Leaves the tile face down. */
    public void turnFaceDown() {
        throw new UnsupportedOperationException("turnFaceDown is not written yet");
    }

    /** Returns the image when the tile is face up, else the empty string. */
    public String showFace() {
        throw new UnsupportedOperationException("showFace is not written yet");
    }

    /** Returns whether other is a tile with the same image. */
    @Override
    public boolean equals(Object other) {
        throw new UnsupportedOperationException("equals is not written yet");
    }
}
