package lists;

public class Tester {
    public static void main(String[] args) {
        System.out.println(new FixdLenStringList(4).found("frog"));
    }
}
