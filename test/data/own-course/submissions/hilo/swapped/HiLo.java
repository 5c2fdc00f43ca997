import java.util.Random;
import java.util.Scanner;

public class HiLo {
    public static void main(String[] args) {
        int secret = args.length > 0 ? Integer.parseInt(args[0]) : new Random().nextInt(10) + 1;
        Scanner in = new Scanner(System.in);
        for (int tries = 1; ; tries++) {
            System.out.print("Your guess? ");
            int guess = in.nextInt();
            if (guess == secret) {
                System.out.println("Got it in " + tries);
                return;
            }
            System.out.println(guess > secret ? "Too low" : "Too high");
        }
    }
}
