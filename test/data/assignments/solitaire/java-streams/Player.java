import java.util.concurrent.atomic.AtomicInteger;

class Player extends Person implements Comparable<Player> {
    private static final AtomicInteger IDS = new AtomicInteger();
    private final int id = IDS.incrementAndGet();
    private long wins, losses;

    Player(String name, int age, int wins, int played) {
        setName(name).setAge(age);
        this.wins = wins;
        this.losses = played - wins;
    }

    void win() { wins++; }
    void lose() { losses++; }
    int getId() { return id; }

    long getRanking() {
        try {
            return wins - wins % (wins + losses);
        } catch (ArithmeticException nothingPlayed) {
            return 0;
        }
    }

    public int compareTo(Player other) { return Long.compare(getRanking(), other.getRanking()); }
    public boolean equals(Object other) { return other instanceof Player p && p.id == id; }
    public int hashCode() { return id; }
    public String toString() { return "%s Id: %d Ranking: %d".formatted(super.toString(), id, getRanking()); }
}
