import java.util.Scanner;

/** Plays the mind game at the keyboard, until it is over or the input ends. */
public class MindGameClient {
    private static final int SIDE = 4;
    private static final String[] WORDS = {"cat", "dog", "pig", "eel", "pet", "net", "ted", "car"};

    public static void main(String[] args) {
        FixdLenStringList list = new FixdLenStringList(3);
        for (String word : WORDS) {
            list.addString(word);
        }
        Board board = new Board(SIDE, list);
        board.printBoard();

        Scanner keyboard = new Scanner(System.in);
        while (!board.allTilesUp()) {
            System.out.print("Choose positions:");
            Integer a = readPosition(keyboard);
            Integer b = a == null ? null : readPosition(keyboard);
            if (b == null) {
                System.out.println();
                return;
            }
            playTurn(board, a, b);
        }
    }

    /** Returns null at the end of the input. A word that is no number is off the board. */
    private static Integer readPosition(Scanner keyboard) {
        if (!keyboard.hasNext()) {
            return null;
        }
        String word = keyboard.next();
        return word.matches("[0-9]{1,9}") ? Integer.parseInt(word) : -1;
    }

    private static void playTurn(Board board, int a, int b) {
        Tile first = board.pickTile(a);
        Tile second = board.pickTile(b);
        if (first == null || second == null || a == b || first.isFaceUp() || second.isFaceUp()) {
            System.out.println("Invalid Selection!");
            return;
        }
        System.out.println(first.getImage() + " , " + second.getImage());
        System.out.println();
        board.checkMatch(a, b);
        board.printBoard();
    }
}
