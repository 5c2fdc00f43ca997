import java.io.*;

public class HiLo {
    public static void main(String[] args) throws IOException {
        int secret = args.length == 0 ? 1 + (int) (Math.random() * 10) : Integer.valueOf(args[0]);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("Welcome!");
        int guess, tries = 0;
        do {
            System.out.println("Your guess?");
            guess = Integer.parseInt(in.readLine());
            tries++;
            if (guess > secret) System.out.println("Too high!");
            if (guess < secret) System.out.println("Too low!");
        } while (guess != secret);
        System.out.println("Got it in " + tries);
    }
}
