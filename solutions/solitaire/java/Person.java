/** Somebody with a name and an age. */
public class Person {
    private static final int UNKNOWN_AGE = -1;

    private String name;
    private int age;

    public Person() {
        this("anon", UNKNOWN_AGE);
    }

    public Person(String name, int age) {
        this.name = name;
        this.age = age;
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

    @Override
    public String toString() {
        return "Person: " + name + " is age: " + age;
    }
}
