/** A person who plays solitaire and keeps score. */
// TODO: make Player a kind of Person.
public class Player {
    public Player(String name, int age, int wins, int played) {
        // TODO: pass on the name and age, keep the score, and take the next id.
    }

    public void win() {
        throw new UnsupportedOperationException("Write win");
    }

    public void lose() {
        throw new UnsupportedOperationException("Write lose");
    }

    public int getId() {
        throw new UnsupportedOperationException("Write getId");
    }

    public int getRanking() {
        throw new UnsupportedOperationException("Write getRanking");
    }

    @Override
    public String toString() {
        throw new UnsupportedOperationException("Write toString");
    }
}
