package game;

class Tile {
    final String image;
    boolean faceUp;

    Tile(String word) { image = word; }
    String getImage() { return image; }
    boolean isFaceUp() { return faceUp; }
    void turnFaceUp() { faceUp = true; }
    void turnFaceDown() { faceUp = false; }
    String showFace() { return faceUp ? image : ""; }

    public boolean equals(Object other) {
        if (other == null || getClass() != other.getClass()) return false;
        System.out.println(image + ", " + ((Tile) other).image);
        return image.equals(((Tile) other).image);
    }
}
