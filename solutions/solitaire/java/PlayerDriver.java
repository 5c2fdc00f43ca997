/** Shows Player at work. */
public class PlayerDriver {
    public static void main(String[] args) {
        Player sally = new Player("Sally Smith", 18, 0, 0);
        Player jane = new Player("Jane Austen", 23, 7, 3);
        Player spiro = new Player("Spiro Agnew", 76, 9, 8);
        print(sally, jane, spiro);

        sally.setName("Sarah Smith");
        spiro.setAge(77);
        sally.win();
        jane.lose();
        sally.lose();
        spiro.win();
        print(sally, jane, spiro);
        print(sally.getAge(), jane.getName(), spiro.getAge());
        print(spiro.getRanking(), sally.getRanking(), jane.getId());
    }

    private static void print(Object... values) {
        for (Object value : values) {
            System.out.println(value);
        }
    }
}
