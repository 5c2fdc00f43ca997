/** Shows Person at work. */
public class PersonDriver {
    public static void main(String[] args) {
        Person sally = new Person();
        Person jane = new Person("Jane Austen", 23);
        Person spiro = new Person("Spiro Agnew", 76);
        print(sally, jane, spiro);

        sally.setName("Sally Smith");
        sally.setAge(18);
        spiro.setAge(77);
        print(sally, jane, spiro);
        print(sally.getAge(), jane.getName(), spiro.getAge());
    }

    private static void print(Object... values) {
        for (Object value : values) {
            System.out.println(value);
        }
    }
}
