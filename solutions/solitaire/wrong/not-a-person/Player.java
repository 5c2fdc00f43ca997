/** A person who plays solitaire and keeps score. */
public class Player {
    private static int nextId = 1;

    private String name;
    private int age;
    private final int id;
    private int wins;
    private int played;

    public Player(String name, int age, int wins, int played) {
        this.name = name;
        this.age = age;
        this.id = nextId++;
        this.wins = wins;
        this.played = played;
    }

    public String getName() {
        return name;
    }

    public int getAge() {
        return age;
    }

    public void setName(String name) {
        this.name = name;
    }

    public void setAge(int age) {
        this.age = age;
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
        if (played == 0) {
            return 0;
        }
        return played * (wins / played);
    }

    @Override
    public String toString() {
        return "Person: " + name + " is age: " + age + " Id: " + id + " Ranking: " + getRanking();
    }
}
