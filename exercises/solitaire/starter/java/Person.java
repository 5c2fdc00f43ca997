/** Somebody with a name and an age. */
public class Person {
    public Person() {
        // TODO: use the default name and age.
    }

    public Person(String name, int age) {
        // TODO: keep the name and the age.
    }

    public String getName() {
        throw new UnsupportedOperationException("Write getName");
    }

    public int getAge() {
        throw new UnsupportedOperationException("Write getAge");
    }

    public void setName(String name) {
        throw new UnsupportedOperationException("Write setName");
    }

    public void setAge(int age) {
        throw new UnsupportedOperationException("Write setAge");
    }

    @Override
    public String toString() {
        throw new UnsupportedOperationException("Write toString");
    }
}
