/** A tile with an image on one side. It starts face down. */
public class Tile {
    private final String image;
    private boolean faceUp = false;

    public Tile(String word) {
        image = word;
    }

    public String getImage() {
        return image;
    }

    public boolean isFaceUp() {
        return faceUp;
    }

    public void turnFaceUp() {
        faceUp = true;
    }

    public void turnFaceDown() {
        faceUp = false;
    }

    /** What a player sees: the image, or nothing when the tile is face down. */
    public String showFace() {
        return faceUp ? image : "";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Tile && image.equals(((Tile) other).image);
    }

    @Override
    public int hashCode() {
        return image.hashCode();
    }
}
