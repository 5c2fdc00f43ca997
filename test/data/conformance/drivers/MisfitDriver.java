public class MisfitDriver {
    public static void main(String[] args) { System.out.println(new Counter(2).absent()); }
}
