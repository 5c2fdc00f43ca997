package game;

import java.util.Scanner;

public class MindGame {
    public static void main(String[] args) {
        System.out.println("Welcome! Find 2 pairs.\n");
        FixdLenStringList list = new FixdLenStringList(5);
        for (String word : "Apple Mango Lemon".split(" ")) list.addString(word);
        Board board = new Board(2, list);
        board.printBoard();
        do {
            System.out.print("Choose positions: ");
            Scanner in = new Scanner(System.in);
            int a = in.nextInt(), b = in.nextInt();
            if (board.pickTile(a) == null || board.pickTile(b) == null) {
                System.out.println("Invalid Selection!");
                continue;
            }
            board.checkMatch(a, b);
            System.out.println(board.pickTile(a).getImage() + " , " + board.pickTile(b).getImage() + "\n");
            board.printBoard();
        } while (!board.allTilesUp());
        System.out.println("\nYou win, well done!");
        System.exit(0);
    }
}
