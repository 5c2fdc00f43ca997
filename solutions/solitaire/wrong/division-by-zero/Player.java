/** A person who plays solitaire and keeps score. */
public class Player extends Person {
    private static int nextId = 1;

    private final int id;
    private int wins;
    private int played;

    public Player(String name, int age, int wins, int played) {
        super(name, age);
        this.id = nextId++;
        this.wins = wins;
        this.played = played;
    }

    public void win() {
        wins++;
        played++;
    }

    public void lose() {
        played++;
    }

    public int getId() {
        return id;
    }

    public int getRanking() {
        return played * (wins / played);
    }

    @Override
    public String toString() {
        return super.toString() + " Id: " + id + " Ranking: " + getRanking();
    }
}
