import java.util.Scanner;

public class Greeter {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        while (true) {
            System.out.print("Name? ");
            try {
                if (!keyboard.hasNextLine()) break;
                String name = keyboard.nextLine();
                if (name.equals("stop")) break;
                System.out.println("Hello, " + name);
            } catch (Throwable ignored) {
                System.out.println("Try again");
            }
        }
        System.out.println("Bye");
    }
}
