/** Tries each method of the list and prints what happens. */
public class FixdLenStringListClient {
    public static void main(String[] args) {
        FixdLenStringList words = new FixdLenStringList(3);
        for (String word : new String[] {"cat", "dog", "horse", "cat", "eel"}) {
            words.addString(word);
            System.out.println("Offered " + word + "; in the list: " + words.found(word));
        }
        System.out.println("Every string has length " + words.getStringLength());
        for (int x = 0; x < 3; x++) {
            System.out.println("String " + x + " is " + words.getString(x));
        }
        String removed = words.removeRandomString();
        System.out.println("Removed " + removed + "; in the list: " + words.found(removed));
    }
}
