class Person {
    String name = "anon";
    Integer age = 0;

    Person() {}
    Person(String n, int a) { name = n; age = a; }

    String getName() { return name; }
    Integer getAge() { return age; }
    Person setName(String n) { name = n; return this; }
    Person setAge(int a) { age = a; return this; }
    public String toString() { return String.format("Person: %s is age: %d", name, age); }
}
