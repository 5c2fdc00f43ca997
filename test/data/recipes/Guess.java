import java.util.Random;
import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        int secret = args.length > 0 ? Integer.parseInt(args[0]) : new Random().nextInt(100) + 1;
        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.print("Your guess? ");
            int guess = in.nextInt();
            if (guess == secret) break;
            System.out.println(guess < secret ? "Higher." : "Lower.");
        }
        System.out.println("Correct!");
    }
}
