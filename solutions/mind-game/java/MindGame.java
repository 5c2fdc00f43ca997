import java.util.Scanner;

/** One game on one board. Unlike the supplied client, it turns tiles up before it checks them. */
public class MindGame {
    private static final int SIDE = 4;
    private static final String[] WORDS = {"cat", "dog", "pig", "eel", "pet", "net", "ted", "car"};

    private final Board board;

    public MindGame() {
        FixdLenStringList list = new FixdLenStringList(3);
        for (String word : WORDS) {
            list.addString(word);
        }
        board = new Board(SIDE, list);
    }

    public static void main(String[] args) {
        new MindGame().play(new Scanner(System.in));
    }

    /** Plays until the game is over or the input ends. */
    public void play(Scanner keyboard) {
        board.printBoard();
        while (!board.allTilesUp()) {
            System.out.print("Choose positions:");
            Integer a = readPosition(keyboard);
            Integer b = a == null ? null : readPosition(keyboard);
            if (b == null) {
                System.out.println();
                return;
            }
            playTurn(a, b);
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

    private void playTurn(int a, int b) {
        Tile first = board.pickTile(a);
        Tile second = board.pickTile(b);
        if (first == null || second == null || a == b || first.isFaceUp() || second.isFaceUp()) {
            System.out.println("Invalid Selection!");
            return;
        }
        board.lookAtTile(a);
        board.lookAtTile(b);
        System.out.println(first.showFace() + " , " + second.showFace());
        System.out.println();
        board.checkMatch(a, b);
        board.printBoard();
    }
}
